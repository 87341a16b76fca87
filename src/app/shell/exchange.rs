//! Files going out to the player, and coming in from them.

use super::intent::FileTask;
use super::library::Library;
use super::output::Output;
use super::screen::{Dialog, Screen};
use super::state::Shell;
use super::viewer::Viewer;
use crate::files::{GivenFile, extension};
use crate::geometry::clock_text;
use crate::platform::IS_WEB;
use crate::playtest::report::Report;
use crate::playtest::{Collection, EXTENSION, Recording, Replay, SavedBuild, Trial};
use crate::save::{self, Save};
use crate::zone::{TableFile, TableKind, ZoneFiles};
use std::error::Error;

pub(super) type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// The files of one drop, by what they are.
#[derive(Default)]
struct Sorted {
    saves: Vec<GivenFile>,
    zone: Vec<GivenFile>,
    tables: Vec<GivenFile>,
    others: Vec<GivenFile>,
}

impl Shell {
    pub(super) fn run_task(&mut self, task: FileTask) -> Outcome {
        let seed = Some(self.game.sim().state().profile.seed);
        let options = self.game.trial().map_or(Trial { seed, ..Trial::default() }, |trial| trial.options.clone());
        match task {
            FileTask::ExportSave => {
                let is_own = !self.is_trial() && self.viewer().is_none();
                self.offer(
                    if is_own { "threat-save.json" } else { "threat-trial-save.json" },
                    save::encode(self.sim()),
                );
            }
            FileTask::ExportOwnSave => self.offer("threat-save.json", self.own_save().ok_or("There is none")?),
            FileTask::ExportOlderSaves => self.offer_saves(&["save.previous", "save.kept"])?,
            FileTask::ExportUnusableSave => self.offer_saves(&["save.json"])?,
            FileTask::ChooseFiles if IS_WEB => self.emit(Output::ChooseFiles),
            FileTask::ChooseFiles => self.ask(Dialog::HowToImport),
            FileTask::DownloadRecording => {
                let recording = self.present_recording()?;
                self.offer_recording(&recording);
            }
            FileTask::DownloadAllRecordings => {
                let (kept, label) = (self.kept(), &self.home.label);
                let own = Vec::from_iter(kept.recordings().into_iter().filter(|one| one.header.label == *label));
                self.offer(&format!("threat-all.{EXTENSION}"), Recording::bundle(&own));
            }
            FileTask::Report => {
                let recordings = self.library().map_or(Vec::new(), Library::recordings);
                self.offer_report(&mut Collection { recordings, ..Collection::default() });
            }
            FileTask::ExportZone => self.offer_zone(&self.game.sim().zones().files.clone()),
            FileTask::ExportTables => {
                let (zones, folder) = (self.game.sim().zones().clone(), self.game.sim().zone().folder.clone());
                let file =
                    |kind: TableKind| Ok((format!("{}.csv", kind.name()), zones.files.table(kind, &folder)?.into()));
                let files = TableKind::ALL.into_iter().map(file).collect::<Outcome<_>>()?;
                self.emit(Output::Files { name: format!("threat-tables-{}.zip", zones.fingerprint), files });
            }
            FileTask::CopyOptions if !self.is_given_by(&options, &ZoneFiles::built_in()) => {
                return Err("No options give these files. Export them, and play them with --zone".into());
            }
            FileTask::CopyLink if !self.is_given_by(&options, &self.home.zones.files) => {
                return Err("A link cannot carry dropped files. Save as a new build, and send that".into());
            }
            FileTask::CopyOptions => self.emit(Output::Copy(format!("threat play {}", flags(&options)))),
            FileTask::CopyLink => self.emit(Output::CopyLink(options.options())),
            FileTask::SaveBuild { label } if label.is_empty() => return Err("Give the build a label".into()),
            FileTask::SaveBuild { label } => {
                let stem = label.replace(|letter: char| !letter.is_alphanumeric(), "-");
                let build = SavedBuild { label, zone: self.game.sim().zones().files.clone() };
                self.emit(Output::Page { name: format!("threat-{}.html", stem.trim_matches('-')), build });
                self.close();
            }
            FileTask::Licences => self.emit(Output::Licences),
        }
        Ok(())
    }

    /// Whether these options, on a build with these files, give the zones that are in play.
    fn is_given_by(&self, options: &Trial, base: &ZoneFiles) -> bool {
        options.zones(base).is_ok_and(|zones| zones.has_same_values(self.game.sim().zones()))
    }

