//! Goes out, evades, opens chests and uses gear. It keeps to the first dynamic room that it finds, and is frozen.

use super::evasion;
use super::skill::KITE;
use super::travel::{Way, way_to_chest, way_to_room};
use crate::sim::{Chest, Command, Sim};
use crate::zone::RoomKind;

const RESOLVE_TO_GO_OUT: f32 = 5.0;
const RESOLVE_FOR_CHEST: f32 = 3.0;
const RESOLVE_FOR_OPEN_FLOOR: f32 = 1.5;

pub(super) fn command(sim: &Sim) -> Command {
    if !sim.whereabouts().is_dynamic() {
        return evasion::command(
            sim,
            KITE,
            way_to_room(sim, |there, room| {
                there.zone.id == sim.zone().id && there.zone.map.rooms[room].kind == RoomKind::Dynamic
            }),
            RESOLVE_TO_GO_OUT,
        );
    }
    match way_to_chest(sim, Chest::is_unopened) {
        Some(way) => evasion::command(sim, KITE, Some(way), RESOLVE_FOR_CHEST),
        None => evasion::command(sim, KITE, away_from_walls(sim), RESOLVE_FOR_OPEN_FLOOR),
    }
}

/// Walls are where a crowd corners you.
fn away_from_walls(sim: &Sim) -> Option<Way> {
    const WARY_WITHIN: f32 = 5.0;
    let (at, bounds) = (sim.astronaut().at, sim.zone().map.rooms[sim.whereabouts().room].floor.bounds());
    let inward = bounds.grown(-WARY_WITHIN.min(bounds.size().min_element() / 3.0)).nearest(at) - at;
    (inward.length() > 0.5).then(|| Way { heading: inward.normalize(), errand: None })
}
