//! The floor and everything solid on it.

use super::buckets::Buckets;
use super::corners::STICK_OUT;
use super::{Footprint, Layer};
use crate::geometry::{Bounds, Capsule, Sweep, Vec2, direction};
use crate::zone::{Door, DoorId, Map, RoomId, SEAM, Zone};
use std::collections::BTreeSet;
use std::sync::Arc;

/// Forgives rounding when a disc exactly touches a solid.
const SLOP: f32 = 1e-4;
/// A disc that is pushed out ends this far clear, so that it can slide on.
const SKIN: f32 = 0.002;
/// How much further than the widest footprint a question may reach.
const SPARE_REACH: f32 = STICK_OUT + 0.02;
const BUCKET: f32 = 2.0;

const STOPS_ALL_NOW: u8 = 0b111;
const STOPS_ALL_ALWAYS: u8 = 0b111_111;

#[derive(Clone, Copy, PartialEq)]
enum Owner {
    Map,
    Door(u16),
    /// A digest of its box.
    Chest(u32),
}

impl Owner {
    fn chest(bounds: Bounds) -> Self {
        Self::Chest(xxhash_rust::xxh3::xxh3_64(bounds.to_bits().map(u32::to_le_bytes).as_flattened()) as u32)
    }
}

#[derive(Clone)]
struct Solid {
    shape: Capsule,
    /// The middle and half the size of a box around it.
    middle: Vec2,
    extent: Vec2,
    stops: u8,
    owner: Owner,
}

impl Solid {
    fn new(shape: Capsule, stops: u8, owner: Owner) -> Self {
        let bounds = shape.bounds().grown(SKIN);
        Self { shape, middle: bounds.center(), extent: bounds.size() / 2.0, stops, owner }
    }

    /// Turns most solids away from a disc, with no branch or division.
    #[inline]
    fn may_stop(&self, stops: u8, at: Vec2, radius: f32) -> bool {
        let outside = (at - self.middle).abs() - self.extent;
        (self.stops & stops != 0) & (outside.x < radius) & (outside.y < radius)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    Room(RoomId),
    Doorway(DoorId),
}

#[derive(Clone)]
pub struct Space {
    zone: Arc<Zone>,
    /// Each cell lists the solids within `reach` of it.
    solids: Buckets<Solid>,
    reach: f32,
    places: Buckets<Place>,
    furniture: Buckets<u16>,
    open: Vec<bool>,
    chests: Vec<Bounds>,
    chests_by_place: Buckets<Bounds>,
}

impl Space {
    /// With every door open, and no chests.
    pub(super) fn new(zone: Arc<Zone>, widest: f32) -> Self {
        let map = &zone.map;
        let bounds = map.bounds.grown(1.0);
        let mut space = Self {
            zone: zone.clone(),
            solids: Buckets::new(bounds, BUCKET),
            reach: widest + SPARE_REACH,
            places: Buckets::new(bounds, BUCKET),
            furniture: Buckets::new(bounds, BUCKET),
            open: vec![true; map.doors.len()],
            chests: Vec::new(),
            chests_by_place: Buckets::new(bounds, BUCKET),
        };
        for shape in map.walls.iter().copied().chain(map.furniture.iter().flat_map(|piece| piece.shape.outline())) {
            space.insert(Solid::new(shape, STOPS_ALL_ALWAYS, Owner::Map));
        }
        for (index, piece) in map.furniture.iter().enumerate() {
            space.furniture.edit_over(piece.shape.bounds(), |cell| cell.push(index as u16));
        }
        for (id, room) in map.rooms.iter().enumerate() {
            space.places.edit_over(room.floor.bounds(), |cell| cell.push(Place::Room(id)));
        }
        for (id, door) in map.doors.iter().enumerate() {
            space.places.edit_over(door.floor.bounds().grown(SEAM), |cell| cell.push(Place::Doorway(id)));
            for mouth in &door.mouths {
                space.insert(Solid::new(mouth.edge, mouth_stops(door, space.open[id]), Owner::Door(id as u16)));
            }
        }
        space
    }

