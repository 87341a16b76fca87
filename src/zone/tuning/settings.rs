//! Lists a zone's values, and how they differ from another's.

use super::layers::Layers;
use super::text::{Entry, Node, entries, find, number, parse};
use super::{implied, limits, parse_time};
use crate::geometry::seconds;
use crate::zone::ZoneError;
use serde_json::Value;
use std::collections::BTreeMap;
use std::fmt;
use toml::de::DeValue;

#[derive(Clone, Debug, PartialEq)]
pub struct Setting {
    /// In the zone's own file.
    pub path: String,
    /// What `ZoneFiles::set` changes it by. For what a linked zone may not change, that is the starting zone's key.
    pub key: String,
    pub value: SettingValue,
    /// No file gives it.
    pub is_implied: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum SettingValue {
    Number {
        value: f64,
        low: f64,
        high: f64,
    },
    Switch(bool),
    Text(String),
    /// Only in a `Change`, where a list of names is one value.
    Names(Vec<String>),
}

impl fmt::Display for SettingValue {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number { value, .. } => value.fmt(out),
            Self::Switch(is_on) => is_on.fmt(out),
            Self::Text(text) => text.fmt(out),
            Self::Names(names) => write!(out, "a list of {}", names.len()),
        }
    }
}

impl Setting {
    /// With a time in seconds, however it was written.
    pub fn json(&self) -> Value {
        const TEXTS: [&str; 6] = ["name", "title", "about", "role", "if_rare", "if_extra_rare"];
        let last = self.path.rsplit('.').next().unwrap_or("");
        let is_time = !TEXTS.contains(&last) && last.parse::<usize>().is_err();
        match &self.value {
            SettingValue::Number { value, .. } => json_number(*value),
            SettingValue::Switch(is_on) => (*is_on).into(),
            SettingValue::Text(text) if is_time && let Ok(time) = parse_time(text) => json_number(seconds(time)),
            SettingValue::Text(text) => text.as_str().into(),
            SettingValue::Names(names) => names.clone().into(),
        }
    }

    /// As `ZoneFiles::set` takes it.
    pub fn literal(&self) -> String {
        match &self.value {
            SettingValue::Text(text) => Value::from(text.as_str()).to_string(),
            _ => self.json().to_string(),
        }
    }
}

pub(super) fn json_number(number: f64) -> Value {
    if number.fract() == 0.0 && number.abs() < 1e15 { (number as i64).into() } else { number.into() }
}

/// At least one side has the setting.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub key: String,
    pub before: Option<Setting>,
    pub after: Option<Setting>,
}

impl Change {
    pub fn between(before: &[Setting], after: &[Setting]) -> Vec<Self> {
        let (before, after) = (with_whole_lists(before), with_whole_lists(after));
        let mut earlier = BTreeMap::from_iter(before.iter().map(|setting| (&setting.key, setting)));
        let mut pairs = Vec::from_iter(after.iter().map(|setting| (earlier.remove(&setting.key), Some(setting))));
        pairs.extend(before.iter().filter(|gone| earlier.contains_key(&gone.key)).map(|gone| (Some(gone), None)));
        let change = |(before, after): (Option<&Setting>, Option<&Setting>)| {
            let (one, differs) = match (before, after) {
                (Some(before), Some(after)) => (after, before.json() != after.json()),
                _ => before.or(after).map(|only| (only, !only.is_implied))?,
            };
            differs.then(|| Self { key: one.key.clone(), before: before.cloned(), after: after.cloned() })
        };
        pairs.into_iter().filter_map(change).collect()
    }
}

/// So that one card taken out of the deck is one change.
fn with_whole_lists(settings: &[Setting]) -> Vec<Setting> {
    let list_of = |text: &str| {
        text.rsplit_once('.').filter(|(_, last)| last.parse::<usize>().is_ok()).map(|(list, _)| list.to_owned())
    };
    let whole = |members: &[Setting]| match (list_of(&members[0].path), list_of(&members[0].key), &members[0].value) {
        (Some(path), Some(key), SettingValue::Text(_)) => {
            let names = members.iter().map(|member| member.value.to_string()).collect();
            vec![Setting { path, key, value: SettingValue::Names(names), is_implied: false }]
        }
        _ => members.into(),
    };
    settings.chunk_by(|a, b| list_of(&a.path) == list_of(&b.path)).flat_map(whole).collect()
}

