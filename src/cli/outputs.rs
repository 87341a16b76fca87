//! The files that a command writes. Each may replace only a file of its own kind, and never an input.

use super::files::{about, read, unwritable};
use crate::files::read_limited;
use crate::playtest::report::{CSV_MARK, HTML_MARK};
use crate::playtest::{Recording, RecordingError, SavedBuild, Study};
use crate::save::{Save, SaveError};
use crate::version::Newer;
use crate::zone::TableKind;
use serde_json::Value;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Save,
    Recording,
    EventLog,
    Report,
    Table,
    Page,
    Study,
}

impl Kind {
    fn name(self) -> &'static str {
        ["a save", "a recording", "an event log", "a report", "a table that Threat wrote", "a Threat page", "a study"]
            [self as usize]
    }

    fn is_kind_of(self, bytes: &[u8]) -> bool {
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let json = || serde_json::from_slice::<Value>(bytes).unwrap_or_default();
        let start = || String::from_utf8_lossy(&bytes[..bytes.len().min(500)]);
        match self {
            Self::Save => json()["format"] == crate::save::FORMAT,
            Self::Recording => Recording::read(bytes).is_ok(),
            Self::EventLog => start().starts_with(r#"{"event":"#),
            Self::Table => TableKind::ALL.iter().any(|kind| start().starts_with(&kind.first_headings())),
            Self::Page => SavedBuild::from_page(&String::from_utf8_lossy(bytes)).is_ok(),
            Self::Study => SavedBuild::script_text_in(&String::from_utf8_lossy(bytes))
                .is_some_and(|text| matches!(Study::from_script_text(text), Ok(Some(_)))),
            Self::Report => {
                start().contains(HTML_MARK) || start().starts_with(CSV_MARK) || json()["figures"].is_array()
            }
        }
    }
}

pub struct Output<'a> {
    pub option: &'static str,
    pub path: &'a Path,
    pub kind: Kind,
}

/// Fails before a long run, not after it.
pub fn check(outputs: &[Output], inputs: &[PathBuf]) -> Result<(), String> {
    for (index, &Output { option, path, kind }) in outputs.iter().enumerate() {
        check_writable(path)?;
        if is_device(path) {
            continue;
        }
        let cause = if let Some(other) = outputs[..index].iter().find(|other| is_same_file(path, other.path)) {
            format!("{} and {option} name the same file; give each its own", other.option)
        } else if inputs.iter().any(|input| is_same_file(path, input)) {
            format!("{option} names the same file as one of this command's inputs; choose another name")
        } else if let Some(newer) = newer_file(path, kind) {
            format!("{option} would replace this, and {newer}; choose another name")
        } else if !may_replace(path, kind)? {
            format!(
                "{option} would replace a file that is not {}; choose another name, or delete it first",
                kind.name()
            )
        } else {
            continue;
        };
        return Err(about(path)(cause));
    }
    Ok(())
}

fn newer_file(path: &Path, kind: Kind) -> Option<Newer> {
    match kind {
        Kind::Save if let Err(SaveError::Newer(newer)) = Save::decode(&read(path).ok()?) => Some(newer),
        Kind::Recording if let Err(RecordingError::Newer(newer)) = Recording::read(&read(path).ok()?) => Some(newer),
        _ => None,
    }
}

fn may_replace(path: &Path, kind: Kind) -> Result<bool, String> {
    if path.metadata().map_or(true, |found| found.len() == 0) {
        return Ok(true);
    }
    // A log may be far larger than any file that is read whole.
    let start = || read_limited(File::open(path)?.take(500));
    let bytes = if kind == Kind::EventLog { start().map_err(unwritable(path))? } else { read(path)? };
    Ok(kind.is_kind_of(&bytes))
}

fn check_writable(path: &Path) -> Result<(), String> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    if !folder.is_dir() {
        Err(unwritable(path)(format!("there is no folder {}", folder.display())))
    } else if path.is_dir() {
        Err(unwritable(path)("it is a folder"))
    } else if is_device(path) {
        Ok(())
    } else {
        tempfile::tempfile_in(folder).map(drop).map_err(|error| unwritable(path)(error.kind()))
    }
}

fn is_device(path: &Path) -> bool {
    path.exists() && !path.is_file()
}

/// By way of the folder, which exists even where the file does not yet.
fn is_same_file(one: &Path, other: &Path) -> bool {
    let resolve = |path: &Path| {
        let whole = std::path::absolute(path).ok()?;
        whole.canonicalize().ok().or_else(|| Some(whole.parent()?.canonicalize().ok()?.join(whole.file_name()?)))
    };
    resolve(one).is_some_and(|one| Some(one) == resolve(other))
}
