//! Reports on recordings and on bot batches. One list of figures is written as HTML, CSV or JSON.

mod charts;
mod figures;
mod html;
mod starvation;
mod statistics;
mod tables;

pub use figures::Figure;
pub use html::HTML_MARK;
pub use starvation::Starvation;
pub use tables::CSV_MARK;

use super::{Bot, Collection, Entry, Feedback, Note, Recording, RecordingError, Second, Tally};
use crate::geometry::Ticks;
use crate::sim::Sim;
use crate::zone::{Name, Zone, ZoneSet};
use std::collections::BTreeMap;
use std::sync::Arc;

/// One departure, by a person or a bot.
#[derive(Default)]
pub struct Run {
    pub name: String,
    pub starting_gear: Vec<Name>,
    pub seconds: Vec<Second>,
    pub notes: Vec<Note>,
    pub feedback: Feedback,
}

/// Runs that are shown together: one variant's, or one tester's on one zone.
pub struct Group {
    pub name: String,
    pub zones: Arc<ZoneSet>,
    pub runs: Vec<Run>,
    /// By `ZoneId`.
    pub starvation: Arc<[Starvation]>,
}

pub struct Report {
    /// What was run, in a sentence.
    subject: String,
    groups: Vec<Group>,
    pub figures: Vec<Figure>,
}

impl Group {
    /// What its figures call a zone, which is nothing if that is the only one.
    fn name_of<'a>(&self, zone: &'a Zone) -> &'a str {
        if self.zones.has_links() { &zone.name } else { "" }
    }

    /// For the heading over one zone's figures.
    fn heading(&self, zone: &Zone) -> String {
        if self.zones.has_links() { format!("{}: {}", self.name, zone.title) } else { self.name.clone() }
    }
}

impl Run {
    pub fn of_bot(name: String, bot: Bot, mut sim: Sim, length: Ticks) -> Self {
        let starting_gear = sim.inventory().carried().map(|(_, item)| item.clone()).collect();
        let (mut tally, mut seconds) = (Tally::new(&sim), Vec::new());
        for _ in 0..length {
            let events = bot.play(&mut sim);
            tally.add_events(&sim, &events);
            seconds.extend(Tally::is_due(&sim).then(|| tally.close_second(&sim)));
            if sim.state().departure.ending.is_some() {
                break;
            }
        }
        seconds.extend(tally.close_early(&sim));
        Self { name, starting_gear, seconds, ..Self::default() }
    }
}

impl Report {
    /// `is_paired` says that every group ran the same seeds, in the same order.
    pub fn new(subject: String, groups: Vec<Group>, is_paired: bool) -> Self {
        Self { figures: figures::of(&groups, is_paired), subject, groups }
    }

    /// A recording that cannot be used is left out, and `read` gains a note that says so.
    pub fn of_recordings(read: &mut Collection) -> Self {
        let (mut groups, mut count) = (BTreeMap::new(), 0);
        for (number, recording) in (1..).zip(fullest_copies(&read.recordings)) {
            match add_run(&mut groups, recording, number) {
                Ok(()) => count += 1,
                Err(error) => read.refusals.push(format!("recording {number}: {error}")),
            }
        }
        let mut subject =
            format!("{count} recorded departure{}, grouped by tester and zone.", if count == 1 { "" } else { "s" });
        subject.extend(read.flaws.iter().map(|flaw| format!(" Note on {flaw}.")));
        subject.extend(read.refusals.iter().map(|refusal| format!(" Left out {refusal}.")));
        Self::new(subject, groups.into_values().collect(), false)
    }

    pub fn is_empty(&self) -> bool {
        self.groups.is_empty()
    }

    pub fn html(&self) -> String {
        html::page(self)
    }

    pub fn csv(&self) -> String {
        tables::csv(&self.figures)
    }

    pub fn json(&self) -> String {
        serde_json::json!({ "subject": self.subject, "build": crate::BUILD, "figures": self.figures }).to_string()
            + "\n"
    }
}

fn add_run(groups: &mut BTreeMap<String, Group>, recording: &Recording, number: u32) -> Result<(), RecordingError> {
    let (feedback, files) = (recording.feedback(), recording.zone_after(recording.entries.len())?);
    let name = group_name(recording, &feedback, &files.fingerprint());
    let (zones, starvation) = match groups.values().find(|group| group.zones.files == files) {
        Some(known) => (known.zones.clone(), known.starvation.clone()),
        None => {
            let zones = ZoneSet::load_stored(files).map_err(|error| RecordingError::Damaged(error.to_string()))?;
            let zones = Arc::new(zones);
            (zones.clone(), Starvation::survey(&zones, None))
        }
    };
    groups.entry(name.clone()).or_insert(Group { name, zones, runs: Vec::new(), starvation }).runs.push(Run {
        name: format!("recording {number}"),
        starting_gear: recording.header.starting_gear.clone(),
        seconds: recording.seconds().map(|(_, second)| second.clone()).collect(),
        notes: recording.notes().map(|(_, note)| note.clone()).collect(),
        feedback,
    });
    Ok(())
}

/// One departure may come several times: on its own, in a bundle, and as it stood at an earlier download.
fn fullest_copies(recordings: &[Recording]) -> Vec<&Recording> {
    fn start(recording: &Recording) -> Option<&str> {
        recording
            .entries
            .first()
            .and_then(|(_, entry)| if let Entry::Save(save) = entry { Some(save.get()) } else { None })
    }
    let fullness =
        |index: usize| (recordings[index].commands.len(), recordings[index].entries.len(), std::cmp::Reverse(index));
    let is_outdone = |index: usize, other: usize| {
        let (one, fuller) = (&recordings[index], &recordings[other]);
        start(one) == start(fuller) && fuller.commands.starts_with(&one.commands) && fullness(other) > fullness(index)
    };
    (0..recordings.len())
        .filter(|&index| !(0..recordings.len()).any(|other| is_outdone(index, other)))
        .map(|index| &recordings[index])
        .collect()
}

fn group_name(recording: &Recording, feedback: &Feedback, last_zone: &str) -> String {
    let (header, first_zone) = (&recording.header, recording.header.zone.fingerprint());
    let tester = Some(feedback.tester.trim()).filter(|name| !name.is_empty()).unwrap_or("Unnamed");
    let label = if header.label.is_empty() { String::new() } else { format!("{}, ", header.label) };
    let tuned = if first_zone == last_zone { String::new() } else { format!(" tuned to {last_zone}") };
    format!("{tester} ({label}zone {first_zone}{tuned})")
}
