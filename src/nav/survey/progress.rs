//! The rooms and items that a player can get to, going by doors, keys and guards alone.

use crate::geometry::Vec2;
use crate::zone::{Door, DoorState, Name, RoomId, Zone, ZoneId, ZoneSet};
use std::collections::BTreeSet;

#[derive(Default)]
pub(super) struct Progress<'a> {
    rooms: BTreeSet<(ZoneId, RoomId)>,
    items: BTreeSet<&'a Name>,
    arrivals: Vec<(ZoneId, Vec2)>,
}

impl<'a> Progress<'a> {
    pub fn through(zones: &'a ZoneSet) -> Self {
        let (tuning, mut progress) = (&zones.start().tuning, Self::default());
        progress.items.extend(tuning.chests.deck.iter().chain(&tuning.astronaut.starting_weapons));
        let mut entered = vec![progress.arrive(zones.start(), None)];
        // Each with the side that it is met from.
        let mut ahead: Vec<(&Zone, &Door, RoomId)> = Vec::new();
        while let Some((id, room)) = entered.pop() {
            if !progress.rooms.insert((id, room)) {
                continue;
            }
            let (zone, floor) = (&*zones[id], &zones[id].map.rooms[room].floor);
            let chests = zone.map.chests.iter().filter(|chest| floor.contains(chest.at));
            progress.items.extend(chests.map(|chest| &chest.what).chain(&zone.tuning.zone.cards));
            ahead.extend(zone.map.rooms[room].doors.iter().map(|&door| (zone, &zone.map.doors[door], room)));
            let opened =
                Vec::from_iter(ahead.extract_if(.., |&mut (zone, door, side)| progress.opens(zone, door, side)));
            for (zone, door, side) in opened {
                entered.push(match door.to {
                    Some(to) => progress.arrive(&zones[to], zones[to].door_back(zone.id, &door.name)),
                    None => (zone.id, door.other_room(side)),
                });
            }
        }
        progress
    }

    fn arrive(&mut self, zone: &Zone, by: Option<&Door>) -> (ZoneId, RoomId) {
        self.arrivals.push((zone.id, zone.arrival(by)));
        (zone.id, zone.arrival_room(by))
    }

    /// The places at which the astronaut can come into a zone.
    pub fn arrivals(&self, zone: ZoneId) -> impl Iterator<Item = Vec2> {
        self.arrivals.iter().filter(move |arrival| arrival.0 == zone).map(|arrival| arrival.1)
    }

    pub fn reaches(&self, zone: ZoneId, room: RoomId) -> bool {
        self.rooms.contains(&(zone, room))
    }

    pub fn has_key_to(&self, door: &Door) -> bool {
        door.key.as_ref().is_some_and(|key| self.items.contains(key))
    }

    fn opens(&self, zone: &Zone, door: &Door, side: RoomId) -> bool {
        let guards = door.guard_room(side, &zone.map);
        let is_guarded = door.is_guarded && zone.map.has_guards(guards) && !self.reaches(zone.id, guards);
        match door.state {
            DoorState::Open | DoorState::Closed => !is_guarded,
            DoorState::Locked => !is_guarded && self.has_key_to(door),
            DoorState::Unbuilt => false,
        }
    }
}
