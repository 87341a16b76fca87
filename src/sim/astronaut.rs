use super::enemies::Bodies;
use super::inventory::Bonuses;
use crate::geometry::{TICK_SECONDS, Ticks, Vec2};
use crate::nav::{Footprint, Layer, Space};
use crate::zone::AstronautTuning;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Astronaut {
    pub at: Vec2,
    /// How far the last tick moved them.
    pub step: Vec2,
    /// What their legs are trying to do, whatever is in the way.
    pub velocity: Vec2,
    /// The last command's direction on the map. Bots read it, having no memory of their own.
    #[serde(default)]
    pub wish: Vec2,
    #[serde(serialize_with = "super::digest::left_out")]
    pub facing: Vec2,
    pub hp: f32,
    pub oxygen: Ticks,
    /// Melee protection left.
    pub protection: Ticks,
}

pub(super) struct Surroundings<'a> {
    pub space: &'a Space,
    pub bodies: &'a Bodies,
    /// In a doorway every body gives way, so that none can plug it.
    pub all_yield: bool,
}

struct Obstacle {
    at: Vec2,
    /// The distance between centres at which they touch.
    reach: f32,
    yields: bool,
}

pub fn walker(tuning: &AstronautTuning) -> Footprint {
    Footprint { layer: Layer::Walker, radius: tuning.radius }
}

impl Astronaut {
    pub(super) fn new(at: Vec2, tuning: &AstronautTuning) -> Self {
        Self {
            at,
            step: Vec2::ZERO,
            velocity: Vec2::ZERO,
            wish: Vec2::ZERO,
            facing: Vec2::X,
            hp: tuning.hp,
            oxygen: tuning.oxygen,
            protection: 0,
        }
    }

    /// `wish` is on the map's axes, and 1 long for full speed. Nothing else ever moves the astronaut.
    pub(super) fn walk(&mut self, wish: Vec2, bonuses: Bonuses, around: &Surroundings, tuning: &AstronautTuning) {
        let speed = tuning.speed * (1.0 + bonuses.speed);
        let (change, most) =
            (wish * speed - self.velocity, speed * TICK_SECONDS / tuning.acceleration_time.max(TICK_SECONDS));
        self.velocity = if change.length() <= most { wish * speed } else { self.velocity + change.normalize() * most };
        self.facing = self.velocity.try_normalize().unwrap_or(self.facing);
        self.wish = wish;
        let start = self.at;
        if self.velocity != Vec2::ZERO {
            let step = self.velocity * TICK_SECONDS;
            let obstacles = self.obstacles(step.length(), around, tuning);
            let shoulder = tuning.shoulder_speed * speed * TICK_SECONDS;
            let end = around.space.slide(walker(tuning), start, self.past(&obstacles, step, shoulder));
            let is_entered = |body: &Obstacle| end.distance(body.at) < start.distance(body.at).min(body.reach) - 0.01;
            if !obstacles.iter().any(|body| !body.yields && is_entered(body)) {
                self.at = end;
            }
        }
        self.step = self.at - start;
    }

    fn obstacles(&self, stride: f32, around: &Surroundings, tuning: &AstronautTuning) -> Vec<Obstacle> {
        let mut obstacles = Vec::new();
        around.bodies.each(|body| {
            let reach = body.radius + tuning.radius;
            if body.is_engaged && body.at.distance_squared(self.at) < (reach + stride) * (reach + stride) {
                obstacles.push(Obstacle { at: body.at, reach, yields: body.yields || around.all_yield });
            }
        });
        obstacles
    }

    /// The step, slid around bodies that stand firm and slowed by those that yield.
    fn past(&self, obstacles: &[Obstacle], mut step: Vec2, shoulder: f32) -> Vec2 {
        for body in obstacles {
            let toward = (body.at - self.at).normalize_or_zero();
            let allowed = (body.at.distance(self.at) - body.reach).max(if body.yields { shoulder } else { 0.0 });
            step -= toward * (step.dot(toward) - allowed).max(0.0);
        }
        step
    }

    /// Returns the health that was really lost.
    pub(super) fn lose(&mut self, damage: f32) -> f32 {
        // Sixtieths of a point do not add up exactly, and a crumb of health would outlast the last of them.
        let lost = if damage > self.hp - 1e-3 { self.hp } else { damage };
        self.hp -= lost;
        lost
    }

    /// Uses a tick of oxygen. Returns the damage that going without it does in this tick.
    pub(super) fn breathe(&mut self, tuning: &AstronautTuning) -> f32 {
        let had_some = self.oxygen > 0;
        self.oxygen = self.oxygen.saturating_sub(1);
        if had_some { 0.0 } else { tuning.suffocation * TICK_SECONDS }
    }
}
