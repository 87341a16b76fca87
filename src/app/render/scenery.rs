//! All that never moves: stars, hull, floors, paint and furniture. Only the part around the camera is drawn.

use super::batch::Batch;
use super::batch::{Quad, Vertex};
use super::font::Style;
use super::lighting::Lighting;
use super::painting;
use super::sprites::{self, Sprite};
use super::tint::Tint;
use crate::geometry::{Bounds, Capsule, Frame, Polygon, Shape, Vec2, vec2};
use crate::nav::Space;
use crate::sim::Sim;
use crate::zone::{Furniture, Marking, ROOM_LOOKS, RoomId, Tuning, Zone};
use std::ops::Range;
use std::sync::Arc;

/// How far the camera may move before that part is gathered again.
const SLACK: f32 = 3.0;
const HULL: f32 = 1.0;
/// Paint on the floor is worn, so that it never competes with the actors.
const PAINT: f32 = 0.65;
/// There is one star in each square of this size.
const STAR_CELL: f32 = 1.4;
const FLOOR_TILE: f32 = 2.0;
/// Shadows all fall one way on the map, which helps the eye when the camera turns.
pub(super) const SHADOW_DRIFT: Vec2 = vec2(0.14, 0.2);

#[derive(Default)]
pub(super) struct Scenery {
    zone: Option<Arc<Zone>>,
    lighting: Lighting,
    under_floor: Batch,
    over_floor: Batch,
    /// The part of the map that was last gathered.
    window: Option<Bounds>,
    /// Which of its quads are floors, unless those may be the owner's pictures.
    pub opaque_floors: Range<usize>,
}

impl Scenery {
    /// Fills the batch anew if what it was given last no longer covers the view. Returns whether it did.
    pub fn refresh(&mut self, near: &mut Batch, sim: &Sim, view: Bounds) -> bool {
        let earlier = self.zone.replace(sim.zone().clone());
        let looks_alike = |earlier: Arc<Zone>, zone: &Arc<Zone>| {
            Arc::ptr_eq(&earlier, zone)
                || (&earlier.map, &earlier.painted, &earlier.tuning.pictures)
                    == (&zone.map, &zone.painted, &zone.tuning.pictures)
        };
        if !earlier.is_some_and(|earlier| looks_alike(earlier, sim.zone())) {
            self.build(sim.zone(), sim.nav().space());
        }
        let is_covered = |window: Bounds| {
            window.contains(view.min) && window.contains(view.max) && window.size().x < view.size().x + 6.0 * SLACK
        };
        if self.window.is_some_and(is_covered) {
            return false;
        }
        let window = *self.window.insert(view.grown(SLACK));
        let is_near = |quad: &&Quad| Bounds::of(quad.iter().map(|vertex| vertex.at.into())).overlaps(window);
        near.clear();
        stars(near, sim.nav().space(), window);
        self.under_floor.quads().iter().filter(is_near).for_each(|&quad| near.push(quad));
        let first_floor = near.count();
        floors(near, sim.zone(), &self.lighting, window);
        self.opaque_floors = if sim.tuning().pictures.is_empty() { first_floor..near.count() } else { 0..0 };
        painting::draw(near, sim.zone(), window);
        self.over_floor.quads().iter().filter(is_near).for_each(|&quad| near.push(quad));
        true
    }

