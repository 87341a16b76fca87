//! The tuning file as text: reading it with errors that name a line and a key, and editing it in place.

use super::error::one_of;
use super::files::ENTRANCE_TUNING;
use super::tuning_limits::{self, Fault};
use super::{TUNING_FILE, Tuning, ZoneError};
use serde::Deserialize;
use std::ops::Range;
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};

type Node<'a> = Spanned<DeValue<'a>>;

pub(super) fn read(text: &str) -> Result<Tuning, ZoneError> {
    let own = parse(text)?;
    let locate = |(path, cause): Fault| {
        let error = ZoneError::new(TUNING_FILE, cause).about(&path);
        match find(&own, &path) {
            Some(node) => error.at_byte(text, node.span().start),
            None => error,
        }
    };
    let mut entries = Vec::new();
    list(&own, "", 0..0, &mut entries);
    let typed = Tuning::deserialize(ValueDeserializer::from(with_embedded(own.clone())));
    // A number's range comes first: "-1 is negative" says more than "expected a time".
    for Entry { path, node, .. } in &entries {
        number(node).map_or(Ok(()), |number| tuning_limits::check_number(path, number)).map_err(locate)?;
    }
    let tuning = typed.map_err(|error| type_error(text, &entries, &error))?;
    entries.iter().try_for_each(|entry| tuning_limits::check_item_key(&entry.path, &tuning)).map_err(locate)?;
    tuning_limits::check(&tuning).map_err(locate)?;
    Ok(tuning)
}

fn parse(text: &str) -> Result<Node<'_>, ZoneError> {
    let table = DeTable::parse(text).map_err(|error| {
        let at = error.span().map_or(0, |span| span.start);
        let start = text.as_bytes()[..at.min(text.len())].iter().rposition(|&byte| byte == b'\n').map_or(0, |i| i + 1);
        let line = text[start..].lines().next().and_then(|line| line.split('#').next()).unwrap_or("").trim();
        let cause = advice(line).unwrap_or(error.message());
        let excerpt: String = line.chars().take(60).collect();
        ZoneError::new(TUNING_FILE, cause).at_byte(text, at).about(format!("`{excerpt}`"))
    })?;
    Ok(Spanned::new(table.span(), DeValue::Table(table.into_inner())))
}

/// Plainer words than the parser's for the usual slips.
fn advice(text: &str) -> Option<&'static str> {
    let between_digits =
        |mark| text.as_bytes().windows(3).any(|w| w[0].is_ascii_digit() && w[1] == mark && w[2].is_ascii_digit());
    if between_digits(b',') {
        Some("write a number with a decimal point and no comma, as in 1.5")
    } else if between_digits(b':') && !text.contains('"') {
        Some("put a time in quotes, as in \"7:00\"")
    } else if text.contains(['“', '”', '‘', '’']) {
        Some("use straight quotes (\"), not curly ones")
    } else {
        None
    }
}

fn type_error(text: &str, entries: &[Entry], error: &toml::de::Error) -> ZoneError {
    let span = error.span().unwrap_or_default();
    let cause = error.message().replace("unknown field", "unknown key").replace("missing field", "missing key");
    let cause = advice(text.get(span.clone()).unwrap_or("")).map_or(cause.replace("f32", "a number"), String::from);
    let error = ZoneError::new(TUNING_FILE, cause.replace("f64", "a number")).at_byte(text, span.start);
    match entries.iter().rev().find(|entry| entry.key == span || entry.node.span() == span) {
        Some(entry) => error.about(&entry.path),
        None => error,
    }
}

/// Fills each missing setting with the Entrance's. Lists, the schedule among them, are taken whole.
fn with_embedded(mut own: Node<'_>) -> Node<'_> {
    fn fill<'a>(own: &mut DeValue<'a>, embedded: DeValue<'a>) {
        let (DeValue::Table(own), DeValue::Table(embedded)) = (own, embedded) else { return };
        for (key, value) in embedded {
            match own.get_mut(key.get_ref().as_ref()) {
                Some(present) => fill(present.get_mut(), value.into_inner()),
                None => drop(own.insert(key, value)),
            }
        }
    }
    fill(own.get_mut(), embedded().into_inner());
    own
}

fn embedded() -> Node<'static> {
    parse(ENTRANCE_TUNING).expect("the embedded tuning is checked by the tests")
}

