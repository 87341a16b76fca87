//! One frame of the window: read the controls, run the ticks that are due, draw, and do what the player asked for.

use super::audio::Cue;
use super::input::{Control, Device, Input};
use super::keeper::Keeper;
use super::pacer::Pacer;
use super::play::Play;
use super::presenter::Presenter;
use super::screens::{Context, Dialog, FileTask, Hud, Intent, NoteDraft, Overlay, Pack, Screen, TuningPanel};
use super::settings::Settings;
use super::ui::{self, Ui, theme};
use super::viewer::Viewer;
use super::{Launch, exchange, opening};
use crate::geometry::Vec2;
use crate::platform;
use crate::playtest::{Feedback, Recording, Replay, Session, Trial};
use crate::save::{Save, WriteError};
use crate::sim::{Action, Event, Sim, WIDEST_ASPECT};
use crate::zone::Zone;
use std::sync::Arc;

/// How long the end of a departure stays in view before its summary.
const LAST_LOOK: f32 = 1.2;
const WATCH_EVERY: f64 = 0.3;

pub struct Game {
    pub play: Play,
    /// While a replay is watched, `play` waits behind it.
    pub viewer: Option<Viewer>,
    pub screen: Screen,
    pub keeper: Keeper,
    /// The zone that this build came with.
    pub home_zone: Arc<Zone>,
    pub settings: Settings,
    stored_settings: Settings,
    pub input: Input,
    pub ui: Ui,
    pub presenter: Presenter,
    tuning_panel: TuningPanel,
    feedback: Feedback,
    /// The save that is offered in place of an unusable one.
    previous_save: Option<Box<Save>>,
    has_told_of_trouble: bool,
    since_ending: f32,
    next_watch: f64,
    time: f64,
    /// Text for the window to put on the clipboard.
    pub copied: Option<String>,
    pub is_over: bool,
}

impl Game {
    pub fn new(launch: Launch) -> Result<Self, String> {
        let mut presenter = Presenter::new()?;
        let (mut keeper, home_zone) = opening::this_build()?;
        let (settings, complaint) = Settings::load(&*keeper.storage);
        complaint.into_iter().for_each(|complaint| presenter.notices.warn(complaint));
        let opening::Opening { play, screen, viewer, previous_save } = opening::open(launch, &mut keeper, &home_zone);
        let (mut input, ui, tuning_panel, feedback) = <(Input, _, _, _)>::default();
        input.device = if platform::is_touch_screen() { Device::Touch } else { Device::Keyboard };
        // A browser leaves fullscreen on a reload, and will not enter it unasked.
        let settings = Settings { fullscreen: settings.fullscreen && !platform::IS_WEB, ..settings };
        let stored_settings = settings.clone();
        let (has_told_of_trouble, since_ending, next_watch, time, copied, is_over) = Default::default();
        Ok(Self {
            play,
            viewer,
            screen,
            keeper,
            home_zone,
            settings,
            stored_settings,
            input,
            ui,
            presenter,
            tuning_panel,
            feedback,
            previous_save,
            has_told_of_trouble,
            since_ending,
            next_watch,
            time,
            copied,
            is_over,
        })
    }

    /// The simulation on screen.
    pub fn sim(&self) -> &Sim {
        self.viewer.as_ref().map_or(self.play.sim(), |viewer| viewer.replay.sim())
    }

    /// `seconds` is the time since the last frame, and `window` is in pixels.
    pub fn frame(&mut self, seconds: f64, window: Vec2, pixel_ratio: f32) {
        let scale = ui::scale_for(window, pixel_ratio, self.settings.ui_size);
        let bounded = Pacer::bounded(seconds);
        self.time += bounded;
        self.read_controls(bounded as f32, scale);
        self.ui.begin(&self.input, window / scale, self.time as f32);
        self.shortcut().into_iter().for_each(|intent| self.carry_out(intent));
        self.fit_view(window.x / window.y);
        self.run(seconds);
        self.draw(bounded as f32, window).into_iter().for_each(|intent| self.carry_out(intent));
        self.watch_files();
        self.keep_up();
    }