    fn build(&mut self, zone: &Zone, space: &Space) {
        let map = space.map();
        *self = Self { zone: self.zone.take(), lighting: Lighting::new(space), ..Self::default() };
        let mut painter =
            Painter { batch: &mut self.over_floor, tuning: &zone.tuning, space, lighting: &self.lighting };
        map.decals.iter().for_each(|decal| painter.decal(decal));
        map.signs.iter().for_each(|sign| painter.sign(sign));
        if let Some(shuttle) = map.shuttle {
            painter.tiled(sprites::PAD, Frame::new(shuttle, Vec2::splat(2.8), -90.0), Tint::WHITE);
        }
        let is_bare =
            |wall: &&Capsule| !painting::covers(zone, wall.middle() + (wall.b - wall.a).normalize().perp() * 0.1);
        let walls = Vec::from_iter(map.walls.iter().filter(is_bare));
        let is_shown = |piece: &&Furniture| piece.look.is_some() || !painting::covers(zone, piece.frame.center);
        let furniture = Vec::from_iter(map.furniture.iter().filter(is_shown));
        walls.iter().for_each(|wall| painter.wall_shadow(wall));
        furniture.iter().for_each(|piece| painter.furniture_shadow(piece));
        furniture.iter().for_each(|piece| painter.furniture(piece));
        map.lockers
            .iter()
            .for_each(|&at| painter.tiled(sprites::LOCKER, Frame::new(at, Vec2::splat(1.1), 0.0), Tint::WHITE));
        walls.iter().for_each(|wall| painter.wall_trim(wall));
        let edges = || {
            map.rooms
                .iter()
                .map(|room| &room.floor)
                .chain(map.doors.iter().map(|door| &door.floor))
                .flat_map(Polygon::edges)
        };
        let outer_edges = || map.rooms.iter().flat_map(|room| room.floor.edges());
        outer_edges().for_each(|edge| rim(&mut self.under_floor, edge));
        edges().for_each(|edge| hull(&mut self.under_floor, edge));
    }
}

/// A strip outside a floor's edge, long enough to fill the corners. Floors are painted over any excess.
fn hull(batch: &mut Batch, edge: Capsule) {
    let (along, overhang) = ((edge.b - edge.a).normalize(), HULL.min(edge.a.distance(edge.b)));
    let (start, length) =
        (edge.a - along * overhang - along.perp() * HULL / 2.0, edge.a.distance(edge.b) + 2.0 * overhang);
    let count = (length / HULL).round().max(1.0);
    for center in (0..count as u32).map(|piece| start + along * length * (piece as f32 + 0.5) / count) {
        batch.turned(sprites::WALL, center, vec2(length / count, HULL), along, Tint::hex(0x9aa0b4));
    }
}

fn rim(batch: &mut Batch, edge: Capsule) {
    let along = (edge.b - edge.a).normalize();
    let (out, on) = (along.perp() * -HULL, along * (HULL + 0.15).min(edge.a.distance(edge.b)));
    batch.line(edge.a + out - on, edge.b + out + on, 0.3, Tint::hex(0x171c2a));
}

fn cells(bounds: Bounds, side: f32) -> impl Iterator<Item = (glam::IVec2, Bounds)> {
    let (first, last) = ((bounds.min / side).floor().as_ivec2(), (bounds.max / side).ceil().as_ivec2());
    let indices = (first.y..last.y).flat_map(move |y| (first.x..last.x).map(move |x| glam::ivec2(x, y)));
    indices.map(move |index| (index, Bounds { min: index.as_vec2() * side, max: (index + 1).as_vec2() * side }))
}

/// From 0 to 255.
fn scatter(index: glam::IVec2) -> u32 {
    (index.x.wrapping_mul(73_856_093) ^ index.y.wrapping_mul(19_349_663)).cast_unsigned().wrapping_mul(2_654_435_761)
        >> 24
}

fn is_box(floor: &Polygon) -> bool {
    floor.points() == floor.bounds().corners()
}

/// Each is a quad of its own on the bare sky, which costs far fewer pixels than a picture of the sky would.
fn stars(batch: &mut Batch, space: &Space, window: Bounds) {
    for (index, cell) in cells(window, STAR_CELL) {
        let [x, y, kind] = [0, 1, 2].map(|part| scatter(index * 3 + glam::ivec2(part, 1000 * part)));
        let at = cell.min + vec2(x as f32, y as f32) * (STAR_CELL / 256.0);
        let (sprite, size, color) = match kind {
            0..10 => (sprites::SPARK, 0.2, 0xe2f8ff),
            10..30 => (sprites::SHADOW, 0.07, 0xffdab1),
            30..100 => (sprites::SHADOW, 0.07, 0xacc3ff),
            _ => (sprites::SHADOW, 0.07, 0x46578b),
        };
        if space.locate(at).is_none() {
            batch.square(sprite, at, size, Tint::hex(color));
        }
    }
}

