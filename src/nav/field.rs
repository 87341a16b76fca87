//! The ways to one goal from all the corner cells around it, which a whole crowd can share.

use super::corners::Corner;
use super::graph::{CornerId, Cost, Hop, cost, metres};
use super::router::{End, UNREACHED};
use super::sightlines::Sightlines;
use super::{Leg, Router};
use crate::geometry::Vec2;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

#[derive(Clone)]
pub struct Field {
    goals: Vec<End>,
    /// Nearest first.
    ways: Vec<Way>,
    /// Whether it holds every corner that has a route at all.
    pub is_complete: bool,
}

#[derive(Clone, Copy)]
struct Way {
    corner: Corner,
    cost: Cost,
    next: Vec2,
}

impl Field {
    pub fn ends_at(&self, point: Vec2) -> bool {
        self.goals.iter().any(|goal| goal.at == point)
    }
}

/// Dijkstra's search, on arrays. The one in `pathfinding` spends most of its time hashing.
struct Flood {
    reach: Cost,
    best: Vec<Cost>,
    /// Each offer's cost, and its place in `offers`. So ties go by order of discovery, never by a corner's id.
    queue: BinaryHeap<Reverse<u64>>,
    offers: Vec<(CornerId, Vec2)>,
}

impl Flood {
    fn new(corners: usize, reach: Cost) -> Self {
        Self { reach, best: vec![UNREACHED; corners], queue: BinaryHeap::new(), offers: Vec::new() }
    }

    fn spread(&mut self, from: Vec2, so_far: Cost, hops: &[Hop]) {
        for hop in hops.iter().take_while(|hop| so_far + hop.cost <= self.reach) {
            let (total, best) = (so_far + hop.cost, &mut self.best[hop.to as usize]);
            if (hop.blockers == 0) & (total < *best) {
                *best = total;
                self.queue.push(Reverse(queued(total, self.offers.len())));
                self.offers.push((hop.to, from));
            }
        }
    }

    /// A corner, its cost, and the next point on its way to the goal.
    fn take_nearest(&mut self) -> Option<(CornerId, Cost, Vec2)> {
        loop {
            let (cost, index) = unqueued(self.queue.pop()?.0);
            let (id, next) = self.offers[index];
            if self.best[id as usize] == cost {
                return Some((id, cost, next));
            }
        }
    }

    fn has_reached(&self, id: CornerId) -> bool {
        self.best[id as usize] != UNREACHED
    }
}

/// One number, because a heap compares those without a branch.
fn queued(cost: Cost, index: usize) -> u64 {
    u64::from(cost) << 32 | index as u64
}

fn unqueued(entry: u64) -> (Cost, usize) {
    ((entry >> 32) as Cost, entry as u32 as usize)
}

impl Router<'_> {
    /// The ways to the nearest of `goals` from every corner within `reach` of route.
    pub fn flood(&self, goals: &[Vec2], reach: f32) -> Field {
        let goals: Vec<End> = goals.iter().map(|&goal| self.end(goal)).collect();
        let first_hops: Vec<Vec<Hop>> = goals.iter().map(|&goal| self.hops_from(goal, reach, |_| true)).collect();
        let mut flood = Flood::new(self.graph.corners.len(), cost(reach));
        for (goal, hops) in goals.iter().zip(&first_hops) {
            flood.spread(goal.at, 0, hops);
        }
        let (mut ways, mut all_hops) = (Vec::new(), Vec::from_iter(first_hops.iter().map(Vec::as_slice)));
        while let Some((id, cost, next)) = flood.take_nearest() {
            let (corner, hops) = (self.graph.corners[id as usize], self.graph.hops(self.space, id));
            flood.spread(corner.at, cost, hops);
            ways.push(Way { corner, cost, next });
            all_hops.push(hops);
        }
        let is_complete = all_hops.into_iter().rev().flatten().all(|hop| hop.blockers > 0 || flood.has_reached(hop.to));
        Field { goals, ways, is_complete }
    }

    /// The best way into a field from here, if there is one within `limit`. It is the shortest route whenever that is
    /// within the field's reach.
    pub fn enter(&self, field: &Field, from: Vec2, limit: f32) -> Option<Leg> {
        let (mut end, mut best, mut is_any_hidden) = (None, None, false);
        for &goal in &field.goals {
            let leg = if self.can_sweep(from, goal.at) {
                Some(Leg { length: from.distance(goal.at), corner: goal.at, next: goal.at })
            } else {
                self.sidestep(*end.get_or_insert_with(|| self.end(from)), goal).map(|route| route.leg())
            };
            is_any_hidden |= leg.is_none();
            best = shorter(best, leg);
        }
        let by_a_corner = end.filter(|_| is_any_hidden).and_then(|end| self.enter_by_a_corner(field, end, limit));
        shorter(best, by_a_corner).filter(|leg| leg.length <= limit)
    }

    fn enter_by_a_corner(&self, field: &Field, end: End, limit: f32) -> Option<Leg> {
        let mut candidates = Candidates { ways: &field.ways, end, seen: 0, queue: BinaryHeap::new() };
        let (mut sightlines, mut best) =
            (Sightlines::new(self.space, self.footprint()), (cost(limit).saturating_add(1), None));
        while let Some(way) = candidates.next_under(best.0) {
            if let Some((from, hop)) = end.hop_to(way.corner.at, &mut sightlines)
                && way.cost + hop < best.0
            {
                let (corner, next) = if from == end.at { (way.corner.at, way.next) } else { (from, way.corner.at) };
                best = (way.cost + hop, Some(Leg { length: metres(way.cost + hop), corner, next }));
            }
        }
        best.1
    }
}

/// The ways that an end might join, by the least that each could cost. A body near the goal never looks at the far ones.
struct Candidates<'a> {
    ways: &'a [Way],
    end: End,
    seen: usize,
    queue: BinaryHeap<Reverse<u64>>,
}

impl<'a> Candidates<'a> {
    fn next_under(&mut self, limit: Cost) -> Option<&'a Way> {
        let least = |queue: &BinaryHeap<Reverse<u64>>| queue.peek().map_or(limit, |top| unqueued(top.0).0.min(limit));
        while self.ways.get(self.seen).is_some_and(|way| way.cost < least(&self.queue)) {
            self.look_at_more();
        }
        let (least, index) = unqueued(self.queue.pop()?.0);
        (least < limit).then(|| &self.ways[index])
    }

    fn look_at_more(&mut self) {
        const BATCH: usize = 32;
        let (mut usable, mut count) = ([0; BATCH], 0);
        for (index, way) in self.ways.iter().enumerate().skip(self.seen).take(BATCH) {
            // Writing first and counting after leaves no branch to mispredict.
            usable[count] = index;
            count += usize::from(self.end.may_use(&way.corner));
        }
        let least = |way: &Way| way.cost + cost(way.corner.at.distance(self.end.at));
        for &index in &usable[..count] {
            self.queue.push(Reverse(queued(least(&self.ways[index]), index)));
        }
        self.seen += BATCH;
    }
}

fn shorter(one: Option<Leg>, other: Option<Leg>) -> Option<Leg> {
    one.into_iter().chain(other).min_by(|a, b| a.length.total_cmp(&b.length))
}
