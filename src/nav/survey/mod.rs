//! Looks over a whole zone for what is legal but probably not meant.

mod progress;
mod regions;

use super::cells::{Cell, Run, center_of, inside};
use super::{Footprint, Grid, Layer, Nav, Router, Space};
use crate::geometry::{Bounds, Capsule, Vec2};
use crate::zone::{DoorState, MAP_FILE, Map, Room, RoomId, RoomKind, SEAM, Zone, ZoneSet, path_in};
use progress::Progress;
use regions::{RegionId, Regions};
use std::collections::BTreeMap;
use std::sync::Arc;

/// Routes pass a gap this much wider than the body, and never a narrower one. In between they may go either way.
const UNSURE_SLACK: f32 = 0.3;
/// Findings closer together than this are reported as one.
const SAME_PLACE: f32 = 2.0;

/// One sentence for each finding, with the path of its map.
pub fn warnings(zones: &ZoneSet) -> Vec<(String, String)> {
    let (progress, mut warnings) = (Progress::through(zones), Vec::new());
    for zone in zones.all() {
        let file = path_in(&zone.folder, MAP_FILE);
        if progress.arrivals(zone.id).next().is_none() {
            warnings.push((file, "this zone cannot be reached from the start".into()));
        } else {
            warnings.extend(of_zone(zone, &progress).into_iter().map(|warning| (file.clone(), warning)));
        }
    }
    warnings
}

fn of_zone(zone: &Arc<Zone>, progress: &Progress) -> Vec<String> {
    let tuning = &zone.tuning;
    let walker = Footprint { layer: Layer::Walker, radius: tuning.astronaut.radius };
    let largest = Footprint { layer: Layer::Crowd, radius: tuning.largest_scheduled_radius() };
    let mut nav = Nav::new(zone.clone(), [walker, largest]);
    nav.set_obstacles(|_| true, zone.static_chests());
    let (mut walks, mut crowd) = (Regions::new(nav.router(walker)), Regions::new(nav.router(largest)));
    let arrivals = progress.arrivals(zone.id).filter_map(|at| nav.space().nearest_fit(walker, at, 2.0));
    let starts: Vec<RegionId> = arrivals.filter_map(|at| walks.region_near(at)).collect();
    let mut warnings = Vec::new();
    for (id, room) in zone.map.rooms.iter().enumerate() {
        let floor = inside(&room.floor, zone.map.bounds).into_iter();
        let mut standing: Vec<Run> = floor.flat_map(|run| nav.router(walker).grid().runs_along(run)).collect();
        standing.retain(|run| {
            let region = walks.region_at(run.start());
            region.is_some_and(|region| starts.iter().any(|&start| walks.are_joined(region, start)))
        });
        if standing.is_empty() || !progress.reaches(zone.id, id) {
            warnings.push(format!("room \"{}\" cannot be reached from the start", room.name));
        } else if room.kind == RoomKind::Dynamic {
            let nooks = nooks(nav.router(largest), &mut crowd, &standing);
            warnings.extend(distinct(nooks.into_iter()).into_iter().map(|at| {
                let (name, at) = (&room.name, place(at));
                format!(
                    "in \"{name}\" at {at}, the largest body cannot reach the astronaut in a nook, which stops births"
                )
            }));
        }
        warnings.extend(touching_rooms(&zone.map, id));
    }
    for (name, role) in tuning.scheduled_roles() {
        let gaps = distinct(tight_gaps(nav.space(), role.radius).into_iter());
        warnings.extend(gaps.into_iter().map(|at| {
            format!("the gap at {} is so near the width of `{name}` that routes may go either way", place(at))
        }));
    }
    for door in &zone.map.doors {
        let is_blocked = || nav.space().nearest_fit(walker, zone.arrival(Some(door)), 1.0).is_none();
        let fault = match door.state {
            DoorState::Locked if !progress.has_key_to(door) => "is locked, and no key to it can be found",
            _ if progress.waits_for_ever(zone, door) => {
                "waits for its zone's clock, and no room that runs it can be reached"
            }
            _ if door.to.is_some() && is_blocked() => "leads to another zone, and furniture stands in front of it",
            _ => continue,
        };
        warnings.push(format!("door \"{}\" {fault}", door.name));
    }
    warnings
}

fn place(at: Vec2) -> String {
    format!("{:.1},{:.1}", at.x, at.y)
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

/// A place in each patch where the largest body cannot touch the astronaut, or can only from a pocket that is sealed
/// off from the room's open floor.
fn nooks(largest: Router, crowd: &mut Regions, standing: &[Run]) -> Vec<Vec2> {
    let reach = largest.space().touching_distance(largest.footprint());
    let bounds = standing.iter().map(|run| run.bounds()).fold(Bounds::of([]), Bounds::union).grown(reach + 1.0);
    let mut areas: BTreeMap<RegionId, i32> = BTreeMap::new();
    for run in standing.iter().flat_map(|&run| largest.grid().runs_along(run)) {
        *areas.entry(crowd.region_at(run.start()).unwrap_or_default()).or_default() += run.end - run.first;
    }
    let mut nooks = Grid::of(bounds, standing.iter().copied());
    if let Some((open, _)) = areas.into_iter().max_by_key(|&(_, area)| area) {
        let is_open = |run: &Run| crowd.region_at(run.start()).is_some_and(|region| crowd.are_joined(region, open));
        let open_floor = Grid::of(bounds, largest.grid().runs_over(bounds).filter(is_open));
        // Any nearer, and the two footprints overlap, which leaves no room for a wall between them.
        let overlap = largest.footprint().radius + largest.space().zone().tuning.astronaut.radius;
        let is_nook = |cell: &Cell| {
            let is_in_reach = open_floor.reaches(*cell, reach + 1.0);
            !is_in_reach || !largest.touching_spots(center_of(*cell)).iter().any(|&spot| crowd.leads_to(spot, open))
        };
        let doubtful = standing.iter().flat_map(|&run| open_floor.beyond_reach(run, overlap));
        nooks = Grid::of(bounds, doubtful.filter(is_nook).map(Run::of));
    }
    nooks.into_regions().iter().map(|patch| center_of(patch[0].start())).collect()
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
