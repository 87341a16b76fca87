//! The save file, its older shapes, the state hash, and the slot that keeps the player's save safe.

mod file;
mod hash;
mod older;
mod slot;

pub use file::{FORMAT, Save, SaveError, VERSION, encode};
pub use hash::state_hash;
pub use slot::{Loaded, SaveSlot, Storage, WriteError, is_full};
