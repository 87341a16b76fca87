//! The map's objects as `tiled` reads them, moved out of their layers and into metres.

use super::paint::{self, Painting};
use super::scan::{object_label, scan};
use crate::geometry::{Bounds, Frame, Polygon, Shape, Vec2, degrees_of, direction, vec2};
use crate::zone::error::one_of;
use crate::zone::{MAP_FILE, Name, ZoneError, ZoneFiles, names_picture, parse_color, path_in};
use std::collections::{BTreeMap, BTreeSet};
use std::io::{Cursor, Error, ErrorKind};
use std::path::Path;
use tiled::{Layer, LayerType, ObjectData, ObjectShape, PropertyValue};

/// How far a polygon may stray from the curve it stands for, in metres.
const CURVE_ERROR: f32 = 0.01;
const MAX_POINTS: usize = 100_000;

pub(super) struct Object {
    /// The editor's id, or a spare one where the file leaves it out or repeats it.
    pub id: u32,
    label: String,
    pub name: String,
    /// In lower case, as are the names of properties.
    pub class: String,
    pub is_tile: bool,
    pub frame: Frame,
    pub text: Option<String>,
    /// The polygon, or why there is none.
    outline: Result<Vec<Vec2>, &'static str>,
    is_round: bool,
    is_circle: bool,
    properties: BTreeMap<String, String>,
    line: Option<usize>,
}

pub(super) fn read(files: &ZoneFiles, folder: &str) -> Result<(Vec<Object>, Painting), ZoneError> {
    let text = |name: &str| files.text(&path_in(folder, name)).map_err(|error| ZoneError::new(name, error.cause));
    let map = scan(MAP_FILE, text(MAP_FILE)?)?;
    let mut painting =
        if map.may_paint || map.has_tile_object { paint::read(files, folder)? } else { Painting::default() };
    let mut sources = BTreeMap::from([(Path::new(MAP_FILE), map.xml)]);
    for name in map.templates.keys() {
        let template = scan(name, text(name)?)?;
        if template.has_tile_object {
            painting
                .warnings
                .push(format!("the tile of the template {name} is not drawn; detach its objects in Tiled"));
        }
        sources.insert(Path::new(name), template.xml);
    }
    let source = |path: &Path| sources.get(path).cloned().map(Cursor::new).ok_or(Error::from(ErrorKind::NotFound));
    let tiled = tiled::Loader::with_reader(source).load_tmx_map(MAP_FILE);
    let tiled = tiled.map_err(|error| ZoneError::new(MAP_FILE, format!("Tiled's format is not followed: {error}")))?;
    let tile = vec2(tiled.tile_width as f32, tiled.tile_height as f32);
    let (mut found, mut objects) = (Vec::new(), Vec::new());
    tiled.layers().for_each(|layer| collect(layer, Vec2::ZERO, &mut found));
    let mut tile_objects = painting.tile_objects.iter().peekable();
    for (index, ((data, offset), (line, layer_class))) in found.iter().zip(&map.objects).enumerate() {
        let of_tile = tile_objects.next_if(|(own, ..)| *own == index);
        let mut classes = [&data.user_type].into_iter().chain(of_tile.map(|(_, class, _)| class)).chain([layer_class]);
        let class = classes.find(|class| !class.is_empty()).cloned().unwrap_or_default();
        let object = Object::new(data, *offset, tile, of_tile.map(|&(.., anchor)| anchor));
        objects.push(Object { class, line: Some(*line), ..object });
    }
    let mut points = 0;
    for object in objects.iter().filter(|object| !object.is_round) {
        points += object.outline.as_ref().map_or(0, Vec::len);
        if points > MAX_POINTS {
            return Err(object.error(format!("the polygons so far have more than the limit of {MAX_POINTS} points")));
        }
    }
    make_ids_unique(&mut objects);
    // By id, so that moving an object to another layer changes nothing.
    objects.sort_by_key(|object| object.id);
    Ok((objects, painting))
}

