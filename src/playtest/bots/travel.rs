//! Finding the way to a place, a thing or a room.

use crate::geometry::Vec2;
use crate::sim::{Chest, Interaction, Sim, walker};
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
    let (footprint, from) = (walker(&sim.tuning().astronaut), sim.state().astronaut.at);
    let goal = sim.nav().space().nearest_fit(footprint, goal, 3.0 * footprint.radius)?;
    let route = sim.nav().router(footprint).route(from, goal, f32::MAX)?;
    let next = route.points.into_iter().find(|point| point.distance(from) > ARRIVED).unwrap_or(from);
    Some(Way { heading: (next - from).normalize_or_zero(), errand })
}

/// To the nearest chest in this room that is wanted.
pub fn way_to_chest(sim: &Sim, is_wanted: impl Fn(&Chest) -> bool) -> Option<Way> {
    let (at, floor) = (sim.state().astronaut.at, &sim.zone().map.rooms[sim.whereabouts().room].floor);
    let chests =
        sim.state().chests.placed.iter().enumerate().filter(|(_, chest)| is_wanted(chest) && floor.contains(chest.at));
    let (index, chest) = chests.min_by(|a, b| a.1.at.distance_squared(at).total_cmp(&b.1.at.distance_squared(at)))?;
    let beside = chest.bounds().grown(sim.tuning().astronaut.radius + 0.05);
    let spots = [beside.nearest(at)].into_iter().chain(beside.edges().map(|edge| edge.middle()));
    spots.into_iter().find_map(|spot| way_to(sim, spot, Some(Interaction::Chest(index))))
}

/// The first door on the way to the nearest wanted room, counting doors, and the room beyond it.
pub fn door_toward(sim: &Sim, is_wanted: impl Fn(RoomId) -> bool) -> Option<(DoorId, RoomId)> {
    let (map, state, here) = (&sim.zone().map, sim.state(), sim.whereabouts().room);
    let exits = |room: RoomId| {
        map.rooms[room].doors.iter().copied().filter(|&door| state.doors.admits(&map.doors[door], &state.inventory))
    };
    let rooms = pathfinding::directed::bfs::bfs(
        &here,
        |&room| exits(room).map(move |door| map.doors[door].other_room(room)),
        |&room| is_wanted(room),
    )?;
    // In a doorway `here` is only the nearer room, and may be the wanted one.
    let next = rooms.get(1).copied().unwrap_or(here);
    let distance = |door: DoorId| map.doors[door].nearest_mouth(state.astronaut.at).1;
    let door = exits(here)
        .filter(|&door| map.doors[door].rooms.contains(&next))
        .min_by(|&a, &b| distance(a).total_cmp(&distance(b)))?;
    Some((door, next))
}

/// To that door and through it.
pub fn way_to_room(sim: &Sim, is_wanted: impl Fn(RoomId) -> bool) -> Option<Way> {
    let (map, here, (door, next)) = (&sim.zone().map, sim.whereabouts().room, door_toward(sim, is_wanted)?);
    let inside = |room: RoomId| {
        let opening = map.doors[door].opening(room);
        opening.middle() + (opening.b - opening.a).normalize().perp() * 2.0 * sim.tuning().astronaut.radius
    };
    if sim.nav().space().is_open(door) {
        way_to(sim, inside(next), None)
    } else {
        way_to(sim, inside(here), Some(Interaction::Door(door)))
    }
}
