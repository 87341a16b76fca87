//! Files going out to the player.

use super::intent::FileTask;
use super::library::Library;
use super::output::Output;
use super::screen::{Dialog, Screen};
use super::state::Shell;
use super::viewer::Viewer;
use crate::geometry::clock_text;
use crate::platform::IS_WEB;
use crate::playtest::report::Intake;
use crate::playtest::{EXTENSION, Recording, Remarks, Replay, SavedBuild, Study, Trial, id_from};
use crate::save;
use crate::zone::{TableKind, ZoneFiles};
use std::error::Error;

pub(super) type Outcome<T = ()> = Result<T, Box<dyn Error>>;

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
            FileTask::ChooseFiles if IS_WEB || cfg!(windows) => self.emit(Output::ChooseFiles),
            FileTask::ChooseFiles => self.ask(Dialog::HowToImport),
            FileTask::DownloadRecording => {
                let recording = self.present_recording()?;
                self.offer_recording(&recording);
            }
            FileTask::DownloadAllRecordings => {
                let (kept, label) = (self.kept(), &self.home.label);
                let own =
                    Vec::from_iter(kept.recordings().map(|(one, _)| one).filter(|one| one.header.label == *label));
                self.offer_recordings("all", Recording::bundle(&own));
            }
            FileTask::Report => {
                let mut intake = Intake::default();
                self.library()
                    .into_iter()
                    .flat_map(Library::recordings)
                    .for_each(|(recording, file)| intake.add(&recording, file));
                self.offer_report(intake, &mut Remarks::default());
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
                self.emit(Output::Page {
                    name: format!("threat-{}.html", stem.trim_matches('-')),
                    script_text: build.to_script_text(),
                });
                self.close();
            }
            FileTask::MakeStudy { questions, length, threat } => {
                let Some(Screen::NewStudy(builds)) = self.screen() else { return Ok(()) };
                let trial = Trial { threat: Some(threat).filter(|&threat| threat > 0), ..Trial::default() };
                let script_text = Study::new(builds.clone(), &questions, &trial, length)?.to_script_text()?;
                self.emit(Output::Page { name: "threat-study.html".into(), script_text });
                self.close();
            }
            FileTask::DownloadAnswers => self.offer_answers(),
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
        self.offer_recordings(&clock_text(threat).replace(':', "m"), recording.encode());
    }

    /// The name ends in a hash of the file, so that no tester's takes the place of another's.
    fn offer_recordings(&mut self, stem: &str, bytes: Vec<u8>) {
        let hash = id_from(xxhash_rust::xxh3::xxh3_64(&bytes));
        self.offer(&format!("threat-{stem}-{}.{EXTENSION}", &hash[..8]), bytes);
    }

    pub(super) fn offer_zone(&mut self, zone: &ZoneFiles) {
        let files = zone.self_contained();
        self.emit(Output::Files { name: format!("threat-zone-{}.zip", zone.fingerprint()), files });
    }

    pub(super) fn offer_report(&mut self, intake: Intake, remarks: &mut Remarks) {
        self.offer("threat-report.html", intake.report(remarks).html());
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
