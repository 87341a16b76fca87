//! A study's screens, and the one on which its owner makes it.

use crate::app::shell::{FileTask, Intent, Menu, Shell, Sitting, Stage};
use crate::app::ui::theme::*;
use crate::app::ui::{Placement, TextField, Ui};
use crate::geometry::{TICKS_PER_SECOND, Ticks, clock_text};
use crate::playtest::{Answers, Feedback, Preference, SavedBuild, Study};
use crate::sim::Ending;

const WIDTH: f32 = 560.0;
const RATINGS: [(&str, u8); 5] = [("1", 1), ("2", 2), ("3", 3), ("4", 4), ("5", 5)];
const LONGEST_REASON: usize = 2000;
const DOWNLOAD: Intent = Intent::File(FileTask::DownloadAnswers);

/// Returns the answers too, if they have changed.
pub fn draw(ui: &mut Ui, shell: &Shell, sitting: &Sitting, stage: Stage) -> (Option<Feedback>, Option<Intent>) {
    let (mut name, mut answers) = shell.answers();
    let intent = match stage {
        Stage::Ready => ready(ui, shell, sitting),
        Stage::Questions => questions(ui, shell, sitting, &mut answers),
        Stage::Preference => preference(ui, sitting, &mut answers),
        Stage::Done => done(ui, &mut name),
    };
    let has_changed = (name.clone(), answers.clone()) != shell.answers();
    (has_changed.then(|| Feedback { tester: name, answers: Some(answers), ..Feedback::default() }), intent)
}

fn title(sitting: &Sitting) -> String {
    format!("Run {} of {}", sitting.run + 1, sitting.study.variants.len())
}

fn ready(ui: &mut Ui, shell: &Shell, sitting: &Sitting) -> Option<Intent> {
    let (count, length) = (sitting.study.variants.len(), clock_text(sitting.study.length));
    let text = match sitting.run {
        0 => format!(
            "Thank you for playing. There are {count} runs of up to {length} each, which may or may not differ. At the end you \
             choose the one that you liked best, and get one file to send back. It holds your play and your answers.\n\
             Follow the goal or roam, and try to stay alive. Your weapons fire by themselves."
        ),
        _ => format!("You start afresh, for up to {length}."),
    };
    ui.panel(&title(sitting), WIDTH, Placement::Center, |ui| {
        ui.paragraph(&text, BODY);
        let intent = ui.choose(&[("Start", Intent::GoOnWithStudy), ("Settings", Intent::Open(Menu::Settings))]);
        ui.paragraph(&shell.save_status(), SMALL);
        intent
    })
}

fn questions(ui: &mut Ui, shell: &Shell, sitting: &Sitting, answers: &mut Answers) -> Option<Intent> {
    let ending = match shell.sim().state().departure.ending {
        Some(Ending::Died) => "You died.",
        Some(Ending::Returned) => "You went home.",
        None => "Time is up.",
    };
    ui.panel(&title(sitting), WIDTH, Placement::Center, |ui| {
        ui.paragraph(&format!("{ending}\nAnswer from 1, the least, to 5, the most."), SMALL);
        for (question, rating) in sitting.study.questions.iter().zip(&mut answers.ratings) {
            ui.paragraph(question, STRONG);
            ui.pick(&RATINGS, rating);
        }
        ui.button("Next").then_some(Intent::GoOnWithStudy)
    })
}

fn preference(ui: &mut Ui, sitting: &Sitting, answers: &mut Answers) -> Option<Intent> {
    let labels = Vec::from_iter((1..=sitting.study.variants.len()).map(|run| format!("Run {run}")));
    let runs = labels.iter().enumerate().map(|(run, label)| (label.as_str(), Preference::Run(run)));
    let choices = Vec::from_iter(runs.chain([("No preference", Preference::Neither)]));
    ui.panel("Last question", WIDTH, Placement::Center, |ui| {
        ui.paragraph("Which run did you prefer?", STRONG);
        choices.chunks(3).for_each(|row| ui.pick(row, &mut answers.preferred));
        let why = TextField { prompt: "Why?", lines: 3, longest: LONGEST_REASON, is_selected: false };
        if ui.text_field(why, &mut answers.why) {
            ui.focus_next();
        }
        ui.button("Finish").then_some(Intent::GoOnWithStudy)
    })
}

fn done(ui: &mut Ui, name: &mut String) -> Option<Intent> {
    ui.panel("Thank you", WIDTH, Placement::Center, |ui| {
        ui.paragraph("Nothing has been sent yet. Download the file, and send it to whoever gave you this page.", BODY);
        if ui.text_field(TextField { prompt: "Your name (optional)", lines: 1, longest: 60, is_selected: false }, name)
        {
            ui.focus_next();
        }
        let download = ui.button("Download").then_some(DOWNLOAD);
        ui.paragraph("If someone else then plays here, their file holds your answers too.", SMALL);
        ui.choose(&[("Next player", Intent::GoOnWithStudy), ("Licences", Intent::File(FileTask::Licences))])
            .or(download)
    })
}

pub fn pause(ui: &mut Ui, shell: &Shell, sitting: &Sitting) -> Option<Intent> {
    let open = Intent::Open;
    ui.panel("Paused", 420.0, Placement::Center, |ui| {
        ui.paragraph(&format!("{}. {}", title(sitting), shell.save_status()), SMALL);
        let intents = [
            ui.button("Resume").then_some(Intent::Close),
            ui.choose(&[("Pack", open(Menu::Pack)), ("Map", open(Menu::Map)), ("Settings", open(Menu::Settings))]),
            ui.choose(&[("Note", open(Menu::Note)), ("Download so far", DOWNLOAD)]),
        ];
        intents.into_iter().flatten().next()
    })
}

/// What the owner has chosen for a new study.
pub struct StudyForm {
    questions: String,
    length: Ticks,
    threat: Ticks,
}

impl Default for StudyForm {
    fn default() -> Self {
        Self { questions: Study::USUAL_QUESTIONS.join("\n"), length: Study::USUAL_LENGTH, threat: 0 }
    }
}

impl StudyForm {
    pub fn draw(&mut self, ui: &mut Ui, builds: &[SavedBuild]) -> Option<Intent> {
        const STEP: Ticks = 30 * TICKS_PER_SECOND;
        let labels = Vec::from_iter(builds.iter().map(|build| build.label.as_str())).join(", ");
        ui.panel("Make a blind study", WIDTH, Placement::Center, |ui| {
            ui.paragraph(&format!("One page that plays these in a hidden order: {labels}."), SMALL);
            for (name, time, least) in
                [("Length of each run", &mut self.length, STEP), ("Start at Threat", &mut self.threat, 0)]
            {
                let steps = ui.stepper(name, &clock_text(*time)).unwrap_or(0);
                *time = time.saturating_add_signed(steps * STEP as i32).clamp(least, Study::LONGEST_RUN);
            }
            ui.heading("Questions, one to a line, answered from 1 to 5");
            let longest = Study::MOST_QUESTIONS * (Study::LONGEST_QUESTION + 1);
            ui.text_field(
                TextField { prompt: "Questions", lines: 4, longest, is_selected: false },
                &mut self.questions,
            );
            let questions = self.questions.lines().filter(|line| !line.trim().is_empty()).map(String::from).collect();
            let make = FileTask::MakeStudy { questions, length: self.length, threat: self.threat };
            ui.choose(&[("Download", Intent::File(make)), ("Cancel", Intent::Close)])
        })
    }
}
