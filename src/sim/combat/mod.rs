//! Weapons, shots, and the two ways in which enemies fight.

mod contact;
mod fighters;
mod shots;
mod targets;
mod weapons;

pub use shots::{EnemyShot, Shot};
pub use weapons::drone_places;

use super::bodies::{Bodies, Body, Contact};
use super::{Event, Inventory, TickContext};
use crate::geometry::{Ticks, Vec2};
use crate::zone::{Item, Name};
use serde::{Deserialize, Serialize};
use targets::Targets;
use weapons::Weapons;

/// An enemy's attack that reached the astronaut.
pub(super) struct PlayerHit {
    pub source: Name,
    pub damage: f32,
    pub from: Vec2,
    /// Only contact hits start melee protection, and only they are stopped by it.
    pub is_contact: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Combat {
    weapons: Weapons,
    pub shots: Vec<Shot>,
    /// Enemies' shots.
    pub bolts: Vec<EnemyShot>,
    #[serde(skip)]
    targets: Targets,
}

impl Combat {
    /// Fires the astronaut's weapons and moves their shots. Returns how many bodies died.
    pub(super) fn shoot(
        &mut self,
        context: &TickContext,
        inventory: &Inventory,
        bodies: &mut Bodies,
        events: &mut Vec<Event>,
    ) -> u32 {
        self.targets.gather(bodies);
        shots::fly(&mut self.shots, context, &mut self.targets, events);
        if !context.whereabouts.is_safe() {
            self.weapons.fire(context, inventory, &mut self.targets, &mut self.shots, events);
        }
        self.targets.apply_hits(context, bodies, events)
    }

    /// Lets the enemies attack.
    pub(super) fn run_enemy_attacks(
        &mut self,
        context: &TickContext,
        bodies: &mut Bodies,
        events: &mut Vec<Event>,
    ) -> Vec<PlayerHit> {
        let mut hits = Vec::from_iter(contact::touch(context, bodies));
        fighters::fight(context, bodies, &mut self.bolts, &mut hits, events);
        shots::fly_enemy_shots(&mut self.bolts, context, &mut hits, events);
        hits
    }

    pub fn is_aimed_at(&self, id: u32) -> bool {
        self.shots.iter().any(|shot| shot.target == Some(id))
    }

    /// How long the weapons have been running, which sets where drones are.
    pub fn running_time(&self) -> Ticks {
        self.weapons.running
    }

    /// The ticks until a mount can fire again.
    pub fn recharge_left(&self, mount: usize) -> f32 {
        self.weapons.recharging.get(mount).copied().unwrap_or(0.0)
    }
}

/// Throws back and stuns every body in range that a hit could push.
pub(super) fn pulse(context: &TickContext, bodies: &mut Bodies, charge: &Item) {
    let center = context.astronaut.at;
    bodies.update::<(&Body, &mut Contact)>(|_, (body, contact)| {
        if body.is_engaged
            && body.at.distance(center) <= charge.range + body.radius
            && context.nav.space().is_line_clear(center, body.at)
        {
            contact::push(contact, (body.at - center).normalize_or_zero() * charge.shove, &context.tuning.combat);
            contact.stunned = contact.stunned.max(charge.stun);
        }
    });
}
