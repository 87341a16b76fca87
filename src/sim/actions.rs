//! What the player does apart from walking: E, the quick items, gear, and all that comes between ticks.

use super::gear::Hands;
use super::*;
use crate::zone::{Door, DoorId, DoorState, ItemKind, Zone};

impl Sim {
    /// Acts between ticks. A refused action changes nothing.
    pub fn apply(&mut self, action: &Action) -> Result<Vec<Event>, Refusal> {
        let has_ended = self.state.departure.ending.is_some();
        match action {
            Action::Resize(aspect) => self.state.departure.camera.resize(*aspect),
            Action::Gear(_) | Action::Cheat(Cheat::Enter(_)) if has_ended => return Err(Refusal::Ended),
            Action::Gear(action) => self.handle_gear(*action)?,
            Action::Depart if !has_ended => return Err(Refusal::StillRunning),
            Action::Depart => {
                self.state = self.state.next(&self.zones);
                self.rebuild_derived(true);
            }
            Action::Cheat(cheat) => self.cheat(cheat)?,
            Action::Tune { key, value } => {
                let mut files = self.zones.files.clone();
                files.set(key, value).map_err(Refusal::Zone)?;
                self.rezone(files)?;
            }
            Action::Rezone(files) => self.rezone(files.clone())?,
        }
        Ok(std::mem::take(&mut self.events))
    }

    pub(super) fn work_buttons(&mut self, command: Command) {
        let mut outcome = Ok(());
        if command.presses(Button::Interact)
            && let Some(&(thing, _)) = self.in_reach().first()
        {
            outcome = self.interact(thing);
        }
        for index in (0..3).filter(|&index| command.presses(Button::Quick(index))) {
            let item = self.zone.tuning.astronaut.quick_items.get(usize::from(index));
            let slot = item.and_then(|item| self.inventory().find(item)).ok_or(Refusal::EmptySlot);
            outcome = slot.and_then(|slot| self.handle_gear(GearAction::Use(slot)));
        }
        self.events.extend(outcome.err().map(Event::Refused));
    }

    fn interact(&mut self, thing: Interaction) -> Result<(), Refusal> {
        match thing {
            Interaction::Chest(index) if self.prospect().is_guarded(&self.loot().chests[index]) => {
                return Err(Refusal::Guarded);
            }
            Interaction::Chest(index) => self.hands().open_chest(index),
            Interaction::Item(index) => self.hands().pick_up(index)?,
            Interaction::Door(door) => self.work_door(door),
            Interaction::Locker => self.events.push(Event::LockerOpened),
            Interaction::Shuttle => self.state.departure.end(Ending::Returned, &mut self.events),
        }
        self.update_obstacles();
        Ok(())
    }

    fn work_door(&mut self, id: DoorId) {
        let (zones, zone) = (self.zones.clone(), self.zone.clone());
        let door = &zone.map.doors[id];
        let is_open = self.state.visit.doors.state(door) == DoorState::Open;
        let is_closing = is_open && door.to.is_none();
        if self.barrier(door).is_some()
            || (is_closing && interaction::is_doorway_occupied(&self.state, id, self.nav.space(), &zone.tuning))
        {
            return self.events.push(Event::DoorStuck(id));
        }
        if is_closing || !is_open {
            let state = if is_closing { DoorState::Closed } else { DoorState::Open };
            self.state.visit.doors.set(door, state);
            self.events.push(Event::Door { name: door.name.clone(), state });
        }
        if let Some(to) = door.to {
            self.enter(&zones[to], zones[to].door_back(zone.id, &door.name));
        }
    }

    pub(super) fn enter(&mut self, zone: &Zone, by: Option<&Door>) {
        self.state.enter(zone, by, &mut self.events);
        self.rebuild_derived(true);
        self.announce_room();
    }

    fn handle_gear(&mut self, action: GearAction) -> Result<(), Refusal> {
        let (in_reach, zone) = (self.in_reach(), self.zone.clone());
        let used = self.hands().act(action, &in_reach)?;
        match used.map(|name| &zone.tuning.items[&name]) {
            Some(item) if item.kind == ItemKind::Beacon && self.whereabouts.is_dynamic() => self.place_chest(),
            Some(item) if item.range > 0.0 => {
                let context = TickContext::new(&self.state, &zone.tuning, &self.nav, &self.whereabouts);
                combat::pulse(&context, &mut self.state.visit.bodies, item);
                self.events.push(Event::Pulse { radius: item.range });
            }
            _ => self.update_obstacles(),
        }
        Ok(())
    }

    pub(super) fn hands(&mut self) -> Hands<'_> {
        Hands::new(&mut self.state, &mut self.events, &self.zone.tuning)
    }
}
