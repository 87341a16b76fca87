//! Draws the game as one list of quads: the scenery and all that moves, in metres, and then the interface.

mod actors;
mod batch;
mod effects;
mod font;
mod gpu;
mod lens;
mod lighting;
mod moment;
mod painting;
mod renderer;
mod scenery;
pub mod sprites;
mod things;
mod tint;
mod warnings;

pub use batch::Batch;
pub use effects::Effects;
pub use font::{Align, Style};
pub use lens::Lens;
pub use moment::{Moment, pulse};
pub use renderer::Renderer;
pub use things::{door_color, grade_color, shown_state};
pub use tint::Tint;
