//! When spawn opportunities fall.

use crate::geometry::{TICKS_PER_SECOND, Ticks};
use crate::zone::Tuning;
use serde::{Deserialize, Serialize};

/// Progress is counted in whole parts of an opportunity, so that it cannot drift however long the visit.
const PARTS_PER_RATE: f64 = 1e6;
const PARTS_PER_OPPORTUNITY: u64 = PARTS_PER_RATE as u64 * TICKS_PER_SECOND as u64;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Schedule {
    /// Whether the departure's first opportunity has passed.
    has_begun: bool,
    progress: u64,
}

impl Schedule {
    /// The number of opportunities in the tick that brought the clock to `clock`.
    pub fn advance(&mut self, clock: Ticks, tuning: &Tuning) -> u32 {
        if !self.has_begun {
            self.has_begun = clock >= tuning.director.first_opportunity;
            return self.has_begun.into();
        }
        let total =
            self.progress % PARTS_PER_OPPORTUNITY + (tuning.row_at(clock - 1).rate * PARTS_PER_RATE).round() as u64;
        self.progress = total % PARTS_PER_OPPORTUNITY;
        (total / PARTS_PER_OPPORTUNITY) as u32
    }

    /// It keeps its progress, or stepping in and out would put every opportunity off.
    pub fn carry_to(&mut self, clock: Ticks, tuning: &Tuning) {
        self.has_begun |= clock > 0 && clock >= tuning.director.first_opportunity;
    }

    pub fn skip_to(&mut self, clock: Ticks, tuning: &Tuning) {
        *self = Self { has_begun: clock > 0 && clock >= tuning.director.first_opportunity, progress: 0 };
    }
}
