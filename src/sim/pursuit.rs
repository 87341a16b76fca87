//! Each body's route to the astronaut: which way to go, and how far it is.
//!
//! A* decides whether a route is within a limit, but is asked only when cheaper bounds cannot tell: the straight
//! distance, a length measured earlier, or a field that all bodies of one footprint share.

use super::TickContext;
use super::bodies::{Bodies, Body};
use crate::geometry::{TICK_SECONDS, Ticks, Vec2, nearest_on_segment};
use crate::nav::{Field, Footprint, Layer, Leg, Route, Router};
use crate::zone::Arrival;
use serde::{Deserialize, Serialize};
use std::hint::select_unpredictable;
use std::sync::OnceLock;

/// Saves hold no infinities, so these stand in.
const NO_ROUTE: f32 = 1e6;
const UNKNOWN: f32 = 1e7;
/// How far the astronaut may get from a field's goal before it is made again.
const MOST_DRIFT: f32 = 2.0;
/// How often a body looks at its route again, by the route's length. Far off, a stale course is nearly as good.
const RETHINK: [(f32, Ticks); 3] = [(10.0, 15), (20.0, 30), (f32::MAX, 60)];
/// Routes turn at corners that stand a little off the true arcs, so a short step can change a length by more than
/// the step. This near the limit, only a fresh search says what A* would.
const SEARCH_DOUBT: f32 = 1.0;

/// A route's length when it was last measured, and the most that it can have changed since.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Distance {
    pub length: f32,
    slack: f32,
}

impl Default for Distance {
    fn default() -> Self {
        Self { length: 0.0, slack: UNKNOWN }
    }
}

impl Distance {
    fn exact(length: f32) -> Self {
        Self { length, slack: 0.0 }
    }

    /// `doubt` widens the slack once anything has moved.
    fn is_within(self, limit: f32, doubt: f32) -> Option<bool> {
        let slack = if self.slack > 0.0 { self.slack + doubt } else { 0.0 };
        let is_near = self.length + slack <= limit;
        (is_near || self.length - slack > limit).then_some(is_near)
    }

    #[inline]
    pub fn is_surely_within(self, limit: f32) -> bool {
        self.length + self.slack <= limit
    }

    pub fn loosen(&mut self, by: f32) {
        self.slack = (self.slack + by).min(UNKNOWN);
    }

    pub fn has_route(self) -> bool {
        self.length < NO_ROUTE
    }
}

/// The next two turns of a route.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Course {
    corner: Vec2,
    next: Vec2,
    /// The route's length from `next` on.
    beyond: f32,
}

impl Course {
    fn along(leg: Leg, from: Vec2) -> Self {
        Self {
            corner: leg.corner,
            next: leg.next,
            beyond: leg.length - from.distance(leg.corner) - leg.corner.distance(leg.next),
        }
    }

    /// Where to head, and how far is left. Near the corner the aim slides on toward the next one, so that a crowd
    /// sweeps round a turn and does not queue for one point.
    fn aim(&self, at: Vec2, radius: f32) -> (Vec2, f32) {
        let abreast = nearest_on_segment(self.corner, self.next, at);
        let (aside, onward) = (abreast.distance(at), abreast.distance(self.next));
        let ahead = (2.0 * radius + 0.2 - aside).clamp(0.0, onward);
        (abreast + (self.next - abreast) * (ahead / onward.max(1e-6)), aside + onward + self.beyond)
    }
}

/// The astronaut, as bodies of one footprint can reach them.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Quarry {
    footprint: Footprint,
    /// Where the body fits and touches them, if anywhere.
    goal: Option<Vec2>,
    /// The goal when the field was made, how far this footprint would walk to follow it since, and the field's extent.
    anchor: Vec2,
    drift: f32,
    reach: f32,
    #[serde(skip)]
    field: OnceLock<Field>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Pursuit {
    quarries: Vec<Quarry>,
}

impl Pursuit {
    pub fn footprints(&self) -> impl Iterator<Item = Footprint> {
        self.quarries.iter().map(|quarry| quarry.footprint)
    }

    /// Makes sure that there is a quarry for each of these footprints. Returns whether there already was.
    pub(super) fn serve(&mut self, footprints: &[Footprint]) -> bool {
        let before = self.quarries.len();
        for &footprint in footprints {
            if !self.footprints().any(|served| served == footprint) {
                self.quarries.push(Quarry {
                    footprint,
                    goal: None,
                    anchor: Vec2::ZERO,
                    drift: 0.0,
                    reach: 0.0,
                    field: OnceLock::new(),
                });
            }
        }
        self.quarries.len() == before
    }

