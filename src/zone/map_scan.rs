//! One pass over a map or template's XML before `tiled` reads it. `tiled` names no lines, accepts `NaN`, overflows the
//! stack on deep nesting and needs every tileset, so limits and positions are settled here.

use super::{MAP_FILE, ZoneError};
use quick_xml::events::{BytesStart, Event};
use std::collections::BTreeSet;

const MAX_OBJECTS: usize = 5000;
const MAX_DEPTH: usize = 40;
const MAX_POLYGON_POINTS: usize = 1000;
const MAX_POINTS: usize = 100_000;
const PAINTED: &str =
    "it has painted tiles, which the game cannot use; draw rooms and furniture as objects, and all else is wall";
const NUMBERS: [&str; 9] = ["x", "y", "width", "height", "rotation", "offsetx", "offsety", "tilewidth", "tileheight"];

#[derive(Default)]
pub(super) struct Scan {
    /// The XML for `tiled`: no tilesets, images or empty tile layers, and `class` spelt `type`, which templates need.
    pub xml: String,
    /// The line of each object, in the file's order.
    pub object_lines: Vec<usize>,
    pub templates: BTreeSet<String>,
}

pub(super) fn scan(file: &str, text: &str) -> Result<Scan, ZoneError> {
    let text = text.trim_start_matches('\u{feff}');
    let mut scanner = Scanner { is_map: file == MAP_FILE, ..Scanner::default() };
    let mut reader = quick_xml::Reader::from_str(text);
    reader.expand_empty_elements(true);
    let (mut line, mut counted) = (1, 0);
    loop {
        let start = reader.buffer_position().min(text.len());
        line += text.as_bytes()[counted..start].iter().filter(|&&byte| byte == b'\n').count();
        counted = start;
        let event = reader.read_event().map_err(|error| format!("this is not valid XML: {error}"));
        let is_last = matches!(event, Ok(Event::Eof));
        if let Err(cause) = event.and_then(|event| scanner.take(event, line)) {
            return Err(ZoneError { file: file.into(), line: Some(line), subject: scanner.subject, cause });
        }
        if is_last {
            return Ok(scanner.scan);
        }
    }
}

#[derive(Default)]
struct Scanner {
    is_map: bool,
    scan: Scan,
    open: Vec<String>,
    /// The depth of the element being left out.
    skipping: Option<usize>,
    points: usize,
    /// The characters that empty tiles are made of, in the encoding of the tile layer being read.
    empty_tile: &'static [u8],
    /// The object or layer being read.
    subject: Option<String>,
}

impl Scanner {
    fn take(&mut self, event: Event, line: usize) -> Result<(), String> {
        match event {
            Event::Start(element) => self.start(&element, line)?,
            Event::End(_) => {
                let tag = self.open.pop().unwrap_or_default();
                match self.skipping {
                    None => self.scan.xml += &format!("</{tag}>"),
                    Some(depth) if depth == self.open.len() => self.skipping = None,
                    Some(_) => {}
                }
                if matches!(tag.as_str(), "object" | "objectgroup" | "group" | "layer") {
                    self.subject = None;
                }
            }
            Event::Text(text) if self.skipping.is_none() => self.scan.xml += &String::from_utf8_lossy(&text),
            Event::Text(text) if self.is_in_tile_layer() && self.is_painted(&text) => return Err(PAINTED.into()),
            Event::Text(_) => {}
            Event::Eof if !self.open.is_empty() => return Err("the file ends early; it may have been cut short".into()),
            Event::Eof if self.scan.xml.trim().is_empty() => return Err("the file is empty".into()),
            _ => {}
        }
        Ok(())
    }

    fn start(&mut self, element: &BytesStart, line: usize) -> Result<(), String> {
        let tag = String::from_utf8_lossy(element.name().as_ref()).into_owned();
        if self.open.len() >= MAX_DEPTH {
            return Err(format!("groups are nested more than {MAX_DEPTH} deep"));
        }
        let root = if self.is_map { "map" } else { "template" };
        if self.open.is_empty() && tag != root {
            return Err(format!("this is not a Tiled {root}; save it from Tiled in its XML format"));
        }
        if self.skipping.is_none() && matches!(tag.as_str(), "tileset" | "imagelayer" | "editorsettings" | "layer") {
            self.skipping = Some(self.open.len());
            if tag == "layer" {
                self.check(&tag, &attributes(element)?, line)?;
            }
        }
        if self.is_in_tile_layer() {
            self.check_tiles(&attributes(element)?)?;
        }
        if self.skipping.is_none() {
            let attributes = attributes(element)?;
            self.check(&tag, &attributes, line)?;
            self.scan.xml += &format!("<{tag}");
            for (key, value) in &attributes {
                let key = if tag == "object" && key == "class" { "type" } else { key };
                self.scan.xml += &format!(" {key}=\"{}\"", quick_xml::escape::escape(value));
            }
            self.scan.xml += ">";
        }
        self.open.push(tag);
        Ok(())
    }

