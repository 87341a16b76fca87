//! Reading and writing the user's files, with errors that name them.

use crate::platform::write_atomically;
use crate::playtest::Recording;
use crate::save::Save;
use crate::zone::read_limited;
use std::fmt::Display;
use std::fs::File;
use std::path::Path;

/// Puts the file's name in front of an error.
pub fn about<E: Display>(path: &Path) -> impl Fn(E) -> String {
    move |error| format!("{}: {error}", path.display())
}

pub fn read(path: &Path) -> Result<Vec<u8>, String> {
    File::open(path).and_then(read_limited).map_err(|error| format!("{}: cannot be read: {error}", path.display()))
}

/// The save, and the bytes that it was read from.
pub fn read_save(path: &Path) -> Result<(Save, Vec<u8>), String> {
    let bytes = read(path)?;
    if Recording::is_packed(&bytes) {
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

/// Fails before a long run, not after it.
pub fn check_writable(path: &Path) -> Result<(), String> {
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

/// Whether writing one would destroy the other.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    let resolve = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
    !is_device(one) && resolve(one) == resolve(other)
}
