//! The map's next goal, and what it calls for now. It follows from the state, so nothing of it is saved.

use super::{Barrier, Interaction, Origin, Prospect, Sim};
use crate::geometry::{Ticks, Vec2};
use crate::zone::{Door, DoorId, DoorState, Goal, Name, Placed, RoomId, Subject};

#[derive(Clone, Debug, PartialEq)]
pub struct NextGoal<'a> {
    /// `None` when the map has no goal left.
    pub text: Option<&'a str>,
    pub task: Task,
}

/// Its rooms, doors and things are those of the zone that it was asked about.
#[derive(Clone, Debug, PartialEq)]
pub enum Task {
    /// The static enemies of this room.
    Beat(RoomId),
    Take {
        thing: Interaction,
        at: Vec2,
        item: Name,
    },
    HoldOut {
        door: DoorId,
        until: Ticks,
    },
    Pass(DoorId),
    Return,
    /// The map sets no goals.
    Explore,
}

impl Sim {
    /// The first that is not done and not shut away, though a fight in the astronaut's own room comes before any.
    pub fn next_goal(&self) -> NextGoal<'_> {
        let (here, goals) = (self.prospect(), &self.zone.map.goals);
        let open =
            || goals.iter().filter_map(|goal| Some(NextGoal { text: Some(&goal.text), task: self.task(here, goal)? }));
        let at_hand = open().find(|goal| goal.task == Task::Beat(self.whereabouts.room));
        let task = if goals.is_empty() { Task::Explore } else { Task::Return };
        let in_reach = || open().take_while(|goal| goal.task != Task::Return).find(|goal| self.can_get_to(&goal.task));
        at_hand.or_else(in_reach).or_else(|| open().next()).unwrap_or(NextGoal { text: None, task })
    }

    fn can_get_to(&self, task: &Task) -> bool {
        let rooms = match *task {
            Task::Beat(room) => Some([room; 2]),
            Task::Take { at, .. } => self.nav.space().room_near(at).map(|room| [room; 2]),
            Task::HoldOut { door, .. } | Task::Pass(door) => Some(self.zone.map.doors[door].rooms),
            Task::Return | Task::Explore => None,
        };
        rooms.is_some_and(|rooms| self.can_reach(|there, room| there.zone.id == self.zone.id && rooms.contains(&room)))
    }

    /// `None` once it is done.
    fn task(&self, there: Prospect, goal: &Goal) -> Option<Task> {
        let map = &there.zone.map;
        match goal.subject {
            Subject::Chest(index) => self.chest_task(there, &map.chests[index]),
            Subject::Door(id) => self.door_task(there, id),
            Subject::Enemy(index) => {
                map.room_at(map.enemies[index].at).filter(|&room| there.has_guards(room)).map(Task::Beat)
            }
            Subject::Shuttle => Some(Task::Return),
        }
    }

    /// A key is wanted until it is carried or has opened its doors, and any other item until its chest is opened.
    fn chest_task(&self, there: Prospect, placed: &Placed) -> Option<Task> {
        let (map, loot, item) = (&there.zone.map, &there.visit?.loot, &placed.what);
        let locks = || map.doors.iter().filter(|door| door.key.as_ref() == Some(item));
        let is_needed =
            locks().any(|door| there.door_state(door) == DoorState::Locked) && self.inventory().find(item).is_none();
        if locks().next().is_some() && !is_needed {
            return None;
        }
        let take = |thing, at| Task::Take { thing, at, item: item.clone() };
        let chests = || loot.chests.iter().enumerate();
        match chests().find(|(_, chest)| chest.origin == Origin::Static(placed.id) && chest.is_unopened()) {
            Some((_, chest)) if there.is_guarded(chest) => map.room_at(chest.at).map(Task::Beat),
            Some((index, chest)) => Some(take(Interaction::Chest(index), chest.at)),
            None if !is_needed => None,
            None if self.state.profile.locker.contains(item) => Some(take(Interaction::Locker, *map.lockers.first()?)),
            None => match loot.dropped.iter().position(|dropped| dropped.item == *item) {
                Some(index) => Some(take(Interaction::Item(index), loot.dropped[index].at)),
                None => chests()
                    .find(|(_, chest)| chest.item() == Some(item))
                    .map(|(index, chest)| take(Interaction::Chest(index), chest.at)),
            },
        }
    }

    /// A timed door is waited for, a door to another zone is gone through, and any other is opened.
    fn door_task(&self, there: Prospect, id: DoorId) -> Option<Task> {
        let (map, door) = (&there.zone.map, &there.zone.map.doors[id]);
        let side = if door.rooms.contains(&self.whereabouts.room) { self.whereabouts.room } else { door.rooms[0] };
        match there.barrier(door, side) {
            Some(Barrier::Unbuilt) => None,
            Some(Barrier::NotBefore(until)) => Some(Task::HoldOut { door: id, until }),
            Some(Barrier::Guarded) => Some(Task::Beat(door.guard_room(side, map))),
            _ if door.to.is_some() => self.is_unfinished_beyond(door).then_some(Task::Pass(id)),
            _ => (door.not_before == 0 && there.door_state(door) != DoorState::Open).then_some(Task::Pass(id)),
        }
    }

    /// That zone's own ways out are not counted, or two zones would each send the player to the other.
    fn is_unfinished_beyond(&self, door: &Door) -> bool {
        let Some(beyond) = door.to.map(|to| Prospect::new(&self.state, &self.zones[to])) else { return false };
        let is_way_out = |goal: &&Goal| match goal.subject {
            Subject::Door(id) => beyond.zone.map.doors[id].to.is_some(),
            subject => subject == Subject::Shuttle,
        };
        let mut goals = beyond.zone.map.goals.iter().filter(|goal| !is_way_out(goal));
        beyond.visit.is_none() || goals.any(|goal| self.task(beyond, goal).is_some())
    }
}
