//! What the astronaut carries.

use super::Refusal;
use crate::zone::{ItemKind, Name, Tuning};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rack {
    Mounts,
    Modules,
    Pack,
}

impl Rack {
    pub const ALL: [Self; 3] = [Self::Mounts, Self::Modules, Self::Pack];
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Slot(pub Rack, pub usize);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Inventory {
    mounts: Vec<Option<Name>>,
    modules: Vec<Option<Name>>,
    pack: Vec<Option<Name>>,
    /// A trial in which no weapon is ever mounted.
    pub is_unarmed: bool,
}

/// What the fitted modules add up to.
#[derive(Clone, Copy, Debug)]
pub struct Bonuses {
    pub speed: f32,
    pub fire_rate: f32,
    pub luck: f32,
    /// The share of a hit that gets through.
    pub damage_taken: f32,
}

impl Inventory {
    pub fn rack(&self, rack: Rack) -> &[Option<Name>] {
        match rack {
            Rack::Mounts => &self.mounts,
            Rack::Modules => &self.modules,
            Rack::Pack => &self.pack,
        }
    }

    fn rack_mut(&mut self, rack: Rack) -> &mut Vec<Option<Name>> {
        match rack {
            Rack::Mounts => &mut self.mounts,
            Rack::Modules => &mut self.modules,
            Rack::Pack => &mut self.pack,
        }
    }

    pub fn is_unarmed(&self) -> bool {
        self.is_unarmed
    }

    pub fn get(&self, Slot(rack, index): Slot) -> Option<&Name> {
        self.rack(rack).get(index)?.as_ref()
    }

    pub fn carried(&self) -> impl Iterator<Item = (Slot, &Name)> {
        let filled = |rack| {
            self.rack(rack).iter().enumerate().filter_map(move |(i, item)| Some((Slot(rack, i), item.as_ref()?)))
        };
        Rack::ALL.into_iter().flat_map(filled)
    }

    pub fn find(&self, item: &str) -> Option<Slot> {
        self.carried().find(|(_, carried)| carried.as_ref() == item).map(|(slot, _)| slot)
    }

    pub fn free_slot(&self, rack: Rack) -> Option<Slot> {
        self.rack(rack).iter().position(Option::is_none).map(|index| Slot(rack, index))
    }

    /// The rack in which an item does its work, if it is not the pack.
    pub fn rack_for(&self, item: &str, tuning: &Tuning) -> Option<Rack> {
        match tuning.items.get(item)?.kind {
            ItemKind::Module => Some(Rack::Modules),
            kind => (kind.is_weapon() && !self.is_unarmed).then_some(Rack::Mounts),
        }
    }

    pub fn bonuses(&self, tuning: &Tuning) -> Bonuses {
        let modules = self.modules.iter().flatten().filter_map(|name| tuning.items.get(name));
        modules.fold(Bonuses { speed: 0.0, fire_rate: 0.0, luck: 0.0, damage_taken: 1.0 }, |all, module| Bonuses {
            speed: all.speed + module.speed_bonus,
            fire_rate: all.fire_rate + module.fire_rate_bonus,
            luck: all.luck + module.luck,
            damage_taken: all.damage_taken * (1.0 - module.armour),
        })
    }

    /// A new item needs a free pack slot. From there it equips itself if a matching slot is empty.
    pub(super) fn receive(&mut self, item: &Name, tuning: &Tuning) -> Result<(), Refusal> {
        self.free_slot(Rack::Pack).ok_or(Refusal::PackFull)?;
        self.stow(item.clone(), tuning);
        Ok(())
    }

    /// Puts an item in its own rack or else the pack. Gives it back if both are full.
    pub(super) fn stow(&mut self, item: Name, tuning: &Tuning) -> Option<Name> {
        let own = self.rack_for(&item, tuning).and_then(|rack| self.free_slot(rack));
        let Some(Slot(rack, index)) = own.or(self.free_slot(Rack::Pack)) else { return Some(item) };
        self.rack_mut(rack)[index].replace(item)
    }

