//! Does what the player asked for on a screen.

use super::audio::Cue;
use super::game::Game;
use super::input::Control;
use super::play::Play;
use super::screens::{Dialog, FileTask, Intent, NoteDraft, Pack, Screen};
use super::viewer::Viewer;
use super::{Launch, exchange, opening, status};
use crate::playtest::{Recording, RecordingError, Replay, Session, Trial};
use crate::save::Save;
use crate::sim::{Action, Refusal, Sim};

const QUIT_TITLE: &str = "Quit without saving?";

pub fn carry_out(game: &mut Game, intent: Intent) {
    if let Err(error) = try_to(game, intent) {
        game.presenter.audio.play(Cue::Refusal);
        game.presenter.notices.warn(error);
    }
}

fn try_to(game: &mut Game, intent: Intent) -> Result<(), Box<dyn std::error::Error>> {
    match intent {
        Intent::Open(screen) => game.show(screen),
        Intent::Close => game.close(),
        Intent::Press(control) => press(game, control),
        Intent::Gear(action) => act(game, Action::Gear(action))?,
        Intent::Tune { key, value } => act_in_trial(game, Action::Tune { key, value })?,
        Intent::Cheat(cheat) => act_in_trial(game, Action::Cheat(cheat))?,
        Intent::BeginTrial => game.play.become_trial(&mut game.keeper),
        Intent::Depart => {
            game.play.depart(&mut game.keeper)?;
            game.begin();
        }
        Intent::Note(mood, text) => {
            game.play.session.add_note(mood, text);
            game.play.touch();
            game.close();
            game.presenter.notices.say("Noted");
        }
        Intent::Feedback(feedback) => {
            game.settings.tester.clone_from(&feedback.tester);
            game.play.session.add_feedback(feedback);
            game.play.touch();
        }
        Intent::File(task) => exchange::run(game, task)?,
        Intent::Recover { from_previous } => {
            let save = game.previous_save.take().filter(|_| from_previous);
            continue_from(game, save);
            game.play.touch();
        }
        Intent::LoadSave => match game.keeper.stranded.take().and_then(|save| Save::decode(save.as_bytes()).ok()) {
            Some(save) => {
                continue_from(game, Some(Box::new(save)));
                game.play.touch();
            }
            None => load_save(game),
        },
        Intent::Watch => {
            let recording = Recording::decode(&game.play.session.file())?;
            watch(game, Replay::new(recording)?);
        }
        Intent::Seek(step) => seek(game, step)?,
        Intent::TogglePlayback => {
            let Some(viewer) = &mut game.viewer else { return Ok(()) };
            viewer.is_playing = !viewer.is_playing || viewer.is_at_end();
            if viewer.is_at_end() {
                seek(game, 0)?;
            }
        }
        Intent::ChangeSpeed(steps) => game.viewer.iter_mut().for_each(|viewer| viewer.change_speed(steps)),
        Intent::OfferTakeOver => game.show(Screen::Dialog(take_over_dialog())),
        Intent::TakeOver { with_current_zone } => take_over(game, with_current_zone),
        Intent::StopWatching => {
            game.begin();
            if matches!(game.screen, Screen::Playing) {
                game.show(Screen::Pause);
            }
        }
        Intent::Quit { even_unsaved } => quit(game, even_unsaved),
    }
    Ok(())
}

fn press(game: &mut Game, control: Control) {
    match control {
        Control::Pause => game.show(Screen::Pause),
        Control::Pack => game.show(Screen::Pack(Pack::default())),
        Control::Map => game.show(Screen::Map),
        Control::Note => game.show(Screen::Note(NoteDraft::default())),
        Control::Tuning => game.show(Screen::Tuning),
        Control::Overlay => game.presenter.overlay.is_shown ^= true,
        _ => game.input.press(control),
    }
}

fn act(game: &mut Game, action: Action) -> Result<(), Refusal> {
    let events = game.play.apply(action)?;
    game.presenter.observe(&events, game.play.sim(), &game.settings);
    Ok(())
}

pub fn act_in_trial(game: &mut Game, action: Action) -> Result<(), Refusal> {
    // Tried on a copy first, so that a slip of the finger does not end the player's own run.
    if game.play.trial.is_none() {
        game.play.copy_of_sim().apply(&action)?;
    }
    game.play.become_trial(&mut game.keeper);
    act(game, action)
}

/// Makes this save, or a fresh start, the player's own game.
pub fn continue_from(game: &mut Game, save: Option<Box<Save>>) {
    let screen = if save.is_some() { Screen::Pause } else { Screen::Title };
    game.play.put_away(&mut game.keeper);
    let play = opening::own_play(save, &mut game.keeper, &game.home_zone);
    game.replace_play(play);
    game.show(screen);
}

pub fn load_save(game: &mut Game) {
    game.play.put_away(&mut game.keeper);
    let opening = opening::open(Launch::Player, &mut game.keeper, &game.home_zone);
    game.replace_play(opening.play);
    game.previous_save = opening.previous_save;
    game.show(opening.screen);
}

pub fn watch(game: &mut Game, replay: Replay) {
    game.viewer = Some(Viewer::new(replay));
    game.presenter.cut([].iter());
    game.close();
}

fn seek(game: &mut Game, step: u32) -> Result<(), RecordingError> {
    let Some(Viewer { replay, .. }) = game.viewer.as_mut().filter(|viewer| viewer.replay.step() != step) else {
        return Ok(());
    };
    replay.seek(step)?;
    let earlier = replay.recording().seconds().take_while(|&(at, _)| at <= step);
    game.presenter.cut(earlier.map(|(_, second)| second).filter(|second| !second.is_partial));
    Ok(())
}

fn take_over_dialog() -> Dialog {
    let choices = vec![
        ("With the recorded tuning", Intent::TakeOver { with_current_zone: false }),
        ("With the current tuning", Intent::TakeOver { with_current_zone: true }),
        ("Keep watching", Intent::Close),
    ];
    Dialog {
        title: "Take over from here",
        text: "You play on from this moment, as a trial. Your save is not touched.".into(),
        choices,
    }
}

fn take_over(game: &mut Game, with_current_zone: bool) {
    let (recorded, current) = (game.sim().zone(), game.play.sim().zone());
    let zone = if with_current_zone { current } else { recorded };
    let sim = Sim::resume(zone.clone(), game.sim().state().clone(), zone.files != recorded.files);
    let own = game.play.trial.clone().filter(|_| with_current_zone).unwrap_or_default();
    let trial = Trial { seed: Some(sim.state().seed), zone: own.zone, settings: own.settings, ..Trial::default() };
    game.play.become_trial(&mut game.keeper);
    game.play.put_away(&mut game.keeper);
    game.replace_play(Play::new(Session::new(sim, &game.keeper.label), Some(trial)));
}

pub fn quit(game: &mut Game, even_unsaved: bool) {
    game.play.save(&mut game.keeper);
    // Closing the window a second time, with the question on screen, is an answer too.
    let was_asked = matches!(&game.screen, Screen::Dialog(dialog) if dialog.title == QUIT_TITLE);
    game.is_over = even_unsaved || was_asked || !game.has_unsaved_progress();
    let choices = vec![
        ("Export save", Intent::File(FileTask::ExportSave)),
        ("Quit", Intent::Quit { even_unsaved: true }),
        ("Keep playing", Intent::Close),
    ];
    game.show(Screen::Dialog(Dialog { title: QUIT_TITLE, text: status::of_save(game), choices }));
}
