//! A key that is left behind its own door goes back to its chest, or no later departure could pass that door.

use super::{Contents, Loot};
use crate::geometry::Vec2;
use crate::zone::{DoorState, Name, RoomId, STARTING_ZONE, ZoneId, ZoneSet};
use std::collections::BTreeMap;

/// Takes such keys out of the leftovers. Their chests are then stocked as usual.
pub(super) fn recall(leftovers: &mut BTreeMap<Name, Loot>, zones: &ZoneSet) {
    let maps = || zones.all().iter().map(|zone| &zone.map);
    let stocked = maps().flat_map(|map| &map.chests).map(|chest| &chest.what);
    for key in stocked.filter(|&item| maps().flat_map(|map| &map.doors).any(|door| door.key.as_ref() == Some(item))) {
        let open = reached_without(key, zones);
        for zone in zones.all() {
            let Some(loot) = leftovers.get_mut(&zone.folder) else { continue };
            let is_in_reach = |at: Vec2| {
                let doorways = zone.map.doors.iter().filter(|door| door.floor.contains(at));
                let mut rooms = zone.map.room_at(at).into_iter().chain(doorways.flat_map(|door| door.rooms));
                rooms.all(|room| open.contains(&(zone.id, room)))
            };
            loot.dropped.retain(|dropped| dropped.item != *key || is_in_reach(dropped.at));
            loot.chests.retain(|chest| chest.contents != Contents::Showing(key.clone()) || is_in_reach(chest.at));
        }
    }
}

fn reached_without(key: &Name, zones: &ZoneSet) -> Vec<(ZoneId, RoomId)> {
    let exits = |&(zone, room): &(ZoneId, RoomId)| {
        let map = &zones[zone].map;
        let doors = map.rooms[room].doors.iter().map(|&id| &map.doors[id]);
        let unlocked = doors.filter(|door| door.state != DoorState::Locked || door.key.as_ref() != Some(key));
        unlocked.map(move |door| zones.beyond(zone, room, door))
    };
    pathfinding::directed::bfs::bfs_reach((STARTING_ZONE, zones.start().arrival_room(None)), exits).collect()
}
