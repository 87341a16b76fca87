//! Each screen draws itself and says what the player asked for. `Game` does it.

mod hints;
mod hud;
mod map;
mod menus;
mod notices;
mod overlay;
mod pack;
mod pointers;
mod settings;
mod summary;
mod timeline;
mod tuning;

pub use hints::Hints;
pub use hud::Hud;
pub use menus::Dialog;
pub use notices::Notices;
pub use overlay::Overlay;
pub use pack::Pack;
pub use summary::NoteDraft;
pub use tuning::TuningPanel;

use super::input::{Control, Input};
use super::settings::Settings;
use super::ui::Ui;
use super::viewer::Viewer;
use crate::playtest::{Feedback, Mood};
use crate::sim::{Cheat, GearAction, Sim};

#[derive(Clone)]
pub enum Screen {
    Title,
    Playing,
    Pause,
    Pack(Pack),
    Map,
    Settings,
    /// With the control that is waiting for its new key.
    Keys(Option<Control>),
    Files,
    Summary(Feedback),
    Note(NoteDraft),
    Tuning,
    NewBuild {
        label: String,
    },
    Dialog(Dialog),
    Timeline,
}

#[derive(Clone)]
pub enum Intent {
    Open(Screen),
    /// Back to play, or to the summary or the replay.
    Close,
    Press(Control),
    Gear(GearAction),
    Tune {
        key: String,
        value: String,
    },
    Cheat(Cheat),
    /// For a change that is not the simulation's, such as the time scale.
    BeginTrial,
    Depart,
    Note(Mood, String),
    Feedback(Feedback),
    File(FileTask),
    /// After an unusable save: go on from the previous one, or start afresh.
    Recover {
        from_previous: bool,
    },
    LoadSave,
    Watch,
    Seek(u32),
    TogglePlayback,
    ChangeSpeed(i32),
    OfferTakeOver,
    TakeOver {
        with_current_zone: bool,
    },
    StopWatching,
    Quit {
        even_unsaved: bool,
    },
}

#[derive(Clone)]
pub enum FileTask {
    ExportSave,
    /// The previous save, and any that was set aside.
    ExportOlderSaves,
    ExportUnusableSave,
    ChooseFiles,
    DownloadRecording,
    DownloadAllRecordings,
    ExportZone,
    CopyOptions,
    CopyLink,
    SaveBuild {
        label: String,
    },
    Licences,
}

/// What a screen may look at, and the little that it may change for itself.
pub struct Context<'a> {
    pub sim: &'a Sim,
    pub is_trial: bool,
    pub input: &'a Input,
    pub settings: &'a mut Settings,
    pub tuning_panel: &'a mut TuningPanel,
    pub viewer: Option<&'a Viewer>,
    /// The version, commit, label and zone.
    pub build: &'a str,
    /// How the player's progress stands, in a sentence.
    pub save_status: &'a str,
    pub shows_overlay: bool,
}

impl Screen {
    #[cfg(target_arch = "wasm32")]
    pub fn name(&self) -> &'static str {
        match self {
            Self::Title => "title",
            Self::Playing => "playing",
            Self::Pause => "pause",
            Self::Pack(_) => "pack",
            Self::Map => "map",
            Self::Settings => "settings",
            Self::Keys(_) => "keys",
            Self::Files => "files",
            Self::Summary(_) => "summary",
            Self::Note(_) => "note",
            Self::Tuning => "tuning",
            Self::NewBuild { .. } => "new_build",
            Self::Dialog(_) => "dialog",
            Self::Timeline => "timeline",
        }
    }

    pub fn draw(&mut self, ui: &mut Ui, context: &mut Context) -> Option<Intent> {
        let is_rebinding = matches!(self, Self::Keys(Some(_)));
        let (intent, back) = match self {
            Self::Playing => return None,
            Self::Title => return menus::title(ui, context),
            Self::Summary(feedback) => return summary::summary(ui, context, feedback),
            Self::Dialog(dialog) => return dialog.draw(ui),
            Self::Timeline => (
                context.viewer.and_then(|viewer| timeline::draw(ui, viewer, context.shows_overlay)),
                Intent::StopWatching,
            ),
            Self::Pause => (menus::pause(ui, context), Intent::Close),
            Self::Pack(pack) => return pack.draw(ui, context.sim),
            Self::Map => (map::draw(ui, context.sim), Intent::Close),
            Self::Settings => (settings::settings(ui, context.settings), Intent::Open(Self::Pause)),
            Self::Keys(waiting) => (settings::keys(ui, context, waiting), Intent::Open(Self::Settings)),
            Self::Files => (menus::files(ui, context), Intent::Open(Self::Pause)),
            Self::Note(draft) => (draft.draw(ui), Intent::Close),
            Self::Tuning => return context.tuning_panel.draw(ui, context.sim),
            Self::NewBuild { label } => (menus::new_build(ui, label), Intent::Open(Self::Tuning)),
        };
        intent.or((ui.wants_back() && !is_rebinding).then_some(back))
    }
}