    /// For a zone with the same map.
    pub(super) fn set_zone(&mut self, zone: Arc<Zone>) {
        self.zone = zone;
    }

    fn insert(&mut self, solid: Solid) {
        self.solids.insert_along(solid.shape.a, solid.shape.b, solid.shape.radius + self.reach, &solid);
    }

    pub(super) fn zone(&self) -> &Zone {
        &self.zone
    }

    pub fn map(&self) -> &Map {
        &self.zone.map
    }

    pub fn is_open(&self, door: DoorId) -> bool {
        self.open[door]
    }

    pub fn chests(&self) -> &[Bounds] {
        &self.chests
    }

    pub(super) fn set_door(&mut self, id: DoorId, open: bool) {
        self.open[id] = open;
        let door = &self.zone.map.doors[id];
        self.solids.edit_over(door.floor.bounds().grown(self.reach + SEAM), |cell| {
            let mouths = cell.iter_mut().filter(|solid| solid.owner == Owner::Door(id as u16));
            mouths.for_each(|mouth| mouth.stops = mouth_stops(door, open));
        });
    }

    /// Returns the chests that came, and those that went.
    pub(super) fn set_chests(&mut self, chests: Vec<Bounds>) -> (Vec<Bounds>, Vec<Bounds>) {
        let (added, removed) = (not_among(&self.chests, &chests), not_among(&chests, &self.chests));
        for &chest in &removed {
            let is_kept = |solid: &Solid| solid.owner != Owner::chest(chest);
            self.solids.edit_over(chest.grown(self.reach + SEAM), |bucket| bucket.retain(is_kept));
            self.chests_by_place.edit_over(chest, |bucket| bucket.retain(|&other| other != chest));
        }
        for &chest in &added {
            self.chests_by_place.edit_over(chest, |bucket| bucket.push(chest));
            for edge in chest.edges() {
                self.insert(Solid::new(edge, STOPS_ALL_NOW, Owner::chest(chest)));
            }
        }
        self.chests = chests;
        (added, removed)
    }

    /// The room or doorway that holds a point, whatever stands there.
    pub fn locate(&self, point: Vec2) -> Option<Place> {
        let map = self.map();
        self.places.at(point).iter().copied().find(|place| match *place {
            Place::Room(room) => map.rooms[room].floor.contains(point),
            Place::Doorway(door) => map.doors[door].floor.distance(point) <= SEAM,
        })
    }

    /// The room that holds a point or, in a doorway, the nearer one.
    pub fn room_near(&self, point: Vec2) -> Option<RoomId> {
        self.locate(point).map(|place| match place {
            Place::Room(room) => room,
            Place::Doorway(door) => self.map().doors[door].nearest_mouth(point).0.room,
        })
    }

    pub(super) fn solids_over(&self, bounds: Bounds) -> impl Iterator<Item = &Capsule> {
        self.solids.over(bounds).filter(|solid| solid.stops & Layer::Crowd.now() != 0).map(|solid| &solid.shape)
    }

    fn is_under_furniture(&self, point: Vec2) -> bool {
        self.furniture.at(point).iter().any(|&piece| self.map().furniture[usize::from(piece)].shape.contains(point))
    }

    /// Whether the point is bare floor that this layer may stand on.
    pub fn is_floor(&self, layer: Layer, point: Vec2) -> bool {
        let allowed = match self.locate(point) {
            Some(Place::Room(room)) => layer.can_stand_in(&self.map().rooms[room]),
            Some(Place::Doorway(door)) => self.open[door] && layer.can_use(&self.map().doors[door]),
            None => false,
        };
        allowed
            && !self.is_under_furniture(point)
            && !self.chests_by_place.at(point).iter().any(|chest| chest.contains(point))
    }

    /// Whether the disc stands on its own kind of floor and overlaps nothing solid.
    pub fn fits(&self, footprint: Footprint, at: Vec2) -> bool {
        self.is_clear(footprint, at) && self.is_floor(footprint.layer, at)
    }

