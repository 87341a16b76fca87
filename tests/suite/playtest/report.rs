//! `threat report`

use crate::harness::*;
use serde_json::Value;
use std::collections::BTreeMap;

const TRIAL: &str = "--threat 3:50 --at 40,12 --seconds 45";

fn report(name: &str, threads: &str, options: &str) -> String {
    let folder = Desk::new();
    folder.write("deck/map.tmx", include_str!("../../../maps/maintenance/map.tmx"));
    folder.write("deck/tuning.toml", include_str!("../../../maps/maintenance/tuning.toml"));
    Run::of(folder.threat(&format!("report {options} -o {name}")).env("RAYON_NUM_THREADS", threads)).succeeds();
    folder.text(name)
}

fn figures(more: &str) -> Vec<Value> {
    serde_json::from_str::<Value>(&report("r.json", "2", more)).unwrap()["figures"].as_array().unwrap().clone()
}

/// The sums of a table's values, by measure.
fn totals(figures: &[Value], table: &str) -> BTreeMap<String, f64> {
    let mut totals = BTreeMap::new();
    for figure in figures.iter().filter(|figure| figure["table"] == table) {
        *totals.entry(figure["measure"].as_str().unwrap().into()).or_default() += figure["value"].as_f64().unwrap();
    }
    totals
}

#[test]
fn one_thread_and_several_give_the_same_report() {
    let batch = format!("{TRIAL} --seeds 1..4 --vary director.cap=10,120");
    assert_eq!(report("r.html", "1", &batch), report("r.html", "4", &batch));
}

#[test]
fn the_figures_match_a_recount_from_the_event_log() {
    let trial = format!("{TRIAL} --bot stationary --set director.cap=14 --set astronaut.hp=150");
    let (mut outcomes, mut births, mut damage) =
        <(BTreeMap<String, f64>, BTreeMap<String, f64>, BTreeMap<String, f64>)>::default();
    let (mut chests, mut nearby) = (0.0, 0.0);
    for seed in ["1", "2", "3"] {
        let log = Desk::new().run(&format!("sim {trial} --seed {seed} --sample 1 --events -")).succeeds();
        let log: Vec<Value> = log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        let of = |kind: &'static str| log.iter().filter(move |line| line["event"] == kind);
        for line in of("opportunity") {
            *outcomes.entry(line["outcome"].as_str().unwrap().into()).or_default() += 1.0;
            line["role"].as_str().into_iter().for_each(|role| *births.entry(role.into()).or_default() += 1.0);
        }
        of("hurt").for_each(|line| {
            *damage.entry(line["source"].as_str().unwrap().into()).or_default() += line["damage"].as_f64().unwrap()
        });
        chests += of("chest_placed").count() as f64;
        nearby += of("sample").take(9).map(|line| line["nearby"].as_f64().unwrap()).sum::<f64>() / 27.0;
    }
    let figures = figures(&format!("{trial} --seeds 1..3"));
    assert!(outcomes.len() > 1 && births.len() > 1 && !damage.is_empty());
    assert_eq!(
        (totals(&figures, "opportunities_by_phase"), totals(&figures, "opportunities_by_room")),
        (outcomes.clone(), outcomes)
    );
    assert_eq!((totals(&figures, "births"), totals(&figures, "damage")), (births, damage));
    assert_eq!(totals(&figures, "chest_delays").values().sum::<f64>(), chests);
    let first = figures.iter().find(|figure| figure["table"] == "crowd" && figure["measure"] == "nearby").unwrap();
    assert!(
        first["at"] == 230.0 && (first["value"].as_f64().unwrap() - nearby).abs() < 1e-3,
        "{first} against {nearby}"
    );
}

#[test]
fn csv_and_json_hold_the_same_figures() {
    let batch = format!("{TRIAL} --seeds 1..2");
    let (csv, json) = (report("r.csv", "2", &batch), figures(&batch));
    let values: Vec<Option<f64>> = csv.lines().skip(1).map(|row| row.split(',').nth(5).unwrap().parse().ok()).collect();
    assert_eq!(values, json.iter().map(|figure| figure["value"].as_f64()).collect::<Vec<_>>());
}

#[test]
fn variants_are_compared_on_the_same_seeds() {
    // Corpses are only drawn, so the two variants play alike.
    let figures = figures(&format!("{TRIAL} --seeds 1..3 --vary combat.corpse_time=1,2"));
    let differences: Vec<&Value> = figures.iter().filter(|figure| figure["table"] == "difference").collect();
    assert!(differences.len() == 5 && differences.iter().all(|figure| figure["low"] == 0.0 && figure["high"] == 0.0));
}

