//! Cuts the doors into the rooms' outlines, leaving walls and door mouths.

use super::objects::Object;
use crate::geometry::{Capsule, Polygon, Vec2, crossing};
use crate::zone::{Door, Mouth, Room, RoomKind, ZoneError};

/// Outlines this close count as meeting, since few are drawn to the millimetre.
pub const SEAM: f32 = 0.03;

/// Fills in each door's mouths and rooms, and returns the walls.
pub(super) fn join(
    rooms: &mut [Room],
    doors: &mut [Door],
    room_objects: &[&Object],
    door_objects: &[&Object],
) -> Result<Vec<Capsule>, ZoneError> {
    refuse_overlaps(&rooms.iter().map(|room| &room.floor).collect::<Vec<_>>(), room_objects)?;
    refuse_overlaps(&doors.iter().map(|door| &door.floor).collect::<Vec<_>>(), door_objects)?;
    let mut walls = Vec::new();
    for (id, room) in rooms.iter().enumerate() {
        let near: Vec<usize> = (0..doors.len()).filter(|&door| are_near(&room.floor, &doors[door].floor)).collect();
        for edge in pieces(&room.floor, &near.iter().map(|&door| &doors[door].floor).collect::<Vec<_>>()) {
            match near.iter().find(|&&door| doors[door].floor.contains(beside(&edge, -SEAM))) {
                Some(&door) => doors[door].mouths.push(Mouth { room: id, edge }),
                None => walls.push(edge),
            }
        }
    }
    for (id, (door, object)) in doors.iter_mut().zip(door_objects).enumerate() {
        door.rooms = joined_rooms(door, rooms).map_err(|cause| object.error(cause))?;
        let [one, other] = door.rooms;
        door.joins_dynamic_rooms =
            door.has_doorway() && door.rooms.iter().all(|&room| rooms[room].kind == RoomKind::Dynamic);
        rooms[one].doors.push(id);
        if other != one {
            rooms[other].doors.push(id);
        }
        let floors = [&rooms[one].floor, &rooms[other].floor];
        let is_side = |edge: &Capsule| !floors.iter().any(|floor| floor.contains(beside(edge, -SEAM)));
        walls.extend(pieces(&door.floor, &floors).into_iter().filter(is_side));
    }
    Ok(walls)
}

fn joined_rooms(door: &Door, rooms: &[Room]) -> Result<[usize; 2], String> {
    let mut touched: Vec<usize> = door.mouths.iter().map(|mouth| mouth.room).collect();
    touched.dedup();
    match touched[..] {
        [one, other] if door.to.is_some() => Err(format!(
            "a door with `to` touches one room, and this touches \"{}\" and \"{}\"; draw it across an outer wall",
            rooms[one].name, rooms[other].name
        )),
        [one, other] => Ok([one, other]),
        [one] if !door.has_doorway() => Ok([one, one]),
        [] => Err("this door touches no room's wall; draw it across the wall between two rooms".into()),
        [one] => Err(format!(
            "this door touches only \"{}\"; stretch it to a second room, give it a `to`, or set its state to `unbuilt`",
            rooms[one].name
        )),
        _ => {
            let names: Vec<&str> = touched.iter().map(|&room| rooms[room].name.as_ref()).collect();
            Err(format!("this door touches {}; a door joins two rooms", names.join(", ")))
        }
    }
}

fn refuse_overlaps(floors: &[&Polygon], objects: &[&Object]) -> Result<(), ZoneError> {
    let enters =
        |one: &Polygon, other: &Polygon| pieces(one, &[other]).iter().any(|edge| other.contains(beside(edge, SEAM)));
    for (i, floor) in floors.iter().enumerate() {
        let overlaps =
            |earlier: &&Polygon| are_near(floor, earlier) && (enters(floor, earlier) || enters(earlier, floor));
        if let Some(earlier) = floors[..i].iter().position(overlaps) {
            let (class, other) = (&objects[i].class, objects[earlier].label());
            return Err(objects[i].error(format!("this {class} overlaps {other}; leave a wall between them")));
        }
    }
    Ok(())
}

fn are_near(one: &Polygon, other: &Polygon) -> bool {
    one.bounds().grown(SEAM).overlaps(other.bounds())
}

/// A point this far inside the middle of an outline's edge.
fn beside(edge: &Capsule, inward: f32) -> Vec2 {
    edge.middle() + (edge.b - edge.a).normalize().perp() * inward
}

/// The outline's edges, cut wherever another outline crosses or meets them.
fn pieces(outline: &Polygon, others: &[&Polygon]) -> Vec<Capsule> {
    let mut pieces = Vec::new();
    for Capsule { a, b, .. } in outline.edges() {
        let (edge, length) = (Capsule::segment(a, b), a.distance(b));
        let mut cuts = Vec::new();
        for other in others
            .iter()
            .filter(|other| other.bounds().grown(SEAM).overlaps(edge.bounds()))
            .flat_map(|other| other.edges())
        {
            cuts.extend(crossing(a, b, other.a, other.b).map(|share| share * length));
            cuts.extend((edge.distance(other.a) <= SEAM).then(|| edge.nearest_on_spine(other.a).distance(a)));
        }
        cuts.retain(|&cut| cut > SEAM && cut < length - SEAM);
        cuts.sort_by(f32::total_cmp);
        cuts.dedup_by(|later, earlier| *later - *earlier < SEAM);
        let points: Vec<Vec2> =
            [a].into_iter().chain(cuts.iter().map(|&cut| a + (b - a) / length * cut)).chain([b]).collect();
        pieces.extend(points.windows(2).map(|pair| Capsule::segment(pair[0], pair[1])));
    }
    pieces
}
