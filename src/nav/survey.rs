//! Looks over a whole zone for what is legal but probably not meant.

use super::{Footprint, Layer, Nav, Space};
use crate::geometry::{Bounds, Capsule, Vec2, vec2};
use crate::zone::{DoorState, Map, Room, RoomId, RoomKind, SEAM, Zone};
use std::sync::Arc;

const PROBE_STEP: f32 = 0.2;
/// Routes pass a gap this much wider than the body, and never a narrower one. In between they may go either way.
const UNSURE_SLACK: f32 = 0.3;
/// Findings closer together than this are reported as one.
const SAME_PLACE: f32 = 2.0;

/// One sentence for each finding.
pub fn warnings(zone: &Arc<Zone>) -> Vec<String> {
    let tuning = &zone.tuning;
    let walker = Footprint { layer: Layer::Walker, radius: tuning.astronaut.radius };
    let largest = Footprint { layer: Layer::Crowd, radius: tuning.largest_scheduled_radius() };
    let mut nav = Nav::new(zone.clone(), [walker, largest]);
    let chests = zone.map.chests.iter().map(|chest| Bounds::around(chest.at, tuning.chests.size())).collect();
    nav.set_obstacles(|door| zone.map.doors[door].state != DoorState::Unbuilt, chests);
    let mut warnings = Vec::new();
    let from_start = nav.router(walker).flood(zone.map.start, f32::MAX);
    let is_reachable = |at: Vec2| nav.router(walker).enter(&from_start, at).is_some();
    for (id, room) in zone.map.rooms.iter().enumerate() {
        let standing: Vec<Vec2> = probes(room).filter(|&at| nav.space().fits(walker, at)).collect();
        if !standing.iter().step_by(7).any(|&at| is_reachable(at)) {
            warnings.push(format!("room \"{}\" cannot be reached from the start", room.name));
        } else if room.kind == RoomKind::Dynamic {
            let nooks = distinct(nooks(&nav, largest, &standing).filter(|&at| is_reachable(at)));
            let say = |at: Vec2| {
                format!(
                    "in \"{}\" at {}, the largest body cannot reach the astronaut, which stops births",
                    room.name,
                    place(at)
                )
            };
            warnings.extend(nooks.into_iter().map(say));
        }
        warnings.extend(touching_rooms(&zone.map, id));
    }
    for (name, role) in tuning.scheduled_roles() {
        let gaps = distinct(tight_gaps(nav.space(), role.radius).into_iter());
        warnings.extend(gaps.into_iter().map(|at| {
            format!("the gap at {} is so near the width of `{name}` that routes may go either way", place(at))
        }));
    }
    warnings.extend(keyless_doors(zone));
    warnings
}

fn place(at: Vec2) -> String {
    format!("{:.1},{:.1}", at.x, at.y)
}

fn probes(room: &Room) -> impl Iterator<Item = Vec2> {
    let bounds = room.floor.bounds();
    let counts = (bounds.size() / PROBE_STEP).as_uvec2();
    let grid =
        (0..counts.y).flat_map(move |y| (0..counts.x).map(move |x| bounds.min + vec2(x as f32, y as f32) * PROBE_STEP));
    grid.filter(|&at| room.floor.contains(at))
}

fn distinct(places: impl Iterator<Item = Vec2>) -> Vec<Vec2> {
    let mut kept: Vec<Vec2> = Vec::new();
    for at in places {
        if kept.iter().rev().all(|other| other.distance(at) > SAME_PLACE) {
            kept.push(at);
        }
    }
    kept
}

/// Where the largest body cannot touch, or can only from a pocket that is sealed off from the room's open floor.
fn nooks<'a>(nav: &'a Nav, largest: Footprint, standing: &'a [Vec2]) -> impl Iterator<Item = Vec2> + 'a {
    let (space, router) = (nav.space(), nav.router(largest));
    let open: Vec<Vec2> = standing.iter().copied().filter(|&at| space.is_clear(largest, at)).collect();
    let samples = || open.iter().copied().step_by(open.len() / 15 + 1);
    let fields = samples().take(5).map(|at| router.flood(at, f32::MAX));
    let main = fields.max_by_key(|field| samples().filter(|&at| router.enter(field, at).is_some()).count());
    // Most spots can see the last good one, which is far cheaper to ask than the field.
    let mut last_good: Option<Vec2> = None;
    standing.iter().copied().filter(move |&at| {
        let is_joined = |spot: &Vec2| {
            last_good.is_some_and(|good| router.can_sweep(good, *spot))
                || main.as_ref().is_some_and(|main| router.enter(main, *spot).is_some())
        };
        let spot = if space.is_clear(largest, at) { Some(at) } else { space.touching_spot(largest, at) };
        let good = spot.filter(is_joined);
        last_good = good.or(last_good);
        good.is_none()
    })
}

/// The middles of the gaps between solids that are only just as wide as the body.
fn tight_gaps(space: &Space, radius: f32) -> Vec<Vec2> {
    let map = space.map();
    let solids = map.walls.iter().copied().chain(map.furniture.iter().flat_map(|piece| piece.shape.outline()));
    let mut gaps = Vec::new();
    for (tip, thickness) in solids.flat_map(|solid| [(solid.a, solid.radius), (solid.b, solid.radius)]) {
        for other in space.solids_over(Capsule::disc(tip, thickness + 2.0 * radius + UNSURE_SLACK).bounds()) {
            let (width, toward) =
                (other.distance(tip) - thickness, (other.nearest_on_spine(tip) - tip).normalize_or_zero());
            let middle = tip + toward * (thickness + width / 2.0);
            let is_tight = (2.0 * radius - 0.02..2.0 * radius + UNSURE_SLACK - 0.02).contains(&width);
            if is_tight && space.fits(Footprint { layer: Layer::Crowd, radius: radius.min(width / 2.0) - 0.02 }, middle)
            {
                let is_neck = |side: f32| {
                    space.fits(
                        Footprint { layer: Layer::Crowd, radius: radius - 0.02 },
                        middle + toward.perp() * side * 0.1,
                    )
                };
                gaps.extend((is_neck(1.0) && is_neck(-1.0)).then_some(middle));
            }
        }
    }
    gaps
}

fn touching_rooms(map: &Map, id: RoomId) -> impl Iterator<Item = String> {
    let room = &map.rooms[id];
    let shares_wall =
        |one: &Room, other: &Room| one.floor.edges().any(|edge| other.floor.distance(edge.middle()) < SEAM);
    let near =
        map.rooms[..id].iter().filter(move |other| other.floor.bounds().grown(SEAM).overlaps(room.floor.bounds()));
    near.filter(move |other| shares_wall(room, other) || shares_wall(other, room)).map(|other| {
        format!(
            "rooms \"{}\" and \"{}\" touch, so the wall between them has no thickness; only doors join rooms",
            other.name, room.name
        )
    })
}

fn keyless_doors(zone: &Zone) -> impl Iterator<Item = String> {
    let exists =
        |key: &_| zone.map.chests.iter().any(|chest| chest.what == *key) || zone.tuning.chests.deck.contains(key);
    let stuck = zone
        .map
        .doors
        .iter()
        .filter(move |door| door.state == DoorState::Locked && !door.key.as_ref().is_some_and(exists));
    stuck.map(|door| format!("door \"{}\" is locked, and no chest or card holds its key", door.name))
}
