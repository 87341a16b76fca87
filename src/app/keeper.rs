//! Keeps the save and the recordings, and knows whether that is working.

use crate::playtest::{Driven, Recording, SavedBuild, Session, Shelf};
use crate::save::{self, Loaded, Save, SaveSlot, Storage, WriteError};
use crate::zone::Zone;
use std::sync::Arc;

const MOST_UNSTORED: usize = 5;

pub struct Keeper {
    pub storage: Box<dyn Storage>,
    /// A saved build's label, or empty.
    pub label: String,
    slot: SaveSlot,
    shelf: Shelf,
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
    pub fn new(storage: Box<dyn Storage>, label: String) -> Self {
        let prefix = SavedBuild::storage_prefix(&label);
        Self {
            storage,
            label,
            slot: SaveSlot::new(&prefix),
            shelf: Shelf::new(&prefix),
            trouble: None,
            is_recording_stored: true,
            unstored: Vec::new(),
            stranded: None,
            has_saved: false,
        }
    }

    pub fn load(&mut self) -> Loaded {
        let loaded = self.slot.load(&*self.storage);
        self.has_saved = matches!(loaded, Ok(Loaded::Save(_)));
        self.trouble = None;
        loaded.unwrap_or_else(|error| {
            self.trouble = Some(error.into());
            Loaded::Nothing
        })
    }

    /// Where an unusable save will be kept once play goes on without it.
    pub fn keepsake(&self) -> String {
        self.slot.keepsake_name().unwrap_or_default()
    }

    /// Continues a save, and its recording if that is still here.
    pub fn resume(&mut self, save: Save, zone: Arc<Zone>) -> Session {
        let (session, is_continued) = Session::resume(save, zone, self.shelf.reopen(&*self.storage), &self.label);
        if !is_continued {
            self.shelf.close();
        }
        session
    }

    /// What is kept next goes to a new recording file.
    pub fn close_recording(&mut self) {
        self.shelf.close();
    }

    /// A trial keeps only its recording.
    pub fn keep(&mut self, session: &mut Session, is_trial: bool) {
        if !is_trial {
            let save = save::encode(session.sim());
            self.trouble = self.write(|slot, storage| slot.write(storage, &save)).err();
            self.has_saved |= self.trouble.is_none();
        }
        // The recording on the shelf is the other tab's now. And where the save does not fit, no recording may.
        self.is_recording_stored =
            (is_trial || self.trouble.is_none()) && self.shelf.keep(&*self.storage, session.flush(), is_trial).is_ok();
    }

    /// Holds on to a finished recording if storage could not.
    pub fn retire(&mut self, session: &mut Session) {
        if !self.is_recording_stored && session.steps() > 0 {
            self.unstored.drain(..self.unstored.len().saturating_sub(MOST_UNSTORED - 1));
            self.unstored.push(Recording::repack(&session.file()));
        }
        self.shelf.close();
    }

    /// This build's stored saves whose names contain `part`, by name.
    pub fn stored_saves(&self, part: &str) -> Vec<(String, Vec<u8>)> {
        let stem = self.slot.name().replace("json", "");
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
        self.write(|slot, storage| slot.import(storage, save))
    }

    /// Recordings give way, one by one, until the save fits.
    fn write<T>(
        &mut self,
        write: impl Fn(&mut SaveSlot, &dyn Storage) -> Result<T, WriteError>,
    ) -> Result<T, WriteError> {
        use std::io::ErrorKind::{QuotaExceeded, StorageFull};
        loop {
            match write(&mut self.slot, &*self.storage) {
                Err(WriteError::Storage(error))
                    if matches!(error.kind(), StorageFull | QuotaExceeded) && self.shelf.make_room(&*self.storage) => {}
                outcome => return outcome,
            }
        }
    }

    pub fn all_recordings(&self, session: &mut Session) -> Vec<u8> {
        [self.unstored.concat(), self.shelf.bundle(&*self.storage, &session.file())].concat()
    }

    pub fn place_of_save(&self) -> String {
        self.storage.describe(&self.slot.name())
    }
}
