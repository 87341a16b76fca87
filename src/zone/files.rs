//! The text of a set of linked zones, which travels whole in recordings and saved builds.

use super::ZoneError;
use super::map::scan;
use super::tuning::{self, Change, Layers, Rename, Setting};
use quick_xml::escape::{escape, partial_escape};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub const MAP_FILE: &str = "map.tmx";
pub const TUNING_FILE: &str = "tuning.toml";

pub(super) const ENTRANCE_TUNING: &str = include_str!("../../maps/entrance/tuning.toml");
const ENTRANCE_MAP: &str = include_str!("../../maps/entrance/map.tmx");

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Stored")]
pub struct ZoneFiles {
    /// The tuning that gives what the starting zone leaves out: the Entrance's, in the build that first read these.
    defaults: String,
    /// By path. A linked zone's are in a folder with its name in lower case, wherever they were found.
    texts: BTreeMap<String, String>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a zone's files")]
enum Stored {
    Whole { defaults: String, texts: BTreeMap<String, String> },
    FirstRelease(BTreeMap<String, String>),
}

impl From<Stored> for ZoneFiles {
    fn from(stored: Stored) -> Self {
        match stored {
            Stored::Whole { defaults, texts } => Self { defaults, texts },
            Stored::FirstRelease(texts) => Self { defaults: include_str!("tuning/release-1.toml").into(), texts },
        }
    }
}

/// The path in a set of one zone's file.
pub fn path_in(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.into() } else { format!("{folder}/{name}") }
}

impl ZoneFiles {
    pub(super) fn empty() -> Self {
        Self { defaults: ENTRANCE_TUNING.into(), texts: BTreeMap::new() }
    }

    pub fn new(map: &str, tuning: &str) -> Self {
        Self::empty().with_zone("", map, tuning)
    }

    pub fn entrance() -> Self {
        Self::new(ENTRANCE_MAP, ENTRANCE_TUNING)
    }

    pub fn with_zone(mut self, folder: &str, map: &str, tuning: &str) -> Self {
        self.texts.insert(path_in(folder, MAP_FILE), map.into());
        self.texts.insert(path_in(folder, TUNING_FILE), tuning.into());
        self
    }

    pub fn insert(&mut self, path: &str, bytes: Vec<u8>) -> Result<(), ZoneError> {
        let text = String::from_utf8(bytes).map_err(|error| {
            let readable = String::from_utf8_lossy(&error.as_bytes()[..error.utf8_error().valid_up_to()]);
            ZoneError::new(path, "this is not UTF-8 text; save the file as UTF-8").at_byte(&readable, readable.len())
        })?;
        self.texts.insert(path.into(), text);
        Ok(())
    }

    /// Less the files that are the same there.
    pub fn changes_from(&self, base: &Self) -> Self {
        let mut changes = self.clone();
        changes.texts.retain(|path, text| base.texts.get(path) != Some(text));
        changes
    }

    pub fn with(&self, changes: &Self) -> Self {
        let texts = self.texts.clone().into_iter().chain(changes.texts.clone()).collect();
        Self { defaults: changes.defaults.clone(), texts }
    }

    pub fn text(&self, path: &str) -> Result<&str, ZoneError> {
        self.texts.get(path).map(String::as_str).ok_or_else(|| ZoneError::new(path, "the zone has no such file"))
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.texts.iter().map(|(path, text)| (path.as_str(), text.as_str()))
    }

    /// Each zone's, the starting zone's first.
    pub(super) fn folders(&self) -> impl Iterator<Item = &str> {
        [""].into_iter().chain(self.texts.keys().filter_map(|path| path.strip_suffix(MAP_FILE)?.strip_suffix('/')))
    }

    pub(super) fn starting_name(&self) -> String {
        self.text(TUNING_FILE).ok().and_then(tuning::name_in).unwrap_or_else(|| tuning::USUAL_NAME.into())
    }

    /// The folder of the zone with this name, in any letter case.
    pub(super) fn folder_of(&self, name: &str) -> Option<&str> {
        let name = name.to_lowercase();
        let linked = || self.folders().skip(1).find(|folder| *folder == name);
        if self.starting_name().to_lowercase() == name { Some("") } else { linked() }
    }

    pub(super) fn has_built_in_defaults(&self) -> bool {
        self.defaults == ENTRANCE_TUNING
    }

    pub(super) fn defaults(&self) -> &str {
        &self.defaults
    }

