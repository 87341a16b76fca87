//! A linked zone's files: where they are found, what they inherit, and the commands that read them.

use crate::harness::*;
use serde_json::Value;
use threat::files::zip;
use threat::zone::{ZoneFiles, ZoneSet};

fn files(annex_tuning: &str) -> ZoneFiles {
    let [home, annex] = ["annex", "entrance"].map(|to| map(&hall_with_door_to(to)));
    ZoneFiles::new(&home, TUNING).with_zone("annex", &annex, annex_tuning)
}

fn refusal(files: ZoneFiles) -> String {
    ZoneSet::load(files).expect_err("it should be refused").to_string()
}

fn summary(desk: &Desk, options: &str) -> Value {
    serde_json::from_str(&desk.run(&format!("sim --json {options}")).succeeds()).unwrap()
}

fn named(files: &ZoneFiles, folder: &str) -> Vec<(String, Vec<u8>)> {
    files.self_contained().into_iter().map(|(name, text)| (format!("{folder}{name}"), text)).collect()
}

#[test]
fn a_linked_zone_is_inside_the_starting_one_or_else_beside_it_in_any_letter_case() {
    let desk = Desk::with_linked_zone();
    let inside = ZoneFiles::read_folder(&desk.path("zone")).unwrap();
    assert_eq!(inside, files(ANNEX_TUNING));
    std::fs::rename(desk.path("zone/annex"), desk.path("Annex")).unwrap();
    assert_eq!(ZoneFiles::read_folder(&desk.path("zone")).unwrap(), inside);
    desk.run("sim --zone zone --events Annex/tuning.toml").fails(1, &["one of this command's inputs"]);
    desk.write("Annex/tuning.toml", "[director]\ncap = -1");
    desk.run("check zone").fails(1, &["zone/../Annex/tuning.toml, line 2", "negative"]);
    desk.write("zone/annex/map.tmx", desk.bytes("Annex/map.tmx"));
    desk.write("zone/annex/tuning.toml", "");
    assert_mentions(&desk.run("check zone").succeeds(), &["linked zone annex is valid"]);
}

#[test]
fn it_takes_the_starting_zone_s_settings_but_not_its_zone_group_and_may_add_roles_and_items() {
    let own =
        "[director]\nnearby = 25\n[roles.small]\nhp = 7\n[items.relic]\nkind = \"key\"\n[zone]\ncards = [\"relic\"]";
    let mut files = files(own);
    for (key, value) in [("zone.clock", "carry"), ("zone.baseline.hp", "3"), ("zones.annex.schedule.1.rate", "2")] {
        files.set(key, value).unwrap();
    }
    let zones = load(files);
    let [home, annex] = [0, 1].map(|id| &zones[id].tuning);
    assert_eq!((annex.director.cap, annex.director.nearby, home.director.nearby), (40, 25.0, 30.0));
    assert_eq!((annex.roles["small"].hp, annex.roles["small"].speed, home.roles["small"].hp), (7.0, 3.0, 15.0));
    assert_eq!([annex, home].map(|tuning| (tuning.schedule.len(), tuning.schedule[1].rate)), [(2, 2.0), (2, 10.0)]);
    assert!(annex.zone.clock != home.zone.clock && home.items.contains_key("relic"));
    assert_eq!((&*zones[1].name, zones[1].title.as_str()), ("annex", "Annex"));
}

#[test]
fn a_door_to_a_missing_zone_is_refused_with_the_file_the_line_and_the_cure() {
    let desk = Desk::with_zone(&hall_with_door_to("anex"), TUNING);
    desk.run("check zone").fails(1, &["zone/map.tmx, line 8", "Way on", "no zone `anex`", "put a folder of that name"]);
    let desk = Desk::with_linked_zone();
    // The starting zone's folder is no second zone.
    desk.write("zone/annex/map.tmx", map(&hall_with_door_to("zone")));
    desk.run("sim --zone zone").fails(1, &["zone/annex/map.tmx, line 8", "no zone `zone`", "one of: entrance, annex"]);
}

#[test]
fn a_zone_s_name_is_its_own_and_its_folder_s() {
    let second = refusal(files("# A copy\n[zone]\nname = \"Entrance\""));
    assert_mentions(&second, &["annex/tuning.toml, line 3", "two zones are called `entrance`", "name = \"annex\""]);
    assert_mentions(&refusal(files("zone.name = \"other\"")), &["line 1", "its folder call this zone `annex`"]);
    assert_mentions(&refusal(files("zone.name = \"a.b\"")), &["line 1", "letters, digits"]);
}

