//! What version 0.2.0 stored opens whole. That build wrote all of `fixtures/release-2`: never remake those files.

use crate::harness::*;
use serde_json::Value;
use threat::playtest::{SavedBuild, Study};

fn desk_with(name: &str) -> Desk {
    let desk = Desk::new();
    desk.write(name, std::fs::read(fixture("release-2").join(name)).unwrap());
    desk
}

#[test]
fn a_save_in_a_linked_zone_opens_with_its_fight() {
    let opened = desk_with("save.json").run("sim --load save.json --seconds 0 --json").succeeds();
    assert_mentions(&opened, &[r#""zone":"baggage""#, r#""kills":163,"living":50"#]);
}

#[test]
fn a_recording_keeps_its_maker_and_its_figures() {
    let desk = desk_with("baggage.threatrec");
    desk.run("report baggage.threatrec -o r.json").succeeds();
    let report: Value = serde_json::from_str(&desk.text("r.json")).unwrap();
    let kills =
        Vec::from_iter(report["figures"].as_array().unwrap().iter().filter(|figure| figure["table"] == "kills"));
    assert_eq!(kills.iter().map(|figure| figure["value"].as_f64().unwrap()).sum::<f64>(), 163.0);
    assert_mentions(kills[0]["group"].as_str().unwrap(), &["by the regular bot", "invulnerable"]);
}

#[test]
fn a_saved_build_gives_its_zones() {
    let desk = desk_with("saved-build.html");
    desk.run("export built --from saved-build.html").succeeds();
    assert_mentions(&desk.text("built/tuning.toml"), &["3.05", r#"arrival = "signalled""#]);
    desk.run("sim --zone built --enter baggage --seconds 1").succeeds();
}

#[test]
fn a_study_opens_and_its_answers_count() {
    let page = desk_with("study.html").text("study.html");
    let study = Study::from_script_text(SavedBuild::script_text_in(&page).unwrap()).unwrap().unwrap();
    assert_eq!((&*study.questions[0], study.length), ("Did the crowd feel fair?", 7200));
    assert!((0..2).all(|run| study.start("someone", run).is_ok()));
    let desk = desk_with("study-answers.threatrec");
    desk.run("report study-answers.threatrec -o r.json").succeeds();
    assert_mentions(&desk.text("r.json"), &["1 of 1 preferred “offscreen”", "Scripted player"]);
}
