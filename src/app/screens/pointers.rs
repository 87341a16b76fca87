//! Marks that point to the goal, to unopened chests and to the way home.

use super::goal;
use crate::app::render::sprites::{self, Sprite};
use crate::app::render::{Lens, Tint, grade_color, pulse};
use crate::app::ui::theme::*;
use crate::app::ui::{Ui, rect};
use crate::geometry::{Bounds, Frame, TICKS_PER_SECOND, Ticks, Vec2, vec2};
use crate::sim::{Prospect, Sim, Task};
use crate::zone::{DoorId, RoomId, RoomKind, ZoneId};

const LAST_CALL: Ticks = 20 * TICKS_PER_SECOND;

/// Where the ways to the goal and home lead next. They change slowly, so they are not worked out in every frame.
#[derive(Default)]
pub struct Guide {
    as_of: Option<(ZoneId, Ticks)>,
    pub goal: Option<Vec2>,
    home: Option<Vec2>,
}

impl Guide {
    fn refresh(&mut self, sim: &Sim) {
        let now = (sim.zone().id, sim.state().departure.tick);
        if self.as_of.is_none_or(|(zone, tick)| zone != now.0 || tick.abs_diff(now.1) > 10) {
            let home = toward(sim, |there, room| there.zone.map.has_shuttle(room), sim.zone().map.shuttle);
            *self = Self { as_of: Some(now), goal: toward_goal(sim, home), home };
        }
    }
}

/// The next door on the way to a wanted room or, from inside one, this place.
fn toward(sim: &Sim, is_wanted: impl Fn(Prospect, RoomId) -> bool, place: Option<Vec2>) -> Option<Vec2> {
    let (map, here) = (&sim.zone().map, sim.whereabouts());
    if is_wanted(sim.prospect(), here.room) && map.rooms[here.room].kind == here.kind {
        return place;
    }
    let (id, beyond) = sim.door_toward(is_wanted)?;
    // Past an open door, or it would stop leading in the doorway.
    let (door, is_open) = (&map.doors[id], sim.nav().space().is_open(id));
    Some(if is_open { door.inside(beyond, 1.5) } else { door.floor.bounds().center() })
}

/// Where the goal itself is, in this zone.
pub(super) fn place_of_goal(sim: &Sim) -> Option<Vec2> {
    let map = &sim.zone().map;
    match goal::next(sim).task {
        Task::Beat(room) => nearest_guard(sim, room),
        Task::Take { at, .. } => Some(at),
        Task::HoldOut { door, .. } | Task::Pass(door) => Some(map.doors[door].floor.bounds().center()),
        Task::Return => map.shuttle,
        Task::Explore => None,
    }
}

fn toward_goal(sim: &Sim, home: Option<Vec2>) -> Option<Vec2> {
    let (map, is_here) = (&sim.zone().map, |there: Prospect| there.zone.id == sim.zone().id);
    let to_room = |wanted| toward(sim, |there, room| is_here(there) && room == wanted, place_of_goal(sim));
    let to_door = |id: DoorId| {
        toward(sim, |there, room| is_here(there) && map.doors[id].rooms.contains(&room), place_of_goal(sim))
    };
    match goal::next(sim).task {
        Task::Beat(room) => to_room(room),
        Task::Take { at, .. } => to_room(sim.nav().space().room_near(at)?),
        Task::HoldOut { door, .. } if sim.whereabouts().is_dynamic() => to_door(door),
        Task::HoldOut { .. } => {
            toward(sim, |there, room| is_here(there) && map.rooms[room].kind == RoomKind::Dynamic, None)
        }
        Task::Explore => toward(sim, |there, room| there.zone.map.rooms[room].kind == RoomKind::Dynamic, None),
        Task::Pass(door) => to_door(door),
        Task::Return => home,
    }
}

fn nearest_guard(sim: &Sim, room: RoomId) -> Option<Vec2> {
    let (floor, astronaut, mut places) = (&sim.zone().map.rooms[room].floor, sim.astronaut().at, Vec::new());
    sim.bodies().each(|body| places.extend(Some(body.at).filter(|&at| !body.is_dynamic && floor.contains(at))));
    places.into_iter().min_by(|a, b| a.distance_squared(astronaut).total_cmp(&b.distance_squared(astronaut)))
}