fn floors(batch: &mut Batch, zone: &Zone, lighting: &Lighting, window: Bounds) {
    let map = &zone.map;
    let doorways = map.doors.iter().map(|door| (&door.floor, door.rooms[0], None));
    let rooms = map.rooms.iter().enumerate().map(|(id, room)| (&room.floor, id, Some(&*room.look)));
    for (floor, room, look) in doorways.chain(rooms).filter(|(floor, ..)| floor.bounds().overlaps(window)) {
        let built_in = |look: &str, variant| Sprite::named("floor_", &format!("{look}_{variant}"));
        let tiles = [0, 1, 2].map(|variant| {
            Sprite::of_look(look?, &zone.tuning).or(built_in(look?, variant)).or(built_in(ROOM_LOOKS[0], variant))
        });
        let (bounds, is_box) = (floor.bounds(), is_box(floor));
        for (index, cell) in cells(
            Bounds { min: bounds.min.max(window.min), max: bounds.max.min(window.max) },
            if look.is_some() { FLOOR_TILE } else { 1.0 },
        ) {
            let tile = tiles[match scatter(index) {
                0..20 => 1,
                20..34 => 2,
                _ => 0,
            }];
            let sprite = tile.unwrap_or(sprites::THRESHOLD);
            let vertex = |at: Vec2| Vertex {
                at: at.into(),
                uv: sprite.uv(((at - cell.min) / cell.size()).into()),
                color: Tint::WHITE.lit(lighting.at(Some(room), at)).bytes(),
                glyph: [0; 2],
            };
            if is_box {
                batch.push(cell.corners().map(|corner| vertex(bounds.nearest(corner))));
            } else {
                batch.polygon_with(&clipped(floor.points(), cell), vertex);
            }
        }
    }
}

fn clipped(outline: &[Vec2], cell: Bounds) -> Vec<Vec2> {
    cell.edges().iter().fold(outline.to_vec(), |points, edge| {
        let depth = |point: Vec2| (edge.b - edge.a).perp_dot(point - edge.a);
        let mut kept = Vec::new();
        for (&from, &to) in points.iter().zip(points.iter().cycle().skip(1)) {
            kept.extend((depth(from) >= 0.0).then_some(from));
            kept.extend(
                (depth(from) * depth(to) < 0.0).then(|| from.lerp(to, depth(from) / (depth(from) - depth(to)))),
            );
        }
        kept
    })
}

struct Painter<'a> {
    batch: &'a mut Batch,
    tuning: &'a Tuning,
    space: &'a Space,
    lighting: &'a Lighting,
}

