//! The line under the clock that says what to do next.

use crate::app::render::{Style, sprites};
use crate::app::ui::theme::*;
use crate::app::ui::{Ui, rect};
use crate::geometry::{due_text, vec2};
use crate::sim::{Interaction, NextGoal, Rack, Sim, Task};

const TEXT: Style = Style::new(14.0, INK).bold();
const FLAG: f32 = 22.0;

/// The map's next goal, until the oxygen runs low.
pub(super) fn next(sim: &Sim) -> NextGoal<'_> {
    let tuning = sim.tuning();
    let has_more =
        sim.inventory().carried().any(|(_, name)| tuning.items.get(name).is_some_and(|item| item.oxygen > 0));
    match sim.next_goal() {
        goal if sim.astronaut().oxygen >= tuning.astronaut.low_oxygen => goal,
        goal if has_more => NextGoal { text: Some("Oxygen is low: use what you carry"), task: goal.task },
        goal if !sim.can_reach(|there, room| there.zone.map.has_shuttle(room)) => goal,
        _ => NextGoal { text: Some("Oxygen is low: get to a shuttle"), task: Task::Return },
    }
}

pub fn text(sim: &Sim) -> String {
    let NextGoal { text, task } = next(sim);
    let is_in_a_fight = |room| room == sim.whereabouts().room && !sim.whereabouts().is_safe();
    match (text, task) {
        (None, Task::Explore) => "Earn chests in the crowd, then return to the shuttle".into(),
        (None, _) => "Return to the shuttle".into(),
        (Some(text), _) if sim.astronaut().oxygen < sim.tuning().astronaut.low_oxygen => text.into(),
        (Some(text), Task::HoldOut { until, .. }) if sim.whereabouts().is_dynamic() => {
            format!("{text} ({})", due_text(until))
        }
        (_, Task::HoldOut { until, .. }) => format!("Go out into the crowd: the clock must reach {}", due_text(until)),
        (_, Task::Beat(room)) if is_in_a_fight(room) && sim.boss().is_none() => {
            format!("Clear the room: {} left", sim.bodies().count(|body| body.is_engaged && !body.is_dynamic))
        }
        (_, Task::Take { thing, item, .. })
            if is_mislaid(sim, thing) && sim.inventory().free_slot(Rack::Pack).is_none() =>
        {
            format!("Make room in your pack for the {}", sim.tuning().item_name(&item))
        }
        (_, Task::Take { thing, item, .. }) if is_mislaid(sim, thing) => {
            let place = if thing == Interaction::Locker { "your locker" } else { "where you left it" };
            format!("Fetch the {} from {place}", sim.tuning().item_name(&item))
        }
        (Some(text), _) => text.into(),
    }
}

fn is_mislaid(sim: &Sim, thing: Interaction) -> bool {
    !matches!(thing, Interaction::Chest(index) if sim.loot().chests[index].is_unopened())
}

pub(super) fn draw(ui: &mut Ui, sim: &Sim, top: f32) {
    if sim.state().departure.ending.is_some() {
        return;
    }
    let text = text(sim);
    let natural = TEXT.width(&text) + FLAG + 12.0;
    let width = natural.min(ui.size.x - 2.0 * MARGIN);
    let plate = rect((ui.size.x - width) / 2.0, top, width, if natural > 1.07 * width { 36.0 } else { 22.0 });
    ui.batch.rounded(plate, ROUNDING, GLASS);
    ui.batch.square(sprites::ICON_GOAL, vec2(plate.min.x + 12.0, plate.center().y), 15.0, GREEN);
    ui.caption(&text, rect(plate.min.x + FLAG + 1.0, top, width - FLAG - 8.0, plate.size().y), TEXT);
    if let Task::HoldOut { until, .. } = next(sim).task {
        let share = sim.state().threat() as f32 / until as f32;
        ui.batch.fill(rect(plate.min.x + 4.0, plate.max.y - 2.0, (width - 8.0) * share, 2.0), GREEN);
    }
}
