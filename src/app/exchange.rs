//! Files going out to the player, and coming in from them.

use super::game::Game;
use super::intents;
use super::screens::{Dialog, FileTask, Screen};
use crate::geometry::clock_text;
use crate::platform::{self, GivenFile};
use crate::playtest::report::Report;
use crate::playtest::{EXTENSION, Feedback, Recording, Replay, SavedBuild, Trial};
use crate::save::{self, Save};
use crate::sim::Action;
use crate::zone::{MAP_FILE, TUNING_FILE, ZoneFiles};
use std::error::Error;

type Outcome = Result<(), Box<dyn Error>>;

pub fn run(game: &mut Game, task: FileTask) -> Outcome {
    let (sim, trial) = (game.play.sim(), game.play.trial.clone());
    let trial = trial.unwrap_or(Trial { seed: Some(sim.state().seed), ..Trial::default() });
    let (zone, threat) = (sim.zone().files.clone(), clock_text(sim.state().threat()).replace(':', "m"));
    match task {
        FileTask::ExportSave => match game.keeper.stranded.clone() {
            Some(own) => offer(game, "threat-save.json", own.as_bytes()),
            None => offer(
                game,
                if game.play.trial.is_some() { "threat-trial-save.json" } else { "threat-save.json" },
                save::encode(sim).as_bytes(),
            ),
        },
        FileTask::ExportOlderSaves => offer_saves(game, &["save.previous", "save.kept"]),
        FileTask::ExportUnusableSave => offer_saves(game, &["save.json"]),
        FileTask::ChooseFiles if platform::IS_WEB => Ok(platform::choose_files()?),
        FileTask::ChooseFiles => {
            let how =
                "Close the game and run `threat import FILE` for a save, or `threat replay FILE` for a recording.";
            game.show(Screen::Dialog(Dialog::message("Import a file", how)));
            Ok(())
        }
        FileTask::DownloadRecording => {
            sign_recording(game);
            let packed = Recording::repack(&game.play.session.file());
            offer(game, &format!("threat-{threat}.{EXTENSION}"), &packed)
        }
        FileTask::DownloadAllRecordings => {
            sign_recording(game);
            let packed = game.keeper.all_recordings(&mut game.play.session);
            offer(game, &format!("threat-all.{EXTENSION}"), &packed)
        }
        FileTask::ExportZone => zone.iter().try_for_each(|(name, text)| offer(game, file_name(name), text.as_bytes())),
        FileTask::CopyOptions => copy(game, &format!("threat play {}", flags(&trial))),
        FileTask::CopyLink => copy(game, &platform::link_with(&trial.options())?),
        FileTask::SaveBuild { label } if label.is_empty() => Err("Give the build a label".into()),
        FileTask::SaveBuild { label } => {
            let stem: String =
                label.chars().map(|letter| if letter.is_alphanumeric() { letter } else { '-' }).collect();
            let page = platform::page_with(&SavedBuild { label, zone }.to_script_text())?;
            game.show(Screen::Tuning);
            offer(game, &format!("threat-{}.html", stem.trim_matches('-')), &page)
        }
        FileTask::Licences => offer(game, "threat-licences.txt", platform::licences().as_bytes()),
    }
}

/// Adds the name that the tester gave at an earlier summary, if the recording has none yet.
fn sign_recording(game: &mut Game) {
    let given = game.play.session.feedback().clone();
    if given.tester != game.settings.tester {
        game.play.session.add_feedback(Feedback { tester: game.settings.tester.clone(), ..given });
    }
}

fn offer_saves(game: &mut Game, parts: &[&str]) -> Outcome {
    let saves: Vec<_> = parts.iter().flat_map(|part| game.keeper.stored_saves(part)).collect();
    saves.first().ok_or("There are none")?;
    saves.iter().try_for_each(|(name, bytes)| offer(game, &format!("threat-{name}"), bytes))
}

fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

fn offer(game: &mut Game, name: &str, bytes: &[u8]) -> Outcome {
    let place = platform::offer_file(name, bytes).map_err(|error| format!("{name} could not be written: {error}"))?;
    game.presenter.notices.say(format!("{} {place}", if platform::IS_WEB { "Downloading" } else { "Wrote" }));
    Ok(())
}

