//! Marks at the edge of the view that point to unopened chests, the way out and the way home.

use crate::app::render::sprites::{self, Sprite};
use crate::app::render::{Lens, Tint, grade_color, pulse};
use crate::app::ui::Ui;
use crate::app::ui::theme::*;
use crate::geometry::{Bounds, Frame, Vec2, vec2};
use crate::playtest::door_toward;
use crate::sim::{Prospect, Sim};
use crate::zone::{RoomId, RoomKind, ZoneId};

/// Where the way out or home leads next. It changes only with the room, so it is not worked out in every frame.
#[derive(Default)]
pub(super) struct Guide {
    /// The zone and the tick at which it was worked out.
    as_of: Option<(ZoneId, u32)>,
    goal: Option<Vec2>,
}

impl Guide {
    fn goal(&mut self, sim: &Sim, is_outward: bool) -> Option<Vec2> {
        let (map, now) = (&sim.zone().map, (sim.zone().id, sim.state().departure.tick));
        if self.as_of.is_none_or(|(zone, tick)| zone != now.0 || tick.abs_diff(now.1) > 20) {
            let is_wanted = |there: Prospect, room: RoomId| {
                let map = &there.zone.map;
                if is_outward { map.rooms[room].kind == RoomKind::Dynamic } else { map.has_shuttle(room) }
            };
            self.as_of = Some(now);
            self.goal = if is_wanted(sim.prospect(), sim.whereabouts().room) {
                map.shuttle.filter(|_| !is_outward)
            } else {
                door_toward(sim, is_wanted).map(|(door, _)| map.doors[door].floor.bounds().center())
            };
        }
        self.goal
    }
}

pub(super) fn is_time_to_go_home(sim: &Sim) -> bool {
    let (astronaut, tuning) = (&sim.astronaut(), &sim.tuning().astronaut);
    astronaut.hp < 0.35 * tuning.hp || astronaut.oxygen < tuning.low_oxygen
}

pub(super) fn draw(ui: &mut Ui, sim: &Sim, lens: &Lens, guide: &mut Guide) {
    let state = sim.state();
    let (viewport, size) = (lens.viewport(), ui.size);
    let inside = Bounds {
        min: (viewport.min * size + 30.0).max(vec2(30.0, 110.0)),
        max: (viewport.max * size - 30.0).min(size - vec2(30.0, 96.0)),
    };
    let edge = Frame::new(inside.center(), inside.size(), 0.0);
    let is_outward =
        state.departure.rewards.earned == 0 && state.visit.director.is_some() && sim.whereabouts().is_safe();
    let is_urgent = is_time_to_go_home(sim);
    let on_screen = |point: Vec2| lens.to_window(point) * size;
    for chest in state
        .visit
        .loot
        .chests
        .iter()
        .filter(|chest| chest.reward().is_some() && chest.is_unopened() && !lens.shows(chest.at, 0.0))
    {
        mark(ui, &edge, on_screen(chest.at), sprites::ICON_CHEST, grade_color(sim.shown_grade(chest)));
    }
    match guide.goal(sim, is_outward) {
        Some(goal) if is_outward => {
            let (from, to) = (on_screen(state.departure.astronaut.at), on_screen(goal));
            let heading = (to - from).normalize_or_zero();
            ui.batch.turned(
                sprites::POINTER,
                from + heading * (62.0 + 12.0 * pulse(ui.time * 1.4)),
                Vec2::splat(30.0),
                heading,
                GREEN,
            );
        }
        Some(goal) if !lens.shows(goal, -1.0) => {
            mark(
                ui,
                &edge,
                on_screen(goal),
                sprites::ICON_HOME,
                BLUE.faded(if is_urgent { 0.7 + 0.3 * pulse(ui.time * 1.5) } else { 0.55 }),
            );
        }
        Some(goal) if is_urgent => ui.batch.square(sprites::ICON_HOME, on_screen(goal), 26.0, BLUE),
        _ => {}
    }
}

fn mark(ui: &mut Ui, edge: &Frame, target: Vec2, icon: Sprite, color: Tint) {
    let heading = (target - edge.center).normalize_or_zero();
    let at = edge.exit(edge.center, heading);
    ui.batch.square(sprites::DISC, at, 28.0, GLASS);
    ui.batch.square(icon, at, 19.0, color);
    ui.batch.turned(sprites::POINTER, at + heading * 21.0, Vec2::splat(15.0), heading, color);
}
