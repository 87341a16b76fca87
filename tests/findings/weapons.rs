//! The damage that `regular` takes in each part of the game, with one kind of weapon and nothing else.
//!
//! It has two of them where a first departure still has its two pistols, and four anywhere else.

use crate::bench::*;
use threat::geometry::seconds;
use threat::playtest::Bot;
use threat::sim::{Cheat, Sim};
use threat::zone::{RoomKind, STARTING_ZONE, Zone};

/// A row of a schedule, held for a minute, or a static room until it is clear.
struct Trial<'a> {
    name: &'a str,
    zone: &'a Zone,
    room: usize,
    row: Option<usize>,
}

pub fn print(bench: &Bench) {
    let zones = bench.zones();
    let items = &zones.start().tuning.items;
    let is_a_grade = |name| items.values().any(|item| item.better_grades().any(|better| better == name));
    let weapons = Vec::from_iter(items.iter().filter(|(name, item)| item.kind.is_weapon() && !is_a_grade(*name)));
    heading("Damage taken", weapons.iter().map(|(name, _)| name));
    for trial in zones.all().iter().flat_map(|zone| trials(zone)) {
        row(trial.name, weapons.iter().map(|(weapon, _)| run(bench, &trial, weapon)));
    }
}

fn trials(zone: &Zone) -> impl Iterator<Item = Trial<'_>> {
    let rooms = move |kind| (0..zone.map.rooms.len()).filter(move |&room| zone.map.rooms[room].kind == kind);
    let room = rooms(RoomKind::Dynamic).next().unwrap();
    let rows = zone.tuning.schedule.iter().enumerate().map(move |(index, row)| Trial {
        name: &row.name,
        zone,
        room,
        row: Some(index),
    });
    rows.chain(rooms(RoomKind::Static).map(move |room| Trial {
        name: &zone.map.rooms[room].name,
        zone,
        room,
        row: None,
    }))
}

fn run(bench: &Bench, trial: &Trial, weapon: &str) -> f32 {
    let zone = trial.zone;
    let start = zone.tuning.schedule[trial.row.unwrap_or(0)].start;
    let is_early =
        zone.id == STARTING_ZONE && trial.row.map_or(trial.name == "Security Office", |_| start < 2 * MINUTE);
    let mounts = format!("{:?}", vec![weapon; if is_early { 2 } else { 4 }]);
    let key = |key: &str| format!("zones.{}.{key}", zone.name);
    let zones = bench.endless_zones(&[
        ("astronaut.starting_weapons", &mounts),
        ("astronaut.hp", "1e6"),
        (&key("chests.every"), "36000"),
        (&key("director.repeat_from"), &seconds(start).to_string()),
        (&key("director.repeat_at"), &(seconds(start) + 1.0).to_string()),
    ]);
    let room = &zone.map.rooms[trial.room];
    let lost = bench.each(&zones, |mut sim: Sim| {
        let entry = zone.map.doors[room.doors[0]].inside(trial.room, 2.0);
        let keys = zone.map.doors.iter().filter_map(|door| door.key.clone()).map(Cheat::Give);
        cheat(&mut sim, keys.chain([Cheat::Enter(zone.name.clone()), Cheat::Teleport(entry), Cheat::SetThreat(start)]));
        let is_over = |sim: &Sim| match trial.row {
            Some(_) => sim.state().threat() >= start + MINUTE,
            None => !sim.prospect().has_guards(trial.room),
        };
        while !is_over(&sim) && sim.state().departure.ending.is_none() && seconds(sim.state().departure.tick) < 300.0 {
            Bot::Regular.play(&mut sim);
        }
        sim.state().departure.damage.values().sum::<f32>() + 0.0
    });
    mean(lost.into_iter())
}
