//! Where a disc fits, and how far it must walk.
//!
//! `Space` answers exact questions about solids. A `Graph` holds, for one footprint, the corners that shortest walks
//! turn at. A `Router` searches it.

mod buckets;
mod corners;
mod graph;
mod router;
mod space;
pub mod survey;

pub use router::{Field, Leg, Route, Router};
pub use space::{Layer, Place, Space};

use crate::geometry::Bounds;
use crate::zone::{DoorId, Zone};
use graph::Graph;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A disc's size, and which doors stop it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Footprint {
    pub layer: Layer,
    pub radius: f32,
}

#[derive(Clone)]
pub struct Nav {
    space: Space,
    graphs: Vec<Graph>,
}

impl Nav {
    /// Routes for these footprints, with doors as the map has them and no chests.
    pub fn new(zone: Arc<Zone>, footprints: impl IntoIterator<Item = Footprint>) -> Self {
        let footprints: Vec<Footprint> = footprints.into_iter().collect();
        let space = Space::new(zone, footprints.iter().map(|footprint| footprint.radius).fold(0.0, f32::max));
        let vertices = corners::vertices(&space);
        let mut nav = Self { space, graphs: Vec::new() };
        for footprint in footprints {
            if !nav.serves(footprint) {
                nav.graphs.push(Graph::new(&nav.space, &vertices, footprint));
            }
        }
        nav
    }

    /// As `new`, but a copy of this one, doors and chests included, where the map and the footprints are the same.
    pub fn on(&self, zone: Arc<Zone>, footprints: Vec<Footprint>) -> Self {
        let is_same = self.graphs.iter().map(|graph| graph.footprint).eq(footprints.iter().copied());
        if is_same && zone.map == *self.space.map() {
            Self { space: self.space.on(zone), graphs: self.graphs.clone() }
        } else {
            Self::new(zone, footprints)
        }
    }

    pub fn serves(&self, footprint: Footprint) -> bool {
        self.graphs.iter().any(|graph| graph.footprint == footprint)
    }

    /// Does now the work that the first searches would otherwise do in the middle of a fight.
    pub fn warm_up(&self) {
        self.graphs
            .iter()
            .filter(|graph| graph.footprint.layer != Layer::Guard)
            .for_each(|graph| graph.warm_up(&self.space));
    }

    pub fn space(&self) -> &Space {
        &self.space
    }

    /// Panics for a footprint that was not given to `new`.
    pub fn router(&self, footprint: Footprint) -> Router<'_> {
        Router::new(&self.space, &self.graphs[self.index_of(footprint)])
    }

    /// Sets which doors are open and where solid chests stand. Returns whether anything changed.
    pub fn set_obstacles(&mut self, is_open: impl Fn(DoorId) -> bool, chests: Vec<Bounds>) -> bool {
        let doors = 0..self.space.map().doors.len();
        let moved: Vec<DoorId> = doors.filter(|&door| self.space.is_open(door) != is_open(door)).collect();
        let changed = !moved.is_empty() || self.space.chests() != chests;
        for door in moved {
            self.space.set_door(door, is_open(door));
            self.graphs.iter_mut().for_each(|graph| graph.set_door(&self.space, door, is_open(door)));
        }
        if self.space.chests() != chests {
            self.graphs.iter_mut().for_each(|graph| graph.set_chests(&self.space, &chests));
            self.space.set_chests(chests);
        }
        changed
    }

    /// Asks about the floor as if one more chest stood here.
    pub fn try_chest<T>(&mut self, chest: Bounds, ask: impl FnOnce(&Space) -> T) -> T {
        self.space.with_chest(chest, ask)
    }

    fn index_of(&self, footprint: Footprint) -> usize {
        self.graphs.iter().position(|graph| graph.footprint == footprint).expect("a footprint given to Nav::new")
    }
}
