//! Finding the way to a place, a thing or a room.

use crate::geometry::Vec2;
use crate::sim::{Chest, Interaction, Prospect, Sim, walker};
use crate::zone::{DoorId, RoomId};

/// The next stretch of a walk.
#[derive(Clone, Copy, Debug)]
pub struct Way {
    pub heading: Vec2,
    /// What to press E on at the end.
    pub errand: Option<Interaction>,
}

pub fn way_to(sim: &Sim, goal: Vec2, errand: Option<Interaction>) -> Option<Way> {
    const ARRIVED: f32 = 0.1;
    let (footprint, from) = (walker(&sim.tuning().astronaut), sim.astronaut().at);
    let goal = sim.nav().space().nearest_fit(footprint, goal, 3.0 * footprint.radius)?;
    let route = sim.nav().router(footprint).route(from, goal, f32::MAX)?;
    let next = route.points.into_iter().find(|point| point.distance(from) > ARRIVED).unwrap_or(from);
    Some(Way { heading: (next - from).normalize_or_zero(), errand })
}

/// To the nearest chest in this room that is wanted.
pub fn way_to_chest(sim: &Sim, is_wanted: impl Fn(&Chest) -> bool) -> Option<Way> {
    let (at, floor) = (sim.astronaut().at, &sim.zone().map.rooms[sim.whereabouts().room].floor);
    let chests = sim.loot().chests.iter().enumerate().filter(|(_, chest)| is_wanted(chest) && floor.contains(chest.at));
    let (index, _) = chests.min_by(|a, b| a.1.at.distance_squared(at).total_cmp(&b.1.at.distance_squared(at)))?;
    way_beside_chest(sim, index)
}

pub(super) fn way_beside_chest(sim: &Sim, index: usize) -> Option<Way> {
    let (at, chest) = (sim.astronaut().at, &sim.loot().chests[index]);
    let beside = chest.bounds().grown(sim.tuning().astronaut.radius + 0.05);
    let spots = [beside.nearest(at)].into_iter().chain(beside.edges().map(|edge| edge.middle()));
    spots.into_iter().find_map(|spot| way_to(sim, spot, Some(Interaction::Chest(index))))
}

/// To that door and through it.
pub fn way_to_room(sim: &Sim, is_wanted: impl Fn(Prospect, RoomId) -> bool) -> Option<Way> {
    let (door, next) = sim.door_toward(is_wanted)?;
    way_through(sim, door, next)
}

/// A door of the astronaut's room, with the room on its far side.
pub(super) fn way_through(sim: &Sim, door: DoorId, next: RoomId) -> Option<Way> {
    let inside = |room: RoomId| sim.zone().map.doors[door].inside(room, 2.0 * sim.tuning().astronaut.radius);
    if sim.nav().space().is_open(door) {
        way_to(sim, inside(next), None)
    } else {
        way_to(sim, inside(sim.whereabouts().room), Some(Interaction::Door(door)))
    }
}

pub(super) fn is_here(sim: &Sim, there: Prospect, room: RoomId) -> bool {
    let whereabouts = sim.whereabouts();
    (there.zone.id, room, there.zone.map.rooms[room].kind) == (sim.zone().id, whereabouts.room, whereabouts.kind)
}

/// To a shuttle in a wanted zone.
pub(super) fn way_home(sim: &Sim, is_wanted: impl Fn(Prospect) -> bool) -> Option<Way> {
    let is_home = |there: Prospect, room| is_wanted(there) && there.zone.map.has_shuttle(room);
    let (here, room) = (sim.prospect(), sim.whereabouts().room);
    if is_home(here, room) && is_here(sim, here, room) {
        way_to(sim, here.zone.map.shuttle?, Some(Interaction::Shuttle))
    } else {
        way_to_room(sim, is_home)
    }
}
