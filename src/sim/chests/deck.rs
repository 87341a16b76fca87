//! The shared deck, and the roll for rarity.

use crate::sim::random::Stream;
use crate::zone::{ChestTuning, Name};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Deck {
    /// Drawn from the end.
    pub cards: Vec<Name>,
    pub drawn: Vec<Name>,
}

impl Deck {
    pub(super) fn shuffled(cards: &[Name], stream: &mut Stream) -> Self {
        let mut cards = cards.to_vec();
        for last in (1..cards.len()).rev() {
            cards.swap(last, stream.below(last + 1));
        }
        Self { cards, drawn: Vec::new() }
    }

    pub(super) fn draw(&mut self) -> Option<Name> {
        let card = self.cards.pop()?;
        self.drawn.push(card.clone());
        Some(card)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rarity {
    Ordinary,
    Rare,
    ExtraRare,
}

/// The roll's two probabilities. Gear that changes them would do so before the roll.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Odds {
    pub rare_or_better: f32,
    /// Within that group.
    pub extra_rare: f32,
}

impl From<&ChestTuning> for Odds {
    fn from(tuning: &ChestTuning) -> Self {
        Self { rare_or_better: tuning.rare_or_better, extra_rare: tuning.extra_rare }
    }
}

impl Odds {
    pub fn roll(self, stream: &mut Stream) -> Rarity {
        match (stream.unit() < self.rare_or_better, stream.unit() < self.extra_rare) {
            (false, _) => Rarity::Ordinary,
            (true, false) => Rarity::Rare,
            (true, true) => Rarity::ExtraRare,
        }
    }
}
