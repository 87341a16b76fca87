//! Every way in which one game takes another's place.

use super::autosaver::Progress;
use super::game::{Game, TrialRun, Whose};
use super::output::Output;
use super::screen::{Dialog, Screen};
use super::state::Shell;
use super::status::lost_and_found;
use crate::playtest::{Session, Trial};
use crate::save::{self, Loaded, Save};
use crate::sim::{Action, Refusal, Sim};

impl Shell {
    /// The player's own game is given up only for a save that they chose, which this must not overwrite.
    fn put_away(&mut self) {
        if self.is_trial() {
            self.save();
        }
        self.autosaver.retire(&mut self.game.session);
    }

    pub(super) fn play(&mut self, game: Game) {
        self.game = game;
        self.close_all_but(0);
        self.emit(Output::Cut);
    }

    fn play_own(&mut self, save: Option<Save>) {
        let zone = save.as_ref().map(|save| save.state.visit.zone.clone()).unwrap_or_default();
        let session = self.autosaver.resume(save);
        self.play(Game { session, whose: Whose::Own });
        self.wait_for_player();
        self.warn_if_missing(&zone);
    }

    /// Call with the folder of the zone that a game was in, once it is in play.
    pub(super) fn warn_if_missing(&mut self, zone: &str) {
        if self.game.sim().zones().in_folder(zone).is_none() {
            self.warn(format!(
                "That game was in the zone `{zone}`, which is not here, so you are at the start. All that was there waits \
                 for a build that has it."
            ));
        }
    }

    pub(super) fn wait_for_player(&mut self) {
        let is_under_way = self.game.sim().state().departure.tick > 0 && !self.game.has_ended();
        self.show(if is_under_way { Screen::Pause } else { Screen::Title });
    }

    /// Plays whatever storage has. `fallback` is for when it has nothing, or cannot be read.
    pub(super) fn load_own_game(&mut self, fallback: Option<Save>) {
        self.put_away();
        match self.autosaver.load() {
            Loaded::Save(save) => self.play_own(Some(*save)),
            Loaded::Nothing => {
                let has_fallback = fallback.is_some();
                self.play_own(fallback);
                if has_fallback {
                    self.autosaver.note_change();
                }
            }
            Loaded::Unusable { file, cause, previous } => {
                self.play_own(None);
                self.ask(Dialog::UnusableSave { file, cause, previous: fallback.map(Box::new).or(previous) });
            }
        }
    }

    /// Goes on from a save that storage does not have, or afresh.
    pub(super) fn recover(&mut self, save: Option<Save>) {
        self.put_away();
        self.play_own(save);
        self.autosaver.note_change();
    }

    pub(super) fn go_back_to_own_game(&mut self) {
        let Some(trial) = self.game.trial() else { return };
        match trial.own_save.as_ref().and_then(|save| Save::decode(save.as_bytes()).ok()) {
            Some(save) if self.autosaver.progress() == Progress::Unstored => self.recover(Some(save)),
            save => self.load_own_game(save),
        }
    }

    /// With no storage, a file is the only way to go on from last time, so it is played even if it cannot be stored.
    pub(super) fn import(&mut self, text: &str, save: Save) {
        self.put_away();
        let (kept, zone) = (self.autosaver.import(text), save.state.visit.zone.clone());
        let session = self.autosaver.resume(Some(save));
        self.play(Game { session, whose: Whose::Own });
        if !self.game.has_ended() {
            self.show(Screen::Pause);
        }
        if self.autosaver.trouble().is_none() {
            self.say(kept.map_or("Save imported".into(), |kept| {
                format!("Save imported. The one it replaced is kept as {kept}")
            }));
        }
        self.warn_if_missing(&zone);
    }

    /// Saves the player's own game for the last time. Its recording goes on, in a file of its own.
    pub(super) fn become_trial(&mut self) {
        if !self.is_trial() {
            self.save();
            let own_save = (self.autosaver.progress() != Progress::Nothing).then(|| save::encode(self.game.sim()));
            let options = Trial { seed: Some(self.game.sim().state().profile.seed), ..Trial::default() };
            self.game.whose = Whose::Trial(Box::new(TrialRun::new(options, own_save)));
            self.autosaver.close_recording();
            if self.autosaver.is_recording_stored() {
                self.game.session.branch();
            }
        }
    }

    /// Another trial takes the place of the game. The player's own goes on waiting behind it.
    pub(super) fn play_trial(&mut self, options: Trial, sim: Sim) {
        self.become_trial();
        self.put_away();
        let own_save = self.game.trial_mut().and_then(|trial| trial.own_save.take());
        let session = Session::new(sim, self.home.trial_signature(&options));
        self.play(Game { session, whose: Whose::Trial(Box::new(TrialRun::new(options, own_save))) });
    }

    pub(super) fn take_over(&mut self, with_current_zone: bool) {
        let (recorded, current) = (self.sim().zones(), self.game.sim().zones());
        let zones = if with_current_zone { current } else { recorded };
        let sim = Sim::resume(zones.clone(), self.sim().state().clone(), zones.fingerprint != recorded.fingerprint);
        let was_in = self.sim().zone().folder.clone();
        let own = self.game.trial().filter(|_| with_current_zone);
        let kept_tuning = own.and_then(|trial| trial.kept_tuning.clone());
        let Trial { zone, settings, .. } = own.map(|trial| trial.options.clone()).unwrap_or_default();
        self.play_trial(Trial { seed: Some(sim.state().profile.seed), zone, settings, ..Trial::default() }, sim);
        self.change_trial(|trial| trial.kept_tuning = kept_tuning);
        self.warn_if_missing(&was_in);
    }

    pub(super) fn depart(&mut self) -> Result<(), Refusal> {
        let mut sim = self.game.sim().clone();
        sim.apply(&Action::Depart)?;
        self.save();
        self.put_away();
        // The cheats that set a trial up were for its first departure.
        let later = self.game.trial().map(|trial| Trial { bot: trial.options.bot, ..Trial::default() });
        let signature = later.map_or_else(|| self.home.signature(), |trial| self.home.trial_signature(&trial));
        self.game.session = Session::new(sim, signature);
        self.autosaver.note_change();
        self.close_all_but(0);
        self.emit(Output::Cut);
        let keys = self.sim().tuning().items.iter().filter(|(_, item)| item.unique);
        for remark in Vec::from_iter(keys.filter_map(|(name, _)| lost_and_found(self.sim(), name))) {
            self.say(remark);
        }
        Ok(())
    }

    pub(super) fn change_trial(&mut self, change: impl FnOnce(&mut TrialRun)) {
        self.become_trial();
        if let Some(trial) = self.game.trial_mut() {
            change(trial);
        }
    }

    pub(super) fn act(&mut self, action: Action) -> Result<(), Refusal> {
        let events = self.game.apply(action)?;
        self.autosaver.note_change();
        self.emit(Output::Events(events));
        Ok(())
    }

    pub(super) fn act_in_trial(&mut self, action: Action) -> Result<(), Refusal> {
        // Tried on a copy first, so that a slip of the finger does not end the player's own run.
        if !self.is_trial() {
            self.game.sim().clone().apply(&action)?;
        }
        self.become_trial();
        self.act(action)
    }
}
