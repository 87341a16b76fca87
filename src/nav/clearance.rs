//! Clearance grids: the cells at whose centres a disc fits.

use super::cells::{CELL, HALF_DIAGONAL, inside, near_box, near_capsule};
use super::{Footprint, Grid, Space};
use crate::geometry::{Bounds, Capsule, Polygon, Shape};
use crate::zone::{RoomId, SEAM};

/// A disc that fits at this radius on two cells side by side can also slide from one to the other.
pub(super) fn sliding_radius(radius: f32) -> f32 {
    (radius * radius + CELL * CELL / 4.0).sqrt()
}

impl Space {
    /// Where the footprint fits, with the doors and chests as they are.
    pub fn clearance(&self, footprint: Footprint, bounds: Bounds) -> Grid {
        let (map, radius, mut grid) = (self.map(), sliding_radius(footprint.radius), Grid::new(bounds));
        for room in map.rooms.iter().filter(|room| footprint.layer.can_stand_in(room)) {
            grid.add(inside(&room.floor, bounds));
        }
        let mut shut = Vec::new();
        for (id, door) in map.doors.iter().enumerate() {
            let mouths = door.mouths.iter().map(|mouth| mouth.edge);
            if self.is_open(id) && footprint.layer.can_use(door) {
                grid.add(inside(&door.floor, bounds));
                grid.add(mouths.flat_map(|mouth| near_capsule(mouth, SEAM, bounds)));
            } else {
                shut.extend(mouths);
            }
        }
        self.remove_solids(&mut grid, shut, radius);
        grid
    }

    /// Where a disc fits in one room, were all its doors shut.
    pub fn clearance_in(&self, room: RoomId, radius: f32, bounds: Bounds) -> Grid {
        let mut grid = Grid::of(bounds, inside(&self.map().rooms[room].floor, bounds));
        self.remove_solids(&mut grid, self.mouths_of(room), radius);
        grid
    }

    /// The cell of every place where a disc fits and overlaps a room's floor, doorways included, and a few cells more.
    pub fn standing_room(&self, room: RoomId, radius: f32, bounds: Bounds) -> Grid {
        let mut grid = Grid::of(bounds, inside(&self.map().rooms[room].floor, bounds));
        for Capsule { a, b, .. } in self.mouths_of(room) {
            let depth = (b - a).normalize().perp() * (radius + HALF_DIAGONAL);
            grid.add(inside(&Polygon::new(vec![a + depth, b + depth, b - depth, a - depth]), bounds));
        }
        self.remove_solids(&mut grid, [], radius - HALF_DIAGONAL);
        grid
    }

    fn mouths_of(&self, room: RoomId) -> impl Iterator<Item = Capsule> {
        let mouths = self.map().rooms[room].doors.iter().flat_map(|&door| &self.map().doors[door].mouths);
        mouths.filter(move |mouth| mouth.room == room).map(|mouth| mouth.edge)
    }

    fn remove_solids(&self, grid: &mut Grid, mouths: impl IntoIterator<Item = Capsule>, radius: f32) {
        let (map, bounds) = (self.map(), grid.bounds());
        let is_near = |solid: Bounds| solid.grown(radius).overlaps(bounds);
        let mut edges: Vec<Capsule> = map.walls.iter().copied().chain(mouths).collect();
        for piece in map.furniture.iter().filter(|piece| is_near(piece.shape.bounds())) {
            if let Shape::Polygon(polygon) = &piece.shape {
                grid.remove(inside(polygon, bounds));
            }
            edges.extend(piece.shape.outline());
        }
        for edge in edges {
            grid.remove(near_capsule(edge, radius, bounds));
        }
        for &chest in self.chests().iter().filter(|&&chest| is_near(chest)) {
            grid.remove(near_box(chest, radius));
        }
    }
}
