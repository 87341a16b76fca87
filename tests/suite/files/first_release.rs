//! What the first release stored opens whole. That build wrote all of `fixtures/release-1`: never remake those files.

use crate::harness::*;
use serde_json::Value;
use threat::playtest::{Mood, Recording, Replay};
use threat::save::Save;

fn bytes(name: &str) -> Vec<u8> {
    std::fs::read(fixture("release-1").join(name)).unwrap()
}

fn desk_with(name: &str) -> Desk {
    let desk = Desk::new();
    desk.write(name, bytes(name));
    desk
}

fn summary(desk: &Desk, options: &str) -> Value {
    serde_json::from_str(&desk.run(&format!("sim --json {options}")).succeeds()).unwrap()
}

/// Plays every tick, whether or not today's rules take the same course between its saves.
fn watched(name: &str) -> Replay {
    let mut replay = Replay::new(Recording::decode(&bytes(name)).unwrap()).unwrap();
    while replay.step() < replay.length() {
        replay.advance().unwrap();
    }
    replay
}

#[test]
fn a_save_from_the_browser_opens_with_its_fight_and_goes_on() {
    let desk = desk_with("save.json");
    let opened = summary(&desk, "--load save.json --seconds 0");
    assert_eq!([&opened["kills"], &opened["living"], &opened["nearby"]], [609, 101, 101]);
    assert_eq!((opened["threat"].as_f64().unwrap() * 60.0).round(), 26_221.0);
    let later = summary(&desk, "--load save.json --seconds 20");
    assert!(later["kills"].as_u64().unwrap() > 700 && later["opportunities"]["spawned"].as_u64().unwrap() > 100);
}

/// Each value in it, whatever its key is now called and wherever it now stands.
fn values(json: &Value) -> Vec<String> {
    let mut values: Vec<String> = match json {
        Value::Object(fields) => fields.values().flat_map(values).collect(),
        Value::Array(items) => items.iter().flat_map(values).collect(),
        Value::Number(number) => vec![(number.as_f64().unwrap() as f32).to_string()],
        other => vec![other.to_string()],
    };
    values.sort();
    values
}

#[test]
fn migrating_a_save_loses_no_value() {
    for name in ["save.json", "maintenance-save.json"] {
        let mut old = serde_json::from_slice::<Value>(&bytes(name)).unwrap()["state"].take();
        // Only the routes' cache has changed its shape.
        old["pursuit"].take();
        let mut new = serde_json::to_value(Save::decode(&bytes(name)).unwrap().state).unwrap();
        new["visit"]["routes"].take();
        for (part, added) in [("director", "rushes"), ("bodies", "lacks_behaviours")] {
            assert!(new["visit"][part].as_object_mut().unwrap().remove(added).is_some());
        }
        let mut added = values(&new);
        for value in values(&old) {
            added.remove(
                added.iter().position(|other| *other == value).unwrap_or_else(|| panic!("{name}: {value} is lost")),
            );
        }
        assert_eq!(added, ["\"\"".to_owned(), old["director"]["clock"].to_string()], "the zone, and the Threat earned");
    }
}

#[test]
fn a_zone_folder_of_the_first_release_plays_unedited_and_its_save_knows_it() {
    let desk = desk_with("maintenance-save.json");
    let header = Recording::decode(&bytes("maintenance.threatrec")).unwrap().header;
    header.zone.iter().for_each(|(name, text)| desk.write(&format!("deck/{name}"), text));
    let run = desk.run("sim --zone deck --load maintenance-save.json --seconds 5");
    assert_eq!(run.err, "");
    assert_mentions(&run.succeeds(), &["time after 5.0 s"]);
}

#[test]
fn a_recording_keeps_its_notes_its_tester_and_its_live_tuning() {
    let mut replay = watched("tuned.threatrec");
    assert_eq!((replay.length(), replay.sim().tuning().director.cap), (5595, 125));
    assert_eq!(replay.recording().feedback().tester, "Zoë");
    let notes: Vec<_> = replay.recording().notes().map(|(step, note)| (step, note.clone())).collect();
    assert_eq!(
        Vec::from_iter(notes.iter().map(|(_, note)| (note.mood, note.text.as_str()))),
        [
            (Mood::Unfair, "Boxed in by the slow ones"),
            (Mood::Great, "=1+1 <b>Привет</b>"),
            (Mood::Dull, "After the cap went up")
        ]
    );
    for (step, note) in notes {
        replay.seek(step).unwrap();
        assert_eq!((replay.sim().state().threat(), replay.sim().astronaut().at), (note.threat, note.at));
    }
    let desk = desk_with("tuned.threatrec");
    desk.run("report tuned.threatrec -o report.csv").succeeds();
    assert_mentions(&desk.text("report.csv"), &["Zoë", "Boxed in by the slow ones"]);
}

#[test]
fn a_recording_and_a_save_of_a_zone_that_left_settings_out_go_on_in_that_zone() {
    let replay = watched("maintenance.threatrec");
    assert_eq!((replay.length(), replay.sim().tuning().director.cap), (4200, 120));
    let desk = desk_with("maintenance.threatrec");
    desk.write("save.json", bytes("maintenance-save.json"));
    desk.run("export deck --from maintenance.threatrec").succeeds();
    let opened = summary(&desk, "--zone deck --load save.json --seconds 0");
    assert_eq!([&opened["kills"], &opened["living"]], [124, 12]);
    assert_eq!(opened["room"], "Pump Room");
    assert!(summary(&desk, "--zone deck --load save.json --seconds 20")["kills"].as_u64().unwrap() > 124);
}

#[test]
fn a_recording_whose_tuning_held_settings_with_no_effect_still_opens() {
    assert_eq!(watched("ignored-settings.threatrec").length(), 1200);
}

#[test]
fn a_saved_build_gives_its_zone() {
    let desk = desk_with("saved-build.html");
    desk.run("export built --from saved-build.html").succeeds();
    assert_mentions(&desk.text("built/tuning.toml"), &["cap = 125"]);
    assert_mentions(&desk.run("check built").succeeds(), &["is valid"]);
}

#[test]
fn a_saved_boss_gets_its_attacks_from_the_tuning_as_it_did() {
    let sim = Save::decode(&bytes("save.json")).unwrap().resume(std::sync::Arc::new(threat::zone::ZoneSet::built_in()));
    let armed = sim.bodies().enemies().into_iter().filter(|enemy| enemy.charge.is_some() && enemy.volley.is_some());
    assert_eq!(Vec::from_iter(armed.map(|enemy| enemy.body.source())), ["boss".into()]);
}
