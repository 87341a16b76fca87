//! Weapons, shots, and the two ways in which enemies fight.

mod contact;
mod fighters;
mod shots;
mod targets;
mod weapons;

pub use shots::{EnemyShot, Shot};
pub use weapons::{Weapons, drone_places};

use super::bodies::{Bodies, Body, Contact};
use super::{Event, Inventory, TickContext};
use crate::geometry::Vec2;
use crate::zone::{Item, Name};
use serde::{Deserialize, Serialize};
use targets::Targets;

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
    pub shots: Vec<Shot>,
    pub enemy_shots: Vec<EnemyShot>,
    #[serde(skip)]
    targets: Targets,
}

impl Combat {
    /// Fires the astronaut's weapons and moves their shots. Returns how many bodies died.
    pub(super) fn shoot(
        &mut self,
        context: &TickContext,
        weapons: &mut Weapons,
        inventory: &Inventory,
        bodies: &mut Bodies,
        events: &mut Vec<Event>,
    ) -> u32 {
        self.targets.gather(bodies);
        shots::fly(&mut self.shots, context, &mut self.targets, events);
        if !context.whereabouts.is_safe() {
            weapons.fire(context, inventory, &mut self.targets, &mut self.shots, events);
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
        fighters::fight(context, bodies, &mut self.enemy_shots, &mut hits, events);
        shots::fly_enemy_shots(&mut self.enemy_shots, context, &mut hits, events);
        hits
    }

    pub fn is_aimed_at(&self, id: u32) -> bool {
        self.shots.iter().any(|shot| shot.target == Some(id))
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
