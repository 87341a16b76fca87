//! No file panics or hangs the game: it is refused with a message, or it plays.

use crate::harness::*;
use flate2::{Compression, read::MultiGzDecoder, write::GzEncoder};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use std::io::{Read, Write};
use std::ops::Range;
use std::sync::{Arc, LazyLock};
use threat::geometry::vec2;
use threat::playtest::{Bot, Driven, Mood, Recording, RecordingError, Replay, Session, Signature, Trial};
use threat::save::{self, Save};
use threat::sim::{Action, Cheat, GearAction, Rack, Sim, Slot};
use threat::zone::{SettingValue, ZoneFiles, ZoneSet};

const NUMBERS: &[&str] = &[
    "0",
    "1",
    "2",
    "7",
    "-1",
    "0.001",
    "0.5",
    "33",
    "600",
    "-400",
    "99999",
    "999999999",
    "4294967295",
    "1e12",
    "1e39",
    "-1e39",
    "1e-40",
    "NaN",
    "null",
];

#[derive(Clone, Debug)]
enum Damage {
    CutShort(Index),
    Byte(Index, u8),
    Drop(Index, usize),
    Repeat(Index, usize),
    /// Leaves the syntax whole, and so reaches furthest.
    Number(Index, &'static str),
}

fn damage() -> impl Strategy<Value = Vec<Damage>> {
    let place = any::<Index>;
    let one = prop_oneof![
        1 => place().prop_map(Damage::CutShort),
        1 => (place(), any::<u8>()).prop_map(|(at, byte)| Damage::Byte(at, byte)),
        1 => (place(), 1..80usize).prop_map(|(at, length)| Damage::Drop(at, length)),
        1 => (place(), 1..80usize).prop_map(|(at, length)| Damage::Repeat(at, length)),
        12 => (place(), select(NUMBERS)).prop_map(|(at, number)| Damage::Number(at, number)),
    ];
    prop::collection::vec(one, 1..4)
}

fn numbers_in(bytes: &[u8]) -> Vec<Range<usize>> {
    let is_numeric = |byte: &u8| byte.is_ascii_digit() || b".-".contains(byte);
    let (mut end, mut found) = (0, Vec::new());
    for run in bytes.chunk_by(|a, b| is_numeric(a) == is_numeric(b)) {
        end += run.len();
        found.extend(run.iter().any(u8::is_ascii_digit).then_some(end - run.len()..end));
    }
    found
}

fn damaged(bytes: impl AsRef<[u8]>, damage: &[Damage]) -> Vec<u8> {
    damage.iter().fold(bytes.as_ref().to_vec(), |mut bytes, damage| {
        let span = |at: &Index, length: usize| {
            let start = at.index(bytes.len() + 1);
            start..bytes.len().min(start.saturating_add(length))
        };
        let (range, new) = match damage {
            Damage::CutShort(at) => (span(at, usize::MAX), Vec::new()),
            Damage::Byte(at, byte) => (span(at, 1), vec![*byte]),
            Damage::Drop(at, length) => (span(at, *length), Vec::new()),
            Damage::Repeat(at, length) => (span(at, *length), bytes[span(at, *length)].repeat(2)),
            Damage::Number(at, number) => {
                let numbers = numbers_in(&bytes);
                (if numbers.is_empty() { 0..0 } else { at.get(&numbers).clone() }, number.as_bytes().into())
            }
        };
        bytes.splice(range, new);
        bytes
    })
}

/// Whatever was let in must play, and leave a save that loads.
fn assert_plays(mut sim: Sim) {
    play(&mut sim, Bot::Kite, 120);
    play(&mut sim, Bot::Tour, 60);
    assert!(sim.astronaut().at.is_finite());
    Save::decode(save::encode(&sim).as_bytes()).map(drop).unwrap();
}

fn assert_refused_or_plays(mut files: ZoneFiles, name: &str, damage: &[Damage], at: &str) {
    let bytes = damaged(files.text(name).unwrap(), damage);
    match files.insert(name, bytes).and_then(|()| ZoneSet::load(files)) {
        Ok(zone) => assert_plays(fight(Arc::new(zone), at)),
        Err(error) => assert!(!error.cause.contains("Tiled's format"), "the cause has no place: {error}"),
    }
}

/// A second before a chest is earned, at this place if it is still floor.
fn fight(zone: Arc<ZoneSet>, at: &str) -> Sim {
    let mut trial = Trial::default();
    trial.set("threat", "7:29").unwrap();
    let at_start = trial.clone();
    trial.set("at", at).unwrap();
    trial.start(zone.clone(), None, 1).or_else(|_| at_start.start(zone, None, 1)).unwrap()
}

static SAVE: LazyLock<String> = LazyLock::new(|| {
    let mut sim = fight(load(hall_files()), "30,20");
    sim.apply(&Action::Cheat(Cheat::SetThreat(28 * 60))).unwrap();
    play(&mut sim, Bot::Stationary, 330);
    save::encode(&sim)
});

static RECORDING: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut session = Session::new(Sim::new(load(hall_files()), 1), Signature::default());
    let actions = [
        Action::Resize(1.5),
        Action::Cheat(Cheat::SetThreat(1700)),
        Action::Cheat(Cheat::CameraAngle(10.0)),
        Action::Cheat(Cheat::Teleport(vec2(35.0, 25.0))),
        Action::Cheat(Cheat::Summon { role: "small".into(), at: vec2(40.0, 25.0) }),
        Action::Gear(GearAction::Move { from: Slot(Rack::Mounts, 0), to: Slot(Rack::Pack, 0) }),
        Action::Tune { key: "director.cap".into(), value: "9".into() },
    ];
    for action in actions {
        session.apply(action).unwrap();
        play(&mut session, Bot::Stationary, 25);
    }
    session.add_note(Mood::Dull, "hm".into());
    session.file()
});

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// A recording of one part, with true lengths and a true checksum around any content.
fn packed(commands: &[u8], json: &[u8]) -> Vec<u8> {
    let lengths = [commands.len() / 5, json.len()].map(|length| (length as u32).to_le_bytes());
    gzip(&[b"threat-recording\x01", lengths.as_flattened(), commands, json].concat())
}

