//! The schedule as a curve and a table.

use crate::app::render::{Align, Style};
use crate::app::ui::theme::*;
use crate::app::ui::{Ui, rect};
use crate::geometry::{Bounds, Ticks, clock_text, vec2};
use crate::zone::{Row, Tuning};

/// Where each column ends, as a share of the row.
const COLUMN_ENDS: [f32; 4] = [0.16, 0.3, 0.43, 1.0];

/// Returns the row that was pressed.
pub fn draw(ui: &mut Ui, tuning: &Tuning, threat: Ticks) -> Option<usize> {
    curve(ui, tuning, threat);
    let header = ui.row(14.0);
    cells(ui, header, ["Start", "Target", "Rate", "Roles"].map(String::from), SMALL);
    let mut pressed = None;
    for (index, row) in tuning.schedule.iter().enumerate() {
        let (bounds, start) = (ui.row(ROW), clock_text(row.start));
        let response = ui.widget(bounds, &start, false);
        ui.plate(bounds, response, RAISED.mixed(PANEL, 0.4));
        let style = if index == tuning.phase_at(threat) { STRONG.tinted(AMBER) } else { BODY };
        cells(ui, bounds, [start, row.target.to_string(), row.rate.to_string(), shares(row)], style);
        pressed = response.is_pressed.then_some(index).or(pressed);
    }
    pressed
}

fn shares(row: &Row) -> String {
    let (total, given) = (row.roles.values().sum::<f64>(), row.roles.iter().filter(|(_, weight)| **weight > 0.0));
    Vec::from_iter(given.map(|(role, weight)| format!("{:.0}% {role}", 100.0 * weight / total))).join(", ")
}

fn cells(ui: &mut Ui, row: Bounds, texts: [String; 4], style: Style) {
    let mut left = row.min.x + 8.0;
    for (text, end) in texts.iter().zip(COLUMN_ENDS) {
        let right = row.min.x + end * row.size().x;
        ui.caption(text, rect(left, row.min.y, right - left - 4.0, row.size().y), style);
        left = right;
    }
}

/// The target as bars and the rate as a line, over one round of the schedule.
fn curve(ui: &mut Ui, tuning: &Tuning, threat: Ticks) {
    let (rows, director) = (&tuning.schedule, &tuning.director);
    let most_bodies = rows.iter().map(|row| row.target).max().unwrap_or(0);
    let most_rate = rows.iter().map(|row| row.rate).fold(0.0, f64::max);
    let key = ui.row(14.0);
    ui.label(&format!("Bars: target, up to {most_bodies}"), key, SMALL.tinted(BLUE));
    ui.label(&format!("Line: rate, up to {most_rate}"), key, SMALL.tinted(AMBER).aligned(Align::Right));
    let plot = ui.row(84.0);
    ui.batch.rounded(plot, ROUNDING, NIGHT);
    let plot = plot.grown(-6.0);
    let x = |time: Ticks| plot.min.x + plot.size().x * (time as f32 / director.repeat_at as f32).min(1.0);
    let y = |value: f64, most: f64| plot.max.y - plot.size().y * (value / most.max(1e-9)) as f32;
    let (ends, mut line) = (rows.iter().skip(1).map(|row| row.start).chain([director.repeat_at]), Vec::new());
    for (row, end) in rows.iter().zip(ends) {
        let top = vec2(x(row.start), y(row.target.into(), most_bodies.into()));
        ui.batch.fill(Bounds { min: top, max: vec2((x(end) - 1.0).max(top.x), plot.max.y) }, BLUE.faded(0.45));
        line.extend([x(row.start), x(end)].map(|x| vec2(x, y(row.rate, most_rate))));
    }
    for pair in line.windows(2) {
        ui.batch.fill(Bounds { min: pair[0].min(pair[1]), max: pair[0].max(pair[1]) }.grown(1.0), AMBER);
    }
    for rush in &tuning.rushes {
        ui.batch.fill(rect(x(rush.at) - 1.5, plot.max.y - 10.0, 3.0, 10.0), RED);
    }
    ui.batch.fill(rect(x(director.time_in_schedule(threat)) - 1.0, plot.min.y, 2.0, plot.size().y), INK);
}
