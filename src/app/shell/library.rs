//! A list to choose from: the recordings and tunings that are kept, or the departures in some dropped files.

use super::autosaver::Autosaver;
use super::game::Game;
use super::home::Home;
use super::tunings::Tunings;
use crate::playtest::{Packed, Recording, RecordingError, StoredRecording};
use std::fmt::Display;

pub struct Library {
    /// Whether these came from files, and are kept nowhere.
    pub is_from_files: bool,
    /// Those that are kept are newest first, and then come the tunings.
    pub listings: Vec<Listing>,
}

pub struct Listing {
    pub title: String,
    pub remarks: Vec<String>,
    pub source: Source,
    /// `None` for a tuning, and for a file of which nothing can be read.
    pub recording: Option<Held>,
}

pub enum Held {
    Open(Box<Recording>),
    Packed(Packed),
}

impl Held {
    pub(super) fn open(&self) -> Result<Recording, RecordingError> {
        match self {
            Self::Open(recording) => Ok(Recording::clone(recording)),
            Self::Packed(packed) => packed.open(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// The departure in progress.
    Present,
    Stored(String),
    /// By its place among those that storage could not take.
    Unstored(usize),
    File,
    Tuning(String),
}

impl Listing {
    fn of(recording: Recording, source: Source, remark: Option<&str>) -> Self {
        let remarks = remark.map(String::from).into_iter().chain(recording.remarks()).collect();
        Self { title: recording.title(), remarks, source, recording: Some(Held::Open(recording.into())) }
    }

    pub(super) fn of_open(recording: Recording) -> Self {
        Self::of(recording, Source::File, None)
    }

    pub(super) fn of_packed(recording: Recording, packed: Packed) -> Self {
        Self { recording: Some(Held::Packed(packed)), ..Self::of_open(recording) }
    }

    fn date(&self) -> Option<Option<String>> {
        if let Some(Held::Open(recording)) = &self.recording { Some(recording.header.date.clone()) } else { None }
    }

    fn unreadable(name: &str, source: Source, cause: impl Display) -> Self {
        Self { title: name.into(), remarks: vec![format!("It cannot be read: {cause}.")], source, recording: None }
    }
}

impl Library {
    pub(super) fn of_files(listings: Vec<Listing>) -> Self {
        // In the order, and with the numbers, of `threat replay --list`.
        let numbered =
            |(number, listing): (u32, Listing)| Listing { title: format!("{number}. {}", listing.title), ..listing };
        Self { is_from_files: true, listings: (1..).zip(listings).map(numbered).collect() }
    }

    /// With the recordings of every build, since they share one storage.
    pub(super) fn of_kept(
        present: Option<Recording>,
        game: &Game,
        home: &Home,
        autosaver: &mut Autosaver,
        tunings: &Tunings,
    ) -> Self {
        let (storage, store) = (&*home.storage, &autosaver.stores().recordings);
        let (mut listings, own) = (Vec::new(), store.latest_departure(storage).filter(|_| game.trial().is_some()));
        for file in StoredRecording::all(storage).unwrap_or_default().into_iter().filter(|file| !store.is_current(file))
        {
            let source = Source::Stored(file.name.clone());
            listings.push(match file.open(storage) {
                Ok(Ok(recording)) if own.as_ref() == Some(&file) && !recording.has_ended() => {
                    Listing::of(recording, source, Some("Your own game, which is not finished"))
                }
                Ok(Ok(recording)) => Listing::of(recording, source, None),
                Ok(Err(error)) => Listing::unreadable(&file.name, source, error),
                Err(error) => Listing::unreadable(&file.name, source, error),
            });
        }
        for (index, recording) in autosaver.unstored.iter().enumerate() {
            let remark = "Not stored: download it before you leave";
            listings.push(Listing::of(recording.clone(), Source::Unstored(index), Some(remark)));
        }
        listings.sort_by_key(Listing::date);
        let remark = if game.has_ended() { "Just ended" } else { "In progress" };
        listings.extend(present.map(|recording| Listing::of(recording, Source::Present, Some(remark))));
        listings.reverse();
        for name in Vec::from_iter(tunings.names()).into_iter().rev() {
            let source = Source::Tuning(name.clone());
            listings.push(match tunings.get(name) {
                Ok(tuning) => {
                    let remarks = tuning.settings.iter().map(|(key, value)| format!("{key} = {value}")).collect();
                    Listing { title: format!("{}  •  Tuning", tuning.date), remarks, source, recording: None }
                }
                Err(cause) => Listing::unreadable(name, source, cause),
            });
        }
        Self { is_from_files: false, listings }
    }

    /// Oldest first and one at a time, each with the number of the file that it came in.
    pub(super) fn recordings(&self) -> impl Iterator<Item = (Recording, usize)> {
        let mut held = Vec::from_iter(self.listings.iter().filter_map(|listing| listing.recording.as_ref()));
        if !self.is_from_files {
            held.reverse();
        }
        held.into_iter().filter_map(|held| {
            Some((held.open().ok()?, if let Held::Packed(packed) = held { packed.file_number } else { 0 }))
        })
    }
}
