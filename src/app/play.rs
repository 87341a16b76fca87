//! The departure being played: the player's own, or a trial.

use super::keeper::Keeper;
use crate::geometry::{TICKS_PER_SECOND, Ticks};
use crate::playtest::{Driven, Session, Trial};
use crate::sim::{Action, Cheat, Command, Event, Refusal, Sim};
use crate::zone::{ZoneError, ZoneFiles};

const AUTOSAVE_EVERY: Ticks = 10 * TICKS_PER_SECOND;

pub struct Play {
    pub session: Session,
    /// The options that reproduce it, if it is a trial.
    pub trial: Option<Trial>,
    /// The step of the last save, and whether anything has happened since.
    saved_at: u32,
    is_unsaved: bool,
    is_save_due: bool,
    /// Whether the player has done nothing to it yet.
    pub is_untouched: bool,
    /// A test has taken over the clock.
    pub is_stepped: bool,
    /// The trial's folder as it was last read.
    watched: Option<Result<ZoneFiles, ZoneError>>,
}

impl Play {
    pub fn new(session: Session, trial: Option<Trial>) -> Self {
        let watched = trial.as_ref().and_then(|trial| trial.zone.as_deref()).map(ZoneFiles::read_folder);
        Self {
            saved_at: session.steps(),
            session,
            trial,
            is_unsaved: false,
            is_save_due: false,
            is_untouched: true,
            is_stepped: false,
            watched,
        }
    }

    pub fn sim(&self) -> &Sim {
        self.session.sim()
    }

    pub fn tick(&mut self, command: Command) -> Vec<Event> {
        let events = match self.trial.as_ref().and_then(|trial| trial.bot) {
            Some(bot) => bot.play(&mut self.session),
            None => {
                self.is_untouched &= command == Command::IDLE;
                self.session.step(command)
            }
        };
        let is_milestone = |event: &Event| {
            matches!(
                event,
                Event::Room { .. } | Event::ChestPlaced { .. } | Event::ChestOpened { .. } | Event::Ended(_)
            )
        };
        self.is_save_due |= events.iter().any(is_milestone) || self.session.steps() >= self.saved_at + AUTOSAVE_EVERY;
        self.is_unsaved = true;
        events
    }

    pub fn apply(&mut self, action: Action) -> Result<Vec<Event>, Refusal> {
        let events = self.session.apply(action.clone())?;
        if let Some(trial) = &mut self.trial {
            remember(trial, &action);
        }
        // A window's shape alone is no progress, and must not make this tab's save the newer one.
        if !matches!(action, Action::Resize(_)) {
            self.touch();
        }
        Ok(events)
    }

    /// Notes that there is something new to keep, at the end of this frame.
    pub fn touch(&mut self) {
        (self.is_unsaved, self.is_save_due, self.is_untouched) = (true, true, false);
    }

    /// Call once a frame. While play runs, a save is stored in the background, and counts as done only at the next `save`.
    pub fn save_if_due(&mut self, keeper: &mut Keeper, is_running: bool) {
        let is_free = keeper.advance();
        if self.is_save_due && !is_running {
            self.save(keeper);
        } else if self.is_save_due && is_free {
            self.start_saving(keeper);
        }
    }

    /// Returns once it is stored, or has failed.
    pub fn save(&mut self, keeper: &mut Keeper) {
        self.start_saving(keeper);
        keeper.finish_keeping();
        self.is_unsaved &= self.trial.is_none() && keeper.trouble.is_some();
    }

    fn start_saving(&mut self, keeper: &mut Keeper) {
        if self.is_unsaved {
            keeper.start_keeping(&mut self.session, self.trial.is_some());
        }
        (self.saved_at, self.is_save_due) = (self.session.steps(), false);
    }

    pub fn has_unsaved_progress(&self) -> bool {
        self.is_unsaved && self.trial.is_none()
    }

    /// Saves the player's progress for the last time. The recording goes on, in a file of its own.
    pub fn become_trial(&mut self, keeper: &mut Keeper) {
        if self.trial.is_none() {
            self.save(keeper);
            keeper.stranded = self.has_unsaved_progress().then(|| crate::save::encode(self.sim()));
            keeper.close_recording();
            self.trial = Some(Trial { seed: Some(self.sim().state().seed), ..Trial::default() });
        }
    }

    /// Call before another session takes this one's place.
    pub fn put_away(&mut self, keeper: &mut Keeper) {
        // The player's own game is replaced only by a save that they chose, which this must not overwrite.
        if self.trial.is_some() {
            self.save(keeper);
        }
        keeper.retire(&mut self.session);
    }

    pub fn copy_of_sim(&self) -> Sim {
        Sim::resume(self.sim().zone().clone(), self.sim().state().clone(), false)
    }

    pub fn depart(&mut self, keeper: &mut Keeper) -> Result<(), Refusal> {
        let mut sim = self.copy_of_sim();
        sim.apply(&Action::Depart)?;
        self.save(keeper);
        self.put_away(keeper);
        self.session = Session::new(sim, &keeper.label);
        self.touch();
        Ok(())
    }

    /// The zone in the trial's folder, with its overrides, if a file there has changed since the last look.
    pub fn changed_zone(&mut self) -> Option<Result<ZoneFiles, ZoneError>> {
        let trial = self.trial.as_ref()?;
        let now = Some(ZoneFiles::read_folder(trial.zone.as_deref()?));
        (std::mem::replace(&mut self.watched, now) != self.watched)
            .then(|| trial.zone(&ZoneFiles::entrance()).map(|zone| zone.files))
    }
}

fn remember(trial: &mut Trial, action: &Action) {
    match action {
        Action::Tune { key, value } => {
            let is_replaced =
                |earlier: &str| earlier.strip_prefix(key).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
            trial.settings.retain(|(earlier, _)| !is_replaced(earlier));
            trial.settings.push((key.clone(), value.clone()));
        }
        Action::Cheat(Cheat::SetThreat(clock)) => trial.threat = Some(*clock),
        Action::Cheat(Cheat::Give(item)) => trial.gifts.push(item.clone()),
        Action::Cheat(Cheat::Invulnerable(is_on)) => trial.is_invulnerable = *is_on,
        _ => {}
    }
}
