//! The title, the pause menu and the small screens that it leads to.

use crate::app::controls::Control;
use crate::app::input::{Device, Input};
use crate::app::render::{Style, Tint, pulse, sprites};
use crate::app::shell::{FileTask, Intent, Menu, Question, Shell};
use crate::app::ui::theme::*;
use crate::app::ui::{Placement, TextField, Ui, rect};
use crate::geometry::{Bounds, clock_text, vec2};
use crate::platform::IS_WEB;
use crate::playtest::SavedBuild;

const MENU_WIDTH: f32 = 420.0;

pub fn title(ui: &mut Ui, shell: &Shell, input: &Input) -> Option<Intent> {
    let (center, width) = (ui.size / 2.0, (ui.size.x - 40.0).min(600.0).min(1.5 * ui.size.y));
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
    let keys = [Control::Up, Control::Left, Control::Down, Control::Right].map(|control| input.label(control));
    let keys = format!("{} or arrows", keys.join(if keys.iter().all(|key| key.len() == 1) { "" } else { " " }));
    let (start, mover) = match ui.device {
        Device::Keyboard => ("PRESS ANY KEY", keys.as_str()),
        Device::Gamepad => ("PRESS ANY BUTTON", "Left stick"),
        Device::Touch => ("TAP TO START", "Drag"),
    };
    ui.label(start, line(56.0, 30.0), TITLE.centered().tinted(AMBER.faded(0.65 + 0.35 * pulse(ui.time * 0.7))));
    ui.caption(
        &format!("{mover} to move  •  weapons fire by themselves"),
        line(if ui.size.y < 300.0 { 80.0 } else { 98.0 }, 20.0),
        Style::new(15.0, MUTED).centered(),
    );
    ui.label(&shell.build_status(), rect(10.0, ui.size.y - 28.0, ui.size.x - 20.0, 20.0), SMALL.centered());
    input.fresh.is_any_press.then_some(Intent::Close)
}

pub fn pause(ui: &mut Ui, shell: &Shell, shows_overlay: bool) -> Option<Intent> {
    let (sim, open) = (shell.sim(), Intent::Open);
    let zone = if sim.zones().has_links() { format!("{}  •  ", sim.zone().title) } else { String::new() };
    let place = format!("{zone}{}  •  Threat {}", sim.whereabouts().name, clock_text(sim.state().threat()));
    ui.panel("Paused", MENU_WIDTH, Placement::Center, |ui| {
        ui.paragraph(&format!("{place}\n{}", shell.save_status()), SMALL);
        let overlay = if shows_overlay { "Hide overlay" } else { "Overlay" };
        let intents = [
            ui.button("Resume").then_some(Intent::Close),
            ui.choose(&[("Pack", open(Menu::Pack)), ("Map", open(Menu::Map)), ("Settings", open(Menu::Settings))]),
            ui.choose(&[("Note", open(Menu::Note)), (overlay, Intent::ToggleOverlay), ("Tuning", open(Menu::Tuning))]),
            ui.button("Saves and recordings").then_some(open(Menu::Files)),
            (shell.is_trial() && ui.button("Back to my own game")).then_some(Intent::BackToOwnGame),
            (shell.has_tuning_to_go_back_to() && ui.button("Back to my tuning")).then_some(Intent::BackToTuning),
            (!IS_WEB && ui.button("Quit")).then_some(Intent::Quit),
        ];
        ui.paragraph(&shell.build_status(), SMALL);
        intents.into_iter().flatten().next()
    })
}

pub fn files(ui: &mut Ui, shell: &Shell) -> Option<Intent> {
    let file = Intent::File;
    ui.panel("Saves and recordings", MENU_WIDTH + 40.0, Placement::Center, |ui| {
        ui.paragraph(&shell.save_status(), SMALL);
        let save = ui.choose(&[
            ("Export save", file(FileTask::ExportSave)),
            ("Older saves", file(FileTask::ExportOlderSaves)),
            ("Import a file", file(FileTask::ChooseFiles)),
        ]);
        let is_own_exported = shell.is_trial() && shell.has_unsaved_progress() && ui.button("Export my own game");
        ui.paragraph("Every departure is recorded. Send a recording back, and its notes go with it.", SMALL);
        let intents = [
            save,
            is_own_exported.then_some(file(FileTask::ExportOwnSave)),
            ui.choose(&[
                ("Download recording", file(FileTask::DownloadRecording)),
                ("Download all", file(FileTask::DownloadAllRecordings)),
            ]),
            ui.choose(&[("Watch replay", Intent::WatchPresent), ("All recordings", Intent::Open(Menu::Library))]),
            ui.choose(&[("Back", Intent::Close), ("Licences", file(FileTask::Licences))]),
        ];
        intents.into_iter().flatten().next()
    })
}

pub fn new_build(ui: &mut Ui, label: &mut String) -> Option<Intent> {
    ui.panel("Save as a new build", MENU_WIDTH, Placement::Center, |ui| {
        ui.paragraph("Downloads one page with this map and tuning, ready to send. Each label has its own save.", SMALL);
        let is_entered = ui.text_field(
            TextField { prompt: "Label", lines: 1, longest: SavedBuild::LONGEST_LABEL, is_selected: true },
            label,
        );
        let save = Intent::File(FileTask::SaveBuild { label: label.trim().into() });
        ui.choose(&[("Download", save.clone()), ("Back", Intent::Close)]).or(is_entered.then_some(save))
    })
}

pub fn question(ui: &mut Ui, question: &Question) -> Option<Intent> {
    ui.panel(question.title, MENU_WIDTH + 80.0, Placement::Center, |ui| {
        ui.paragraph(&question.text, BODY);
        question.choices.iter().filter(|(text, _)| ui.button(text)).last().map(|(_, intent)| intent.clone())
    })
}
