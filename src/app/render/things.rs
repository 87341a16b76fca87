//! Doors, chests, dropped items and arrival markers.

use super::batch::Batch;
use super::lens::Lens;
use super::moment::{Moment, pulse};
use super::scenery::SHADOW_DRIFT;
use super::sprites;
use super::tint::Tint;
use crate::geometry::{Vec2, direction, vec2};
use crate::sim::{Barrier, Chest, Contents, Rarity, Sim};
use crate::zone::{Door, DoorState};

pub const CHEST_LIGHT: Tint = Tint::hex(0xffc84a);

pub fn grade_color(grade: Rarity) -> Tint {
    match grade {
        Rarity::Ordinary => CHEST_LIGHT,
        Rarity::Rare => Tint::hex(0x58c8ff),
        Rarity::ExtraRare => Tint::hex(0xe878ff),
    }
}

pub fn door_color(state: DoorState) -> Tint {
    Tint::hex(match state {
        DoorState::Open => 0x4dffa0,
        DoorState::Closed => 0xffc040,
        DoorState::Locked => 0xff4050,
        DoorState::Unbuilt => 0x7f9cff,
    })
}

/// A door that waits for the clock or for its guards looks locked.
pub fn shown_state(sim: &Sim, door: &Door) -> DoorState {
    let here = sim.whereabouts().room;
    match sim.prospect().barrier(door, if door.rooms.contains(&here) { here } else { door.rooms[0] }) {
        Some(Barrier::NotBefore(_) | Barrier::Guarded) => DoorState::Locked,
        _ => sim.prospect().door_state(door),
    }
}

pub(super) fn draw(batch: &mut Batch, moment: Moment, lens: &Lens) {
    let (state, tuning) = (moment.sim.state(), moment.sim.tuning());
    for door in &moment.sim.zone().map.doors {
        let bounds = door.floor.bounds();
        if lens.shows(bounds.center(), bounds.size().max_element() / 2.0 + 2.0) {
            draw_door(batch, door, shown_state(moment.sim, door), moment.time);
        }
    }
    for chest in state.visit.loot.chests.iter().filter(|chest| lens.shows(chest.at, 3.0)) {
        draw_chest(batch, chest, moment, lens);
    }
    for (index, dropped) in
        state.visit.loot.dropped.iter().enumerate().filter(|(_, dropped)| lens.shows(dropped.at, 1.0))
    {
        // Several are often dropped on one spot.
        let at = dropped.at + direction(index as f32 * 137.5) * 0.25;
        batch.square(sprites::GLOW, at, 1.6, Tint::hex(0x7fd8ff).glowing(0.3 + 0.15 * pulse(moment.time)));
        batch.turned(sprites::item(&dropped.item, tuning), at, Vec2::splat(0.7), lens.right(), Tint::WHITE);
    }
    for marker in state.visit.director.iter().flat_map(|director| &director.markers) {
        let left = marker.left as f32 / tuning.director.signal_time.max(1) as f32;
        batch.square(sprites::GLOW, marker.at, 2.0, Tint::hex(0xff4050).glowing(0.5 - 0.3 * left));
        batch.turned(
            sprites::MARKER,
            marker.at,
            Vec2::splat(1.1 + 0.8 * left),
            direction(left * 90.0),
            Tint::hex(0xff6060),
        );
    }
}

