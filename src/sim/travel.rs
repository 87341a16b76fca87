//! Going from one zone to another.

use super::{Event, State, Visit};
use crate::zone::{Door, RevisitPolicy, Zone};

impl State {
    /// Freezes the present visit, and brings the astronaut in by this door or else at the start.
    pub(super) fn enter(&mut self, zone: &Zone, by: Option<&Door>, events: &mut Vec<Event>) {
        let arriving = match self.frozen.iter().position(|visit| visit.zone == zone.folder) {
            Some(index) => self.frozen.remove(index),
            None => Visit::begin(zone, &mut self.profile, &mut self.departure, Some(&self.visit)),
        };
        let left = std::mem::replace(&mut self.visit, arriving);
        let Visit { director, bodies, combat, .. } = &mut self.visit;
        events.push(Event::Zone(zone.name.clone()));
        bodies.number_after(&left.bodies);
        if let Some(director) = director {
            director.enter(left.threat(), &zone.tuning);
            if zone.tuning.zone.revisit == RevisitPolicy::Clear {
                director.markers.clear();
                combat.enemy_shots.retain(|shot| !shot.is_dynamic);
                let cleared = bodies.remove_where(|body| body.is_dynamic);
                events.extend(cleared.into_iter().map(|enemy| Event::Removed { id: enemy.body.id }));
            }
        }
        self.frozen.push(Visit { routes: Default::default(), ..left });
        self.departure.room_kind = zone.map.rooms[zone.arrival_room(by)].kind;
        self.departure.place_astronaut(zone.arrival(by));
    }
}
