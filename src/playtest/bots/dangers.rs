//! What a bot sees coming, and how it imagines each thing moving.

use super::chance::dice;
use super::skill::Skill;
use crate::geometry::{TICK_SECONDS, Vec2, direction, nearest_on_segment};
use crate::sim::{Attack, Body, Fighter, Sim, Stance};
use crate::zone::{Burst, Volley};

/// A person watches only so far off.
pub(super) const AWARENESS: f32 = 8.0;
/// The seconds in one stride of an imagined run.
pub(super) const STRIDE: f32 = 0.125;
/// A gap smaller than this feels dangerous.
const COMFORT: f32 = 1.0;
const CHARGE_SPEED: f32 = 20.0;

#[derive(Clone, Copy)]
pub(super) struct Danger {
    at: Vec2,
    /// The distance between centres at which it hurts.
    reach: f32,
    weight: f32,
    motion: Motion,
}

/// Per stride.
#[derive(Clone, Copy)]
enum Motion {
    Chasing(f32),
    Straight(Vec2),
}

impl Danger {
    /// Moves it one stride. Returns how bad that is for an astronaut here.
    pub fn advance(&mut self, astronaut: Vec2) -> f32 {
        let from = self.at;
        let distance = match self.motion {
            Motion::Chasing(step) => {
                let distance = from.distance(astronaut).max(1e-3);
                self.at += (astronaut - from) * (step / distance).min(1.0);
                distance - step
            }
            Motion::Straight(step) => {
                self.at += step;
                nearest_on_segment(from, self.at, astronaut).distance(astronaut) + COMFORT / 2.0
            }
        };
        let closeness = (1.0 - (distance - self.reach) / COMFORT).clamp(0.0, 1.5);
        self.weight * closeness * closeness
    }
}

pub(super) fn watched(sim: &Sim, skill: Skill) -> Vec<Danger> {
    let (at, radius, mut dangers) = (sim.astronaut().at, sim.tuning().astronaut.radius, Vec::new());
    let mut warnings = Vec::new();
    sim.bodies().each_with::<(Option<&Fighter>, Option<&Volley>, Option<&Burst>)>(|body, (fighter, volley, burst)| {
        if body.is_engaged {
            let stance = fighter.map(|fighter| fighter.stance).filter(|stance| is_noticed(stance, skill));
            dangers.extend(of_body(body, stance, sim, skill));
            let stance = stance.filter(|_| skill.reads_every_sign);
            warnings.extend(stance.map_or(Vec::new(), |stance| of_warning(body, stance, volley, burst, radius)));
        }
    });
    for shot in sim.state().visit.combat.enemy_shots.iter().filter(|shot| shot.at.distance(at) < AWARENESS) {
        let motion = Motion::Straight(shot.step * (STRIDE / TICK_SECONDS));
        dangers.push(Danger { at: shot.at, reach: shot.radius + radius, weight: shot.damage / 4.0, motion });
    }
    // A warning catches the eye, however many bodies are nearer.
    let mut watched =
        [nearest(dangers, at, skill.most_watched), nearest(warnings, at, skill.most_watched / 2)].concat();
    for (index, danger) in (0..).zip(&mut watched).filter(|_| skill.misjudgement > 0.0) {
        danger.at += (2.0 * dice(sim, [sim.state().departure.tick, index]) - 1.0) * skill.misjudgement;
    }
    watched
}

fn is_noticed(stance: &Stance, skill: Skill) -> bool {
    !matches!(stance, Stance::WindingUp { left, of, .. } if of.saturating_sub(*left) < skill.notices_after)
}

fn nearest(mut dangers: Vec<Danger>, at: Vec2, most: usize) -> Vec<Danger> {
    dangers.sort_by(|a, b| a.at.distance_squared(at).total_cmp(&b.at.distance_squared(at)));
    dangers.truncate(most);
    dangers
}

/// The body itself, and the lane of its charge.
fn of_body(body: &Body, stance: Option<Stance>, sim: &Sim, skill: Skill) -> impl Iterator<Item = Danger> + use<> {
    let (tuning, weight) = (sim.tuning(), body.damage / 10.0);
    let gap = if body.is_dynamic { tuning.combat.touch } else { tuning.combat.swing_reach };
    let reach = body.radius + tuning.astronaut.radius + gap;
    let motion = if body.is_passing && skill.reads_every_sign {
        Motion::Straight(body.step * (STRIDE / TICK_SECONDS))
    } else {
        Motion::Chasing(body.speed * STRIDE)
    };
    let is_near = body.at.distance_squared(sim.astronaut().at) < AWARENESS * AWARENESS;
    let lane = match stance {
        Some(Stance::WindingUp { attack: Attack::Charge, aim, .. }) => Some(aim),
        Some(Stance::Charging { step, .. }) => step.try_normalize(),
        _ => None,
    };
    let lane = lane.map(|aim| Danger {
        at: body.at,
        reach,
        weight: 2.0 * weight,
        motion: Motion::Straight(aim * CHARGE_SPEED * STRIDE),
    });
    is_near.then_some(Danger { at: body.at, reach, weight, motion }).into_iter().chain(lane)
}

fn of_warning(body: &Body, stance: Stance, volley: Option<&Volley>, burst: Option<&Burst>, radius: f32) -> Vec<Danger> {
    let Stance::WindingUp { attack, aim, .. } = stance else { return Vec::new() };
    match (attack, volley, burst) {
        (Attack::Volley, Some(volley), _) if volley.is_aimed() => {
            let shot = |angle: f32| Motion::Straight(aim.rotate(direction(angle)) * volley.speed * STRIDE);
            let (reach, weight) = (volley.radius + radius, volley.damage / 10.0);
            volley.angles().map(|angle| Danger { at: body.at, reach, weight, motion: shot(angle) }).collect()
        }
        // Two rings, so that a stride outward is a gain even deep inside.
        (Attack::Burst, _, Some(burst)) => {
            let ring = |share: f32| Danger {
                at: body.at,
                reach: share * burst.radius,
                weight: burst.damage / 10.0,
                motion: Motion::Chasing(0.0),
            };
            vec![ring(1.0), ring(0.5)]
        }
        _ => Vec::new(),
    }
}
