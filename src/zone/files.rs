//! The text of a set of linked zones, which travels whole in recordings and saved builds.

use super::tuning::{self, Change, Layers, Rename, Setting};
use super::{Picture, ZoneError, names_picture};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

pub const MAP_FILE: &str = "map.tmx";
pub const TUNING_FILE: &str = "tuning.toml";

pub(super) const ENTRANCE_TUNING: &str = include_str!("../../maps/entrance/tuning.toml");
const ENTRANCE_MAP: &str = include_str!("../../maps/entrance/map.tmx");
const BAGGAGE_TUNING: &str = include_str!("../../maps/baggage/tuning.toml");
const BAGGAGE_MAP: &str = include_str!("../../maps/baggage/map.tmx");

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Stored")]
pub struct ZoneFiles {
    /// The tuning that gives what the starting zone leaves out: the Entrance's, in the build that first read these.
    defaults: String,
    /// By path. A linked zone's are in a folder with its name in lower case, wherever they were found.
    texts: BTreeMap<String, String>,
    /// Only a saved build stores them.
    #[serde(skip)]
    pub pictures: BTreeMap<String, Arc<Picture>>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a zone's files")]
enum Stored {
    Whole { defaults: String, texts: BTreeMap<String, String> },
    FirstRelease(BTreeMap<String, String>),
}

impl From<Stored> for ZoneFiles {
    fn from(stored: Stored) -> Self {
        let (defaults, texts) = match stored {
            Stored::Whole { defaults, texts } => (defaults, texts),
            Stored::FirstRelease(texts) => (include_str!("tuning/release-1.toml").into(), texts),
        };
        Self { defaults, texts, pictures: BTreeMap::new() }
    }
}

/// The path in a set of one zone's file.
pub fn path_in(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.into() } else { format!("{folder}/{name}") }
}

impl ZoneFiles {
    pub(super) fn empty() -> Self {
        Self { defaults: ENTRANCE_TUNING.into(), texts: BTreeMap::new(), pictures: BTreeMap::new() }
    }

    pub fn new(map: &str, tuning: &str) -> Self {
        Self::empty().with_zone("", map, tuning)
    }

    pub fn built_in() -> Self {
        Self::new(ENTRANCE_MAP, ENTRANCE_TUNING).with_zone("baggage", BAGGAGE_MAP, BAGGAGE_TUNING)
    }

    pub fn with_zone(mut self, folder: &str, map: &str, tuning: &str) -> Self {
        self.texts.insert(path_in(folder, MAP_FILE), map.into());
        self.texts.insert(path_in(folder, TUNING_FILE), tuning.into());
        self
    }

    pub fn insert(&mut self, path: &str, bytes: Vec<u8>) -> Result<(), ZoneError> {
        if names_picture(path) {
            self.pictures.insert(path.into(), Arc::new(Picture::new(bytes)));
            return Ok(());
        }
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
        let pictures = self.pictures.clone().into_iter().chain(changes.pictures.clone()).collect();
        Self { defaults: changes.defaults.clone(), texts, pictures }
    }

    pub fn text(&self, path: &str) -> Result<&str, ZoneError> {
        self.texts.get(path).map(String::as_str).ok_or_else(|| ZoneError::new(path, "the zone has no such file"))
    }

    pub(super) fn bytes(&self, path: &str) -> Option<&[u8]> {
        self.texts.get(path).map(String::as_bytes).or_else(|| Some(&self.pictures.get(path)?.bytes))
    }

    /// Not its pictures.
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
    pub fn self_contained(&self) -> Vec<(String, Vec<u8>)> {
        let mut files = BTreeMap::new();
        for folder in self.folders() {
            files.extend(self.one_zone(folder).into_iter().map(|(name, text)| (path_in(folder, &name), text)));
        }
        let own = String::from_utf8_lossy(&files[TUNING_FILE]).into_owned();
        if let Ok(spelt_out) = (Layers { own: &own, inherited: vec![&self.defaults] }).spelt_out_over(ENTRANCE_TUNING) {
            files.insert(TUNING_FILE.into(), spelt_out.into());
        }
        files.into_iter().collect()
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
