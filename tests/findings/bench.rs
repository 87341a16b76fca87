//! What the studies share: the zones, the seeds, and sums over runs.

use rayon::prelude::*;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use threat::geometry::{Ticks, ticks};
use threat::playtest::{Bot, Second};
use threat::sim::{Action, Cheat, Ending, Sim};
use threat::zone::{MAP_FILE, ZoneFiles, ZoneSet};

pub const PEOPLE: [Bot; 3] = [Bot::Novice, Bot::Regular, Bot::Expert];
pub const MINUTE: Ticks = 3600;

pub struct Bench {
    files: ZoneFiles,
    seeds: Range<u64>,
}

impl Bench {
    pub fn new(first: u64, count: u64, settings: &[String]) -> Result<Self, String> {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("maps/entrance");
        let mut files = ZoneFiles::read_folder(&folder).map_err(|error| error.to_string())?;
        for setting in settings {
            let (key, value) = setting.split_once('=').ok_or("a setting is KEY=VALUE")?;
            files.set(key, value).map_err(|error| error.to_string())?;
        }
        Ok(Self { files, seeds: first..first + count })
    }

    pub fn zones(&self) -> Arc<ZoneSet> {
        Arc::new(ZoneSet::load(self.files.clone()).unwrap())
    }

    /// With these settings, and with timed doors that keep a player waiting for an hour.
    pub fn endless_zones(&self, settings: &[(&str, &str)]) -> Arc<ZoneSet> {
        const TIMED: &str = r#"name="not_before" value=""#;
        let mut files = self.files.clone();
        for (path, map) in self.files.iter().filter(|(path, _)| path.ends_with(MAP_FILE)) {
            let (before, after) = map.split_once(TIMED).expect("each zone has a timed door");
            let endless = format!("{before}{TIMED}60:00\"{}", after.split_once('"').unwrap().1);
            files.insert(path, endless.into()).unwrap();
        }
        settings.iter().for_each(|(key, value)| files.set(key, value).unwrap());
        Arc::new(ZoneSet::load(files).unwrap())
    }

    /// The result of each seed's first departure.
    pub fn each<T: Send>(&self, zones: &Arc<ZoneSet>, play: impl Fn(Sim) -> T + Sync) -> Vec<T> {
        self.seeds.clone().into_par_iter().map(|seed| play(Sim::new(zones.clone(), seed))).collect()
    }
}

pub fn cheat(sim: &mut Sim, cheats: impl IntoIterator<Item = Cheat>) {
    cheats.into_iter().for_each(|cheat| drop(sim.apply(&Action::Cheat(cheat)).unwrap()));
}

pub fn play(bot: Bot, sim: Sim, seconds: f64) -> Vec<Second> {
    Second::of_bot(bot, sim, ticks(seconds))
}

pub fn ending(run: &[Second]) -> Option<Ending> {
    run.iter().find_map(|second| second.ending)
}

pub fn damage<'a>(seconds: impl IntoIterator<Item = &'a Second>) -> f32 {
    seconds.into_iter().flat_map(|second| second.damage.values()).sum::<f32>() + 0.0
}

pub fn damage_a_minute<'a>(seconds: impl Iterator<Item = &'a Second> + Clone) -> f32 {
    60.0 * damage(seconds.clone()) / seconds.count() as f32
}

pub fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

pub fn percent<T>(all: &[T], is_counted: impl Fn(&T) -> bool) -> f32 {
    100.0 * mean(all.iter().map(|one| f32::from(is_counted(one))))
}

pub fn heading(first: &str, cells: impl IntoIterator<Item = impl ToString>) {
    let cells = Vec::from_iter(cells.into_iter().map(|cell| cell.to_string()));
    println!("\n| {first} | {} |\n|{}", cells.join(" | "), "---|".repeat(cells.len() + 1));
}

/// Whole numbers, but tenths under ten.
pub fn row(first: &str, cells: impl IntoIterator<Item = f32>) {
    let cell = |value: f32| match value {
        _ if value.is_nan() => String::new(),
        ..9.95 if value.fract() != 0.0 => format!("{value:.1}"),
        _ => format!("{value:.0}"),
    };
    println!("| {first} | {} |", Vec::from_iter(cells.into_iter().map(cell)).join(" | "));
}
