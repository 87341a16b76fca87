//! Chooses a heading by imagining a short run, with one turn in it, in each direction. Like a person at a keyboard,
//! it has eight directions and decides only a few times a second.

use super::dangers::{self, AWARENESS, Danger, STRIDE};
use super::skill::Skill;
use super::travel::Way;
use super::walk_on_map;
use crate::geometry::{Vec2, direction};
use crate::nav::{Footprint, Layer, Space};
use crate::sim::{Body, Button, Command, Interaction, Sim};
use std::sync::LazyLock;

/// The run is imagined in strides: so many before the turn, and so many after.
const LEGS: [u32; 2] = [2, 5];
/// How much less each stride counts than the one before.
const FORESIGHT: f32 = 0.85;
const DANGER_COST: f32 = 5.0;
/// For each stride spent against a wall, and for a run that ends facing one.
const BLOCKED_COST: f32 = 0.8;
const DEAD_END_COST: f32 = 1.0;
const TURNING_COST: f32 = 0.3;

static HEADINGS: LazyLock<[Vec2; 8]> = LazyLock::new(|| std::array::from_fn(|index| direction(45.0 * index as f32)));

#[derive(Clone)]
struct Lookahead<'a> {
    space: &'a Space,
    footprint: Footprint,
    stride: f32,
    at: Vec2,
    dangers: Vec<Danger>,
    importance: f32,
    cost: f32,
}

/// Between decisions in a fight, it keeps the same keys down.
pub(super) fn coast(sim: &Sim, skill: Skill) -> Option<Command> {
    let (state, astronaut) = (sim.state(), &sim.astronaut());
    let is_near = |body: &Body| body.is_engaged && body.at.distance_squared(astronaut.at) < AWARENESS * AWARENESS;
    let is_coasting = !state.departure.tick.is_multiple_of(skill.reaction) && state.visit.bodies.count(is_near) > 0;
    is_coasting.then(|| walk_on_map(sim, astronaut.wish))
}

/// Follows `way` as far as danger allows. `resolve` is how much that matters.
pub(super) fn command(sim: &Sim, skill: Skill, way: Option<Way>, resolve: f32) -> Command {
    let (wanted, now) = (way.map_or(Vec2::ZERO, |way| way.heading), Lookahead::new(sim, skill));
    let last = sim.astronaut().wish;
    let mut best = (f32::MAX, wanted);
    for heading in [wanted].into_iter().chain(*HEADINGS).filter(|_| !now.dangers.is_empty()) {
        let preference = TURNING_COST * (1.0 - heading.dot(last)) + resolve * (1.0 - heading.dot(wanted));
        let Some(first) = Lookahead { cost: preference, ..now.clone() }.run(heading, LEGS[0], best.0) else { continue };
        for turn in [0, 1, 7, 2, 6].map(|eighths| HEADINGS[eighths].rotate(heading)) {
            let second = first.clone().run(turn, LEGS[1], best.0).map(|run| run.cost + run.dead_end_cost(turn));
            best = second.filter(|&cost| cost < best.0).map_or(best, |cost| (cost, heading));
        }
    }
    let command = walk_on_map(sim, best.1);
    if is_errand_at_hand(sim, way) { command.pressing(Button::Interact) } else { command }
}

/// Whether E would now do the errand, or open a chest that happens to be nearer.
fn is_errand_at_hand(sim: &Sim, way: Option<Way>) -> bool {
    let is_unopened = |thing| matches!(thing, Interaction::Chest(index) if sim.loot().chests[index].is_unopened());
    sim.in_reach()
        .first()
        .is_some_and(|&(thing, _)| is_unopened(thing) || way.is_some_and(|way| way.errand == Some(thing)))
}

impl<'a> Lookahead<'a> {
    fn new(sim: &'a Sim, skill: Skill) -> Self {
        let (state, tuning) = (sim.state(), sim.tuning());
        // It dodges only where its enemies can follow, so it never hides in a doorway.
        let layer = match sim.whereabouts() {
            place if place.is_on_threshold => Layer::Walker,
            place if place.is_dynamic() => Layer::Crowd,
            _ => Layer::Guard,
        };
        Self {
            space: sim.nav().space(),
            footprint: Footprint { layer, radius: tuning.astronaut.radius },
            stride: tuning.astronaut.speed * (1.0 + state.departure.inventory.bonuses(tuning).speed) * STRIDE,
            at: state.departure.astronaut.at,
            dangers: dangers::watched(sim, skill),
            importance: 1.0,
            cost: 0.0,
        }
    }

    /// `None` as soon as it costs more than `limit`.
    fn run(mut self, heading: Vec2, strides: u32, limit: f32) -> Option<Self> {
        for _ in 0..strides {
            let from = self.at;
            self.at = self.space.slide(self.footprint, from, heading * self.stride);
            let unease: f32 = self.dangers.iter_mut().map(|danger| danger.advance(self.at)).sum();
            self.cost += self.importance
                * (DANGER_COST * unease
                    + BLOCKED_COST * (heading.length() - from.distance(self.at) / self.stride.max(0.01)));
            self.importance *= FORESIGHT;
            if self.cost >= limit {
                return None;
            }
        }
        Some(self)
    }

    fn dead_end_cost(&self, heading: Vec2) -> f32 {
        const ROOM_TO_RUN: f32 = 4.0;
        let is_blocked = |eighths: &usize| {
            !self.space.can_sweep(self.footprint, self.at, self.at + HEADINGS[*eighths].rotate(heading) * ROOM_TO_RUN)
        };
        DEAD_END_COST * [0, 1, 7].into_iter().filter(is_blocked).count() as f32
    }
}
