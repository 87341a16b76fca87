//! Shortest walks for one footprint: A* for one route, Dijkstra for a field that a whole crowd can share.

use super::corners::{Corner, STICK_OUT, rooms_of};
use super::graph::{CornerId, Cost, Graph, Link, cost, metres};
use super::{Footprint, Space};
use crate::geometry::{Capsule, Vec2, crossing};
use pathfinding::directed::{astar::astar, dijkstra::dijkstra_reach};

const START: CornerId = CornerId::MAX;
const GOAL: CornerId = CornerId::MAX - 1;
const UNREACHED: Cost = Cost::MAX;

#[derive(Clone, Copy)]
pub struct Router<'a> {
    space: &'a Space,
    graph: &'a Graph,
    fences: &'a [Capsule],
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

/// Where a route starts or stops. One that leans on a curve is inside the polygon of corners around it, and from there
/// would have to go back to a corner before going on. So it may first step straight out.
#[derive(Clone, Copy)]
struct End {
    at: Vec2,
    outside: Option<Vec2>,
}

impl End {
    /// Where a straight walk may begin, with the distance to there.
    fn ways_out(self) -> impl Iterator<Item = (Vec2, f32)> {
        [(self.at, 0.0)].into_iter().chain(self.outside.map(|outside| (outside, outside.distance(self.at))))
    }

    #[inline]
    fn may_use(self, corner: &Corner) -> bool {
        corner.may_lead_to(self.at) || self.outside.is_some_and(|outside| corner.may_lead_to(outside))
    }
}

/// The way to one goal from every corner within some distance of it.
#[derive(Clone)]
pub struct Field {
    goal: End,
    /// For each corner, its distance and the next corner on the way.
    ways: Vec<(Cost, CornerId)>,
    /// Whether it holds every corner that has a route at all.
    pub is_complete: bool,
}

impl<'a> Router<'a> {
    pub(super) fn new(space: &'a Space, graph: &'a Graph) -> Self {
        Self { space, graph, fences: &[] }
    }

    /// One whose `route` crosses none of these lines. Each must end where the footprint cannot stand.
    pub fn fenced(self, fences: &'a [Capsule]) -> Self {
        Self { fences, ..self }
    }

    fn is_fenced(&self, from: Vec2, to: Vec2) -> bool {
        self.fences.iter().any(|fence| crossing(from, to, fence.a, fence.b).is_some())
    }

    pub fn footprint(&self) -> Footprint {
        self.graph.footprint
    }

