//! A zone's title, for a moment after the astronaut comes into it. Play goes on beneath.

use crate::app::render::Style;
use crate::app::ui::theme::*;
use crate::app::ui::{Ui, rect};

const SHOWN_SECONDS: f32 = 2.6;

#[derive(Default)]
pub struct TitleCard {
    title: String,
    left: f32,
}

impl TitleCard {
    pub fn of(title: &str) -> Self {
        Self { title: title.to_uppercase(), left: SHOWN_SECONDS }
    }

    pub fn text(&self) -> Option<&str> {
        (self.left > 0.0).then_some(&self.title)
    }

    pub fn draw(&mut self, ui: &mut Ui, seconds: f32) {
        self.left -= seconds;
        let Some(title) = self.text() else { return };
        let (opacity, age) = ((self.left / 0.6).min(1.0), SHOWN_SECONDS - self.left);
        let line = rect(20.0, 0.7 * ui.size.y - 20.0, ui.size.x - 40.0, 40.0);
        let style = Style::new(34.0, INK.faded(opacity)).bold().spaced().centered().haloed();
        let rule = style.width(title).min(line.size().x) * (4.0 * age).min(1.0);
        ui.label(title, line, style);
        ui.batch.fill(rect(line.center().x - rule / 2.0, line.max.y + 4.0, rule, 3.0), AMBER.faded(opacity));
    }
}
