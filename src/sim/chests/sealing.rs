//! Whether a new chest would cut the astronaut off, or make a nook that the largest enemy cannot reach.
//!
//! Think of the path that a disc follows when rolled around the chest. If what is free of that path is one piece,
//! anything that could cross the chest's place can go round it, and nothing is sealed. Only otherwise are routes tried,
//! with a fence from the chest to each thing that it would close up against.

use super::ChestSearch;
use crate::geometry::{Bounds, Capsule, Vec2, direction};
use crate::nav::{Footprint, Layer, Nav, Router, Space};
use crate::sim::astronaut::walker;

/// Fine enough to notice any passage that a route could use.
const FINE: f32 = 0.05;
/// A chest is judged as if this much larger. A passage with no slack would hardly be one to a player, and would be
/// too fine for routes, or the next chest's check, to notice.
const SLACK: f32 = 0.16;
const COARSE: f32 = 0.25;
/// A way round that is longer than this is no way round.
const LONGEST_DETOUR: f32 = 200.0;
const LONGEST_PREFERRED_DETOUR: f32 = 40.0;
/// The searches that the preference for no nook may spend on one placement. The rules themselves have no such limit.
const SEARCHES_FOR_PREFERENCE: u32 = 3;

#[derive(Clone, Copy)]
enum Destination {
    /// A door's opening, or the shuttle.
    Exit(Vec2),
    Chest(Bounds),
}

pub(super) struct Seals {
    astronaut: Vec2,
    walker: Footprint,
    largest: Footprint,
    /// Each with whether it can be reached now, once that has been asked.
    destinations: Vec<(Destination, Option<bool>)>,
    searches_left: u32,
    /// A distance at which no chest lands, and a place there that the largest enemy comes from, once it is looked for.
    beyond_chests: f32,
    outside: Option<Option<Vec2>>,
}

impl Seals {
    pub fn new(search: &ChestSearch, space: &Space) -> Self {
        let (map, room) = (space.map(), &space.map().rooms[search.room]);
        let doors = room.doors.iter().map(|&door| Destination::Exit(map.doors[door].opening(search.room).middle()));
        let shuttle = room.floor.contains(map.shuttle).then_some(Destination::Exit(map.shuttle));
        let chests = space
            .chests()
            .iter()
            .filter(|chest| room.floor.contains(chest.center()))
            .map(|&chest| Destination::Chest(chest));
        Self {
            astronaut: search.astronaut,
            walker: walker(&search.tuning.astronaut),
            largest: Footprint { layer: Layer::Crowd, radius: search.tuning.largest_scheduled_radius() },
            destinations: doors.chain(shuttle).chain(chests).map(|destination| (destination, None)).collect(),
            searches_left: SEARCHES_FOR_PREFERENCE,
            beyond_chests: search.tuning.chests.farthest + 2.0,
            outside: None,
        }
    }

    /// Whether the chest is legal and makes no nook.
    pub fn is_harmless(&mut self, chest: Bounds, nav: &mut Nav) -> bool {
        let widest = self.largest.radius.max(self.walker.radius);
        if !nav.space().crowds_box(Layer::Crowd, chest, 2.0 * widest + SLACK) {
            return true;
        }
        let Surround { sides, fences } = surround(nav.space(), self.largest, chest.grown(SLACK));
        let is_split = sides.len() > 1;
        if (is_split && self.searches_left == 0) || nav.try_chest(chest, |space| self.has_nook_beside(chest, space)) {
            return false;
        }
        self.searches_left -= u32::from(is_split);
        let router = nav.router(self.largest).fenced(&fences);
        let is_joined = |&side: &Vec2| router.route(sides[0], side, LONGEST_PREFERRED_DETOUR).is_some();
        sides.iter().skip(1).all(is_joined) && !self.cuts_off(chest, nav)
    }

    fn has_nook_beside(&self, chest: Bounds, space: &Space) -> bool {
        let mut standing = ring(chest, self.walker.radius, COARSE).chain([self.astronaut]);
        standing.any(|at| space.fits(self.walker, at) && space.touching_spot(self.largest, at).is_none())
    }

