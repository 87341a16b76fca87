//! Each tuning key, map property and trial option changes what happens.
//!
//! The lists come from the game itself, so a new key fails here until a stage shows what it does. Those that only
//! change the picture or the controls are tried in `browser/settings.test.mjs`.

use crate::harness::{Desk, TUNING, edited, hall, object, room};
use crate::support::*;
use rayon::prelude::*;
use std::sync::Arc;
use threat::playtest::TRIAL_OPTIONS;
use threat::zone::{SettingValue, ZoneFiles, ZoneSet};

const ONLY_SHOWN: [&str; 7] = ["ambience", "name", "about", "look", "corpse_time", "low_oxygen", "turn_speed"];

/// A way of playing in which some settings matter.
struct Stage {
    settings: &'static [(&'static str, &'static str)],
    play: fn(&mut Game, &str) -> Vec<Event>,
}

fn kite(game: &mut Game, seconds: f64) -> Vec<Event> {
    (0..ticks(seconds)).flat_map(|_| Bot::Kite.play(&mut game.0)).collect()
}

fn in_the_crowd(game: &mut Game, _: &str) -> Vec<Event> {
    game.cheat(Cheat::SetThreat(ticks(360.0)));
    game.teleport(30.0, 15.0);
    [game.walk(Vec2::X, 4.0), game.wait(6.0), kite(game, 5.0)].concat()
}

fn stand(game: &mut Game, x: f32, y: f32, seconds: f64) -> Vec<Event> {
    game.teleport(x, y);
    game.wait(seconds)
}

fn leave_them_behind(game: &mut Game, _: &str) -> Vec<Event> {
    game.summon("slow", 90.0, 2.0);
    stand(game, 12.0, 28.0, 35.0)
}

/// From just before a row starts, or the schedule repeats.
fn across_a_change(game: &mut Game, key: &str) -> Vec<Event> {
    let row = key.split('.').nth(1).and_then(|row| row.parse::<u32>().ok()).unwrap_or(9);
    game.cheat(Cheat::SetThreat(ticks(f64::from(60 * row)).saturating_sub(30)));
    game.cheat(Cheat::Unarmed(true));
    stand(game, 36.0, 15.0, 30.0)
}

fn against_a_static_enemy(game: &mut Game, key: &str) -> Vec<Event> {
    let (x, y) = if key.contains("boss") { (81.0, 33.0) } else { (26.5, 34.0) };
    [stand(game, x, y, 1.0), game.walk(Vec2::Y, 2.0), game.wait(4.0), game.walk(Vec2::X, 1.0), game.wait(45.0)].concat()
}

/// A body of the role walks up, is shot, and is walked into.
fn against_one_body(game: &mut Game, key: &str) -> Vec<Event> {
    game.teleport(30.0, 15.0);
    let role = key.strip_prefix("roles.").and_then(|rest| rest.split('.').next()).unwrap_or("fragile");
    for place in 0..12 {
        game.summon(role, 31.0 + 1.4 * place as f32, 15.0);
    }
    [game.walk(Vec2::X, 2.0), game.wait(5.0)].concat()
}

/// The item alone, with a crowd close by and far off, and a reason to use it.
fn with_the_item(game: &mut Game, key: &str) -> Vec<Event> {
    let item = key.split('.').nth(1).unwrap();
    game.teleport(30.0, 15.0);
    game.edit(|state| state.departure.astronaut.hp /= 2.0);
    game.give(item);
    game.summon("slow", 42.0, 15.0);
    let approach = game.wait(6.0);
    for place in 0..40 {
        let at = game.at() + plain::unit(47.0 * place as f32) * (1.5 + 0.25 * place as f32);
        game.summon(["slow", "quick"][place % 2], at.x, at.y);
    }
    [approach, game.use_item(item).unwrap_or_default(), game.wait(8.0), game.walk(Vec2::X, 1.0)].concat()
}

fn take_it_home(game: &mut Game, key: &str) -> Vec<Event> {
    game.give(key.split('.').nth(1).unwrap());
    game.depart_again();
    Vec::new()
}

