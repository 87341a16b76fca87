//! The window: its loop, controls, picture, sound and screens. Only this module names macroquad.

mod audio;
pub mod controls;
mod delivery;
mod input;
mod pacer;
mod presenter;
mod render;
mod screens;
pub mod settings;
pub mod shell;
mod sketch;
mod ui;
mod window;

#[cfg(not(target_arch = "wasm32"))]
mod desktop;
#[cfg(target_arch = "wasm32")]
mod page;
#[cfg(any(test, target_arch = "wasm32"))]
mod resolution;
#[cfg(windows)]
mod windows;

#[cfg(not(target_arch = "wasm32"))]
pub use desktop::run;
#[cfg(target_arch = "wasm32")]
pub use page::run_page;
pub use shell::Launch;
