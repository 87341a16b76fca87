//! A replay being watched.

use crate::playtest::{RecordingError, Replay, Second};

const SPEEDS: [f64; 7] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];

pub struct Viewer {
    pub replay: Replay,
    pub is_playing: bool,
    speed: usize,
    /// From one step to another, the schedule row in force, or `None` while the clock was stopped.
    pub phases: Vec<(u32, u32, Option<usize>)>,
    /// The steps by which the astronaut has come into another zone, to the second.
    pub crossings: Vec<u32>,
}

impl Viewer {
    pub fn new(replay: Replay) -> Self {
        let mut phases: Vec<(u32, u32, Option<usize>)> = Vec::new();
        for (step, second) in replay.recording().seconds() {
            let zone = replay.sim().zones().in_folder(&second.zone).filter(|_| second.is_dynamic);
            let phase = zone.map(|zone| zone.tuning.phase_at(second.threat));
            match phases.last_mut() {
                Some((_, end, same)) if *same == phase => *end = step,
                last => {
                    let start = last.map_or(0, |(_, end, _)| *end);
                    phases.push((start, step, phase));
                }
            }
        }
        let seconds = Vec::from_iter(replay.recording().seconds());
        let crossings = seconds.array_windows().filter(|[a, b]| a.1.zone != b.1.zone).map(|[_, b]| b.0).collect();
        Self { replay, is_playing: true, speed: 2, phases, crossings }
    }

    pub fn speed(&self) -> f64 {
        SPEEDS[self.speed]
    }

    pub(super) fn change_speed(&mut self, steps: i32) {
        self.speed = self.speed.saturating_add_signed(steps as isize).min(SPEEDS.len() - 1);
    }

    /// Returns whether it moved.
    pub(super) fn seek(&mut self, step: u32) -> Result<bool, RecordingError> {
        let has_moved = step != self.replay.step();
        self.replay.seek(step).map(|()| has_moved)
    }

    /// At the end it starts again, and returns true.
    pub(super) fn toggle_playback(&mut self) -> Result<bool, RecordingError> {
        self.is_playing = !self.is_playing || self.is_at_end();
        if self.is_at_end() { self.seek(0) } else { Ok(false) }
    }

    /// The figures of each whole second up to this step.
    pub fn seconds_seen(&self) -> impl Iterator<Item = &Second> {
        let earlier = self.replay.recording().seconds().take_while(|&(step, _)| step <= self.replay.step());
        earlier.map(|(_, second)| second).filter(|second| !second.is_partial)
    }

    pub fn is_at_end(&self) -> bool {
        self.replay.step() >= self.replay.length()
    }
}
