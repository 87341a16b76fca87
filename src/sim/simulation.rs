//! Runs the systems in order, and hands each the parts of the state that it changes.

use super::combat::{self, PlayerHit};
use super::gear::Hands;
use super::movement::Movement;
use super::*;
use crate::geometry::{Frame, Vec2};
use crate::nav::{Footprint, Nav, Route};
use crate::zone::{DoorState, ItemKind, Name, Tuning, Zone, ZoneFiles};
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Clone)]
pub struct Sim {
    zone: Arc<Zone>,
    state: State,
    // The rest follows from those two.
    nav: Nav,
    whereabouts: Whereabouts,
    movement: Movement,
    events: Vec<Event>,
}

impl Sim {
    /// A first departure.
    pub fn new(zone: Arc<Zone>, seed: u64) -> Self {
        let state = State::new(&zone, seed);
        Self::resume(zone, state, true)
    }

    /// Goes on from a saved state. `is_new_zone` says that it was saved with other files.
    pub fn resume(zone: Arc<Zone>, state: State, is_new_zone: bool) -> Self {
        Self::with_routes(routes_for(&zone, &state.footprints(&zone)), zone, state, is_new_zone)
    }

    fn with_routes(nav: Nav, zone: Arc<Zone>, state: State, is_new_zone: bool) -> Self {
        let whereabouts = Whereabouts::new(nav.space(), zone.map.start, zone.tuning.astronaut.radius);
        let mut sim = Self { zone, state, nav, whereabouts, movement: Movement::default(), events: Vec::new() };
        sim.rebuild_derived(is_new_zone);
        if !sim.whereabouts.is_safe() {
            sim.warm_up();
        }
        sim
    }

    /// As `resume` on this same zone, without working out its routes again.
    pub fn restore(&mut self, state: State) {
        self.state = state;
        self.rebuild_derived(false);
    }

    /// Does now the work that the first searches would otherwise do in the middle of a fight.
    pub fn warm_up(&self) {
        self.nav.warm_up(self.state.astronaut.at);
    }

    /// Advances one tick. Once the departure has ended, nothing happens.
    pub fn step(&mut self, command: Command) -> Vec<Event> {
        if self.state.departure.ending.is_none() {
            self.work_buttons(command);
        }
        if self.state.departure.ending.is_none() {
            self.state.departure.tick = self.state.departure.tick.saturating_add(1);
            self.walk(command);
            let has_entered = self.find_room();
            let hits = self.fight();
            self.take_harm(hits);
            if self.state.departure.ending.is_none() && self.whereabouts.is_dynamic() {
                self.run_threat(has_entered);
            }
        }
        std::mem::take(&mut self.events)
    }

    /// Acts between ticks. A refused action changes nothing.
    pub fn apply(&mut self, action: &Action) -> Result<Vec<Event>, Refusal> {
        let has_ended = self.state.departure.ending.is_some();
        match action {
            Action::Resize(aspect) => self.state.camera.resize(*aspect),
            Action::Gear(_) if has_ended => return Err(Refusal::Ended),
            Action::Gear(action) => self.handle_gear(*action)?,
            Action::Depart if !has_ended => return Err(Refusal::StillRunning),
            Action::Depart => {
                self.state = self.state.next(&self.zone);
                self.rebuild_derived(true);
            }
            Action::Cheat(cheat) => self.cheat(cheat)?,
            Action::Tune { key, value } => {
                let mut files = self.zone.files.clone();
                files.set(key, value).map_err(Refusal::Zone)?;
                self.rezone(files)?;
            }
            Action::Rezone(files) => self.rezone(files.clone())?,
        }
        Ok(std::mem::take(&mut self.events))
    }

    fn work_buttons(&mut self, command: Command) {
        let mut outcome = Ok(());
        if command.presses(Button::Interact)
            && let Some(&(thing, _)) = self.in_reach().first()
        {
            outcome = self.interact(thing);
        }
        for index in (0..3).filter(|&index| command.presses(Button::Quick(index))) {
            let item = self.zone.tuning.astronaut.quick_items.get(usize::from(index));
            let slot = item.and_then(|item| self.state.inventory.find(item)).ok_or(Refusal::EmptySlot);
            outcome = slot.and_then(|slot| self.handle_gear(GearAction::Use(slot)));
        }
        self.events.extend(outcome.err().map(Event::Refused));
    }

