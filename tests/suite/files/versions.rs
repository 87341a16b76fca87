//! What is stored outlives this build: it borrows nothing, survives a rename, and a later build's is left alone.

use crate::harness::*;
use serde_json::{Value, json};
use std::io::Read;
use std::sync::Arc;
use threat::app::shell::{Home, Intent, Launch, Menu, Output, Screen, Shell};
use threat::playtest::{Bot, Driven, Recording, RecordingKind, RecordingStore, Replay, SavedBuild, Session, Signature};
use threat::save::Storage;
use threat::sim::{Action, Sim};
use threat::zone::{Rename, ZoneFiles};

/// The files as a build would have stored them whose Entrance had these other values.
fn stored_by_another_build(files: &ZoneFiles, changes: &[(&str, &str)]) -> ZoneFiles {
    let mut stored = json!(files);
    let defaults = stored["defaults"].as_str().unwrap().to_owned();
    stored["defaults"] = changes.iter().fold(defaults, |text, (from, to)| edited(&text, from, to)).into();
    serde_json::from_value(stored).unwrap()
}

fn tuned_recording(files: ZoneFiles) -> Recording {
    let mut session = Session::new(Sim::new(load(files), 1), Signature::default());
    play(&mut session, Bot::Kite, 400);
    session.apply(Action::Tune { key: "roles.small.push".into(), value: "2".into() }).unwrap();
    play(&mut session, Bot::Kite, 1000);
    Recording::decode(&session.file()).unwrap()
}

#[test]
fn a_recording_and_its_export_keep_the_defaults_of_the_build_that_made_it() {
    let changes = [
        ("nearby = 30", "nearby = 22"),
        ("start = \"1:00\"", "start = \"0:02\""),
        ("\"medkit\", \"oxygen_canister\", \"pulse_charge\",\n", "\n"),
    ];
    let files = stored_by_another_build(
        &ZoneFiles::new(&map(&hall()), "[roles.small]\nradius = 1\nhp = 1\nspeed = 1\ndamage = 1"),
        &changes,
    );
    assert_ne!(files.fingerprint(), stored_by_another_build(&files, &[("= 22", "= 23")]).fingerprint());
    let desk = Desk::new();
    desk.write("a.threatrec", tuned_recording(files).encode());
    desk.run("replay a.threatrec --verify").succeeds();
    desk.run("export again --from a.threatrec").succeeds();
    let mut replay = Replay::new(Recording::decode(&desk.bytes("a.threatrec")).unwrap()).unwrap();
    replay.seek(replay.length()).unwrap();
    let (exported, recorded) = (load(ZoneFiles::read_folder(&desk.path("again")).unwrap()), replay.sim().tuning());
    assert_eq!((recorded.director.nearby, recorded.schedule[1].start, recorded.chests.deck.len()), (22.0, 120, 9));
    assert_eq!(format!("{:?}", exported.start().tuning), format!("{recorded:?}"));
}

#[test]
fn files_of_the_first_release_get_its_values_and_not_this_build_s() {
    let files: ZoneFiles = serde_json::from_value(json!({ "map.tmx": map(&hall()), "tuning.toml": "" })).unwrap();
    assert_ne!(json!(files)["defaults"], json!(hall_files())["defaults"]);
    let zones = load(files);
    let tuning = &zones.start().tuning;
    assert_eq!((tuning.roles["fragile"].speed, tuning.roles["boss"].hp, tuning.schedule[7].rate), (3.6, 900.0, 20.0));
}

/// A real rename is one such row in `zone/tuning/renames.rs`, which reading a file then applies.
#[test]
fn a_tuning_key_can_be_renamed_without_damaging_a_recording() {
    let mut recording = tuned_recording(hall_files());
    // As if it had been made when `push` was called `knockback`.
    recording.rename(&Rename { path: "roles.*.push", to: "knockback" });
    let mut old = Recording::decode(&recording.encode()).unwrap();
    assert_mentions(&Replay::new(old.clone()).err().unwrap().to_string(), &["damaged", "knockback"]);

    let rename = Rename { path: "roles.*.knockback", to: "push" };
    old.rename(&rename);
    assert_eq!(Replay::new(old).unwrap().verify(), Ok(None));
    assert_eq!(rename.in_key("zones.annex.roles.slow.knockback"), "zones.annex.roles.slow.push");
    assert_eq!(rename.in_key("items.pistol.knockback"), "items.pistol.knockback");
}