/// A map written by a script or merged by hand may lack or repeat ids, and saves know chests and doors by them.
fn make_ids_unique(objects: &mut [Object]) {
    let used: BTreeSet<u32> = objects.iter().map(|object| object.id).collect();
    let (mut seen, spare) = (BTreeSet::from([0]), (1..).filter(|id| !used.contains(id)));
    for (object, id) in objects.iter_mut().filter(|object| !seen.insert(object.id)).zip(spare) {
        object.id = id;
    }
}

/// Each object with its layer's offset.
fn collect(layer: Layer, offset: Vec2, into: &mut Vec<(ObjectData, Vec2)>) {
    let offset = offset + vec2(layer.offset_x, layer.offset_y);
    match layer.layer_type() {
        LayerType::Group(group) => group.layers().for_each(|layer| collect(layer, offset, into)),
        LayerType::Objects(layer) => into.extend(layer.object_data().iter().map(|data| (data.clone(), offset))),
        LayerType::Tiles(_) | LayerType::Image(_) => {}
    }
}

/// To the nearest 1/1024 m, so that the same place gives the same number at any tile size or offset.
pub(super) fn snap(point: Vec2) -> Vec2 {
    (point * 1024.0).round() / 1024.0 + Vec2::ZERO
}

/// The outline of a box whose corners are quarter ellipses with these radii.
fn rounded(size: Vec2, radii: Vec2, tile: Vec2) -> Vec<Vec2> {
    let steps = ((radii / tile).max_element() / CURVE_ERROR / 3.2).sqrt().ceil().clamp(2.0, 64.0) as u32;
    let centers = [size - radii, vec2(radii.x, size.y - radii.y), radii, vec2(size.x - radii.x, radii.y)];
    let quarter = |(turn, center): (u32, Vec2)| {
        (0..=steps).map(move |step| center + radii * direction(90.0 * (turn as f32 + step as f32 / steps as f32)))
    };
    (0..).zip(centers).flat_map(quarter).collect()
}

impl Object {
    /// A tile object has an `anchor`: where its origin is in its box.
    fn new(data: &ObjectData, offset: Vec2, tile: Vec2, anchor: Option<Vec2>) -> Self {
        let (origin, axis) = (vec2(data.x, data.y) + offset, direction(data.rotation));
        let to_map = |local: Vec2| (origin + axis.rotate(local)) / tile;
        let rectangle =
            |width: &f32, height: &f32| Bounds { min: Vec2::ZERO, max: vec2(*width, *height) }.corners().to_vec();
        let corners = |points: &[(f32, f32)]| points.iter().map(|&point| Vec2::from(point)).collect();
        let (points, fault): (Vec<Vec2>, _) = match &data.shape {
            ObjectShape::Rect { width, height } | ObjectShape::Text { width, height, .. } => {
                (rectangle(width, height), None)
            }
            ObjectShape::Ellipse { width, height } => {
                (rounded(vec2(*width, *height), vec2(*width, *height) / 2.0, tile), None)
            }
            ObjectShape::Capsule { width, height } => {
                (rounded(vec2(*width, *height), Vec2::splat(width.min(*height) / 2.0), tile), None)
            }
            ObjectShape::Polygon { points } => (corners(points), None),
            ObjectShape::Polyline { points } => {
                (corners(points), Some("an open line has no inside; close it into a polygon"))
            }
            ObjectShape::Point(..) => {
                (vec![Vec2::ZERO], Some("a point has no size; draw a rectangle, ellipse or polygon"))
            }
        };
        let shift = Bounds::of(points.iter().copied()).size() * anchor.unwrap_or_default();
        let points = Vec::from_iter(points.into_iter().map(|point| point - shift));
        let extent = Bounds::of(points.iter().copied());
        let (across, down) = (axis * extent.size().x / tile, axis.perp() * extent.size().y / tile);
        let size = snap(vec2(across.length(), down.length()));
        let is_round = matches!(data.shape, ObjectShape::Ellipse { .. } | ObjectShape::Capsule { .. });
        let angle = if tile.x == tile.y { data.rotation } else { degrees_of(axis / tile) };
        Self {
            id: data.id(),
            label: object_label(data.id(), data.name.trim()),
            name: data.name.trim().into(),
            class: String::new(),
            is_tile: anchor.is_some(),
            frame: Frame::new(snap(to_map(extent.center())), size, angle),
            text: if let ObjectShape::Text { text, .. } = &data.shape { Some(text.clone()) } else { None },
            outline: fault.map_or_else(|| Ok(points.iter().map(|&point| snap(to_map(point))).collect()), Err),
            is_round,
            is_circle: is_round && (size.x - size.y).abs() < CURVE_ERROR && across.dot(down).abs() < 1e-3,
            properties: data.properties.iter().filter_map(text_property).collect(),
            line: None,
        }
    }

