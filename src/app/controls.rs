//! What a key can do, and which key does it.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Control {
    Up,
    Left,
    Down,
    Right,
    TurnLeft,
    TurnRight,
    ResetCamera,
    Interact,
    Pack,
    Quick1,
    Quick2,
    Quick3,
    Map,
    Note,
    Overlay,
    Tuning,
    Pause,
}

/// Each control with its name, its usual key and its gamepad button.
const CONTROLS: [(Control, &str, &str, &str); 17] = [
    (Control::Up, "Move up", "W", "Left stick"),
    (Control::Left, "Move left", "A", "Left stick"),
    (Control::Down, "Move down", "S", "Left stick"),
    (Control::Right, "Move right", "D", "Left stick"),
    (Control::TurnLeft, "Turn the view left", "Z", "Right stick"),
    (Control::TurnRight, "Turn the view right", "C", "Right stick"),
    (Control::ResetCamera, "Reset the view", "X", "R3"),
    (Control::Interact, "Interact", "E", "A"),
    (Control::Pack, "Pack", "Tab", "Y"),
    (Control::Quick1, "First quick item", "Key1", "Left"),
    (Control::Quick2, "Second quick item", "Key2", "Up"),
    (Control::Quick3, "Third quick item", "Key3", "Right"),
    (Control::Map, "Map", "M", "Select"),
    (Control::Note, "Take a note", "N", ""),
    (Control::Overlay, "Director overlay", "O", ""),
    (Control::Tuning, "Live tuning", "T", ""),
    (Control::Pause, "Pause", "Escape", "Start"),
];

/// These work whatever else is bound.
const ALWAYS: [(&str, Control); 5] = [
    ("Up", Control::Up),
    ("Left", Control::Left),
    ("Down", Control::Down),
    ("Right", Control::Right),
    ("Escape", Control::Pause),
];

/// For a control whose own key has been taken, when it cannot have the other's in return.
const SPARE_KEYS: [&str; 17] =
    ["F", "Q", "R", "G", "V", "B", "H", "J", "K", "L", "U", "I", "Y", "P", "Key4", "Key5", "Key6"];

/// Keys that are not printed as macroquad names them. The page sends ' as F24, because its loader has no code for it.
const PRINTED: [(&str, &str); 17] = [
    ("CapsLock", "Caps"),
    ("LeftShift", "Shift"),
    ("RightShift", "R Shift"),
    ("KpEnter", "Num Enter"),
    ("Escape", "Esc"),
    ("Apostrophe", if crate::platform::IS_WEB { "`" } else { "'" }),
    ("F24", "'"),
    ("GraveAccent", "`"),
    ("Comma", ","),
    ("Period", "."),
    ("Slash", "/"),
    ("Backslash", "\\"),
    ("Semicolon", ";"),
    ("Minus", "-"),
    ("Equal", "="),
    ("LeftBracket", "["),
    ("RightBracket", "]"),
];

/// The rest have fixed jobs, belong to the browser or the desktop, or cannot be told apart.
pub fn is_bindable(key: &str) -> bool {
    let is_function_key =
        key.strip_prefix('F').is_some_and(|number| number.parse::<u8>().is_ok_and(|number| number < 24));
    let is_modifier = ["Control", "Alt", "Super"].iter().any(|modifier| key.ends_with(modifier));
    !(is_function_key || is_modifier || matches!(key, "" | "Unknown") || ALWAYS.iter().any(|&(fixed, _)| fixed == key))
}

impl Control {
    pub const QUICK: [Self; 3] = [Self::Quick1, Self::Quick2, Self::Quick3];

    pub fn all() -> impl Iterator<Item = Self> {
        CONTROLS.into_iter().map(|(control, ..)| control)
    }

    pub fn name(self) -> &'static str {
        CONTROLS[self as usize].1
    }

    pub fn pad_label(self) -> &'static str {
        CONTROLS[self as usize].3
    }
}

/// The keys that differ from the usual ones, by macroquad's names for them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "BTreeMap<Control, String>")]
pub struct Bindings(BTreeMap<Control, String>);

