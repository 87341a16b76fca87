//! Finds the pairs of discs that are close, in time that grows with the crowd and not with its square.

use crate::geometry::{Bounds, Vec2};

#[derive(Clone, Copy, Default)]
struct Disc {
    at: Vec2,
    radius: f32,
    index: u32,
}

/// Working space, kept between ticks only to save allocating it.
#[derive(Clone, Default)]
pub(super) struct Neighbours {
    discs: Vec<(Disc, u32)>,
    by_cell: Vec<Disc>,
    cell_starts: Vec<u32>,
    pairs: Vec<[u32; 2]>,
}

impl Neighbours {
    /// The pairs, by index, whose discs overlap. Their order depends only on the discs given.
    pub fn pairs(&mut self, discs: impl Iterator<Item = (Vec2, f32)>) -> &[[u32; 2]] {
        self.discs.clear();
        self.discs.extend((0..).zip(discs).map(|(index, (at, radius))| (Disc { at, radius, index }, 0)));
        if self.discs.len() < 2 {
            self.by_cell = self.discs.iter().map(|&(disc, _)| disc).collect();
            return &[];
        }
        let columns = self.sort_into_cells();
        let mut count = 0;
        for (position, disc) in self.by_cell.iter().enumerate() {
            let cell = self.discs[disc.index as usize].1 as usize;
            let start = |cell: usize| self.cell_starts[cell] as usize;
            // Each pair is met once: the rest of this cell and the next, then the three cells below.
            for others in [position + 1..start(cell + 2), start(cell + columns - 1)..start(cell + columns + 2)] {
                if self.pairs.len() < count + others.len() {
                    self.pairs.resize(2 * (count + others.len()), [0; 2]);
                }
                for other in &self.by_cell[others] {
                    // Writing first and counting after leaves no branch to mispredict.
                    let reach = disc.radius + other.radius;
                    self.pairs[count] = [disc.index, other.index];
                    count += usize::from(disc.at.distance_squared(other.at) < reach * reach);
                }
            }
        }
        &self.pairs[..count]
    }

    /// The index of each disc last given to `pairs`, row by row across the map.
    pub fn by_place(&self) -> impl Iterator<Item = usize> {
        self.by_cell.iter().map(|disc| disc.index as usize)
    }

    /// A counting sort, on a grid with a spare column at each side and a spare row below. Returns its width.
    fn sort_into_cells(&mut self) -> usize {
        let bounds = Bounds::of(self.discs.iter().map(|(disc, _)| disc.at));
        let widest = self.discs.iter().map(|(disc, _)| disc.radius).fold(0.0, |a, b| if a < b { b } else { a });
        let sparse = (bounds.size().x * bounds.size().y / (8 * self.discs.len()) as f32).sqrt();
        let scale = 1.0 / (2.0 * widest).max(sparse);
        let (columns, rows) = ((bounds.size().x * scale) as u32 + 3, (bounds.size().y * scale) as u32 + 2);
        self.cell_starts.clear();
        self.cell_starts.resize((columns * rows) as usize + 2, 0);
        for (disc, cell) in &mut self.discs {
            let place = (disc.at - bounds.min) * scale;
            *cell = place.y as u32 * columns + place.x as u32 + 1;
            self.cell_starts[*cell as usize] += 1;
        }
        let mut total = 0;
        for start in &mut self.cell_starts {
            total += *start;
            *start = total;
        }
        self.by_cell.resize(self.discs.len(), Disc::default());
        for &(disc, cell) in self.discs.iter().rev() {
            self.cell_starts[cell as usize] -= 1;
            self.by_cell[self.cell_starts[cell as usize] as usize] = disc;
        }
        columns as usize
    }
}
