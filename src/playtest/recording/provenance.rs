//! What made a recording, and whose it is.

use super::{Entry, Recording};
use crate::geometry::{Ticks, clock_text};
use crate::playtest::Trial;
use crate::sim::{Action, Cheat, State};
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

impl Recording {
    /// Each with the ticks played before it. A cheat's first word is its kind.
    pub fn cheats(&self) -> Vec<(Ticks, String)> {
        let at_start = self.header.made.trial.iter().flatten().map(|cheat| (0, cheat.clone()));
        let mut all = Vec::from_iter(at_start);
        for (step, cheat) in self.entries.iter().filter_map(|(step, entry)| Some((*step, cheat_in(entry)?))) {
            all.extend(all.iter().all(|(_, known)| *known != cheat).then_some((step, cheat)));
        }
        all
    }

    /// `None` for a person. An older recording with no frames in it is a bot's.
    pub fn bot(&self) -> Option<String> {
        let has_no_window = self.header.date.is_none()
            && self.seconds().next().is_some()
            && self.seconds().all(|(_, second)| second.frames.is_none())
            && !self.has_words();
        self.header.made.bot.as_ref().map(|name| format!("the {name} bot")).or(has_no_window.then(|| "a bot".into()))
    }

    pub fn is_trial(&self) -> bool {
        self.header.made.trial.is_some() || self.entries.iter().any(|(_, entry)| cheat_in(entry).is_some())
    }

    /// In a few words, unless it is a person's own game.
    pub fn maker(&self) -> Option<String> {
        let what = match (&self.header.made.study, self.bot()) {
            (Some(StudyRun { run, of, .. }), _) => return Some(format!("Run {} of {of} in a study", run + 1)),
            (_, Some(bot)) => format!("Played by {bot}"),
            _ => self.is_trial().then(|| "A trial".into())?,
        };
        let when = |(step, cheat): (Ticks, String)| {
            if step == 0 { cheat } else { format!("{cheat} after {}", clock_text(step)) }
        };
        let cheats = Vec::from_iter(self.cheats().into_iter().map(when));
        Some(if cheats.is_empty() { what } else { format!("{what}, with {}", cheats.join(", ")) })
    }
}

fn cheat_in(entry: &Entry) -> Option<String> {
    Some(match entry {
        Entry::Pace(scale) => format!("pace {scale}"),
        Entry::Action(Action::Tune { .. } | Action::Rezone(_)) => "tuning".into(),
        Entry::Action(Action::Cheat(cheat)) => match cheat {
            Cheat::Teleport(at) => format!("at {},{}", at.x, at.y),
            Cheat::Enter(zone) => format!("enter {zone}"),
            Cheat::SetThreat(clock) => format!("threat {}", clock_text(*clock)),
            Cheat::SendRush(_) => "rush".into(),
            Cheat::Give(item) => format!("give {item}"),
            Cheat::Unarmed(true) => "unarmed".into(),
            Cheat::Invulnerable(true) => "invulnerable".into(),
            Cheat::Summon { role, .. } => format!("summon {role}"),
            Cheat::Unarmed(false) | Cheat::Invulnerable(false) | Cheat::CameraAngle(_) => return None,
        },
        _ => return None,
    })
}
