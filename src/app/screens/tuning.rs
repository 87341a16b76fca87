//! Live tuning: change any number, jump the clock, give gear, and send the result back.

use crate::app::shell::{FileTask, Intent, Menu, Shell};
use crate::app::ui::theme::*;
use crate::app::ui::{Placement, TextField, Ui};
use crate::geometry::{TICKS_PER_SECOND, clock_text};
use crate::platform::IS_WEB;
use crate::sim::Cheat;
use crate::zone::{Setting, SettingValue, Zone, parse_time};
use std::sync::Arc;

const ARRIVALS: [&str; 3] = ["offscreen", "signalled", "distant"];
const CHOICES: [&[&str]; 5] =
    [&ARRIVALS, &["wall", "stream", "ring"], &["leave", "stay"], &["resume", "restart", "carry"], &["keep", "clear"]];
const WHOLE_NUMBERS: [&str; 10] =
    ["times", "cap", "samples", "target", "count", "hits", "shots", "mounts", "modules", "pack"];
/// Sections that hold one group of settings for each row, role or item.
const LISTS: [&str; 4] = ["schedule", "rushes", "roles", "items"];

/// It remembers its place between openings.
#[derive(Default)]
pub struct TuningPanel {
    zone: Option<Arc<Zone>>,
    settings: Vec<Setting>,
    /// 0 is the page of tools.
    section: usize,
    group: usize,
    gift: usize,
    /// The key whose value is being typed, and the text so far.
    typing: Option<(String, String)>,
}

fn cycled(index: usize, step: i32, count: usize) -> usize {
    (index as i32 + if step == 0 { 1 } else { step }).rem_euclid(count.max(1) as i32) as usize
}

fn tune(key: &str, value: impl ToString) -> Intent {
    Intent::Tune { key: key.into(), value: value.to_string() }
}

impl TuningPanel {
    pub const WIDTH: f32 = 380.0;

    pub fn is_typing(&self) -> bool {
        self.typing.is_some()
    }

    pub(super) fn draw(&mut self, ui: &mut Ui, shell: &Shell, keeps_running: bool) -> Option<Intent> {
        let sim = shell.sim();
        if self.zone.as_ref().is_none_or(|known| !Arc::ptr_eq(known, sim.zone())) {
            self.settings = sim.zones().files.settings(&sim.zone().folder).unwrap_or_default();
            self.zone = Some(sim.zone().clone());
        }
        let title =
            if sim.zones().has_links() { format!("Tuning: {}", sim.zone().title) } else { "Live tuning".into() };
        ui.panel(&title, Self::WIDTH, Placement::Side, |ui| {
            if self.is_typing() {
                return self.type_value(ui);
            }
            let sections = self.parts("", true);
            if let Some(step) = ui.stepper("Section", &sections[self.section.min(sections.len() - 1)]) {
                (self.section, self.group) = (cycled(self.section, step, sections.len()), 0);
            }
            let intent = match sections.get(self.section).filter(|_| self.section > 0) {
                None => self.tools(ui, shell, keeps_running),
                Some(section) => self.values(ui, section),
            };
            let is_closed = ui.button("Close") || ui.wants_back();
            intent.or(is_closed.then_some(Intent::Close))
        })
    }

    /// The distinct next parts of the paths that start with this prefix.
    fn parts(&self, prefix: &str, with_tools: bool) -> Vec<String> {
        let next = self.settings.iter().filter_map(|setting| setting.path.strip_prefix(prefix)?.split('.').next());
        let mut parts: Vec<String> = with_tools.then_some("tools").into_iter().chain(next).map(String::from).collect();
        parts.dedup();
        parts
    }

    fn tools(&mut self, ui: &mut Ui, shell: &Shell, mut keeps_running: bool) -> Option<Intent> {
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
        let key = &self.settings.iter().find(|setting| setting.path == "director.arrival")?.key;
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
            ui.choose(&[("Export files", FileTask::ExportZone), ("Copy options", FileTask::CopyOptions)])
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

    fn values(&mut self, ui: &mut Ui, section: &str) -> Option<Intent> {
        let (mut prefix, mut intent) = (format!("{section}."), None);
        if LISTS.contains(&section) {
            let groups = self.parts(&prefix, false);
            let group = groups.get(self.group).or(groups.first())?;
            prefix = format!("{prefix}{group}.");
            self.group = ui
                .stepper(if matches!(section, "schedule" | "rushes") { "Row" } else { "Name" }, group)
                .map_or(self.group, |step| cycled(self.group, step, groups.len()));
            if section == "rushes" && ui.button("Send this rush now") {
                intent = group.parse().ok().map(Intent::SendRush);
            }
        }
        for Setting { path, key, value } in &self.settings {
            let Some(name) =
                path.strip_prefix(&prefix).filter(|name| !matches!(*name, "about" | "kind") && path != "zone.name")
            else {
                continue;
            };
            let shown = match value {
                SettingValue::Switch(is_on) => {
                    intent = ui.toggle(name, &mut is_on.clone()).then(|| tune(key, !is_on)).or(intent);
                    continue;
                }
                SettingValue::Number { value, .. } => value.to_string(),
                SettingValue::Text(text) => text.clone(),
            };
            match ui.stepper(name, &shown).map(|step| stepped(path, value, step)) {
                Some(Some(value)) => intent = Some(tune(key, value)),
                Some(None) => self.typing = Some((key.clone(), shown)),
                None => {}
            }
        }
        if self.is_typing() {
            ui.set_focus(0);
        }
        ui.paragraph("Press a value to type it.", SMALL);
        intent
    }

    fn type_value(&mut self, ui: &mut Ui) -> Option<Intent> {
        let (key, text) = self.typing.as_mut()?;
        ui.paragraph(key, STRONG);
        let is_entered = ui.text_field(TextField { prompt: "Value", lines: 1, longest: 200, is_selected: true }, text);
        let is_set = ui
            .choose(&[("Set", true), ("Cancel", false)])
            .or(is_entered.then_some(true))
            .or(ui.wants_back().then_some(false))?;
        ui.set_focus(0);
        self.typing.take().filter(|_| is_set).map(|(key, value)| Intent::Tune { key, value })
    }
}

/// The value one step up or down. `None` if it has to be typed.
fn stepped(path: &str, value: &SettingValue, step: i32) -> Option<String> {
    match value {
        _ if step == 0 => None,
        SettingValue::Number { value, low, high } => {
            let size = if step < 0 { value - 1e-6 } else { *value };
            let usual = [(0.2, 0.01), (1.0, 0.05), (6.0, 0.1), (10.0, 0.5), (40.0, 1.0), (200.0, 5.0)]
                .into_iter()
                .find(|&(below, _)| size < below);
            let least =
                if WHOLE_NUMBERS.iter().any(|key| path.rsplit('.').next() == Some(key)) || path.contains(".roles.") {
                    1.0
                } else {
                    0.0
                };
            let next = value + usual.map_or(50.0, |(_, stride): (f64, f64)| stride).max(least) * f64::from(step);
            Some(((next.clamp(*low, *high) * 1000.0).round() / 1000.0).to_string())
        }
        SettingValue::Text(text) => {
            match CHOICES.iter().find_map(|all| Some((all, all.iter().position(|one| one == text)?))) {
                Some((choices, index)) => Some(choices[cycled(index, step, choices.len())].into()),
                None => parse_time(text)
                    .ok()
                    .map(|time| clock_text(time.saturating_add_signed(step * 10 * TICKS_PER_SECOND as i32))),
            }
        }
        SettingValue::Switch(_) => None,
    }
}
