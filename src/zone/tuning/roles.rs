//! Role cards. Each behaviour's settings are also its component, which a body is born with and keeps.

use super::values::{color, seconds, time, whole};
use crate::geometry::Ticks;
use crate::zone::{Name, names_picture};
use serde::{Deserialize, Serialize};

pub(super) const MIN_RADIUS: f32 = 0.1;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Role {
    pub name: Option<String>,
    pub radius: f32,
    pub hp: f32,
    pub speed: f32,
    pub damage: f32,
    #[serde(default)]
    pub push: f32,
    #[serde(default = "yes")]
    pub yields: bool,
    #[serde(default)]
    pub look: RoleLook,
    #[serde(default, deserialize_with = "color")]
    pub tint: Option<[u8; 3]>,
    pub charge: Option<Charge>,
    pub volley: Option<Volley>,
    pub burst: Option<Burst>,
    pub keep_away: Option<KeepAway>,
    pub split: Option<Split>,
}

fn yes() -> bool {
    true
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Baseline {
    pub hp: f32,
    pub damage: f32,
    pub speed: f32,
}

impl Role {
    pub(super) fn multiply(&mut self, baseline: Baseline) {
        self.hp *= baseline.hp;
        self.speed *= baseline.speed;
        let attacks = [self.volley.as_mut().map(|it| &mut it.damage), self.burst.as_mut().map(|it| &mut it.damage)];
        for damage in attacks.into_iter().flatten().chain([&mut self.damage]) {
            *damage *= baseline.damage;
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub enum RoleLook {
    #[default]
    Fragile,
    Slow,
    Quick,
    Guard,
    Boss,
    Spitter,
    Charger,
    Brood,
    Mite,
    Canister,
    Sorter,
    Picture(Name),
}

const ROLE_LOOKS: [(&str, RoleLook); 11] = [
    ("fragile", RoleLook::Fragile),
    ("slow", RoleLook::Slow),
    ("quick", RoleLook::Quick),
    ("guard", RoleLook::Guard),
    ("boss", RoleLook::Boss),
    ("spitter", RoleLook::Spitter),
    ("charger", RoleLook::Charger),
    ("brood", RoleLook::Brood),
    ("mite", RoleLook::Mite),
    ("canister", RoleLook::Canister),
    ("sorter", RoleLook::Sorter),
];

impl TryFrom<String> for RoleLook {
    type Error = String;

    fn try_from(look: String) -> Result<Self, String> {
        match ROLE_LOOKS.into_iter().find(|(name, _)| *name == look) {
            Some((_, built_in)) => Ok(built_in),
            None if names_picture(&look) => Ok(Self::Picture(look.into())),
            None => {
                let names = ROLE_LOOKS.map(|(name, _)| name).join(", ");
                Err(format!("there is no look `{look}`; use one of: {names}, or a PNG's name"))
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[serde(expecting = "{ windup = 0.8, speed = 12, distance = 8, rest = 3 }")]
pub struct Charge {
    #[serde(deserialize_with = "time", serialize_with = "seconds")]
    pub windup: Ticks,
    pub speed: f32,
    pub distance: f32,
    #[serde(deserialize_with = "time", serialize_with = "seconds")]
    pub rest: Ticks,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[serde(
    expecting = "{ windup = 0.7, shots = 3, spread = 20, speed = 7, radius = 0.2, range = 10, damage = 8, rest = 2.5 }"
)]
pub struct Volley {
    #[serde(deserialize_with = "time", serialize_with = "seconds")]
    pub windup: Ticks,
    #[serde(deserialize_with = "whole")]
    pub shots: u32,
    #[serde(default = "all_round")]
    pub spread: f32,
    pub speed: f32,
    pub radius: f32,
    pub range: f32,
    pub damage: f32,
    #[serde(deserialize_with = "time", serialize_with = "seconds")]
    pub rest: Ticks,
}

fn all_round() -> f32 {
    360.0
}

impl Volley {
    pub fn is_aimed(&self) -> bool {
        self.spread < all_round()
    }

    /// Each shot's degrees from the aim.
    pub fn angles(&self) -> impl Iterator<Item = f32> {
        let count = self.shots as f32;
        (0..self.shots).map(move |index| match index as f32 {
            index if !self.is_aimed() => all_round() * index / count,
            index => (index - (count - 1.0) / 2.0) * self.spread / (count - 1.0).max(1.0),
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[serde(expecting = "{ windup = 0.8, radius = 2.5, damage = 25 }")]
pub struct Burst {
    #[serde(deserialize_with = "time", serialize_with = "seconds")]
    pub windup: Ticks,
    pub radius: f32,
    pub damage: f32,
}

/// From its centre to the astronaut's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct KeepAway(pub f32);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[serde(expecting = "{ role = \"fragile\", count = 4 }")]
pub struct Split {
    pub role: Name,
    #[serde(deserialize_with = "whole")]
    pub count: u32,
}
