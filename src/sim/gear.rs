//! Taking, moving, using and leaving items.

use super::chests::{Contents, Dropped, Loot};
use super::interaction::Interaction;
use super::{Departure, Event, GearAction, Rack, Refusal, Slot, State};
use crate::geometry::Vec2;
use crate::zone::{ItemKind, Name, RoomKind, Tuning};

/// The parts of the state that gear can change, and the little else that it needs to know.
pub(super) struct Hands<'a> {
    departure: &'a mut Departure,
    locker: &'a mut Vec<Name>,
    loot: &'a mut Loot,
    events: &'a mut Vec<Event>,
    tuning: &'a Tuning,
    has_free_card: bool,
}

impl<'a> Hands<'a> {
    pub fn new(state: &'a mut State, events: &'a mut Vec<Event>, tuning: &'a Tuning) -> Self {
        let (has_free_card, State { profile, departure, visit, .. }) = (state.free_cards() > 0, state);
        Self { departure, locker: &mut profile.locker, loot: &mut visit.loot, events, tuning, has_free_card }
    }

    /// Returns the item if one was used, for the part of its effect that reaches beyond the astronaut.
    pub fn act(&mut self, action: GearAction, in_reach: &[(Interaction, Vec2)]) -> Result<Option<Name>, Refusal> {
        let locker = || in_reach.iter().find(|(thing, _)| *thing == Interaction::Locker).ok_or(Refusal::OutOfReach);
        match action {
            GearAction::Use(slot) => return self.use_up(slot).map(Some),
            GearAction::Move { from, to } => self.departure.inventory.swap(from, to, self.tuning)?,
            GearAction::Unequip(from) => {
                let to = self.departure.inventory.free_slot(Rack::Pack).ok_or(Refusal::PackFull)?;
                self.departure.inventory.swap(from, to, self.tuning)?;
            }
            GearAction::Drop(slot) => {
                let item = self.departure.inventory.take(slot)?;
                self.drop(item);
            }
            GearAction::Store(slot) => {
                let item = locker().and_then(|_| self.departure.inventory.take(slot))?;
                self.locker.push(item);
            }
            GearAction::Retrieve(index) => {
                let item = locker().and(self.locker.get(index).cloned().ok_or(Refusal::EmptySlot))?;
                self.departure.inventory.receive(&item, self.tuning)?;
                self.locker.remove(index);
            }
            GearAction::SwapWithChest(slot) => self.swap_with_chest(slot, in_reach)?,
            GearAction::TakeFromChest => {
                let (index, _) = self.loot.offer(in_reach).ok_or(Refusal::OutOfReach)?;
                self.departure.inventory.free_slot(Rack::Pack).ok_or(Refusal::PackFull)?;
                self.open_chest(index);
            }
        }
        Ok(None)
    }

    pub fn open_chest(&mut self, index: usize) {
        let was_unopened = self.loot.chests[index].is_unopened();
        let Some(item) = self.loot.open(index, &mut self.departure.rewards.deck, self.tuning) else { return };
        if was_unopened {
            self.departure.finds.push(item.clone());
        }
        let (chest, taken) =
            (&mut self.loot.chests[index], self.departure.inventory.receive(&item, self.tuning).is_ok());
        if taken {
            chest.contents = Contents::Empty;
        }
        let n = chest.reward().filter(|_| !chest.is_leftover).and_then(|reward| reward.n);
        self.events.push(Event::ChestOpened { n, at: chest.at, item, taken });
    }

    pub fn pick_up(&mut self, index: usize) -> Result<(), Refusal> {
        self.departure.inventory.receive(&self.loot.dropped[index].item, self.tuning)?;
        self.events.push(Event::PickedUp(self.loot.dropped.remove(index).item));
        Ok(())
    }

    /// Carries the item if there is room, and otherwise leaves it at the astronaut's feet.
    pub fn give(&mut self, item: Name) {
        if let Some(item) = self.departure.inventory.stow(item, self.tuning) {
            self.drop(item);
        }
    }

    pub fn drop(&mut self, item: Name) {
        self.loot.dropped.push(Dropped { item, at: self.departure.astronaut.at, room_kind: self.departure.room_kind });
    }

    fn swap_with_chest(&mut self, slot: Slot, in_reach: &[(Interaction, Vec2)]) -> Result<(), Refusal> {
        let (index, offered) = self.loot.offer(in_reach).ok_or(Refusal::OutOfReach)?;
        let offered = offered.clone();
        self.loot.chests[index].contents =
            Contents::Showing(self.departure.inventory.exchange(slot, &offered, self.tuning)?);
        self.events.push(Event::PickedUp(offered));
        Ok(())
    }

    fn use_up(&mut self, slot: Slot) -> Result<Name, Refusal> {
        let name = self.departure.inventory.get(slot).ok_or(Refusal::EmptySlot)?;
        let item = self.tuning.items.get(name).filter(|item| item.kind.is_usable()).ok_or(Refusal::NotUsable)?;
        let full = self.tuning.astronaut.hp;
        if item.kind == ItemKind::Beacon {
            if !self.has_free_card {
                return Err(Refusal::NoFreeCard);
            }
            let odds = self.departure.odds(self.tuning);
            self.departure.rewards.reserve(None, odds);
        } else if item.range > 0.0 && self.departure.room_kind == RoomKind::Safe {
            return Err(Refusal::SafeRoom);
        } else if item.range == 0.0 && item.oxygen == 0 && self.departure.astronaut.hp >= full {
            return Err(Refusal::NotNeeded);
        }
        self.departure.astronaut.hp =
            (self.departure.astronaut.hp + item.heal).min(full.max(self.departure.astronaut.hp));
        self.departure.astronaut.oxygen = self.departure.astronaut.oxygen.saturating_add(item.oxygen);
        self.departure.inventory.take(slot).inspect(|name| self.events.push(Event::Used(name.clone())))
    }
}
