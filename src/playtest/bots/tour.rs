//! Walks every room that it can reach, working doors and clearing the static rooms, then returns.

use super::travel::{Way, way_to, way_to_chest, way_to_room};
use super::{evasion, walk_on_map};
use crate::sim::{Body, Chest, Command, Interaction, Rack, Sim};
use crate::zone::RoomId;

const RESOLVE: f32 = 12.0;
const RESOLVE_IN_A_FIGHT: f32 = 2.0;

pub(super) fn command(sim: &Sim) -> Command {
    let (map, space) = (&sim.zone().map, sim.nav().space());
    if let Some((enemy, range)) = foe(sim) {
        let at = sim.state().astronaut.at;
        if sim.whereabouts().is_on_threshold {
            let middle = map.rooms[sim.whereabouts().room].floor.bounds().center();
            return walk_on_map(sim, (middle - at).normalize_or_zero());
        }
        let can_shoot = at.distance(enemy.at) < 0.8 * range && space.is_line_clear(at, enemy.at);
        return evasion::command(sim, if can_shoot { None } else { way_to(sim, enemy.at, None) }, RESOLVE_IN_A_FIGHT);
    }
    let is_here = |room: RoomId| room == sim.whereabouts().room && sim.whereabouts().kind == map.rooms[room].kind;
    let home = || match space.room_near(map.shuttle) {
        Some(room) if !is_here(room) => way_to_room(sim, |other| other == room),
        _ => way_to(sim, map.shuttle, Some(Interaction::Shuttle)),
    };
    let way: Option<Way> = way_to_chest(sim, Chest::is_unopened)
        .or_else(|| way_to_room(sim, |room| !is_here(room) && has_business(sim, room)))
        .or_else(home);
    evasion::command(sim, way, RESOLVE)
}

/// The longest reach among the mounted weapons, or 0.
fn range(sim: &Sim) -> f32 {
    let weapons =
        sim.state().inventory.rack(Rack::Mounts).iter().flatten().filter_map(|name| sim.tuning().items.get(name));
    weapons.filter(|weapon| weapon.damage > 0.0).map(|weapon| weapon.range).fold(0.0, f32::max)
}

/// The nearest static enemy in this room, if there is a weapon to fight it with.
fn foe(sim: &Sim) -> Option<(Body, f32)> {
    let (at, mut nearest) = (sim.state().astronaut.at, None::<Body>);
    sim.state().bodies.each(|body| {
        if body.is_engaged
            && !body.is_dynamic
            && nearest.as_ref().is_none_or(|other| body.at.distance(at) < other.at.distance(at))
        {
            nearest = Some(body.clone());
        }
    });
    nearest.map(|body| (body, range(sim))).filter(|&(_, range)| range > 0.0)
}

fn has_business(sim: &Sim, room: RoomId) -> bool {
    let (state, room) = (sim.state(), &sim.zone().map.rooms[room]);
    let is_static_find =
        |chest: &Chest| chest.reward().is_none() && chest.is_unopened() && room.floor.contains(chest.at);
    !state.departure.visited.contains(&room.name)
        || state.chests.placed.iter().any(is_static_find)
        || (range(sim) > 0.0 && state.bodies.count(|body| !body.is_dynamic && room.floor.contains(body.at)) > 0)
}
