//! The one version of all that is stored: saves, recordings, saved builds, kept tunings and settings.

use serde::{Deserialize, Serialize};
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

/// Of a JSON file. One that names none is of the first, and one that is no JSON is left for its own reader to refuse.
pub fn of(file: &[u8]) -> Result<u8, Newer> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u64,
    }
    readable(serde_json::from_slice(file).map_or(1, |Versioned { version }| version))
}

/// A file's fields, with this build's version before them.
pub fn stamped(fields: &impl Serialize) -> impl Serialize {
    #[derive(Serialize)]
    struct Stamped<T> {
        version: u8,
        #[serde(flatten)]
        fields: T,
    }
    Stamped { version: VERSION, fields }
}
