//! One frame of the window: read the controls, run the ticks that are due, draw, and do what the shell asks.

use super::audio::Cue;
use super::controls::Control;
use super::input::{Device, Input, MenuKey};
use super::pacer::Pacer;
use super::presenter::Presenter;
use super::screens::{Hud, Overlay, Screens, TuningPanel, intent_of, rush_signs};
use super::shell::{Home, Intent, Launch, Notice, Output, Screen, Shell};
use super::ui::{self, Ui};
use super::{delivery, sketch};
use crate::geometry::Vec2;
use crate::platform;
use macroquad::miniquad::{self, conf};

/// How long the end of a departure stays in view before its summary.
const LAST_LOOK: f32 = 1.2;
const WATCH_EVERY: f64 = 0.3;
/// Two windows side by side may never lose the focus to each other.
const CHECK_STORAGE_EVERY: f64 = 1.0;
/// What the first picture can do without waits until this frame, when that picture is on screen.
const SETTLED_FRAME: u64 = 3;

pub struct Window {
    pub shell: Shell,
    pub input: Input,
    pub ui: Ui,
    pub presenter: Presenter,
    screens: Screens,
    clock: Clock,
    /// Whether a test moves the game on, and real time does not.
    pub is_stepped: bool,
    pub shows_sketch: bool,
    /// Text to put on the clipboard.
    pub copied: Option<String>,
    pub wants_files: bool,
    /// The window's pixels for each that is drawn.
    pub coarseness: f32,
    pub is_over: bool,
}

#[derive(Default)]
struct Clock {
    last_frame: Option<f64>,
    frames: u64,
    time: f64,
    next_watch: f64,
    next_storage_check: f64,
    since_ending: f32,
}

pub fn window_settings() -> conf::Conf {
    // miniquad panics where X will not open, and never reaches its own fallback.
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let has_only_wayland = is_set("WAYLAND_DISPLAY") && !is_set("DISPLAY");
    let linux_backend = if has_only_wayland { conf::LinuxBackend::WaylandOnly } else { conf::LinuxBackend::X11Only };
    let platform = conf::Platform { linux_backend, ..Default::default() };
    conf::Conf {
        window_title: "Threat".into(),
        window_width: 1280,
        window_height: 720,
        high_dpi: true,
        platform,
        ..Default::default()
    }
}

impl Window {
    pub fn new(launch: Launch) -> Result<Self, String> {
        let (presenter, mut input, mut ui) = (Presenter::new()?, Input::default(), Ui::default());
        input.layout.read_system();
        ui.is_touch_screen = platform::is_touch_screen();
        input.device = if ui.is_touch_screen { Device::Touch } else { Device::Keyboard };
        let mut window = Self {
            shell: Shell::open(launch, Home::of_this_build()?),
            input,
            ui,
            presenter,
            screens: Screens::default(),
            clock: Clock::default(),
            is_stepped: false,
            shows_sketch: false,
            copied: None,
            wants_files: false,
            coarseness: 1.0,
            is_over: false,
        };
        window.follow_shell();
        Ok(window)
    }

    pub fn frame(&mut self, pixel_ratio: f32) {
        let (now, size) = (platform::frame_start(), Vec2::from(miniquad::window::screen_size()));
        let seconds = now - self.clock.last_frame.replace(now).unwrap_or(now);
        let (bounded, ui_size) = (Pacer::bounded(seconds), self.shell.settings.ui_size.max(self.ui.smallest_size()));
        let scale = ui::scale_for(size, pixel_ratio / self.coarseness, ui_size);
        self.clock.time += bounded;
        self.clock.frames += 1;
        if self.clock.frames == SETTLED_FRAME {
            self.presenter.renderer.warm_up();
            self.shell.warm_up();
        }
        self.read_controls(bounded as f32, scale);
        self.ui.begin(&self.input, size / scale, self.clock.time as f32);
        if let Some(intent) = self.shortcut() {
            self.carry_out(intent);
        }
        self.shell.fit_view(size.x / size.y);
        self.run(seconds);
        if let Some(intent) = self.draw(bounded as f32, size) {
            self.carry_out(intent);
        }
        self.keep_up();
    }

    /// When it began, in seconds.
    #[cfg(target_arch = "wasm32")]
    pub fn last_frame(&self) -> f64 {
        self.clock.last_frame.unwrap_or(0.0)
    }

    fn read_controls(&mut self, seconds: f32, scale: f32) {
        let buttons = || self.ui.targets.iter().map(|&(bounds, _)| bounds).collect();
        self.input.pointers.scale = scale * self.coarseness;
        self.input.pointers.field = self.shell.screen().is_none().then(|| (self.ui.size, buttons()));
        self.input.bindings.clone_from(&self.shell.settings.keys);
        self.input.begin_frame(seconds, self.shell.settings.dead_zone);
        if self.input.fresh.is_any_press || !platform::IS_WEB {
            self.presenter.audio.allow();
        }
        if self.input.fresh.lost_focus || self.input.fresh.lost_gamepad {
            self.look_away();
        }
        if self.input.fresh.lost_gamepad {
            self.presenter.notices.warn("The gamepad is unplugged");
        }
    }