impl Painter<'_> {
    fn room(&self, point: Vec2) -> Option<RoomId> {
        self.space.room_near(point)
    }

    fn lit(&self, tint: Tint, point: Vec2) -> Tint {
        tint.lit(self.lighting.at(self.room(point), point).map(|channel| 0.32 + 0.52 * channel))
    }

    /// Repeats the sprite along the frame's longer side as often as keeps its shape.
    fn tiled(&mut self, sprite: Sprite, frame: Frame, tint: Tint) {
        let is_upended = frame.size.y > 1.2 * frame.size.x;
        let (axis, size) = if is_upended {
            (frame.axis().perp(), vec2(frame.size.y, frame.size.x))
        } else {
            (frame.axis(), frame.size)
        };
        let count = (size.x / (size.y * sprite.aspect())).round().clamp(1.0, 100.0);
        for piece in 0..count as u32 {
            let center = frame.center + axis * size.x * ((piece as f32 + 0.5) / count - 0.5);
            self.batch.turned(sprite, center, size / vec2(count, 1.0), axis, self.lit(tint, center));
        }
    }

    fn decal(&mut self, decal: &Marking) {
        let size = if decal.frame.size.min_element() > 0.0 { decal.frame.size } else { Vec2::splat(1.5) };
        if let Some(sprite) = Sprite::of_look(&decal.content, self.tuning) {
            self.batch.turned(sprite, decal.frame.center, size, decal.frame.axis(), Tint::rgb(decal.color));
        } else if let Some(sprite) = Sprite::named("decal_", &decal.content) {
            self.tiled(
                sprite,
                Frame::new(decal.frame.center, size, decal.frame.angle()),
                Tint::rgb(decal.color).faded(PAINT),
            );
        }
    }

    fn sign(&mut self, Marking { frame, content, color }: &Marking) {
        let size = if frame.size.min_element() > 0.0 { frame.size } else { vec2(100.0, 1.0) };
        let style =
            Style::new(size.y, self.lit(Tint::rgb(*color).faded(0.27), frame.center)).bold().spaced().centered();
        self.batch.text_along(content, frame.center, frame.axis(), style.fitted(content, size.x));
    }

    fn wall_shadow(&mut self, wall: &Capsule) {
        let inward = (wall.b - wall.a).normalize().perp();
        let depth = 1.1 + 2.0 * inward.dot(SHADOW_DRIFT);
        self.batch.spanning(
            sprites::FADE,
            wall.a + inward * depth / 2.0,
            wall.b + inward * depth / 2.0,
            depth,
            Tint::BLACK.faded(0.5),
        );
    }

    fn wall_trim(&mut self, wall: &Capsule) {
        let along = (wall.b - wall.a).normalize();
        for (out, width, color) in [(0.16, 0.14, 0x717c98), (0.03, 0.12, 0x0b0d14)] {
            let shift = along.perp() * -out;
            // Each end runs on to meet the next wall's trim, or stops short of it, as the corner there turns.
            let past = |end: Vec2, onward: Vec2| {
                end + onward * if self.space.locate(end + onward * out + shift).is_some() { -out } else { out }
            };
            self.batch.line(past(wall.a, -along) + shift, past(wall.b, along) + shift, width, Tint::hex(color));
        }
    }

    fn furniture_shadow(&mut self, piece: &Furniture) {
        let (frame, tint) = (piece.frame, Tint::BLACK.faded(0.5));
        match &piece.shape {
            Shape::Polygon(outline) if outline.points().len() == 4 && piece.look.is_some() => {
                // Nine pieces, so that the soft edge is as wide on a long bench as on a crate.
                let (inner, outer) = ((frame.size / 2.0 - 0.15).max(Vec2::ZERO), frame.size / 2.0 + 0.45);
                let stops = [(-outer, 0.0), (-inner, 0.3), (inner, 0.7), (outer, 1.0)];
                for (across, down) in
                    stops.windows(2).flat_map(|down| stops.windows(2).map(move |across| (across, down)))
                {
                    let local = Bounds { min: vec2(across[0].0.x, down[0].0.y), max: vec2(across[1].0.x, down[1].0.y) };
                    let sprite = sprites::BOX_SHADOW.part([across[0].1, down[0].1], [across[1].1, down[1].1]);
                    self.batch.turned(
                        sprite,
                        frame.to_map(local.center()) + SHADOW_DRIFT,
                        local.size(),
                        frame.axis(),
                        tint,
                    );
                }
            }
            Shape::Polygon(outline) if piece.look.is_none() => {
                self.batch
                    .polygon(&outline.points().iter().map(|&point| point + SHADOW_DRIFT).collect::<Vec<_>>(), tint);
            }
            _ => self.batch.turned(
                sprites::SHADOW,
                frame.center + SHADOW_DRIFT,
                frame.size * 1.25 + 0.3,
                frame.axis(),
                tint,
            ),
        }
    }

    fn furniture(&mut self, piece: &Furniture) {
        if let Some(sprite) = piece.look.as_ref().and_then(|look| Sprite::of_look(look, self.tuning)) {
            return self.batch.turned(sprite, piece.frame.center, piece.frame.size, piece.frame.axis(), Tint::WHITE);
        }
        let plain = self.lit(Tint::hex(0x4b556b), piece.frame.center);
        match (piece.look.as_ref().and_then(|look| Sprite::named("", look)), &piece.shape) {
            (None, Shape::Disc { .. }) => self.tiled(sprites::PILLAR, piece.frame, Tint::WHITE),
            (Some(sprite), Shape::Disc { .. }) => self.tiled(sprite, piece.frame, Tint::WHITE),
            (Some(sprite), Shape::Polygon(outline))
                if outline.area() > 0.75 * piece.frame.size.x * piece.frame.size.y =>
            {
                self.tiled(sprite, piece.frame, Tint::WHITE);
            }
            // No sprite would show where such a shape is solid.
            (_, Shape::Polygon(outline)) => {
                self.batch.polygon(outline.points(), plain);
                self.batch.outline(outline.points(), 0.08, Tint::hex(0x0b0d14));
            }
        }
    }
}
