//! What a sensible player does with their gear.

use super::skill::Skill;
use crate::sim::{GearAction, Rack, Sim, Slot};
use crate::zone::{Item, ItemKind};

const MOBBED: u32 = 5;

pub(super) fn next(sim: &Sim, skill: Skill) -> Option<GearAction> {
    let departure = &sim.state().departure;
    if departure.ending.is_some() {
        return None;
    }
    take_offer(sim).or_else(|| {
        departure
            .tick
            .is_multiple_of(skill.gear_every)
            .then(|| use_something(sim, skill).or_else(|| mount_better(sim)))?
    })
}

pub(super) fn carried(sim: &Sim, rack: Rack) -> impl Iterator<Item = (Slot, &Item)> {
    let slots = sim.inventory().carried().filter(move |(slot, _)| slot.0 == rack);
    slots.filter_map(|(slot, name)| Some((slot, sim.tuning().items.get(name)?)))
}

/// For a weapon, roughly its damage a second against a crowd.
fn worth(item: &Item) -> f32 {
    match item.kind {
        ItemKind::Key => 1e9,
        kind if kind.is_weapon() => {
            let spread = (item.count * item.hits) as f32 * (1.0 + 2.0 * item.blast);
            item.damage * spread.sqrt() / item.every.max(0.02)
        }
        _ => 1e6,
    }
}

fn least_worth(sim: &Sim, rack: Rack) -> Option<(Slot, f32)> {
    carried(sim, rack).map(|(slot, item)| (slot, worth(item))).min_by(|a, b| a.1.total_cmp(&b.1))
}

fn take_offer(sim: &Sim) -> Option<GearAction> {
    let (loot, inventory) = (sim.loot(), &sim.inventory());
    if inventory.free_slot(Rack::Pack).is_some() {
        return None;
    }
    let offered = worth(sim.tuning().items.get(loot.offer(&sim.in_reach())?.1)?);
    least_worth(sim, Rack::Pack).filter(|&(_, least)| least < offered).map(|(slot, _)| GearAction::SwapWithChest(slot))
}

fn mount_better(sim: &Sim) -> Option<GearAction> {
    let (to, least) = least_worth(sim, Rack::Mounts)?;
    let (from, _) = carried(sim, Rack::Pack).find(|(_, item)| item.kind.is_weapon() && worth(item) > least)?;
    Some(GearAction::Move { from, to })
}

fn use_something(sim: &Sim, skill: Skill) -> Option<GearAction> {
    let (state, tuning) = (sim.state(), &sim.tuning().astronaut);
    let is_mobbed = || {
        state
            .visit
            .bodies
            .count(|body| body.is_engaged && body.at.distance(state.departure.astronaut.at) < body.radius + 1.2)
            >= MOBBED
    };
    let is_needed = |item: &Item| match item.kind {
        ItemKind::Beacon => sim.whereabouts().is_dynamic() && state.free_cards() > 0,
        ItemKind::Consumable if item.range > 0.0 => {
            state.departure.astronaut.hp < skill.pulses_below * tuning.hp && is_mobbed()
        }
        ItemKind::Consumable => {
            (item.heal > 0.0
                && state.departure.astronaut.hp
                    <= (tuning.hp - item.heal.min(tuning.hp / 2.0)).min(skill.heals_below * tuning.hp))
                || (item.oxygen > 0 && state.departure.astronaut.oxygen < tuning.low_oxygen)
        }
        _ => false,
    };
    carried(sim, Rack::Pack).find(|(_, item)| is_needed(item)).map(|(slot, _)| GearAction::Use(slot))
}
