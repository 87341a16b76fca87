//! The shell's parts, what can be seen of them, and the stack of screens.

use super::autosaver::{Autosaver, Progress};
use super::game::Game;
use super::home::Home;
use super::output::{Notice, Output};
use super::screen::{Dialog, Screen, Stage};
use super::sitting::Sitting;
use super::tunings::Tunings;
use super::viewer::Viewer;
use crate::app::settings::Settings;
use crate::playtest::Feedback;
use crate::save::WriteError;
use crate::sim::{Action, Command, Event, Sim, WIDEST_ASPECT};
use std::mem::{Discriminant, discriminant};

pub struct Shell {
    pub settings: Settings,
    pub(super) home: Home,
    pub(super) game: Game,
    pub(super) autosaver: Autosaver,
    pub(super) tunings: Tunings,
    /// In a study, this stores the game in the autosaver's place.
    pub(super) sitting: Option<Sitting>,
    /// Over the game, which runs when there are none.
    screens: Vec<Screen>,
    outputs: Vec<Output>,
    stored_settings: Settings,
    /// The kind of trouble with the save that the player has been told of.
    told_of: Option<Discriminant<WriteError>>,
}

impl Shell {
    pub(super) fn around(game: Game, autosaver: Autosaver, home: Home) -> Self {
        let (settings, complaint) = Settings::load(&*home.storage);
        Self {
            stored_settings: settings.clone(),
            settings,
            autosaver,
            tunings: Tunings::new(&home),
            sitting: None,
            home,
            game,
            screens: Vec::new(),
            outputs: Vec::from_iter(complaint.map(|complaint| Output::Notice(Notice::Warning(complaint)))),
            told_of: None,
        }
    }

    /// `None` during play.
    pub fn screen(&self) -> Option<&Screen> {
        self.screens.last()
    }

    /// The simulation on screen.
    pub fn sim(&self) -> &Sim {
        self.viewer().map_or(self.game.sim(), |viewer| viewer.replay.sim())
    }

    pub fn viewer(&self) -> Option<&Viewer> {
        self.screens.iter().find_map(|screen| if let Screen::Replay(viewer) = screen { Some(&**viewer) } else { None })
    }

    pub fn is_trial(&self) -> bool {
        self.game.trial().is_some()
    }

    pub fn is_running(&self) -> bool {
        match self.screen() {
            None | Some(Screen::Tuning { keeps_running: true }) => true,
            Some(Screen::Replay(viewer)) => viewer.is_playing && !viewer.is_at_end(),
            Some(_) => false,
        }
    }

    pub fn time_scale(&self) -> f64 {
        self.viewer().map_or(self.game.trial().map_or(1.0, |trial| trial.time_scale()), Viewer::speed)
    }

    /// The name and ratings that the summary shows.
    pub fn feedback(&self) -> Feedback {
        Feedback { tester: self.settings.tester.clone(), ..self.game.session.feedback().clone() }
    }

    /// Whether a tuning is kept other than the one in play.
    pub fn has_tuning_to_go_back_to(&self) -> bool {
        let in_play = self.game.trial().and_then(|trial| trial.kept_tuning.as_ref());
        self.tunings.names().last().is_some_and(|newest| Some(newest) != in_play)
    }

    /// Whether storage lacks some of the player's own game.
    pub fn has_unsaved_progress(&self) -> bool {
        self.autosaver.progress() == Progress::Unstored || (!self.is_trial() && self.autosaver.is_behind())
    }

    /// Whether closing the window now would lose progress, a note, a rating or a tuning.
    pub fn has_unsaved_work(&self) -> bool {
        if let Some(sitting) = &self.sitting {
            return !sitting.is_stored || self.draft().is_some();
        }
        let is_recorded = self.autosaver.is_recording_stored() && !self.autosaver.is_behind();
        self.has_unsaved_progress()
            || self.draft().is_some()
            || (self.game.session.has_words() && !is_recorded)
            || self.autosaver.unstored.iter().any(|recording| recording.has_words())
            || !self.tunings.are_all_stored()
    }

    /// The words of a note that is being written, if it has any.
    pub(super) fn draft(&self) -> Option<&str> {
        let draft =
            self.screens.iter().find_map(|screen| if let Screen::Note(text) = screen { Some(text) } else { None });
        draft.map(|text| text.trim()).filter(|text| !text.is_empty())
    }

    pub fn take_outputs(&mut self) -> Vec<Output> {
        std::mem::take(&mut self.outputs)
    }

    pub(super) fn emit(&mut self, output: Output) {
        self.outputs.push(output);
    }

    pub(super) fn say(&mut self, text: impl ToString) {
        self.emit(Output::Notice(Notice::Info(text.to_string())));
    }

    pub(super) fn warn(&mut self, text: impl ToString) {
        self.emit(Output::Notice(Notice::Warning(text.to_string())));
    }

    pub(super) fn screens(&self) -> &[Screen] {
        &self.screens
    }

    pub(super) fn screen_mut(&mut self) -> Option<&mut Screen> {
        self.screens.last_mut()
    }

    pub(super) fn show(&mut self, screen: Screen) {
        self.save();
        if let Some(Screen::Tuning { keeps_running }) = self.screens.last_mut() {
            *keeps_running = false;
        }
        self.emit(Output::Shown { has_left_play: self.screens.is_empty() });
        self.screens.push(screen);
    }

    pub(super) fn ask(&mut self, dialog: Dialog) {
        self.show(Screen::Dialog(dialog));
    }

