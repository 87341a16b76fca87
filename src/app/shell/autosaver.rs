//! The one owner of the player's save. It stores the recordings too, and knows whether all that is working.

use super::game::Game;
use super::home::Home;
use crate::geometry::{TICKS_PER_SECOND, Ticks};
use crate::platform::BackgroundJob;
use crate::playtest::{KEPT, Recording, SaveJob, Session, Stores};
use crate::save::{Loaded, Save, WriteError};
use crate::sim::{Event, Sim};

const AUTOSAVE_EVERY: Ticks = 10 * TICKS_PER_SECOND;

/// Whether storage has the player's own game, as of the last try.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Progress {
    /// There is none yet.
    Nothing,
    Stored,
    Unstored,
}

/// What has happened since the last try.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Changes {
    None,
    CanWait,
    Due,
}

pub(super) struct Autosaver {
    home: Home,
    /// Out of date while a job is under way, which has its own.
    stores: Stores,
    under_way: Option<BackgroundJob<SaveJob>>,
    changes: Changes,
    ticks_since_save: Ticks,
    progress: Progress,
    /// Why the player's own game cannot be stored, if it cannot.
    trouble: Option<WriteError>,
    is_recording_stored: bool,
    /// Earlier recordings that storage could not take, oldest first.
    pub unstored: Vec<Recording>,
}

impl Autosaver {
    pub fn new(home: &Home) -> Self {
        Self {
            home: home.clone(),
            stores: Stores::new(&home.prefix()),
            under_way: None,
            changes: Changes::None,
            ticks_since_save: 0,
            progress: Progress::Nothing,
            trouble: None,
            is_recording_stored: true,
            unstored: Vec::new(),
        }
    }

    pub fn stores(&mut self) -> &Stores {
        self.finish();
        &self.stores
    }

    pub fn progress(&self) -> Progress {
        self.progress
    }

    pub fn trouble(&self) -> Option<&WriteError> {
        self.trouble.as_ref()
    }

    pub fn is_recording_stored(&self) -> bool {
        self.is_recording_stored
    }

    /// Whether anything has happened that has not even been tried yet.
    pub fn is_behind(&self) -> bool {
        self.changes != Changes::None || self.under_way.is_some()
    }

    pub fn place_of_save(&self) -> String {
        self.home.storage.describe(&self.stores.slot.name())
    }

    /// Where an unusable save will be kept once play goes on without it.
    pub fn backup_name(&self) -> String {
        self.stores.slot.backup_name().unwrap_or_default()
    }

    pub fn load(&mut self) -> Loaded {
        self.finish();
        let loaded = self.stores.slot.load(&*self.home.storage);
        self.progress = if matches!(loaded, Ok(Loaded::Save(_))) { Progress::Stored } else { Progress::Nothing };
        self.trouble = None;
        loaded.unwrap_or_else(|error| {
            self.trouble = Some(error.into());
            Loaded::Nothing
        })
    }

    /// Makes this the stored save, and returns where the one that it replaces is kept. If that fails, the game may be
    /// played all the same, and no later save of it will replace the stored one without keeping that first.
    pub fn import(&mut self, save: &str) -> Option<String> {
        self.finish();
        let storage = &*self.home.storage;
        match self.stores.write(storage, |slot| slot.import(storage, save)) {
            Ok(kept) => {
                (self.progress, self.trouble) = (Progress::Stored, None);
                kept
            }
            Err(error) => {
                self.stores.slot.disown(storage);
                (self.progress, self.trouble) = (Progress::Unstored, Some(error));
                None
            }
        }
    }

    /// A session for the player's own game, which goes on with its recording if that is still here.
    pub fn resume(&mut self, save: Option<Save>) -> Session {
        let Home { zones, storage, fresh_seed, .. } = &self.home;
        let Some(save) = save else {
            return Session::new(Sim::new(zones.clone(), fresh_seed()), self.home.signature());
        };
        let recording = self.stores.recordings.reopen(&**storage);
        let (session, goes_on) = Session::resume(save, zones.clone(), recording, self.home.signature());
        if !goes_on {
            self.stores.recordings.close();
        }
        session
    }

