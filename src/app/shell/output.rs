use crate::sim::Event;

#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    Info(String),
    Warning(String),
}

/// What the shell asks of the window around it.
#[derive(Debug)]
pub enum Output {
    Notice(Notice),
    /// Something that the player asked for was not done, and why.
    Refused(String),
    /// From an action between ticks.
    Events(Vec<Event>),
    /// Another screen is up.
    Shown {
        has_left_play: bool,
    },
    /// Another departure is shown, or another time of it.
    Cut,
    ToggleOverlay,
    File {
        name: String,
        bytes: Vec<u8>,
    },
    /// A browser takes them as one zip with this name.
    Files {
        name: String,
        files: Vec<(String, Vec<u8>)>,
    },
    /// A copy of this page, with a saved build or a study in it.
    Page {
        name: String,
        script_text: String,
    },
    Licences,
    ChooseFiles,
    Copy(String),
    CopyLink(Vec<(&'static str, String)>),
    Quit,
}
