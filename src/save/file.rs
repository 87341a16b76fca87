use super::migrate;
use crate::files::MAX_FILE_BYTES;
use crate::sim::{Sim, State, Visit, digest};
use crate::version::{self, Newer, VERSION};
use crate::zone::{MAX_GROUP, MAX_RADIUS, Split, ZoneSet};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

pub const FORMAT: &str = "threat-save";

const MAX_FOOTPRINTS: usize = 200;
const MAX_VALUES: usize = 1_500_000;
const MAX_THINGS: usize = 20_000;
/// No number in the game is larger, and none this large can overflow when squared.
const MAX_MAGNITUDE: f64 = 1e12;

#[derive(Clone, Serialize, Deserialize)]
pub struct Save<S = State> {
    format: String,
    /// That of the file that it was read from.
    version: u8,
    build: String,
    /// The fingerprint of the files that it was played with.
    zone: String,
    pub state: S,
}

#[derive(Clone, Debug, PartialEq)]
pub enum SaveError {
    NotASave,
    Newer(Newer),
    Damaged(String),
}

impl fmt::Display for SaveError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotASave => write!(out, "this is not a Threat save"),
            Self::Newer(newer) => newer.fmt(out),
            Self::Damaged(cause) => write!(out, "the save is damaged: {cause}"),
        }
    }
}

impl std::error::Error for SaveError {}

pub fn encode(sim: &Sim) -> String {
    serde_json::to_string(&Save::of(sim)).expect("a state is plain data")
}

/// Sixteen hex digits over all that affects play.
pub fn state_hash(state: &State) -> String {
    format!("{:016x}", digest(state))
}

impl<'a> Save<&'a State> {
    pub fn of(sim: &'a Sim) -> Self {
        let (format, build, zone) = (FORMAT.into(), crate::BUILD.into(), sim.zones().fingerprint.clone());
        Self { format, version: VERSION, build, zone, state: sim.state() }
    }
}

impl Save {
    pub fn decode(bytes: &[u8]) -> Result<Self, SaveError> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err(SaveError::Damaged("it is larger than the limit of 64 MB".into()));
        }
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        // Each of these starts a value, and a value in memory is far larger than its few bytes here.
        if bytes.iter().filter(|byte| b"{[,".contains(byte)).count() > MAX_VALUES {
            return Err(SaveError::Damaged("it holds far more than any game could".into()));
        }
        let damaged = |error: serde_json::Error| SaveError::Damaged(error.to_string());
        let mut loose: Value = serde_json::from_slice(bytes).map_err(damaged)?;
        let version = loose["version"].as_u64().filter(|_| loose["format"] == FORMAT).ok_or(SaveError::NotASave)?;
        let version = version::readable(version).map_err(SaveError::Newer)?;
        check_sizes(&loose["state"], "state").map_err(SaveError::Damaged)?;
        // Reading the bytes again, where possible, gives errors a line and a column.
        let upgraded = (version < VERSION).then(|| {
            loose["state"] = migrate::upgrade(loose["state"].take(), version);
            loose.to_string()
        });
        let save: Self = serde_json::from_slice(upgraded.as_ref().map_or(bytes, String::as_bytes)).map_err(damaged)?;
        check_state(&save.state).map_err(SaveError::Damaged)?;
        Ok(save)
    }

    /// Continues it on these zones, which may have been edited since.
    pub fn resume(self, zones: Arc<ZoneSet>) -> Sim {
        let are_new_zones = !self.is_from(&zones);
        Sim::resume(zones, self.state, are_new_zones)
    }

    pub fn is_from(&self, zones: &ZoneSet) -> bool {
        if self.version == 1 { self.zone == zones.files.first_fingerprint() } else { self.zone == zones.fingerprint }
    }
}

fn check_sizes(value: &Value, key: &str) -> Result<(), String> {
    let is_seed = matches!(key, "seed" | "stream" | "draws");
    match value {
        Value::Number(number) if !is_seed && number.as_f64().is_none_or(|number| number.abs() > MAX_MAGNITUDE) => {
            Err(format!("`{key}` is {number}, which is too large"))
        }
        // The first release put no limit on shots in flight.
        Value::Array(items) if items.len() > MAX_THINGS && !matches!(key, "shots" | "bolts" | "enemy_shots") => {
            Err(format!("`{key}` has more than {MAX_THINGS} entries"))
        }
        Value::Array(items) => items.iter().try_for_each(|item| check_sizes(item, key)),
        Value::Object(fields) => fields.iter().try_for_each(|(key, field)| check_sizes(field, key)),
        _ => Ok(()),
    }
}

fn check_state(state: &State) -> Result<(), String> {
    let mut zones = BTreeSet::new();
    if !state.loot().all(|(zone, _)| zones.insert(zone)) {
        return Err("it holds one zone twice".into());
    }
    let mut chests = state.loot().flat_map(|(_, loot)| &loot.chests);
    if chests.any(|chest| chest.size.min_element() < 0.1 || chest.size.max_element() > 3.0) {
        return Err("a chest's `size` must be from 0.1 to 3".into());
    }
    if state.reserved_cards() > state.departure.rewards.deck.cards.len() {
        return Err("its chests reserve more cards than its deck has".into());
    }
    state.visits().try_for_each(check_visit)
}

fn check_visit(visit: &Visit) -> Result<(), String> {
    let mut counts = Vec::from_iter(visit.director.iter().flat_map(|director| director.rushes.counts()));
    visit.bodies.each_with::<&Split>(|_, split| counts.push(split.count));
    if counts.iter().any(|count| !(1..=MAX_GROUP).contains(count)) {
        return Err(format!("the `count` of a rush or a split must be from 1 to {MAX_GROUP}"));
    }
    let footprints = visit.saved_footprints();
    if let Some(odd) = footprints.iter().find(|footprint| !(0.1..=MAX_RADIUS).contains(&footprint.radius)) {
        return Err(format!("a body's `radius` is {}, and must be from 0.1 to {MAX_RADIUS}", odd.radius));
    }
    if footprints.len() > MAX_FOOTPRINTS {
        return Err(format!("its bodies have more than {MAX_FOOTPRINTS} sizes"));
    }
    Ok(())
}
