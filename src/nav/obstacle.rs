//! What comes and goes during play: a chest, or a shut door.

use super::Grid;
use super::cells::{CELL, near_box, near_capsule};
use super::clearance::sliding_radius;
use super::corners::{self, Corner};
use super::space::sweep;
use crate::geometry::{Bounds, Capsule, Vec2};
use crate::zone::Door;

#[derive(Clone)]
pub(super) struct Obstacle {
    pub bounds: Bounds,
    /// A circle around it.
    middle: Vec2,
    extent: f32,
    edges: Vec<Capsule>,
}

impl Obstacle {
    fn new(edges: Vec<Capsule>) -> Self {
        let bounds = Bounds::of(edges.iter().flat_map(|edge| [edge.a, edge.b]));
        Self { bounds, middle: bounds.center(), extent: bounds.size().length() / 2.0 + 0.1, edges }
    }

    pub fn chest(bounds: Bounds) -> Self {
        Self::new(bounds.edges().into())
    }

    pub fn door(door: &Door) -> Self {
        Self::new(door.mouths.iter().map(|mouth| mouth.edge).collect())
    }

    /// The corner cells around it as if it stood alone, so that they do not depend on what came before it.
    pub fn corners(&self, radius: f32) -> Vec<Corner> {
        let bounds = self.bounds.grown(radius + 4.0 * CELL);
        let mut grid = Grid::of(bounds, near_box(bounds, 0.0));
        grid.remove(self.edges.iter().flat_map(|&edge| near_capsule(edge, sliding_radius(radius), bounds)));
        corners::of_obstacle(&grid, |from, to| !self.is_in_the_way(from, to, radius))
    }

    /// Whether it stops a disc between two points, which are about `length` apart.
    #[inline]
    pub fn blocks(&self, one: Vec2, other: Vec2, length: f32, radius: f32) -> bool {
        // Nearly every hop passes well to one side, or ends short of it.
        let (along, toward, margin) = (other - one, self.middle - one, (self.extent + radius) * (length + 0.01));
        let is_near = (along.perp_dot(toward).abs() <= margin)
            & (along.dot(toward) >= -margin)
            & (along.dot(self.middle - other) <= margin);
        is_near && self.is_in_the_way(one, other, radius)
    }

    #[cold]
    fn is_in_the_way(&self, one: Vec2, other: Vec2, radius: f32) -> bool {
        let (from, to) = in_fixed_order(one, other);
        let sweep = sweep(from, to, radius);
        self.edges.iter().any(|edge| sweep.hits(edge))
    }
}

/// A hop is swept one way only, so that both its ends agree to the last bit.
pub(super) fn in_fixed_order(one: Vec2, other: Vec2) -> (Vec2, Vec2) {
    if (one.x, one.y) < (other.x, other.y) { (one, other) } else { (other, one) }
}
