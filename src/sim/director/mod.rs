//! The Threat clock, and the admission of new enemies.

mod placement;
mod removal;
mod rushes;
mod scarcity;
mod schedule;

pub use placement::{Marker, SpawnSearch};
pub use rushes::{Rushes, Wave};

use super::enemies::{Bodies, Body, Inbound, Kind, Roamer};
use super::random::{Purpose, Stream};
use super::routes::Routes;
use super::{Birth, Combat, Event, Outcome, TickContext};
use crate::geometry::Ticks;
use crate::zone::{Arrival, ClockPolicy, Rush, Tuning};
use placement::Spot;
use schedule::Schedule;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Director {
    clock: Ticks,
    schedule: Schedule,
    pub positions: Stream,
    pub roles: Stream,
    pub rushes: Rushes,
    #[serde(default)]
    pub markers: Vec<Marker>,
}

/// The two counts that admission goes by.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Census {
    pub nearby: u32,
    pub living: u32,
}

impl Director {
    pub(super) fn new(seed: u64, departure: u32) -> Self {
        Self {
            clock: 0,
            schedule: Schedule::default(),
            positions: Stream::new(seed, departure, Purpose::Position),
            roles: Stream::new(seed, departure, Purpose::Role),
            rushes: Rushes::new(Stream::new(seed, departure, Purpose::Rush)),
            markers: Vec::new(),
        }
    }

    pub fn clock(&self) -> Ticks {
        self.clock
    }

    pub(super) fn set_clock(&mut self, clock: Ticks, tuning: &Tuning) {
        self.jump_to(clock);
        self.schedule.skip_to(clock, tuning);
    }

    /// As the astronaut comes in from a zone whose clock showed `left_at`.
    pub(super) fn enter(&mut self, left_at: Ticks, tuning: &Tuning) {
        match tuning.zone.clock {
            ClockPolicy::Resume => {}
            ClockPolicy::Restart => self.set_clock(0, tuning),
            ClockPolicy::Carry => {
                self.jump_to(left_at);
                self.schedule.carry_to(left_at, tuning);
            }
        }
    }

    fn jump_to(&mut self, clock: Ticks) {
        self.clock = clock;
        self.rushes.jump_to(clock);
    }

    pub(super) fn send_rushes_due(&mut self, tuning: &Tuning) {
        self.rushes.send_those_due(self.clock, tuning);
    }

    pub(super) fn send(&mut self, rush: &Rush) {
        self.rushes.send(rush, self.clock);
    }

    /// Adds a tick of Threat. Returns the number of opportunities that fall in it.
    pub(super) fn advance(&mut self, tuning: &Tuning) -> u32 {
        self.clock = self.clock.saturating_add(1);
        self.schedule.advance(self.clock, tuning)
    }

    pub(super) fn run(
        &mut self,
        opportunities: u32,
        context: &TickContext,
        routes: &Routes,
        combat: &Combat,
        bodies: &mut Bodies,
        events: &mut Vec<Event>,
    ) {
        removal::remove_abandoned(context, routes, combat, bodies, events);
        self.run_markers(context, routes, bodies, events);
        if self.rushes.may_come(context.tuning) {
            self.rushes.announce(self.clock, &SpawnSearch::new(context, routes, bodies, &self.markers), events);
        }
        for wave in self.rushes.take_due(self.clock) {
            let room = context.tuning.director.cap.saturating_sub(self.living(context, bodies));
            events.extend(wave.give_birth(room, context, routes, bodies, &self.markers));
        }
        for _ in 0..opportunities {
            events.push(self.take_opportunity(context, routes, bodies));
        }
    }

    /// Counts without remembering anything, so that looking changes nothing.
    pub(super) fn census(&self, context: &TickContext, routes: &Routes, bodies: &Bodies) -> Census {
        let arriving = self.arriving(context);
        let mut census = Census { nearby: arriving, living: self.living(context, bodies) };
        bodies.each_with::<&Roamer>(|body, roamer| {
            let is_counted = body.is_engaged && !body.is_passing;
            census.nearby += u32::from(is_counted && (routes.is_nearby(context, body).0 || roamer.is_on_its_way_in()));
        });
        census
    }

