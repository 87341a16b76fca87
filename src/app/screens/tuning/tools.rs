//! The panel's first page: jump the clock, give gear, and send the result back.

use super::steps::{ARRIVALS, cycled, tune};
use crate::app::shell::{FileTask, Intent, Menu, Shell};
use crate::app::ui::Ui;
use crate::app::ui::theme::*;
use crate::geometry::{TICKS_PER_SECOND, clock_text};
use crate::platform::IS_WEB;
use crate::sim::Cheat;
use crate::zone::Setting;

#[derive(Default)]
pub struct Tools {
    gift: usize,
}

impl Tools {
    pub fn draw(
        &mut self,
        ui: &mut Ui,
        shell: &Shell,
        settings: &[Setting],
        mut keeps_running: bool,
    ) -> Option<Intent> {
        let (state, tuning) = (shell.sim().state(), shell.sim().tuning());
        let (zone, zones, mut intents) = (shell.sim().zone(), shell.sim().zones().all(), Vec::new());
        if zones.len() > 1
            && let Some(step) = ui.stepper("Go to zone", &zone.title)
        {
            intents.push(Intent::Cheat(Cheat::Enter(zones[cycled(zone.id, step, zones.len())].name.clone())));
        }
        if let Some(step) = ui.stepper("Threat clock", &clock_text(state.threat())) {
            const JUMP: u32 = 60 * TICKS_PER_SECOND;
            let minute = if step < 0 {
                state.threat().saturating_sub(TICKS_PER_SECOND) / JUMP
            } else {
                state.threat() / JUMP + 1
            };
            intents.push(Intent::Cheat(Cheat::SetThreat(minute * JUMP)));
        }
        intents.extend(ui.stepper("Time scale", &format!("{}×", shell.time_scale())).map(Intent::ChangePace));
        let arrival = tuning.director.arrival as usize;
        let key = &settings.iter().find(|setting| setting.path == "director.arrival")?.key;
        intents.extend(
            ui.stepper("Arrivals", ARRIVALS[arrival]).map(|step| tune(key, ARRIVALS[cycled(arrival, step, 3)])),
        );
        let gift = tuning.items.keys().nth(self.gift % tuning.items.len().max(1))?;
        self.gift = ui
            .stepper("Gear", tuning.item_name(gift))
            .map_or(self.gift, |step| cycled(self.gift, step, tuning.items.len()));
        intents.extend(ui.button("Give it").then(|| Intent::Cheat(Cheat::Give(gift.clone()))));
        intents.extend(
            ui.toggle("Invulnerable", &mut state.profile.is_invulnerable.clone())
                .then_some(Intent::Cheat(Cheat::Invulnerable(!state.profile.is_invulnerable))),
        );
        intents.extend(
            ui.toggle("Keep playing while open", &mut keeps_running).then_some(Intent::KeepRunning(keeps_running)),
        );
        intents.extend(
            ui.choose(&[
                ("Export files", FileTask::ExportZone),
                ("Export tables", FileTask::ExportTables),
                ("Copy options", FileTask::CopyOptions),
            ])
            .map(Intent::File),
        );
        if IS_WEB {
            let build = Intent::Open(Menu::NewBuild);
            intents
                .extend(ui.choose(&[("Save as a new build", build), ("Copy link", Intent::File(FileTask::CopyLink))]));
        }
        ui.paragraph("Any change turns this run into a trial. Your save stays as it was.", SMALL);
        intents.pop()
    }
}
