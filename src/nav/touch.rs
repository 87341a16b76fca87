//! Where a route to the astronaut ends.

use super::Router;
use super::cells::{CELL, Run, cell_at, center_of};
use crate::geometry::{Bounds, Vec2};

/// The last cell of a wedge may be this far from its tip.
const WEDGE: f32 = 2.0 * CELL;

impl Router<'_> {
    /// The places where the footprint fits and touches the astronaut: the nearest one on each side that it could come
    /// from. There are two in a gap that is too narrow for it, and either may be in a sealed pocket.
    pub fn touching_spots(&self, astronaut: Vec2) -> Vec<Vec2> {
        let (space, footprint) = (self.space, self.footprint());
        let reach = space.touching_distance(footprint);
        let touches = |spot: &Vec2| spot.distance(astronaut) <= reach && space.is_line_clear(*spot, astronaut);
        let pushed_out = space.push_out(footprint, astronaut).filter(|spot| space.fits(footprint, *spot));
        let mut spots = Vec::from_iter(pushed_out.filter(touches));
        let around = Bounds::around(astronaut, Vec2::ZERO).grown(reach + WEDGE);
        if let [spot] = spots[..]
            && self.grid().has(cell_at(spot))
            && is_one_piece(self.grid().runs_over(around))
        {
            return spots;
        }
        for side in self.grid().window(around).into_regions() {
            let mut cells: Vec<Vec2> = side.iter().map(|run| center_of(run.nearest(cell_at(astronaut)))).collect();
            cells.retain(|cell| cell.distance(astronaut) <= reach + WEDGE);
            cells.sort_by(|a, b| a.distance_squared(astronaut).total_cmp(&b.distance_squared(astronaut)));
            if let Some(cell) = cells.into_iter().find(|&cell| space.is_line_clear(cell, astronaut))
                && !spots.iter().any(|&spot| self.can_sweep(spot, cell))
            {
                spots.extend(Some(self.close_in(cell, astronaut)).filter(touches));
            }
        }
        spots
    }

    /// As near as the footprint can slide.
    fn close_in(&self, mut at: Vec2, astronaut: Vec2) -> Vec2 {
        for stride in [CELL, CELL, CELL / 2.0, CELL / 4.0] {
            let next = self.space.slide(self.footprint(), at, (astronaut - at).clamp_length_max(stride));
            if next.distance_squared(astronaut) < at.distance_squared(astronaut) {
                at = next;
            }
        }
        at
    }
}

/// Whether each run lies under the one before it, as on open floor and along a wall.
fn is_one_piece(mut runs: impl Iterator<Item = Run>) -> bool {
    let Some(mut above) = runs.next() else { return true };
    runs.all(|run| {
        let above = std::mem::replace(&mut above, run);
        run.row == above.row + 1 && run.first < above.end && above.first < run.end
    })
}
