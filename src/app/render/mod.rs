//! Draws the game as one list of quads: the scenery and all that moves, in metres, and then the interface.

mod actors;
mod batch;
mod effects;
mod font;
mod gpu;
mod lens;
mod lighting;
mod scenery;
pub mod sprites;
mod things;
mod tint;

pub use batch::Batch;
pub use effects::Effects;
pub use font::{Align, Style};
pub use lens::Lens;
pub use things::door_color;
pub use tint::Tint;

use crate::geometry::Vec2;
use crate::sim::Sim;
use gpu::Gpu;
use scenery::Scenery;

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
        self.place(self.sim.state().astronaut.at, self.sim.state().astronaut.step)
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

pub struct Renderer {
    gpu: Gpu,
    scenery: Scenery,
    /// How many quads at the start of `world` are scenery, which stays from frame to frame.
    scenery_count: usize,
    /// In metres. Whatever is added after `draw_world` goes on top.
    pub world: Batch,
    actors: actors::Actors,
}

impl Renderer {
    pub fn new() -> Result<Self, String> {
        let (scenery, scenery_count, world, actors) = Default::default();
        Ok(Self { gpu: Gpu::new()?, scenery, scenery_count, world, actors })
    }

    pub fn warm_up(&self) {
        self.gpu.make_mipmaps();
    }

    /// Effects go under the actors, so that none can hide an enemy or an attack.
    pub fn draw_world(&mut self, moment: Moment, lens: &Lens, effects: &Effects) {
        if self.scenery.refresh(&mut self.world, moment.sim, lens.bounds()) {
            self.scenery_count = self.world.count();
        }
        self.world.truncate(self.scenery_count);
        effects.draw_remains(&mut self.world, lens);
        things::draw(&mut self.world, moment, lens);
        effects.draw(&mut self.world, lens);
        self.actors.draw(&mut self.world, moment, lens, effects);
    }

    /// `interface` is in units of which the window is `interface_size` across.
    pub fn present(&mut self, lens: &Lens, interface: &Batch, interface_size: Vec2) {
        let split = self.world.count();
        self.world.append(interface);
        self.gpu.draw(
            self.world.quads(),
            [(0..split, lens.projection()), (split..self.world.count(), lens.flat_projection(interface_size))],
        );
    }
}
