//! The tunings that were made by hand in a trial. Each is kept until a person deletes it.

use super::home::Home;
use crate::playtest::RecordingStore;
use crate::save::is_full;
use crate::version;
use crate::zone::{ZoneFiles, renames_since};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::error::Error;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct KeptTuning {
    pub date: String,
    pub settings: Vec<(String, String)>,
    /// Those that differ from the build's own.
    files: ZoneFiles,
}

impl KeptTuning {
    pub fn new(zone: &ZoneFiles, settings: &[(String, String)], home: &Home) -> Self {
        let files = zone.changes_from(&home.zones.files);
        Self { date: (home.local_time)(), settings: settings.into(), files }
    }

    fn decode(bytes: &[u8]) -> Result<Self, Box<dyn Error>> {
        let (version, mut tuning) = (version::of(bytes)?, serde_json::from_slice::<Self>(bytes)?);
        for rename in renames_since(version) {
            tuning.files.rename(rename);
            tuning.settings.iter_mut().for_each(|(key, _)| *key = rename.in_key(key));
        }
        Ok(tuning)
    }

    pub fn zone(&self, home: &Home) -> ZoneFiles {
        home.zones.files.with(&self.files)
    }
}

pub(super) struct Tunings {
    home: Home,
    /// Oldest first, as storage had them at the last look.
    stored: Vec<String>,
    /// Those that it could not take, by name.
    unstored: BTreeMap<String, KeptTuning>,
}

impl Tunings {
    pub fn new(home: &Home) -> Self {
        let mut tunings = Self { home: home.clone(), stored: Vec::new(), unstored: BTreeMap::new() };
        tunings.refresh();
        tunings
    }

    fn stem(&self) -> String {
        format!("{}tuning-", self.home.prefix())
    }

    pub fn refresh(&mut self) {
        if let Ok(files) = self.home.storage.list() {
            let stem = self.stem();
            self.stored = files.into_iter().map(|(name, _)| name).filter(|name| name.starts_with(&stem)).collect();
        }
    }

    /// Oldest first.
    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.stored.iter().chain(self.unstored.keys())
    }

    pub fn are_all_stored(&self) -> bool {
        self.unstored.is_empty()
    }

    pub fn get(&self, name: &str) -> Result<KeptTuning, String> {
        if let Some(tuning) = self.unstored.get(name) {
            return Ok(tuning.clone());
        }
        let about = |cause: &dyn std::fmt::Display| format!("{}: {cause}", self.home.storage.describe(name));
        let bytes = self.home.storage.read(name).map_err(|error| about(&error))?.ok_or_else(|| about(&"it is gone"))?;
        KeptTuning::decode(&bytes).map_err(|error| about(&error))
    }

    /// Keeps it in place of its own earlier state, and returns its name. Another tab's changes have another name.
    pub fn keep(&mut self, tuning: KeptTuning, earlier: Option<String>, recordings: &RecordingStore) -> String {
        self.refresh();
        let (stem, storage) = (self.stem(), &*self.home.storage);
        let number_of = |name: &String| name[stem.len()..].split('-').next()?.parse::<u32>().ok();
        let number = self.names().filter_map(number_of).max().unwrap_or(0).saturating_add(1);
        let name = format!("{stem}{number:06}-{}.json", tuning.zone(&self.home).fingerprint());
        let bytes = serde_json::to_vec(&version::stamped(&tuning)).expect("a tuning is plain text");
        let is_stored = loop {
            match storage.write(&name, &bytes) {
                Err(error) if is_full(&error) && recordings.make_room(storage) => {}
                outcome => break outcome.is_ok(),
            }
        };
        // Until the new state is in storage, an older one there is better than none.
        if let Some(earlier) = earlier.filter(|earlier| is_stored || self.unstored.contains_key(earlier)) {
            let _ = self.delete(&earlier);
        }
        self.unstored.extend((!is_stored).then(|| (name.clone(), tuning)));
        self.refresh();
        name
    }

    pub fn delete(&mut self, name: &str) -> std::io::Result<()> {
        if self.unstored.remove(name).is_none() {
            self.home.storage.remove(name)?;
            self.refresh();
        }
        Ok(())
    }
}
