//! Timed groups, and when each of their waves is due.

use super::DirectorTuning;
use super::values::{time, whole};
use crate::geometry::Ticks;
use crate::zone::Name;
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rush {
    #[serde(deserialize_with = "time")]
    pub at: Ticks,
    pub role: Name,
    #[serde(deserialize_with = "whole")]
    pub count: u32,
    pub shape: RushShape,
    pub then: Afterwards,
    #[serde(deserialize_with = "whole")]
    pub times: u32,
    #[serde(deserialize_with = "time")]
    pub every: Ticks,
    pub chance: f32,
    #[serde(deserialize_with = "time")]
    pub warning: Ticks,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RushShape {
    Wall,
    Stream,
    Ring,
}

impl RushShape {
    pub fn name(self) -> &'static str {
        ["wall", "stream", "ring"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Afterwards {
    Leave,
    Stay,
}

impl Rush {
    /// From its first wave to its last.
    pub fn span(&self) -> u64 {
        u64::from(self.times.saturating_sub(1)) * u64::from(self.every)
    }

    pub fn repeats(&self, director: &DirectorTuning) -> bool {
        (director.repeat_from..director.repeat_at).contains(&self.at)
    }

    /// The Threat times in this window at which a wave of it is due. A rush that has begun runs on past the repeat.
    pub fn waves_in(&self, window: RangeInclusive<Ticks>, director: &DirectorTuning) -> impl Iterator<Item = Ticks> {
        // The clock's first tick takes it to 1.
        let [first, last] = [window.start(), window.end()].map(|&time| u64::from(time));
        let first = if first == 1 { 0 } else { first };
        let (at, period, every) = (u64::from(self.at), u64::from(director.period()), u64::from(self.every.max(1)));
        let rounds = match self.at {
            _ if self.repeats(director) => {
                first.saturating_sub(at + self.span()).div_ceil(period)..last.saturating_sub(at) / period + 1
            }
            at => 0..u64::from(at < director.repeat_at),
        };
        let waves_of = move |start: u64| {
            let waves = first.saturating_sub(start).div_ceil(every)..self.times.into();
            waves.map(move |wave| start + wave * every).take_while(move |&due| due <= last)
        };
        rounds.flat_map(move |round| waves_of(at + round * period)).map(|due| due.max(1) as Ticks)
    }
}
