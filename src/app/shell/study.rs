//! What the shell does in a study's page, where the player's own save is never read or written.

use super::exchange::Outcome;
use super::game::{Game, TrialRun, Whose};
use super::output::Output;
use super::screen::{Dialog, Screen, Stage};
use super::sitting::Sitting;
use super::state::Shell;
use crate::playtest::{Answers, EXTENSION, Feedback, Session, Study};
use std::sync::Arc;

impl Shell {
    pub(super) fn into_study(mut self, study: Arc<Study>) -> Self {
        self.open_study(study);
        self
    }

    pub(super) fn follow_other_tab(&mut self) {
        if let Some(sitting) = self.sitting.take_if(|sitting| sitting.is_overtaken(&*self.home.storage)) {
            self.open_study(sitting.study);
            self.warn("This goes on from where your other tab has got to");
        }
    }

    fn open_study(&mut self, study: Arc<Study>) {
        match Sitting::open(study, &self.home) {
            Ok((sitting, session)) => {
                self.sitting = Some(sitting);
                self.play_run(session);
            }
            Err(cause) => self.ask(Dialog::BadTrial(cause)),
        }
    }

    pub fn sitting(&self) -> Option<&Sitting> {
        self.sitting.as_ref()
    }

    pub(super) fn stage(&self) -> Option<Stage> {
        self.sitting.as_ref()?.stage(&self.game.session)
    }

    /// What has been said about the present run, with a place for each question's rating.
    pub fn answers(&self) -> (String, Answers) {
        let Feedback { tester, answers, .. } = self.game.session.feedback().clone();
        let mut answers = answers.unwrap_or_default();
        answers.ratings.resize(self.sitting.as_ref().map_or(0, |sitting| sitting.study.questions.len()), None);
        (tester, answers)
    }

    fn play_run(&mut self, session: Session) {
        let options = self.sitting.as_ref().map(|sitting| sitting.study.trial.clone()).unwrap_or_default();
        self.play(Game { session, whose: Whose::Trial(Box::new(TrialRun::new(options, None))) });
        if self.screen().is_none() {
            self.show(self.stage().map_or(Screen::Pause, Screen::Study));
        }
    }

    pub(super) fn go_on_with_study(&mut self) -> Outcome {
        let (Some(&Screen::Study(stage)), (tester, mut answers)) = (self.screen(), self.answers()) else {
            return Ok(());
        };
        match stage {
            Stage::Questions if answers.ratings.contains(&None) => return Err("Please answer each question".into()),
            Stage::Preference if answers.preferred.is_none() => return Err("Please choose one".into()),
            Stage::Questions => answers.has_rated = true,
            Stage::Preference => answers.has_finished = true,
            Stage::Ready | Stage::Done => {}
        }
        if matches!(stage, Stage::Questions | Stage::Preference) {
            self.game.session.add_feedback(Feedback { tester, answers: Some(answers), ..Feedback::default() });
        }
        match &mut self.sitting {
            Some(sitting) if stage == Stage::Done || (stage == Stage::Questions && !sitting.is_last_run()) => {
                let session = sitting.begin_next(&mut self.game.session, &self.home)?;
                self.play_run(session);
            }
            _ => drop(self.close()),
        }
        Ok(())
    }

    pub(super) fn offer_answers(&mut self) {
        let Some(sitting) = &self.sitting else { return };
        let (name, bytes) =
            (format!("threat-study-{}.{EXTENSION}", sitting.player), sitting.file(&mut self.game.session));
        self.emit(Output::File { name, bytes });
    }
}
