//! Quads, in the order that they are painted.

use super::sprites::{self, Sprite};
use super::tint::Tint;
use crate::geometry::{Bounds, Frame, Vec2, direction, vec2};

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub(super) struct Vertex {
    pub at: [f32; 2],
    pub uv: [u16; 2],
    pub color: [u8; 4],
    /// Zero for a sprite, or `[0, 1]` for a recoloured one. For a letter, its size and the level in its distance field that is its edge.
    pub glyph: [u16; 2],
}

pub(super) type Quad = [Vertex; 4];

#[derive(Default)]
pub struct Batch {
    quads: Vec<Quad>,
}

impl Batch {
    pub(super) fn quads(&self) -> &[Quad] {
        &self.quads
    }

    pub fn count(&self) -> usize {
        self.quads.len()
    }

    pub fn clear(&mut self) {
        self.truncate(0);
    }

    pub fn truncate(&mut self, count: usize) {
        self.quads.truncate(count);
    }

    pub fn append(&mut self, other: &Self) {
        self.quads.extend_from_slice(&other.quads);
    }

    #[inline]
    pub(super) fn push(&mut self, quad: Quad) {
        self.quads.push(quad);
    }

    /// `corners` go round from the sprite's top left.
    #[inline]
    pub(super) fn quad(&mut self, Sprite { min, max }: Sprite, corners: [Vec2; 4], color: [u8; 4], glyph: [u16; 2]) {
        let vertex = |corner: usize, uv| Vertex { at: corners[corner].into(), uv, color, glyph };
        self.quads.push([vertex(0, min), vertex(1, [max[0], min[1]]), vertex(2, max), vertex(3, [min[0], max[1]])]);
    }

    /// The sprite's +x points along the unit vector `axis`.
    #[inline]
    pub fn turned(&mut self, sprite: Sprite, center: Vec2, size: Vec2, axis: Vec2, tint: Tint) {
        let (across, down) = (axis * (size.x / 2.0), axis.perp() * (size.y / 2.0));
        let corners = [center - across - down, center + across - down, center + across + down, center - across + down];
        self.quad(sprite, corners, tint.bytes(), [0; 2]);
    }

    /// The last quad takes its tint's colour in place of its own.
    pub fn recolor_last(&mut self) {
        self.quads.last_mut().into_iter().flatten().for_each(|vertex| vertex.glyph = [0, 1]);
    }

    #[inline]
    pub fn square(&mut self, sprite: Sprite, center: Vec2, side: f32, tint: Tint) {
        self.turned(sprite, center, Vec2::splat(side), Vec2::X, tint);
    }

    pub fn stretched(&mut self, sprite: Sprite, bounds: Bounds, tint: Tint) {
        self.quad(sprite, bounds.corners(), tint.bytes(), [0; 2]);
    }

    pub fn fill(&mut self, bounds: Bounds, tint: Tint) {
        self.stretched(sprites::SOLID, bounds, tint);
    }

    pub fn rounded(&mut self, bounds: Bounds, radius: f32, tint: Tint) {
        let radius = radius.min(bounds.size().min_element() / 2.0).max(0.0);
        let (outer, inner) = (bounds, bounds.grown(-radius));
        let (xs, ys) = (
            [outer.min.x, inner.min.x, inner.max.x, outer.max.x],
            [outer.min.y, inner.min.y, inner.max.y, outer.max.y],
        );
        let shares = [0.0, 0.5, 0.5, 1.0];
        for (column, row) in (0..3).flat_map(|row| (0..3).map(move |column| (column, row))) {
            let piece = Bounds { min: vec2(xs[column], ys[row]), max: vec2(xs[column + 1], ys[row + 1]) };
            if piece.size().min_element() > 0.0 {
                let is_corner = column != 1 && row != 1;
                let corner = sprites::DISC.part([shares[column], shares[row]], [shares[column + 1], shares[row + 1]]);
                self.stretched(if is_corner { corner } else { sprites::SOLID }, piece, tint);
            }
        }
    }

    /// The sprite's +x runs from `from` to `to`.
    pub fn spanning(&mut self, sprite: Sprite, from: Vec2, to: Vec2, width: f32, tint: Tint) {
        self.turned(sprite, (from + to) / 2.0, vec2(from.distance(to), width), (to - from).normalize_or_zero(), tint);
    }

    /// With soft sides, since the canvas has no multisampling.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, tint: Tint) {
        self.spanning(sprites::DECAL_LINE.part([0.5, 0.0], [0.5, 1.0]), from, to, 2.0 * width, tint);
    }

    pub fn outline(&mut self, points: &[Vec2], width: f32, tint: Tint) {
        points.iter().zip(points.iter().cycle().skip(1)).for_each(|(&from, &to)| self.line(from, to, width, tint));
    }

    pub fn frame(&mut self, frame: &Frame, width: f32, tint: Tint) {
        self.outline(&frame.corners(), width, tint);
    }

    /// Clockwise from the top, through this share of a circle.
    pub fn arc(&mut self, center: Vec2, radius: f32, share: f32, width: f32, tint: Tint) {
        let pieces = (share * 32.0).ceil().clamp(1.0, 32.0);
        let point = |piece: u32| center + direction(360.0 * share * piece as f32 / pieces - 90.0) * radius;
        (0..pieces as u32).for_each(|piece| self.line(point(piece), point(piece + 1), width, tint));
    }

    /// Fills a simple polygon. `vertex` gives each point's texture coordinates and colour.
    pub(super) fn polygon_with(&mut self, points: &[Vec2], vertex: impl Fn(Vec2) -> Vertex) {
        let flat: Vec<f32> = points.iter().flat_map(Vec2::to_array).collect();
        for triangle in earcutr::earcut(&flat, &[], 2).unwrap_or_default().chunks_exact(3) {
            self.quads.push([0, 1, 2, 2].map(|corner| vertex(points[triangle[corner]])));
        }
    }

    pub fn polygon(&mut self, points: &[Vec2], tint: Tint) {
        self.polygon_with(points, |at| Vertex {
            at: at.into(),
            uv: sprites::SOLID.min,
            color: tint.bytes(),
            glyph: [0; 2],
        });
    }

    /// Cuts the upright quads from `first` on to what lies between two heights, for a panel that scrolls.
    pub fn clip_rows(&mut self, first: usize, top: f32, bottom: f32) {
        for quad in &mut self.quads[first..] {
            let (upper, lower) = (quad[0], quad[3]);
            for vertex in quad.iter_mut().filter(|vertex| !(top..=bottom).contains(&vertex.at[1])) {
                vertex.at[1] = vertex.at[1].clamp(top, bottom.max(top));
                let share = ((vertex.at[1] - upper.at[1]) / (lower.at[1] - upper.at[1])).clamp(0.0, 1.0);
                vertex.uv[1] =
                    (f32::from(upper.uv[1]) + (f32::from(lower.uv[1]) - f32::from(upper.uv[1])) * share) as u16;
            }
        }
    }
}
