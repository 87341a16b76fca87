//! A zone: a Tiled map and a tuning file, read and checked.

mod error;
mod files;
mod map;
mod tuning;
mod warnings;

use crate::geometry::Bounds;

pub use error::ZoneError;
pub use files::{MAP_FILE, TUNING_FILE, ZoneFiles};
pub use map::*;
pub use tuning::*;

/// The name of a role, item, room or door. Saves refer to these by name, so they outlive edits to the zone.
pub type Name = std::sync::Arc<str>;

#[derive(Debug)]
pub struct Zone {
    pub files: ZoneFiles,
    /// That of its files.
    pub fingerprint: String,
    pub map: Map,
    pub tuning: Tuning,
    /// Settings that the first release accepted and then ignored.
    ignored: Vec<ZoneError>,
}

impl Zone {
    pub fn load(files: ZoneFiles) -> Result<Self, ZoneError> {
        Self::load_stored(files)?.refuse_ignored(&[])
    }

    /// For the zone in a recording or a saved build, which must open even if it holds a setting with no effect.
    pub fn load_stored(files: ZoneFiles) -> Result<Self, ZoneError> {
        let (tuning, ignored) = tuning::read(files.text(TUNING_FILE)?)?;
        let map = map::read(&files, &tuning)?;
        Ok(Self { fingerprint: files.fingerprint(), files, map, tuning, ignored })
    }

    /// As `load`, but what was wrong with this zone already does not stop an edit to it.
    pub fn edited(&self, files: ZoneFiles) -> Result<Self, ZoneError> {
        Self::load_stored(files)?.refuse_ignored(&self.ignored)
    }

    fn refuse_ignored(self, known: &[ZoneError]) -> Result<Self, ZoneError> {
        match self.ignored.iter().find(|error| known.iter().all(|known| known.subject != error.subject)) {
            Some(error) => Err(error.clone()),
            None => Ok(self),
        }
    }

    /// The floor that the map's own chests cover.
    pub fn static_chests(&self) -> Vec<Bounds> {
        self.map.chests.iter().map(|chest| Bounds::around(chest.at, self.tuning.chests.size())).collect()
    }

    pub fn entrance() -> Self {
        Self::load(ZoneFiles::entrance()).expect("the embedded zone is checked by the tests")
    }
}
