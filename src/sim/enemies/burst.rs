//! Walks up, warns, and bursts. That is its end, and no kill.

use super::{Attack, Bodies, Fighter};
use crate::sim::{Event, Harm, TickContext, TickOutput};
use crate::zone::Burst;

/// It starts this far inside its radius, so that standing still is no defence but walking off is.
const START: f32 = 0.6;

pub(in crate::sim) fn run(context: &TickContext, bodies: &mut Bodies, output: &mut TickOutput) {
    let (astronaut, mut spent) = (context.astronaut.at, Vec::new());
    for (body, (fighter, burst)) in bodies.engaged::<(&mut Fighter, &Burst)>() {
        let gap = burst.radius * START - body.radius - context.tuning.astronaut.radius;
        fighter.offer(Attack::Burst, burst.windup, gap.max(context.tuning.combat.touch), body, context);
        if fighter.strikes(Attack::Burst, body, burst.radius, output).is_some() {
            if body.at.distance(astronaut) <= burst.radius && context.nav.space().is_line_clear(body.at, astronaut) {
                output.hit(body, burst.damage, Harm::Burst);
            }
            output.events.push(Event::BlewUp { body: body.clone(), radius: burst.radius });
            spent.push(body.id);
        }
    }
    if !spent.is_empty() {
        output.dead.extend(bodies.remove_where(|body| spent.contains(&body.id)));
    }
}
