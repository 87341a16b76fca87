//! The page's side, reached through one guarded call into `web/page.js`.

use super::{SharedStorage, TextBox, TextKey};
use crate::save::Storage;
use serde::de::DeserializeOwned;
use serde_json::json;
use std::any::Any;
use std::cell::RefCell;
use std::io;

unsafe extern "C" {
    /// Returns the length of the answer or, for a failure, -1 less the length of its message.
    fn threat_call(
        name: *const u8,
        name_len: usize,
        text: *const u8,
        text_len: usize,
        bytes: *const u8,
        bytes_len: usize,
    ) -> i32;
    /// Copies that answer or message.
    fn threat_take(into: *mut u8);
    safe fn threat_now() -> f64;
    safe fn threat_frame_start() -> f64;
    safe fn threat_pixel_ratio() -> f32;
}

fn call(name: &str, text: &str, bytes: &[u8]) -> io::Result<Vec<u8>> {
    // SAFETY: the script only reads the three slices, and writes exactly as many bytes as it said it had.
    let (outcome, answer) = unsafe {
        let outcome = threat_call(name.as_ptr(), name.len(), text.as_ptr(), text.len(), bytes.as_ptr(), bytes.len());
        let mut answer = vec![0; outcome.max(-1 - outcome) as usize];
        threat_take(answer.as_mut_ptr());
        (outcome, answer)
    };
    match (outcome, answer.as_slice()) {
        (0.., _) => Ok(answer),
        (_, b"NotFoundError") => Err(io::ErrorKind::NotFound.into()),
        (_, b"QuotaExceededError") => Err(io::Error::new(io::ErrorKind::StorageFull, "the browser's storage is full")),
        (_, b"SecurityError") => {
            Err(io::Error::new(io::ErrorKind::PermissionDenied, "the browser blocks storage for this page"))
        }
        (_, message) => Err(io::Error::other(String::from_utf8_lossy(message))),
    }
}

fn ask<T: DeserializeOwned + Default>(name: &str, text: &str) -> T {
    call(name, text, &[]).ok().and_then(|answer| serde_json::from_slice(&answer).ok()).unwrap_or_default()
}

fn tell(name: &str, text: &str, bytes: &[u8]) -> io::Result<()> {
    call(name, text, bytes).map(drop)
}

fn text(name: &str, argument: &str) -> io::Result<String> {
    call(name, argument, &[]).map(|answer| String::from_utf8_lossy(&answer).into())
}

struct LocalStorage;

pub fn storage() -> SharedStorage {
    std::sync::Arc::new(LocalStorage)
}

impl Storage for LocalStorage {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        match call("read", name, &[]) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            bytes => bytes.map(Some),
        }
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        tell("write", name, bytes)
    }

    fn append(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        tell("append", name, bytes)
    }

    fn copy(&self, from: &str, to: &str) -> io::Result<()> {
        tell("copyFile", &json!([from, to]).to_string(), &[])
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        tell("remove", name, &[])
    }

    fn list(&self) -> io::Result<Vec<(String, usize)>> {
        Ok(serde_json::from_slice(&call("list", "", &[])?)?)
    }

    /// Storage has no lock, but only the tab in front plays, and each saves as it loses focus.
    fn lock(&self) -> io::Result<Box<dyn Any>> {
        Ok(Box::new(()))
    }

    fn describe(&self, name: &str) -> String {
        format!("{name} in this browser's storage")
    }
}

pub fn fresh_seed() -> u64 {
    ask("seed", "")
}

/// Seconds on a clock that never goes back.
pub fn now() -> f64 {
    threat_now()
}

/// As `now`, but the display's own time for this frame, which has none of the jitter of when the script ran.
pub fn frame_start() -> f64 {
    threat_frame_start()
}

/// miniquad's is the one that the page opened with, even after a zoom or a move to another monitor.
pub fn pixel_ratio() -> f32 {
    threat_pixel_ratio()
}

/// As in `2027-01-04 15:48`.
pub fn local_time() -> String {
    text("localTime", "").unwrap_or_default()
}

/// Hands the player a file. Returns its name.
pub fn offer_file(name: &str, bytes: &[u8]) -> io::Result<String> {
    tell("download", name, bytes).map(|()| name.into())
}

/// Puts the page's copy of the atlas, premultiplied, into one of the loader's textures.
pub fn fill_with_atlas(texture: u32) -> io::Result<()> {
    tell("fillWithAtlas", &texture.to_string(), &[])
}

pub fn choose_files() -> io::Result<()> {
    tell("chooseFiles", "", &[])
}

pub fn copy_text(text: &str) {
    let _ = tell("copy", text, &[]);
}

/// Makes the canvas so many times smaller, and stretches it over the window.
pub fn set_coarseness(coarseness: f32) {
    let _ = tell("setCoarseness", &coarseness.to_string(), &[]);
}

pub fn set_fullscreen(is_on: bool) {
    let _ = tell("fullscreen", &is_on.to_string(), &[]);
}

pub fn query() -> Vec<(String, String)> {
    ask("query", "")
}

/// This page's address with these options as its query.
pub fn link_with(options: &[(&str, String)]) -> io::Result<String> {
    text("link", &json!(options).to_string())
}

pub fn prefers_reduced_motion() -> bool {
    ask("matches", "(prefers-reduced-motion: reduce)")
}

pub fn is_touch_screen() -> bool {
    ask("matches", "(pointer: coarse)")
}

/// The JSON of the label and zone that this page was saved with, or `null`.
pub fn saved_build() -> String {
    text("elementText", "saved-build").unwrap_or("null".into())
}

pub fn licences() -> String {
    text("elementText", "licences").unwrap_or_default()
}

/// A copy of this page with another saved build in it.
pub fn page_with(saved_build: &str) -> io::Result<Vec<u8>> {
    call("pageWith", saved_build, &[])
}

thread_local! {
    /// The prompt of the text box that is open.
    static TEXT_BOX: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Call in every frame that it should show. It starts with `text`, and then keeps `text` up to date.
pub fn show_text_box(text_box: &TextBox, text: &mut String) -> Option<TextKey> {
    let TextBox { place, prompt, font_size, longest, wants_keys, has_lines, is_selected } = text_box;
    let is_new = TEXT_BOX.with_borrow(|open| open.as_deref() != Some(prompt));
    if is_new {
        hide_text_box();
        TEXT_BOX.set(Some((*prompt).into()));
    }
    let start = is_new.then_some(&*text);
    let layout = json!({ "at": place.min, "size": place.size(), "prompt": prompt, "fontSize": font_size, "longest": longest, "wantsKeys": wants_keys, "hasLines": has_lines, "isSelected": is_selected, "start": start });
    let (typed, key): (String, Option<TextKey>) = ask::<Option<_>>("showTextBox", &layout.to_string())?;
    *text = typed;
    key
}

pub fn hide_text_box() {
    if TEXT_BOX.take().is_some() {
        let _ = tell("hideTextBox", "", &[]);
    }
}

pub fn report_failure(cause: &str) {
    let _ = tell("fail", cause, &[]);
}

/// The name, text and bytes of what the page is asking.
pub fn take_request() -> (String, String, Vec<u8>) {
    let (name, argument) = ask("request", "");
    (name, argument, call("requestBytes", "", &[]).unwrap_or_default())
}

pub fn reply(answer: &[u8]) {
    let _ = tell("reply", "", answer);
}
