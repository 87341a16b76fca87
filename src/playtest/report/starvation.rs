//! Where standing still starves the spawns: the director's own placement, tried all over the floor.

use crate::geometry::{Vec2, vec2};
use crate::sim::{Action, Cheat, Sim, walker};
use crate::zone::{Room, RoomKind, Zone, ZoneSet};
use std::sync::Arc;

/// The view is the same after half a turn.
pub const ANGLES: [f32; 4] = [0.0, 45.0, 90.0, 135.0];
const TRIES: u32 = 8;
const MOST_CELLS: f32 = 1200.0;

#[derive(PartialEq)]
pub struct Starvation {
    pub cell_size: f32,
    /// Each cell's centre and, for each angle, the percentage of placements that failed.
    pub cells: Vec<(Vec2, [f32; ANGLES.len()])>,
}

impl Starvation {
    /// Of each zone.
    pub fn survey(zones: &Arc<ZoneSet>, aspect: Option<f32>) -> Arc<[Self]> {
        let mut sim = Sim::new(zones.clone(), 1);
        if let Some(aspect) = aspect {
            drop(sim.apply(&Action::Resize(aspect)));
        }
        zones.all().iter().map(|zone| Self::of_zone(zone, &mut sim)).collect()
    }

    fn of_zone(zone: &Zone, sim: &mut Sim) -> Self {
        sim.apply(&Action::Cheat(Cheat::Enter(zone.name.clone()))).expect("the zone is one of the set");
        let rooms = || zone.map.rooms.iter().filter(|room| room.kind == RoomKind::Dynamic);
        let cell_size = (rooms().map(|room| room.floor.area()).sum::<f32>() / MOST_CELLS).sqrt().ceil().max(1.0);
        let mut cells = Vec::new();
        for room in rooms() {
            let bounds = room.floor.bounds();
            let counts = (bounds.size() / cell_size).round().as_uvec2();
            let centers = (0..counts.y)
                .flat_map(|y| (0..counts.x).map(move |x| bounds.min + (vec2(x as f32, y as f32) + 0.5) * cell_size));
            for center in centers.filter(|&center| room.floor.contains(center)) {
                let spot = sim.nav().space().nearest_fit(walker(&zone.tuning.astronaut), center, cell_size / 2.0);
                if spot.is_some_and(|spot| sim.apply(&Action::Cheat(Cheat::Teleport(spot))).is_ok()) {
                    cells.push((
                        center,
                        ANGLES.map(|angle| 100.0 * sim.failed_placements(angle, TRIES) as f32 / TRIES as f32),
                    ));
                }
            }
        }
        Self { cell_size, cells }
    }

    /// From 0 to 1, with the camera as it starts.
    pub(super) fn share_failed_in(&self, room: &Room) -> f64 {
        let cells = Vec::from_iter(self.cells.iter().filter(|(center, _)| room.floor.contains(*center)));
        cells.iter().map(|(_, failed)| f64::from(failed[0]) / 100.0).sum::<f64>() / cells.len().max(1) as f64
    }

    /// Over the whole dynamic floor.
    pub fn mean(&self, angle: usize) -> f64 {
        self.cells.iter().map(|(_, failed)| f64::from(failed[angle])).sum::<f64>() / self.cells.len().max(1) as f64
    }
}
