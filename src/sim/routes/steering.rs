//! Which way each body walks. It looks at its route a few times a second, and keeps its course in between.

use super::Course;
use super::goal::RouteGoal;
use crate::geometry::{TICK_SECONDS, Ticks, Vec2, direction};
use crate::sim::{Body, TickContext};

/// How often a body looks at its route again, by the route's length. Far off, a stale course is nearly as good.
const RETHINK: [(f32, Ticks); 3] = [(10.0, 15), (20.0, 30), (f32::MAX, 60)];
/// How often one that the field does not reach may have a search of its own.
const SEARCH_EVERY: Ticks = 120;
/// A body fans out only while its next turn, or the astronaut, is further off than this.
const FAN_BEYOND: f32 = 3.5;
/// How far it walks on the slant before it looks again, at most.
const FAN_STRIDE: f32 = 2.5;

#[inline]
pub(super) fn straight_for(context: &TickContext, goal: &RouteGoal, body: &Body) -> (Vec2, f32) {
    let spot = goal.nearest_spot(body.at).unwrap_or(context.astronaut.at);
    (spot, spot.distance(body.at))
}

#[inline]
pub(super) fn rethink_if_due(context: &TickContext, goal: &RouteGoal, body: &mut Body) {
    let turn = context.tick.wrapping_add(body.id);
    let has_arrived = |course: Course| course.next.distance_squared(body.at) < body.radius * body.radius;
    let needs_course = (turn.is_multiple_of(3) && body.course.is_some_and(has_arrived))
        || body.born_at.saturating_add(1) == context.tick;
    if needs_course || (turn.is_multiple_of(RETHINK[0].1) && turn.is_multiple_of(rethink_every(context, goal, body))) {
        body.course = choose_course(context, goal, body, needs_course || turn.is_multiple_of(SEARCH_EVERY));
        body.course = fan_out(context, goal, body).or(body.course);
    }
}

fn rethink_every(context: &TickContext, goal: &RouteGoal, body: &Body) -> Ticks {
    let (_, left) = body.course.map_or_else(|| straight_for(context, goal, body), |course| course.aim(body.at, 0.0));
    let every = RETHINK.iter().find(|&&(length, _)| left <= length).map_or(1, |&(_, every)| every);
    // One that is held up in the crowd has no use for a better course.
    let is_held_up = body.step.length_squared() < 0.1 * (body.speed * TICK_SECONDS) * (body.speed * TICK_SECONDS);
    if is_held_up { 2 * every } else { every }
}

/// `None` to head straight for the astronaut, whether that way is clear or there is no other.
fn choose_course(context: &TickContext, goal: &RouteGoal, body: &Body, may_search: bool) -> Option<Course> {
    let router = goal.router(context);
    if router.can_sweep(body.at, goal.nearest_spot(body.at)?) {
        return None;
    }
    let field = goal.field(context);
    let leg = match router.enter(field, body.at, f32::MAX) {
        // It can see where the astronaut was, but not where they are.
        Some(leg) if field.ends_at(leg.corner) && !goal.spots.contains(&leg.corner) => {
            goal.route(context, body.at, leg.length + goal.drift + 1.0).map_or(leg, |route| route.leg())
        }
        Some(leg) => leg,
        None if field.is_complete => return None,
        None if may_search => goal.route(context, body.at, f32::MAX)?.leg(),
        None => return body.course,
    };
    Some(Course::along(leg, body.at))
}

/// Each body of the crowd bears to its own side of the shortest line. So they come abreast, spread again after a corner,
/// and meet an obstacle on both sides of its middle.
fn fan_out(context: &TickContext, goal: &RouteGoal, body: &Body) -> Option<Course> {
    let widest = context.tuning.director.fan_angle;
    let (next, beyond) = match body.course {
        _ if widest == 0.0 || !body.is_dynamic => return None,
        Some(course) => (course.corner, course.corner.distance(course.next) + course.beyond),
        None => (goal.nearest_spot(body.at)?, 0.0),
    };
    let distance = next.distance(body.at);
    // Multiples of the golden ratio spread any run of ids evenly from one side to the other.
    let side = body.id.wrapping_mul(0x9e37_79b9).cast_signed() as f32 / i32::MAX as f32;
    let corner = body.at + direction(widest * side).rotate(next - body.at) * (FAN_STRIDE / distance);
    let router = goal.router(context);
    (distance > FAN_BEYOND && router.can_sweep(body.at, corner) && router.can_sweep(corner, next)).then_some(Course {
        corner,
        next,
        beyond,
    })
}