fn open_every_chest(game: &mut Game, _: &str) -> Vec<Event> {
    game.cheat(Cheat::Unarmed(true));
    let mut events = stand(game, 12.5, 12.0, 20.0);
    events.extend([game.walk(Vec2::X, 0.3), stand(game, 40.0, 15.0, 5.0)].concat());
    for index in (3..game.loot().chests.len()).rev() {
        let at = game.loot().chests[index].at;
        for side in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
            game.apply(&Action::Cheat(Cheat::Teleport(at + side))).unwrap_or_default();
            events.extend(game.press_e());
        }
    }
    events
}

fn out_of_a_corner(game: &mut Game, _: &str) -> Vec<Event> {
    [stand(game, 11.4, 0.4, 85.0), stand(game, 30.0, 15.0, 6.0)].concat()
}

fn use_the_pack(game: &mut Game, _: &str) -> Vec<Event> {
    game.teleport(30.0, 15.0);
    game.edit(|state| state.departure.astronaut.hp /= 2.0);
    ["medkit", "oxygen_canister", "pulse_charge"].iter().for_each(|item| game.give(item));
    let mut events: Vec<Event> = (0..3).flat_map(|key| game.step(Command::IDLE.pressing(Button::Quick(key)))).collect();
    (0..8).for_each(|_| ["pistol", "servo_boots"].iter().for_each(|item| game.give(item)));
    events.extend((0..60).flat_map(|step| (game.teleport(5.0 - 0.05 * step as f32, 15.0), game.press_e()).1));
    events
}

fn out_and_back(game: &mut Game, _: &str) -> Vec<Event> {
    [stand(game, 41.0, 3.0, 6.0), game.use_door("Gate out"), game.use_door("Gate back"), game.wait(6.0)].concat()
}

fn stages_for(key: &str) -> Vec<Stage> {
    let stage = |settings, play| Stage { settings, play };
    const QUICK_CHESTS: &[(&str, &str)] = &[("chests.every", "0.5"), ("director.cap", "0")];
    match Vec::from_iter(key.split('.'))[..] {
        ["zone", "baseline", _] => vec![stage(&[("items.pistol.damage", "2")], against_one_body)],
        ["zone", _] => vec![stage(&[], out_and_back)],
        ["director", "signal_time" | "arrival_always"] => vec![
            stage(&[("director.arrival", "signalled")], in_the_crowd),
            stage(&[("director.arrival", "signalled"), ("director.band", "0")], in_the_crowd),
        ],
        ["director", "distant_route"] => {
            vec![stage(&[("director.arrival", "distant"), ("director.band", "0")], in_the_crowd)]
        }
        ["director", "arrival"] => vec![stage(&[("director.band", "0")], in_the_crowd)],
        // A weight counts only against another.
        ["schedule", "0" | "1" | "7", "roles", _] => vec![stage(
            &[("schedule.0.roles.slow", "100"), ("schedule.1.roles.slow", "100"), ("schedule.7.roles.slow", "100")],
            across_a_change,
        )],
        ["director", "repeat_at" | "repeat_from"] | ["schedule", ..] => vec![stage(&[], across_a_change)],
        ["director", "cap"] => vec![stage(&[("schedule.6.target", "500"), ("schedule.6.rate", "60")], in_the_crowd)],
        ["director", _] => vec![stage(&[], leave_them_behind), stage(&[], in_the_crowd)],
        ["roles", "boss", "hp"] => vec![stage(&[("items.pistol.damage", "100")], against_a_static_enemy)],
        ["roles", "guard" | "boss", ..] | ["combat", "swing_windup" | "swing_reach" | "swing_rest"] => {
            vec![stage(&[], against_a_static_enemy), stage(&[("items.pistol.damage", "0")], against_a_static_enemy)]
        }
        ["roles", ..] => vec![stage(&[("items.pistol.damage", "2")], against_one_body)],
        ["astronaut", "shoulder_speed"] | ["combat", "contact_every"] => {
            vec![stage(&[("items.pistol.range", "0")], against_one_body)]
        }
        ["items", _, "unique"] => vec![stage(&[], take_it_home)],
        ["items", ..] => vec![stage(&[("roles.slow.hp", "70"), ("roles.slow.push", "0.1")], with_the_item)],
        ["chests", "rare_or_better" | "extra_rare"] => vec![
            stage(QUICK_CHESTS, open_every_chest),
            stage(&[("chests.every", "0.5"), ("chests.rare_or_better", "1")], open_every_chest),
        ],
        ["chests", "retry"] => vec![stage(&[("chests.every", "7"), ("director.cap", "0")], out_of_a_corner)],
        ["chests", "every"] => vec![stage(&[], leave_them_behind)],
        ["chests", ..] => vec![stage(QUICK_CHESTS, open_every_chest)],
        ["astronaut", "suffocation"] => vec![stage(&[("astronaut.oxygen", "1")], in_the_crowd)],
        _ => vec![
            stage(&[], in_the_crowd),
            stage(&[], use_the_pack),
            stage(&[("items.pistol.every", "0.1")], in_the_crowd),
        ],
    }
}

