use super::bodies::Bodies;
use super::routes::Routes;
use super::{Astronaut, Camera, Chests, Combat, Departure, Director, Doors, Ending, Inventory};
use crate::geometry::Ticks;
use crate::nav::{Footprint, Layer};
use crate::zone::Zone;
use serde::{Deserialize, Serialize};

/// Everything that is saved. With the zone, it decides all that happens next.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct State {
    pub seed: u64,
    pub is_invulnerable: bool,
    pub departure: Departure,
    /// `None` while a departure from before Threat finishes its finite encounters.
    #[serde(default)]
    pub director: Option<Director>,
    pub astronaut: Astronaut,
    pub camera: Camera,
    pub inventory: Inventory,
    pub doors: Doors,
    pub chests: Chests,
    pub bodies: Bodies,
    #[serde(default)]
    pub combat: Combat,
    #[serde(default, rename = "pursuit")]
    pub(super) routes: Routes,
}

impl State {
    pub(super) fn new(zone: &Zone, seed: u64) -> Self {
        let mut inventory = Inventory::default();
        inventory.refit(&zone.tuning);
        Self::departing(zone, seed, 1, inventory, None)
    }

    /// The next departure keeps gear, the locker, the camera's shape and angle, and items left lying about.
    pub(super) fn next(&self, zone: &Zone) -> Self {
        let mut inventory = self.inventory.clone();
        if self.departure.ending == Some(Ending::Died) {
            inventory.lose_all_carried();
        }
        let number = self.departure.number.saturating_add(1);
        let mut next = Self::departing(zone, self.seed, number, inventory, Some(self.chests.clone()));
        (next.is_invulnerable, next.camera) = (self.is_invulnerable, self.camera.clone());
        next.camera.jump_to(zone.map.start);
        next
    }

    fn departing(zone: &Zone, seed: u64, number: u32, mut inventory: Inventory, earlier: Option<Chests>) -> Self {
        let mut chests = Chests::new(seed, number, &zone.tuning.chests);
        if let Some(earlier) = earlier {
            chests.inherit(earlier);
        }
        inventory.arm(&zone.tuning);
        let mut bodies = Bodies::default();
        zone.map
            .enemies
            .iter()
            .for_each(|enemy| bodies.spawn_static(&enemy.what, &zone.tuning.roles[&enemy.what], enemy.at));
        Self {
            seed,
            is_invulnerable: false,
            departure: Departure::new(number),
            director: Some(Director::new(seed, number)),
            astronaut: Astronaut::new(zone.map.start, &zone.tuning.astronaut),
            camera: Camera::new(zone.map.start),
            inventory,
            doors: Doors::default(),
            chests,
            bodies,
            combat: Combat::default(),
            routes: Routes::default(),
        }
    }

    pub fn threat(&self) -> Ticks {
        self.director.as_ref().map_or(0, Director::clock)
    }

    /// The footprints that this state needs routes for, whatever the zone.
    pub fn saved_footprints(&self) -> Vec<Footprint> {
        let mut all: Vec<Footprint> = self.routes.footprints().collect();
        self.bodies.each(|body| all.push(body.footprint()));
        distinct(all)
    }

    /// Every enemy footprint that needs routes on this zone.
    pub(super) fn footprints(&self, zone: &Zone) -> Vec<Footprint> {
        let tuning = &zone.tuning;
        let scheduled =
            tuning.scheduled_roles().map(|(_, role)| Footprint { layer: Layer::Crowd, radius: role.radius });
        let standing = zone
            .map
            .enemies
            .iter()
            .map(|enemy| Footprint { layer: Layer::Guard, radius: tuning.roles[&enemy.what].radius });
        distinct(scheduled.chain(standing).chain(self.saved_footprints()).collect())
    }
}

fn distinct(mut footprints: Vec<Footprint>) -> Vec<Footprint> {
    footprints.sort_by_key(|footprint| (footprint.layer as u8, footprint.radius.to_bits()));
    footprints.dedup();
    footprints
}
