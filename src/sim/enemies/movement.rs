//! Moves the crowd. A body gives way to those with less far to go, so pressure never builds up into a blob, and the
//! one in front can always move, so doors never jam. Only head on does size decide instead.

use super::body::Urge;
use super::neighbours::Neighbours;
use super::{Bodies, Body, Contact, Fighter, Stance};
use crate::geometry::Vec2;
use crate::nav::{Footprint, Layer, Space};
use crate::sim::TickContext;
use crate::sim::routes::Routes;
use std::hint::select_unpredictable;

/// The gap that bodies like to keep.
const ELBOW_ROOM: f32 = 0.06;
/// Bodies further apart than this cannot meet within a tick.
const LOOK_AHEAD: f32 = 0.12;
/// The share of an overlap that is undone in a tick.
const SPRING: f32 = 0.6;
/// How much more readily a body is moved aside by one that has the right of way.
const DEFERENCE: f32 = 3.0;
const TURN_EASE: f32 = 0.2;
/// What is left of a step that turns back on the last one. A squeezed body would otherwise shiver.
const REBOUND: f32 = 0.25;
const UNSTOPPABLE: f32 = -1.0;
/// A body of this rank or lower charges or passes. It throws the crowd aside, and nothing puts it off its line.
pub(super) const HEADLONG: f32 = -1000.0;

#[derive(Clone, Copy)]
struct Mover {
    at: Vec2,
    radius: f32,
    layer: Layer,
    /// The lower, the more right of way.
    rank: f32,
    is_on_detour: bool,
    step: Vec2,
    last_step: Vec2,
    /// Movement forced on it by overlaps.
    shove: Vec2,
}

impl Mover {
    /// A large body may have to go against the stream that heads for a gap too narrow for it. If it gave way, they
    /// would press it into that gap like a cork.
    #[inline]
    fn has_right_of_way_over(&self, other: &Self) -> bool {
        let overrules = |large: &Self, small: &Self| {
            (large.radius > small.radius) & large.is_on_detour & (small.rank > 0.0) & (large.step.dot(small.step) < 0.0)
        };
        overrules(self, other) | ((self.rank <= other.rank) & !overrules(other, self))
    }
}

#[derive(Clone, Copy)]
struct Limit {
    mover: u32,
    toward: Vec2,
    most: f32,
}

/// Working space, kept between ticks only to save allocating it.
#[derive(Clone, Default)]
pub(in crate::sim) struct Movement {
    movers: Vec<Mover>,
    limits: Vec<Limit>,
    neighbours: Neighbours,
}

impl Movement {
    pub fn run(&mut self, context: &TickContext, routes: &Routes, bodies: &mut Bodies) {
        self.movers.clear();
        self.limits.clear();
        bodies.update::<(&mut Body, Option<&Contact>, Option<&Fighter>)>(|_, (body, contact, fighter)| {
            if body.is_engaged {
                self.movers.push(intend(context, routes, body, contact, fighter));
            }
        });
        self.meet_neighbours();
        self.meet_astronaut(context);
        self.keep_to_limits();
        self.keep_off_solids(context.nav.space());
        let mut movers = self.movers.iter();
        bodies.update::<&mut Body>(|_, body| {
            let Some(mover) = body.is_engaged.then(|| movers.next()).flatten() else { return };
            (body.step, body.at) = (mover.at - body.at, mover.at);
            body.distance.loosen(body.step.length());
        });
    }

    fn meet_neighbours(&mut self) {
        let discs = self.movers.iter().map(|mover| (mover.at, mover.radius + (ELBOW_ROOM + LOOK_AHEAD) / 2.0));
        for &[one, other] in self.neighbours.pairs(discs) {
            let is_ahead = self.movers[one as usize].has_right_of_way_over(&self.movers[other as usize]);
            let (front_index, back_index) = select_unpredictable(is_ahead, (one, other), (other, one));
            let (front, back) = (self.movers[front_index as usize], self.movers[back_index as usize]);
            // Those that run different ways pass through each other, or a ring would jam in its middle.
            if back.rank <= HEADLONG && front.step.dot(back.step) < 0.9 * front.step.length() * back.step.length() {
                continue;
            }
            let (toward, distance) = bearing(back.at, front.at);
            let gap = distance - front.radius - back.radius - ELBOW_ROOM;
            self.limits.push(Limit {
                mover: back_index,
                toward,
                most: positive(gap) + positive(front.last_step.dot(toward)),
            });
            let (front_mass, back_mass) = (DEFERENCE * front.radius * front.radius, back.radius * back.radius);
            let shove = toward * (SPRING * positive(-gap) / (front_mass + back_mass));
            if front.rank > HEADLONG || back.rank <= HEADLONG {
                self.movers[front_index as usize].shove += shove * back_mass;
            }
            self.movers[back_index as usize].shove -= shove * front_mass;
        }
    }

