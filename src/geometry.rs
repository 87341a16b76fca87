//! Vectors, shapes, sweeps and ticks. Units are metres, seconds and degrees, with y down.

pub use glam::{Vec2, vec2};
use serde::Serialize;

pub type Ticks = u32;
pub const TICKS_PER_SECOND: Ticks = 60;
pub const TICK_SECONDS: f32 = 1.0 / TICKS_PER_SECOND as f32;

pub fn ticks(seconds: f64) -> Ticks {
    (seconds * f64::from(TICKS_PER_SECOND)).round() as Ticks
}

pub fn seconds(ticks: Ticks) -> f64 {
    f64::from(ticks) / f64::from(TICKS_PER_SECOND)
}

/// `7:05` for 425 seconds.
pub fn clock_text(ticks: Ticks) -> String {
    let whole = ticks / TICKS_PER_SECOND;
    format!("{}:{:02}", whole / 60, whole % 60)
}

/// As `clock_text`, rounded up, for a time that has still to come or to run out.
pub fn due_text(time: Ticks) -> String {
    clock_text(time.saturating_add(TICKS_PER_SECOND - 1))
}

/// The unit vector turned this far from +x toward +y.
pub fn direction(degrees: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(degrees.to_radians());
    vec2(cos, sin)
}

pub fn degrees_of(vector: Vec2) -> f32 {
    libm::atan2f(vector.y, vector.x).to_degrees()
}

/// The same angle, from -180 to 180.
pub fn wrap_degrees(degrees: f32) -> f32 {
    degrees - 360.0 * (degrees / 360.0).round()
}

/// `vector` in a frame whose x axis is the unit vector `axis`.
pub fn unrotate(axis: Vec2, vector: Vec2) -> Vec2 {
    vec2(axis.dot(vector), axis.perp_dot(vector))
}

#[inline]
pub fn nearest_on_segment(a: Vec2, b: Vec2, point: Vec2) -> Vec2 {
    let along = b - a;
    let (ahead, full) = ((point - a).dot(along), along.length_squared());
    if ahead <= 0.0 {
        a
    } else if ahead >= full {
        b
    } else {
        a + along * (ahead / full)
    }
}

/// How far along `a`-`b`, from 0 to 1, it crosses `c`-`d`.
pub fn crossing(a: Vec2, b: Vec2, c: Vec2, d: Vec2) -> Option<f32> {
    let turn = (b - a).perp_dot(d - c);
    let (here, there) = ((c - a).perp_dot(d - c) / turn, (c - a).perp_dot(b - a) / turn);
    ((0.0..=1.0).contains(&here) && (0.0..=1.0).contains(&there)).then_some(here)
}

/// A box on the map's axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: Vec2,
    pub max: Vec2,
}

impl Bounds {
    pub fn around(center: Vec2, size: Vec2) -> Self {
        Self { min: center - size / 2.0, max: center + size / 2.0 }
    }

    pub fn of(points: impl IntoIterator<Item = Vec2>) -> Self {
        let nothing = Self { min: Vec2::MAX, max: Vec2::MIN };
        points.into_iter().fold(nothing, |all, point| Self { min: all.min.min(point), max: all.max.max(point) })
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn grown(self, by: f32) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    pub fn center(self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmple(self.max).all()
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    pub fn nearest(self, point: Vec2) -> Vec2 {
        point.max(self.min).min(self.max)
    }

    pub fn distance(self, point: Vec2) -> f32 {
        self.nearest(point).distance(point)
    }

    /// For a key that tells boxes apart.
    pub fn to_bits(self) -> [u32; 4] {
        [self.min.x, self.min.y, self.max.x, self.max.y].map(f32::to_bits)
    }

    pub fn corners(self) -> [Vec2; 4] {
        [self.min, vec2(self.max.x, self.min.y), self.max, vec2(self.min.x, self.max.y)]
    }

    pub fn edges(self) -> [Capsule; 4] {
        let corners = self.corners();
        [0, 1, 2, 3].map(|i| Capsule::segment(corners[i], corners[(i + 1) % 4]))
    }

    /// Whether the capsule comes within `gap` of the box.
    pub fn is_near(self, capsule: &Capsule, gap: f32) -> bool {
        self.grown(gap).overlaps(capsule.bounds())
            && (self.contains(capsule.a)
                || self.edges().iter().any(|edge| Sweep::new(edge.a, edge.b, gap).hits(capsule)))
    }
}

/// A rotated rectangle. Its x axis is turned `angle` from the map's +x toward +y.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Frame {
    pub center: Vec2,
    pub size: Vec2,
    angle: f32,
    #[serde(skip)]
    axis: Vec2,
}

impl Frame {
    pub fn new(center: Vec2, size: Vec2, angle: f32) -> Self {
        Self { center, size, angle, axis: direction(angle) }
    }

