use crate::geometry::{Bounds, Vec2};
use std::ops::Range;

/// A grid of lists, for finding what is near a point or a line.
#[derive(Clone)]
pub(super) struct Buckets<T> {
    origin: Vec2,
    side: f32,
    per_metre: f32,
    columns: usize,
    rows: Vec<Row<T>>,
}

/// Its buckets lie end to end, so that a stretch of them is one slice.
#[derive(Clone)]
struct Row<T> {
    items: Vec<T>,
    starts: Vec<u32>,
}

impl<T> Row<T> {
    #[inline]
    fn indices(&self, columns: Range<usize>) -> Range<usize> {
        self.starts[columns.start] as usize..self.starts[columns.end] as usize
    }

    #[inline]
    fn items(&self, columns: Range<usize>) -> &[T] {
        &self.items[self.indices(columns)]
    }

    fn edit(&mut self, columns: Range<usize>, edit: &mut impl FnMut(&mut Vec<T>)) {
        let (old, mut edited, mut bucket) = (self.indices(columns.clone()), Vec::new(), Vec::new());
        let (mut items, mut old_start) = (self.items.drain(old.clone()), old.start);
        for end in &mut self.starts[columns.start + 1..=columns.end] {
            bucket.extend(items.by_ref().take(*end as usize - old_start));
            edit(&mut bucket);
            edited.append(&mut bucket);
            (old_start, *end) = (*end as usize, (old.start + edited.len()) as u32);
        }
        drop(items);
        for start in &mut self.starts[columns.end + 1..] {
            *start = *start - old.len() as u32 + edited.len() as u32;
        }
        self.items.splice(old.start..old.start, edited);
    }
}

impl<T: Clone> Buckets<T> {
    pub fn new(bounds: Bounds, side: f32) -> Self {
        let size = bounds.size() / side;
        let (columns, rows) = (size.x as usize + 1, size.y as usize + 1);
        let row = Row { items: Vec::new(), starts: vec![0; columns + 1] };
        Self { origin: bounds.min, side, per_metre: 1.0 / side, columns, rows: vec![row; rows] }
    }

    // Not `clamp`, whose check of its limits keeps these from being inlined.
    #[inline]
    fn column(&self, x: f32) -> usize {
        (((x - self.origin.x) * self.per_metre) as i32).min(self.columns as i32 - 1).max(0) as usize
    }

    #[inline]
    fn row(&self, y: f32) -> usize {
        (((y - self.origin.y) * self.per_metre) as i32).min(self.rows.len() as i32 - 1).max(0) as usize
    }

    #[inline]
    fn columns_between(&self, left: f32, right: f32) -> Range<usize> {
        self.column(left)..self.column(right) + 1
    }

    #[inline]
    fn rows_between(&self, top: f32, bottom: f32) -> Range<usize> {
        self.row(top)..self.row(bottom) + 1
    }

    #[inline]
    pub fn at(&self, point: Vec2) -> &[T] {
        self.rows[self.row(point.y)].items(self.columns_between(point.x, point.x))
    }

    /// An item is given once for each of its buckets.
    pub fn over(&self, bounds: Bounds) -> impl Iterator<Item = &T> {
        self.rows_over(bounds).flatten()
    }

    pub fn rows_over(&self, bounds: Bounds) -> impl Iterator<Item = &[T]> {
        let columns = self.columns_between(bounds.min.x, bounds.max.x);
        self.rows[self.rows_between(bounds.min.y, bounds.max.y)].iter().map(move |row| row.items(columns.clone()))
    }

    pub fn edit_over(&mut self, bounds: Bounds, mut edit: impl FnMut(&mut Vec<T>)) {
        let columns = self.columns_between(bounds.min.x, bounds.max.x);
        for row in self.rows_between(bounds.min.y, bounds.max.y) {
            self.rows[row].edit(columns.clone(), &mut edit);
        }
    }

    /// The buckets of each row that come within `pad` of the segment.
    #[inline]
    fn spans_along(&self, a: Vec2, b: Vec2, pad: f32) -> impl Iterator<Item = (usize, Range<usize>)> {
        let (top, bottom) = if a.y <= b.y { (a, b) } else { (b, a) };
        let is_level = bottom.y - top.y < 1e-4;
        let slope = if is_level { 0.0 } else { (bottom.x - top.x) / (bottom.y - top.y) };
        self.rows_between(top.y - pad, bottom.y + pad).map(move |row| {
            let upper = self.origin.y + row as f32 * self.side;
            let x_at = |y: f32| top.x + (y.max(top.y).min(bottom.y) - top.y) * slope;
            let (one, other) =
                if is_level { (top.x, bottom.x) } else { (x_at(upper - pad), x_at(upper + self.side + pad)) };
            let (left, right) = if one < other { (one, other) } else { (other, one) };
            (row, self.columns_between(left - pad, right + pad))
        })
    }

    pub fn insert_along(&mut self, a: Vec2, b: Vec2, pad: f32, item: &T) {
        for (row, columns) in self.spans_along(a, b, pad).collect::<Vec<_>>() {
            self.rows[row].edit(columns, &mut |bucket| bucket.push(item.clone()));
        }
    }

    #[inline]
    pub fn find_along(&self, a: Vec2, b: Vec2, mut test: impl FnMut(&&T) -> bool) -> Option<&T> {
        self.spans_along(a, b, 0.0).find_map(|(row, columns)| self.rows[row].items(columns).iter().find(&mut test))
    }
}
