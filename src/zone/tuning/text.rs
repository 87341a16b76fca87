//! The tuning file as text: its tree, and the place of each key and value.

use super::advice;
use crate::zone::{TUNING_FILE, ZoneError};
use std::ops::Range;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

pub(super) type Node<'a> = Spanned<DeValue<'a>>;

/// Parsing takes a hundred times the text's size in memory. Comments are all but free.
const MAX_SETTINGS_BYTES: usize = 1 << 20;
pub(super) const MAX_KEY_BYTES: usize = 100;
const MAX_DEPTH: usize = 8;

pub(super) fn parse(text: &str) -> Result<Node<'_>, ZoneError> {
    let cost = |line: &str| 1 + if line.trim_start().starts_with('#') { 0 } else { line.len() };
    if text.lines().map(cost).sum::<usize>() > MAX_SETTINGS_BYTES {
        return Err(ZoneError::new(TUNING_FILE, "its settings are larger than the limit of 1 MB"));
    }
    if text.contains('\r') && !text.contains('\n') {
        return Err(ZoneError::new(TUNING_FILE, "its lines end in CR alone; save it with Unix or Windows line ends"));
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

pub(super) struct Entry<'a> {
    pub path: String,
    pub key: Range<usize>,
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

/// Where a group's last value ends. Its own span is only its heading.
pub(super) fn end_of(group: &Node) -> usize {
    entries(group).iter().map(|entry| entry.node.span().end).fold(group.span().end, usize::max)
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

/// Whether two values say the same, however they are laid out.
pub(super) fn is_same(one: &Node, other: &Node) -> bool {
    match (one.get_ref(), other.get_ref()) {
        (DeValue::Table(a), DeValue::Table(b)) => {
            let is_in_both = |(key, value): (&Spanned<_>, _)| b.get(key).is_some_and(|other| is_same(value, other));
            a.len() == b.len() && a.iter().all(is_in_both)
        }
        (DeValue::Array(a), DeValue::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same(a, b)),
        (DeValue::String(a), DeValue::String(b)) => a == b,
        (DeValue::Boolean(a), DeValue::Boolean(b)) => a == b,
        _ => number(one).is_some() && number(one) == number(other),
    }
}

/// `*` stands for a name or a row.
pub(super) fn matches(pattern: &str, path: &str) -> bool {
    pattern.split('.').count() == path.split('.').count()
        && pattern.split('.').zip(path.split('.')).all(|(wanted, part)| wanted == "*" || wanted == part)
}
