//! Where an earned chest lands: the legal place whose walking distance is closest to the nearest allowed.

use super::sealing::Seals;
use super::{Chest, Dropped};
use crate::geometry::{Bounds, Capsule, Vec2, direction};
use crate::nav::{Field, Layer, Nav, Space};
use crate::sim::astronaut::walker;
use crate::sim::bodies::Bodies;
use crate::zone::{ChestTuning, RoomId, Tuning};
use std::cell::OnceCell;

const SPOKES: u32 = 48;
/// Keeps a place inside each limit, whoever rounds the numbers.
const HAIR: f32 = 0.01;

/// All that placement looks at.
pub(in crate::sim) struct ChestSearch<'a> {
    pub tuning: &'a Tuning,
    pub bodies: &'a Bodies,
    pub astronaut: Vec2,
    pub room: RoomId,
}

impl ChestSearch<'_> {
    pub(super) fn find(&self, chests: &[Chest], dropped: &[Dropped], nav: &mut Nav) -> Option<Vec2> {
        let (actors, field, size) = (self.actors(), OnceCell::new(), self.tuning.chests.size());
        let mut seals = Seals::new(self, nav.space());
        let (mut measured, mut second_best, mut failures) = (Vec::new(), Vec::new(), Failures::default());
        let mut rings = self.rings().peekable();
        while let Some(ring) = rings.next() {
            let clear = self
                .spokes(ring)
                .map(|at| Bounds::around(at, size))
                .filter(|&chest| self.is_clear(chest, &actors, chests, nav.space()));
            measured.extend(clear.filter_map(|chest| Some((self.walk_to(chest.center(), &field, nav)?, chest))));
            // No place on a later ring is a shorter walk than that ring's radius.
            let settled = rings.peek().map_or(u32::MAX, |&next| millimetres(next));
            // Ties go toward the walls. That keeps the way in down the middle, with room for later chests on both sides.
            let walls = || nav.space().map().rooms[self.room].floor.edges();
            let to_wall = |chest: Bounds| {
                walls().map(|wall| millimetres(wall.distance(chest.center()).min(self.tuning.chests.farthest))).min()
            };
            measured.sort_by_cached_key(|&(walk, chest)| (walk, to_wall(chest)));
            for (_, chest) in measured.drain(..measured.partition_point(|&(walk, _)| walk < settled)) {
                let buries_item = dropped.iter().any(|item| chest.grown(HAIR).contains(item.at));
                if !buries_item && failures.passes(chest, |chest| seals.is_harmless(chest, nav)) {
                    return Some(chest.center());
                }
                second_best.push(chest);
            }
        }
        // A nook elsewhere is better than one around the astronaut, which would switch the spawns off.
        let open = Failures::first_to_pass(&second_best, |chest| seals.lets_all_by(chest, nav));
        open.or_else(|| Failures::first_to_pass(&second_best, |chest| !seals.cuts_off(chest, nav))).map(Bounds::center)
    }

    /// Radii, rising, and further apart as they go. Those inside the nearest distance may be far enough by a detour.
    fn rings(&self) -> impl Iterator<Item = f32> {
        let ChestTuning { nearest, farthest, .. } = self.tuning.chests;
        let outward = (0..).map(move |ring| nearest + HAIR + ring as f32 * (0.1 + 0.008 * ring as f32));
        [0.65 * nearest, 0.85 * nearest]
            .into_iter()
            .chain(outward.take_while(move |&radius| radius <= farthest.max(nearest + HAIR)))
    }

    fn spokes(&self, radius: f32) -> impl Iterator<Item = Vec2> {
        (0..SPOKES).map(move |spoke| self.astronaut + direction(360.0 * spoke as f32 / SPOKES as f32 - 90.0) * radius)
    }

    /// In millimetres, if it is within the allowed distances.
    fn walk_to(&self, at: Vec2, field: &OnceCell<Field>, nav: &Nav) -> Option<u32> {
        let (router, ChestTuning { nearest, farthest, .. }) =
            (nav.router(walker(&self.tuning.astronaut)), &self.tuning.chests);
        let walk = if router.can_sweep(self.astronaut, at) {
            self.astronaut.distance(at)
        } else {
            router.enter(field.get_or_init(|| router.flood(self.astronaut, *farthest)), at)?.length
        };
        (*nearest..=*farthest).contains(&walk).then(|| millimetres(walk))
    }

    fn actors(&self) -> Vec<(Vec2, f32)> {
        let reach = self.tuning.chests.farthest + self.tuning.chests.size().length();
        let mut actors = vec![(self.astronaut, self.tuning.astronaut.radius)];
        self.bodies.each(|body| {
            if body.at.distance(self.astronaut) < reach + body.radius {
                actors.push((body.at, body.radius));
            }
        });
        actors
    }

    fn is_clear(&self, chest: Bounds, actors: &[(Vec2, f32)], chests: &[Chest], space: &Space) -> bool {
        let (map, center) = (space.map(), chest.center());
        let is_by_door = |edge: Capsule| chest.is_near(&edge, self.tuning.chests.door_clearance + HAIR);
        actors.iter().all(|&(at, radius)| chest.nearest(at).distance_squared(at) > (radius + HAIR) * (radius + HAIR))
            && space.fits(walker(&self.tuning.astronaut), center)
            && map.rooms[self.room].floor.contains(center)
            && !space.crowds_box(Layer::Guard, chest, HAIR)
            && !chests.iter().any(|other| other.item().is_some() && other.bounds().overlaps(chest))
            && !map.rooms[self.room]
                .doors
                .iter()
                .flat_map(|&door| &map.doors[door].mouths)
                .any(|mouth| is_by_door(mouth.edge))
    }
}

/// Places that have failed a costly test. Those right beside them would nearly always fail it too, and are passed over.
#[derive(Default)]
struct Failures(Vec<Vec2>);

impl Failures {
    const BESIDE: f32 = 0.3;

    fn passes(&mut self, chest: Bounds, test: impl FnOnce(Bounds) -> bool) -> bool {
        if self.0.iter().any(|failed| failed.distance_squared(chest.center()) < Self::BESIDE * Self::BESIDE) {
            return false;
        }
        let passes = test(chest);
        self.0.extend((!passes).then(|| chest.center()));
        passes
    }

    fn first_to_pass(chests: &[Bounds], mut test: impl FnMut(Bounds) -> bool) -> Option<Bounds> {
        let mut failures = Self::default();
        chests.iter().copied().find(|&chest| failures.passes(chest, &mut test))
    }
}

fn millimetres(metres: f32) -> u32 {
    (metres * 1000.0).round() as u32
}