fn newer_recording() -> Vec<u8> {
    let mut bytes = Vec::new();
    flate2::read::GzDecoder::new(&tuned_recording(hall_files()).encode()[..]).read_to_end(&mut bytes).unwrap();
    bytes["threat-recording".len()] += 1;
    bytes
}

#[test]
fn each_command_calls_a_newer_file_newer_and_leaves_it_as_it_is() {
    let desk = Desk::new();
    let save = json!({ "format": "threat-save", "version": 3, "state": "of another shape" }).to_string();
    let build = json!({ "version": 3, "zones": [] });
    let page = format!("<script id=\"saved-build\" type=\"application/json\">{build}</script>");
    let files = [("save.json", save.into_bytes()), ("a.threatrec", newer_recording()), ("page.html", page.into())];
    files.iter().for_each(|(name, bytes)| desk.write(name, bytes));
    for command in [
        "sim --load save.json",
        "import save.json",
        "sim --seconds 1 --save save.json",
        "replay a.threatrec --verify",
        "report a.threatrec -o report.html",
        "sim --seconds 1 --record a.threatrec",
        "export out --from a.threatrec",
        "export out --from page.html",
    ] {
        let run = desk.run(command);
        assert!(!run.err.contains("damaged"), "{run:?}");
        run.fails(1, &["from a newer Threat"]);
    }
    assert!(files.iter().all(|(name, bytes)| desk.bytes(name) == *bytes));
}

#[test]
fn a_saved_build_names_its_version() {
    let build = SavedBuild { label: "B".into(), zone: hall_files() };
    assert_eq!(serde_json::from_str::<Value>(&build.to_script_text()).unwrap()["version"], 2);
    assert_eq!(SavedBuild::from_script_text(&build.to_script_text()), Ok(Some(build)));
}

#[test]
fn the_window_leaves_a_newer_build_s_settings_recordings_and_tunings_in_storage() {
    let folder = tempfile::tempdir().unwrap();
    let storage = Arc::new(threat::platform::Folder(folder.path().into()));
    let newer = json!({ "version": 3, "volume": "loud" }).to_string().into_bytes();
    let files =
        [("settings.json", &newer), ("tuning-000001-a.json", &newer), ("000001-trial.threatrec", &newer_recording())];
    files.iter().for_each(|(name, bytes)| storage.write(name, bytes).unwrap());
    let mut store = RecordingStore::new("");
    for _ in 0..7 {
        store.close();
        store.keep(&*storage, &[b"another trial"], RecordingKind::Trial).unwrap();
    }
    while store.make_room(&*storage) {}

    let (zones, storage) = (load(hall_files()), storage.clone());
    let home = Home {
        zones,
        label: String::new(),
        study: None,
        player: "someone".into(),
        storage,
        has_threads: false,
        fresh_seed: || 1,
        local_time: String::new,
    };
    let mut shell = Shell::open(Launch::Player, home.clone());
    let is_told = |output: &Output| format!("{output:?}").contains("from a newer Threat");
    assert!(shell.take_outputs().iter().any(is_told));
    shell.settings.volume = 0.1;
    shell.keep_up(false);
    shell.carry_out(Intent::Open(Menu::Library));
    let Some(Screen::Library(library)) = shell.screen() else { panic!("the library is not shown") };
    let remarks = library.listings.iter().flat_map(|listing| &listing.remarks);
    assert_eq!(remarks.filter(|remark| remark.contains("from a newer Threat")).count(), 2);
    assert!(files.iter().all(|(name, bytes)| home.storage.read(name).unwrap().as_ref() == Some(bytes)));
}
