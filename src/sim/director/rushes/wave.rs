//! One wave of a rush: where it comes from, and its birth.

use super::formation::Formation;
use crate::geometry::{Ticks, Vec2, direction};
use crate::sim::director::{Marker, SpawnSearch};
use crate::sim::enemies::Kind;
use crate::sim::routes::Routes;
use crate::sim::{Bodies, Event, Newborn, Passing, Roamer, RushBirth, TickContext};
use crate::zone::{Afterwards, Name, Rush, RushShape};
use serde::{Deserialize, Serialize};

const DIRECTIONS: u32 = 16;
/// A direction is judged by this many of its members' places.
const SAMPLES: u32 = 8;

/// It is as its rush was when it was announced, whatever the tuning says now.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Wave {
    /// `None` for one that was sent by hand.
    pub(super) rush: Option<usize>,
    pub role: Name,
    pub count: u32,
    pub shape: RushShape,
    pub then: Afterwards,
    pub due: Ticks,
    pub warning: Ticks,
    pub(super) plan: Plan,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Plan {
    Undecided,
    CalledOff,
    Heading(Vec2),
}

impl Wave {
    pub(super) fn new(rush: &Rush, index: Option<usize>, due: Ticks) -> Self {
        let Rush { count, shape, then, warning, .. } = *rush;
        Self { rush: index, role: rush.role.clone(), count, shape, then, due, warning, plan: Plan::Undecided }
    }

    /// Going round from a random start.
    pub(super) fn choose_heading(&self, search: &SpawnSearch, roll: f32) -> Option<Vec2> {
        let first = (roll * DIRECTIONS as f32) as u32;
        // Seven sixteenths of a turn at a time reaches every direction, and favours none beside a wall.
        let turns = (0..DIRECTIONS).map(|step| ((first + 7 * step) % DIRECTIONS) as f32);
        self.best_heading(search, search.context.view.axis(), turns, SAMPLES - 1)
    }

    /// The astronaut moves during the warning. If that leaves most of it no floor, it turns as little as it must.
    pub(super) fn steer(&mut self, search: &SpawnSearch) {
        if let Plan::Heading(heading) = self.plan {
            let turns = (0..DIRECTIONS).map(|step| step.div_ceil(2) as f32 * if step % 2 == 0 { -1.0 } else { 1.0 });
            self.plan = Plan::Heading(self.best_heading(search, heading, turns, SAMPLES * 3 / 4).unwrap_or(heading));
        }
    }

    /// The first of these turns with floor for `enough` of the samples, or else the one with floor for most.
    fn best_heading(
        &self,
        search: &SpawnSearch,
        from: Vec2,
        turns: impl Iterator<Item = f32>,
        enough: u32,
    ) -> Option<Vec2> {
        let radius = search.context.tuning.roles.get(&self.role)?.radius;
        let (search, mut best) = (search.clone().for_radius(radius), None);
        for heading in turns.map(|turn| from.rotate(direction(360.0 * turn / DIRECTIONS as f32))) {
            let formation = Formation::new(self.shape, self.count, radius, heading, search.context);
            let members = (0..SAMPLES).map(|sample| sample * self.count / SAMPLES);
            let placed = members.filter(|&member| search.seems_legal(formation.place(member))).count() as u32;
            if placed >= enough || self.shape == RushShape::Ring {
                return Some(heading);
            } else if best.is_none_or(|(most, _)| placed > most) {
                best = Some((placed, heading));
            }
        }
        best.map(|(_, heading)| heading)
    }

    /// `room` is what the cap leaves.
    pub(in crate::sim::director) fn give_birth(
        self,
        room: u32,
        context: &TickContext,
        routes: &Routes,
        bodies: &mut Bodies,
        markers: &[Marker],
    ) -> Option<Event> {
        let (Plan::Heading(heading), astronaut) = (self.plan, context.astronaut.at) else { return None };
        let role = context.tuning.roles.get(&self.role)?;
        let search = SpawnSearch::new(context, routes, bodies, markers).for_radius(role.radius);
        let places =
            Formation::new(self.shape, self.count, role.radius, heading, context).fill(room, |at| search.is_legal(at));
        let spawn = |at: Vec2| {
            let heading = if self.shape == RushShape::Ring { (astronaut - at).normalize_or_zero() } else { heading };
            let kind = match self.then {
                Afterwards::Leave => Kind::Passing(Passing::new(at, heading, astronaut)),
                Afterwards::Stay => Kind::Pursuer(Roamer::default()),
            };
            let id = bodies.spawn(&self.role, role, at, context.tick, kind);
            Newborn { id, role: self.role.clone(), at, radius: role.radius }
        };
        let bodies = places.into_iter().map(spawn).collect();
        let Self { role, shape, count, .. } = self;
        Some(Event::Rush(RushBirth { role, shape, count, bodies, astronaut, view: context.view }))
    }
}
