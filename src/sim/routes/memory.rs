//! What a body remembers of its route.

use crate::geometry::{Vec2, nearest_on_segment};
use crate::nav::Leg;
use serde::{Deserialize, Serialize};

/// A length that could be anything. Saves hold no infinities.
pub(super) const UNKNOWN: f32 = 1e7;

/// The next two turns of a route.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::sim) struct Course {
    pub(super) corner: Vec2,
    pub(super) next: Vec2,
    /// The route's length from `next` on.
    pub(super) beyond: f32,
}

impl Course {
    pub(super) fn along(leg: Leg, from: Vec2) -> Self {
        Self {
            corner: leg.corner,
            next: leg.next,
            beyond: leg.length - from.distance(leg.corner) - leg.corner.distance(leg.next),
        }
    }

    /// Where to head, and how far is left. Near the corner the aim slides on toward the next one, so that a crowd
    /// sweeps round a turn and does not queue for one point.
    pub(super) fn aim(&self, at: Vec2, radius: f32) -> (Vec2, f32) {
        let abreast = nearest_on_segment(self.corner, self.next, at);
        let (aside, onward) = (abreast.distance(at), abreast.distance(self.next));
        let ahead = (2.0 * radius + 0.2 - aside).clamp(0.0, onward);
        (abreast + (self.next - abreast) * (ahead / onward.max(1e-6)), aside + onward + self.beyond)
    }
}

/// A route's length when it was last measured, and the most that it can have changed since.
/// A length past the field's reach only says that the route is at least that long.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::sim) struct Distance {
    pub(super) length: f32,
    pub(super) slack: f32,
}

impl Default for Distance {
    fn default() -> Self {
        Self { length: 0.0, slack: UNKNOWN }
    }
}

impl Distance {
    pub(super) fn exact(length: f32) -> Self {
        Self { length, slack: 0.0 }
    }

    /// `doubt` widens the slack once anything has moved.
    pub(super) fn is_within(self, limit: f32, doubt: f32) -> Option<bool> {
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

    pub fn forget(&mut self) {
        *self = Self::default();
    }
}