    fn read_controls(&mut self, seconds: f32, scale: f32) {
        self.input.pointers.scale = scale;
        let is_in_play = matches!(self.screen, Screen::Playing);
        self.input.pointers.field =
            is_in_play.then(|| (self.ui.size, self.ui.targets.iter().map(|&(bounds, _)| bounds).collect()));
        self.input.begin_frame(seconds);
        if self.input.fresh.is_any_press || !platform::IS_WEB {
            self.presenter.audio.allow();
        }
        if self.input.fresh.lost_focus {
            self.look_away();
        }
    }

    /// The window has lost focus, or is about to go.
    pub fn look_away(&mut self) {
        self.input.release_all();
        self.tuning_panel.keeps_running = false;
        self.viewer.iter_mut().for_each(|viewer| viewer.is_playing = false);
        // Someone editing the zone's files beside a bot's game wants to see it go on.
        let is_watched_bot = self.play.trial.as_ref().is_some_and(|trial| trial.bot.is_some());
        if matches!(self.screen, Screen::Playing) && !is_watched_bot {
            self.show(Screen::Pause);
        }
        self.play.save(&mut self.keeper);
    }

    /// The screen that a key opens or closes directly.
    fn shortcut(&self) -> Option<Intent> {
        let mut pressed = self.input.fresh.controls.iter().copied();
        let is_start = |control| control == Control::Pause && !self.ui.wants_back();
        pressed.find_map(|control| match (&self.screen, control) {
            (Screen::Playing, Control::Pause) => Some(Intent::Open(Screen::Pause)),
            (Screen::Tuning, _) if self.tuning_panel.is_typing() => None,
            (Screen::Pack(_), Control::Pack) | (Screen::Map, Control::Map) | (Screen::Tuning, Control::Tuning) => {
                Some(Intent::Close)
            }
            (Screen::Pause | Screen::Pack(_) | Screen::Map, _) if is_start(control) => Some(Intent::Close),
            (Screen::Playing | Screen::Pause, Control::Pack | Control::Map | Control::Note | Control::Tuning) => {
                Some(Intent::Press(control))
            }
            (Screen::Playing | Screen::Pause | Screen::Tuning | Screen::Timeline, Control::Overlay) => {
                Some(Intent::Press(control))
            }
            _ => None,
        })
    }

    pub fn fit_view(&mut self, aspect: f32) {
        let is_fixed = self.play.trial.as_ref().is_some_and(|trial| trial.aspect.is_some());
        let aspect = aspect.clamp(1.0 / WIDEST_ASPECT, WIDEST_ASPECT);
        if !is_fixed && aspect.is_finite() && aspect != self.play.sim().state().camera.aspect() {
            let _ = self.play.apply(Action::Resize(aspect));
        }
    }

    pub fn is_running(&self) -> bool {
        match (&self.screen, &self.viewer) {
            (Screen::Timeline, Some(viewer)) => viewer.is_playing && !viewer.is_at_end(),
            (Screen::Tuning, _) => self.tuning_panel.keeps_running && !self.tuning_panel.is_typing(),
            (screen, _) => matches!(screen, Screen::Playing),
        }
    }

