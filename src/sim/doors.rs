use crate::zone::{Door, DoorState, Name};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The doors that play has changed in this visit. All others are as the map has them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Doors(BTreeMap<Name, DoorState>);

impl Doors {
    pub fn state(&self, door: &Door) -> DoorState {
        self.0.get(&door.name).copied().filter(|_| door.state != DoorState::Unbuilt).unwrap_or(door.state)
    }

    /// Whether E has anything to do or say at this door.
    pub fn responds(&self, door: &Door) -> bool {
        self.state(door) != DoorState::Open || door.closable || door.to.is_some()
    }

    pub(super) fn set(&mut self, door: &Door, state: DoorState) {
        self.0.insert(door.name.clone(), state);
    }
}
