//! A bot's whims and errors. They follow from the seed, and draw on none of the game's streams.

use crate::geometry::{Vec2, vec2};
use crate::sim::Sim;

/// Two numbers from 0 to 1, which are always the same for one departure and occasion.
pub(super) fn dice(sim: &Sim, occasion: [u32; 2]) -> Vec2 {
    let words = [occasion[0], occasion[1], sim.state().departure.number].map(u32::to_le_bytes);
    let bits = xxhash_rust::xxh3::xxh3_64_with_seed(words.as_flattened(), sim.state().profile.seed);
    vec2(f32::from(bits as u16), f32::from((bits >> 16) as u16)) / 65536.0
}