fn assert_refused_or_replays(bytes: &[u8]) {
    let watch = |mut replay: Replay| {
        (0..replay.length()).try_for_each(|_| replay.advance().map(drop))?;
        replay.seek(replay.length() / 2).map(|()| assert_eq!(replay.step(), replay.length() / 2))
    };
    let outcome = Recording::decode(bytes).and_then(Replay::new).and_then(watch);
    assert_ne!(outcome, Err(RecordingError::TooLarge));
}

fn config() -> Config {
    // `PROPTEST_CASES` raises the count for a longer search.
    Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_damaged_map_is_refused_or_plays(damage in damage(), name in select(&["map.tmx", "map.tmx", "templates/wedge.tx"][..])) {
        let mut files = ZoneFiles::read_folder(&fixture("tiled")).unwrap();
        files.insert("tuning.toml", TUNING.into()).unwrap();
        assert_refused_or_plays(files, name, &damage, "14,12");
    }

    #[test]
    fn a_damaged_tuning_is_refused_or_plays(damage in damage()) {
        let mut files = ZoneFiles::built_in();
        files.insert("map.tmx", map(&hall()).into()).unwrap();
        assert_refused_or_plays(files, "tuning.toml", &damage, "30,20");
    }

    #[test]
    fn a_damaged_save_is_refused_or_plays(damage in damage()) {
        if let Ok(save) = Save::decode(&damaged(&*SAVE, &damage)) {
            assert_plays(save.resume(load(hall_files())));
        }
    }

    #[test]
    fn a_damaged_recording_is_refused_or_replays(damage in damage()) {
        let mut bytes = Vec::new();
        MultiGzDecoder::new(&RECORDING[..]).read_to_end(&mut bytes).unwrap();
        let (commands, json) = bytes[25..].split_at(175 * 5);
        assert_refused_or_replays(&damaged(&*RECORDING, &damage));
        assert_refused_or_replays(&gzip(&damaged(&bytes, &damage)));
        assert_refused_or_replays(&packed(commands, &damaged(json, &damage)));
    }
}

#[test]
fn every_number_plays_at_both_ends_of_its_range() {
    let mut played = 0;
    for setting in ZoneFiles::new("", "").settings("").unwrap() {
        let SettingValue::Number { low, high, .. } = setting.value else { continue };
        for value in [low, high] {
            let mut files = ZoneFiles::new(&map(&hall()), "");
            files.set(&setting.path, &value.to_string()).unwrap();
            let Ok(zone) = ZoneSet::load(files) else { continue };
            println!("{} = {value}", setting.path);
            let mut sim = fight(Arc::new(zone), "30,20");
            let summon = Cheat::Summon { role: "slow".into(), at: vec2(33.0, 20.0) };
            sim.apply(&Action::Cheat(summon)).unwrap();
            assert_plays(sim);
            played += 1;
        }
    }
    assert!(played > 100);
}

