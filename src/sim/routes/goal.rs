//! The astronaut, as bodies of one footprint can reach them.

use super::memory::UNKNOWN;
use crate::geometry::Vec2;
use crate::nav::{Field, Footprint, Layer, Route, Router};
use crate::sim::TickContext;
use crate::zone::Arrival;
use serde::{Deserialize, Serialize};
use std::sync::OnceLock;

/// How far the astronaut may get from a field's goal before it is made again.
const MOST_DRIFT: f32 = 2.0;
/// How far a field goes past the longest route that the director asks about, so that "beyond it" lasts for some ticks.
const OVERSHOOT: f32 = MOST_DRIFT + 2.0;

#[derive(Clone, Serialize, Deserialize)]
pub(in crate::sim) struct RouteGoal {
    pub(super) footprint: Footprint,
    /// Where the body fits and touches them. None, where it cannot or does not pursue them.
    #[serde(skip)]
    pub(super) spots: Vec<Vec2>,
    /// Where they stood when the field was made, and how far this footprint would have walked to follow them since.
    anchor: Vec2,
    pub(super) drift: f32,
    #[serde(skip)]
    field: OnceLock<Field>,
}

impl RouteGoal {
    pub(super) fn new(footprint: Footprint) -> Self {
        Self { footprint, spots: Vec::new(), anchor: Vec2::ZERO, drift: 0.0, field: OnceLock::new() }
    }

    pub(super) fn router<'a>(&self, context: &TickContext<'a>) -> Router<'a> {
        context.nav.router(self.footprint)
    }

    pub(super) fn find_spots(&mut self, context: &TickContext) {
        let whereabouts = context.whereabouts;
        let is_pursued = match self.footprint.layer {
            Layer::Crowd => whereabouts.is_dynamic(),
            _ => !whereabouts.is_safe() && (!whereabouts.is_dynamic() || !context.has_clock),
        };
        self.spots = if is_pursued { self.router(context).touching_spots(context.astronaut.at) } else { Vec::new() };
    }

    pub(super) fn drop_anchor(&mut self, context: &TickContext) {
        (self.anchor, self.drift, self.field) = (context.astronaut.at, 0.0, OnceLock::new());
    }

    /// Returns the most that the astronaut's step can have changed a route's length.
    pub(super) fn follow(&mut self, context: &TickContext) -> f32 {
        let mut shift = 0.0;
        if context.astronaut.step != Vec2::ZERO {
            let earlier = std::mem::take(&mut self.spots);
            self.find_spots(context);
            let walks = earlier.iter().zip(&self.spots).map(|(&from, &to)| self.short_walk(context, from, to));
            shift = if earlier.len() == self.spots.len() { walks.fold(0.0, f32::max) } else { UNKNOWN };
        }
        self.drift += shift;
        if self.drift > MOST_DRIFT || (shift == 0.0 && self.drift > 0.0) {
            self.drop_anchor(context);
        }
        shift
    }

    /// `UNKNOWN` where the astronaut has gone somewhere that this footprint cannot simply follow.
    fn short_walk(&self, context: &TickContext, from: Vec2, to: Vec2) -> f32 {
        let router = self.router(context);
        if router.can_sweep(from, to) {
            return from.distance(to);
        }
        // Rounding a corner: the chord cuts it, but two shorter ones do not.
        let bend = router.space().slide(self.footprint, from, (to - from) / 2.0);
        let is_clear = router.can_sweep(from, bend) && router.can_sweep(bend, to);
        if is_clear { from.distance(bend) + bend.distance(to) } else { UNKNOWN }
    }

    /// How much route the field covers.
    pub(super) fn reach(context: &TickContext) -> f32 {
        let director = &context.tuning.director;
        let longest_birth = if director.arrival == Arrival::Distant { director.distant_route } else { 0.0 };
        director.nearby.max(longest_birth) + OVERSHOOT
    }

    /// The ways to where the astronaut stood a moment ago.
    pub(super) fn field(&self, context: &TickContext) -> &Field {
        let router = self.router(context);
        self.field.get_or_init(|| router.flood(&router.touching_spots(self.anchor), Self::reach(context)))
    }

    #[inline]
    pub(super) fn nearest_spot(&self, from: Vec2) -> Option<Vec2> {
        match self.spots[..] {
            [only] => Some(only),
            _ => {
                self.spots.iter().copied().min_by(|a, b| a.distance_squared(from).total_cmp(&b.distance_squared(from)))
            }
        }
    }

    /// By A*, with no help from what is known.
    pub fn route(&self, context: &TickContext, from: Vec2, limit: f32) -> Option<Route> {
        self.router(context).route_to_any(from, &self.spots, limit)
    }
}
