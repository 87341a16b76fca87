//! Slow, obvious geometry to judge by. It reads the map's outlines, and calls nothing in `geometry` or `nav`.

use std::collections::BTreeSet;
use threat::geometry::{Frame, Shape, Vec2, vec2};
use threat::sim::Sim;
use threat::zone::{DoorState, Map, RoomKind};

/// Forgives rounding.
pub const HAIR: f32 = 0.002;

pub fn unit(degrees: f32) -> Vec2 {
    let radians = f64::from(degrees).to_radians();
    vec2(libm::cos(radians) as f32, libm::sin(radians) as f32)
}

pub fn point_to_segment(point: Vec2, a: Vec2, b: Vec2) -> f32 {
    let share = if a == b { 0.0 } else { ((point - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0) };
    point.distance(a + (b - a) * share)
}

pub fn segment_to_segment(a: Vec2, b: Vec2, c: Vec2, d: Vec2) -> f32 {
    let splits = |a: Vec2, b: Vec2, c: Vec2, d: Vec2| (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) < 0.0;
    if splits(a, b, c, d) && splits(c, d, a, b) {
        return 0.0;
    }
    let ends = point_to_segment(a, c, d).min(point_to_segment(b, c, d));
    ends.min(point_to_segment(c, a, b)).min(point_to_segment(d, a, b))
}

fn sides(outline: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    (0..outline.len()).map(|i| (outline[i], outline[(i + 1) % outline.len()]))
}

pub fn is_inside(outline: &[Vec2], point: Vec2) -> bool {
    let crosses = |&(a, b): &(Vec2, Vec2)| {
        (a.x > point.x) != (b.x > point.x) && point.y < a.y + (b.y - a.y) * (point.x - a.x) / (b.x - a.x)
    };
    sides(outline).filter(crosses).count() % 2 == 1
}

/// How far outside the view, grown by `margin`, a point is. Zero inside.
pub fn beyond_view(view: &Frame, margin: f32, point: Vec2) -> f32 {
    let (axis, offset) = (unit(view.angle()), point - view.center);
    let local = vec2(offset.dot(axis), offset.dot(axis.perp()));
    (local.abs() - view.size / 2.0 - margin).max(Vec2::ZERO).length()
}

pub fn room_at(map: &Map, point: Vec2) -> Option<usize> {
    map.rooms.iter().position(|room| is_inside(room.floor.points(), point))
}

/// A filled outline, a wall (two points) or a pillar (one point and a radius).
#[derive(Clone)]
pub struct Solid {
    outline: Vec<Vec2>,
    radius: f32,
    pub min: Vec2,
    pub max: Vec2,
}

impl Solid {
    pub fn new(outline: &[Vec2], radius: f32) -> Self {
        let min = outline.iter().fold(Vec2::MAX, |all, &point| all.min(point)) - radius;
        let max = outline.iter().fold(Vec2::MIN, |all, &point| all.max(point)) + radius;
        Self { outline: outline.into(), radius, min, max }
    }

    pub fn rectangle(center: Vec2, size: Vec2) -> Self {
        let corners = [vec2(-0.5, -0.5), vec2(0.5, -0.5), vec2(0.5, 0.5), vec2(-0.5, 0.5)];
        Self::new(&corners.map(|corner| center + corner * size), 0.0)
    }

    pub fn distance(&self, a: Vec2, b: Vec2) -> f32 {
        if is_inside(&self.outline, a) {
            return 0.0;
        }
        sides(&self.outline).map(|(c, d)| segment_to_segment(a, b, c, d)).fold(f32::MAX, f32::min) - self.radius
    }

    pub fn gap(&self, other: &Self) -> f32 {
        let one_way = |one: &Self, other: &Self| {
            sides(&one.outline).map(|(a, b)| other.distance(a, b)).fold(f32::MAX, f32::min) - one.radius
        };
        one_way(self, other).min(one_way(other, self))
    }

    fn stops(&self, a: Vec2, b: Vec2, radius: f32) -> bool {
        let (low, high) = (a.min(b) - radius, a.max(b) + radius);
        low.cmple(self.max).all() && high.cmpge(self.min).all() && self.distance(a, b) < radius - HAIR
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Mover {
    Astronaut,
    Crowd,
    Guard,
}

/// All that stops one kind of mover.
pub struct Solids(pub Vec<Solid>);

impl Solids {
    pub fn of(sim: &Sim, mover: Mover) -> Self {
        let (map, state) = (&sim.zone().map, sim.state());
        let mut all: Vec<Solid> = map.walls.iter().map(|wall| Solid::new(&[wall.a, wall.b], 0.0)).collect();
        all.extend(map.furniture.iter().map(|piece| match &piece.shape {
            Shape::Polygon(polygon) => Solid::new(polygon.points(), 0.0),
            Shape::Disc { center, radius } => Solid::new(&[*center], *radius),
        }));
        for door in &map.doors {
            let is_dynamic = door.rooms.iter().all(|&room| map.rooms[room].kind == RoomKind::Dynamic);
            let may_use = mover == Mover::Astronaut || (mover == Mover::Crowd && is_dynamic);
            if !may_use || state.visit.doors.state(door) != DoorState::Open {
                all.extend(door.mouths.iter().map(|mouth| Solid::new(&[mouth.edge.a, mouth.edge.b], 0.0)));
            }
        }
        let chests = state.visit.loot.chests.iter().filter(|chest| chest.is_solid());
        all.extend(chests.map(|chest| Solid::rectangle(chest.at, chest.size)));
        Self(all)
    }

    pub fn fits(&self, at: Vec2, radius: f32) -> bool {
        self.lets_pass(at, at, radius)
    }

    pub fn lets_pass(&self, from: Vec2, to: Vec2, radius: f32) -> bool {
        !self.0.iter().any(|solid| solid.stops(from, to, radius))
    }

    /// The length of a walk through these points, if the disc can make it.
    pub fn walk(&self, from: Vec2, points: &[Vec2], radius: f32) -> Option<f32> {
        let starts = [&from].into_iter().chain(points);
        starts.zip(points).map(|(&a, &b)| self.lets_pass(a, b, radius).then(|| a.distance(b))).sum()
    }

    /// The points of a 5 cm grid that the disc can walk to, no further out than `extent`.
    pub fn flood(&self, from: Vec2, radius: f32, extent: f32) -> Vec<Vec2> {
        let place = |(x, y): (i32, i32)| from + vec2(x as f32, y as f32) * 0.05;
        let (mut seen, mut open, mut reached) = (BTreeSet::from([(0, 0)]), vec![(0, 0)], vec![from]);
        while let Some((x, y)) = open.pop() {
            for next in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)] {
                if place(next).distance(from) <= extent && seen.insert(next) && self.fits(place(next), radius) {
                    open.push(next);
                    reached.push(place(next));
                }
            }
        }
        reached
    }
}

/// True shortest walks to one goal, to about a centimetre: a visibility graph over 32 points around every vertex.
pub struct Reference<'a> {
    solids: &'a Solids,
    radius: f32,
    /// Each point that has a walk, with its length.
    settled: Vec<(Vec2, f32)>,
}

