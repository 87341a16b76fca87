//! Reports on recordings: who made each, and which of them are one run or one tester.

use crate::harness::*;
use threat::playtest::report::{Intake, Report};
use threat::playtest::{Bot, Driven, Feedback, Mood, Provenance, Recording, Remarks, Session, Signature};
use threat::save::{self, Save};
use threat::sim::{Action, Cheat, Sim};

fn signature(player: &str) -> Signature {
    let made = Provenance { player: Some(player.into()), ..Provenance::default() };
    Signature { label: "A".into(), date: Some("today".into()), made }
}

fn departure(player: &str, seed: u64) -> Session {
    let mut session = Session::new(Sim::new(load(hall_files()), seed), signature(player));
    play(&mut session, Bot::Kite, 600);
    session
}

fn recording(session: &mut Session) -> Recording {
    Recording::decode(&session.file()).unwrap()
}

/// Each recording comes in a file of its own.
fn report(recordings: &[Recording]) -> Report {
    let mut intake = Intake::default();
    recordings.iter().enumerate().for_each(|(file, recording)| intake.add(recording, file));
    intake.report(&mut Remarks::default())
}

/// The group, key and value of each such figure.
fn values<'a>(report: &'a Report, table: &str, measure: &str) -> Vec<(&'a str, &'a str, f64)> {
    let figures = report.figures.iter().filter(|figure| figure.table == table && figure.measure == measure);
    figures.map(|figure| (&*figure.group, &*figure.key, figure.value.unwrap_or(0.0))).collect()
}

#[test]
fn bots_cheats_and_trials_are_kept_apart_from_peoples_own_games() {
    let desk = Desk::new();
    desk.run("sim --zone zone --invulnerable --threat 8:00 --seconds 70 --record bot.threatrec").succeeds();
    let mut cheat = departure("b", 2);
    cheat.apply(Action::Cheat(Cheat::Invulnerable(true))).unwrap();
    let bot = Recording::decode(&desk.bytes("bot.threatrec")).unwrap();
    let report = report(&[bot, recording(&mut cheat), recording(&mut departure("a", 1))]);
    let groups = Vec::from_iter(values(&report, "summary", "Runs").into_iter().map(|(group, ..)| group));
    assert_eq!(groups[..2], ["A", "A, trials, with cheats (invulnerable)"]);
    assert!(groups[2].ends_with("by the kite bot, with cheats (invulnerable, threat)"), "{groups:?}");
    let makers = Vec::from_iter(report.figures.iter().filter(|figure| figure.table == "makers"));
    assert!(
        makers.len() == 2 && makers[0].text.contains("invulnerable") && makers[0].text.contains("0:10"),
        "{makers:?}"
    );
}

#[test]
fn a_player_who_names_only_their_last_departure_is_one_tester() {
    let mut last = departure("a", 2);
    last.add_feedback(Feedback { tester: "Ada".into(), ..Feedback::default() });
    let sessions = [departure("a", 1), last, departure("bbbbbbbb", 3), departure("cccccccc", 4)];
    let report = report(&sessions.map(|mut session| recording(&mut session)));
    assert_eq!(
        values(&report, "testers", "Runs"),
        [("A", "Ada", 2.0), ("A", "Unnamed (bbbbbb)", 1.0), ("A", "Unnamed (cccccc)", 1.0)]
    );
}

#[test]
fn a_departure_in_several_recordings_is_one_run_with_each_second_and_note_once() {
    let mut first = departure("a", 1);
    first.add_note(Mood::Unfair, "once".into());
    let (early, save) = (recording(&mut first), Save::decode(save::encode(first.sim()).as_bytes()).unwrap());
    let (mut imported, _) = Session::resume(save, load(hall_files()), None, signature("a"));
    play(&mut imported, Bot::Kite, 1200);
    first.branch();
    first.apply(Action::Cheat(Cheat::Invulnerable(true))).unwrap();
    play(&mut first, Bot::Kite, 1200);
    for later in [recording(&mut imported), recording(&mut first)] {
        for recordings in [[early.clone(), later.clone(), later.clone()], [later.clone(), early.clone(), early.clone()]]
        {
            let report = report(&recordings);
            let [runs, minutes] = ["Runs", "Minutes"].map(|measure| values(&report, "testers", measure));
            assert_eq!((runs.len(), runs[0].2, minutes[0].2), (1, 1.0, 0.5));
            assert_eq!(report.figures.iter().filter(|figure| figure.table == "notes").count(), 1);
        }
    }
}

#[test]
fn two_people_on_one_seed_are_two_runs() {
    let report = report(&["a", "b"].map(|player| recording(&mut departure(player, 1))));
    assert_eq!(values(&report, "summary", "Runs"), [("A", "", 2.0)]);
}

#[test]
fn a_small_crowd_has_a_frame_time_chart() {
    let mut session = Session::new(Sim::new(load(hall_files()), 1), signature("a"));
    for _ in 0..1200 {
        session.add_frame(0.02);
        Bot::Stationary.play(&mut session);
    }
    let report = report(&[recording(&mut session)]);
    let means = values(&report, "frame_time", "mean (ms)");
    assert!(means.len() > 1 && means.iter().all(|mean| mean.2 == 20.0), "{means:?}");
}

#[test]
fn notes_names_and_labels_stay_text() {
    let signature = Signature { label: "<b>label".into(), ..signature("a") };
    let mut session = Session::new(Sim::new(load(hall_files()), 1), signature);
    play(&mut session, Bot::Kite, 400);
    session.add_note(Mood::Unfair, "=1+1\n\"</script>\", 日本語".into());
    session.add_feedback(Feedback { tester: "@SUM(A1)<img>".into(), feel: Some(2), ..Feedback::default() });
    let report = report(&[recording(&mut session)]);
    let (html, csv) = (report.html(), report.csv());
    assert!(html.contains("1 recorded departure,") && html.contains("=1+1\n&quot;&lt;/script&gt;&quot;, 日本語"));
    assert!(!["</script>", "<img>", "<b>label"].iter().any(|markup| html.contains(markup)));
    assert!(csv.starts_with('\u{feff}') && csv.contains(",\"'=1+1\n\"\"</script>\"\", 日本語\","), "{csv}");
    assert!(csv.contains("ratings,<b>label,\"'@SUM(A1)<img>, recording 1"), "{csv}");
    assert!(report.figures.iter().any(|figure| figure.table == "runs" && figure.text == "popgun"));
}
