//! Walks every room of every zone that it can reach, working doors and clearing the static rooms, then returns.

use super::dangers::Senses;
use super::travel::{Way, door_toward, way_to, way_to_chest, way_to_room};
use super::{evasion, kite, walk_on_map};
use crate::sim::{Body, Chest, Command, Interaction, Prospect, Rack, Sim};
use crate::zone::{RoomId, STARTING_ZONE};

const RESOLVE: f32 = 12.0;
const RESOLVE_IN_A_FIGHT: f32 = 2.0;

pub(super) fn command(sim: &Sim) -> Command {
    let (map, space) = (&sim.zone().map, sim.nav().space());
    if let Some((enemy, range)) = foe(sim) {
        let at = sim.astronaut().at;
        if sim.whereabouts().is_on_threshold {
            let middle = map.rooms[sim.whereabouts().room].floor.bounds().center();
            return walk_on_map(sim, (middle - at).normalize_or_zero());
        }
        let can_shoot = at.distance(enemy.at) < 0.8 * range && space.is_line_clear(at, enemy.at);
        return evasion::command(
            sim,
            Senses::Full,
            if can_shoot { None } else { way_to(sim, enemy.at, None) },
            RESOLVE_IN_A_FIGHT,
        );
    }
    let is_to_open = |chest: &Chest| chest.is_unopened() && !sim.prospect().is_guarded(chest);
    let way = way_to_chest(sim, is_to_open)
        .or_else(|| way_to_room(sim, |there, room| !is_here(sim, there, room) && has_business(sim, there, room)))
        .or_else(|| way_home(sim, |there| there.zone.id == STARTING_ZONE))
        .or_else(|| way_home(sim, |_| true));
    let is_home = |there: Prospect, room| there.zone.map.has_shuttle(room);
    if way.is_none() && !is_home(sim.prospect(), sim.whereabouts().room) && door_toward(sim, is_home).is_none() {
        // The way back may be a door that waits for the clock.
        return kite::command(sim);
    }
    evasion::command(sim, Senses::Full, way, RESOLVE)
}

fn is_here(sim: &Sim, there: Prospect, room: RoomId) -> bool {
    let whereabouts = sim.whereabouts();
    (there.zone.id, room, there.zone.map.rooms[room].kind) == (sim.zone().id, whereabouts.room, whereabouts.kind)
}

/// To a shuttle in a wanted zone.
fn way_home(sim: &Sim, is_wanted: impl Fn(Prospect) -> bool) -> Option<Way> {
    let is_home = |there: Prospect, room| is_wanted(there) && there.zone.map.has_shuttle(room);
    let (here, room) = (sim.prospect(), sim.whereabouts().room);
    if is_home(here, room) && is_here(sim, here, room) {
        way_to(sim, here.zone.map.shuttle?, Some(Interaction::Shuttle))
    } else {
        way_to_room(sim, is_home)
    }
}

/// The longest reach among the mounted weapons, or 0.
fn range(sim: &Sim) -> f32 {
    let weapons = sim.inventory().rack(Rack::Mounts).iter().flatten().filter_map(|name| sim.tuning().items.get(name));
    weapons.filter(|weapon| weapon.damage > 0.0).map(|weapon| weapon.range).fold(0.0, f32::max)
}

/// The nearest static enemy in this room, if there is a weapon to fight it with.
fn foe(sim: &Sim) -> Option<(Body, f32)> {
    let (at, mut nearest) = (sim.astronaut().at, None::<Body>);
    sim.bodies().each(|body| {
        if body.is_engaged
            && !body.is_dynamic
            && nearest.as_ref().is_none_or(|other| body.at.distance(at) < other.at.distance(at))
        {
            nearest = Some(body.clone());
        }
    });
    nearest.map(|body| (body, range(sim))).filter(|&(_, range)| range > 0.0)
}

fn has_business(sim: &Sim, there: Prospect, id: RoomId) -> bool {
    let (room, Some(visit)) = (&there.zone.map.rooms[id], there.visit) else { return true };
    let is_static_find = |chest: &Chest| {
        chest.reward().is_none() && chest.is_unopened() && room.floor.contains(chest.at) && !there.is_guarded(chest)
    };
    !visit.rooms.contains(&room.name)
        || visit.loot.chests.iter().any(is_static_find)
        || (range(sim) > 0.0 && there.has_guards(id))
}