/// It is shown too, since a browser may refuse the clipboard without saying so.
fn copy(game: &mut Game, text: &str) -> Outcome {
    game.copied = Some(text.into());
    game.presenter.notices.say(format!("Copied: {text}"));
    Ok(())
}

fn flags(trial: &Trial) -> String {
    let flag = |(name, value): (&str, String)| match value
        .chars()
        .all(|letter| letter.is_alphanumeric() || "_.,:=/-".contains(letter))
    {
        _ if value.is_empty() => format!("--{name}"),
        true => format!("--{name} {value}"),
        false => format!("--{name} '{}'", value.replace('\'', r"'\''")),
    };
    trial.options().into_iter().map(flag).collect::<Vec<_>>().join(" ")
}

/// One recording is watched, several make a report, a save is imported, and a zone's files go into play.
pub fn receive(game: &mut Game, files: Vec<GivenFile>) {
    if !files.is_empty()
        && let Err(error) = take_in(game, files)
    {
        game.presenter.notices.warn(error);
    }
}

fn take_in(game: &mut Game, files: Vec<GivenFile>) -> Outcome {
    let (mut recordings, mut zone, mut templates) = (Vec::new(), None, Vec::new());
    for GivenFile { name, bytes } in files {
        let about = |error: &dyn std::fmt::Display| format!("{name}: {error}");
        let bytes = bytes.map_err(|error| about(&error))?;
        let current = game.play.sim().zone().files.clone();
        match name.rsplit('.').next().unwrap_or("").to_lowercase().as_str() {
            _ if Recording::is_packed(&bytes) => {
                recordings.extend(Recording::decode_all(&bytes).map_err(|error| about(&error))?)
            }
            "tmx" => zone.get_or_insert(current).insert(MAP_FILE, bytes)?,
            "toml" => zone.get_or_insert(current).insert(TUNING_FILE, bytes)?,
            "tx" => templates.push((name, bytes)),
            "html" | "htm" => {
                let build = SavedBuild::from_page(&String::from_utf8_lossy(&bytes)).map_err(|error| about(&error))?;
                zone = Some(build.map_or_else(ZoneFiles::entrance, |build| build.zone));
            }
            "json" => import(game, &bytes).map_err(|error| about(&error))?,
            _ => return Err(about(&"this is not a save, a recording, a map, a tuning file or a saved build").into()),
        }
    }
    for (name, bytes) in templates {
        // A dropped file has only its name, and the map knows it by its path.
        let files = zone.get_or_insert_with(|| game.play.sim().zone().files.clone());
        let paths = files.text(MAP_FILE)?.split("template=\"").skip(1).filter_map(|rest| rest.split('"').next());
        let path = paths
            .into_iter()
            .find(|path| file_name(path) == name)
            .ok_or(format!("{name}: the map uses no such template"))?
            .to_owned();
        files.insert(&path, bytes)?;
    }
    zone.into_iter().for_each(|files| rezone(game, files));
    if recordings.len() > 1 {
        return offer(game, "threat-report.html", Report::of_recordings(&recordings)?.html().as_bytes());
    }
    recordings.pop().map(Replay::new).transpose()?.into_iter().for_each(|replay| intents::watch(game, replay));
    Ok(())
}

fn import(game: &mut Game, bytes: &[u8]) -> Outcome {
    let save = Save::decode(bytes)?;
    game.play.save(&mut game.keeper);
    match game.keeper.import(std::str::from_utf8(bytes)?) {
        Ok(kept) => {
            game.keeper.stranded = None;
            intents::load_save(game);
            game.presenter.notices.say(kept.map_or("Save imported".into(), |kept| {
                format!("Save imported. The one it replaced is kept as {kept}")
            }));
        }
        // With no storage, a file is the only way to go on from last time.
        Err(error) => {
            intents::continue_from(game, Some(Box::new(save)));
            game.keeper.trouble = Some(error);
        }
    }
    Ok(())
}

/// A bad edit shows its error, and the game goes on.
pub fn rezone(game: &mut Game, files: ZoneFiles) {
    let fingerprint = files.fingerprint();
    match intents::act_in_trial(game, Action::Rezone(files)) {
        Ok(()) => game.presenter.notices.say(format!("Zone {fingerprint} loaded")),
        Err(refusal) => game.presenter.notices.warn(refusal),
    }
}
