//! Where a person heads: to the next goal or, while there is only time to pass, round the dynamic rooms.

use super::chance::dice;
use super::duel;
use super::travel::{Way, is_here, way_beside_chest, way_home, way_through, way_to, way_to_room};
use crate::geometry::{TICKS_PER_SECOND, Ticks, Vec2};
use crate::sim::{Interaction, Sim, Task};
use crate::zone::{DoorId, RoomId, RoomKind};

/// How long it stays in each dynamic room, and how long it makes for one place there.
const STAY: Ticks = 50 * TICKS_PER_SECOND;
const STROLL: Ticks = 5 * TICKS_PER_SECOND;
/// It sets out for a timed door this long before it opens.
const HEAD_START: Ticks = 15 * TICKS_PER_SECOND;

/// `None` when it is in the room where it wants to be, with nothing to do there.
pub(super) fn next(sim: &Sim) -> Option<Way> {
    let (map, here) = (&sim.zone().map, sim.whereabouts().room);
    let touches = |door: DoorId, room| map.doors[door].rooms.contains(&room);
    let to_goal = match sim.next_goal().task {
        Task::Beat(room) => duel::range(sim).and_then(|_| way_into(sim, |other| other == room)),
        Task::Take { thing, at, .. } => way_to_take(sim, thing, at),
        Task::HoldOut { until, .. } if sim.state().threat() + HEAD_START < until => None,
        Task::HoldOut { door, .. } if is_beside(sim, door) => return None,
        Task::HoldOut { door, .. } => {
            return way_into(sim, |room| touches(door, room) && map.rooms[room].kind == RoomKind::Dynamic);
        }
        Task::Pass(door) if is_beside(sim, door) => way_through(sim, door, map.doors[door].other_room(here)),
        Task::Pass(door) => way_into(sim, |room| touches(door, room)),
        Task::Return => way_home(sim, |_| true),
        Task::Explore => None,
    };
    to_goal.or_else(|| way_to_next_room(sim))
}

fn way_to_take(sim: &Sim, thing: Interaction, at: Vec2) -> Option<Way> {
    let room = sim.nav().space().room_near(at)?;
    match thing {
        _ if !is_here(sim, sim.prospect(), room) => way_into(sim, |other| other == room),
        Interaction::Chest(index) => way_beside_chest(sim, index),
        _ => way_to(sim, at, Some(thing)),
    }
}

fn is_beside(sim: &Sim, door: DoorId) -> bool {
    sim.zone().map.doors[door].rooms.into_iter().any(|room| is_here(sim, sim.prospect(), room))
}

/// To the nearest wanted room of this zone.
fn way_into(sim: &Sim, is_wanted: impl Fn(RoomId) -> bool) -> Option<Way> {
    way_to_room(sim, |there, room| there.zone.id == sim.zone().id && is_wanted(room))
}

/// It takes the dynamic rooms in turn, from one of the seed's choosing.
fn way_to_next_room(sim: &Sim) -> Option<Way> {
    let rooms = &sim.zone().map.rooms;
    let dynamic = Vec::from_iter((0..rooms.len()).filter(|&room| rooms[room].kind == RoomKind::Dynamic));
    let turn = (sim.state().threat() / STAY) as usize + (dice(sim, [0, u32::MAX]).x * dynamic.len() as f32) as usize;
    let wanted = *dynamic.get(turn % dynamic.len().max(1))?;
    if is_here(sim, sim.prospect(), wanted) {
        return None;
    }
    match way_into(sim, |room| room == wanted) {
        None if !sim.whereabouts().is_dynamic() => {
            way_to_room(sim, |there, room| there.zone.map.rooms[room].kind == RoomKind::Dynamic)
        }
        way => way,
    }
}

/// To some place well in from the room's walls.
pub(super) fn stroll(sim: &Sim) -> Option<Way> {
    let bounds = sim.zone().map.rooms[sim.whereabouts().room].floor.bounds();
    let inner = bounds.grown(-(bounds.size().min_element() / 4.0).min(5.0));
    let place =
        |attempt| inner.min + inner.size() * dice(sim, [sim.state().departure.tick / STROLL, u32::MAX - attempt]);
    let is_in_room = |at: &Vec2| sim.zone().map.rooms[sim.whereabouts().room].floor.contains(*at);
    (1..=4).map(place).filter(is_in_room).find_map(|at| way_to(sim, at, None))
}
