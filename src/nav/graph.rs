//! One footprint's corners and the straight walks between them.
//!
//! A corner's links are worked out when a search first asks, and patched as doors and chests come and go. Both ways
//! give the same list in the same order, so a patched graph gives the same routes, ties too, as a new one.

use super::corners::{self, Corner, Vertex};
use super::space::sweep;
use super::{Footprint, Space};
use crate::geometry::{Bounds, Capsule, Vec2};
use crate::zone::{DoorId, RoomId};
use std::cell::OnceCell;
use std::ops::Range;

/// Searches add whole millimetres, which `pathfinding` can order and which sum the same everywhere.
pub(super) type Cost = u32;
pub(super) type CornerId = u32;

pub(super) fn cost(metres: f32) -> Cost {
    (metres * 1000.0 + 0.5) as Cost
}

pub(super) fn metres(cost: Cost) -> f32 {
    cost as f32 / 1000.0
}

/// A straight walk that nothing on the map itself blocks.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub to: CornerId,
    pub cost: Cost,
    /// How many chests and shut doors are in its way.
    pub blockers: u32,
}

/// A room with more corners than this would take seconds to link whole, so it is left to the searches.
const MOST_CORNERS_TO_WARM: usize = 1500;

/// A chest or a shut door.
#[derive(Clone, PartialEq)]
struct Blocker {
    bounds: Bounds,
    /// A circle around it.
    middle: Vec2,
    extent: f32,
    edges: Vec<Capsule>,
}

#[derive(Clone)]
struct RoomGraph {
    /// The room and its doorways.
    bounds: Bounds,
    /// In order of id.
    corners: Vec<CornerId>,
    blockers: Vec<Blocker>,
}

#[derive(Clone)]
pub(super) struct Graph {
    pub footprint: Footprint,
    /// The map's, then each chest's in turn.
    pub corners: Vec<Corner>,
    rooms: Vec<RoomGraph>,
    /// For each corner, in order of id.
    links: Vec<OnceCell<Vec<Link>>>,
    chests: Vec<(Bounds, Range<CornerId>)>,
}

impl Graph {
    /// With the doors as `space` has them, and no chests.
    pub fn new(space: &Space, vertices: &[Vertex], footprint: Footprint) -> Self {
        let map = space.map();
        let rooms = map.rooms.iter().map(|room| {
            let bounds =
                room.doors.iter().map(|&door| map.doors[door].floor.bounds()).fold(room.floor.bounds(), Bounds::union);
            RoomGraph { bounds: bounds.grown(2.0 * footprint.radius + 0.5), corners: Vec::new(), blockers: Vec::new() }
        });
        let mut graph =
            Self { footprint, corners: Vec::new(), rooms: rooms.collect(), links: Vec::new(), chests: Vec::new() };
        corners::around(space, vertices, footprint)
            .into_iter()
            .chain(corners::portals(space, footprint))
            .for_each(|corner| graph.add_corner(corner));
        (0..map.doors.len()).filter(|&door| !space.is_open(door)).for_each(|door| graph.set_door(space, door, false));
        graph
    }

    fn add_corner(&mut self, corner: Corner) {
        distinct(corner.rooms).for_each(|room| self.rooms[room].corners.push(self.corners.len() as CornerId));
        self.corners.push(corner);
        self.links.push(OnceCell::new());
    }

    /// Call only when the door has changed.
    pub fn set_door(&mut self, space: &Space, door: DoorId, is_open: bool) {
        let door = &space.map().doors[door];
        if self.footprint.layer.can_use(door) {
            self.set_blocker(&Blocker::new(door.floor.bounds(), door.mouths.iter().map(|mouth| mouth.edge)), !is_open);
        }
    }

    pub fn set_chests(&mut self, space: &Space, chests: &[Bounds]) {
        let mut kept = 0;
        while kept < self.chests.len() {
            if chests.get(kept) == Some(&self.chests[kept].0) { kept += 1 } else { self.remove_chest(kept) }
        }
        chests[kept..].iter().for_each(|&chest| self.add_chest(space, chest));
    }

    fn add_chest(&mut self, space: &Space, bounds: Bounds) {
        self.set_blocker(&Blocker::new(bounds, bounds.edges()), true);
        let first = self.corners.len() as CornerId;
        corners::around(space, &corners::vertices_of(bounds.edges()), self.footprint)
            .into_iter()
            .for_each(|corner| self.add_corner(corner));
        self.chests.push((bounds, first..self.corners.len() as CornerId));
        for id in first..self.corners.len() as CornerId {
            let mut is_any_linked = false;
            self.each_corner_in(self.corners[id as usize].rooms, |other, _| {
                is_any_linked |= self.links[other as usize].get().is_some()
            });
            if is_any_linked {
                let links = self.work_out_links(space, id, |_| None);
                for link in links.iter().filter(|link| link.to < first) {
                    self.links[link.to as usize]
                        .get_mut()
                        .into_iter()
                        .for_each(|theirs| theirs.push(Link { to: id, ..*link }));
                }
                self.links[id as usize] = links.into();
            }
        }
    }

