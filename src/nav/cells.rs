//! The square cells that every grid shares, and the ones whose centres a shape covers.

use crate::geometry::{Bounds, Capsule, Polygon, Vec2};
use std::ops::Range;

/// A cell's side in metres. A gap that is wider than a body by a cell's diagonal always has a line of cells through it.
pub const CELL: f32 = 0.125;
/// No point is further than this from the centre of its cell.
pub const HALF_DIAGONAL: f32 = CELL * std::f32::consts::FRAC_1_SQRT_2;

pub type Cell = glam::IVec2;

pub fn cell_at(point: Vec2) -> Cell {
    (point / CELL).floor().as_ivec2()
}

pub fn center_of(cell: Cell) -> Vec2 {
    (cell.as_vec2() + 0.5) * CELL
}

/// The rows or columns whose centres are from `low` up to `high`.
pub(super) fn between(low: f32, high: f32) -> Range<i32> {
    // `ceil` is a library call on plain x86-64, and painting a grid makes thousands.
    let first_from = |metres: f32| {
        let (exact, whole) = (metres / CELL - 0.5, (metres / CELL - 0.5) as i32);
        whole.saturating_add(i32::from((whole as f32) < exact))
    };
    first_from(low)..first_from(high)
}

fn height_of(row: i32) -> f32 {
    (row as f32 + 0.5) * CELL
}

/// Cells side by side in one row, from column `first` up to `end`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Run {
    pub row: i32,
    pub first: i32,
    pub end: i32,
}

impl Run {
    pub fn new(row: i32, columns: Range<i32>) -> Self {
        Self { row, first: columns.start, end: columns.end }
    }

    pub fn of(cell: Cell) -> Self {
        Self::new(cell.y, cell.x..cell.x + 1)
    }

    pub fn start(self) -> Cell {
        Cell::new(self.first, self.row)
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (self.first..self.end).map(move |column| Cell::new(column, self.row))
    }

    pub fn nearest(self, cell: Cell) -> Cell {
        Cell::new(cell.x.clamp(self.first, self.end - 1), self.row)
    }

    pub fn bounds(self) -> Bounds {
        Bounds { min: center_of(self.start()), max: center_of(Cell::new(self.end - 1, self.row)) }
    }
}

pub fn area_of(runs: &[Run]) -> i32 {
    runs.iter().map(|run| run.end - run.first).sum()
}

/// The cells within `gap` of a box.
pub fn near_box(bounds: Bounds, gap: f32) -> impl Iterator<Item = Run> {
    between(bounds.min.y - gap, bounds.max.y + gap).map(move |row| {
        let rise = (bounds.min.y - height_of(row)).max(height_of(row) - bounds.max.y).max(0.0);
        let reach = (gap * gap - rise * rise).max(0.0).sqrt();
        Run::new(row, between(bounds.min.x - reach, bounds.max.x + reach))
    })
}

/// The cells within `gap` of a capsule, in the rows that cross `within`.
pub fn near_capsule(capsule: Capsule, gap: f32, within: Bounds) -> impl Iterator<Item = Run> {
    let (Capsule { a, b, .. }, radius) = (capsule, capsule.radius + gap);
    let side = (b - a).normalize_or_zero().perp() * radius;
    rows_of(capsule.bounds().grown(gap), within).filter_map(move |row| {
        // It is convex, so a row runs between the outermost of its crossings with the two caps and the two sides.
        let (y, mut left, mut right) = (height_of(row), f32::MAX, f32::MIN);
        for tip in [a, b].into_iter().filter(|tip| (y - tip.y).abs() < radius) {
            let half = (radius * radius - (y - tip.y) * (y - tip.y)).sqrt();
            (left, right) = (left.min(tip.x - half), right.max(tip.x + half));
        }
        for x in [side, -side].into_iter().filter_map(|side| crossing_at(y, a + side, b + side)) {
            (left, right) = (left.min(x), right.max(x));
        }
        (left < right).then(|| Run::new(row, between(left, right)))
    })
}

/// The cells inside a polygon, in the rows that cross `within`.
pub fn inside(polygon: &Polygon, within: Bounds) -> Vec<Run> {
    let mut crossings: Vec<(i32, f32)> = Vec::new();
    let wanted = rows_of(polygon.bounds(), within);
    for Capsule { a, b, .. } in polygon.edges() {
        let rows = between(a.y.min(b.y) - CELL, a.y.max(b.y) + CELL);
        let rows = rows.start.max(wanted.start)..rows.end.min(wanted.end);
        crossings.extend(rows.filter_map(|row| Some((row, crossing_at(height_of(row), a, b)?))));
    }
    crossings.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    crossings.chunks_exact(2).map(|pair| Run::new(pair[0].0, between(pair[0].1, pair[1].1))).collect()
}

/// The box that some cells fill.
pub(super) fn bounds_of(first: Cell, end: Cell) -> Bounds {
    Bounds { min: first.as_vec2() * CELL, max: end.as_vec2() * CELL }
}

fn rows_of(bounds: Bounds, within: Bounds) -> Range<i32> {
    if bounds.overlaps(within) { between(bounds.min.y.max(within.min.y), bounds.max.y.min(within.max.y)) } else { 0..0 }
}

fn crossing_at(y: f32, a: Vec2, b: Vec2) -> Option<f32> {
    ((a.y > y) != (b.y > y)).then(|| a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y))
}
