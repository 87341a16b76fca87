//! Walks every room of every zone that it can reach, working doors and clearing the static rooms, then returns.

use super::skill::TOUR;
use super::travel::{is_here, way_home, way_to_chest, way_to_room};
use super::{duel, evasion, kite};
use crate::sim::{Chest, Command, Prospect, Sim};
use crate::zone::{RoomId, STARTING_ZONE};

const RESOLVE: f32 = 12.0;

pub(super) fn command(sim: &Sim) -> Command {
    if let Some(command) = duel::command(sim, TOUR) {
        return command;
    }
    let is_to_open = |chest: &Chest| chest.is_unopened() && !sim.prospect().is_guarded(chest);
    let way = way_to_chest(sim, is_to_open)
        .or_else(|| way_to_room(sim, |there, room| !is_here(sim, there, room) && has_business(sim, there, room)))
        .or_else(|| way_home(sim, |there| there.zone.id == STARTING_ZONE))
        .or_else(|| way_home(sim, |_| true));
    let is_home = |there: Prospect, room| there.zone.map.has_shuttle(room);
    if way.is_none() && !is_home(sim.prospect(), sim.whereabouts().room) && sim.door_toward(is_home).is_none() {
        // The way back may be a door that waits for the clock.
        return kite::command(sim);
    }
    evasion::command(sim, TOUR, way, RESOLVE)
}

fn has_business(sim: &Sim, there: Prospect, id: RoomId) -> bool {
    let (room, Some(visit)) = (&there.zone.map.rooms[id], there.visit) else { return true };
    let is_static_find = |chest: &Chest| {
        chest.reward().is_none() && chest.is_unopened() && room.floor.contains(chest.at) && !there.is_guarded(chest)
    };
    !visit.rooms.contains(&room.name)
        || visit.loot.chests.iter().any(is_static_find)
        || (duel::range(sim).is_some() && there.has_guards(id))
}