#[test]
fn a_linked_zone_may_repeat_but_not_change_the_astronaut_an_item_or_the_deck() {
    assert!(ZoneSet::load(files(&edited(TUNING, "hp = 100", "hp = 100.0"))).is_ok());
    for (from, to, place, cure) in [
        ("speed = 5", "speed = 6", "line 34, astronaut.speed", "set it in the starting zone"),
        ("range = 7", "range = 8", "line 53, items.popgun.range", "change `popgun` in the starting zone's tuning.toml"),
        ("[\"popgun\", \"popgun\"]", "[\"pass\"]", "line 47, chests.deck", "zone.cards"),
    ] {
        assert_mentions(&refusal(files(&edited(TUNING, from, to))), &["annex/tuning.toml", place, cure]);
    }
    let desk = Desk::with_linked_zone();
    desk.run("sim --zone zone --set zones.annex.items.pistol.damage=1")
        .fails(1, &["set zones.annex.", "may not change"]);
    desk.run("sim --zone zone --set zones.anex.director.cap=1").fails(1, &["no zone `anex`", "entrance, annex"]);
}

#[test]
fn a_door_with_to_touches_one_room_and_is_built() {
    let with = |door: String| refusal(files("").with_zone("", &map(&[hall(), vec![door]].concat()), TUNING));
    assert_mentions(&with(object("door", "", [60.0, 16.5, 1.0, 1.0], "to=annex")), &["line 8", "touches one room"]);
    let outer = |properties| with(object("door", "", [28.0, -1.0, 4.0, 1.0], properties));
    assert_mentions(&outer("to=annex state=unbuilt"), &["line 8", "set its state to `open`"]);
    assert_mentions(&outer("to=entrance"), &["line 8", "the zone that this door is in"]);
    assert_mentions(&outer("to=annex not_before=7:5"), &["line 8", "not_before", "is not a time"]);
}

#[test]
fn thirty_two_zones_load_and_one_more_is_refused() {
    let desk = Desk::with_zone(&hall_with_door_to("z1"), TUNING);
    let link = |zone: u32, to: &str| {
        desk.write(&format!("zone/z{zone}/map.tmx"), map(&hall_with_door_to(to)));
        desk.write(&format!("zone/z{zone}/tuning.toml"), "");
    };
    (1..40).for_each(|zone| link(zone, &format!("z{}", zone + 1)));
    desk.run("check zone").fails(1, &["zone/z31/map.tmx, line 8", "limit of 32 zones"]);
    link(31, "entrance");
    assert_eq!(summary(&desk, "--zone zone --enter z31 --seconds 1")["zone"], "z31");
}

#[test]
fn check_looks_at_every_zone_and_follows_keys_between_them() {
    let desk = Desk::with_linked_zone();
    let locked = edited(&desk.text("zone/map.tmx"), "closed\"/>", "locked\"/><property name=\"key\" value=\"pass\"/>");
    desk.write("zone/map.tmx", locked);
    desk.write("zone/spare/map.tmx", "");
    assert_mentions(&desk.run("check zone").succeeds(), &["no key to it", "zone/spare: no door's `to` leads"]);
    let chest = object("chest", "", [5.0, 5.0, 0.0, 0.0], "item=pass guarded=true");
    desk.write("zone/annex/map.tmx", map(&[hall(), vec![chest]].concat()));
    let out = desk.run("check zone").succeeds();
    assert_mentions(&out, &["zone/annex/map.tmx: there is no way out", "is `guarded`, but its room has no enemy"]);
    assert!(!out.contains("no key to it"), "{out}");
}

#[test]
fn a_trial_enters_a_zone_and_the_log_goes_by_that_zone_s_clock() {
    let desk = Desk::with_linked_zone();
    let log = desk.log("--enter Annex --threat 1:00 --seconds 2 --bot stationary --set zones.annex.director.cap=1");
    assert_eq!((&log[1]["event"], &log[1]["name"], &log[1]["threat"]), (&"zone".into(), &"annex".into(), &60.0.into()));
    assert_eq!(log.iter().filter(|line| line["outcome"] == "spawned").count(), 1);
    let log = desk.log("--bot tour --invulnerable");
    let arrivals = Vec::from_iter(log.iter().filter(|line| line["event"] == "zone"));
    assert_eq!(Vec::from_iter(arrivals.iter().map(|line| &line["name"])), ["entrance", "annex", "entrance"]);
    assert!(arrivals[1]["threat"].as_f64() < Some(0.1) && arrivals[2]["threat"].as_f64() > Some(5.0));
    desk.run("sim --zone zone --enter attic").fails(1, &["--enter", "no zone `attic`", "entrance, annex"]);
}

