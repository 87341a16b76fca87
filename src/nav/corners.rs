//! The cells of a clearance grid at which a shortest walk can turn.
//!
//! Each edge of the free cells is traced and then pulled straight, which leaves a polygon around everything solid.
//! A walk turns only at the outward corners of those polygons.

use super::Grid;
use super::cells::{CELL, Cell, HALF_DIAGONAL, Run, center_of};
use crate::geometry::{Bounds, Vec2, degrees_of, direction, nearest_on_segment};
use std::collections::VecDeque;

/// No hop from one corner cell to another is longer than this, so that a search looks only at what is around it.
pub(super) const LONGEST_HOP: f32 = 24.0;
/// On open floor, and along a wall with no corner, a cell about this often stands in for one.
const WAYPOINT_SPACING: i32 = (8.0 / CELL) as i32;
const LONGEST_SIDE: f32 = 20.0;
/// How far a polygon's side may stray from the cells that it replaces: a little over one step of a staircase.
pub(super) const STICK_OUT: f32 = 2.0 * HALF_DIAGONAL + 0.02;
const MERGED_STICK_OUT: f32 = 0.2;
/// Lets a walk graze a corner at a slightly wrong angle, as it must where two polygons overlap.
const TANGENT_SLACK_DEGREES: f32 = 2.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Corner {
    pub at: Vec2,
    /// The direction of the solid, scaled so that `is_tangent` needs no more than a dot product. Zero for a waypoint.
    facing: Vec2,
}

impl Corner {
    fn waypoint(at: Vec2) -> Self {
        Self { at, facing: Vec2::ZERO }
    }

    /// `None` where the outline turns away from the solid, which is on its `perp` side.
    fn between(before: Vec2, at: Vec2, after: Vec2) -> Option<Self> {
        let (arriving, leaving) = ((at - before).normalize_or_zero(), (after - at).normalize_or_zero());
        let turn = degrees_of(Vec2::new(arriving.dot(leaving), arriving.perp_dot(leaving)));
        (turn > 0.01).then(|| {
            let widest = direction((turn / 2.0 + TANGENT_SLACK_DEGREES).min(90.0)).y;
            Self { at, facing: arriving.rotate(direction(turn / 2.0)).perp() / widest }
        })
    }

    /// Whether a line along `offset` only grazes the solid here. A shortest walk uses no other.
    #[inline]
    pub fn is_tangent(&self, offset: Vec2) -> bool {
        let across = offset.dot(self.facing);
        across * across <= offset.length_squared()
    }

    /// Settles ties the same way whatever order the corners were found in.
    pub fn rank(&self) -> [u32; 4] {
        [self.at.x, self.at.y, self.facing.x, self.facing.y].map(f32::to_bits)
    }
}

/// The corners of a whole map's grid, with waypoints wherever they are far apart.
pub(super) fn of_map(grid: &Grid, can_sweep: impl Fn(Vec2, Vec2) -> bool) -> Vec<Corner> {
    let mut corners = Vec::new();
    for mut polygon in polygons(grid, &can_sweep) {
        merge_corners(&mut polygon, grid, &can_sweep);
        tighten(&mut polygon, &can_sweep);
        let mut since_last = f32::MAX;
        for [before, at, after] in vertices(&polygon) {
            since_last += before.distance(at);
            let is_due = since_last + at.distance(after) > LONGEST_HOP - 2.0;
            if let Some(corner) = if is_due { Some(Corner::waypoint(at)) } else { Corner::between(before, at, after) } {
                corners.push(corner);
                since_last = 0.0;
            }
        }
    }
    let is_lined_up = |line: i32| line.rem_euclid(WAYPOINT_SPACING) == WAYPOINT_SPACING / 2;
    let cells = grid.runs().filter(|run| is_lined_up(run.row)).flat_map(|run| run.cells());
    corners.extend(cells.filter(|cell| is_lined_up(cell.x)).map(|cell| Corner::waypoint(center_of(cell))));
    corners
}

/// The corners around what is missing from the middle of a grid.
pub(super) fn of_obstacle(grid: &Grid, can_sweep: impl Fn(Vec2, Vec2) -> bool) -> Vec<Corner> {
    let polygons = polygons(grid, can_sweep);
    let vertices = polygons.iter().flat_map(|polygon| vertices(polygon));
    vertices.filter_map(|[before, at, after]| Corner::between(before, at, after)).collect()
}

fn vertices(polygon: &[Vec2]) -> impl Iterator<Item = [Vec2; 3]> {
    let count = polygon.len();
    (0..count).map(move |index| [count - 1, 0, 1].map(|offset| polygon[(index + offset) % count]))
}

fn polygons(grid: &Grid, can_sweep: impl Fn(Vec2, Vec2) -> bool) -> Vec<Vec<Vec2>> {
    // Every outline passes the left end of some run.
    let (mut passed, mut polygons) = (Grid::new(grid.bounds()), Vec::new());
    for start in grid.runs().map(|run| run.start()) {
        if !passed.has(start) {
            polygons.push(straighten(&trace(grid, start, &mut passed), &can_sweep));
        }
    }
    polygons
}

