//! The two screens that ask the playtester something: a note, and the end of a departure.

use super::{Context, FileTask, Intent, Screen};
use crate::app::input::Device;
use crate::app::ui::theme::*;
use crate::app::ui::{Placement, Ui};
use crate::geometry::clock_text;
use crate::playtest::{Feedback, Mood};
use crate::sim::Ending;

const RATINGS: [(&str, u8); 5] = [("1", 1), ("2", 2), ("3", 3), ("4", 4), ("5", 5)];

#[derive(Clone, Default)]
pub struct NoteDraft {
    text: String,
    has_opened: bool,
}

impl NoteDraft {
    pub(super) fn draw(&mut self, ui: &mut Ui) -> Option<Intent> {
        ui.panel("Take a note", 520.0, Placement::Center, |ui| {
            ui.paragraph("It is kept in the recording, at this moment. Words are optional.", SMALL);
            let is_entered = ui.text_field("What happened?", &mut self.text, 3, 500);
            ui.heading("It felt");
            if is_entered || (!std::mem::replace(&mut self.has_opened, true) && ui.device == Device::Gamepad) {
                ui.focus_next();
            }
            let moods = Mood::ALL.map(|mood| (mood.label(), mood));
            let mood = [ui.choose(&moods[..3]), ui.choose(&moods[3..])].into_iter().flatten().next();
            let is_cancelled = ui.button("Cancel");
            mood.map(|mood| Intent::Note(mood, self.text.trim().into())).or(is_cancelled.then_some(Intent::Close))
        })
    }
}

pub fn summary(ui: &mut Ui, context: &Context, feedback: &mut Feedback) -> Option<Intent> {
    let (state, tuning) = (context.sim.state(), context.sim.tuning());
    let departure = &state.departure;
    let (title, outcome) = match departure.ending {
        Some(Ending::Died) => ("Lost in the spaceport", "All that you carried is gone. The locker keeps what it has."),
        _ => ("Back at the shuttle", "You keep all that you carry."),
    };
    let list = |parts: Vec<String>| if parts.is_empty() { "Nothing".into() } else { parts.join(", ") };
    let mut damage: Vec<_> = departure.damage.iter().collect();
    damage.sort_by(|a, b| b.1.total_cmp(a.1));
    let source = |name: &str| tuning.roles.get(name).and_then(|role| role.name.clone()).unwrap_or(name.into());
    let before = feedback.clone();
    let intent = ui.panel(title, 520.0, Placement::Center, |ui| {
        ui.paragraph(&format!("{outcome} {}", context.save_status), SMALL);
        ui.fact("Threat", &clock_text(state.threat()));
        ui.fact("Kills", &departure.kills.to_string());
        ui.fact("Found", &list(departure.finds.iter().map(|item| tuning.item_name(item).into()).collect()));
        ui.fact("Hurt by", &list(damage.iter().map(|(name, lost)| format!("{} {lost:.0}", source(name))).collect()));
        let next = ui.choose(&[
            ("Depart again", Intent::Depart),
            ("Watch replay", Intent::Watch),
            ("Menu", Intent::Open(Screen::Pause)),
        ]);
        ui.heading("How did it feel? (optional, 5 is best)");
        ui.pick(&RATINGS, &mut feedback.feel);
        ui.heading("Could you read the crowd?");
        ui.pick(&RATINGS, &mut feedback.readability);
        if ui.text_field("Your name (optional)", &mut feedback.tester, 1, 60) {
            ui.focus_next();
        }
        let downloads =
            [("Download recording", FileTask::DownloadRecording), ("Download all", FileTask::DownloadAllRecordings)];
        ui.choose(&downloads).map(Intent::File).or(next)
    });
    intent.or((*feedback != before).then(|| Intent::Feedback(feedback.clone())))
}
