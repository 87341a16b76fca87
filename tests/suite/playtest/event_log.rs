//! The event log's names and fields, which scripts outside the project rely on.

use crate::harness::*;
use serde_json::{Value, json};

const STILL: &str = "--bot stationary --invulnerable";

fn of<'a>(log: &'a [Value], event: &str) -> Vec<&'a Value> {
    let lines: Vec<&Value> = log.iter().filter(|line| line["event"] == event).collect();
    assert!(!lines.is_empty(), "no `{event}` was logged");
    lines
}

#[track_caller]
fn assert_fields(line: &Value, fields: &str) {
    for field in fields.split(' ') {
        assert!(!line[field].is_null(), "no `{field}` in {line}");
    }
}

#[test]
fn a_log_opens_with_the_room_and_closes_with_the_end() {
    let desk = Desk::new();
    let log = desk.log(&format!("{STILL} --seconds 10 --json"));
    assert_eq!(log[0], json!({"event": "room", "name": "Hall", "kind": "dynamic", "tick": 0, "threat": 0.0}));
    log.iter().for_each(|line| assert_fields(line, "event tick threat"));
    assert!(log.is_sorted_by_key(|line| line["tick"].as_u64()));
    let summary = desk.run(&format!("sim --zone zone {STILL} --seconds 10 --json --events log")).succeeds();
    let hash = &serde_json::from_str::<Value>(&summary).unwrap()["hash"];
    assert_eq!(
        log[log.len() - 1],
        json!({"event": "end", "reason": "time", "hash": hash, "tick": 600, "threat": 10.0})
    );
    assert_eq!(desk.text("log").lines().map(|line| line.parse().unwrap()).collect::<Vec<Value>>(), log);
}

#[test]
fn an_opportunity_has_the_counts_before_it_and_any_birth() {
    let log =
        Desk::new().log(&format!("{STILL} --unarmed --seconds 10 --camera -30 --aspect 1:1 --set director.cap=5"));
    let chances = of(&log, "opportunity");
    let (first, last) = (chances[0], chances[chances.len() - 1]);
    assert_fields(first, "id role at radius route");
    let counts = |line: &Value| json!([line["outcome"], line["target"], line["nearby"], line["living"]]);
    assert_eq!((counts(first), counts(last)), (json!(["spawned", 12, 0, 0]), json!(["cap", 12, 5, 5])));
    assert!(last.get("id").is_none());
    let view = &first["view"];
    assert_eq!((&first["astronaut"], &view["center"]), (&json!([30.0, 20.0]), &json!([30.0, 20.0])));
    assert_eq!(view["angle"], -30.0);
    assert!((0..2).all(|side| (view["size"][side].as_f64().unwrap() - 21.32).abs() < 0.05), "{view}");
}

#[test]
fn each_outcome_has_its_name() {
    let outcomes = |objects: &[String], words: &str| {
        let log = Desk::with_zone(objects, TUNING).log(&format!("{STILL} --unarmed --seconds 8 {words}"));
        of(&log, "opportunity").iter().map(|line| line["outcome"].to_string()).collect::<String>()
    };
    let cell = [room("Cell", "dynamic", [0.0, 0.0, 24.0, 14.0]), start(12.0, 7.0)];
    let pen = [[27.0, 17.0, 6.0, 1.0], [27.0, 22.0, 6.0, 1.0], [27.0, 17.0, 1.0, 6.0], [32.0, 17.0, 1.0, 6.0]];
    assert_mentions(&outcomes(&hall(), ""), &["\"spawned\"", "\"target\""]);
    assert_mentions(&outcomes(&cell, ""), &["\"no_floor\""]);
    assert_mentions(&outcomes(&cell, "--set director.arrival=signalled"), &["\"signalled\""]);
    assert_mentions(&outcomes(&[hall(), pen.map(furniture).into()].concat(), ""), &["\"no_route\""]);
}

#[test]
fn a_sample_holds_the_bodies_that_were_born_and_not_yet_killed() {
    let log = Desk::new().log(&format!("{STILL} --seconds 20 --sample 2.5"));
    assert_eq!((of(&log, "sample").len(), of(&log, "killed").is_empty()), (8, false));
    let mut living = Vec::new();
    for line in &log {
        match line["event"].as_str().unwrap() {
            "opportunity" => living.extend(line["id"].as_u64()),
            "killed" | "removed" => living.retain(|&id| line["id"] != id),
            "sample" => {
                assert_fields(line, "astronaut view nearby");
                let bodies = line["bodies"].as_array().unwrap();
                bodies.iter().for_each(|body| assert_fields(body, "id role at radius"));
                assert_eq!(bodies.iter().filter_map(|body| body["id"].as_u64()).collect::<Vec<_>>(), living);
                assert_eq!(line["living"], living.len());
            }
            _ => {}
        }
    }
}

#[test]
fn a_body_left_far_behind_is_logged_as_removed() {
    let desk = Desk::new();
    let born = desk.log(&format!("{STILL} --seconds 4 --set roles.small.speed=0 --set roles.large.speed=0 --save a"));
    let log = desk.log(&format!("{STILL} --seconds 20 --load a --set director.nearby=5"));
    let id = &of(&log, "removed")[0]["id"];
    assert!(of(&born, "opportunity").iter().any(|birth| birth["id"] == *id));
}

#[test]
fn doors_and_rooms_are_logged_as_they_change() {
    let log = Desk::new().log("--bot tour --invulnerable --seconds 30 --set director.cap=0");
    let (door, room) = (of(&log, "door")[0], of(&log, "room")[1]);
    assert_eq!(
        json!([door["name"], door["state"], room["name"], room["kind"]]),
        json!(["Gate", "open", "Porch", "safe"])
    );
}

#[test]
fn a_chest_is_logged_when_earned_placed_and_opened() {
    let log = Desk::new().log("--invulnerable --seconds 95 --set director.cap=0");
    let earned = of(&log, "chest_earned");
    let reserved: Vec<Value> = earned.iter().map(|line| json!([line["n"], line["threat"], line["reserved"]])).collect();
    assert_eq!(reserved, [json!([1, 30.0, true]), json!([2, 60.0, true]), json!([3, 90.0, false])]);
    assert!(["ordinary", "rare", "extra_rare"].contains(&earned[0]["rarity"].as_str().unwrap()));
    assert!(earned[2].get("rarity").is_none());
    assert_fields(of(&log, "chest_placed")[0], "n at size astronaut");
    let opened = of(&log, "chest_opened")[0];
    assert_eq!(json!([opened["n"], opened["item"], opened["taken"]]), json!([1, "popgun", true]));
}

#[test]
fn a_death_ends_the_run() {
    let log = Desk::new().log("--bot stationary --unarmed --set astronaut.hp=1");
    let end = &log[log.len() - 1];
    assert_eq!((&end["reason"], &end["tick"]), (&json!("died"), &of(&log, "hurt")[0]["tick"]));
}
