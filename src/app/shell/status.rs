//! How the build and the player's progress stand, and what each dialog asks, in words.

use super::autosaver::Progress;
use super::intent::{FileTask, Intent, Menu};
use super::screen::Dialog;
use super::state::Shell;
use crate::geometry::Ticks;
use crate::save::WriteError;
use crate::sim::Sim;
use crate::zone::Name;

/// What the HUD says all the time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Badge {
    Replay,
    /// The run is counted from 1.
    Study {
        run: usize,
        of: usize,
        left: Ticks,
    },
    Trial {
        time_scale: f64,
    },
    NotSaved,
    Invulnerable,
}

pub struct Question {
    pub title: &'static str,
    pub text: String,
    pub choices: Vec<(&'static str, Intent)>,
}

impl Shell {
    pub fn badge(&self) -> Option<Badge> {
        if let Some(sitting) = &self.sitting {
            Some(Badge::Study {
                run: sitting.run + 1,
                of: sitting.study.variants.len(),
                left: sitting.time_left(&self.game.session),
            })
        } else if self.viewer().is_some() {
            Some(Badge::Replay)
        } else if self.is_trial() {
            Some(Badge::Trial { time_scale: self.time_scale() })
        } else if self.autosaver.trouble().is_some() {
            Some(Badge::NotSaved)
        } else {
            self.sim().state().profile.is_invulnerable.then_some(Badge::Invulnerable)
        }
    }

    /// The label, zone, version and commit.
    pub fn build_status(&self) -> String {
        if self.sitting.is_some() {
            return format!("Threat {}", crate::BUILD);
        }
        let label = if self.home.label.is_empty() { String::new() } else { format!("{}  •  ", self.home.label) };
        format!("{label}zone {}  •  Threat {}", self.sim().zones().fingerprint, crate::BUILD)
    }

    pub fn save_status(&self) -> String {
        match &self.sitting {
            Some(sitting) if sitting.is_stored => return "You can close this page, and go on later from here.".into(),
            Some(_) => return "This browser is not keeping your place, so finish before you close the page.".into(),
            None => {}
        }
        let mut status: String = match self.autosaver.trouble() {
            _ if self.is_trial() && self.has_unsaved_progress() => {
                "This is a trial. Your own game is not saved: go back to it, or export it.".into()
            }
            _ if self.is_trial() => "This is a trial. It never touches your save.".into(),
            Some(trouble) => format!("Not saved: {trouble}."),
            None if self.has_unsaved_progress() => "Saving.".into(),
            None if self.autosaver.progress() == Progress::Stored => "Your progress is saved.".into(),
            None => "There is nothing to save yet.".into(),
        };
        if !self.autosaver.is_recording_stored() || !self.autosaver.unstored.is_empty() {
            status += " Recordings are not stored, so download them before you leave.";
        }
        if !self.tunings.are_all_stored() {
            status += " Your tuning is not stored, so export it before you leave.";
        }
        status
    }

