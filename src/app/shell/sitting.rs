//! One player's way through a study. All of it is in their runs' recordings, so those are all that is stored.

use super::home::Home;
use super::screen::Stage;
use crate::geometry::{TICKS_PER_SECOND, Ticks};
use crate::playtest::{Driven, Provenance, Recording, Replay, Session, Signature, Study, StudyRun, id_from};
use crate::save::{self, Save, Storage};
use std::io;
use std::sync::Arc;

const STORE_EVERY: Ticks = 5 * TICKS_PER_SECOND;

pub struct Sitting {
    pub study: Arc<Study>,
    /// It settles the order and the seed. Each person at one machine has their own.
    pub(super) player: String,
    /// From 0.
    pub run: usize,
    /// The files of all the runs before this one, by anyone who has played here.
    earlier: Vec<u8>,
    file_number: u32,
    /// How much of the present run's file storage has, and the session's steps when that was last tried.
    stored: usize,
    tried_at: Ticks,
    pub is_stored: bool,
    /// The study's files and their lengths, as this tab last saw them.
    seen: Vec<(String, usize)>,
}

impl Sitting {
    /// Goes on from whatever is stored of this study.
    pub(super) fn open(study: Arc<Study>, home: &Home) -> Result<(Self, Session), String> {
        let player = id_from((home.fresh_seed)());
        let mut sitting = Self {
            study,
            player,
            run: 0,
            earlier: Vec::new(),
            file_number: 0,
            stored: 0,
            tried_at: 0,
            is_stored: true,
            seen: Vec::new(),
        };
        sitting.seen = sitting.files(&*home.storage).unwrap_or_default();
        let mut last: Option<(Recording, Vec<u8>)> = None;
        for (name, _) in sitting.seen.clone() {
            let Some(number) = sitting.number_of(&name) else { continue };
            let bytes = home.storage.read(&name).ok().flatten().unwrap_or_default();
            sitting.file_number = number;
            if let Some(recording) = Recording::read(&bytes).ok().and_then(|mut read| read.recordings.pop()) {
                sitting
                    .earlier
                    .extend(last.replace((recording, bytes)).into_iter().flat_map(|(recording, _)| recording.encode()));
            }
        }
        let session = match last.and_then(|(recording, bytes)| sitting.resume(recording, bytes, home)) {
            Some(session) => session,
            None => sitting.begin(home)?,
        };
        Ok((sitting, session))
    }

    fn resume(&mut self, recording: Recording, bytes: Vec<u8>, home: &Home) -> Option<Session> {
        let (made, feedback) = (recording.header.made.clone(), recording.feedback());
        (self.player, self.run) = made.player.zip(made.study.map(|study| study.run))?;
        let mut replay = Replay::new(recording).ok()?;
        replay.seek(replay.length()).ok()?;
        let (save, zones) = (Save::decode(save::encode(replay.sim()).as_bytes()).ok()?, replay.sim().zones().clone());
        let (mut session, goes_on) = Session::resume(save, zones, Some(bytes), self.signature(home));
        if !goes_on {
            self.earlier.extend(replay.recording().encode());
            self.file_number += 1;
            session.add_feedback(feedback);
        }
        Some(session)
    }

    fn begin(&mut self, home: &Home) -> Result<Session, String> {
        (self.file_number, self.stored, self.tried_at) = (self.file_number + 1, 0, 0);
        Ok(Session::new(self.study.start(&self.player, self.run)?, self.signature(home)))
    }

    /// The next run or, after the last, the first of another player.
    pub(super) fn begin_next(&mut self, finished: &mut Session, home: &Home) -> Result<Session, String> {
        self.store(finished, &*home.storage);
        self.earlier.extend(finished.file());
        if self.is_last_run() {
            (self.player, self.run) = (id_from((home.fresh_seed)()), 0);
        } else {
            self.run += 1;
        }
        self.begin(home)
    }

    fn signature(&self, home: &Home) -> Signature {
        let Study { id, questions, variants, trial, .. } = &*self.study;
        let study =
            Some(StudyRun { study: id.clone(), run: self.run, of: variants.len(), questions: questions.clone() });
        let (player, departure) = (Some(self.player.clone()), Some(format!("{}-{}", self.player, self.run)));
        let made = Provenance { player, departure, study, ..Provenance::of_trial(trial) };
        Signature { label: self.study.variant(&self.player, self.run).label.clone(), made, ..home.signature() }
    }

    pub fn is_last_run(&self) -> bool {
        self.run + 1 >= self.study.variants.len()
    }

    pub(super) fn time_left(&self, session: &Session) -> Ticks {
        let departure = &session.sim().state().departure;
        if departure.ending.is_some() { 0 } else { self.study.length.saturating_sub(departure.tick) }
    }

    /// `None` while the run is under way.
    pub(super) fn stage(&self, session: &Session) -> Option<Stage> {
        let answers = session.feedback().answers.clone().unwrap_or_default();
        match self.time_left(session) {
            0 if answers.has_finished => Some(Stage::Done),
            0 if answers.has_rated && self.is_last_run() => Some(Stage::Preference),
            0 => Some(Stage::Questions),
            left => (left == self.study.length).then_some(Stage::Ready),
        }
    }

    /// All that has been played here, as one file.
    pub(super) fn file(&self, present: &mut Session) -> Vec<u8> {
        [&self.earlier[..], &present.file()].concat()
    }

    pub(super) fn store_if_due(&mut self, session: &mut Session, storage: &dyn Storage, is_running: bool) {
        if (!is_running && self.is_stored) || session.steps() >= self.tried_at + STORE_EVERY {
            self.store(session, storage);
        }
    }

    pub(super) fn store(&mut self, session: &mut Session, storage: &dyn Storage) {
        self.tried_at = session.steps();
        session.flush();
        if session.packed_bytes() != self.stored && !self.is_overtaken(storage) {
            let (name, file) = (format!("{}{:04}.run", self.prefix(), self.file_number), session.file());
            let is_as_left = self.seen.contains(&(name.clone(), self.stored));
            let outcome =
                if is_as_left { storage.append(&name, &file[self.stored..]) } else { storage.write(&name, &file) };
            self.is_stored = outcome.is_ok();
            self.stored = if self.is_stored { file.len() } else { 0 };
            self.seen = self.files(storage).unwrap_or_default();
        }
    }

    /// Whether another tab has played on. Storage that has only been emptied is filled again.
    pub(super) fn is_overtaken(&self, storage: &dyn Storage) -> bool {
        self.files(storage).is_ok_and(|files| files.iter().any(|file| !self.seen.contains(file)))
    }

    fn files(&self, storage: &dyn Storage) -> io::Result<Vec<(String, usize)>> {
        Ok(storage.list()?.into_iter().filter(|(name, _)| self.number_of(name).is_some()).collect())
    }

    /// Not a name that the game lists among its recordings, where a label would show.
    fn prefix(&self) -> String {
        format!("study{}-", self.study.id)
    }

    fn number_of(&self, name: &str) -> Option<u32> {
        name.strip_prefix(&self.prefix())?.strip_suffix(".run")?.parse().ok()
    }
}
