//! What a tuning file may hold, beyond its types.

use super::items::QUICKEST_INTERVAL;
use super::text::matches;
use crate::geometry::{TICKS_PER_SECOND, clock_text};
use crate::zone::error::one_of;
use crate::zone::{Item, ItemKind, Name, Tuning, names_picture};
use std::collections::BTreeMap;

const MAX_SPEED: f32 = 60.0;
/// The most bodies in one wave of a rush.
pub const MAX_GROUP: u32 = 1000;
pub const MAX_RADIUS: f32 = 4.0;
/// In flight at once, for each side. More would make a save too large to open.
pub const MAX_SHOTS: usize = 10_000;

pub const ITEM_LOOKS: &[&str] = &[
    "pistol",
    "scattergun",
    "rivet_rifle",
    "arc_welder",
    "flare_launcher",
    "cutting_drones",
    "machine_pistol",
    "impound_cannon",
    "servo_boots",
    "suit_plating",
    "feed_accelerator",
    "medkit",
    "oxygen_canister",
    "pulse_charge",
    "keycard",
    "supply_beacon",
    "nail_driver",
    "twin_nail_driver",
    "foam_sprayer",
    "strap_cutters",
    "powered_cutters",
    "jump_leads",
    "lucky_tag",
    "loader_frame",
    "parcel_mortar",
];

/// A key's path and what is wrong with its value.
pub(in crate::zone) type Fault = (String, String);

/// The first pattern that matches a path gives its range. `*` stands for a name or a row.
const RANGES: &[(&str, f64, f64)] = &[
    ("zone.baseline.hp", 0.01, 100.0),
    ("zone.baseline.*", 0.0, 100.0),
    ("director.cap", 0.0, 5000.0),
    ("director.nearby", 0.0, 2000.0),
    ("director.distant_route", 0.0, 2000.0),
    ("director.min_distance", 0.0, 600.0),
    ("director.band", 0.0, 600.0),
    ("director.margin", 0.0, 600.0),
    ("director.samples", 1.0, 1000.0),
    ("director.ahead_share", 0.0, 1.0),
    ("director.ahead_angle", 0.0, 180.0),
    ("director.fan_angle", 0.0, 60.0),
    ("schedule.*.rate", 0.0, 600.0),
    ("roles.*.radius", 0.1, MAX_RADIUS as f64),
    ("roles.*.hp", 0.001, 1e9),
    ("roles.*.speed", 0.0, MAX_SPEED as f64),
    ("roles.*.push", 0.0, 20.0),
    ("roles.*.*.speed", 0.1, 60.0),
    ("roles.*.volley.shots", 1.0, 200.0),
    ("roles.*.volley.range", 0.0, 100.0),
    ("roles.*.volley.radius", 0.0, 4.0),
    ("roles.*.volley.spread", 0.0, 360.0),
    ("roles.*.keep_away", 0.5, 30.0),
    ("roles.*.burst.radius", 0.1, 20.0),
    ("roles.*.split.count", 1.0, 50.0),
    ("rushes.*.count", 1.0, MAX_GROUP as f64),
    ("rushes.*.times", 1.0, 100.0),
    ("rushes.*.chance", 0.0, 1.0),
    ("rushes.*.warning", 0.0, 30.0),
    ("roles.*.charge.distance", 0.0, 600.0),
    ("combat.swing_reach", 0.0, 20.0),
    ("combat.touch", 0.01, 2.0),
    ("astronaut.radius", 0.1, 2.0),
    ("astronaut.hp", 0.001, 1e9),
    ("astronaut.speed", 0.0, 60.0),
    ("astronaut.shoulder_speed", 0.0, 1.0),
    ("astronaut.reach", 0.0, 20.0),
    ("astronaut.mounts", 0.0, 6.0),
    ("astronaut.modules", 0.0, 6.0),
    ("astronaut.pack", 1.0, 12.0),
    ("camera.width", 4.0, 400.0),
    ("camera.height", 4.0, 400.0),
    ("camera.lead", 0.0, 20.0),
    ("camera.turn_speed", 0.0, 1000.0),
    ("chests.farthest", 0.0, 15.0),
    ("chests.door_clearance", 0.0, 20.0),
    ("chests.rare_or_better", 0.0, 1.0),
    ("chests.extra_rare", 0.0, 1.0),
    ("chests.width", 0.2, 3.0),
    ("chests.height", 0.2, 3.0),
    ("items.*.range", 0.0, 100.0),
    ("items.*.shot_speed", 1.0, 300.0),
    ("items.*.count", 1.0, 64.0),
    ("items.*.hits", 1.0, 1000.0),
    ("items.*.spread", 0.0, 360.0),
    ("items.*.push", 0.0, 20.0),
    ("items.*.shove", 0.0, 20.0),
    ("items.*.blast", 0.0, 100.0),
    ("items.*.jump", 0.0, 100.0),
    ("items.*.blade", 0.0, 20.0),
    ("items.*.orbit_time", 0.1, 1000.0),
    ("items.*.luck", 0.0, 1.0),
    ("items.*.armour", 0.0, 1.0),
    ("items.*.speed_bonus", 0.0, 5.0),
];

