//! Zones, each a Tiled map and a tuning file, read and checked as one linked set.

mod dropped;
mod error;
mod faults;
mod files;
mod folders;
mod gallery;
mod map;
mod pictures;
mod references;
mod set;
mod tuning;
mod warnings;

use crate::geometry::{Bounds, Vec2};
use std::collections::BTreeMap;

pub use error::{ZoneError, one_of};
pub use faults::all_errors;
pub use files::{MAP_FILE, TUNING_FILE, ZoneFiles, path_in};
pub use folders::{MAX_ZONES, path_on_disk, unlinked_folders};
pub use gallery::Gallery;
pub use map::*;
pub use pictures::{Picture, Region, names_picture};
pub use set::ZoneSet;
pub use tuning::*;

/// The name of a zone, role, item, room or door. Saves refer to these by name, so they outlive edits.
pub type Name = std::sync::Arc<str>;

/// A place in a `ZoneSet`.
pub type ZoneId = usize;
pub const STARTING_ZONE: ZoneId = 0;

#[derive(Debug)]
pub struct Zone {
    pub id: ZoneId,
    /// Where its files are in the set, and what a save knows it by. It is empty for the starting zone, so that a save
    /// opens on any, whatever its name.
    pub folder: Name,
    pub name: Name,
    pub title: String,
    pub map: Map,
    /// With every zone's items, since gear goes along.
    pub tuning: Tuning,
    /// Where the pictures of its painting are.
    pub painted: BTreeMap<PictureUse, Region>,
    /// The items that this zone added to the set.
    own_items: Vec<Name>,
}

impl Zone {
    /// The floor that the map's own chests cover.
    pub fn static_chests(&self) -> Vec<Bounds> {
        self.map.chests.iter().map(|chest| Bounds::around(chest.at, self.tuning.chests.size())).collect()
    }

    /// Every role that a static enemy can have.
    pub fn static_roles(&self) -> BTreeMap<&Name, &Role> {
        self.tuning.with_offspring(self.map.enemies.iter().map(|enemy| &enemy.what))
    }

    /// The door by which someone comes in who left that zone by a door of this name. Its namesake is preferred.
    pub fn door_back(&self, from: ZoneId, left_by: &str) -> Option<&Door> {
        let mut doors = self.map.doors.iter().filter(|door| door.to == Some(from));
        doors.clone().find(|door| door.name.eq_ignore_ascii_case(left_by)).or(doors.next())
    }

    /// Where that is, or else the start.
    pub fn arrival(&self, by: Option<&Door>) -> Vec2 {
        by.map_or(self.map.start, |door| door.inside(door.rooms[0], 2.0 * self.tuning.astronaut.radius))
    }

    pub fn arrival_room(&self, by: Option<&Door>) -> RoomId {
        by.map_or_else(|| self.map.room_at(self.map.start).expect("a start outside is refused"), |door| door.rooms[0])
    }
}
