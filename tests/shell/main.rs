//! Whatever a player does in whatever order, nothing that they made is lost.
//!
//! `THREAT_SEQUENCES=50000 cargo test --test shell` tries that many.

#[path = "../harness/mod.rs"]
mod harness;
mod model;
mod player;
mod storage;
#[path = "../support/mod.rs"]
mod support;

use model::Model;
use player::next_step;
use rayon::prelude::*;
use std::panic::{AssertUnwindSafe, catch_unwind};
use support::Dice;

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