    /// The player's own game, if this window has it.
    pub fn own_save(&self) -> Option<String> {
        self.game.trial().map_or_else(|| Some(save::encode(self.game.sim())), |trial| trial.own_save.clone())
    }

    /// The recording in progress, as a file.
    pub fn recording_file(&mut self) -> Vec<u8> {
        self.game.session.file()
    }

    /// The memory that it takes.
    pub fn recording_bytes(&self) -> usize {
        self.game.session.packed_bytes()
    }

    /// Earlier ones that storage could not take.
    pub fn unstored_recordings(&self) -> &[Recording] {
        &self.autosaver.unstored
    }

    /// With the name that the tester gave at an earlier summary, if it has none yet.
    pub(super) fn present_recording(&mut self) -> Outcome<Recording> {
        if self.feedback() != *self.game.session.feedback() {
            self.game.session.add_feedback(self.feedback());
        }
        Ok(Recording::decode(&self.recording_file())?)
    }

    pub(super) fn kept(&mut self) -> Library {
        let present = self.present_recording().ok();
        self.tunings.refresh();
        Library::of_kept(present, &self.game, &self.home, &mut self.autosaver, &self.tunings)
    }

    /// The topmost on screen.
    pub fn library(&self) -> Option<&Library> {
        self.screens()
            .iter()
            .rev()
            .find_map(|screen| if let Screen::Library(library) = screen { Some(library) } else { None })
    }

    fn offer(&mut self, name: &str, bytes: impl Into<Vec<u8>>) {
        self.emit(Output::File { name: name.into(), bytes: bytes.into() });
    }

    pub(super) fn offer_recording(&mut self, recording: &Recording) {
        let threat = recording.seconds().last().map_or(0, |(_, second)| second.total_threat());
        self.offer(&format!("threat-{}.{EXTENSION}", clock_text(threat).replace(':', "m")), recording.encode());
    }

    pub(super) fn offer_zone(&mut self, zone: &ZoneFiles) {
        let files = zone.self_contained();
        self.emit(Output::Files { name: format!("threat-zone-{}.zip", zone.fingerprint()), files });
    }

    fn offer_report(&mut self, read: &mut Collection) {
        let report = Report::of_recordings(read);
        self.offer("threat-report.html", report.html());
    }

    /// This build's stored saves whose names start in one of these ways.
    fn offer_saves(&mut self, starts: &[&str]) -> Outcome {
        let (storage, prefix, mut files) = (&self.home.storage, self.home.prefix(), Vec::new());
        for (name, _) in storage.list()? {
            if name.strip_prefix(&prefix).is_some_and(|rest| starts.iter().any(|start| rest.starts_with(start))) {
                files.extend(storage.read(&name)?.map(|bytes| (format!("threat-{name}"), bytes)));
            }
        }
        files.first().ok_or("There are none")?;
        self.emit(Output::Files { name: "threat-older-saves.zip".into(), files });
        Ok(())
    }

    /// A save is imported, a zone's files and tables go into play, one recording is watched, and several are listed and reported on.
    pub fn receive(&mut self, files: Vec<GivenFile>) {
        if files.is_empty() {
            return;
        } else if self.draft().is_some() {
            return self.warn("Finish your note first, or cancel it");
        }
        let mut sorted = Sorted::default();
        let opened = |file: GivenFile| if TableFile::is_workbook(&file.name) { vec![file] } else { file.unzipped() };
        for file in files.into_iter().flat_map(opened) {
            let is_recording = file.bytes.as_deref().is_ok_and(Recording::is_one);
            match extension(&file.name).as_str() {
                "json" if !is_recording => sorted.saves.push(file),
                "tmx" | "toml" | "tx" | "tsx" | "png" | "html" | "htm" if !is_recording => sorted.zone.push(file),
                "csv" | "tsv" | "md" | "markdown" | "txt" if !is_recording => sorted.tables.push(file),
                _ if TableFile::is_workbook(&file.name) => sorted.tables.push(file),
                _ => sorted.others.push(file),
            }
        }
        // Beside a tuning, tables and the like are its owner's working papers. Beside recordings they are strays.
        if sorted.zone.iter().any(|file| extension(&file.name) == "toml") {
            sorted.tables.clear();
            sorted.others.retain(|file| file.bytes.as_deref().is_ok_and(Recording::is_one));
        } else if !sorted.others.is_empty() {
            sorted.others.append(&mut sorted.tables);
        }
        let outcomes =
            [self.receive_saves(sorted.saves), self.receive_zone(sorted.zone), self.receive_tables(&sorted.tables)];
        let mut read = Collection::read(sorted.others);
        if read.recordings.len() > 1 {
            self.offer_report(&mut read);
        }
        self.show_recordings(read);
        for error in outcomes.into_iter().filter_map(Result::err) {
            self.warn(error);
        }
    }

