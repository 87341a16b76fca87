//! Gives each object its meaning by class, and checks that the result can be played.

use super::objects::{self, Object};
use super::*;
use crate::geometry::{Bounds, Capsule, Frame, Vec2, vec2};
use crate::zone::error::one_of;
use crate::zone::{MAP_FILE, Name, Tuning, ZoneError, ZoneFiles, parse_time};
use std::collections::{BTreeMap, BTreeSet};

const MAX_SIDE: f32 = 400.0;
/// Furniture may overlap, but not without end: every cell under each piece is indexed.
const MAX_FURNITURE_COVER: f32 = 20.0 * MAX_SIDE * MAX_SIDE;

const CLASSES: [(&str, &[&str]); 11] = [
    ("room", &["kind", "look"]),
    ("door", &["state", "key", "closable", "to", "not_before", "guarded", "goal", "order"]),
    ("furniture", &["look"]),
    ("start", &[]),
    ("shuttle", &["goal", "order"]),
    ("locker", &[]),
    ("chest", &["item", "guarded", "goal", "order"]),
    ("enemy", &["role", "goal", "order"]),
    ("light", &["color"]),
    ("sign", &["text", "color"]),
    ("decal", &["look", "color"]),
];

pub(super) fn is_object_property(name: &str) -> bool {
    CLASSES.iter().any(|(_, properties)| properties.contains(&name))
}

/// A map's objects, before the items, roles and zones that they name are known.
pub(in crate::zone) struct MapDraft {
    objects: Vec<Object>,
    painting: Painting,
}

/// A door's `to`.
pub(in crate::zone) struct Exit {
    pub to: String,
    /// An error with the door's line, and no cause yet.
    pub place: ZoneError,
}

impl MapDraft {
    pub fn read(files: &ZoneFiles, folder: &str) -> Result<Self, ZoneError> {
        let (all, mut painting) = objects::read(files, folder)?;
        let (objects, others): (Vec<_>, Vec<_>) = all.into_iter().partition(|object| meant_by(&object.class).is_some());
        objects.iter().try_for_each(check_class)?;
        painting.warnings.extend(without_effect(&others));
        Ok(Self { objects, painting })
    }

    pub fn exits(&self) -> Vec<Exit> {
        let exit = |door: &Object| Some(Exit { to: door.property("to")?.into(), place: door.error("") });
        self.objects.iter().filter_map(exit).collect()
    }

    /// `zones` are the set's names, by id.
    pub fn finish(self, tuning: &Tuning, zones: &[Name]) -> Result<Map, ZoneError> {
        read(self, tuning, zones)
    }
}

fn read(MapDraft { objects, painting }: MapDraft, tuning: &Tuning, zones: &[Name]) -> Result<Map, ZoneError> {
    let of = |class: &str| objects.iter().filter(|object| object.class == class).collect::<Vec<_>>();
    let (room_objects, door_objects) = (of("room"), of("door"));
    let mut names = BTreeSet::new();
    let mut rooms = each(&room_objects, |object| room(object, &mut names))?;
    names.clear();
    let mut doors = each(&door_objects, |object| door(object, &mut names, tuning, zones))?;
    let floors = rooms.iter().map(|room| room.floor.bounds()).chain(doors.iter().map(|door| door.floor.bounds()));
    let bounds = floors.reduce(Bounds::union).filter(|_| !rooms.is_empty());
    let bounds =
        bounds.ok_or_else(|| ZoneError::new(MAP_FILE, "there is no room; draw a rectangle with the class `room`"))?;
    check_size(&objects)?;
    let walls = floor_plan::join(&mut rooms, &mut doors, &room_objects, &door_objects)?;
    let start = only(&of("start"))?
        .ok_or_else(|| ZoneError::new(MAP_FILE, "there is no start; add a point with the class `start`"))?;
    let placed = |object: &Object, what| {
        Ok(Placed { id: object.id, at: object.frame.center, what, is_guarded: object.switch("guarded")? })
    };
    let map = Map {
        furniture: each(&of("furniture"), furniture)?.into_iter().chain(paint::solids(&painting, bounds)?).collect(),
        painting,
        start,
        shuttle: only(&of("shuttle"))?,
        lockers: of("locker").iter().map(|object| object.frame.center).collect(),
        chests: each(&of("chest"), |object| placed(object, object.required("item", named(&tuning.items))?))?,
        enemies: each(&of("enemy"), |object| placed(object, object.required("role", named(&tuning.roles))?))?,
        goals: goals::read(&objects)?,
        lights: each(&of("light"), light)?,
        signs: each(&of("sign"), sign)?,
        decals: each(&of("decal"), decal)?,
        rooms,
        doors,
        walls,
        bounds,
    };
    objects.iter().try_for_each(|object| check_standing(object, &map, &objects, tuning))?;
    Ok(map)
}

