//! Weapons, modules and supplies.

use super::values::{time, whole};
use crate::geometry::{TICKS_PER_SECOND, Ticks};
use crate::zone::Name;
use serde::Deserialize;

/// In ticks.
pub(in crate::zone) const QUICKEST_INTERVAL: f32 = 0.125;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ItemKind {
    Gun,
    Arc,
    Drones,
    Module,
    Consumable,
    Key,
    Beacon,
}

impl ItemKind {
    pub fn is_weapon(self) -> bool {
        matches!(self, Self::Gun | Self::Arc | Self::Drones)
    }

    pub fn is_usable(self) -> bool {
        matches!(self, Self::Consumable | Self::Beacon)
    }
}

/// Each kind reads only its own keys; `limits` lists them and refuses the rest.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Item {
    pub name: Option<String>,
    pub about: String,
    pub look: Option<String>,
    pub kind: ItemKind,
    pub unique: bool,
    /// What its card gives from a better chest.
    pub if_rare: Option<Name>,
    pub if_extra_rare: Option<Name>,
    pub damage: f32,
    pub every: f32,
    pub range: f32,
    pub shot_speed: f32,
    #[serde(deserialize_with = "whole")]
    pub count: u32,
    pub spread: f32,
    #[serde(deserialize_with = "whole")]
    pub hits: u32,
    pub push: f32,
    #[serde(deserialize_with = "time")]
    pub stun: Ticks,
    pub blast: f32,
    pub jump: f32,
    pub blade: f32,
    pub orbit_time: f32,
    pub speed_bonus: f32,
    pub armour: f32,
    pub fire_rate_bonus: f32,
    pub luck: f32,
    pub heal: f32,
    #[serde(deserialize_with = "time")]
    pub oxygen: Ticks,
    pub shove: f32,
}

impl Item {
    /// What its card may give in its place.
    pub fn better_grades(&self) -> impl Iterator<Item = &Name> {
        self.if_rare.iter().chain(&self.if_extra_rare)
    }

    /// A weapon's ticks from one shot to the next, with the modules' bonus. An `every` of 0 is one tick.
    pub fn interval(&self, fire_rate_bonus: f32) -> f32 {
        // In these parts of a tick, 0.6 s is 36 ticks and not a hair more.
        const PARTS: f32 = 4096.0;
        let ticks = if self.every == 0.0 { 1.0 } else { self.every * TICKS_PER_SECOND as f32 };
        ((ticks / (1.0 + fire_rate_bonus) * PARTS).round() / PARTS).max(QUICKEST_INTERVAL)
    }
}

impl Default for Item {
    fn default() -> Self {
        Self {
            name: None,
            about: String::new(),
            look: None,
            kind: ItemKind::Key,
            unique: false,
            if_rare: None,
            if_extra_rare: None,
            damage: 0.0,
            every: 1.0,
            range: 0.0,
            shot_speed: 25.0,
            count: 1,
            spread: 0.0,
            hits: 1,
            push: 1.0,
            stun: 0,
            blast: 0.0,
            jump: 3.0,
            blade: 0.5,
            orbit_time: 1.5,
            speed_bonus: 0.0,
            armour: 0.0,
            fire_rate_bonus: 0.0,
            luck: 0.0,
            heal: 0.0,
            oxygen: 0,
            shove: 0.0,
        }
    }
}
