//! A departure's chest events and their claims on its deck, whatever zone they fall in.

use super::{Deck, Odds, Rarity};
use crate::geometry::Ticks;
use crate::sim::Event;
use crate::sim::random::{Purpose, Stream};
use crate::zone::{ChestTuning, Name, Tuning};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rewards {
    pub deck: Deck,
    pub stream: Stream,
    /// The Threat of all zones together, whatever their clocks show. Every time here is by this.
    pub earned: Ticks,
    #[serde(default)]
    pub ledger: Ledger,
    /// Earned but not yet placed, oldest first.
    #[serde(default)]
    pub pending: Vec<Reward>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Ledger {
    pub events: u32,
    /// The time of the last one.
    pub until: Ticks,
}

/// A claim on one card of the deck.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reward {
    /// The event's number. A beacon's has none.
    pub n: Option<u32>,
    pub earned_at: Ticks,
    pub odds: Odds,
    pub rarity: Rarity,
}

impl Rewards {
    pub(in crate::sim) fn new(seed: u64, departure: u32, tuning: &ChestTuning) -> Self {
        let mut stream = Stream::new(seed, departure, Purpose::Reward);
        let deck = Deck::shuffled(&tuning.deck, &mut stream);
        Self { deck, stream, earned: 0, ledger: Ledger::default(), pending: Vec::new() }
    }

    pub(in crate::sim) fn shuffle_in(&mut self, cards: &[Name]) {
        for card in cards {
            let place = self.stream.below(self.deck.cards.len() + 1);
            self.deck.cards.insert(place, card.clone());
        }
    }

    /// The Threat still to be earned before the next event.
    pub fn until_event(&self, tuning: &ChestTuning) -> Ticks {
        self.ledger.until.saturating_add(tuning.every).saturating_sub(self.earned)
    }

    /// Reserves a card, which must be free, and rolls its rarity.
    pub(in crate::sim) fn reserve(&mut self, n: Option<u32>, odds: Odds) -> Rarity {
        let rarity = odds.roll(&mut self.stream);
        self.pending.push(Reward { n, earned_at: self.earned, odds, rarity });
        rarity
    }

    /// Call when `until_event` has run out. With no odds, no card is free.
    pub(in crate::sim) fn hold_event(&mut self, odds: Option<Odds>) -> Event {
        let n = self.ledger.events.saturating_add(1);
        self.ledger = Ledger { events: n, until: self.earned };
        Event::ChestEarned { n, rarity: odds.map(|odds| self.reserve(Some(n), odds)) }
    }

    /// Takes back the reward that was just earned, and returns what its chest would have given.
    pub(in crate::sim) fn cash_in(&mut self, tuning: &Tuning) -> Option<Name> {
        let reward = self.pending.pop()?;
        self.deck.draw(reward.rarity, tuning)
    }
}
