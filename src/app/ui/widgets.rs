//! Text, buttons and the controls that change a value.

use super::state::{Response, Ui, columns, rect};
use super::theme::*;
use crate::app::input::Device;
use crate::app::render::{Align, Style, Tint};
use crate::geometry::{Bounds, Vec2, vec2};

const INSET: f32 = 12.0;
const SMALLEST_TEXT: f32 = 12.0;

impl Ui {
    pub fn paragraph(&mut self, text: &str, style: Style) {
        let lines = style.wrap(text, self.row_width());
        let row = self.row(lines.len() as f32 * style.line_height());
        self.lines(&lines, row, style);
    }

    pub fn lines(&mut self, lines: &[&str], bounds: Bounds, style: Style) {
        for (index, line) in lines.iter().enumerate() {
            let top = bounds.min.y + index as f32 * style.line_height();
            self.label(line, rect(bounds.min.x, top, bounds.size().x, style.line_height()), style);
        }
    }

    pub fn heading(&mut self, text: &str) {
        let row = self.row(16.0);
        self.label(&text.to_uppercase(), rect(row.min.x, row.min.y + 4.0, row.size().x, 14.0), HEADING);
    }

    /// One line, made smaller if it would not fit, and cut short rather than made too small to read.
    pub fn label(&mut self, text: &str, bounds: Bounds, style: Style) {
        let x = match style.align {
            Align::Left => bounds.min.x,
            Align::Center => bounds.center().x,
            Align::Right => bounds.max.x,
        };
        let (width, mut style) = (bounds.size().x, style.fitted(text, bounds.size().x));
        style.size = style.size.max(SMALLEST_TEXT);
        self.smallest_text = Some(self.smallest_text.unwrap_or(style.size).min(style.size));
        if style.width(text) <= width + 1.0 {
            self.batch.text(text, vec2(x, bounds.center().y), style);
        } else {
            let starts = text.char_indices().map(|(end, _)| &text[..end]);
            let start = starts.take_while(|start| style.width(start) + style.width("..") <= width).last();
            self.batch.text(&format!("{}..", start.unwrap_or("")), vec2(x, bounds.center().y), style);
        }
    }

    /// As `label`, but on two lines if one would be small.
    pub fn caption(&mut self, text: &str, bounds: Bounds, mut style: Style) {
        if style.fitted(text, bounds.size().x).size >= 13.0 {
            return self.label(text, bounds, style);
        }
        style.size = 13.0;
        let (first, rest) = text.split_at(style.wrap(text, bounds.size().x).first().map_or(0, |line| line.len()));
        let lines = if rest.is_empty() || !text.contains(' ') { vec![text] } else { vec![first, rest.trim_start()] };
        let size = vec2(bounds.size().x, lines.len() as f32 * style.line_height());
        self.lines(&lines, Bounds::around(bounds.center(), size), style);
    }

    /// A framed remark in the middle of the window's width, ending at this height.
    pub fn bubble(&mut self, text: &str, widest: f32, bottom: f32, color: Tint, opacity: f32) {
        let style = BODY.centered().tinted(color.faded(opacity));
        let lines = style.wrap(text, (widest - 44.0).min(760.0));
        let (width, height) = (
            lines.iter().map(|line| style.width(line)).fold(0.0, f32::max) + 2.0,
            lines.len() as f32 * style.line_height(),
        );
        let area = rect((self.size.x - width) / 2.0, bottom - height - 9.0, width, height);
        self.batch.rounded(area.grown(8.0), ROUNDING, GLASS.faded(opacity));
        self.batch.fill(rect(area.min.x - 8.0, area.min.y - 2.0, 3.0, height + 4.0), AMBER.faded(opacity));
        self.lines(&lines, area, style);
    }

    /// A name at the left and its value at the right.
    pub fn fact(&mut self, name: &str, value: &str) {
        let style = STRONG.aligned(Align::Right);
        let indent = BODY.width(name) + 2.0 * INSET;
        let lines = style.wrap(value, self.row_width() - indent);
        let row = self.row(lines.len().max(1) as f32 * style.line_height() - 3.0);
        self.lines(&[name], row, BODY.tinted(MUTED));
        self.lines(&lines, Bounds { min: row.min + vec2(indent, 0.0), ..row }, style);
    }

    /// The face of anything that can be pressed.
    pub fn plate(&mut self, bounds: Bounds, response: Response, fill: Tint) {
        let is_lit = response.is_focused && self.device != Device::Touch;
        if is_lit {
            self.batch.rounded(bounds.grown(2.0), ROUNDING + 2.0, AMBER);
        }
        self.batch.rounded(bounds, ROUNDING, if is_lit { fill.mixed(AMBER, 0.1) } else { fill });
    }

    pub fn button_in(&mut self, bounds: Bounds, text: &str, is_chosen: bool) -> bool {
        let response = self.widget(bounds, text, false);
        self.plate(bounds, response, if is_chosen { AMBER } else { RAISED });
        self.caption(text, bounds.grown(-4.0), STRONG.centered().tinted(if is_chosen { NIGHT } else { INK }));
        response.is_pressed
    }

    pub fn button(&mut self, text: &str) -> bool {
        self.choose(&[(text, ())]).is_some()
    }

