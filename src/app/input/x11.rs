//! Where each character is on an X11 keyboard. miniquad reports a key by its first symbol, or not at all if that is not ASCII.

use macroquad::miniquad::KeyCode::{self, *};
use x11_dl::xlib::{Display, Xlib};
use xkeysym::Keysym;

/// The rows that type, each with the X11 code of its first key, and what a US keyboard has there.
const ROWS: [(u8, &[KeyCode], &str); 4] = [
    (10, &[Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9, Key0, Minus, Equal], "1234567890-="),
    (24, &[Q, W, E, R, T, Y, U, I, O, P, LeftBracket, RightBracket], "qwertyuiop[]"),
    (38, &[A, S, D, F, G, H, J, K, L, Semicolon, Apostrophe, GraveAccent], "asdfghjkl;'`"),
    (51, &[Backslash, Z, X, C, V, B, N, M, Comma, Period, Slash], "\\zxcvbnm,./"),
];

pub(super) struct Keyboard {
    xlib: Xlib,
    display: *mut Display,
    keys: Vec<Key>,
}

struct Key {
    code: u8,
    place: KeyCode,
    /// Plain and shifted, in the first layout and then in the second.
    types: [Option<char>; 4],
}

fn us_keys() -> impl Iterator<Item = (u8, KeyCode, char)> {
    let row = |(first, places, letters): (u8, &'static [KeyCode], &'static str)| {
        (first..).zip(places).zip(letters.chars()).map(|((code, &place), letter)| (code, place, letter))
    };
    ROWS.into_iter().flat_map(row)
}

impl Keyboard {
    /// `None` with no X server.
    pub fn open() -> Option<Self> {
        let xlib = Xlib::open().ok()?;
        // SAFETY: a null name stands for `DISPLAY`.
        let display = Some(unsafe { (xlib.XOpenDisplay)(std::ptr::null()) }).filter(|display| !display.is_null())?;
        let key = |(code, place, _)| {
            // SAFETY: the display is open, and a group or level that a key lacks gives no symbol.
            let symbol = |(group, level)| unsafe { (xlib.XkbKeycodeToKeysym)(display, code, group, level) };
            Key {
                code,
                place,
                types: [(0, 0), (0, 1), (1, 0), (1, 1)].map(|at| Keysym::new(symbol(at) as u32).key_char()),
            }
        };
        let keys = us_keys().map(key).collect();
        Some(Self { xlib, display, keys })
    }

    pub fn labels(&self) -> Vec<(KeyCode, char)> {
        self.keys.iter().filter_map(|key| Some((key.place, key.types[0]?))).collect()
    }

    pub fn place(&self, reported: KeyCode, typed: Option<char>) -> Option<KeyCode> {
        let found = match us_keys().find(|&(_, place, _)| place == reported) {
            Some((.., letter)) => self.keys.iter().find(|key| key.types[0] == Some(letter)),
            None if reported == Unknown && typed.is_some() => self.keys.iter().find(|key| key.types.contains(&typed)),
            None => None,
        };
        found.map(|key| key.place)
    }

    pub fn is_up(&self, place: KeyCode) -> bool {
        let mut down = [0_u8; 32];
        // SAFETY: the display is open, and the call writes 32 bytes.
        unsafe { (self.xlib.XQueryKeymap)(self.display, down.as_mut_ptr().cast()) };
        self.keys.iter().any(|key| key.place == place && down[usize::from(key.code / 8)] & (1 << (key.code % 8)) == 0)
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        // SAFETY: it was opened by `open`, and is not used again.
        unsafe { (self.xlib.XCloseDisplay)(self.display) };
    }
}
