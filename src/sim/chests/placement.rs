//! Where an earned chest lands: the legal place whose walking distance is closest to the nearest allowed.

use super::access::{Access, SPARE};
use super::places::{self, HAIR, Place};
use super::{Chest, Dropped, Loot};
use crate::geometry::{Bounds, Capsule, Vec2};
use crate::nav::{Field, Layer, Nav, Router, Space};
use crate::sim::astronaut::walker;
use crate::sim::director::SpawnSearch;
use crate::sim::enemies::Bodies;
use crate::zone::{ChestTuning, RoomId, Tuning};
use std::cell::{LazyCell, OnceCell};

/// A place this near one that was refused would nearly always be refused too, and is passed over.
const BESIDE: f32 = 0.25;

/// All that placement looks at.
pub(in crate::sim) struct ChestSearch<'a> {
    pub tuning: &'a Tuning,
    pub bodies: &'a Bodies,
    pub births: SpawnSearch<'a>,
    pub astronaut: Vec2,
    pub room: RoomId,
}

struct Candidate {
    place: Place,
    /// In millimetres. For a place out of sight it is only the least possible, until a search has measured it.
    walk: u32,
    is_measured: bool,
    to_wall: u32,
}

/// The shortest walk under `limit`. Ties go toward the walls, which keeps the way in down the middle, with room for
/// later chests on both sides.
fn take_best(candidates: &mut Vec<Candidate>, limit: u32) -> Option<Candidate> {
    let (index, best) = candidates.iter().enumerate().min_by_key(|(_, place)| (place.walk, place.to_wall))?;
    (best.walk < limit).then(|| candidates.remove(index))
}

impl ChestSearch<'_> {
    pub fn find(&self, Loot { chests, dropped }: &Loot, nav: &Nav) -> Option<Vec2> {
        let (space, actors, size) = (nav.space(), self.actors(), self.tuning.chests.size());
        let (router, field) = (nav.router(walker(&self.tuning.astronaut)), OnceCell::new());
        let keeps_ways_open = self.keeps_ways_open(space);
        let (mut candidates, mut refused) = (Vec::new(), Vec::<Vec2>::new());
        let mut places = places::around(self.astronaut, &self.tuning.chests, space).into_iter().peekable();
        while let Some(place) = places.next() {
            let chest = Bounds::around(place.at, size);
            if self.is_clear(chest, &actors, chests, space) && !buries(chest, dropped, space) {
                candidates.extend(self.candidate(place, router));
            }
            // No later place is a shorter walk than its straight distance.
            let settled = places.peek().map_or(u32::MAX, |next| millimetres(next.distance));
            while let Some(best) = take_best(&mut candidates, settled) {
                let Place { at, is_flush, .. } = best.place;
                if !best.is_measured {
                    let walk = self.walk_round_to(at, &field, router);
                    candidates.extend(walk.map(|walk| Candidate { walk, is_measured: true, ..best }));
                } else if is_flush || refused.iter().all(|other| other.distance(at) >= BESIDE) {
                    if keeps_ways_open(Bounds::around(at, size)) {
                        return Some(at);
                    }
                    refused.push(at);
                }
            }
        }
        None
    }

    /// The costly test of a place. What it needs is worked out only once some place gets this far.
    fn keeps_ways_open(&self, space: &Space) -> impl Fn(Bounds) -> bool {
        let (survey, walks) = (OnceCell::new(), LazyCell::new(|| self.births.walks_in()));
        move |chest| {
            let (is_cramped, access) = survey.get_or_init(|| {
                let is_cramped = self.births.is_floor_scarce();
                (is_cramped, Access::new(self.tuning, self.room, self.astronaut, space, is_cramped))
            });
            let is_allowed = || access.allows(chest, space.chests());
            if *is_cramped {
                !self.joins_another(chest, space) && is_allowed() && !self.stands_on_any(chest, &walks)
            } else {
                is_allowed()
            }
        }
    }

    fn candidate(&self, place: Place, router: Router) -> Option<Candidate> {
        let ChestTuning { nearest, farthest, .. } = self.tuning.chests;
        let is_in_sight = router.can_sweep(self.astronaut, place.at);
        if is_in_sight && place.distance < nearest {
            return None;
        }
        let walls = router.space().map().rooms[self.room].floor.edges();
        let to_wall = walls.map(|wall| wall.distance(place.at)).fold(farthest, f32::min);
        let walk = millimetres(place.distance.max(nearest + HAIR)) + u32::from(!is_in_sight);
        Some(Candidate { place, walk, is_measured: is_in_sight, to_wall: millimetres(to_wall) })
    }

    /// In millimetres, if it is within the allowed distances.
    fn walk_round_to(&self, at: Vec2, field: &OnceCell<Field>, router: Router) -> Option<u32> {
        let ChestTuning { nearest, farthest, .. } = self.tuning.chests;
        let leg = router.enter(field.get_or_init(|| router.flood(&[self.astronaut], farthest)), at, farthest)?;
        (leg.length >= nearest).then(|| millimetres(leg.length))
    }

    /// Whether the two would make a wall that the crowd must go round.
    fn joins_another(&self, chest: Bounds, space: &Space) -> bool {
        let gap = 2.0 * (self.tuning.largest_scheduled_radius() + SPARE);
        let near = space.chests().iter().filter(|other| other.grown(gap).overlaps(chest));
        near.flat_map(|other| other.edges()).any(|edge| chest.is_near(&edge, gap))
    }

    fn stands_on_any(&self, chest: Bounds, walks: &[Vec<Vec2>]) -> bool {
        let gap = self.tuning.largest_scheduled_radius() + HAIR;
        walks.iter().flat_map(|walk| walk.windows(2)).any(|leg| chest.is_near(&Capsule::segment(leg[0], leg[1]), gap))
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

/// Whether the chest would cover something that E works on.
fn buries(chest: Bounds, dropped: &[Dropped], space: &Space) -> bool {
    let mut things = dropped.iter().map(|item| &item.at).chain(&space.map().lockers).chain(&space.map().shuttle);
    things.any(|&at| chest.grown(HAIR).contains(at))
}

fn millimetres(metres: f32) -> u32 {
    (metres * 1000.0).round() as u32
}
