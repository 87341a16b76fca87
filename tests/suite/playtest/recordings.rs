//! Making, verifying, seeking and keeping recordings.

use crate::harness::*;
use threat::geometry::{Vec2, direction, vec2};
use threat::playtest::{
    Bot, Driven, Entry, Feedback, Flaw, Mood, Recording, RecordingError, RecordingKind, RecordingStore, Replay,
    Session, Signature,
};
use threat::save::{self, Save, Storage};
use threat::sim::{Action, Cheat, Command, Sim};
use threat::zone::{TUNING_FILE, ZoneFiles};

fn session() -> Session {
    let mut session =
        Session::new(Sim::new(load(hall_files()), 1), Signature { label: "trial B".into(), ..Signature::default() });
    session.apply(Action::Cheat(Cheat::Invulnerable(true))).unwrap();
    session
}

/// Closes the game and opens it again on these files.
fn reload(mut session: Session, files: ZoneFiles) -> Session {
    let save = Save::decode(save::encode(session.sim()).as_bytes()).unwrap();
    let (session, goes_on) = Session::resume(save, load(files), Some(session.file()), Signature::default());
    assert!(goes_on);
    session
}

/// Forty seconds with every kind of entry, and the hash after each tick and what was done before the next.
fn eventful() -> (Recording, Vec<String>) {
    let (mut session, mut hashes) = (session(), Vec::new());
    for tick in 0..=2400 {
        match tick {
            200 => drop(session.apply(Action::Resize(0.6)).unwrap()),
            410 => session.add_note(Mood::Unfair, "Boxed in: «ouch»".into()),
            625 => session = reload(session, hall_files()),
            1000 => drop(session.apply(Action::Tune { key: "schedule.0.target".into(), value: "25".into() }).unwrap()),
            1500 => session = reload(session, ZoneFiles::new(&map(&hall()), &edited(TUNING, "cap = 40", "cap = 9"))),
            2000 => session.add_feedback(Feedback { tester: "Ada".into(), feel: Some(4), ..Feedback::default() }),
            _ => {}
        }
        hashes.push(hash(session.sim()));
        if tick < 2400 {
            session.step(Command::walk(direction(tick as f32)).turning(0.25));
        }
    }
    (Recording::decode(&session.file()).unwrap(), hashes)
}

#[test]
fn a_recording_with_a_note_a_resize_reloads_and_tuning_verifies() {
    let ((recording, _), desk) = (eventful(), Desk::new());
    assert_eq!((recording.header.label.as_str(), recording.feedback().tester.as_str()), ("trial B", "Ada"));
    desk.write("a.threatrec", recording.encode());
    assert_mentions(&desk.run("replay a.threatrec --verify").succeeds(), &["all 2400 ticks match"]);
    desk.run("export copy --from a.threatrec").succeeds();
    assert_mentions(&desk.text(&format!("copy/{TUNING_FILE}")), &["cap = 9 # bodies"]);
}

#[test]
fn each_bots_recording_verifies_and_recording_changes_nothing() {
    let desk = Desk::new();
    for bot in ["stationary", "kite", "tour"] {
        let trial = format!("--bot {bot} --invulnerable --threat 0:25 --seconds 20.5 --set astronaut.speed=1");
        assert_eq!(desk.log(&format!("{trial} --record a.threatrec")), desk.log(&trial));
        assert_mentions(&desk.run("replay a.threatrec --verify").succeeds(), &["all 1230 ticks match"]);
    }
}

#[test]
fn one_changed_command_fails_at_that_second() {
    let ((mut recording, _), desk) = (eventful(), Desk::new());
    recording.commands[12 * 60 + 30] = Command::walk(vec2(-1.0, 0.0)).turning(5.0);
    desk.write("a.threatrec", recording.encode());
    desk.run("replay a.threatrec --verify").fails(1, &["a.threatrec", "at second 13"]);
}

#[test]
fn a_seek_gives_the_state_that_playing_through_does() {
    let (recording, hashes) = eventful();
    let mut replay = Replay::new(recording).unwrap();
    for step in [2400, 0, 1000, 999, 1499, 410, 1800, 625, 626, 1500, 200, 900, 1234, 1234] {
        replay.seek(step).unwrap();
        assert_eq!((replay.step(), &hash(replay.sim())), (step, &hashes[step as usize]));
    }
    assert_eq!(replay.verify().unwrap(), None);
    assert!(!replay.may_differ());
}

