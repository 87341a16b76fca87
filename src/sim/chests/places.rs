//! The places that are tried for a chest: rings around the astronaut, and places flush with whatever stands near.

use crate::geometry::{Bounds, Capsule, Vec2, direction};
use crate::nav::Space;
use crate::zone::ChestTuning;

/// Keeps a place inside each limit, whoever rounds the numbers.
pub(super) const HAIR: f32 = 0.01;
const SPOKES: u32 = 48;

#[derive(Clone, Copy)]
pub(super) struct Place {
    pub at: Vec2,
    /// In a straight line.
    pub distance: f32,
    /// That leaves no gap to hide in, so such a place is often legal where none near it is.
    pub is_flush: bool,
}

/// Nearest first. Those inside the nearest distance may be far enough by a detour.
pub(super) fn around(astronaut: Vec2, tuning: &ChestTuning, space: &Space) -> Vec<Place> {
    let first = (tuning.nearest + HAIR).min(tuning.farthest);
    let outward = (0..).map(|ring| first + ring as f32 * (0.1 + 0.008 * ring as f32));
    let mut rings = vec![0.65 * tuning.nearest, 0.85 * tuning.nearest];
    rings.extend(outward.take_while(|&radius| radius <= tuning.farthest));
    let spokes: Vec<Vec2> = (0..SPOKES).map(|spoke| direction(360.0 * spoke as f32 / SPOKES as f32 - 90.0)).collect();
    let walls = walls_near(astronaut, tuning, space);
    let mut places = Vec::new();
    for (ring, distance) in rings.into_iter().enumerate() {
        let flush =
            walls.iter().filter(|_| ring % 2 == 0).flat_map(|wall| along(wall, astronaut, distance, tuning.size()));
        places.extend(flush.map(|at| Place { at, distance, is_flush: true }));
        places.extend(spokes.iter().map(|&spoke| Place {
            at: astronaut + spoke * distance,
            distance,
            is_flush: false,
        }));
    }
    for at in space.chests().iter().flat_map(|&other| beside(other, tuning.size())) {
        let distance = at.distance(astronaut);
        places.extend((distance <= tuning.farthest - HAIR).then_some(Place { at, distance, is_flush: true }));
    }
    places.sort_by(|a, b| a.distance.total_cmp(&b.distance));
    places
}

/// The map's straight edges that are long enough to put a chest against.
fn walls_near(astronaut: Vec2, tuning: &ChestTuning, space: &Space) -> Vec<Capsule> {
    let (map, near) = (space.map(), Bounds::around(astronaut, tuning.size()).grown(tuning.farthest));
    let furniture = map.furniture.iter().filter(|piece| piece.shape.bounds().overlaps(near));
    let edges = map.walls.iter().copied().chain(furniture.flat_map(|piece| piece.shape.outline()));
    edges
        .filter(|edge| edge.bounds().overlaps(near) && edge.a.distance(edge.b) >= tuning.size().min_element())
        .collect()
}

/// Against the astronaut's side of a wall, at this distance from them.
fn along(wall: &Capsule, astronaut: Vec2, distance: f32, size: Vec2) -> impl Iterator<Item = Vec2> {
    let axis = (wall.b - wall.a).normalize();
    let height = axis.perp_dot(astronaut - wall.a);
    let (outward, stand_off) = (axis.perp() * height.signum(), axis.perp().abs().dot(size) / 2.0 + 2.0 * HAIR);
    let rise = stand_off - height.abs();
    let run = (distance * distance - rise * rise).max(0.0).sqrt();
    let places = [run, -run].map(|run| astronaut + outward * rise + axis * run);
    places.into_iter().filter(move |&at| run > 0.0 && wall.distance(at) < stand_off + HAIR)
}

fn beside(other: Bounds, size: Vec2) -> impl Iterator<Item = Vec2> {
    let step = (other.size() + size) / 2.0 + 2.0 * HAIR;
    let sides = [(1.0, 0.0), (1.0, 0.5), (1.0, -0.5), (0.0, 1.0), (0.5, 1.0), (-0.5, 1.0)].map(Vec2::from);
    sides.into_iter().flat_map(|side| [side, -side]).map(move |side| other.center() + side * step)
}
