//! The recording file: gzip members, so that it can grow by appending and each part has a checksum.
//!
//! Unpacked, it is `MAGIC`, a version byte, and then parts. A part is two lengths (32-bit little-endian), that many
//! commands in nanoserde's binary form, and that many bytes of JSON: a list of `[step, entry]`.

use super::{Answers, Provenance};
use crate::geometry::{Ticks, Vec2};
use crate::playtest::Second;
use crate::save::Save;
use crate::sim::{Action, Command};
use crate::version::{Newer, VERSION};
use crate::zone::{Name, Rename, ZoneFiles, renames_since};
use flate2::Compression;
use flate2::write::GzEncoder;
use nanoserde::SerBin;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use std::fmt;
use std::io::Write;

pub const EXTENSION: &str = "threatrec";
pub(super) const MAGIC: &[u8] = b"threat-recording";
pub(super) const COMMAND_BYTES: usize = 5;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Entry {
    /// Opens each recording. A file may hold several, one after another.
    Header(Header),
    Action(Action),
    /// A whole save, left unread until it is needed.
    Save(Box<RawValue>),
    Hash(String),
    Second(Second),
    Note(Note),
    Feedback(Feedback),
    /// Play went on at this time scale.
    Pace(f64),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Header {
    pub build: String,
    /// A saved build's label.
    pub label: String,
    pub zone: ZoneFiles,
    pub starting_gear: Vec<Name>,
    /// When it began, by the player's own clock, as in `2027-01-04 15:48`. A bot's run has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub date: Option<String>,
    #[serde(default)]
    pub made: Provenance,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Note {
    pub mood: Mood,
    pub text: String,
    pub threat: Ticks,
    pub at: Vec2,
    /// Its `Zone::folder`.
    #[serde(default, skip_serializing_if = "str::is_empty")]
    pub zone: Name,
}

impl fmt::Display for Note {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{}{}", self.mood.label(), if self.text.is_empty() { "" } else { ": " }, self.text)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mood {
    Great,
    Dull,
    Unfair,
    Confusing,
    Broken,
}

impl Mood {
    pub const ALL: [Self; 5] = [Self::Great, Self::Dull, Self::Unfair, Self::Confusing, Self::Broken];

    pub fn label(self) -> &'static str {
        ["Great", "Dull", "Unfair", "Confusing", "Broken"][self as usize]
    }
}

/// Ratings are from 1 to 5. The last feedback in a recording counts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Feedback {
    pub tester: String,
    pub feel: Option<u8>,
    pub readability: Option<u8>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub answers: Option<Answers>,
}

impl Feedback {
    pub fn has_rating(&self) -> bool {
        self.feel.is_some() || self.readability.is_some() || self.answers.is_some()
    }
}

#[derive(Clone, Debug)]
pub struct Recording {
    pub header: Header,
    pub commands: Vec<Command>,
    /// Each with the number of commands before it, in order. The first is a save.
    pub entries: Vec<(u32, Entry)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum RecordingError {
    NotARecording,
    TooLarge,
    Newer(Newer),
    Damaged(String),
}

impl fmt::Display for RecordingError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotARecording => write!(out, "this is not a Threat recording"),
            Self::TooLarge => write!(out, "it unpacks to more than the limit of 64 MB"),
            Self::Newer(newer) => newer.fmt(out),
            Self::Damaged(cause) => write!(out, "the recording is damaged ({cause}); ask for a new copy"),
        }
    }
}

impl std::error::Error for RecordingError {}

pub(super) fn damaged(cause: impl ToString) -> RecordingError {
    RecordingError::Damaged(cause.to_string())
}

/// One gzip member. A part that opens a recording also gets the file's magic and version.
pub(super) fn pack(commands: &[Command], entries: &[(u32, Entry)], effort: Compression) -> Vec<u8> {
    let json = serde_json::to_vec(entries).expect("entries are plain data");
    let mut bytes = Vec::new();
    if let Some((_, Entry::Header(_))) = entries.first() {
        bytes.extend(MAGIC.iter().chain([&VERSION]));
    }
    bytes.extend([commands.len(), json.len()].iter().flat_map(|&length| (length as u32).to_le_bytes()));
    commands.iter().for_each(|command| command.ser_bin(&mut bytes));
    let mut encoder = GzEncoder::new(Vec::new(), effort);
    encoder
        .write_all(&bytes)
        .and_then(|()| encoder.write_all(&json))
        .and_then(|()| encoder.finish())
        .expect("writing to memory cannot fail")
}

