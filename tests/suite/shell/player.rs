//! What a player might do next, among the things that the screen offers.

use super::storage::Health;
use crate::support::Dice;
use threat::app::shell::{FileTask, Intent, Menu, Screen, Shell};
use threat::playtest::Mood;

#[derive(Clone, Debug)]
pub enum Step {
    Play(u32),
    Ask(Vec<Intent>),
    DropSave,
    DropRecording,
    Reload,
    /// To another tab, which is opened if need be. The last one has a build with another label.
    SwitchTo(usize),
    Storage(Health),
}

pub const TABS: usize = 3;

/// `number` differs in each step, and so tells notes and tunings apart.
pub fn next_step(shell: &Shell, dice: &mut Dice, number: usize, bytes_used: usize) -> Step {
    match dice.below(28) {
        0 | 1 => Step::DropSave,
        2 => Step::DropRecording,
        3 => Step::Reload,
        4 | 5 => Step::SwitchTo(dice.below(TABS + 1) % TABS),
        6..=8 => Step::Storage(match dice.below(5) {
            0 => Health::Works,
            1 => Health::Blocked,
            2 => Health::FailsAfter(dice.below(4) as u32),
            _ => Health::Holds(bytes_used * dice.below(5) / 3),
        }),
        9..=20 if shell.screen().is_none() => Step::Play(1 + dice.below(40) as u32),
        _ => {
            let mut choices = on_screen(shell, dice, number);
            Step::Ask(choices.swap_remove(dice.below(choices.len())))
        }
    }
}

fn on_screen(shell: &Shell, dice: &mut Dice, number: usize) -> Vec<Vec<Intent>> {
    let each = |intents: &[Intent]| Vec::from_iter(intents.iter().map(|intent| vec![intent.clone()]));
    let (open, close, export) = (Intent::Open, Intent::Close, Intent::File(FileTask::ExportSave));
    let note = vec![open(Menu::Note), Intent::DraftNote(format!("note {number}")), Intent::TakeNote(Mood::Dull)];
    let tune = Intent::Tune { key: "director.cap".into(), value: (1000 + number).to_string() };
    match shell.screen() {
        None => vec![vec![open(Menu::Pause)], note, vec![open(Menu::Tuning), tune, close]],
        Some(Screen::Pause) => {
            let mut choices = each(&[close.clone(), close.clone(), close.clone()]);
            choices.extend([
                note,
                vec![open(Menu::Files), export, close],
                vec![open(Menu::Files), Intent::WatchPresent],
            ]);
            choices.push(vec![open(Menu::Files), open(Menu::Library)]);
            choices.extend(shell.is_trial().then(|| vec![Intent::BackToOwnGame]));
            choices.extend(shell.has_tuning_to_go_back_to().then(|| vec![Intent::BackToTuning]));
            choices
        }
        Some(Screen::Summary) => each(&[Intent::Depart, Intent::Depart, Intent::WatchPresent, open(Menu::Pause)]),
        Some(Screen::Replay(_)) => each(&[Intent::OfferTakeOver, Intent::OfferTakeOver, close]),
        Some(Screen::Library(library)) => {
            let index = dice.below(library.listings.len().max(1));
            each(&[Intent::Choose(index), Intent::Delete(index), close])
        }
        Some(Screen::Dialog(dialog)) => {
            shell.question(dialog).choices.into_iter().map(|(_, intent)| vec![intent]).collect()
        }
        Some(_) => each(&[close]),
    }
}
