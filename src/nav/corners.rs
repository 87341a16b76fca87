//! The places where a shortest walk can turn: just outside each convex corner, and across each doorway.

use super::{Footprint, Layer, Place, Space};
use crate::geometry::{Bounds, Capsule, Vec2, degrees_of, direction};
use crate::zone::{RoomId, RoomKind};
use std::collections::BTreeMap;

/// Corners stand on a polygon drawn around the arc that the disc would follow. This is how far they may stick out,
/// which bounds both the error in a length and the slack that a gap needs.
pub(super) const STICK_OUT: f32 = 0.15;
const STAND_OFF: f32 = 0.01;
/// Lets a disc that touches a wall head for the corner at its far end.
const TANGENT_SLACK_DEGREES: f32 = 3.0;
const FINEST_STEP_DEGREES: f32 = 16.0;
const PORTAL_SPACING: f32 = 1.0;

/// A convex corner of something solid, or the whole of something round.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Vertex {
    at: Vec2,
    radius: f32,
    /// The outward directions that it faces run from this angle through `turn` more.
    first_normal: f32,
    turn: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub at: Vec2,
    /// The outward direction, scaled so that `is_tangent` needs no more than a dot product. Zero in a doorway.
    facing: Vec2,
    /// Within this distance, squared, a start may be inside the polygon, where tangents say nothing.
    near: f32,
    pub rooms: [RoomId; 2],
}

impl Corner {
    /// Whether a line along `offset` only grazes the solid here. A shortest walk uses no other.
    #[inline]
    pub fn is_tangent(&self, offset: Vec2) -> bool {
        let across = offset.dot(self.facing);
        across * across <= offset.length_squared()
    }

    #[inline]
    pub fn may_lead_to(&self, point: Vec2) -> bool {
        let offset = point - self.at;
        self.is_tangent(offset) | (offset.length_squared() < self.near)
    }
}

pub(super) fn vertices(space: &Space) -> Vec<Vertex> {
    let map = space.map();
    let mouths = map.doors.iter().flat_map(|door| &door.mouths).map(|mouth| mouth.edge);
    let mut all = vertices_of(map.walls.iter().copied());
    // A shut door can make a corner that an open one does not, and the reverse.
    let when_shut = vertices_of(map.walls.iter().copied().chain(mouths));
    let at_doors = |vertex: &Vertex| space.doors_over(Bounds::around(vertex.at, Vec2::ZERO)).next().is_some();
    let only_when_shut: Vec<Vertex> =
        when_shut.into_iter().filter(|vertex| at_doors(vertex) && !all.contains(vertex)).collect();
    all.extend(only_when_shut);
    all.extend(map.furniture.iter().flat_map(|piece| vertices_of(piece.shape.outline())));
    all
}

pub(super) fn vertices_of(solids: impl IntoIterator<Item = Capsule>) -> Vec<Vertex> {
    let mut vertices = Vec::new();
    let mut meetings: BTreeMap<(i32, i32), (Vec2, Vec<f32>)> = BTreeMap::new();
    for Capsule { a, b, radius } in solids {
        if radius > 0.0 {
            vertices.push(Vertex { at: a, radius, first_normal: 0.0, turn: 360.0 });
            continue;
        }
        for (end, other) in [(a, b), (b, a)] {
            let millimetres = (end * 1000.0).round().as_ivec2();
            meetings.entry(millimetres.into()).or_insert((end, Vec::new())).1.push(degrees_of(other - end));
        }
    }
    for (at, mut angles) in meetings.into_values() {
        angles.sort_by(f32::total_cmp);
        angles.push(angles[0] + 360.0);
        let open = angles.windows(2).find(|pair| pair[1] - pair[0] > 180.05);
        vertices.extend(open.map(|pair| Vertex {
            at,
            radius: 0.0,
            first_normal: pair[0] + 90.0,
            turn: pair[1] - pair[0] - 180.0,
        }));
    }
    vertices
}