fn each<T>(objects: &[&Object], mut read: impl FnMut(&Object) -> Result<T, ZoneError>) -> Result<Vec<T>, ZoneError> {
    objects.iter().map(|object| read(object)).collect()
}

fn only(objects: &[&Object]) -> Result<Option<Vec2>, ZoneError> {
    match objects {
        [first, second, ..] => {
            Err(second.error(format!("a map has one {}, and {} is one too", first.class, first.label())))
        }
        _ => Ok(objects.first().map(|object| object.frame.center)),
    }
}

fn named<T>(table: &BTreeMap<Name, T>) -> impl Iterator<Item = (&str, Name)> + Clone {
    table.keys().map(|name| (name.as_ref(), name.clone()))
}

/// Our class of this name, or one that it misses by a slip of the keys. Any other is another game's.
pub(super) fn meant_by(class: &str) -> Option<&'static str> {
    let slips = |ours: &&str| strsim::osa_distance(class, ours);
    let ours = CLASSES.map(|(class, _)| class).into_iter().filter(|_| class.len() < 16);
    ours.min_by_key(slips).filter(|ours| slips(ours) <= if ours.len() > 6 { 2 } else { 1 })
}

fn check_class(object: &Object) -> Result<(), ZoneError> {
    match CLASSES.iter().find(|(class, _)| *class == object.class) {
        Some((_, properties)) => object.check_properties(properties),
        None => {
            let meant = meant_by(&object.class).unwrap_or_default();
            Err(object
                .error(format!("`{}` is not a known class; write `{meant}`, or a name less like it", object.class)))
        }
    }
}

/// One warning for them all. A tile object is drawn, whatever its class.
fn without_effect(objects: &[Object]) -> Option<String> {
    let mut by_class: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for object in objects.iter().filter(|object| !(object.is_tile && object.class.is_empty())) {
        by_class.entry(&object.class).or_default().push(object.label());
    }
    let group = |(class, labels): (&&str, &Vec<&str>)| {
        let class = if class.is_empty() { "no class".into() } else { format!("`{class}`") };
        format!("{class} ({})", labels.join(", "))
    };
    let (groups, ours) = (Vec::from_iter(by_class.iter().map(group)), one_of(CLASSES.map(|(class, _)| class)));
    (!groups.is_empty())
        .then(|| format!("these objects have no effect: {}. For one that should, {ours}", groups.join("; ")))
}

fn check_size(objects: &[Object]) -> Result<(), ZoneError> {
    let (mut floor, mut cover) = (Bounds::of([]), 0.0);
    for object in objects {
        let bounds = object.bounds();
        if matches!(object.class.as_str(), "room" | "door") {
            floor = floor.union(bounds);
        }
        cover += if object.class == "furniture" { bounds.size().x * bounds.size().y } else { 0.0 };
        // Further out, an f32 is too coarse for the millimetres that collision works in.
        let is_far = bounds.min.min_element() < -1000.0 || bounds.max.max_element() > 1000.0;
        if floor.size().max_element() > MAX_SIDE {
            let Vec2 { x, y } = floor.size();
            return Err(object.error(format!(
                "with it the floor spans {x} × {y} m, over the limit of 400 × 400 m (one tile is one metre)"
            )));
        } else if is_far {
            return Err(object.error("it is more than 1,000 m from the map's origin; move it nearer"));
        } else if cover > MAX_FURNITURE_COVER {
            return Err(object.error("the furniture so far would cover the largest map twenty times over"));
        }
    }
    Ok(())
}

/// Saves know rooms and doors by name, so a missing or repeated one is completed with the object's id.
fn unique_name(object: &Object, taken: &mut BTreeSet<String>) -> Name {
    let mut name = object.name.clone();
    while name.is_empty() || !taken.insert(name.clone()) {
        name = format!("{} {}", if name.is_empty() { &object.class } else { &name }, object.id);
    }
    name.into()
}

fn room(object: &Object, names: &mut BTreeSet<String>) -> Result<Room, ZoneError> {
    use RoomKind::*;
    Ok(Room {
        name: unique_name(object, names),
        kind: object.required("kind", [("safe", Safe), ("static", Static), ("dynamic", Dynamic)])?,
        look: object.look(ROOM_LOOKS)?.unwrap_or(ROOM_LOOKS[0].into()),
        floor: object.polygon()?,
        doors: Vec::new(),
    })
}

