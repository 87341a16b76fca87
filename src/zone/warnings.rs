//! Settings that are legal, but do nothing or switch the crowd off. `nav::survey` looks over the floor itself.

use super::tuning::{MAX_SHOTS, QUICKEST_INTERVAL};
use super::{Arrival, DoorState, Item, ItemKind, MAP_FILE, Map, TUNING_FILE, Tuning, Zone};
use crate::geometry::{TICKS_PER_SECOND, clock_text, vec2};

impl Zone {
    /// Each with the name of its file.
    pub fn warnings(&self) -> Vec<(&'static str, String)> {
        let (tuning, built_in) = (&self.tuning, Tuning::built_in());
        let mut of_tuning = Vec::from_iter(
            why_no_births(tuning)
                .map(|cause| format!("nothing can be born around an astronaut in the middle of a 16:9 view: {cause}")),
        );
        of_tuning.extend(unplayed_rows(tuning));
        of_tuning.extend(idle_experiments(tuning, &built_in));
        of_tuning.extend(short_oxygen(tuning));
        of_tuning.extend(no_place_for_chests(tuning));
        of_tuning.extend(idle_roles(self, &built_in));
        for (name, item) in &tuning.items {
            of_tuning.extend(idle_item_key(item, tuning).map(|(key, cause)| format!("items.{name}.{key} {cause}")));
        }
        let of_map = idle_door_properties(&self.map).map(|warning| (MAP_FILE, warning));
        of_map.chain(of_tuning.into_iter().map(|warning| (TUNING_FILE, warning))).collect()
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

fn idle_roles<'a>(zone: &'a Zone, built_in: &'a Tuning) -> impl Iterator<Item = String> {
    let is_scheduled = |name| zone.tuning.scheduled_roles().any(|(scheduled, _)| scheduled == name);
    zone.tuning.roles.iter().filter(move |&(name, _)| !is_scheduled(name)).filter_map(|(name, role)| {
        let (is_on_map, usual) = (zone.map.enemies.iter().any(|enemy| enemy.what == *name), built_in.roles.get(name));
        if !is_on_map && usual.is_none() {
            Some(format!("roles.{name} never appears; give it a weight in a row, or put an `enemy` on the map"))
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

fn idle_door_properties(map: &Map) -> impl Iterator<Item = String> {
    map.doors.iter().filter_map(|door| match door.state {
        DoorState::Unbuilt if door.closable => {
            Some(format!("door \"{}\" is unbuilt, so `closable` does nothing", door.name))
        }
        DoorState::Locked => None,
        _ => door
            .key
            .as_ref()
            .map(|_| format!("door \"{}\" has a `key`, which does nothing unless its state is `locked`", door.name)),
    })
}
