//! A blind study: several variants in one page, which plays them in a hidden order and asks about each.

use super::{SavedBuild, Trial, id_from};
use crate::files::read_limited;
use crate::geometry::{TICKS_PER_SECOND, Ticks};
use crate::sim::Sim;
use crate::version;
use crate::zone::{ZoneFiles, ZoneSet};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::read::{GzDecoder, GzEncoder};
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use xxhash_rust::xxh3::xxh3_64;

pub struct Study {
    /// It follows from all the rest, so two pages of one study are reported on together.
    pub id: String,
    pub variants: Vec<SavedBuild>,
    pub questions: Vec<String>,
    /// How each run starts. With no seed, each player has one of their own.
    pub trial: Trial,
    /// Of each run, in running time.
    pub length: Ticks,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    /// Each as a page holds it.
    variants: Vec<String>,
    questions: Vec<String>,
    options: Vec<(String, String)>,
    length: Ticks,
}

/// Packed, so that a look at the page's source gives nothing away.
#[derive(Serialize, Deserialize)]
struct Sealed {
    study: String,
}

impl Study {
    pub const USUAL_QUESTIONS: [&str; 2] = ["How much did you enjoy that run?", "How hard was it?"];
    pub const USUAL_LENGTH: Ticks = 180 * TICKS_PER_SECOND;
    pub const MOST_QUESTIONS: usize = 8;
    pub const LONGEST_QUESTION: usize = 200;
    pub const LONGEST_RUN: Ticks = 3600 * TICKS_PER_SECOND;
    const MOST_VARIANTS: usize = 6;

    /// The trial's settings go into every variant.
    pub fn new(
        mut variants: Vec<SavedBuild>,
        questions: &[String],
        trial: &Trial,
        length: Ticks,
    ) -> Result<Self, String> {
        let questions = Vec::from_iter(questions.iter().map(|question| question.trim().to_owned()));
        if !(2..=Self::MOST_VARIANTS).contains(&variants.len()) {
            return Err(format!("a study takes 2 to {} builds", Self::MOST_VARIANTS));
        } else if !(TICKS_PER_SECOND..=Self::LONGEST_RUN).contains(&length) {
            return Err("a run may last from 1 s to an hour".into());
        }
        check_questions(&questions)?;
        let titles = ZoneSet::load_stored(variants[0].zone.clone()).map_err(|error| error.to_string())?;
        for index in 0..variants.len() {
            let (earlier, [build, ..]) = variants.split_at_mut(index) else { break };
            if earlier.iter().any(|other| other.label == build.label) {
                return Err(format!(
                    "two builds have the label `{}`, and the report could not tell them apart; save one again with another",
                    build.label
                ));
            }
            let zones = trial.zones(&build.zone).map_err(|error| format!("{}: {error}", build.label))?;
            build.zone = with_titles_of(&titles, &zones)?;
            trial.start(Arc::new(zones), None, 1).map_err(|error| format!("{}: {error}", build.label))?;
        }
        let trial = Trial { settings: Vec::new(), ..trial.clone() };
        let study = Self { id: String::new(), variants, questions, trial, length };
        Ok(Self { id: id_from(xxh3_64(&study.json())), ..study })
    }

    /// The variant that this player is given in this run.
    pub fn variant(&self, player: &str, run: usize) -> &SavedBuild {
        let mut left = Vec::from_iter(&self.variants);
        let mut draw =
            |turn: usize| left.remove((xxh3_64(format!("{player} {turn}").as_bytes()) % left.len() as u64) as usize);
        (0..=run.min(self.variants.len() - 1)).map(&mut draw).last().expect("a study has variants")
    }

    /// With fresh gear, on the one seed that this player has for every run.
    pub fn start(&self, player: &str, run: usize) -> Result<Sim, String> {
        let zones =
            ZoneSet::load_stored(self.variant(player, run).zone.clone()).map_err(|_| "this study is damaged")?;
        self.trial.start(Arc::new(zones), None, xxh3_64(player.as_bytes()) >> 12)
    }

    fn json(&self) -> Vec<u8> {
        let options = self.trial.options().into_iter().map(|(name, value)| (name.into(), value)).collect();
        let variants = self.variants.iter().map(SavedBuild::to_script_text).collect();
        serde_json::to_vec(&Stored { variants, questions: self.questions.clone(), options, length: self.length })
            .expect("it is plain text")
    }

    /// For the element of a page that holds a saved build.
    pub fn to_script_text(&self) -> Result<String, String> {
        let json = read_limited(&self.json()[..]).map_err(|error| format!("the study cannot be made: {error}"))?;
        let packed =
            read_limited(GzEncoder::new(&json[..], Compression::default())).map_err(|error| error.to_string())?;
        Ok(serde_json::to_string(&version::stamped(&Sealed { study: STANDARD.encode(packed) }))
            .expect("it is plain text"))
    }

    /// `None` if the text is anything but a study.
    pub fn from_script_text(text: &str) -> Result<Option<Self>, String> {
        let Ok(Sealed { study }) = serde_json::from_str(text) else { return Ok(None) };
        version::of(text.as_bytes()).map_err(|newer| newer.to_string())?;
        let damaged = || "the study in this page is damaged; ask for a new copy".to_owned();
        let json = STANDARD
            .decode(study)
            .ok()
            .and_then(|packed| read_limited(GzDecoder::new(&packed[..])).ok())
            .ok_or_else(damaged)?;
        let Stored { variants, questions, options, length } = serde_json::from_slice(&json).map_err(|_| damaged())?;
        let variants: Option<Vec<SavedBuild>> =
            variants.iter().map(|text| SavedBuild::from_script_text(text).ok()?).collect();
        let trial =
            Trial::from_options(options.iter().map(|(name, value)| (&**name, &**value))).map_err(|_| damaged())?;
        let variants = variants.filter(|variants| variants.len() >= 2).ok_or_else(damaged)?;
        Ok(Some(Self { id: id_from(xxh3_64(&json)), variants, questions, trial, length }))
    }
}

fn check_questions(questions: &[String]) -> Result<(), String> {
    if questions.len() > Study::MOST_QUESTIONS {
        return Err(format!("a study asks at most {} questions", Study::MOST_QUESTIONS));
    }
    for (index, question) in questions.iter().enumerate() {
        if !(1..=Study::LONGEST_QUESTION).contains(&question.chars().count()) {
            return Err(format!("a question has 1 to {} letters", Study::LONGEST_QUESTION));
        } else if questions[..index].contains(question) {
            return Err(format!("`{question}` is asked twice"));
        }
    }
    Ok(())
}

/// A zone's title is on screen all the time, and would tell the variants apart.
fn with_titles_of(first: &ZoneSet, zones: &ZoneSet) -> Result<ZoneFiles, String> {
    let mut files = zones.files.clone();
    for zone in zones.all() {
        if let Some(title) =
            first.in_folder(&zone.folder).map(|theirs| &theirs.title).filter(|&title| *title != zone.title)
        {
            let (key, text) =
                (format!("zones.{}.zone.title", zone.name), serde_json::Value::from(&**title).to_string());
            files.set(&key, &text).map_err(|error| error.to_string())?;
        }
    }
    Ok(files)
}
