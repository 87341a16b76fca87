//! Bots, random keys, gear actions, departures and reloads on the Entrance, with every invariant watched.
//!
//! `THREAT_BOT_HOURS=200 cargo test --release --test long_visit -- --nocapture` plays for longer, on every core.
//! `THREAT_FIRST_SEED` picks other visits, or goes straight to one that failed.

mod support;

use rayon::prelude::*;
use std::sync::Arc;
use support::*;
use threat::zone::Zone;

const LONGEST_VISIT_MINUTES: f64 = 20.0;

fn setting(name: &str) -> Option<f64> {
    std::env::var(name).ok().map(|text| text.parse().unwrap_or_else(|_| panic!("{name} must be a number")))
}

/// Returns how many births and counts were judged.
fn visit(seed: u64, minutes: f64) -> (usize, usize) {
    let mut game = Game(Sim::new(Arc::new(Zone::entrance()), seed));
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
    (watch.births, watch.counts)
}

#[test]
fn a_long_visit_breaks_no_rule() {
    let minutes = setting("THREAT_BOT_HOURS").map_or(12.0, |hours| 60.0 * hours);
    let (first, visits) =
        (setting("THREAT_FIRST_SEED").unwrap_or(0.0) as u64, (minutes / LONGEST_VISIT_MINUTES).ceil().max(4.0));
    let judged = (first..first + visits as u64).into_par_iter().map(|seed| visit(seed, minutes / visits));
    let (births, counts) = judged.reduce(|| (0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
    println!("{:.1} bot-hours in {visits} visits: {births} births and {counts} counts judged", minutes / 60.0);
    assert!(births > 0 && counts > births);
}