    pub fn angle(&self) -> f32 {
        self.angle
    }

    pub fn axis(&self) -> Vec2 {
        self.axis
    }

    pub fn grown(self, by: f32) -> Self {
        Self { size: self.size + 2.0 * by, ..self }
    }

    pub fn to_local(&self, point: Vec2) -> Vec2 {
        unrotate(self.axis, point - self.center)
    }

    pub fn to_map(&self, local: Vec2) -> Vec2 {
        self.center + self.axis.rotate(local)
    }

    pub fn contains(&self, point: Vec2) -> bool {
        (self.to_local(point).abs() * 2.0).cmple(self.size).all()
    }

    pub fn distance(&self, point: Vec2) -> f32 {
        Bounds::around(Vec2::ZERO, self.size).distance(self.to_local(point))
    }

    /// Where a ray from a point inside leaves the rectangle.
    pub fn exit(&self, from: Vec2, heading: Vec2) -> Vec2 {
        let (start, along) = (self.to_local(from), unrotate(self.axis, heading));
        let room = (self.size / 2.0 - start * along.signum()) / along.abs().max(Vec2::splat(1e-6));
        from + heading * room.min_element()
    }

    pub fn corners(&self) -> [Vec2; 4] {
        Bounds::around(Vec2::ZERO, self.size).corners().map(|corner| self.to_map(corner))
    }
}

/// All points within `radius` of a segment. A wall has no radius; a pillar has no length.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capsule {
    pub a: Vec2,
    pub b: Vec2,
    pub radius: f32,
}

impl Capsule {
    pub fn segment(a: Vec2, b: Vec2) -> Self {
        Self { a, b, radius: 0.0 }
    }

    pub fn disc(center: Vec2, radius: f32) -> Self {
        Self { a: center, b: center, radius }
    }

    #[inline]
    pub fn nearest_on_spine(&self, point: Vec2) -> Vec2 {
        nearest_on_segment(self.a, self.b, point)
    }

    pub fn distance(&self, point: Vec2) -> f32 {
        self.nearest_on_spine(point).distance(point) - self.radius
    }

    pub fn middle(&self) -> Vec2 {
        (self.a + self.b) / 2.0
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::of([self.a, self.b]).grown(self.radius)
    }
}

/// A disc moving in a straight line, ready to be tried against many capsules.
pub struct Sweep {
    from: Vec2,
    axis: Vec2,
    length: f32,
    radius: f32,
}

impl Sweep {
    pub fn new(from: Vec2, to: Vec2, radius: f32) -> Self {
        let length = from.distance(to);
        let axis = if length > 1e-6 { (to - from) / length } else { Vec2::X };
        Self { from, axis, length, radius }
    }

    /// Whether its line, however long, comes near a box with this middle and half size.
    #[inline]
    pub fn passes_near(&self, middle: Vec2, extent: Vec2) -> bool {
        self.axis.perp_dot(middle - self.from).abs() <= self.axis.perp().abs().dot(extent) + self.radius
    }

    #[inline]
    pub fn hits(&self, capsule: &Capsule) -> bool {
        let reach = self.radius + capsule.radius;
        let (a, b) = (unrotate(self.axis, capsule.a - self.from), unrotate(self.axis, capsule.b - self.from));
        // The box around the capsule's spine against the box around the sweep, by their centres and half sizes.
        let (apart, half) =
            ((a + b - vec2(self.length, 0.0)).abs(), (a - b).abs() + vec2(self.length, 0.0) + 2.0 * reach + 1e-3);
        (apart.x <= half.x) & (apart.y <= half.y) && self.comes_within(a, b, reach)
    }

