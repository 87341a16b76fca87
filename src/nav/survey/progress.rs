//! The rooms and items that a player can get to, going by doors, keys, clocks and guards alone.

use crate::geometry::Vec2;
use crate::zone::{ClockPolicy, Door, DoorState, Name, RoomId, RoomKind, Zone, ZoneId, ZoneSet};
use std::collections::BTreeSet;

#[derive(Default)]
pub(super) struct Progress<'a> {
    rooms: BTreeSet<(ZoneId, RoomId)>,
    items: BTreeSet<&'a Name>,
    arrivals: Vec<(ZoneId, Vec2)>,
    /// The zones in which a dynamic room has been reached.
    running: BTreeSet<ZoneId>,
}

impl<'a> Progress<'a> {
    pub fn through(zones: &'a ZoneSet) -> Self {
        let (tuning, mut progress) = (&zones.start().tuning, Self::default());
        let with_grades = |card: &'a Name| tuning.items[card].better_grades().chain([card]);
        progress
            .items
            .extend(tuning.chests.deck.iter().flat_map(with_grades).chain(&tuning.astronaut.starting_weapons));
        let mut entered = vec![progress.arrive(zones.start(), None)];
        // Each with the side that it is met from.
        let mut ahead: Vec<(&Zone, &Door, RoomId)> = Vec::new();
        while let Some((id, room)) = entered.pop() {
            if !progress.rooms.insert((id, room)) {
                continue;
            }
            let (zone, floor) = (&*zones[id], &zones[id].map.rooms[room].floor);
            progress.running.extend((zone.map.rooms[room].kind == RoomKind::Dynamic).then_some(id));
            let chests = zone.map.chests.iter().filter(|chest| floor.contains(chest.at));
            progress
                .items
                .extend(chests.map(|chest| &chest.what).chain(zone.tuning.zone.cards.iter().flat_map(with_grades)));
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

    /// Whether no clock that the door goes by can run.
    pub fn waits_for_ever(&self, zone: &Zone, door: &Door) -> bool {
        let is_carried = zone.tuning.zone.clock == ClockPolicy::Carry && !self.running.is_empty();
        door.not_before > 0 && !self.running.contains(&zone.id) && !is_carried
    }

    fn opens(&self, zone: &Zone, door: &Door, side: RoomId) -> bool {
        let guards = door.guard_room(side, &zone.map);
        let is_guarded = door.is_guarded && zone.map.has_guards(guards) && !self.reaches(zone.id, guards);
        let is_free = !is_guarded && !self.waits_for_ever(zone, door);
        match door.state {
            DoorState::Open | DoorState::Closed => is_free,
            DoorState::Locked => is_free && self.has_key_to(door),
            DoorState::Unbuilt => false,
        }
    }
}
