//! What differs between a native window and a page: storage, files going in and out, and the page's own controls.

mod background;
#[cfg(not(target_arch = "wasm32"))]
mod native;
#[cfg(target_arch = "wasm32")]
mod web;

pub use background::BackgroundJob;
#[cfg(not(target_arch = "wasm32"))]
pub use native::*;
#[cfg(target_arch = "wasm32")]
pub use web::*;

pub type SharedStorage = std::sync::Arc<dyn crate::save::Storage + Send + Sync>;

pub const IS_WEB: bool = cfg!(target_arch = "wasm32");

/// A real text box laid over the canvas. Its place and font size are shares of the window.
pub struct TextBox<'a> {
    pub place: crate::geometry::Bounds,
    pub prompt: &'a str,
    pub font_size: f32,
    pub longest: usize,
    pub wants_keys: bool,
    /// Up and Down move the caret in a box of several lines, and leave a box of one.
    pub has_lines: bool,
    /// Whether typing starts by replacing what it holds.
    pub is_selected: bool,
}

/// A key that leaves a text box.
#[derive(serde::Deserialize)]
pub enum TextKey {
    Enter,
    Escape,
    Up,
    Down,
}
