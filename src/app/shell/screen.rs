//! Screens lie in a stack over the game, so that closing one leads back to the one that it was opened from.

use super::library::Library;
use super::viewer::Viewer;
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
    Replay(Box<Viewer>),
    Dialog(Dialog),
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