    /// `a` and `b` are in the sweep's own frame, where it runs along the x axis from the origin.
    fn comes_within(&self, a: Vec2, b: Vec2, reach: f32) -> bool {
        if a.y * b.y <= 0.0 && a.y != b.y && (0.0..=self.length).contains(&(a.x + (b.x - a.x) * a.y / (a.y - b.y))) {
            return true;
        }
        let near = |offset: Vec2| offset.length_squared() < reach * reach;
        let end = vec2(self.length, 0.0);
        [a, b].iter().any(|tip| near(vec2(tip.x - tip.x.clamp(0.0, self.length), tip.y)))
            || [Vec2::ZERO, end].iter().any(|&tip| near(nearest_on_segment(a, b, tip) - tip))
    }
}

/// A simple polygon, wound so that its inside is on the `perp` side of each edge.
#[derive(Clone, Debug, PartialEq)]
pub struct Polygon {
    points: Vec<Vec2>,
    bounds: Bounds,
}

impl Polygon {
    pub fn new(mut points: Vec<Vec2>) -> Self {
        points.dedup_by(|a, b| a.distance(*b) < 1e-3);
        if points.len() > 1 && points[0].distance(points[points.len() - 1]) < 1e-3 {
            points.pop();
        }
        let mut polygon = Self { bounds: Bounds::of(points.iter().copied()), points };
        if polygon.area() < 0.0 {
            polygon.points.reverse();
        }
        // One starting corner, so that the same outline plays the same however it was drawn.
        let order = |a: &Vec2, b: &Vec2| a.y.total_cmp(&b.y).then(a.x.total_cmp(&b.x));
        let first = (0..polygon.points.len()).min_by(|&i, &j| order(&polygon.points[i], &polygon.points[j]));
        polygon.points.rotate_left(first.unwrap_or(0));
        polygon
    }

    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    pub fn area(&self) -> f32 {
        let origin = self.bounds.min;
        self.edges().map(|edge| (edge.a - origin).perp_dot(edge.b - origin)).sum::<f32>() / 2.0
    }

    pub fn edges(&self) -> impl Iterator<Item = Capsule> + '_ {
        let next = self.points.iter().skip(1).chain(self.points.first());
        self.points.iter().zip(next).map(|(&a, &b)| Capsule::segment(a, b))
    }

    pub fn contains(&self, point: Vec2) -> bool {
        let passes_right = |Capsule { a, b, .. }: &Capsule| {
            (a.y > point.y) != (b.y > point.y) && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y)
        };
        self.bounds.contains(point) && self.edges().filter(passes_right).count() % 2 == 1
    }

    /// Zero inside.
    pub fn distance(&self, point: Vec2) -> f32 {
        if self.contains(point) { 0.0 } else { self.edges().map(|edge| edge.distance(point)).fold(f32::MAX, f32::min) }
    }

    pub fn crosses_itself(&self) -> bool {
        let edges: Vec<Capsule> = self.edges().collect();
        let cross = |one: &Capsule, other: &Capsule| {
            let splits = |line: &Capsule, by: &Capsule| {
                let side = |point: Vec2| (line.b - line.a).perp_dot(point - line.a);
                side(by.a) * side(by.b) < -1e-9
            };
            splits(one, other) && splits(other, one)
        };
        edges.iter().enumerate().any(|(i, edge)| edges[..i].iter().any(|earlier| cross(edge, earlier)))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Polygon(Polygon),
    Disc { center: Vec2, radius: f32 },
}

impl Shape {
    pub fn contains(&self, point: Vec2) -> bool {
        match self {
            Self::Polygon(polygon) => polygon.contains(point),
            Self::Disc { center, radius } => center.distance_squared(point) < radius * radius,
        }
    }

    pub fn bounds(&self) -> Bounds {
        match self {
            Self::Polygon(polygon) => polygon.bounds(),
            Self::Disc { center, radius } => Capsule::disc(*center, *radius).bounds(),
        }
    }

    pub fn outline(&self) -> Vec<Capsule> {
        match self {
            Self::Polygon(polygon) => polygon.edges().collect(),
            Self::Disc { center, radius } => vec![Capsule::disc(*center, *radius)],
        }
    }
}
