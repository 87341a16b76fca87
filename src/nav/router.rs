//! Shortest walks for one footprint, by A* from one corner cell of its grid to the next.

use super::corners::{Corner, STICK_OUT};
use super::graph::{CornerId, Cost, Graph, Hop, cost, metres};
use super::sightlines::Sightlines;
use super::{Footprint, Grid, Space};
use crate::geometry::Vec2;
use pathfinding::directed::astar::astar;

/// The two ends of a search, which need not be on cells.
const GOAL: CornerId = CornerId::MAX;
const START: CornerId = CornerId::MAX - 1;
pub(super) const UNREACHED: Cost = Cost::MAX;
/// From an end to a corner. It is past the 30 m that the director counts in, so those routes need no waypoint.
const LONGEST_FIRST_HOP: f32 = 32.0;
/// This near a corner an end may be inside its polygon, where tangents say nothing.
const BESIDE_A_CORNER: f32 = 2.0;

#[derive(Clone, Copy)]
pub struct Router<'a> {
    pub(super) space: &'a Space,
    pub(super) graph: &'a Graph,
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

/// Where a route starts or stops. One that leans on something is inside the polygon of corners around it, and may see
/// none of them. So it may first step out.
#[derive(Clone, Copy)]
pub(super) struct End {
    pub at: Vec2,
    pub outside: Option<Vec2>,
}

impl End {
    /// Whether a shortest walk could go straight between here and a corner, were nothing in the way.
    #[inline]
    pub fn may_use(self, corner: &Corner) -> bool {
        let offset = self.at - corner.at;
        let is_tangent = corner.is_tangent(offset) | corner.is_tangent(self.outside.unwrap_or(self.at) - corner.at);
        let length = offset.length_squared();
        (is_tangent & (length <= LONGEST_FIRST_HOP * LONGEST_FIRST_HOP)) | (length < BESIDE_A_CORNER * BESIDE_A_CORNER)
    }

    /// Where the straight walk to a point begins, which is here or just outside, and the cost of it all.
    #[inline]
    pub fn hop_to(self, to: Vec2, sightlines: &mut Sightlines) -> Option<(Vec2, Cost)> {
        if sightlines.is_clear(self.at, to) {
            return Some((self.at, cost(self.at.distance(to))));
        }
        let outside = self.outside.filter(|&outside| sightlines.is_clear(outside, to))?;
        // Joining that line at a slant is shorter than stepping straight out to it.
        let mut slants = [0.8, 0.3].into_iter().map(|along| outside + (to - outside).clamp_length_max(along));
        let turn = slants.find(|&turn| sightlines.is_clear(self.at, turn)).unwrap_or(outside);
        Some((turn, cost(self.at.distance(turn) + turn.distance(to))))
    }
}

impl<'a> Router<'a> {
    pub fn footprint(&self) -> Footprint {
        self.graph.footprint
    }

    pub fn space(&self) -> &'a Space {
        self.space
    }

    pub fn grid(&self) -> &'a Grid {
        &self.graph.grid
    }

    pub fn can_sweep(&self, from: Vec2, to: Vec2) -> bool {
        self.space.can_sweep(self.footprint(), from, to)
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

    /// The shortest of the routes to these goals.
    pub fn route_to_any(&self, from: Vec2, goals: &[Vec2], limit: f32) -> Option<Route> {
        let routes = goals.iter().filter_map(|&goal| self.route(from, goal, limit));
        routes.min_by(|a, b| a.length.total_cmp(&b.length))
    }

    pub(super) fn corner_at(&self, id: CornerId) -> Vec2 {
        self.graph.corners[id as usize].at
    }

    pub(super) fn end(&self, at: Vec2) -> End {
        End { at, outside: self.space.step_clear(self.footprint(), at, STICK_OUT) }
    }

    /// The shortest walk that turns at no corner, between ends that cannot see each other.
    pub(super) fn sidestep(&self, from: End, to: End) -> Option<Route> {
        let mut sightlines = Sightlines::new(self.space, self.footprint());
        let finish = [Some(from.at), from.outside].into_iter().flatten().find_map(|at| to.hop_to(at, &mut sightlines));
        let (last_turn, _) = finish?;
        let (first_turn, length) = from.hop_to(last_turn, &mut sightlines)?;
        let turns = [first_turn, last_turn].into_iter().filter(|&turn| turn != from.at && turn != to.at);
        Some(Route { length: metres(length + cost(last_turn.distance(to.at))), points: turns.chain([to.at]).collect() })
    }

    /// The corners within `reach` that a shortest walk from this end could go to first, if they are `wanted`.
    pub(super) fn hops_from(&self, end: End, reach: f32, wanted: impl Fn(Vec2) -> bool) -> Vec<Hop> {
        let (mut hops, mut sightlines) = (Vec::new(), Sightlines::new(self.space, self.footprint()));
        let is_wanted = |corner: &Corner| end.may_use(corner) & wanted(corner.at);
        for id in self.graph.corners_where(end.at, reach.min(LONGEST_FIRST_HOP), is_wanted) {
            if let Some((_, cost)) = end.hop_to(self.corner_at(id), &mut sightlines) {
                hops.push(Hop { to: id, cost, blockers: 0 });
            }
        }
        self.graph.sort(&mut hops);
        hops
    }

    /// It goes from the goal to the start, because a search fails soonest from the end that is shut in, and that is
    /// usually the astronaut's.
    fn search(&self, start: End, goal: End, limit: f32) -> Option<Route> {
        let first_hops = self.hops_from(goal, limit, |at| goal.at.distance(at) + at.distance(start.at) <= limit);
        let remaining = |&id: &CornerId| if id >= START { 0 } else { cost(self.corner_at(id).distance(start.at)) };
        let mut sightlines = Sightlines::new(self.space, self.footprint());
        // Offering the search only what improves on the best so far saves most of its hashing, and applies the limit.
        let (mut best, limit) = (vec![UNREACHED; self.graph.corners.len()], cost(limit));
        let successors = |&id: &CornerId| {
            let (so_far, hops) =
                if id == GOAL { (0, &first_hops[..]) } else { (best[id as usize], self.graph.hops(self.space, id)) };
            let mut offered = Vec::new();
            for &Hop { to: next, cost: step, blockers } in hops.iter().take_while(|hop| so_far + hop.cost <= limit) {
                if (blockers == 0) & (so_far + step < best[next as usize]) && so_far + step + remaining(&next) <= limit
                {
                    best[next as usize] = so_far + step;
                    offered.push((next, step));
                }
            }
            if let Some(corner) = self.graph.corners.get(id as usize).filter(|corner| start.may_use(corner))
                && let Some((_, step)) = start.hop_to(corner.at, &mut sightlines)
                && so_far + step <= limit
            {
                offered.push((START, step));
            }
            offered
        };
        let (path, total) = astar(&GOAL, successors, remaining, |&id| id == START)?;
        let turns: Vec<Vec2> = path[1..path.len() - 1].iter().rev().map(|&id| self.corner_at(id)).collect();
        let mut step_out = |end: End, corner| Some(end.hop_to(corner, &mut sightlines)?.0).filter(|&at| at != end.at);
        let (first, last) = (step_out(start, turns[0]), step_out(goal, turns[turns.len() - 1]));
        Some(Route {
            length: metres(total),
            points: first.into_iter().chain(turns).chain(last).chain([goal.at]).collect(),
        })
    }
}
