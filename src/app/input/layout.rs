//! The keyboard's layout. A key is known by its place, under the name that it has on a US keyboard, and labelled by what
//! it types.

#[cfg(target_os = "linux")]
use super::x11::Keyboard;
use macroquad::miniquad::KeyCode;
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Layout {
    labels: BTreeMap<String, String>,
    /// X11 alone names a key by its letter.
    #[cfg(target_os = "linux")]
    x11: Option<Keyboard>,
}

impl Layout {
    /// Digits keep their names, since a French keyboard prints them too.
    pub fn learn(&mut self, key: &str, typed: char) {
        let is_digit_or_keypad = key.starts_with("Key") || key.starts_with("Kp");
        if !is_digit_or_keypad
            && !typed.is_whitespace()
            && !typed.is_control()
            && !('\u{e000}'..='\u{f8ff}').contains(&typed)
        {
            self.labels.insert(key.into(), typed.to_uppercase().next().unwrap_or(typed).into());
        }
    }

    pub fn label(&self, key: &str) -> Option<&str> {
        self.labels.get(key).map(String::as_str)
    }
}

#[cfg(target_os = "linux")]
impl Layout {
    /// Call at the start, and whenever the layout may have been changed.
    pub fn read_system(&mut self) {
        self.x11 = Keyboard::open();
        for (key, typed) in self.x11.as_ref().map(Keyboard::labels).unwrap_or_default() {
            self.learn(&format!("{key:?}"), typed);
        }
    }

    /// `typed` is the character that came with the key.
    pub(super) fn place(&self, key: KeyCode, typed: Option<char>) -> KeyCode {
        self.x11.as_ref().and_then(|x11| x11.place(key, typed)).unwrap_or(key)
    }

    pub(super) fn is_released(&self, held: KeyCode, reported: KeyCode) -> bool {
        match &self.x11 {
            Some(x11) if reported == KeyCode::Unknown => x11.is_up(held),
            _ => held == self.place(reported, None),
        }
    }
}

#[cfg(not(target_os = "linux"))]
impl Layout {
    pub fn read_system(&mut self) {}

    pub(super) fn place(&self, key: KeyCode, _: Option<char>) -> KeyCode {
        key
    }

    pub(super) fn is_released(&self, held: KeyCode, reported: KeyCode) -> bool {
        held == reported
    }
}
