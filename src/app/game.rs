//! One frame of the window: read the controls, run the ticks that are due, draw, and do what the player asked for.

use super::audio::Cue;
use super::input::{Control, Device, Input, MenuKey};
use super::keeper::Keeper;
use super::pacer::Pacer;
use super::play::Play;
use super::presenter::Presenter;
use super::screens::{Context, Hud, Intent, Overlay, Pack, Screen, TuningPanel};
use super::settings::Settings;
use super::ui::{self, Ui};
use super::viewer::Viewer;
use super::{Launch, exchange, intents, opening, status};
use crate::geometry::Vec2;
use crate::platform;
use crate::playtest::Feedback;
use crate::save::Save;
use crate::sim::{Action, Event, Sim, WIDEST_ASPECT};
use crate::zone::Zone;
use std::sync::Arc;

/// How long the end of a departure stays in view before its summary.
const LAST_LOOK: f32 = 1.2;
const WATCH_EVERY: f64 = 0.3;
/// What the first picture can do without waits until this frame, when that picture is on screen.
const SETTLED_FRAME: u64 = 3;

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
    /// The save that is offered in place of an unusable one.
    pub previous_save: Option<Box<Save>>,
    has_told_of_trouble: bool,
    since_ending: f32,
    next_watch: f64,
    time: f64,
    frames: u64,
    /// Text for the window to put on the clipboard.
    pub copied: Option<String>,
    pub is_over: bool,
}

/// `Game::sim`, for callers that change another part of the game while they hold it.
pub fn shown_sim<'a>(viewer: &'a Option<Viewer>, play: &'a Play) -> &'a Sim {
    viewer.as_ref().map_or(play.sim(), |viewer| viewer.replay.sim())
}

