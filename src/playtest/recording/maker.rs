//! Who or what made a recording, and with which cheats.

use super::{Entry, Recording, StudyRun};
use crate::geometry::{Ticks, clock_text};
use crate::sim::{Action, Cheat};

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