    fn walk(&mut self, command: Command) {
        let (State { astronaut, camera, inventory, bodies, .. }, tuning) = (&mut self.state, &self.zone.tuning);
        let wish = camera.view(&tuning.camera).axis().rotate(command.stick());
        let around =
            astronaut::Surroundings { space: self.nav.space(), bodies, all_yield: self.whereabouts.is_on_threshold };
        astronaut.walk(wish, inventory.bonuses(tuning), &around, &tuning.astronaut);
        astronaut.protection = astronaut.protection.saturating_sub(1);
        camera.follow(command, astronaut, tuning);
    }

    /// Returns whether the astronaut has entered another room.
    fn find_room(&mut self) -> bool {
        let astronaut = &self.state.astronaut;
        let has_entered = astronaut.step != Vec2::ZERO
            && self.whereabouts.update(self.nav.space(), astronaut.at, self.zone.tuning.astronaut.radius);
        if has_entered {
            self.events.push(Event::Room { name: self.whereabouts.name.clone(), kind: self.whereabouts.kind });
            if self.note_room() || !self.whereabouts.is_dynamic() {
                self.forget_routes();
            }
        }
        has_entered
    }

    fn fight(&mut self) -> Vec<PlayerHit> {
        let context = TickContext::new(&self.state, &self.zone.tuning, &self.nav, &self.whereabouts);
        let State { routes, bodies, combat, inventory, departure, .. } = &mut self.state;
        routes.follow(&context, bodies);
        self.movement.run(&context, routes, bodies);
        let hits = combat.run_enemy_attacks(&context, bodies, &mut self.events);
        departure.kills = departure.kills.saturating_add(combat.shoot(&context, inventory, bodies, &mut self.events));
        hits
    }

    fn take_harm(&mut self, hits: Vec<PlayerHit>) {
        let (State { astronaut, departure, inventory, is_invulnerable, .. }, tuning) =
            (&mut self.state, &self.zone.tuning);
        let suffocation = if *is_invulnerable { 0.0 } else { astronaut.breathe(&tuning.astronaut) };
        if suffocation > 0.0 {
            departure.count_damage("oxygen".into(), astronaut.lose(suffocation));
        }
        for PlayerHit { source, damage, from, is_contact } in hits {
            let damage =
                if *is_invulnerable { 0.0 } else { astronaut.lose(damage * inventory.bonuses(tuning).damage_taken) };
            if is_contact {
                astronaut.protection = tuning.combat.protection;
            }
            departure.count_damage(source.clone(), damage);
            self.events.push(Event::Hurt { source, damage, from });
        }
        if astronaut.hp <= 0.0 {
            departure.end(Ending::Died, &mut self.events);
        }
    }

    /// Chests come before births, so that this tick's counts already go round a new one.
    fn run_threat(&mut self, has_entered: bool) {
        let tuning = &self.zone.tuning;
        let opportunities = self.state.director.as_mut().map(|director| director.advance(tuning));
        let clock = opportunities.map_or(self.state.departure.tick, |_| self.state.threat());
        let earned = opportunities.and_then(|_| self.state.chests.earn(clock, &tuning.chests));
        let is_retry_due = has_entered || earned.is_some() || clock.is_multiple_of(tuning.chests.retry);
        self.events.extend(earned);
        if is_retry_due {
            self.place_chest();
        }
        let context = TickContext::new(&self.state, &self.zone.tuning, &self.nav, &self.whereabouts);
        let State { director, routes, combat, bodies, .. } = &mut self.state;
        if let Some((director, opportunities)) = director.as_mut().zip(opportunities) {
            director.run(opportunities, &context, routes, combat, bodies, &mut self.events);
        }
    }

    fn place_chest(&mut self) {
        let context = TickContext::new(&self.state, &self.zone.tuning, &self.nav, &self.whereabouts);
        let (clock, State { chests, bodies, astronaut, routes, .. }) = (self.state.threat(), &mut self.state);
        let search = chests::ChestSearch {
            tuning: &self.zone.tuning,
            bodies,
            births: director::SpawnSearch::new(&context, routes, bodies, &[]),
            astronaut: astronaut.at,
            room: self.whereabouts.room,
        };
        if let Some(placed) = chests.place(&search, clock, &self.nav) {
            self.events.push(placed);
            self.update_obstacles();
        }
    }

