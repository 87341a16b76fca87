//! One footprint's corners and the straight walks between them.
//!
//! Links are worked out when a search first asks, from the map, the doors and the chests alone. So a graph that has
//! seen doors and chests come and go gives the same routes, ties too, as a new one.

use super::corners::{self, Corner, Vertex};
use super::space::sweep;
use super::{Footprint, Space};
use crate::geometry::{Bounds, Capsule, Vec2};
use crate::zone::RoomId;
use std::cell::OnceCell;

/// Searches add whole millimetres, which `pathfinding` can order and which sum the same everywhere.
pub(super) type Cost = u32;
pub(super) type CornerId = u32;

pub(super) fn cost(metres: f32) -> Cost {
    (metres * 1000.0 + 0.5) as Cost
}

pub(super) fn metres(cost: Cost) -> f32 {
    cost as f32 / 1000.0
}

pub(super) type Link = (CornerId, Cost);

/// A room with more corners than this would take seconds to link whole, so it is left to the searches.
const MOST_CORNERS_TO_WARM: usize = 1500;

/// A chest or a shut door.
#[derive(Clone)]
struct Blocker {
    around: Capsule,
    edges: Vec<Capsule>,
}

#[derive(Clone)]
struct RoomGraph {
    /// The room and its doorways.
    bounds: Bounds,
    /// The map's corners, then the chests'.
    corners: Vec<CornerId>,
    fixed: usize,
    blockers: Vec<Blocker>,
}

#[derive(Clone)]
pub(super) struct Graph {
    pub footprint: Footprint,
    pub corners: Vec<Corner>,
    rooms: Vec<RoomGraph>,
    /// For each of the map's corners, its links with every usable door open and no chests.
    fixed_links: Vec<OnceCell<Vec<Link>>>,
    /// Links as they are now, for corners in rooms that have blockers.
    links: Vec<OnceCell<Vec<Link>>>,
}

impl Graph {
    pub fn new(space: &Space, vertices: &[Vertex], footprint: Footprint) -> Self {
        let map = space.map();
        let rooms = map.rooms.iter().map(|room| {
            let bounds =
                room.doors.iter().map(|&door| map.doors[door].floor.bounds()).fold(room.floor.bounds(), Bounds::union);
            RoomGraph {
                bounds: bounds.grown(2.0 * footprint.radius + 0.5),
                corners: Vec::new(),
                fixed: 0,
                blockers: Vec::new(),
            }
        });
        let mut graph =
            Self { footprint, corners: Vec::new(), rooms: rooms.collect(), fixed_links: Vec::new(), links: Vec::new() };
        let fixed = corners::around(space, vertices, footprint, |at| space.is_always_blocked(footprint, at));
        fixed.into_iter().chain(corners::portals(space, footprint)).for_each(|corner| graph.add(corner));
        graph.rooms.iter_mut().for_each(|room| room.fixed = room.corners.len());
        graph.fixed_links.resize(graph.corners.len(), OnceCell::new());
        graph.refresh(space);
        graph
    }

    fn add(&mut self, corner: Corner) {
        distinct(corner.rooms).for_each(|room| self.rooms[room].corners.push(self.corners.len() as CornerId));
        self.corners.push(corner);
    }

    /// Takes in the doors and chests as they are now.
    pub fn refresh(&mut self, space: &Space) {
        self.corners.truncate(self.fixed_links.len());
        for room in &mut self.rooms {
            room.corners.truncate(room.fixed);
            room.blockers.clear();
        }
        for (id, door) in space.map().doors.iter().enumerate() {
            if self.footprint.layer.can_use(door) && !space.is_open(id) {
                self.block(door.floor.bounds(), door.mouths.iter().map(|mouth| mouth.edge).collect());
            }
        }
        for &chest in space.chests() {
            self.block(chest, chest.edges().into());
            let is_blocked = |at| !space.is_clear(self.footprint, at);
            for corner in corners::around(space, &corners::vertices_of(chest.edges()), self.footprint, is_blocked) {
                self.add(corner);
            }
        }
        self.links.clear();
        self.links.resize(self.corners.len(), OnceCell::new());
    }

