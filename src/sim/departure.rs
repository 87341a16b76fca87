use super::Event;
use crate::geometry::Ticks;
use crate::zone::{Name, Room, RoomKind};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Died,
    Returned,
}

/// One trip out from the shuttle, and its tally.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Departure {
    /// From 1.
    pub number: u32,
    /// World time, which runs in every kind of room.
    pub tick: Ticks,
    pub ending: Option<Ending>,
    pub kills: u32,
    pub finds: Vec<Name>,
    /// Health lost, by role or `oxygen`.
    pub damage: BTreeMap<Name, f32>,
    pub visited: BTreeSet<Name>,
    /// The kind of room the astronaut is in, which is where they are put back if an edit walls them in.
    pub room_kind: RoomKind,
}

impl Departure {
    pub(super) fn new(number: u32) -> Self {
        let (finds, damage, visited) = Default::default();
        Self { number, tick: 0, ending: None, kills: 0, finds, damage, visited, room_kind: RoomKind::Safe }
    }

    /// `kind` is `Safe` in most doorways, where `room` is only the nearer one and has not been entered.
    pub(super) fn enter(&mut self, room: &Room, kind: RoomKind) {
        self.room_kind = kind;
        if room.kind == kind {
            self.visited.insert(room.name.clone());
        }
    }

    pub(super) fn count_damage(&mut self, source: Name, damage: f32) {
        if damage > 0.0 {
            *self.damage.entry(source).or_default() += damage;
        }
    }

    pub(super) fn end(&mut self, ending: Ending, events: &mut Vec<Event>) {
        self.ending = Some(ending);
        events.push(Event::Ended(ending));
    }
}
