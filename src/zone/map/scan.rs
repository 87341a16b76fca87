//! One pass over a map or template's XML before `tiled` reads it. `tiled` names no lines, accepts `NaN`, overflows the
//! stack on deep nesting and needs every tileset, so limits and positions are settled here.

use super::classes::{is_object_property, meant_by};
use super::elements::{Element, not_xml};
use crate::zone::{MAP_FILE, ZoneError, names_picture};
use quick_xml::events::Event;
use std::collections::{BTreeMap, BTreeSet};

const MAX_OBJECTS: usize = 5000;
const MAX_LAYERS: usize = 10_000;
const MAX_DEPTH: usize = 40;
const MAX_PROPERTIES: usize = 32;
const MAX_POLYGON_POINTS: usize = 1000;
/// Each object that uses a template gets its own copy.
const MAX_TEMPLATE_BYTES: usize = 32 << 10;

#[derive(Default)]
pub(in crate::zone) struct Scan {
    /// The XML for `tiled`: only objects, their layers and the attributes that the game uses.
    pub xml: String,
    /// Each object's line and its layer's class, in the file's order.
    pub objects: Vec<(usize, String)>,
    /// The `source` of each tileset and picture, and each `look` that names a picture.
    pub tilesets: Vec<String>,
    pub pictures: Vec<String>,
    /// Whether it has any tile layer, image layer or tileset.
    pub may_paint: bool,
    pub has_tile_object: bool,
    /// Each template's path, with the line and label of the first object that uses it.
    pub templates: BTreeMap<String, (usize, String)>,
    /// Each `to`, in lower case.
    pub links: Vec<String>,
}

pub(in crate::zone) fn scan(file: &str, text: &str) -> Result<Scan, ZoneError> {
    if file != MAP_FILE && text.len() > MAX_TEMPLATE_BYTES {
        return Err(ZoneError::new(file, "it is larger than a template's limit of 32 KB"));
    }
    let text = text.trim_start_matches('\u{feff}');
    let mut scanner = Scanner { is_map: file == MAP_FILE, ..Scanner::default() };
    let mut reader = quick_xml::Reader::from_str(text);
    reader.expand_empty_elements(true);
    let (mut line, mut counted) = (1, 0);
    loop {
        let start = reader.buffer_position().clamp(counted, text.len());
        line += text.as_bytes()[counted..start].iter().filter(|&&byte| byte == b'\n').count();
        counted = start;
        let event = reader.read_event().map_err(not_xml);
        let is_last = matches!(event, Ok(Event::Eof));
        if let Err(cause) = event.and_then(|event| scanner.take(event, line)) {
            let subject = scanner.open.into_iter().rev().find_map(|open| open.label);
            return Err(ZoneError { file: file.into(), line: Some(line), subject, cause });
        }
        if is_last {
            return Ok(scanner.scan);
        }
    }
}

struct Open {
    tag: String,
    /// How an error names it, if it is an object or a layer.
    label: Option<String>,
    /// Its own, or else that of the layer or group that it is in.
    class: String,
    /// Its own class is another game's, and so are its properties.
    is_foreign: bool,
}

#[derive(Default)]
struct Scanner {
    is_map: bool,
    scan: Scan,
    open: Vec<Open>,
    /// The depth of the element being left out.
    skipping: Option<usize>,
    layers: usize,
    /// Those of the object being read.
    properties: BTreeSet<String>,
}

impl Scanner {
    fn take(&mut self, event: Event, line: usize) -> Result<(), String> {
        match event {
            Event::Start(start) => self.start(&Element::read(&start)?, line),
            Event::End(_) => {
                self.end();
                Ok(())
            }
            Event::Text(text) => self.text(&text.unescape().map_err(not_xml)?),
            Event::CData(text) => self.text(&String::from_utf8_lossy(&text)),
            Event::Eof if !self.open.is_empty() => Err("the file ends early; it may have been cut short".into()),
            Event::Eof if self.scan.xml.is_empty() => Err(self.wrong_format()),
            Event::Eof if !self.is_map && self.scan.objects.len() != 1 => Err("a template holds one object".into()),
            _ => Ok(()),
        }
    }

