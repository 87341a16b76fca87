//! The two ways in: a `Command` for each tick, and an `Action` between ticks.

use super::inventory::Slot;
use crate::geometry::{Ticks, Vec2, vec2};
use crate::zone::{Name, ZoneFiles};
use nanoserde::{DeBin, SerBin};
use serde::{Deserialize, Serialize};

/// What the controls say during one tick. It is quantised, so live play and playback take the same path.
#[derive(Clone, Copy, Debug, Default, PartialEq, SerBin, DeBin)]
pub struct Command {
    right: i8,
    down: i8,
    turn: i16,
    buttons: u8,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Button {
    Interact,
    ResetCamera,
    /// One of the three quick items, from 0.
    Quick(u8),
}

impl Button {
    fn bit(self) -> u8 {
        match self {
            Self::Interact => 1,
            Self::ResetCamera => 2,
            Self::Quick(index) => 4 << index.min(2),
        }
    }
}

const STICK_STEPS: f32 = 127.0;
const STEPS_PER_DEGREE: f32 = 64.0;

impl Command {
    pub const IDLE: Self = Self { right: 0, down: 0, turn: 0, buttons: 0 };

    /// `stick` is relative to the screen. A length of 1 or more is full speed.
    pub fn walk(stick: Vec2) -> Self {
        let steps = (stick.clamp_length_max(1.0) * STICK_STEPS).round();
        Self { right: steps.x as i8, down: steps.y as i8, ..Self::IDLE }
    }

    pub fn turning(self, degrees: f32) -> Self {
        Self { turn: (degrees * STEPS_PER_DEGREE).round() as i16, ..self }
    }

    pub fn pressing(self, button: Button) -> Self {
        Self { buttons: self.buttons | button.bit(), ..self }
    }

    pub fn stick(self) -> Vec2 {
        (vec2(self.right.into(), self.down.into()) / STICK_STEPS).clamp_length_max(1.0)
    }

    pub fn turn(self) -> f32 {
        f32::from(self.turn) / STEPS_PER_DEGREE
    }

    pub fn presses(self, button: Button) -> bool {
        self.buttons & button.bit() != 0
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// The view's width over its height.
    Resize(f32),
    Gear(GearAction),
    /// Starts the next departure, once this one has ended.
    Depart,
    Cheat(Cheat),
    Tune {
        key: String,
        value: String,
    },
    Rezone(ZoneFiles),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GearAction {
    /// Swaps what two slots hold.
    Move {
        from: Slot,
        to: Slot,
    },
    /// Into the first free slot of the pack.
    Unequip(Slot),
    Use(Slot),
    Drop(Slot),
    /// Into the locker, which must be in reach.
    Store(Slot),
    Retrieve(usize),
    /// Leaves this slot's item in the open chest in reach, and takes the chest's.
    SwapWithChest(Slot),
    /// Takes the item in that chest, whatever else E would find nearer.
    TakeFromChest,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cheat {
    Teleport(Vec2),
    /// Into the zone of this name, as if through a door.
    Enter(Name),
    /// Sets the Threat clock, and hands over the cards that skipped time would have earned.
    SetThreat(Ticks),
    /// Announces one wave of the zone's rush with this number.
    SendRush(usize),
    Give(Name),
    Unarmed(bool),
    Invulnerable(bool),
    CameraAngle(f32),
    /// Puts a dynamic body of this role here, outside the director's rules.
    Summon {
        role: Name,
        at: Vec2,
    },
}
