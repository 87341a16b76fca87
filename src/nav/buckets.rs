use crate::geometry::{Bounds, Vec2};

const CELL: f32 = 2.0;

/// A grid of lists, for finding what is near a point or a line.
#[derive(Clone)]
pub(super) struct Buckets<T> {
    origin: Vec2,
    columns: usize,
    rows: usize,
    cells: Vec<Vec<T>>,
}

impl<T: Clone> Buckets<T> {
    pub fn new(bounds: Bounds) -> Self {
        let size = bounds.size() / CELL;
        let (columns, rows) = (size.x as usize + 1, size.y as usize + 1);
        Self { origin: bounds.min, columns, rows, cells: vec![Vec::new(); columns * rows] }
    }

    // Not `clamp`, whose check of its limits keeps these from being inlined.
    #[inline]
    fn column(&self, x: f32) -> usize {
        (((x - self.origin.x) * (1.0 / CELL)) as i32).min(self.columns as i32 - 1).max(0) as usize
    }

    #[inline]
    fn row(&self, y: f32) -> usize {
        (((y - self.origin.y) * (1.0 / CELL)) as i32).min(self.rows as i32 - 1).max(0) as usize
    }

    #[inline]
    pub fn at(&self, point: Vec2) -> &[T] {
        &self.cells[self.row(point.y) * self.columns + self.column(point.x)]
    }

    fn indices_over(&self, bounds: Bounds) -> impl Iterator<Item = usize> + use<T> {
        let (left, right, columns) = (self.column(bounds.min.x), self.column(bounds.max.x), self.columns);
        (self.row(bounds.min.y)..=self.row(bounds.max.y))
            .flat_map(move |row| row * columns + left..=row * columns + right)
    }

    /// An item is given once for each of its cells.
    pub fn over(&self, bounds: Bounds) -> impl Iterator<Item = &T> {
        self.indices_over(bounds).flat_map(|index| &self.cells[index])
    }

    pub fn edit_over(&mut self, bounds: Bounds, mut edit: impl FnMut(&mut Vec<T>)) {
        self.indices_over(bounds).for_each(|index| edit(&mut self.cells[index]));
    }

    /// The first and last cell of each row that comes within `pad` of the segment.
    #[inline]
    fn spans_along(&self, a: Vec2, b: Vec2, pad: f32) -> impl Iterator<Item = (usize, usize)> {
        let (top, bottom) = if a.y <= b.y { (a, b) } else { (b, a) };
        let is_level = bottom.y - top.y < 1e-4;
        let slope = if is_level { 0.0 } else { (bottom.x - top.x) / (bottom.y - top.y) };
        (self.row(top.y - pad)..self.row(bottom.y + pad) + 1).map(move |row| {
            let upper = self.origin.y + row as f32 * CELL;
            let x_at = |y: f32| {
                if y <= top.y {
                    top.x
                } else if y >= bottom.y {
                    bottom.x
                } else {
                    top.x + (y - top.y) * slope
                }
            };
            let (one, other) = if is_level { (top.x, bottom.x) } else { (x_at(upper - pad), x_at(upper + CELL + pad)) };
            let (left, right) = if one < other { (one, other) } else { (other, one) };
            (row * self.columns + self.column(left - pad), row * self.columns + self.column(right + pad))
        })
    }

    pub fn insert_along(&mut self, a: Vec2, b: Vec2, pad: f32, item: &T) {
        for (first, last) in self.spans_along(a, b, pad).collect::<Vec<_>>() {
            self.cells[first..=last].iter_mut().for_each(|cell| cell.push(item.clone()));
        }
    }

    #[inline]
    pub fn any_along(&self, a: Vec2, b: Vec2, mut test: impl FnMut(&T) -> bool) -> bool {
        self.spans_along(a, b, 0.0)
            .any(|(first, last)| self.cells[first..last + 1].iter().any(|cell| cell.iter().any(&mut test)))
    }
}
