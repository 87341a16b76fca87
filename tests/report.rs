//! `threat report`

mod harness;

use harness::*;
use serde_json::Value;
use std::collections::BTreeMap;
use threat::playtest::report::Report;
use threat::playtest::{Bot, Collection, Feedback, Mood, Recording, Session, Signature};
use threat::sim::Sim;
use threat::zone::ZoneSet;

const TRIAL: &str = "--threat 3:50 --at 40,12 --seconds 45";

fn report(name: &str, threads: &str, options: &str) -> String {
    let folder = Desk::new();
    folder.write("deck/map.tmx", include_str!("../maps/maintenance/map.tmx"));
    folder.write("deck/tuning.toml", include_str!("../maps/maintenance/tuning.toml"));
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
fn a_departure_sent_twice_counts_once_and_its_notes_and_names_stay_text() {
    let mut session =
        Session::new(Sim::new(ZoneSet::built_in().into(), 1), Signature { label: "<b>label".into(), date: None });
    (0..400).for_each(|_| drop(Bot::Kite.play(&mut session)));
    let earlier_download = Recording::decode(&session.file()).unwrap();
    session.add_note(Mood::Unfair, "=1+1\n\"</script>\", 日本語".into());
    session.add_feedback(Feedback { tester: "@SUM(A1)<img>".into(), feel: Some(2), readability: None });
    let recording = Recording::decode(&session.file()).unwrap();
    let report = Report::of_recordings(&mut Collection {
        recordings: vec![earlier_download, recording.clone(), recording],
        ..Collection::default()
    });
    let (html, csv) = (report.html(), report.csv());
    assert!(html.contains("1 recorded departure,") && html.contains("=1+1\n&quot;&lt;/script&gt;&quot;, 日本語"));
    assert!(!["</script>", "<img>", "<b>label"].iter().any(|markup| html.contains(markup)));
    assert!(csv.starts_with('\u{feff}') && csv.contains(",\"'=1+1\n\"\"</script>\"\", 日本語\","), "{csv}");
    assert!(csv.contains("ratings,\"'@SUM(A1)<img> (<b>label, zone "));
    assert!(report.figures.iter().any(|figure| figure.table == "runs" && figure.text == "pistol pistol"));
}
