//! Reading a recording's file, or as much of it as is whole.

use super::file::{COMMAND_BYTES, MAGIC, damaged};
use super::{Entry, Recording, RecordingError};
use crate::files::{GivenFile, MAX_FILE_BYTES, append_limited};
use crate::sim::Command;
use crate::version;
use flate2::bufread::GzDecoder;
use nanoserde::DeBin;
use serde::de::IgnoredAny;
use std::io::ErrorKind;
use std::sync::Arc;

/// More than 64 MB of real play holds. An entry takes far more memory than its shortest text.
const MAX_ENTRIES: usize = 600_000;
const GZIP: &[u8] = &[0x1f, 0x8b];

/// What a file gave.
pub struct Reading {
    /// Oldest first. There is at least one.
    pub recordings: Vec<Recording>,
    pub flaw: Option<Flaw>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Flaw {
    CutShort,
    Damaged(String),
    /// Such as a line end that a mail program added.
    ExtraBytes,
}

impl std::fmt::Display for Flaw {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::CutShort => write!(out, "it is cut short, and is read as far as it is whole"),
            Self::Damaged(cause) => write!(out, "its end is damaged ({cause}), and it is read as far as it is whole"),
            Self::ExtraBytes => write!(out, "something was added after its end, and is passed over"),
        }
    }
}

/// What there is to say of some files: a sentence for each that was read in part, and for each that was not read at all.
#[derive(Default)]
pub struct Remarks {
    pub flaws: Vec<String>,
    pub refusals: Vec<String>,
}

impl Remarks {
    pub fn all(&self) -> impl Iterator<Item = &String> {
        self.flaws.iter().chain(&self.refusals)
    }
}

/// One recording of a file, left packed, since an hour's takes 20 times the memory once it is read.
#[derive(Clone)]
pub struct Packed {
    file: Arc<[u8]>,
    index: usize,
    /// Which of the given files it is in.
    pub file_number: usize,
}

impl Packed {
    /// Reads one file at a time. One that is no recording does not spoil the rest.
    pub fn each(files: impl IntoIterator<Item = GivenFile>, mut take: impl FnMut(Recording, Self)) -> Remarks {
        let mut remarks = Remarks::default();
        for (file_number, GivenFile { name, bytes }) in files.into_iter().flat_map(GivenFile::unzipped).enumerate() {
            match bytes.map(|bytes| (Recording::read(&bytes), Arc::<[u8]>::from(bytes))) {
                Err(error) => remarks.refusals.push(format!("{name}: cannot be read: {error}")),
                Ok((Err(error), _)) => remarks.refusals.push(format!("{name}: {error}")),
                Ok((Ok(Reading { recordings, flaw }), file)) => {
                    remarks.flaws.extend(flaw.map(|flaw| format!("{name}: {flaw}")));
                    for (index, recording) in recordings.into_iter().enumerate() {
                        take(recording, Self { file: file.clone(), index, file_number });
                    }
                }
            }
        }
        remarks
    }

    pub fn open(&self) -> Result<Recording, RecordingError> {
        Ok(Recording::read(&self.file)?.recordings.swap_remove(self.index))
    }
}

/// All that some files hold.
#[derive(Default)]
pub struct Collection {
    pub recordings: Vec<Recording>,
    pub remarks: Remarks,
}

impl Collection {
    pub fn read(files: impl IntoIterator<Item = GivenFile>) -> Self {
        let mut recordings = Vec::new();
        let remarks = Packed::each(files, |recording, _| recordings.push(recording));
        Self { recordings, remarks }
    }
}

impl Recording {
    /// Whether a file starts as a recording does, packed or not.
    pub fn is_one(bytes: &[u8]) -> bool {
        bytes.starts_with(GZIP) || bytes.starts_with(MAGIC)
    }

    pub fn read(file: &[u8]) -> Result<Reading, RecordingError> {
        let (bytes, mut flaw) = if file.starts_with(MAGIC) { (file.to_vec(), None) } else { unpack(file)? };
        let is_cut_in_its_mark = flaw.is_some() && MAGIC.starts_with(&bytes);
        if !bytes.starts_with(MAGIC) && !is_cut_in_its_mark {
            return Err(RecordingError::NotARecording);
        }
        let (mut rest, mut recordings, mut room) = (&bytes[..], Vec::new(), MAX_ENTRIES);
        while !rest.is_empty() {
            let mut parts = Parts::default();
            let outcome = parts.read(&mut rest, &mut room)?;
            match (parts.assemble(), outcome) {
                (Ok(recording), outcome) => {
                    recordings.push(recording);
                    flaw = flaw.or(outcome.err());
                }
                (Err(cause), Ok(())) | (_, Err(cause)) => flaw = flaw.or(Some(cause)),
            }
        }
        match flaw {
            Some(Flaw::Damaged(cause)) if recordings.is_empty() => Err(damaged(cause)),
            _ if recordings.is_empty() => Err(damaged("it is cut short before its first whole part")),
            flaw => Ok(Reading { recordings, flaw }),
        }
    }

