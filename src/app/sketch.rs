//! A place to try an idea with macroquad's own drawing. What is drawn here lies over the finished frame.
//!
//! It runs natively with `THREAT_SKETCH=1`, and in the page after `threat.sketch()`.

use super::render::Lens;
use crate::sim::Sim;
use macroquad::prelude::{Color, draw_circle, draw_text, screen_height, screen_width};

pub fn draw(sim: &Sim, lens: &Lens) {
    let share = lens.to_window(sim.astronaut().at);
    let (x, y) = (share.x * screen_width(), share.y * screen_height());
    draw_circle(x, y - 60.0, 20.0, Color::from_hex(0xff00ff));
    draw_text("An idea", x + 30.0, y - 45.0, 64.0, Color::from_hex(0x00ff00));
}
