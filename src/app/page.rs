//! The game in a page, and what `web/page.js` asks of it between frames.

use super::screens::Screen;
use super::{Game, Launch, exchange, opening, status};
use crate::geometry::Bounds;
use crate::platform::{self, GivenFile};
use crate::save::{self, state_hash};
use macroquad::prelude::next_frame;
use serde_json::json;
use std::cell::RefCell;

thread_local! {
    static GAME: RefCell<Option<Game>> = const { RefCell::new(None) };
    /// Files of one drop, until the last has come.
    static DROPPED: RefCell<Vec<GivenFile>> = const { RefCell::new(Vec::new()) };
}

pub fn run_page() {
    macroquad::Window::from_config(super::window_settings(), async {
        // Here, because miniquad sets a hook of its own as it starts.
        std::panic::set_hook(Box::new(|panic| platform::report_failure(&panic.to_string())));
        match Game::new(Launch::Query(platform::query())) {
            Ok(game) => GAME.set(Some(game)),
            Err(cause) => return platform::report_failure(&cause),
        }
        let (mut last, mut is_fullscreen) = (None, false);
        loop {
            GAME.with_borrow_mut(|game| {
                let Some(game) = game else { return };
                super::frame(game, &mut last);
                if std::mem::replace(&mut is_fullscreen, game.settings.fullscreen) != is_fullscreen {
                    platform::set_fullscreen(is_fullscreen);
                }
                game.copied.take().iter().for_each(|text| platform::copy_text(text));
            });
            next_frame().await;
        }
    });
}

#[unsafe(no_mangle)]
extern "C" fn threat_answer() {
    let (request, argument, bytes) = platform::take_request();
    GAME.with_borrow_mut(|game| {
        game.iter_mut().for_each(|game| platform::reply(answer(game, &request, &argument, &bytes).as_slice()))
    });
}

fn answer(game: &mut Game, request: &str, argument: &str, bytes: &[u8]) -> Vec<u8> {
    match request {
        "step" => step(game, argument.parse().unwrap_or(0)),
        "run" => game.play.is_stepped = false,
        "hash" => return state_hash(game.sim().state()).into(),
        "save" => return game.keeper.stranded.clone().unwrap_or_else(|| save::encode(game.play.sim())).into(),
        "state" => return describe(game).to_string().into(),
        "look_away" => {
            game.look_away();
            return game.has_unsaved_progress().to_string().into();
        }
        "fullscreen" => game.settings.fullscreen = argument == "true",
        "recording" => return game.play.session.file(),
        "file" => DROPPED.with_borrow_mut(|files| {
            files.push(GivenFile { name: argument.into(), bytes: crate::zone::read_limited(bytes) })
        }),
        "unreadable_file" => game.presenter.notices.warn(format!("A file could not be read: {argument}")),
        "files_done" => exchange::receive(game, DROPPED.take()),
        "crash" => panic!("a crash was asked for"),
        _ => {}
    }
    Vec::new()
}

/// From its first call, only this moves the clock. A trial that nobody has touched starts again, so that a test counts
/// from tick 0 however long the page took to load.
fn step(game: &mut Game, ticks: u32) {
    if let Some(trial) =
        game.play.trial.clone().filter(|_| game.play.is_untouched && !game.play.is_stepped && game.viewer.is_none())
        && let Ok(play) = opening::start_trial(trial, &mut game.keeper, &game.home_zone)
    {
        game.play = play;
        game.presenter.cut([].iter());
        game.fit_view(game.ui.size.x / game.ui.size.y);
    }
    game.play.is_stepped = true;
    game.input.take_events();
    for _ in 0..ticks {
        game.tick();
        game.play.save_if_due(&mut game.keeper, true);
        let sim = super::game::shown_sim(&game.viewer, &game.play);
        game.presenter.effects.advance(crate::geometry::TICK_SECONDS, sim, &game.settings);
    }
}

fn describe(game: &Game) -> serde_json::Value {
    let (sim, ui) = (game.sim(), &game.ui);
    let (state, view) = (sim.state(), sim.view());
    let button = |bounds: Bounds, label: &str| json!({ "label": label, "min": bounds.min / ui.size, "max": bounds.max / ui.size });
    let buttons = ui
        .widgets
        .iter()
        .map(|widget| button(widget.bounds, &widget.label))
        .chain(ui.targets.iter().map(|&(bounds, label)| button(bounds, label)));
    json!({
        "screen": game.screen.name(),
        "running": game.is_running(),
        "trial": game.play.trial.is_some(),
        "tick": state.departure.tick,
        "threat": crate::geometry::seconds(state.threat()),
        "departure": state.departure.number,
        "ending": state.departure.ending,
        "room": sim.whereabouts().name,
        "at": state.astronaut.at,
        "hp": state.astronaut.hp,
        "kills": state.departure.kills,
        "carried": state.inventory.carried().map(|(_, item)| item).collect::<Vec<_>>(),
        "chests": state.chests.placed.iter().filter(|chest| chest.reward().is_some() && chest.is_unopened()).map(|chest| chest.at).collect::<Vec<_>>(),
        "living": sim.census().living,
        "on_screen": state.bodies.count(|body| view.contains(body.at)),
        "cap": sim.tuning().director.cap,
        "view": view,
        "build": status::of_build(game),
        "status": status::of_save(game),
        "message": if let Screen::Dialog(dialog) = &game.screen { format!("{}: {}", dialog.title, dialog.text) } else { String::new() },
        "notices": game.presenter.notices.texts().collect::<Vec<_>>(),
        "recording_bytes": game.play.session.packed_bytes(),
        "sounds": game.presenter.audio.sounds_played,
        "settings": game.settings,
        "focus": ui.focus(),
        "buttons": buttons.collect::<Vec<_>>(),
    })
}
