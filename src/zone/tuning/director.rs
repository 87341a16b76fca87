//! The settings of the clock and of births.

use super::values::{time, whole};
use crate::geometry::Ticks;
use serde::Deserialize;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DirectorTuning {
    #[serde(deserialize_with = "time")]
    pub first_opportunity: Ticks,
    #[serde(deserialize_with = "whole")]
    pub cap: u32,
    pub nearby: f32,
    pub min_distance: f32,
    pub band: f32,
    pub margin: f32,
    #[serde(deserialize_with = "time")]
    pub removal: Ticks,
    #[serde(deserialize_with = "time")]
    pub repeat_at: Ticks,
    #[serde(deserialize_with = "time")]
    pub repeat_from: Ticks,
    #[serde(deserialize_with = "whole")]
    pub samples: u32,
    pub ahead_share: f32,
    pub ahead_angle: f32,
    pub fan_angle: f32,
    pub arrival: Arrival,
    pub arrival_always: bool,
    #[serde(deserialize_with = "time")]
    pub signal_time: Ticks,
    pub distant_route: f32,
}

impl DirectorTuning {
    /// The clock goes on, while the schedule goes back.
    pub fn time_in_schedule(&self, threat: Ticks) -> Ticks {
        if threat < self.repeat_at { threat } else { self.repeat_from + (threat - self.repeat_at) % self.period() }
    }

    /// How long each round of the schedule's last rows is.
    pub fn period(&self) -> Ticks {
        self.repeat_at - self.repeat_from
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Arrival {
    Offscreen,
    Signalled,
    Distant,
}
