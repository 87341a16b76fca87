//! What a mover is to the map: its size, and which doors it may use.

use crate::zone::{Door, Room, RoomKind};
use serde::{Deserialize, Serialize};

/// A disc's size, and which doors stop it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Footprint {
    pub layer: Layer,
    pub radius: f32,
}

/// Who is moving, which decides the doors that stop them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Layer {
    /// The astronaut and their shots: any open door.
    Walker,
    /// Dynamic bodies: only open doors between dynamic rooms.
    Crowd,
    /// Static enemies and their shots: no door.
    Guard,
}

impl Layer {
    pub(super) const ALL: [Self; 3] = [Self::Walker, Self::Crowd, Self::Guard];

    pub(super) fn can_use(self, door: &Door) -> bool {
        match self {
            Self::Walker => door.has_doorway(),
            Self::Crowd => door.joins_dynamic_rooms,
            Self::Guard => false,
        }
    }

    pub(super) fn can_stand_in(self, room: &Room) -> bool {
        self != Self::Crowd || room.kind == RoomKind::Dynamic
    }

    pub(super) fn now(self) -> u8 {
        1 << self as u8
    }

    /// Set on what stops this layer whatever doors are open and wherever the chests are.
    pub(super) fn always(self) -> u8 {
        8 << self as u8
    }
}
