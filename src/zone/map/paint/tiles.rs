//! A tile layer's cells, in every encoding but zstd, finite or not.

use super::tree::Tree;
use crate::files::read_limited;
use crate::geometry::{Bounds, Vec2};
use base64::Engine;
use flate2::read::{GzDecoder, ZlibDecoder};
use glam::{IVec2, ivec2};
use std::collections::BTreeMap;
use std::io::Read;

/// No floor lies further from the origin, so nothing painted further could be seen.
const FARTHEST: f32 = 1100.0;
const FLIPPED_ACROSS: u32 = 1 << 31;
const FLIPPED_DOWN: u32 = 1 << 30;
const TRANSPOSED: u32 = 1 << 29;

/// Without the bits that flip it.
pub(super) fn id_of(tile: u32) -> u32 {
    tile & 0x0fff_ffff
}

pub(super) fn is_transposed(tile: u32) -> bool {
    tile & TRANSPOSED != 0
}

/// Where the corners of a tile's picture go in its box. Tiled transposes first.
pub(super) fn flipped(tile: u32, corners: [Vec2; 4]) -> [Vec2; 4] {
    let swaps = [(TRANSPOSED, [0, 3, 2, 1]), (FLIPPED_ACROSS, [1, 0, 3, 2]), (FLIPPED_DOWN, [3, 2, 1, 0])];
    let goes_to =
        |corner: usize| swaps.iter().filter(|(bit, _)| tile & bit != 0).fold(corner, |corner, (_, swap)| swap[corner]);
    std::array::from_fn(|corner| corners[goes_to(corner)])
}

/// By row, each in order of column. Only painted cells are kept.
#[derive(Debug, Default, PartialEq)]
pub struct Tiles(BTreeMap<i32, Vec<(i32, u32)>>);

impl Tiles {
    pub(super) fn read(layer: &Tree) -> Result<Self, String> {
        let mut tiles = Self::default();
        for data in layer.all("data") {
            if data.all("chunk").next().is_none() {
                tiles.add(layer, IVec2::ZERO, &ids(data, data)?)?;
            }
            for chunk in data.all("chunk") {
                tiles.add(chunk, chunk.pair("x", "y").as_ivec2(), &ids(data, chunk)?)?;
            }
        }
        tiles.0.values_mut().for_each(|row| row.sort_by_key(|cell| cell.0));
        Ok(tiles)
    }

    fn add(&mut self, area: &Tree, corner: IVec2, ids: &[u32]) -> Result<(), String> {
        let [width, height] = ["width", "height"].map(|side| area.whole(side).unwrap_or(0) as usize);
        if ids.iter().all(|&id| id == 0) {
            return Ok(());
        } else if ids.len() != width.saturating_mul(height) {
            return Err(format!("it is {width} × {height} tiles, but holds {}; save it again from Tiled", ids.len()));
        }
        for (y, row) in (corner.y..).zip(ids.chunks(width)) {
            let is_kept = |&(x, id): &(i32, u32)| id_of(id) != 0 && ivec2(x, y).abs().max_element() as f32 <= FARTHEST;
            self.0.entry(y).or_default().extend((corner.x..).zip(row.iter().copied()).filter(is_kept));
        }
        Ok(())
    }

    pub(super) fn count(&self) -> usize {
        self.0.values().map(Vec::len).sum()
    }

    pub(super) fn all(&self) -> impl Iterator<Item = (IVec2, u32)> {
        self.within(Bounds::around(Vec2::ZERO, Vec2::splat(2.0 * FARTHEST)))
    }

    /// From the top left, row by row.
    pub(super) fn within(&self, bounds: Bounds) -> impl Iterator<Item = (IVec2, u32)> {
        let (first, last) = (bounds.min.floor().as_ivec2(), bounds.max.floor().as_ivec2());
        self.0.range(first.y..=last.y.max(first.y)).flat_map(move |(&y, row)| {
            let cells = row[row.partition_point(|cell| cell.0 < first.x)..].iter();
            cells.take_while(move |cell| cell.0 <= last.x).map(move |&(x, tile)| (ivec2(x, y), tile))
        })
    }
}

/// `holder` is the `data` element itself, or one of its chunks.
fn ids(data: &Tree, holder: &Tree) -> Result<Vec<u32>, String> {
    let damaged =
        |cause: &dyn ToString| format!("its tiles cannot be read ({}); save it again from Tiled", cause.to_string());
    match data.get("encoding").unwrap_or("") {
        "" => Ok(holder.all("tile").map(|tile| tile.whole("gid").unwrap_or(0)).collect()),
        "csv" => {
            let ids = holder.text.split(',').map(str::trim).filter(|id| !id.is_empty());
            ids.map(|id| id.parse().map_err(|error| damaged(&error))).collect()
        }
        _ if holder.text.bytes().all(|byte| b"A= \t\r\n".contains(&byte)) => Ok(Vec::new()),
        _ => {
            let letters = String::from_iter(holder.text.split_ascii_whitespace());
            let packed = base64::engine::general_purpose::STANDARD.decode(letters).map_err(|error| damaged(&error))?;
            let reader: Box<dyn Read> = match data.get("compression").unwrap_or("") {
                "" => Box::new(&packed[..]),
                "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
                "gzip" => Box::new(GzDecoder::new(&packed[..])),
                other => {
                    return Err(format!(
                        "it is packed with {other}; in Map Properties, set Tile Layer Format to CSV or zlib"
                    ));
                }
            };
            let bytes = read_limited(reader).map_err(|error| damaged(&error))?;
            Ok(bytes.as_chunks().0.iter().map(|&id| u32::from_le_bytes(id)).collect())
        }
    }
}
