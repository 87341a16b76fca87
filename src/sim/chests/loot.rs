//! Everything that lies on one zone's floor to be picked up.

use super::{Deck, Rarity, Reward};
use crate::geometry::{Bounds, Vec2};
use crate::zone::{Name, RoomKind, Tuning, Zone};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Loot {
    pub chests: Vec<Chest>,
    pub dropped: Vec<Dropped>,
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

    pub fn rarity(&self) -> Rarity {
        self.reward().map_or(Rarity::Ordinary, |reward| reward.rarity)
    }

    pub fn reward(&self) -> Option<&Reward> {
        if let Origin::Earned(reward) = &self.origin { Some(reward) } else { None }
    }
}

impl Loot {
    /// What outlasts a departure: open chests that still hold an item, and dropped items.
    pub(in crate::sim) fn leftovers(&self) -> Self {
        let holding = self.chests.iter().filter(|chest| matches!(chest.contents, Contents::Showing(_)));
        let chests = holding.map(|chest| Chest { is_leftover: true, ..chest.clone() }).collect();
        Self { chests, dropped: self.dropped.clone() }
    }

    /// Stocks each of the map's chests that is not here yet, unless that would make a second of a unique item.
    pub(in crate::sim) fn stock(&mut self, zone: &Zone, mut existing: Vec<Name>) {
        for placed in &zone.map.chests {
            if self.chests.iter().any(|chest| chest.origin == Origin::Static(placed.id)) {
                continue;
            }
            let is_second = zone.tuning.items[&placed.what].unique && existing.contains(&placed.what);
            existing.push(placed.what.clone());
            self.chests.push(Chest {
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
        self.chests.iter().filter_map(Chest::item).chain(self.dropped.iter().map(|dropped| &dropped.item))
    }

    /// Those that the player has had or seen, and that will lie here at the next departure.
    pub fn left_behind(&self) -> impl Iterator<Item = &Name> {
        let opened = self.chests.iter().filter(|chest| !chest.is_unopened());
        opened.filter_map(Chest::item).chain(self.dropped.iter().map(|dropped| &dropped.item))
    }

    pub(in crate::sim) fn reserved_cards(&self) -> usize {
        self.chests.iter().filter(|chest| chest.contents == Contents::Reserved).count()
    }

    pub(in crate::sim) fn solids(&self) -> Vec<Bounds> {
        self.chests.iter().filter(|chest| chest.is_solid()).map(Chest::bounds).collect()
    }

    /// Lifts the lid, which draws the next card if the chest holds a reservation. Returns what is inside.
    pub(in crate::sim) fn open(&mut self, index: usize, deck: &mut Deck, tuning: &Tuning) -> Option<Name> {
        let chest = &mut self.chests[index];
        let item = if chest.contents == Contents::Reserved {
            deck.draw(chest.rarity(), tuning)
        } else {
            chest.item().cloned()
        };
        chest.contents = item.clone().map_or(Contents::Empty, Contents::Showing);
        item
    }
}
