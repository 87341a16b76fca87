//! The recording file: gzip members, so that it can grow by appending and each part has a checksum.
//!
//! Unpacked, it is `MAGIC`, a version byte, and then parts. A part is two lengths (32-bit little-endian), that many
//! commands in nanoserde's binary form, and that many bytes of JSON: a list of `[step, entry]`.

use crate::geometry::{Ticks, Vec2};
use crate::playtest::Second;
use crate::sim::{Action, Command};
use crate::zone::{MAX_FILE_BYTES, Name, ZoneFiles, read_limited};
use flate2::Compression;
use flate2::bufread::{GzDecoder, MultiGzDecoder};
use flate2::write::GzEncoder;
use nanoserde::{DeBin, SerBin};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use std::fmt;
use std::io::{ErrorKind, Write};

pub const EXTENSION: &str = "threatrec";
const MAGIC: &[u8] = b"threat-recording";
const VERSION: u8 = 1;
const COMMAND_BYTES: usize = 5;
/// More than 64 MB of real play holds. An entry takes far more memory than its shortest text.
const MAX_ENTRIES: usize = 600_000;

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
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Header {
    pub build: String,
    /// A saved build's label.
    pub label: String,
    pub zone: ZoneFiles,
    pub starting_gear: Vec<Name>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Note {
    pub mood: Mood,
    pub text: String,
    pub threat: Ticks,
    pub at: Vec2,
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
    Newer,
    Damaged(String),
}

impl fmt::Display for RecordingError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotARecording => write!(out, "this is not a Threat recording"),
            Self::TooLarge => write!(out, "it unpacks to more than the limit of 64 MB"),
            Self::Newer => write!(out, "it is from a newer Threat, so open it there"),
            Self::Damaged(cause) => write!(out, "the recording is damaged ({cause}); ask for a new copy"),
        }
    }
}

impl std::error::Error for RecordingError {}

fn damaged(cause: impl ToString) -> RecordingError {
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

/// What one member unpacks to, which gzip writes at its end.
pub(super) fn unpacked_size(member: &[u8]) -> usize {
    member.last_chunk().map_or(0, |size| u32::from_le_bytes(*size) as usize)
}

/// The file without a last member that was cut short, as by a power cut while it was appended.
pub(super) fn whole_members(packed: &[u8]) -> &[u8] {
    let (mut rest, mut whole) = (packed, 0);
    while !rest.is_empty() && read_limited(GzDecoder::new(&mut rest)).is_ok() {
        whole = packed.len() - rest.len();
    }
    &packed[..whole]
}

impl Recording {
    pub fn is_packed(bytes: &[u8]) -> bool {
        bytes.starts_with(&[0x1f, 0x8b])
    }

    /// Every recording in the file. There is at least one.
    pub fn decode_all(packed: &[u8]) -> Result<Vec<Self>, RecordingError> {
        if !Self::is_packed(packed) {
            return Err(RecordingError::NotARecording);
        }
        let too_large = |error: std::io::Error| {
            if error.kind() == ErrorKind::FileTooLarge { RecordingError::TooLarge } else { damaged(error) }
        };
        let bytes = read_limited(MultiGzDecoder::new(packed)).map_err(too_large)?;
        let (mut rest, mut recordings, mut room) = (&bytes[..], Vec::new(), MAX_ENTRIES);
        while !rest.is_empty() || recordings.is_empty() {
            let (version, parts) =
                rest.strip_prefix(MAGIC).and_then(<[u8]>::split_first).ok_or(RecordingError::NotARecording)?;
            if *version > VERSION {
                return Err(RecordingError::Newer);
            }
            let (mut commands, mut entries) = (Vec::new(), Vec::new());
            rest = parts;
            while !rest.is_empty() && !rest.starts_with(MAGIC) {
                rest = read_part(rest, &mut commands, &mut entries, &mut room)?;
            }
            recordings.push(Self::assemble(commands, entries)?);
        }
        Ok(recordings)
    }

    /// The file's last recording, which is its newest.
    pub fn decode(packed: &[u8]) -> Result<Self, RecordingError> {
        Self::decode_all(packed)?.pop().ok_or(RecordingError::NotARecording)
    }

    fn assemble(commands: Vec<Command>, entries: Vec<(u32, Entry)>) -> Result<Self, RecordingError> {
        if !entries.is_sorted_by_key(|(step, _)| *step)
            || entries.last().is_some_and(|(step, _)| *step as usize > commands.len())
        {
            return Err(damaged("its entries are out of order"));
        }
        let mut entries = entries.into_iter();
        match (entries.next(), entries.as_slice().first()) {
            (Some((0, Entry::Header(header))), Some((0, Entry::Save(_)))) => {
                Ok(Self { header, commands, entries: entries.collect() })
            }
            _ => Err(damaged("it does not open with a zone and a save")),
        }
    }

    /// The same recording as one member, which is smaller than the many that it grew by.
    pub fn repack(packed: &[u8]) -> Vec<u8> {
        Self::decode(packed).map_or_else(|_| packed.to_vec(), |recording| recording.encode())
    }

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

/// Returns what follows the part. `room` is how many more entries the file may have.
fn read_part<'a>(
    bytes: &'a [u8],
    commands: &mut Vec<Command>,
    entries: &mut Vec<(u32, Entry)>,
    room: &mut usize,
) -> Result<&'a [u8], RecordingError> {
    let cut_short = || damaged("a part is cut short");
    let length = |bytes: &'a [u8]| {
        bytes
            .split_first_chunk()
            .map(|(length, rest)| ((u32::from_le_bytes(*length) as usize).min(MAX_FILE_BYTES), rest))
    };
    let (count, rest) = length(bytes).ok_or_else(cut_short)?;
    let (json_length, rest) = length(rest).ok_or_else(cut_short)?;
    let (track, rest) = rest.split_at_checked(count * COMMAND_BYTES).ok_or_else(cut_short)?;
    let (json, rest) = rest.split_at_checked(json_length).ok_or_else(cut_short)?;
    for command in track.chunks_exact(COMMAND_BYTES) {
        commands.push(Command::deserialize_bin(command).map_err(|_| cut_short())?);
    }
    let listed = serde_json::from_slice::<Vec<IgnoredAny>>(json).map_err(damaged)?.len();
    *room = room.checked_sub(listed).ok_or(RecordingError::TooLarge)?;
    entries.extend(serde_json::from_slice::<Vec<(u32, Entry)>>(json).map_err(damaged)?);
    Ok(rest)
}
