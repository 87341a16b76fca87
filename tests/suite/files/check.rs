//! `threat check`

use crate::harness::*;

fn warnings_with(objects: &[String], tuning: &str) -> Vec<String> {
    let out = Desk::with_zone(objects, tuning).run("check zone").succeeds();
    assert_mentions(&out, &["is valid"]);
    out.lines().filter(|line| line.starts_with("warning: ")).map(String::from).collect()
}

fn warnings(extra: &[String]) -> Vec<String> {
    warnings_with(&[&hall(), extra].concat(), TUNING)
}

#[track_caller]
fn assert_one(warnings: &[String], parts: &[&str]) {
    assert_eq!(warnings.len(), 1, "{warnings:#?}");
    assert_mentions(&warnings[0], parts);
}

fn vault(door_width: f32, door: &str) -> Vec<String> {
    vec![room("Vault", "static", [0.0, 41.0, 8.0, 8.0]), object("door", "Hatch", [2.03, 40.0, door_width, 1.0], door)]
}

/// A dead end against the north wall, this wide and four metres deep.
fn alcove(width: f32) -> [String; 2] {
    [furniture([30.0, 0.0, 1.0, 4.0]), furniture([31.0 + width, 0.0, 1.0, 4.0])]
}

#[test]
fn the_shipped_zone_has_no_warning() {
    let out = Desk::new().run("check").succeeds();
    assert!(out.contains("is valid") && !out.contains("warning"), "{out}");
}

#[test]
fn a_plain_map_has_no_warning() {
    assert_eq!(warnings(&[vault(2.0, "state=closed"), alcove(2.4).into()].concat()), [""; 0]);
}

#[test]
fn a_room_that_cannot_be_reached_is_warned_of() {
    let blocked = [vault(2.0, ""), vec![furniture([0.0, 39.0, 8.0, 1.0])]].concat();
    for extra in [&vault(2.0, "")[..1], &vault(2.0, "state=unbuilt"), &vault(0.6, ""), &blocked] {
        assert_one(&warnings(extra), &["map.tmx", "\"Vault\" cannot be reached"]);
    }
}

#[test]
fn a_door_that_only_just_fits_the_astronaut_still_reaches_its_room() {
    assert_eq!(warnings(&vault(0.8, "")), [""; 0]);
}

#[test]
fn a_locked_room_needs_a_key_outside_it() {
    let with_key_at = |y| {
        let chest = object("chest", "", [5.0, y, 0.0, 0.0], "item=pass");
        warnings(&[vault(2.0, "state=locked key=pass"), vec![chest]].concat()).join("\n")
    };
    assert_eq!(with_key_at(30.0), "");
    assert_mentions(&with_key_at(45.0), &["\"Vault\" cannot be reached", "\"Hatch\" is locked"]);
}

#[test]
fn a_nook_that_the_largest_body_cannot_reach_is_warned_of_once() {
    assert_one(&warnings(&alcove(1.2)), &["\"Hall\" at 31.4,0.4", "nook"]);
}

#[test]
fn a_wide_pocket_behind_a_narrow_gap_is_a_nook() {
    let pen = [furniture([0.0, 30.0, 7.0, 1.0]), furniture([6.0, 31.0, 1.0, 7.8])];
    assert_one(&warnings(&pen), &["\"Hall\"", "nook"]);
}

#[test]
fn a_pocket_that_the_astronaut_cannot_enter_is_no_nook() {
    assert_eq!(warnings(&[furniture([0.0, 30.0, 7.0, 1.0]), furniture([6.0, 31.0, 1.0, 9.0])]), [""; 0]);
}

#[test]
fn a_gap_near_a_bodys_width_is_warned_of() {
    let posts = |gap: f32| warnings(&[furniture([40.0, 30.0, 1.0, 1.0]), furniture([41.0 + gap, 30.0, 1.0, 1.0])]);
    assert_one(&posts(1.9), &["gap at 4", "`large`"]);
    assert_one(&posts(0.7), &["gap at 41.", "`small`"]);
    assert_eq!([posts(1.4), posts(2.3)].concat(), [""; 0]);
}

#[test]
fn rooms_that_touch_are_warned_of() {
    let annex = [room("Annex", "safe", [0.0, 40.0, 8.0, 8.0]), object("door", "", [2.0, 39.5, 3.0, 1.0], "")];
    assert_one(&warnings(&annex), &["\"Hall\" and \"Annex\" touch"]);
}

#[test]
fn a_row_that_the_repeat_never_reaches_is_warned_of() {
    assert_one(&warnings_with(&hall(), &edited(TUNING, "7:00", "9:00")), &["tuning.toml", "schedule.1", "never"]);
}

