//! Changes one value in a tuning's text, with its comments kept.

use super::layers::Layers;
use super::text::{Entry, Node, end_of, entries, find, is_same, parse};
use crate::zone::error::one_of;
use crate::zone::{TUNING_FILE, ZoneError};
use toml::Spanned;
use toml::de::DeValue;

impl Layers<'_> {
    /// Returns the zone's own text, changed.
    pub fn set(&self, path: &str, value: &str) -> Result<String, ZoneError> {
        set(self.own, path, value, self)
    }

    /// The zone's own text, with every inherited value written in that these other defaults would give otherwise.
    pub fn spelt_out_over(&self, defaults: &str) -> Result<String, ZoneError> {
        let (own, other, mut text) = (parse(self.own)?, parse(defaults)?, self.own.to_owned());
        let inherited = self.below()?.swap_remove(0);
        let is_in_list = |path: &str| {
            let mut holders = path.match_indices('.').filter_map(|(dot, _)| find(&inherited.1, &path[..dot]));
            holders.any(|holder| holder.get_ref().is_array())
        };
        for Entry { path, node, .. } in entries(&inherited.1) {
            let is_given = find(&own, &path).is_some() || find(&other, &path).is_some_and(|same| is_same(node, same));
            if !(is_given || node.get_ref().is_table() || is_in_list(&path)) {
                text = copy_in(&text, &path, &inherited, self)?;
            }
        }
        Ok(text)
    }
}

/// Adds an inherited value or list to the text, as its own file has it.
fn copy_in(text: &str, path: &str, (source, root): &(&str, Node), layers: &Layers) -> Result<String, ZoneError> {
    let lines = |added: &str| with_line_ends_of(text, added);
    let Some(node) = find(root, path) else { return Ok(text.into()) };
    if path.contains('.') {
        return set(text, path, &lines(&source[node.span()]), layers);
    } else if !source[node.span()].starts_with("[[") {
        return Ok(with_list_at_top(text, path, &source[node.span()]));
    }
    // Each row has a heading, and other groups may stand between them.
    let row_text = |row: &Node| lines(&format!("\n{}\n", &source[row.span().start..end_of(row)]));
    Ok([text.into()].into_iter().chain(node.get_ref().as_array().into_iter().flatten().map(row_text)).collect())
}

fn with_list_at_top(text: &str, key: &str, list: &str) -> String {
    let top = text.len() - text.trim_start_matches('\u{feff}').len();
    [&text[..top], &with_line_ends_of(text, &format!("{key} = {list}\n")), &text[top..]].concat()
}

pub(super) fn with_line_ends_of(text: &str, added: &str) -> String {
    added.replace('\r', "").replace('\n', if text.contains("\r\n") { "\r\n" } else { "\n" })
}

fn set(text: &str, path: &str, value: &str, layers: &Layers) -> Result<String, ZoneError> {
    let refuse = |cause: String| ZoneError::new(TUNING_FILE, cause).about(path);
    let value = literal(value.trim());
    let own = parse(text)?;
    if let Some(node) = find(&own, path) {
        let span = node.span();
        let has_header = |node: &Node| node.get_ref().is_table() && !text[node.span()].starts_with('{');
        if has_header(node) || node.get_ref().get(0).is_some_and(has_header) {
            return Err(refuse("this is a group of settings; name one of them".into()));
        }
        return Ok([&text[..span.start], &value, &text[span.end..]].concat());
    }
    if !path.contains('.') && value.starts_with('[') {
        return Ok(with_list_at_top(text, path, &value));
    }
    let lines = |added: &str| with_line_ends_of(text, added);
    let (group, key) = path.rsplit_once('.').ok_or_else(|| refuse("name a setting, as in director.cap".into()))?;
    // A list is taken whole, so one that is inherited comes into this text first.
    let below = layers.below()?;
    for holder in path.match_indices('.').map(|(dot, _)| &path[..dot]).filter(|holder| find(&own, holder).is_none()) {
        let has_list = |(_, root): &&(&str, Node)| find(root, holder).is_some_and(|node| node.get_ref().is_array());
        if let Some(layer) = below.iter().find(has_list) {
            return set(&copy_in(text, holder, layer, layers)?, path, &value, layers);
        }
    }
    let merged = layers.fill(own.clone())?;
    match find(&merged, group).map(Spanned::get_ref) {
        Some(DeValue::Table(_)) => {}
        Some(DeValue::Array(_)) => return Err(refuse(no_such_group(&merged, path))),
        _ => return Err(refuse(no_such_group(&merged, group))),
    }
    // Which of these is valid TOML depends on how the file wrote the group: inline, with a header, dotted or not at all.
    let top = text.len() - text.trim_start_matches('\u{feff}').len();
    let mut ways = vec![(text.len(), format!("\n[{group}]\n{key} = {value}\n")), (top, format!("{path} = {value}\n"))];
    for (dot, _) in path.match_indices('.') {
        let Some(holder) = find(&own, &path[..dot]) else { break };
        let (span, assignment) = (holder.span(), format!("{} = {value}", &path[dot + 1..]));
        let next_line = text[span.end..].find(['\r', '\n']).map_or(text.len(), |end| span.end + end);
        let is_empty = holder.get_ref().as_table().is_some_and(|table| table.is_empty());
        ways.insert(0, (next_line, format!("\n{assignment}")));
        ways.insert(0, (span.start + 1, format!(" {assignment}{}", if is_empty { " " } else { "," })));
    }
    let edits =
        ways.into_iter().filter_map(|(at, added)| Some([text.get(..at)?, &lines(&added), &text[at..]].concat()));
    edits
        .into_iter()
        .find(|edited| parse(edited).is_ok_and(|root| find(&root, path).is_some()))
        .ok_or_else(|| refuse("there is no such setting".into()))
}

fn no_such_group(root: &Node, group: &str) -> String {
    let (parent, name) = group.rsplit_once('.').map_or((Some(root), group), |(up, name)| (find(root, up), name));
    match parent.map(Spanned::get_ref) {
        None => no_such_group(root, &group[..group.len() - name.len() - 1]),
        Some(DeValue::Array(rows)) => {
            format!("there is no row {name}; rows count from 0, and there are {}", rows.len())
        }
        Some(DeValue::Table(table)) => {
            format!("there is no group `{name}`; {}", one_of(table.keys().map(Spanned::get_ref)))
        }
        _ => format!("there is no group `{group}`"),
    }
}

/// The value as TOML. Bare words and times, which a shell makes awkward to quote, become strings.
fn literal(value: &str) -> String {
    match DeValue::parse(value) {
        Ok(parsed) if !parsed.get_ref().is_datetime() => value.into(),
        _ => value
            .parse::<f64>()
            .map_or_else(|_| serde_json::Value::from(value).to_string(), |n| n.to_string().to_lowercase()),
    }
}
