//! Whether a new chest would cut the astronaut off, or make a nook that the largest enemy cannot reach.
//!
//! Think of the path that a disc follows when rolled around the chest. If what is free of that path is one piece,
//! anything that could cross the chest's place can go round it, and nothing is sealed. Only otherwise are routes tried.

use super::Site;
use crate::geometry::{Bounds, Vec2, direction};
use crate::nav::{Footprint, Layer, Nav, Router, Space};
use crate::sim::astronaut::walker;

/// Fine enough to notice any passage that a route could use.
const FINE: f32 = 0.05;
/// A chest is judged as if this much larger. A passage with no slack would hardly be one to a player, and would be
/// too fine for the next chest's check to notice.
const SLACK: f32 = 2.0 * FINE;
const COARSE: f32 = 0.25;
/// A way round that is longer than this is no way round.
const LONGEST_DETOUR: f32 = 200.0;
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
    destinations: Vec<Destination>,
    searches_left: u32,
}

impl Seals {
    pub fn new(site: &Site, space: &Space) -> Self {
        let (map, room) = (space.map(), &space.map().rooms[site.room]);
        let doors = room.doors.iter().map(|&door| Destination::Exit(map.doors[door].opening(site.room).middle()));
        let shuttle = room.floor.contains(map.shuttle).then_some(Destination::Exit(map.shuttle));
        let chests = space
            .chests()
            .iter()
            .filter(|chest| room.floor.contains(chest.center()))
            .map(|&chest| Destination::Chest(chest));
        Self {
            astronaut: site.astronaut,
            walker: walker(&site.tuning.astronaut),
            largest: Footprint { layer: Layer::Crowd, radius: site.tuning.largest_scheduled_radius() },
            destinations: doors.chain(shuttle).chain(chests).collect(),
            searches_left: SEARCHES_FOR_PREFERENCE,
        }
    }

    /// Whether the chest is legal and makes no nook.
    pub fn is_harmless(&mut self, chest: Bounds, nav: &mut Nav) -> bool {
        let widest = self.largest.radius.max(self.walker.radius);
        !nav.space().crowds_box(Layer::Crowd, chest, 2.0 * widest + SLACK)
            || (self.is_touchable_at(ring(chest, self.walker.radius, COARSE), chest, nav)
                && self.lets_all_by(chest, nav))
    }

    /// Whether the chest is legal, and the largest enemy can still get to the astronaut where they stand.
    pub fn lets_all_by(&mut self, chest: Bounds, nav: &mut Nav) -> bool {
        let padded = chest.grown(SLACK);
        let sides = free_pieces(nav.space(), self.largest, padded);
        let is_split = sides.len() > 1;
        if (is_split && self.searches_left == 0) || !self.is_touchable_at([self.astronaut].into_iter(), chest, nav) {
            return false;
        }
        self.searches_left -= u32::from(is_split);
        let are_joined = |router: Router| sides[1..].iter().all(|&side| are_connected(router, sides[0], side));
        (!is_split || nav.try_routes(padded, self.largest, are_joined)) && !self.cuts_off(chest, nav)
    }

    fn is_touchable_at(&self, mut places: impl Iterator<Item = Vec2>, chest: Bounds, nav: &mut Nav) -> bool {
        nav.try_chest(chest, |space| {
            places.all(|at| !space.fits(self.walker, at) || space.touching_spot(self.largest, at).is_some())
        })
    }

    /// Whether an exit or a chest that the astronaut can reach now would be out of reach.
    pub fn cuts_off(&self, chest: Bounds, nav: &mut Nav) -> bool {
        let chest = chest.grown(SLACK);
        let is_split = free_pieces(nav.space(), self.walker, chest).len() != 1;
        // With nothing sealed, it can still cover the only free side of a chest next to it.
        let is_at_risk = |destination: &&Destination| {
            is_split
                || matches!(destination, Destination::Chest(other) if other.grown(2.0 * self.walker.radius + FINE).overlaps(chest))
        };
        let mut lost: Vec<Destination> = self.destinations.iter().filter(is_at_risk).copied().collect();
        if !lost.is_empty() {
            nav.try_routes(chest, self.walker, |router| lost.retain(|&destination| !self.reaches(router, destination)));
        }
        lost.into_iter().any(|destination| self.reaches(nav.router(self.walker), destination))
    }

    fn reaches(&self, router: Router, destination: Destination) -> bool {
        let space = router.space();
        let spots = match destination {
            Destination::Exit(opening) => {
                Vec::from_iter(space.nearest_fit(self.walker, opening, 3.0 * self.walker.radius))
            }
            Destination::Chest(chest) => free_pieces(space, self.walker, chest),
        };
        spots.into_iter().any(|spot| are_connected(router, self.astronaut, spot))
    }
}

fn are_connected(router: Router, from: Vec2, to: Vec2) -> bool {
    router.route(from, to, LONGEST_DETOUR).is_some()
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

/// The middle of each unbroken piece of that path on which the disc fits.
fn free_pieces(space: &Space, footprint: Footprint, chest: Bounds) -> Vec<Vec2> {
    let mut points: Vec<(Vec2, bool)> =
        ring(chest, footprint.radius, FINE).map(|at| (at, space.is_clear(footprint, at))).collect();
    let first_blocked = points.iter().position(|&(_, is_free)| !is_free).unwrap_or(0);
    points.rotate_left(first_blocked);
    let pieces = points.split(|&(_, is_free)| !is_free).filter(|piece| !piece.is_empty());
    pieces.map(|piece| piece[piece.len() / 2].0).filter(|&middle| space.is_floor(footprint.layer, middle)).collect()
}