    fn interact(&mut self, thing: Interaction) -> Result<(), Refusal> {
        match thing {
            Interaction::Chest(index) => self.with_hands(|hands| hands.open_chest(index)),
            Interaction::Item(index) => self.with_hands(|hands| hands.pick_up(index))?,
            Interaction::Door(door) => {
                let is_occupied =
                    interaction::is_doorway_occupied(&self.state, door, self.nav.space(), &self.zone.tuning);
                self.events.push(self.state.doors.work(&self.zone.map, door, &self.state.inventory, is_occupied));
            }
            Interaction::Locker => self.events.push(Event::LockerOpened),
            Interaction::Shuttle => self.state.departure.end(Ending::Returned, &mut self.events),
        }
        self.update_obstacles();
        Ok(())
    }

    fn handle_gear(&mut self, action: GearAction) -> Result<(), Refusal> {
        let (in_reach, zone) = (self.in_reach(), self.zone.clone());
        let used = self.with_hands(|hands| hands.act(action, &in_reach))?;
        match used.map(|name| &zone.tuning.items[&name]) {
            Some(item) if item.kind == ItemKind::Beacon && self.whereabouts.is_dynamic() => self.place_chest(),
            Some(item) if item.range > 0.0 => {
                let context = TickContext::new(&self.state, &zone.tuning, &self.nav, &self.whereabouts);
                combat::pulse(&context, &mut self.state.bodies, item);
                self.events.push(Event::Pulse { radius: item.range });
            }
            _ => self.update_obstacles(),
        }
        Ok(())
    }

    fn with_hands<T>(&mut self, work: impl FnOnce(&mut Hands) -> T) -> T {
        let (clock, State { inventory, chests, astronaut, departure, .. }) = (self.state.threat(), &mut self.state);
        work(&mut Hands {
            inventory,
            chests,
            astronaut,
            departure,
            events: &mut self.events,
            tuning: &self.zone.tuning,
            clock,
        })
    }

    fn cheat(&mut self, cheat: &Cheat) -> Result<(), Refusal> {
        let zone = self.zone.clone();
        let (state, tuning) = (&mut self.state, &zone.tuning);
        match cheat {
            Cheat::Teleport(at) => {
                let footprint = walker(&tuning.astronaut);
                let spot = self.nav.space().nearest_fit(footprint, *at, footprint.radius + 0.1);
                state.astronaut.at = spot.ok_or(Refusal::NoFloor(*at))?;
                state.astronaut.step = Vec2::ZERO;
                state.camera.jump_to(state.astronaut.at);
            }
            Cheat::SetThreat(clock) => {
                state.director.as_mut().ok_or(Refusal::NoClock)?.set_clock(*clock, tuning);
                let cards = state.chests.skip_to(state.threat(), &tuning.chests);
                self.with_hands(|hands| cards.into_iter().for_each(|card| hands.give(card)));
            }
            Cheat::Give(item) => {
                known("item", item, &tuning.items).map(|_| self.with_hands(|hands| hands.give(item.clone())))?
            }
            Cheat::Unarmed(is_on) => state.inventory.set_unarmed(*is_on, tuning),
            Cheat::Invulnerable(is_on) => state.is_invulnerable = *is_on,
            Cheat::CameraAngle(degrees) => state.camera.set_angle(*degrees),
            Cheat::Summon { role: name, at } => {
                let role = known("role", name, &tuning.roles)?;
                state.bodies.spawn_dynamic(name, role, *at, state.departure.tick, Roamer::default());
            }
        }
        self.rebuild_derived(matches!(cheat, Cheat::Teleport(_) | Cheat::Summon { .. }));
        Ok(())
    }

    fn rezone(&mut self, files: ZoneFiles) -> Result<(), Refusal> {
        let zone = Arc::new(self.zone.edited(files).map_err(Refusal::Zone)?);
        // Most edits change a number, and leave the routes as they are.
        let nav = self.nav.on(zone.clone(), with_walker(&zone, &self.state.footprints(&zone)));
        *self = Self::with_routes(nav, zone, self.state.clone(), true);
        Ok(())
    }

    /// Brings all that follows from the state into line with it.
    fn rebuild_derived(&mut self, routes_are_stale: bool) {
        if routes_are_stale {
            self.state.routes = Default::default();
        }
        let footprints = self.state.footprints(&self.zone);
        if !footprints.iter().all(|&footprint| self.nav.serves(footprint)) {
            self.nav = routes_for(&self.zone, &footprints);
        }
        let was_served = self.state.routes.ensure_footprints(&footprints);
        fit::fit(&mut self.state, &self.zone, &mut self.nav);
        self.whereabouts =
            Whereabouts::new(self.nav.space(), self.state.astronaut.at, self.zone.tuning.astronaut.radius);
        self.note_room();
        if was_served {
            let context = TickContext::new(&self.state, &self.zone.tuning, &self.nav, &self.whereabouts);
            self.state.routes.rebuild(&context);
        } else {
            self.forget_routes();
        }
    }

