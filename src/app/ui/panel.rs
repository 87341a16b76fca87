//! A titled panel whose rows stack downward, and scroll if the window is too short for them.

use super::state::{Ui, rect};
use super::theme::*;
use crate::geometry::{Bounds, Vec2, vec2};

const MARGIN: f32 = 8.0;
const PADDING: f32 = 16.0;
const HEADER: f32 = 50.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Placement {
    /// Over the dimmed game.
    Center,
    /// At the right or, in a tall window, the bottom, leaving the game in view.
    Side,
}

impl Ui {
    pub fn panel<T>(&mut self, title: &str, width: f32, placement: Placement, rows: impl FnOnce(&mut Self) -> T) -> T {
        if placement == Placement::Center {
            self.batch.fill(self.window(), NIGHT.faded(0.6));
        }
        let (first_quad, measured) = (self.batch.count(), self.panel.height.unwrap_or(0.0));
        let outer = self.place_panel(vec2(width, measured + HEADER + PADDING), placement);
        self.batch.rounded(outer.grown(1.0), 11.0, EDGE);
        self.batch.rounded(outer, 10.0, PANEL);
        self.batch.fill(rect(outer.min.x + PADDING, outer.min.y + 17.0, 4.0, 20.0), AMBER);
        let heading =
            rect(outer.min.x + PADDING + 13.0, outer.min.y + 17.0, outer.size().x - 2.0 * PADDING - 13.0, 20.0);
        self.label(&title.to_uppercase(), heading, TITLE);
        let inside =
            Bounds { min: outer.min + vec2(PADDING, HEADER - 3.0), max: outer.max - vec2(PADDING, PADDING - 3.0) };
        let hidden = (measured + 6.0 - inside.size().y).max(0.0);
        self.panel.scroll = (self.panel.scroll + self.pointers.scroll).clamp(0.0, hidden);
        let (first_row_quad, top) = (self.batch.count(), inside.min.y + 3.0 - self.panel.scroll);
        (self.panel.inside, self.panel.cursor) = (Some(inside), top);
        let result = rows(self);
        self.batch.clip_rows(first_row_quad, inside.min.y, inside.max.y);
        self.panel.inside = None;
        if hidden > 0.5 {
            let (track, shown) = (inside.size().y, inside.size().y / (inside.size().y + hidden));
            let thumb = rect(
                outer.max.x - 10.0,
                inside.min.y + track * (1.0 - shown) * self.panel.scroll / hidden,
                4.0,
                track * shown,
            );
            self.batch.rounded(thumb, 2.0, MUTED);
            self.scroll_to_focus(inside);
        }
        // Its size is known only once its rows have been laid out, so the first frame is not shown.
        if self.panel.height.replace(self.panel.cursor - top - GAP).is_none() {
            self.batch.truncate(first_quad);
            self.widgets.clear();
        }
        result
    }

    fn place_panel(&self, wanted: Vec2, placement: Placement) -> Bounds {
        let room = self.window().grown(-MARGIN);
        let is_tall = self.size.y > self.size.x;
        let limit = if placement == Placement::Side && is_tall { room.size() * vec2(1.0, 0.55) } else { room.size() };
        let size = wanted.min(limit).round();
        let corner = match placement {
            Placement::Center => room.center() - size / 2.0,
            Placement::Side if is_tall => vec2(room.center().x - size.x / 2.0, room.max.y - size.y),
            Placement::Side => vec2(room.max.x - size.x, room.min.y),
        };
        Bounds { min: corner.round(), max: corner.round() + size }
    }

    fn scroll_to_focus(&mut self, inside: Bounds) {
        if std::mem::take(&mut self.follows_focus)
            && let Some(bounds) = self.focused().map(|widget| widget.bounds.grown(ROW))
        {
            // The first widget brings the text above it back into view too.
            let above = if self.focus == 0 && bounds.max.y + self.panel.scroll < inside.max.y {
                -self.panel.scroll
            } else {
                bounds.min.y - inside.min.y
            };
            self.panel.scroll += above.min(0.0) + (bounds.max.y - inside.max.y).max(0.0);
        }
    }

    /// Takes the next row of the panel.
    pub fn row(&mut self, height: f32) -> Bounds {
        let inside = self.panel.inside.unwrap_or(self.window());
        let row = rect(inside.min.x, self.panel.cursor, inside.size().x, height);
        self.panel.cursor += height + GAP;
        row
    }

    pub fn row_width(&self) -> f32 {
        self.panel.inside.unwrap_or(self.window()).size().x
    }
}
