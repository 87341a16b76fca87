//! Settings that are legal, but do nothing or switch the crowd off. `nav::survey` looks over the floor itself.

mod enemies;
mod grades;

use super::tuning::{MAX_SHOTS, QUICKEST_INTERVAL};
use super::{Arrival, Door, DoorState, Item, ItemKind, MAP_FILE, Map, Placed, TUNING_FILE};
use super::{ClockPolicy, RevisitPolicy, STARTING_ZONE, Tuning, Zone, ZoneSet, path_in};
use crate::geometry::{TICKS_PER_SECOND, clock_text, vec2};
use enemies::{of_behaviours, of_rushes};
use grades::of_grades;

impl ZoneSet {
    /// Each with the path of its file. One that a linked zone only inherits is given once.
    pub fn warnings(&self) -> Vec<(String, String)> {
        let (built_in, mut warnings) = (Tuning::built_in(), Vec::new());
        let of_start = self.of_tuning(self.start(), &built_in);
        for zone in self.all() {
            let [map, tuning] = [MAP_FILE, TUNING_FILE].map(|file| path_in(&zone.folder, file));
            warnings.extend(of_map(zone).map(|warning| (map.clone(), warning)));
            warnings.extend(zone.map.painting.warnings.iter().map(|warning| (map.clone(), warning.clone())));
            let missing = "this picture is missing or is no PNG, so the built-in look stands in";
            warnings
                .extend(zone.missing_pictures().into_iter().map(|path| (path_in(&zone.folder, path), missing.into())));
            let own = self.of_tuning(zone, &built_in).into_iter();
            let own = own.filter(|warning| zone.id == STARTING_ZONE || !of_start.contains(warning));
            warnings.extend(own.map(|warning| (tuning.clone(), warning)));
        }
        warnings
    }

    fn of_tuning(&self, zone: &Zone, built_in: &Tuning) -> Vec<String> {
        let tuning = &zone.tuning;
        let mut warnings = Vec::from_iter(
            why_no_births(tuning)
                .map(|cause| format!("nothing can be born around an astronaut in the middle of a 16:9 view: {cause}")),
        );
        warnings.extend(unplayed_rows(tuning));
        warnings.extend(hurried_rows(tuning));
        warnings.extend(idle_experiments(tuning, built_in));
        warnings.extend(short_oxygen(tuning));
        warnings.extend(no_place_for_chests(tuning));
        warnings.extend(idle_roles(zone, self, built_in));
        warnings.extend(of_behaviours(zone));
        warnings.extend(of_rushes(tuning));
        warnings.extend(of_grades(zone, self));
        warnings.extend(idle_policies(zone, self));
        for name in &zone.own_items {
            let idle = idle_item_key(&tuning.items[name], tuning);
            warnings.extend(idle.map(|(key, cause)| format!("items.{name}.{key} {cause}")));
        }
        warnings
    }
}

fn why_no_births(tuning: &Tuning) -> Option<String> {
    let (director, half_view) = (&tuning.director, vec2(tuning.camera.width, tuning.camera.height) / 2.0);
    let played = || tuning.schedule.iter().filter(|row| row.start < director.repeat_at);
    if director.cap == 0 {
        return Some("director.cap is 0".into());
    } else if played().all(|row| row.target == 0 || row.rate == 0.0) {
        return Some("every row of the schedule has a `target` or a `rate` of 0".into());
    } else if director.first_opportunity >= tuning.astronaut.oxygen {
        return Some("director.first_opportunity comes after astronaut.oxygen has run out".into());
    }
    let unseen = half_view.min_element() + director.margin;
    let too_short = |key: &str, route: f32, nearest: f32| {
        let cause = if nearest > director.min_distance {
            format!("the nearest unseen floor is {nearest} m away, by the camera's size and director.margin")
        } else {
            format!("director.min_distance is {} m", director.min_distance)
        };
        (route <= nearest.max(director.min_distance)).then(|| format!("director.{key} is {route} m, but {cause}"))
    };
    let too_near = |what: &str, furthest: f32| {
        (furthest <= director.min_distance).then(|| format!("all of {what} is within director.min_distance"))
    };
    let offscreen = (director.band <= 0.04)
        .then(|| format!("director.band is {} m, which leaves no floor to search", director.band))
        .or_else(|| too_short("nearby", director.nearby, unseen))
        .or_else(|| too_near("the search band", (half_view + director.margin).length() + director.band));
    let experiment = match director.arrival {
        Arrival::Offscreen => return offscreen,
        Arrival::Signalled => {
            too_short("nearby", director.nearby, 0.0).or_else(|| too_near("the view", half_view.length()))
        }
        Arrival::Distant => too_short("distant_route", director.distant_route, unseen),
    };
    experiment.filter(|_| director.arrival_always || offscreen.is_some())
}

