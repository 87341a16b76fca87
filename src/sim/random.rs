use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy)]
pub enum Purpose {
    Position,
    Role,
    Reward,
    Rush,
}

/// One of a departure's random streams.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Saved", into = "Saved")]
pub struct Stream {
    seed: u64,
    generator: ChaCha8Rng,
}

#[derive(Serialize, Deserialize)]
struct Saved {
    seed: u64,
    stream: u64,
    draws: u64,
}

impl From<Saved> for Stream {
    fn from(Saved { seed, stream, draws }: Saved) -> Self {
        let mut generator = ChaCha8Rng::seed_from_u64(seed);
        generator.set_stream(stream);
        generator.set_word_pos(draws.into());
        Self { seed, generator }
    }
}

impl From<Stream> for Saved {
    fn from(stream: Stream) -> Self {
        Self { seed: stream.seed, stream: stream.generator.get_stream(), draws: stream.draws() }
    }
}

impl Stream {
    pub fn new(seed: u64, departure: u32, purpose: Purpose) -> Self {
        Saved { seed, stream: u64::from(departure) << 8 | purpose as u64, draws: 0 }.into()
    }

    pub fn draws(&self) -> u64 {
        self.generator.get_word_pos() as u64
    }

    /// From 0 up to, but not including, 1. One draw.
    pub fn unit(&mut self) -> f32 {
        (self.generator.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    /// One draw.
    pub fn below(&mut self, count: usize) -> usize {
        ((u64::from(self.generator.next_u32()) * count as u64) >> 32) as usize
    }

    /// One draw, however many choices there are.
    pub fn weighted<T>(&mut self, choices: impl Iterator<Item = (T, f64)> + Clone) -> Option<T> {
        let choices = choices.filter(|&(_, weight)| weight > 0.0);
        let mut left = f64::from(self.unit()) * choices.clone().map(|(_, weight)| weight).sum::<f64>();
        let mut chosen = None;
        for (choice, weight) in choices {
            chosen = Some(choice);
            left -= weight;
            if left < 0.0 {
                break;
            }
        }
        chosen
    }
}