/// What a player could notice. Not the state's hash, which would differ for a stat that is copied and never used.
fn outcome(stage: &Stage, key: &str, value: Option<&str>) -> Result<String, String> {
    let beyond = Scenario::hall(10.0, 10.0).gate("Gate back", 3.0, "entrance");
    let mut files = Scenario::station().gate("Gate out", 39.0, "beyond").linked("beyond", beyond).files();
    files.insert("tuning.toml", Vec::new()).unwrap();
    // Enough health to see every stage through.
    let health = ("astronaut.hp", "5000");
    for (key, value) in stage.settings.iter().copied().chain([health]).chain(value.map(|value| (key, value))) {
        files.set(key, value).map_err(|error| error.to_string())?;
    }
    let mut game = Game(Sim::new(Arc::new(ZoneSet::load(files).map_err(|error| error.to_string())?), 1));
    let events = (stage.play)(&mut game, key);
    let shown: Vec<_> = events.iter().filter(|event| !matches!(event, Event::Killed { .. })).collect();
    let (astronaut, places) = (&game.astronaut(), Vec::from_iter(game.bodies().iter().map(|body| body.at)));
    Ok(format!("{shown:?} {places:?} {astronaut:?} {:?} {:?}", game.carried(), possessions(game.state())))
}

fn other_values(key: &str, value: &SettingValue) -> Vec<String> {
    match value {
        SettingValue::Names(_) => unreachable!("only a change holds a whole list"),
        SettingValue::Switch(on) => vec![(!on).to_string()],
        SettingValue::Number { value, low, high } => {
            let others = [(value / 2.0).floor(), value / 2.0, value * 2.0, value + 1.0, 1.0, 100.0];
            others.iter().map(|other| other.clamp(*low, *high).to_string()).collect()
        }
        SettingValue::Text(text) => match text.split_once(':') {
            Some((minutes, _)) => vec![format!("{minutes}:05"), format!("{minutes}:55")],
            None if key.ends_with("kind") => vec!["key".into(), "beacon".into()],
            None => ["restart", "clear", "signalled", "scattergun", "medkit", "pulse_charge"].map(String::from).into(),
        },
    }
}

#[test]
fn every_tuning_key_changes_play_or_is_refused() {
    let mut keys = ZoneFiles::new("", "").settings("").unwrap();
    keys.retain(|setting| !ONLY_SHOWN.iter().any(|shown| setting.path.ends_with(&format!(".{shown}"))));
    assert!(keys.len() > 200);
    let has_effect = |key: &str, value: &SettingValue| {
        stages_for(key).iter().any(|stage| {
            let usual = outcome(stage, key, None).unwrap();
            let mut outcomes = other_values(key, value).into_iter().map(|other| outcome(stage, key, Some(&other)));
            // A refusal counts only where there is no other value to try.
            let is_fixed = key.ends_with(".kind") || key == "schedule.0.start";
            outcomes.any(|outcome| outcome.map_or(is_fixed, |played| played != usual))
        })
    };
    let idle: Vec<&str> =
        keys.par_iter().filter(|key| !has_effect(&key.path, &key.value)).map(|key| key.path.as_str()).collect();
    assert_eq!(idle, [""; 0]);
}

