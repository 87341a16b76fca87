//! The shared deck, and the roll for rarity.

use crate::sim::random::Stream;
use crate::zone::{Name, Tuning};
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

    /// Returns what the next card gives from a chest of this grade.
    pub(super) fn draw(&mut self, rarity: Rarity, tuning: &Tuning) -> Option<Name> {
        let card = self.cards.pop()?;
        Some(rarity.item_for(self.drawn.push_mut(card), tuning).clone())
    }

    /// A chest shows its grade only while some card can differ by it.
    pub fn shown_grade(&self, rarity: Rarity, tuning: &Tuning) -> Rarity {
        let can_differ =
            rarity != Rarity::Ordinary && self.cards.iter().any(|card| rarity.item_for(card, tuning) != card);
        if can_differ { rarity } else { Rarity::Ordinary }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rarity {
    Ordinary,
    Rare,
    ExtraRare,
}

impl Rarity {
    fn item_for<'a>(self, card: &'a Name, tuning: &'a Tuning) -> &'a Name {
        let better = tuning.items.get(card).and_then(|item| match self {
            Self::Ordinary => None,
            Self::Rare => item.if_rare.as_ref(),
            Self::ExtraRare => item.if_extra_rare.as_ref().or(item.if_rare.as_ref()),
        });
        better.unwrap_or(card)
    }

    pub fn name(self) -> &'static str {
        ["ordinary", "rare", "extra rare"][self as usize]
    }
}

/// The roll's two probabilities, with any luck.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Odds {
    pub rare_or_better: f32,
    /// Within that group.
    pub extra_rare: f32,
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
