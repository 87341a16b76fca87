//! All that a player can ask for on a screen.

use crate::geometry::Ticks;
use crate::playtest::{Feedback, Mood};
use crate::sim::{Cheat, GearAction};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Menu {
    Pause,
    Pack,
    Map,
    Settings,
    Keys,
    Files,
    /// The recordings and tunings that are kept.
    Library,
    Note,
    Tuning,
    NewBuild,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Intent {
    Open(Menu),
    /// Back to the screen that this one was opened from.
    Close,
    /// Out of every menu, and into play.
    Resume,
    ToggleOverlay,
    Gear(GearAction),
    Depart,
    DraftNote(String),
    TakeNote(Mood),
    DiscardNote,
    Feedback(Feedback),
    /// What the player has said so far on a study's screen.
    Answer(Feedback),
    /// From the study's screen that is up, to the next.
    GoOnWithStudy,
    Tune {
        key: String,
        value: String,
    },
    Cheat(Cheat),
    /// The zone's rush with this number. Play goes on, so that it can be met.
    SendRush(usize),
    /// So many steps up or down the time scales, or back to normal for 0.
    ChangePace(i32),
    KeepRunning(bool),
    /// From its start, with the same seed and the tuning as it is now.
    RestartTrial,
    /// This zone's tuning becomes the build's again. What was tuned by hand stays kept.
    PutTuningBack,
    BackToOwnGame,
    BackToTuning,
    /// Gives up this window's game for the one in storage.
    LoadStoredSave,
    /// After an unusable save: go on from the previous one, or start afresh.
    Recover {
        from_previous: bool,
    },
    /// Yes to a dialog that asks whether to import, delete or quit.
    Confirm,
    File(FileTask),
    WatchPresent,
    /// These three take a listing's place in the library on screen. A recording is watched, and a tuning is played.
    Choose(usize),
    Download(usize),
    Delete(usize),
    Seek(u32),
    TogglePlayback,
    ChangeSpeed(i32),
    OfferTakeOver,
    TakeOver {
        with_current_zone: bool,
    },
    Quit,
}

#[derive(Clone, Debug, PartialEq)]
pub enum FileTask {
    /// The game on screen.
    ExportSave,
    /// The player's own game, even while it waits behind a trial or a replay.
    ExportOwnSave,
    /// The previous save, and any that was set aside.
    ExportOlderSaves,
    ExportUnusableSave,
    ChooseFiles,
    DownloadRecording,
    DownloadAllRecordings,
    /// On the library on screen.
    Report,
    ExportZone,
    /// Those of the zone that the astronaut is in.
    ExportTables,
    CopyOptions,
    CopyLink,
    SaveBuild {
        label: String,
    },
    /// Of the builds that were dropped.
    MakeStudy {
        questions: Vec<String>,
        length: Ticks,
        threat: Ticks,
    },
    DownloadAnswers,
    Licences,
}

impl Intent {
    /// Whether a study allows it. Anything else could change a run, or tell which variant it is.
    pub(super) fn is_blind(&self) -> bool {
        matches!(
            self,
            Self::Open(Menu::Pause | Menu::Pack | Menu::Map | Menu::Settings | Menu::Keys | Menu::Note)
                | Self::Close
                | Self::Resume
                | Self::Gear(_)
                | Self::DraftNote(_)
                | Self::TakeNote(_)
                | Self::DiscardNote
                | Self::Answer(_)
                | Self::GoOnWithStudy
                | Self::File(FileTask::DownloadAnswers | FileTask::Licences)
        )
    }
}
