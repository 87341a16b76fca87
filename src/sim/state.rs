//! Everything that is saved, by how long it lasts: a profile, one departure of it, and a visit to each zone.

use super::Profile;
use super::chests::Loot;
use super::{Departure, Ending, Inventory, Visit, keys};
use crate::geometry::Ticks;
use crate::zone::{Name, Zone, ZoneSet};
use serde::{Deserialize, Serialize};

/// With the zones, it decides all that happens next.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct State {
    pub profile: Profile,
    pub departure: Departure,
    /// To the zone that the astronaut is in. Only this one runs.
    pub visit: Visit,
    /// To the other zones that this departure has been in.
    pub frozen: Vec<Visit>,
}

impl State {
    pub(super) fn new(start: &Zone, seed: u64) -> Self {
        let mut inventory = Inventory::default();
        inventory.refit(&start.tuning);
        Self::departing(start, Profile { seed, ..Profile::default() }, 1, inventory)
    }

    /// The next departure keeps gear, the locker, the camera's shape and angle, and items left lying about.
    pub(super) fn next(&self, zones: &ZoneSet) -> Self {
        let start = zones.start();
        let (mut profile, mut inventory) = (self.profile.clone(), self.departure.inventory.clone());
        if self.departure.ending == Some(Ending::Died) {
            inventory.lose_all_carried();
        }
        profile.leftovers.extend(self.visits().map(|visit| (visit.zone.clone(), visit.loot.leftovers())));
        keys::recall(&mut profile.leftovers, zones);
        profile.leftovers.retain(|_, loot| loot.items().next().is_some());
        let mut next = Self::departing(start, profile, self.departure.number.saturating_add(1), inventory);
        next.departure.camera = self.departure.camera.clone();
        next.departure.camera.jump_to(start.map.start);
        next
    }

    fn departing(start: &Zone, mut profile: Profile, number: u32, mut inventory: Inventory) -> Self {
        profile.locker.extend(inventory.arm(&start.tuning));
        let mut departure = Departure::new(start, profile.seed, number, inventory);
        let visit = Visit::begin(start, &mut profile, &mut departure, None);
        Self { profile, departure, visit, frozen: Vec::new() }
    }

    /// The clock of the zone that the astronaut is in.
    pub fn threat(&self) -> Ticks {
        self.visit.threat()
    }

    pub fn visits(&self) -> impl Iterator<Item = &Visit> {
        [&self.visit].into_iter().chain(&self.frozen)
    }

    pub fn visit_to(&self, zone: &Zone) -> Option<&Visit> {
        self.visits().find(|visit| visit.zone == zone.folder)
    }

    /// What lies about in each zone, with the zone's folder.
    pub fn loot(&self) -> impl Iterator<Item = (&Name, &Loot)> {
        self.visits().map(|visit| (&visit.zone, &visit.loot)).chain(&self.profile.leftovers)
    }

    /// Every item that is carried, in the locker, in a chest or on the floor.
    pub fn items(&self) -> impl Iterator<Item = &Name> {
        let carried = self.departure.inventory.carried().map(|(_, item)| item);
        carried.chain(&self.profile.locker).chain(self.loot().flat_map(|(_, loot)| loot.items()))
    }

    /// Those that pending chests hold, and unopened ones in any zone.
    pub fn reserved_cards(&self) -> usize {
        self.departure.rewards.pending.len() + self.visits().map(|visit| visit.loot.reserved_cards()).sum::<usize>()
    }

    pub fn free_cards(&self) -> usize {
        self.departure.rewards.deck.cards.len().saturating_sub(self.reserved_cards())
    }
}