    pub(super) fn layers(&self, folder: &str) -> Result<Layers<'_>, ZoneError> {
        let start = Some(self.text(TUNING_FILE)?).filter(|_| !folder.is_empty());
        let inherited = start.into_iter().chain([self.defaults.as_str()]).collect();
        Ok(Layers { own: self.text(&path_in(folder, TUNING_FILE))?, inherited })
    }

    /// Changes one tuning value in the text, keeping its comments. `ZoneSet::load` judges the new value.
    /// A linked zone's key starts with `zones.NAME.`.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), ZoneError> {
        let (folder, key) = match key.strip_prefix("zones.").map(|rest| rest.split_once('.').unwrap_or((rest, ""))) {
            None => ("", key),
            Some((name, rest)) => (self.folder_of(name).ok_or_else(|| self.no_such_zone(name).about(key))?, rest),
        };
        let edited = self.layers(folder)?.set(key, value).map_err(|error| error.in_folder(folder))?;
        self.texts.insert(path_in(folder, TUNING_FILE), edited);
        Ok(())
    }

    fn no_such_zone(&self, name: &str) -> ZoneError {
        let names = [self.starting_name()].into_iter().chain(self.folders().skip(1).map(String::from));
        ZoneError::new(TUNING_FILE, format!("there is no zone `{name}`; {}", super::error::one_of(names)))
    }

    /// Every value in force in one zone.
    pub fn all_settings(&self, folder: &str) -> Result<Vec<Setting>, ZoneError> {
        self.layers(folder)?.settings(folder)
    }

    /// Those that some file gives.
    pub fn settings(&self, folder: &str) -> Result<Vec<Setting>, ZoneError> {
        Ok(self.all_settings(folder)?.into_iter().filter(|setting| !setting.is_implied).collect())
    }

    pub fn comment(&self, folder: &str, path: &str) -> Option<String> {
        self.layers(folder).ok()?.comment(path)
    }

    /// In one zone. One that the others lack is compared with what it would inherit there.
    pub fn tuning_changes_from(&self, other: &Self, folder: &str) -> Result<Vec<Change>, ZoneError> {
        let inherited = || other.clone().with_zone(folder, "", "").all_settings(folder);
        let before = other.all_settings(folder).or_else(|_| inherited())?;
        Ok(Change::between(&before, &self.all_settings(folder)?))
    }

    pub fn rename(&mut self, rename: &Rename) {
        let tunings = self.texts.iter_mut().filter(|(path, _)| path.ends_with(TUNING_FILE)).map(|(_, text)| text);
        for text in tunings.chain([&mut self.defaults]) {
            *text = rename.in_text(text);
        }
    }

    /// The files to write to a folder, where this build will read them as the same zones.
    pub fn self_contained(&self) -> Vec<(String, String)> {
        let mut files = BTreeMap::new();
        for folder in self.folders() {
            files.extend(self.one_zone(folder).into_iter().map(|(name, text)| (path_in(folder, &name), text)));
        }
        if let Ok(spelt_out) = self.layers("").and_then(|layers| layers.spelt_out_over(ENTRANCE_TUNING)) {
            files.insert(TUNING_FILE.into(), spelt_out);
        }
        files.into_iter().collect()
    }

    /// Its map, tuning and templates, with any from outside its folder moved into it.
    fn one_zone(&self, folder: &str) -> BTreeMap<String, String> {
        let is_outside = |name: &str| name.contains("..") || name.contains(':') || name.starts_with(['/', '\\']);
        let text = |name: &str| self.text(&path_in(folder, name)).unwrap_or_default().to_owned();
        let (mut map, mut files) = (text(MAP_FILE), BTreeMap::from([(TUNING_FILE.into(), text(TUNING_FILE))]));
        let templates = scan::scan(MAP_FILE, &map).unwrap_or_default().templates;
        let (outside, inside): (Vec<_>, Vec<_>) = templates.into_keys().partition(|name| is_outside(name));
        files.extend(inside.into_iter().map(|name| (name.clone(), text(&name))));
        for (number, name) in outside.iter().enumerate() {
            let stem = crate::files::file_name(&name[..name.len() - ".tx".len()]);
            let moved = format!("moved/{number}-{}.tx", stem.replace(|letter: char| !letter.is_alphanumeric(), "-"));
            for (spelt, quote) in [(partial_escape(name), '"'), (escape(name), '"'), (escape(name), '\'')] {
                map = map.replace(&format!("template={quote}{spelt}{quote}"), &format!("template=\"{moved}\""));
            }
            files.insert(moved, text(name));
        }
        files.insert(MAP_FILE.into(), map);
        files
    }

    /// Eight hex digits that tell one set from another, whatever its line ends.
    pub fn fingerprint(&self) -> String {
        digest(self.iter().chain([("defaults", self.defaults.as_str())]))
    }

    /// As a save of the first release names them.
    pub fn first_fingerprint(&self) -> String {
        digest(self.iter())
    }
}

fn digest<'a>(files: impl Iterator<Item = (&'a str, &'a str)>) -> String {
    let mut hasher = xxhash_rust::xxh3::Xxh3::new();
    for (path, text) in files {
        hasher.update(path.as_bytes());
        text.split('\r').for_each(|part| hasher.update(part.as_bytes()));
    }
    format!("{:08x}", hasher.digest() as u32)
}
