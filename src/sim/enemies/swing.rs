//! The attack of a static enemy that has no other.

use super::fighter::Swing;
use super::{Attack, Bodies, Fighter, Stance};
use crate::sim::{Harm, TickContext, TickOutput};

/// It starts this far inside its reach, so that standing still is no defence but stepping back is.
const START: f32 = 0.6;

pub(in crate::sim) fn run(context: &TickContext, bodies: &mut Bodies, output: &mut TickOutput) {
    let tuning = &context.tuning.combat;
    for (body, (fighter, Swing)) in bodies.engaged::<(&mut Fighter, &Swing)>() {
        fighter.offer(
            Attack::Swing,
            tuning.swing_windup,
            (tuning.swing_reach * START).max(tuning.touch),
            body,
            context,
        );
        if let Some(aim) = fighter.strikes(Attack::Swing, body, body.radius + tuning.swing_reach, output) {
            let is_in_front = aim.dot(context.astronaut.at - body.at) >= 0.0;
            if is_in_front && context.is_within_reach(body, tuning.swing_reach.max(tuning.touch)) {
                output.hit(body, body.damage, Harm::Swing);
            }
            fighter.go_on_to(Stance::Recovering { left: tuning.swing_rest });
        }
    }
}
