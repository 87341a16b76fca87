//! A field to type in. In a browser it is a real text box, for phone keyboards and pasting, and a screen can
//! have only one.

use super::caret::Caret;
use super::state::{Ui, rect};
use super::theme::*;
use crate::app::input::{Device, Edit};
use crate::app::render::pulse;
use crate::geometry::{Bounds, vec2};
use crate::platform::{self, TextKey};

pub struct TextField<'a> {
    pub prompt: &'a str,
    pub lines: usize,
    pub longest: usize,
    /// Whether typing starts by replacing what it holds.
    pub is_selected: bool,
}

impl Ui {
    /// Returns whether Enter was pressed to finish it. In a field of several lines that has any text, it starts a line.
    pub fn text_field(&mut self, field: TextField, text: &mut String) -> bool {
        let row = self.row((field.lines as f32 * BODY.line_height() + 16.0).max(ROW));
        let response = self.widget(row, field.prompt, false);
        self.plate(row, response, NIGHT);
        let key = if platform::IS_WEB {
            self.text_box(&field, row, response.is_focused, text)
        } else {
            self.own_text_box(&field, row, response.is_focused, text)
        };
        match key {
            Some(TextKey::Escape) => self.is_going_back = true,
            Some(TextKey::Up) => self.set_focus(self.widgets.len().saturating_sub(2)),
            Some(TextKey::Down) => self.focus_next(),
            Some(TextKey::Enter) | None => {}
        }
        matches!(key, Some(TextKey::Enter)) || (response.is_pressed && self.device == Device::Gamepad)
    }

    fn text_box(&mut self, field: &TextField, row: Bounds, is_focused: bool, text: &mut String) -> Option<TextKey> {
        self.has_text_field = self.panel.shows(row.min + 1.0) && self.panel.shows(row.max - 1.0);
        let text_box = platform::TextBox {
            place: Bounds { min: row.min / self.size, max: row.max / self.size },
            prompt: field.prompt,
            font_size: BODY.size / self.size.y,
            longest: field.longest,
            wants_keys: is_focused && self.device == Device::Keyboard,
            has_lines: field.lines > 1,
            is_selected: field.is_selected,
        };
        self.has_text_field.then(|| platform::show_text_box(&text_box, text))?
    }

    fn own_text_box(&mut self, field: &TextField, row: Bounds, is_focused: bool, text: &mut String) -> Option<TextKey> {
        let area = Bounds { min: row.min + vec2(10.0, 8.0), max: row.max - 10.0 };
        let mut caret = is_focused.then(|| self.caret.unwrap_or(Caret::at_end(text, field.is_selected)));
        let mut key = None;
        if let Some(caret) = &mut caret {
            for &edit in &self.edits {
                key = key.or_else(|| leaving_key(edit, field, text));
                if key.is_none() {
                    caret.apply(edit, text, field.longest, |text| line_starts(text, area.size().x));
                }
            }
        }
        (self.caret, self.has_text_field) = (caret.filter(|_| key.is_none()), true);
        self.draw_text(field, area, text, caret);
        key
    }

    fn draw_text(&mut self, field: &TextField, area: Bounds, text: &str, caret: Option<Caret>) {
        let (starts, index) = (line_starts(text, area.size().x), caret.map_or(text.len(), |caret| caret.index(text)));
        let ends = starts.iter().skip(1).copied().chain([text.len()]);
        let lines = Vec::from_iter(starts.iter().zip(ends).map(|(&start, end)| text[start..end].trim_end()));
        let line = starts.partition_point(|&start| start <= index) - 1;
        let first = (line + 1).saturating_sub(field.lines);
        let at = area.min + vec2(BODY.width(&text[starts[line]..index]), (line - first) as f32 * BODY.line_height());
        if caret.is_some_and(|caret| caret.selects_all) {
            self.batch.fill(rect(area.min.x, at.y, at.x - area.min.x, BODY.line_height()), AMBER.faded(0.35));
        } else if caret.is_some() && pulse(self.time) > 0.3 {
            self.batch.fill(rect(at.x.min(area.max.x), at.y, 1.5, BODY.line_height()), INK);
        }
        if text.is_empty() {
            self.lines(&[field.prompt], area, BODY.tinted(MUTED));
        }
        self.lines(&lines[first..lines.len().min(first + field.lines)], area, BODY);
    }
}

/// As the page's text box has them.
fn leaving_key(edit: Edit, field: &TextField, text: &str) -> Option<TextKey> {
    match (edit, field.lines > 1) {
        (Edit::Tab, _) | (Edit::Down, false) => Some(TextKey::Down),
        (Edit::Up, false) => Some(TextKey::Up),
        (Edit::Enter, has_lines) if !has_lines || text.is_empty() => Some(TextKey::Enter),
        _ => None,
    }
}

/// The byte at which each line starts, once the text is wrapped.
fn line_starts(text: &str, width: f32) -> Vec<usize> {
    let (mut starts, mut paragraph_start) = (Vec::new(), 0);
    for paragraph in text.split('\n') {
        starts.push(paragraph_start);
        let mut end = 0;
        for (number, line) in BODY.wrap(paragraph, width).into_iter().enumerate() {
            let start = end + paragraph[end..].find(line).unwrap_or(0);
            starts.extend((number > 0).then_some(paragraph_start + start));
            end = start + line.len();
        }
        paragraph_start += paragraph.len() + 1;
    }
    starts
}
