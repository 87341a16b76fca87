//! Fits a state to a zone, whether the state is new, from an older save, or was playing when the zone was edited.
//! On the zone that it was made for, nothing changes.

use super::chests::{Chest, Contents, Dropped, Origin};
use super::enemies::Body;
use super::{State, walker};
use crate::geometry::{Bounds, Vec2, vec2};
use crate::nav::{Layer, Nav, Place, Space};
use crate::zone::{DoorState, RoomKind, Zone};

const SEARCH_STEP: f32 = 0.1;

pub(super) fn fit(state: &mut State, zone: &Zone, nav: &mut Nav) {
    let open: Vec<bool> = zone.map.doors.iter().map(|door| state.visit.doors.state(door) == DoorState::Open).collect();
    let spare = state.departure.inventory.refit(&zone.tuning);
    let (at, room_kind) = (state.departure.astronaut.at, state.departure.room_kind);
    state.visit.loot.dropped.extend(spare.into_iter().map(|item| Dropped { item, at, room_kind }));
    nav.set_obstacles(|door| open[door], nav.space().chests().to_vec());
    nav.without_chests(|space| fit_chests(state, zone, space));
    nav.set_obstacles(|door| open[door], state.visit.loot.solids());
    fit_astronaut(state, zone, nav.space());
    fit_bodies(state, nav.space());
}

fn fit_chests(state: &mut State, zone: &Zone, space: &Space) {
    let on_map = |id: u32| zone.map.chests.iter().find(|placed| placed.id == id);
    // A static chest that the map no longer has stays only for an item that the player left in it.
    state.visit.loot.chests.retain(|chest| match chest.origin {
        Origin::Static(id) => on_map(id).is_some() || matches!(chest.contents, Contents::Showing(_)),
        Origin::Earned(_) => true,
    });
    state.visit.loot.stock(zone, state.items().cloned().collect());
    let mut taken: Vec<Bounds> = state.visit.loot.chests.iter().map(Chest::bounds).collect();
    for chest in &mut state.visit.loot.chests {
        let (kind, size) = (if chest.reward().is_some() { RoomKind::Dynamic } else { RoomKind::Static }, chest.size);
        let is_clear = |at: Vec2| {
            space.is_floor(Layer::Guard, at) && !space.crowds_box(Layer::Guard, Bounds::around(at, size), 0.001)
        };
        chest.at = match chest.origin {
            Origin::Static(id) if let Some(placed) = on_map(id) => placed.at,
            _ if is_clear(chest.at) => chest.at,
            _ => {
                let is_free = |at: Vec2| !taken.iter().any(|other| other.overlaps(Bounds::around(at, size)));
                let at = nearest_floor_or_any(space, chest.at, kind, |at| is_clear(at) && is_free(at));
                // The room to walk round it keeps moved chests from forming a wall.
                taken.push(Bounds::around(at, size).grown(2.0 * zone.tuning.astronaut.radius + 0.5));
                at
            }
        };
    }
    // One that lies in a doorway stays there, even while the door is shut.
    let lies_clear =
        |at: Vec2| space.is_floor(Layer::Walker, at) || matches!(space.locate(at), Some(Place::Doorway(_)));
    for dropped in state.visit.loot.dropped.iter_mut().filter(|dropped| !lies_clear(dropped.at)) {
        dropped.at = nearest_floor_or_any(space, dropped.at, dropped.room_kind, |at| {
            space.fits(walker(&zone.tuning.astronaut), at)
        });
    }
}

fn fit_astronaut(state: &mut State, zone: &Zone, space: &Space) {
    let fits = |at: Vec2| space.fits(walker(&zone.tuning.astronaut), at);
    if !fits(state.departure.astronaut.at) {
        let at = nearest_floor_or_any(space, state.departure.astronaut.at, state.departure.room_kind, fits);
        state.departure.place_astronaut(at);
    }
}

/// A body for which no floor of its kind is left is gone.
fn fit_bodies(state: &mut State, space: &Space) {
    let mut homeless = Vec::new();
    let has_clock = state.visit.director.is_some();
    state.visit.bodies.update::<&mut Body>(|index, body| {
        let footprint = body.footprint();
        let stands_in = space.room_near(body.at).map(|room| space.map().rooms[room].kind);
        let is_finite_encounter = !has_clock && stands_in.map_or(body.role.is_none(), |kind| kind == RoomKind::Dynamic);
        let kind = if body.is_dynamic || is_finite_encounter { RoomKind::Dynamic } else { RoomKind::Static };
        if stands_in != Some(kind) || !space.fits(footprint, body.at) {
            match nearest_floor(space, body.at, Some(kind), |at| space.fits(footprint, at)) {
                Some(at) => {
                    (body.at, body.step, body.course, body.distance) = (at, Vec2::ZERO, None, Default::default())
                }
                None => homeless.push(index),
            }
        }
    });
    state.visit.bodies.remove(&homeless);
}

fn nearest_floor_or_any(space: &Space, from: Vec2, kind: RoomKind, accepts: impl Fn(Vec2) -> bool) -> Vec2 {
    let found = nearest_floor(space, from, Some(kind), &accepts).or_else(|| nearest_floor(space, from, None, &accepts));
    found.unwrap_or(space.map().start)
}

fn nearest_floor(space: &Space, from: Vec2, kind: Option<RoomKind>, accepts: impl Fn(Vec2) -> bool) -> Option<Vec2> {
    let mut rooms: Vec<_> = space.map().rooms.iter().filter(|room| kind.is_none_or(|kind| room.kind == kind)).collect();
    rooms.sort_by(|a, b| a.floor.bounds().distance(from).total_cmp(&b.floor.bounds().distance(from)));
    let mut best: Option<Vec2> = None;
    for room in rooms {
        let bounds = room.floor.bounds();
        let center = bounds.nearest(from);
        // Squares around the room's nearest point, coarser as they grow, until none can beat the best so far.
        let mut half = 0.0;
        while half <= bounds.size().max_element()
            && best.is_none_or(|best| best.distance(from) > vec2(half, center.distance(from)).length())
        {
            let step = SEARCH_STEP.max(half / 20.0);
            let along = (0..=(2.0 * half / step) as u32).map(|i| i as f32 * step - half);
            let square = along
                .flat_map(|a| [vec2(a, -half), vec2(half, a), vec2(-a, half), vec2(-half, -a)])
                .map(|offset| center + offset);
            for at in square.filter(|&at| room.floor.contains(at)) {
                if best.is_none_or(|best| at.distance_squared(from) < best.distance_squared(from)) && accepts(at) {
                    best = Some(at);
                }
            }
            half += step;
        }
    }
    best
}