    pub fn label(&self) -> &str {
        &self.label
    }

    pub fn error(&self, cause: impl ToString) -> ZoneError {
        ZoneError { line: self.line, ..ZoneError::new(MAP_FILE, cause).about(self.label()) }
    }

    pub fn bounds(&self) -> Bounds {
        self.outline.as_ref().map_or(Bounds::of(self.frame.corners()), |points| Bounds::of(points.iter().copied()))
    }

    pub fn polygon(&self) -> Result<Polygon, ZoneError> {
        let polygon = Polygon::new(self.outline.clone().map_err(|fault| self.error(fault))?);
        if polygon.crosses_itself() {
            Err(self.error("its outline crosses itself"))
        } else if polygon.area() < 1e-4 {
            Err(self.error("it has no area; give it a width and a height"))
        } else {
            Ok(polygon)
        }
    }

    pub fn shape(&self) -> Result<Shape, ZoneError> {
        let polygon = self.polygon()?;
        let disc = Shape::Disc { center: self.frame.center, radius: self.frame.size.x / 2.0 };
        Ok(if self.is_circle { disc } else { Shape::Polygon(polygon) })
    }

    /// An empty property counts as not set.
    pub fn property(&self, name: &str) -> Option<&str> {
        self.properties.get(name).map(String::as_str).filter(|value| !value.is_empty())
    }

    pub fn check_properties(&self, known: &[&str]) -> Result<(), ZoneError> {
        let known = || known.iter().chain(&["note"]);
        match self.properties.keys().find(|name| !known().any(|known| known == name)) {
            Some(name) => Err(self.error(format!("a {} has no property `{name}`; {}", self.class, one_of(known())))),
            None => Ok(()),
        }
    }

    /// The option that a property names, in any letter case.
    pub fn choice<'a, T>(
        &self,
        property: &str,
        options: impl IntoIterator<Item = (&'a str, T)> + Clone,
    ) -> Result<Option<T>, ZoneError> {
        let Some(value) = self.property(property) else { return Ok(None) };
        match options.clone().into_iter().find(|(name, _)| name.eq_ignore_ascii_case(value)) {
            Some((_, chosen)) => Ok(Some(chosen)),
            None => {
                let names = options.into_iter().map(|(name, _)| name);
                Err(self.error(format!("`{value}` is not a known {property}; {}", one_of(names))))
            }
        }
    }

    /// One of these, or a picture.
    pub fn look(&self, built_in: &[&str]) -> Result<Option<Name>, ZoneError> {
        match self.property("look") {
            Some(look) if names_picture(look) => Ok(Some(look.into())),
            _ => self.choice("look", built_in.iter().map(|&name| (name, name.into()))),
        }
    }

    pub fn switch(&self, property: &str) -> Result<bool, ZoneError> {
        Ok(self.choice(property, [("true", true), ("false", false)])?.unwrap_or(false))
    }

    pub fn required<'a, T>(
        &self,
        property: &str,
        options: impl IntoIterator<Item = (&'a str, T)> + Clone,
    ) -> Result<T, ZoneError> {
        self.choice(property, options.clone())?.ok_or_else(|| {
            let names = one_of(options.into_iter().map(|(name, _)| name));
            self.error(format!("a {} needs the property `{property}`; {names}", self.class))
        })
    }

    pub fn color(&self) -> Result<[u8; 3], ZoneError> {
        self.property("color").map_or(Ok([255; 3]), parse_color).map_err(|cause| self.error(cause))
    }
}

/// The scan leaves no property of another type.
fn text_property((name, value): (&String, &PropertyValue)) -> Option<(String, String)> {
    if let PropertyValue::StringValue(text) = value { Some((name.clone(), text.trim().into())) } else { None }
}
