use super::{Event, Inventory};
use crate::zone::{Door, DoorId, DoorState, Map, Name};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The doors that play has changed in this departure. All others are as the map has them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Doors(BTreeMap<Name, DoorState>);

impl Doors {
    pub fn state(&self, door: &Door) -> DoorState {
        self.0.get(&door.name).copied().filter(|_| door.state != DoorState::Unbuilt).unwrap_or(door.state)
    }

    /// Whether E has anything to do or say at this door.
    pub fn responds(&self, door: &Door) -> bool {
        self.state(door) != DoorState::Open || door.closable
    }

    /// Whether the astronaut could get through, opening it if need be.
    pub fn admits(&self, door: &Door, inventory: &Inventory) -> bool {
        match self.state(door) {
            DoorState::Open | DoorState::Closed => true,
            DoorState::Locked => door.key.as_ref().is_some_and(|key| inventory.find(key).is_some()),
            DoorState::Unbuilt => false,
        }
    }

    pub(super) fn work(&mut self, map: &Map, id: DoorId, inventory: &Inventory, is_occupied: bool) -> Event {
        let door = &map.doors[id];
        let state = match self.state(door) {
            DoorState::Open if door.closable && !is_occupied => DoorState::Closed,
            DoorState::Closed | DoorState::Locked if self.admits(door, inventory) => DoorState::Open,
            _ => return Event::DoorStuck(id),
        };
        self.0.insert(door.name.clone(), state);
        Event::Door { name: door.name.clone(), state }
    }
}
