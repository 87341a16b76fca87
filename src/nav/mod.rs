//! Where a disc fits, and how far it must walk.
//!
//! `Space` answers exact questions about solids. A `Graph` holds one footprint's clearance grid, and the corner cells
//! that shortest walks turn at. A `Router` searches it.

mod buckets;
pub mod cells;
mod clearance;
mod corners;
mod field;
mod footprint;
mod graph;
mod grid;
mod obstacle;
mod router;
mod sightlines;
mod space;
pub mod survey;
mod touch;

pub use field::Field;
pub use footprint::{Footprint, Layer};
pub use grid::Grid;
pub use router::{Leg, Route, Router};
pub use space::{Place, Space};

use crate::geometry::{Bounds, Vec2};
use crate::zone::{DoorId, DoorState, Zone};
use graph::Graph;
use obstacle::Obstacle;
use std::sync::Arc;

/// The pairs of corners that a warm-up may try, which takes about half a second. The rest is left to the searches.
const WARM_UP_PAIRS: usize = 80_000_000;

#[derive(Clone)]
pub struct Nav {
    space: Space,
    graphs: Vec<Graph>,
}

impl Nav {
    /// Routes for these footprints, with doors as the map has them and no chests.
    pub fn new(zone: Arc<Zone>, footprints: impl IntoIterator<Item = Footprint>) -> Self {
        let footprints: Vec<Footprint> = footprints.into_iter().collect();
        let space = Space::new(zone.clone(), footprints.iter().map(|footprint| footprint.radius).fold(0.0, f32::max));
        let mut nav = Self { space, graphs: Vec::new() };
        for footprint in footprints {
            if !nav.serves(footprint) {
                nav.graphs.push(Graph::new(&nav.space, footprint));
            }
        }
        nav.set_obstacles(|door| zone.map.doors[door].state == DoorState::Open, Vec::new());
        nav
    }

    /// The same routes, doors and chests for an edited zone, if its map and the footprints are the same.
    pub fn on(mut self, zone: Arc<Zone>, footprints: &[Footprint]) -> Option<Self> {
        let is_same = self.graphs.iter().map(|graph| &graph.footprint).eq(footprints) && zone.map == *self.space.map();
        self.space.set_zone(zone);
        is_same.then_some(self)
    }

    pub fn serves(&self, footprint: Footprint) -> bool {
        self.graphs.iter().any(|graph| graph.footprint == footprint)
    }

    /// Works out the crowd's hops, nearest a point first.
    pub fn warm_up(&self, around: Vec2) {
        let crowds = || self.graphs.iter().filter(|graph| graph.footprint.layer == Layer::Crowd);
        for graph in crowds() {
            graph.warm_up(&self.space, around, WARM_UP_PAIRS / crowds().count());
        }
    }

    pub fn space(&self) -> &Space {
        &self.space
    }

    /// Panics for a footprint that was not given to `new`.
    pub fn router(&self, footprint: Footprint) -> Router<'_> {
        let graph = self.graphs.iter().find(|graph| graph.footprint == footprint);
        Router { space: &self.space, graph: graph.expect("a footprint given to Nav::new") }
    }

    /// Sets which doors are open and where solid chests stand. Returns whether anything changed.
    pub fn set_obstacles(&mut self, is_open: impl Fn(DoorId) -> bool, chests: Vec<Bounds>) -> bool {
        let doors = self.space.map().doors.iter().enumerate();
        let open: Vec<bool> = doors.map(|(id, door)| door.has_doorway() && is_open(id)).collect();
        let is_open = |door: DoorId| open[door];
        let moved: Vec<DoorId> = (0..open.len()).filter(|&door| self.space.is_open(door) != is_open(door)).collect();
        if moved.is_empty() && self.space.chests() == chests {
            return false;
        }
        for &door in &moved {
            self.space.set_door(door, is_open(door));
        }
        let (placed, emptied) = self.space.set_chests(chests);
        let [placed, emptied] = [placed, emptied].map(|chests| Vec::from_iter(chests.into_iter().map(Obstacle::chest)));
        for graph in &mut self.graphs {
            let doors = |now_open: bool| {
                let moved = moved.iter().filter(|&&door| is_open(door) == now_open);
                let doors = moved.map(|&door| &self.space.map().doors[door]);
                doors.filter(|door| graph.footprint.layer.can_use(door)).map(Obstacle::door).collect::<Vec<_>>()
            };
            let (added, removed) = ([doors(false), placed.clone()].concat(), [doors(true), emptied.clone()].concat());
            graph.update(&self.space, &added, &removed);
        }
        true
    }

    /// Asks about the floor as if no chest stood on it.
    pub fn without_chests<T>(&mut self, ask: impl FnOnce(&Space) -> T) -> T {
        let chests = self.space.chests().to_vec();
        self.space.set_chests(Vec::new());
        let answer = ask(&self.space);
        self.space.set_chests(chests);
        answer
    }
}
