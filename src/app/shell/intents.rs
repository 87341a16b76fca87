//! Does what the player asked for on a screen.

use super::exchange::Outcome;
use super::intent::{Intent, Menu};
use super::library::{Listing, Source};
use super::output::Output;
use super::screen::{Dialog, Screen};
use super::state::Shell;
use super::viewer::Viewer;
use crate::playtest::{EXTENSION, Mood, RecordingError};
use crate::save::Save;
use crate::sim::{Action, Cheat};

impl Shell {
    pub fn carry_out(&mut self, intent: Intent) {
        if let Err(error) = self.try_to(intent) {
            self.emit(Output::Refused(error.to_string()));
        }
    }

    fn try_to(&mut self, intent: Intent) -> Outcome {
        match intent {
            _ if self.sitting.is_some() && !intent.is_blind() => {}
            Intent::Answer(feedback) => self.game.session.add_feedback(feedback),
            Intent::GoOnWithStudy => self.go_on_with_study()?,
            Intent::Open(menu) => self.open_menu(menu),
            Intent::Close => self.go_back(),
            Intent::Resume => self.resume(),
            Intent::ToggleOverlay => self.emit(Output::ToggleOverlay),
            Intent::Gear(action) => self.act(Action::Gear(action))?,
            Intent::Depart => self.depart()?,
            Intent::DraftNote(text) => {
                if let Some(Screen::Note(draft)) = self.screen_mut() {
                    *draft = text;
                }
            }
            Intent::TakeNote(mood) => self.take_note(mood),
            Intent::DiscardNote => self.close_all_but(self.screens().len().saturating_sub(2)),
            Intent::Feedback(feedback) => {
                self.settings.tester.clone_from(&feedback.tester);
                self.game.session.add_feedback(feedback);
                self.autosaver.note_change();
            }
            Intent::Tune { key, value } => self.tune(key, value)?,
            Intent::Cheat(cheat) => self.act_in_trial(Action::Cheat(cheat))?,
            Intent::SendRush(index) => {
                self.act_in_trial(Action::Cheat(Cheat::SendRush(index)))?;
                self.try_to(Intent::KeepRunning(true))?;
                if !self.sim().whereabouts().is_dynamic() {
                    self.say("It will come once the clock runs");
                }
            }
            Intent::ChangePace(0) if !self.is_trial() => {}
            Intent::ChangePace(steps) => {
                self.change_trial(|trial| trial.change_pace(steps));
                self.game.session.add_pace(self.time_scale());
            }
            Intent::KeepRunning(is_on) => {
                if let Some(Screen::Tuning { keeps_running }) = self.screen_mut() {
                    *keeps_running = is_on;
                }
            }
            Intent::RestartTrial => self.restart_trial()?,
            Intent::PutTuningBack => self.put_tuning_back()?,
            Intent::BackToOwnGame => self.go_back_to_own_game(),
            Intent::BackToTuning => {
                self.go_back_to_tuning(self.tunings.names().last().ok_or("There is none")?.clone())?
            }
            Intent::LoadStoredSave => {
                self.load_own_game(self.own_save().and_then(|own| Save::decode(own.as_bytes()).ok()))
            }
            Intent::Recover { from_previous } => {
                if let Some(Screen::Dialog(Dialog::UnusableSave { previous, .. })) = self.screen_mut() {
                    let save = previous.take().filter(|_| from_previous);
                    self.recover(save.map(|save| *save));
                }
            }
            Intent::Confirm => self.confirm()?,
            Intent::File(task) => self.run_task(task)?,
            Intent::WatchPresent => {
                let recording = self.present_recording()?;
                self.watch(recording)?;
            }
            Intent::Choose(index) => self.choose(index)?,
            Intent::Download(index) => self.download(index)?,
            Intent::Delete(index) if self.listing(index)?.source == Source::File => self.delete(index)?,
            Intent::Delete(index) => self.ask(Dialog::Delete(index)),
            Intent::Seek(step) => self.with_viewer(|viewer| viewer.seek(step))?,
            Intent::TogglePlayback => self.with_viewer(Viewer::toggle_playback)?,
            Intent::ChangeSpeed(steps) => {
                if let Some(Screen::Replay(viewer)) = self.screen_mut() {
                    viewer.change_speed(steps);
                }
            }
            Intent::OfferTakeOver => self.ask(Dialog::TakeOver),
            Intent::TakeOver { with_current_zone } => self.take_over(with_current_zone),
            Intent::Quit => self.quit(),
        }
        Ok(())
    }