    /// The file's last recording, which is its newest. Any flaw is an error.
    pub fn decode(file: &[u8]) -> Result<Self, RecordingError> {
        match Self::read(file)? {
            Reading { flaw: Some(flaw), .. } => Err(damaged(flaw)),
            Reading { mut recordings, .. } => recordings.pop().ok_or(RecordingError::NotARecording),
        }
    }
}

/// Every gzip member that passes its checksum, and as much as there is of one that is cut short.
fn unpack(mut packed: &[u8]) -> Result<(Vec<u8>, Option<Flaw>), RecordingError> {
    let mut bytes = Vec::new();
    while packed.starts_with(GZIP) {
        let whole = bytes.len();
        match append_limited(GzDecoder::new(&mut packed), &mut bytes) {
            Ok(()) => {}
            Err(error) if error.kind() == ErrorKind::FileTooLarge => return Err(RecordingError::TooLarge),
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => return Ok((bytes, Some(Flaw::CutShort))),
            Err(error) => {
                bytes.truncate(whole);
                return Ok((bytes, Some(Flaw::Damaged(error.to_string()))));
            }
        }
    }
    let flaw = match packed {
        _ if bytes.is_empty() => return Err(RecordingError::NotARecording),
        [] => None,
        [first] if *first == GZIP[0] => Some(Flaw::CutShort),
        _ if packed.trim_ascii().is_empty() => Some(Flaw::ExtraBytes),
        _ => Some(Flaw::Damaged("a part does not start as one should".into())),
    };
    Ok((bytes, flaw))
}

/// One recording, as it is read.
#[derive(Default)]
struct Parts {
    version: u8,
    commands: Vec<Command>,
    entries: Vec<(u32, Entry)>,
}

impl Parts {
    /// Up to the next recording, or past everything after a flaw. `room` is how many more entries the file may have.
    fn read(&mut self, rest: &mut &[u8], room: &mut usize) -> Result<Result<(), Flaw>, RecordingError> {
        let Some((&version, mut parts)) = std::mem::take(rest).strip_prefix(MAGIC).and_then(<[u8]>::split_first) else {
            return Ok(Err(Flaw::CutShort));
        };
        self.version = version::readable(version.into()).map_err(RecordingError::Newer)?;
        while !parts.is_empty() && !parts.starts_with(MAGIC) {
            let outcome = self.read_part(&mut parts, room);
            if *room == 0 {
                return Err(RecordingError::TooLarge);
            } else if outcome.is_err() {
                // Later commands would play without the actions that went with them.
                self.commands.truncate(self.entries.last().map_or(0, |&(step, _)| step as usize));
                return Ok(outcome);
            }
        }
        *rest = parts;
        Ok(Ok(()))
    }

    fn read_part(&mut self, rest: &mut &[u8], room: &mut usize) -> Result<(), Flaw> {
        let short = if rest.len() < 8 && rest.trim_ascii().is_empty() { Flaw::ExtraBytes } else { Flaw::CutShort };
        let mut length = || {
            let length = rest.split_off(..4).and_then(<[u8]>::first_chunk).ok_or(short.clone())?;
            Ok((u32::from_le_bytes(*length) as usize).min(MAX_FILE_BYTES))
        };
        let (count, json_length) = (length()?, length()?);
        for command in rest.split_off(..count * COMMAND_BYTES).ok_or(Flaw::CutShort)?.chunks_exact(COMMAND_BYTES) {
            self.commands.push(Command::deserialize_bin(command).map_err(|_| Flaw::CutShort)?);
        }
        let is_whole = json_length <= rest.len();
        let json = rest.split_off(..json_length.min(rest.len())).unwrap_or_default();
        self.read_entries(json, room).map_err(|cause| if is_whole { Flaw::Damaged(cause) } else { Flaw::CutShort })
    }

    /// One at a time, so that a list that is cut short still gives those before the cut.
    fn read_entries(&mut self, json: &[u8], room: &mut usize) -> Result<(), String> {
        let mut rest = json.trim_ascii().strip_prefix(b"[").ok_or("a part has no list of entries")?;
        while rest.trim_ascii() != b"]" {
            let mut values = serde_json::Deserializer::from_slice(rest).into_iter::<IgnoredAny>();
            values.next().ok_or("its list of entries has no end")?.map_err(|error| error.to_string())?;
            let (entry, after) = rest.split_at(values.byte_offset());
            *room = room.checked_sub(1).ok_or("it has too many entries")?;
            self.entries.push(serde_json::from_slice(entry).map_err(|error| error.to_string())?);
            rest = after.trim_ascii_start().strip_prefix(b",").unwrap_or(after);
        }
        Ok(())
    }

    fn assemble(self) -> Result<Recording, Flaw> {
        let Self { version, commands, entries } = self;
        if !entries.is_sorted_by_key(|(step, _)| *step)
            || entries.last().is_some_and(|(step, _)| *step as usize > commands.len())
        {
            return Err(Flaw::Damaged("its entries are out of order".into()));
        }
        let mut entries = entries.into_iter();
        match (entries.next(), entries.as_slice().first()) {
            (Some((0, Entry::Header(header))), Some((0, Entry::Save(_)))) => {
                Ok(Recording { header, commands, entries: entries.collect() }.upgraded_from(version))
            }
            _ => Err(Flaw::Damaged("it does not open with a zone and a save".into())),
        }
    }
}