impl<'a> Reference<'a> {
    pub fn new(solids: &'a Solids, radius: f32, goal: Vec2) -> Self {
        const SIDES: usize = 32;
        let mut open = vec![(goal, 0.0)];
        for solid in &solids.0 {
            let reach = (solid.radius + radius) / unit(180.0 / SIDES as f32).x;
            let around =
                |&vertex: &Vec2| (0..SIDES).map(move |i| vertex + unit(360.0 * i as f32 / SIDES as f32) * reach);
            let points = solid.outline.iter().flat_map(around).filter(|&at| solids.fits(at, radius));
            open.extend(points.map(|at| (at, f32::INFINITY)));
        }
        let mut settled = Vec::new();
        while let Some(nearest) = (0..open.len()).min_by(|&i, &j| f32::total_cmp(&open[i].1, &open[j].1)) {
            let (at, length) = open.swap_remove(nearest);
            for (other, best) in &mut open {
                if length + at.distance(*other) < *best && solids.lets_pass(at, *other, radius) {
                    *best = length + at.distance(*other);
                }
            }
            settled.extend(length.is_finite().then_some((at, length)));
        }
        Self { solids, radius, settled }
    }

    pub fn length(&self, from: Vec2) -> Option<f32> {
        let mut ways: Vec<_> = self.settled.iter().map(|&(at, rest)| (at, rest + at.distance(from))).collect();
        ways.sort_by(|a, b| a.1.total_cmp(&b.1));
        ways.into_iter().find(|&(at, _)| self.solids.lets_pass(from, at, self.radius)).map(|(_, length)| length)
    }
}
