//! Which parts of the floor one footprint can walk between.
//!
//! Asking the router about every spot of a large map takes minutes. So a grid of probes is cut into patches that
//! plainly hang together, and the router is asked only whether two patches join by a gap too fine for the grid.

use crate::geometry::{Bounds, Vec2, vec2};
use crate::nav::Router;
use std::collections::BTreeMap;

const STEP: f32 = 0.2;
/// A search to a patch aims for the nearest of one probe in this many.
const LANDMARK_EVERY: usize = 257;

pub(super) type Patch = u32;
const NO_PATCH: Patch = Patch::MAX;

/// Probes over a whole map, numbered row by row.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    origin: Vec2,
    columns: usize,
    rows: usize,
}

impl Grid {
    pub fn new(bounds: Bounds) -> Self {
        let size = bounds.size() / STEP;
        Self { origin: bounds.min, columns: size.x as usize + 1, rows: size.y as usize + 1 }
    }

    pub fn at(self, probe: usize) -> Vec2 {
        self.origin + vec2((probe % self.columns) as f32, (probe / self.columns) as f32) * STEP
    }

    pub fn over(self, bounds: Bounds) -> impl Iterator<Item = usize> {
        let (first, last) = (((bounds.min - self.origin) / STEP).ceil(), (bounds.max - self.origin) / STEP);
        let columns = first.x as usize..self.columns.min(last.x as usize + 1);
        let rows = first.y as usize..self.rows.min(last.y as usize + 1);
        rows.flat_map(move |row| columns.clone().map(move |column| row * self.columns + column))
    }

    pub fn beside(self, probe: usize) -> impl Iterator<Item = usize> {
        let (column, row) = (probe % self.columns, probe / self.columns);
        let left_and_right = [(column > 0).then(|| probe - 1), (column + 1 < self.columns).then(|| probe + 1)];
        let up_and_down =
            [(row > 0).then(|| probe - self.columns), (row + 1 < self.rows).then(|| probe + self.columns)];
        left_and_right.into_iter().chain(up_and_down).flatten()
    }
}

pub(super) struct Regions<'a> {
    router: Router<'a>,
    grid: Grid,
    patch_of: Vec<Patch>,
    /// Some probes of each patch, in proportion to its area.
    landmarks: Vec<Vec<Vec2>>,
    joined: BTreeMap<(Patch, Patch), bool>,
}

impl<'a> Regions<'a> {
    pub fn new(router: Router<'a>, grid: Grid) -> Self {
        let fits = |probe| router.space().fits(router.footprint(), grid.at(probe));
        let mut is_free: Vec<bool> = (0..grid.columns * grid.rows).map(fits).collect();
        let (mut patch_of, mut landmarks) = (vec![NO_PATCH; is_free.len()], Vec::new());
        for seed in 0..is_free.len() {
            if !std::mem::take(&mut is_free[seed]) {
                continue;
            }
            let (mut members, mut done) = (vec![seed], 0);
            while let Some(&probe) = members.get(done) {
                (patch_of[probe], done) = (landmarks.len() as Patch, done + 1);
                for next in grid.beside(probe) {
                    if is_free[next] && router.can_sweep(grid.at(probe), grid.at(next)) {
                        is_free[next] = false;
                        members.push(next);
                    }
                }
            }
            landmarks.push(members.iter().step_by(LANDMARK_EVERY).map(|&probe| grid.at(probe)).collect());
        }
        Self { router, grid, patch_of, landmarks, joined: BTreeMap::new() }
    }

    /// `None` where the footprint does not fit.
    pub fn patch_at(&self, probe: usize) -> Option<Patch> {
        Some(self.patch_of[probe]).filter(|&patch| patch != NO_PATCH)
    }

    /// The patch of a probe that a disc here can step straight to.
    pub fn patch_near(&self, at: Vec2) -> Option<Patch> {
        [1.0, 4.0].into_iter().find_map(|steps| {
            let mut near = self.grid.over(Bounds::around(at, Vec2::ZERO).grown(steps * STEP));
            near.find_map(|probe| self.patch_at(probe).filter(|_| self.router.can_sweep(at, self.grid.at(probe))))
        })
    }

    pub fn are_joined(&mut self, one: Patch, other: Patch) -> bool {
        // A search that fails has first tried all that it could reach, so it starts in the smaller patch.
        let size = |patch: Patch| (self.landmarks[patch as usize].len(), patch);
        let (from, to) = if size(one) < size(other) { (one, other) } else { (other, one) };
        if from != to && !self.joined.contains_key(&(from, to)) {
            self.joined.insert((from, to), self.has_route(self.landmarks[from as usize][0], to));
        }
        from == to || self.joined[&(from, to)]
    }

    /// Whether a disc that fits at this point can walk to the patch.
    pub fn leads_to(&mut self, from: Vec2, patch: Patch) -> bool {
        match self.patch_near(from) {
            Some(near) => self.are_joined(near, patch),
            None => self.has_route(from, patch),
        }
    }

    fn has_route(&self, from: Vec2, patch: Patch) -> bool {
        let by_distance = |a: &&Vec2, b: &&Vec2| a.distance_squared(from).total_cmp(&b.distance_squared(from));
        let goal = self.landmarks[patch as usize].iter().min_by(by_distance);
        goal.is_some_and(|&goal| self.router.route(from, goal, f32::MAX).is_some())
    }
}
