use crate::geometry::Vec2;
use crate::sim::Sim;

/// The instant between two ticks that a frame shows.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub sim: &'a Sim,
    /// The share of the last tick that has not been shown yet.
    pub lag: f32,
    /// Real seconds, for what blinks and pulses even in a pause.
    pub time: f32,
}

impl Moment<'_> {
    /// Where something that has just moved by `step` is drawn.
    pub fn place(&self, at: Vec2, step: Vec2) -> Vec2 {
        at - step * self.lag
    }

    pub fn astronaut(&self) -> Vec2 {
        self.place(self.sim.astronaut().at, self.sim.astronaut().step)
    }

    pub fn tick(&self) -> f32 {
        self.sim.state().departure.tick as f32 - self.lag
    }
}

/// From 0 to 1 and back, once for each whole number.
pub fn pulse(phase: f32) -> f32 {
    let ramp = (2.0 * phase.fract() - 1.0).abs();
    ramp * ramp * (3.0 - 2.0 * ramp)
}
