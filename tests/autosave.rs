//! A save is stored while play goes on.

mod harness;

use harness::*;
use std::sync::mpsc;
use threat::platform::Errand;
use threat::playtest::{Archive, Bot, Deposit, Driven, Recording, Session, Shelf};
use threat::save::{self, Save, Storage, WriteError};
use threat::sim::Sim;

fn session() -> Session {
    let mut session = Session::new(Sim::new(load(hall_files()), 1), "");
    play(&mut session, Bot::Stationary, 100);
    session
}

fn store(archive: Archive, session: &mut Session, storage: &dyn Storage) -> Deposit {
    let mut deposit = Deposit::new(archive, session, false);
    while deposit.advance(storage) {}
    deposit
}

#[test]
fn play_between_the_stages_changes_neither_the_save_nor_the_recording_that_goes_with_it() {
    let (storage, mut session) = (Memory::new(usize::MAX), session());
    let expected = save::encode(session.sim());
    let mut deposit = Deposit::new(Archive::new(""), &mut session, false);
    assert_eq!(storage.names(), [""; 0]);
    while deposit.advance(&storage) {
        play(&mut session, Bot::Stationary, 20);
    }
    let stored = storage.read("save.json").unwrap().unwrap();
    assert_eq!(stored, expected.as_bytes());
    let recording = Shelf::new("").reopen(&storage);
    let (resumed, goes_on) = Session::resume(Save::decode(&stored).unwrap(), load(hall_files()), recording, "");
    assert_eq!((resumed.steps(), goes_on, session.steps()), (100, true, 140));
}

#[test]
fn a_trial_stores_only_its_recording() {
    let storage = Memory::new(usize::MAX);
    let mut deposit = Deposit::new(Archive::new(""), &mut session(), true);
    while deposit.advance(&storage) {}
    assert!(deposit.saved.is_none() && deposit.is_recording_stored);
    assert_eq!(storage.names(), ["000001-trial.threatrec"]);
}

#[test]
fn a_superseded_writer_leaves_the_recording_alone_too() {
    let (storage, mut session) = (Memory::new(usize::MAX), session());
    let archive = store(Archive::new(""), &mut session, &storage).archive;
    storage.write("save.json", b"another tab's").unwrap();
    play(&mut session, Bot::Stationary, 20);
    let deposit = store(archive, &mut session, &storage);
    assert!(matches!(deposit.saved, Some(Err(WriteError::Superseded))) && !deposit.is_recording_stored);
    assert_eq!(Recording::decode(&Shelf::new("").reopen(&storage).unwrap()).unwrap().commands.len(), 100);
}

#[test]
fn a_stalled_errand_holds_up_no_frame() {
    let (release, released) = mpsc::channel();
    let mut errand = Errand::start(0, move |done| {
        *done += released.recv().unwrap_or(100);
        *done < 3
    });
    for _ in 0..3 {
        assert!(!errand.advance());
        release.send(1).unwrap();
    }
    assert_eq!(errand.finish(), 3);
}
