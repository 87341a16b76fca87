//! What differs between a native window and a page: storage, files going in and out, and the page's own controls.

#[cfg(not(target_arch = "wasm32"))]
mod native;
#[cfg(target_arch = "wasm32")]
mod web;

#[cfg(not(target_arch = "wasm32"))]
pub use native::*;
#[cfg(target_arch = "wasm32")]
pub use web::*;

pub const IS_WEB: bool = cfg!(target_arch = "wasm32");

/// A file that the player dropped on the game or chose.
pub struct GivenFile {
    pub name: String,
    pub bytes: Vec<u8>,
}