    /// The window has lost focus or its gamepad, or is about to go.
    pub fn look_away(&mut self) {
        self.input.release_all();
        self.shell.look_away();
        self.follow_shell();
    }

    /// The screen that a key opens or closes directly. In a menu, Enter and Space only ever press its button.
    fn shortcut(&self) -> Option<Intent> {
        let screen = self.shell.screen();
        if screen.is_some() && (self.input.fresh.menu_keys.contains(&MenuKey::Accept) || self.is_typing_a_value()) {
            return None;
        }
        self.input.fresh.controls.iter().find_map(|&control| match (screen, control) {
            (None, _) => intent_of(control),
            (Some(Screen::Pack { .. }), Control::Pack)
            | (Some(Screen::Map), Control::Map)
            | (Some(Screen::Tuning { .. }), Control::Tuning) => Some(Intent::Close),
            // Esc is also the menus' own way back, and must not close two of them.
            (Some(Screen::Pause | Screen::Pack { .. } | Screen::Map), Control::Pause) => {
                (!self.ui.wants_back()).then_some(Intent::Close)
            }
            (Some(Screen::Summary), Control::Note) if !self.ui.has_typing_focus() => intent_of(control),
            (Some(Screen::Pause), _) | (Some(Screen::Tuning { .. } | Screen::Replay(_)), Control::Overlay) => {
                intent_of(control)
            }
            _ => None,
        })
    }

    fn is_typing_a_value(&self) -> bool {
        matches!(self.shell.screen(), Some(Screen::Tuning { .. })) && self.screens.tuning_panel.is_typing()
    }

    pub fn is_running(&self) -> bool {
        self.shell.is_running() && !self.is_typing_a_value()
    }

    fn run(&mut self, frame: f64) {
        let (is_running, is_live, bounded) = (self.is_running(), self.shell.viewer().is_none(), Pacer::bounded(frame));
        let seconds = if is_running && !(self.is_stepped && is_live) { bounded * self.shell.time_scale() } else { 0.0 };
        let due = self.presenter.pacer.ticks_due(seconds);
        let started = self.presenter.overlay.is_shown.then(platform::now);
        if is_running && is_live {
            self.shell.count_frame(frame as f32);
        } else {
            self.input.forget_presses();
        }
        for _ in 0..due {
            if self.is_running() {
                self.tick();
            }
        }
        let tick_time = started.filter(|_| due > 0).map(|started| (platform::now() - started) as f32 / due as f32);
        let (sim, settings, presenter) = (self.shell.sim(), &self.shell.settings, &mut self.presenter);
        presenter.overlay.time(frame as f32, tick_time);
        presenter.effects.advance(seconds as f32, sim, settings);
        presenter.audio.advance(bounded as f32, sim, is_running, settings);
        if self.shell.screen().is_none() {
            let learnt = presenter.hints.advance(bounded as f32, sim, settings);
            self.shell.settings.learnt.extend(learnt);
            self.wait_for_summary(bounded as f32);
        }
    }

    fn has_ended(&self) -> bool {
        self.shell.viewer().is_none() && self.shell.sim().state().departure.ending.is_some()
    }

    fn wait_for_summary(&mut self, seconds: f32) {
        // Or a player who is still tapping E would dismiss the summary unread.
        let is_waiting = self.has_ended() && !self.input.fresh.menu_keys.contains(&MenuKey::Accept);
        self.clock.since_ending = if is_waiting { self.clock.since_ending + seconds } else { 0.0 };
        if self.clock.since_ending > LAST_LOOK {
            self.shell.show_summary();
            self.follow_shell();
        }
    }

    pub fn tick(&mut self) {
        if self.has_ended() {
            self.presenter.pacer = Pacer::default();
            return;
        }
        self.presenter.pacer.before_tick(self.shell.sim().view());
        let events = self.shell.tick(self.input.command(self.shell.sim().tuning().camera.turn_speed));
        self.presenter.observe(&events, self.shell.sim(), &self.shell.settings);
        self.presenter.overlay.observe(self.shell.sim(), &events);
        self.follow_shell();
    }