    fn receive_saves(&mut self, mut files: Vec<GivenFile>) -> Outcome {
        let Some(GivenFile { name, bytes }) = files.pop() else { return Ok(()) };
        if !files.is_empty() {
            return Err(format!("There are {} saves here. Drop only the one to play.", files.len() + 1).into());
        }
        let about = |error: &dyn Error| format!("{name}: {error}");
        let bytes = bytes.map_err(|error| about(&error))?;
        let (save, text) = (Save::decode(&bytes).map_err(|error| about(&error))?, String::from_utf8(bytes)?);
        self.save();
        if self.has_unsaved_progress() {
            self.ask(Dialog::ImportOverUnsaved(text));
        } else {
            self.import(&text, save);
        }
        Ok(())
    }

    fn receive_tables(&mut self, files: &[GivenFile]) -> Outcome {
        let mut tables = Vec::new();
        for GivenFile { name, bytes } in files {
            tables.push(TableFile { name, bytes: bytes.as_ref().map_err(|error| format!("{name}: {error}"))? });
        }
        if tables.is_empty() { Ok(()) } else { self.put_in_tables(&tables) }
    }

    /// A page gives a whole set of zones, which the other files then change.
    fn receive_zone(&mut self, files: Vec<GivenFile>) -> Outcome {
        let (mut pages, mut parts) = (Vec::new(), Vec::new());
        for GivenFile { name, bytes } in files {
            let bytes = bytes.map_err(|error| format!("{name}: {error}"))?;
            (if extension(&name).starts_with("htm") { &mut pages } else { &mut parts }).push((name, bytes));
        }
        let sim = self.game.sim();
        let zones = match &pages[..] {
            [] if parts.is_empty() => return Ok(()),
            [] => sim.zones().files.with_dropped(&parts, &sim.zone().folder)?,
            [(name, page)] => {
                let build = SavedBuild::from_page(&String::from_utf8_lossy(page));
                let build = build.map_err(|error| format!("{name}: {error}"))?;
                build.map_or_else(ZoneFiles::built_in, |build| build.zone).with_dropped(&parts, "")?
            }
            [(one, _), (other, _), ..] => {
                return Err(format!("Only one of {one} and {other} can be played. Drop that one.").into());
            }
        };
        Ok(self.rezone(zones)?)
    }

    pub(super) fn show_recordings(&mut self, mut read: Collection) {
        let mut notes = Vec::from_iter(read.notes().cloned());
        if !read.recordings.is_empty() {
            let is_earlier = |screen: &Screen| matches!(screen, Screen::Replay(_) | Screen::Library(_));
            if let Some(earlier) = self.screens().iter().position(is_earlier) {
                self.close_all_but(earlier);
            }
            if self.screen().is_none() {
                self.show(Screen::Pause);
            }
        }
        if read.recordings.len() > 1 {
            self.show(Screen::Library(Library::of_files(read.recordings)));
        } else if let Some(recording) = read.recordings.pop() {
            notes.extend(self.watch(recording).err().map(|error| error.to_string()));
        }
        notes.into_iter().for_each(|note| self.warn(note));
    }

    pub(super) fn watch(&mut self, recording: Recording) -> Outcome {
        self.show(Screen::Replay(Box::new(Viewer::new(Replay::new(recording)?))));
        self.emit(Output::Cut);
        Ok(())
    }
}

fn flags(trial: &Trial) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || "_.,:=/-".contains(letter);
    let flag = |(name, value): (&str, String)| match value {
        _ if value.is_empty() => format!("--{name}"),
        _ if value.chars().all(is_plain) => format!("--{name} {value}"),
        _ => format!("--{name} '{}'", value.replace('\'', r"'\''")),
    };
    trial.options().into_iter().map(flag).collect::<Vec<_>>().join(" ")
}
