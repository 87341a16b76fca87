//! One footprint's clearance grid, its corner cells, and the straight hops between them.
//!
//! A corner's hops are worked out when a search first asks, and patched as doors and chests come and go. Both ways
//! give the same list in the same order, so a patched graph gives the same routes, ties too, as a new one.

use super::buckets::Buckets;
use super::cells::CELL;
use super::corners::{self, Corner, LONGEST_HOP};
use super::obstacle::{Obstacle, in_fixed_order};
use super::sightlines::Sightlines;
use super::{Footprint, Grid, Space};
use crate::geometry::{Bounds, Vec2};
use std::cell::OnceCell;
use std::collections::BTreeMap;

/// Searches add whole millimetres, which `pathfinding` can order and which sum the same everywhere.
pub(super) type Cost = u32;
pub(super) type CornerId = u32;

const TILE: f32 = 8.0;

pub(super) fn cost(metres: f32) -> Cost {
    (metres * 1000.0 + 0.5) as Cost
}

pub(super) fn metres(cost: Cost) -> f32 {
    cost as f32 / 1000.0
}

/// A straight walk that nothing on the map itself blocks.
#[derive(Clone, Copy)]
pub(super) struct Hop {
    pub to: CornerId,
    pub cost: Cost,
    /// How many chests and shut doors are in its way.
    pub blockers: u32,
}

#[derive(Clone)]
pub(super) struct Graph {
    pub footprint: Footprint,
    pub grid: Grid,
    pub corners: Vec<Corner>,
    by_place: Buckets<(CornerId, Corner)>,
    /// For each corner, shortest first.
    hops: Vec<OnceCell<Vec<Hop>>>,
    /// Each with the corners that it has brought, by its box.
    obstacles: BTreeMap<[u32; 4], (Obstacle, Vec<CornerId>)>,
    spare_ids: Vec<CornerId>,
}

impl Graph {
    /// For a space with every door open and no chests.
    pub fn new(space: &Space, footprint: Footprint) -> Self {
        let bounds = space.map().bounds;
        let grid = space.clearance(footprint, bounds);
        let corners = corners::of_map(&grid, |from, to| space.can_sweep(footprint, from, to));
        let mut graph = Self {
            footprint,
            grid,
            corners: Vec::new(),
            by_place: Buckets::new(bounds, TILE),
            hops: Vec::new(),
            obstacles: BTreeMap::new(),
            spare_ids: Vec::new(),
        };
        for corner in corners {
            graph.add_corner(corner);
        }
        graph
    }

    /// Follows a change that `space` has already had.
    pub fn update(&mut self, space: &Space, added: &[Obstacle], removed: &[Obstacle]) {
        let changed = added.iter().chain(removed).map(|obstacle| obstacle.bounds);
        let Some(bounds) = changed.reduce(Bounds::union) else { return };
        self.grid.paste(&space.clearance(self.footprint, bounds.grown(self.footprint.radius + 2.0 * CELL)));
        let has_hops = self.hops.iter().any(|hops| hops.get().is_some());
        for obstacle in removed {
            for id in self.obstacles.remove(&obstacle.bounds.to_bits()).map_or(Vec::new(), |(_, ids)| ids) {
                self.remove_corner(id);
            }
            if has_hops {
                self.count_blocker(obstacle, -1);
            }
        }
        for obstacle in added {
            self.obstacles.insert(obstacle.bounds.to_bits(), (obstacle.clone(), Vec::new()));
            if has_hops {
                self.count_blocker(obstacle, 1);
            }
            let mut corners = obstacle.corners(self.footprint.radius);
            corners.retain(|corner| !space.is_always_blocked(self.footprint, corner.at));
            for corner in corners {
                let id = self.add_corner(corner);
                self.obstacles.entry(obstacle.bounds.to_bits()).and_modify(|(_, ids)| ids.push(id));
                if has_hops {
                    self.link_both_ways(space, id);
                }
            }
        }
    }

    fn add_corner(&mut self, corner: Corner) -> CornerId {
        let id = self.spare_ids.pop().unwrap_or_else(|| {
            self.corners.push(corner);
            self.hops.push(OnceCell::new());
            self.corners.len() as CornerId - 1
        });
        self.corners[id as usize] = corner;
        self.by_place.edit_over(Bounds::of([corner.at]), |tile| tile.push((id, corner)));
        id
    }

    fn remove_corner(&mut self, id: CornerId) {
        let at = self.corners[id as usize].at;
        self.by_place.edit_over(Bounds::of([at]), |tile| tile.retain(|&(other, _)| other != id));
        let neighbours: Vec<CornerId> = match self.hops[id as usize].take() {
            Some(hops) => hops.iter().map(|hop| hop.to).collect(),
            // One whose own hops were never asked for may still be in the lists of those around it.
            None => self.corners_where(at, LONGEST_HOP, |_| true),
        };
        for other in neighbours {
            if let Some(hops) = self.hops[other as usize].get_mut() {
                hops.retain(|hop| hop.to != id);
            }
        }
        self.spare_ids.push(id);
    }

