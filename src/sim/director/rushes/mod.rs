//! Rushes. When a wave is due follows from the clock alone, so only one that has been announced is remembered.

mod formation;
mod wave;

pub use wave::Wave;

use super::SpawnSearch;
use crate::geometry::{Ticks, Vec2};
use crate::sim::{Event, Stream};
use crate::zone::{Name, Rush, Tuning};
use serde::{Deserialize, Serialize};
use wave::Plan;

const STEER_EVERY: Ticks = 20;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rushes {
    pub stream: Stream,
    /// Those within their warning, whether or not their chance came up.
    #[serde(default)]
    waves: Vec<Wave>,
}

impl Rushes {
    pub(super) fn new(stream: Stream) -> Self {
        Self { stream, waves: Vec::new() }
    }

    /// Each with the way that it will go.
    pub fn coming(&self) -> impl Iterator<Item = (&Wave, Vec2)> {
        self.waves
            .iter()
            .filter_map(|wave| if let Plan::Heading(heading) = wave.plan { Some((wave, heading)) } else { None })
    }

    pub fn counts(&self) -> impl Iterator<Item = u32> {
        self.waves.iter().map(|wave| wave.count)
    }

    pub(in crate::sim) fn roles(&self) -> impl Iterator<Item = &Name> {
        self.waves.iter().map(|wave| &wave.role)
    }

    /// A wave that is still within its warning stays as it was, so that no jump rolls its chance again.
    pub(super) fn jump_to(&mut self, clock: Ticks) {
        self.waves.retain(|wave| wave.due > clock && wave.due - clock <= wave.warning.saturating_add(1));
    }

    /// Someone who sets the clock to a wave's own time means to see it. It comes once its warning has run.
    pub(super) fn send_those_due(&mut self, clock: Ticks, tuning: &Tuning) {
        for rush in &tuning.rushes {
            let is_due = rush.waves_in(clock..=clock, &tuning.director).any(|due| due == clock);
            if is_due && self.stream.unit() < rush.chance {
                self.send(rush, clock);
            }
        }
    }

    pub(super) fn send(&mut self, rush: &Rush, clock: Ticks) {
        self.waves.push(Wave::new(rush, None, clock.saturating_add(rush.warning + 1)));
    }

    /// A zone with no rush pays nothing for them.
    pub(super) fn may_come(&self, tuning: &Tuning) -> bool {
        !(tuning.rushes.is_empty() && self.waves.is_empty())
    }

    /// Rolls the chance of each wave that has come within its warning, and chooses its direction.
    pub(super) fn announce(&mut self, clock: Ticks, search: &SpawnSearch, events: &mut Vec<Event>) {
        let tuning = search.context.tuning;
        for (index, rush) in tuning.rushes.iter().enumerate() {
            for due in rush.waves_in(clock..=clock.saturating_add(rush.warning), &tuning.director) {
                if self.waves.iter().all(|wave| (wave.rush, wave.due) != (Some(index), due)) {
                    let plan = if self.stream.unit() < rush.chance { Plan::Undecided } else { Plan::CalledOff };
                    self.waves.push(Wave { plan, ..Wave::new(rush, Some(index), due) });
                }
            }
        }
        for wave in self.waves.iter_mut().filter(|wave| wave.due.saturating_sub(clock).is_multiple_of(STEER_EVERY)) {
            wave.steer(search);
        }
        for wave in self.waves.iter_mut().filter(|wave| wave.plan == Plan::Undecided) {
            wave.plan = wave.choose_heading(search, self.stream.unit()).map_or(Plan::CalledOff, Plan::Heading);
            events.extend((wave.plan != Plan::CalledOff).then_some(Event::RushAnnounced));
        }
    }

    pub(super) fn take_due(&mut self, clock: Ticks) -> Vec<Wave> {
        self.waves.extract_if(.., |wave| wave.due <= clock).collect()
    }
}