    /// As `fits`, for a point already known to be on floor.
    fn is_clear(&self, footprint: Footprint, at: Vec2) -> bool {
        self.is_clear_of(footprint.layer.now(), at, footprint.radius)
    }

    pub(super) fn is_always_blocked(&self, footprint: Footprint, at: Vec2) -> bool {
        !self.is_clear_of(footprint.layer.always(), at, footprint.radius)
    }

    fn is_clear_of(&self, stops: u8, at: Vec2, radius: f32) -> bool {
        !self.solids.at(at).iter().any(|solid| {
            let reach = solid.shape.radius + radius - SLOP;
            solid.may_stop(stops, at, radius) && solid.shape.nearest_on_spine(at).distance_squared(at) < reach * reach
        })
    }

    /// Whether the disc can go straight from one point to the other.
    pub fn can_sweep(&self, footprint: Footprint, from: Vec2, to: Vec2) -> bool {
        self.sweeps_past(footprint.layer.now(), from, to, footprint.radius)
    }

    /// Whether a shot or a hand could pass between two points.
    pub fn is_line_clear(&self, from: Vec2, to: Vec2) -> bool {
        self.sweeps_past(Layer::Walker.now(), from, to, 0.0)
    }

    fn sweeps_past(&self, stops: u8, from: Vec2, to: Vec2, radius: f32) -> bool {
        self.in_the_way(stops, from, to, &sweep(from, to, radius)).is_none()
    }

    #[inline]
    pub(super) fn in_the_way(&self, stops: u8, from: Vec2, to: Vec2, sweep: &Sweep) -> Option<&Capsule> {
        let is_hit = |solid: &&Solid| {
            (solid.stops & stops != 0) & sweep.passes_near(solid.middle, solid.extent) && sweep.hits(&solid.shape)
        };
        self.solids.find_along(from, to, is_hit).map(|solid| &solid.shape)
    }

    /// For a disc within `gap` of something, a place straight from there with as much of that gap as can be had.
    pub(super) fn step_clear(&self, footprint: Footprint, at: Vec2, gap: f32) -> Option<Vec2> {
        [gap, gap / 3.0]
            .into_iter()
            .find_map(|gap| {
                let (wider, mut clear, mut push) =
                    (Footprint { radius: footprint.radius + gap, ..footprint }, at, Vec2::ZERO);
                for _ in 0..16 {
                    push = self.deepest_push(wider, clear);
                    if push == Vec2::ZERO {
                        break;
                    }
                    clear += push;
                }
                // In a wedge or a narrow way it goes from side to side, and the middle is half a push back.
                clear -= push / 2.0;
                (clear == at || self.can_sweep(footprint, at, clear)).then_some(clear)
            })
            .filter(|&clear| clear != at)
    }

    /// Whether anything that stops this layer comes within `gap` of the box.
    pub fn crowds_box(&self, layer: Layer, bounds: Bounds, gap: f32) -> bool {
        let mut solids = self.solids.over(bounds.grown((gap - self.reach).max(0.0)));
        solids.any(|solid| solid.stops & layer.now() != 0 && bounds.is_near(&solid.shape, gap))
    }

    /// Where a disc ends when it tries to move by `step`, sliding along whatever it meets.
    pub fn slide(&self, footprint: Footprint, mut at: Vec2, step: Vec2) -> Vec2 {
        // Walls have no thickness here, so no stride may carry the centre across one.
        let longest = footprint.radius * 0.7;
        let strides = if step.length_squared() <= longest * longest {
            1
        } else {
            ((step.length() / longest) as u32).saturating_add(1)
        };
        let stride = step / strides as f32;
        for _ in 0..strides.min(256) {
            match self.push_out(footprint, at + stride) {
                Some(next) if next.distance_squared(at) <= footprint.radius * footprint.radius => at = next,
                _ => break,
            }
        }
        at
    }

