//! Draws the shell's topmost screen, and holds what a screen needs only while it is up.

use super::pack::Pack;
use super::study::StudyForm;
use super::tuning::TuningPanel;
use super::{library, map, menus, settings, study, summary, timeline};
use crate::app::controls::Control;
use crate::app::input::Input;
use crate::app::shell::{Intent, Menu, Screen, Shell};
use crate::app::ui::Ui;

#[derive(Default)]
pub struct Screens {
    pub tuning_panel: TuningPanel,
    pack: Pack,
    /// The control that is waiting for its new key.
    rebinding: Option<Control>,
    build_label: String,
    study_form: StudyForm,
    has_been_drawn: bool,
}

/// For the controls that are not the simulation's.
pub fn intent_of(control: Control) -> Option<Intent> {
    Some(match control {
        Control::Pause => Intent::Open(Menu::Pause),
        Control::Pack => Intent::Open(Menu::Pack),
        Control::Map => Intent::Open(Menu::Map),
        Control::Note => Intent::Open(Menu::Note),
        Control::Tuning => Intent::Open(Menu::Tuning),
        Control::Overlay => Intent::ToggleOverlay,
        _ => return None,
    })
}

impl Screens {
    /// Call when another screen is up.
    pub fn reset(&mut self, shell: &Shell) {
        self.pack = Pack::new(matches!(shell.screen(), Some(Screen::Pack { is_at_chest: true })));
        self.build_label = format!("Tuned {}", &shell.sim().zones().fingerprint[..4]);
        (self.rebinding, self.has_been_drawn) = (None, false);
    }

    pub fn draw(&mut self, ui: &mut Ui, shell: &mut Shell, input: &Input, shows_overlay: bool) -> Option<Intent> {
        let (was_rebinding, is_new) = (self.rebinding.is_some(), !std::mem::replace(&mut self.has_been_drawn, true));
        let intent = match shell.screen()? {
            Screen::Title => return menus::title(ui, shell, input),
            Screen::Pack { .. } => return self.pack.draw(ui, shell.sim()),
            Screen::Tuning { keeps_running } => return self.tuning_panel.draw(ui, shell, *keeps_running),
            Screen::Summary => {
                let mut feedback = shell.feedback();
                let intent = summary::summary(ui, shell, &mut feedback);
                if feedback != shell.feedback() {
                    shell.carry_out(Intent::Feedback(feedback));
                }
                intent
            }
            Screen::Dialog(dialog) => menus::question(ui, &shell.question(dialog)),
            Screen::Replay(viewer) => timeline::draw(ui, viewer, shows_overlay),
            Screen::Study(stage) => {
                let (answers, intent) = study::draw(ui, shell, shell.sitting()?, *stage);
                // First, since the last letters may come in the same frame as a press.
                if let Some(answers) = answers {
                    shell.carry_out(Intent::Answer(answers));
                }
                intent
            }
            Screen::NewStudy(builds) => self.study_form.draw(ui, builds),
            Screen::Pause if let Some(sitting) = shell.sitting() => study::pause(ui, shell, sitting),
            Screen::Pause => menus::pause(ui, shell, shows_overlay),
            Screen::Map => map::draw(ui, shell.sim()),
            Screen::Settings => settings::settings(ui, &mut shell.settings),
            Screen::Keys => settings::keys(ui, &mut shell.settings.keys, input, &mut self.rebinding),
            Screen::Files => menus::files(ui, shell),
            Screen::Library(kept) => library::draw(ui, kept),
            Screen::Note(draft) => {
                let mut text = draft.clone();
                let intent = summary::note(ui, &mut text, is_new);
                // First, since the last letters may come in the same frame as a press.
                if text != *draft {
                    shell.carry_out(Intent::DraftNote(text));
                }
                intent
            }
            Screen::NewBuild => menus::new_build(ui, &mut self.build_label),
        };
        intent.or((ui.wants_back() && !was_rebinding).then_some(Intent::Close))
    }
}
