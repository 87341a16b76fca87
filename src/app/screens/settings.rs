use super::{Context, Intent, Screen};
use crate::app::audio::HAS_DEVICES;
use crate::app::input::{Bindings, Control};
use crate::app::settings::Settings;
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
            settings.ui_size = ((settings.ui_size * 10.0).round() + step as f32).clamp(7.0, 16.0) / 10.0;
        }
        ui.toggle("Fullscreen", &mut settings.fullscreen);
        match ui.choose(&[("Keys", Some(Screen::Keys(None))), ("Hints again", None), ("Back", Some(Screen::Pause))])? {
            Some(screen) => Some(Intent::Open(screen)),
            None => {
                settings.learnt.clear();
                Some(Intent::Close)
            }
        }
    })
}

pub fn keys(ui: &mut Ui, context: &mut Context, waiting: &mut Option<Control>) -> Option<Intent> {
    let bindings = &mut context.settings.keys;
    if let Some(control) = *waiting {
        ui.ignore_keys();
        context.input.fresh.keys.iter().take(1).for_each(|key| bindings.bind(control, key));
        *waiting = waiting.filter(|_| !context.input.fresh.is_any_press);
    }
    ui.panel("Keys", 420.0, Placement::Center, |ui| {
        ui.paragraph("The arrows always move, and Esc always pauses.", SMALL);
        for control in Control::all() {
            if ui.entry(control.name(), if *waiting == Some(control) { "Press a key" } else { bindings.label(control) })
            {
                *waiting = Some(control);
            }
        }
        let is_reset = ui.choose(&[("Usual keys", true), ("Back", false)])?;
        if is_reset {
            *bindings = Bindings::default();
        }
        (!is_reset).then_some(Intent::Open(Screen::Settings))
    })
}