/// Whatever a file says, each control ends up with a key of its own that works.
impl From<BTreeMap<Control, String>> for Bindings {
    fn from(keys: BTreeMap<Control, String>) -> Self {
        let mut bindings = Self(keys);
        for control in Control::all() {
            if bindings.control(bindings.key(control)) != Some(control) || !bindings.is_usable(control) {
                let mut choices = [CONTROLS[control as usize].2].into_iter().chain(SPARE_KEYS);
                let free = choices.find(|key| bindings.control(key).is_none_or(|owner| owner == control));
                bindings.0.insert(control, free.expect("there is a spare key for each control").into());
            }
        }
        bindings
    }
}

impl Bindings {
    fn is_usable(&self, control: Control) -> bool {
        is_bindable(self.key(control)) || (control, self.key(control)) == (Control::Pause, "Escape")
    }

    pub fn key(&self, control: Control) -> &str {
        self.0.get(&control).map_or(CONTROLS[control as usize].2, String::as_str)
    }

    pub fn control(&self, key: &str) -> Option<Control> {
        let fixed = ALWAYS.into_iter().find(|&(fixed, _)| fixed == key).map(|(_, control)| control);
        fixed.or_else(|| Control::all().find(|&control| self.key(control) == key))
    }

    /// As it is printed on a US keyboard.
    pub fn label(&self, control: Control) -> &str {
        let key = self.key(control);
        PRINTED.iter().find(|(name, _)| *name == key).map_or(key.trim_start_matches("Key"), |(_, printed)| printed)
    }

    /// A control that had the key takes this one's old key or, if that was Esc, a spare one.
    pub fn bind(&mut self, control: Control, key: &str) {
        if !is_bindable(key) {
            return;
        }
        let mut keys = self.0.clone();
        keys.extend(self.control(key).map(|other| (other, self.key(control).into())));
        keys.insert(control, key.into());
        *self = keys.into();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn binding_a_key_that_is_in_use_swaps_the_two() {
        let mut bindings = Bindings::default();
        bindings.bind(Control::Up, "Z");
        assert_eq!([bindings.control("Z"), bindings.control("W")], [Some(Control::Up), Some(Control::TurnLeft)]);
    }

    fn assert_each_control_has_a_key(bindings: &Bindings) {
        for control in Control::all() {
            assert!(bindings.is_usable(control), "{control:?} in {bindings:?}");
            assert_eq!(bindings.control(bindings.key(control)), Some(control), "{bindings:?}");
        }
    }

    #[test]
    fn no_three_choices_leave_a_control_without_a_key() {
        let keys = ["E", "F", "W", "Enter", "Escape", "Up", "LeftControl", "F5", "Unknown"];
        let controls = [Control::Pause, Control::Interact, Control::Up, Control::Map];
        let choices: Vec<_> = controls.into_iter().flat_map(|control| keys.map(|key| (control, key))).collect();
        for number in 0..choices.len().pow(3) {
            let mut bindings = Bindings::default();
            for place in 0..3 {
                let (control, key) = choices[number / choices.len().pow(place) % choices.len()];
                bindings.bind(control, key);
                assert!(bindings.key(control) == key || !is_bindable(key));
            }
            assert_each_control_has_a_key(&bindings);
        }
    }

    #[test]
    fn stored_keys_that_left_a_control_without_one_are_mended() {
        let bindings: Bindings = serde_json::from_str(r#"{"pause":"E","interact":"Escape","map":"Unknown"}"#).unwrap();
        assert_each_control_has_a_key(&bindings);
        assert_eq!([Control::Pause, Control::Interact, Control::Map].map(|one| bindings.label(one)), ["E", "F", "M"]);
    }

    #[test]
    fn the_arrows_and_escape_cannot_be_taken() {
        let mut bindings = Bindings::default();
        bindings.bind(Control::Pack, "Up");
        bindings.bind(Control::Pause, "P");
        let controls = ["Up", "Tab", "Escape", "P"].map(|key| bindings.control(key));
        assert_eq!(controls, [Control::Up, Control::Pack, Control::Pause, Control::Pause].map(Some));
    }
}
