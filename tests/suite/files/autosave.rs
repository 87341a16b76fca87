//! A save is stored while play goes on.

use crate::harness::*;
use std::sync::mpsc;
use threat::platform::BackgroundJob;
use threat::playtest::{Bot, Driven, Recording, RecordingStore, SaveJob, Session, Signature, Stores};
use threat::save::{self, Save, Storage, WriteError};
use threat::sim::Sim;

fn session() -> Session {
    let mut session = Session::new(Sim::new(load(hall_files()), 1), Signature::default());
    play(&mut session, Bot::Stationary, 100);
    session
}

fn store(stores: Stores, session: &mut Session, storage: &dyn Storage) -> SaveJob {
    let mut job = SaveJob::new(stores, session, false);
    while job.advance(storage) {}
    job
}

#[test]
fn play_between_the_stages_changes_neither_the_save_nor_the_recording_that_goes_with_it() {
    let (storage, mut session) = (Memory::new(usize::MAX), session());
    let expected = save::encode(session.sim());
    let mut job = SaveJob::new(Stores::new(""), &mut session, false);
    assert_eq!(storage.names(), [""; 0]);
    while job.advance(&storage) {
        play(&mut session, Bot::Stationary, 20);
    }
    let stored = storage.read("save.json").unwrap().unwrap();
    assert_eq!(stored, expected.as_bytes());
    let recording = RecordingStore::new("").reopen(&storage);
    let (resumed, goes_on) =
        Session::resume(Save::decode(&stored).unwrap(), load(hall_files()), recording, Signature::default());
    assert_eq!((resumed.steps(), goes_on, session.steps()), (100, true, 140));
}

#[test]
fn a_trial_stores_only_its_recording() {
    let storage = Memory::new(usize::MAX);
    let mut job = SaveJob::new(Stores::new(""), &mut session(), true);
    while job.advance(&storage) {}
    assert!(job.saved.is_none() && job.is_recording_stored);
    assert_eq!(storage.names(), ["000001-idle_trial.threatrec"]);
}

#[test]
fn a_superseded_writer_leaves_the_recording_alone_too() {
    let (storage, mut session) = (Memory::new(usize::MAX), session());
    let stores = store(Stores::new(""), &mut session, &storage).stores;
    storage.write("save.json", b"another tab's").unwrap();
    play(&mut session, Bot::Stationary, 20);
    let job = store(stores, &mut session, &storage);
    assert!(matches!(job.saved, Some(Err(WriteError::Superseded))) && !job.is_recording_stored);
    assert_eq!(Recording::decode(&RecordingStore::new("").reopen(&storage).unwrap()).unwrap().commands.len(), 100);
}

#[test]
fn a_stalled_job_holds_up_no_frame() {
    let (release, released) = mpsc::channel();
    let mut job = BackgroundJob::start(true, 0, move |done| {
        *done += released.recv().unwrap_or(100);
        *done < 3
    });
    for _ in 0..3 {
        assert!(!job.advance());
        release.send(1).unwrap();
    }
    assert_eq!(job.finish(), 3);
}
