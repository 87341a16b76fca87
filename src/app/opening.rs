//! What the window opens on.

use super::Launch;
use super::keeper::Keeper;
use super::play::Play;
use super::screens::{Dialog, FileTask, Intent, Screen};
use super::viewer::Viewer;
use crate::platform;
use crate::playtest::{SavedBuild, Session, Trial};
use crate::save::{Loaded, Save};
use crate::sim::Sim;
use crate::zone::{Zone, ZoneFiles};
use std::sync::Arc;

pub struct Opening {
    pub play: Play,
    pub screen: Screen,
    pub viewer: Option<Viewer>,
    /// On offer in place of a save that could not be used.
    pub previous_save: Option<Box<Save>>,
}

/// The storage and the zone of this build, which may be one that was saved from the browser.
pub fn this_build() -> Result<(Keeper, Arc<Zone>), String> {
    let saved = SavedBuild::from_script_text(&platform::saved_build())?;
    let SavedBuild { label, zone } =
        saved.unwrap_or_else(|| SavedBuild { label: String::new(), zone: ZoneFiles::entrance() });
    Ok((Keeper::new(platform::storage(), label), Arc::new(Zone::load_stored(zone).map_err(|error| error.to_string())?)))
}

pub fn open(launch: Launch, keeper: &mut Keeper, zone: &Arc<Zone>) -> Opening {
    let on = |play, screen| Opening { play, screen, viewer: None, previous_save: None };
    match launch {
        Launch::Player => own(keeper, zone),
        Launch::Trial(started) => on(trial_play(started.0, started.1, keeper), Screen::Playing),
        Launch::Query(pairs) => match Trial::from_query(&pairs)
            .and_then(|trial| trial.map(|trial| start_trial(trial, keeper, zone)).transpose())
        {
            Ok(Some(play)) => on(play, Screen::Playing),
            Ok(None) => own(keeper, zone),
            Err(text) => {
                let dialog = Dialog {
                    title: "This trial cannot start",
                    text,
                    choices: vec![("Play without it", Intent::LoadSave)],
                };
                on(trial_play(Trial::default(), Sim::new(zone.clone(), 1), keeper), Screen::Dialog(dialog))
            }
        },
        // Behind a replay waits a trial, so that watching one never touches the player's save.
        Launch::Replay(replay) => {
            let play = trial_play(Trial::default(), Sim::new(zone.clone(), platform::fresh_seed()), keeper);
            Opening { viewer: Some(Viewer::new(*replay)), ..on(play, Screen::Timeline) }
        }
    }
}

pub fn start_trial(trial: Trial, keeper: &mut Keeper, zone: &Arc<Zone>) -> Result<Play, String> {
    let zone = if trial.settings.is_empty() {
        zone.clone()
    } else {
        Arc::new(trial.zone(&zone.files).map_err(|error| error.to_string())?)
    };
    let sim = trial.start(zone, None, platform::fresh_seed())?;
    Ok(trial_play(trial, sim, keeper))
}

fn trial_play(trial: Trial, sim: Sim, keeper: &mut Keeper) -> Play {
    let seed = trial.load.is_none().then_some(sim.state().seed);
    keeper.close_recording();
    Play::new(Session::new(sim, &keeper.label), Some(Trial { seed, ..trial }))
}

/// The player's own game, from this save or afresh.
pub fn own_play(save: Option<Box<Save>>, keeper: &mut Keeper, zone: &Arc<Zone>) -> Play {
    keeper.close_recording();
    let session = match save {
        Some(save) => keeper.resume(*save, zone.clone()),
        None => Session::new(Sim::new(zone.clone(), platform::fresh_seed()), &keeper.label),
    };
    Play::new(session, None)
}

fn own(keeper: &mut Keeper, zone: &Arc<Zone>) -> Opening {
    let (save, screen, previous_save) = match keeper.load() {
        Loaded::Nothing => (None, Screen::Title, None),
        Loaded::Save(save) => {
            let is_under_way = save.state.departure.tick > 0 && save.state.departure.ending.is_none();
            (Some(save), if is_under_way { Screen::Pause } else { Screen::Title }, None)
        }
        Loaded::Unusable { file, cause, previous } => {
            let text = format!(
                "{file}: {cause}.\nIt has not been touched. If you play on, it is kept as {}.",
                keeper.keepsake()
            );
            let earlier =
                previous.as_ref().map(|_| ("Continue from the previous save", Intent::Recover { from_previous: true }));
            let choices = earlier
                .into_iter()
                .chain([
                    ("Export it", Intent::File(FileTask::ExportUnusableSave)),
                    ("Start afresh", Intent::Recover { from_previous: false }),
                ])
                .collect();
            (None, Screen::Dialog(Dialog { title: "Your save cannot be opened", text, choices }), previous)
        }
    };
    Opening { play: own_play(save, keeper, zone), screen, viewer: None, previous_save }
}
