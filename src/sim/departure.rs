use super::Ending;
use super::chests::{Odds, Rewards};
use super::combat::Weapons;
use super::output::{PlayerHit, TickOutput};
use super::{Astronaut, Camera, Event, Harm, Inventory};
use crate::geometry::{Ticks, Vec2};
use crate::zone::{Name, RoomKind, Tuning, Zone};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// One trip out from the shuttle: its tally, and all that goes through a door with the astronaut.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Departure {
    /// From 1.
    pub number: u32,
    /// World time, which runs in every kind of room.
    pub tick: Ticks,
    pub ending: Option<Ending>,
    pub kills: u32,
    pub finds: Vec<Name>,
    /// Health lost, by role or `oxygen`.
    pub damage: BTreeMap<Name, f32>,
    /// The kind of room the astronaut is in, which is where they are put back if an edit walls them in.
    pub room_kind: RoomKind,
    pub astronaut: Astronaut,
    pub camera: Camera,
    pub inventory: Inventory,
    #[serde(default)]
    pub weapons: Weapons,
    pub rewards: Rewards,
}

impl Departure {
    pub(super) fn new(start: &Zone, seed: u64, number: u32, inventory: Inventory) -> Self {
        Self {
            number,
            tick: 0,
            ending: None,
            kills: 0,
            finds: Vec::new(),
            damage: BTreeMap::new(),
            room_kind: RoomKind::Safe,
            astronaut: Astronaut::new(start.map.start, &start.tuning.astronaut),
            camera: Camera::new(start.map.start),
            inventory,
            weapons: Weapons::default(),
            rewards: Rewards::new(seed, number, &start.tuning.chests),
        }
    }

    /// Of a chest that is earned now.
    pub(super) fn odds(&self, tuning: &Tuning) -> Odds {
        let rare_or_better = (tuning.chests.rare_or_better + self.inventory.bonuses(tuning).luck).min(1.0);
        Odds { rare_or_better, extra_rare: tuning.chests.extra_rare }
    }

    /// With no walk between, so the camera does not sweep across the map.
    pub(super) fn place_astronaut(&mut self, at: Vec2) {
        (self.astronaut.at, self.astronaut.step) = (at, Vec2::ZERO);
        self.camera.jump_to(at);
    }

    /// Takes a tick's hits, and its breath.
    pub(super) fn take_harm(&mut self, is_invulnerable: bool, tuning: &Tuning, output: &mut TickOutput) {
        let TickOutput { hits, events, .. } = output;
        let suffocation = if is_invulnerable { 0.0 } else { self.astronaut.breathe(&tuning.astronaut) };
        if suffocation > 0.0 {
            self.lose_health("oxygen".into(), suffocation);
        }
        for PlayerHit { source, damage, from, by } in hits.drain(..) {
            let damage = damage * self.inventory.bonuses(tuning).damage_taken;
            let damage = if is_invulnerable { 0.0 } else { self.lose_health(source.clone(), damage) };
            if by == Harm::Touch {
                self.astronaut.protection = tuning.combat.protection;
            }
            events.push(Event::Hurt { source, damage, from, by });
        }
        if self.astronaut.hp <= 0.0 {
            self.end(Ending::Died, events);
        }
    }

    /// Returns how much was really lost.
    fn lose_health(&mut self, source: Name, damage: f32) -> f32 {
        let lost = self.astronaut.lose(damage);
        if lost > 0.0 {
            *self.damage.entry(source).or_default() += lost;
        }
        lost
    }

    pub(super) fn end(&mut self, ending: Ending, events: &mut Vec<Event>) {
        self.ending = Some(ending);
        events.push(Event::Ended(ending));
    }
}
