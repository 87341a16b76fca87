//! The event logs of a few bot runs, so that a change of play is always a decision.
//!
//! After a change that is meant, `THREAT_PIN=1 cargo test pinned_runs` writes the pins again.

use crate::harness::*;
use rayon::prelude::*;
use serde_json::Value;
use std::collections::BTreeMap;

const RUNS: [&str; 9] = [
    "--seed 7 --bot novice --seconds 180",
    "--seed 8 --bot regular --threat 7:30 --at 50,13 --seconds 300 --invulnerable",
    "--seed 9 --bot expert --enter baggage --threat 3:30 --seconds 240 --invulnerable",
    "--seed 1 --seconds 300",
    "--seed 2 --threat 5:30 --at 37,39 --seconds 240 --invulnerable",
    "--seed 3 --bot tour",
    "--seed 4 --bot stationary --at 74,40 --seconds 400 --invulnerable",
    "--seed 5 --zone maps/maintenance --set director.arrival=signalled --seconds 120",
    "--seed 6 --zone maps/maintenance --set director.arrival=distant --seconds 120",
];

/// A line for each minute, with a digest of its events and their counts, so that a difference says where and what.
fn pin(options: &str) -> String {
    let desk = Desk::new();
    let mut command = desk.threat(&format!("sim --events - --sample 5 {options}"));
    let log = Run::of(command.current_dir(env!("CARGO_MANIFEST_DIR"))).succeeds();
    let mut minutes: BTreeMap<u64, (String, BTreeMap<String, u32>)> = BTreeMap::new();
    for line in log.lines() {
        let mut event: Value = serde_json::from_str(line).unwrap();
        // The hash may change with the save's shape while play stays the same, and the others only describe an event.
        event.as_object_mut().unwrap().retain(|key, _| !["hash", "by", "weapon"].contains(&key.as_str()));
        let (text, counts) = minutes.entry(event["tick"].as_u64().unwrap() / 3600).or_default();
        *text += &event.to_string();
        *counts.entry(event.get("outcome").unwrap_or(&event["event"]).as_str().unwrap().into()).or_default() += 1;
    }
    let mut lines = format!("threat sim {options}\n");
    for (minute, (text, counts)) in minutes {
        let counts: Vec<String> = counts.iter().map(|(name, count)| format!("{count} {name}")).collect();
        lines += &format!("  {minute}:00 {:016x} {}\n", xxhash_rust::xxh3::xxh3_64(text.as_bytes()), counts.join(", "));
    }
    lines
}

#[test]
fn the_bots_play_as_pinned() {
    let (played, path) = (RUNS.par_iter().map(|options| pin(options)).collect::<String>(), fixture("pinned-runs.txt"));
    if std::env::var_os("THREAT_PIN").is_some() {
        std::fs::write(&path, &played).unwrap();
    }
    let pinned = std::fs::read_to_string(path).unwrap();
    for (number, (played, pinned)) in (1..).zip(played.lines().zip(pinned.lines())) {
        assert_eq!(played, pinned, "play differs from line {number} of pinned-runs.txt");
    }
    assert_eq!(played.lines().count(), pinned.lines().count());
}