    fn open_menu(&mut self, menu: Menu) {
        let screen = match menu {
            Menu::Pause => Screen::Pause,
            Menu::Pack => Screen::Pack { is_at_chest: false },
            Menu::Map => Screen::Map,
            Menu::Settings => Screen::Settings,
            Menu::Keys => Screen::Keys,
            Menu::Files => Screen::Files,
            Menu::Library => Screen::Library(self.kept()),
            Menu::Note => Screen::Note(String::new()),
            Menu::Tuning => Screen::Tuning { keeps_running: false },
            Menu::NewBuild => Screen::NewBuild,
        };
        self.show(screen);
    }

    fn go_back(&mut self) {
        match self.screen() {
            Some(Screen::Note(_)) if self.draft().is_some() => self.ask(Dialog::DiscardNote),
            // These need an answer, or have nothing under them.
            None
            | Some(
                Screen::Summary | Screen::Study(_) | Screen::Dialog(Dialog::UnusableSave { .. } | Dialog::BadTrial(_)),
            ) => {}
            Some(_) => drop(self.close()),
        }
    }

    /// It stops at anything that holds the player's words or needs their answer.
    fn resume(&mut self) {
        self.go_back();
        while matches!(self.screen(), Some(Screen::Title | Screen::Pause | Screen::Settings | Screen::Files)) {
            self.close();
        }
    }

    fn take_note(&mut self, mood: Mood) {
        self.game.session.add_note(mood, self.draft().unwrap_or_default().into());
        self.autosaver.note_change();
        self.close();
        self.say("Noted");
    }

    fn confirm(&mut self) -> Outcome {
        match self.close() {
            Some(Screen::Dialog(Dialog::ImportOverUnsaved(text))) => self.import(&text, Save::decode(text.as_bytes())?),
            Some(Screen::Dialog(Dialog::Delete(index))) => self.delete(index)?,
            Some(Screen::Dialog(Dialog::Quit)) => self.emit(Output::Quit),
            _ => {}
        }
        Ok(())
    }

    fn quit(&mut self) {
        self.save();
        // Closing the window a second time, with the question on screen, is an answer too.
        if self.has_unsaved_work() && !matches!(self.screen(), Some(Screen::Dialog(Dialog::Quit))) {
            self.ask(Dialog::Quit);
        } else {
            self.emit(Output::Quit);
        }
    }

    fn listing(&self, index: usize) -> Outcome<&Listing> {
        Ok(self.library().and_then(|library| library.listings.get(index)).ok_or("It is no longer listed")?)
    }

    fn choose(&mut self, index: usize) -> Outcome {
        match self.listing(index)? {
            Listing { source: Source::Tuning(name), .. } => {
                self.go_back_to_tuning(name.clone())?;
                self.close();
                Ok(())
            }
            Listing { recording, .. } => self.watch(recording.as_ref().ok_or("It cannot be read here")?.open()?),
        }
    }

    fn download(&mut self, index: usize) -> Outcome {
        match self.listing(index)? {
            Listing { source: Source::Tuning(name), .. } => self.offer_zone(&self.tunings.get(name)?.zone(&self.home)),
            Listing { recording: Some(recording), .. } => self.offer_recording(&recording.open()?),
            // It may be a newer build's.
            Listing { source: Source::Stored(name), .. } => {
                let bytes = self.home.storage.read(name)?.ok_or("It is gone")?;
                self.emit(Output::File { name: format!("threat-stored.{EXTENSION}"), bytes });
            }
            _ => {}
        }
        Ok(())
    }

    fn delete(&mut self, index: usize) -> Outcome {
        let source = self.listing(index)?.source.clone();
        match &source {
            Source::Present => return Err("This departure is still being recorded".into()),
            Source::Stored(name) => self.home.storage.remove(name)?,
            Source::Unstored(index) => drop(self.autosaver.unstored.remove(*index)),
            Source::Tuning(name) => self.tunings.delete(name)?,
            Source::File => {}
        }
        // There may be room now for what could not be stored.
        self.save();
        let kept = (source != Source::File).then(|| self.kept());
        if let Some(Screen::Library(library)) = self.screen_mut() {
            match kept {
                Some(kept) => *library = kept,
                None => drop(library.listings.remove(index)),
            }
        }
        Ok(())
    }

    /// `change` returns whether it has jumped to another time.
    fn with_viewer(&mut self, change: impl FnOnce(&mut Viewer) -> Result<bool, RecordingError>) -> Outcome {
        if let Some(Screen::Replay(viewer)) = self.screen_mut()
            && change(viewer)?
        {
            self.emit(Output::Cut);
        }
        Ok(())
    }
}
