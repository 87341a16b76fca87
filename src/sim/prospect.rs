//! What the astronaut would find in a zone, were they there now: which doors and chests would open.

use super::{Chest, Inventory, Origin, State, Visit};
use crate::geometry::Ticks;
use crate::zone::{ClockPolicy, Door, DoorState, RoomId, Zone};

/// Why a door does not open.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Barrier {
    Unbuilt,
    NotBefore(Ticks),
    Guarded,
    Locked,
}

#[derive(Clone, Copy)]
pub struct Prospect<'a> {
    pub zone: &'a Zone,
    /// `None` until the departure has been there.
    pub visit: Option<&'a Visit>,
    /// `None` in a departure from before Threat, which no door waits for.
    clock: Option<Ticks>,
    inventory: &'a Inventory,
}

impl<'a> Prospect<'a> {
    pub fn new(state: &'a State, zone: &'a Zone) -> Self {
        let visit = state.visit_to(zone);
        let clock = match zone.tuning.zone.clock {
            _ if zone.folder == state.visit.zone => state.threat(),
            ClockPolicy::Resume => visit.map_or(0, Visit::threat),
            ClockPolicy::Restart => 0,
            ClockPolicy::Carry => state.threat(),
        };
        Self { zone, visit, clock: state.visit.director.as_ref().map(|_| clock), inventory: &state.departure.inventory }
    }

    pub fn door_state(&self, door: &Door) -> DoorState {
        self.visit.map_or(door.state, |visit| visit.doors.state(door))
    }

    /// For someone in the room `side`. `None` if it is open, or E would open it.
    pub fn barrier(&self, door: &Door, side: RoomId) -> Option<Barrier> {
        let has_key = || door.key.as_ref().is_some_and(|key| self.inventory.find(key).is_some());
        match self.door_state(door) {
            DoorState::Open => None,
            DoorState::Unbuilt => Some(Barrier::Unbuilt),
            _ if self.clock.is_some_and(|clock| clock < door.not_before) => Some(Barrier::NotBefore(door.not_before)),
            _ if door.is_guarded && self.has_guards(door.guard_room(side, &self.zone.map)) => Some(Barrier::Guarded),
            DoorState::Locked if !has_key() => Some(Barrier::Locked),
            DoorState::Locked | DoorState::Closed => None,
        }
    }

    /// Whether a static enemy lives there.
    pub fn has_guards(&self, room: RoomId) -> bool {
        let floor = &self.zone.map.rooms[room].floor;
        match self.visit {
            Some(visit) => visit.bodies.count(|body| !body.is_dynamic && floor.contains(body.at)) > 0,
            None => self.zone.map.has_guards(room),
        }
    }

    pub fn is_guarded(&self, chest: &Chest) -> bool {
        let map = &self.zone.map;
        chest.is_unopened()
            && map.chests.iter().any(|placed| placed.is_guarded && chest.origin == Origin::Static(placed.id))
            && map.room_at(chest.at).is_some_and(|room| self.has_guards(room))
    }
}