fn door(object: &Object, names: &mut BTreeSet<String>, tuning: &Tuning, zones: &[Name]) -> Result<Door, ZoneError> {
    use DoorState::*;
    let states = [("open", Open), ("closed", Closed), ("locked", Locked), ("unbuilt", Unbuilt)];
    let to =
        object.property("to").and_then(|to| zones.iter().position(|name| name.to_lowercase() == to.to_lowercase()));
    let not_before = object.property("not_before").map_or(Ok(0), parse_time);
    let not_before = not_before.map_err(|cause| object.error(format!("not_before: {cause}")))?;
    let is_guarded = object.switch("guarded")?;
    let state = match object.choice("state", states)?.unwrap_or(Open) {
        Unbuilt if to.is_some() => {
            return Err(object.error("an `unbuilt` door leads nowhere, and this has a `to`; set its state to `open`"));
        }
        Open if not_before > 0 || is_guarded => Closed,
        state => state,
    };
    Ok(Door {
        name: unique_name(object, names),
        state,
        key: object.choice("key", named(&tuning.items))?,
        closable: object.switch("closable")?,
        to,
        not_before,
        is_guarded,
        floor: object.polygon()?,
        mouths: Vec::new(),
        rooms: [0; 2],
        joins_dynamic_rooms: false,
    })
}

fn furniture(object: &Object) -> Result<Furniture, ZoneError> {
    Ok(Furniture { shape: object.shape()?, frame: object.frame, look: object.look(FURNITURE_LOOKS)? })
}

fn light(object: &Object) -> Result<Light, ZoneError> {
    const POINT_LIGHT_RADIUS: f32 = 6.0;
    let drawn = object.frame.size.max_element() / 2.0;
    Ok(Light {
        at: object.frame.center,
        radius: if drawn > 0.0 { drawn } else { POINT_LIGHT_RADIUS },
        color: object.color()?,
    })
}

fn sign(object: &Object) -> Result<Marking, ZoneError> {
    match object.property("text").or(object.text.as_deref()).unwrap_or(&object.name) {
        "" => Err(object.error("a sign needs a name or the property `text`")),
        text => marking(object, text, vec2(4.0, 1.0)),
    }
}

fn decal(object: &Object) -> Result<Marking, ZoneError> {
    let missing = || object.error(format!("a decal needs the property `look`; {}", one_of(DECAL_LOOKS)));
    marking(object, &object.look(DECAL_LOOKS)?.ok_or_else(missing)?, Vec2::ONE)
}

fn marking(object: &Object, content: &str, size_of_point: Vec2) -> Result<Marking, ZoneError> {
    let Frame { center, size, .. } = object.frame;
    let frame = Frame::new(center, if size.min_element() > 0.0 { size } else { size_of_point }, object.frame.angle());
    Ok(Marking { frame, content: content.into(), color: object.color()? })
}

/// Whatever stands on the floor must be in a room, with space for its footprint.
fn check_standing(object: &Object, map: &Map, objects: &[Object], tuning: &Tuning) -> Result<(), ZoneError> {
    let radius = match object.class.as_str() {
        "start" => tuning.astronaut.radius,
        "enemy" => tuning.roles[&object.required("role", named(&tuning.roles))?].radius,
        "chest" | "locker" | "shuttle" => 0.0,
        _ => return Ok(()),
    };
    let (at, class) = (object.frame.center, &object.class);
    let room = map.rooms.iter().find(|room| room.floor.contains(at));
    let room =
        room.ok_or_else(|| object.error(format!("the {class} is outside every room; move it onto a room's floor")))?;
    if class == "enemy" && room.kind != RoomKind::Static {
        return Err(object.error(format!("an enemy stands in \"{}\", which is not a static room", room.name)));
    }
    let touches = |edge: Capsule| edge.distance(at) < radius;
    if room.floor.edges().any(touches) {
        return Err(object.error(format!("the {class} is in a wall; leave {radius} m around it")));
    }
    let covers = |piece: &Furniture| {
        piece.shape.bounds().distance(at) <= radius
            && (piece.shape.contains(at) || piece.shape.outline().into_iter().any(touches))
    };
    let pieces = objects.iter().filter(|other| other.class == "furniture").map(Object::label);
    let pieces = pieces.chain(std::iter::repeat("a solid tile"));
    match map.furniture.iter().zip(pieces).find(|(piece, _)| covers(piece)) {
        Some((_, piece)) => Err(object.error(format!("the {class} is inside furniture ({piece}); move it clear"))),
        None => Ok(()),
    }
}