    fn run(&mut self, frame: f64) {
        let is_running = self.is_running();
        let speed = self.viewer.as_ref().map_or(self.tuning_panel.time_scale(), Viewer::speed);
        let seconds = if is_running && !(self.play.is_stepped && self.viewer.is_none()) {
            Pacer::bounded(frame) * speed
        } else {
            0.0
        };
        let due = self.presenter.pacer.ticks_due(seconds);
        let started = self.presenter.overlay.is_shown.then(platform::now);
        if is_running && self.viewer.is_none() {
            self.play.session.add_frame(frame as f32);
        } else {
            self.input.forget_presses();
        }
        for _ in 0..due {
            if self.is_running() {
                self.tick();
            }
        }
        let tick_time = started.filter(|_| due > 0).map(|started| (platform::now() - started) as f32 / due as f32);
        let (sim, presenter) =
            (self.viewer.as_ref().map_or(self.play.sim(), |viewer| viewer.replay.sim()), &mut self.presenter);
        presenter.overlay.time(frame as f32, tick_time);
        presenter.effects.advance(seconds as f32, sim, &self.settings);
        presenter.audio.advance(Pacer::bounded(frame) as f32, is_running.then_some(sim), &self.settings);
        if matches!(self.screen, Screen::Playing) {
            presenter.hints.advance(Pacer::bounded(frame) as f32, sim, &mut self.settings);
            self.since_ending = if sim.state().departure.ending.is_some() {
                self.since_ending + Pacer::bounded(frame) as f32
            } else {
                0.0
            };
            if self.since_ending > LAST_LOOK {
                self.close();
            }
        }
    }

    pub fn tick(&mut self) {
        let (view, has_ended) = (self.sim().view(), self.sim().state().departure.ending.is_some());
        self.presenter.pacer.before_tick(view);
        let events = match &mut self.viewer {
            Some(viewer) => viewer.replay.advance().unwrap_or_else(|error| {
                viewer.is_playing = false;
                self.presenter.notices.warn(error);
                Vec::new()
            }),
            None if has_ended => return self.presenter.pacer = Pacer::default(),
            None => self.play.tick(self.input.command(self.play.sim().tuning().camera.turn_speed)),
        };
        let sim = self.viewer.as_ref().map_or(self.play.sim(), |viewer| viewer.replay.sim());
        self.presenter.observe(&events, sim, &self.settings);
        self.presenter.overlay.observe(sim, &events);
        let is_by_hand = self.viewer.is_none() && self.play.trial.as_ref().is_none_or(|trial| trial.bot.is_none());
        if is_by_hand
            && events.iter().any(|event| matches!(event, Event::LockerOpened | Event::ChestOpened { taken: false, .. }))
        {
            self.show(Screen::Pack(Pack::default()));
        }
    }

    fn draw(&mut self, seconds: f32, window: Vec2) -> Option<Intent> {
        let is_in_play = matches!(self.screen, Screen::Playing);
        let (build, save_status) =
            if is_in_play { Default::default() } else { (self.build_line(), self.save_status()) };
        let (badge, keeps_running) = (self.badge(), self.is_running());
        let Self { ui, presenter, input, settings, screen, tuning_panel, .. } = self;
        let sim = self.viewer.as_ref().map_or(self.play.sim(), |viewer| viewer.replay.sim());
        let lens = presenter.draw_world(sim, window, ui, settings);
        let shows_game = matches!(screen, Screen::Playing | Screen::Timeline | Screen::Tuning);
        let mut free = ui.window();
        free.min.y = if shows_game { Hud::head(sim) } else { 10.0 };
        free.max.x -= if matches!(screen, Screen::Tuning) && ui.size.x > ui.size.y { TuningPanel::WIDTH } else { 0.0 };
        if shows_game && free.max.x > ui.size.x / 2.0 + 90.0 {
            presenter.hud.draw_status(ui, sim, seconds);
            badge.into_iter().for_each(|(text, color)| Hud::draw_badge(ui, &text, color));
        }
        if shows_game && presenter.overlay.is_shown {
            presenter.overlay.draw_panel(ui, sim);
            let panel = Overlay::PANEL.max;
            free.min =
                if free.max.x > 2.0 * panel.x { free.min.with_x(panel.x) } else { free.min.with_y(panel.y + 6.0) };
        }
        let pressed = is_in_play.then(|| presenter.hud.draw_controls(ui, sim, &lens, input)).flatten();
        if is_in_play {
            presenter.hints.draw(ui, input, ui.size.y - if ui.size.x > 1000.0 { 16.0 } else { Hud::FOOT });
        } else if keeps_running && matches!(screen, Screen::Tuning) && !ui.wants_back() {
            ui.ignore_keys();
        }
        let (viewer, shows_overlay) = (self.viewer.as_ref(), presenter.overlay.is_shown);
        let intent = screen.draw(
            ui,
            &mut Context {
                sim,
                input,
                settings,
                tuning_panel,
                viewer,
                build: &build,
                save_status: &save_status,
                shows_overlay,
            },
        );
        presenter.notices.draw(ui, seconds, free);
        ui.end();
        if ui.has_clicked {
            presenter.audio.play(Cue::Click);
        }
        presenter.renderer.present(&lens, &ui.batch, ui.size);
        intent.or(pressed.map(Intent::Press))
    }

