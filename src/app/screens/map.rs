//! The zone that the astronaut is in, with the rooms visited in this departure lit.

use super::pointers::place_of_goal;
use crate::app::render::{Style, Tint, door_color, pulse, shown_state, sprites};
use crate::app::shell::Intent;
use crate::app::ui::theme::*;
use crate::app::ui::{Placement, Ui, rect};
use crate::geometry::{Bounds, Vec2, due_text, vec2};
use crate::sim::{Dropped, Sim};
use crate::zone::{Door, DoorState, RoomKind};

fn room_color(kind: RoomKind) -> Tint {
    Tint::hex(match kind {
        RoomKind::Safe => 0x1f5c48,
        RoomKind::Dynamic => 0x2d3d6b,
        RoomKind::Static => 0x632c45,
    })
}

pub fn draw(ui: &mut Ui, sim: &Sim) -> Option<Intent> {
    let size = sim.zone().map.bounds.grown(2.0).size();
    // On a short screen the key goes below Close, so that the plan and the way out both show.
    let is_short = ui.is_short();
    let scale = ((ui.size - vec2(50.0, if is_short { 135.0 } else { 200.0 })) / size).min_element().min(9.0);
    let title = if sim.zones().has_links() { &sim.zone().title } else { "Map" };
    ui.panel(title, (size.x * scale + 32.0).max(560.0), Placement::Center, |ui| {
        let area = ui.row(size.y * scale);
        plan(ui, sim, area, scale);
        let is_closed = is_short && ui.button("Close");
        legend(ui);
        (is_closed || (!is_short && ui.button("Close"))).then_some(Intent::Close)
    })
}

fn plan(ui: &mut Ui, sim: &Sim, area: Bounds, scale: f32) {
    let (map, state) = (&sim.zone().map, sim.state());
    let place = |point: Vec2| area.center() + (point - map.bounds.center()) * scale;
    let outline = |points: &[Vec2]| points.iter().map(|&point| place(point)).collect::<Vec<_>>();
    for room in &map.rooms {
        let (points, is_visited) = (outline(room.floor.points()), state.visit.rooms.contains(&room.name));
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
            door_color(shown_state(sim, door)),
        );
    }
    for room in &map.rooms {
        let (bounds, style) =
            (room.floor.bounds(), Style::new((2.2 * scale).clamp(12.0, 15.0), INK).centered().haloed());
        let width = (bounds.size().x * scale).max(72.0);
        let lines = style.wrap(&room.name, width);
        let corner = place(bounds.center()) - vec2(width, lines.len() as f32 * style.line_height()) / 2.0;
        ui.lines(&lines, rect(corner.x, corner.y, width, 0.0), style);
    }
    let mut tags = Tags { area, taken: Vec::new() };
    for door in &map.doors {
        let at = place(door.floor.bounds().center());
        mark_door(ui, at, shown_state(sim, door));
        if let Some(remark) = remark_on(door, sim) {
            tags.add(ui, &remark, at + vec2(0.0, 16.0), GREEN);
        }
    }
    let icon = (2.6 * scale).clamp(11.0, 20.0);
    if let Some(shuttle) = map.shuttle {
        ui.batch.square(sprites::ICON_HOME, place(shuttle) - vec2(0.0, icon), icon, BLUE);
    }
    for chest in state.visit.loot.chests.iter().filter(|chest| chest.is_unopened() || chest.item().is_some()) {
        ui.batch.square(sprites::ICON_CHEST, place(chest.at), icon, if chest.is_unopened() { AMBER } else { MUTED });
    }
    for (dropped, others) in piles(sim, 70.0 / scale) {
        let (at, name) = (place(dropped.at), sim.tuning().item_name(&dropped.item));
        ui.batch.square(sprites::item(&dropped.item, sim.tuning()), at, 1.3 * icon, Tint::WHITE);
        let text = if others == 0 { name.into() } else { format!("{name} and {others} more") };
        tags.add(ui, &text, at + vec2(0.0, icon), BLUE);
    }
    if let Some(goal) = place_of_goal(sim) {
        ui.batch.square(sprites::ICON_GOAL, place(goal) + vec2(0.3, -0.9) * icon, 1.2 * icon, GREEN);
    }
    ui.batch.square(
        sprites::GLOW,
        place(state.departure.astronaut.at),
        26.0 + 14.0 * pulse(ui.time),
        Tint::WHITE.glowing(0.5),
    );
    ui.batch.turned(
        sprites::POINTER,
        place(state.departure.astronaut.at),
        Vec2::splat(icon + 2.0),
        state.departure.astronaut.facing,
        Tint::WHITE,
    );
}

/// Where it leads, and when it opens.
fn remark_on(door: &Door, sim: &Sim) -> Option<String> {
    let to = door.to.map(|to| format!("To {}", sim.zones()[to].title));
    let is_waiting = sim.prospect().door_state(door) != DoorState::Open && sim.state().threat() < door.not_before;
    match (to, is_waiting.then(|| due_text(door.not_before))) {
        (Some(to), Some(time)) => Some(format!("{to}, from {time}")),
        (to, time) => to.or(time.map(|time| format!("From {time}"))),
    }
}

/// One dropped item for each group within this many metres, with how many more are there. A unique one comes first.
fn piles(sim: &Sim, reach: f32) -> Vec<(&Dropped, usize)> {
    let mut items = Vec::from_iter(&sim.loot().dropped);
    items.sort_by_key(|dropped| !sim.tuning().items.get(&dropped.item).is_some_and(|item| item.unique));
    let mut piles: Vec<(&Dropped, usize)> = Vec::new();
    for dropped in items {
        match piles.iter_mut().find(|(top, _)| ((top.at - dropped.at) * vec2(1.0, 4.0)).length() < reach) {
            Some((_, others)) => *others += 1,
            None => piles.push((dropped, 0)),
        }
    }
    piles
}

struct Tags {
    area: Bounds,
    taken: Vec<Bounds>,
}

impl Tags {
    /// A few words by a place, moved as far as they must be to stay on the plan and clear of the others.
    fn add(&mut self, ui: &mut Ui, text: &str, at: Vec2, color: Tint) {
        let style = Style::new(12.0, color).bold().centered();
        let size = vec2((style.width(text) + 8.0).min(self.area.size().x), 16.0);
        let room = Bounds { min: self.area.min + size / 2.0, max: self.area.max - size / 2.0 };
        let plate_at = |rows: f32| Bounds::around(room.nearest(at + vec2(0.0, rows * 17.0)), size);
        let mut plates = [0.0, 1.0, -2.0, 2.0, -3.0, 3.0].into_iter().map(plate_at);
        let plate =
            plates.find(|plate| !self.taken.iter().any(|other| other.overlaps(*plate))).unwrap_or(plate_at(0.0));
        ui.batch.rounded(plate, 4.0, NIGHT.faded(0.8));
        ui.label(text, plate, style);
        self.taken.push(plate);
    }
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
    let swatch = entry(ui, rooms, 3, "Goal");
    ui.batch.stretched(sprites::ICON_GOAL, swatch, GREEN);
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