    /// Buttons side by side. Returns the value of the one that was pressed.
    pub fn choose<T: Clone>(&mut self, choices: &[(&str, T)]) -> Option<T> {
        let row = self.row(ROW);
        self.choose_in(row, choices)
    }

    pub fn choose_in<T: Clone>(&mut self, row: Bounds, choices: &[(&str, T)]) -> Option<T> {
        let pressed =
            columns(row, choices.len()).zip(choices).filter(|(bounds, (text, _))| self.button_in(*bounds, text, false));
        pressed.last().map(|(_, (_, value))| value.clone())
    }

    /// Buttons of which one is chosen, or none. Pressing the chosen one again unchooses it.
    pub fn pick<T: Copy + PartialEq>(&mut self, choices: &[(&str, T)], chosen: &mut Option<T>) {
        for (bounds, &(text, value)) in columns(self.row(ROW), choices.len()).zip(choices) {
            if self.button_in(bounds, text, *chosen == Some(value)) {
                *chosen = (*chosen != Some(value)).then_some(value);
            }
        }
    }

    /// A row with a name, and room at its right for a control.
    fn setting(&mut self, name: &str, control_width: f32, takes_sideways: bool) -> (Response, Bounds) {
        let row = self.row(ROW);
        let response = self.widget(row, name, takes_sideways);
        self.plate(row, response, RAISED.mixed(PANEL, 0.4));
        let control = Bounds { min: vec2(row.max.x - control_width, row.min.y), ..row };
        self.caption(
            name,
            rect(row.min.x + INSET, row.min.y, control.min.x - row.min.x - 1.5 * INSET, row.size().y),
            BODY,
        );
        (response, control)
    }

    /// Shows a value that pressing changes in some other way.
    pub fn entry(&mut self, name: &str, value: &str) -> bool {
        let (response, control) = self.setting(name, 0.4 * self.row_width(), false);
        self.label(value, control.grown(-INSET), STRONG.aligned(Align::Right).tinted(AMBER));
        response.is_pressed
    }

    /// Returns whether it changed.
    pub fn toggle(&mut self, name: &str, is_on: &mut bool) -> bool {
        let (response, control) = self.setting(name, 64.0, true);
        let was_on = *is_on;
        *is_on = if response.nudge != 0 { response.nudge > 0 } else { was_on != response.is_pressed };
        let track = Bounds::around(control.center(), vec2(40.0, 20.0));
        self.batch.rounded(track, 10.0, if *is_on { AMBER } else { EDGE });
        self.batch.rounded(
            Bounds::around(track.center() + vec2(if *is_on { 10.0 } else { -10.0 }, 0.0), Vec2::splat(14.0)),
            7.0,
            if *is_on { NIGHT } else { MUTED },
        );
        *is_on != was_on
    }

    /// From 0 to 1, in tenths.
    pub fn slider(&mut self, name: &str, value: &mut f32) {
        let (response, control) = self.setting(name, 0.5 * self.row_width(), true);
        let track = Bounds::around(control.center(), vec2(control.size().x - 3.0 * INSET, 6.0));
        let wanted = self.slid_to(response, control, track).unwrap_or(*value + response.nudge as f32 / 10.0);
        if wanted != *value {
            *value = (wanted.clamp(0.0, 1.0) * 10.0).round() / 10.0;
        }
        let knob = vec2(track.min.x + track.size().x * value.clamp(0.0, 1.0), track.center().y);
        self.batch.rounded(track, 3.0, EDGE);
        self.batch.rounded(Bounds { max: vec2(knob.x, track.max.y), ..track }, 3.0, AMBER);
        self.batch.rounded(Bounds::around(knob, Vec2::splat(16.0)), 8.0, INK);
    }

    /// How far along the track a click or a drag in `area` is, from 0 to 1.
    pub fn slid_to(&self, response: Response, area: Bounds, track: Bounds) -> Option<f32> {
        let point = response.click.filter(|&click| area.contains(click)).or(self.pointers.sliding_in(area))?;
        Some(((point.x - track.min.x) / track.size().x).clamp(0.0, 1.0))
    }

    /// A value between arrows. Returns -1 or 1 for a step, and 0 if the value itself was pressed.
    pub fn stepper(&mut self, name: &str, value: &str) -> Option<i32> {
        const ARROW: f32 = ROW;
        let (response, control) = self.setting(name, (0.56 * self.row_width()).max(2.0 * ARROW + 80.0), true);
        let arrows = [(-1, "‹", control.min.x), (1, "›", control.max.x - ARROW)];
        let mut step = if response.nudge != 0 { Some(response.nudge) } else { response.is_pressed.then_some(0) };
        for (direction, sign, x) in arrows {
            let arrow = rect(x, control.min.y, ARROW, control.size().y);
            self.batch.rounded(arrow.grown(-3.0), 4.0, EDGE);
            self.label(
                sign,
                rect(x, control.min.y - 1.0, ARROW, control.size().y),
                Style::new(24.0, INK).bold().centered(),
            );
            step = response.click.filter(|&click| arrow.contains(click)).map(|_| direction).or(step);
        }
        self.label(
            value,
            Bounds::around(control.center(), control.size() - vec2(2.0 * ARROW + 6.0, 0.0)),
            STRONG.centered().tinted(AMBER),
        );
        step
    }
}
