//! The player's settings, stored apart from the save.

use super::controls::Bindings;
use crate::save::Storage;
use crate::version::{self, Newer};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::error::Error;

const FILE: &str = "settings.json";

/// A missing key takes its default, so settings outlive new ones.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub volume: f32,
    pub effects_volume: f32,
    pub ambience_volume: f32,
    pub shake: f32,
    pub flashes: bool,
    pub damage_numbers: bool,
    pub ui_size: f32,
    pub fullscreen: bool,
    /// The share of a stick's travel that counts as rest.
    pub dead_zone: f32,
    pub keys: Bindings,
    /// The hints that have been shown.
    pub learnt: BTreeSet<String>,
    pub tester: String,
}

impl Default for Settings {
    fn default() -> Self {
        let is_calm = crate::platform::prefers_reduced_motion();
        Self {
            volume: 0.8,
            effects_volume: 0.8,
            ambience_volume: 0.7,
            shake: if is_calm { 0.0 } else { 1.0 },
            flashes: !is_calm,
            damage_numbers: !is_calm,
            ui_size: 1.0,
            fullscreen: false,
            dead_zone: 0.18,
            keys: Bindings::default(),
            learnt: BTreeSet::new(),
            tester: String::new(),
        }
    }
}

impl Settings {
    /// With a message, if the file could not be used. A copy of it is then kept.
    pub fn load(storage: &dyn Storage) -> (Self, Option<String>) {
        let Ok(Some(bytes)) = storage.read(FILE) else { return (Self::default(), None) };
        match Self::decode(&bytes) {
            // A browser leaves fullscreen on a reload, and will not enter it unasked.
            Ok(settings) => (Self { fullscreen: settings.fullscreen && !crate::platform::IS_WEB, ..settings }, None),
            Err(error) if error.is::<Newer>() => {
                let file = storage.describe(FILE);
                (
                    Self::default(),
                    Some(format!("{file}: {error}. The settings here are the usual ones, and are not saved.")),
                )
            }
            Err(error) => {
                let kept = storage.write("settings.damaged.json", &bytes).map_or("", |()| " A copy is kept beside it.");
                (
                    Self::default(),
                    Some(format!(
                        "{} could not be read ({error}), so the settings are the usual ones.{kept}",
                        storage.describe(FILE)
                    )),
                )
            }
        }
    }

    /// As another tab may have left them.
    pub fn stored(storage: &dyn Storage) -> Option<Self> {
        Self::decode(&storage.read(FILE).ok()??).ok()
    }

    fn decode(bytes: &[u8]) -> Result<Self, Box<dyn Error>> {
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        version::of(bytes)?;
        Ok(serde_json::from_slice(bytes)?)
    }

    pub fn store(&self, storage: &dyn Storage) -> Result<(), Box<dyn Error>> {
        let stored = storage.read(FILE)?.and_then(|bytes| Self::decode(&bytes).err());
        if let Some(newer) = stored.filter(|error| error.is::<Newer>()) {
            return Err(newer);
        }
        Ok(storage.write(FILE, &serde_json::to_vec_pretty(&version::stamped(self))?)?)
    }
}
