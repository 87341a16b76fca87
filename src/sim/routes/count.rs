//! Whether a route is within a limit, exactly as a fresh A* search would say.
//!
//! A* is asked only when cheaper bounds cannot tell: the straight distance, a length measured earlier, or the field.

use super::Distance;
use super::Routes;
use super::goal::RouteGoal;
use crate::geometry::Vec2;
use crate::sim::{Body, TickContext};

/// Routes turn at cells that stand a little off the true arcs, so a short step can change a length by more than the
/// step. This near the limit, only a fresh search says what A* would.
const SEARCH_DOUBT: f32 = 1.0;

impl Routes {
    /// Whether the body counts as nearby, with what was learnt in finding out.
    #[inline]
    pub(in crate::sim) fn is_nearby(&self, context: &TickContext, body: &Body) -> (bool, Distance) {
        self.judge(context, body, SEARCH_DOUBT)
    }

    /// As `is_nearby`, for a question asked in every tick. It may cross the limit a few ticks early or late.
    #[inline]
    pub(in crate::sim) fn seems_nearby(&self, context: &TickContext, body: &Body) -> (bool, Distance) {
        self.judge(context, body, 0.0)
    }

    #[inline]
    fn judge(&self, context: &TickContext, body: &Body, doubt: f32) -> (bool, Distance) {
        match body.distance.is_within(context.tuning.director.nearby, doubt) {
            Some(is_near) => (is_near, body.distance),
            None => self.goal(body.footprint()).settle(context, body.at, body.distance, doubt),
        }
    }
}

impl RouteGoal {
    fn settle(&self, context: &TickContext, from: Vec2, mut known: Distance, doubt: f32) -> (bool, Distance) {
        let limit = context.tuning.director.nearby;
        let Some(spot) = self.nearest_spot(from).filter(|spot| spot.distance(from) <= limit) else {
            return (false, known);
        };
        if known.slack > 2.0 * self.drift + doubt {
            known = self.estimate(context, from, spot);
        }
        if known.is_within(limit, doubt).is_none() {
            let reach = Self::reach(context);
            known = Distance::exact(self.route(context, from, reach).map_or(reach, |route| route.length));
        }
        (known.length <= limit, known)
    }

    fn estimate(&self, context: &TickContext, from: Vec2, nearest_spot: Vec2) -> Distance {
        let (router, reach) = (self.router(context), Self::reach(context));
        if router.can_sweep(from, nearest_spot) {
            return Distance::exact(from.distance(nearest_spot));
        }
        let length = router.enter(self.field(context), from, reach).map_or(reach, |leg| leg.length);
        Distance { length, slack: self.drift }
    }

    pub fn is_straight_within(&self, context: &TickContext, from: Vec2, limit: f32) -> bool {
        let is_near = |spot: Vec2| spot.distance(from) <= limit && self.router(context).can_sweep(from, spot);
        self.nearest_spot(from).is_some_and(is_near)
    }

    /// Whether a birth here would be within `director.nearby`, as A* would say.
    pub fn is_nearby(&self, context: &TickContext, from: Vec2) -> bool {
        self.settle(context, from, Distance::default(), SEARCH_DOUBT).0
    }

    /// By the field alone, which may lag.
    pub fn seems_within(&self, context: &TickContext, from: Vec2, limit: f32) -> bool {
        self.nearest_spot(from).is_some_and(|spot| self.estimate(context, from, spot).length <= limit)
    }

    /// The route's length, if it is within a limit that the director uses. The field turns most misses away cheaply.
    pub fn length_within(&self, context: &TickContext, from: Vec2, limit: f32) -> Option<f32> {
        let spot = self.nearest_spot(from).filter(|spot| spot.distance(from) <= limit)?;
        match self.estimate(context, from, spot) {
            Distance { length, slack } if slack == 0.0 || length - slack > limit => (length <= limit).then_some(length),
            _ => self.route(context, from, limit).map(|route| route.length),
        }
    }
}
