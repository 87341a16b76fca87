//! Ways from room to room and zone to zone, by the doors that would open now.

use super::{Prospect, Sim};
use crate::zone::{DoorId, RoomId, ZoneId};

type Place = (ZoneId, RoomId);

impl Sim {
    pub fn can_reach(&self, is_wanted: impl Fn(Prospect, RoomId) -> bool) -> bool {
        self.rooms_toward(is_wanted).is_some()
    }

    /// The first door on the way to the nearest wanted room, counting doors, and the room on its far side.
    pub fn door_toward(&self, is_wanted: impl Fn(Prospect, RoomId) -> bool) -> Option<(DoorId, RoomId)> {
        let (map, places) = (&self.zone.map, self.rooms_toward(is_wanted)?);
        // In a doorway `here` is only the nearer room, and may be the wanted one.
        let (here, next) = (places[0], *places.get(1).unwrap_or(&places[0]));
        let leads_there =
            |&(door, beyond): &(DoorId, Place)| beyond == next || (next == here && map.doors[door].has_doorway());
        let distance = |door: DoorId| map.doors[door].nearest_mouth(self.astronaut().at).1;
        let doors = self.exits(here).filter(leads_there).map(|(door, _)| door);
        Some((doors.min_by(|&a, &b| distance(a).total_cmp(&distance(b)))?, next.1))
    }

    fn rooms_toward(&self, is_wanted: impl Fn(Prospect, RoomId) -> bool) -> Option<Vec<Place>> {
        pathfinding::directed::bfs::bfs(
            &(self.zone.id, self.whereabouts.room),
            |&place| self.exits(place).map(|(_, beyond)| beyond),
            |&(zone, room)| is_wanted(Prospect::new(&self.state, &self.zones[zone]), room),
        )
    }

    fn exits(&self, (zone, room): Place) -> impl Iterator<Item = (DoorId, Place)> {
        let prospect = Prospect::new(&self.state, &self.zones[zone]);
        let map = &prospect.zone.map;
        map.rooms[room].doors.iter().filter_map(move |&id| {
            let door = Some(&map.doors[id]).filter(|door| prospect.barrier(door, room).is_none())?;
            Some((id, self.zones.beyond(zone, room, door)))
        })
    }
}