    fn draw(&mut self, seconds: f32, size: Vec2) -> Option<Intent> {
        let is_running = self.is_running();
        let Self { ui, presenter, input, shell, .. } = self;
        let (sim, screen) = (shell.sim(), shell.screen());
        let lens = presenter.draw_world(sim, size, ui, &shell.settings);
        let is_tuning = matches!(screen, Some(Screen::Tuning { .. }));
        let shows_game = is_tuning || matches!(screen, None | Some(Screen::Replay(_)));
        let mut free = ui.window();
        free.min.y = if shows_game { Hud::head(sim) } else { 10.0 };
        free.max.x -= if is_tuning && ui.size.x > ui.size.y { TuningPanel::WIDTH } else { 0.0 };
        if shows_game && free.max.x > ui.size.x / 2.0 + 90.0 {
            presenter.hud.draw_status(ui, sim, shell.badge(), seconds);
        }
        if shows_game && presenter.overlay.is_shown {
            presenter.overlay.draw_panel(ui, sim);
            let panel = Overlay::PANEL.max;
            free.min =
                if free.max.x > 2.0 * panel.x { free.min.with_x(panel.x) } else { free.min.with_y(panel.y + 6.0) };
        }
        if shows_game {
            presenter.title_card.draw(ui, seconds);
        }
        if screen.is_none() {
            if let Some(control) = presenter.hud.draw_controls(ui, sim, &lens, input) {
                input.press_next_frame(control);
            }
            if presenter.title_card.text().is_none() {
                presenter.hints.draw(ui, input);
            }
        } else if is_running && is_tuning && !ui.wants_back() {
            ui.ignore_keys();
        }
        let intent = self.screens.draw(ui, shell, input, presenter.overlay.is_shown);
        let is_in_play = shell.screen().is_none();
        presenter.notices.draw(ui, seconds, free, is_in_play);
        if shows_game {
            rush_signs::draw(ui, shell.sim(), &lens, free);
        }
        ui.end();
        if ui.has_clicked {
            presenter.audio.play(Cue::Click);
        }
        presenter.renderer.present(&lens, &ui.batch, ui.size, is_in_play);
        if self.shows_sketch {
            sketch::draw(shell.sim(), &lens);
        }
        intent
    }

    pub fn carry_out(&mut self, intent: Intent) {
        if matches!(self.shell.screen(), Some(Screen::Title)) {
            self.input.pointers.walk_with_finger();
        }
        self.shell.carry_out(intent);
        self.follow_shell();
    }

    fn keep_up(&mut self) {
        let is_running = self.is_running();
        if self.clock.time >= self.clock.next_watch {
            self.clock.next_watch = self.clock.time + WATCH_EVERY;
            self.shell.watch_files();
        }
        if !is_running && self.clock.time >= self.clock.next_storage_check {
            self.clock.next_storage_check = self.clock.time + CHECK_STORAGE_EVERY;
            self.shell.check_storage();
        }
        if self.clock.frames >= SETTLED_FRAME {
            self.shell.pack_opening();
            self.shell.prepare_a_zone();
        }
        self.shell.keep_up(is_running);
        self.follow_shell();
    }

    /// Call after anything that may have changed the shell.
    pub fn follow_shell(&mut self) {
        for output in self.shell.take_outputs() {
            match self.put_out(output) {
                Ok(Some(news)) => self.presenter.notices.say(news),
                Ok(None) => {}
                Err(cause) => {
                    self.presenter.audio.play(Cue::Refusal);
                    self.presenter.notices.warn(cause);
                }
            }
        }
    }

    /// Returns anything that the player is to be told.
    fn put_out(&mut self, output: Output) -> Result<Option<String>, String> {
        match output {
            Output::Notice(Notice::Info(text)) => return Ok(Some(text)),
            Output::Notice(Notice::Warning(text)) => self.presenter.notices.warn(text),
            Output::Refused(cause) => return Err(cause),
            Output::Events(events) => self.presenter.observe(&events, self.shell.sim(), &self.shell.settings),
            Output::Shown { has_left_play } => {
                if has_left_play {
                    self.presenter.notices.clear();
                }
                self.screens.reset(&self.shell);
                self.ui.reset();
                self.input.change_screen();
            }
            Output::Cut => self.presenter.cut(self.shell.viewer().into_iter().flat_map(|viewer| viewer.seconds_seen())),
            Output::ToggleOverlay => self.presenter.overlay.is_shown = !self.presenter.overlay.is_shown,
            Output::File { name, bytes } => return delivery::file(&name, &bytes).map(Some),
            Output::Files { name, files } => return delivery::files(&name, &files).map(Some),
            Output::Page { name, script_text } => return delivery::page(&name, &script_text).map(Some),
            Output::Licences => {
                return delivery::file("threat-licences.txt", platform::licences().as_bytes()).map(Some);
            }
            Output::ChooseFiles => self.wants_files = true,
            Output::Copy(text) => return Ok(Some(self.copy(text))),
            Output::CopyLink(options) => {
                let link = platform::link_with(&options).map_err(|error| error.to_string())?;
                return Ok(Some(self.copy(link)));
            }
            Output::Quit => self.is_over = true,
        }
        Ok(None)
    }

    fn copy(&mut self, text: String) -> String {
        format!("Copied: {}", self.copied.insert(text))
    }
}
