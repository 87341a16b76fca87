//! Where a setting comes from when a zone's own text leaves it out.

use super::text::{Node, entries, find, parse};
use crate::zone::{ZoneError, names_picture};
use toml::de::DeValue;

/// No zone inherits these from another.
const OWN_GROUPS: [&str; 2] = ["zone", "rushes"];
/// With what the defaults that older files store have no value for.
const THEIR_DEFAULTS: &str = r#"
rushes = []
director.fan_angle = 0
[zone]
clock = "resume"
revisit = "keep"
baseline = { hp = 1, damage = 1, speed = 1 }
cards = []
ambience = "hum"
"#;
const RUSH_DEFAULTS: &str = "then = 'leave'\ntimes = 1\nevery = 0\nchance = 1\nwarning = 1.5";

pub(in crate::zone) struct Layers<'a> {
    pub own: &'a str,
    /// Nearest first: the starting zone's for a linked one, then the defaults.
    pub inherited: Vec<&'a str>,
}

impl<'a> Layers<'a> {
    /// Each text below the zone's own, with the part of it that can be inherited.
    pub(super) fn below(&self) -> Result<Vec<(&'a str, Node<'a>)>, ZoneError> {
        let mut below = Vec::new();
        for &text in &self.inherited {
            let mut root = parse(text)?;
            if let DeValue::Table(table) = root.get_mut() {
                OWN_GROUPS.into_iter().for_each(|group| drop(table.remove(group)));
            }
            below.push((text, root));
        }
        below.push((THEIR_DEFAULTS, parse(THEIR_DEFAULTS)?));
        Ok(below)
    }

    /// Adds each missing setting. Lists, the schedule among them, are taken whole.
    pub(super) fn merged(&self, mut own: Node<'a>) -> Result<Node<'a>, ZoneError> {
        for (_, lower) in self.below()? {
            fill(own.get_mut(), lower.into_inner());
        }
        Ok(own)
    }

    /// As `merged`, and with what each rush leaves out.
    pub(super) fn fill(&self, own: Node<'a>) -> Result<Node<'a>, ZoneError> {
        let mut own = self.merged(own)?;
        if let DeValue::Table(table) = own.get_mut()
            && let Some(DeValue::Array(rushes)) = table.get_mut("rushes").map(Node::get_mut)
        {
            for rush in rushes.iter_mut() {
                fill(rush.get_mut(), parse(RUSH_DEFAULTS)?.into_inner());
            }
        }
        Ok(own)
    }
}

pub(super) fn fill<'a>(own: &mut DeValue<'a>, lower: DeValue<'a>) {
    let (DeValue::Table(own), DeValue::Table(lower)) = (own, lower) else { return };
    for (key, value) in lower {
        match own.get_mut(key.get_ref().as_ref()) {
            Some(present) => fill(present.get_mut(), value.into_inner()),
            None => drop(own.insert(key, value)),
        }
    }
}

/// The name that a tuning gives its zone, if that much of it can be read.
pub(in crate::zone) fn name_in(text: &str) -> Option<String> {
    Some(find(&parse(text).ok()?, "zone.name")?.get_ref().as_str()?.into())
}

/// Likewise each `look` that names a picture.
pub(in crate::zone) fn pictures_in(text: &str) -> Vec<String> {
    let Ok(root) = parse(text) else { return Vec::new() };
    let looks = entries(&root).into_iter().filter(|entry| entry.path.ends_with(".look"));
    looks
        .filter_map(|entry| entry.node.get_ref().as_str())
        .filter(|look| names_picture(look))
        .map(String::from)
        .collect()
}
