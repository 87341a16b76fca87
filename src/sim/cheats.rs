//! The ways in which a trial sets itself up.

use super::enemies::Kind;
use super::{Cheat, Refusal, Rewards, Roamer, Sim, walker};
use crate::geometry::Ticks;
use crate::zone::{Name, one_of};
use std::collections::BTreeMap;

impl Sim {
    pub(super) fn cheat(&mut self, cheat: &Cheat) -> Result<(), Refusal> {
        let zone = self.zone.clone();
        let (state, tuning) = (&mut self.state, &zone.tuning);
        match cheat {
            Cheat::Teleport(at) => {
                let footprint = walker(&tuning.astronaut);
                let spot = self.nav.space().nearest_fit(footprint, *at, footprint.radius + 0.1);
                state.departure.place_astronaut(spot.ok_or(Refusal::NoFloor(*at))?);
            }
            Cheat::Enter(name) => self.enter_by_name(name)?,
            Cheat::SetThreat(clock) => self.set_threat(*clock)?,
            Cheat::Give(item) => known("item", item, &tuning.items).map(|_| self.hands().give(item.clone()))?,
            Cheat::Unarmed(is_on) => state.profile.locker.extend(state.departure.inventory.set_unarmed(*is_on, tuning)),
            Cheat::Invulnerable(is_on) => state.profile.is_invulnerable = *is_on,
            Cheat::CameraAngle(degrees) => state.departure.camera.set_angle(*degrees),
            Cheat::Summon { role: name, at } => {
                let role = known("role", name, &tuning.roles)?;
                state.visit.bodies.spawn(name, role, *at, state.departure.tick, Kind::Pursuer(Roamer::default()));
            }
            Cheat::SendRush(index) => {
                let rush =
                    tuning.rushes.get(*index).ok_or_else(|| Refusal::Unknown(format!("there is no rush {index}")))?;
                state.visit.director.as_mut().ok_or(Refusal::NoClock)?.send(rush);
            }
        }
        self.rebuild_derived(matches!(cheat, Cheat::Teleport(_) | Cheat::Summon { .. }));
        Ok(())
    }

    /// From this zone if it has a door there, or else from the first that has.
    fn enter_by_name(&mut self, name: &Name) -> Result<(), Refusal> {
        let (zones, here) = (self.zones.clone(), self.zone.clone());
        let zone = zones.named(name).map_err(Refusal::Unknown)?;
        let mut doors =
            [&here].into_iter().chain(zones.all()).flat_map(|from| from.map.doors.iter().map(|door| (from.id, door)));
        if zone.id != here.id {
            let way_in = doors.find(|(_, door)| door.to == Some(zone.id));
            self.enter(zone, way_in.and_then(|(from, door)| zone.door_back(from, &door.name)));
        }
        Ok(())
    }

    /// The Threat earned moves by as much as the clock does.
    fn set_threat(&mut self, clock: Ticks) -> Result<(), Refusal> {
        let (before, zone) = (self.state.threat(), self.zone.clone());
        let director = self.state.visit.director.as_mut().ok_or(Refusal::NoClock)?;
        director.set_clock(clock, &zone.tuning);
        director.send_rushes_due(&zone.tuning);
        let earned = self.state.departure.rewards.earned.saturating_add(clock).saturating_sub(before);
        let next_event = |rewards: &Rewards| rewards.ledger.until.checked_add(zone.tuning.chests.every);
        while let Some(time) = next_event(&self.state.departure.rewards).filter(|&time| time <= earned) {
            let odds = (self.state.free_cards() > 0).then(|| self.state.departure.odds(&zone.tuning));
            let rewards = &mut self.state.departure.rewards;
            rewards.earned = time;
            rewards.hold_event(odds);
            if let Some(item) = odds.and_then(|_| rewards.cash_in(&zone.tuning)) {
                self.hands().give(item);
            }
        }
        self.state.departure.rewards.earned = earned;
        Ok(())
    }
}

fn known<'a, T>(what: &str, name: &Name, table: &'a BTreeMap<Name, T>) -> Result<&'a T, Refusal> {
    table.get(name).ok_or_else(|| Refusal::Unknown(format!("there is no {what} `{name}`; {}", one_of(table.keys()))))
}