    pub fn question(&self, dialog: &Dialog) -> Question {
        let export = ("Export save", Intent::File(FileTask::ExportOwnSave));
        let (title, text, choices) = match dialog {
            Dialog::BadTrial(cause) => {
                ("This trial cannot start", cause.clone(), vec![("Play without it", Intent::BackToOwnGame)])
            }
            Dialog::UnusableSave { file, cause, previous } => {
                let backup = self.autosaver.backup_name();
                let earlier = ("Continue from the previous save", Intent::Recover { from_previous: true });
                let mut choices = Vec::from_iter(previous.as_ref().map(|_| earlier));
                choices.push(("Export it", Intent::File(FileTask::ExportUnusableSave)));
                choices.push(("Start afresh", Intent::Recover { from_previous: false }));
                let text =
                    format!("{file}: {cause}.\nIt has not been touched. If you play on, it is kept as {backup}.");
                ("Your save cannot be opened", text, choices)
            }
            Dialog::NotSaving => return self.not_saving(export),
            Dialog::ImportOverUnsaved(_) => (
                "Replace your unsaved game?",
                "Your own game is not saved, and the file would take its place. You can export it first.".into(),
                vec![("Keep my game", Intent::Close), export, ("Replace it", Intent::Confirm)],
            ),
            Dialog::HowToImport => (
                "Import a file",
                "Close the game and run `threat import FILE` for a save, or `threat replay FILE` for a recording."
                    .into(),
                vec![("Continue", Intent::Close)],
            ),
            Dialog::TablesIn(changes) => {
                const MOST_SHOWN: usize = 40;
                let mut lines = Vec::from_iter(changes.iter().take(MOST_SHOWN).map(ToString::to_string));
                lines.extend((changes.len() > MOST_SHOWN).then(|| format!("And {} more.", changes.len() - MOST_SHOWN)));
                (
                    "What changed",
                    lines.join("\n"),
                    vec![("Continue", Intent::Close), ("Restart trial", Intent::RestartTrial)],
                )
            }
            Dialog::DiscardNote => (
                "Discard this note?",
                "It is kept only once you choose how it felt.".into(),
                vec![("Keep writing", Intent::Close), ("Discard it", Intent::DiscardNote)],
            ),
            Dialog::Delete(index) => {
                let listing = self.library().and_then(|library| library.listings.get(*index));
                let lines =
                    listing.into_iter().flat_map(|listing| [&listing.title].into_iter().chain(listing.remarks.first()));
                let title = Vec::from_iter(lines.cloned()).join("\n");
                let text = format!("{title}\nIt will be gone for good, with all that it holds.");
                ("Delete this?", text, vec![("Keep it", Intent::Close), ("Delete it", Intent::Confirm)])
            }
            Dialog::TakeOver => (
                "Take over from here",
                "You play on from this moment, as a trial. Your save is not touched.".into(),
                vec![
                    ("With the recorded tuning", Intent::TakeOver { with_current_zone: false }),
                    ("With the current tuning", Intent::TakeOver { with_current_zone: true }),
                    ("Keep watching", Intent::Close),
                ],
            ),
            Dialog::Quit => {
                let note = if self.draft().is_some() { " The note that you are writing is not finished." } else { "" };
                let mut choices = vec![("Keep playing", Intent::Close)];
                choices.extend(self.has_unsaved_progress().then_some(export));
                choices.push(("Quit", Intent::Confirm));
                ("Quit, and lose what is not saved?", self.save_status() + note, choices)
            }
        };
        Question { title, text, choices }
    }

    fn not_saving(&self, export: (&'static str, Intent)) -> Question {
        let mut choices = vec![("Play on without saving", Intent::Resume), export];
        let text = match self.autosaver.trouble() {
            Some(WriteError::Storage(error)) => {
                let place = self.autosaver.place_of_save();
                choices.extend(crate::save::is_full(error).then_some(("Make room", Intent::Open(Menu::Library))));
                format!(
                    "{place} cannot be used: {error}. You can play on, and export your save as a file from the pause menu."
                )
            }
            _ => {
                choices.insert(0, ("Load the newer save", Intent::LoadStoredSave));
                let cost = if self.has_unsaved_progress() {
                    " Loading it gives up what you have played here since."
                } else {
                    ""
                };
                format!("Another tab or window has saved newer progress, and this one will not overwrite it.{cost}")
            }
        };
        Question { title: "Your progress is not being saved", text, choices }
    }
}

/// Where an item is, if the player has had it and does not carry it now.
pub fn lost_and_found(sim: &Sim, item: &Name) -> Option<String> {
    let (state, name) = (sim.state(), sim.tuning().item_name(item));
    if state.departure.inventory.find(item).is_some() {
        return None;
    } else if state.profile.locker.contains(item) {
        return Some(format!("The {name} is in your locker."));
    }
    state.loot().find_map(|(folder, loot)| {
        let chest = loot.chests.iter().find(|chest| !chest.is_unopened() && chest.item() == Some(item));
        let dropped = loot.dropped.iter().find(|dropped| dropped.item == *item);
        let (how, at) =
            dropped.map(|dropped| ("lies", dropped.at)).or(chest.map(|chest| ("is in the chest", chest.at)))?;
        let zone = sim.zones().in_folder(folder)?;
        Some(if zone.id == sim.zone().id {
            let room = &zone.map.rooms[sim.nav().space().room_near(at)?].name;
            format!("The {name} {how} where you left it: {room}. It is on the map.")
        } else {
            format!("The {name} {how} where you left it: {}.", zone.title)
        })
    })
}
