//! What a recording stores of its player, its trial and its study.

use crate::playtest::Trial;
use crate::sim::State;
use serde::{Deserialize, Serialize};

/// Older recordings have none of this.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Provenance {
    /// Both ids are random, and hold nothing personal. A run with no window has neither.
    pub player: Option<String>,
    pub departure: Option<String>,
    pub bot: Option<String>,
    /// For a trial, the cheats that it began with.
    pub trial: Option<Vec<String>>,
    pub study: Option<StudyRun>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StudyRun {
    pub study: String,
    /// From 0, in the order that this player was given.
    pub run: usize,
    pub of: usize,
    pub questions: Vec<String>,
}

/// What a player says after one run of a study.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Answers {
    /// For each question, from 1 to 5.
    pub ratings: Vec<Option<u8>>,
    pub has_rated: bool,
    /// These are given after the last run.
    pub preferred: Option<Preference>,
    pub why: String,
    pub has_finished: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Preference {
    Run(usize),
    Neither,
}

pub fn id_from(number: u64) -> String {
    format!("{:012x}", xxhash_rust::xxh3::xxh3_64(&number.to_le_bytes()) >> 16)
}

impl Provenance {
    /// Only the names of options are kept where a value could be a path.
    pub fn of_trial(trial: &Trial) -> Self {
        let cheat = |(name, value): (&str, String)| match name {
            "enter" | "at" | "threat" | "give" | "unarmed" | "invulnerable" => {
                Some(format!("{name} {value}").trim().into())
            }
            "load" => Some(name.into()),
            _ => None,
        };
        let cheats = trial.options().into_iter().filter_map(cheat).collect();
        Self { bot: trial.bot.map(|bot| bot.name().into()), trial: Some(cheats), ..Self::default() }
    }

    /// A player's own departure has the same id in every recording of it, since its profile's seed is random.
    pub(super) fn in_state(mut self, state: &State) -> Self {
        if self.player.is_some() && self.departure.is_none() {
            self.departure = Some(id_from(state.profile.seed.wrapping_add(state.departure.number.into())));
        }
        let standing =
            [("invulnerable", state.profile.is_invulnerable), ("unarmed", state.departure.inventory.is_unarmed())];
        for (cheat, _) in standing.into_iter().filter(|&(_, is_on)| is_on) {
            let cheats = self.trial.get_or_insert_default();
            cheats.extend((!cheats.iter().any(|known| known == cheat)).then(|| cheat.into()));
        }
        self
    }
}