    fn remove_chest(&mut self, index: usize) {
        let (bounds, gone) = self.chests.remove(index);
        let keep = |id: &mut CornerId| {
            let is_kept = !gone.contains(id);
            *id -= if *id >= gone.end { gone.end - gone.start } else { 0 };
            is_kept
        };
        self.corners.drain(gone.start as usize..gone.end as usize);
        self.links.drain(gone.start as usize..gone.end as usize);
        self.rooms.iter_mut().for_each(|room| room.corners.retain_mut(keep));
        let affected = self
            .links
            .iter_mut()
            .filter_map(OnceCell::get_mut)
            .filter(|links| links.last().is_some_and(|last| last.to >= gone.start));
        affected.for_each(|links| links.retain_mut(|link| keep(&mut link.to)));
        self.chests[index..]
            .iter_mut()
            .for_each(|(_, ids)| *ids = ids.start - (gone.end - gone.start)..ids.end - (gone.end - gone.start));
        self.set_blocker(&Blocker::new(bounds, bounds.edges()), false);
    }

    fn set_blocker(&mut self, blocker: &Blocker, is_there: bool) {
        let mut ids: Vec<CornerId> = Vec::new();
        for room in self.rooms.iter_mut().filter(|room| room.bounds.overlaps(blocker.bounds)) {
            match room.blockers.iter().position(|known| known == blocker) {
                Some(index) if !is_there => drop(room.blockers.remove(index)),
                _ => room.blockers.push(blocker.clone()),
            }
            ids.extend(&room.corners);
        }
        ids.sort_unstable();
        ids.dedup();
        for id in ids {
            let (from, radius) = (self.corners[id as usize].at, self.footprint.radius);
            for link in self.links[id as usize].get_mut().into_iter().flatten() {
                if blocker.blocks(from, self.corners[link.to as usize].at, link.cost, radius) {
                    link.blockers = if is_there { link.blockers + 1 } else { link.blockers - 1 };
                }
            }
        }
    }

    pub fn warm_up(&self, space: &Space) {
        for &id in
            self.rooms.iter().filter(|room| room.corners.len() <= MOST_CORNERS_TO_WARM).flat_map(|room| &room.corners)
        {
            self.links(space, id);
        }
    }

    /// Every corner of one or two rooms. Those that both share come twice.
    #[inline]
    pub fn each_corner_in(&self, [one, other]: [RoomId; 2], mut visit: impl FnMut(CornerId, &Corner)) {
        for room in &[one, other][..if one == other { 1 } else { 2 }] {
            for &id in &self.rooms[*room].corners {
                visit(id, &self.corners[id as usize]);
            }
        }
    }

    pub fn links(&self, space: &Space, id: CornerId) -> &[Link] {
        // Each pair is swept one way only, so the answer that the other end already has is the answer here.
        let known =
            |other: CornerId| Some(self.links[other as usize].get()?.binary_search_by_key(&id, |link| link.to).is_ok());
        self.links[id as usize].get_or_init(|| self.work_out_links(space, id, known))
    }

    /// To the corners of its rooms that are tangent at both ends and clear.
    fn work_out_links(&self, space: &Space, id: CornerId, known: impl Fn(CornerId) -> Option<bool>) -> Vec<Link> {
        let (corner, mut links) = (&self.corners[id as usize], Vec::new());
        let [one, other] = corner.rooms.map(|room| &self.rooms[room]);
        let blockers =
            || one.blockers.iter().chain(other.blockers.iter().filter(|blocker| !one.bounds.overlaps(blocker.bounds)));
        self.each_corner_in(corner.rooms, |to, there| {
            let offset = there.at - corner.at;
            if corner.is_tangent(offset) & there.is_tangent(offset) && to != id {
                let (from, end) = if id < to { (corner.at, there.at) } else { (there.at, corner.at) };
                if known(to).unwrap_or_else(|| space.can_ever_sweep(self.footprint, from, end)) {
                    let cost = cost(offset.length());
                    let blockers = blockers()
                        .filter(|blocker| blocker.blocks(corner.at, there.at, cost, self.footprint.radius))
                        .count() as u32;
                    links.push(Link { to, cost, blockers });
                }
            }
        });
        links.sort_unstable_by_key(|link| link.to);
        links.dedup_by_key(|link| link.to);
        links
    }
}

impl Blocker {
    fn new(bounds: Bounds, edges: impl IntoIterator<Item = Capsule>) -> Self {
        Self {
            bounds,
            middle: bounds.center(),
            extent: bounds.size().length() / 2.0 + 0.1,
            edges: edges.into_iter().collect(),
        }
    }

    /// The same in both directions, to the last bit.
    #[inline]
    fn blocks(&self, one: Vec2, other: Vec2, length: Cost, radius: f32) -> bool {
        // Nearly every link passes well to one side.
        let reach = self.extent + radius;
        (other - one).perp_dot(self.middle - one).abs() <= reach * (length as f32 * 0.001 + 0.01)
            && self.is_in_the_way(one, other, radius)
    }

    #[cold]
    fn is_in_the_way(&self, one: Vec2, other: Vec2, radius: f32) -> bool {
        Bounds::of([one, other]).grown(self.extent + radius).contains(self.middle) && {
            let sweep =
                if (one.x, one.y) < (other.x, other.y) { sweep(one, other, radius) } else { sweep(other, one, radius) };
            self.edges.iter().any(|edge| sweep.hits(edge))
        }
    }
}

fn distinct([one, other]: [RoomId; 2]) -> impl Iterator<Item = RoomId> {
    [one, other].into_iter().take(if one == other { 1 } else { 2 })
}
