//! The one version of all that is stored: saves, recordings, saved builds, kept tunings and settings.

use serde_json::Value;
use std::fmt;

pub const VERSION: u8 = 2;

/// The version of a file that a later build wrote. Such a file is never changed or deleted unasked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Newer(pub u64);

impl fmt::Display for Newer {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "it is from a newer Threat (format {}; this build reads up to {VERSION}), so open it there", self.0)
    }
}

impl std::error::Error for Newer {}

pub fn readable(version: u64) -> Result<u8, Newer> {
    u8::try_from(version).ok().filter(|&version| version <= VERSION).ok_or(Newer(version))
}

/// Of a JSON file. One that names none is of the first.
pub fn of(file: &Value) -> Result<u8, Newer> {
    readable(file["version"].as_u64().unwrap_or(1))
}
