//! The whole zone, with the rooms visited in this departure lit.

use crate::app::render::{Style, Tint, door_color, pulse, sprites};
use crate::app::shell::Intent;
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
    let scale = (((ui.size - vec2(50.0, 200.0)).max(vec2(0.0, 230.0))) / size).min_element().min(9.0);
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
        let corner =
            room.floor.points().iter().map(|&point| place(point)).min_by(|a, b| (a.x + a.y).total_cmp(&(b.x + b.y)));
        mark_room(ui, corner.unwrap_or_default() + 9.0, room.kind);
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
        mark_door(ui, place(door.floor.bounds().center()), state.doors.state(door));
    }
    for room in &map.rooms {
        let (bounds, style) =
            (room.floor.bounds(), Style::new((2.2 * scale).clamp(12.0, 15.0), INK).centered().haloed());
        let width = (bounds.size().x * scale).max(72.0);
        let lines = style.wrap(&room.name, width);
        let corner = place(bounds.center()) - vec2(width, lines.len() as f32 * style.line_height()) / 2.0;
        ui.lines(&lines, rect(corner.x, corner.y, width, 0.0), style);
    }
    let icon = (2.6 * scale).clamp(11.0, 20.0);
    ui.batch.square(sprites::ICON_HOME, place(map.shuttle) - vec2(0.0, icon), icon, BLUE);
    for chest in state.chests.placed.iter().filter(|chest| chest.is_unopened() || chest.item().is_some()) {
        ui.batch.square(sprites::ICON_CHEST, place(chest.at), icon, if chest.is_unopened() { AMBER } else { MUTED });
    }
    for dropped in &state.chests.dropped {
        let (at, name) = (place(dropped.at), sim.tuning().item_name(&dropped.item));
        ui.batch.square(sprites::item(&dropped.item, sim.tuning()), at, 1.3 * icon, Tint::WHITE);
        let label = Bounds::around(at + vec2(0.0, icon), vec2(120.0, 14.0));
        ui.label(name, label, Style::new(12.0, BLUE).centered().haloed());
    }
    ui.batch.square(sprites::GLOW, place(state.astronaut.at), 26.0 + 14.0 * pulse(ui.time), Tint::WHITE.glowing(0.5));
    ui.batch.turned(
        sprites::POINTER,
        place(state.astronaut.at),
        Vec2::splat(icon + 2.0),
        state.astronaut.facing,
        Tint::WHITE,
    );
}

/// Shapes say what colours do, for those who cannot tell the colours apart.
fn mark_room(ui: &mut Ui, at: Vec2, kind: RoomKind) {
    match kind {
        RoomKind::Safe => ui.batch.square(sprites::ICON_HEART, at, 11.0, INK),
        RoomKind::Static => ui.batch.square(sprites::ICON_SKULL, at, 11.0, INK),
        RoomKind::Dynamic => {}
    }
}

fn mark_door(ui: &mut Ui, at: Vec2, state: DoorState) {
    let strokes: &[Vec2] = match state {
        DoorState::Open => return,
        DoorState::Closed => &[Vec2::X],
        DoorState::Locked => &[Vec2::X, Vec2::Y],
        DoorState::Unbuilt => &[vec2(0.8, 0.8), vec2(0.8, -0.8)],
    };
    ui.batch.square(sprites::DISC, at, 15.0, door_color(state));
    for &stroke in strokes {
        ui.batch.line(at - 4.0 * stroke, at + 4.0 * stroke, 2.0, NIGHT);
    }
}

fn legend(ui: &mut Ui) {
    let pitch = (ui.row_width() / 4.0).min(84.0);
    let entry = |ui: &mut Ui, row: Bounds, index: usize, name: &str| {
        let left = row.center().x + pitch * (index as f32 - 2.0);
        ui.label(name, rect(left + 18.0, row.min.y, pitch - 19.0, 14.0), SMALL);
        rect(left, row.min.y, 14.0, 14.0)
    };
    let (rooms, doors) = (ui.row(14.0), ui.row(14.0));
    let kinds = [("Safe", RoomKind::Safe), ("Crowd", RoomKind::Dynamic), ("Guarded", RoomKind::Static)];
    for (index, (name, kind)) in kinds.into_iter().enumerate() {
        let swatch = entry(ui, rooms, index, name);
        ui.batch.rounded(swatch, 3.0, room_color(kind).lit([1.4; 3]));
        mark_room(ui, swatch.center(), kind);
    }
    let states = [
        ("Open", DoorState::Open),
        ("Closed", DoorState::Closed),
        ("Locked", DoorState::Locked),
        ("Unbuilt", DoorState::Unbuilt),
    ];
    for (index, (name, state)) in states.into_iter().enumerate() {
        let swatch = entry(ui, doors, index, name);
        ui.batch.fill(Bounds::around(swatch.center(), vec2(14.0, 5.0)), door_color(state));
        mark_door(ui, swatch.center(), state);
    }
}