    pub fn build_line(&self) -> String {
        let label = Some(&self.keeper.label)
            .filter(|label| !label.is_empty())
            .map_or(String::new(), |label| format!("{label}  •  "));
        format!("{label}zone {}  •  Threat {}", self.sim().zone().files.fingerprint(), crate::BUILD)
    }

    fn badge(&self) -> Option<(String, super::render::Tint)> {
        match (&self.viewer, &self.play.trial, &self.keeper.trouble) {
            (Some(_), ..) => Some(("REPLAY".into(), theme::BLUE)),
            (_, Some(_), _) => Some(("TRIAL".into(), theme::AMBER)),
            (.., Some(_)) => Some(("NOT SAVED".into(), theme::RED)),
            _ => None,
        }
    }

    pub fn save_status(&self) -> String {
        let save = match (&self.play.trial, &self.keeper.trouble) {
            (Some(_), _) => "This is a trial. It never touches your save.".into(),
            (_, Some(trouble)) => format!("Not saved: {trouble}."),
            _ if self.keeper.has_saved && !self.play.has_unsaved_progress() => "Your progress is saved.".into(),
            _ => "There is nothing to save yet.".to_owned(),
        };
        self.keeper.recording_trouble.iter().fold(save, |save, trouble| {
            format!("{save} The recording is not stored ({trouble}), but you can download it.")
        })
    }

    pub fn show(&mut self, screen: Screen) {
        if matches!(self.screen, Screen::Playing) {
            self.play.save(&mut self.keeper);
            self.presenter.notices.clear();
        }
        self.screen = screen;
        self.ui.reset();
        self.input.forget_presses();
    }

    /// Leaves any menu.
    pub fn close(&mut self) {
        if matches!(self.screen, Screen::Title) {
            self.input.pointers.walk_with_finger();
        }
        self.feedback.tester.clone_from(&self.settings.tester);
        let has_ended = self.play.sim().state().departure.ending.is_some();
        self.show(if self.viewer.is_some() {
            Screen::Timeline
        } else if has_ended {
            Screen::Summary(self.feedback.clone())
        } else {
            Screen::Playing
        });
    }

    pub fn carry_out(&mut self, intent: Intent) {
        if let Err(error) = self.try_to(intent) {
            self.presenter.audio.play(Cue::Refusal);
            self.presenter.notices.warn(error);
        }
    }

