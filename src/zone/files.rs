use super::map::scan;
use super::{ZoneError, tuning};
use crate::files::{GivenFile, file_name, is_zip, unzip};
use quick_xml::escape::{escape, partial_escape};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::io;
use std::path::Path;

pub const MAP_FILE: &str = "map.tmx";
pub const TUNING_FILE: &str = "tuning.toml";

pub(super) const ENTRANCE_TUNING: &str = include_str!("../../maps/entrance/tuning.toml");
const ENTRANCE_MAP: &str = include_str!("../../maps/entrance/map.tmx");

/// A zone's files by name, with the templates its map uses, so that it travels whole in recordings and builds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ZoneFiles(BTreeMap<String, String>);

impl ZoneFiles {
    pub fn new(map: &str, tuning: &str) -> Self {
        Self(BTreeMap::from([(MAP_FILE.into(), map.into()), (TUNING_FILE.into(), tuning.into())]))
    }

    pub fn entrance() -> Self {
        Self::new(ENTRANCE_MAP, ENTRANCE_TUNING)
    }

    /// From a folder, or a zip of one. Errors name the files relative to it.
    pub fn read_folder(folder: &Path) -> Result<Self, ZoneError> {
        if !folder.is_file() {
            return Self::gather(|name| GivenFile::read(&folder.join(name)).bytes);
        }
        let bytes = GivenFile::read(folder).bytes.map_err(|error| ZoneError::new("", error))?;
        if !is_zip(&bytes) {
            return Err(ZoneError::new("", format!("this is a file; name the folder that holds {MAP_FILE}")));
        }
        Self::from_zip(&unzip(&bytes).map_err(|error| ZoneError::new("", error))?)
    }

    /// The zone may be in a folder there, as when a desktop zips one.
    pub fn from_zip(files: &[(String, Vec<u8>)]) -> Result<Self, ZoneError> {
        let maps: Vec<&str> =
            files.iter().map(|(path, _)| &**path).filter(|path| file_name(path) == MAP_FILE).collect();
        if let [one, other, ..] = maps[..] {
            return Err(ZoneError::new("", format!("it holds more than one zone ({one} and {other}); zip only one")));
        }
        let folder = maps.first().and_then(|map| map.strip_suffix(MAP_FILE)).unwrap_or_default();
        Self::gather(|name| {
            let mut path = Vec::new();
            for part in folder.split('/').chain(name.split(['/', '\\'])) {
                match part {
                    "" | "." => {}
                    ".." => drop(path.pop()),
                    _ => path.push(part),
                }
            }
            let found = files.iter().find(|(other, _)| *other == path.join("/"));
            found.map(|(_, bytes)| bytes.clone()).ok_or_else(|| io::Error::other("it is not in the zip"))
        })
    }

    fn gather(read: impl Fn(&str) -> io::Result<Vec<u8>>) -> Result<Self, ZoneError> {
        let mut files = Self(BTreeMap::new());
        for name in [MAP_FILE, TUNING_FILE] {
            let cure = "a zone is a folder with map.tmx and tuning.toml, such as `threat export` writes";
            let unreadable = |error| ZoneError::new(name, format!("cannot be read: {error}; {cure}"));
            files.insert(name, read(name).map_err(unreadable)?)?;
        }
        for (name, (line, user)) in scan::scan(MAP_FILE, files.text(MAP_FILE)?)?.templates {
            let unreadable = |error| ZoneError {
                line: Some(line),
                ..ZoneError::new(MAP_FILE, format!("its template {name} cannot be read: {error}")).about(user)
            };
            files.insert(&name, read(&name).map_err(unreadable)?)?;
            scan::scan(&name, files.text(&name)?)?;
        }
        Ok(files)
    }

    pub fn insert(&mut self, name: &str, bytes: Vec<u8>) -> Result<(), ZoneError> {
        let text = String::from_utf8(bytes).map_err(|error| {
            let readable = String::from_utf8_lossy(&error.as_bytes()[..error.utf8_error().valid_up_to()]);
            ZoneError::new(name, "this is not UTF-8 text; save the file as UTF-8").at_byte(&readable, readable.len())
        })?;
        self.0.insert(name.into(), text);
        Ok(())
    }

    /// With these files added, or in place of its own.
    pub fn with(&self, files: BTreeMap<String, String>) -> Self {
        Self(self.0.clone().into_iter().chain(files).collect())
    }

    pub fn text(&self, name: &str) -> Result<&str, ZoneError> {
        self.0.get(name).map(String::as_str).ok_or_else(|| ZoneError::new(name, "the zone has no such file"))
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, text)| (name.as_str(), text.as_str()))
    }

    /// The map, the tuning and the templates, with any from outside the zone's folder moved into it.
    pub fn self_contained(&self) -> Vec<(String, String)> {
        let is_outside = |name: &str| name.contains("..") || name.contains(':') || name.starts_with(['/', '\\']);
        let mut files = self.0.clone();
        files.retain(|name, _| name == MAP_FILE || name == TUNING_FILE || scan::is_template(name));
        let outside = self.iter().filter(|(name, _)| scan::is_template(name) && is_outside(name));
        for (number, (name, text)) in outside.enumerate() {
            let stem = name[..name.len() - ".tx".len()].rsplit(['/', '\\']).next().unwrap_or("");
            let moved = format!("moved/{number}-{}.tx", stem.replace(|letter: char| !letter.is_alphanumeric(), "-"));
            for (spelt, quote) in [(partial_escape(name), '"'), (escape(name), '"'), (escape(name), '\'')] {
                let (old, new) = (format!("template={quote}{spelt}{quote}"), format!("template=\"{moved}\""));
                files.entry(MAP_FILE.into()).and_modify(|map| *map = map.replace(&old, &new));
            }
            files.remove(name);
            files.insert(moved, text.into());
        }
        files.into_iter().collect()
    }

    /// Changes one tuning value in the text, keeping its comments. `Zone::load` judges the new value.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), ZoneError> {
        let edited = tuning::set(self.text(TUNING_FILE)?, key, value)?;
        self.0.insert(TUNING_FILE.into(), edited);
        Ok(())
    }

    /// Eight hex digits that tell one zone from another, whatever its line ends.
    pub fn fingerprint(&self) -> String {
        let mut hasher = xxhash_rust::xxh3::Xxh3::new();
        for (name, text) in self.iter() {
            hasher.update(name.as_bytes());
            text.split('\r').for_each(|part| hasher.update(part.as_bytes()));
        }
        format!("{:08x}", hasher.digest() as u32)
    }
}
