//! Teaches each control the first time that it matters.

use super::hud::Hud;
use crate::app::controls::Control;
use crate::app::input::{Device, Input};
use crate::app::settings::Settings;
use crate::app::ui::Ui;
use crate::app::ui::theme::*;
use crate::geometry::TICKS_PER_SECOND;
use crate::sim::{Chest, Sim};

const SHOWN_SECONDS: f32 = 6.0;
const LOOK_EVERY: f32 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Hint {
    Move,
    Home,
    Weapons,
    Stakes,
    Chest,
    Quick,
    Pack,
    Turn,
    Note,
}

#[derive(Default)]
pub struct Hints {
    /// With how long it has been shown.
    current: Option<(Hint, f32)>,
    until_next_look: f32,
}

impl Hint {
    /// Most urgent first.
    const ALL: [Self; 9] = [
        Self::Move,
        Self::Home,
        Self::Weapons,
        Self::Stakes,
        Self::Chest,
        Self::Quick,
        Self::Pack,
        Self::Turn,
        Self::Note,
    ];

    /// As the settings file knows it.
    fn id(self) -> &'static str {
        ["move", "home", "weapons", "stakes", "chest", "quick", "pack", "turn", "note"][self as usize]
    }

    fn matters(self, sim: &Sim) -> bool {
        let (state, tuning) = (sim.state(), &sim.tuning().astronaut);
        match self {
            Self::Move => state.departure.rewards.earned == 0 && sim.whereabouts().is_safe(),
            Self::Home => super::pointers::is_time_to_go_home(sim),
            Self::Weapons | Self::Stakes => !sim.whereabouts().is_safe(),
            Self::Chest => {
                state.visit.loot.chests.iter().any(|chest| chest.reward().is_some() && Chest::is_unopened(chest))
            }
            Self::Quick => tuning.quick_items.iter().any(|item| state.departure.inventory.find(item).is_some()),
            Self::Pack => !state.departure.finds.is_empty(),
            Self::Turn => state.threat() > 16 * TICKS_PER_SECOND,
            Self::Note => state.threat() > 75 * TICKS_PER_SECOND,
        }
    }

    fn text(self, input: &Input) -> String {
        let key = |control| input.label(control);
        match (self, input.device) {
            (Self::Move, Device::Keyboard) => format!(
                "Move with {} or the arrows. Head for the green flag.",
                [Control::Up, Control::Left, Control::Down, Control::Right].map(key).join(" ")
            ),
            (Self::Move, Device::Gamepad) => "Move with the left stick. Head for the green flag.".into(),
            (Self::Move, Device::Touch) => "Drag on the left to move. Head for the green flag.".into(),
            (Self::Home, _) => "The blue pointer leads to a shuttle. Return there to keep your gear.".into(),
            (Self::Weapons, _) => "Your weapons aim and fire by themselves. Keep moving.".into(),
            (Self::Stakes, _) => {
                "If you die, you lose all that you carry. You can go home to the shuttle at any time.".into()
            }
            (Self::Chest, Device::Touch) => "Walk up to the chest and tap the hand to open it.".into(),
            (Self::Chest, _) => format!("Walk up to the chest and press {} to open it.", key(Control::Interact)),
            (Self::Quick, Device::Keyboard) => {
                format!("Keys {} use the supplies at the bottom right.", Control::QUICK.map(key).join(", "))
            }
            (Self::Quick, Device::Gamepad) => "The d-pad uses the supplies at the bottom right.".into(),
            (Self::Quick, Device::Touch) => "Tap a supply at the bottom right to use it.".into(),
            (Self::Pack, Device::Touch) => "The buttons at the top right open your pack and the map.".into(),
            (Self::Pack, _) => format!("{} opens your pack, and {} the map.", key(Control::Pack), key(Control::Map)),
            (Self::Turn, Device::Keyboard) => format!(
                "{} and {}, or a right-drag, turn the view. {} resets it.",
                key(Control::TurnLeft),
                key(Control::TurnRight),
                key(Control::ResetCamera)
            ),
            (Self::Turn, Device::Gamepad) => "The right stick turns the view. Click it to reset.".into(),
            (Self::Turn, Device::Touch) => "Drag on the right to turn the view.".into(),
            (Self::Note, Device::Keyboard) => {
                format!("Did something feel wrong? {} takes a note for the designer.", key(Control::Note))
            }
            (Self::Note, _) => "Did something feel wrong? Pause and take a note for the designer.".into(),
        }
    }
}

impl Hints {
    #[cfg(target_arch = "wasm32")]
    pub fn text(&self, input: &Input) -> Option<String> {
        self.current.map(|(hint, _)| hint.text(input))
    }

    /// Returns the id of a hint that is now learnt.
    pub fn advance(&mut self, seconds: f32, sim: &Sim, settings: &Settings) -> Option<String> {
        self.until_next_look -= seconds;
        if self.current.is_none() && self.until_next_look <= 0.0 {
            self.until_next_look = LOOK_EVERY;
            self.current = Hint::ALL
                .into_iter()
                .find(|hint| !settings.learnt.contains(hint.id()) && hint.matters(sim))
                .map(|hint| (hint, 0.0));
        }
        let is_done = |(hint, age): &mut (Hint, f32)| {
            *age += seconds;
            !hint.matters(sim) || (*age > SHOWN_SECONDS && *hint != Hint::Move)
        };
        self.current.take_if(is_done).map(|(hint, _)| hint.id().into())
    }

    pub fn draw(&self, ui: &mut Ui, input: &Input) {
        // Between the weapons and the supplies if it fits there, where it hides least of the fight.
        let (width, bottom) =
            if ui.size.x > 760.0 { (ui.size.x - 420.0, ui.size.y - 8.0) } else { (ui.size.x, ui.size.y - Hud::FOOT) };
        if let Some((hint, age)) = self.current {
            ui.bubble(&hint.text(input), width, bottom, INK, (4.0 * age).min(1.0));
        }
    }
}
