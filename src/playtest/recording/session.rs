//! A simulation that records all that is done to it.

use super::file::pack;
use super::{Entry, Feedback, Header, Mood, Note, Provenance, Recording};
use crate::files::MAX_FILE_BYTES;
use crate::geometry::{TICKS_PER_SECOND, Ticks};
use crate::playtest::{Driven, Tally};
use crate::save::{Save, state_hash};
use crate::sim::{Action, Command, Event, Refusal, Sim};
use crate::zone::ZoneSet;
use std::sync::{Arc, LazyLock};

/// A seek restores a save and simulates on from it. This leaves time for both within the cost of 30 s of play.
const SAVE_EVERY: Ticks = 15 * TICKS_PER_SECOND;
/// Past this, only notes get a save. Slow seeks are better than a file too large to open.
const SAVES_BUDGET_BYTES: usize = MAX_FILE_BYTES / 2;

const LEAST_WORTH_WATCHING: Ticks = 3 * TICKS_PER_SECOND;

/// One piece of a recording's file. It is packed when it is first read, which need not be in the frame that made it.
#[derive(Clone)]
pub struct Part(Arc<LazyLock<Box<[u8]>, Packing>>);

type Packing = Box<dyn FnOnce() -> Box<[u8]> + Send>;

impl Part {
    fn new(bytes: impl FnOnce() -> Vec<u8> + Send + 'static) -> Self {
        Self(Arc::new(LazyLock::new(Box::new(|| bytes().into()))))
    }

    pub fn pack(&self) {
        LazyLock::force(&self.0);
    }
}

impl AsRef<[u8]> for Part {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

/// Where, when and by what a recording was made.
#[derive(Clone, Default)]
pub struct Signature {
    /// A saved build's, or empty.
    pub label: String,
    pub date: Option<String>,
    pub made: Provenance,
}

pub struct Session {
    sim: Sim,
    tally: Tally,
    steps: u32,
    save_bytes: usize,
    feedback: Feedback,
    has_notes: bool,
    /// The steps spent out of the safe rooms.
    steps_in_danger: u32,
    /// Whether all its notes and ratings are in the recording that it branched from.
    are_words_inherited: bool,
    /// The recording so far, less what has happened since the last `flush`.
    /// In parts, since one buffer would leave a hole in a page's memory each time that it grew.
    parts: Vec<Part>,
    commands: Vec<Command>,
    entries: Vec<(u32, Entry)>,
}

impl Session {
    /// Starts a new recording from this moment.
    pub fn new(sim: Sim, Signature { label, date, made }: Signature) -> Self {
        let starting_gear = sim.inventory().carried().map(|(_, item)| item.clone()).collect();
        let (zone, made) = (sim.zones().files.clone(), made.in_state(sim.state()));
        let header = Header { build: crate::BUILD.into(), label, zone, starting_gear, date, made };
        let mut session = Self::extending(sim, 0, Vec::new());
        session.add(Entry::Header(header));
        session.add_save();
        session
    }

    fn extending(sim: Sim, steps: u32, parts: Vec<Part>) -> Self {
        Self {
            tally: Tally::new(&sim),
            sim,
            steps,
            save_bytes: 0,
            feedback: Feedback::default(),
            has_notes: false,
            steps_in_danger: steps,
            are_words_inherited: false,
            parts,
            commands: Vec::new(),
            entries: Vec::new(),
        }
    }

    /// Continues a save, and the recording that `packed` holds if that stopped at this very state. Returns whether it did.
    pub fn resume(save: Save, zones: Arc<ZoneSet>, packed: Option<Vec<u8>>, signature: Signature) -> (Self, bool) {
        let (hash, is_new_zone) = (state_hash(&save.state), !save.is_from(&zones));
        let stopped_here = |recording: &Recording| {
            recording.header.build == crate::BUILD
                && matches!(recording.entries.last(), Some((_, Entry::Hash(last))) if *last == hash)
        };
        let recording = packed.as_ref().and_then(|packed| Recording::decode(packed).ok()).filter(stopped_here);
        let sim = save.resume(zones.clone());
        let Some((recording, packed)) = recording.zip(packed) else { return (Self::new(sim, signature), false) };
        let mut session = Self::extending(sim, recording.commands.len() as u32, vec![Part::new(|| packed)]);
        (session.save_bytes, session.feedback) = (recording.save_bytes(), recording.feedback());
        session.has_notes = recording.notes().next().is_some();
        if recording.seconds().all(|(_, second)| !second.is_dynamic) && session.sim.state().departure.kills == 0 {
            session.steps_in_danger = 0;
        }
        if is_new_zone {
            session.add(Entry::Action(Action::Rezone(zones.files.clone())));
        }
        (session, true)
    }