    fn try_to(&mut self, intent: Intent) -> Result<(), Box<dyn std::error::Error>> {
        match intent {
            Intent::Open(screen) => self.show(screen),
            Intent::Close => self.close(),
            Intent::Press(control) => self.press(control),
            Intent::Gear(action) => self.act(Action::Gear(action))?,
            Intent::Tune { key, value } => self.act_in_trial(Action::Tune { key, value })?,
            Intent::Cheat(cheat) => self.act_in_trial(Action::Cheat(cheat))?,
            Intent::BeginTrial => self.play.become_trial(&mut self.keeper),
            Intent::Depart => {
                self.play.depart(&mut self.keeper)?;
                self.begin();
            }
            Intent::Note(mood, text) => {
                self.play.session.add_note(mood, text);
                self.play.touch();
                self.presenter.notices.say("Noted");
                self.close();
            }
            Intent::Feedback(feedback) => {
                self.settings.tester.clone_from(&feedback.tester);
                self.feedback = feedback.clone();
                self.play.session.add_feedback(feedback);
                self.play.touch();
            }
            Intent::File(task) => exchange::run(self, task)?,
            Intent::Recover { from_previous } => {
                let save = self.previous_save.take().filter(|_| from_previous);
                let play = opening::own_play(save, &mut self.keeper, &self.home_zone);
                self.replace_play(play);
                self.play.touch();
            }
            Intent::LoadSave => self.load_save(),
            Intent::Watch => {
                let recording = Recording::decode(self.play.session.flush())?;
                self.watch(Replay::new(recording)?);
            }
            Intent::Seek(step) => self.seek(step)?,
            Intent::TogglePlayback => {
                let Some(viewer) = &mut self.viewer else { return Ok(()) };
                viewer.is_playing = !viewer.is_playing || viewer.is_at_end();
                if viewer.is_at_end() {
                    self.seek(0)?;
                }
            }
            Intent::ChangeSpeed(steps) => self.viewer.iter_mut().for_each(|viewer| viewer.change_speed(steps)),
            Intent::OfferTakeOver => self.show(Screen::Dialog(take_over_dialog())),
            Intent::TakeOver { with_current_zone } => self.take_over(with_current_zone),
            Intent::StopWatching => {
                self.viewer = None;
                self.presenter.cut([].iter());
                self.show(Screen::Pause);
            }
            Intent::Quit { even_unsaved } => self.quit(even_unsaved),
        }
        Ok(())
    }

    fn press(&mut self, control: Control) {
        match control {
            Control::Pause => self.show(Screen::Pause),
            Control::Pack => self.show(Screen::Pack(Pack::default())),
            Control::Map => self.show(Screen::Map),
            Control::Note => self.show(Screen::Note(NoteDraft::default())),
            Control::Tuning => self.show(Screen::Tuning),
            Control::Overlay => self.presenter.overlay.is_shown ^= true,
            _ => {
                if !matches!(self.screen, Screen::Playing) {
                    self.close();
                }
                self.input.press(control);
            }
        }
    }

    fn act(&mut self, action: Action) -> Result<(), crate::sim::Refusal> {
        let events = self.play.apply(action)?;
        self.presenter.observe(&events, self.play.sim(), &self.settings);
        Ok(())
    }

    pub fn act_in_trial(&mut self, action: Action) -> Result<(), crate::sim::Refusal> {
        // Tried on a copy first, so that a slip of the finger does not end the player's own run.
        if self.play.trial.is_none() {
            Sim::resume(self.play.sim().zone().clone(), self.play.sim().state().clone(), false).apply(&action)?;
        }
        self.play.become_trial(&mut self.keeper);
        self.act(action)
    }

    /// Shows the present departure from its start.
    fn begin(&mut self) {
        (self.viewer, self.feedback) = Default::default();
        self.presenter.cut([].iter());
        self.close();
    }

    pub fn replace_play(&mut self, play: Play) {
        self.play = play;
        self.begin();
    }

    pub fn load_save(&mut self) {
        let opening = opening::open(Launch::Player, &mut self.keeper, &self.home_zone);
        self.replace_play(opening.play);
        (self.screen, self.previous_save, self.has_told_of_trouble) = (opening.screen, opening.previous_save, false);
    }

    pub fn watch(&mut self, replay: Replay) {
        self.viewer = Some(Viewer::new(replay));
        self.presenter.cut([].iter());
        self.close();
    }

    fn seek(&mut self, step: u32) -> Result<(), crate::playtest::RecordingError> {
        let Some(Viewer { replay, .. }) = self.viewer.as_mut().filter(|viewer| viewer.replay.step() != step) else {
            return Ok(());
        };
        replay.seek(step)?;
        self.presenter.cut(
            replay
                .recording()
                .seconds()
                .take_while(|&(at, _)| at <= step)
                .map(|(_, second)| second)
                .filter(|second| !second.is_partial),
        );
        Ok(())
    }

