//! What `report` and `fit` share: a bot's runs on many seeds, on all cores.

use super::Outcome;
use crate::geometry::Ticks;
use crate::playtest::report::{About, Run};
use crate::playtest::{Bot, Second, Trial};
use crate::save::Save;
use crate::zone::ZoneSet;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use std::ops::RangeInclusive;
use std::sync::Arc;

const MOST_SEEDS: u64 = 100_000;
pub const USUAL_SEEDS: RangeInclusive<u64> = 1..=20;

pub fn parse_seeds(text: &str) -> Result<RangeInclusive<u64>, String> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    match (first.trim().parse::<u64>(), last.trim().trim_start_matches('=').parse::<u64>()) {
        (Ok(first), Ok(last)) if first <= last && last - first < MOST_SEEDS => Ok(first..=last),
        _ => Err(format!("give the first and last seed, as in 1..100, and at most {MOST_SEEDS} of them")),
    }
}

pub struct Batch {
    pub length: Ticks,
    pub save: Option<Save>,
    /// It shows only on a terminal, and goes when this is dropped.
    pub progress: ProgressBar,
}

impl Batch {
    pub fn new(length: Ticks, save: Option<Save>, runs: usize) -> Outcome<Self> {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} runs, {eta} left {msg}")?;
        Ok(Self { length, save, progress: ProgressBar::new(runs as u64).with_style(style) })
    }

    pub fn runs(&self, trial: &Trial, zones: &Arc<ZoneSet>, seeds: RangeInclusive<u64>) -> Result<Vec<Run>, String> {
        let run = |seed: u64| {
            let sim = trial.start(zones.clone(), self.save.clone(), seed).map_err(|error| format!("--{error}"))?;
            let about = About::of_bot(format!("seed {seed}"), &sim);
            let seconds = Second::of_bot(trial.bot.unwrap_or(Bot::Kite), sim, self.length);
            self.progress.inc(1);
            Ok(Run::new(about, &seconds, zones))
        };
        seeds.into_par_iter().map(run).collect()
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        self.progress.finish_and_clear();
    }
}
