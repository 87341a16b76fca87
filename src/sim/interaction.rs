//! What E works on.

use super::Loot;
use super::chests::Contents;
use super::{Rack, State};
use crate::geometry::Vec2;
use crate::nav::{Place, Space};
use crate::zone::Name;
use crate::zone::{DoorId, RoomId, Tuning};

/// Chests and dropped items are named by their place in `Loot`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Interaction {
    Chest(usize),
    Item(usize),
    Door(DoorId),
    Locker,
    Shuttle,
}

/// Everything within reach, with where it is, nearest first. Items come last when the pack is full, or one lying at a door
/// would take every press of E, and when a chest is in reach, since one was likely dropped to make room for its item.
pub(super) fn in_reach(state: &State, room: RoomId, space: &Space, tuning: &Tuning) -> Vec<(Interaction, Vec2)> {
    let (map, at) = (space.map(), state.departure.astronaut.at);
    let reach = tuning.astronaut.radius + tuning.astronaut.reach;
    let mut found = Vec::new();
    let mut consider = |interaction: Interaction, center: Vec2, nearest: Vec2| {
        // The line stops short, so that a solid thing does not hide itself.
        if nearest.distance_squared(at) <= reach * reach
            && space.is_line_clear(at, nearest + (at - nearest).clamp_length_max(0.05))
        {
            found.push((nearest.distance(at), interaction, center));
        }
    };
    for (index, chest) in
        state.visit.loot.chests.iter().enumerate().filter(|(_, chest)| chest.contents != Contents::Empty)
    {
        consider(Interaction::Chest(index), chest.at, chest.bounds().nearest(at));
    }
    for (index, dropped) in state.visit.loot.dropped.iter().enumerate() {
        consider(Interaction::Item(index), dropped.at, dropped.at);
    }
    for &id in map.rooms[room].doors.iter().filter(|&&id| state.visit.doors.responds(&map.doors[id])) {
        let edge = map.doors[id].nearest_mouth(at).0.edge;
        consider(Interaction::Door(id), edge.middle(), edge.nearest_on_spine(at));
    }
    map.lockers.iter().for_each(|&locker| consider(Interaction::Locker, locker, locker));
    if let Some(shuttle) = map.shuttle {
        consider(Interaction::Shuttle, shuttle, shuttle);
    }
    let items_wait = state.departure.inventory.free_slot(Rack::Pack).is_none()
        || found.iter().any(|(_, thing, _)| matches!(thing, Interaction::Chest(_)));
    let waits = |thing| items_wait && matches!(thing, Interaction::Item(_));
    found.sort_by(|a, b| waits(a.1).cmp(&waits(b.1)).then(a.0.total_cmp(&b.0)));
    found.into_iter().map(|(_, interaction, center)| (interaction, center)).collect()
}

/// Whether any actor's footprint is in the doorway.
pub(super) fn is_doorway_occupied(state: &State, door: DoorId, space: &Space, tuning: &Tuning) -> bool {
    let overlaps = |at: Vec2, radius: f32| {
        space.locate(at) == Some(Place::Doorway(door)) || space.map().doors[door].nearest_mouth(at).1 < radius
    };
    overlaps(state.departure.astronaut.at, tuning.astronaut.radius)
        || state.visit.bodies.count(|body| overlaps(body.at, body.radius)) > 0
}

impl Loot {
    /// The nearest open chest among these that still holds an item, and that item.
    pub fn offer(&self, in_reach: &[(Interaction, Vec2)]) -> Option<(usize, &Name)> {
        in_reach.iter().find_map(|&(thing, _)| match thing {
            Interaction::Chest(index) if !self.chests[index].is_unopened() => Some((index, self.chests[index].item()?)),
            _ => None,
        })
    }
}
