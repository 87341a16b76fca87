//! Every number in the game. `maps/entrance/tuning.toml` explains each one.

mod advice;
mod director;
mod draft;
mod edit;
mod implied;
mod items;
mod layers;
mod limits;
mod renames;
mod roles;
mod rushes;
mod settings;
mod table;
mod text;
mod values;

pub use director::{Arrival, DirectorTuning};
pub(super) use draft::TuningDraft;
pub(super) use items::QUICKEST_INTERVAL;
pub use items::{Item, ItemKind};
pub(super) use layers::{Layers, name_in, pictures_in};
pub use limits::{ITEM_LOOKS, MAX_GROUP, MAX_RADIUS, MAX_SHOTS};
pub use renames::{Rename, renames_since};
pub use roles::{Baseline, Burst, Charge, KeepAway, Role, RoleLook, Split, Volley};
pub use rushes::{Afterwards, Rush, RushShape};
pub use settings::{Change, Setting, SettingValue};
pub use table::{TableFile, TableKind};
pub use values::{parse_color, parse_time};

use crate::geometry::{Ticks, Vec2, vec2};
use crate::zone::{Name, Region};
use serde::Deserialize;
use std::collections::BTreeMap;
use values::{time, whole};

/// Of a starting zone that gives none.
pub(super) const USUAL_NAME: &str = "entrance";

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tuning {
    pub zone: ZoneTuning,
    pub director: DirectorTuning,
    pub schedule: Vec<Row>,
    pub rushes: Vec<Rush>,
    pub roles: BTreeMap<Name, Role>,
    pub combat: CombatTuning,
    pub astronaut: AstronautTuning,
    pub camera: CameraTuning,
    pub chests: ChestTuning,
    pub items: BTreeMap<Name, Item>,
    /// By the `look` that names each.
    #[serde(skip)]
    pub pictures: BTreeMap<Name, Region>,
}

impl Tuning {
    /// Its items', and the pictures that its roles name.
    pub fn looks(&self) -> impl Iterator<Item = &str> {
        let roles = self
            .roles
            .values()
            .filter_map(|role| if let RoleLook::Picture(path) = &role.look { Some(&**path) } else { None });
        roles.chain(self.items.values().filter_map(|item| item.look.as_deref()))
    }

    /// The index of the schedule row in force at this Threat time.
    pub fn phase_at(&self, threat: Ticks) -> usize {
        let time = self.director.time_in_schedule(threat);
        self.schedule.partition_point(|row| row.start <= time) - 1
    }

    pub fn row_at(&self, threat: Ticks) -> &Row {
        &self.schedule[self.phase_at(threat)]
    }

    /// The roles that some row can give.
    pub fn scheduled_roles(&self) -> impl Iterator<Item = (&Name, &Role)> {
        let is_scheduled = |name: &Name| self.schedule.iter().any(|row| row.roles.get(name).is_some_and(|&w| w > 0.0));
        self.roles.iter().filter(move |(name, _)| is_scheduled(name))
    }

    /// These roles and all that they split into, each once. Any that is not defined is left out.
    pub fn with_offspring<'a>(&self, roles: impl IntoIterator<Item = &'a Name>) -> BTreeMap<&Name, &Role> {
        let mut all = BTreeMap::new();
        for name in roles {
            let mut next = self.roles.get_key_value(name);
            while let Some((_, role)) = next.filter(|&(name, role)| all.insert(name, role).is_none()) {
                next = role.split.as_ref().and_then(|split| self.roles.get_key_value(&split.role));
            }
        }
        all
    }

    /// Every role that a dynamic body can have.
    pub fn dynamic_roles(&self) -> BTreeMap<&Name, &Role> {
        let in_rushes = self.rushes.iter().map(|rush| &rush.role);
        self.with_offspring(self.scheduled_roles().map(|(name, _)| name).chain(in_rushes))
    }

    /// The least that a radius may be, if no row gives any role.
    pub fn largest_scheduled_radius(&self) -> f32 {
        self.scheduled_roles().map(|(_, role)| role.radius).fold(roles::MIN_RADIUS, f32::max)
    }

    /// What to call an item on screen, even one that is no longer defined.
    pub fn item_name<'a>(&'a self, item: &'a str) -> &'a str {
        self.items.get(item).and_then(|item| item.name.as_deref()).unwrap_or(item)
    }
}

/// None of this is inherited.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ZoneTuning {
    pub name: Option<String>,
    pub title: Option<String>,
    pub clock: ClockPolicy,
    pub revisit: RevisitPolicy,
    /// A loaded zone's roles are already multiplied by it.
    pub baseline: Baseline,
    pub cards: Vec<Name>,
    pub ambience: Ambience,
}

/// What is heard under the fight.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ambience {
    Hum,
    Belts,
}

/// What a zone's Threat does when the astronaut comes in.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ClockPolicy {
    Resume,
    Restart,
    Carry,
}

/// What becomes of a zone's dynamic bodies while the astronaut is away.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RevisitPolicy {
    Keep,
    Clear,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Row {
    #[serde(default)]
    pub name: String,
    #[serde(deserialize_with = "time")]
    pub start: Ticks,
    #[serde(deserialize_with = "whole")]
    pub target: u32,
    pub rate: f64,
    #[serde(default)]
    pub roles: BTreeMap<Name, f64>,
}

impl Row {
    pub fn has_roles(&self) -> bool {
        self.roles.values().any(|&weight| weight > 0.0)
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CombatTuning {
    pub touch: f32,
    #[serde(deserialize_with = "time")]
    pub contact_every: Ticks,
    #[serde(deserialize_with = "time")]
    pub protection: Ticks,
    #[serde(deserialize_with = "time")]
    pub push_time: Ticks,
    #[serde(deserialize_with = "time")]
    pub push_rest: Ticks,
    #[serde(deserialize_with = "time")]
    pub swing_windup: Ticks,
    pub swing_reach: f32,
    #[serde(deserialize_with = "time")]
    pub swing_rest: Ticks,
    pub corpse_time: f32,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AstronautTuning {
    pub radius: f32,
    pub hp: f32,
    pub speed: f32,
    pub acceleration_time: f32,
    pub shoulder_speed: f32,
    #[serde(deserialize_with = "time")]
    pub oxygen: Ticks,
    #[serde(deserialize_with = "time")]
    pub low_oxygen: Ticks,
    pub suffocation: f32,
    pub reach: f32,
    #[serde(deserialize_with = "whole")]
    pub mounts: u32,
    #[serde(deserialize_with = "whole")]
    pub modules: u32,
    #[serde(deserialize_with = "whole")]
    pub pack: u32,
    pub starting_weapons: Vec<Name>,
    pub quick_items: Vec<Name>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CameraTuning {
    pub width: f32,
    pub height: f32,
    pub lead: f32,
    pub follow_time: f32,
    pub turn_speed: f32,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChestTuning {
    #[serde(deserialize_with = "time")]
    pub every: Ticks,
    pub nearest: f32,
    pub farthest: f32,
    pub door_clearance: f32,
    #[serde(deserialize_with = "time")]
    pub retry: Ticks,
    pub rare_or_better: f32,
    pub extra_rare: f32,
    pub width: f32,
    pub height: f32,
    pub deck: Vec<Name>,
}

impl ChestTuning {
    pub fn size(&self) -> Vec2 {
        vec2(self.width, self.height)
    }
}
