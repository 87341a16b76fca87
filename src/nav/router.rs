//! Shortest walks for one footprint: A* for one route, Dijkstra for a field that a whole crowd can share.

use super::corners::rooms_of;
use super::graph::{CornerId, Cost, Graph, Link, cost, metres};
use super::{Footprint, Space};
use crate::geometry::Vec2;
use pathfinding::directed::{astar::astar, dijkstra::dijkstra_reach};

const START: CornerId = CornerId::MAX;
const GOAL: CornerId = CornerId::MAX - 1;
const UNREACHED: Cost = Cost::MAX;

#[derive(Clone, Copy)]
pub struct Router<'a> {
    space: &'a Space,
    graph: &'a Graph,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    pub length: f32,
    /// Each turn, then the goal.
    pub points: Vec<Vec2>,
}

/// The start of a route: enough to steer by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Leg {
    /// Of the whole route.
    pub length: f32,
    pub corner: Vec2,
    pub next: Vec2,
}

impl Route {
    pub fn leg(&self) -> Leg {
        Leg { length: self.length, corner: self.points[0], next: self.points[1.min(self.points.len() - 1)] }
    }
}

/// The way to one goal from every corner within some distance of it.
#[derive(Clone)]
pub struct Field {
    goal: Vec2,
    /// For each corner, its distance and the next corner on the way.
    ways: Vec<(Cost, CornerId)>,
    /// Whether it holds every corner that has a route at all.
    pub is_complete: bool,
}

impl<'a> Router<'a> {
    pub(super) fn new(space: &'a Space, graph: &'a Graph) -> Self {
        Self { space, graph }
    }

    pub fn footprint(&self) -> Footprint {
        self.graph.footprint
    }

    pub fn space(&self) -> &'a Space {
        self.space
    }

    pub fn can_sweep(&self, from: Vec2, to: Vec2) -> bool {
        self.space.can_sweep(self.footprint(), from, to)
    }

    fn corner_at(&self, id: CornerId) -> Vec2 {
        self.graph.corners[id as usize].at
    }

    /// The corners that a shortest walk from this point could go to first, among those that `wanted` lets through.
    fn links_from(&self, point: Vec2, wanted: impl Fn(Vec2) -> bool) -> Vec<Link> {
        let corners =
            rooms_of(self.space, self.footprint(), point).into_iter().flat_map(|rooms| self.graph.corners_in(rooms));
        let mut links = Vec::new();
        corners.for_each(|(id, corner)| {
            if corner.may_lead_to(point) && wanted(corner.at) && self.can_sweep(point, corner.at) {
                links.push((id, cost(corner.at.distance(point))));
            }
        });
        links
    }

    /// The shortest walk between two places where the footprint fits, if it is no longer than `limit`.
    pub fn route(&self, from: Vec2, to: Vec2, limit: f32) -> Option<Route> {
        if from.distance(to) > limit {
            return None;
        }
        if self.can_sweep(from, to) {
            return Some(Route { length: from.distance(to), points: vec![to] });
        }
        let goal_rooms = rooms_of(self.space, self.footprint(), to)?;
        let first_links = self.links_from(from, |corner| from.distance(corner) + corner.distance(to) <= limit);
        let remaining = |&id: &CornerId| if id >= GOAL { 0 } else { cost(self.corner_at(id).distance(to)) };
        // Offering the search only what improves on the best so far saves most of its hashing, and applies the limit.
        let (mut best, limit) = (vec![UNREACHED; self.graph.corners.len()], cost(limit));
        let successors = |&id: &CornerId| {
            let (so_far, links) =
                if id == START { (0, &first_links[..]) } else { (best[id as usize], self.graph.links(self.space, id)) };
            let mut offered = Vec::new();
            for &(next, step) in links {
                if so_far + step < best[next as usize] && so_far + step + remaining(&next) <= limit {
                    best[next as usize] = so_far + step;
                    offered.push((next, step));
                }
            }
            if let Some(corner) = self.graph.corners.get(id as usize)
                && corner.rooms.iter().any(|room| goal_rooms.contains(room))
                && corner.may_lead_to(to)
                && self.can_sweep(to, corner.at)
            {
                offered.push((GOAL, remaining(&id)));
            }
            offered
        };
        let (path, total) = astar(&START, successors, remaining, |&id| id == GOAL)?;
        let turns = path[1..path.len() - 1].iter().map(|&id| self.corner_at(id));
        Some(Route { length: metres(total), points: turns.chain([to]).collect() })
    }

    /// The ways to `goal` from every corner within `reach` of route.
    pub fn flood(&self, goal: Vec2, reach: f32) -> Field {
        let first_links = self.links_from(goal, |_| true);
        let mut field = Field { goal, ways: vec![(UNREACHED, GOAL); self.graph.corners.len()], is_complete: true };
        let reach = cost(reach);
        let mut passed_over = Vec::new();
        let successors = |&id: &CornerId| {
            let (so_far, links) = if id == GOAL {
                (0, &first_links[..])
            } else {
                (field.ways[id as usize].0, self.graph.links(self.space, id))
            };
            let mut offered = Vec::new();
            for &(next, step) in links {
                let way = &mut field.ways[next as usize];
                if so_far + step < way.0 {
                    if so_far + step <= reach {
                        *way = (so_far + step, id);
                        offered.push((next, step));
                    } else {
                        passed_over.push(next);
                    }
                }
            }
            offered
        };
        dijkstra_reach(&GOAL, successors).for_each(drop);
        field.is_complete = passed_over.iter().all(|&id| field.ways[id as usize].0 != UNREACHED);
        field
    }

    /// The best way into a field from here. It is the shortest route whenever that is within the field's reach.
    pub fn enter(&self, field: &Field, from: Vec2) -> Option<Leg> {
        if self.can_sweep(from, field.goal) {
            return Some(Leg { length: from.distance(field.goal), corner: field.goal, next: field.goal });
        }
        let mut candidates = Vec::with_capacity(64);
        self.graph.corners_in(rooms_of(self.space, self.footprint(), from)?).for_each(|(id, corner)| {
            let beyond = field.ways[id as usize].0;
            if corner.may_lead_to(from) & (beyond != UNREACHED) {
                candidates.push(u64::from(beyond + cost(corner.at.distance(from))) << 32 | u64::from(id));
            }
        });
        // The first few nearly always hold the answer, so picking them one by one beats sorting.
        while let Some((index, &best)) = candidates.iter().enumerate().min_by_key(|&(_, &key)| key) {
            let corner = self.corner_at(best as CornerId);
            if self.can_sweep(from, corner) {
                let next = field.ways[best as CornerId as usize].1;
                let next = if next == GOAL { field.goal } else { self.corner_at(next) };
                return Some(Leg { length: metres((best >> 32) as Cost), corner, next });
            }
            candidates.swap_remove(index);
        }
        None
    }
}
