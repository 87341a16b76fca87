//! A set of cells within a box, one bit each.

use super::cells::{CELL, Cell, Run, between, bounds_of};
use crate::geometry::Bounds;

const WORD: i32 = u64::BITS as i32;

#[derive(Clone, PartialEq)]
pub struct Grid {
    /// Its box runs from this cell up to `end`. No cell outside is ever in the set.
    first: Cell,
    end: Cell,
    words_per_row: usize,
    words: Vec<u64>,
}

impl Grid {
    /// Empty.
    pub fn new(bounds: Bounds) -> Self {
        let (columns, rows) = (between(bounds.min.x, bounds.max.x), between(bounds.min.y, bounds.max.y));
        let words_per_row = columns.len().div_ceil(WORD as usize);
        Self {
            first: Cell::new(columns.start, rows.start),
            end: Cell::new(columns.end, rows.end),
            words_per_row,
            words: vec![0; words_per_row * rows.len()],
        }
    }

    pub fn of(bounds: Bounds, runs: impl IntoIterator<Item = Run>) -> Self {
        let mut grid = Self::new(bounds);
        grid.add(runs);
        grid
    }

    /// A copy of one part.
    pub fn window(&self, bounds: Bounds) -> Self {
        Self::of(bounds, self.runs_over(bounds))
    }

    pub fn bounds(&self) -> Bounds {
        bounds_of(self.first, self.end)
    }

    #[inline]
    pub fn has(&self, cell: Cell) -> bool {
        let column = cell.x - self.first.x;
        cell.cmpge(self.first).all()
            && cell.cmplt(self.end).all()
            && self.row(cell.y)[(column / WORD) as usize] >> (column % WORD) & 1 == 1
    }

    pub fn add(&mut self, runs: impl IntoIterator<Item = Run>) {
        runs.into_iter().for_each(|run| self.edit(run, |word, mask| *word |= mask));
    }

    pub fn remove(&mut self, runs: impl IntoIterator<Item = Run>) {
        runs.into_iter().for_each(|run| self.edit(run, |word, mask| *word &= !mask));
    }

    /// Makes the other grid's box the same here as there.
    pub fn paste(&mut self, other: &Self) {
        self.remove((other.first.y..other.end.y).map(|row| Run::new(row, other.first.x..other.end.x)));
        self.add(other.runs());
    }

    /// Row by row, from the left.
    pub fn runs(&self) -> impl Iterator<Item = Run> {
        self.runs_over(self.bounds())
    }

    pub fn runs_over(&self, bounds: Bounds) -> impl Iterator<Item = Run> {
        let columns = between(bounds.min.x, bounds.max.x);
        between(bounds.min.y, bounds.max.y).flat_map(move |row| self.runs_along(Run::new(row, columns.clone())))
    }

    /// The parts of a run that are in the set.
    #[inline]
    pub fn runs_along(&self, run: Run) -> impl Iterator<Item = Run> {
        let Run { row, mut first, end } = self.clip(run);
        std::iter::from_fn(move || {
            let start = self.next(true, Run { row, first, end })?;
            first = self.next(false, Run { row, first: start, end }).unwrap_or(end);
            Some(Run::new(row, start..first))
        })
    }

    /// The cells of a run that are further than `reach` from every cell of the set.
    pub fn beyond_reach(&self, mut run: Run, reach: f32) -> impl Iterator<Item = Cell> {
        std::iter::from_fn(move || {
            while run.first < run.end {
                let cell = run.start();
                let Some(end) = self.reached_until(cell, run.end, reach) else {
                    run.first += 1;
                    return Some(cell);
                };
                run.first = end;
            }
            None
        })
    }

    pub fn reaches(&self, cell: Cell, reach: f32) -> bool {
        self.reached_until(cell, cell.x + 1, reach).is_some()
    }

