//! Sets a simulation up, and keeps all that follows from its state and zones in line with them.

use super::enemies::Movement;
use super::parked::{self, ParkedNavs};
use super::{Event, Refusal, Sim, State, TickContext, Whereabouts, fit, visit};
use crate::nav::Nav;
use crate::zone::{DoorState, Zone, ZoneFiles, ZoneSet};
use std::sync::Arc;

impl Sim {
    /// A first departure.
    pub fn new(zones: Arc<ZoneSet>, seed: u64) -> Self {
        let state = State::new(zones.start(), seed);
        Self::resume(zones, state, true)
    }

    /// Goes on from a saved state. `are_new_zones` says that it was saved with other files.
    pub fn resume(zones: Arc<ZoneSet>, state: State, are_new_zones: bool) -> Self {
        Self::with_routes(ParkedNavs::default(), zones, state, are_new_zones)
    }

    fn with_routes(mut parked: ParkedNavs, zones: Arc<ZoneSet>, mut state: State, are_new_zones: bool) -> Self {
        let mut events = Vec::new();
        let zone = find_zone(&mut state, &zones, &mut events);
        let nav = parked.take(&zone, &state);
        let whereabouts = Whereabouts::new(nav.space(), zone.map.start, zone.tuning.astronaut.radius);
        let mut sim = Self { zones, state, zone, nav, parked, whereabouts, movement: Movement::default(), events };
        sim.rebuild_derived(are_new_zones);
        if !sim.whereabouts.is_safe() {
            sim.warm_up();
        }
        sim
    }

    /// As `resume` on these same zones, without working out their routes again.
    pub fn restore(&mut self, state: State) {
        self.state = state;
        self.rebuild_derived(false);
    }

    /// Does now the work that the first searches would otherwise do in the middle of a fight.
    pub fn warm_up(&self) {
        self.nav.warm_up(self.astronaut().at);
    }

    /// Works out one more zone's routes ahead of a crossing, if any is left.
    pub fn prepare_a_zone(&mut self) {
        let is_unready = |zone: &&Arc<Zone>| zone.id != self.zone.id && !self.parked.has(zone);
        if let Some(zone) = self.zones.all().iter().find(is_unready) {
            let mut nav = self.parked.take(zone, &self.state);
            nav.set_obstacles(|door| zone.map.doors[door].state == DoorState::Open, zone.static_chests());
            nav.warm_up(zone.arrival(zone.map.doors.iter().find(|door| door.to.is_some())));
            self.parked.park(zone, nav);
        }
    }

    pub(super) fn rezone(&mut self, files: ZoneFiles) -> Result<(), Refusal> {
        let zones = Arc::new(self.zones.edited(files).map_err(Refusal::Zone)?);
        let mut parked = std::mem::take(&mut self.parked);
        parked.park(&self.zone, self.nav.clone());
        *self = Self::with_routes(parked.on(&self.zones, &zones, &self.state), zones, self.state.clone(), true);
        Ok(())
    }

    pub(super) fn rebuild_derived(&mut self, routes_are_stale: bool) {
        let zone = find_zone(&mut self.state, &self.zones, &mut self.events);
        if routes_are_stale {
            self.state.visit.routes = Default::default();
        }
        if zone.id != self.zone.id {
            let nav = self.parked.take(&zone, &self.state);
            self.parked.park(&self.zone, std::mem::replace(&mut self.nav, nav));
            self.zone = zone;
        }
        self.state.visit.bodies.adopt_behaviours(&self.zone.tuning);
        let footprints = visit::footprints(&self.zone, Some(&self.state.visit));
        if !footprints.iter().all(|&footprint| self.nav.serves(footprint)) {
            self.nav = Nav::new(self.zone.clone(), parked::footprints(&self.zone, &self.state));
        }
        let was_served = self.state.visit.routes.ensure_footprints(&footprints);
        fit::fit(&mut self.state, &self.zone, &mut self.nav);
        self.whereabouts = Whereabouts::new(self.nav.space(), self.astronaut().at, self.zone.tuning.astronaut.radius);
        self.note_room();
        if was_served {
            let context = TickContext::new(&self.state, &self.zone.tuning, &self.nav, &self.whereabouts);
            self.state.visit.routes.rebuild(&context);
        } else {
            self.forget_routes();
        }
    }

    pub(super) fn update_obstacles(&mut self) {
        let visit = &self.state.visit;
        let is_open = |door: usize| visit.doors.state(&self.zone.map.doors[door]) == DoorState::Open;
        if self.nav.set_obstacles(is_open, visit.loot.solids()) {
            let at = self.astronaut().at;
            self.whereabouts.update(self.nav.space(), at, self.zone.tuning.astronaut.radius);
            self.note_room();
            self.forget_routes();
        }
    }

    /// Returns whether the active area changed.
    pub(super) fn note_room(&mut self) -> bool {
        let has_changed = self.whereabouts.reconnect(self.nav.space());
        self.state.visit.bodies.engage(self.nav.space(), &self.whereabouts);
        self.state.departure.room_kind = self.whereabouts.kind;
        // Most doorways count as safe, and there the room is only the nearer one and has not been entered.
        let room = &self.zone.map.rooms[self.whereabouts.room];
        if room.kind == self.whereabouts.kind {
            self.state.visit.rooms.insert(room.name.clone());
        }
        has_changed
    }

    pub(super) fn forget_routes(&mut self) {
        let context = TickContext::new(&self.state, &self.zone.tuning, &self.nav, &self.whereabouts);
        self.state.visit.routes.forget(&context, &mut self.state.visit.bodies);
    }
}

/// The zone that the astronaut is in. If an edit has taken it away, they go to the start, and their visit waits.
fn find_zone(state: &mut State, zones: &ZoneSet, events: &mut Vec<Event>) -> Arc<Zone> {
    zones.in_folder(&state.visit.zone).cloned().unwrap_or_else(|| {
        state.enter(zones.start(), None, events);
        zones.start().clone()
    })
}