    fn link_both_ways(&mut self, space: &Space, id: CornerId) {
        let hops = self.work_out_hops(space, id, false);
        for hop in &hops {
            if let Some(theirs) = self.hops[hop.to as usize].get_mut() {
                let back = Hop { to: id, ..*hop };
                let index = theirs.partition_point(|other| order(&self.corners, other, &back).is_lt());
                theirs.insert(index, back);
            }
        }
        self.hops[id as usize] = hops.into();
    }

    fn count_blocker(&mut self, obstacle: &Obstacle, change: i32) {
        let radius = self.footprint.radius;
        for &(id, corner) in self.by_place.over(obstacle.bounds.grown(LONGEST_HOP + radius)) {
            let Some(hops) = self.hops[id as usize].get_mut() else { continue };
            let too_short = cost((obstacle.bounds.distance(corner.at) - radius - 0.01).max(0.0));
            for hop in hops.iter_mut().rev().take_while(|hop| hop.cost >= too_short) {
                if obstacle.blocks(corner.at, self.corners[hop.to as usize].at, metres(hop.cost), radius) {
                    hop.blockers = hop.blockers.saturating_add_signed(change);
                }
            }
        }
    }

    /// Works out the hops of the corners nearest a point, until it has tried as many pairs as `budget` allows.
    pub fn warm_up(&self, space: &Space, around: Vec2, mut budget: usize) {
        let mut corners: Vec<_> = self.by_place.over(space.map().bounds).collect();
        corners.sort_by_cached_key(|(_, corner)| (corner.at.distance(around) / LONGEST_HOP) as u32);
        for &(id, corner) in corners {
            let pairs = self.by_place.rows_over(Bounds::of([corner.at]).grown(LONGEST_HOP)).map(<[_]>::len).sum();
            let Some(left) = budget.checked_sub(pairs) else { return };
            budget = left;
            self.hops(space, id);
        }
    }

    /// Those that pass a test, among the corners within `reach` of a point and some more.
    #[inline]
    pub fn corners_where(&self, at: Vec2, reach: f32, is_wanted: impl Fn(&Corner) -> bool) -> Vec<CornerId> {
        let (mut wanted, mut count) = (Vec::new(), 0);
        for row in self.by_place.rows_over(Bounds::of([at]).grown(reach)) {
            wanted.resize(wanted.len().max(count + row.len()), 0);
            for (id, corner) in row {
                // Writing first and counting after leaves no branch to mispredict.
                wanted[count] = *id;
                count += usize::from(is_wanted(corner));
            }
        }
        wanted.truncate(count);
        wanted
    }

    pub fn hops(&self, space: &Space, id: CornerId) -> &[Hop] {
        self.hops[id as usize].get_or_init(|| self.work_out_hops(space, id, true))
    }

    pub fn sort(&self, hops: &mut [Hop]) {
        hops.sort_unstable_by(|one, other| order(&self.corners, one, other));
    }

    /// To the corners that are near, tangent at both ends and in a clear line.
    /// A corner that `is_listed` is already in the other ends' lists, where they have one, which saves the sweep.
    fn work_out_hops(&self, space: &Space, id: CornerId, is_listed: bool) -> Vec<Hop> {
        let corner = self.corners[id as usize];
        let candidates = self.corners_where(corner.at, LONGEST_HOP, |other| {
            let offset = other.at - corner.at;
            (offset.length_squared() <= LONGEST_HOP * LONGEST_HOP)
                & corner.is_tangent(offset)
                & other.is_tangent(offset)
        });
        let (around, radius) =
            (Bounds::of([corner.at]).grown(LONGEST_HOP + self.footprint.radius), self.footprint.radius);
        let obstacles = self.obstacles.values().map(|(obstacle, _)| obstacle);
        let obstacles: Vec<&Obstacle> = obstacles.filter(|obstacle| obstacle.bounds.overlaps(around)).collect();
        let (mut hops, mut sightlines) = (Vec::new(), Sightlines::past_the_map(space, self.footprint));
        for other in candidates.into_iter().filter(|&other| other != id) {
            let (from, to) = in_fixed_order(corner.at, self.corners[other as usize].at);
            let length = from.distance(to);
            let known = self.hops[other as usize].get().filter(|_| is_listed);
            if known.map_or_else(|| sightlines.is_clear(from, to), |theirs| has_hop(theirs, id, cost(length))) {
                let blockers = obstacles.iter().filter(|obstacle| obstacle.blocks(from, to, length, radius)).count();
                hops.push(Hop { to: other, cost: cost(length), blockers: blockers as u32 });
            }
        }
        self.sort(&mut hops);
        hops
    }
}

fn order(corners: &[Corner], one: &Hop, other: &Hop) -> std::cmp::Ordering {
    let rank = |hop: &Hop| corners[hop.to as usize].rank();
    one.cost.cmp(&other.cost).then_with(|| rank(one).cmp(&rank(other)))
}

fn has_hop(hops: &[Hop], to: CornerId, cost: Cost) -> bool {
    let as_long = &hops[hops.partition_point(|hop| hop.cost < cost)..];
    as_long.iter().take_while(|hop| hop.cost == cost).any(|hop| hop.to == to)
}
