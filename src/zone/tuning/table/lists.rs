//! Writes new rows, roles and items into a tuning's text, around its comments.

use super::cells::Given;
use crate::zone::ZoneError;
use crate::zone::tuning::edit::with_line_ends_of;
use crate::zone::tuning::text::{Node, end_of, entries, find, parse};
use std::ops::Range;

pub(super) fn key_literal(key: &str) -> String {
    let is_bare = key.chars().all(|letter| letter.is_ascii_alphanumeric() || "_-".contains(letter));
    if is_bare { key.into() } else { serde_json::Value::from(key).to_string() }
}

/// One `key = value` each, with the keys of a group such as `volley` gathered into one.
pub(super) fn assignments<'a>(cells: impl IntoIterator<Item = &'a (String, Given)>) -> Vec<(String, String)> {
    let mut all: Vec<(String, String)> = Vec::new();
    for (key, Given { literal, .. }) in cells {
        match (key.split_once('.'), all.last_mut()) {
            (None, _) => all.push((key.clone(), literal.clone())),
            (Some((group, key)), Some((last, inner))) if last == group => {
                inner.insert_str(inner.len() - " }".len(), &format!(", {} = {literal}", key_literal(key)));
            }
            (Some((group, key)), _) => all.push((group.into(), format!("{{ {} = {literal} }}", key_literal(key)))),
        }
    }
    all
}

pub(super) fn block(heading: &str, assignments: &[(String, String)]) -> String {
    assignments.iter().fold(format!("{heading}\n"), |block, (key, value)| format!("{block}{key} = {value}\n"))
}

pub(super) fn appended(text: &str, block: &str) -> String {
    let gap = if text.is_empty() {
        ""
    } else if text.ends_with('\n') {
        "\n"
    } else {
        "\n\n"
    };
    text.to_owned() + &with_line_ends_of(text, &format!("{gap}{block}"))
}

pub(super) enum NewRow {
    /// The row that has this number now, with its comments. If it has no text of its own, it is written as the block.
    Kept(usize, String),
    Written(String),
}

/// The new rows stand where the first of the old ones did.
pub(super) fn with_rows(text: &str, list: &str, rows: &[NewRow]) -> Result<String, ZoneError> {
    let root = parse(text)?;
    let old = find(&root, list).and_then(|list| list.get_ref().as_array()).into_iter().flatten();
    let mut places =
        Vec::from_iter(old.filter(|row| text[row.span()].starts_with("[[")).map(|row| lines_of(text, row)));
    // The comment above the first row is about the whole list.
    for place in places.iter_mut().skip(1) {
        let is_remark = |line: &&str| line.trim_start().starts_with('#');
        place.start -=
            text[..place.start].split_inclusive('\n').rev().take_while(is_remark).map(str::len).sum::<usize>();
    }
    let block = |row: &NewRow| match row {
        NewRow::Kept(index, _) if let Some(place) = places.get(*index) => {
            format!("{}\n", text[place.clone()].trim_end())
        }
        NewRow::Kept(_, block) | NewRow::Written(block) => block.clone(),
    };
    let blocks = with_line_ends_of(text, &Vec::from_iter(rows.iter().map(block)).join("\n"));
    let mut edited = text.to_owned();
    let Some((first, others)) = places.split_first() else {
        if let Some(inline) = entries(&root).iter().find(|entry| entry.path == list) {
            edited.replace_range(inline.key.start..inline.node.span().end, "");
        }
        return Ok(if rows.is_empty() { edited } else { appended(&edited, &blocks) });
    };
    for place in others.iter().rev() {
        let blank_above = text[..place.start].split_inclusive('\n').next_back().filter(|line| line.trim().is_empty());
        edited.replace_range(place.start - blank_above.map_or(0, str::len)..place.end, "");
    }
    edited.replace_range(first.clone(), &blocks);
    Ok(edited)
}

/// From its heading's line to its last value's.
fn lines_of(text: &str, row: &Node) -> Range<usize> {
    let end = end_of(row);
    let indent = text[..row.span().start].bytes().rev().take_while(|byte| b" \t".contains(byte)).count();
    row.span().start - indent..text[end..].find('\n').map_or(text.len(), |line_end| end + line_end + 1)
}