#[test]
fn the_heat_map_shows_the_cramped_zone_starving_and_an_experiment_feeding_it() {
    let standing = "--zone deck --at 11,30 --bot stationary --seconds 20 --seeds 1..2";
    let figures = figures(&format!("{standing} --vary director.arrival=offscreen,signalled"));
    let failed = figures
        .iter()
        .filter(|figure| figure["table"] == "summary" && figure["measure"] == "Placements that failed (%)");
    let failed: Vec<f64> = failed.map(|figure| figure["value"].as_f64().unwrap()).collect();
    assert!(failed[0] > 50.0 && failed[1] < 20.0, "{failed:?}");
    let is_there =
        |cell: &&Value| cell["table"] == "starved_cells" && cell["at"] == 0.0 && cell["x"] == 11.5 && cell["y"] == 30.5;
    assert!(figures.iter().find(is_there).unwrap()["value"].as_f64().unwrap() > 50.0);
}

#[test]
fn there_is_no_figure_for_time_that_was_never_played() {
    let figures = figures("--seeds 1..5 --threat 8:50 --at 40,12 --seconds 20");
    let alive = figures.iter().filter_map(|figure| figure["measure"].as_str()).filter(|name| name.starts_with("Alive"));
    assert_eq!(Vec::from_iter(alive), ["Alive at 9:00 from 8:50 (%)"]);
    let times =
        Vec::from_iter(figures.iter().filter(|figure| figure["table"] == "survival").map(|figure| &figure["at"]));
    assert!(!times.is_empty() && times.iter().all(|at| (530.0..=550.0).contains(&at.as_f64().unwrap())), "{times:?}");
}

#[test]
fn an_interval_holds_only_what_is_possible() {
    for seeds in ["1..2", "1..3"] {
        let figures = figures(&format!("{TRIAL} --bot novice --seeds {seeds}"));
        let intervals = Vec::from_iter(figures.iter().filter(|figure| figure["low"].is_number()));
        for figure in &intervals {
            let most = if figure["measure"].as_str().unwrap().contains('%') { 100.0 } else { f64::MAX };
            assert!(figure["low"].as_f64().unwrap() >= 0.0 && figure["high"].as_f64().unwrap() <= most, "{figure}");
        }
        assert!(!intervals.is_empty());
    }
}

#[test]
fn whole_zones_are_compared_on_the_same_seeds() {
    let desk = Desk::new();
    desk.write("sharp/map.tmx", map(&hall()));
    desk.write("sharp/tuning.toml", TUNING.replace("damage = 5\n\n", "damage = 15\n\n"));
    desk.run("report --zone zone --zone sharp --bot stationary --seconds 30 --seeds 1..10 -o r.json").succeeds();
    let report: Value = serde_json::from_str(&desk.text("r.json")).unwrap();
    assert_mentions(
        report["findings"][0]["text"].as_str().unwrap(),
        &["Against “zone”", "“sharp” clearly has", "more damage"],
    );
}

#[test]
fn the_findings_name_an_idle_phase_a_lethal_one_and_a_starved_room() {
    let findings = |rooms: &[String], lull: u32, spike: u32| {
        let row = |start, name, target, role| {
            format!(
                "[[schedule]]\nstart = {start}\nname = \"{name}\"\ntarget = {target}\nrate = 8\nroles = {{ {role} = 1 }}\n"
            )
        };
        let rows =
            [row(0, "Opening", 6, "small"), row(25, "Lull", lull, "small"), row(80, "Spike", 12, "brute")].concat();
        let (before, after) =
            (TUNING.split("[[schedule]]").next().unwrap(), TUNING.split_once("[roles.small]").unwrap().1);
        let brute = format!("[roles.brute]\nradius = 0.3\nhp = 50\nspeed = 5\ndamage = {spike}\n");
        let desk = Desk::with_zone(rooms, &format!("{before}{rows}{brute}[roles.small]{after}"));
        let weak = "--set astronaut.hp=2000 --set items.popgun.range=1";
        desk.run(&format!("report --zone zone --bot stationary {weak} --seconds 110 --seeds 1..6 -o r.json"))
            .succeeds();
        let report: Value = serde_json::from_str(&desk.text("r.json")).unwrap();
        let told = |finding: &Value| {
            format!("{}: {}\n", finding["title"].as_str().unwrap(), finding["text"].as_str().unwrap())
        };
        report["findings"].as_array().unwrap().iter().map(told).collect::<String>()
    };
    let planted = findings(&[hall(), vec![room("Closet", "dynamic", [70.0, 0.0, 12.0, 8.0])]].concat(), 0, 300);
    assert_mentions(
        &planted,
        &["Idle: “From 0:25 Lull”", "Lethal: “From 1:20 Spike” killed 6 of the 6", "Starved: In “Closet”"],
    );
    let sound = findings(&hall(), 6, 5);
    assert!(!["Idle", "Lethal", "Starved"].iter().any(|title| sound.contains(title)), "{sound}");
}
