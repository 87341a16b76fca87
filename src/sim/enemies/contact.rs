//! A body that hurts by touch, and can be pushed back and stunned.

use crate::geometry::{Ticks, Vec2};
use crate::zone::CombatTuning;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Contact {
    /// How far a hit pushes it.
    pub push: f32,
    pub cooldown: Ticks,
    pub push_step: Vec2,
    pub pushed: Ticks,
    pub push_rest: Ticks,
    pub stunned: Ticks,
}

impl Contact {
    pub fn is_reeling(&self) -> bool {
        self.pushed > 0 || self.stunned > 0
    }

    pub(in crate::sim) fn push_by(&mut self, by: Vec2, tuning: &CombatTuning) {
        self.pushed = tuning.push_time.max(1);
        self.push_step = by / self.pushed as f32;
        self.push_rest = tuning.push_rest;
    }
}
