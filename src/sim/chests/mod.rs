//! Chest events, their reservations against the deck, and everything that lies on the floor to be picked up.

mod access;
mod deck;
mod loot;
mod placement;
mod places;
mod rewards;

pub use deck::{Deck, Odds, Rarity};
pub use loot::{Chest, Contents, Dropped, Loot, Origin};
pub(super) use placement::ChestSearch;
pub use rewards::{Reward, Rewards};