    fn update_obstacles(&mut self) {
        let is_open = |door: usize| self.state.doors.state(&self.zone.map.doors[door]) == DoorState::Open;
        if self.nav.set_obstacles(is_open, self.state.chests.solids()) {
            self.whereabouts.update(self.nav.space(), self.state.astronaut.at, self.zone.tuning.astronaut.radius);
            self.note_room();
            self.forget_routes();
        }
    }

    /// Returns whether the active area changed.
    fn note_room(&mut self) -> bool {
        let has_changed = self.whereabouts.reconnect(self.nav.space());
        self.state.bodies.engage(self.nav.space(), &self.whereabouts);
        self.state.departure.enter(&self.zone.map.rooms[self.whereabouts.room], self.whereabouts.kind);
        has_changed
    }

    fn forget_routes(&mut self) {
        let context = TickContext::new(&self.state, &self.zone.tuning, &self.nav, &self.whereabouts);
        self.state.routes.forget(&context, &mut self.state.bodies);
    }
}

/// For bots, logs and the window, which only look.
impl Sim {
    pub fn zone(&self) -> &Arc<Zone> {
        &self.zone
    }

    pub fn tuning(&self) -> &Tuning {
        &self.zone.tuning
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn nav(&self) -> &Nav {
        &self.nav
    }

    pub fn whereabouts(&self) -> &Whereabouts {
        &self.whereabouts
    }

    pub fn view(&self) -> Frame {
        self.state.camera.view(&self.zone.tuning.camera)
    }

    /// What E could work on, with where each is. It takes the first.
    pub fn in_reach(&self) -> Vec<(Interaction, Vec2)> {
        interaction::in_reach(&self.state, self.whereabouts.room, self.nav.space(), &self.zone.tuning)
    }

    pub fn census(&self) -> Census {
        let count = |director: &Director| director.census(&self.context(), &self.state.routes, &self.state.bodies);
        self.state.director.as_ref().map(count).unwrap_or_default()
    }

    /// A fresh A* search to the astronaut from where a body stands, with no bound.
    pub fn route_of(&self, body: &Body) -> Option<Route> {
        self.state.routes.goal(body.footprint()).route(&self.context(), body.at, f32::MAX)
    }

    /// For each point, the route's length if a birth there would be legal were it unseen, or else why not.
    pub fn judge_births(&self, points: impl Iterator<Item = Vec2>) -> Vec<Result<f32, Outcome>> {
        let context = self.context();
        let search = director::SpawnSearch::new(&context, &self.state.routes, &self.state.bodies, &[]);
        points.map(|at| search.judge(at, self.zone.tuning.director.nearby).map(|spot| spot.route)).collect()
    }

    /// How many of this many offscreen placements would fail, were the camera at this angle.
    pub fn failed_placements(&self, angle: f32, tries: u32) -> usize {
        let view = self.view();
        let context = TickContext { view: Frame::new(view.center, view.size, angle), ..self.context() };
        let search = director::SpawnSearch::new(&context, &self.state.routes, &self.state.bodies, &[]);
        let mut stream = Stream::new(self.state.seed, 0, Purpose::Position);
        (0..tries).filter(|_| search.offscreen(&mut stream).is_err()).count()
    }

    fn context(&self) -> TickContext<'_> {
        TickContext::new(&self.state, &self.zone.tuning, &self.nav, &self.whereabouts)
    }
}

fn routes_for(zone: &Arc<Zone>, enemies: &[Footprint]) -> Nav {
    Nav::new(zone.clone(), with_walker(zone, enemies))
}

fn with_walker(zone: &Zone, enemies: &[Footprint]) -> Vec<Footprint> {
    [enemies, &[walker(&zone.tuning.astronaut)]].concat()
}

fn known<'a, T>(what: &'static str, name: &Name, table: &'a BTreeMap<Name, T>) -> Result<&'a T, Refusal> {
    table.get(name).ok_or_else(|| Refusal::Unknown { what, name: name.clone(), known: table.keys().cloned().collect() })
}
