//! The whole zone, with the rooms visited in this departure lit.

use super::Intent;
use crate::app::render::{Style, Tint, door_color, pulse, sprites};
use crate::app::ui::theme::*;
use crate::app::ui::{Placement, Ui, rect};
use crate::geometry::{Bounds, Vec2, vec2};
use crate::sim::Sim;
use crate::zone::{DoorState, RoomKind};

fn room_color(kind: RoomKind) -> Tint {
    Tint::hex(match kind {
        RoomKind::Safe => 0x1f5c48,
        RoomKind::Dynamic => 0x2d3d6b,
        RoomKind::Static => 0x632c45,
    })
}

pub fn draw(ui: &mut Ui, sim: &Sim) -> Option<Intent> {
    let size = sim.zone().map.bounds.grown(2.0).size();
    let scale = ((ui.size - vec2(50.0, 200.0)) / size).min_element().min(9.0);
    ui.panel("Map", (size.x * scale + 32.0).max(560.0), Placement::Center, |ui| {
        let area = ui.row(size.y * scale);
        plan(ui, sim, area, scale);
        legend(ui);
        ui.button("Close").then_some(Intent::Close)
    })
}

fn plan(ui: &mut Ui, sim: &Sim, area: Bounds, scale: f32) {
    let (map, state) = (&sim.zone().map, sim.state());
    let place = |point: Vec2| area.center() + (point - map.bounds.center()) * scale;
    let outline = |points: &[Vec2]| points.iter().map(|&point| place(point)).collect::<Vec<_>>();
    for room in &map.rooms {
        let (points, is_visited) = (outline(room.floor.points()), state.departure.visited.contains(&room.name));
        ui.batch.polygon(&points, room_color(room.kind).faded(if is_visited { 1.0 } else { 0.35 }));
        ui.batch.outline(&points, 1.0, if is_visited { MUTED } else { EDGE });
    }
    for door in &map.doors {
        let opening = door.opening(door.rooms[0]);
        let shift = door.floor.bounds().center() - opening.middle();
        ui.batch.line(
            place(opening.a + shift),
            place(opening.b + shift),
            (1.2 * scale).max(4.0),
            door_color(state.doors.state(door)),
        );
    }
    for room in &map.rooms {
        let (bounds, style) =
            (room.floor.bounds(), Style::new((2.2 * scale).clamp(11.0, 15.0), INK).centered().haloed());
        let width = (bounds.size().x * scale).max(60.0);
        let lines = style.wrap(&room.name, width);
        let corner = place(bounds.center()) - vec2(width, lines.len() as f32 * style.line_height()) / 2.0;
        ui.lines(&lines, rect(corner.x, corner.y, width, 0.0), style);
    }
    let icon = (2.6 * scale).clamp(11.0, 20.0);
    ui.batch.square(sprites::ICON_HOME, place(map.shuttle) - vec2(0.0, icon), icon, BLUE);
    for chest in state.chests.placed.iter().filter(|chest| chest.is_unopened() || chest.item().is_some()) {
        ui.batch.square(sprites::ICON_CHEST, place(chest.at), icon, if chest.is_unopened() { AMBER } else { MUTED });
    }
    state.chests.dropped.iter().for_each(|dropped| ui.batch.square(sprites::DISC, place(dropped.at), 5.0, BLUE));
    ui.batch.square(sprites::GLOW, place(state.astronaut.at), 26.0 + 14.0 * pulse(ui.time), Tint::WHITE.glowing(0.5));
    ui.batch.turned(
        sprites::POINTER,
        place(state.astronaut.at),
        Vec2::splat(icon + 2.0),
        state.astronaut.facing,
        Tint::WHITE,
    );
}

fn legend(ui: &mut Ui) {
    let rooms = [("Safe", RoomKind::Safe), ("Crowd", RoomKind::Dynamic), ("Guarded", RoomKind::Static)]
        .map(|(name, kind)| (name, room_color(kind).lit([1.4; 3])));
    let doors = [
        ("Open", DoorState::Open),
        ("Closed", DoorState::Closed),
        ("Locked", DoorState::Locked),
        ("Unbuilt", DoorState::Unbuilt),
    ];
    for entries in [&rooms[..], &doors.map(|(name, state)| (name, door_color(state)))] {
        let row = ui.row(14.0);
        for (index, &(name, color)) in entries.iter().enumerate() {
            let left = row.center().x - 168.0 + 84.0 * index as f32;
            ui.batch.rounded(rect(left, row.min.y + 1.0, 12.0, 12.0), 3.0, color);
            ui.label(name, rect(left + 17.0, row.min.y, 64.0, 14.0), SMALL);
        }
    }
}
