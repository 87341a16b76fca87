//! Reads a map's tilesets, and the layers that paint.

use super::tiles::{Tiles, id_of};
use super::tileset::{Tileset, picture_of};
use super::tree::Tree;
use super::{Painted, PaintedLayer, Painting};
use crate::files::beside;
use crate::geometry::{Bounds, Vec2, direction};
use crate::zone::{MAP_FILE, ZoneError, ZoneFiles, path_in};

const MAX_TILES: usize = 4_000_000;

/// What a layer takes from the groups that it is in.
#[derive(Clone, Copy)]
struct Inherited {
    is_visible: bool,
    is_solid: bool,
    tint: [f32; 4],
    /// In pixels.
    offset: Vec2,
}

struct Reader<'a> {
    text: &'a str,
    painting: Painting,
    objects: usize,
    tiles: usize,
}

pub(in crate::zone::map) fn read(files: &ZoneFiles, folder: &str) -> Result<Painting, ZoneError> {
    let text = files.text(&path_in(folder, MAP_FILE))?.trim_start_matches('\u{feff}');
    let map = Tree::read(MAP_FILE, text)?;
    let mut painting = Painting { tile_size: map.pair("tilewidth", "tileheight"), ..Painting::default() };
    let mut faults = Vec::new();
    for entry in map.all("tileset") {
        let first_id = entry.whole("firstgid").unwrap_or(1);
        let from_file = |source: &str| {
            let file = beside(MAP_FILE, source);
            let missing = |_| ZoneError::new(&file, "it is missing, or is not saved as .tsx");
            let text = files.text(&path_in(folder, &file)).map_err(missing)?.trim_start_matches('\u{feff}');
            Ok(Tileset::read(&Tree::read(&file, text)?, &file, first_id))
        };
        let tileset = entry.get("source").map_or_else(|| Ok(Tileset::read(entry, MAP_FILE, first_id)), from_file);
        painting.tilesets.push(tileset.unwrap_or_else(|fault: ZoneError| {
            faults.push((first_id, fault));
            Tileset::read(&Tree::default(), MAP_FILE, first_id)
        }));
    }
    painting.tilesets.sort_by_key(|tileset| tileset.first_id);
    let mut reader = Reader { text, painting, objects: 0, tiles: 0 };
    reader.group(&map, Inherited { is_visible: true, is_solid: false, tint: [1.0; 4], offset: Vec2::ZERO })?;
    let mut painting = reader.painting;
    faults.retain(|(first_id, _)| painting.tileset_of(*first_id).is_some_and(|(tileset, _)| tileset.is_used));
    let warning =
        |(_, fault)| format!("a tileset's tiles are not drawn, and its collision shapes are not solid: {fault}");
    painting.warnings.extend(faults.into_iter().map(warning));
    // Every new map has an empty tile layer, and is no different for it.
    if painting.layers.is_empty() {
        (painting.tilesets, painting.tile_size) = Default::default();
    }
    Ok(painting)
}

impl Inherited {
    fn within(self, layer: &Tree) -> Self {
        let color = layer
            .get("tintcolor")
            .filter(|color| color.is_ascii())
            .and_then(|color| color.parse::<tiled::Color>().ok());
        let mut own = color
            .map_or([255; 4], |color| [color.red, color.green, color.blue, color.alpha])
            .map(|part| f32::from(part) / 255.0);
        own[3] *= layer.number("opacity").unwrap_or(1.0).clamp(0.0, 1.0);
        Self {
            is_visible: self.is_visible && layer.get("visible") != Some("0"),
            is_solid: if layer.class().is_empty() { self.is_solid } else { layer.class() == "furniture" },
            tint: std::array::from_fn(|part| self.tint[part] * own[part]),
            offset: self.offset + layer.pair("offsetx", "offsety"),
        }
    }
}

