//! What the window opens on.

use super::autosaver::Autosaver;
use super::game::{Game, TrialRun, Whose};
use super::home::Home;
use super::library::Listing;
use super::output::Output;
use super::screen::Dialog;
use super::state::Shell;
use crate::playtest::{Collection, Session, Trial};
use crate::save::Loaded;
use crate::sim::Sim;
use std::sync::Arc;

pub enum Launch {
    Player,
    Trial(Box<(Trial, Sim)>),
    /// A page's query, which may or may not ask for a trial.
    Query(Vec<(String, String)>),
    Recordings(Collection),
}

impl Shell {
    pub fn open(launch: Launch, home: Home) -> Self {
        if let Some(study) = home.study.clone() {
            return Self::on_idle_trial(home).into_study(study);
        }
        match launch {
            Launch::Player => Self::on_own_game(home),
            Launch::Trial(started) => Self::on_trial(started.0, started.1, home),
            Launch::Query(pairs) => Self::on_query(&pairs, home),
            // Behind them waits a trial, so that watching never touches the player's save.
            Launch::Recordings(read) => {
                let mut shell = Self::on_idle_trial(home);
                shell.show_recordings(read.recordings.into_iter().map(Listing::of_open).collect(), &read.remarks);
                shell
            }
        }
    }

    fn on_own_game(home: Home) -> Self {
        let mut autosaver = Autosaver::new(&home);
        let (save, dialog) = match autosaver.load() {
            Loaded::Save(save) => (Some(*save), None),
            Loaded::Nothing => (None, None),
            Loaded::Unusable { file, cause, previous } => (None, Some(Dialog::UnusableSave { file, cause, previous })),
        };
        let zone = save.as_ref().map(|save| save.state.visit.zone.clone()).unwrap_or_default();
        let mut shell = Self::around(Game { session: autosaver.resume(save), whose: Whose::Own }, autosaver, home);
        shell.wait_for_player();
        shell.warn_if_missing(&zone);
        if let Some(dialog) = dialog {
            shell.ask(dialog);
        }
        shell
    }

    fn on_query(pairs: &[(String, String)], home: Home) -> Self {
        let started = |trial: Trial| Ok((start(&trial, &home)?, trial));
        match Trial::from_query(pairs).and_then(|trial| trial.map(started).transpose()) {
            Ok(Some((sim, trial))) => Self::on_trial(trial, sim, home),
            Ok(None) => Self::on_own_game(home),
            Err(cause) => {
                let mut shell = Self::on_idle_trial(home);
                shell.ask(Dialog::BadTrial(cause));
                shell
            }
        }
    }

    fn on_idle_trial(home: Home) -> Self {
        Self::on_trial(Trial::default(), Sim::new(home.zones.clone(), (home.fresh_seed)()), home)
    }

    fn on_trial(trial: Trial, sim: Sim, home: Home) -> Self {
        let seed = trial.load.is_none().then_some(sim.state().profile.seed);
        let session = Session::new(sim, home.trial_signature(&trial));
        let whose = Whose::Trial(Box::new(TrialRun::new(Trial { seed, ..trial }, None)));
        Self::around(Game { session, whose }, Autosaver::new(&home), home)
    }

    /// Starts a trial again if nobody has touched it, so that a test counts from tick 0 however long the page took to load.
    pub fn restart_untouched_trial(&mut self) {
        if let Some(trial) = self.game.trial().filter(|trial| trial.is_untouched && trial.own_save.is_none())
            && self.screen().is_none()
            && self.sitting.is_none()
            && let Ok(sim) = start(&trial.options, &self.home)
        {
            let signature = self.home.trial_signature(&trial.options);
            self.autosaver.close_recording();
            self.game.session = Session::new(sim, signature);
            self.emit(Output::Cut);
        }
    }
}

fn start(trial: &Trial, home: &Home) -> Result<Sim, String> {
    let zones = if trial.settings.is_empty() {
        home.zones.clone()
    } else {
        Arc::new(trial.zones(&home.zones.files).map_err(|error| error.to_string())?)
    };
    trial.start(zones, None, (home.fresh_seed)())
}
