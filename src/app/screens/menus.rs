//! The title, the pause menu and the small screens that it leads to.

use super::{Context, FileTask, Intent, Screen};
use crate::app::input::{Control, Device};
use crate::app::render::{Style, Tint, pulse, sprites};
use crate::app::ui::theme::*;
use crate::app::ui::{Placement, Ui, rect};
use crate::geometry::{Bounds, clock_text, vec2};
use crate::platform::IS_WEB;

const MENU_WIDTH: f32 = 420.0;

pub fn title(ui: &mut Ui, context: &Context) -> Option<Intent> {
    let (center, width) = (ui.size / 2.0, (ui.size.x - 40.0).min(600.0));
    ui.batch.fill(ui.window(), NIGHT.faded(0.72));
    ui.batch.stretched(
        sprites::GLOW,
        Bounds::around(center - vec2(0.0, 70.0), vec2(1.7, 0.8) * width),
        AMBER.glowing(0.13),
    );
    ui.batch.stretched(
        sprites::LOGO,
        Bounds::around(center - vec2(0.0, 30.0 + width / 8.0), vec2(width, width / 4.0)),
        Tint::WHITE,
    );
    let line = |y: f32, height: f32| rect(center.x - width / 2.0, center.y + y, width, height);
    let style = Style::new(18.0, INK).centered();
    ui.lines(&style.wrap("Cross the spaceport. Outlast the crowd. Get back alive.", width), line(-14.0, 0.0), style);
    let (start, controls) = match ui.device {
        Device::Keyboard => ("PRESS ANY KEY", "WASD or arrows to move  •  weapons fire by themselves"),
        Device::Gamepad => ("PRESS ANY BUTTON", "Left stick to move  •  weapons fire by themselves"),
        Device::Touch => ("TAP TO START", "Drag to move  •  weapons fire by themselves"),
    };
    ui.label(start, line(56.0, 30.0), TITLE.centered().tinted(AMBER.faded(0.65 + 0.35 * pulse(ui.time * 0.7))));
    ui.label(controls, line(98.0, 20.0), Style::new(15.0, MUTED).centered());
    ui.label(context.build, rect(10.0, ui.size.y - 28.0, ui.size.x - 20.0, 20.0), SMALL.centered());
    context.input.fresh.is_any_press.then_some(Intent::Close)
}

pub fn pause(ui: &mut Ui, context: &Context) -> Option<Intent> {
    let (sim, press, open) = (context.sim, Intent::Press, Intent::Open);
    ui.panel("Paused", MENU_WIDTH, Placement::Center, |ui| {
        ui.paragraph(
            &format!(
                "{}  •  Threat {}\n{}",
                sim.whereabouts().name,
                clock_text(sim.state().threat()),
                context.save_status
            ),
            SMALL,
        );
        let overlay = if context.shows_overlay { "Hide overlay" } else { "Overlay" };
        let intents = [
            ui.button("Resume").then_some(Intent::Close),
            ui.choose(&[
                ("Pack", press(Control::Pack)),
                ("Map", press(Control::Map)),
                ("Settings", open(Screen::Settings)),
            ]),
            ui.choose(&[
                ("Note", press(Control::Note)),
                (overlay, press(Control::Overlay)),
                ("Tuning", press(Control::Tuning)),
            ]),
            ui.button("Saves and recordings").then_some(open(Screen::Files)),
            (context.is_trial && ui.button("Back to my own game")).then_some(Intent::LoadSave),
            (!IS_WEB && ui.button("Quit")).then_some(Intent::Quit { even_unsaved: false }),
        ];
        ui.paragraph(context.build, SMALL);
        intents.into_iter().flatten().next()
    })
}

pub fn files(ui: &mut Ui, context: &Context) -> Option<Intent> {
    let file = Intent::File;
    ui.panel("Saves and recordings", MENU_WIDTH + 40.0, Placement::Center, |ui| {
        ui.paragraph(context.save_status, SMALL);
        let save = ui.choose(&[
            ("Export save", file(FileTask::ExportSave)),
            ("Older saves", file(FileTask::ExportOlderSaves)),
            ("Import a file", file(FileTask::ChooseFiles)),
        ]);
        ui.paragraph("Every departure is recorded. Send a recording back, and its notes go with it.", SMALL);
        let intents = [
            save,
            ui.choose(&[
                ("Download recording", file(FileTask::DownloadRecording)),
                ("Download all", file(FileTask::DownloadAllRecordings)),
            ]),
            ui.choose(&[("Watch replay", Intent::Watch), ("Licences", file(FileTask::Licences))]),
            ui.button("Back").then_some(Intent::Open(Screen::Pause)),
        ];
        intents.into_iter().flatten().next()
    })
}

pub fn new_build(ui: &mut Ui, label: &mut String) -> Option<Intent> {
    ui.panel("Save as a new build", MENU_WIDTH, Placement::Center, |ui| {
        ui.paragraph("Downloads one page with this map and tuning, ready to send. Each label has its own save.", SMALL);
        let is_entered = ui.text_field("Label", label, 1, 40);
        let save = Intent::File(FileTask::SaveBuild { label: label.trim().into() });
        ui.choose(&[("Download", save.clone()), ("Back", Intent::Open(Screen::Tuning))]).or(is_entered.then_some(save))
    })
}

/// Something that the player must know, or choose.
#[derive(Clone)]
pub struct Dialog {
    pub title: &'static str,
    pub text: String,
    pub choices: Vec<(&'static str, Intent)>,
}

impl Dialog {
    pub fn message(title: &'static str, text: impl ToString) -> Self {
        Self { title, text: text.to_string(), choices: vec![("Continue", Intent::Close)] }
    }

    pub(super) fn draw(&self, ui: &mut Ui) -> Option<Intent> {
        ui.panel(self.title, MENU_WIDTH + 80.0, Placement::Center, |ui| {
            ui.paragraph(&self.text, BODY);
            let chosen = self.choices.iter().filter(|(text, _)| ui.button(text)).last();
            let way_out =
                self.choices.iter().find(|(_, intent)| matches!(intent, Intent::Close)).filter(|_| ui.wants_back());
            chosen.or(way_out).map(|(_, intent)| intent.clone())
        })
    }
}