fn draw_door(batch: &mut Batch, door: &Door, state: DoorState, time: f32) {
    let (near, far) = (door.opening(door.rooms[0]), door.opening(door.rooms[1]));
    let along = (near.b - near.a).normalize();
    let depth = if door.rooms[0] == door.rooms[1] { 1.0 } else { near.distance(far.middle()).clamp(0.3, 1.0) };
    let color = door_color(state);
    let beat = if state == DoorState::Locked { 0.7 + 0.3 * pulse(time) } else { 1.0 };
    let sides: &[_] = if door.rooms[0] == door.rooms[1] { &[near] } else { &[near, far] };
    // A shut door shows a leaf at each end only where it is a passage too long for one.
    let leaves = if near.distance(far.middle()) > 1.5 { sides } else { &sides[..1] };
    for opening in leaves.iter().filter(|_| state != DoorState::Open || door.to.is_some()) {
        let inset = (opening.a - opening.b).normalize().perp() * depth / 2.0;
        let (a, b, middle) = (opening.a + inset, opening.b + inset, opening.middle() + inset);
        let sprite = if door.has_doorway() { sprites::DOOR_LEAF } else { sprites::GATE };
        batch.spanning(sprite, a, middle, depth, Tint::WHITE);
        batch.spanning(sprite, b, middle, depth, Tint::WHITE);
    }
    for opening in sides {
        let inward = (opening.b - opening.a).normalize().perp();
        batch.turned(
            sprites::GLOW,
            opening.middle(),
            vec2(1.5 * opening.a.distance(opening.b), 2.6),
            inward.perp(),
            color.glowing(0.14 * beat),
        );
        // Arrows run toward a door that leads on to another zone.
        for arrow in (0..3).filter(|_| door.to.is_some() && state != DoorState::Locked) {
            let (at, lit) = (opening.middle() + inward * (0.5 + 0.55 * arrow as f32), pulse(time + arrow as f32 / 4.0));
            batch.turned(sprites::POINTER, at, Vec2::splat(0.6), -inward, color.faded(0.15 + 0.5 * lit));
        }
        for (post, side) in [(opening.a, -1.0), (opening.b, 1.0)] {
            let at = post - inward.perp() * 0.3 * side - inward * 0.22;
            batch.square(sprites::GLOW, at, 1.3, color.glowing(0.55 * beat));
            batch.turned(sprites::DISC, at, vec2(0.36, 0.2), along, color.mixed(Tint::WHITE, 0.35));
        }
    }
}

fn draw_chest(batch: &mut Batch, chest: &Chest, moment: Moment, lens: &Lens) {
    let size = chest.size * 1.08;
    if chest.contents == Contents::Empty {
        return batch.turned(sprites::CHEST_FLAT, chest.at, size, Vec2::X, Tint::WHITE.faded(0.7));
    }
    let beat = pulse(moment.time * 0.8);
    batch.turned(sprites::BOX_SHADOW, chest.at + SHADOW_DRIFT / 2.0, size * 1.5, Vec2::X, Tint::BLACK.faded(0.5));
    if moment.sim.prospect().is_guarded(chest) {
        batch.square(sprites::GLOW, chest.at, 3.0, door_color(DoorState::Locked).glowing(0.25 + 0.1 * beat));
        batch.turned(sprites::CHEST, chest.at, size, Vec2::X, Tint::WHITE.lit([0.7; 3]));
        batch.turned(sprites::ICON_SKULL, chest.at, Vec2::splat(0.45), lens.right(), Tint::WHITE);
    } else if chest.is_unopened() {
        let (grade, light) = (moment.sim.shown_grade(chest), 1.1 + 0.15 * beat);
        batch.square(sprites::GLOW, chest.at, 4.2 + 0.6 * beat, grade_color(grade).glowing(0.36 + 0.12 * beat));
        if grade == Rarity::Ordinary {
            return batch.turned(sprites::CHEST, chest.at, size, Vec2::X, Tint::WHITE.lit([light; 3]));
        }
        batch.turned(sprites::CHEST, chest.at, size, Vec2::X, grade_color(grade).lit([light; 3]));
        batch.recolor_last();
        // Stars circle it, so that its grade does not rest on colour: two for rare, and four for extra rare.
        let stars = 2 * grade as u32;
        for heading in (0..stars).map(|star| direction(moment.time * 70.0 + 360.0 * star as f32 / stars as f32)) {
            for axis in [lens.right(), lens.right().perp()] {
                batch.turned(sprites::SPARK, chest.at + heading * 0.8, Vec2::splat(0.5), axis, Tint::WHITE);
            }
        }
    } else {
        batch.square(sprites::GLOW, chest.at, 2.5, CHEST_LIGHT.glowing(0.2));
        batch.turned(sprites::CHEST_OPEN, chest.at, size, Vec2::X, Tint::WHITE);
        let item = chest.item().map_or(sprites::ITEM_UNKNOWN, |item| sprites::item(item, moment.sim.tuning()));
        batch.turned(item, chest.at, Vec2::splat(0.6 + 0.06 * beat), lens.right(), Tint::WHITE);
    }
}
