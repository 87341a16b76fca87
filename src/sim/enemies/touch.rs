//! A dynamic body hurts on touch, and hits push and stun it.

use super::Contact;
use super::{Bodies, Body};
use crate::sim::{Harm, TickContext, TickOutput};

/// Runs each body's timers. Melee protection lets at most one touch through.
pub(in crate::sim) fn run(context: &TickContext, bodies: &mut Bodies, output: &mut TickOutput) {
    let (tuning, mut is_protected) = (&context.tuning.combat, context.astronaut.protection > 0);
    bodies.update::<(&Body, &mut Contact)>(|_, (body, contact)| {
        if !body.is_engaged {
            return;
        }
        let was_reeling = contact.is_reeling();
        for timer in [&mut contact.cooldown, &mut contact.pushed, &mut contact.push_rest, &mut contact.stunned] {
            *timer = timer.saturating_sub(1);
        }
        let can_hit = !is_protected && contact.cooldown == 0 && !was_reeling;
        if can_hit && context.is_within_reach(body, tuning.touch) {
            (contact.cooldown, is_protected) = (tuning.contact_every, true);
            output.hit(body, body.damage, Harm::Touch);
        }
    });
}
