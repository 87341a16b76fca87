//! An immediate-mode interface that keys, a gamepad, a mouse and a finger can all work.

mod caret;
mod panel;
mod state;
mod text_field;
pub mod theme;
mod widgets;

pub use panel::Placement;
pub use state::{Ui, columns, rect, scale_for};
pub use text_field::TextField;
