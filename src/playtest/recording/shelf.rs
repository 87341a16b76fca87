//! The last few recordings, kept beside the save. They give way to it whenever space runs short.

use super::file::{unpacked_size, whole_members};
use super::{EXTENSION, Recording};
use crate::save::Storage;
use crate::zone::MAX_FILE_BYTES;
use std::io;

/// Of the player's departures, and as many again of trials.
const KEPT: usize = 5;
/// A browser gives a page about 5 MB in all.
const BUDGET_BYTES: usize = if cfg!(target_arch = "wasm32") { 2_500_000 } else { 50_000_000 };

#[derive(Clone)]
pub struct Shelf {
    /// Empty, or a saved build's label and a dash.
    prefix: String,
    /// The file that the present departure is recorded to, and how much of the recording it holds.
    current: Option<(String, usize)>,
}

impl Shelf {
    pub fn new(prefix: &str) -> Self {
        Self { prefix: prefix.into(), current: None }
    }

    /// Oldest first, with sizes. Names are like `000012-departure.threatrec`.
    pub fn list(&self, storage: &dyn Storage) -> Vec<(String, usize)> {
        let mut files = storage.list().unwrap_or_default();
        files.retain(|(name, _)| self.number_of(name).is_some());
        files
    }

    fn number_of(&self, name: &str) -> Option<u32> {
        let (number, rest) = name.strip_prefix(&self.prefix)?.strip_suffix(EXTENSION)?.split_once('-')?;
        number.parse().ok().filter(|_| matches!(rest, "departure." | "trial."))
    }

    fn latest_departure(&self, storage: &dyn Storage) -> Option<String> {
        self.list(storage).into_iter().map(|(name, _)| name).rfind(|name| !is_trials(name))
    }

    /// Opens the recording that the player's save may belong to, and goes on writing to it.
    pub fn reopen(&mut self, storage: &dyn Storage) -> Option<Vec<u8>> {
        let name = self.latest_departure(storage)?;
        let packed = storage.read(&name).ok()??;
        self.current = Some((name, packed.len()));
        Some(packed)
    }

    /// What `keep` is given next goes to a new file.
    pub fn close(&mut self) {
        self.current = None;
    }

    /// Stores whatever of the recording is not stored yet.
    pub fn keep(&mut self, storage: &dyn Storage, parts: &[impl AsRef<[u8]>], is_trial: bool) -> io::Result<()> {
        let length = parts.iter().map(|part| part.as_ref().len()).sum();
        // A recording only grows, so a shorter one is another.
        let current = self.current.clone().filter(|&(_, stored)| stored <= length);
        let (name, stored) = current.unwrap_or_else(|| (self.next_name(storage, is_trial), 0));
        if stored == length {
            return Ok(());
        } else if length > BUDGET_BYTES {
            return Err(io::Error::new(io::ErrorKind::StorageFull, "it has outgrown the space kept for recordings"));
        }
        self.current = Some((name.clone(), stored));
        let others = || self.list(storage).into_iter().filter(|(other, _)| *other != name).collect::<Vec<_>>();
        let mut files = others();
        let alike: Vec<&String> =
            files.iter().map(|(other, _)| other).filter(|other| is_trials(other) == is_trial).collect();
        for old in &alike[..alike.len().saturating_sub(KEPT - 1)] {
            storage.remove(old)?;
        }
        while files.iter().map(|(_, size)| size).sum::<usize>() + length > BUDGET_BYTES && self.discard_oldest(storage)
        {
            files = others();
        }
        let gained: Vec<u8> = parts.iter().flat_map(AsRef::as_ref).skip(stored).copied().collect();
        let outcome = if stored == 0 { storage.write(&name, &gained) } else { storage.append(&name, &gained) };
        let held = match outcome {
            Ok(()) => length,
            Err(_) if self.list(storage).contains(&(name.clone(), stored)) => stored,
            // It has left half a part, so the next try writes the file whole.
            Err(_) => 0,
        };
        self.current = Some((name, held));
        outcome
    }

    fn next_name(&self, storage: &dyn Storage, is_trial: bool) -> String {
        let last = self.list(storage).last().and_then(|(name, _)| self.number_of(name)).unwrap_or(0);
        format!(
            "{}{:06}-{}.{EXTENSION}",
            self.prefix,
            last.saturating_add(1),
            if is_trial { "trial" } else { "departure" }
        )
    }

    /// Trials go first. It spares the present recording, and that of the departure in the player's save.
    fn discard_oldest(&self, storage: &dyn Storage) -> bool {
        let spared = [self.current.as_ref().map(|(name, _)| name.clone()), self.latest_departure(storage)];
        let oldest = self
            .list(storage)
            .into_iter()
            .filter(|(name, _)| !spared.contains(&Some(name.clone())))
            .min_by_key(|(name, _)| !is_trials(name));
        oldest.is_some_and(|(name, _)| storage.remove(&name).is_ok())
    }

    /// Frees some space for the save: the oldest recording of any build, even if it is the present one.
    pub fn make_room(&mut self, storage: &dyn Storage) -> bool {
        if self.discard_oldest(storage) {
            return true;
        }
        let mut names = storage.list().unwrap_or_default().into_iter().map(|(name, _)| name);
        let Some(any) = names.find(|name| name.ends_with(EXTENSION)) else { return false };
        self.current.iter_mut().filter(|(name, _)| *name == any).for_each(|(_, stored)| *stored = 0);
        storage.remove(&any).is_ok()
    }

    /// The newest that one file can hold, oldest first.
    /// `present` stands in for the stored copy of the recording in progress.
    pub fn bundle(&self, storage: &dyn Storage, present: &[u8]) -> Vec<u8> {
        let is_present = |name: &String| self.current.as_ref().is_some_and(|(current, _)| current == name);
        let stored = self
            .list(storage)
            .into_iter()
            .filter(|(name, _)| !is_present(name))
            .filter_map(|(name, _)| storage.read(&name).ok()?);
        let rescue =
            |packed: Vec<u8>| Recording::decode(&packed).or_else(|_| Recording::decode(whole_members(&packed))).ok();
        let readable = stored.chain([present.to_vec()]).rev().filter_map(rescue);
        let mut unpacked = 0;
        let fits = |member: &Vec<u8>| {
            unpacked += unpacked_size(member);
            unpacked <= MAX_FILE_BYTES
        };
        let newest_first: Vec<Vec<u8>> = readable.map(|recording| recording.encode()).take_while(fits).collect();
        newest_first.into_iter().rev().flatten().collect()
    }
}

fn is_trials(name: &str) -> bool {
    name.contains("-trial.")
}
