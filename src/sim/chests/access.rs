//! Whether a new chest would make a nook that the largest enemy cannot reach, or stand in the astronaut's way.
//!
//! Both are one question, asked of two footprints. The chest takes some cells of the footprint's clearance grid, and
//! may cut others off. Wherever the astronaut could be touched from those, they must still be touched from the cells
//! that are left. Each rounding is toward refusing the place.

use crate::geometry::{Bounds, Vec2};
use crate::nav::cells::{CELL, HALF_DIAGONAL, Run, area_of, near_box};
use crate::nav::{Grid, Space};
use crate::zone::{RoomId, Tuning};

/// A way past counts only with this much to spare on each side. A crowd jams in a tighter one.
pub(super) const SPARE: f32 = 0.1;
/// A way round that strays further than this from the chest is no way round.
const LONGEST_DETOUR: f32 = 6.0;
/// The same, where births hang on a few long walks.
const SHORT_DETOUR: f32 = 1.0;

/// The floor around the astronaut. Doors count as shut, since a way through one may not last, and their doorways as
/// places to stand, which keeps the way to each of them open.
pub(super) struct Access {
    standing: Grid,
    /// How near to a chest the cells of `standing` go.
    standing_gap: f32,
    detour: f32,
    largest: Mover,
    astronaut: Mover,
}

/// One footprint's view of that floor.
struct Mover {
    radius: f32,
    /// Where it fits with room to spare, and every cell in which it may fit at all.
    surely: Grid,
    maybe: Grid,
    /// From one of the first, it touches whoever stands this near. From one of the second, it may at this distance.
    sure_reach: f32,
    longest_reach: f32,
}

impl Access {
    pub fn new(tuning: &Tuning, room: RoomId, astronaut: Vec2, space: &Space, are_births_scarce: bool) -> Self {
        let (own, largest) = (tuning.astronaut.radius, tuning.largest_scheduled_radius());
        let within_reach =
            Bounds::around(astronaut, tuning.chests.size()).grown(tuning.chests.farthest + largest.max(own));
        let detour = if are_births_scarce { SHORT_DETOUR } else { LONGEST_DETOUR };
        let bounds = within_reach.grown(LONGEST_DETOUR);
        let mover = |radius: f32| Mover {
            radius,
            surely: space.clearance_in(room, radius + SPARE, bounds),
            maybe: space.clearance_in(room, radius - HALF_DIAGONAL, within_reach),
            // Footprints that overlap have no wall between them. An astronaut as small as a cell gets the benefit of the doubt.
            sure_reach: radius + SPARE + (own - HALF_DIAGONAL).max(3.0 * CELL - own),
            longest_reach: radius + own + tuning.combat.touch + 2.0 * HALF_DIAGONAL,
        };
        Self {
            standing: space.standing_room(room, own, bounds),
            standing_gap: own - HALF_DIAGONAL,
            detour,
            largest: mover(largest),
            astronaut: mover(own),
        }
    }

    pub fn allows(&self, chest: Bounds, others: &[Bounds]) -> bool {
        let movers = [&self.largest, &self.astronaut];
        // The first two tests are cheap, and turn most places away.
        movers.iter().all(|mover| !self.makes_nook_beside(mover, chest))
            && self.astronaut.can_reach_every_chest(chest, others)
            && movers.iter().all(|mover| !self.cuts_floor_off(mover, chest))
    }

    fn makes_nook_beside(&self, mover: &Mover, chest: Bounds) -> bool {
        let bounds = chest.grown(mover.radius + mover.longest_reach + mover.sure_reach + CELL);
        self.strands(mover, chest, &Grid::of(bounds, mover.taken_by(chest)), &mover.left_by(chest, bounds))
    }

    /// Of the floor that joins the chest's place, all but the largest piece that it leaves is cut off.
    fn cuts_floor_off(&self, mover: &Mover, chest: Bounds) -> bool {
        let bounds = chest.grown(mover.radius + self.detour);
        let mut floor = mover.left_by(chest, bounds);
        let beside = near_box(chest, mover.sure_reach + self.standing_gap + CELL);
        let seeds: Vec<Run> = beside.flat_map(|run| floor.runs_along(run)).collect();
        let mut pieces: Vec<Vec<Run>> = seeds.iter().map(|seed| floor.take_region(seed.start())).collect();
        pieces.sort_by_key(|piece| area_of(piece));
        let kept = Grid::of(bounds, pieces.pop().unwrap_or_default());
        self.strands(mover, chest, &Grid::of(bounds, mover.taken_by(chest).chain(pieces.concat())), &kept)
    }

    /// Whether the astronaut can stand anywhere that is within reach of `lost`, and not of `kept`.
    fn strands(&self, mover: &Mover, chest: Bounds, lost: &Grid, kept: &Grid) -> bool {
        let Some(bounds) = lost.runs().map(Run::bounds).reduce(Bounds::union) else { return false };
        let mut standing = self.standing.window(bounds.grown(mover.longest_reach));
        standing.remove(near_box(chest, self.standing_gap));
        let mut out_of_reach = standing.runs().flat_map(|run| kept.beyond_reach(run, mover.sure_reach));
        out_of_reach.any(|cell| lost.reaches(cell, mover.longest_reach))
    }
}

impl Mover {
    fn taken_by(&self, chest: Bounds) -> impl Iterator<Item = Run> {
        near_box(chest, self.radius).flat_map(|run| self.maybe.runs_along(run))
    }

    fn left_by(&self, chest: Bounds, bounds: Bounds) -> Grid {
        let mut floor = self.surely.window(bounds);
        floor.remove(near_box(chest, self.radius + SPARE));
        floor
    }

    /// Whether the new chest has a free side, and so does each one beside it that had one.
    fn can_reach_every_chest(&self, chest: Bounds, others: &[Bounds]) -> bool {
        let gap = self.radius + SPARE + CELL;
        let has_side = |floor: &Grid, chest| near_box(chest, gap).any(|run| floor.runs_along(run).next().is_some());
        let mut beside = others.iter().filter(|other| other.grown(2.0 * gap).overlaps(chest));
        let keeps_side = |&other: &Bounds| has_side(&self.left_by(chest, other.grown(gap)), other);
        keeps_side(&chest) && beside.all(|other| keeps_side(other) || !has_side(&self.surely, *other))
    }
}