#[test]
fn a_recording_from_other_rules_opens_and_resumes_from_each_save() {
    let (mut recording, hashes) = eventful();
    recording.header.build = "0.0.1 (older)".into();
    recording.commands.fill(Command::walk(Vec2::X));
    let saves: Vec<u32> =
        recording.entries.iter().filter(|(_, entry)| matches!(entry, Entry::Save(_))).map(|(step, _)| *step).collect();
    assert!(saves.contains(&410) && saves.windows(2).all(|pair| pair[1] - pair[0] <= 1800), "{saves:?}");
    let desk = Desk::new();
    desk.write("a.threatrec", recording.encode());
    desk.run("replay a.threatrec --verify").fails(1, &["second 1 ", "0.0.1 (older)"]);

    let mut replay = Replay::new(Recording::decode(&recording.encode()).unwrap()).unwrap();
    assert!(replay.may_differ());
    let notes: Vec<_> = replay.recording().notes().map(|(step, note)| (step, note.text.as_str())).collect();
    assert_eq!(notes, [(410, "Boxed in: «ouch»")]);
    assert_eq!(replay.recording().seconds().filter(|(_, second)| !second.is_partial).count(), 40);
    for &step in &saves {
        while replay.step() < step {
            replay.advance().unwrap();
        }
        assert_eq!(hash(replay.sim()), hashes[step as usize], "playing to {step}");
    }
    for &step in saves.iter().rev() {
        replay.seek(step).unwrap();
        assert_eq!(hash(replay.sim()), hashes[step as usize], "seeking {step}");
    }
}

#[test]
fn a_save_from_another_moment_starts_a_new_recording() {
    let mut session = session();
    let packed = session.file();
    play(&mut session, Bot::Stationary, 30);
    let save = Save::decode(save::encode(session.sim()).as_bytes()).unwrap();
    let (session, goes_on) = Session::resume(save, load(hall_files()), Some(packed), Signature::default());
    assert_eq!((goes_on, session.steps()), (false, 0));
}

#[test]
fn a_flipped_bit_is_caught_by_the_checksum() {
    let mut packed = session().file();
    let middle = packed.len() / 2;
    packed[middle] ^= 4;
    assert!(matches!(Recording::decode(&packed), Err(RecordingError::Damaged(_))));
}

#[test]
fn the_store_stores_a_growing_recording_and_reopens_it() {
    let (storage, mut store, mut session) = (Memory::new(usize::MAX), RecordingStore::new(""), session());
    for _ in 0..3 {
        play(&mut session, Bot::Stationary, 100);
        store.keep(&storage, session.flush(), RecordingKind::Departure).unwrap();
    }
    assert_eq!(RecordingStore::new("").reopen(&storage), Some(session.file()));
    assert_eq!(RecordingStore::new("other-").reopen(&storage), None);
}

#[test]
fn the_store_keeps_the_last_few_and_trials_never_push_out_departures() {
    let (storage, mut store) = (Memory::new(usize::MAX), RecordingStore::new(""));
    for number in 1..=14 {
        store.close();
        store.keep(&storage, &[[number]], RecordingKind::of(number > 6, false)).unwrap();
    }
    let kept: Vec<u8> = storage.names().iter().flat_map(|name| storage.read(name).unwrap().unwrap()).collect();
    assert_eq!(kept, [2, 3, 4, 5, 6, 10, 11, 12, 13, 14]);
}

#[test]
fn the_store_gives_way_to_the_save_oldest_first() {
    let (storage, mut store) = (Memory::new(100), RecordingStore::new(""));
    for _ in 0..3 {
        store.close();
        store.keep(&storage, &[[0; 30]], RecordingKind::Departure).unwrap();
    }
    let mut save = |size: usize| {
        while storage.write("save.json", &vec![0; size]).is_err() && store.make_room_for_save(&storage) {}
        storage.names()
    };
    assert_eq!(save(60), ["000003-departure.threatrec", "save.json"]);
    assert_eq!(save(90), ["save.json"]);
    assert!(!store.make_room(&storage));
    assert!(store.keep(&storage, &[[0; 31]], RecordingKind::Departure).is_err());
    assert_eq!(storage.read("save.json").unwrap().unwrap().len(), 90);
}

#[test]
fn a_recording_goes_on_growing_at_its_end_when_another_builds_gives_way() {
    let (storage, mut store) = (Memory::new(usize::MAX), RecordingStore::new("other-"));
    storage.write("000001-departure.threatrec", &[0]).unwrap();
    store.keep(&storage, &[[1]], RecordingKind::Departure).unwrap();
    assert!(store.make_room(&storage));
    // A rewrite would store the 9.
    store.keep(&storage, &[[9], [2]], RecordingKind::Departure).unwrap();
    assert_eq!((storage.names().len(), store.reopen(&storage)), (1, Some(vec![1, 2])));
}

#[test]
fn five_long_departures_are_kept_and_empty_ones_push_out_none() {
    let (storage, mut store) = (Memory::new(usize::MAX), RecordingStore::new(""));
    for is_idle in [[false; 5], [true; 5], [true; 5]].concat() {
        store.close();
        store
            .keep(&storage, &[vec![0; if is_idle { 1 } else { 20 << 20 }]], RecordingKind::of(false, is_idle))
            .unwrap();
    }
    assert_eq!(storage.names().iter().filter(|name| name.ends_with("-departure.threatrec")).count(), 5);
}

