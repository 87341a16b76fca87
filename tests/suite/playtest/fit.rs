//! `threat fit`

use crate::harness::*;
use serde_json::Value;

/// Nothing dies and nobody moves, so damage is in proportion to what each body does.
const STANDING: &str = "--zone zone --bot stationary --unarmed --set astronaut.hp=100000 --seconds 20 --seeds 1..6";

fn fit(words: &str) -> Value {
    serde_json::from_str(&Desk::new().run(&format!("fit {words} --json")).succeeds()).unwrap()
}

#[test]
fn the_value_gives_the_wanted_figure_on_seeds_that_the_search_did_not_use() {
    let found = fit(&format!("roles.small.damage=1..40 damage=900 {STANDING}"));
    let desk = Desk::new();
    let trial = STANDING.replace("1..6", "7..12");
    desk.run(&format!("report {trial} --set roles.small.damage={} -o r.json", found["value"])).succeeds();
    let report: Value = serde_json::from_str(&desk.text("r.json")).unwrap();
    let is_it = |figure: &&Value| figure["table"] == "summary" && figure["measure"] == "Damage a minute";
    let damage = report["figures"].as_array().unwrap().iter().find(is_it).unwrap()["value"].as_f64().unwrap();
    assert!((damage - found["reached"].as_f64().unwrap()).abs() < 0.01 && (damage - 900.0).abs() < 90.0, "{found}");
    assert_eq!(found["checked_on"], serde_json::json!([7, 12]));
}

#[test]
fn a_whole_number_stays_whole() {
    let found = fit(&format!("schedule.0.target=1..30 on_screen=8 {STANDING}"));
    assert!(
        found["value"].as_f64().unwrap().fract() == 0.0 && (found["reached"].as_f64().unwrap() - 8.0).abs() < 1.0,
        "{found}"
    );
}

#[test]
fn same_undoes_the_effect_of_a_setting() {
    let desk = Desk::with_zone(&hall(), &TUNING.replace("hp = 100\n", "hp = 100000\n").replace("75, large = 25", "1"));
    let trial = "--zone zone --bot stationary --unarmed --seconds 20 --seeds 1..6 --json";
    let found =
        desk.run(&format!("fit roles.small.speed=1..9 damage=same --set roles.small.damage=4.6 {trial}")).succeeds();
    let found: Value = serde_json::from_str(&found).unwrap();
    assert!(found["value"].as_f64().unwrap() > 3.2, "weaker bodies must be quicker: {found}");
}

#[test]
fn a_range_that_cannot_reach_the_figure_fails_with_what_its_ends_gave() {
    Desk::new()
        .run(&format!("fit roles.small.damage=1..2 damage=90000 {STANDING}"))
        .fails(1, &["cannot reach", "at 1", "at 2"]);
    Desk::new().run(&format!("fit combat.corpse_time=1..2 alive=50 {STANDING}")).fails(1, &["same at both ends"]);
    Desk::new().run(&format!("fit combat.corpse_time=1..2 alive=100 {STANDING}")).fails(1, &["same at both ends"]);
}

#[test]
fn mistakes_are_named() {
    for (words, code, cause) in [
        ("director.cap=9..3 alive=50", 2, "lower number comes first"),
        ("director.cap=3..9 fun=50", 2, "alive, damage, on_screen"),
        ("director.cap=3..9 alive=150", 2, "100"),
        ("director.kap=3..9 alive=50", 1, "director.kap"),
    ] {
        Desk::new().run(&format!("fit {words}")).fails(code, &[cause]);
    }
}
