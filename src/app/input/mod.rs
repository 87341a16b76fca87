//! Keyboard, mouse, gamepad and touch.

mod edit;
mod layout;
mod menu_key;
mod pad;
mod pointers;
mod reader;
#[cfg(target_os = "linux")]
mod x11;

pub use edit::Edit;
pub use menu_key::MenuKey;
pub use pointers::{Pointers, STICK_REACH};
pub use reader::{Device, Input};
