//! The Entrance roles hurt on touch, and are pushed back by hits.

use super::PlayerHit;
use crate::geometry::Vec2;
use crate::sim::TickContext;
use crate::sim::bodies::{Bodies, Body, Contact};
use crate::zone::CombatTuning;

/// Runs each body's timers, and returns the one contact hit that melee protection lets through.
pub(super) fn touch(context: &TickContext, bodies: &mut Bodies) -> Option<PlayerHit> {
    let tuning = &context.tuning.combat;
    let mut hit = None;
    bodies.update::<(&Body, &mut Contact)>(|_, (body, contact)| {
        if !body.is_engaged {
            return;
        }
        let was_reeling = contact.is_reeling();
        for timer in [&mut contact.cooldown, &mut contact.pushed, &mut contact.push_rest, &mut contact.stunned] {
            *timer = timer.saturating_sub(1);
        }
        let can_hit = context.astronaut.protection == 0 && hit.is_none() && contact.cooldown == 0 && !was_reeling;
        if can_hit && context.is_within_reach(body, tuning.touch) {
            contact.cooldown = tuning.contact_every;
            hit = Some(PlayerHit { source: body.source(), damage: body.damage, from: body.at, is_contact: true });
        }
    });
    hit
}

pub(super) fn push(contact: &mut Contact, by: Vec2, tuning: &CombatTuning) {
    contact.pushed = tuning.push_time.max(1);
    contact.push_step = by / contact.pushed as f32;
    contact.push_rest = tuning.push_rest;
}