impl fmt::Display for Change {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut counts: BTreeMap<&String, [usize; 2]> = BTreeMap::new();
        for (side, setting) in [&self.before, &self.after].into_iter().enumerate() {
            if let Some(Setting { value: SettingValue::Names(names), .. }) = setting {
                names.iter().for_each(|name| counts.entry(name).or_default()[side] += 1);
            }
        }
        if !counts.is_empty() {
            let changed = counts.iter().filter(|(_, [before, after])| before != after);
            let changed = Vec::from_iter(changed.map(|(name, [before, after])| format!("{name} {before} -> {after}")));
            return write!(
                out,
                "{}: {}",
                self.key,
                if changed.is_empty() { "reordered".into() } else { changed.join(", ") }
            );
        }
        let [before, after] =
            [&self.before, &self.after].map(|side| side.as_ref().map_or("none".into(), |side| side.value.to_string()));
        write!(out, "{}: {before} -> {after}", self.key)
    }
}

impl Layers<'_> {
    /// Every value in force, in the order of the defaults' file.
    pub fn settings(&self, folder: &str) -> Result<Vec<Setting>, ZoneError> {
        let written = self.merged(parse(self.own)?)?;
        let root = implied::spelt_out(self.fill(written.clone())?)?;
        let (reference, inherited) = (parse(self.inherited.last().unwrap_or(&""))?, self.fill(parse("")?)?);
        let mut entries = entries(&root);
        entries.sort_by_cached_key(|Entry { path, .. }| {
            let prefixes = path.match_indices('.').map(|(dot, _)| &path[..dot]).chain([path.as_str()]);
            let place = |prefix: &str| {
                let row = prefix.rsplit('.').next().and_then(|last| last.parse().ok());
                let start = |rank, root: &Node| Some((rank, find(root, prefix)?.span().start));
                let place = row.map(|row| (0, row)).or(start(0, &reference)).or(start(1, &written));
                (place.unwrap_or((2, 0)), prefix.to_owned())
            };
            prefixes.map(place).collect::<Vec<_>>()
        });
        let is_the_starting_zones = |path: &str| match path.split('.').collect::<Vec<_>>()[..] {
            ["astronaut", ..] | ["chests", "deck", ..] => true,
            ["items", name, ..] => find(&inherited, &format!("items.{name}")).is_some(),
            _ => false,
        };
        let setting = |Entry { path, node, .. }: Entry| {
            let (low, high) = limits::range_of(&path);
            let value = match node.get_ref() {
                DeValue::Boolean(on) => SettingValue::Switch(*on),
                DeValue::String(text) => SettingValue::Text(text.to_string()),
                _ => SettingValue::Number { value: number(node)?, low, high },
            };
            let is_linked = !(folder.is_empty() || is_the_starting_zones(&path));
            let key = if is_linked { format!("zones.{folder}.{path}") } else { path.clone() };
            Some(Setting { key, is_implied: find(&written, &path).is_none(), path, value })
        };
        Ok(entries.into_iter().filter_map(setting).collect())
    }

    /// The nearest file's remark at the end of this value's line, or else above its section.
    pub fn comment(&self, path: &str) -> Option<String> {
        let texts = Vec::from_iter(
            [&self.own].into_iter().chain(&self.inherited).filter_map(|text| Some((*text, parse(text).ok()?))),
        );
        let beside = |(text, root): &(&str, Node)| {
            let rest = text[find(root, path)?.span().end..].lines().next()?;
            Some(rest.split_once('#').filter(|(between, _)| !between.contains('"'))?.1.trim().to_owned())
        };
        let above = |(text, root): &(&str, Node)| {
            let section = find(root, path.split('.').next()?)?;
            let start = entries(section).iter().map(|entry| entry.node.span().start).min()?;
            let heading = text[..=start].rfind("\n[")?;
            let lines = text[..heading].lines().rev().map_while(|line| line.trim().strip_prefix('#'));
            lines.map(|line| line.trim().to_owned()).reduce(|below, line| format!("{line} {below}"))
        };
        texts.iter().find_map(beside).or_else(|| texts.iter().find_map(above))
    }
}