    /// `None` where the disc is wedged, as in a gap that is too narrow.
    pub(super) fn push_out(&self, footprint: Footprint, mut at: Vec2) -> Option<Vec2> {
        for _ in 0..5 {
            let push = self.deepest_push(footprint, at);
            if push == Vec2::ZERO {
                return Some(at);
            }
            at += push;
        }
        None
    }

    /// Out of the solid that it is deepest in. Its neighbours along a wall then no longer touch, so seams do not catch.
    #[inline]
    fn deepest_push(&self, footprint: Footprint, at: Vec2) -> Vec2 {
        let (stops, mut deepest, mut push) = (footprint.layer.now(), 0.0, Vec2::ZERO);
        for solid in self.solids.at(at).iter().filter(|solid| solid.may_stop(stops, at, footprint.radius)) {
            let (away, reach) = (at - solid.shape.nearest_on_spine(at), solid.shape.radius + footprint.radius);
            if away.length_squared() < reach * reach {
                let distance = away.length();
                let depth = reach - distance;
                let out = if distance > 1e-6 { away / distance } else { Vec2::X } * (depth + SKIN);
                // A tie goes by direction, since the order of chests in a bucket depends on how they came and went.
                if depth > 0.0 && (depth, out.x, out.y) > (deepest, push.x, push.y) {
                    (deepest, push) = (depth, out);
                }
            }
        }
        push
    }

    /// A little inside the reach of contact with the astronaut, so that a body that gets there does touch.
    pub fn touching_distance(&self, footprint: Footprint) -> f32 {
        footprint.radius + self.zone.tuning.astronaut.radius + 0.9 * self.zone.tuning.combat.touch
    }

    /// `target` if the disc fits there, else the nearest place within `reach` that it does, with no wall between.
    pub fn nearest_fit(&self, footprint: Footprint, target: Vec2, reach: f32) -> Option<Vec2> {
        const RING_STEP: f32 = 0.06;
        const SPOKES: u32 = 32;
        let serves = |spot: &Vec2| self.fits(footprint, *spot) && self.is_line_clear(*spot, target);
        if let Some(spot) =
            self.push_out(footprint, target).filter(|spot| spot.distance(target) <= reach).filter(serves)
        {
            return Some(spot);
        }
        let spokes: [Vec2; SPOKES as usize] = std::array::from_fn(|i| direction(i as f32 * 360.0 / SPOKES as f32));
        let rings = (reach / RING_STEP).ceil().min(40.0) as u32;
        (1..=rings).find_map(|ring| {
            spokes.iter().map(|&spoke| target + spoke * (reach * ring as f32 / rings as f32)).find(serves)
        })
    }

    /// The rooms that open doors between dynamic rooms join to this one, itself first.
    pub fn connected_area(&self, room: RoomId) -> Vec<RoomId> {
        let map = self.map();
        let joined = |&room: &RoomId| {
            let doors =
                map.rooms[room].doors.iter().filter(|&&door| self.open[door] && map.doors[door].joins_dynamic_rooms);
            doors.map(move |&door| map.doors[door].other_room(room))
        };
        pathfinding::directed::bfs::bfs_reach(room, joined).collect()
    }
}

/// Each of `chests` that is not among `known`, once.
fn not_among(known: &[Bounds], chests: &[Bounds]) -> Vec<Bounds> {
    let mut known: BTreeSet<_> = known.iter().map(|chest| chest.to_bits()).collect();
    chests.iter().copied().filter(|chest| known.insert(chest.to_bits())).collect()
}

pub(super) fn sweep(from: Vec2, to: Vec2, radius: f32) -> Sweep {
    Sweep::new(from, to, (radius - SLOP).max(SLOP))
}

fn mouth_stops(door: &Door, open: bool) -> u8 {
    let stops = |layer: Layer| match (layer.can_use(door), open) {
        (false, _) => layer.now() | layer.always(),
        (true, false) => layer.now(),
        (true, true) => 0,
    };
    Layer::ALL.into_iter().map(stops).sum()
}
