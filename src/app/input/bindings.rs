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

/// These work whatever else is bound, because letter keys move about between keyboard layouts.
const ALWAYS: [(&str, Control); 5] = [
    ("Up", Control::Up),
    ("Left", Control::Left),
    ("Down", Control::Down),
    ("Right", Control::Right),
    ("Escape", Control::Pause),
];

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
pub struct Bindings(BTreeMap<Control, String>);

impl Bindings {
    fn key(&self, control: Control) -> &str {
        self.0.get(&control).map_or(CONTROLS[control as usize].2, String::as_str)
    }

    pub fn control(&self, key: &str) -> Option<Control> {
        let fixed = ALWAYS.into_iter().find(|&(fixed, _)| fixed == key).map(|(_, control)| control);
        fixed.or_else(|| Control::all().find(|&control| self.key(control) == key))
    }

    /// As it is printed on the key.
    pub fn label(&self, control: Control) -> &str {
        match self.key(control) {
            "Escape" => "Esc",
            key => key.strip_prefix("Key").unwrap_or(key),
        }
    }

    /// A control that had the key takes this one's old key, so that none is left without.
    pub fn bind(&mut self, control: Control, key: &str) {
        if ALWAYS.iter().any(|&(fixed, _)| fixed == key) {
            return;
        }
        if let Some(other) = self.control(key) {
            self.0.insert(other, self.key(control).into());
        }
        self.0.insert(control, key.into());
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

    #[test]
    fn the_arrows_and_escape_cannot_be_taken() {
        let mut bindings = Bindings::default();
        bindings.bind(Control::Pack, "Up");
        bindings.bind(Control::Pause, "P");
        let controls = ["Up", "Tab", "Escape", "P"].map(|key| bindings.control(key));
        assert_eq!(controls, [Control::Up, Control::Pack, Control::Pause, Control::Pause].map(Some));
    }
}
