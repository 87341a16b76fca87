//! Fires a fan of shots along its aim, or a ring of them.

use super::{Attack, Bodies, EnemyShot, Fighter, Stance};
use crate::geometry::{TICK_SECONDS, direction, ticks};
use crate::sim::{TickContext, TickOutput};
use crate::zone::{MAX_SHOTS, Volley};

pub(in crate::sim) fn run(
    context: &TickContext,
    bodies: &mut Bodies,
    shots: &mut Vec<EnemyShot>,
    output: &mut TickOutput,
) {
    for (body, (fighter, volley)) in bodies.engaged::<(&mut Fighter, &Volley)>() {
        fighter.offer(Attack::Volley, volley.windup, volley.range, body, context);
        let Some(aim) = fighter.strikes(Attack::Volley, body, volley.range, output) else { continue };
        let headings = volley.angles().map(|angle| aim.rotate(direction(angle)));
        shots.extend(headings.take(MAX_SHOTS.saturating_sub(shots.len())).map(|heading| EnemyShot {
            source: body.source(),
            at: body.at + heading * (0.9 * body.radius),
            step: heading * volley.speed * TICK_SECONDS,
            left: ticks((volley.range / volley.speed).into()),
            radius: volley.radius,
            damage: volley.damage,
            is_dynamic: body.is_dynamic,
        }));
        fighter.go_on_to(Stance::Chasing { rest: volley.rest });
    }
}
