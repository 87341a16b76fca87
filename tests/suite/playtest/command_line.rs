//! `sim`, `export`, `import` and `route`, run as a user runs them.

use crate::harness::*;
use serde_json::Value;
use threat::playtest::SavedBuild;
use threat::zone::{MAP_FILE, TUNING_FILE, ZoneFiles};

fn summary(desk: &Desk, words: &str) -> Value {
    serde_json::from_str(&desk.run(&format!("sim --json {words}")).succeeds()).unwrap()
}

#[test]
fn sim_defaults_to_seed_1_kite_and_900_seconds() {
    let desk = Desk::new();
    let hash = |words: &str| summary(&desk, &format!("--zone zone --seconds 10 {words}"))["hash"].clone();
    assert_eq!(hash(""), hash("--seed 1 --bot kite"));
    assert_ne!(hash(""), hash("--seed 2"));
    assert_eq!(summary(&desk, "--zone zone --bot stationary --invulnerable --at 65,14")["seconds"], 900.0);
}

#[test]
fn sim_prints_a_summary_and_leaves_the_players_data_alone() {
    let desk = Desk::new();
    assert_mentions(&desk.run("sim --seconds 1").succeeds(), &["ended", "kills", "hash"]);
    assert!(!desk.path("data").exists());
}

#[test]
fn a_save_and_a_load_give_the_events_and_hash_of_one_run() {
    let desk = Desk::new();
    for bot in ["stationary", "kite", "tour"] {
        // Too slow to finish its tour, which would end the departure.
        let trial = format!("--bot {bot} --sample 1 --invulnerable --aspect 4:3 --set astronaut.speed=1");
        let whole = desk.log(&format!("{trial} --seconds 40"));
        let first = desk.log(&format!("{trial} --seconds 17.25 --save half.json"));
        let second = desk.log(&format!("{trial} --seconds 22.75 --load half.json"));
        // Each log opens with its room and zone, and closes with its end.
        assert_eq!([&first[..first.len() - 1], &second[2..]].concat(), whole, "{bot}");
    }
}

#[test]
fn a_save_keeps_gifts_and_both_switches() {
    let desk = Desk::new();
    desk.log("--bot stationary --give pass --unarmed --invulnerable --seconds 0 --save a.json");
    let end = summary(&desk, "--zone zone --bot stationary --load a.json --seconds 30 --save b.json");
    assert_eq!((&end["hp"], &end["kills"]), (&100.0.into(), &0.into()));
    assert_mentions(&desk.text("b.json"), &["\"pass\""]);
}

#[test]
fn a_save_whose_departure_has_ended_goes_on_to_the_next() {
    let desk = Desk::new();
    assert_eq!(summary(&desk, "--zone zone --bot tour --invulnerable --save a.json")["reason"], "returned");
    let next = summary(&desk, "--zone zone --bot stationary --load a.json --seconds 2");
    assert_eq!((&next["reason"], &next["threat"]), (&"time".into(), &2.0.into()));
}

#[test]
fn loading_a_save_on_other_files_says_so() {
    let desk = Desk::new();
    desk.log("--seconds 1 --save a.json");
    assert_eq!(desk.run("sim --zone zone --load a.json --seconds 1").err, "");
    desk.run("sim --load a.json --seconds 1").fails(0, &["another map or tuning"]);
}

#[test]
fn wrong_usage_exits_2() {
    let desk = Desk::new();
    let wrong = ["--seed x", "--seconds soon", "--at 1", "--threat 7:5", "--bot clever", "--aspect 16", "--set cap"];
    for words in wrong.into_iter().chain(["--sample 1", "--seed 1 --load a", "--fast"]) {
        desk.run(&format!("sim {words}")).fails(2, &[words.split(' ').next().unwrap()]);
    }
    for words in ["fly", "export", "import", "route", "route --radius 0", "route --radius NaN"] {
        desk.run(words).fails(2, &["--help"]);
    }
}

#[test]
fn bad_input_exits_1_and_names_the_cause() {
    let desk = Desk::new();
    desk.log("--seconds 1 --record a.threatrec --save a.json");
    let cases = [
        ("--at -5,-5", "--at: there is no clear floor"),
        ("--give cake", "--give: there is no item `cake`"),
        ("--set director.cap=5001", "director.cap=5001"),
        ("--load gone.json", "gone.json: cannot be read"),
        ("--load a.threatrec", "threat replay"),
        ("--save gone/a.json", "there is no folder gone"),
        ("--record zone", "it is a folder"),
        ("--events gone/log", "cannot be written"),
        ("--load a.json --events ./a.json", "same file"),
        ("--save b --record b", "same file"),
    ];
    for (words, cause) in cases {
        desk.run(&format!("sim --zone zone --seconds 1 {words}")).fails(1, &[cause]);
    }
}

