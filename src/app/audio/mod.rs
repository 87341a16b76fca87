//! Sound.

mod mixer;
mod speaker;
mod synth;

#[cfg(not(target_arch = "wasm32"))]
pub use mixer::HAS_FAILED;
pub use mixer::{Audio, HAS_DEVICES};
pub use synth::Cue;
