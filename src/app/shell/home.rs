use crate::platform::{self, SharedStorage};
use crate::playtest::{SavedBuild, Signature};
use crate::zone::{ZoneFiles, ZoneSet};
use std::sync::Arc;

/// What this build came with, and the machine that it runs on.
#[derive(Clone)]
pub struct Home {
    pub zones: Arc<ZoneSet>,
    /// A saved build's, or empty.
    pub label: String,
    pub storage: SharedStorage,
    pub has_threads: bool,
    pub fresh_seed: fn() -> u64,
    pub local_time: fn() -> String,
}

impl Home {
    /// It may be a build that was saved from the browser.
    pub fn of_this_build() -> Result<Self, String> {
        let saved = SavedBuild::from_script_text(&platform::saved_build())?;
        let (label, files) =
            saved.map_or_else(|| (String::new(), ZoneFiles::built_in()), |build| (build.label, build.zone));
        Ok(Self {
            zones: Arc::new(ZoneSet::load_stored(files).map_err(|error| error.to_string())?),
            label,
            storage: platform::storage(),
            has_threads: !platform::IS_WEB,
            fresh_seed: platform::fresh_seed,
            local_time: platform::local_time,
        })
    }

    pub(super) fn prefix(&self) -> String {
        SavedBuild::storage_prefix(&self.label)
    }

    pub(super) fn signature(&self) -> Signature {
        Signature { label: self.label.clone(), date: Some((self.local_time)()) }
    }
}
