//! What lasts from one departure to the next.

use super::chests::Loot;
use crate::zone::Name;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// What outlasts a departure.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Profile {
    pub seed: u64,
    pub is_invulnerable: bool,
    pub locker: Vec<Name>,
    /// What earlier departures left in the zones that this one has not entered, by each zone's folder.
    pub leftovers: BTreeMap<Name, Loot>,
}
