//! Tabs that share one storage, and a ledger of all that their player has made.

use super::player::{Step, TABS};
use super::storage::Flaky;
use crate::harness::{hall_files, load};
use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock};
use threat::app::shell::{Dialog, FileTask, Home, Intent, Launch, Output, Screen, Shell};
use threat::files::GivenFile;
use threat::geometry::Vec2;
use threat::playtest::Recording;
use threat::save;
use threat::sim::{Command, Sim};
use threat::zone::ZoneSet;

thread_local!(static COUNTER: Cell<u64> = const { Cell::new(0) });

/// A departure here is over in about a second.
static ZONE: LazyLock<Arc<ZoneSet>> = LazyLock::new(|| {
    let mut files = hall_files();
    for (key, value) in [("astronaut.oxygen", "1"), ("astronaut.hp", "1")] {
        files.set(key, value).unwrap();
    }
    load(files)
});

fn count() -> u64 {
    COUNTER.replace(COUNTER.get() + 1)
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Debug)]
enum Made {
    Note(String),
    /// By its `director.cap`.
    Tuning(String),
}

#[derive(Default)]
pub struct Model {
    pub storage: Arc<Flaky>,
    tabs: [Option<Shell>; TABS],
    front: usize,
    /// Each save, and the one that it was played on from.
    parents: BTreeMap<String, String>,
    /// With the tab that made it, while that is open.
    made: BTreeMap<Made, Option<usize>>,
    /// Whether the player has agreed, in this step, to give up an unsaved game.
    has_agreed: bool,
}

impl Model {
    pub fn new() -> Self {
        COUNTER.set(0);
        Self::default()
    }

    pub fn shell(&mut self) -> &mut Shell {
        let home = || Home {
            zones: ZONE.clone(),
            label: if self.front == TABS - 1 { "B".into() } else { String::new() },
            study: None,
            player: "someone".into(),
            storage: self.storage.clone(),
            has_threads: false,
            fresh_seed: count,
            local_time: || format!("{:06}", count()),
        };
        self.tabs[self.front].get_or_insert_with(|| Shell::open(Launch::Player, home()))
    }

    /// Takes a step, and checks that nothing has been lost.
    pub fn take(&mut self, step: &Step) {
        let (tab, stored) = (self.front, self.stored_saves("save.json"));
        let own = self.shell().own_save();
        self.has_agreed = false;
        self.act(step);
        // One frame. A save that begins while play runs is still under way at the next step.
        let is_running = self.shell().is_running();
        self.shell().keep_up(is_running);
        let mut kept = [self.stored_saves("save.json"), self.stored_saves("save.kept")].concat();
        for save in &stored {
            assert!(self.leads_to_any(save, &kept), "a stored save is gone");
        }
        kept.extend(self.tabs[tab].as_ref().and_then(Shell::own_save));
        let is_progress = |save: &String| self.parents.contains_key(save);
        if let Some(own) = own.filter(|own| is_progress(own) && !self.has_agreed) {
            assert!(self.leads_to_any(&own, &kept), "the player's own game is gone, unasked");
        }
        self.check_claim_of_saved();
        self.check_all_that_was_made();
    }

    fn act(&mut self, step: &Step) {
        match step {
            Step::Play(ticks) => self.play_on(|shell| {
                for _ in 0..*ticks {
                    shell.tick(Command::walk(Vec2::X));
                }
                shell.show_summary();
            }),
            Step::Ask(intents) => intents.iter().for_each(|intent| self.ask(intent)),
            Step::DropSave => {
                let mut sim = Sim::new(ZONE.clone(), count());
                sim.step(Command::walk(Vec2::Y));
                self.parents.insert(save::encode(&sim), String::new());
                self.drop_file("save.json", save::encode(&sim).into());
            }
            Step::DropRecording => {
                let file = self.shell().recording_file();
                self.drop_file("one.threatrec", file);
            }
            Step::Reload => self.reload(),
            Step::SwitchTo(tab) => {
                self.shell().look_away();
                self.front = *tab;
                self.shell().check_storage();
            }
            Step::Storage(health) => self.storage.set(*health),
        }
    }

    fn drop_file(&mut self, name: &str, bytes: Vec<u8>) {
        self.shell().receive(vec![GivenFile { name: name.into(), bytes: Ok(bytes) }]);
    }

    fn play_on(&mut self, change: impl FnOnce(&mut Shell)) {
        let before = self.shell().own_save();
        change(self.shell());
        let after = self.shell().own_save();
        self.parents.extend(after.zip(before).filter(|(after, before)| after != before));
    }

