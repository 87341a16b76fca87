//! Fighting the enemies of a static room.

use super::housekeeping::carried;
use super::skill::Skill;
use super::travel::way_to;
use super::{evasion, walk_on_map};
use crate::sim::{Body, Command, Rack, Sim};

const RESOLVE: f32 = 2.0;

/// `None` if there is nobody to fight here, or no weapon to fight with.
pub(super) fn command(sim: &Sim, skill: Skill) -> Option<Command> {
    let (enemy, range, at) = (nearest_enemy(sim)?, range(sim)?, sim.astronaut().at);
    if sim.whereabouts().is_on_threshold {
        let middle = sim.zone().map.rooms[sim.whereabouts().room].floor.bounds().center();
        return Some(walk_on_map(sim, (middle - at).normalize_or_zero()));
    }
    let can_shoot = at.distance(enemy.at) < 0.8 * range && sim.nav().space().is_line_clear(at, enemy.at);
    Some(evasion::command(sim, skill, if can_shoot { None } else { way_to(sim, enemy.at, None) }, RESOLVE))
}

/// The longest among the mounted weapons.
pub(super) fn range(sim: &Sim) -> Option<f32> {
    let weapons = carried(sim, Rack::Mounts).filter(|(_, weapon)| weapon.damage > 0.0 && weapon.range > 0.0);
    weapons.map(|(_, weapon)| weapon.range).reduce(f32::max)
}

fn nearest_enemy(sim: &Sim) -> Option<Body> {
    let (at, mut nearest) = (sim.astronaut().at, None::<Body>);
    sim.bodies().each(|body| {
        let is_nearer = nearest.as_ref().is_none_or(|other| body.at.distance(at) < other.at.distance(at));
        if body.is_engaged && !body.is_dynamic && is_nearer {
            nearest = Some(body.clone());
        }
    });
    nearest
}
