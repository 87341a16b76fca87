//! The recordings that are kept beside the save. An old one gives way, but its notes and ratings stay until a person
//! deletes them.

use super::{EXTENSION, Recording, RecordingError};
use crate::save::{Storage, is_full};
use std::io;

/// Of each kind.
pub const KEPT: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RecordingKind {
    Departure,
    Trial,
    /// Nothing has happened in it yet, so it must not push out one in which something did.
    IdleDeparture,
    IdleTrial,
}

impl RecordingKind {
    const ALL: [Self; 4] = [Self::Departure, Self::Trial, Self::IdleDeparture, Self::IdleTrial];

    pub fn of(is_trial: bool, is_idle: bool) -> Self {
        Self::ALL[usize::from(is_trial) + 2 * usize::from(is_idle)]
    }

    pub fn is_trial(self) -> bool {
        matches!(self, Self::Trial | Self::IdleTrial)
    }

    fn is_idle(self) -> bool {
        matches!(self, Self::IdleDeparture | Self::IdleTrial)
    }

    fn word(self) -> &'static str {
        ["departure", "trial", "idle_departure", "idle_trial"][self as usize]
    }
}

/// Names are like `000012-departure.threatrec`, after a saved build's prefix.
#[derive(Clone, Debug, PartialEq)]
pub struct StoredRecording {
    pub name: String,
    pub kind: RecordingKind,
    prefix: String,
    number: u32,
    size: usize,
}

impl StoredRecording {
    fn parse((name, size): (String, usize)) -> Option<Self> {
        let (rest, word) = name.strip_suffix(EXTENSION)?.strip_suffix('.')?.rsplit_once('-')?;
        let kind = RecordingKind::ALL.into_iter().find(|kind| kind.word() == word)?;
        let (prefix, number) = rest.split_at(rest.rfind('-').map_or(0, |dash| dash + 1));
        Some(Self { kind, prefix: prefix.into(), number: number.parse().ok()?, size, name })
    }

    /// Those of every build, and each build's oldest first.
    pub fn all(storage: &dyn Storage) -> io::Result<Vec<Self>> {
        Ok(storage.list()?.into_iter().filter_map(Self::parse).collect())
    }

    /// As much of it as is whole.
    pub fn open(&self, storage: &dyn Storage) -> io::Result<Result<Recording, RecordingError>> {
        let read = Recording::read(&storage.read(&self.name)?.unwrap_or_default());
        Ok(read.and_then(|mut read| read.recordings.pop().ok_or(RecordingError::NotARecording)))
    }

    /// Returns whether that freed any space. A newer build's may hold notes that this one cannot see.
    fn give_way(&self, storage: &dyn Storage) -> io::Result<bool> {
        let opened = self.open(storage)?;
        if matches!(opened, Err(RecordingError::Newer(_))) {
            return Ok(false);
        }
        match opened.ok().filter(|recording| recording.has_words() && !self.kind.is_idle()) {
            None => storage.remove(&self.name).map(|()| true),
            Some(recording) if recording.commands.is_empty() => Ok(false),
            Some(recording) => storage.write(&self.name, &recording.words_only().encode()).map(|()| true),
        }
    }
}

#[derive(Clone)]
pub struct RecordingStore {
    /// Empty, or a saved build's label and a dash.
    prefix: String,
    /// The file that the present departure is recorded to, as it was left.
    current: Option<StoredRecording>,
}

impl RecordingStore {
    pub fn new(prefix: &str) -> Self {
        Self { prefix: prefix.into(), current: None }
    }

    /// This build's, oldest first.
    pub fn list(&self, storage: &dyn Storage) -> io::Result<Vec<StoredRecording>> {
        Ok(StoredRecording::all(storage)?.into_iter().filter(|file| file.prefix == self.prefix).collect())
    }

    pub fn is_current(&self, file: &StoredRecording) -> bool {
        self.current.as_ref() == Some(file)
    }

    /// The one that the player's save belongs to, if any does.
    pub fn latest_departure(&self, storage: &dyn Storage) -> Option<StoredRecording> {
        self.list(storage).ok()?.into_iter().rfind(|file| !file.kind.is_trial())
    }

    /// Opens the recording that the player's save may belong to, and goes on writing to it.
    pub fn reopen(&mut self, storage: &dyn Storage) -> Option<Vec<u8>> {
        let file = self.latest_departure(storage)?;
        let packed = storage.read(&file.name).ok()??;
        self.current = Some(file);
        Some(packed)
    }

    /// What `keep` is given next goes to a new file.
    pub fn close(&mut self) {
        self.current = None;
    }

    /// Stores whatever of the recording is not stored yet. Others give way if they must.
    pub fn keep(&mut self, storage: &dyn Storage, parts: &[impl AsRef<[u8]>], kind: RecordingKind) -> io::Result<()> {
        loop {
            match self.try_to_keep(storage, parts, kind) {
                Err(error) if is_full(&error) && self.make_room(storage) => {}
                outcome => return outcome,
            }
        }
    }

    fn try_to_keep(
        &mut self,
        storage: &dyn Storage,
        parts: &[impl AsRef<[u8]>],
        kind: RecordingKind,
    ) -> io::Result<()> {
        let (files, size) = (self.list(storage)?, parts.iter().map(|part| part.as_ref().len()).sum());
        let after = |stored: usize| Vec::from_iter(parts.iter().flat_map(AsRef::as_ref).skip(stored).copied());
        // One that is not as it was left has been cut short, or had another tab's notes added. It stays, beside a new one.
        let earlier = self.current.clone().filter(|current| files.contains(current));
        if let Some(file) = earlier.as_ref().filter(|file| file.kind == kind) {
            if file.size < size {
                storage.append(&file.name, &after(file.size))?;
                self.current = Some(StoredRecording { size, ..file.clone() });
            }
            return Ok(());
        }
        let number = files.last().map_or(0, |last| last.number).saturating_add(1);
        let name = format!("{}{number:06}-{}.{EXTENSION}", self.prefix, kind.word());
        storage.write(&name, &after(0))?;
        self.current = Some(StoredRecording { name, kind, prefix: self.prefix.clone(), number, size });
        // Tidying can wait for the next file, if it fails now.
        let _ = earlier.as_ref().map(|idle| storage.remove(&idle.name));
        for old in files.iter().filter(|file| file.kind == kind).rev().skip(KEPT - 1) {
            let _ = old.give_way(storage);
        }
        Ok(())
    }

    /// Frees some space, from the oldest recording of any build. Idle ones go first, and last of all that of the
    /// departure in the player's save. The present one is spared.
    pub fn make_room(&self, storage: &dyn Storage) -> bool {
        let (mut files, saved) = (StoredRecording::all(storage).unwrap_or_default(), self.latest_departure(storage));
        files.retain(|file| self.current.as_ref().is_none_or(|current| current.name != file.name));
        files.sort_by_cached_key(|file| {
            let date = file.open(storage).ok().and_then(Result::ok).map(|recording| recording.header.date);
            (saved.as_ref() == Some(file), !file.kind.is_idle(), date, file.prefix == self.prefix, file.number)
        });
        files.iter().any(|file| file.give_way(storage).unwrap_or(false))
    }

    /// As `make_room`, but even the present recording gives way to the save.
    pub fn make_room_for_save(&mut self, storage: &dyn Storage) -> bool {
        self.make_room(storage) || self.current.take().is_some_and(|file| file.give_way(storage).unwrap_or(false))
    }
}
