//! Screens lie in a stack over the game, so that closing one leads back to the one that it was opened from.

use super::library::Library;
use super::viewer::Viewer;
use crate::playtest::SavedBuild;
use crate::save::Save;
use crate::zone::Change;

pub enum Screen {
    Title,
    Pause,
    Pack {
        is_at_chest: bool,
    },
    Map,
    Settings,
    Keys,
    Files,
    Library(Library),
    Summary,
    /// With its words so far.
    Note(String),
    Tuning {
        keeps_running: bool,
    },
    NewBuild,
    /// With the builds that were dropped.
    NewStudy(Vec<SavedBuild>),
    Study(Stage),
    Replay(Box<Viewer>),
    Dialog(Dialog),
}

/// A study's screens, in their order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    Ready,
    Questions,
    Preference,
    Done,
}

/// Something that the player must know, or choose.
pub enum Dialog {
    BadTrial(String),
    UnusableSave {
        file: String,
        cause: String,
        previous: Option<Box<Save>>,
    },
    /// Storage has failed, or another tab has saved.
    NotSaving,
    /// With the text of the save that would take the unsaved game's place.
    ImportOverUnsaved(String),
    HowToImport,
    /// With what the tables changed.
    TablesIn(Vec<Change>),
    DiscardNote,
    /// With the listing's place in the library below.
    Delete(usize),
    TakeOver,
    Quit,
}