    #[inline]
    fn index_of(&self, footprint: Footprint) -> usize {
        // Roles come in no order, so a search that stopped at the match would mispredict for most bodies.
        let matches =
            self.footprints().map(|served| (served.layer == footprint.layer) & (served.radius == footprint.radius));
        matches.enumerate().fold(usize::MAX, |found, (index, is_it)| select_unpredictable(is_it, index, found))
    }

    #[inline]
    pub(super) fn quarry(&self, footprint: Footprint) -> &Quarry {
        &self.quarries[self.index_of(footprint)]
    }

    /// Throws away every known length, after a door or a chest has changed the routes.
    pub(super) fn forget(&mut self, context: &TickContext, bodies: &mut Bodies) {
        bodies.update::<&mut Body>(|_, body| body.distance.loosen(UNKNOWN));
        for quarry in &mut self.quarries {
            quarry.goal = quarry.find_goal(context);
            quarry.anchor_at_goal(context, bodies);
        }
    }

    /// Follows the astronaut's step, and lets the bodies whose turn it is look at their routes again.
    pub(super) fn steer(&mut self, context: &TickContext, bodies: &mut Bodies) {
        let shifts: Vec<f32> = self.quarries.iter_mut().map(|quarry| quarry.follow(context, bodies)).collect();
        bodies.update::<&mut Body>(|_, body| {
            if !body.is_engaged {
                return;
            }
            let index = self.index_of(body.footprint());
            body.distance.loosen(shifts[index]);
            if is_due_to_rethink(body, context.tick) {
                (body.course, body.distance) = self.quarries[index].survey(context, body.at);
            }
        });
    }

    /// The point that a body should head for, and about how far it has to go.
    #[inline]
    pub(super) fn aim(&self, context: &TickContext, body: &Body) -> (Vec2, f32) {
        match &body.course {
            Some(course) => course.aim(body.at, body.radius),
            None => {
                let goal = self.quarry(body.footprint()).goal.unwrap_or(context.astronaut.at);
                (goal, goal.distance(body.at))
            }
        }
    }

    /// Whether a fresh A* search would count the body as nearby, with what was learnt in finding out.
    #[inline]
    pub(super) fn is_nearby(&self, context: &TickContext, body: &Body) -> (bool, Distance) {
        self.judge(context, body, SEARCH_DOUBT)
    }

    /// As `is_nearby`, for a question asked in every tick. It may cross the limit a few ticks early or late.
    #[inline]
    pub(super) fn seems_nearby(&self, context: &TickContext, body: &Body) -> (bool, Distance) {
        self.judge(context, body, 0.0)
    }

    #[inline]
    fn judge(&self, context: &TickContext, body: &Body, doubt: f32) -> (bool, Distance) {
        let limit = context.tuning.director.nearby;
        match body.distance.is_within(limit, doubt) {
            Some(is_near) => (is_near, body.distance),
            None => self.quarry(body.footprint()).settle(context, body.at, body.distance, limit, doubt),
        }
    }
}

#[inline]
fn is_due_to_rethink(body: &Body, tick: Ticks) -> bool {
    let turn = tick.wrapping_add(body.id);
    let is_regular_turn = || {
        let every = RETHINK.iter().find(|&&(length, _)| body.distance.length <= length).map_or(1, |&(_, every)| every);
        // One that is held up in the crowd has no use for a better course.
        let is_held_up = body.step.length_squared() < 0.1 * (body.speed * TICK_SECONDS) * (body.speed * TICK_SECONDS);
        turn.is_multiple_of(if is_held_up { 2 * every } else { every })
    };
    let has_arrived = |course: Course| course.next.distance_squared(body.at) < body.radius * body.radius;
    (turn.is_multiple_of(RETHINK[0].1) && is_regular_turn())
        || (turn.is_multiple_of(3) && body.course.is_some_and(has_arrived))
        || body.born_at.saturating_add(1) == tick
}