    /// The signalled arrivals in the active area, which count as bodies already.
    pub(super) fn arriving(&self, context: &TickContext) -> u32 {
        self.markers.iter().filter(|marker| context.whereabouts.covers(context.nav.space(), marker.at)).count() as u32
    }

    fn living(&self, context: &TickContext, bodies: &Bodies) -> u32 {
        self.arriving(context) + bodies.count(|body| body.is_dynamic && body.is_engaged)
    }

    fn take_opportunity(&mut self, context: &TickContext, routes: &Routes, bodies: &mut Bodies) -> Event {
        let (living, row) = (self.living(context, bodies), context.tuning.row_at(self.clock));
        let target = if row.has_roles() { row.target } else { 0 };
        if living >= context.tuning.director.cap {
            return Event::Opportunity { outcome: Outcome::Cap, target, nearby: None, living, birth: None };
        }
        let mut nearby = self.arriving(context);
        bodies.update::<(&mut Body, &Roamer)>(|_, (body, roamer)| {
            if body.is_engaged && !body.is_passing {
                let is_nearby;
                (is_nearby, body.distance) = routes.is_nearby(context, body);
                nearby += u32::from(is_nearby || roamer.is_on_its_way_in());
            }
        });
        let (outcome, birth) = if nearby >= target {
            (Outcome::Target, None)
        } else {
            self.admit(context, routes, bodies).unwrap_or_else(|failure| (failure, None))
        };
        Event::Opportunity { outcome, target, nearby: Some(nearby), living, birth }
    }

    fn admit(
        &mut self,
        context: &TickContext,
        routes: &Routes,
        bodies: &mut Bodies,
    ) -> Result<(Outcome, Option<Birth>), Outcome> {
        let tuning = &context.tuning.director;
        let search = SpawnSearch::new(context, routes, bodies, &self.markers);
        let is_replaced = tuning.arrival_always && tuning.arrival != Arrival::Offscreen;
        let offscreen = if is_replaced { Err(Outcome::NoFloor) } else { search.offscreen(&mut self.positions) };
        let or_earlier = |failure: Outcome| offscreen.err().map_or(failure, |earlier| earlier.max(failure));
        let spot = match (offscreen, tuning.arrival) {
            (Ok(spot), _) => spot,
            (Err(failure), Arrival::Offscreen) => return Err(failure),
            (Err(_), Arrival::Distant) => search.distant(&mut self.positions).map_err(or_earlier)?,
            (Err(_), Arrival::Signalled) => {
                let at = search.visible(&mut self.positions).map_err(or_earlier)?.at;
                self.markers.push(Marker { at, left: tuning.signal_time });
                return Ok((Outcome::Signalled, None));
            }
        };
        Ok((Outcome::Spawned, self.give_birth(spot, context, bodies)))
    }

    fn run_markers(&mut self, context: &TickContext, routes: &Routes, bodies: &mut Bodies, events: &mut Vec<Event>) {
        for marker in
            self.markers.iter_mut().filter(|marker| context.whereabouts.covers(context.nav.space(), marker.at))
        {
            marker.left = marker.left.saturating_sub(1);
        }
        for marker in self.markers.extract_if(.., |marker| marker.left == 0).collect::<Vec<_>>() {
            let spot = SpawnSearch::new(context, routes, bodies, &[]).judge(marker.at, context.tuning.director.nearby);
            events.push(Event::Arrival(spot.ok().and_then(|spot| self.give_birth(spot, context, bodies))));
        }
    }

    fn give_birth(&mut self, Spot { at, route }: Spot, context: &TickContext, bodies: &mut Bodies) -> Option<Birth> {
        let weights = &context.tuning.row_at(self.clock).roles;
        let name = self.roles.weighted(weights.iter().map(|(name, &weight)| (name, weight)))?;
        let role = &context.tuning.roles[name];
        let inbound = (route > context.tuning.director.nearby).then_some(Inbound { shortest_route: route, stalled: 0 });
        let id = bodies.spawn(name, role, at, context.tick, Kind::Pursuer(Roamer { remote: 0, inbound }));
        Some(Birth {
            id,
            role: name.clone(),
            at,
            radius: role.radius,
            route,
            astronaut: context.astronaut.at,
            view: context.view,
        })
    }
}