impl Game {
    pub fn new(launch: Launch) -> Result<Self, String> {
        let mut presenter = Presenter::new()?;
        let (mut keeper, home_zone) = opening::this_build()?;
        let (settings, complaint) = Settings::load(&*keeper.storage);
        complaint.into_iter().for_each(|complaint| presenter.notices.warn(complaint));
        let opening::Opening { play, screen, viewer, previous_save } = opening::open(launch, &mut keeper, &home_zone);
        let (mut input, ui, tuning_panel) = <(Input, _, _)>::default();
        input.device = if platform::is_touch_screen() { Device::Touch } else { Device::Keyboard };
        // A browser leaves fullscreen on a reload, and will not enter it unasked.
        let settings = Settings { fullscreen: settings.fullscreen && !platform::IS_WEB, ..settings };
        let stored_settings = settings.clone();
        let (has_told_of_trouble, since_ending, next_watch, time, frames, copied, is_over) = Default::default();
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
            previous_save,
            has_told_of_trouble,
            since_ending,
            next_watch,
            time,
            frames,
            copied,
            is_over,
        })
    }

    /// The simulation on screen.
    pub fn sim(&self) -> &Sim {
        shown_sim(&self.viewer, &self.play)
    }

    /// `seconds` is the time since the last frame, and `window` is in pixels.
    pub fn frame(&mut self, seconds: f64, window: Vec2, pixel_ratio: f32) {
        let scale = ui::scale_for(window, pixel_ratio, self.settings.ui_size);
        let bounded = Pacer::bounded(seconds);
        self.time += bounded;
        self.frames += 1;
        if self.frames == SETTLED_FRAME {
            self.presenter.renderer.warm_up();
            self.play.sim().warm_up();
        }
        self.read_controls(bounded as f32, scale);
        self.ui.begin(&self.input, window / scale, self.time as f32);
        self.shortcut().into_iter().for_each(|intent| intents::carry_out(self, intent));
        self.fit_view(window.x / window.y);
        self.run(seconds);
        self.draw(bounded as f32, window).into_iter().for_each(|intent| intents::carry_out(self, intent));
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
        let (sim, presenter) = (shown_sim(&self.viewer, &self.play), &mut self.presenter);
        presenter.overlay.time(frame as f32, tick_time);
        presenter.effects.advance(seconds as f32, sim, &self.settings);
        presenter.audio.advance(Pacer::bounded(frame) as f32, is_running.then_some(sim), &self.settings);
        if matches!(self.screen, Screen::Playing) {
            // Or a player who is still tapping E would dismiss the summary unread.
            let is_still_pressing = self.input.fresh.menu_keys.contains(&MenuKey::Accept);
            presenter.hints.advance(Pacer::bounded(frame) as f32, sim, &mut self.settings);
            self.since_ending = if sim.state().departure.ending.is_some() && !is_still_pressing {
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
        let sim = shown_sim(&self.viewer, &self.play);
        self.presenter.observe(&events, sim, &self.settings);
        self.presenter.overlay.observe(sim, &events);
        let is_by_hand = self.viewer.is_none() && self.play.trial.as_ref().is_none_or(|trial| trial.bot.is_none());
        if is_by_hand
            && events.iter().any(|event| matches!(event, Event::LockerOpened | Event::ChestOpened { taken: false, .. }))
        {
            self.show(Screen::Pack(Pack::on_offer()));
        }
    }

    fn draw(&mut self, seconds: f32, window: Vec2) -> Option<Intent> {
        let is_in_play = matches!(self.screen, Screen::Playing);
        let (build, save_status) =
            if is_in_play { Default::default() } else { (status::of_build(self), status::of_save(self)) };
        let (badge, keeps_running) = (status::badge(self), self.is_running());
        let is_trial = self.play.trial.is_some();
        let Self { ui, presenter, input, settings, screen, tuning_panel, .. } = self;
        let sim = shown_sim(&self.viewer, &self.play);
        let lens = presenter.draw_world(sim, window, ui, settings);
        let shows_game = matches!(screen, Screen::Playing | Screen::Timeline | Screen::Tuning);
        let mut free = ui.window();
        free.min.y = if shows_game { Hud::head(sim) } else { 10.0 };
        free.max.x -= if matches!(screen, Screen::Tuning) && ui.size.x > ui.size.y { TuningPanel::WIDTH } else { 0.0 };
        if shows_game && free.max.x > ui.size.x / 2.0 + 90.0 {
            presenter.hud.draw_status(ui, sim, seconds);
            badge.into_iter().for_each(|(text, color)| Hud::draw_badge(ui, text, color));
        }
        if shows_game && presenter.overlay.is_shown {
            presenter.overlay.draw_panel(ui, sim);
            let panel = Overlay::PANEL.max;
            free.min =
                if free.max.x > 2.0 * panel.x { free.min.with_x(panel.x) } else { free.min.with_y(panel.y + 6.0) };
        }
        let pressed = is_in_play.then(|| presenter.hud.draw_controls(ui, sim, &lens, input)).flatten();
        if is_in_play {
            presenter.hints.draw(ui, input);
        } else if keeps_running && matches!(screen, Screen::Tuning) && !ui.wants_back() {
            ui.ignore_keys();
        }
        let (viewer, shows_overlay) = (self.viewer.as_ref(), presenter.overlay.is_shown);
        let intent = screen.draw(
            ui,
            &mut Context {
                sim,
                is_trial,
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

    /// Whether closing the game now would lose some of the player's own progress.
    pub fn has_unsaved_progress(&self) -> bool {
        self.play.has_unsaved_progress() || self.keeper.stranded.is_some()
    }

    pub fn show(&mut self, screen: Screen) {
        if matches!(self.screen, Screen::Playing) {
            self.play.save(&mut self.keeper);
            self.presenter.notices.clear();
        }
        self.screen = screen;
        self.tuning_panel.keeps_running = false;
        self.ui.reset();
        self.input.forget_presses();
    }

    /// Leaves any menu.
    pub fn close(&mut self) {
        if matches!(self.screen, Screen::Title) {
            self.input.pointers.walk_with_finger();
        }
        let has_ended = self.play.sim().state().departure.ending.is_some();
        let screen = match self.viewer {
            Some(_) => Screen::Timeline,
            None if has_ended => Screen::Summary(Feedback {
                tester: self.settings.tester.clone(),
                ..self.play.session.feedback().clone()
            }),
            None => Screen::Playing,
        };
        self.show(screen);
    }

    /// Cuts to the departure in `play`.
    pub fn begin(&mut self) {
        self.viewer = None;
        self.presenter.cut([].iter());
        self.close();
    }

    pub fn replace_play(&mut self, play: Play) {
        self.play = play;
        self.tuning_panel.reset_pace();
        self.begin();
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
        if self.frames >= SETTLED_FRAME {
            self.play.session.pack_opening();
        }
        let is_running = self.is_running();
        self.play.save_if_due(&mut self.keeper, is_running);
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
        let dialog =
            trouble.filter(|_| !self.has_told_of_trouble).map(|trouble| status::trouble_dialog(trouble, &self.keeper));
        self.has_told_of_trouble = trouble.is_some();
        dialog.into_iter().for_each(|dialog| self.show(Screen::Dialog(dialog)));
    }
}
