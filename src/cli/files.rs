//! Reading and writing the user's files, with errors that name them.

use crate::files::{GivenFile, extension, is_zip, unzip};
use crate::platform::write_atomically;
use crate::playtest::{Collection, Recording};
use crate::save::Save;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Puts the file's name in front of an error.
pub fn about<E: Display>(path: &Path) -> impl Fn(E) -> String {
    move |error| format!("{}: {error}", path.display())
}

pub fn read(path: &Path) -> Result<Vec<u8>, String> {
    GivenFile::read(path).bytes.map_err(|error| format!("{}: cannot be read: {error}", path.display()))
}

/// The save, and the bytes that it was read from.
pub fn read_save(path: &Path) -> Result<(Save, Vec<u8>), String> {
    let mut bytes = read(path)?;
    if is_zip(&bytes) {
        let mut saves = unzip(&bytes).map_err(about(path))?;
        saves.retain(|(name, _)| extension(name) == "json");
        let count = saves.len();
        let only = saves.pop().filter(|_| count == 1);
        bytes = only.ok_or_else(|| about(path)(format!("this zip holds {count} saves; unzip it, and name one")))?.1;
    }
    if Recording::is_one(&bytes) {
        return Err(about(path)("this is not a save; if it is a recording, open it with `threat replay`"));
    }
    Ok((Save::decode(&bytes).map_err(about(path))?, bytes))
}

pub fn unwritable<E: Display>(path: &Path) -> impl Fn(E) -> String {
    move |error| format!("{}: cannot be written: {error}", path.display())
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<(), String> {
    write_atomically(path, bytes).map_err(unwritable(path))
}

/// Fails only if none of the files gives a recording.
pub fn read_recordings(paths: &[PathBuf]) -> Result<Collection, String> {
    let read = Collection::read(paths.iter().map(|path| GivenFile::read(path)));
    if read.recordings.is_empty() { Err(read.remarks.refusals.join("\nthreat: ")) } else { Ok(read) }
}

pub fn note(text: impl Display) {
    let _ = writeln!(io::stderr(), "threat: note: {text}");
}
