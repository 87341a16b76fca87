//! The two screens that ask the playtester something: a note, and the end of a departure.

use crate::app::input::Device;
use crate::app::shell::{FileTask, Intent, Menu, Shell};
use crate::app::ui::theme::*;
use crate::app::ui::{Placement, TextField, Ui};
use crate::geometry::clock_text;
use crate::playtest::{Feedback, Mood};
use crate::sim::Ending;
use crate::zone::Name;

const LONGEST_NOTE: usize = 2000;
const RATINGS: [(&str, u8); 5] = [("1", 1), ("2", 2), ("3", 3), ("4", 4), ("5", 5)];

pub fn note(ui: &mut Ui, text: &mut String, is_new: bool) -> Option<Intent> {
    ui.panel("Take a note", 520.0, Placement::Center, |ui| {
        let advice = match (LONGEST_NOTE.saturating_sub(text.chars().count()), ui.device) {
            (0, _) => "The note is full. Keep it, and take another for the rest.".into(),
            (left @ ..100, _) => format!("There is room for {left} more letters."),
            (_, Device::Keyboard) => "Words are optional. To keep it, press Tab and choose how it felt.".into(),
            _ => "Words are optional. To keep it, choose how it felt.".into(),
        };
        ui.paragraph(&advice, SMALL);
        let field = TextField { prompt: "What happened?", lines: 3, longest: LONGEST_NOTE, is_selected: false };
        let is_entered = ui.text_field(field, text);
        ui.heading("It felt");
        if is_entered || (is_new && ui.device == Device::Gamepad) {
            ui.focus_next();
        }
        let moods = Mood::ALL.map(|mood| (mood.label(), Intent::TakeNote(mood)));
        let intents = [ui.choose(&moods[..3]), ui.choose(&moods[3..]), ui.choose(&[("Cancel", Intent::Close)])];
        intents.into_iter().flatten().next()
    })
}

pub fn summary(ui: &mut Ui, shell: &Shell, feedback: &mut Feedback) -> Option<Intent> {
    let (state, tuning) = (shell.sim().state(), shell.sim().tuning());
    let departure = &state.departure;
    let (title, outcome) = match departure.ending {
        Some(Ending::Died) => ("Lost in the spaceport", "All that you carried is gone. The locker keeps what it has."),
        _ => ("Back at the shuttle", "You keep all that you carry."),
    };
    let list = |parts: Vec<String>| if parts.is_empty() { "Nothing".into() } else { parts.join(", ") };
    let mut damage: Vec<_> = departure.damage.iter().collect();
    damage.sort_by(|a, b| b.1.total_cmp(a.1));
    let zones = shell.sim().zones();
    let source = |key: &str| match zones.all().iter().find_map(|zone| zone.tuning.roles.get(key)) {
        Some(role) => role.name.clone().unwrap_or_else(|| format!("{} enemies", key.replace('_', " "))),
        None if key == "oxygen" => "lack of oxygen".into(),
        None => key.into(),
    };
    let names = |items: Vec<&Name>| list(items.into_iter().map(|item| tuning.item_name(item).into()).collect());
    let left = Vec::from_iter(state.visits().flat_map(|visit| visit.loot.left_behind()));
    let is_kept = |item: &&Name| !left.contains(item) || departure.inventory.find(item).is_some();
    let taken = Vec::from_iter(departure.finds.iter().filter(is_kept));
    let stays = zones
        .all()
        .iter()
        .filter_map(|zone| Some(format!("{} {}", zone.title, clock_text(state.visit_to(zone)?.threat()))));
    ui.panel(title, 520.0, Placement::Center, |ui| {
        ui.paragraph(&format!("{outcome} {}", shell.save_status()), SMALL);
        ui.fact("Threat", &clock_text(departure.rewards.earned));
        if !state.frozen.is_empty() {
            ui.fact("Zones' clocks", &list(stays.collect()));
        }
        ui.fact("Kills", &departure.kills.to_string());
        ui.fact("Found", &names(taken));
        if !left.is_empty() {
            ui.fact("Left behind", &names(left));
        }
        ui.fact("Hurt by", &list(damage.iter().map(|(name, lost)| format!("{} ({lost:.0})", source(name))).collect()));
        let next = ui.choose(&[
            ("Depart again", Intent::Depart),
            ("Watch replay", Intent::WatchPresent),
            ("Menu", Intent::Open(Menu::Pause)),
        ]);
        ui.heading("How did it feel? (optional, 5 is best)");
        ui.pick(&RATINGS, &mut feedback.feel);
        ui.heading("Could you read the crowd?");
        ui.pick(&RATINGS, &mut feedback.readability);
        if ui.text_field(
            TextField { prompt: "Your name (optional)", lines: 1, longest: 60, is_selected: false },
            &mut feedback.tester,
        ) {
            ui.focus_next();
        }
        let downloads =
            [("Download recording", FileTask::DownloadRecording), ("Download all", FileTask::DownloadAllRecordings)];
        ui.choose(&downloads).map(Intent::File).or(next)
    })
}
