//! The game in a page, and what `web/page.js` asks of it between frames.

use super::controls::Control;
use super::resolution::Resolution;
use super::screens::{goal, prompt};
use super::shell::{Launch, Screen, Stage};
use super::window::{Window, window_settings};
use crate::files::{GivenFile, read_limited};
use crate::geometry::{Bounds, TICK_SECONDS};
use crate::platform;
use crate::save::{self, state_hash};
use macroquad::prelude::next_frame;
use serde_json::json;
use std::cell::RefCell;

thread_local! {
    static WINDOW: RefCell<Option<Window>> = const { RefCell::new(None) };
    /// Files of one drop, until the last has come.
    static DROPPED: RefCell<Vec<GivenFile>> = const { RefCell::new(Vec::new()) };
}

pub fn run_page() {
    macroquad::Window::from_config(window_settings(), async {
        // Here, because miniquad sets a hook of its own as it starts.
        std::panic::set_hook(Box::new(|panic| platform::report_failure(&panic.to_string())));
        match Window::new(Launch::Query(platform::query())) {
            Ok(window) => WINDOW.set(Some(window)),
            Err(cause) => return platform::report_failure(&cause),
        }
        let (mut is_fullscreen, mut resolution, mut last_frame) = (false, Resolution::new(1.0), 0.0);
        loop {
            WINDOW.with_borrow_mut(|window| {
                let Some(window) = window else { return };
                let pixel_ratio = platform::pixel_ratio();
                window.frame(pixel_ratio);
                if window.is_stepped {
                    resolution = Resolution::new(pixel_ratio);
                } else if window.is_running() {
                    resolution.add_frame(window.last_frame() - last_frame, pixel_ratio);
                }
                last_frame = window.last_frame();
                if std::mem::replace(&mut window.coarseness, resolution.coarseness) != resolution.coarseness {
                    platform::set_coarseness(resolution.coarseness);
                }
                if let Some(Err(cause)) = std::mem::take(&mut window.wants_files).then(platform::choose_files) {
                    window.presenter.notices.warn(cause.to_string());
                }
                if std::mem::replace(&mut is_fullscreen, window.shell.settings.fullscreen) != is_fullscreen {
                    platform::set_fullscreen(is_fullscreen);
                }
                if let Some(text) = window.copied.take() {
                    platform::copy_text(&text);
                }
            });
            next_frame().await;
        }
    });
}

#[unsafe(no_mangle)]
extern "C" fn threat_answer() {
    let (request, argument, bytes) = platform::take_request();
    WINDOW.with_borrow_mut(|window| {
        window.iter_mut().for_each(|window| platform::reply(answer(window, &request, &argument, &bytes).as_slice()))
    });
}

fn answer(window: &mut Window, request: &str, argument: &str, bytes: &[u8]) -> Vec<u8> {
    match request {
        "step" => step(window, argument.parse().unwrap_or(0)),
        "run" => window.is_stepped = false,
        "sketch" => window.shows_sketch = true,
        "hash" => return state_hash(window.shell.sim().state()).into(),
        "save" => return save::encode(window.shell.sim()).into(),
        "own_save" => return window.shell.own_save().unwrap_or_default().into(),
        "state" => return describe(window).to_string().into(),
        "look_away" => {
            window.look_away();
            return window.shell.has_unsaved_work().to_string().into();
        }
        "look_back" => window.shell.check_storage(),
        "release_keys" => {
            window.input.take_events();
            window.input.release_keys();
        }
        "unmapped_gamepad" => {
            window.presenter.notices.warn("This browser cannot name your gamepad's buttons, so it cannot be used here")
        }
        "storage_may_go" => {
            let advice = "In a frame, this browser may discard your save. Export it under Saves and recordings.";
            window.presenter.notices.warn(advice)
        }
        "key_label" => {
            if let Some((key, typed)) =
                argument.split_once(' ').and_then(|(key, typed)| Some((key, typed.parse().ok()?)))
            {
                window.input.layout.learn(key, typed);
            }
        }
        "not_copied" => window.presenter.notices.clear(),
        "fullscreen" => window.shell.settings.fullscreen = argument == "true",
        "recording" => return window.shell.recording_file(),
        "file" => {
            DROPPED.with_borrow_mut(|files| files.push(GivenFile { name: argument.into(), bytes: read_limited(bytes) }))
        }
        "unreadable_file" => window.presenter.notices.warn(format!("A file could not be read: {argument}")),
        "files_done" => window.shell.receive(DROPPED.take()),
        "crash" => panic!("a crash was asked for"),
        _ => {}
    }
    window.follow_shell();
    Vec::new()
}