    pub(super) fn take(&mut self, Slot(rack, index): Slot) -> Result<Name, Refusal> {
        self.rack_mut(rack).get_mut(index).and_then(Option::take).ok_or(Refusal::EmptySlot)
    }

    fn check_fit(&self, item: Option<&Name>, Slot(rack, index): Slot, tuning: &Tuning) -> Result<(), Refusal> {
        match item {
            _ if index >= self.rack(rack).len() => Err(Refusal::WrongSlot),
            Some(_) if rack == Rack::Mounts && self.is_unarmed => Err(Refusal::Unarmed),
            Some(item) if rack != Rack::Pack && self.rack_for(item, tuning) != Some(rack) => Err(Refusal::WrongSlot),
            _ => Ok(()),
        }
    }

    pub fn check_swap(&self, from: Slot, to: Slot, tuning: &Tuning) -> Result<(), Refusal> {
        self.check_fit(Some(self.get(from).ok_or(Refusal::EmptySlot)?), to, tuning)?;
        self.check_fit(self.get(to), from, tuning)
    }

    pub(super) fn swap(&mut self, from: Slot, to: Slot, tuning: &Tuning) -> Result<(), Refusal> {
        self.check_swap(from, to, tuning)?;
        let moved = self.take(from)?;
        let displaced = self.rack_mut(to.0)[to.1].replace(moved);
        if displaced.is_some() {
            self.rack_mut(from.0)[from.1] = displaced;
        }
        Ok(())
    }

    pub fn check_exchange(&self, slot: Slot, item: &Name, tuning: &Tuning) -> Result<(), Refusal> {
        self.get(slot).ok_or(Refusal::EmptySlot)?;
        self.check_fit(Some(item), slot, tuning)
    }

    /// Takes `item` in place of what the slot holds, and returns that.
    pub(super) fn exchange(&mut self, slot: Slot, item: &Name, tuning: &Tuning) -> Result<Name, Refusal> {
        self.check_exchange(slot, item, tuning)?;
        let given = self.take(slot)?;
        self.stow(item.clone(), tuning);
        Ok(given)
    }

    pub(super) fn lose_all_carried(&mut self) {
        Rack::ALL.into_iter().for_each(|rack| self.rack_mut(rack).fill(None));
    }

    /// An unarmed trial starts with no pistols. Other weapons go to the pack when `refit` next runs.
    pub(super) fn set_unarmed(&mut self, is_unarmed: bool, tuning: &Tuning) -> Vec<Name> {
        self.is_unarmed = is_unarmed;
        if is_unarmed {
            self.mounts
                .iter_mut()
                .for_each(|mount| drop(mount.take_if(|item| tuning.astronaut.starting_weapons.contains(item))));
        }
        self.arm(tuning)
    }

    /// A departure with no weapon gets the starting ones. Returns those that there is no room for.
    pub(super) fn arm(&mut self, tuning: &Tuning) -> Vec<Name> {
        let is_weapon = |(_, item): (Slot, &Name)| tuning.items.get(item).is_some_and(|item| item.kind.is_weapon());
        if self.is_unarmed || self.carried().any(is_weapon) {
            return Vec::new();
        }
        tuning.astronaut.starting_weapons.iter().filter_map(|weapon| self.stow(weapon.clone(), tuning)).collect()
    }

    /// Gives each rack the size that the tuning asks for. Returns what there is no longer room for.
    pub(super) fn refit(&mut self, tuning: &Tuning) -> Vec<Name> {
        let sizes = [tuning.astronaut.mounts, tuning.astronaut.modules, tuning.astronaut.pack];
        let mut loose = Vec::new();
        for (rack, size) in Rack::ALL.into_iter().zip(sizes) {
            let kept = if rack == Rack::Mounts && self.is_unarmed { 0 } else { size as usize };
            let slots = self.rack_mut(rack);
            loose.extend(slots.drain(kept.min(slots.len())..).flatten());
            slots.resize(size as usize, None);
        }
        loose.into_iter().filter_map(|item| self.stow(item, tuning)).collect()
    }
}
