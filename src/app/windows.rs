//! What the window needs on Windows, beyond miniquad.

use super::window::Window;
use crate::files::GivenFile;
use macroquad::miniquad::window::{dpi_scale, screen_size, set_ime_enabled, set_window_size};
use std::path::PathBuf;
use std::thread::{self, JoinHandle};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::GetActiveWindow;
use windows_sys::Win32::UI::Shell::DragAcceptFiles;
use windows_sys::Win32::UI::WindowsAndMessaging::{GetSystemMetrics, SM_CXSCREEN, SM_CYSCREEN};

#[derive(Default)]
pub struct Windows {
    /// The size to go back to after fullscreen.
    size: (f32, f32),
    was_fullscreen: bool,
    was_typing: Option<bool>,
    /// On a thread, since the dialog runs a message loop of its own.
    dialog: Option<JoinHandle<Option<Vec<PathBuf>>>>,
}

impl Windows {
    /// miniquad takes the size that it was asked for as physical pixels.
    pub fn new() -> Self {
        // SAFETY: it only reads a number.
        let room = [SM_CXSCREEN, SM_CYSCREEN].map(|side| 0.9 * unsafe { GetSystemMetrics(side) } as f32);
        let (width, height) = screen_size();
        let scale = dpi_scale().min(room[0] / width).min(room[1] / height);
        set_window_size((width * scale) as u32, (height * scale) as u32);
        Self { size: (width * scale, height * scale), ..Self::default() }
    }

    /// Call after each frame.
    pub fn follow(&mut self, window: &mut Window) {
        // miniquad never reports a dropped file, and aborts on a folder.
        // SAFETY: the handle is this thread's own window, or null, which is ignored.
        unsafe { DragAcceptFiles(GetActiveWindow(), 0) };
        match (self.was_fullscreen, window.shell.settings.fullscreen) {
            (false, true) => self.size = screen_size(),
            (true, false) => set_window_size(self.size.0 as u32, self.size.1 as u32),
            _ => {}
        }
        self.was_fullscreen = window.shell.settings.fullscreen;
        let is_typing = window.ui.has_typing_focus();
        if self.was_typing.replace(is_typing) != Some(is_typing) {
            set_ime_enabled(is_typing);
        }
        if std::mem::take(&mut window.wants_files) {
            self.dialog.get_or_insert_with(|| thread::spawn(|| rfd::FileDialog::new().pick_files()));
        }
        if let Some(Ok(Some(paths))) = self.dialog.take_if(|dialog| dialog.is_finished()).map(JoinHandle::join) {
            window.shell.receive(paths.iter().map(|path| GivenFile::read(path)).collect());
        }
    }
}