/// From its first call, only this moves the clock.
fn step(window: &mut Window, ticks: u32) {
    if !std::mem::replace(&mut window.is_stepped, true) {
        window.shell.restart_untouched_trial();
        window.shell.fit_view(window.ui.size.x / window.ui.size.y);
    }
    window.input.take_events();
    for _ in 0..ticks {
        window.tick();
        window.shell.keep_up(true);
        window.presenter.effects.advance(TICK_SECONDS, window.shell.sim(), &window.shell.settings);
    }
}

fn name_of(screen: Option<&Screen>) -> &'static str {
    match screen {
        None => "playing",
        Some(Screen::Title) => "title",
        Some(Screen::Pause) => "pause",
        Some(Screen::Pack { .. }) => "pack",
        Some(Screen::Map) => "map",
        Some(Screen::Settings) => "settings",
        Some(Screen::Keys) => "keys",
        Some(Screen::Files) => "files",
        Some(Screen::Library(_)) => "library",
        Some(Screen::Summary) => "summary",
        Some(Screen::Note(_)) => "note",
        Some(Screen::Tuning { .. }) => "tuning",
        Some(Screen::NewBuild) => "new_build",
        Some(Screen::NewStudy(_)) => "new_study",
        Some(Screen::Study(Stage::Ready)) => "study_ready",
        Some(Screen::Study(Stage::Questions)) => "study_questions",
        Some(Screen::Study(Stage::Preference)) => "study_preference",
        Some(Screen::Study(Stage::Done)) => "study_done",
        Some(Screen::Dialog(_)) => "dialog",
        Some(Screen::Replay(_)) => "timeline",
    }
}

fn describe(window: &Window) -> serde_json::Value {
    let (sim, ui) = (window.shell.sim(), &window.ui);
    let (state, view) = (sim.state(), sim.view());
    let button = |bounds: Bounds, label: &str| json!({ "label": label, "min": bounds.min / ui.size, "max": bounds.max / ui.size });
    let buttons = ui
        .widgets
        .iter()
        .map(|widget| button(widget.bounds, &widget.label))
        .chain(ui.targets.iter().map(|&(bounds, label)| button(bounds, label)));
    let question = if let Some(Screen::Dialog(dialog)) = window.shell.screen() {
        Some(window.shell.question(dialog))
    } else {
        None
    };
    let walk_keys = [Control::Up, Control::Left, Control::Down, Control::Right].map(|key| window.input.key_label(key));
    let message = question.map(|question| format!("{}: {}", question.title, question.text));
    json!({
        "screen": name_of(window.shell.screen()),
        "running": window.is_running(),
        "trial": window.shell.is_trial(),
        "tick": state.departure.tick,
        "threat": crate::geometry::seconds(state.threat()),
        "departure": state.departure.number,
        "ending": state.departure.ending,
        "zone": sim.zone().name,
        "title_card": window.presenter.title_card.text(),
        "prompt": prompt::text(sim).map(|(text, _)| text),
        "goal": goal::text(sim),
        "pointer": window.presenter.hud.guide.goal,
        "walk_keys": walk_keys.concat(),
        "hint": window.presenter.hints.text(&window.input),
        "room": sim.whereabouts().name,
        "at": state.departure.astronaut.at,
        "hp": state.departure.astronaut.hp,
        "kills": state.departure.kills,
        "carried": state.departure.inventory.carried().map(|(_, item)| item).collect::<Vec<_>>(),
        "chests": state.visit.loot.chests.iter().filter(|chest| chest.reward().is_some() && chest.is_unopened()).map(|chest| chest.at).collect::<Vec<_>>(),
        "living": sim.census().living,
        "on_screen": state.visit.bodies.count(|body| view.contains(body.at)),
        "cap": sim.tuning().director.cap,
        "view": view,
        "build": window.shell.build_status(),
        "status": window.shell.save_status(),
        "message": message.unwrap_or_default(),
        "notices": window.presenter.notices.texts().collect::<Vec<_>>(),
        "recording_bytes": window.shell.recording_bytes(),
        "sounds": window.presenter.audio.sounds_played,
        "settings": window.shell.settings,
        "smallest_text": ui.smallest_text.map(|size| size / ui.size.y),
        "focus": ui.focus(),
        "buttons": buttons.collect::<Vec<_>>(),
    })
}