fn unplayed_rows(tuning: &Tuning) -> impl Iterator<Item = String> {
    let repeat_at = tuning.director.repeat_at;
    tuning.schedule.iter().enumerate().filter(move |(_, row)| row.start >= repeat_at).map(move |(index, row)| {
        let (start, repeat_at) = (clock_text(row.start), clock_text(repeat_at));
        format!("schedule.{index} ({start}) is never played, because director.repeat_at is {repeat_at}")
    })
}

fn idle_experiments(tuning: &Tuning, built_in: &Tuning) -> impl Iterator<Item = String> {
    let (own, usual) = (&tuning.director, &built_in.director);
    let settings = [
        ("arrival_always", own.arrival_always && own.arrival == Arrival::Offscreen, "\"signalled\" or \"distant\""),
        ("signal_time", own.signal_time != usual.signal_time && own.arrival != Arrival::Signalled, "\"signalled\""),
        ("distant_route", own.distant_route != usual.distant_route && own.arrival != Arrival::Distant, "\"distant\""),
    ];
    let idle = settings.into_iter().filter(|&(_, is_idle, _)| is_idle);
    idle.map(|(key, _, arrival)| format!("director.{key} does nothing unless director.arrival is {arrival}"))
}

/// Starts that were meant as minutes.
fn hurried_rows(tuning: &Tuning) -> Option<String> {
    let (rows, round) = (&tuning.schedule, tuning.director.repeat_at);
    let last = rows.last().filter(|last| rows.len() >= 3 && last.start < round / 40)?.start;
    let (last, round) = (clock_text(last), clock_text(round));
    Some(format!(
        "every row of the schedule starts by {last}, and it lasts {round}; a bare number is seconds, and 7:00 is seven minutes"
    ))
}

fn short_oxygen(tuning: &Tuning) -> Option<String> {
    let (oxygen, low) = (tuning.astronaut.oxygen, tuning.astronaut.low_oxygen);
    (oxygen <= low).then(|| {
        format!(
            "astronaut.oxygen is {}, and no more than low_oxygen ({}); a bare number is seconds, so write minutes as \"20:00\"",
            clock_text(oxygen),
            clock_text(low)
        )
    })
}

fn no_place_for_chests(tuning: &Tuning) -> Option<String> {
    let (farthest, touching) =
        (tuning.chests.farthest, tuning.astronaut.radius + tuning.chests.size().min_element() / 2.0);
    (farthest <= touching)
        .then(|| format!("no chest can land: at chests.farthest ({farthest} m) it would be on the astronaut"))
}

fn idle_policies(zone: &Zone, zones: &ZoneSet) -> impl Iterator<Item = String> {
    let is_entered = zones.all().iter().flat_map(|other| &other.map.doors).any(|door| door.to == Some(zone.id));
    let own = &zone.tuning.zone;
    let policies = [("clock", own.clock != ClockPolicy::Resume), ("revisit", own.revisit != RevisitPolicy::Keep)];
    let idle = policies.into_iter().filter(move |&(_, is_set)| is_set && !is_entered);
    idle.map(|(key, _)| format!("zone.{key} does nothing, because no door leads to this zone"))
}