    /// The memory that the recording takes.
    pub fn packed_bytes(&self) -> usize {
        self.parts.iter().map(|part| part.as_ref().len()).sum()
    }

    pub fn steps(&self) -> u32 {
        self.steps
    }

    /// Whether a person has put a note or a rating into it.
    pub fn has_words(&self) -> bool {
        self.has_notes || self.feedback.has_rating()
    }

    /// Whether nothing worth watching has happened in it.
    pub fn is_idle(&self) -> bool {
        self.steps_in_danger < LEAST_WORTH_WATCHING && (self.are_words_inherited || !self.has_words())
    }

    /// All that it holds so far is kept in another recording, so only what follows makes this one worth keeping.
    pub fn branch(&mut self) {
        (self.steps_in_danger, self.are_words_inherited) = (0, true);
    }

    pub fn prepare_a_zone(&mut self) {
        self.sim.prepare_a_zone();
    }

    pub fn add_frame(&mut self, seconds: f32) {
        self.tally.add_frame(seconds);
    }

    pub fn add_note(&mut self, mood: Mood, text: String) {
        (self.has_notes, self.are_words_inherited) = (true, false);
        self.add_save();
        self.add(Entry::Note(Note {
            mood,
            text,
            threat: self.sim.state().threat(),
            at: self.sim.astronaut().at,
            zone: self.sim.zone().folder.clone(),
        }));
    }

    /// The name and ratings given so far.
    pub fn feedback(&self) -> &Feedback {
        &self.feedback
    }

    pub fn add_feedback(&mut self, feedback: Feedback) {
        self.are_words_inherited &= !feedback.has_rating();
        self.feedback.clone_from(&feedback);
        // Each typed letter brings one, and only the last counts.
        self.entries.pop_if(|(_, entry)| matches!(entry, Entry::Feedback(_)));
        self.add(Entry::Feedback(feedback));
    }

    pub fn add_pace(&mut self, scale: f64) {
        self.add(Entry::Pace(scale));
    }

    /// The whole recording, up to this moment.
    pub fn file(&mut self) -> Vec<u8> {
        self.flush().iter().map(Part::as_ref).collect::<Vec<_>>().concat()
    }

    /// Packs a new recording's zone and first save, which are far larger than any later part. After that it does nothing.
    pub fn pack_opening(&mut self) {
        if self.parts.is_empty() {
            self.flush().iter().for_each(Part::pack);
        }
    }

    /// Makes a part of what has happened since the last time, and returns the file's parts. It only ever grows at its end.
    pub fn flush(&mut self) -> &[Part] {
        if !(self.commands.is_empty() && self.entries.is_empty()) {
            // Figures of a part second would otherwise be lost if play never resumed in this process.
            if let Some(second) = self.tally.close_early(&self.sim) {
                self.add(Entry::Second(second));
            }
            self.add(Entry::Hash(state_hash(self.sim.state())));
            let (commands, entries) = (std::mem::take(&mut self.commands), std::mem::take(&mut self.entries));
            self.parts.push(Part::new(move || pack(&commands, &entries, flate2::Compression::new(2))));
        }
        &self.parts
    }

    fn close_second(&mut self) {
        let second = self.tally.close_second(&self.sim);
        self.add(Entry::Second(second));
        self.add(Entry::Hash(state_hash(self.sim.state())));
    }

    fn add_save(&mut self) {
        let save = serde_json::value::to_raw_value(&Save::of(&self.sim)).expect("a state is plain data");
        self.save_bytes += save.get().len();
        self.add(Entry::Save(save));
    }

    fn add(&mut self, entry: Entry) {
        self.entries.push((self.steps, entry));
    }
}

impl Driven for Session {
    fn sim(&self) -> &Sim {
        &self.sim
    }

    fn step(&mut self, command: Command) -> Vec<Event> {
        if self.sim.state().departure.ending.is_some() {
            return Vec::new();
        }
        let events = self.sim.step(command);
        self.steps += 1;
        self.steps_in_danger += u32::from(!self.sim.whereabouts().is_safe());
        self.commands.push(command);
        self.tally.add_events(&self.sim, &events);
        if Tally::is_due(&self.sim) {
            self.close_second();
        }
        if self.steps.is_multiple_of(SAVE_EVERY) && self.save_bytes < SAVES_BUDGET_BYTES {
            self.add_save();
        }
        events
    }

    fn apply(&mut self, action: Action) -> Result<Vec<Event>, Refusal> {
        let events = self.sim.apply(&action)?;
        if action == Action::Depart {
            self.tally = Tally::new(&self.sim);
        }
        self.tally.add_events(&self.sim, &events);
        self.add(Entry::Action(action));
        Ok(events)
    }
}
