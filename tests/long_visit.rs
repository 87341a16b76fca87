//! Bots, random keys, gear actions, departures and reloads on the Entrance and among linked zones, with every invariant watched.
//!
//! `THREAT_BOT_HOURS=200 cargo test --release --test long_visit -- --nocapture` plays for longer, on every core.
//! `THREAT_FIRST_SEED` picks other visits, or goes straight to one that failed.

#[macro_use]
mod support;

use rayon::prelude::*;
use std::sync::Arc;
use support::*;
use threat::zone::{ZoneFiles, ZoneSet};

const LONGEST_VISIT_MINUTES: f64 = 20.0;

fn setting(name: &str) -> Option<f64> {
    std::env::var(name).ok().map(|text| text.parse().unwrap_or_else(|_| panic!("{name} must be a number")))
}

/// Returns how many births, counts, crossings and births in groups were judged.
fn visit(zones: Arc<ZoneSet>, seed: u64, minutes: f64) -> [usize; 4] {
    let mut game = Game(Sim::new(zones, seed));
    let (mut player, mut dice, mut watch) = (Player::new(seed), Dice(!seed), Watch::default());
    // Mortal visits depart often. The others reach the late rows and full crowds.
    game.cheat(Cheat::Invulnerable(seed % 2 == 1));
    game.cheat(Cheat::Unarmed(seed % 8 == 3));
    game.cheat(Cheat::SetThreat(ticks(60.0 * (seed % 4 * 2) as f64)));
    for _ in 0..ticks(60.0 * minutes) {
        watch.observe(&mut game, |sim| player.play(sim));
        if dice.one_in(3000) {
            let before = threat::save::encode(&game);
            game.reload();
            let after = threat::save::encode(&game);
            let same = before.bytes().zip(after.bytes()).take_while(|(a, b)| a == b).count();
            let near = |text: &str| text[same.saturating_sub(200)..text.len().min(same + 60)].to_owned();
            assert_eq!(near(&before), near(&after), "seed {seed}: loading changed the state");
        }
    }
    [watch.births, watch.counts, watch.crossings, watch.grouped]
}

fn visits(least: f64, zones: impl Fn(u64) -> Arc<ZoneSet> + Sync) -> [usize; 4] {
    let minutes = setting("THREAT_BOT_HOURS").map_or(3.0 * least, |hours| 60.0 * hours);
    let (first, visits) =
        (setting("THREAT_FIRST_SEED").unwrap_or(0.0) as u64, (minutes / LONGEST_VISIT_MINUTES).ceil().max(least));
    let judged = (first..first + visits as u64).into_par_iter().map(|seed| visit(zones(seed), seed, minutes / visits));
    let judged = judged.reduce(|| [0; 4], |a, b| std::array::from_fn(|index| a[index] + b[index]));
    println!(
        "{:.1} bot-hours in {visits} visits; births, counts, crossings and grouped births judged: {judged:?}",
        minutes / 60.0
    );
    judged
}

#[test]
fn a_long_visit_breaks_no_rule() {
    let [births, counts, ..] = visits(4.0, |_| Arc::new(ZoneSet::built_in()));
    assert!(births > 0 && counts > births);
}

#[test]
fn nor_does_one_that_crosses_zones_at_random() {
    let station = Scenario::busy_station().start(41.0, 3.0);
    let [births, _, crossings, _] =
        visits(6.0, |seed| station.clone().with_neighbours(POLICIES[seed as usize % 6]).zones());
    assert!(births > 0 && crossings > 20);
}

#[test]
fn nor_does_one_with_every_behaviour_and_shape() {
    let mut entrance = ZoneFiles::built_in();
    entrance.insert("tuning.toml", Scenario::wild_station().tuning().into()).unwrap();
    entrance.set("chests.every", "30").unwrap();
    let zones = [Scenario::wild_station().start(41.0, 3.0).zones(), Arc::new(ZoneSet::load(entrance).unwrap())];
    let [births, _, _, grouped] = visits(6.0, |seed| zones[usize::from(seed % 3 == 1)].clone());
    assert!(births > 0 && grouped > 500);
}