struct Entry<'a> {
    path: String,
    key: Range<usize>,
    node: &'a Node<'a>,
}

fn list<'a>(node: &'a Node<'a>, path: &str, key: Range<usize>, into: &mut Vec<Entry<'a>>) {
    let below = |part: &str| if path.is_empty() { part.to_owned() } else { format!("{path}.{part}") };
    if !path.is_empty() {
        into.push(Entry { path: path.into(), key, node });
    }
    match node.get_ref() {
        DeValue::Table(table) => {
            table.iter().for_each(|(key, value)| list(value, &below(key.get_ref()), key.span(), into))
        }
        DeValue::Array(array) => {
            array.iter().enumerate().for_each(|(i, value)| list(value, &below(&i.to_string()), value.span(), into));
        }
        _ => {}
    }
}

fn find<'a, 'b>(root: &'a Node<'b>, path: &str) -> Option<&'a Node<'b>> {
    path.split('.').try_fold(root, |node, part| match node.get_ref() {
        DeValue::Array(array) => array.get(part.parse::<usize>().ok()?),
        other => other.get(part),
    })
}

fn number(node: &Node) -> Option<f64> {
    match node.get_ref() {
        DeValue::Float(float) => float.as_str().parse().ok(),
        DeValue::Integer(whole) => {
            Some(i128::from_str_radix(whole.as_str(), whole.radix()).map_or(f64::MAX, |n| n as f64))
        }
        _ => None,
    }
}

pub(super) fn set(text: &str, path: &str, value: &str) -> Result<String, ZoneError> {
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
    if path.starts_with("schedule.") && find(&own, "schedule").is_none() {
        return set(&format!("{text}\n{}", embedded_schedule()), path, &value);
    }
    let (group, key) = path.rsplit_once('.').ok_or_else(|| refuse("name a setting, as in director.cap".into()))?;
    let merged = with_embedded(own.clone());
    if !find(&merged, group).is_some_and(|group| group.get_ref().is_table()) {
        return Err(refuse(no_such_group(&merged, group)));
    }
    // Which of these is valid TOML depends on how the file wrote the group: inline, with a header, dotted or not at all.
    let mut ways = vec![(text.len(), format!("\n[{group}]\n{key} = {value}\n")), (0, format!("{path} = {value}\n"))];
    for (dot, _) in path.match_indices('.') {
        let Some(span) = find(&own, &path[..dot]).map(Spanned::span) else { break };
        let assignment = format!("{} = {value}", &path[dot + 1..]);
        let line_end = text[span.end..].find(['\r', '\n']).map_or(text.len(), |end| span.end + end);
        ways.insert(0, (line_end, format!("\n{assignment}")));
        ways.insert(0, (span.start + 1, format!(" {assignment},")));
    }
    let edits = ways.into_iter().filter_map(|(at, added)| Some([text.get(..at)?, &added, &text[at..]].concat()));
    edits
        .into_iter()
        .find(|edited| parse(edited).is_ok_and(|root| find(&root, path).is_some()))
        .ok_or_else(|| refuse("there is no such setting".into()))
}

fn no_such_group(root: &Node, group: &str) -> String {
    let (parent, name) = group.rsplit_once('.').map_or((Some(root), group), |(up, name)| (find(root, up), name));
    match parent.map(Spanned::get_ref) {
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
    let mut entries = Vec::new();
    list(&root, "", 0..0, &mut entries);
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
    let mut entries = Vec::new();
    list(&root, "", 0..0, &mut entries);
    entries.sort_by_cached_key(|Entry { path, node, .. }| {
        let prefixes = path.match_indices('.').map(|(dot, _)| &path[..dot]).chain([path.as_str()]);
        let place = |prefix| {
            find(&reference, prefix)
                .map_or((1, find(&root, prefix).unwrap_or(node).span().start), |known| (0, known.span().start))
        };
        prefixes.map(place).collect::<Vec<_>>()
    });
    let setting = |Entry { path, node, .. }: Entry| {
        let (low, high) = tuning_limits::range_of(&path);
        let value = match node.get_ref() {
            DeValue::Boolean(on) => SettingValue::Switch(*on),
            DeValue::String(text) => SettingValue::Text(text.to_string()),
            _ => SettingValue::Number { value: number(node)?, low, high },
        };
        Some(Setting { path, value })
    };
    Ok(entries.into_iter().filter_map(setting).collect())
}