    fn meet_astronaut(&mut self, context: &TickContext) {
        let (astronaut, radius) = (context.astronaut.at, context.tuning.astronaut.radius);
        for (index, mover) in (0..).zip(&mut self.movers) {
            let reach = mover.radius + radius + 1.0;
            // A passing body runs through them, so that nobody can plug its way.
            if mover.at.distance_squared(astronaut) < reach * reach && mover.rank >= HEADLONG {
                let (toward, distance) = bearing(mover.at, astronaut);
                let gap = distance - mover.radius - radius;
                self.limits.push(Limit { mover: index, toward, most: positive(gap - 0.01) });
                mover.shove -= toward * positive(mover.shove.dot(toward) - gap);
            }
        }
    }

    /// Slides each step along what is in its way, then shortens any that sliding has turned into something else.
    fn keep_to_limits(&mut self) {
        for limit in &self.limits {
            let step = &mut self.movers[limit.mover as usize].step;
            *step -= limit.toward * positive(step.dot(limit.toward) - limit.most);
        }
        for limit in &self.limits {
            let step = &mut self.movers[limit.mover as usize].step;
            let closing = step.dot(limit.toward);
            if closing > limit.most + 1e-4 {
                *step *= limit.most / closing;
            }
        }
    }

    /// Takes each step, in order of place: neighbours meet the same solids, which a processor soon comes to expect.
    fn keep_off_solids(&mut self, space: &Space) {
        for index in self.neighbours.by_place() {
            let mover = &mut self.movers[index];
            let mut step = mover.step + mover.shove.clamp_length_max(mover.radius / 2.0);
            let rebounds = (step.dot(mover.last_step) < 0.0) & (mover.rank > UNSTOPPABLE);
            step *= select_unpredictable(rebounds, REBOUND, 1.0);
            // Ignoring a hair's breadth lets a packed crowd come to rest.
            if step.length_squared() >= 1e-6 {
                mover.at = space.slide(Footprint { layer: mover.layer, radius: mover.radius }, mover.at, step);
            }
        }
    }
}

/// What the body would do with nobody in its way. It also turns to face that way.
fn intend(
    context: &TickContext,
    routes: &Routes,
    body: &mut Body,
    contact: Option<&Contact>,
    fighter: Option<&Fighter>,
) -> Mover {
    let (aim, remaining) = routes.aim(context, body);
    let (toward, distance) = bearing(body.at, aim);
    let urge = body.urge.take();
    let walk = toward * distance.min(body.stride());
    let (step, rank, facing) = match (contact, fighter.map(|fighter| fighter.stance)) {
        (Some(contact), _) if contact.pushed > 0 => (contact.push_step, UNSTOPPABLE, toward),
        (Some(contact), _) if contact.stunned > 0 => (Vec2::ZERO, remaining, body.heading),
        (_, Some(Stance::Charging { step, .. })) => (step, HEADLONG, step.normalize_or_zero()),
        (_, Some(Stance::WindingUp { aim, .. })) => (Vec2::ZERO, 0.0, aim),
        (None, Some(Stance::Asleep | Stance::Recovering { .. })) => (Vec2::ZERO, 0.0, body.heading),
        _ => match urge {
            Some(Urge { step, rank }) => (step, rank, if body.is_passing { step.normalize_or_zero() } else { toward }),
            None => (walk, remaining, toward),
        },
    };
    // Left unnormalised: it is only drawn, and shrinks only in the middle of an about-turn.
    body.heading += (facing - body.heading) * TURN_EASE;
    let is_on_detour = body.course.is_some();
    let Footprint { layer, radius } = body.footprint();
    Mover { at: body.at, radius, layer, rank, is_on_detour, step, last_step: body.step, shove: Vec2::ZERO }
}

#[inline]
fn bearing(from: Vec2, to: Vec2) -> (Vec2, f32) {
    let distance = from.distance(to);
    (if distance > 1e-5 { (to - from) / distance } else { Vec2::X }, distance)
}

#[inline]
fn positive(value: f32) -> f32 {
    if value > 0.0 { value } else { 0.0 }
}
