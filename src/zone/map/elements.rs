//! One XML element of a map: where it may stand, and which of its attributes `tiled` is given.

use quick_xml::events::BytesStart;

const MAX_ATTRIBUTES: usize = 64;

#[derive(Default)]
pub(super) struct Element {
    pub tag: String,
    attributes: Vec<(String, String)>,
}

impl Element {
    pub fn read(start: &BytesStart) -> Result<Self, String> {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let mut attributes = Vec::new();
        for attribute in start.attributes() {
            let attribute = attribute.map_err(not_xml)?;
            attributes.push((text(attribute.key.as_ref()), attribute.unescape_value().map_err(not_xml)?.into_owned()));
            if attributes.len() > MAX_ATTRIBUTES {
                return Err(format!("an element has more than {MAX_ATTRIBUTES} attributes"));
            }
        }
        Ok(Self { tag: text(start.name().as_ref()), attributes })
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.attributes.iter().find(|(name, _)| name == key).map(|(_, value)| value.as_str())
    }

    /// `tiled` passes over an element that it does not expect, which would lose a misplaced object or a misspelt shape.
    pub fn may_be_in(&self, parent: &str) -> bool {
        match self.tag.as_str() {
            "tileset" => matches!(parent, "map" | "template"),
            "editorsettings" => parent == "map",
            "layer" | "imagelayer" | "objectgroup" | "group" => matches!(parent, "map" | "group"),
            "object" => matches!(parent, "objectgroup" | "template"),
            "ellipse" | "capsule" | "point" | "polygon" | "polyline" | "text" => parent == "object",
            "properties" => matches!(parent, "map" | "group" | "objectgroup" | "object"),
            "property" => parent == "properties",
            _ => false,
        }
    }

    /// The opening tag with only what the game uses, each part checked, so that `tiled` has nothing left to refuse.
    pub fn for_tiled(&self) -> Result<String, String> {
        let mut kept: Vec<(&str, String)> = Vec::new();
        let numbers: &[&str] = match self.tag.as_str() {
            "objectgroup" | "group" => &["offsetx", "offsety"],
            "object" => &["x", "y", "width", "height", "rotation"],
            _ => &[],
        };
        for (key, value) in numbers.iter().filter_map(|&key| Some((key, self.get(key)?))) {
            kept.push((key, number(key, value)?.into()));
        }
        let copy = |key| Some((key, self.get(key)?.to_owned()));
        match self.tag.as_str() {
            "map" => {
                kept.extend([("orientation", self.orientation()?), ("version", "1.8".into())]);
                kept.extend([("width", "1".into()), ("height", "1".into())]);
                kept.extend([
                    ("tilewidth", self.tile_side("tilewidth")?),
                    ("tileheight", self.tile_side("tileheight")?),
                ]);
            }
            "object" => {
                kept.extend(self.id()?.map(|id| ("id", id)));
                // A template's class is inherited only when it is spelt `type`.
                kept.extend(self.class()?.map(|class| ("type", class)));
                kept.extend(["name", "template"].into_iter().filter_map(copy));
            }
            // With no `type`, every value is read as text. `tiled` would refuse a colour that was left unset.
            "property" => kept.extend([("name", self.property_name())].into_iter().chain(copy("value"))),
            "polygon" | "polyline" => kept.push(("points", self.points()?)),
            _ => {}
        }
        let attributes = kept.iter().map(|(key, value)| format!(" {key}=\"{}\"", quick_xml::escape::escape(value)));
        Ok(format!("<{}{}>", self.tag, attributes.collect::<String>()))
    }

    pub fn property_name(&self) -> String {
        self.get("name").unwrap_or("").trim().to_lowercase()
    }

    fn orientation(&self) -> Result<String, String> {
        match self.get("orientation").unwrap_or("missing") {
            "orthogonal" => Ok("orthogonal".into()),
            other => Err(format!("the map's orientation is {other}; only an orthogonal map can be played")),
        }
    }

    fn tile_side(&self, key: &str) -> Result<String, String> {
        let side = self.get(key).and_then(|side| side.trim().parse::<u32>().ok()).filter(|&side| side > 0);
        side.map(|side| side.to_string()).ok_or_else(|| format!("`{key}` must be a whole number above 0"))
    }

    fn id(&self) -> Result<Option<String>, String> {
        let read = |id: &str| id.trim().parse::<u32>().map_err(|_| format!("`id` is \"{id}\", not a whole number"));
        self.get("id").map(|id| read(id).map(|id| id.to_string())).transpose()
    }

    pub fn class(&self) -> Result<Option<String>, String> {
        let spelt = |key| self.get(key).map(|class| class.trim().to_lowercase()).filter(|class| !class.is_empty());
        match (spelt("type"), spelt("class")) {
            (Some(one), Some(other)) if one != other => {
                Err(format!("its type is `{one}` but its class is `{other}`; keep one"))
            }
            (one, other) => Ok(one.or(other)),
        }
    }

    fn points(&self) -> Result<String, String> {
        let point = |pair: &str| {
            let (x, y) = pair.split_once(',').ok_or_else(|| format!("`points` has \"{pair}\", which is not x,y"))?;
            Ok(format!("{},{}", number("points", x)?, number("points", y)?))
        };
        let points: Vec<String> =
            self.get("points").unwrap_or("").split_whitespace().map(point).collect::<Result<_, String>>()?;
        if points.is_empty() { Err("it has no points".into()) } else { Ok(points.join(" ")) }
    }
}

fn number<'a>(key: &str, value: &'a str) -> Result<&'a str, String> {
    match value.trim().parse::<f32>() {
        Ok(number) if number.abs() <= 1e7 => Ok(value.trim()),
        _ => Err(format!("`{key}` is \"{value}\", which is not a usable number; write one like 12.5")),
    }
}

pub(super) fn not_xml(error: impl std::fmt::Display) -> String {
    format!("this is not valid XML: {error}")
}
