//! Chooses a heading by imagining a short run in each direction. Like a person at a keyboard, it has eight
//! directions and needs a moment to react.

use super::travel::Way;
use super::walk_on_map;
use crate::geometry::{TICK_SECONDS, Ticks, Vec2, direction, nearest_on_segment};
use crate::nav::{Footprint, Layer};
use crate::sim::{Attack, Body, Button, Command, Interaction, Sim, Stance};
use std::sync::LazyLock;

/// The moments of the run that are judged, in seconds, and how much each counts.
const MOMENTS: [(f32, f32); 3] = [(0.12, 3.0), (0.35, 1.5), (0.7, 0.6)];
/// A gap smaller than this feels dangerous.
const COMFORT: f32 = 1.2;
const AWARENESS: f32 = 8.0;
/// How far ahead it looks for room to keep running, in metres, longest first.
const PROBES: [f32; 4] = [6.0, 3.5, 1.8, 0.6];
const CRAMPED_COST: f32 = 3.0;
const REACTION: Ticks = 12;
const TURNING_COST: f32 = 0.6;

static HEADINGS: LazyLock<[Vec2; 8]> = LazyLock::new(|| std::array::from_fn(|index| direction(45.0 * index as f32)));

struct Chaser {
    at: Vec2,
    /// The distance between centres at which it hurts.
    reach: f32,
    speed: f32,
    weight: f32,
}

/// A shot or a charge, which keeps to its line.
struct Missile {
    at: Vec2,
    velocity: Vec2,
    reach: f32,
    weight: f32,
}

/// Between decisions in a fight, it keeps the same keys down.
pub(super) fn coast(sim: &Sim) -> Option<Command> {
    let (state, astronaut) = (sim.state(), &sim.state().astronaut);
    let is_near = |body: &Body| body.is_engaged && body.at.distance_squared(astronaut.at) < AWARENESS * AWARENESS;
    let is_coasting = !state.departure.tick.is_multiple_of(REACTION) && state.bodies.count(is_near) > 0;
    is_coasting.then(|| walk_on_map(sim, astronaut.velocity.normalize_or_zero()))
}

/// Follows `way` as far as danger allows. `resolve` is how much that matters.
pub(super) fn command(sim: &Sim, way: Option<Way>, resolve: f32) -> Command {
    // It dodges only where its enemies can follow, so it never hides in a doorway.
    let layer = match sim.whereabouts() {
        place if place.is_on_threshold => Layer::Walker,
        place if place.is_dynamic() => Layer::Crowd,
        _ => Layer::Guard,
    };
    let (state, footprint) = (sim.state(), Footprint { layer, radius: sim.tuning().astronaut.radius });
    let (at, speed) =
        (state.astronaut.at, sim.tuning().astronaut.speed * (1.0 + state.inventory.bonuses(sim.tuning()).speed));
    let (chasers, missiles) = dangers(sim);
    let wanted = way.map_or(Vec2::ZERO, |way| way.heading);
    let mut best = (f32::MAX, wanted);
    if !(chasers.is_empty() && missiles.is_empty()) {
        let last = state.astronaut.velocity / speed.max(0.1);
        for heading in [wanted, Vec2::ZERO].into_iter().chain(*HEADINGS) {
            let mut cost = TURNING_COST * (1.0 - heading.dot(last)) + resolve * (1.0 - heading.dot(wanted));
            if cost >= best.0 {
                continue;
            }
            let room = match way {
                Some(way) if heading == wanted && way.stretch > 0.0 => PROBES[0],
                _ if heading == Vec2::ZERO => 0.0,
                _ => PROBES
                    .into_iter()
                    .find(|&length| sim.nav().space().can_sweep(footprint, at, at + heading * length))
                    .unwrap_or(0.0),
            };
            cost += CRAMPED_COST * (1.0 - room / PROBES[0]);
            for (time, weight) in MOMENTS {
                cost += weight * danger(at + heading * room.min(speed * time), time, &chasers, &missiles);
            }
            if cost < best.0 {
                best = (cost, heading);
            }
        }
    }
    let command = walk_on_map(sim, best.1);
    if is_errand_at_hand(sim, way) { command.pressing(Button::Interact) } else { command }
}

/// Whether E would now do the errand, or open a chest that happens to be nearer.
fn is_errand_at_hand(sim: &Sim, way: Option<Way>) -> bool {
    let is_unopened =
        |thing| matches!(thing, Interaction::Chest(index) if sim.state().chests.placed[index].is_unopened());
    sim.in_reach()
        .first()
        .is_some_and(|&(thing, _)| is_unopened(thing) || way.is_some_and(|way| way.errand == Some(thing)))
}

fn danger(at: Vec2, time: f32, chasers: &[Chaser], missiles: &[Missile]) -> f32 {
    let unease = |gap: f32| if gap < COMFORT { (COMFORT - gap) * (COMFORT - gap) } else { 0.0 };
    let chased: f32 =
        chasers.iter().map(|body| body.weight * unease(body.at.distance(at) - body.reach - body.speed * time)).sum();
    let shot = |missile: &Missile| {
        let path = [0.5, 1.2].map(|share| missile.at + missile.velocity * time * share);
        missile.weight * unease(nearest_on_segment(path[0], path[1], at).distance(at) - missile.reach + COMFORT / 2.0)
    };
    chased + missiles.iter().map(shot).sum::<f32>()
}

fn dangers(sim: &Sim) -> (Vec<Chaser>, Vec<Missile>) {
    const CHARGE_SPEED: f32 = 20.0;
    let (state, tuning) = (sim.state(), sim.tuning());
    let (at, radius) = (state.astronaut.at, tuning.astronaut.radius);
    let (mut chasers, mut missiles) = (Vec::new(), Vec::new());
    state.bodies.each_with_parts(|body, _, _, fighter| {
        if !body.is_engaged {
            return;
        }
        let (reach, weight) = (
            body.radius + radius + fighter.map_or(tuning.combat.touch, |_| tuning.combat.swing_reach),
            body.damage / 10.0,
        );
        if body.at.distance_squared(at) < AWARENESS * AWARENESS {
            chasers.push(Chaser { at: body.at, reach, speed: body.speed, weight });
        }
        let lane = match fighter.map(|fighter| fighter.stance) {
            Some(Stance::WindingUp { attack: Attack::Charge, aim, .. }) => Some(aim),
            Some(Stance::Charging { step, .. }) => step.try_normalize(),
            _ => None,
        };
        missiles.extend(lane.map(|aim| Missile {
            at: body.at,
            velocity: aim * CHARGE_SPEED,
            reach,
            weight: 4.0 * weight,
        }));
    });
    let bolts = state.combat.bolts.iter().filter(|bolt| bolt.at.distance(at) < AWARENESS);
    missiles.extend(bolts.map(|bolt| Missile {
        at: bolt.at,
        velocity: bolt.step / TICK_SECONDS,
        reach: bolt.radius + radius,
        weight: bolt.damage,
    }));
    (chasers, missiles)
}
