//! The player's save and the recordings beside it, and one save's way into them.

use super::{Driven, Part, Session, Shelf};
use crate::save::{self, SaveSlot, Storage, WriteError};
use std::io::ErrorKind::{QuotaExceeded, StorageFull};

#[derive(Clone)]
pub struct Archive {
    pub slot: SaveSlot,
    pub shelf: Shelf,
}

impl Archive {
    /// `prefix` is empty, or a saved build's label and a dash.
    pub fn new(prefix: &str) -> Self {
        Self { slot: SaveSlot::new(prefix), shelf: Shelf::new(prefix) }
    }

    /// Recordings give way, one by one, until the save fits.
    pub fn write<T>(
        &mut self,
        storage: &dyn Storage,
        write: impl Fn(&mut SaveSlot) -> Result<T, WriteError>,
    ) -> Result<T, WriteError> {
        loop {
            match write(&mut self.slot) {
                Err(WriteError::Storage(error))
                    if matches!(error.kind(), StorageFull | QuotaExceeded) && self.shelf.make_room(storage) => {}
                outcome => return outcome,
            }
        }
    }
}

/// One moment of a session on its way to storage. Play can go on meanwhile, and each stage is short enough for a frame.
pub struct Deposit {
    pub archive: Archive,
    /// A trial keeps only its recording.
    save: Option<String>,
    recording: Vec<Part>,
    stage: Stage,
    /// How writing the save went, if there is one.
    pub saved: Option<Result<(), WriteError>>,
    pub is_recording_stored: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Pack,
    Save,
    Recording,
    Done,
}

impl Deposit {
    pub fn new(archive: Archive, session: &mut Session, is_trial: bool) -> Self {
        let save = (!is_trial).then(|| save::encode(session.sim()));
        let recording = session.flush().to_vec();
        Self { archive, save, recording, stage: Stage::Pack, saved: None, is_recording_stored: false }
    }

    /// Does the next stage. Returns whether any is left.
    pub fn advance(&mut self, storage: &dyn Storage) -> bool {
        self.stage = match self.stage {
            Stage::Pack => {
                self.recording.iter().for_each(Part::pack);
                Stage::Save
            }
            Stage::Save => {
                self.saved =
                    self.save.as_ref().map(|save| self.archive.write(storage, |slot| slot.write(storage, save)));
                // The recording on the shelf may be another tab's now. And where the save does not fit, no recording may.
                if matches!(self.saved, Some(Err(_))) { Stage::Done } else { Stage::Recording }
            }
            Stage::Recording => {
                self.is_recording_stored =
                    self.archive.shelf.keep(storage, &self.recording, self.save.is_none()).is_ok();
                Stage::Done
            }
            Stage::Done => Stage::Done,
        };
        self.stage != Stage::Done
    }
}