    /// If the set has a cell within `reach` of this one, a column up to which those after it are in reach too.
    fn reached_until(&self, cell: Cell, end: i32, reach: f32) -> Option<i32> {
        let reach = reach / CELL;
        (0..=reach as i32).find_map(|rise| {
            let half = (reach * reach - (rise * rise) as f32).sqrt() as i32;
            [cell.y - rise, cell.y + rise].into_iter().find_map(|row| {
                let first = self.next(true, self.clip(Run::new(row, cell.x - half..cell.x + half + 1)))?;
                let rest = self.clip(Run::new(row, first..end + half));
                Some(self.next(false, rest).unwrap_or(rest.end) + half)
            })
        })
    }

    /// Takes out and returns the cells that join this one side to side.
    pub fn take_region(&mut self, seed: Cell) -> Vec<Run> {
        let mut region = Vec::new();
        self.take_runs_touching(Run::of(seed), &mut region);
        let mut done = 0;
        while let Some(&run) = region.get(done) {
            self.take_runs_touching(Run { row: run.row - 1, ..run }, &mut region);
            self.take_runs_touching(Run { row: run.row + 1, ..run }, &mut region);
            done += 1;
        }
        region
    }

    pub fn into_regions(mut self) -> Vec<Vec<Run>> {
        let mut regions = Vec::new();
        for row in self.first.y..self.end.y {
            while let Some(column) = self.next(true, Run::new(row, self.first.x..self.end.x)) {
                regions.push(self.take_region(Cell::new(column, row)));
            }
        }
        regions
    }

    fn take_runs_touching(&mut self, run: Run, taken: &mut Vec<Run>) {
        let run = self.clip(run);
        while let Some(column) = self.next(true, run) {
            let end = self.next(false, Run::new(run.row, column..self.end.x)).unwrap_or(self.end.x);
            let whole = Run::new(run.row, self.start_of_run(Cell::new(column, run.row))..end);
            self.remove([whole]);
            taken.push(whole);
        }
    }

    fn start_of_run(&self, cell: Cell) -> i32 {
        let (words, column) = (self.row(cell.y), cell.x - self.first.x);
        let (mut index, mut gaps) = (column / WORD, !words[(column / WORD) as usize] & ((1 << (column % WORD)) - 1));
        while gaps == 0 && index > 0 {
            index -= 1;
            gaps = !words[index as usize];
        }
        self.first.x + (index + 1) * WORD - gaps.leading_zeros() as i32
    }

    /// The first column of a clipped run that is in the set, or is not.
    #[inline]
    fn next(&self, is_in: bool, run: Run) -> Option<i32> {
        let mut column = run.first;
        while column < run.end {
            let offset = (column - self.first.x) as u32;
            let word = self.row(run.row)[(offset / u64::BITS) as usize];
            let ahead = (if is_in { word } else { !word }) >> (offset % u64::BITS);
            if ahead != 0 {
                return Some(column + ahead.trailing_zeros() as i32).filter(|&found| found < run.end);
            }
            column += (u64::BITS - offset % u64::BITS) as i32;
        }
        None
    }

    #[inline]
    fn clip(&self, run: Run) -> Run {
        let end = if (self.first.y..self.end.y).contains(&run.row) { run.end.min(self.end.x) } else { i32::MIN };
        Run { row: run.row, first: run.first.max(self.first.x), end }
    }

    #[inline]
    fn row(&self, row: i32) -> &[u64] {
        &self.words[(row - self.first.y) as usize * self.words_per_row..]
    }

    #[inline]
    fn edit(&mut self, run: Run, change: impl Fn(&mut u64, u64)) {
        let Run { row, mut first, end } = self.clip(run);
        while first < end {
            let offset = (first - self.first.x) as u32;
            let count = ((end - first) as u32).min(u64::BITS - offset % u64::BITS);
            let index = (row - self.first.y) as usize * self.words_per_row + (offset / u64::BITS) as usize;
            change(&mut self.words[index], u64::MAX >> (u64::BITS - count) << (offset % u64::BITS));
            first += count as i32;
        }
    }
}
