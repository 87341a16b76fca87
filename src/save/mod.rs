//! The save file, its older versions, and the slot that keeps the player's save safe.

mod file;
mod migrate;
mod slot;

pub use file::{FORMAT, Save, SaveError, encode, state_hash};
pub use slot::{Loaded, SaveSlot, Storage, WriteError, is_full};
