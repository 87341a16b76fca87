//! Lists a zone's values, for the tuning panel.

use super::layers::Layers;
use super::limits;
use super::text::{Entry, entries, find, number, parse};
use crate::zone::ZoneError;
use toml::de::DeValue;

#[derive(Clone, Debug, PartialEq)]
pub struct Setting {
    /// In the zone's own file.
    pub path: String,
    /// What `ZoneFiles::set` changes it by. For what a linked zone may not change, that is the starting zone's key.
    pub key: String,
    pub value: SettingValue,
}

#[derive(Clone, Debug, PartialEq)]
pub enum SettingValue {
    Number { value: f64, low: f64, high: f64 },
    Switch(bool),
    Text(String),
}

impl Layers<'_> {
    /// Every value in force, in the order of the defaults' file.
    pub fn settings(&self, folder: &str) -> Result<Vec<Setting>, ZoneError> {
        let root = self.fill(parse(self.own)?)?;
        let (reference, inherited) = (parse(self.inherited.last().unwrap_or(&""))?, self.fill(parse("")?)?);
        let mut entries = entries(&root);
        entries.sort_by_cached_key(|Entry { path, node, .. }| {
            let prefixes = path.match_indices('.').map(|(dot, _)| &path[..dot]).chain([path.as_str()]);
            let place = |prefix| {
                find(&reference, prefix)
                    .map_or((1, find(&root, prefix).unwrap_or(node).span().start), |known| (0, known.span().start))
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
            Some(Setting { key: if is_linked { format!("zones.{folder}.{path}") } else { path.clone() }, path, value })
        };
        Ok(entries.into_iter().filter_map(setting).collect())
    }
}
