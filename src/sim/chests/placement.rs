//! Where an earned chest lands: the legal place whose walking distance is closest to the nearest allowed.

use super::sealing::Seals;
use super::{Chest, Dropped};
use crate::geometry::{Bounds, Capsule, Vec2, direction};
use crate::nav::{Layer, Nav, Place, Space};
use crate::sim::astronaut::walker;
use crate::sim::bodies::Bodies;
use crate::zone::{RoomId, Tuning};
use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

const RING_STEP: f32 = 0.125;
const SPOKES: u32 = 64;
/// Keeps a place inside each limit, whoever rounds the numbers.
const HAIR: f32 = 0.01;

/// All that placement looks at.
pub(in crate::sim) struct Site<'a> {
    pub tuning: &'a Tuning,
    pub bodies: &'a Bodies,
    pub astronaut: Vec2,
    pub room: RoomId,
}

impl Site<'_> {
    pub(super) fn find(&self, chests: &[Chest], dropped: &[Dropped], nav: &mut Nav) -> Option<Vec2> {
        let tuning = &self.tuning.chests;
        let (actors, mut queue, field) = (self.actors(), self.candidates(), OnceCell::new());
        let mut seals = Seals::new(self, nav.space());
        let mut second_best = Vec::new();
        while let Some(Reverse(candidate)) = queue.pop() {
            let chest = Bounds::around(candidate.at(), tuning.size());
            if candidate.is_measured {
                let buries_item = dropped.iter().any(|item| chest.grown(HAIR).contains(item.at));
                if !buries_item && seals.is_harmless(chest, nav) {
                    return Some(candidate.at());
                }
                second_best.push(chest);
            } else if self.is_clear(chest, &actors, chests, nav.space()) {
                let router = nav.router(walker(&self.tuning.astronaut));
                let walk = if router.can_sweep(self.astronaut, candidate.at()) {
                    Some(self.astronaut.distance(candidate.at()))
                } else {
                    let field = field.get_or_init(|| router.flood(self.astronaut, tuning.farthest));
                    router.enter(field, candidate.at()).map(|leg| leg.length)
                };
                let walk = walk.filter(|walk| (tuning.nearest..=tuning.farthest).contains(walk));
                queue.extend(
                    walk.map(|walk| {
                        Reverse(Candidate { millimetres: millimetres(walk), is_measured: true, ..candidate })
                    }),
                );
            }
        }
        // A nook elsewhere is better than one around the astronaut, which would switch the spawns off.
        let open = second_best.iter().find(|&&chest| seals.lets_all_by(chest, nav));
        open.or_else(|| second_best.iter().find(|&&chest| !seals.cuts_off(chest, nav))).map(|chest| chest.center())
    }

    /// Rings around the astronaut. Those inside the nearest distance may be far enough by a detour.
    fn candidates(&self) -> BinaryHeap<Reverse<Candidate>> {
        let tuning = &self.tuning.chests;
        let spokes: Vec<Vec2> =
            (0..SPOKES).map(|spoke| direction(360.0 * spoke as f32 / SPOKES as f32 - 90.0)).collect();
        let outward = (0..)
            .map(|ring| tuning.nearest + HAIR + ring as f32 * RING_STEP)
            .take_while(|&radius| radius <= tuning.farthest.max(tuning.nearest + HAIR));
        let inward = (1..=3).map(|ring| tuning.nearest * (1.0 - ring as f32 / 8.0));
        let points = outward
            .chain(inward)
            .flat_map(|radius| spokes.iter().map(move |&spoke| (radius, self.astronaut + spoke * radius)));
        let candidate = |(order, (radius, at)): (u32, (f32, Vec2))| {
            let millimetres = millimetres(radius.max(tuning.nearest + HAIR));
            Reverse(Candidate { millimetres, order, is_measured: false, at: [at.x.to_bits(), at.y.to_bits()] })
        };
        (0..).zip(points).map(candidate).collect()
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
        space.locate(center) == Some(Place::Room(self.room))
            && actors
                .iter()
                .all(|&(at, radius)| chest.nearest(at).distance_squared(at) > (radius + HAIR) * (radius + HAIR))
            && space.fits(walker(&self.tuning.astronaut), center)
            && !space.crowds_box(Layer::Guard, chest, HAIR)
            && !chests.iter().any(|other| other.item().is_some() && other.bounds().overlaps(chest))
            && !map.rooms[self.room]
                .doors
                .iter()
                .flat_map(|&door| &map.doors[door].mouths)
                .any(|mouth| is_by_door(mouth.edge))
    }
}

/// Ordered by walking distance or, until that is measured, by the least that it could be.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    millimetres: u32,
    order: u32,
    is_measured: bool,
    at: [u32; 2],
}

impl Candidate {
    fn at(&self) -> Vec2 {
        self.at.map(f32::from_bits).into()
    }
}

fn millimetres(metres: f32) -> u32 {
    (metres * 1000.0).round() as u32
}
