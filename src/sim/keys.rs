//! A key that is left behind its own door goes back to its chest, or no later departure could pass that door.

use super::{Contents, Dropped, Loot, Origin};
use crate::geometry::Vec2;
use crate::zone::{DoorState, Name, RoomId, RoomKind, STARTING_ZONE, ZoneId, ZoneSet};
use std::collections::BTreeMap;

/// Takes such keys out of the leftovers. Their chests are then stocked as usual, but one that holds something else
/// stays as it is, and the key lies there too.
pub(super) fn recall(leftovers: &mut BTreeMap<Name, Loot>, zones: &ZoneSet) {
    let maps = || zones.all().iter().map(|zone| &zone.map);
    let is_key = |item: &Name| maps().flat_map(|map| &map.doors).any(|door| door.key.as_ref() == Some(item));
    let chests = zones.all().iter().flat_map(|zone| zone.map.chests.iter().map(move |chest| (zone, chest)));
    for (home, placed) in chests.filter(|(_, chest)| is_key(&chest.what)) {
        let key = &placed.what;
        let count = |all: &BTreeMap<Name, Loot>| all.values().flat_map(Loot::items).filter(|&item| item == key).count();
        let (open, before) = (reached_without(key, zones), count(leftovers));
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
        if count(leftovers) < before
            && let Some(loot) = leftovers.get_mut(&home.folder)
            && loot.chests.iter().any(|chest| chest.origin == Origin::Static(placed.id))
        {
            let room_kind = home.map.room_at(placed.at).map_or(RoomKind::Static, |room| home.map.rooms[room].kind);
            loot.dropped.push(Dropped { item: key.clone(), at: placed.at, room_kind });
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
