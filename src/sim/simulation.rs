//! Runs the systems in order, and hands each the parts of the state that it changes.

use super::chests::ChestSearch;
use super::enemies::{Movement, attacks, burst, charge, keep_away, passing, shots, split, swing, touch, volley};
use super::parked::ParkedNavs;
use super::*;
use crate::geometry::Vec2;
use crate::nav::Nav;
use crate::zone::{Zone, ZoneSet};
use std::sync::Arc;

#[derive(Clone)]
pub struct Sim {
    pub(super) zones: Arc<ZoneSet>,
    pub(super) state: State,
    // The rest follows from those two, and `derived.rs` keeps it so.
    pub(super) zone: Arc<Zone>,
    pub(super) nav: Nav,
    pub(super) parked: ParkedNavs,
    pub(super) whereabouts: Whereabouts,
    pub(super) movement: Movement,
    pub(super) events: Vec<Event>,
}

impl Sim {
    /// Advances one tick. Once the departure has ended, nothing happens.
    pub fn step(&mut self, command: Command) -> Vec<Event> {
        if self.state.departure.ending.is_none() {
            self.work_buttons(command);
        }
        if self.state.departure.ending.is_none() {
            self.state.departure.tick = self.state.departure.tick.saturating_add(1);
            self.walk(command);
            self.find_room();
            self.fight();
            if self.state.departure.ending.is_none() && self.whereabouts.is_dynamic() {
                self.run_threat();
            }
        }
        std::mem::take(&mut self.events)
    }

    fn walk(&mut self, command: Command) {
        let (Departure { astronaut, camera, inventory, .. }, tuning) = (&mut self.state.departure, &self.zone.tuning);
        let wish = camera.view(&tuning.camera).axis().rotate(command.stick());
        let around = astronaut::Surroundings {
            space: self.nav.space(),
            bodies: &self.state.visit.bodies,
            all_yield: self.whereabouts.is_on_threshold,
        };
        astronaut.walk(wish, inventory.bonuses(tuning), &around, &tuning.astronaut);
        astronaut.protection = astronaut.protection.saturating_sub(1);
        camera.follow(command, astronaut, tuning);
    }

    fn find_room(&mut self) {
        let astronaut = &self.state.departure.astronaut;
        let has_entered = astronaut.step != Vec2::ZERO
            && self.whereabouts.update(self.nav.space(), astronaut.at, self.zone.tuning.astronaut.radius);
        if has_entered {
            self.announce_room();
            if self.note_room() || !self.whereabouts.is_dynamic() {
                self.forget_routes();
            }
        }
    }

    pub(super) fn announce_room(&mut self) {
        self.events.push(Event::Room { name: self.whereabouts.name.clone(), kind: self.whereabouts.kind });
    }

    fn fight(&mut self) {
        let context = &TickContext::new(&self.state, &self.zone.tuning, &self.nav, &self.whereabouts);
        let State { profile, departure, visit: Visit { director, routes, bodies, combat, .. }, .. } = &mut self.state;
        let output = &mut TickOutput { events: std::mem::take(&mut self.events), ..TickOutput::default() };

        routes.follow(context, bodies);
        keep_away::run(context, bodies);
        passing::run(context, bodies, output);
        self.movement.run(context, routes, bodies);

        touch::run(context, bodies, output);
        swing::run(context, bodies, output);
        charge::run(context, bodies, output);
        volley::run(context, bodies, &mut combat.enemy_shots, output);
        burst::run(context, bodies, output);
        attacks::run(context, bodies, output);
        shots::run(context, &mut combat.enemy_shots, output);

        let kills = combat.shoot(context, &mut departure.weapons, &departure.inventory, bodies, output);
        departure.kills = departure.kills.saturating_add(kills);
        split::run(context, bodies, director.as_ref().map_or(0, |director| director.arriving(context)), output);
        departure.take_harm(profile.is_invulnerable, context.tuning, output);
        self.events = std::mem::take(&mut output.events);
    }

    /// Chests come before births, so that this tick's counts already go round a new one.
    fn run_threat(&mut self) {
        let opportunities = self.state.visit.director.as_mut().map(|director| director.advance(&self.zone.tuning));
        let (threat, doors) = (self.state.threat(), self.zone.map.doors.iter().enumerate());
        let due = doors.filter(|(_, door)| threat > 0 && door.not_before == threat);
        self.events.extend(due.map(|(id, _)| Event::DoorDue(id)));
        self.run_chests();
        let context = TickContext::new(&self.state, &self.zone.tuning, &self.nav, &self.whereabouts);
        let Visit { director, routes, combat, bodies, .. } = &mut self.state.visit;
        if let Some((director, opportunities)) = director.as_mut().zip(opportunities) {
            director.run(opportunities, &context, routes, combat, bodies, &mut self.events);
        }
    }

    fn run_chests(&mut self) {
        let (state, tuning) = (&mut self.state, &self.zone.tuning.chests);
        // With no clock, only a beacon's chest can be waiting.
        let mut time = state.departure.tick;
        if state.visit.director.is_some() {
            time = state.departure.rewards.earned.saturating_add(1);
            state.departure.rewards.earned = time;
            if state.departure.rewards.until_event(tuning) == 0 {
                let odds = (state.free_cards() > 0).then(|| state.departure.odds(&self.zone.tuning));
                self.events.push(state.departure.rewards.hold_event(odds));
            }
        }
        let calls_for_a_try = |event: &Event| matches!(event, Event::Room { .. } | Event::ChestEarned { .. });
        if time.is_multiple_of(tuning.retry) || self.events.iter().any(calls_for_a_try) {
            self.place_chest();
        }
    }

    /// Tries to place the oldest pending reward.
    pub(super) fn place_chest(&mut self) {
        if self.state.departure.rewards.pending.is_empty() {
            return;
        }
        let (context, Visit { loot, bodies, routes, .. }) = (self.context(), &self.state.visit);
        let (astronaut, size) = (context.astronaut.at, self.zone.tuning.chests.size());
        let births = director::SpawnSearch::new(&context, routes, bodies, &[]);
        let search = ChestSearch { tuning: &self.zone.tuning, bodies, births, astronaut, room: self.whereabouts.room };
        let Some(at) = search.find(loot, &self.nav) else { return };
        let rewards = &mut self.state.departure.rewards;
        let reward = rewards.pending.remove(0);
        let waited = rewards.earned.saturating_sub(reward.earned_at);
        self.events.push(Event::ChestPlaced { n: reward.n, at, size, astronaut, waited });
        let origin = Origin::Earned(reward);
        self.state.visit.loot.chests.push(Chest { origin, at, size, contents: Contents::Reserved, is_leftover: false });
        self.update_obstacles();
    }
}