/// Walks round with the solid on the `perp` side. Returns the cells at which it turns, the first one again at the end.
fn trace(grid: &Grid, start: Cell, passed: &mut Grid) -> Vec<Vec2> {
    let (mut cell, mut heading, mut last) = (start, Cell::Y, start);
    let mut turns = vec![center_of(start)];
    let mut turn_at = |cell: Cell, last: &mut Cell| {
        if std::mem::replace(last, cell) != cell {
            turns.push(center_of(cell));
        }
    };
    loop {
        if heading == Cell::Y {
            passed.add([Run::of(cell)]);
        }
        let ahead = cell + heading;
        if !grid.has(ahead) {
            turn_at(cell, &mut last);
            heading = -heading.perp();
        } else if grid.has(ahead + heading.perp()) {
            turn_at(ahead, &mut last);
            heading = heading.perp();
            cell = ahead + heading;
        } else {
            cell = ahead;
            if (cell - last).abs().max_element() >= WAYPOINT_SPACING {
                turn_at(cell, &mut last);
            }
        }
        if (cell, heading) == (start, Cell::Y) {
            turn_at(start, &mut last);
            return turns;
        }
    }
}

/// Keeps as few of an outline's turns as the disc can go straight between, without straying from it.
fn straighten(turns: &[Vec2], can_sweep: impl Fn(Vec2, Vec2) -> bool) -> Vec<Vec2> {
    let (mut kept, mut from) = (Vec::new(), 0);
    while from + 1 < turns.len() {
        let at = turns[from];
        let follows = |&to: &usize| {
            let is_beside = |&turn: &Vec2| nearest_on_segment(at, turns[to], turn).distance(turn) <= STICK_OUT;
            at.distance(turns[to]) <= LONGEST_SIDE && turns[from + 1..to].iter().all(is_beside)
        };
        let furthest = (from + 2..turns.len()).take_while(follows).last().unwrap_or(from + 1);
        kept.push(at);
        from = (from + 2..=furthest).rfind(|&to| turns[to] != at && can_sweep(at, turns[to])).unwrap_or(from + 1);
    }
    kept
}

/// Where two corners round one bend, puts in their place one cell a little further out. Every search pays for each.
fn merge_corners(polygon: &mut Vec<Vec2>, grid: &Grid, can_sweep: impl Fn(Vec2, Vec2) -> bool) {
    let mut ring = VecDeque::from(std::mem::take(polygon));
    for _ in 0..2 * ring.len() {
        if ring.len() > 4
            && let Some(merged) = cell_beyond([0, 1, 2, 3].map(|index| ring[index]), grid, &can_sweep)
        {
            ring[1] = merged;
            ring.remove(2);
        }
        ring.rotate_left(1);
    }
    *polygon = ring.into();
}

/// A cell near where the sides before and after two corners would meet.
fn cell_beyond(
    [before, one, other, after]: [Vec2; 4],
    grid: &Grid,
    can_sweep: impl Fn(Vec2, Vec2) -> bool,
) -> Option<Vec2> {
    let (arriving, across, leaving) = (one - before, other - one, after - other);
    let is_one_bend =
        arriving.perp_dot(across) > 0.0 && across.perp_dot(leaving) > 0.0 && arriving.perp_dot(leaving) > 0.0;
    let meeting = is_one_bend.then(|| one + arriving * (across.perp_dot(leaving) / arriving.perp_dot(leaving)))?;
    let around = grid.runs_over(Bounds::around(meeting, Vec2::splat(3.0 * CELL)));
    let mut cells: Vec<Vec2> = around.flat_map(Run::cells).map(center_of).collect();
    let out_by = |at: &Vec2| nearest_on_segment(one, other, *at).distance(*at);
    cells.retain(|at| out_by(at) <= MERGED_STICK_OUT && at.distance(before).max(at.distance(after)) <= LONGEST_SIDE);
    cells.sort_by(|a, b| out_by(a).total_cmp(&out_by(b)));
    cells.into_iter().find(|&at| can_sweep(before, at) && can_sweep(at, after))
}

/// Draws outward corners from their cells' centres toward the solid, or a winding walk would gain a cell at every bend.
/// In the open, where bends are far apart, they stay: a hop that grazes a solid costs more to test.
fn tighten(polygon: &mut [Vec2], can_sweep: impl Fn(Vec2, Vec2) -> bool) {
    const SPARE: f32 = 0.005;
    const ELBOW_ROOM: f32 = 1.0;
    let is_hemmed_in = |[before, at, after]: [Vec2; 3]| {
        let Some(inward) = Corner::between(before, at, after).map(|corner| corner.facing.normalize_or_zero()) else {
            return false;
        };
        [-inward, inward.perp(), -inward.perp()].into_iter().any(|heading| !can_sweep(at, at + heading * ELBOW_ROOM))
    };
    let count = polygon.len();
    let hemmed_in: Vec<usize> =
        (0..).zip(vertices(polygon)).filter(|&(_, three)| is_hemmed_in(three)).map(|(index, _)| index).collect();
    // In short steps all round, so that no corner takes up its neighbour's slack.
    for step in [0.06, 0.04, 0.03, 0.02, 0.01] {
        for &index in &hemmed_in {
            let [before, at, after] = [count - 1, 0, 1].map(|offset| polygon[(index + offset) % count]);
            let Some(corner) = Corner::between(before, at, after) else { continue };
            let inward = corner.facing.normalize_or_zero();
            let past = at + inward * (step + SPARE);
            let is_outward = |at| Corner::between(before, at, after).is_some();
            if is_outward(past) && can_sweep(before, past) && can_sweep(past, after) {
                polygon[index] = at + inward * step;
            }
        }
    }
}
