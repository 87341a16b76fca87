//! Whatever a player does in whatever order, nothing that they made is lost.
//!
//! `THREAT_SEQUENCES=50000 cargo test shell` tries that many.

mod model;
mod player;
mod storage;

use crate::support::Dice;
use model::Model;
use player::{Step, next_step};
use rayon::prelude::*;
use std::panic::{AssertUnwindSafe, catch_unwind};
use threat::app::shell::{Intent, Menu};
use threat::playtest::{Mood, Recording};

const STEPS: usize = 36;

/// The steps up to the one that broke a promise, if any did.
fn failure(seed: u64) -> Option<String> {
    let (mut model, mut dice, mut steps) = (Model::new(), Dice(seed), Vec::new());
    for number in 0..STEPS {
        let used = model.storage.used();
        steps.push(next_step(model.shell(), &mut dice, number, used));
        if catch_unwind(AssertUnwindSafe(|| model.take(&steps[number]))).is_err() {
            return Some(format!("seed {seed}: {steps:?}"));
        }
    }
    None
}

#[test]
fn no_sequence_loses_progress_a_note_or_a_tuning() {
    let count =
        std::env::var("THREAT_SEQUENCES").map_or(3000, |count| count.parse().expect("THREAT_SEQUENCES is a number"));
    assert_eq!((0..count).into_par_iter().find_map_any(failure), None);
}

#[test]
fn going_between_one_s_own_game_and_a_tuning_without_playing_pushes_no_trial_out() {
    let mut model = Model::new();
    let note = |text: &str| {
        Step::Ask(vec![Intent::Open(Menu::Note), Intent::DraftNote(text.into()), Intent::TakeNote(Mood::Dull)])
    };
    let tune = Intent::Tune { key: "director.cap".into(), value: "1000".into() };
    for step in [
        Step::Ask(vec![Intent::Close]),
        Step::Play(9),
        note("own"),
        Step::Ask(vec![tune]),
        Step::Play(9),
        note("trial"),
    ] {
        model.take(&step);
    }
    for _ in 0..7 {
        model.take(&Step::Ask(vec![Intent::BackToOwnGame, Intent::BackToTuning]));
    }
    let files = model.storage.files();
    let trials = files.iter().filter(|(name, _)| name.ends_with("-trial.threatrec"));
    assert_eq!(Vec::from_iter(trials.map(|(_, bytes)| Recording::decode(bytes).unwrap().commands.len())), [18]);
}
