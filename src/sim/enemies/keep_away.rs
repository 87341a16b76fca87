//! Holds its distance while it can see the astronaut, and comes round as any pursuer does while it cannot.

use super::Bodies;
use super::body::Urge;
use crate::geometry::Vec2;
use crate::sim::TickContext;
use crate::zone::KeepAway;

/// It stands still while it is no more than this inside its distance, so that it does not shiver.
const EASE: f32 = 0.3;
/// It gives way to every pursuer, or a ring of them would shield the astronaut.
const RANK: f32 = 1e6;

pub(in crate::sim) fn run(context: &TickContext, bodies: &mut Bodies) {
    let astronaut = context.astronaut.at;
    for (body, &KeepAway(distance)) in bodies.engaged::<&KeepAway>() {
        let away = body.at - astronaut;
        let is_in_sight = || context.view.contains(body.at) && context.nav.space().is_line_clear(body.at, astronaut);
        if away.length_squared() <= distance * distance && is_in_sight() {
            // Off the screen it could neither attack nor be shot at, so it backs no further than the edge.
            let can_back_off = context.view.grown(-2.0 * EASE).contains(body.at);
            let stride = (distance - EASE - away.length()).clamp(0.0, body.stride());
            let step = if can_back_off { away.normalize_or_zero() * stride } else { Vec2::ZERO };
            body.urge = Some(Urge { step, rank: RANK - away.length() });
        }
    }
}
