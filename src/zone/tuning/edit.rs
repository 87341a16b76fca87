//! Lists the tuning's values, and changes one in the text with its comments kept.

use super::limits;
use super::text::{Entry, Node, embedded, entries, find, number, parse, with_embedded};
use crate::zone::error::one_of;
use crate::zone::files::ENTRANCE_TUNING;
use crate::zone::{TUNING_FILE, ZoneError};
use toml::Spanned;
use toml::de::DeValue;

pub(in crate::zone) fn set(text: &str, path: &str, value: &str) -> Result<String, ZoneError> {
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
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let lines = |added: &str| added.replace('\r', "").replace('\n', line_end);
    if path.starts_with("schedule.") && find(&own, "schedule").is_none() {
        return set(&format!("{text}{}", lines(&format!("\n{}\n", embedded_schedule()))), path, &value);
    }
    let (group, key) = path.rsplit_once('.').ok_or_else(|| refuse("name a setting, as in director.cap".into()))?;
    if let (None, Some(list)) = (find(&own, group), find(&embedded(), group).filter(|node| node.get_ref().is_array())) {
        return set(&set(text, group, &lines(&ENTRANCE_TUNING[list.span()]))?, path, &value);
    }
    let merged = with_embedded(own.clone());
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

fn embedded_schedule() -> &'static str {
    let root = embedded();
    let entries = entries(&root);
    let spans = entries.iter().filter(|entry| entry.path.starts_with("schedule.")).map(|entry| entry.node.span());
    &ENTRANCE_TUNING[spans.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or_default()]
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

/// One value that the tuning panel can change.
#[derive(Clone, Debug, PartialEq)]
pub struct Setting {
    pub path: String,
    pub value: SettingValue,
}

#[derive(Clone, Debug, PartialEq)]
pub enum SettingValue {
    Number { value: f64, low: f64, high: f64 },
    Switch(bool),
    Text(String),
}

/// Every value in force, in the order of the Entrance's file.
pub fn settings(text: &str) -> Result<Vec<Setting>, ZoneError> {
    let (root, reference) = (with_embedded(parse(text)?), embedded());
    let mut entries = entries(&root);
    entries.sort_by_cached_key(|Entry { path, node, .. }| {
        let prefixes = path.match_indices('.').map(|(dot, _)| &path[..dot]).chain([path.as_str()]);
        let place = |prefix| {
            find(&reference, prefix)
                .map_or((1, find(&root, prefix).unwrap_or(node).span().start), |known| (0, known.span().start))
        };
        prefixes.map(place).collect::<Vec<_>>()
    });
    let setting = |Entry { path, node, .. }: Entry| {
        let (low, high) = limits::range_of(&path);
        let value = match node.get_ref() {
            DeValue::Boolean(on) => SettingValue::Switch(*on),
            DeValue::String(text) => SettingValue::Text(text.to_string()),
            _ => SettingValue::Number { value: number(node)?, low, high },
        };
        Some(Setting { path, value })
    };
    Ok(entries.into_iter().filter_map(setting).collect())
}
