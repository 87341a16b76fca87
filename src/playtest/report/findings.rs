//! What the runs say about the zones: where people die, which phases hurt or are idle, and where births stop.
//!
//! These describe the runs at hand, and compare no variant with another.

use super::Group;
use super::figure::Finding;
use super::markup::{listed, number};
use super::places::{self, Place};
use super::run::Run;
use crate::geometry::clock_text;
use crate::zone::{RoomKind, Zone};
use std::collections::BTreeSet;

/// More groups than this would push the later findings off the first screen.
const MOST_GROUPS: usize = 3;
const MOST_PLACES: usize = 3;
/// A phase that was played for less than this in all is not judged idle.
const LEAST_MINUTES: f64 = 0.3;
/// So many times the damage of the other phases.
const STANDS_OUT: f64 = 1.5;
const FEW_ON_SCREEN: f64 = 2.5;
const LITTLE_DAMAGE: f64 = 0.5;
/// The share of failed placements at which a room is starved, and the fewest placements to judge that by.
const STARVED: f64 = 0.25;
const FEWEST_PLACEMENTS: u32 = 20;

type Finder = fn(&Group) -> Option<String>;

pub(super) fn of(groups: &[Group]) -> Vec<Finding> {
    let kinds: [(&str, &str, Finder); 6] = [
        ("Deaths", "deaths", deaths),
        ("Lethal", "phases", lethal_phases),
        ("Hurts most", "phases", hardest_phase),
        ("Idle", "phases", idle_phases),
        ("Starved", "starvation", starved_rooms),
        ("Births stopped", "spells", spells),
    ];
    let finding = |(title, section, find): (&'static str, &'static str, Finder)| {
        // Groups of which the same is true share one sentence.
        let mut sentences: Vec<(String, Vec<String>)> = Vec::new();
        for (group, text) in groups.iter().filter_map(|group| Some((group, find(group)?))) {
            match sentences.iter_mut().find(|(known, _)| *known == text) {
                Some((_, names)) => names.push(format!("“{}”", group.name)),
                None => sentences.push((text, vec![format!("“{}”", group.name)])),
            }
        }
        let unnamed: usize = sentences.drain(sentences.len().min(MOST_GROUPS)..).map(|(_, names)| names.len()).sum();
        let told = sentences.into_iter().map(|(text, names)| {
            if names.len() == groups.len() { text } else { format!("{}: {text}", listed(&names)) }
        });
        let text = Vec::from_iter(told.chain((unnamed > 0).then(|| format!("And in {unnamed} more.")))).join("\n");
        (!text.is_empty()).then_some(Finding { title, text, section })
    };
    kinds.into_iter().filter_map(finding).collect()
}

/// With their zones' titles in their names, if more than one zone was played.
fn in_all_zones(group: &Group, of: fn(&Group, &Zone) -> Vec<Place>) -> Vec<Place> {
    let has_several = group.zones_played().count() > 1;
    let named = |zone: &Zone, place: Place| Place {
        name: format!("“{}”{}", place.name, suffix(zone, has_several)),
        ..place
    };
    group.zones_played().flat_map(|zone| of(group, zone).into_iter().map(move |place| named(zone, place))).collect()
}

fn suffix(zone: &Zone, has_several: bool) -> String {
    if has_several { format!(" in {}", zone.title) } else { String::new() }
}

fn deaths(group: &Group) -> Option<String> {
    let (dead, runs) = (group.runs.iter().filter_map(Run::death).count(), group.runs.len());
    if dead == 0 {
        return (!group.is_invulnerable).then(|| "Nobody died.".into());
    }
    let worst =
        |of| in_all_zones(group, of).into_iter().filter(|place| place.deaths > 0).max_by_key(|place| place.deaths);
    let parts = [("room", worst(places::rooms)), ("phase", worst(places::phases))].into_iter();
    let parts = parts.filter_map(|(kind, place)| {
        place.map(|place| format!(" The worst {kind} was {}, with {}.", place.name, place.deaths))
    });
    Some(format!("{dead} of {runs} died.{}", parts.collect::<String>()))
}

/// Those that kill half or more of the runs that reach them.
fn lethal_phases(group: &Group) -> Option<String> {
    let phases = in_all_zones(group, places::phases)
        .into_iter()
        .filter(|phase| phase.deaths >= 2 && 2 * phase.deaths >= phase.runs);
    let told = Vec::from_iter(
        phases
            .take(MOST_PLACES)
            .map(|Place { name, deaths, runs, .. }| format!("{name} killed {deaths} of the {runs} who reached it")),
    );
    (!told.is_empty()).then(|| format!("{}.", told.join("; ")))
}

