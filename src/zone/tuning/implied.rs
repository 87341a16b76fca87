//! The values that a role, an item or a row has without saying so, for whoever lists every value in force.

use super::ItemKind;
use super::layers::fill;
use super::limits::keys_of;
use super::text::{Node, find, parse};
use crate::zone::ZoneError;
use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeValue, ValueDeserializer};

/// A test holds these to the types' own defaults.
const ROLE: &str = "push = 0\nyields = true\nlook = 'fragile'";
const VOLLEY: &str = "volley.spread = 360";
const ITEM: &str = "every = 1\nshot_speed = 25\ncount = 1\nhits = 1\npush = 1\njump = 3\nblade = 0.5\norbit_time = 1.5
damage = 0\nrange = 0\nspread = 0\nstun = 0\nblast = 0\nspeed_bonus = 0\narmour = 0\nfire_rate_bonus = 0\nluck = 0
heal = 0\noxygen = 0\nshove = 0\nunique = false\nkind = 'key'";

pub(super) fn spelt_out(mut root: Node) -> Result<Node, ZoneError> {
    let (role_defaults, item_defaults, mut no_weights) = (parse(ROLE)?, parse(ITEM)?, parse("[roles]")?);
    let zero = find(&role_defaults, "push").cloned().expect("it is in the text above");
    let roles =
        find(&root, "roles").and_then(|roles| roles.get_ref().as_table()).into_iter().flat_map(|roles| roles.keys());
    if let Some(DeValue::Table(weights)) = members(&mut no_weights, None).pop().map(Spanned::get_mut) {
        weights.extend(roles.map(|role| (role.clone(), zero.clone())));
    }
    for row in members(&mut root, Some("schedule")) {
        fill(row.get_mut(), no_weights.get_ref().clone());
    }
    for role in members(&mut root, Some("roles")) {
        fill(role.get_mut(), role_defaults.get_ref().clone());
        if find(role, "volley").is_some() {
            fill(role.get_mut(), parse(VOLLEY)?.into_inner());
        }
    }
    for item in members(&mut root, Some("items")) {
        let kind =
            find(item, "kind").and_then(|kind| ItemKind::deserialize(ValueDeserializer::from(kind.clone())).ok());
        let is_read = |key: &str| keys_of(kind.unwrap_or(ItemKind::Key)).any(|known| known == key);
        let defaults =
            item_defaults.get_ref().as_table().into_iter().flatten().filter(|(key, _)| is_read(key.get_ref()));
        fill(item.get_mut(), DeValue::Table(defaults.map(|(key, value)| (key.clone(), value.clone())).collect()));
    }
    Ok(root)
}

/// What this group holds or, with a key, what its group or list of that name does.
fn members<'a, 'b>(node: &'a mut Node<'b>, key: Option<&str>) -> Vec<&'a mut Node<'b>> {
    match (node.get_mut(), key) {
        (DeValue::Table(table), Some(key)) => table.get_mut(key).map_or(Vec::new(), |inner| members(inner, None)),
        (DeValue::Table(table), None) => table.iter_mut().map(|(_, member)| member).collect(),
        (DeValue::Array(rows), None) => rows.iter_mut().collect(),
        _ => Vec::new(),
    }
}