    /// The browser asks first if anything is unsaved, and this player says yes.
    fn reload(&mut self) {
        self.shell().look_away();
        self.has_agreed = self.shell().has_unsaved_work();
        let (stored, tab) = (self.made_in_storage(), Some(self.front));
        self.made.retain(|made, maker| !self.has_agreed || *maker != tab || stored.contains(made));
        self.made.values_mut().filter(|maker| **maker == tab).for_each(|maker| *maker = None);
        self.tabs[self.front] = None;
    }

    fn ask(&mut self, intent: &Intent) {
        let (tab, shell) = (Some(self.front), self.shell());
        let in_play = Made::Tuning(shell.sim().tuning().director.cap.to_string());
        match (intent, shell.screen()) {
            (Intent::Depart, _) => return self.play_on(|shell| shell.carry_out(Intent::Depart)),
            (Intent::DraftNote(text), _) => drop(self.made.insert(Made::Note(text.clone()), tab)),
            (Intent::Tune { value, .. }, _) => {
                self.made.remove(&in_play);
                self.made.insert(Made::Tuning(value.clone()), tab);
            }
            (Intent::LoadStoredSave, _) | (Intent::Confirm, Some(Screen::Dialog(Dialog::ImportOverUnsaved(_)))) => {
                self.has_agreed = true;
            }
            (Intent::Confirm, Some(&Screen::Dialog(Dialog::Delete(index)))) => {
                let shown = shell.library().unwrap().listings[index].remarks.clone();
                let is_shown = |text: &String| shown.iter().any(|remark| remark.ends_with(text));
                self.made.retain(|(Made::Note(text) | Made::Tuning(text)), _| !is_shown(text));
            }
            _ => {}
        }
        let shell = self.shell();
        shell.take_outputs();
        shell.carry_out(intent.clone());
        if *intent == Intent::File(FileTask::ExportSave) {
            let on_screen = save::encode(shell.sim()).into_bytes();
            assert!(
                matches!(&shell.take_outputs()[..], [Output::File { bytes, .. }] if *bytes == on_screen),
                "an export is another game"
            );
        }
    }

    fn stored_saves(&self, part_of_name: &str) -> Vec<String> {
        let files = self.storage.files().into_iter().filter(|(name, _)| name.contains(part_of_name));
        files.map(|(_, bytes)| String::from_utf8(bytes).unwrap()).collect()
    }

    fn leads_to_any(&self, save: &String, later: &[String]) -> bool {
        later
            .iter()
            .any(|later| std::iter::successors(Some(later), |&one| self.parents.get(one)).any(|one| one == save))
    }

    fn check_claim_of_saved(&mut self) {
        let (files, is_other_build) = (self.storage.files(), self.front == TABS - 1);
        let is_this_builds = |name: &String| name.ends_with("save.json") && (name != "save.json") == is_other_build;
        let stored = files.into_iter().find(|(name, _)| is_this_builds(name)).map(|(_, bytes)| bytes);
        if self.shell().save_status().starts_with("Your progress is saved") {
            assert!(stored == self.shell().own_save().map(String::into_bytes), "\"saved\" is untrue");
        }
    }

    fn made_in_storage(&self) -> BTreeSet<Made> {
        let mut found = BTreeSet::new();
        for (name, bytes) in self.storage.files() {
            if name.contains("tuning-") {
                let text = String::from_utf8(bytes).unwrap();
                found.extend(text.split("cap = ").skip(1).map(|rest| Made::Tuning(rest[..4].into())));
            } else if let Ok(read) = Recording::read(&bytes) {
                found.extend(read.recordings.iter().flat_map(notes_in));
            }
        }
        found
    }

    /// What storage lacks must be held by its tab, which must know that it is unsaved.
    fn check_all_that_was_made(&mut self) {
        let stored = if self.made.is_empty() { return } else { self.made_in_storage() };
        for (made, maker) in self.made.iter().filter(|(made, _)| !stored.contains(made)) {
            let shell = maker.and_then(|tab| self.tabs[tab].as_mut()).filter(|shell| shell.has_unsaved_work());
            let shell = shell.unwrap_or_else(|| panic!("{made:?} is not stored, and no tab says so"));
            let present = Recording::decode(&shell.recording_file()).unwrap();
            let is_held = match made {
                Made::Note(_) => {
                    shell.unstored_recordings().iter().chain([&present]).flat_map(notes_in).any(|note| note == *made)
                }
                Made::Tuning(_) => shell.save_status().contains("Your tuning is not stored"),
            };
            assert!(is_held, "{made:?} is gone");
        }
    }
}

fn notes_in(recording: &Recording) -> Vec<Made> {
    recording.notes().map(|(_, note)| Made::Note(note.text.clone())).collect()
}
