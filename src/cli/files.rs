//! Reading and writing the user's files, with errors that name them.

use crate::platform::write_atomically;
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

pub fn write(path: &Path, bytes: &[u8]) -> Result<(), String> {
    write_atomically(path, bytes).map_err(|error| format!("{}: cannot be written: {error}", path.display()))
}

/// Fails before a long run, not after it.
pub fn check_writable(path: &Path) -> Result<(), String> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    match (folder.is_dir(), path.is_dir()) {
        (false, _) => Err(format!("{}: cannot be written: there is no folder {}", path.display(), folder.display())),
        (_, true) => Err(format!("{}: cannot be written: it is a folder", path.display())),
        _ => Ok(()),
    }
}