impl Reader<'_> {
    fn group(&mut self, group: &Tree, outer: Inherited) -> Result<(), ZoneError> {
        for layer in &group.children {
            let (own, text) = (outer.within(layer), self.text);
            let label = || format!("layer \"{}\"", layer.get("name").unwrap_or(""));
            let refuse = |cause: String| ZoneError::new(MAP_FILE, cause).at_byte(text, layer.byte).about(label());
            match layer.element.tag.as_str() {
                "group" => self.group(layer, own)?,
                "layer" => self.tile_layer(layer, own).map_err(refuse)?,
                "objectgroup" => self.object_layer(layer, own),
                "imagelayer" if let Some((picture, _)) = picture_of(layer, MAP_FILE) => {
                    let repeats = ["repeatx", "repeaty"].map(|key| layer.get(key) == Some("1"));
                    self.add(Painted::Image { picture, repeats }, own);
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn add(&mut self, content: Painted, Inherited { is_visible, is_solid, tint, offset }: Inherited) {
        let offset = offset / self.painting.tile_size;
        self.painting.layers.push(PaintedLayer { is_visible, is_solid, tint, offset, content });
    }

    fn note_use(&mut self, tile: u32) {
        let tilesets = &mut self.painting.tilesets;
        let after = tilesets.partition_point(|tileset| tileset.first_id <= id_of(tile));
        if let Some(tileset) = tilesets[..after].last_mut() {
            tileset.is_used = true;
        }
    }

    fn tile_layer(&mut self, layer: &Tree, own: Inherited) -> Result<(), String> {
        if crate::zone::map::classes::meant_by(&layer.class()) == Some("furniture") && !own.is_solid {
            return Err(format!("`{}` is not a known class; write `furniture` to make its tiles solid", layer.class()));
        }
        let tiles = Tiles::read(layer)?;
        self.tiles += tiles.count();
        if self.tiles > MAX_TILES {
            return Err("the layers so far have more than the limit of 4,000,000 painted tiles".into());
        } else if tiles.count() > 0 {
            let name = layer.get("name").unwrap_or("");
            let words = format!("{name} {}", layer.class()).to_lowercase();
            if !own.is_solid && ["wall", "solid", "collision"].iter().any(|word| words.contains(word)) {
                let cure =
                    "is solid only in its tiles' collision shapes; for whole tiles, give it the class `furniture`";
                self.painting.warnings.push(format!("layer \"{name}\" {cure}"));
            }
            tiles.all().for_each(|(_, tile)| self.note_use(tile));
            self.add(Painted::Tiles(tiles), own);
        }
        Ok(())
    }

    fn object_layer(&mut self, layer: &Tree, own: Inherited) {
        let mut placed = Vec::new();
        for object in layer.all("object") {
            if let Some(tile) = object.whole("gid") {
                self.note_use(tile);
                placed.extend(self.place(object, tile, own.offset).map(|corners| (object, (tile, corners))));
            }
            self.objects += 1;
        }
        if layer.get("draworder") != Some("index") {
            placed.sort_by(|(a, _), (b, _)| a.pair("x", "y").y.total_cmp(&b.pair("x", "y").y));
        }
        for is_visible in [true, false] {
            let alike = placed.iter().filter(|(object, _)| (object.get("visible") != Some("0")) == is_visible);
            let objects = Vec::from_iter(alike.map(|(_, tile)| *tile));
            if !objects.is_empty() {
                self.add(Painted::Objects(objects), Inherited { is_visible: is_visible && own.is_visible, ..own });
            }
        }
    }

    fn place(&mut self, object: &Tree, tile: u32, offset: Vec2) -> Option<[Vec2; 4]> {
        let Some((tileset, index)) = self.painting.tileset_of(tile) else {
            self.painting.tile_objects.push((self.objects, String::new(), Vec2::Y));
            return None;
        };
        let (natural, given) = (tileset.part(index).map(|(_, part)| part.size()), object.pair("width", "height"));
        let (class, anchor, shift) =
            (tileset.tiles.get(&index).map(|tile| tile.class.clone()), tileset.anchor, tileset.offset);
        self.painting.tile_objects.push((self.objects, class.unwrap_or_default(), anchor));
        let size = if given.min_element() > 0.0 { given } else { natural? };
        let min = shift * size / natural? - anchor * size;
        let (origin, axis) = (object.pair("x", "y") + offset, direction(object.number("rotation").unwrap_or(0.0)));
        Some(
            Bounds { min, max: min + size }
                .corners()
                .map(|corner| (origin + axis.rotate(corner)) / self.painting.tile_size),
        )
    }
}
