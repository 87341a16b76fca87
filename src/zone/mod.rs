//! A zone: a Tiled map and a tuning file, read and checked.

mod error;
mod files;
mod floor_plan;
mod map;
mod map_classes;
mod map_elements;
mod map_objects;
mod map_scan;
mod tuning;
mod tuning_edit;
mod tuning_limits;
mod tuning_text;
mod tuning_values;

use crate::geometry::Bounds;

pub use error::ZoneError;
pub use files::{MAP_FILE, MAX_FILE_BYTES, TUNING_FILE, ZoneFiles, read_limited};
pub use floor_plan::SEAM;
pub use map::*;
pub use tuning::*;
pub use tuning_edit::{Setting, SettingValue, settings};
pub use tuning_limits::MAX_RADIUS;
pub use tuning_values::parse_time;

/// The name of a role, item, room or door. Saves refer to these by name, so they outlive edits to the zone.
pub type Name = std::sync::Arc<str>;

#[derive(Debug)]
pub struct Zone {
    pub files: ZoneFiles,
    /// That of its files.
    pub fingerprint: String,
    pub map: Map,
    pub tuning: Tuning,
}

impl Zone {
    pub fn load(files: ZoneFiles) -> Result<Self, ZoneError> {
        let tuning = tuning_text::read(files.text(TUNING_FILE)?)?;
        let map = map_classes::read(&files, &tuning)?;
        Ok(Self { fingerprint: files.fingerprint(), files, map, tuning })
    }

    /// The floor that the map's own chests cover.
    pub fn static_chests(&self) -> Vec<Bounds> {
        self.map.chests.iter().map(|chest| Bounds::around(chest.at, self.tuning.chests.size())).collect()
    }

    pub fn entrance() -> Self {
        Self::load(ZoneFiles::entrance()).expect("the embedded zone is checked by the tests")
    }
}
