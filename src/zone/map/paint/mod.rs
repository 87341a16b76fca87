//! What a map paints: tile layers, tile objects and image layers. None of it needs the pictures themselves.

mod layers;
mod solids;
mod tiles;
mod tileset;
mod tree;

pub(super) use layers::read;
pub(super) use solids::solids;
pub use tiles::Tiles;
pub use tileset::PictureUse;
pub(in crate::zone) use tileset::pictures_in;

use crate::geometry::{Bounds, Vec2};
use tileset::Tileset;

#[derive(Debug, Default, PartialEq)]
pub struct Painting {
    /// From the bottom up, hidden ones too.
    pub layers: Vec<PaintedLayer>,
    /// By rising first id.
    tilesets: Vec<Tileset>,
    /// The map's, in pixels.
    tile_size: Vec2,
    /// By the object's place in the file: its tile's class, and where in it its origin is, from 0 to 1.
    pub(super) tile_objects: Vec<(usize, String, Vec2)>,
    pub warnings: Vec<String>,
}

#[derive(Debug, PartialEq)]
pub struct PaintedLayer {
    pub is_visible: bool,
    is_solid: bool,
    /// Red, green, blue and opacity, from 0 to 1.
    pub tint: [f32; 4],
    /// In metres.
    offset: Vec2,
    pub content: Painted,
}

#[derive(Debug, PartialEq)]
pub enum Painted {
    Tiles(Tiles),
    /// Each tile's id, and the corners of its box from the top left round.
    Objects(Vec<(u32, [Vec2; 4])>),
    Image {
        picture: PictureUse,
        repeats: [bool; 2],
    },
}

/// A part of a picture, in its place on the map.
pub struct Stamp<'a> {
    pub picture: &'a PictureUse,
    /// In its pixels.
    pub part: Bounds,
    /// Where the part's corners go, from its top left round.
    pub corners: [Vec2; 4],
}

impl Painting {
    pub fn pictures(&self) -> impl Iterator<Item = &PictureUse> {
        let images = self.layers.iter().filter(|layer| layer.is_visible).filter_map(|layer| match &layer.content {
            Painted::Image { picture, .. } => Some(picture),
            _ => None,
        });
        self.tilesets.iter().filter(|tileset| tileset.is_used).flat_map(Tileset::pictures).chain(images)
    }

    fn tileset_of(&self, tile: u32) -> Option<(&Tileset, u32)> {
        let id = tiles::id_of(tile);
        let tileset = self.tilesets[..self.tilesets.partition_point(|tileset| tileset.first_id <= id)].last()?;
        Some((tileset, id - tileset.first_id))
    }

    /// The box of a layer's tile, which stands on the bottom left corner of its cell.
    fn corners_in_cell(&self, tile: u32, cell: Vec2) -> Option<[Vec2; 4]> {
        let (tileset, index) = self.tileset_of(tile)?;
        let size = tileset.part(index)?.1.size();
        let size = if tiles::is_transposed(tile) { Vec2::new(size.y, size.x) } else { size };
        let size = if tileset.fits_grid { Vec2::ONE } else { size / self.tile_size };
        let foot = cell + Vec2::Y + tileset.offset / self.tile_size;
        Some(Bounds { min: foot - size.with_x(0.0), max: foot + size.with_y(0.0) }.corners())
    }

    fn stamp(&self, tile: u32, corners: [Vec2; 4]) -> Option<Stamp<'_>> {
        let (tileset, index) = self.tileset_of(tile)?;
        let (picture, part) = tileset.part(index)?;
        Some(Stamp { picture, part, corners: tiles::flipped(tile, corners) })
    }

    /// Visits what a layer paints in this part of the map, in order. `size_of` gives a picture's size, if it is there.
    pub fn each_stamp<'a>(
        &'a self,
        layer: &'a PaintedLayer,
        window: Bounds,
        size_of: impl Fn(&PictureUse) -> Option<Vec2>,
        mut visit: impl FnMut(Stamp<'a>),
    ) {
        let visit_near = |stamp: Option<Stamp<'a>>| {
            if let Some(stamp) = stamp.filter(|stamp| Bounds::of(stamp.corners).overlaps(window)) {
                visit(stamp);
            }
        };
        match &layer.content {
            Painted::Tiles(tiles) => {
                let overhang = self.tilesets.iter().map(|tileset| tileset.reach() / self.tile_size.min_element());
                let cells = Bounds { min: window.min - layer.offset, max: window.max - layer.offset };
                let near = tiles.within(cells.grown(overhang.fold(1.0, f32::max)));
                near.map(|(cell, tile)| self.stamp(tile, self.corners_in_cell(tile, cell.as_vec2() + layer.offset)?))
                    .for_each(visit_near);
            }
            Painted::Objects(objects) => {
                objects.iter().map(|&(tile, corners)| self.stamp(tile, corners)).for_each(visit_near)
            }
            Painted::Image { picture, repeats } => {
                let Some(pixels) = size_of(picture) else { return };
                let (size, part) = (pixels / self.tile_size, Bounds { min: Vec2::ZERO, max: pixels });
                let [first, last] =
                    [window.min, window.max].map(|corner| ((corner - layer.offset) / size).floor().as_ivec2());
                let [across, down] = [0, 1].map(|axis| if repeats[axis] { first[axis]..last[axis] + 1 } else { 0..1 });
                let copies =
                    down.flat_map(|y| across.clone().map(move |x| layer.offset + size * Vec2::new(x as f32, y as f32)));
                // A picture of a few pixels, repeated, would be more quads than a frame can take.
                let stamps = copies
                    .take(20_000)
                    .map(|min| Some(Stamp { picture, part, corners: Bounds { min, max: min + size }.corners() }));
                stamps.for_each(visit_near);
            }
        }
    }
}
