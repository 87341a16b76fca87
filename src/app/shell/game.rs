//! The departure being played, and whose it is.

use crate::playtest::{Driven, Session, Trial};
use crate::sim::{Action, Cheat, Command, Event, Refusal, Sim};
use crate::zone::{ZoneError, ZoneFiles};

const TIME_SCALES: [f64; 7] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const NORMAL_PACE: usize = 3;

pub(super) struct Game {
    pub session: Session,
    pub whose: Whose,
}

pub(super) enum Whose {
    /// The player's own, which is saved.
    Own,
    Trial(Box<TrialRun>),
}

pub(super) struct TrialRun {
    /// Those that reproduce it.
    pub options: Trial,
    /// The player's own game, as it was when this took its place. Storage may not have it.
    pub own_save: Option<String>,
    /// The name under which its tuning is kept, once the player has changed some.
    pub kept_tuning: Option<String>,
    /// Whether the player has done nothing to it yet.
    pub is_untouched: bool,
    pace: usize,
    /// Its folder as it was last read.
    watched: Option<Result<ZoneFiles, ZoneError>>,
}

impl TrialRun {
    pub fn new(options: Trial, own_save: Option<String>) -> Self {
        let watched = options.zone.as_deref().map(ZoneFiles::read_folder);
        Self { options, own_save, kept_tuning: None, is_untouched: true, pace: NORMAL_PACE, watched }
    }

    pub fn time_scale(&self) -> f64 {
        TIME_SCALES[self.pace]
    }

    pub fn change_pace(&mut self, steps: i32) {
        let stepped = self.pace.saturating_add_signed(steps as isize).min(TIME_SCALES.len() - 1);
        self.pace = if steps == 0 { NORMAL_PACE } else { stepped };
    }

    /// The zone in its folder, with its overrides, if a file there has changed since the last look.
    pub fn changed_zone(&mut self) -> Option<Result<ZoneFiles, ZoneError>> {
        let now = Some(ZoneFiles::read_folder(self.options.zone.as_deref()?));
        let has_changed = std::mem::replace(&mut self.watched, now) != self.watched;
        has_changed.then(|| self.options.zones(&ZoneFiles::built_in()).map(|zones| zones.files))
    }

    fn remember(&mut self, action: &Action) {
        let options = &mut self.options;
        match action {
            Action::Resize(_) => return,
            Action::Tune { key, value } => options.replace_setting(key, value),
            Action::Cheat(Cheat::SetThreat(clock)) => options.threat = Some(*clock),
            Action::Cheat(Cheat::Enter(zone)) => (options.enter, options.at) = (Some(zone.clone()), None),
            Action::Cheat(Cheat::Give(item)) => options.gifts.push(item.clone()),
            Action::Cheat(Cheat::Invulnerable(is_on)) => options.is_invulnerable = *is_on,
            _ => {}
        }
        self.is_untouched = false;
    }
}

impl Game {
    pub fn sim(&self) -> &Sim {
        self.session.sim()
    }

    pub fn trial(&self) -> Option<&TrialRun> {
        if let Whose::Trial(trial) = &self.whose { Some(trial) } else { None }
    }

    pub fn trial_mut(&mut self) -> Option<&mut TrialRun> {
        if let Whose::Trial(trial) = &mut self.whose { Some(trial) } else { None }
    }

    pub fn is_played_by_bot(&self) -> bool {
        self.trial().is_some_and(|trial| trial.options.bot.is_some())
    }

    pub fn has_ended(&self) -> bool {
        self.sim().state().departure.ending.is_some()
    }

    pub fn tick(&mut self, command: Command) -> Vec<Event> {
        if let Whose::Trial(trial) = &mut self.whose {
            if let Some(bot) = trial.options.bot {
                return bot.play(&mut self.session);
            }
            trial.is_untouched &= command == Command::IDLE;
        }
        self.session.step(command)
    }

    pub fn apply(&mut self, action: Action) -> Result<Vec<Event>, Refusal> {
        let events = self.session.apply(action.clone())?;
        if let Some(trial) = self.trial_mut() {
            trial.remember(&action);
        }
        Ok(events)
    }
}
