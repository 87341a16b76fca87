//! Which room the astronaut counts as being in, and the active area that follows from it.

use crate::geometry::Vec2;
use crate::nav::{Place, Space};
use crate::zone::{Name, RoomId, RoomKind};

#[derive(Clone, Debug, PartialEq)]
pub struct Whereabouts {
    pub name: Name,
    pub kind: RoomKind,
    /// In a doorway that counts as safe, the nearer room.
    pub room: RoomId,
    /// Whether the footprint is in a doorway that enemies cannot enter.
    pub is_on_threshold: bool,
    /// For each room, whether it is in the active area.
    active: Vec<bool>,
}

impl Whereabouts {
    pub(super) fn new(space: &Space, at: Vec2, radius: f32) -> Self {
        let mut found =
            Self { name: "".into(), kind: RoomKind::Safe, room: 0, is_on_threshold: false, active: Vec::new() };
        found.update(space, at, radius);
        found.reconnect(space);
        found
    }

    /// Returns whether the room changed.
    pub(super) fn update(&mut self, space: &Space, at: Vec2, radius: f32) -> bool {
        let map = space.map();
        let (place, near) = (space.locate(at), space.room_near(at).unwrap_or(self.room));
        let doors = || map.rooms[near].doors.iter().filter(|&&door| space.is_open(door)).map(|&door| &map.doors[door]);
        let overlapped = || doors().flat_map(|door| &door.mouths).filter(|mouth| mouth.edge.distance(at) < radius);
        let is_unsafe = |room: &RoomId| map.rooms[*room].kind != RoomKind::Safe;
        let doorway = if let Some(Place::Doorway(door)) = place { Some(&map.doors[door]) } else { None };
        let stands_in = doorway.is_none_or(|door| door.joins_dynamic_rooms).then_some(near);
        let counted =
            stands_in.filter(is_unsafe).or_else(|| overlapped().map(|mouth| mouth.room).find(is_unsafe)).or(stands_in);
        let counted = counted.or_else(|| doorway?.rooms.into_iter().find(|room| !is_unsafe(room)));
        let (name, kind) = match (counted, doorway) {
            (None, Some(door)) => (&door.name, RoomKind::Safe),
            _ => (&map.rooms[counted.unwrap_or(near)].name, map.rooms[counted.unwrap_or(near)].kind),
        };
        self.is_on_threshold = doors().any(|door| !door.joins_dynamic_rooms && door.nearest_mouth(at).1 < radius);
        self.room = counted.unwrap_or(near);
        let changed = (name, kind) != (&self.name, self.kind);
        if changed {
            (self.name, self.kind) = (name.clone(), kind);
        }
        changed
    }

    /// Works out the active area again. Returns whether it changed.
    pub(super) fn reconnect(&mut self, space: &Space) -> bool {
        let mut active = vec![false; space.map().rooms.len()];
        if self.is_dynamic() {
            space.connected_area(self.room).into_iter().for_each(|room| active[room] = true);
        }
        std::mem::replace(&mut self.active, active) != self.active
    }

    pub fn is_dynamic(&self) -> bool {
        self.kind == RoomKind::Dynamic
    }

    pub fn is_safe(&self) -> bool {
        self.kind == RoomKind::Safe
    }

    pub fn is_active(&self, room: RoomId) -> bool {
        self.active[room]
    }

    /// Whether a point is in the active area.
    pub fn covers(&self, space: &Space, point: Vec2) -> bool {
        space.room_near(point).is_some_and(|room| self.active[room])
    }
}
