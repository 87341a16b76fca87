//! The camera belongs to the rules, because what it shows decides where enemies may be born.

use super::{Astronaut, Button, Command};
use crate::geometry::{Frame, TICK_SECONDS, Vec2, vec2, wrap_degrees};
use crate::zone::{CameraTuning, Tuning};
use serde::{Deserialize, Serialize};

/// A wider or taller window is letterboxed.
pub const WIDEST_ASPECT: f32 = 21.0 / 9.0;
const USUAL_ASPECT: f32 = 16.0 / 9.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Camera {
    center: Vec2,
    lead: Vec2,
    angle: f32,
    aspect: f32,
    is_resetting: bool,
}

impl Camera {
    pub(super) fn new(center: Vec2) -> Self {
        Self { center, lead: Vec2::ZERO, angle: 0.0, aspect: USUAL_ASPECT, is_resetting: false }
    }

    /// The rectangle on screen. It has the same area at every shape.
    pub fn view(&self, tuning: &CameraTuning) -> Frame {
        let stretch = (self.aspect() / USUAL_ASPECT).sqrt();
        Frame::new(self.center, vec2(tuning.width * stretch, tuning.height / stretch), self.angle)
    }

    pub fn aspect(&self) -> f32 {
        self.aspect.clamp(1.0 / WIDEST_ASPECT, WIDEST_ASPECT)
    }

    pub(super) fn resize(&mut self, aspect: f32) {
        if aspect.is_finite() {
            self.aspect = aspect.clamp(1.0 / WIDEST_ASPECT, WIDEST_ASPECT);
        }
    }

    pub(super) fn set_angle(&mut self, degrees: f32) {
        self.angle = wrap_degrees(degrees);
    }

    pub(super) fn jump_to(&mut self, center: Vec2) {
        (self.center, self.lead) = (center, Vec2::ZERO);
    }

    pub(super) fn follow(&mut self, command: Command, astronaut: &Astronaut, tuning: &Tuning) {
        let ease = TICK_SECONDS / tuning.camera.follow_time.max(TICK_SECONDS);
        self.is_resetting = command.turn() == 0.0 && (self.is_resetting || command.presses(Button::ResetCamera));
        if !self.is_resetting {
            self.set_angle(self.angle + command.turn());
        } else if self.angle.abs() > 0.2 {
            self.angle *= 0.85;
        } else {
            (self.angle, self.is_resetting) = (0.0, false);
        }
        let pace = astronaut.step / (tuning.astronaut.speed.max(0.1) * TICK_SECONDS);
        // The lead eases more slowly than the centre, or each change of key would jerk the view.
        self.lead = settle(self.lead, pace.clamp_length_max(1.0) * tuning.camera.lead, ease / 2.0);
        self.center = settle(self.center, astronaut.at + self.lead, ease);
    }
}

fn settle(value: Vec2, goal: Vec2, ease: f32) -> Vec2 {
    if value.distance_squared(goal) < 1e-6 { goal } else { value + (goal - value) * ease }
}
