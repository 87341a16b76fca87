//! One departure's time in one zone, which may be several stays.

use super::chests::Loot;
use super::enemies::{Bodies, Kind};
use super::routes::Routes;
use super::{Combat, Departure, Director, Doors, Profile, digest};
use crate::geometry::Ticks;
use crate::nav::{Footprint, Layer};
use crate::zone::{Name, Role, Split, Zone};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Visit {
    /// Its `Zone::folder`.
    pub zone: Name,
    /// `None` while a departure from before Threat finishes its finite encounters.
    pub director: Option<Director>,
    pub doors: Doors,
    pub loot: Loot,
    pub bodies: Bodies,
    #[serde(default)]
    pub combat: Combat,
    /// The rooms that have been entered.
    pub rooms: BTreeSet<Name>,
    #[serde(default, serialize_with = "digest::left_out")]
    pub(super) routes: Routes,
}

impl Visit {
    /// On a departure's first entry, when it takes up the zone's leftovers and cards. `fit` stocks its chests.
    pub(super) fn begin(zone: &Zone, profile: &mut Profile, departure: &mut Departure, left: Option<&Self>) -> Self {
        let mut bodies = Bodies::default();
        if let Some(left) = left {
            bodies.number_after(&left.bodies);
        }
        for enemy in &zone.map.enemies {
            bodies.spawn(&enemy.what, &zone.tuning.roles[&enemy.what], enemy.at, 0, Kind::Static);
        }
        departure.rewards.shuffle_in(&zone.tuning.zone.cards);
        let has_clock = left.is_none_or(|left| left.director.is_some());
        Self {
            zone: zone.folder.clone(),
            director: has_clock.then(|| Director::new(seed_for(zone, profile.seed), departure.number)),
            doors: Doors::default(),
            loot: profile.leftovers.remove(&zone.folder).unwrap_or_default(),
            bodies,
            combat: Combat::default(),
            rooms: BTreeSet::new(),
            routes: Routes::default(),
        }
    }

    pub fn threat(&self) -> Ticks {
        self.director.as_ref().map_or(0, Director::clock)
    }

    /// The footprints that it needs routes for, whatever the zone's files say now.
    pub fn saved_footprints(&self) -> Vec<Footprint> {
        let mut all: Vec<Footprint> = self.routes.footprints().collect();
        self.bodies.each(|body| all.push(body.footprint()));
        distinct(all)
    }
}

/// Each linked zone has streams of its own. The starting zone's come from the profile's seed as it is.
fn seed_for(zone: &Zone, seed: u64) -> u64 {
    if zone.folder.is_empty() { seed } else { xxhash_rust::xxh3::xxh3_64_with_seed(zone.folder.as_bytes(), seed) }
}

/// Every enemy footprint that needs routes in this zone.
pub(super) fn footprints(zone: &Zone, visit: Option<&Visit>) -> Vec<Footprint> {
    let (tuning, mut all) = (&zone.tuning, visit.map_or(Vec::new(), Visit::saved_footprints));
    let mut add = |layer, roles: BTreeMap<_, &Role>| {
        all.extend(roles.values().map(|role| Footprint { layer, radius: role.radius }))
    };
    add(Layer::Crowd, tuning.dynamic_roles());
    add(Layer::Guard, zone.static_roles());
    if let Some(visit) = visit {
        // What is already on its way may be of a role that an edit has taken out of the schedule.
        visit
            .bodies
            .each_with::<&Split>(|body, split| add(body.footprint().layer, tuning.with_offspring([&split.role])));
        add(Layer::Crowd, tuning.with_offspring(visit.director.iter().flat_map(|director| director.rushes.roles())));
    }
    all.push(Footprint { layer: Layer::Crowd, radius: tuning.largest_scheduled_radius() });
    distinct(all)
}

fn distinct(mut footprints: Vec<Footprint>) -> Vec<Footprint> {
    footprints.sort_by_key(|footprint| (footprint.layer as u8, footprint.radius.to_bits()));
    footprints.dedup();
    footprints
}
