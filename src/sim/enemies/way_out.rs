//! The shortest walk out of the view.

use crate::geometry::Vec2;
use crate::nav::{Route, Router};
use crate::sim::TickContext;

/// Exits are tried this far outside the margin and this far apart, which finds any corridor that crosses it.
const DEPTH: f32 = 0.5;
const PITCH: f32 = 0.8;
/// An exit this near one that was searched for is no better.
const SAME_EXIT: f32 = 4.0;
const LONGEST: f32 = 80.0;

/// Its turns, or none if there is no way.
pub(super) fn shortest(context: &TickContext, router: Router, from: Vec2) -> Vec<Vec2> {
    let corners = context.view.grown(context.tuning.director.margin + DEPTH).corners();
    let along = |(a, b): (Vec2, Vec2)| {
        let count = (a.distance(b) / PITCH).ceil();
        (0..count as u32).map(move |step| a.lerp(b, step as f32 / count))
    };
    let is_exit =
        |&at: &Vec2| router.space().fits(router.footprint(), at) && context.whereabouts.covers(router.space(), at);
    let mut exits: Vec<Vec2> =
        (0..4).map(|side| (corners[side], corners[(side + 1) % 4])).flat_map(along).filter(is_exit).collect();
    exits.sort_by(|a, b| a.distance_squared(from).total_cmp(&b.distance_squared(from)));
    let (mut best, mut tried) = (None::<Route>, Vec::<Vec2>::new());
    for exit in exits {
        let limit = best.as_ref().map_or(LONGEST, |best| best.length);
        let is_new = |&other: &Vec2| other.distance(exit) > SAME_EXIT || !router.can_sweep(other, exit);
        if exit.distance(from) < limit && tried.iter().all(is_new) {
            tried.push(exit);
            best = router.route(from, exit, limit).or(best);
        }
    }
    best.map_or(Vec::new(), |route| route.points)
}