impl Quarry {
    fn router<'a>(&self, context: &TickContext<'a>) -> Router<'a> {
        context.nav.router(self.footprint)
    }

    fn find_goal(&self, context: &TickContext) -> Option<Vec2> {
        let is_pursued = match self.footprint.layer {
            Layer::Crowd => context.whereabouts.is_dynamic(),
            _ => !context.whereabouts.is_safe() && (!context.whereabouts.is_dynamic() || !context.has_clock),
        };
        is_pursued.then(|| context.nav.space().touching_spot(self.footprint, context.astronaut.at))?
    }

    /// Returns the most that the astronaut's step can have changed a route's length.
    fn follow(&mut self, context: &TickContext, bodies: &Bodies) -> f32 {
        let goal = if context.astronaut.step == Vec2::ZERO { self.goal } else { self.find_goal(context) };
        let shift = match (self.goal, goal) {
            (old, new) if old == new => 0.0,
            (Some(old), Some(new)) => self.short_walk(context, old, new).unwrap_or(UNKNOWN),
            _ => UNKNOWN,
        };
        self.goal = goal;
        self.drift += shift;
        if self.drift > MOST_DRIFT || (shift == 0.0 && self.drift > 0.0) {
            self.anchor_at_goal(context, bodies);
        }
        shift
    }

    /// `None` where the astronaut has gone somewhere that this footprint cannot simply follow.
    fn short_walk(&self, context: &TickContext, from: Vec2, to: Vec2) -> Option<f32> {
        let router = self.router(context);
        if router.can_sweep(from, to) {
            return Some(from.distance(to));
        }
        // Rounding a corner: the chord cuts it, but two shorter ones do not.
        let bend = router.space().slide(self.footprint, from, (to - from) / 2.0);
        (router.can_sweep(from, bend) && router.can_sweep(bend, to)).then(|| from.distance(bend) + bend.distance(to))
    }

    fn anchor_at_goal(&mut self, context: &TickContext, bodies: &Bodies) {
        let director = &context.tuning.director;
        let mut reach =
            director.nearby.max(if director.arrival == Arrival::Distant { director.distant_route } else { 0.0 });
        bodies.each(|body| {
            if body.is_engaged && body.footprint() == self.footprint && body.distance.has_route() {
                reach = reach.max(body.distance.length + 2.0 * MOST_DRIFT);
            }
        });
        (self.anchor, self.drift, self.reach) = (self.goal.unwrap_or_default(), 0.0, reach + MOST_DRIFT);
        self.field = OnceLock::new();
    }

    fn field(&self, router: Router) -> &Field {
        self.field.get_or_init(|| router.flood(self.anchor, self.reach))
    }

    fn survey(&self, context: &TickContext, from: Vec2) -> (Option<Course>, Distance) {
        let (router, no_route) = (self.router(context), (None, Distance::exact(NO_ROUTE)));
        let Some(goal) = self.goal else { return no_route };
        if router.can_sweep(from, goal) {
            return (None, Distance::exact(from.distance(goal)));
        }
        let field = self.field(router);
        let (leg, slack) = match router.enter(field, from) {
            Some(leg) if leg.corner != self.anchor && (field.is_complete || leg.length <= self.reach) => {
                (leg, self.drift)
            }
            None if field.is_complete => return no_route,
            _ => match router.route(from, goal, NO_ROUTE) {
                Some(route) => (route.leg(), 0.0),
                None => return no_route,
            },
        };
        (Some(Course::along(leg, from)), Distance { length: leg.length, slack })
    }

    fn settle(
        &self,
        context: &TickContext,
        from: Vec2,
        mut known: Distance,
        limit: f32,
        doubt: f32,
    ) -> (bool, Distance) {
        /// Searching a little past the limit gives an answer that lasts for some ticks.
        const OVERSHOOT: f32 = 4.0;
        if self.goal.is_none_or(|goal| goal.distance(from) > limit) {
            return (false, known);
        }
        if known.slack > 2.0 * self.drift + doubt {
            known = self.survey(context, from).1;
        }
        if known.is_within(limit, doubt).is_none() {
            known = Distance::exact(
                self.route(context, from, limit + OVERSHOOT).map_or(limit + OVERSHOOT, |route| route.length),
            );
        }
        (known.length <= limit, known)
    }

    /// By A*, with no help from what is known.
    pub fn route(&self, context: &TickContext, from: Vec2, limit: f32) -> Option<Route> {
        self.router(context).route(from, self.goal?, limit)
    }

    /// The route's length, if it is within a limit that the director uses. The field turns most misses away cheaply.
    pub fn length_within(&self, context: &TickContext, from: Vec2, limit: f32) -> Option<f32> {
        let (router, goal) = (self.router(context), self.goal.filter(|goal| goal.distance(from) <= limit)?);
        if router.can_sweep(from, goal) {
            return Some(from.distance(goal));
        }
        let by_field = router.enter(self.field(router), from)?.length;
        if self.drift == 0.0 || by_field - self.drift > limit {
            return (by_field <= limit).then_some(by_field);
        }
        self.route(context, from, limit).map(|route| route.length)
    }
}