/// The corners around these vertices at which the footprint could ever stand.
pub(super) fn around(space: &Space, vertices: &[Vertex], footprint: Footprint) -> Vec<Corner> {
    let mut corners = Vec::new();
    let mut steps = Vec::new();
    for vertex in vertices {
        let arc = vertex.radius + footprint.radius + STAND_OFF;
        let widest_step = 2.0 * libm::acosf(arc / (arc + STICK_OUT)).to_degrees();
        let count = (vertex.turn / widest_step.min(91.0)).ceil();
        let turn = vertex.turn / count;
        steps.extend((0..count as u32).map(|i| (vertex.first_normal + turn * (i as f32 + 0.5), turn)));
        while let Some((angle, turn)) = steps.pop() {
            let (normal, half) = (direction(angle), direction(turn / 2.0));
            let at = vertex.at + normal * (arc / half.x);
            if !space.is_always_blocked(footprint, at) {
                let (facing, side) =
                    (normal / direction(turn / 2.0 + TANGENT_SLACK_DEGREES).y, 2.0 * arc * half.y / half.x);
                corners.extend(rooms_at(space, footprint, at).map(|rooms| Corner {
                    at,
                    facing,
                    near: side * side,
                    rooms,
                }));
            } else if turn > FINEST_STEP_DEGREES {
                // Part of the arc may be free, and a route may end in the wedge where it meets the other solid.
                steps.extend([-1.0, 1.0].map(|side| (angle + side * turn / 4.0, turn / 2.0)));
            }
        }
    }
    corners
}

/// Corners across each doorway. Links stay within a room, and these belong to the rooms on both sides.
pub(super) fn portals(space: &Space, footprint: Footprint) -> Vec<Corner> {
    const PROBE: f32 = 0.1;
    let mut portals = Vec::new();
    for door in space.map().doors.iter().filter(|door| footprint.layer.can_use(door)) {
        let mut probes = Vec::new();
        for edge in door.mouths.iter().filter(|mouth| mouth.room == door.rooms[0]).map(|mouth| mouth.edge) {
            let count = (edge.a.distance(edge.b) / PROBE) as u32 | 1;
            probes.extend((0..count).map(|i| edge.a.lerp(edge.b, (i as f32 + 0.5) / count as f32)));
        }
        for run in probes.split(|&at| space.is_always_blocked(footprint, at) || space.is_under_furniture(at)) {
            let count = (run.len() as f32 * PROBE / PORTAL_SPACING).ceil() as usize;
            let spots = (0..count).map(|i| run[(2 * i + 1) * run.len() / (2 * count)]);
            portals.extend(spots.map(|at| Corner { at, facing: Vec2::ZERO, near: 0.0, rooms: door.rooms }));
        }
    }
    portals
}

/// The rooms whose corners a disc here may walk straight to: two, in or beside a doorway.
pub(super) fn rooms_of(space: &Space, footprint: Footprint, at: Vec2) -> Option<[RoomId; 2]> {
    let doors = &space.map().doors;
    match space.locate(at)? {
        Place::Doorway(door) => footprint.layer.can_use(&doors[door]).then_some(doors[door].rooms),
        Place::Room(room) => {
            let reach = footprint.radius + 2.0 * STICK_OUT;
            let mut near = space.doors_over(Bounds::around(at, Vec2::ZERO).grown(reach)).map(|door| &doors[door]);
            let beside = near.find(|door| {
                footprint.layer.can_use(door) && door.rooms.contains(&room) && door.nearest_mouth(at).1 < reach
            });
            Some(beside.map_or([room; 2], |door| door.rooms))
        }
    }
}

fn rooms_at(space: &Space, footprint: Footprint, at: Vec2) -> Option<[RoomId; 2]> {
    let is_allowed =
        |rooms: &[RoomId; 2]| footprint.layer != Layer::Crowd || space.map().rooms[rooms[0]].kind == RoomKind::Dynamic;
    rooms_of(space, footprint, at).filter(|rooms| is_allowed(rooms) && !space.is_under_furniture(at))
}
