//! Maps made from a seed, so that the figures do not rest on the Entrance alone.

use crate::geometry::{Vec2, vec2};
use crate::sim::{Purpose, Stream};
use crate::zone::ZoneFiles;

const HALL: Vec2 = vec2(38.0, 30.0);
const HALLS_ACROSS: u32 = 10;
const DOOR_WIDTH: f32 = 4.0;
const FURNITURE_PITCH: f32 = 5.2;

/// Just inside the first hall's door.
pub const BY_THE_DOOR: Vec2 = vec2(HALL.x - 1.2, HALL.y / 2.0);

fn object(class: &str, corner: Vec2, size: Vec2, more: &str) -> String {
    format!(
        r#"<object type="{class}" x="{}" y="{}" width="{}" height="{}" {more}</object>"#,
        corner.x, corner.y, size.x, size.y
    )
}

fn property(name: &str, value: &str) -> String {
    format!(r#"><properties><property name="{name}" value="{value}"/></properties>"#)
}

/// Each row runs the other way from the last, so that the halls make one chain.
fn corner_of(hall: u32) -> Vec2 {
    let (row, along) = (hall / HALLS_ACROSS, hall % HALLS_ACROSS);
    vec2(if row % 2 == 0 { along } else { HALLS_ACROSS - 1 - along } as f32, row as f32) * (HALL + 1.0)
}

/// A chain of dynamic halls, full of rotated and round furniture. The same seed gives the same first halls.
pub fn halls(count: u32, seed: u64) -> ZoneFiles {
    zone_of(&hall_objects(count, seed))
}

/// A ring of this many zones, each three such halls.
pub fn linked_halls(count: u32, seed: u64) -> ZoneFiles {
    let folder = |zone: u32| if zone == 0 { String::new() } else { format!("zone{zone}") };
    (0..count).fold(halls(3, seed), |files, zone| {
        let next = if zone + 1 == count { "entrance".into() } else { folder(zone + 1) };
        let state = if count == 1 { property("state", "unbuilt") } else { property("to", &next) };
        let door = object("door", vec2(-1.0, 1.0), vec2(1.0, DOOR_WIDTH), &state);
        files.with_zone(&folder(zone), &map_of(&(hall_objects(3, seed) + &door)), "")
    })
}

fn hall_objects(count: u32, seed: u64) -> String {
    let mut stream = Stream::new(seed, 0, Purpose::Position);
    let mut objects = object("start", vec2(1.0, 1.0), Vec2::ZERO, "><point/>");
    for hall in 0..count {
        objects += &object("room", corner_of(hall), HALL, &property("kind", "dynamic"));
        if let Some(earlier) = hall.checked_sub(1).map(corner_of) {
            let size = if earlier.y == corner_of(hall).y { vec2(1.0, DOOR_WIDTH) } else { vec2(DOOR_WIDTH, 1.0) };
            objects +=
                &object("door", (earlier + corner_of(hall) + HALL - size) / 2.0, size, &property("closable", "true"));
        }
        for place in (1..6).flat_map(|row| (1..7).map(move |column| vec2(column as f32, row as f32) * FURNITURE_PITCH))
        {
            let (corner, side) =
                (corner_of(hall) + place + vec2(stream.unit(), stream.unit()) - 1.0, 0.8 + 1.4 * stream.unit());
            objects += &match stream.below(3) {
                0 => object("furniture", corner, Vec2::splat(side), "><ellipse/>"),
                _ => {
                    object("furniture", corner, vec2(side + 0.5, 1.0), &format!(r#"rotation="{}">"#, stream.below(180)))
                }
            };
        }
    }
    objects
}

/// One room with this many pillars, 5 m apart, and the place in its middle.
pub fn pillars(across: u32, down: u32) -> (ZoneFiles, Vec2) {
    const PITCH: f32 = 5.0;
    let size = vec2(across as f32 + 1.0, down as f32 + 1.0) * PITCH;
    let mut objects = object("start", vec2(1.0, 1.0), Vec2::ZERO, "><point/>");
    objects += &object("room", Vec2::ZERO, size, &property("kind", "dynamic"));
    for place in (1..=down).flat_map(|row| (1..=across).map(move |column| vec2(column as f32, row as f32) * PITCH)) {
        objects += &object("furniture", place - 0.5, Vec2::ONE, "><ellipse/>");
    }
    (zone_of(&objects), (size / PITCH / 2.0).floor() * PITCH + PITCH / 2.0)
}

/// A painted floor of this many tiles a side, with a solid wall every 20 m and a gap in each stretch of it.
pub fn painted(side: u32) -> ZoneFiles {
    let layer = |class: &str, tile: fn(u32, u32) -> bool| {
        let tiles = Vec::from_iter((0..side * side).map(|cell| if tile(cell % side, cell / side) { "1" } else { "0" }));
        format!(
            r#"<layer class="{class}" width="{side}" height="{side}"><data encoding="csv">{}</data></layer>"#,
            tiles.join(",")
        )
    };
    let is_wall = |x: u32, y: u32| {
        [(x, y), (y, x)].iter().any(|(across, along)| across % 20 == 19 && !(8..12).contains(&(along % 20)))
    };
    let layers =
        [r#"<tileset firstgid="1"/>"#, &layer("", |_, _| true), &layer("furniture", is_wall), "<objectgroup>"].concat();
    let mut objects = object("start", vec2(10.0, 10.0), Vec2::ZERO, "><point/>");
    objects += &object("room", Vec2::ZERO, Vec2::splat(side as f32), &property("kind", "dynamic"));
    ZoneFiles::new(&map_of(&objects).replace("<objectgroup>", &layers), "")
}

fn zone_of(objects: &str) -> ZoneFiles {
    ZoneFiles::new(&map_of(objects), "")
}

fn map_of(objects: &str) -> String {
    format!(
        r#"<map version="1.8" orientation="orthogonal" width="400" height="100" tilewidth="1" tileheight="1"><objectgroup>{objects}</objectgroup></map>"#
    )
}
