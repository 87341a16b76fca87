//! The Entrance roles hurt on touch, and are pushed back by hits.

use super::Blow;
use crate::geometry::Vec2;
use crate::sim::Scene;
use crate::sim::bodies::{Bodies, Body, Contact};
use crate::zone::CombatTuning;

/// Runs each body's timers, and returns the one contact hit that melee protection lets through.
pub(super) fn touch(scene: &Scene, bodies: &mut Bodies) -> Option<Blow> {
    let tuning = &scene.tuning.combat;
    let mut blow = None;
    bodies.update::<(&Body, &mut Contact)>(|_, (body, contact)| {
        if !body.is_engaged {
            return;
        }
        let was_reeling = contact.is_reeling();
        for timer in [&mut contact.cooldown, &mut contact.pushed, &mut contact.push_rest, &mut contact.stunned] {
            *timer = timer.saturating_sub(1);
        }
        let can_hit = scene.astronaut.protection == 0 && blow.is_none() && contact.cooldown == 0 && !was_reeling;
        if can_hit && scene.is_within_reach(body, tuning.touch) {
            contact.cooldown = tuning.contact_every;
            blow = Some(Blow { source: body.source(), damage: body.damage, from: body.at, is_contact: true });
        }
    });
    blow
}

pub(super) fn push(contact: &mut Contact, by: Vec2, tuning: &CombatTuning) {
    contact.pushed = tuning.push_time.max(1);
    contact.push_step = by / contact.pushed as f32;
    contact.push_rest = tuning.push_rest;
}