#[test]
fn a_closed_output_gives_one_message_and_loses_nothing() {
    let desk = Desk::new();
    let trial = "sim --zone zone --invulnerable --seconds 20";
    desk.run(&format!("{trial} --save whole.json")).succeeds();
    let logged = format!("{trial} --events - --sample 0.1 --save piped.json --record piped.threatrec");
    for words in [&logged, trial, "check zone", "export copy"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let run = Run::of(desk.threat(words).stdout(writer));
        assert_eq!((run.code, run.err.as_str()), (Some(0), "threat: stopped, because the output was closed\n"));
    }
    assert_eq!(desk.text("piped.json"), desk.text("whole.json"));
    assert_mentions(&desk.run("replay piped.threatrec --verify").succeeds(), &["1200 ticks"]);
    desk.run("check copy").succeeds();
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_names_the_file_and_costs_no_other() {
    let desk = Desk::new();
    desk.run("sim --seconds 5 --events /dev/full --save a.json").fails(1, &["/dev/full: cannot be written"]);
    desk.run("sim --seconds 5 --load a.json --events log --save /dev/full").fails(1, &["/dev/full"]);
    assert_mentions(desk.text("log").lines().last().unwrap(), &["\"end\"", "\"tick\":600"]);
}

#[test]
fn export_writes_the_embedded_zone_and_never_overwrites() {
    let desk = Desk::new();
    desk.run("export new/copy").succeeds();
    assert_eq!(ZoneFiles::read_folder(&desk.path("new/copy")).unwrap(), ZoneFiles::built_in());
    desk.write("mine/tuning.toml", "# mine");
    desk.run("export mine").fails(1, &["tuning.toml already exists"]);
    assert_eq!((desk.text("mine/tuning.toml").as_str(), desk.path("mine/map.tmx").exists()), ("# mine", false));
}

#[test]
fn export_takes_a_recordings_zone_with_its_overrides_and_templates() {
    let desk = Desk::with_zone(&[hall(), vec![r#"<object template="../R&amp;D/seat.tx"/>"#.into()]].concat(), TUNING);
    desk.write("R&D/seat.tx", r#"<template><object type="furniture" width="9" height="9"/></template>"#);
    let recorded = summary(&desk, "--zone zone --seconds 8 --set director.cap=3 --record a.threatrec");
    std::fs::remove_dir_all(desk.path("R&D")).unwrap();
    desk.run("export copy --from a.threatrec").succeeds();
    assert_eq!(desk.text("copy/tuning.toml"), edited(TUNING, "cap = 40", "cap = 3"));
    assert_eq!(summary(&desk, "--zone copy --seconds 8")["hash"], recorded["hash"]);
    assert!(!desk.path("R&D").exists());
}

#[test]
fn export_takes_a_saved_builds_zone_and_nothing_else_from_it() {
    let (desk, mut zone) = (Desk::new(), hall_files());
    zone.insert("../stray.txt", b"no part of a zone".into()).unwrap();
    let json = SavedBuild { label: "</script> B".into(), zone }.to_script_text();
    desk.write("b.html", format!(r#"<script id="saved-build" type="application/json">{json}</script>"#));
    assert_eq!(desk.run("export copy --from b.html").succeeds().lines().count(), 2);
    for name in [MAP_FILE, TUNING_FILE] {
        assert_eq!(desk.text(&format!("copy/{name}")), desk.text(&format!("zone/{name}")));
    }
    desk.run("export other --from zone/map.tmx").fails(1, &["map.tmx", "neither"]);
}

#[test]
fn import_keeps_each_save_that_it_replaces_and_refuses_what_is_no_save() {
    let desk = Desk::new();
    for seed in 1..=3 {
        desk.log(&format!("--seed {seed} --seconds 1 --save {seed}.json"));
        desk.run(&format!("import {seed}.json")).succeeds();
    }
    desk.write("cut.json", &desk.text("1.json")[..200]);
    desk.run("import cut.json").fails(1, &["cut.json", "damaged"]);
    assert_eq!(desk.text("data/save.json"), desk.text("3.json"));
    let stored = std::fs::read_dir(desk.path("data")).unwrap().map(|file| std::fs::read(file.unwrap().path()).unwrap());
    let stored: Vec<_> = stored.collect();
    assert!(stored.contains(&desk.bytes("1.json")) && stored.contains(&desk.bytes("2.json")));
}

#[test]
fn route_answers_each_line_with_no_30_metre_bound() {
    let asked = "\u{feff}2 30 58 30\r\n\n5\t15  19 15\n12 15 30 20\n30 20 65 14\n30 20 1e30 0\n";
    let out = Desk::new().feed("route --zone zone --radius 0.5", asked).succeeds();
    let lines: Vec<&str> = out.lines().collect();
    assert_eq!((lines[0], &lines[2..]), ("56.000", &["none"; 3][..]));
    // Two tangents of 7.053 m, two arcs of 0.428 m and the crate's 4 m side.
    assert!((18.9..19.5).contains(&lines[1].parse::<f32>().unwrap()), "{out}");
}

#[test]
fn route_names_a_line_that_is_not_four_numbers() {
    for line in ["1 2 3", "1,5 2 3 4", "1 2 3 NaN"] {
        Desk::new().feed("route --zone zone --radius 0.5", &format!("5 5 6 5\n{line}\n")).fails(1, &["line 2", line]);
    }
}

#[test]
fn an_option_that_another_would_cancel_is_refused() {
    let desk = Desk::new();
    for (words, cause) in [
        ("sim --zone zone --zone other", "--zone: it is given twice"),
        ("play --seed 1 --seed 2", "--seed: it is given twice"),
        ("sim --bot kite --bot tour", "--bot: it is given twice"),
        ("sim --set director.cap=1 --set director.cap=2", "would replace `director.cap=1`"),
        ("sim --set schedule.0.roles.slow=1 --set schedule.0.roles={quick=1}", "would replace"),
        ("report -o r.csv --zone zone --zone zone", "twice"),
        ("report -o r.csv --vary director.cap=1,2 --vary director.cap=3,4", "`director.cap` twice"),
        ("report -o r.csv --set director.cap=9 --vary director.cap=3,4", "would replace `director.cap=9`"),
    ] {
        desk.run(words).fails(2, &[cause]);
    }
    assert_mentions(&desk.run("sim --seconds 1 --json --events -").err, &[r#"{"reason":"time""#]);
    desk.write("old.json", std::fs::read(fixture("save-no-threat.json")).unwrap());
    desk.run("sim --load old.json --threat 3:00").fails(1, &["--threat", "no clock"]);
}
