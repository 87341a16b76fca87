use crate::app::audio::HAS_DEVICES;
use crate::app::controls::{Bindings, Control, is_bindable};
use crate::app::input::Input;
use crate::app::settings::Settings;
use crate::app::shell::{Intent, Menu};
use crate::app::ui::theme::*;
use crate::app::ui::{Placement, Ui};

pub fn settings(ui: &mut Ui, settings: &mut Settings) -> Option<Intent> {
    ui.panel("Settings", 460.0, Placement::Center, |ui| {
        if !HAS_DEVICES {
            let how = "This build has no sound or gamepads. To get them, install the ALSA and udev headers \
                       (libasound2-dev, libudev-dev) and build with --features devices.";
            ui.paragraph(how, SMALL);
        }
        ui.slider("Volume", &mut settings.volume);
        ui.slider("Effects", &mut settings.effects_volume);
        ui.slider("Ambience", &mut settings.ambience_volume);
        ui.slider("Screen shake", &mut settings.shake);
        ui.toggle("Flashes", &mut settings.flashes);
        ui.toggle("Damage numbers", &mut settings.damage_numbers);
        if let Some(step) = ui.stepper("UI size", &format!("{:.0}%", settings.ui_size * 100.0)) {
            settings.ui_size =
                ((settings.ui_size * 10.0).round() + step as f32).clamp(10.0 * ui.smallest_size(), 16.0) / 10.0;
        }
        if let Some(step) = ui.stepper("Stick dead zone", &format!("{:.0}%", settings.dead_zone * 100.0)) {
            settings.dead_zone = ((settings.dead_zone * 50.0).round() + step as f32).clamp(0.0, 30.0) / 50.0;
        }
        ui.toggle("Fullscreen", &mut settings.fullscreen);
        let intent =
            ui.choose(&[("Keys", Intent::Open(Menu::Keys)), ("Hints again", Intent::Resume), ("Back", Intent::Close)]);
        if intent == Some(Intent::Resume) {
            settings.learnt.clear();
        }
        intent
    })
}

pub fn keys(ui: &mut Ui, bindings: &mut Bindings, input: &Input, waiting: &mut Option<Control>) -> Option<Intent> {
    if let Some(control) = *waiting {
        ui.ignore_keys();
        if let Some(key) = input.fresh.keys.iter().find(|key| is_bindable(key)) {
            bindings.bind(control, key);
        }
        *waiting = waiting.filter(|_| !input.fresh.is_any_press);
    }
    ui.panel("Keys", 420.0, Placement::Center, |ui| {
        ui.paragraph(
            "The arrows always move, and Esc always pauses. They, Ctrl, Alt, Cmd and F1 to F12 cannot be chosen.",
            SMALL,
        );
        for control in Control::all() {
            if ui
                .entry(control.name(), if *waiting == Some(control) { "Press a key" } else { input.key_label(control) })
            {
                *waiting = Some(control);
            }
        }
        let is_reset = ui.choose(&[("Usual keys", true), ("Back", false)])?;
        if is_reset {
            *bindings = Bindings::default();
        }
        (!is_reset).then_some(Intent::Close)
    })
}
