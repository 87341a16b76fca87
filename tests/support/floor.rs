//! Where a disc can walk, by trying every point of a fine mesh against `plain`'s solids.

use super::plain::{Solid, Solids};
use std::collections::VecDeque;
use threat::geometry::{Vec2, vec2};

/// Finer than the game's cells, and out of step with them.
const STEP: f32 = 0.07;

#[derive(Clone)]
pub struct Floor {
    origin: Vec2,
    columns: usize,
    radius: f32,
    fits: Vec<bool>,
}

/// The part of a floor that can be walked to from one place.
pub struct Walks<'a> {
    floor: &'a Floor,
    /// For each point, the one that it was reached from.
    came_from: Vec<Option<u32>>,
}

impl Floor {
    /// Between two corners, which must be outside the walls.
    pub fn new(min: Vec2, max: Vec2, solids: &Solids, radius: f32) -> Self {
        let (columns, rows) = (((max.x - min.x) / STEP) as usize, ((max.y - min.y) / STEP) as usize);
        Self { origin: min, columns, radius, fits: vec![true; columns * rows] }.without(&solids.0)
    }

    pub fn without(&self, solids: &[Solid]) -> Self {
        let mut floor = self.clone();
        for solid in solids {
            for point in self.points_between(solid.min - self.radius, solid.max + self.radius) {
                floor.fits[point] = floor.fits[point] && solid.distance(self.at(point), self.at(point)) >= self.radius;
            }
        }
        floor
    }

    fn at(&self, point: usize) -> Vec2 {
        self.origin + vec2((point % self.columns) as f32, (point / self.columns) as f32) * STEP
    }

    fn points_between(&self, min: Vec2, max: Vec2) -> impl Iterator<Item = usize> {
        let (first, last) = (((min - self.origin) / STEP).ceil(), (max - self.origin) / STEP);
        let columns = first.x as usize..self.columns.min(last.x as usize + 1);
        let rows = first.y as usize..(self.fits.len() / self.columns).min(last.y as usize + 1);
        rows.flat_map(move |row| columns.clone().map(move |column| row * self.columns + column))
    }

    fn nearest(&self, at: Vec2) -> Option<usize> {
        let near = self.points_between(at - 2.0 * STEP, at + 2.0 * STEP).filter(|&point| self.fits[point]);
        near.min_by(|&a, &b| self.at(a).distance(at).total_cmp(&self.at(b).distance(at)))
    }

    pub fn walks_from(&self, starts: &[Vec2]) -> Walks<'_> {
        let mut came_from = vec![None; self.fits.len()];
        let mut edge: VecDeque<usize> = starts.iter().filter_map(|&start| self.nearest(start)).collect();
        edge.iter().for_each(|&start| came_from[start] = Some(start as u32));
        while let Some(point) = edge.pop_front() {
            for next in [point - 1, point + 1, point - self.columns, point + self.columns] {
                if self.fits[next] && came_from[next].is_none() {
                    came_from[next] = Some(point as u32);
                    edge.push_back(next);
                }
            }
        }
        Walks { floor: self, came_from }
    }
}

impl Walks<'_> {
    pub fn within(&self, reach: f32, center: Vec2) -> impl Iterator<Item = Vec2> {
        let points = self.floor.points_between(center - reach, center + reach);
        let reached = points.filter(|&point| self.came_from[point].is_some()).map(|point| self.floor.at(point));
        reached.filter(move |at| at.distance_squared(center) <= reach * reach)
    }

    /// The points on the way from the start.
    pub fn way_to(&self, goal: Vec2) -> Vec<Vec2> {
        let earlier = |&point: &usize| self.came_from[point].map(|from| from as usize).filter(|&from| from != point);
        let mut way: Vec<Vec2> =
            std::iter::successors(self.floor.nearest(goal), earlier).map(|point| self.floor.at(point)).collect();
        way.reverse();
        way
    }
}
