//! Leaves its children where it died.

use super::{Bodies, Enemy, Kind, Roamer};
use crate::geometry::{Vec2, direction};
use crate::nav::Footprint;
use crate::sim::{Event, Newborn, TickContext, TickOutput};
use crate::zone::Split;

/// Static enemies are under no cap, but a save must still be able to hold them.
const MOST_STATIC: u32 = 1000;
const GOLDEN_ANGLE: f32 = 137.508;

/// `arriving` is how many places under the cap are held for signalled arrivals.
pub(in crate::sim) fn run(context: &TickContext, bodies: &mut Bodies, arriving: u32, output: &mut TickOutput) {
    for Enemy { body: parent, split, .. } in std::mem::take(&mut output.dead) {
        let Some(Split { role: name, count }) = split else { continue };
        let Some(role) = context.tuning.roles.get(&name) else { continue };
        let cap = if parent.is_dynamic { context.tuning.director.cap.saturating_sub(arriving) } else { MOST_STATIC };
        let room = cap.saturating_sub(bodies.count(|body| body.is_engaged && body.is_dynamic == parent.is_dynamic));
        let footprint = Footprint { radius: role.radius, ..parent.footprint() };
        let born = places(context, parent.at, footprint, count).take(count.min(room) as usize).map(|at| {
            let kind = if parent.is_dynamic { Kind::Pursuer(Roamer::default()) } else { Kind::Static };
            Newborn {
                id: bodies.spawn(&name, role, at, context.tick, kind),
                role: name.clone(),
                at,
                radius: role.radius,
            }
        });
        output.events.push(Event::Split { id: parent.id, bodies: born.collect() });
    }
}

/// Outward along a sunflower's spiral, which spaces them evenly and needs no draw.
fn places(context: &TickContext, center: Vec2, footprint: Footprint, count: u32) -> impl Iterator<Item = Vec2> {
    let (space, apart) = (context.nav.space(), footprint.radius + context.tuning.astronaut.radius);
    let spiral = (0..4 * count + 8).map(move |seed| {
        center + direction(GOLDEN_ANGLE * seed as f32) * (1.3 * footprint.radius * (seed as f32).sqrt())
    });
    spiral.filter(move |&at| {
        at.distance(context.astronaut.at) >= apart
            && space.fits(footprint, at)
            && space.can_sweep(Footprint { radius: 0.0, ..footprint }, center, at)
    })
}
