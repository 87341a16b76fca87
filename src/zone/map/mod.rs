//! The map as the game uses it, in metres.

mod classes;
mod elements;
mod floor_plan;
mod goals;
mod objects;
mod paint;
pub(super) mod scan;

pub(super) use classes::{Exit, MapDraft};
pub use floor_plan::SEAM;
pub(super) use paint::pictures_in;
pub use paint::{Painting, PictureUse, Stamp};

use crate::geometry::{Bounds, Capsule, Frame, Polygon, Shape, Ticks, Vec2};
use crate::zone::{Name, ZoneId};
use serde::{Deserialize, Serialize};

#[derive(Debug, PartialEq)]
pub struct Map {
    pub rooms: Vec<Room>,
    pub doors: Vec<Door>,
    /// The outline of the floor, less the door openings. Floor is on each one's `perp` side.
    pub walls: Vec<Capsule>,
    pub furniture: Vec<Furniture>,
    pub start: Vec2,
    /// Where E ends a departure. A starting zone that has none uses its start.
    pub shuttle: Option<Vec2>,
    pub lockers: Vec<Vec2>,
    pub chests: Vec<Placed>,
    pub enemies: Vec<Placed>,
    pub goals: Vec<Goal>,
    pub lights: Vec<Light>,
    pub signs: Vec<Marking>,
    pub decals: Vec<Marking>,
    pub painting: Painting,
    pub bounds: Bounds,
}

impl Map {
    /// Of its rooms, furniture and decals.
    pub fn looks(&self) -> impl Iterator<Item = &str> {
        let (rooms, pieces) = (self.rooms.iter().map(|room| &*room.look), self.furniture.iter());
        rooms
            .chain(pieces.filter_map(|piece| piece.look.as_deref()))
            .chain(self.decals.iter().map(|decal| &*decal.content))
    }

    pub fn room_at(&self, point: Vec2) -> Option<RoomId> {
        self.rooms.iter().position(|room| room.floor.contains(point))
    }

    pub fn has_shuttle(&self, room: RoomId) -> bool {
        self.shuttle.is_some_and(|shuttle| self.rooms[room].floor.contains(shuttle))
    }

    pub fn has_guards(&self, room: RoomId) -> bool {
        self.enemies.iter().any(|enemy| self.rooms[room].floor.contains(enemy.at))
    }
}

pub type RoomId = usize;
pub type DoorId = usize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RoomKind {
    Safe,
    Static,
    Dynamic,
}

#[derive(Debug, PartialEq)]
pub struct Room {
    pub name: Name,
    pub kind: RoomKind,
    pub look: Name,
    pub floor: Polygon,
    pub doors: Vec<DoorId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DoorState {
    Open,
    Closed,
    Locked,
    Unbuilt,
}

#[derive(Debug, PartialEq)]
pub struct Door {
    pub name: Name,
    pub state: DoorState,
    pub key: Option<Name>,
    pub closable: bool,
    /// E goes through it, and nothing ever stands in its doorway.
    pub to: Option<ZoneId>,
    /// The Threat of its zone before which it cannot be opened.
    pub not_before: Ticks,
    pub is_guarded: bool,
    pub floor: Polygon,
    /// Where it cuts each room's outline. The room is on each edge's `perp` side.
    pub mouths: Vec<Mouth>,
    /// The two rooms it joins; the same one twice for a door that touches only one.
    pub rooms: [RoomId; 2],
    pub joins_dynamic_rooms: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mouth {
    pub room: RoomId,
    pub edge: Capsule,
}

impl Door {
    /// Whether it can ever be walked through.
    pub fn has_doorway(&self) -> bool {
        self.state != DoorState::Unbuilt && self.to.is_none()
    }

    /// The place in a room that is this far in from its middle.
    pub fn inside(&self, room: RoomId, depth: f32) -> Vec2 {
        let opening = self.opening(room);
        opening.middle() + (opening.b - opening.a).normalize().perp() * depth
    }

    /// The room whose enemies guard it against someone on this side: their own if that is static, or else the far one.
    pub fn guard_room(&self, side: RoomId, map: &Map) -> RoomId {
        if map.rooms[side].kind == RoomKind::Static { side } else { self.other_room(side) }
    }

    pub fn other_room(&self, room: RoomId) -> RoomId {
        if self.rooms[0] == room { self.rooms[1] } else { self.rooms[0] }
    }

    pub fn nearest_mouth(&self, point: Vec2) -> (&Mouth, f32) {
        let distances = self.mouths.iter().map(|mouth| (mouth, mouth.edge.distance(point)));
        distances.min_by(|a, b| a.1.total_cmp(&b.1)).expect("a door that touches no room is refused")
    }

    /// The longest piece of its opening in a room's wall.
    pub fn opening(&self, room: RoomId) -> Capsule {
        let edges = self.mouths.iter().filter(|mouth| mouth.room == room).map(|mouth| mouth.edge);
        edges.max_by(|a, b| a.a.distance(a.b).total_cmp(&b.a.distance(b.b))).unwrap_or(self.mouths[0].edge)
    }
}

#[derive(Debug, PartialEq)]
pub struct Furniture {
    pub shape: Shape,
    /// The rectangle that its sprite fills.
    pub frame: Frame,
    /// `None` draws the bare shape.
    pub look: Option<Name>,
}

/// A static chest with its item, or a static enemy with its role.
#[derive(Debug, PartialEq)]
pub struct Placed {
    /// The editor's id, by which a save knows it again.
    pub id: u32,
    pub at: Vec2,
    pub what: Name,
    /// Only a chest can be.
    pub is_guarded: bool,
}

#[derive(Debug, PartialEq)]
pub struct Light {
    pub at: Vec2,
    pub radius: f32,
    pub color: [u8; 3],
}

/// Words or a picture painted on the floor.
#[derive(Debug, PartialEq)]
pub struct Marking {
    pub frame: Frame,
    /// A sign's text, or a decal's look.
    pub content: String,
    pub color: [u8; 3],
}

#[derive(Debug, PartialEq)]
pub struct Goal {
    pub text: String,
    pub subject: Subject,
}

/// By its place in the map's list of such things.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    Chest(usize),
    Door(DoorId),
    Enemy(usize),
    Shuttle,
}

pub const ROOM_LOOKS: &[&str] = &[
    "plain",
    "dock",
    "promenade",
    "waiting",
    "cafeteria",
    "aid",
    "security",
    "customs",
    "lounge",
    "reclaim",
    "sorting",
    "apron",
    "freight",
];
pub const FURNITURE_LOOKS: &[&str] = &[
    "bench",
    "counter",
    "planter",
    "kiosk",
    "pillar",
    "table",
    "fountain",
    "tree",
    "crate",
    "luggage",
    "vending",
    "desk",
    "bed",
    "scanner",
    "lockers",
    "shuttle",
    "belt",
    "belt_loaded",
    "carousel",
    "cage",
    "container",
    "cart",
    "floodlight",
];
pub const DECAL_LOOKS: &[&str] = &[
    "arrow", "chevrons", "stripes", "line", "cross", "emblem", "cup", "plane", "shield", "vent", "stain", "papers",
    "crack", "suitcase", "hazard", "bay", "tyres", "tags",
];