/// Runs the binary with 512 MB of memory. The time limit only turns a hang into a failure.
#[cfg(target_os = "linux")]
fn run_capped(desk: &Desk, words: &str) -> Run {
    let script = format!("ulimit -v 524288 && exec timeout 60 \"$0\" {words}");
    Run::of(desk.command("sh").args(["-c", &script, env!("CARGO_BIN_EXE_threat")]))
}

#[test]
#[cfg(target_os = "linux")]
fn a_zone_past_the_limits_is_refused_in_little_memory() {
    let with = |extra: &str, count| map(&[hall(), vec![extra.into(); count]].concat());
    let ring: String = (0..1000).map(|i| format!("{},{} ", i, i * i / 1000)).collect();
    let cases = [
        ("map.tmx", with(&furniture([1.0; 4]), 4996), "5000 objects"),
        ("map.tmx", with(r#"<object template="ring.tx"/>"#, 4000), "100000 points"),
        ("map.tmx", with(r#"<object template="huge.tx"/>"#, 4000), "32 KB"),
        ("map.tmx", with(&furniture([0.0, 0.0, 400.0, 400.0]), 4000), "twenty times"),
        ("map.tmx", edited(&with("", 0), "</map>", &"<group>".repeat(200_000)), "nested"),
        ("map.tmx", edited(&with("", 0), "</map>", &"<group/>".repeat(200_000)), "layers"),
        ("map.tmx", " ".repeat((64 << 20) + 1), "64 MB"),
        ("tuning.toml", format!("a = {}", "[".repeat(200_000)), "line 1"),
        ("tuning.toml", format!("a = {}", "{a=".repeat(200_000)), "line 1"),
        ("tuning.toml", format!("{}a = 1", "a.".repeat(200_000)), "line 1"),
        ("tuning.toml", format!("{} = [{}]", "a".repeat(400_000), "1,".repeat(200_000)), "too long"),
        ("tuning.toml", format!("a = [{}]", "1,".repeat(10_000_000)), "1 MB"),
    ];
    for (name, text, cause) in cases {
        let desk = Desk::new();
        desk.write("zone/ring.tx", format!(r#"<template><object><polygon points="{ring}"/></object></template>"#));
        desk.write("zone/huge.tx", format!(r#"<template><object name="{}"/></template>"#, "a".repeat(1 << 20)));
        desk.write(&format!("zone/{name}"), text);
        let run = run_capped(&desk, "check zone");
        assert!(run.err.lines().count() <= 3, "{cause} is one error, and not one for each object: {}", run.err);
        run.fails(1, &["zone/", cause]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_save_or_recording_past_the_limits_is_refused_in_little_memory() {
    let desk = Desk::new();
    desk.write("gigabytes", [RECORDING.clone(), gzip(&vec![0; 8 << 20]).repeat(500)].concat());
    desk.write("crowded", packed(&[], format!("[{}0]", r#"[0,{"second":{}}],"#.repeat(3_000_000)).as_bytes()));
    desk.write("deep", packed(&[], format!(r#"[[0,{{"action":{}"#, "[".repeat(1 << 20)).as_bytes()));
    desk.write("boastful", gzip(b"threat-recording\x01\xff\xff\xff\xff\xff\xff\xff\xff"));
    desk.write("newer", gzip(b"threat-recording\x09"));
    let causes = [
        ("gigabytes", "64 MB"),
        ("crowded", "limit"),
        ("deep", "damaged"),
        ("boastful", "cut short"),
        ("newer", "newer"),
    ];
    for (name, cause) in causes {
        run_capped(&desk, &format!("replay {name} --verify")).fails(1, &[name, cause]);
        run_capped(&desk, &format!("export copy --from {name}")).fails(1, &[name, cause]);
    }
    desk.write("deep.json", "[".repeat(1 << 20));
    run_capped(&desk, "sim --load deep.json").fails(1, &["deep.json"]);
    run_capped(&desk, "import /dev/zero").fails(1, &["64 MB"]);
}