    /// What is stored next goes to a new recording file.
    pub fn close_recording(&mut self) {
        self.finish();
        self.stores.recordings.close();
    }

    /// Call before another session takes this one's place. It holds on to the recording if storage does not have it.
    pub fn retire(&mut self, session: &mut Session) {
        self.close_recording();
        if (!self.is_recording_stored || self.changes != Changes::None) && (session.steps() > 0 || session.has_words())
        {
            self.unstored.extend(Recording::decode(&session.file()));
            let mut whole = 0;
            for index in (0..self.unstored.len()).rev() {
                whole += 1;
                if whole > KEPT && self.unstored[index].has_words() {
                    self.unstored[index] = self.unstored[index].words_only();
                } else if whole > KEPT {
                    self.unstored.remove(index);
                }
            }
        }
        (self.changes, self.is_recording_stored) = (Changes::None, true);
    }

    pub fn note_tick(&mut self, events: &[Event]) {
        let is_milestone = |event: &Event| {
            matches!(
                event,
                Event::Room { .. } | Event::ChestPlaced { .. } | Event::ChestOpened { .. } | Event::Ended(_)
            )
        };
        self.ticks_since_save += 1;
        if self.ticks_since_save >= AUTOSAVE_EVERY || events.iter().any(is_milestone) {
            self.changes = Changes::Due;
        } else if self.changes == Changes::None {
            self.changes = Changes::CanWait;
        }
    }

    /// There is something new to store, at the end of this frame.
    pub fn note_change(&mut self) {
        self.changes = Changes::Due;
    }

    /// Call once a frame. While play runs, a save is stored in the background.
    pub fn save_if_due(&mut self, game: &mut Game, is_running: bool) {
        let is_free = self.under_way.is_none();
        if self.under_way.as_mut().is_some_and(BackgroundJob::advance) {
            self.finish();
        }
        if self.changes == Changes::Due && !is_running {
            self.save(game);
        } else if self.changes == Changes::Due && is_free {
            self.start(game);
        }
    }

    /// Returns once it is stored, or has failed.
    pub fn save(&mut self, game: &mut Game) {
        self.finish();
        let has_failed = !self.is_recording_stored || (game.trial().is_none() && self.progress == Progress::Unstored);
        if self.changes != Changes::None || has_failed {
            self.start(game);
            self.finish();
        }
    }

    /// Looks whether storage still has the player's own game. Another tab may have saved, or it may have been cleared.
    pub fn check_storage(&mut self) {
        if self.is_behind() {
            return;
        }
        match self.stores.slot.is_up_to_date(&*self.home.storage) {
            Ok(true) if self.progress != Progress::Unstored => self.trouble = None,
            Ok(true) => {}
            Ok(false) => self.changes = Changes::Due,
            Err(trouble) => self.trouble = Some(trouble),
        }
    }

    fn start(&mut self, game: &mut Game) {
        let is_trial = game.trial().is_some();
        let (job, storage) =
            (SaveJob::new(self.stores.clone(), &mut game.session, is_trial), self.home.storage.clone());
        self.under_way = Some(BackgroundJob::start(self.home.has_threads, job, move |job| job.advance(&*storage)));
        (self.changes, self.ticks_since_save) = (Changes::None, 0);
    }

    fn finish(&mut self) {
        let Some(job) = self.under_way.take().map(BackgroundJob::finish) else { return };
        (self.stores, self.is_recording_stored) = (job.stores, job.is_recording_stored);
        if let Some(saved) = job.saved {
            self.progress = if saved.is_ok() { Progress::Stored } else { Progress::Unstored };
            self.trouble = saved.err();
        }
    }
}

/// Even a crash lets the files that are being written be finished.
impl Drop for Autosaver {
    fn drop(&mut self) {
        self.finish();
    }
}