    fn block(&mut self, bounds: Bounds, edges: Vec<Capsule>) {
        let blocker = Blocker { around: Capsule::disc(bounds.center(), bounds.size().length() / 2.0 + 0.1), edges };
        self.rooms
            .iter_mut()
            .filter(|room| room.bounds.overlaps(bounds))
            .for_each(|room| room.blockers.push(blocker.clone()));
    }

    pub fn warm_up(&self, space: &Space) {
        for room in self.rooms.iter().filter(|room| room.fixed <= MOST_CORNERS_TO_WARM) {
            for &id in &room.corners[..room.fixed] {
                self.fixed_links(space, id);
            }
        }
    }

    /// Every corner of one or two rooms. Those that both share come twice.
    pub fn corners_in(&self, rooms: [RoomId; 2]) -> impl Iterator<Item = (CornerId, &Corner)> {
        distinct(rooms).flat_map(|room| &self.rooms[room].corners).map(|&id| (id, &self.corners[id as usize]))
    }

    pub fn links(&self, space: &Space, id: CornerId) -> &[Link] {
        let corner = &self.corners[id as usize];
        let rooms = || distinct(corner.rooms).map(|room| &self.rooms[room]);
        let is_fixed = (id as usize) < self.fixed_links.len();
        if is_fixed && rooms().all(|room| room.blockers.is_empty()) {
            return self.fixed_links(space, id);
        }
        self.links[id as usize].get_or_init(|| {
            let can_sweep = |to| space.can_sweep(self.footprint, corner.at, to);
            if !is_fixed {
                return self.tangents(id, rooms().flat_map(|room| &room.corners), |_, to| can_sweep(to));
            }
            let is_unblocked = |&&(to, _): &&Link| {
                let sweep = sweep(corner.at, self.corners[to as usize].at, self.footprint.radius);
                let mut blockers = rooms().flat_map(|room| &room.blockers);
                !blockers
                    .any(|blocker| sweep.hits(&blocker.around) && blocker.edges.iter().any(|edge| sweep.hits(edge)))
            };
            let mut links =
                self.tangents(id, rooms().flat_map(|room| &room.corners[room.fixed..]), |_, to| can_sweep(to));
            links.extend(self.fixed_links(space, id).iter().filter(is_unblocked));
            links
        })
    }

    fn fixed_links(&self, space: &Space, id: CornerId) -> &[Link] {
        self.fixed_links[id as usize].get_or_init(|| {
            let corner = &self.corners[id as usize];
            let others =
                distinct(corner.rooms).map(|room| &self.rooms[room]).flat_map(|room| &room.corners[..room.fixed]);
            // Each pair is swept one way only, so the answer that the other end already has is the answer here.
            self.tangents(id, others, |other, to| match self.fixed_links[other as usize].get() {
                Some(links) => links.binary_search_by_key(&id, |link| link.0).is_ok(),
                None if id < other => space.can_ever_sweep(self.footprint, corner.at, to),
                None => space.can_ever_sweep(self.footprint, to, corner.at),
            })
        })
    }

    /// Links, in order of id, to those of `others` that are tangent at both ends and clear.
    fn tangents<'a>(
        &self,
        id: CornerId,
        others: impl Iterator<Item = &'a CornerId>,
        is_clear: impl Fn(CornerId, Vec2) -> bool,
    ) -> Vec<Link> {
        let corner = &self.corners[id as usize];
        let mut links = Vec::new();
        others.for_each(|&other| {
            let there = &self.corners[other as usize];
            let offset = there.at - corner.at;
            if corner.is_tangent(offset) & there.is_tangent(offset) && other != id && is_clear(other, there.at) {
                links.push((other, cost(offset.length())));
            }
        });
        links.sort_unstable();
        links.dedup();
        links
    }
}

fn distinct([one, other]: [RoomId; 2]) -> impl Iterator<Item = RoomId> {
    [one, other].into_iter().take(if one == other { 1 } else { 2 })
}
