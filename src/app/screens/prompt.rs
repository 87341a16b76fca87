//! Says what E would do, beside the thing that it would do it to.

use crate::app::controls::Control;
use crate::app::input::{Device, Input};
use crate::app::render::{Lens, Style, sprites};
use crate::app::ui::theme::*;
use crate::app::ui::{Ui, rect};
use crate::geometry::{Bounds, Vec2, due_text, vec2};
use crate::sim::{Barrier, Interaction, Rarity, Sim};
use crate::zone::{Door, DoorState};

const GUARDED: &str = "Guarded: clear the room first";

/// With where the thing is.
pub fn text(sim: &Sim) -> Option<(String, Vec2)> {
    let &(thing, at) = sim.in_reach().first().filter(|_| sim.state().departure.ending.is_none())?;
    Some((errand(sim, thing), at))
}

fn errand(sim: &Sim, thing: Interaction) -> String {
    let (state, name) = (sim.state(), |item| sim.tuning().item_name(item));
    match thing {
        Interaction::Chest(index) => match &state.visit.loot.chests[index] {
            chest if sim.prospect().is_guarded(chest) => GUARDED.into(),
            chest if chest.is_unopened() => match sim.shown_grade(chest) {
                Rarity::Ordinary => "Open".into(),
                grade => format!("Open the {} chest", grade.name()),
            },
            chest => format!("Take the {}", chest.item().map_or("item", |item| name(item))),
        },
        Interaction::Item(index) => format!("Pick up the {}", name(&state.visit.loot.dropped[index].item)),
        Interaction::Locker => "Locker".into(),
        Interaction::Shuttle => "Return and end this departure".into(),
        Interaction::Door(door) => door_errand(sim, &sim.zone().map.doors[door]),
    }
}

fn door_errand(sim: &Sim, door: &Door) -> String {
    match (sim.barrier(door), sim.prospect().door_state(door), door.to) {
        (Some(Barrier::Unbuilt), ..) => "To later zones: not built yet".into(),
        (Some(Barrier::NotBefore(time)), ..) => format!("Opens at Threat {}", due_text(time)),
        (Some(Barrier::Guarded), ..) => GUARDED.into(),
        (Some(Barrier::Locked), ..) => door
            .key
            .as_ref()
            .map_or("Locked".into(), |key| format!("Locked: needs the {}", sim.tuning().item_name(key))),
        (None, DoorState::Locked, Some(to)) => format!("Unlock, and go to {}", sim.zones()[to].title),
        (None, _, Some(to)) => format!("Go to {}", sim.zones()[to].title),
        (None, DoorState::Locked, None) => "Unlock".into(),
        (None, DoorState::Open, None) => "Close".into(),
        (None, ..) => "Open".into(),
    }
}

pub(super) fn draw(ui: &mut Ui, sim: &Sim, lens: &Lens, input: &Input) -> Option<Control> {
    let (text, at) = text(sim)?;
    let (key, style) = (input.label(Control::Interact), Style::new(14.0, INK).bold());
    let cap = if key.is_empty() { 0.0 } else { style.width(key).max(10.0) + 12.0 };
    let size = vec2((style.width(&text) + cap + 18.0).min(ui.size.x - 20.0), 28.0);
    // On the side away from the astronaut, so that it never covers them.
    let (thing, astronaut) = (lens.to_window(at) * ui.size, lens.to_window(sim.astronaut().at) * ui.size);
    let y = if thing.y > astronaut.y + 8.0 { thing.y + 40.0 } else { thing.y - 40.0 };
    let plate = Bounds::around(
        Bounds { min: size / 2.0 + 8.0, max: ui.size - size / 2.0 - 8.0 }.nearest(vec2(thing.x, y)),
        size,
    );
    ui.batch.rounded(plate, ROUNDING, NIGHT.faded(0.85));
    let keycap = rect(plate.min.x + 3.0, plate.min.y + 3.0, cap, 22.0);
    ui.batch.rounded(keycap, 4.0, AMBER);
    ui.label(key, keycap, style.centered().tinted(NIGHT));
    ui.label(&text, Bounds { min: plate.min + vec2(cap + 9.0, 0.0), max: plate.max - vec2(8.0, 0.0) }, style);
    let button = Bounds::around(
        ui.size - vec2(MARGIN + 46.0, if ui.size.y > ui.size.x { 230.0 } else { 112.0 }),
        Vec2::splat(76.0),
    );
    (input.device == Device::Touch).then(|| {
        ui.batch.stretched(sprites::DISC, button, AMBER.faded(0.92));
        ui.batch.stretched(sprites::ICON_HAND, button.grown(-17.0), NIGHT);
        ui.target(button.grown(8.0), Control::Interact.name()).then_some(Control::Interact)
    })?
}
