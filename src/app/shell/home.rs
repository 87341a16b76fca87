use crate::platform::{self, SharedStorage};
use crate::playtest::{Provenance, SavedBuild, Signature, Study, Trial, id_from};
use crate::save::Storage;
use crate::zone::{ZoneFiles, ZoneSet};
use std::sync::Arc;

/// What this build came with, and the machine that it runs on.
#[derive(Clone)]
pub struct Home {
    pub zones: Arc<ZoneSet>,
    /// A saved build's, or empty.
    pub label: String,
    pub study: Option<Arc<Study>>,
    /// A random id, by which a report knows one person's recordings.
    pub player: String,
    pub storage: SharedStorage,
    pub has_threads: bool,
    pub fresh_seed: fn() -> u64,
    pub local_time: fn() -> String,
}

impl Home {
    /// It may be a build that was saved from the browser, or a study.
    pub fn of_this_build() -> Result<Self, String> {
        let (text, storage) = (platform::saved_build(), platform::storage());
        let study = Study::from_script_text(&text)?.map(Arc::new);
        let saved = if study.is_some() { None } else { SavedBuild::from_script_text(&text)? };
        let (label, files) =
            saved.map_or_else(|| (String::new(), ZoneFiles::built_in()), |build| (build.label, build.zone));
        Ok(Self {
            zones: Arc::new(ZoneSet::load_stored(files).map_err(|error| error.to_string())?),
            label,
            study,
            player: player_id(&*storage),
            storage,
            has_threads: !platform::IS_WEB,
            fresh_seed: platform::fresh_seed,
            local_time: platform::local_time,
        })
    }

    pub(super) fn prefix(&self) -> String {
        SavedBuild::storage_prefix(&self.label)
    }

    /// For the player's own game.
    pub(super) fn signature(&self) -> Signature {
        let made = Provenance { player: Some(self.player.clone()), ..Provenance::default() };
        Signature { label: self.label.clone(), date: Some((self.local_time)()), made }
    }

    /// Two trials of one seed are two departures.
    pub(super) fn trial_signature(&self, trial: &Trial) -> Signature {
        let (player, departure) = (Some(self.player.clone()), Some(id_from((self.fresh_seed)())));
        Signature { made: Provenance { player, departure, ..Provenance::of_trial(trial) }, ..self.signature() }
    }
}

/// Where it cannot be stored, it lasts as long as the window.
fn player_id(storage: &dyn Storage) -> String {
    const FILE: &str = "player.txt";
    let stored = storage.read(FILE).ok().flatten().and_then(|bytes| String::from_utf8(bytes).ok());
    stored.map(|id| id.trim().to_owned()).filter(|id| !id.is_empty()).unwrap_or_else(|| {
        let id = id_from(platform::fresh_seed());
        let _ = storage.write(FILE, id.as_bytes());
        id
    })
}