    fn check(&mut self, tag: &str, attributes: &[(String, String)], line: usize) -> Result<(), String> {
        let get = |key: &str| attributes.iter().find(|(name, _)| name == key).map(|(_, value)| value.as_str());
        match tag {
            "object" => self.subject = Some(object_label(get("id").unwrap_or("0"), get("name").unwrap_or(""))),
            "objectgroup" | "group" | "layer" => {
                self.subject = Some(format!("layer \"{}\"", get("name").unwrap_or("")))
            }
            _ => {}
        }
        for (key, value) in attributes.iter().filter(|(key, _)| NUMBERS.contains(&key.as_str())) {
            check_number(key, value)?;
        }
        match tag {
            "map" if get("orientation") != Some("orthogonal") => {
                let found = get("orientation").unwrap_or("missing");
                Err(format!("the map's orientation is {found}; only an orthogonal map can be played"))
            }
            "map"
                if ["tilewidth", "tileheight"]
                    .iter()
                    .any(|key| get(key).is_none_or(|size| size.parse::<u32>().unwrap_or(0) == 0)) =>
            {
                Err("the tile width and height must be whole numbers above 0".into())
            }
            "object" if get("gid").is_some() => {
                Err("a tile object has no shape; draw a rectangle, ellipse or polygon".into())
            }
            "object" => self.check_object(get("template"), line),
            "polygon" | "polyline" => self.check_points(get("points").unwrap_or("")),
            _ => Ok(()),
        }
    }

    fn check_object(&mut self, template: Option<&str>, line: usize) -> Result<(), String> {
        self.scan.object_lines.push(line);
        if self.scan.object_lines.len() > MAX_OBJECTS {
            return Err(format!("the map has more than the limit of {MAX_OBJECTS} objects"));
        }
        match template {
            Some(_) if !self.is_map => Err("a template cannot use a template".into()),
            Some(path) if !path.to_lowercase().ends_with(".tx") => {
                Err(format!("save the template `{path}` as XML (.tx)"))
            }
            _ => {
                self.scan.templates.extend(template.map(String::from));
                Ok(())
            }
        }
    }

    fn is_in_tile_layer(&self) -> bool {
        self.open.iter().any(|tag| tag == "layer") && self.open.last().is_some_and(|tag| !tag.starts_with("propert"))
    }

    fn check_tiles(&mut self, attributes: &[(String, String)]) -> Result<(), String> {
        for (key, value) in attributes {
            match key.as_str() {
                "gid" if value != "0" => return Err(PAINTED.into()),
                "compression" if !value.is_empty() => {
                    return Err(
                        "the game has no use for a tile layer, and cannot tell if a compressed one is empty; delete it"
                            .into(),
                    );
                }
                "encoding" => self.empty_tile = if value == "csv" { b"0," } else { b"A=" },
                _ => {}
            }
        }
        Ok(())
    }

    /// Every new Tiled map comes with an empty tile layer, so only a painted one is an error.
    fn is_painted(&self, data: &[u8]) -> bool {
        data.iter().any(|byte| !byte.is_ascii_whitespace() && !self.empty_tile.contains(byte))
    }

    fn check_points(&mut self, points: &str) -> Result<(), String> {
        let count = points.split_whitespace().count();
        self.points += count;
        if count > MAX_POLYGON_POINTS || self.points > MAX_POINTS {
            return Err(format!(
                "too many points; the limits are {MAX_POLYGON_POINTS} a polygon and {MAX_POINTS} a map"
            ));
        }
        points.split([' ', ',']).try_for_each(|number| check_number("points", number))
    }
}

fn attributes(element: &BytesStart) -> Result<Vec<(String, String)>, String> {
    let read = |attribute: Result<quick_xml::events::attributes::Attribute, _>| -> quick_xml::Result<_> {
        let attribute = attribute.map_err(quick_xml::Error::InvalidAttr)?;
        Ok((String::from_utf8_lossy(attribute.key.as_ref()).into_owned(), attribute.unescape_value()?.into_owned()))
    };
    element
        .attributes()
        .take(64)
        .map(read)
        .collect::<Result<_, _>>()
        .map_err(|error| format!("this is not valid XML: {error}"))
}

fn check_number(key: &str, value: &str) -> Result<(), String> {
    match value.parse::<f32>() {
        Ok(number) if number.abs() <= 1e7 => Ok(()),
        _ => Err(format!("`{key}` is \"{value}\", which is not a usable number")),
    }
}

pub(super) fn object_label(id: impl std::fmt::Display, name: &str) -> String {
    if name.is_empty() { format!("object {id}") } else { format!("object {id} \"{name}\"") }
}
