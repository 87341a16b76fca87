//! Nothing is lost silently.

use crate::support::*;
use std::cell::Cell;
use std::process::{Command as Process, Stdio};
use std::time::{Duration, Instant};
use std::{fs, io};
use threat::platform::Folder;
use threat::save::{Loaded, SaveSlot, Storage, WriteError, encode};

fn save_at(tick: Ticks) -> String {
    let mut game = Scenario::hall(10.0, 10.0).play();
    game.wait(f64::from(tick) / 60.0);
    encode(&game)
}

fn folder() -> (tempfile::TempDir, Folder) {
    let temporary = tempfile::tempdir().unwrap();
    let folder = Folder(temporary.path().join("data"));
    (temporary, folder)
}

/// A slot as a new process would have it, and the tick of the save that it found.
fn start(storage: &dyn Storage) -> (SaveSlot, Option<Ticks>) {
    let mut slot = SaveSlot::new("");
    match slot.load(storage).unwrap() {
        Loaded::Save(save) => (slot, Some(save.state.departure.tick)),
        Loaded::Nothing => (slot, None),
        Loaded::Unusable { cause, .. } => panic!("{cause}"),
    }
}

fn holds(storage: &dyn Storage, text: &str) -> bool {
    storage.list().unwrap().iter().any(|(name, _)| storage.read(name).unwrap().as_deref() == Some(text.as_bytes()))
}

/// A folder that takes only so many more writes, and may refuse reads too.
struct Failing {
    folder: Folder,
    writes_left: Cell<u32>,
    is_blocked: Cell<bool>,
}

impl Failing {
    fn new(folder: Folder) -> Self {
        Self { folder, writes_left: Cell::new(u32::MAX), is_blocked: Cell::new(false) }
    }
}

impl Storage for Failing {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        if self.is_blocked.get() { Err(io::ErrorKind::PermissionDenied.into()) } else { self.folder.read(name) }
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.writes_left.set(self.writes_left.get().checked_sub(1).ok_or(io::ErrorKind::StorageFull)?);
        self.folder.write(name, bytes)
    }

    fn append(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.folder.append(name, bytes)
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        self.folder.remove(name)
    }

    fn list(&self) -> io::Result<Vec<(String, usize)>> {
        self.folder.list()
    }

    fn lock(&self) -> io::Result<Box<dyn std::any::Any>> {
        self.folder.lock()
    }

    fn describe(&self, name: &str) -> String {
        self.folder.describe(name)
    }
}

#[test]
fn a_write_keeps_the_previous_save_and_saving_the_same_again_does_not_replace_it() {
    let (_keep, folder) = folder();
    let (mut slot, found) = start(&folder);
    [1, 2, 3, 3].into_iter().for_each(|tick| slot.write(&folder, &save_at(tick)).unwrap());
    assert_eq!((found, start(&folder).1), (None, Some(3)));
    assert!(holds(&folder, &save_at(2)) && !holds(&folder, &save_at(1)));
}

#[test]
fn a_damaged_or_newer_save_is_named_and_kept_untouched_and_the_previous_one_is_offered() {
    let cases = [
        (save_at(2)[..200].to_string(), "damaged"),
        (save_at(2).replace("\"version\":2", "\"version\":9"), "newer"),
        (String::new(), "damaged"),
    ];
    for (unusable, word) in cases {
        let (_keep, folder) = folder();
        let mut slot = start(&folder).0;
        [1, 2].into_iter().for_each(|tick| slot.write(&folder, &save_at(tick)).unwrap());
        fs::write(folder.0.join("save.json"), &unusable).unwrap();
        let Loaded::Unusable { file, cause, previous } = slot.load(&folder).unwrap() else { panic!("it loaded") };
        assert!(cause.contains(word) && fs::read_to_string(file).unwrap() == unusable);
        assert_eq!(previous.unwrap().state.departure.tick, 1);
        [5, 6, 7].into_iter().for_each(|tick| slot.write(&folder, &save_at(tick)).unwrap());
        assert_eq!(fs::read_to_string(folder.0.join(slot_keepsake(&folder))).unwrap(), unusable);
    }
}

fn slot_keepsake(folder: &Folder) -> String {
    folder.list().unwrap().into_iter().map(|(name, _)| name).find(|name| name.contains("kept")).unwrap()
}

#[test]
fn full_storage_is_reported_loses_nothing_and_saving_resumes_when_there_is_room() {
    for writes_left in [0, 1] {
        let (_keep, folder) = folder();
        let storage = Failing::new(folder);
        let mut slot = start(&storage).0;
        slot.write(&storage, &save_at(1)).unwrap();
        for _ in 0..2 {
            storage.writes_left.set(writes_left);
            assert!(matches!(slot.write(&storage, &save_at(2)), Err(WriteError::Storage(_))));
        }
        assert_eq!(start(&storage).1, Some(1));
        storage.writes_left.set(2);
        slot.write(&storage, &save_at(2)).unwrap();
        assert_eq!(start(&storage).1, Some(2));
    }
}

