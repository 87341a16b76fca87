//! One player, at any skill. It follows the goals, roams while it holds out, and heads home when nearly spent.

use super::chance::dice;
use super::housekeeping::carried;
use super::skill::Skill;
use super::travel::{Way, is_here, way_beside_chest, way_home, way_through, way_to, way_to_chest, way_to_room};
use super::{duel, evasion, walk_on_map};
use crate::geometry::{TICKS_PER_SECOND, Ticks, Vec2};
use crate::sim::{Chest, Command, GearAction, Interaction, Rack, Sim, Task};
use crate::zone::{DoorId, Item, RoomId, RoomKind};

/// The share of its health under which it gives up, unless it can heal.
const NEARLY_DEAD: f32 = 0.2;
/// How long it stays in each dynamic room, and how long it makes for one place there.
const STAY: Ticks = 50 * TICKS_PER_SECOND;
const STROLL: Ticks = 5 * TICKS_PER_SECOND;
/// It sets out for a timed door this long before it opens.
const HEAD_START: Ticks = 15 * TICKS_PER_SECOND;

/// How much danger it will put up with to keep to its way.
const RESOLVE_ON_AN_ERRAND: f32 = 4.0;
const RESOLVE_FOR_CHEST: f32 = 3.0;
const RESOLVE_TO_ROAM: f32 = 1.5;

pub(super) fn command(sim: &Sim, skill: Skill) -> Command {
    let go = |way: Way, resolve| match sim.whereabouts() {
        // The far room's enemies show only once it is in, so dodging there would only dither.
        place if place.is_on_threshold && way.errand.is_none() => walk_on_map(sim, way.heading),
        _ => evasion::command(sim, skill, Some(way), resolve),
    };
    if let Some(way) = is_spent(sim).then(|| way_home(sim, |_| true)).flatten() {
        return go(way, RESOLVE_ON_AN_ERRAND);
    }
    let is_to_open = |chest: &Chest| chest.is_unopened() && !sim.prospect().is_guarded(chest);
    (duel::command(sim, skill))
        .or_else(|| way_to_chest(sim, is_to_open).map(|way| go(way, RESOLVE_FOR_CHEST)))
        .or_else(|| way_to_goal(sim).map(|way| go(way, RESOLVE_ON_AN_ERRAND)))
        .or_else(|| way_to_next_room(sim).map(|way| go(way, RESOLVE_ON_AN_ERRAND)))
        .or_else(|| stroll(sim).map(|way| go(way, RESOLVE_TO_ROAM)))
        .unwrap_or_else(|| evasion::command(sim, skill, None, RESOLVE_TO_ROAM))
}

/// What it does with gear beyond any bot's housekeeping: it fetches a key from the locker, and fits its best modules.
pub(super) fn choose_gear(sim: &Sim, skill: Skill) -> Option<GearAction> {
    if !sim.state().departure.tick.is_multiple_of(skill.gear_every) {
        return None;
    }
    if let Task::Take { thing: Interaction::Locker, item, .. } = sim.next_goal().task {
        return sim.state().profile.locker.iter().position(|stored| *stored == item).map(GearAction::Retrieve);
    }
    let worth = |module: &Item| module.armour + module.speed_bonus * 2.0 + module.fire_rate_bonus + module.luck / 4.0;
    let (to, least) = carried(sim, Rack::Modules).min_by(|a, b| worth(a.1).total_cmp(&worth(b.1)))?;
    let (from, _) = carried(sim, Rack::Pack).find(|(_, item)| worth(item) > worth(least))?;
    Some(GearAction::Move { from, to })
}

fn is_spent(sim: &Sim) -> bool {
    let (astronaut, tuning) = (sim.astronaut(), &sim.tuning().astronaut);
    let has = |is_it: fn(&Item) -> bool| carried(sim, Rack::Pack).any(|(_, item)| is_it(item));
    (astronaut.hp < NEARLY_DEAD * tuning.hp && !has(|item| item.heal > 0.0))
        || (astronaut.oxygen < tuning.low_oxygen && !has(|item| item.oxygen > 0))
}

/// `None` while there is only time to pass.
fn way_to_goal(sim: &Sim) -> Option<Way> {
    let (map, here) = (&sim.zone().map, sim.whereabouts().room);
    let is_in = |room| is_here(sim, sim.prospect(), room);
    let to_door = |id: DoorId| way_into(sim, |room| map.doors[id].rooms.contains(&room));
    match sim.next_goal().task {
        Task::Beat(room) => duel::range(sim).and_then(|_| way_into(sim, |other| other == room)),
        Task::Take { thing, at, .. } => match (sim.nav().space().room_near(at)?, thing) {
            (room, _) if !is_in(room) => way_into(sim, |other| other == room),
            (_, Interaction::Chest(index)) => way_beside_chest(sim, index),
            _ => way_to(sim, at, Some(thing)),
        },
        Task::HoldOut { door, until } => {
            (sim.state().threat() + HEAD_START >= until && !is_beside(sim, door)).then(|| {
                way_into(sim, |room| map.doors[door].rooms.contains(&room) && map.rooms[room].kind == RoomKind::Dynamic)
            })?
        }
        Task::Pass(door) if is_beside(sim, door) => way_through(sim, door, map.doors[door].other_room(here)),
        Task::Pass(door) => to_door(door),
        Task::Return => way_home(sim, |_| true),
        Task::Explore => None,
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
    let is_waiting_here =
        matches!(sim.next_goal().task, Task::HoldOut { until, .. } if sim.state().threat() + HEAD_START >= until);
    let wanted = *dynamic.get(turn % dynamic.len().max(1))?;
    if is_waiting_here || is_here(sim, sim.prospect(), wanted) {
        return None;
    }
    way_into(sim, |room| room == wanted).or_else(|| {
        (!sim.whereabouts().is_dynamic())
            .then(|| way_to_room(sim, |there, room| there.zone.map.rooms[room].kind == RoomKind::Dynamic))?
    })
}

/// To some place well in from the room's walls.
fn stroll(sim: &Sim) -> Option<Way> {
    let bounds = sim.zone().map.rooms[sim.whereabouts().room].floor.bounds();
    let inner = bounds.grown(-(bounds.size().min_element() / 4.0).min(5.0));
    let place =
        |attempt| inner.min + inner.size() * dice(sim, [sim.state().departure.tick / STROLL, u32::MAX - attempt]);
    let is_in_room = |at: &Vec2| sim.zone().map.rooms[sim.whereabouts().room].floor.contains(*at);
    (1..=4).map(place).filter(is_in_room).find_map(|at| way_to(sim, at, None))
}