#[test]
fn every_key_that_a_kind_of_item_accepts_changes_play() {
    let keys = [
        "damage",
        "every",
        "range",
        "shot_speed",
        "count",
        "spread",
        "hits",
        "push",
        "stun",
        "blast",
        "jump",
        "blade",
        "orbit_time",
        "speed_bonus",
        "armour",
        "fire_rate_bonus",
        "heal",
        "oxygen",
        "shove",
    ];
    let stage = Stage { settings: &[], play: with_the_item };
    let mut accepted = 0;
    for item in
        ["scattergun", "arc_welder", "cutting_drones", "servo_boots", "pulse_charge", "keycard", "supply_beacon"]
    {
        for key in keys.map(|key| format!("items.{item}.{key}")) {
            let Some(changed) = ["0.7", "3"].iter().find_map(|value| outcome(&stage, &key, Some(value)).ok()) else {
                continue;
            };
            let is_changed = |played: &String| *played != outcome(&stage, &key, None).unwrap();
            assert!(is_changed(&changed) || is_changed(&outcome(&stage, &key, Some("9")).unwrap()), "{key}");
            accepted += 1;
        }
    }
    assert_eq!(accepted, 10 + 7 + 8 + 3 + 5);
}

/// The log without its last line, whose hash would differ for a value that is stored and never used.
fn log(desk: &Desk, options: &str) -> Vec<serde_json::Value> {
    let mut lines = desk.log(&format!("--sample 1 {options}"));
    lines.pop();
    lines
}

#[test]
fn every_map_property_that_is_not_a_look_changes_play() {
    let vault = [
        room("Vault", "static", [0.0, 41.0, 12.0, 12.0]),
        object("door", "Hatch", [2.0, 40.0, 3.0, 1.0], "state=locked key=pass closable=false"),
        object("chest", "", [5.0, 30.0, 0.0, 0.0], "item=pass"),
        object("chest", "", [9.0, 50.0, 0.0, 0.0], "item=medkit"),
        object("enemy", "", [5.0, 50.0, 0.0, 0.0], "role=guard"),
    ];
    let map = crate::harness::map(&[&hall()[..], &vault].concat());
    // `to` and `guarded` have their own tests in zones.rs.
    let timed = edited(&map, "closed\"/>", "closed\"/><property name=\"not_before\" value=\"9:00\"/>");
    let played = |map: &str| {
        let mut game = Game(Sim::new(crate::harness::load(ZoneFiles::new(map, TUNING)), 1));
        game.cheat(Cheat::Invulnerable(true));
        let mut events: Vec<Event> = (0..ticks(90.0)).flat_map(|_| Bot::Tour.play(&mut game.0)).collect();
        game.apply(&Action::Depart).unwrap_or_default();
        game.give("pass");
        game.teleport(3.5, 39.2);
        events.extend([game.press_e(), game.press_e()].concat());
        format!("{events:?}")
    };
    let usual = played(&map);
    assert!(played(&timed) != usual);
    for (from, to) in [
        ("safe", "static"),
        ("locked", "open"),
        ("pass", "keycard"),
        ("false", "true"),
        ("medkit", "pistol"),
        ("guard", "boss"),
    ] {
        assert!(played(&edited(&map, &format!("value=\"{from}\""), &format!("value=\"{to}\""))) != usual, "{from}");
    }
}

#[test]
fn every_trial_option_changes_the_run() {
    let desk = Desk::with_linked_zone();
    desk.run("sim --zone zone --seconds 5 --save start.json").succeeds();
    let usual = log(&desk, "--seconds 40 --set roles.small.speed=9");
    for option in TRIAL_OPTIONS.iter().filter(|option| option.name != "zone") {
        let value = match option.name {
            "set" => "director.cap=3",
            "seed" => "2",
            "load" => "start.json",
            "enter" => "annex",
            "at" => "20,30",
            "threat" => "7:00",
            "give" => "scattergun",
            "camera" => "30",
            "aspect" => "1:1",
            "bot" => "stationary",
            _ => "",
        };
        let options = format!("--seconds 40 --set roles.small.speed=9 --{} {value}", option.name);
        assert!(log(&desk, &options) != usual, "{options}");
    }
    let hash =
        |options: &str| desk.run(&format!("sim --seconds 5 {options}")).succeeds().lines().next().map(String::from);
    assert_ne!(hash("--zone zone"), hash(""));
}
