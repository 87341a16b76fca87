//! Whether births hang on a few long walks, which a chest must then keep off.

use super::SpawnSearch;
use crate::geometry::{Frame, Vec2, direction};

/// Floor for births is plentiful when this many of 144 points in the band have this many metres of route to spare.
const PLENTY: usize = 13;
const ROOM_FOR_DETOURS: f32 = 6.0;
const WALKS_KEPT: usize = 6;

impl SpawnSearch<'_> {
    /// Whether floor for births is so scarce or so far that a detour could lose it.
    pub(in crate::sim) fn is_floor_scarce(&self) -> bool {
        let (limit, goal) = (self.context.tuning.director.nearby - ROOM_FOR_DETOURS, self.routes.goal(self.footprint));
        let sample: Vec<Vec2> = self.band_floor(5).collect();
        let is_plentiful =
            |is_near: &dyn Fn(Vec2) -> bool| sample.iter().filter(|&&at| is_near(at)).nth(PLENTY - 1).is_some();
        // A straight walk costs least to try, and nearly always settles it.
        !(is_plentiful(&|at| goal.is_straight_within(self.context, at, limit))
            || is_plentiful(&|at| goal.seems_within(self.context, at, limit)))
    }

    /// A few of the walks from that floor to the astronaut.
    pub(in crate::sim) fn walks_in(&self) -> Vec<Vec<Vec2>> {
        let (nearby, goal) = (self.context.tuning.director.nearby, self.routes.goal(self.footprint));
        let floor = self.band_floor(1).filter(|&at| goal.seems_within(self.context, at, nearby));
        let walk_from = |at| Some([vec![at], goal.route(self.context, at, nearby)?.points].concat());
        floor.filter_map(walk_from).take(WALKS_KEPT).collect()
    }

    /// The legal ones among every so many of 720 points, spread over what `offscreen` samples, the inner edge first.
    fn band_floor(&self, stride: usize) -> impl Iterator<Item = Vec2> {
        let (tuning, (seen, origin)) = (self.context.tuning, self.seen_and_origin());
        let rings = [0.02, 0.2, 0.45, 0.7].into_iter().map(move |depth| seen.grown(tuning.director.band * depth));
        let around = move |ring: Frame| {
            (0..180).step_by(stride).map(move |step| ring.exit(origin, direction(2.0 * step as f32)))
        };
        rings.flat_map(around).filter(|&at| self.is_active_floor(at))
    }
}
