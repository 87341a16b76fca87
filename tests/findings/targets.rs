//! Whole first departures, by skill, by minute and by room.

use crate::bench::*;
use std::collections::BTreeMap;
use threat::geometry::vec2;
use threat::playtest::Second;
use threat::sim::Ending;
use threat::zone::{Zone, ZoneSet};

type Runs = Vec<Vec<Second>>;

pub fn print(bench: &Bench) {
    let zones = bench.zones();
    let all = PEOPLE.map(|bot| bench.each(&zones, |sim| play(bot, sim, 1800.0)));
    outcomes(&all);
    for zone in zones.all() {
        by_minute(&all, zone);
    }
    by_room(&all, &zones);
    let mut sources: BTreeMap<&str, f32> = BTreeMap::new();
    for (source, lost) in all[1].iter().flatten().flat_map(|second| &second.damage) {
        *sources.entry(source).or_default() += lost / all[1].len() as f32;
    }
    heading("`regular`", sources.keys());
    row("Damage a departure", sources.into_values());
}

fn is_in_baggage(second: &Second) -> bool {
    &*second.zone == "baggage"
}

fn outcomes(all: &[Runs; 3]) {
    let line = |name: &str, measure: &dyn Fn(&Runs) -> f32| row(name, all.iter().map(measure));
    let entered = |runs: &Runs| Vec::from_iter(runs.iter().filter(|run| run.iter().any(is_in_baggage)).cloned());
    let is_home = |run: &Vec<Second>| ending(run) == Some(Ending::Returned);
    let hurt_early = |run: &Vec<Second>, in_crowd: bool| {
        damage(run.iter().filter(|second| second.total_threat() < 2 * MINUTE && (second.is_dynamic || !in_crowd))) > 0.0
    };
    heading("First departures", PEOPLE.map(|bot| format!("`{}`", bot.name())));
    line("Hurt before 2:00 (%)", &|runs| percent(runs, |run| hurt_early(run, false)));
    line("The same, by the crowd (%)", &|runs| percent(runs, |run| hurt_early(run, true)));
    line("Still out and alive at 8:00 (%)", &|runs| {
        percent(runs, |run| run.iter().any(|second| second.threat >= 8 * MINUTE && second.ending.is_none()))
    });
    line("Enter Baggage (%)", &|runs| percent(runs, |run| run.iter().any(is_in_baggage)));
    line("Of those, get home (%)", &|runs| percent(&entered(runs), is_home));
    line("Of those, by the second shuttle (%)", &|runs| {
        percent(&entered(runs), |run| is_home(run) && run.last().is_some_and(is_in_baggage))
    });
    line("Get home at all (%)", &|runs| percent(runs, is_home));
    line("Neither home nor dead after 30:00 (%)", &|runs| percent(runs, |run| ending(run).is_none()));
    for (name, in_baggage) in [("Damage a minute in the Entrance", false), ("Damage a minute in Baggage", true)] {
        line(name, &|runs| damage_a_minute(runs.iter().flatten().filter(|second| is_in_baggage(second) == in_baggage)));
    }
}

/// Static rooms count too, in the minute at which their clock stood.
fn by_minute(all: &[Runs; 3], zone: &Zone) {
    let minutes = 0..zone.tuning.director.repeat_at / MINUTE;
    heading(&format!("{}, minute from", zone.title), minutes.clone().map(|minute| format!("{minute}:00")));
    let of = |runs: &'_ Runs, minute| {
        let is_then = |second: &&Second| second.zone == zone.folder && second.threat / MINUTE == minute;
        Vec::from_iter(runs.iter().flatten().filter(is_then).cloned())
    };
    let in_crowd = |runs, minute| Vec::from_iter(of(runs, minute).into_iter().filter(|second| second.is_dynamic));
    let on_screen = |minute| mean(in_crowd(&all[1], minute).iter().map(|second| second.on_screen as f32));
    row("Bodies on screen, `regular`", minutes.clone().map(on_screen));
    for (bot, runs) in PEOPLE.iter().zip(all) {
        let rates = minutes.clone().map(|minute| damage_a_minute(in_crowd(runs, minute).iter()));
        row(&format!("Damage a minute from the crowd, `{}`", bot.name()), rates);
    }
    let lost = Vec::from_iter((0..minutes.end - 1).map(|minute| damage(&of(&all[1], minute))));
    let total: f32 = lost.iter().sum();
    row("Share of all damage, `regular` (%)", lost.iter().map(|lost| 100.0 * lost / total).chain([f32::NAN]));
}

fn by_room(all: &[Runs; 3], zones: &ZoneSet) {
    let columns = ["Damage a minute", "Deaths"].map(|what| PEOPLE.map(|bot| format!("{what}, `{}`", bot.name())));
    heading("Room", ["Share of the zone's time, `regular` (%)".into()].into_iter().chain(columns.concat()));
    for zone in zones.all() {
        for room in &zone.map.rooms {
            let in_zone = |runs: &'_ Runs| {
                Vec::from_iter(runs.iter().flatten().filter(|second| second.zone == zone.folder).cloned())
            };
            let is_there = |second: &Second| room.floor.contains(vec2(second.at[0] as f32, second.at[1] as f32) / 10.0);
            let there = all.each_ref().map(|runs| Vec::from_iter(in_zone(runs).into_iter().filter(is_there)));
            let rates = there.iter().map(|seconds| damage_a_minute(seconds.iter()));
            let is_death = |second: &&Second| second.ending == Some(Ending::Died);
            let deaths = there.iter().map(|seconds| seconds.iter().filter(is_death).count() as f32);
            if room.kind != threat::zone::RoomKind::Safe {
                row(&room.name, [percent(&in_zone(&all[1]), is_there)].into_iter().chain(rates).chain(deaths));
            }
        }
    }
}
