//! The furniture that painted tiles make. Whole cells are joined into rectangles, so that a wall is one piece.

use super::{Painted, Painting};
use crate::geometry::{Bounds, Frame, Polygon, Shape, Vec2};
use crate::zone::map::objects::snap;
use crate::zone::{Furniture, MAP_FILE, ZoneError};
use glam::{IVec2, ivec2};
use std::collections::BTreeSet;

const MAX_PIECES: usize = 10_000;

/// Those within these bounds of the floor.
pub(in crate::zone::map) fn solids(painting: &Painting, floor: Bounds) -> Result<Vec<Furniture>, ZoneError> {
    let mut outlines: Vec<Vec<Vec2>> = Vec::new();
    for layer in &painting.layers {
        match &layer.content {
            Painted::Tiles(tiles) => {
                let mut cells = BTreeSet::new();
                let near = Bounds { min: floor.min - layer.offset, max: floor.max - layer.offset }.grown(8.0);
                for (cell, tile) in tiles.within(near) {
                    let min = cell.as_vec2() + layer.offset;
                    let (whole, shapes) = (
                        Bounds { min, max: min + 1.0 },
                        shapes_of(painting, tile, || painting.corners_in_cell(tile, min)),
                    );
                    let fills = |shape: &Vec<Vec2>| {
                        shape.len() == 4 && whole.corners().iter().all(|&corner| shape.contains(&snap(corner)))
                    };
                    if (layer.is_solid && shapes.is_empty()) || shapes.iter().any(fills) {
                        cells.extend(whole.overlaps(floor).then_some((cell.y, cell.x)));
                    } else if outlines.len() <= MAX_PIECES {
                        outlines.extend(shapes);
                    }
                }
                let on_map = |[min, max]: [IVec2; 2]| Bounds {
                    min: snap(min.as_vec2() + layer.offset),
                    max: snap(max.as_vec2() + layer.offset),
                };
                outlines.extend(rectangles(cells).map(|corners| on_map(corners).corners().into()));
            }
            Painted::Objects(objects) => {
                outlines
                    .extend(objects.iter().flat_map(|&(tile, corners)| shapes_of(painting, tile, || Some(corners))));
            }
            Painted::Image { .. } => {}
        }
    }
    if outlines.len() > MAX_PIECES {
        let cure =
            "paint walls on a layer of the class `furniture`, whose tiles are joined, and use fewer collision shapes";
        return Err(ZoneError::new(
            MAP_FILE,
            format!("its solid tiles make more than the limit of {MAX_PIECES} pieces; {cure}"),
        ));
    }
    let is_usable = |polygon: &Polygon| {
        polygon.bounds().overlaps(floor)
            && floor.grown(100.0).union(polygon.bounds()) == floor.grown(100.0)
            && polygon.area() >= 1e-4
            && !polygon.crosses_itself()
    };
    let piece = |polygon: Polygon| {
        let frame = Frame::new(polygon.bounds().center(), polygon.bounds().size(), 0.0);
        Furniture { shape: Shape::Polygon(polygon), frame, look: None }
    };
    Ok(outlines.into_iter().filter(|points| points.len() >= 3).map(Polygon::new).filter(is_usable).map(piece).collect())
}

/// A tile's collision shapes on the map, flipped and turned with it.
fn shapes_of(painting: &Painting, tile: u32, corners: impl Fn() -> Option<[Vec2; 4]>) -> Vec<Vec<Vec2>> {
    let shapes = || {
        let (tileset, index) = painting.tileset_of(tile)?;
        let outlines = Some(&tileset.tiles.get(&index)?.outlines).filter(|outlines| !outlines.is_empty())?;
        let stamp = painting.stamp(tile, corners()?)?;
        let ([origin, right, _, bottom], size) = (stamp.corners, stamp.part.size());
        let on_map = |point: &Vec2| {
            snap(origin + (right - origin) * (point.x / size.x) + (bottom - origin) * (point.y / size.y))
        };
        Some(outlines.iter().map(|outline| outline.iter().map(on_map).collect()).collect())
    };
    shapes().unwrap_or_default()
}

/// From each first cell left, as far right as it can go and then as far down. Cells are `(y, x)`.
fn rectangles(mut cells: BTreeSet<(i32, i32)>) -> impl Iterator<Item = [IVec2; 2]> {
    std::iter::from_fn(move || {
        let (top, left) = *cells.first()?;
        let right = (left..).find(|&x| !cells.contains(&(top, x)))?;
        let bottom = (top..).find(|&y| !(left..right).all(|x| cells.contains(&(y, x))))?;
        for cell in (top..bottom).flat_map(|y| (left..right).map(move |x| (y, x))) {
            cells.remove(&cell);
        }
        Some([ivec2(left, top), ivec2(right, bottom)])
    })
}