#[test]
fn a_save_that_could_not_be_read_at_the_start_is_never_overwritten() {
    let (_keep, folder) = folder();
    let storage = Failing::new(folder);
    start(&storage).0.write(&storage, &save_at(9)).unwrap();
    storage.is_blocked.set(true);
    let mut slot = SaveSlot::new("");
    assert!(slot.load(&storage).is_err() && slot.write(&storage, &save_at(1)).is_err());
    storage.is_blocked.set(false);
    assert!(slot.write(&storage, &save_at(1)).is_err());
    assert_eq!(start(&storage).1, Some(9));
}

#[test]
fn a_second_writer_cannot_overwrite_newer_progress_until_it_loads_again() {
    let (_keep, folder) = folder();
    let (mut first, mut second) = (start(&folder).0, start(&folder).0);
    first.write(&folder, &save_at(9)).unwrap();
    assert!(matches!(second.write(&folder, &save_at(1)), Err(WriteError::Superseded)));
    assert_eq!(start(&folder).1, Some(9));
    second.load(&folder).unwrap();
    second.write(&folder, &save_at(10)).unwrap();
    assert!(matches!(first.write(&folder, &save_at(11)), Err(WriteError::Superseded)));
}

#[test]
fn of_writers_that_race_from_the_same_save_only_one_wins() {
    let (_keep, folder) = folder();
    let racers: Vec<_> = (1..=6).map(|tick| (start(&folder).0, save_at(tick))).collect();
    let (folder, gate) = (&folder, &std::sync::Barrier::new(racers.len()));
    let wins = std::thread::scope(|scope| {
        let race =
            |(mut slot, save): (SaveSlot, String)| scope.spawn(move || (gate.wait(), slot.write(folder, &save)).1);
        let running: Vec<_> = racers.into_iter().map(race).collect();
        running.into_iter().filter_map(|racer| racer.join().unwrap().ok()).count()
    });
    assert_eq!(wins, 1);
}

#[test]
fn an_import_keeps_the_save_that_it_replaces_for_good() {
    let (_keep, folder) = folder();
    start(&folder).0.write(&folder, &save_at(1)).unwrap();
    let mut slot = SaveSlot::new("");
    let kept = slot.import(&folder, &save_at(2)).unwrap().unwrap();
    [3, 4, 5].into_iter().for_each(|tick| slot.write(&folder, &save_at(tick)).unwrap());
    assert_eq!(fs::read_to_string(kept).unwrap(), save_at(1));
}

#[test]
fn a_failed_import_does_not_let_a_stale_writer_overwrite_newer_progress() {
    let (_keep, folder) = folder();
    let storage = Failing::new(folder);
    let mut stale = start(&storage).0;
    start(&storage).0.write(&storage, &save_at(9)).unwrap();
    storage.writes_left.set(0);
    assert!(stale.import(&storage, &save_at(2)).is_err());
    storage.writes_left.set(9);
    assert!(matches!(stale.write(&storage, &save_at(1)), Err(WriteError::Superseded)));
}

#[test]
fn killing_a_process_while_it_saves_leaves_a_save_that_loads() {
    const NAME: &str = "files::save_slot::killing_a_process_while_it_saves_leaves_a_save_that_loads";
    const CHILD_FOLDER: &str = "THREAT_TEST_SAVE_FOLDER";
    // The test runs itself as the process to kill. Padding makes each write long enough to be caught in.
    if let Some(path) = std::env::var_os(CHILD_FOLDER) {
        let (folder, saves) = (Folder(path.into()), [1, 2].map(|tick| " ".repeat(1 << 20) + &save_at(tick)));
        let mut slot = start(&folder).0;
        return saves.iter().cycle().take(2000).for_each(|save| slot.write(&folder, save).unwrap());
    }
    let (_keep, folder) = folder();
    for round in 0..15 {
        let written = || fs::metadata(folder.0.join("save.json")).and_then(|file| file.modified()).ok();
        let (before, began) = (written(), Instant::now());
        let mut child = Process::new(std::env::current_exe().unwrap());
        let mut child =
            child.args(["--exact", NAME]).env(CHILD_FOLDER, &folder.0).stdout(Stdio::null()).spawn().unwrap();
        while written() == before && began.elapsed() < Duration::from_secs(60) {
            std::thread::sleep(Duration::from_micros(100));
        }
        std::thread::sleep(Duration::from_micros(370 * round));
        child.kill().unwrap();
        assert!(!child.wait().unwrap().success(), "it finished before it could be killed");
        assert!(matches!(start(&folder).1, Some(1 | 2)));
    }
}