pub(super) fn range_of(path: &str) -> (f64, f64) {
    RANGES.iter().find(|(pattern, ..)| matches(pattern, path)).map_or((0.0, 1e9), |&(_, low, high)| (low, high))
}

pub(super) fn check_number(path: &str, number: f64) -> Result<(), Fault> {
    let (low, high) = range_of(path);
    let cause = match number {
        n if !n.is_finite() => "it must be a finite number".into(),
        n if n < 0.0 => format!("{n} is negative; it must be {low} or more"),
        n if n < low => format!("{n} is too small; it must be {low} or more"),
        n if n > high => format!("{n} is over the limit of {high}"),
        _ => return Ok(()),
    };
    Err((path.into(), cause))
}

/// Those that an item of this kind reads.
pub(super) fn keys_of(kind: ItemKind) -> impl Iterator<Item = &'static str> + Clone {
    let own: &[&str] = match kind {
        ItemKind::Gun => {
            &["damage", "every", "range", "push", "stun", "shot_speed", "count", "spread", "hits", "blast"]
        }
        ItemKind::Arc => &["damage", "every", "range", "push", "stun", "hits", "jump"],
        ItemKind::Drones => &["damage", "every", "range", "push", "stun", "count", "blade", "orbit_time"],
        ItemKind::Module => &["speed_bonus", "armour", "fire_rate_bonus", "luck"],
        ItemKind::Consumable => &["heal", "oxygen", "range", "shove", "stun"],
        ItemKind::Key | ItemKind::Beacon => &[],
    };
    ["kind", "name", "about", "look", "unique", "if_rare", "if_extra_rare"].into_iter().chain(own.iter().copied())
}

/// Refuses a key that its item's kind would ignore.
pub(super) fn check_item_key(path: &str, tuning: &Tuning) -> Result<(), Fault> {
    let Some((name, key)) = path.strip_prefix("items.").and_then(|rest| rest.rsplit_once('.')) else { return Ok(()) };
    let Some(item) = tuning.items.get(name) else { return Ok(()) };
    let known = keys_of(item.kind);
    require(known.clone().any(|known| known == key), path, || {
        format!("an item of this `kind` has no `{key}`; set its kind, or {}", one_of(known))
    })
}

/// It is a folder's name, and a part of a key.
pub(super) fn check_zone_name(tuning: &Tuning) -> Result<(), Fault> {
    let is_plain = |name: &String| {
        let is_allowed = |letter: char| letter.is_alphanumeric() || " -_".contains(letter);
        (1..=64).contains(&name.chars().count()) && name.trim() == name && name.chars().all(is_allowed)
    };
    require(tuning.zone.name.as_ref().is_none_or(is_plain), "zone.name", || {
        "a zone's name is up to 64 letters, digits, spaces, - and _; put anything else in `title`".into()
    })
}

pub(super) fn check(tuning: &Tuning) -> Result<(), Fault> {
    check_schedule(tuning)?;
    let Tuning { director, chests, astronaut, .. } = tuning;
    require(director.repeat_from < director.repeat_at, "director.repeat_at", || {
        format!("it must be later than repeat_from ({})", clock_text(director.repeat_from))
    })?;
    require(chests.nearest <= chests.farthest, "chests.nearest", || "it must not be more than `farthest`".into())?;
    for (path, time) in [("chests.every", chests.every), ("chests.retry", chests.retry)] {
        require(time > 0, path, || "it must be at least one tick (0.02 s)".into())?;
    }
    check_splits(tuning)?;
    check_rushes(tuning)?;
    check_items("chests.deck", &chests.deck, 1000, "item", |_| true, tuning)?;
    check_items("zone.cards", &tuning.zone.cards, 100, "item", |_| true, tuning)?;
    for (name, role) in &tuning.roles {
        require(role.speed <= MAX_SPEED, "zone.baseline.speed", || {
            format!("it gives `{name}` a speed of {}, over the limit of {MAX_SPEED}", role.speed)
        })?;
    }
    check_items("astronaut.starting_weapons", &astronaut.starting_weapons, 6, "weapon", ItemKind::is_weapon, tuning)?;
    check_items("astronaut.quick_items", &astronaut.quick_items, 3, "usable item", ItemKind::is_usable, tuning)?;
    require(tuning.roles.len() <= 64, "roles", || "a zone may have at most 64 roles".into())
}

