//! Keyboard, mouse, gamepad and touch.

mod edit;
mod menu_key;
mod pad;
mod pointers;
mod reader;

pub use edit::Edit;
pub use menu_key::MenuKey;
pub use pointers::{Pointers, STICK_REACH};
pub use reader::{Device, Input};
