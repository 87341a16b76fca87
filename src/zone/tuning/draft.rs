//! Reads one zone's tuning, with errors that name a line and a key.

use super::layers::Layers;
use super::limits::{self, Fault};
use super::text::{Entry, Node, entries, find, is_same, matches, number, parse};
use super::{Item, Tuning, advice};
use crate::zone::{Name, TUNING_FILE, ZoneError};
use serde::Deserialize;
use std::collections::BTreeMap;
use toml::de::ValueDeserializer;

/// Its values have their types and ranges. What they name may be in another zone, and is checked by `finish`.
pub(in crate::zone) struct TuningDraft<'a> {
    text: &'a str,
    own: Node<'a>,
    resolved: Node<'a>,
    pub typed: Tuning,
}

impl<'a> TuningDraft<'a> {
    pub fn read(layers: &Layers<'a>) -> Result<Self, ZoneError> {
        let (text, own) = (layers.own, parse(layers.own)?);
        let (entries, resolved) = (entries(&own), layers.fill(own.clone())?);
        let locate = |fault| locate(text, &own, fault);
        // A number's range comes first: "-1 is negative" says more than "expected a time".
        for Entry { path, node, .. } in &entries {
            number(node).map_or(Ok(()), |number| limits::check_number(path, number)).map_err(locate)?;
            // serde would take such a list for a group's values in order, and so pass their limits by.
            if node.get_ref().as_array().is_some_and(|items| items.iter().any(|item| number(item).is_some())) {
                let cause = "no setting is a list of numbers; write `key = value` for each";
                return Err(locate((path.clone(), cause.into())));
            }
        }
        let typed = Tuning::deserialize(ValueDeserializer::from(resolved.clone()));
        let typed = typed.map_err(|error| type_error(text, &entries, &error))?;
        entries.iter().try_for_each(|entry| limits::check_item_key(&entry.path, &typed)).map_err(locate)?;
        limits::check_zone_name(&typed).map_err(locate)?;
        Ok(Self { text, own, resolved, typed })
    }

    pub fn locate(&self, fault: Fault) -> ZoneError {
        locate(self.text, &self.own, fault)
    }

    /// At the first value in this group that the other zone has otherwise.
    pub fn locate_change(&self, group: &str, other: &Self, cause: String) -> ZoneError {
        let is_change = |Entry { path, node, .. }: &Entry| {
            path.strip_prefix(group).is_some_and(|rest| rest.starts_with('.'))
                && find(&other.resolved, path).is_none_or(|theirs| !is_same(node, theirs))
        };
        let changed = entries(&self.own).into_iter().find(is_change);
        self.locate((changed.map_or(group.into(), |entry| entry.path), cause))
    }

    /// What goes through a door with the astronaut is the starting zone's to set.
    pub fn check_linked(&self, start: &Self) -> Result<(), ZoneError> {
        if self.typed.astronaut != start.typed.astronaut {
            let cause = "a linked zone may not change [astronaut]; take this out, and set it in the starting zone";
            Err(self.locate_change("astronaut", start, cause.into()))
        } else if self.typed.chests.deck != start.typed.chests.deck {
            let cause = "a departure has one deck, the starting zone's; take this out, and add to it with zone.cards";
            Err(self.locate(("chests.deck".into(), cause.into())))
        } else {
            Ok(())
        }
    }

    /// With an error for each setting that can have no effect.
    pub fn finish(self, items: &BTreeMap<Name, Item>) -> Result<(Tuning, Vec<ZoneError>), ZoneError> {
        let Self { text, own, mut typed, .. } = self;
        let locate = |fault| locate(text, &own, fault);
        let ignored = limits::ignored(&typed).into_iter().map(locate).collect();
        limits::check_grades(&typed.items, items).map_err(locate)?;
        typed.items.clone_from(items);
        for role in typed.roles.values_mut() {
            role.multiply(typed.zone.baseline);
        }
        limits::check(&typed).map_err(locate)?;
        Ok((typed, ignored))
    }
}

fn locate(text: &str, own: &Node, (path, cause): Fault) -> ZoneError {
    let error = ZoneError::new(TUNING_FILE, cause).about(&path);
    match find(own, &path) {
        Some(node) => error.at_byte(text, node.span().start),
        None => error,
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
            "this is a list, so each of its headings has two brackets, as in [[schedule]] or [[rushes]]".into()
        }
        _ if cause.starts_with("missing key")
            && entries.iter().any(|entry| entry.path.starts_with("rushes.") && entry.node.span() == span) =>
        {
            format!("{cause}; a rush needs `at`, `role`, `count` and `shape`")
        }
        _ if cause.starts_with("missing key")
            && entries.iter().any(|entry| matches("roles.*.*", &entry.path) && entry.node.span() == span) =>
        {
            format!("{cause}; a behaviour needs each of its numbers")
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

impl Tuning {
    pub(in crate::zone) fn built_in() -> Self {
        let layers = Layers { own: crate::zone::files::ENTRANCE_TUNING, inherited: Vec::new() };
        TuningDraft::read(&layers).expect("the embedded tuning is checked by the tests").typed
    }
}
