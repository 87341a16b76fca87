//! What the rule tests share. The long visits use only a part of it.
#![allow(dead_code, unused_imports, unused_macros)]

/// The events that match a pattern, each turned into a value.
macro_rules! pick {
    ($events:expr, $pattern:pat $(if $guard:expr)? => $value:expr) => {
        $events.iter().filter_map(|event| match event { $pattern $(if $guard)? => Some($value), _ => None }).collect::<Vec<_>>()
    };
}

pub mod floor;
mod game;
mod groups;
pub mod plain;
mod player;
mod scenario;
mod watch;

pub use game::*;
pub use player::{Dice, Player};
pub use scenario::{EVERY_BEHAVIOUR, MIXED, POLICIES, Scenario};
pub use watch::{Watch, possessions};

pub use threat::geometry::{Ticks, Vec2, ticks, vec2};
pub use threat::playtest::Bot;
pub use threat::sim::*;
pub use threat::zone::{DoorState, RoomKind};

#[track_caller]
pub fn assert_near(found: f32, expected: f32, tolerance: f32) {
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}
