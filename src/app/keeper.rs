//! Keeps the save and the recordings, and knows whether that is working.

use crate::playtest::{Driven, SavedBuild, Session, Shelf};
use crate::save::{self, Loaded, Save, SaveSlot, Storage, WriteError};
use crate::zone::Zone;
use std::sync::Arc;

pub struct Keeper {
    pub storage: Box<dyn Storage>,
    /// A saved build's label, or empty.
    pub label: String,
    slot: SaveSlot,
    shelf: Shelf,
    /// Why the last save failed, if it did.
    pub trouble: Option<WriteError>,
    /// Why the recording could not be stored, if it could not.
    pub recording_trouble: Option<String>,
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
            recording_trouble: None,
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
        if is_trial || self.trouble.is_none() {
            self.recording_trouble =
                self.shelf.keep(&*self.storage, session.flush(), is_trial).err().map(|error| error.to_string());
        }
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
        self.shelf.bundle(&*self.storage, session.flush())
    }

    pub fn place_of_save(&self) -> String {
        self.storage.describe(&self.slot.name())
    }
}
