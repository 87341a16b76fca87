//! The player's save and the recordings beside it, and one save's way into them.

use super::{Driven, Part, RecordingKind, RecordingStore, Session};
use crate::save::{self, SaveSlot, Storage, WriteError, is_full};

#[derive(Clone)]
pub struct Stores {
    pub slot: SaveSlot,
    pub recordings: RecordingStore,
}

impl Stores {
    /// `prefix` is empty, or a saved build's label and a dash.
    pub fn new(prefix: &str) -> Self {
        Self { slot: SaveSlot::new(prefix), recordings: RecordingStore::new(prefix) }
    }

    /// Recordings give way, one by one, until the save fits.
    pub fn write<T>(
        &mut self,
        storage: &dyn Storage,
        write: impl Fn(&mut SaveSlot) -> Result<T, WriteError>,
    ) -> Result<T, WriteError> {
        loop {
            match write(&mut self.slot) {
                Err(WriteError::Storage(error)) if is_full(&error) && self.recordings.make_room_for_save(storage) => {}
                outcome => return outcome,
            }
        }
    }
}

/// One moment of a session on its way to storage. Play can go on meanwhile, and each stage is short enough for a frame.
pub struct SaveJob {
    pub stores: Stores,
    /// A trial keeps only its recording.
    save: Option<String>,
    recording: Vec<Part>,
    kind: RecordingKind,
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

impl SaveJob {
    pub fn new(stores: Stores, session: &mut Session, is_trial: bool) -> Self {
        let save = (!is_trial).then(|| save::encode(session.sim()));
        let (kind, recording) = (RecordingKind::of(is_trial, session.is_idle()), session.flush().to_vec());
        Self { stores, save, recording, kind, stage: Stage::Pack, saved: None, is_recording_stored: false }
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
                    self.save.as_ref().map(|save| self.stores.write(storage, |slot| slot.write(storage, save)));
                // The stored recording may be another tab's now. And where the save does not fit, no recording may.
                if matches!(self.saved, Some(Err(_))) { Stage::Done } else { Stage::Recording }
            }
            Stage::Recording => {
                self.is_recording_stored = self.stores.recordings.keep(storage, &self.recording, self.kind).is_ok();
                Stage::Done
            }
            Stage::Done => Stage::Done,
        };
        self.stage != Stage::Done
    }
}