pub(super) fn is_time_to_go_home(sim: &Sim) -> bool {
    let (astronaut, tuning) = (&sim.astronaut(), &sim.tuning().astronaut);
    astronaut.hp < 0.35 * tuning.hp || astronaut.oxygen < tuning.low_oxygen
}

pub(super) fn draw(ui: &mut Ui, sim: &Sim, lens: &Lens, guide: &mut Guide, head: f32) {
    let (viewport, size) = (lens.viewport(), ui.size);
    let inside = Bounds {
        min: (viewport.min * size + 30.0).max(vec2(30.0, head + 24.0)),
        max: (viewport.max * size - 30.0).min(size - vec2(30.0, 96.0)),
    };
    let (edge, on_screen) = (Frame::new(inside.center(), inside.size(), 0.0), |point| lens.to_window(point) * size);
    let earned = sim.loot().chests.iter().filter(|chest| chest.reward().is_some() && chest.is_unopened());
    for chest in earned.filter(|chest| !lens.shows(chest.at, 0.0)) {
        mark(ui, &edge, on_screen(chest.at), sprites::ICON_CHEST, grade_color(sim.shown_grade(chest)));
    }
    for &locker in sim.zone().map.lockers.iter().filter(|&&locker| lens.shows(locker, 0.0)) {
        let at = on_screen(locker);
        ui.label("Locker", rect(at.x - 40.0, at.y + 0.035 * size.min_element(), 80.0, 16.0), CAPTION.tinted(BLUE));
    }
    guide.refresh(sim);
    let is_urgent = is_time_to_go_home(sim);
    match guide.home.filter(|&home| guide.goal != Some(home) || is_urgent) {
        Some(home) if !lens.shows(home, -1.0) => {
            let opacity = if is_urgent { 0.7 + 0.3 * pulse(ui.time * 1.5) } else { 0.55 };
            mark(ui, &edge, on_screen(home), sprites::ICON_HOME, BLUE.faded(opacity));
        }
        Some(home) if is_urgent => ui.batch.square(sprites::ICON_HOME, on_screen(home), 26.0, BLUE),
        _ => {}
    }
    let Some(place) = guide.goal.filter(|_| sim.state().departure.ending.is_none()) else { return };
    let (from, to, task) = (on_screen(sim.astronaut().at), on_screen(place), goal::next(sim).task);
    // A door that is only waited for must not draw the player to it, until it is nearly time.
    let is_far_off = matches!(task, Task::HoldOut { until, .. } if sim.state().threat() + LAST_CALL < until);
    let (is_waiting, beat) = (is_far_off && sim.whereabouts().is_dynamic(), pulse(ui.time * 1.4));
    let is_in_view = lens.shows(place, -1.0);
    if !is_in_view && is_waiting {
        mark(ui, &edge, to, sprites::ICON_CLOCK, MUTED.faded(0.6));
    } else if !is_in_view {
        let at = mark(ui, &edge, to, sprites::ICON_GOAL, GREEN);
        ui.batch.square(sprites::DISC, at, 30.0 + 4.0 * beat, GREEN);
        ui.batch.square(sprites::ICON_GOAL, at, 19.0, NIGHT);
    } else if !is_waiting && task != Task::Beat(sim.whereabouts().room) && sim.in_reach().is_empty() {
        ui.batch.square(sprites::ICON_GOAL, to - vec2(0.0, 14.0 + 6.0 * beat), 26.0, GREEN);
    }
    if sim.whereabouts().is_safe() && from.distance(to) > 110.0 {
        let heading = (to - from).normalize();
        ui.batch.turned(sprites::POINTER, from + heading * (62.0 + 12.0 * beat), Vec2::splat(30.0), heading, GREEN);
    }
}

/// Returns where it is.
fn mark(ui: &mut Ui, edge: &Frame, target: Vec2, icon: Sprite, color: Tint) -> Vec2 {
    let heading = (target - edge.center).normalize_or_zero();
    let at = edge.exit(edge.center, heading);
    ui.batch.square(sprites::DISC, at, 28.0, GLASS);
    ui.batch.square(icon, at, 19.0, color);
    ui.batch.turned(sprites::POINTER, at + heading * 23.0, Vec2::splat(15.0), heading, color);
    at
}