#[test]
fn a_recording_holds_the_whole_set_and_its_report_keeps_the_zones_apart() {
    let desk = Desk::with_linked_zone();
    desk.run("sim --zone zone --bot tour --invulnerable --set zones.annex.director.cap=7 --record a.threatrec")
        .succeeds();
    std::fs::remove_dir_all(desk.path("zone")).unwrap();
    desk.run("replay a.threatrec --verify").succeeds();
    desk.run("export again --from a.threatrec").succeeds();
    assert_mentions(&desk.text("again/annex/tuning.toml"), &["The Annex", "cap = 7"]);

    let log = desk.run("sim --zone again --bot tour --invulnerable --events -").succeeds();
    let (mut born, mut zone) = (std::collections::BTreeMap::new(), String::new());
    for line in log.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        if line["event"] == "zone" {
            zone = line["name"].as_str().unwrap().into();
        }
        if line["outcome"] == "spawned" {
            *born.entry(zone.clone()).or_insert(0.0) += 1.0;
        }
    }
    assert_eq!(born.len(), 2);
    desk.run("report a.threatrec -o report.json").succeeds();
    let report: Value = serde_json::from_str(&desk.text("report.json")).unwrap();
    for (zone, count) in born {
        let figures =
            report["figures"].as_array().unwrap().iter().filter(|one| one["table"] == "births" && one["zone"] == zone);
        assert_eq!(figures.map(|figure| figure["value"].as_f64().unwrap()).sum::<f64>(), count, "{zone}");
    }
    desk.run("report a.threatrec -o report.html").succeeds();
    assert_mentions(&desk.text("report.html"), &["By zone", ": The Annex</h3>"]);
}

#[test]
fn a_zip_holds_the_zones_inside_or_beside_one_another() {
    let (desk, whole) = (Desk::new(), files(ANNEX_TUNING));
    let beside =
        |(name, bytes): (String, _)| (if name.starts_with("annex/") { name } else { format!("home/{name}") }, bytes);
    for layout in [named(&whole, ""), named(&whole, "port/"), named(&whole, "").into_iter().map(beside).collect()] {
        desk.write("zones.zip", zip(&layout).unwrap());
        assert_eq!(ZoneFiles::read_folder(&desk.path("zones.zip")).unwrap(), whole);
        let dropped = Vec::from_iter(layout.into_iter().map(|(name, bytes)| (format!("zones.zip/{name}"), bytes)));
        assert_eq!(hall_files().with_dropped(&dropped, "").unwrap(), whole);
    }
}

#[test]
fn a_dropped_file_goes_to_the_zone_that_it_names_or_else_to_the_one_in_play() {
    let changed = |dropped: &[(&str, &str)], here: &str| {
        let dropped = Vec::from_iter(dropped.iter().map(|&(name, text)| (name.into(), text.into())));
        let changes = files("").with_dropped(&dropped, here).unwrap().changes_from(&files(""));
        Vec::from_iter(changes.iter().map(|(path, _)| path.to_owned()))
    };
    assert_eq!(changed(&[("tuning (1).toml", ANNEX_TUNING)], ""), ["annex/tuning.toml"]);
    assert_eq!(changed(&[("tuning.toml", "zone.name = \"entrance\"")], "annex"), ["tuning.toml"]);
    assert_eq!(changed(&[("map.tmx", "new")], "annex"), ["annex/map.tmx"]);
    assert_eq!(
        changed(&[("map.tmx", &map(&hall_with_door_to("Entrance")).replace("<map", "<map "))], ""),
        ["annex/map.tmx"]
    );
    assert_eq!(changed(&[("a.zip/annex/map.tmx", "new")], ""), ["annex/map.tmx"]);
    assert_eq!(changed(&[("map.tmx", "new"), ("tuning.toml", "#")], "annex"), ["map.tmx", "tuning.toml"]);
}

#[test]
fn every_value_that_the_panel_lists_in_a_linked_zone_can_be_changed_by_its_key() {
    let files = files("[items.relic]\nkind = \"consumable\"\nheal = 5");
    let settings = files.settings("annex").unwrap();
    for (path, value) in
        [("astronaut.hp", "7"), ("items.popgun.range", "3"), ("items.relic.heal", "9"), ("director.cap", "2")]
    {
        let mut files = files.clone();
        files.set(&settings.iter().find(|setting| setting.path == path).unwrap().key, value).unwrap();
        assert_ne!(load(files.clone()).files.settings("annex").unwrap(), settings);
        assert_eq!(load(files).start().tuning.director.cap, 40);
    }
}
