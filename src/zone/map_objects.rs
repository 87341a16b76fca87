//! The map's objects as `tiled` reads them, moved out of their layers and into metres.

use super::error::one_of;
use super::map_scan::{object_label, scan};
use super::{MAP_FILE, ZoneError, ZoneFiles};
use crate::geometry::{Bounds, Frame, Polygon, Shape, Vec2, degrees_of, direction, vec2};
use std::collections::BTreeMap;
use std::io::{Cursor, Error, ErrorKind};
use std::path::Path;
use tiled::{Layer, LayerType, ObjectData, ObjectShape, PropertyValue};

/// How far a polygon may stray from the curve it stands for, in metres.
const CURVE_ERROR: f32 = 0.01;

pub(super) struct Object {
    pub id: u32,
    pub name: String,
    /// In lower case, as are the names of properties.
    pub class: String,
    pub frame: Frame,
    pub text: Option<String>,
    /// The polygon, or why there is none.
    outline: Result<Vec<Vec2>, &'static str>,
    is_circle: bool,
    properties: BTreeMap<String, String>,
    line: Option<usize>,
}

pub(super) fn read(files: &ZoneFiles) -> Result<Vec<Object>, ZoneError> {
    let map = scan(MAP_FILE, files.text(MAP_FILE)?)?;
    let mut sources = BTreeMap::from([(MAP_FILE, map.xml)]);
    for name in &map.templates {
        sources.insert(name, scan(name, files.text(name)?)?.xml);
    }
    let source = |path: &Path| {
        let xml = sources.iter().find(|(name, _)| Path::new(name) == path).ok_or(Error::from(ErrorKind::NotFound))?;
        Ok::<_, Error>(Cursor::new(xml.1.clone()))
    };
    let tiled = tiled::Loader::with_reader(source).load_tmx_map(MAP_FILE);
    let tiled = tiled.map_err(|error| ZoneError::new(MAP_FILE, format!("Tiled's format is not followed: {error}")))?;
    let tile = vec2(tiled.tile_width as f32, tiled.tile_height as f32);
    let mut objects = Vec::new();
    tiled.layers().for_each(|layer| collect(layer, Vec2::ZERO, tile, &mut objects));
    for (object, &line) in objects.iter_mut().zip(&map.object_lines) {
        object.line = Some(line);
    }
    // By id, so that moving an object to another layer changes nothing.
    objects.sort_by_key(|object| object.id);
    Ok(objects)
}

fn collect(layer: Layer, offset: Vec2, tile: Vec2, into: &mut Vec<Object>) {
    let offset = offset + vec2(layer.offset_x, layer.offset_y);
    match layer.layer_type() {
        LayerType::Group(group) => group.layers().for_each(|layer| collect(layer, offset, tile, into)),
        LayerType::Objects(layer) => {
            into.extend(layer.object_data().iter().map(|data| Object::new(data, offset, tile)))
        }
        LayerType::Tiles(_) | LayerType::Image(_) => {}
    }
}

/// To the nearest 1/1024 m, so that the same place gives the same number at any tile size or offset.
fn snap(point: Vec2) -> Vec2 {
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
    fn new(data: &ObjectData, offset: Vec2, tile: Vec2) -> Self {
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
        let extent = Bounds::of(points.iter().copied());
        let (across, down) = (axis * extent.size().x / tile, axis.perp() * extent.size().y / tile);
        let size = snap(vec2(across.length(), down.length()));
        let is_round = matches!(data.shape, ObjectShape::Ellipse { .. } | ObjectShape::Capsule { .. });
        let angle = if tile.x == tile.y { data.rotation } else { degrees_of(axis / tile) };
        Self {
            id: data.id(),
            name: data.name.trim().into(),
            class: data.user_type.trim().to_lowercase(),
            frame: Frame::new(snap(to_map(extent.center())), size, angle),
            text: if let ObjectShape::Text { text, .. } = &data.shape { Some(text.clone()) } else { None },
            outline: fault.map_or_else(|| Ok(points.iter().map(|&point| snap(to_map(point))).collect()), Err),
            is_circle: is_round && (size.x - size.y).abs() < CURVE_ERROR && across.dot(down).abs() < 1e-3,
            properties: data
                .properties
                .iter()
                .map(|(name, value)| (name.trim().to_lowercase(), property_text(value)))
                .collect(),
            line: None,
        }
    }

    pub fn label(&self) -> String {
        object_label(self.id, &self.name)
    }

    pub fn error(&self, cause: impl ToString) -> ZoneError {
        ZoneError { line: self.line, ..ZoneError::new(MAP_FILE, cause).about(self.label()) }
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
        let Some(value) = self.property("color") else { return Ok([255; 3]) };
        let color: tiled::Color =
            value.parse().map_err(|()| self.error(format!("`{value}` is not a colour like #ffcc88")))?;
        Ok([color.red, color.green, color.blue])
    }
}

fn property_text(value: &PropertyValue) -> String {
    match value {
        PropertyValue::StringValue(text) | PropertyValue::FileValue(text) => text.trim().into(),
        PropertyValue::BoolValue(on) => on.to_string(),
        PropertyValue::IntValue(number) => number.to_string(),
        PropertyValue::FloatValue(number) => number.to_string(),
        PropertyValue::ColorValue(color) => format!("#{:02x}{:02x}{:02x}", color.red, color.green, color.blue),
        _ => "(a value of another type)".into(),
    }
}
