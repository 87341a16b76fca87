//! A recording in a few words, to choose it from a list.

use super::Recording;
use crate::geometry::clock_text;

impl Recording {
    /// Its date, length and tester, and its build's label.
    pub fn title(&self) -> String {
        let length = match self.commands.len() as u32 {
            0 if self.has_words() => "notes only".into(),
            steps => clock_text(steps),
        };
        let date = self.header.date.clone().unwrap_or_else(|| "No date".into());
        let parts = [date, length, self.feedback().tester.trim().into(), self.header.label.clone()];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("  •  ")
    }

    /// A line for what made it and one for its ratings, if there is anything to say, and one for each note.
    pub fn remarks(&self) -> Vec<String> {
        let feedback = self.feedback();
        let ratings = [("Feel", feedback.feel), ("Readability", feedback.readability)];
        let ratings =
            Vec::from_iter(ratings.iter().filter_map(|&(what, rating)| Some(format!("{what} {} of 5", rating?))));
        let notes = self.notes().map(|(_, note)| format!("At Threat {}, {note}", clock_text(note.threat)));
        self.maker().into_iter().chain((!ratings.is_empty()).then(|| ratings.join(", "))).chain(notes).collect()
    }
}
