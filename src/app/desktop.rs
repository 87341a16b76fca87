//! The native window.

use super::audio;
use super::shell::{Intent, Launch};
use super::window::{Window, window_settings};
use crate::files::GivenFile;
use macroquad::miniquad;
use macroquad::prelude::{get_dropped_files, is_quit_requested, next_frame, prevent_quit};
use std::cell::RefCell;
use std::panic;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};

static HAS_WINDOW: AtomicBool = AtomicBool::new(false);

/// Returns when the window closes.
pub fn run(launch: Launch) -> Result<(), String> {
    quieten_expected_panics();
    let failure = Rc::new(RefCell::new(None));
    let reported = failure.clone();
    let game = async move {
        HAS_WINDOW.store(true, Ordering::Relaxed);
        *reported.borrow_mut() = play(launch).await.err();
    };
    match panic::catch_unwind(panic::AssertUnwindSafe(|| macroquad::Window::from_config(window_settings(), game))) {
        Ok(()) => failure.take().map_or(Ok(()), Err),
        Err(_) if HAS_WINDOW.load(Ordering::Relaxed) => {
            Err("the game has crashed; your last save and recording are unharmed".into())
        }
        Err(_) => Err(
            "no window could be opened: there is no display with OpenGL. `threat sim` and `threat report` need none"
                .into(),
        ),
    }
}

async fn play(launch: Launch) -> Result<(), String> {
    let (mut window, mut is_fullscreen) = (Window::new(launch)?, false);
    window.shows_sketch = std::env::var_os("THREAT_SKETCH").is_some();
    #[cfg(windows)]
    let mut windows = super::windows::Windows::new();
    prevent_quit();
    while !window.is_over {
        window.frame(miniquad::window::dpi_scale());
        if std::mem::replace(&mut is_fullscreen, window.shell.settings.fullscreen) != is_fullscreen {
            macroquad::window::set_fullscreen(is_fullscreen);
        }
        if let Some(text) = window.copied.take() {
            copy(&text);
        }
        #[cfg(windows)]
        windows.follow(&mut window);
        let dropped = get_dropped_files().into_iter().filter_map(|file| file.path);
        window.shell.receive(dropped.map(|path| GivenFile::read(&path)).collect());
        window.follow_shell();
        if is_quit_requested() {
            window.carry_out(Intent::Quit);
        }
        next_frame().await;
    }
    Ok(())
}

fn copy(text: &str) {
    // There miniquad's clipboard does nothing.
    #[cfg(target_os = "macos")]
    let _ = arboard::Clipboard::new().and_then(|mut clipboard| clipboard.set_text(text));
    #[cfg(not(target_os = "macos"))]
    miniquad::window::clipboard_set(text);
}

/// miniquad reports a missing display, and its audio thread a missing device, only by panicking.
fn quieten_expected_panics() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        let is_in = |library: &str| panic.location().is_some_and(|location| location.file().contains(library));
        if is_in("quad-snd") {
            audio::HAS_FAILED.store(true, Ordering::Relaxed);
            eprintln!("threat: no sound device could be opened, so the game is silent");
        } else if HAS_WINDOW.load(Ordering::Relaxed) {
            usual(panic);
        }
    }));
}