fn hardest_phase(group: &Group) -> Option<String> {
    let phases = in_all_zones(group, places::phases);
    let damage = |phase: &Place| phase.damage_a_minute.value * phase.minutes;
    let judged =
        phases.iter().filter(|phase| damage(phase) > 0.0 && (phase.minutes >= LEAST_MINUTES || phase.deaths > 0));
    let worst = judged
        .max_by(|a, b| a.damage_a_minute.value.total_cmp(&b.damage_a_minute.value))
        .filter(|_| phases.len() > 1)?;
    let rest = phases.iter().filter(|phase| !std::ptr::eq(*phase, worst));
    let (others, minutes) =
        rest.fold((0.0, 0.0), |(lost, minutes), phase| (lost + damage(phase), minutes + phase.minutes));
    (worst.damage_a_minute.value >= STANDS_OUT * others / minutes).then(|| {
        format!(
            "{}, at {} damage a minute against {} in the others.",
            worst.name,
            number(worst.damage_a_minute.value),
            number(others / minutes)
        )
    })
}

fn idle_phases(group: &Group) -> Option<String> {
    let told = |phase: Place| {
        let (on_screen, damage) =
            (phase.on_screen.filter(|_| phase.minutes >= LEAST_MINUTES)?.value, phase.damage_a_minute.value);
        let is_harmless = damage < LITTLE_DAMAGE && !group.is_invulnerable;
        let harm = if is_harmless { " and does next to no damage" } else { "" };
        (on_screen < FEW_ON_SCREEN || is_harmless)
            .then(|| (on_screen, format!("{} has {} bodies on screen{harm}", phase.name, number(on_screen))))
    };
    let mut idle = Vec::from_iter(in_all_zones(group, places::phases).into_iter().filter_map(told));
    idle.sort_by(|a, b| a.0.total_cmp(&b.0));
    let more = idle.drain(idle.len().min(MOST_PLACES)..).count();
    let told = Vec::from_iter(
        idle.into_iter().map(|(_, text)| text).chain((more > 0).then(|| format!("and {more} more are idle"))),
    );
    (!told.is_empty()).then(|| format!("{}.", told.join("; ")))
}

/// As played or, for a room that nobody stayed in, by the heat map.
fn starved_rooms(group: &Group) -> Option<String> {
    let mut starved = Vec::new();
    for zone in group.zones.all() {
        let played = places::rooms(group, zone);
        for room in zone.map.rooms.iter().filter(|room| room.kind == RoomKind::Dynamic) {
            let tried = played.iter().find(|place| {
                *place.name == *room.name && place.placed.saturating_add(place.failed) >= FEWEST_PLACEMENTS
            });
            let (share, how) = match tried {
                Some(Place { placed, failed, .. }) => {
                    (f64::from(*failed) / (f64::from(*placed) + f64::from(*failed)), "found")
                }
                None => (group.starvation[zone.id].share_failed_in(room), "would find"),
            };
            let name = format!("“{}”{}", room.name, suffix(zone, zone.id != crate::zone::STARTING_ZONE));
            starved.extend(
                (share >= STARVED)
                    .then(|| (share, format!("in {name}, {:.0}% of births {how} no place", 100.0 * share))),
            );
        }
    }
    starved.sort_by(|a, b| b.0.total_cmp(&a.0));
    let more = starved.drain(starved.len().min(MOST_PLACES)..).count();
    let told = Vec::from_iter(
        starved.into_iter().map(|(_, text)| text).chain((more > 0).then(|| format!("and so in {more} more rooms"))),
    )
    .join("; ");
    told.strip_prefix('i').map(|rest| format!("I{rest}."))
}

fn spells(group: &Group) -> Option<String> {
    let spells = places::spells_without_births(group);
    let longest = spells.iter().max_by_key(|spell| spell.seconds)?;
    let runs = BTreeSet::from_iter(spells.iter().map(|spell| &spell.run.about.name)).len();
    let room = longest
        .first
        .room()
        .map_or(String::new(), |room| format!(" in “{}”", group.zones[longest.first.zone].map.rooms[room].name));
    let (count, total, from) = (spells.len(), group.runs.len(), clock_text(longest.first.threat));
    let times = if count == 1 { "Once".into() } else { format!("{count} times") };
    Some(format!("{times}, in {runs} of {total} runs. The longest spell was {} s{room}, from {from}.", longest.seconds))
}
