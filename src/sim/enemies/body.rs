//! The component that every enemy has, and the one that makes it dynamic.

use crate::geometry::{TICK_SECONDS, TICKS_PER_SECOND, Ticks, Vec2};
use crate::nav::{Footprint, Layer};
use crate::sim::digest;
use crate::sim::routes::{Course, Distance};
use crate::zone::{Name, Role};
use serde::{Deserialize, Serialize};

/// What every enemy has. Its stats are those it was born with, whatever the tuning says now.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Body {
    pub id: u32,
    /// `None` for a body from a save that had no roles.
    #[serde(default)]
    pub role: Option<Name>,
    pub at: Vec2,
    pub radius: f32,
    pub hp: f32,
    pub max_hp: f32,
    pub speed: f32,
    pub damage: f32,
    #[serde(default)]
    pub yields: bool,
    /// How far the last tick moved it.
    #[serde(default)]
    pub step: Vec2,
    #[serde(default, serialize_with = "digest::left_out")]
    pub heading: Vec2,
    /// The departure's tick.
    #[serde(default)]
    pub born_at: Ticks,
    #[serde(default, skip_serializing_if = "Option::is_none", serialize_with = "digest::left_out")]
    pub hit_at: Option<Ticks>,
    /// `None` when it heads straight for the astronaut.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(in crate::sim) course: Option<Course>,
    #[serde(default, serialize_with = "digest::left_out")]
    pub(in crate::sim) distance: Distance,
    #[serde(skip)]
    pub is_dynamic: bool,
    /// It has a `Passing`.
    #[serde(skip)]
    pub is_passing: bool,
    /// Where a behaviour would have it go in this tick, in place of toward the astronaut.
    #[serde(skip)]
    pub(super) urge: Option<Urge>,
    /// In the active area or, for a static enemy, in the astronaut's room. Only such a body acts or can be hurt.
    #[serde(skip)]
    pub is_engaged: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Urge {
    pub step: Vec2,
    /// The lower, the more right of way. A pursuer's is the length of its route.
    pub rank: f32,
}

impl Body {
    pub(super) fn born(id: u32, name: &Name, role: &Role, at: Vec2, tick: Ticks) -> Self {
        Self {
            id,
            role: Some(name.clone()),
            at,
            radius: role.radius,
            hp: role.hp,
            max_hp: role.hp,
            speed: role.speed,
            damage: role.damage,
            yields: role.yields,
            step: Vec2::ZERO,
            heading: Vec2::Y,
            born_at: tick,
            hit_at: None,
            course: None,
            distance: Distance::default(),
            is_dynamic: false,
            is_passing: false,
            urge: None,
            is_engaged: true,
        }
    }

    /// How far it can walk in a tick.
    pub(super) fn stride(&self) -> f32 {
        self.speed * TICK_SECONDS
    }

    pub fn footprint(&self) -> Footprint {
        Footprint { layer: if self.is_dynamic { Layer::Crowd } else { Layer::Guard }, radius: self.radius }
    }

    /// The name under which its damage is counted.
    pub fn source(&self) -> Name {
        self.role.clone().unwrap_or_else(|| "enemy".into())
    }
}

/// A dynamic body: it counts toward the limits, and is removed when abandoned.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Roamer {
    /// Active Threat time spent unseen and distant.
    pub remote: Ticks,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub inbound: Option<Inbound>,
}

impl Roamer {
    pub fn is_on_its_way_in(&self) -> bool {
        self.inbound.as_ref().is_some_and(|inbound| !inbound.has_stalled())
    }
}

/// A distant arrival that has not yet come near.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Inbound {
    /// Since it last stalled.
    pub shortest_route: f32,
    /// How long its route has not shortened.
    pub stalled: Ticks,
}

impl Inbound {
    pub(in crate::sim) fn has_stalled(&self) -> bool {
        /// Longer than the time between two measurements of a far route.
        const PATIENCE: Ticks = 2 * TICKS_PER_SECOND;
        self.stalled > PATIENCE
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Passing {
    pub heading: Vec2,
    /// Where the astronaut stood, and the place abreast of that in its own lane.
    pub center: Vec2,
    pub(super) mark: Vec2,
    pub(super) stage: Stage,
    /// The turns ahead of it, the next one last. With none it goes straight on.
    pub(super) path: Vec<Vec2>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Stage {
    Coming,
    Past,
    /// It can go no farther.
    Leaving,
}
