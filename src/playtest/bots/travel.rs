//! Finding the way to a place, a thing or a room.

use crate::geometry::Vec2;
use crate::sim::{Chest, Interaction, Prospect, Sim, walker};
use crate::zone::{DoorId, RoomId, ZoneId};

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

/// The first door on the way to the nearest wanted room of any zone, counting doors, and the room on its far side.
pub fn door_toward(sim: &Sim, is_wanted: impl Fn(Prospect, RoomId) -> bool) -> Option<(DoorId, RoomId)> {
    let (map, here) = (&sim.zone().map, (sim.zone().id, sim.whereabouts().room));
    let places = pathfinding::directed::bfs::bfs(
        &here,
        |&place| exits(sim, place).map(|(_, beyond)| beyond),
        |&(zone, room)| is_wanted(Prospect::new(sim.state(), &sim.zones()[zone]), room),
    )?;
    // In a doorway `here` is only the nearer room, and may be the wanted one.
    let next = places.get(1).copied().unwrap_or(here);
    let leads_there =
        |&(door, beyond): &(DoorId, Place)| beyond == next || (next == here && map.doors[door].has_doorway());
    let distance = |door: DoorId| map.doors[door].nearest_mouth(sim.astronaut().at).1;
    let doors = exits(sim, here).filter(leads_there).map(|(door, _)| door);
    Some((doors.min_by(|&a, &b| distance(a).total_cmp(&distance(b)))?, next.1))
}

type Place = (ZoneId, RoomId);

/// The doors of a room that would open, each with where it leads.
fn exits(sim: &Sim, (zone, room): Place) -> impl Iterator<Item = (DoorId, Place)> {
    let (zones, prospect) = (sim.zones(), Prospect::new(sim.state(), &sim.zones()[zone]));
    let map = &prospect.zone.map;
    map.rooms[room].doors.iter().filter_map(move |&id| {
        let door = Some(&map.doors[id]).filter(|door| prospect.barrier(door, room).is_none())?;
        Some((id, zones.beyond(zone, room, door)))
    })
}

/// To that door and through it.
pub fn way_to_room(sim: &Sim, is_wanted: impl Fn(Prospect, RoomId) -> bool) -> Option<Way> {
    let (door, next) = door_toward(sim, is_wanted)?;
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