    fn root(&self) -> &'static str {
        if self.is_map { "map" } else { "template" }
    }

    fn wrong_format(&self) -> String {
        format!("this is not a Tiled {}; save it from Tiled in its XML format", self.root())
    }

    /// The tag of the element being read, at 0, or of one that holds it.
    fn tag(&self, up: usize) -> &str {
        self.open.iter().rev().nth(up).map_or("", |open| &open.tag)
    }

    fn start(&mut self, element: &Element, line: usize) -> Result<(), String> {
        let (tag, label) = (element.tag.as_str(), label_of(element));
        let own = element.class().ok().flatten().filter(|_| label.is_some());
        let is_foreign = tag == "object" && own.as_deref().is_some_and(|class| meant_by(class).is_none());
        let class = own.or(self.open.last().map(|outer| outer.class.clone())).unwrap_or_default();
        self.open.push(Open { tag: tag.into(), label, class, is_foreign });
        if let Some(source) = element.get("source").filter(|source| self.is_map && !source.is_empty()) {
            (if tag == "tileset" { &mut self.scan.tilesets } else { &mut self.scan.pictures }).push(source.into());
        }
        if self.open.len() > MAX_DEPTH {
            return Err(format!("groups are nested more than {MAX_DEPTH} deep"));
        } else if self.skipping.is_some() {
            return Ok(());
        } else if self.open.len() == 1 && (tag != self.root() || !self.scan.xml.is_empty()) {
            return Err(self.wrong_format());
        } else if self.open.len() > 1 && !element.may_be_in(self.tag(1)) {
            return Err(format!("<{tag}> has no meaning inside <{}>", self.tag(1)));
        }
        if self.check(element, line)? {
            self.scan.xml += &element.for_tiled()?;
        } else {
            self.skipping = Some(self.open.len());
        }
        Ok(())
    }

    fn end(&mut self) {
        match self.skipping {
            None => self.scan.xml += &format!("</{}>", self.tag(0)),
            Some(depth) if depth == self.open.len() => self.skipping = None,
            Some(_) => {}
        }
        self.open.pop();
    }

    fn text(&mut self, text: &str) -> Result<(), String> {
        if matches!(self.tag(0), "property" | "text") && self.skipping.is_none() {
            self.scan.xml += &quick_xml::escape::escape(text);
        }
        Ok(())
    }

    /// Returns whether the game has a use for the element.
    fn check(&mut self, element: &Element, line: usize) -> Result<bool, String> {
        let points = || element.get("points").unwrap_or("").split_whitespace().count();
        match element.tag.as_str() {
            "editorsettings" => return Ok(false),
            "tileset" | "imagelayer" | "layer" => {
                self.scan.may_paint = true;
                return Ok(false);
            }
            "properties" if self.open.iter().any(|open| open.is_foreign) => return Ok(false),
            "property" => return self.check_property(element),
            "object" => self.check_object(element, line)?,
            "objectgroup" | "group" => self.layers += 1,
            "polygon" | "polyline" if points() > MAX_POLYGON_POINTS => {
                return Err(format!("it has more than a polygon's limit of {MAX_POLYGON_POINTS} points"));
            }
            _ => {}
        }
        if self.layers > MAX_LAYERS {
            Err(format!("the layers so far are more than the limit of {MAX_LAYERS}"))
        } else {
            Ok(true)
        }
    }

    fn check_object(&mut self, element: &Element, line: usize) -> Result<(), String> {
        self.properties.clear();
        self.scan.objects.push((line, self.open[self.open.len() - 2].class.clone()));
        if self.scan.objects.len() > MAX_OBJECTS {
            return Err(format!("the map has more than the limit of {MAX_OBJECTS} objects"));
        }
        self.scan.has_tile_object |= element.get("gid").is_some();
        match element.get("template") {
            None => Ok(()),
            Some(_) if !self.is_map => Err("a template cannot use a template".into()),
            Some(path) if !is_template(path) => Err(format!("save the template `{path}` as XML (.tx)")),
            Some(path) => {
                let label = self.open.last().and_then(|open| open.label.clone()).unwrap_or_default();
                self.scan.templates.entry(path.into()).or_insert((line, label));
                Ok(())
            }
        }
    }

    fn check_property(&mut self, element: &Element) -> Result<bool, String> {
        let name = element.property_name();
        match self.tag(2) {
            "object" if matches!(element.get("type"), Some("class" | "list")) => {
                Err(format!("the property `{name}` holds several values; make it a string"))
            }
            "object" if self.properties.len() >= MAX_PROPERTIES => {
                Err(format!("it has more than {MAX_PROPERTIES} properties"))
            }
            "object" if self.properties.contains(&name) => Err(format!("it has the property `{name}` twice; keep one")),
            "object" => {
                let link = element.get("value").filter(|_| name == "to");
                self.scan.links.extend(link.map(|zone| zone.trim().to_lowercase()));
                let look = element.get("value").map(str::trim).filter(|look| name == "look" && names_picture(look));
                self.scan.pictures.extend(look.map(String::from));
                Ok(self.properties.insert(name))
            }
            _ if is_object_property(&name) => {
                Err(format!("the property `{name}` is not passed down to objects; set it on each of them"))
            }
            _ => Ok(false),
        }
    }
}

fn label_of(element: &Element) -> Option<String> {
    let name = element.get("name").unwrap_or("");
    match element.tag.as_str() {
        "object" => Some(object_label(element.get("id").unwrap_or("0"), name.trim())),
        "objectgroup" | "group" | "layer" => Some(format!("layer \"{name}\"")),
        _ => None,
    }
}

/// The bytes of the object or layer with this label that takes in this line.
pub(in crate::zone) fn span_of(text: &str, label: &str, line: usize) -> Option<std::ops::Range<usize>> {
    let line_start: usize = text.split_inclusive('\n').take(line - 1).map(str::len).sum();
    let body = text.trim_start_matches('\u{feff}');
    let (mut reader, mark) = (quick_xml::Reader::from_str(body), text.len() - body.len());
    reader.expand_empty_elements(true);
    loop {
        let start = reader.buffer_position();
        match reader.read_event().ok()? {
            Event::Start(open) if label_of(&Element::read(&open).ok()?).is_some_and(|own| own == label) => {
                reader.read_to_end(open.name()).ok()?;
                if mark + reader.buffer_position() > line_start {
                    return Some(mark + start..mark + reader.buffer_position());
                }
            }
            Event::Eof => return None,
            _ => {}
        }
    }
}

fn is_template(path: &str) -> bool {
    path.to_lowercase().ends_with(".tx")
}

pub(in crate::zone) fn object_label(id: impl std::fmt::Display, name: &str) -> String {
    if name.is_empty() { format!("object {id}") } else { format!("object {id} \"{name}\"") }
}
