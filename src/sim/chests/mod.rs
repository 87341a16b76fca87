//! Chest events, their reservations against the deck, and everything that lies on the floor to be picked up.

mod access;
mod deck;
mod placement;
mod places;

pub use deck::{Deck, Odds, Rarity};
pub(super) use placement::ChestSearch;

use super::random::{Purpose, Stream};
use super::{Event, Interaction};
use crate::geometry::{Bounds, Ticks, Vec2};
use crate::nav::Nav;
use crate::zone::{ChestTuning, Name, RoomKind, Zone};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Chests {
    pub deck: Deck,
    pub rewards: Stream,
    #[serde(default)]
    pub ledger: Ledger,
    /// Earned but not yet placed, oldest first.
    #[serde(default)]
    pub pending: Vec<Reward>,
    pub placed: Vec<Chest>,
    pub dropped: Vec<Dropped>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Ledger {
    pub events: u32,
    /// The Threat time of the last one. No event falls at or before it again.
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chest {
    pub origin: Origin,
    pub at: Vec2,
    pub size: Vec2,
    pub contents: Contents,
    /// Whether it is from an earlier departure.
    pub is_leftover: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    Earned(Reward),
    /// The id of the map's object.
    Static(u32),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Contents {
    /// Unopened, and holding a reservation.
    Reserved,
    /// A static chest, unopened.
    Stocked(Name),
    /// Opened, with the item still inside.
    Showing(Name),
    Empty,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dropped {
    pub item: Name,
    pub at: Vec2,
    pub room_kind: RoomKind,
}

impl Chest {
    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.at, self.size)
    }

    pub fn is_solid(&self) -> bool {
        self.contents != Contents::Empty && !self.is_leftover
    }

    pub fn is_unopened(&self) -> bool {
        matches!(self.contents, Contents::Reserved | Contents::Stocked(_))
    }

    pub fn item(&self) -> Option<&Name> {
        if let Contents::Stocked(item) | Contents::Showing(item) = &self.contents { Some(item) } else { None }
    }

    pub fn reward(&self) -> Option<&Reward> {
        if let Origin::Earned(reward) = &self.origin { Some(reward) } else { None }
    }
}

impl Chests {
    pub(super) fn new(seed: u64, departure: u32, tuning: &ChestTuning) -> Self {
        let mut rewards = Stream::new(seed, departure, Purpose::Reward);
        let (ledger, pending, placed, dropped) = Default::default();
        Self { deck: Deck::shuffled(&tuning.deck, &mut rewards), rewards, ledger, pending, placed, dropped }
    }

    /// Takes over what outlasts a departure: open chests that still hold an item, and dropped items.
    pub(super) fn inherit(&mut self, earlier: Self) {
        let holding = earlier.placed.into_iter().filter(|chest| matches!(chest.contents, Contents::Showing(_)));
        self.placed = holding.map(|chest| Chest { is_leftover: true, ..chest }).collect();
        self.dropped = earlier.dropped;
    }

    /// Stocks each of the map's chests that is not here yet, unless that would make a second of a unique item.
    pub(super) fn stock<'a>(&mut self, zone: &Zone, owned: impl Iterator<Item = &'a Name>) {
        let mut existing: Vec<Name> = owned.cloned().chain(self.items().cloned()).collect();
        for placed in &zone.map.chests {
            if self.placed.iter().any(|chest| chest.origin == Origin::Static(placed.id)) {
                continue;
            }
            let is_second = zone.tuning.items[&placed.what].unique && existing.contains(&placed.what);
            existing.push(placed.what.clone());
            self.placed.push(Chest {
                origin: Origin::Static(placed.id),
                at: placed.at,
                size: zone.tuning.chests.size(),
                contents: if is_second { Contents::Empty } else { Contents::Stocked(placed.what.clone()) },
                is_leftover: false,
            });
        }
    }

    /// Every item in a chest or on the floor.
    pub fn items(&self) -> impl Iterator<Item = &Name> {
        self.placed.iter().filter_map(Chest::item).chain(self.dropped.iter().map(|dropped| &dropped.item))
    }

    /// The nearest open chest among these that still holds an item, and that item.
    pub fn offer(&self, in_reach: &[(Interaction, Vec2)]) -> Option<(usize, &Name)> {
        in_reach.iter().find_map(|&(thing, _)| match thing {
            Interaction::Chest(index) if !self.placed[index].is_unopened() => Some((index, self.placed[index].item()?)),
            _ => None,
        })
    }

    pub fn reserved_cards(&self) -> usize {
        self.pending.len() + self.placed.iter().filter(|chest| chest.contents == Contents::Reserved).count()
    }

    pub fn free_cards(&self) -> usize {
        self.deck.cards.len().saturating_sub(self.reserved_cards())
    }

    pub(super) fn solids(&self) -> Vec<Bounds> {
        self.placed.iter().filter(|chest| chest.is_solid()).map(Chest::bounds).collect()
    }

    /// Reserves a card and rolls its rarity, if one is free.
    pub(super) fn reserve(&mut self, n: Option<u32>, clock: Ticks, odds: Odds) -> Option<Rarity> {
        (self.free_cards() > 0).then(|| {
            let rarity = odds.roll(&mut self.rewards);
            self.pending.push(Reward { n, earned_at: clock, odds, rarity });
            rarity
        })
    }

    /// The event that falls at this Threat time, if one does.
    pub(super) fn earn(&mut self, clock: Ticks, tuning: &ChestTuning) -> Option<Event> {
        (clock.is_multiple_of(tuning.every) && clock > self.ledger.until).then(|| {
            self.ledger = Ledger { events: self.ledger.events.saturating_add(1), until: clock };
            Event::ChestEarned {
                n: self.ledger.events,
                rarity: self.reserve(Some(self.ledger.events), clock, tuning.into()),
            }
        })
    }

    /// Earns every event up to this time, and returns their cards with no chests.
    pub(super) fn skip_to(&mut self, clock: Ticks, tuning: &ChestTuning) -> Vec<Name> {
        let (waiting, mut cards) = (self.pending.len(), Vec::new());
        for event in self.ledger.until / tuning.every + 1..=clock / tuning.every {
            self.earn(event * tuning.every, tuning);
            if self.pending.len() > waiting {
                self.pending.pop();
                cards.extend(self.deck.draw());
            }
        }
        cards
    }

    /// Tries to place the oldest pending reward.
    pub(super) fn place(&mut self, search: &ChestSearch, clock: Ticks, nav: &Nav) -> Option<Event> {
        self.pending.first()?;
        let (at, size) = (search.find(&self.placed, &self.dropped, nav)?, search.tuning.chests.size());
        let reward = self.pending.remove(0);
        let event = Event::ChestPlaced {
            n: reward.n,
            at,
            size,
            astronaut: search.astronaut,
            waited: clock.saturating_sub(reward.earned_at),
        };
        self.placed.push(Chest {
            origin: Origin::Earned(reward),
            at,
            size,
            contents: Contents::Reserved,
            is_leftover: false,
        });
        Some(event)
    }

    /// Lifts the lid, which draws the next card if the chest holds a reservation. Returns what is inside.
    pub(super) fn open(&mut self, index: usize) -> Option<Name> {
        let chest = &mut self.placed[index];
        let item = if chest.contents == Contents::Reserved { self.deck.draw() } else { chest.item().cloned() };
        chest.contents = item.clone().map_or(Contents::Empty, Contents::Showing);
        item
    }
}
