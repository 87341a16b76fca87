//! Plays a recording back, from any point.

use super::{Entry, Recording, RecordingError};
use crate::geometry::{Ticks, clock_text};
use crate::save::state_hash;
use crate::sim::{Event, Sim};
use crate::zone::ZoneSet;
use std::fmt;
use std::sync::Arc;

pub struct Replay {
    recording: Recording,
    /// With none, play is compared with each save.
    has_hashes: bool,
    sim: Sim,
    step: u32,
    next_entry: usize,
    /// The first place where this build's play was seen to differ from what was recorded.
    mismatch: Option<Mismatch>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mismatch {
    pub step: Ticks,
}

impl fmt::Display for Mismatch {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let second = self.step.div_ceil(60);
        write!(out, "play differs from the recording at second {second} ({})", clock_text(second * 60))
    }
}

impl Replay {
    pub fn new(recording: Recording) -> Result<Self, RecordingError> {
        let sim = Sim::resume(load_zones(&recording, 0)?, recording.save_at(0)?.state, false);
        let mut replay =
            Self { has_hashes: recording.has_hashes(), recording, sim, step: 0, next_entry: 1, mismatch: None };
        replay.run_entries(true)?;
        Ok(replay)
    }

    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    /// For the window, which shows it without a pause at each crossing.
    pub fn prepare_a_zone(&mut self) {
        self.sim.prepare_a_zone();
    }

    pub fn sim(&self) -> &Sim {
        &self.sim
    }

    pub fn step(&self) -> u32 {
        self.step
    }

    pub fn length(&self) -> u32 {
        self.recording.commands.len() as u32
    }

    pub fn mismatch(&self) -> Option<Mismatch> {
        self.mismatch
    }

    /// Whether the play between its saves may not be what the tester saw.
    pub fn may_differ(&self) -> bool {
        self.mismatch.is_some() || self.recording.header.build != crate::BUILD
    }

    /// Plays one tick. At the end, nothing happens.
    pub fn advance(&mut self) -> Result<Vec<Event>, RecordingError> {
        self.play(true)
    }

    /// Plays to the end, or to the first second that differs.
    pub fn verify(&mut self) -> Result<Option<Mismatch>, RecordingError> {
        while self.step < self.length() && self.mismatch.is_none() {
            self.advance()?;
        }
        Ok(self.mismatch)
    }

    pub fn seek(&mut self, step: u32) -> Result<(), RecordingError> {
        let (step, entries) = (step.min(self.length()), &self.recording.entries);
        let index = entries.iter().rposition(|(at, entry)| *at <= step && matches!(entry, Entry::Save(_))).unwrap_or(0);
        if step < self.step || index >= self.next_entry {
            self.restore(index)?;
            self.run_entries(false)?;
        }
        while self.step < step {
            self.play(false)?;
        }
        Ok(())
    }

    fn play(&mut self, checks: bool) -> Result<Vec<Event>, RecordingError> {
        let Some(&command) = self.recording.commands.get(self.step as usize) else { return Ok(Vec::new()) };
        let mut events = self.sim.step(command);
        self.step += 1;
        events.extend(self.run_entries(checks)?);
        Ok(events)
    }

    fn run_entries(&mut self, checks: bool) -> Result<Vec<Event>, RecordingError> {
        let mut events = Vec::new();
        while let Some((_, entry)) = self.recording.entries.get(self.next_entry).filter(|(step, _)| *step <= self.step)
        {
            self.next_entry += 1;
            let matches = match entry {
                Entry::Action(action) => self.sim.apply(action).map(|more| events.extend(more)).is_ok(),
                Entry::Hash(hash) => !checks || *hash == state_hash(self.sim.state()),
                Entry::Save(_) if self.mismatch.is_some() || !self.has_hashes => {
                    let played = state_hash(self.sim.state());
                    self.restore(self.next_entry - 1)?;
                    played == state_hash(self.sim.state())
                }
                _ => true,
            };
            if !matches {
                self.mismatch.get_or_insert(Mismatch { step: self.step });
            }
        }
        Ok(events)
    }

    fn restore(&mut self, index: usize) -> Result<(), RecordingError> {
        let save = self.recording.save_at(index)?;
        if save.is_from(self.sim.zones()) {
            self.sim.restore(save.state);
        } else {
            self.sim = Sim::resume(load_zones(&self.recording, index)?, save.state, false);
        }
        (self.step, self.next_entry) = (self.recording.entries[index].0, index + 1);
        Ok(())
    }
}

fn load_zones(recording: &Recording, entries: usize) -> Result<Arc<ZoneSet>, RecordingError> {
    ZoneSet::load_stored(recording.zone_after(entries)?)
        .map(Arc::new)
        .map_err(|error| RecordingError::Damaged(error.to_string()))
}
