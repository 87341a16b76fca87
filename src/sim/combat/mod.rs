//! The astronaut's weapons and their shots.

mod shots;
mod targets;
mod weapons;

pub use shots::Shot;
pub use weapons::{Weapons, drone_places};

use super::{Bodies, Body, Contact, EnemyShot, Fighter, Inventory, TickContext, TickOutput};
use crate::zone::Item;
use serde::{Deserialize, Serialize};
use targets::Targets;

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
        output: &mut TickOutput,
    ) -> u32 {
        self.targets.gather(bodies);
        shots::fly(&mut self.shots, context, &mut self.targets, &mut output.events);
        if !context.whereabouts.is_safe() {
            weapons.fire(context, inventory, &mut self.targets, &mut self.shots, &mut output.events);
        }
        self.targets.apply_hits(context, bodies, output)
    }

    pub fn is_aimed_at(&self, id: u32) -> bool {
        self.shots.iter().any(|shot| shot.target == Some(id))
    }
}

/// Throws back and stuns every body in range that a hit could push.
pub(super) fn pulse(context: &TickContext, bodies: &mut Bodies, charge: &Item) {
    let center = context.astronaut.at;
    bodies.update::<(&Body, &mut Contact, Option<&mut Fighter>)>(|_, (body, contact, fighter)| {
        if body.is_engaged
            && body.at.distance(center) <= charge.range + body.radius
            && context.nav.space().is_line_clear(center, body.at)
        {
            contact.push_by((body.at - center).normalize_or_zero() * charge.shove, &context.tuning.combat);
            contact.stunned = contact.stunned.max(charge.stun);
            if let Some(fighter) = fighter {
                fighter.break_off();
            }
        }
    });
}