#[test]
fn a_broken_file_is_named_with_its_place_and_cause_by_every_command() {
    let bad_tuning = Desk::with_zone(&hall(), &edited(TUNING, "cap = 40", "cap = -1"));
    let bad_map = Desk::with_zone(&[room("Hall", "cosy", [0.0, 0.0, 9.0, 9.0])], TUNING);
    for words in ["check zone", "sim --zone zone", "play --zone zone", "route --zone zone --radius 1"] {
        bad_tuning.run(words).fails(1, &["zone", "tuning.toml, line 3, director.cap", "negative"]);
        bad_map.run(words).fails(1, &["zone", "map.tmx, line 3, object 1 \"Hall\"", "`cosy`"]);
    }
}

#[test]
fn a_folder_that_is_no_zone_is_named_with_the_cure() {
    let desk = Desk::new();
    desk.run("check nowhere").fails(1, &["nowhere", "map.tmx", "threat export"]);
    desk.run("check zone/map.tmx").fails(1, &["name the folder"]);
    desk.write("zone/tuning.toml", b"\n# caf\xe9");
    desk.run("check zone").fails(1, &["tuning.toml, line 2", "UTF-8"]);
}

fn warnings_of(settings: &[&str]) -> Vec<String> {
    let mut files = hall_files();
    for (key, value) in settings.iter().filter_map(|setting| setting.split_once('=')) {
        files.set(key, value).unwrap();
    }
    warnings_with(&hall(), files.text("tuning.toml").unwrap())
}

fn births_with(settings: &[&str]) -> usize {
    let options: String = settings.iter().map(|setting| format!(" --set {setting}")).collect();
    let log = Desk::with_zone(&[room("Hall", "dynamic", [0.0, 0.0, 200.0, 200.0]), start(100.0, 100.0)], TUNING)
        .log(&format!("--bot stationary --seconds 15{options}"));
    log.iter().filter(|line| line["outcome"] == "spawned").count()
}

#[test]
fn a_tuning_under_which_nothing_can_be_born_is_warned_of() {
    let cases: [(&[&str], &str); 9] = [
        (&["director.nearby=8"], "director.nearby is 8 m"),
        (&["director.band=0"], "director.band is 0 m"),
        (&["camera.width=64", "camera.height=60"], "the nearest unseen floor is 31.5 m away"),
        (&["director.min_distance=30"], "director.min_distance is 30 m"),
        (&["director.min_distance=25"], "all of the search band"),
        (&["director.cap=0"], "director.cap is 0"),
        (&["schedule.0.rate=0", "schedule.1.target=0"], "every row"),
        (&["director.arrival=signalled", "director.nearby=8"], "director.nearby is 8 m"),
        (&["director.arrival=distant", "director.band=0", "director.distant_route=9"], "director.distant_route is 9 m"),
    ];
    for (settings, cause) in cases {
        assert_one(&warnings_of(settings), &["tuning.toml", "nothing can be born", cause]);
        // The first opportunity falls whatever the rate.
        assert!(births_with(settings) <= usize::from(cause == "every row"), "{settings:?}");
    }
    for settings in [&["director.nearby=11"][..], &["director.band=0", "director.arrival=signalled"]] {
        assert!(warnings_of(settings).is_empty() && births_with(settings) > 5, "{settings:?}");
    }
}

#[test]
fn a_setting_that_another_leaves_with_nothing_to_do_is_warned_of() {
    let cases: [(&[&str], &str); 9] = [
        (&["astronaut.oxygen=20.00"], "write minutes as \"20:00\""),
        (&["director.arrival_always=true"], "director.arrival_always does nothing"),
        (&["director.signal_time=3"], "director.signal_time does nothing"),
        (&["director.distant_route=50"], "director.distant_route does nothing"),
        (&["items.popgun.spread=30"], "items.popgun.spread does nothing"),
        (&["items.arc_welder.hits=1", "items.arc_welder.jump=5"], "items.arc_welder.jump does nothing"),
        (&["items.medkit.shove=3"], "items.medkit.shove does nothing"),
        (&["schedule.0.roles.large=0"], "roles.large never appears"),
        (&["items.popgun.every=0", "items.popgun.count=64", "items.popgun.shot_speed=1"], "10000 shots"),
    ];
    for (settings, cause) in cases {
        assert_one(&warnings_of(settings), &["tuning.toml", cause]);
    }
    assert_one(&warnings(&vault(2.0, "key=pass")), &["\"Hatch\" has a `key`"]);
    let guarded = [&hall()[..], &vault(2.0, ""), &[object("enemy", "", [4.0, 46.0, 0.0, 0.0], "role=guard")]].concat();
    assert_one(&warnings_with(&guarded, &format!("{TUNING}[roles.guard]\npush = 1")), &["roles.guard.push"]);
}

#[test]
fn a_run_warns_of_such_settings_too() {
    let desk = Desk::new();
    for command in ["sim --seconds 1", "report --seeds 1..1 --seconds 1 -o r.csv"] {
        assert_mentions(
            &desk.run(&format!("{command} --set director.band=0")).err,
            &["warning", "nothing can be born"],
        );
        assert_eq!(desk.run(command).err, "");
    }
}