#[test]
fn other_builds_recordings_give_way_before_the_one_in_progress() {
    let (storage, mut store) = (Memory::new(100), RecordingStore::new(""));
    storage.write("old-000001-departure.threatrec", &[0; 70]).unwrap();
    store.keep(&storage, &[[1; 25]], RecordingKind::Departure).unwrap();
    store.keep(&storage, &[[1; 25]; 2], RecordingKind::Departure).unwrap();
    assert_eq!((storage.names().len(), store.reopen(&storage)), (1, Some(vec![1; 50])));
}

#[test]
fn each_recording_of_a_bundle_verifies_and_can_be_picked() {
    let desk = Desk::new();
    let recordings = [70, 90].map(|ticks| {
        let mut session = session();
        play(&mut session, Bot::Stationary, ticks);
        session.add_note(Mood::Dull, format!("after {ticks}"));
        Recording::decode(&session.file()).unwrap()
    });
    desk.write("all.threatrec", Recording::bundle(&recordings));
    let out = desk.run("replay all.threatrec --verify").succeeds();
    assert_eq!(out, "all.threatrec, departure 1: all 70 ticks match\nall.threatrec, departure 2: all 90 ticks match\n");
    assert_mentions(&desk.run("replay all.threatrec --list").succeeds(), &["after 70", "after 90"]);
    assert_eq!(desk.run("replay all.threatrec --pick 1 --verify").succeeds(), "all.threatrec: all 70 ticks match\n");
}

/// Three parts of 70 ticks, each with a note, and where in the file each part ends.
fn three_parts() -> (Vec<u8>, [usize; 3]) {
    let mut session = session();
    let ends = [0, 1, 2].map(|part| {
        play(&mut session, Bot::Stationary, 70);
        session.add_note(Mood::Dull, format!("part {part}"));
        session.file().len()
    });
    (session.file(), ends)
}

#[test]
fn a_recording_cut_at_any_byte_gives_all_its_whole_parts() {
    let (file, ends) = three_parts();
    for cut in 0..=file.len() {
        let whole = ends.iter().filter(|&&end| end <= cut).count();
        let Ok(mut read) = Recording::read(&file[..cut]) else {
            assert_eq!(whole, 0, "cut at {cut}");
            continue;
        };
        let recording = read.recordings.remove(0);
        assert!(recording.commands.len() >= 70 * whole && recording.notes().count() >= whole, "cut at {cut}");
        // A file that ends between two members is a whole, shorter recording.
        assert!(
            read.flaw == Some(Flaw::CutShort) || (read.flaw.is_none() && !(ends[1] + 1..file.len()).contains(&cut)),
            "cut at {cut}"
        );
        if cut % 50 == 0 {
            let mut replay = Replay::new(recording).unwrap();
            replay.seek(replay.length()).unwrap();
        }
    }
}

#[test]
fn a_report_reads_what_it_can_and_says_so_but_verify_fails() {
    let (desk, (file, _)) = (Desk::new(), three_parts());
    let mut unpacked = Vec::new();
    std::io::copy(&mut flate2::read::MultiGzDecoder::new(&file[..]), &mut unpacked).unwrap();
    let zipped = threat::files::zip(&[("inner/one.threatrec".into(), file.clone())]).unwrap();
    desk.write("stray.txt", "hello");
    for (name, bytes) in [("line.threatrec", [&file[..], b"\r\n"].concat()), ("plain", unpacked), ("all.zip", zipped)] {
        desk.write(name, bytes);
        desk.run(&format!("report {name} stray.txt -o report.html")).succeeds();
        assert_mentions(&desk.text("report.html"), &["part 2", "stray.txt"]);
    }
    desk.write("cut.threatrec", &file[..file.len() - 20]);
    desk.run("report cut.threatrec -o report.html").succeeds();
    assert_mentions(&desk.text("report.html"), &["part 1", "cut short"]);
    desk.run("replay cut.threatrec --verify").fails(1, &["cut short"]);
}

#[test]
fn feedback_is_remembered_across_a_reload() {
    let (mut session, given) = (session(), Feedback { tester: "Zoë".into(), feel: Some(4), ..Feedback::default() });
    session.add_feedback(given.clone());
    assert_eq!(session.feedback(), &given);
    assert_eq!(reload(session, hall_files()).feedback(), &given);
}

/// Made by `threat sim --seed 5 --threat 3:55 --at 40,12 --seconds 40 --record FILE` with version 0.1.0. Never remake it.
#[test]
fn a_recording_from_the_first_release_opens_whole() {
    let recording = Recording::decode(include_bytes!("../../fixtures/recording-v1.threatrec")).unwrap();
    assert_eq!((recording.commands.len(), recording.seconds().count()), (2400, 40));
    assert_eq!(recording.seconds().last().unwrap().1.threat, 275 * 60);
    let mut replay = Replay::new(recording).unwrap();
    for step in [1800, 900, 2400] {
        replay.seek(step).unwrap();
        assert_eq!(replay.sim().state().departure.tick, step);
    }
}
