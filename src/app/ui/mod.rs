//! An immediate-mode interface that keys, a gamepad, a mouse and a finger can all work.

mod panel;
mod state;
pub mod theme;
mod widgets;

pub use panel::Placement;
pub use state::{Ui, columns, rect, scale_for};
pub use widgets::TextField;