    /// Takes off the top screen. Under the last is play, or the summary if the departure has ended.
    pub(super) fn close(&mut self) -> Option<Screen> {
        let closed = self.screens.pop();
        self.emit(Output::Shown { has_left_play: false });
        if matches!(closed, Some(Screen::Replay(_))) {
            self.emit(Output::Cut);
        }
        self.show_summary();
        closed
    }

    pub(super) fn close_all_but(&mut self, kept: usize) {
        while self.screens.len() > kept.max(1) {
            self.close();
        }
        if kept == 0 {
            self.close();
        }
    }

    /// Call once the end of a departure has been in view for long enough.
    pub fn show_summary(&mut self) {
        match self.stage() {
            _ if !self.screens.is_empty() => {}
            None if self.game.has_ended() => self.show(Screen::Summary),
            None | Some(Stage::Ready) => {}
            Some(stage) => self.show(Screen::Study(stage)),
        }
    }

    pub(super) fn save(&mut self) {
        match &mut self.sitting {
            Some(sitting) => sitting.store(&mut self.game.session, &*self.home.storage),
            None => self.autosaver.save(&mut self.game),
        }
    }

    /// Plays one tick of the replay or the game.
    pub fn tick(&mut self, command: Command) -> Vec<Event> {
        if let Some(Screen::Replay(viewer)) = self.screens.iter_mut().find(|screen| matches!(screen, Screen::Replay(_)))
        {
            let events = viewer.replay.advance().inspect_err(|_| viewer.is_playing = false);
            return events.map_err(|error| self.warn(error)).unwrap_or_default();
        } else if self.game.has_ended() || self.is_out_of_time() {
            return Vec::new();
        }
        let events = self.game.tick(command);
        self.autosaver.note_tick(&events);
        let is_offer = |event: &Event| matches!(event, Event::LockerOpened | Event::ChestOpened { taken: false, .. });
        if self.is_out_of_time() && !self.game.has_ended() {
            self.show_summary();
        } else if events.iter().any(is_offer) && !self.game.is_played_by_bot() {
            self.show(Screen::Pack { is_at_chest: true });
        }
        events
    }

    fn is_out_of_time(&self) -> bool {
        self.sitting.as_ref().is_some_and(|sitting| sitting.time_left(&self.game.session) == 0)
    }

    /// A window's shape alone is no progress, and must not make this tab's save the newer one.
    pub fn fit_view(&mut self, aspect: f32) {
        let is_fixed = self.game.trial().is_some_and(|trial| trial.options.aspect.is_some());
        let aspect = aspect.clamp(1.0 / WIDEST_ASPECT, WIDEST_ASPECT);
        if !is_fixed && aspect.is_finite() && aspect != self.game.sim().state().departure.camera.aspect() {
            let _ = self.game.apply(Action::Resize(aspect));
        }
    }

    /// Counts a frame of live play toward the recording's figures.
    pub fn count_frame(&mut self, seconds: f32) {
        self.game.session.add_frame(seconds);
    }

    /// Does the slow work that the first picture could do without.
    pub fn warm_up(&mut self) {
        self.game.sim().warm_up();
    }

    /// Call once a frame. Each zone is made ready in a frame of its own, so that no crossing has to wait.
    pub fn prepare_a_zone(&mut self) {
        match self.screens.last_mut() {
            Some(Screen::Replay(viewer)) => viewer.replay.prepare_a_zone(),
            _ => self.game.session.prepare_a_zone(),
        }
    }

    pub fn pack_opening(&mut self) {
        self.game.session.pack_opening();
    }

    /// The window has lost focus or its gamepad, or is about to go.
    pub fn look_away(&mut self) {
        match self.screens.last_mut() {
            // Someone editing the zone's files beside a bot's game wants to see it go on.
            None if !self.game.is_played_by_bot() => self.show(Screen::Pause),
            Some(Screen::Tuning { keeps_running }) => *keeps_running = false,
            Some(Screen::Replay(viewer)) => viewer.is_playing = false,
            _ => {}
        }
        self.save();
    }

    /// Finds what another tab has stored meanwhile. Call on coming back, and now and then while play is stopped.
    pub fn check_storage(&mut self) {
        if !self.is_trial() {
            self.autosaver.check_storage();
        }
        self.follow_other_tab();
        self.tunings.refresh();
        if self.settings == self.stored_settings
            && let Some(stored) = Settings::stored(&*self.home.storage)
        {
            self.settings = Settings { fullscreen: self.settings.fullscreen, ..stored };
            self.stored_settings = self.settings.clone();
        }
    }

    /// Call at the end of each frame. Stores what has changed, and says so once if that is not working.
    pub fn keep_up(&mut self, is_running: bool) {
        match &mut self.sitting {
            Some(sitting) => sitting.store_if_due(&mut self.game.session, &*self.home.storage, is_running),
            None => self.autosaver.save_if_due(&mut self.game, is_running),
        }
        if self.settings != self.stored_settings {
            self.store_settings();
        }
        let trouble = self.autosaver.trouble().filter(|_| !self.is_trial()).map(discriminant);
        let is_on_screen = matches!(self.screen(), Some(Screen::Dialog(Dialog::NotSaving)));
        if trouble.is_none() && is_on_screen {
            self.close();
        }
        if std::mem::replace(&mut self.told_of, trouble) != trouble && trouble.is_some() && !is_on_screen {
            self.ask(Dialog::NotSaving);
        }
    }

    fn store_settings(&mut self) {
        self.stored_settings = self.settings.clone();
        if let Err(error) = self.settings.store(&*self.home.storage)
            && matches!(self.screen(), Some(Screen::Settings | Screen::Keys))
        {
            self.warn(format!("The settings are not saved: {error}"));
        }
    }
}
