//! A tileset: one picture cut into a grid, or a picture for each tile.

use super::tree::Tree;
use crate::files::beside;
use crate::geometry::{Bounds, Vec2, direction, vec2};
use crate::zone::{ZoneError, parse_color};
use std::collections::BTreeMap;

const ELLIPSE_POINTS: u32 = 16;
const MAX_SHAPE_POINTS: usize = 100;

/// Sizes are in its pixels.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Tileset {
    pub first_id: u32,
    pub is_used: bool,
    pub offset: Vec2,
    /// Its tiles are drawn at the map's tile size, whatever their own.
    pub fits_grid: bool,
    /// Where a tile object's origin is in it, from 0 to 1.
    pub anchor: Vec2,
    tile_size: Vec2,
    grid: Option<Grid>,
    pub tiles: BTreeMap<u32, Tile>,
}

#[derive(Debug, PartialEq)]
struct Grid {
    picture: PictureUse,
    columns: u32,
    margin: f32,
    spacing: f32,
}

#[derive(Debug, PartialEq)]
pub(super) struct Tile {
    pub class: String,
    part: Option<(PictureUse, Bounds)>,
    /// Its collision shapes.
    pub outlines: Vec<Vec<Vec2>>,
}

/// Those that a tileset's own file names, each as written and by its path from the zone's folder.
pub(in crate::zone) fn pictures_in(file: &str, text: &str) -> Result<Vec<(String, String)>, ZoneError> {
    let tree = Tree::read(file, text)?;
    let images = [&tree].into_iter().chain(tree.all("tile")).flat_map(|holder| holder.all("image"));
    Ok(images.filter_map(|image| image.get("source")).map(|source| (source.into(), beside(file, source))).collect())
}

/// `file` is the one that `holder` is in.
pub(super) fn picture_of<'a>(holder: &'a Tree, file: &str) -> Option<(PictureUse, &'a Tree)> {
    let image = holder.all("image").next()?;
    let clear_color = image.get("trans").and_then(|color| parse_color(color).ok());
    Some((
        PictureUse { path: beside(file, image.get("source").filter(|source| !source.is_empty())?), clear_color },
        image,
    ))
}

impl Tileset {
    pub fn read(tree: &Tree, file: &str, first_id: u32) -> Self {
        let tile_size = tree.pair("tilewidth", "tileheight").max(Vec2::ONE);
        let Vec2 { x: margin, y: spacing } = tree.pair("margin", "spacing").max(Vec2::ZERO);
        let grid = picture_of(tree, file).map(|(picture, image)| {
            let fitting = (image.number("width").unwrap_or(0.0) - margin + spacing) / (tile_size.x + spacing);
            let columns = tree.whole("columns").filter(|&columns| columns > 0).unwrap_or(fitting as u32).max(1);
            Grid { picture, columns, margin, spacing }
        });
        let alignment = tree.get("objectalignment").filter(|&named| named != "unspecified").unwrap_or("bottomleft");
        let share = |low, high| {
            if alignment.contains(low) {
                0.0
            } else if alignment.contains(high) {
                1.0
            } else {
                0.5
            }
        };
        Self {
            first_id,
            is_used: false,
            offset: tree.all("tileoffset").next().map_or(Vec2::ZERO, |offset| offset.pair("x", "y")),
            fits_grid: tree.get("tilerendersize") == Some("grid"),
            anchor: vec2(share("left", "right"), share("top", "bottom")),
            tile_size,
            grid,
            tiles: tree.all("tile").filter_map(|tile| Some((tile.whole("id")?, Tile::read(tile, file)))).collect(),
        }
    }

    pub fn pictures(&self) -> impl Iterator<Item = &PictureUse> {
        let single = self.tiles.values().filter_map(|tile| Some(&tile.part.as_ref()?.0));
        self.grid.iter().map(|grid| &grid.picture).chain(single)
    }

    pub fn part(&self, index: u32) -> Option<(&PictureUse, Bounds)> {
        let Some(Grid { picture, columns, margin, spacing }) = &self.grid else {
            return self.tiles.get(&index)?.part.as_ref().map(|(picture, part)| (picture, *part));
        };
        let min = vec2((index % columns) as f32, (index / columns) as f32) * (self.tile_size + *spacing) + *margin;
        Some((picture, Bounds { min, max: min + self.tile_size }))
    }

    /// How far from its cell a tile can paint. Tiled gives a set of single pictures the size of its largest.
    pub fn reach(&self) -> f32 {
        self.tile_size.max_element() + self.offset.abs().max_element()
    }
}

impl Tile {
    fn read(tile: &Tree, file: &str) -> Self {
        let part = picture_of(tile, file).map(|(picture, image)| {
            let (min, size) =
                (tile.pair("x", "y"), if tile.get("width").is_some() { tile } else { image }.pair("width", "height"));
            (picture, Bounds { min, max: min + size.max(Vec2::ONE) })
        });
        let shapes = tile.all("objectgroup").flat_map(|group| group.all("object"));
        Self { class: tile.class(), part, outlines: shapes.filter_map(outline).collect() }
    }
}

/// A point or an open line has no inside, and so none.
fn outline(shape: &Tree) -> Option<Vec<Vec2>> {
    let size = shape.pair("width", "height");
    let points: Vec<Vec2> = if let Some(polygon) = shape.all("polygon").next() {
        let point = |pair: &str| pair.split_once(',').and_then(|(x, y)| Some(vec2(x.parse().ok()?, y.parse().ok()?)));
        let points =
            polygon.get("points")?.split_whitespace().filter_map(point).filter(|point| point.abs().max_element() < 1e4);
        let points = Vec::from_iter(points);
        points.iter().copied().step_by(points.len().div_ceil(MAX_SHAPE_POINTS).max(1)).collect()
    } else if size.min_element() <= 0.0 {
        return None;
    } else if shape.all("ellipse").chain(shape.all("capsule")).next().is_some() {
        (0..ELLIPSE_POINTS)
            .map(|step| size / 2.0 * (direction(360.0 * step as f32 / ELLIPSE_POINTS as f32) + 1.0))
            .collect()
    } else {
        Bounds { min: Vec2::ZERO, max: size }.corners().into()
    };
    let (origin, axis) = (shape.pair("x", "y"), direction(shape.number("rotation").unwrap_or(0.0)));
    Some(points.into_iter().map(|point| origin + axis.rotate(point)).collect())
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PictureUse {
    /// From the zone's folder.
    pub path: String,
    /// The colour that stands for nothing, in a picture with no transparency of its own.
    pub clear_color: Option<[u8; 3]>,
}
