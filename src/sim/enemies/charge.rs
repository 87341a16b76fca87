//! Marks a lane, then runs down it.

use super::{Attack, Bodies, Contact, Fighter, Stance};
use crate::geometry::{TICK_SECONDS, ticks};
use crate::sim::{Harm, TickContext, TickOutput};
use crate::zone::Charge;

pub(in crate::sim) fn run(context: &TickContext, bodies: &mut Bodies, output: &mut TickOutput) {
    let tuning = &context.tuning.combat;
    for (body, (fighter, charge, contact)) in bodies.engaged::<(&mut Fighter, &Charge, Option<&mut Contact>)>() {
        fighter.offer(Attack::Charge, charge.windup, charge.distance, body, context);
        let aim = fighter.strikes(Attack::Charge, body, charge.distance, output);
        if let Some(aim) = aim {
            let (step, left) = (aim * charge.speed * TICK_SECONDS, ticks((charge.distance / charge.speed).into()));
            fighter.go_on_to(Stance::Charging { step, left });
        } else if let Stance::Charging { step, left } = fighter.stance {
            let has_hit = context.is_within_reach(body, tuning.touch);
            if has_hit {
                output.hit(body, body.damage, Harm::Charge);
            }
            let is_blocked = body.step.dot(step) < 0.5 * step.length_squared();
            if has_hit || is_blocked || left <= 1 {
                fighter.go_on_to(Stance::Chasing { rest: charge.rest });
            }
        } else {
            continue;
        }
        // A charge that lands is not a touch as well.
        if let Some(contact) = contact {
            contact.cooldown = tuning.contact_every.max(2);
        }
    }
}
