//! Taking, moving, using and leaving items.

use super::chests::{Chests, Contents, Dropped};
use super::interaction::Interaction;
use super::{Astronaut, Departure, Event, GearAction, Inventory, Rack, Refusal, Slot};
use crate::geometry::{Ticks, Vec2};
use crate::zone::{ItemKind, Name, RoomKind, Tuning};

/// The parts of the state that gear can change, and the little else that it needs to know.
pub(super) struct Hands<'a> {
    pub inventory: &'a mut Inventory,
    pub chests: &'a mut Chests,
    pub astronaut: &'a mut Astronaut,
    pub departure: &'a mut Departure,
    pub events: &'a mut Vec<Event>,
    pub tuning: &'a Tuning,
    pub clock: Ticks,
}

impl Hands<'_> {
    /// Returns the item if one was used, for the part of its effect that reaches beyond the astronaut.
    pub fn act(&mut self, action: GearAction, in_reach: &[(Interaction, Vec2)]) -> Result<Option<Name>, Refusal> {
        let locker = || in_reach.iter().find(|(thing, _)| *thing == Interaction::Locker).ok_or(Refusal::OutOfReach);
        match action {
            GearAction::Use(slot) => return self.use_up(slot).map(Some),
            GearAction::Move { from, to } => self.inventory.swap(from, to, self.tuning)?,
            GearAction::Drop(slot) => {
                let item = self.inventory.take(slot)?;
                self.drop(item);
            }
            GearAction::Store(slot) => {
                let item = locker().and_then(|_| self.inventory.take(slot))?;
                self.inventory.locker.push(item);
            }
            GearAction::Retrieve(index) => {
                let item = locker().and(self.inventory.locker.get(index).cloned().ok_or(Refusal::EmptySlot))?;
                self.inventory.receive(&item, self.tuning)?;
                self.inventory.locker.remove(index);
            }
            GearAction::SwapWithChest(slot) => self.swap_with_chest(slot, in_reach)?,
            GearAction::TakeFromChest => {
                let (index, _) = self.chests.offer(in_reach).ok_or(Refusal::OutOfReach)?;
                self.inventory.free_slot(Rack::Pack).ok_or(Refusal::PackFull)?;
                self.open_chest(index);
            }
        }
        Ok(None)
    }

    pub fn open_chest(&mut self, index: usize) {
        let was_unopened = self.chests.placed[index].is_unopened();
        let Some(item) = self.chests.open(index) else { return };
        if was_unopened {
            self.departure.finds.push(item.clone());
        }
        let (chest, taken) = (&mut self.chests.placed[index], self.inventory.receive(&item, self.tuning).is_ok());
        if taken {
            chest.contents = Contents::Empty;
        }
        let n = chest.reward().filter(|_| !chest.is_leftover).and_then(|reward| reward.n);
        self.events.push(Event::ChestOpened { n, at: chest.at, item, taken });
    }

    pub fn pick_up(&mut self, index: usize) -> Result<(), Refusal> {
        self.inventory.receive(&self.chests.dropped[index].item, self.tuning)?;
        self.events.push(Event::PickedUp(self.chests.dropped.remove(index).item));
        Ok(())
    }

    /// Carries the item if there is room, and otherwise leaves it at the astronaut's feet.
    pub fn give(&mut self, item: Name) {
        if let Some(item) = self.inventory.stow(item, self.tuning) {
            self.drop(item);
        }
    }

    pub fn drop(&mut self, item: Name) {
        self.chests.dropped.push(Dropped { item, at: self.astronaut.at, room_kind: self.departure.room_kind });
    }

    fn swap_with_chest(&mut self, slot: Slot, in_reach: &[(Interaction, Vec2)]) -> Result<(), Refusal> {
        let (index, offered) = self.chests.offer(in_reach).ok_or(Refusal::OutOfReach)?;
        let offered = offered.clone();
        self.chests.placed[index].contents = Contents::Showing(self.inventory.exchange(slot, &offered, self.tuning)?);
        self.events.push(Event::PickedUp(offered));
        Ok(())
    }

    fn use_up(&mut self, slot: Slot) -> Result<Name, Refusal> {
        let name = self.inventory.get(slot).ok_or(Refusal::EmptySlot)?;
        let item = self.tuning.items.get(name).filter(|item| item.kind.is_usable()).ok_or(Refusal::NotUsable)?;
        let full = self.tuning.astronaut.hp;
        if item.kind == ItemKind::Beacon {
            self.chests.reserve(None, self.clock, (&self.tuning.chests).into()).ok_or(Refusal::NoFreeCard)?;
        } else if item.range > 0.0 && self.departure.room_kind == RoomKind::Safe {
            return Err(Refusal::SafeRoom);
        } else if item.range == 0.0 && item.oxygen == 0 && self.astronaut.hp >= full {
            return Err(Refusal::NotNeeded);
        }
        self.astronaut.hp = (self.astronaut.hp + item.heal).min(full.max(self.astronaut.hp));
        self.astronaut.oxygen = self.astronaut.oxygen.saturating_add(item.oxygen);
        self.inventory.take(slot).inspect(|name| self.events.push(Event::Used(name.clone())))
    }
}
