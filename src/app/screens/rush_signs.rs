//! Announces each coming rush at the edge of the view that it will come over.

use crate::app::render::sprites::{self, Look};
use crate::app::render::{Lens, Style, Tint, pulse};
use crate::app::ui::Ui;
use crate::app::ui::theme::*;
use crate::geometry::{Bounds, Frame, Vec2, direction, unrotate, vec2};
use crate::sim::{Sim, Wave};
use crate::zone::{Afterwards, RushShape};

/// Not red, which is the colour of being hurt.
const ALARM: Tint = Tint::hex(0xffe14d);

/// `free` is the part of the window that the HUD leaves.
pub fn draw(ui: &mut Ui, sim: &Sim, lens: &Lens, free: Bounds) {
    let (shown, above_gear) = (lens.viewport(), free.max - vec2(0.0, 40.0));
    let viewport = Bounds { min: (shown.min * ui.size).max(free.min), max: (shown.max * ui.size).min(above_gear) };
    let viewport = Bounds::around(viewport.center(), (viewport.size() - 48.0).max(Vec2::splat(8.0)));
    let (edge, from) =
        (Frame::new(viewport.center(), viewport.size(), 0.0), lens.to_window(sim.astronaut().at) * ui.size);
    let from = viewport.grown(-1.0).nearest(from);
    for (wave, heading) in sim.coming_rushes().filter(|_| sim.whereabouts().is_dynamic()) {
        let heading = unrotate(lens.right(), heading);
        // A ring has no members where there is no floor.
        let has_floor = |&(_, inward): &(Vec2, Vec2)| {
            let unseen = sim.view().grown(sim.tuning().director.margin + 0.5);
            let place = unseen.exit(sim.astronaut().at, -lens.right().rotate(inward));
            wave.shape != RushShape::Ring || sim.whereabouts().covers(sim.nav().space(), place)
        };
        for (at, inward) in arrows(wave, heading, from, &edge).into_iter().filter(has_floor) {
            let beat = pulse(2.5 * ui.time);
            ui.batch.square(sprites::GLOW, at, 130.0, ALARM.glowing(0.3 + 0.2 * beat));
            ui.batch.turned(sprites::POINTER, at + inward * 12.0 * beat, Vec2::splat(40.0), inward, NIGHT);
            ui.batch.turned(
                sprites::POINTER,
                at + inward * 12.0 * beat,
                Vec2::splat(31.0),
                inward,
                ALARM.mixed(INK, 0.3 + 0.5 * beat),
            );
        }
        let at = if wave.shape == RushShape::Ring {
            viewport.center().with_y(viewport.max.y - 50.0)
        } else {
            edge.exit(from, -heading) + heading * 80.0
        };
        label(ui, sim, wave, at, free);
    }
}

/// Each with the way that it points. Their layout is the rush's own: abreast, in file, or all round.
fn arrows(wave: &Wave, heading: Vec2, from: Vec2, edge: &Frame) -> Vec<(Vec2, Vec2)> {
    let entry = |from: Vec2, heading: Vec2| (edge.exit(from, -heading), heading);
    match wave.shape {
        _ if wave.count == 1 => vec![entry(from, heading)],
        RushShape::Wall => {
            let lanes = (-3..=3).map(|lane| from + heading.perp() * (edge.size.min_element() / 9.0) * lane as f32);
            lanes.filter(|&lane| edge.contains(lane)).map(|lane| entry(lane, heading)).collect()
        }
        RushShape::Stream => {
            (0..3).map(|place| (entry(from, heading).0 + heading * 24.0 * place as f32, heading)).collect()
        }
        RushShape::Ring => (0..16).map(|step| entry(from, direction(22.5 * step as f32))).collect(),
    }
}

fn label(ui: &mut Ui, sim: &Sim, wave: &Wave, at: Vec2, free: Bounds) {
    let name = sim.tuning().roles.get(&wave.role).and_then(|role| role.name.as_deref());
    let text = match (wave.count, wave.then) {
        (1, _) => name.map_or(wave.role.replace('_', " "), String::from),
        (_, Afterwards::Stay) => "Reinforcements".into(),
        (_, Afterwards::Leave) => wave.shape.name().into(),
    };
    let (text, style) = (text.to_uppercase(), Style::new(15.0, INK).bold());
    let size = vec2(style.width(&text) + 50.0, 30.0).min(free.size());
    let room = Bounds { min: free.min + size / 2.0 + 30.0, max: free.max - size / 2.0 - 30.0 };
    let plate = Bounds::around(at.max(room.min).min(room.max), size);
    let (look, left) = (Look::of(Some(&wave.role), sim.tuning()), wave.due.saturating_sub(sim.state().threat()));
    ui.batch.rounded(plate, ROUNDING, NIGHT.faded(0.85));
    ui.batch.square(
        look.walking(0),
        vec2(plate.min.x + 19.0, plate.center().y),
        30.0,
        look.tint.unwrap_or(Tint::WHITE),
    );
    if look.tint.is_some() {
        ui.batch.recolor_last();
    }
    ui.label(&text, Bounds { min: plate.min + vec2(38.0, 0.0), ..plate }, style);
    let share = (left as f32 / wave.warning.max(1) as f32).min(1.0);
    let bar = Bounds { min: plate.min.with_y(plate.max.y - 3.0), max: plate.max.with_x(plate.min.x + size.x * share) };
    ui.batch.fill(bar, ALARM);
}
