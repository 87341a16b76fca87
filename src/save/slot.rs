//! The player's save and the one before it. Nothing here ever destroys progress that it did not write or read itself.

use super::Save;
use std::fmt;
use std::io;

/// Named files, in a folder or in the browser.
pub trait Storage {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>>;
    /// Replaces the file whole or not at all.
    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()>;
    fn append(&self, name: &str, bytes: &[u8]) -> io::Result<()>;
    /// As `write`, with what another file holds.
    fn copy(&self, from: &str, to: &str) -> io::Result<()> {
        self.write(to, &self.read(from)?.ok_or(io::ErrorKind::NotFound)?)
    }
    fn remove(&self, name: &str) -> io::Result<()>;
    /// Every file's name and size, in order of name.
    fn list(&self) -> io::Result<Vec<(String, usize)>>;
    /// Keeps other processes waiting until the value is dropped.
    fn lock(&self) -> io::Result<Box<dyn std::any::Any>>;
    /// Where the player would look for this file.
    fn describe(&self, name: &str) -> String;
}

pub fn is_full(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded)
}

#[derive(Clone)]
pub struct SaveSlot {
    /// Empty, or a saved build's label and a dash.
    prefix: String,
    /// What the save held when we last looked. `None` if there was none.
    known: Option<Vec<u8>>,
    /// Whether `known` is not the game that is being played, so that it must be kept for good and not replaced.
    is_foreign: bool,
}

pub enum Loaded {
    Nothing,
    Save(Box<Save>),
    /// The save is left untouched.
    Unusable {
        file: String,
        cause: String,
        previous: Option<Box<Save>>,
    },
}

#[derive(Debug)]
pub enum WriteError {
    /// Another tab or process has saved since we last looked.
    Superseded,
    Storage(io::Error),
}

impl fmt::Display for WriteError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Superseded => write!(out, "another tab or window has saved newer progress"),
            Self::Storage(error) => error.fmt(out),
        }
    }
}

impl std::error::Error for WriteError {}

impl From<io::Error> for WriteError {
    fn from(error: io::Error) -> Self {
        Self::Storage(error)
    }
}

impl SaveSlot {
    pub fn new(prefix: &str) -> Self {
        Self { prefix: prefix.into(), known: None, is_foreign: false }
    }

    pub fn name(&self) -> String {
        format!("{}save.json", self.prefix)
    }

    fn previous_name(&self) -> String {
        format!("{}save.previous.json", self.prefix)
    }

    /// The name under which the present save would be kept for good.
    pub fn backup_name(&self) -> Option<String> {
        let bytes = self.known.as_ref()?;
        Some(format!("{}save.kept-{:08x}.json", self.prefix, xxhash_rust::xxh3::xxh3_64(bytes) as u32))
    }

    pub fn load(&mut self, storage: &dyn Storage) -> io::Result<Loaded> {
        // A game that starts because the save could not be read has no right to replace it.
        self.known = None;
        self.known = storage.read(&self.name())?;
        let current = self.known.as_deref().map(Save::decode);
        self.is_foreign = matches!(current, Some(Err(_)));
        let previous = || Some(Box::new(Save::decode(&storage.read(&self.previous_name()).ok()??).ok()?));
        Ok(match current {
            None => Loaded::Nothing,
            Some(Ok(save)) => Loaded::Save(Box::new(save)),
            Some(Err(error)) => Loaded::Unusable {
                file: storage.describe(&self.name()),
                cause: error.to_string(),
                previous: previous(),
            },
        })
    }

    /// Call when a game that did not come from the stored save takes its place, and cannot be stored yet.
    pub fn disown(&mut self, storage: &dyn Storage) {
        if let Ok(stored) = storage.read(&self.name()) {
            self.known = stored;
        }
        self.is_foreign = self.known.is_some();
    }

    /// Whether storage still holds the save that was last read or written here.
    pub fn is_up_to_date(&self, storage: &dyn Storage) -> Result<bool, WriteError> {
        match storage.read(&self.name())? {
            Some(stored) if Some(&stored) != self.known.as_ref() => Err(WriteError::Superseded),
            stored => Ok(stored == self.known),
        }
    }

    pub fn write(&mut self, storage: &dyn Storage, save: &str) -> Result<(), WriteError> {
        let _lock = storage.lock()?;
        let stored = storage.read(&self.name())?;
        if stored.is_some() && stored != self.known {
            return Err(WriteError::Superseded);
        }
        if stored.as_deref() == Some(save.as_bytes()) {
            self.is_foreign = false;
            return Ok(());
        }
        if stored.is_some() {
            let name = self.backup_name().filter(|_| self.is_foreign).unwrap_or_else(|| self.previous_name());
            storage.copy(&self.name(), &name)?;
        }
        storage.write(&self.name(), save.as_bytes())?;
        (self.known, self.is_foreign) = (Some(save.into()), false);
        Ok(())
    }

    /// Makes this the save, and keeps the one it replaces for good. Returns where.
    pub fn import(&mut self, storage: &dyn Storage, save: &str) -> Result<Option<String>, WriteError> {
        let known = storage.read(&self.name())?;
        let is_foreign = known.as_deref().is_some_and(|known| known != save.as_bytes());
        // On a copy, so that a failed import gives this slot no right to replace another writer's progress.
        let mut importing = Self { prefix: self.prefix.clone(), known, is_foreign };
        let kept = importing.backup_name().filter(|_| is_foreign).map(|name| storage.describe(&name));
        importing.write(storage, save)?;
        *self = importing;
        Ok(kept)
    }
}