    pub fn space(&self) -> &'a Space {
        self.space
    }

    pub fn can_sweep(&self, from: Vec2, to: Vec2) -> bool {
        !self.is_fenced(from, to) && self.space.can_sweep(self.footprint(), from, to)
    }

    fn corner_at(&self, id: CornerId) -> Vec2 {
        self.graph.corners[id as usize].at
    }

    fn end(&self, at: Vec2) -> End {
        End { at, outside: self.space.off_the_curve(self.footprint(), at, STICK_OUT) }
    }

    /// The cost of a straight walk between an end and a corner, if a shortest walk could use it.
    fn link(&self, end: End, corner: &Corner) -> Option<Cost> {
        let mut ways = end.ways_out();
        let (from, spent) = ways.find(|&(from, _)| corner.may_lead_to(from) && self.can_sweep(from, corner.at))?;
        Some(cost(spent + from.distance(corner.at)))
    }

    /// The corners that a shortest walk from this end could go to first, among those that `wanted` lets through.
    fn links_from(&self, end: End, wanted: impl Fn(Vec2) -> bool) -> Vec<Link> {
        let (mut links, Some(rooms)) = (Vec::new(), rooms_of(self.space, self.footprint(), end.at)) else {
            return Vec::new();
        };
        self.graph.each_corner_in(rooms, |id, corner| {
            if end.may_use(corner) && wanted(corner.at) {
                links.extend(self.link(end, corner).map(|cost| Link { to: id, cost, blockers: 0 }));
            }
        });
        links
    }

    /// The shortest walk that turns at no corner, between ends that cannot see each other.
    fn sidestep(&self, from: End, to: End) -> Option<Route> {
        let mut pairs = from.ways_out().flat_map(|start| to.ways_out().map(move |finish| (start, finish))).skip(1);
        let ((start, out), (finish, back)) = pairs.find(|(start, finish)| self.can_sweep(start.0, finish.0))?;
        let turns = [start, finish].into_iter().filter(|&turn| turn != from.at && turn != to.at);
        Some(Route {
            length: metres(cost(out + start.distance(finish) + back)),
            points: turns.chain([to.at]).collect(),
        })
    }

    /// The shortest walk between two places where the footprint fits, if it is no longer than `limit`.
    pub fn route(&self, from: Vec2, to: Vec2, limit: f32) -> Option<Route> {
        if from.distance(to) > limit {
            return None;
        }
        if self.can_sweep(from, to) {
            return Some(Route { length: from.distance(to), points: vec![to] });
        }
        let (from, to) = (self.end(from), self.end(to));
        match self.sidestep(from, to) {
            Some(route) => (route.length <= limit).then_some(route),
            None => self.search(from, to, limit),
        }
    }

    fn search(&self, from: End, to: End, limit: f32) -> Option<Route> {
        let goal_rooms = rooms_of(self.space, self.footprint(), to.at)?;
        let first_links = self.links_from(from, |corner| from.at.distance(corner) + corner.distance(to.at) <= limit);
        let remaining = |&id: &CornerId| if id >= GOAL { 0 } else { cost(self.corner_at(id).distance(to.at)) };
        // Offering the search only what improves on the best so far saves most of its hashing, and applies the limit.
        let (mut best, limit) = (vec![UNREACHED; self.graph.corners.len()], cost(limit));
        let successors = |&id: &CornerId| {
            let (so_far, links) =
                if id == START { (0, &first_links[..]) } else { (best[id as usize], self.graph.links(self.space, id)) };
            let mut offered = Vec::new();
            for &Link { to: next, cost: step, blockers } in links {
                let is_better = (blockers == 0) & (so_far + step < best[next as usize]);
                let is_fenced = || id != START && self.is_fenced(self.corner_at(id), self.corner_at(next));
                if is_better && so_far + step + remaining(&next) <= limit && !is_fenced() {
                    best[next as usize] = so_far + step;
                    offered.push((next, step));
                }
            }
            if let Some(corner) = self.graph.corners.get(id as usize)
                && corner.rooms.iter().any(|room| goal_rooms.contains(room))
                && let Some(step) = self.link(to, corner).filter(|step| so_far + step <= limit)
            {
                offered.push((GOAL, step));
            }
            offered
        };
        let (path, total) = astar(&START, successors, remaining, |&id| id == GOAL)?;
        let turns = &path[1..path.len() - 1];
        let step_out = |end: End, id: CornerId| end.outside.filter(|_| !self.can_sweep(end.at, self.corner_at(id)));
        let points = step_out(from, turns[0]).into_iter().chain(turns.iter().map(|&id| self.corner_at(id)));
        let points = points.chain(step_out(to, turns[turns.len() - 1])).chain([to.at]);
        Some(Route { length: metres(total), points: points.collect() })
    }

    /// The ways to `goal` from every corner within `reach` of route.
    pub fn flood(&self, goal: Vec2, reach: f32) -> Field {
        let goal = self.end(goal);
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
            for &Link { to: next, cost: step, blockers } in links {
                let way = &mut field.ways[next as usize];
                if (blockers == 0) & (so_far + step < way.0) {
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
        let goal = field.goal.at;
        if self.can_sweep(from, goal) {
            return Some(Leg { length: from.distance(goal), corner: goal, next: goal });
        }
        let end = self.end(from);
        if let Some(route) = self.sidestep(end, field.goal) {
            return Some(route.leg());
        }
        // Each is a length, a corner and whether to step out first, packed so that the least is the best.
        let mut candidates = Vec::with_capacity(64);
        let rooms = rooms_of(self.space, self.footprint(), from)?;
        for (way, (start, spent)) in (0..).zip(end.ways_out()) {
            self.graph.each_corner_in(rooms, |id, corner| {
                let beyond = field.ways[id as usize].0;
                if corner.may_lead_to(start) & (beyond != UNREACHED) {
                    let length = beyond + cost(spent + corner.at.distance(start));
                    candidates.push(u64::from(length) << 32 | u64::from(id << 1 | way));
                }
            });
        }
        // The first few nearly always hold the answer, so picking them one by one beats sorting.
        while let Some((index, &best)) = candidates.iter().enumerate().min_by_key(|&(_, &key)| key) {
            let (id, start) = (best as CornerId >> 1, end.outside.filter(|_| best & 1 == 1));
            let (length, corner) = (metres((best >> 32) as Cost), self.corner_at(id));
            if self.can_sweep(start.unwrap_or(from), corner) {
                let next = field.ways[id as usize].1;
                let next = if next == GOAL { goal } else { self.corner_at(next) };
                return Some(start.map_or(Leg { length, corner, next }, |start| Leg {
                    length,
                    corner: start,
                    next: corner,
                }));
            }
            candidates.swap_remove(index);
        }
        None
    }
}