    /// Whether the chest is legal, and the largest enemy can still get to the astronaut where they stand.
    pub fn lets_all_by(&mut self, chest: Bounds, nav: &mut Nav) -> bool {
        let Self { astronaut, largest, .. } = *self;
        let Some(spot) = nav.try_chest(chest, |space| space.touching_spot(largest, astronaut)) else { return false };
        let router = nav.router(largest);
        let is_open_floor =
            |&at: &Vec2| nav.space().fits(largest, at) && router.route(spot, at, LONGEST_PREFERRED_DETOUR).is_some();
        let around = (0..16).map(|spoke| astronaut + direction(22.5 * spoke as f32) * self.beyond_chests);
        let outside = *self.outside.get_or_insert_with(|| around.into_iter().find(is_open_floor));
        let fences = surround(nav.space(), largest, chest.grown(SLACK)).fences;
        outside.is_some_and(|outside| router.fenced(&fences).route(spot, outside, LONGEST_PREFERRED_DETOUR).is_some())
            && !self.cuts_off(chest, nav)
    }

    /// Whether an exit or a chest that the astronaut can reach now would be out of reach.
    pub fn cuts_off(&mut self, chest: Bounds, nav: &mut Nav) -> bool {
        let chest = chest.grown(SLACK);
        let Surround { sides, fences } = surround(nav.space(), self.walker, chest);
        let Self { astronaut, walker, .. } = *self;
        self.destinations.iter_mut().any(|(destination, is_reachable)| {
            // With nothing sealed, it can still cover the only free side of a chest next to it.
            let is_next_to = matches!(destination, Destination::Chest(other) if other.grown(2.0 * walker.radius + FINE).overlaps(chest));
            if (sides.len() == 1 && !is_next_to) || *is_reachable == Some(false) {
                return false;
            }
            let spots = nav.try_chest(chest, |space| destination.spots(space, walker));
            let router = nav.router(walker);
            !destination.is_reached(router.fenced(&fences), astronaut, spots)
                && *is_reachable.get_or_insert_with(|| destination.is_reached(router, astronaut, destination.spots(nav.space(), walker)))
        })
    }
}

impl Destination {
    /// Where to stand to use it.
    fn spots(self, space: &Space, walker: Footprint) -> Vec<Vec2> {
        match self {
            Self::Exit(opening) => Vec::from_iter(space.nearest_fit(walker, opening, 3.0 * walker.radius)),
            Self::Chest(chest) => surround(space, walker, chest).sides,
        }
    }

    /// A search fails soonest from the end that is shut in: the astronaut's for an exit, and otherwise the chest's.
    fn is_reached(self, router: Router, astronaut: Vec2, spots: Vec<Vec2>) -> bool {
        let ends = |spot| if matches!(self, Self::Exit(_)) { (astronaut, spot) } else { (spot, astronaut) };
        spots.into_iter().map(ends).any(|(from, to)| router.route(from, to, LONGEST_DETOUR).is_some())
    }
}

/// Points along the path of a disc rolled around the chest.
fn ring(chest: Bounds, radius: f32, spacing: f32) -> impl Iterator<Item = Vec2> {
    let radius = radius + 0.01;
    let arc_steps = (radius * std::f32::consts::FRAC_PI_2 / spacing).ceil() as u32;
    let arc: Vec<Vec2> = (0..arc_steps).map(|step| direction(90.0 * step as f32 / arc_steps as f32) * radius).collect();
    let corners = chest.corners();
    let mut points = Vec::new();
    for (side, facing) in [Vec2::NEG_X, Vec2::NEG_Y, Vec2::X, Vec2::Y].into_iter().enumerate() {
        let (from, to) = (corners[side], corners[(side + 1) % 4]);
        let steps = (from.distance(to) / spacing).ceil() as u32;
        points.extend(arc.iter().map(|&offset| from + facing.rotate(offset)));
        points.extend((0..steps).map(|step| from.lerp(to, step as f32 / steps as f32) + facing.perp() * radius));
    }
    points.into_iter()
}

/// How that path is broken up.
struct Surround {
    /// The middle of each piece on which the disc fits.
    sides: Vec<Vec2>,
    /// From the chest's centre to the middle of each piece on which it does not.
    fences: Vec<Capsule>,
}

fn surround(space: &Space, footprint: Footprint, chest: Bounds) -> Surround {
    let mut points: Vec<(Vec2, bool)> =
        ring(chest, footprint.radius, FINE).map(|at| (at, space.is_clear(footprint, at))).collect();
    let first_change = points.windows(2).position(|pair| pair[0].1 != pair[1].1).map_or(0, |index| index + 1);
    points.rotate_left(first_change);
    let middles = points.chunk_by(|a, b| a.1 == b.1).map(|piece| piece[piece.len() / 2]);
    let (free, blocked): (Vec<_>, Vec<_>) =
        middles.partition(|&(at, is_clear)| is_clear && space.is_floor(footprint.layer, at));
    Surround {
        sides: free.into_iter().map(|(at, _)| at).collect(),
        fences: blocked.into_iter().map(|(at, _)| Capsule::segment(chest.center(), at)).collect(),
    }
}
