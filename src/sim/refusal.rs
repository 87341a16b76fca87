//! Why an action was not carried out.

use crate::geometry::Vec2;
use crate::zone::ZoneError;
use std::fmt;

/// Why an action changed nothing. Its text is for the player.
#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    EmptySlot,
    WrongSlot,
    PackFull,
    Unarmed,
    NotUsable,
    NotNeeded,
    SafeRoom,
    NoFreeCard,
    OutOfReach,
    Guarded,
    StillRunning,
    Ended,
    NoClock,
    NoFloor(Vec2),
    /// A name that the zones do not have, in a sentence that lists those that they do.
    Unknown(String),
    Zone(ZoneError),
}

impl fmt::Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::EmptySlot => "You have none",
            Self::WrongSlot => "It does not fit there",
            Self::PackFull => "Your pack is full",
            Self::Unarmed => "This trial is unarmed",
            Self::NotUsable => "It cannot be used by hand",
            Self::NotNeeded => "You do not need it yet",
            Self::SafeRoom => "It does nothing in a safe room",
            Self::NoFreeCard => "No supplies are left to call down",
            Self::OutOfReach => "It is out of reach",
            Self::Guarded => "It stays shut while its guards live",
            Self::StillRunning => "This departure has not ended",
            Self::Ended => "This departure has ended",
            Self::NoClock => "This departure began before Threat, and has no clock to set",
            Self::NoFloor(at) => return write!(out, "there is no clear floor at {},{}", at.x, at.y),
            Self::Unknown(sentence) => sentence,
            Self::Zone(error) => return error.fmt(out),
        })
    }
}

impl std::error::Error for Refusal {}
