use crate::sim::State;
use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};
use std::io::{self, Write};

/// Sixteen hex digits over everything that is saved. It is the same natively and in the browser.
pub fn state_hash(state: &State) -> String {
    let mut bytes = Vec::with_capacity(1 << 16);
    state.serialize(&mut Serializer::with_formatter(&mut bytes, FloatBits)).expect("writing to memory cannot fail");
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(&bytes))
}

/// Writes a float's bits, which is much quicker than its digits.
struct FloatBits;

impl Formatter for FloatBits {
    fn write_f32<W: ?Sized + Write>(&mut self, to: &mut W, value: f32) -> io::Result<()> {
        // Adding zero turns -0 into 0. Platforms disagree on which of the two `min` and `max` give.
        to.write_all(&(value + 0.0).to_le_bytes())
    }
}
