//! The tuning file as text: reading it with errors that name a line and a key.

use super::advice;
use super::limits::{self, Fault};
use crate::zone::files::ENTRANCE_TUNING;
use crate::zone::{TUNING_FILE, Tuning, ZoneError};
use serde::Deserialize;
use std::ops::Range;
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};

pub(super) type Node<'a> = Spanned<DeValue<'a>>;

/// Parsing takes a hundred times the text's size in memory. Comments are all but free.
const MAX_SETTINGS_BYTES: usize = 1 << 20;
const MAX_KEY_BYTES: usize = 100;
const MAX_DEPTH: usize = 8;

/// With an error for each setting that can have no effect.
pub(in crate::zone) fn read(text: &str) -> Result<(Tuning, Vec<ZoneError>), ZoneError> {
    let own = parse(text)?;
    let locate = |(path, cause): Fault| {
        let error = ZoneError::new(TUNING_FILE, cause).about(&path);
        match find(&own, &path) {
            Some(node) => error.at_byte(text, node.span().start),
            None => error,
        }
    };
    let entries = entries(&own);
    let typed = Tuning::deserialize(ValueDeserializer::from(with_embedded(own.clone())));
    // A number's range comes first: "-1 is negative" says more than "expected a time".
    for Entry { path, node, .. } in &entries {
        number(node).map_or(Ok(()), |number| limits::check_number(path, number)).map_err(locate)?;
        // serde would take such a list for a group's values in order, and so pass their limits by.
        if node.get_ref().as_array().is_some_and(|items| items.iter().any(|item| number(item).is_some())) {
            return Err(locate((path.clone(), "no setting is a list of numbers; write `key = value` for each".into())));
        }
    }
    let tuning = typed.map_err(|error| type_error(text, &entries, &error))?;
    entries.iter().try_for_each(|entry| limits::check_item_key(&entry.path, &tuning)).map_err(locate)?;
    limits::check(&tuning).map_err(locate)?;
    let ignored = limits::ignored(&tuning).into_iter().map(locate).collect();
    Ok((tuning, ignored))
}

pub(super) fn parse(text: &str) -> Result<Node<'_>, ZoneError> {
    let cost = |line: &str| 1 + if line.trim_start().starts_with('#') { 0 } else { line.len() };
    if text.lines().map(cost).sum::<usize>() > MAX_SETTINGS_BYTES {
        return Err(ZoneError::new(TUNING_FILE, "its settings are larger than the limit of 1 MB"));
    }
    let table = DeTable::parse(text).map_err(|error| {
        let at = error.span().map_or(0, |span| span.start);
        let start = text.as_bytes()[..at.min(text.len())].iter().rposition(|&byte| byte == b'\n').map_or(0, |i| i + 1);
        let line = text[start..].lines().next().and_then(|line| line.split('#').next()).unwrap_or("").trim();
        let cause = advice::on_line(line).unwrap_or_else(|| error.message().into());
        let excerpt: String = line.chars().take(60).collect();
        let subject = (!excerpt.is_empty()).then(|| format!("`{excerpt}`"));
        ZoneError { subject, ..ZoneError::new(TUNING_FILE, cause).at_byte(text, at) }
    })?;
    let root = Spanned::new(table.span(), DeValue::Table(table.into_inner()));
    check_shape(&root, 0).map_err(|(at, cause)| ZoneError::new(TUNING_FILE, cause).at_byte(text, at))?;
    Ok(root)
}

/// Limits are found by a value's path, so nothing may make a path long or give it two readings.
fn check_shape(node: &Node, depth: usize) -> Result<(), (usize, String)> {
    match node.get_ref() {
        _ if depth > MAX_DEPTH => Err((node.span().start, "settings are not nested this deep".into())),
        DeValue::Table(table) => table.iter().try_for_each(|(key, value)| match key.get_ref() {
            name if name.len() > MAX_KEY_BYTES => Err((key.span().start, "this key is too long".into())),
            name if name.contains('.') => Err((key.span().start, format!("the name \"{name}\" may not hold a dot"))),
            _ => check_shape(value, depth + 1),
        }),
        DeValue::Array(items) => items.iter().try_for_each(|item| check_shape(item, depth + 1)),
        _ => Ok(()),
    }
}

fn type_error(text: &str, entries: &[Entry], error: &toml::de::Error) -> ZoneError {
    let span = error.span().unwrap_or_default();
    let cause = error.message().replace("unknown field", "unknown key").replace("missing field", "missing key");
    let plainer =
        [("f32", "a number"), ("f64", "a number"), ("unknown variant", "unknown choice"), ("a sequence", "a list")];
    let cause = plainer.iter().fold(cause, |cause, (theirs, ours)| cause.replace(theirs, ours));
    let is_key = entries.iter().any(|entry| entry.key == span && entry.node.span() != span);
    let is_value = !is_key && text[..span.start].trim_end().ends_with(['=', ',']);
    let value = text.get(span.clone()).filter(|value| is_value && !value.starts_with(['{', '[']));
    let cause = match cause.as_str() {
        "invalid type: map, expected a list" => {
            "this is a list, so each of its headings has two brackets, as in [[schedule]]".into()
        }
        _ if cause.starts_with("missing key") => {
            format!("{cause}; a new name needs it, so check the name's spelling and case")
        }
        _ => cause,
    };
    let error =
        ZoneError::new(TUNING_FILE, value.and_then(advice::on_value).unwrap_or(cause)).at_byte(text, span.start);
    match entries.iter().rev().find(|entry| entry.key == span || entry.node.span() == span) {
        Some(entry) => error.about(&entry.path),
        None => error,
    }
}

/// Fills each missing setting with the Entrance's. Lists, the schedule among them, are taken whole.
pub(super) fn with_embedded(mut own: Node<'_>) -> Node<'_> {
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

pub(super) fn embedded() -> Node<'static> {
    parse(ENTRANCE_TUNING).expect("the embedded tuning is checked by the tests")
}

pub(super) struct Entry<'a> {
    pub path: String,
    key: Range<usize>,
    pub node: &'a Node<'a>,
}

/// Every group, list and value.
pub(super) fn entries<'a>(root: &'a Node<'a>) -> Vec<Entry<'a>> {
    let mut entries = Vec::new();
    list(root, "", 0..0, &mut entries);
    entries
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

pub(super) fn find<'a, 'b>(root: &'a Node<'b>, path: &str) -> Option<&'a Node<'b>> {
    path.split('.').try_fold(root, |node, part| match node.get_ref() {
        DeValue::Array(array) => array.get(part.parse::<usize>().ok()?),
        other => other.get(part),
    })
}

pub(super) fn number(node: &Node) -> Option<f64> {
    match node.get_ref() {
        DeValue::Float(float) => float.as_str().parse().ok(),
        DeValue::Integer(whole) => {
            Some(i128::from_str_radix(whole.as_str(), whole.radix()).map_or(f64::MAX, |n| n as f64))
        }
        _ => None,
    }
}
