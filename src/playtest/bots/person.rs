//! One player, at any skill. It follows the goals, roams while it holds out, and heads home when nearly spent.

use super::housekeeping::carried;
use super::skill::Skill;
use super::travel::{Way, way_home, way_to_chest};
use super::{duel, errands, evasion, walk_on_map};
use crate::sim::{Chest, Command, GearAction, Interaction, Rack, Sim, Task};
use crate::zone::Item;

/// The share of its health under which it gives up, unless it can heal.
const NEARLY_DEAD: f32 = 0.2;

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
        .or_else(|| errands::next(sim).map(|way| go(way, RESOLVE_ON_AN_ERRAND)))
        .or_else(|| errands::stroll(sim).map(|way| go(way, RESOLVE_TO_ROAM)))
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