impl Recording {
    /// Brings one that was read up to date. Its saves each name their own version.
    pub(super) fn upgraded_from(mut self, version: u8) -> Self {
        // The first version's hashes were of the save's text, and nothing can be compared with them.
        self.entries.retain(|(_, entry)| version > 1 || !matches!(entry, Entry::Hash(_)));
        renames_since(version).for_each(|rename| self.rename(rename));
        self
    }

    /// In its zones, and in every change that was made to them.
    pub fn rename(&mut self, rename: &Rename) {
        self.header.zone.rename(rename);
        for (_, entry) in &mut self.entries {
            match entry {
                Entry::Action(Action::Rezone(files)) => files.rename(rename),
                Entry::Action(Action::Tune { key, .. }) => *key = rename.in_key(key),
                _ => {}
            }
        }
    }

    pub fn first_save(&self) -> Result<Save, RecordingError> {
        self.save_at(0)
    }

    pub(super) fn save_at(&self, index: usize) -> Result<Save, RecordingError> {
        let text = if let (_, Entry::Save(save)) = &self.entries[index] { save.get() } else { "" };
        Save::decode(text.as_bytes()).map_err(damaged)
    }

    pub fn has_ended(&self) -> bool {
        self.seconds().any(|(_, second)| second.ending.is_some())
    }

    pub fn has_hashes(&self) -> bool {
        self.entries.iter().any(|(_, entry)| matches!(entry, Entry::Hash(_)))
    }

    /// As many of the newest as one file can hold, oldest first.
    pub fn bundle(recordings: &[Self]) -> Vec<u8> {
        let mut unpacked = 0;
        let fits = |member: &Vec<u8>| {
            // gzip writes at a member's end what it unpacks to.
            unpacked += member.last_chunk().map_or(0, |size| u32::from_le_bytes(*size) as usize);
            unpacked <= crate::files::MAX_FILE_BYTES
        };
        let newest_first: Vec<Vec<u8>> = recordings.iter().rev().map(Self::encode).take_while(fits).collect();
        newest_first.into_iter().rev().flatten().collect()
    }

    /// Whether a person has put a note or a rating into it.
    pub fn has_words(&self) -> bool {
        self.notes().next().is_some() || self.feedback().has_rating()
    }

    /// Its notes, name and ratings, with none of its play.
    pub fn words_only(&self) -> Self {
        let notes = self.notes().map(|(_, note)| Entry::Note(note.clone()));
        let entries = [self.entries[0].1.clone()].into_iter().chain(notes).chain([Entry::Feedback(self.feedback())]);
        Self { header: self.header.clone(), commands: Vec::new(), entries: entries.map(|entry| (0, entry)).collect() }
    }

    /// As one member, which is smaller than the many that it grew by.
    pub fn encode(&self) -> Vec<u8> {
        let entries: Vec<_> =
            [(0, Entry::Header(self.header.clone()))].into_iter().chain(self.entries.iter().cloned()).collect();
        pack(&self.commands, &entries, Compression::default())
    }

    /// How much of the file's limit its saves take up.
    pub(super) fn save_bytes(&self) -> usize {
        self.entries.iter().map(|(_, entry)| if let Entry::Save(save) = entry { save.get().len() } else { 0 }).sum()
    }

    pub fn seconds(&self) -> impl Iterator<Item = (u32, &Second)> {
        self.entries
            .iter()
            .filter_map(|(step, entry)| if let Entry::Second(second) = entry { Some((*step, second)) } else { None })
    }

    pub fn notes(&self) -> impl Iterator<Item = (u32, &Note)> {
        self.entries
            .iter()
            .filter_map(|(step, entry)| if let Entry::Note(note) = entry { Some((*step, note)) } else { None })
    }

    pub fn feedback(&self) -> Feedback {
        let given = self
            .entries
            .iter()
            .rev()
            .find_map(|(_, entry)| if let Entry::Feedback(feedback) = entry { Some(feedback) } else { None });
        given.cloned().unwrap_or_default()
    }

    /// The zone's files once the first `count` entries have happened.
    pub fn zone_after(&self, count: usize) -> Result<ZoneFiles, RecordingError> {
        let mut files = self.header.zone.clone();
        for (_, entry) in &self.entries[..count] {
            match entry {
                Entry::Action(Action::Rezone(new)) => files = new.clone(),
                Entry::Action(Action::Tune { key, value }) => files.set(key, value).map_err(damaged)?,
                _ => {}
            }
        }
        Ok(files)
    }
}
