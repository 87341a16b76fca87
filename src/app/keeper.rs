//! Keeps the save and the recordings, and knows whether that is working.

use crate::platform::{Errand, SharedStorage};
use crate::playtest::{Archive, Deposit, Recording, SavedBuild, Session};
use crate::save::{Loaded, Save, WriteError};
use crate::zone::Zone;
use std::sync::Arc;

const MOST_UNSTORED: usize = 5;

pub struct Keeper {
    pub storage: SharedStorage,
    /// A saved build's label, or empty.
    pub label: String,
    /// Out of date while a deposit is under way, which has its own.
    archive: Archive,
    under_way: Option<Errand<Deposit>>,
    /// Why the last save failed, if it did.
    pub trouble: Option<WriteError>,
    pub is_recording_stored: bool,
    /// Earlier recordings that could not be stored, for "Download all".
    unstored: Vec<Vec<u8>>,
    /// The player's own save, if it could not be stored when their game became a trial.
    pub stranded: Option<String>,
    pub has_saved: bool,
}

impl Keeper {
    pub fn new(storage: SharedStorage, label: String) -> Self {
        Self {
            storage,
            archive: Archive::new(&SavedBuild::storage_prefix(&label)),
            label,
            under_way: None,
            trouble: None,
            is_recording_stored: true,
            unstored: Vec::new(),
            stranded: None,
            has_saved: false,
        }
    }

    pub fn load(&mut self) -> Loaded {
        self.finish_keeping();
        let loaded = self.archive.slot.load(&*self.storage);
        self.has_saved = matches!(loaded, Ok(Loaded::Save(_)));
        self.trouble = None;
        loaded.unwrap_or_else(|error| {
            self.trouble = Some(error.into());
            Loaded::Nothing
        })
    }

    /// Where an unusable save will be kept once play goes on without it.
    pub fn keepsake(&self) -> String {
        self.archive.slot.keepsake_name().unwrap_or_default()
    }

    /// Continues a save, and its recording if that is still here.
    pub fn resume(&mut self, save: Save, zone: Arc<Zone>) -> Session {
        self.finish_keeping();
        let (session, is_continued) =
            Session::resume(save, zone, self.archive.shelf.reopen(&*self.storage), &self.label);
        if !is_continued {
            self.archive.shelf.close();
        }
        session
    }

    /// What is kept next goes to a new recording file.
    pub fn close_recording(&mut self) {
        self.finish_keeping();
        self.archive.shelf.close();
    }

    /// Starts storing this moment. `advance` or `finish_keeping` ends it.
    pub fn start_keeping(&mut self, session: &mut Session, is_trial: bool) {
        self.finish_keeping();
        let (deposit, storage) = (Deposit::new(self.archive.clone(), session, is_trial), self.storage.clone());
        self.under_way = Some(Errand::start(deposit, move |deposit| deposit.advance(&*storage)));
    }

    /// Call once a frame. Returns whether this frame is free to start another save.
    pub fn advance(&mut self) -> bool {
        let Some(errand) = &mut self.under_way else { return true };
        if errand.advance() {
            self.finish_keeping();
        }
        false
    }

    /// Waits until what is under way is stored, or has failed.
    pub fn finish_keeping(&mut self) {
        let Some(deposit) = self.under_way.take().map(Errand::finish) else { return };
        (self.archive, self.is_recording_stored) = (deposit.archive, deposit.is_recording_stored);
        if let Some(saved) = deposit.saved {
            self.has_saved |= saved.is_ok();
            self.trouble = saved.err();
        }
    }

    /// Holds on to a finished recording if storage could not.
    pub fn retire(&mut self, session: &mut Session) {
        self.close_recording();
        if !self.is_recording_stored && session.steps() > 0 {
            self.unstored.drain(..self.unstored.len().saturating_sub(MOST_UNSTORED - 1));
            self.unstored.push(Recording::repack(&session.file()));
        }
    }

    /// This build's stored saves whose names contain `part`, by name.
    pub fn stored_saves(&self, part: &str) -> Vec<(String, Vec<u8>)> {
        let stem = self.archive.slot.name().replace("json", "");
        let names = self
            .storage
            .list()
            .unwrap_or_default()
            .into_iter()
            .map(|(name, _)| name)
            .filter(|name| name.starts_with(&stem) && name.contains(part));
        names.filter_map(|name| Some((name.clone(), self.storage.read(&name).ok()??))).collect()
    }

    /// Returns where the save that it replaces is kept.
    pub fn import(&mut self, save: &str) -> Result<Option<String>, WriteError> {
        self.finish_keeping();
        self.archive.write(&*self.storage, |slot| slot.import(&*self.storage, save))
    }

    pub fn all_recordings(&mut self, session: &mut Session) -> Vec<u8> {
        self.finish_keeping();
        [self.unstored.concat(), self.archive.shelf.bundle(&*self.storage, &session.file())].concat()
    }

    pub fn place_of_save(&self) -> String {
        self.storage.describe(&self.archive.slot.name())
    }
}

/// Even a crash lets the files that are being written be finished.
impl Drop for Keeper {
    fn drop(&mut self) {
        self.finish_keeping();
    }
}