fn idle_roles<'a>(zone: &'a Zone, zones: &'a ZoneSet, built_in: &'a Tuning) -> impl Iterator<Item = String> {
    let tunings = || zones.all().iter().map(|zone| &zone.tuning);
    let is_scheduled = move |name| tunings().flat_map(Tuning::dynamic_roles).any(|(scheduled, _)| scheduled == name);
    zone.tuning.roles.iter().filter(move |&(name, _)| !is_scheduled(name)).filter_map(|(name, role)| {
        let is_on_map = zones.all().iter().any(|zone| zone.static_roles().contains_key(name));
        let usual = built_in.roles.get(name);
        if !is_on_map && usual.is_none() {
            Some(format!(
                "roles.{name} never appears; give it a weight in a row or a rush, or put an `enemy` on the map"
            ))
        } else if is_on_map && role.push != usual.map_or(0.0, |usual| usual.push) {
            Some(format!("roles.{name}.push does nothing, because a static enemy is never pushed"))
        } else {
            None
        }
    })
}

fn idle_item_key(item: &Item, tuning: &Tuning) -> Option<(&'static str, String)> {
    let usual = Item::default();
    let best_bonus = tuning.items.values().map(|module| module.fire_rate_bonus).fold(0.0, f32::max);
    let interval = item.interval(best_bonus * tuning.astronaut.modules as f32);
    let in_flight = item.count as f32 * (item.range / item.shot_speed) * TICKS_PER_SECOND as f32 / interval;
    Some(match item.kind {
        ItemKind::Gun if item.spread > 0.0 && item.count == 1 => ("spread", "does nothing while `count` is 1".into()),
        ItemKind::Arc if item.jump != usual.jump && item.hits == 1 => ("jump", "does nothing while `hits` is 1".into()),
        ItemKind::Consumable if item.range == 0.0 && (item.shove > 0.0 || item.stun > 0) => {
            (if item.shove > 0.0 { "shove" } else { "stun" }, "does nothing without a `range`".into())
        }
        ItemKind::Consumable if item.range > 0.0 && item.shove == 0.0 && item.stun == 0 => {
            ("range", "does nothing without a `shove` or a `stun`".into())
        }
        ItemKind::Gun if in_flight * tuning.astronaut.mounts as f32 > MAX_SHOTS as f32 => {
            ("every", format!("may not be kept up: guns hold their fire while {MAX_SHOTS} shots are in flight"))
        }
        kind if kind.is_weapon() && interval <= QUICKEST_INTERVAL => {
            ("every", "may not be kept up: with modules it would pass the limit of 480 a second".into())
        }
        _ => return None,
    })
}

fn of_map(zone: &Zone) -> impl Iterator<Item = String> {
    let map = &zone.map;
    let doors = map.doors.iter().filter_map(|door| Some(format!("door \"{}\" {}", door.name, idle_door(door, map)?)));
    let is_unguarded = |chest: &&Placed| map.room_at(chest.at).is_none_or(|room| !map.has_guards(room));
    let chests = map.chests.iter().filter(|chest| chest.is_guarded).filter(is_unguarded);
    let chests = chests.map(|chest| format!("the chest with `{}` is `guarded`, but its room has no enemy", chest.what));
    let is_dead_end = map.shuttle.is_none() && map.doors.iter().all(|door| door.to.is_none());
    let dead_end = is_dead_end.then(|| "there is no way out of this zone; add a shuttle, or a door with `to`".into());
    doors.chain(chests).chain(dead_end)
}

fn idle_door(door: &Door, map: &Map) -> Option<&'static str> {
    Some(match door.state {
        DoorState::Unbuilt if door.closable => "is unbuilt, so `closable` does nothing",
        DoorState::Unbuilt if door.is_guarded || door.not_before > 0 => "is unbuilt, so it never opens",
        _ if door.to.is_some() && door.closable => "leads to another zone, so `closable` does nothing",
        state if state != DoorState::Locked && door.key.is_some() => {
            "has a `key`, which does nothing unless its state is `locked`"
        }
        _ if door.is_guarded && !door.rooms.iter().any(|&room| map.has_guards(room)) => {
            "is `guarded`, but it touches no room with an enemy"
        }
        _ => return None,
    })
}
