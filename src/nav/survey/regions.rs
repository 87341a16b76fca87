//! Which parts of the floor one footprint can walk between.
//!
//! Asking the router about every spot of a large map takes minutes. So it is asked only whether two regions of the
//! clearance grid join by a gap that is too fine for the cells.

use crate::geometry::{Bounds, Vec2};
use crate::nav::Router;
use crate::nav::cells::{CELL, Cell, Run, cell_at, center_of};
use std::collections::BTreeMap;

pub(super) type RegionId = usize;

pub(super) struct Regions<'a> {
    router: Router<'a>,
    regions: Vec<Vec<Run>>,
    /// Row by row, from the left.
    runs: Vec<(Run, RegionId)>,
    joined: BTreeMap<(RegionId, RegionId), bool>,
}

impl<'a> Regions<'a> {
    pub fn new(router: Router<'a>) -> Self {
        let regions = router.grid().clone().into_regions();
        let labelled = regions.iter().enumerate().flat_map(|(id, runs)| runs.iter().map(move |&run| (run, id)));
        let mut runs: Vec<_> = labelled.collect();
        runs.sort_by_key(|(run, _)| (run.row, run.first));
        Self { router, regions, runs, joined: BTreeMap::new() }
    }

    /// `None` where the footprint does not fit.
    pub fn region_at(&self, cell: Cell) -> Option<RegionId> {
        let index = self.runs.partition_point(|(run, _)| (run.row, run.end) <= (cell.y, cell.x));
        self.runs.get(index).filter(|(run, _)| run.nearest(cell) == cell).map(|&(_, region)| region)
    }

    /// The region of a cell that a disc here can step straight to.
    pub fn region_near(&self, at: Vec2) -> Option<RegionId> {
        let runs = self.router.grid().runs_over(Bounds::around(at, Vec2::ZERO).grown(6.0 * CELL));
        let mut cells = runs.map(|run| run.nearest(cell_at(at)));
        self.region_at(cells.find(|&cell| self.router.can_sweep(at, center_of(cell)))?)
    }

    pub fn are_joined(&mut self, one: RegionId, other: RegionId) -> bool {
        let size = |region: RegionId| (self.regions[region].len(), region);
        let (small, large) = if size(one) < size(other) { (one, other) } else { (other, one) };
        if small != large && !self.joined.contains_key(&(small, large)) {
            self.joined.insert((small, large), self.has_route(center_of(self.regions[small][0].start()), large));
        }
        small == large || self.joined[&(small, large)]
    }

    /// Whether a disc that fits at this point can walk to the region.
    pub fn leads_to(&mut self, from: Vec2, region: RegionId) -> bool {
        match self.region_near(from) {
            Some(near) => self.are_joined(near, region),
            None => self.has_route(from, region),
        }
    }

    /// A search that fails has first tried all that its goal can reach, so the point is the goal.
    fn has_route(&self, point: Vec2, region: RegionId) -> bool {
        let cell = cell_at(point);
        let cells = self.regions[region].iter().map(|run| run.nearest(cell));
        let nearest = cells.min_by_key(|other| other.distance_squared(cell));
        nearest.is_some_and(|nearest| self.router.route(center_of(nearest), point, f32::MAX).is_some())
    }
}