/// The settings that can have no effect, whatever else is changed.
pub(super) fn ignored(tuning: &Tuning) -> Vec<Fault> {
    let mut faults = Vec::new();
    for (name, item) in &tuning.items {
        if let Some(look) = item.look.as_deref().filter(|look| !ITEM_LOOKS.contains(look) && !names_picture(look)) {
            faults.push((format!("items.{name}.look"), format!("there is no look `{look}`; {}", one_of(ITEM_LOOKS))));
        }
        if item.every > 0.0 && item.every * (TICKS_PER_SECOND as f32) < QUICKEST_INTERVAL {
            faults.push((format!("items.{name}.every"), "it is past the limit of 480 shots a second".into()));
        }
    }
    faults
}

fn check_items(
    path: &str,
    items: &[Name],
    most: usize,
    wanted: &str,
    is_wanted: fn(ItemKind) -> bool,
    tuning: &Tuning,
) -> Result<(), Fault> {
    require(items.len() <= most, path, || format!("it may hold at most {most} items"))?;
    let choices = || tuning.items.iter().filter(|(_, item)| is_wanted(item.kind)).map(|(name, _)| name);
    items.iter().enumerate().try_for_each(|(index, item)| {
        require(choices().any(|name| name == item), &format!("{path}.{index}"), || {
            format!("there is no {wanted} `{item}`; {}", one_of(choices()))
        })
    })
}

fn check_schedule(tuning: &Tuning) -> Result<(), Fault> {
    let rows = &tuning.schedule;
    require(!rows.is_empty(), "schedule", || "it needs at least one row".into())?;
    require(rows[0].start == 0, "schedule.0.start", || "the first row must start at \"0:00\"".into())?;
    for (index, row) in rows.iter().enumerate() {
        require(index == 0 || rows[index - 1].start < row.start, &format!("schedule.{index}.start"), || {
            let (this, above) = (clock_text(row.start), clock_text(rows[index - 1].start));
            format!("rows are out of order: {this} is not later than the {above} of the row above")
        })?;
        for role in row.roles.keys() {
            require_role(role, &format!("schedule.{index}.roles.{role}"), tuning)?;
        }
        let path = format!("schedule.{index}{}", if row.roles.is_empty() { "" } else { ".roles" });
        require(row.has_roles() || row.rate == 0.0, &path, || {
            "at least one of its `roles` needs a weight above 0, unless its `rate` is 0".into()
        })?;
    }
    Ok(())
}

fn check_splits(tuning: &Tuning) -> Result<(), Fault> {
    for (name, split) in tuning.roles.iter().filter_map(|(name, role)| Some((name, role.split.as_ref()?))) {
        let path = format!("roles.{name}.split.role");
        require_role(&split.role, &path, tuning)?;
        require(!tuning.with_offspring([&split.role]).contains_key(name), &path, || {
            format!(
                "by way of `{}`, `{name}` splits into itself without end; let the last split into another",
                split.role
            )
        })?;
    }
    Ok(())
}

fn check_rushes(tuning: &Tuning) -> Result<(), Fault> {
    require(tuning.rushes.len() <= 200, "rushes", || "a zone may have at most 200 rushes".into())?;
    for (index, rush) in tuning.rushes.iter().enumerate() {
        let (path, period) = (|key: &str| format!("rushes.{index}.{key}"), tuning.director.period());
        require_role(&rush.role, &path("role"), tuning)?;
        require(rush.warning <= 30 * TICKS_PER_SECOND, &path("warning"), || "it is over the limit of 30 s".into())?;
        require(rush.times == 1 || rush.every > 0, &path("times"), || {
            "first set `every`, the time between them, above 0".into()
        })?;
        require(!rush.repeats(&tuning.director) || rush.span() < period.into(), &path("times"), || {
            format!("the last would come after the rush has begun again, {} later; send fewer", clock_text(period))
        })?;
    }
    Ok(())
}

/// The grades of the items that this zone's own text may have set.
pub(super) fn check_grades(own: &BTreeMap<Name, Item>, all: &BTreeMap<Name, Item>) -> Result<(), Fault> {
    for (name, item) in own {
        for (key, better) in [("if_rare", &item.if_rare), ("if_extra_rare", &item.if_extra_rare)] {
            let Some(better) = better else { continue };
            require(all.contains_key(better), &format!("items.{name}.{key}"), || {
                format!("there is no item `{better}`; {}", one_of(all.keys()))
            })?;
        }
    }
    Ok(())
}

fn require_role(role: &Name, path: &str, tuning: &Tuning) -> Result<(), Fault> {
    require(tuning.roles.contains_key(role), path, || {
        format!("there is no role `{role}`; {}", one_of(tuning.roles.keys()))
    })
}

fn require(holds: bool, path: &str, cause: impl FnOnce() -> String) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err((path.into(), cause())) }
}
