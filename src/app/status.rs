//! How the build and the player's progress stand, in words.

use super::game::Game;
use super::keeper::Keeper;
use super::render::Tint;
use super::screens::{Dialog, FileTask, Intent};
use super::ui::theme;
use crate::save::WriteError;

pub fn of_build(game: &Game) -> String {
    let label = Some(&game.keeper.label)
        .filter(|label| !label.is_empty())
        .map_or(String::new(), |label| format!("{label}  •  "));
    format!("{label}zone {}  •  Threat {}", game.sim().zone().fingerprint, crate::BUILD)
}

pub fn of_save(game: &Game) -> String {
    let keeper = &game.keeper;
    let save = match (&game.play.trial, &keeper.trouble) {
        (Some(_), _) if keeper.stranded.is_some() => {
            "This is a trial. Your own game is not saved: go back to it, or export it.".into()
        }
        (Some(_), _) => "This is a trial. It never touches your save.".into(),
        (_, Some(trouble)) => format!("Not saved: {trouble}."),
        _ if keeper.has_saved && !game.has_unsaved_progress() => "Your progress is saved.".into(),
        _ => "There is nothing to save yet.".to_owned(),
    };
    if keeper.is_recording_stored {
        save
    } else {
        format!("{save} Recordings are not stored, so download them before you leave.")
    }
}

/// What the HUD says all the time.
pub fn badge(game: &Game) -> Option<(&'static str, Tint)> {
    match (&game.viewer, &game.play.trial, &game.keeper.trouble) {
        (Some(_), ..) => Some(("REPLAY", theme::BLUE)),
        (_, Some(_), _) => Some(("TRIAL", theme::AMBER)),
        (.., Some(_)) => Some(("NOT SAVED", theme::RED)),
        _ => game.sim().state().is_invulnerable.then_some(("INVULNERABLE", theme::AMBER)),
    }
}

pub fn trouble_dialog(trouble: &WriteError, keeper: &Keeper) -> Dialog {
    let mut choices =
        vec![("Play on without saving", Intent::Close), ("Export save", Intent::File(FileTask::ExportSave))];
    let text = match trouble {
        WriteError::Superseded => {
            choices.insert(0, ("Load the newer save", Intent::LoadSave));
            "Another tab or window has saved newer progress, and this one will not overwrite it.".into()
        }
        WriteError::Storage(error) => format!(
            "{} cannot be used: {error}. You can play on, and export your save as a file from the pause menu.",
            keeper.place_of_save()
        ),
    };
    Dialog { title: "Your progress is not being saved", text, choices }
}
