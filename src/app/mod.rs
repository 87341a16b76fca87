//! The window: its loop, controls, picture, sound and screens. Only this module names macroquad.

mod audio;
mod exchange;
mod game;
mod input;
mod intents;
mod keeper;
mod opening;
mod pacer;
mod play;
mod presenter;
mod render;
mod screens;
mod settings;
mod status;
mod ui;
mod viewer;

#[cfg(not(target_arch = "wasm32"))]
mod desktop;
#[cfg(target_arch = "wasm32")]
mod page;

#[cfg(not(target_arch = "wasm32"))]
pub use desktop::run;
#[cfg(target_arch = "wasm32")]
pub use page::run_page;

use crate::playtest::{Replay, Trial};
use crate::sim::Sim;
use game::Game;
use macroquad::miniquad::{self, conf};

pub enum Launch {
    Player,
    Trial(Box<(Trial, Sim)>),
    /// A page's query, which may or may not ask for a trial.
    Query(Vec<(String, String)>),
    Replay(Box<Replay>),
}

fn window_settings() -> conf::Conf {
    let platform = conf::Platform { linux_backend: conf::LinuxBackend::X11WithWaylandFallback, ..Default::default() };
    conf::Conf {
        window_title: "Threat".into(),
        window_width: 1280,
        window_height: 720,
        high_dpi: true,
        platform,
        ..Default::default()
    }
}

/// Runs one frame. `last` is when the one before it began.
fn frame(game: &mut Game, last: &mut Option<f64>) {
    let now = crate::platform::frame_start();
    let seconds = now - last.replace(now).unwrap_or(now);
    game.frame(seconds, miniquad::window::screen_size().into(), miniquad::window::dpi_scale());
}