    fn take_over(&mut self, with_current_zone: bool) {
        let (recorded, current) = (self.sim().zone(), self.play.sim().zone());
        let zone = if with_current_zone { current } else { recorded };
        let sim = Sim::resume(zone.clone(), self.sim().state().clone(), zone.files != recorded.files);
        let own = self.play.trial.clone().filter(|_| with_current_zone).unwrap_or_default();
        let trial = Trial { seed: Some(sim.state().seed), zone: own.zone, settings: own.settings, ..Trial::default() };
        self.play.save(&mut self.keeper);
        self.keeper.close_recording();
        self.replace_play(Play::new(Session::new(sim, &self.keeper.label), Some(trial)));
    }

    pub fn quit(&mut self, even_unsaved: bool) {
        self.play.save(&mut self.keeper);
        // Closing the window a second time, with the question on screen, is an answer too.
        let was_asked = matches!(&self.screen, Screen::Dialog(dialog) if dialog.title == QUIT_TITLE);
        self.is_over = even_unsaved || was_asked || !self.play.has_unsaved_progress();
        let choices = vec![
            ("Export save", Intent::File(FileTask::ExportSave)),
            ("Quit", Intent::Quit { even_unsaved: true }),
            ("Keep playing", Intent::Close),
        ];
        self.show(Screen::Dialog(Dialog { title: QUIT_TITLE, text: self.save_status(), choices }));
    }

    fn watch_files(&mut self) {
        if self.time < self.next_watch {
            return;
        }
        self.next_watch = self.time + WATCH_EVERY;
        match self.play.changed_zone() {
            Some(Ok(files)) => exchange::rezone(self, files),
            Some(Err(error)) => self.presenter.notices.warn(error),
            None => {}
        }
    }

    /// Stores what has changed, and says so once if that is not working.
    fn keep_up(&mut self) {
        self.play.save_if_due(&mut self.keeper);
        if self.settings != self.stored_settings {
            self.stored_settings = self.settings.clone();
            if let (Err(error), Screen::Settings | Screen::Keys(_)) =
                (self.settings.store(&*self.keeper.storage), &self.screen)
            {
                self.presenter.notices.warn(format!("The settings are not saved: {error}"));
            }
        }
        self.input.bindings.clone_from(&self.settings.keys);
        let trouble = self.keeper.trouble.as_ref().filter(|_| self.play.trial.is_none());
        let dialog = trouble.filter(|_| !self.has_told_of_trouble).map(|trouble| trouble_dialog(trouble, &self.keeper));
        self.has_told_of_trouble = trouble.is_some();
        dialog.into_iter().for_each(|dialog| self.show(Screen::Dialog(dialog)));
    }
}

const QUIT_TITLE: &str = "Quit without saving?";

fn take_over_dialog() -> Dialog {
    let choices = vec![
        ("With the recorded tuning", Intent::TakeOver { with_current_zone: false }),
        ("With the current tuning", Intent::TakeOver { with_current_zone: true }),
        ("Keep watching", Intent::Close),
    ];
    Dialog {
        title: "Take over from here",
        text: "You play on from this moment, as a trial. Your save is not touched.".into(),
        choices,
    }
}

fn trouble_dialog(trouble: &WriteError, keeper: &Keeper) -> Dialog {
    let mut choices =
        vec![("Play on without saving", Intent::Close), ("Export save", Intent::File(FileTask::ExportSave))];
    let text = match trouble {
        WriteError::Superseded => {
            choices.insert(0, ("Load the newer save", Intent::LoadSave));
            "Another tab or window has saved newer progress, and this one will not overwrite it.".into()
        }
        WriteError::Storage(error) => {
            format!(
                "{} cannot be used: {error}. You can play on, and export your save as a file at any time from the pause menu.",
                keeper.place_of_save()
            )
        }
    };
    Dialog { title: "Your progress is not being saved", text, choices }
}
