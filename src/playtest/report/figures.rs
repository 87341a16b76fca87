//! Works out every figure in a report.

use super::starvation::ANGLES;
use super::statistics::{Estimate, mean, survival};
use super::{Group, Run};
use crate::geometry::{TICKS_PER_SECOND, Ticks, clock_text, seconds};
use crate::playtest::{Births, Count, Second};
use crate::sim::{Ending, Outcome};
use crate::zone::Zone;
use serde::Serialize;
use std::collections::BTreeMap;

const MINUTE: Ticks = 60 * TICKS_PER_SECOND;
const EARLY_DEATH: Ticks = 2 * MINUTE;
const CROWD_BIN: u32 = 20;
const CHEST_WAITS: [(f64, &str); 4] =
    [(0.0, "at once"), (2.0, "within 2 s"), (10.0, "within 10 s"), (f64::MAX, "later")];

/// One number, or one piece of text, with what it is about.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Figure {
    pub table: &'static str,
    pub group: String,
    /// The row: a phase, a room, a run.
    pub key: String,
    /// Or its place on an axis: Threat seconds, living bodies, degrees.
    pub at: Option<f64>,
    pub measure: String,
    pub value: Option<f64>,
    /// The 95% confidence interval.
    pub low: Option<f64>,
    pub high: Option<f64>,
    pub text: String,
    /// On the map.
    pub x: Option<f64>,
    pub y: Option<f64>,
    /// Where there are linked zones, the name of the one that it is about.
    pub zone: String,
}

fn rounded(number: f64) -> f64 {
    (number * 1000.0).round() / 1000.0 + 0.0
}

struct Sheet<'a> {
    group: &'a Group,
    /// The zone that new figures are about, unless they are about whole departures.
    zone: Option<&'a Zone>,
    figures: &'a mut Vec<Figure>,
}

pub(super) fn of(groups: &[Group], is_paired: bool) -> Vec<Figure> {
    let longest = groups.iter().flat_map(|group| &group.runs).map(|run| end(run).0).max().unwrap_or(0);
    // About a hundred points on a chart, however long the visit.
    let bin = 10 * TICKS_PER_SECOND * (1 + longest / (1200 * TICKS_PER_SECOND));
    let mut figures = Vec::new();
    for (index, group) in groups.iter().enumerate() {
        let mut sheet = Sheet { group, zone: None, figures: &mut figures };
        sheet.summary(groups.first().filter(|_| is_paired && index > 0));
        sheet.survival(bin);
        sheet.costs();
        sheet.frames();
        group.runs.iter().for_each(|run| sheet.run(run));
        for zone in group.zones.all() {
            sheet.zone = Some(zone);
            sheet.stays(zone);
            sheet.crowd(zone, bin);
            sheet.opportunities(zone);
            sheet.starvation(zone);
        }
    }
    figures
}

/// The Threat earned in all zones, and whether the run ended in death.
fn end(run: &Run) -> (Ticks, bool) {
    (
        run.seconds.last().map_or(0, Second::total_threat),
        run.seconds.iter().any(|second| second.ending == Some(Ending::Died)),
    )
}

/// The seconds that are samples of the crowd.
fn samples(run: &Run) -> impl Iterator<Item = &Second> {
    run.seconds.iter().filter(|second| second.is_dynamic && !second.is_partial)
}

fn spent(run: &Run, outcomes: &[Outcome]) -> f64 {
    run.seconds
        .iter()
        .flat_map(|second| &second.fates)
        .filter(|fate| outcomes.contains(&fate.2))
        .map(|fate| f64::from(fate.3))
        .sum()
}

/// What the summary averages over runs. A run that says nothing about a measure is left out of it.
fn measures(run: &Run) -> [(&'static str, Option<f64>); 5] {
    let ratio = |top: f64, bottom: f64| (bottom > 0.0).then(|| top / bottom);
    let average =
        |value: Count| ratio(samples(run).map(|second| f64::from(value(second))).sum(), samples(run).count() as f64);
    let failed = spent(run, &[Outcome::NoFloor, Outcome::NoRoute]);
    [
        ("Final Threat (s)", Some(seconds(end(run).0))),
        ("Nearby", average(|second| second.nearby)),
        ("On screen", average(|second| second.on_screen)),
        (
            "Placements that failed (%)",
            ratio(100.0 * failed, failed + spent(run, &[Outcome::Spawned, Outcome::Signalled])),
        ),
        ("Damage a minute", damage_a_minute(&run.seconds)),
    ]
}

fn damage_a_minute(seconds: &[Second]) -> Option<f64> {
    let damage: f64 = seconds.iter().flat_map(|second| second.damage.values()).map(|&lost| f64::from(lost)).sum();
    let length = seconds.iter().filter(|second| !second.is_partial).count();
    (length > 0).then(|| 60.0 * damage / length as f64)
}

fn phase_name(zone: &Zone, phase: usize) -> String {
    let row = zone.tuning.schedule.get(phase);
    row.map_or(format!("row {phase}"), |row| format!("From {} {}", clock_text(row.start), row.name).trim().into())
}

impl Sheet<'_> {
    fn add(&mut self, table: &'static str, key: &str, measure: &str, estimate: impl Into<Estimate>) -> &mut Figure {
        let Estimate { value, interval } = estimate.into();
        let figure = self.add_text(table, key, measure, "");
        (figure.value, figure.low, figure.high) =
            (Some(rounded(value)), interval.map(|(low, _)| rounded(low)), interval.map(|(_, high)| rounded(high)));
        figure
    }

    fn add_text(&mut self, table: &'static str, key: &str, measure: &str, text: &str) -> &mut Figure {
        self.figures.push_mut(Figure {
            table,
            group: self.group.name.clone(),
            key: key.into(),
            measure: measure.into(),
            text: text.into(),
            zone: self.zone.map_or(String::new(), |zone| self.group.name_of(zone).into()),
            ..Figure::default()
        })
    }

    fn all_seconds(&self) -> impl Iterator<Item = &Second> {
        self.group.runs.iter().flat_map(|run| &run.seconds)
    }

    fn summary(&mut self, baseline: Option<&Group>) {
        let (runs, goal) = (&self.group.runs, self.group.zones.start().tuning.director.repeat_at);
        let ends: Vec<_> = runs.iter().map(end).collect();
        self.add("summary", "", "Runs", runs.len() as f64);
        for (time, alive) in [EARLY_DEATH, goal].into_iter().filter_map(|time| Some((time, survival(&ends, time)?))) {
            self.add("summary", "", &format!("Alive at {} (%)", clock_text(time)), alive);
        }
        let per_run = |group: &Group| group.runs.iter().map(measures).collect::<Vec<_>>();
        let (own, other) = (per_run(self.group), baseline.map(per_run).unwrap_or_default());
        for (index, (name, _)) in measures(&Run::default()).into_iter().enumerate() {
            let values: Vec<f64> = own.iter().filter_map(|run| run[index].1).collect();
            let differences: Vec<f64> =
                own.iter().zip(&other).filter_map(|(own, other)| Some(own[index].1? - other[index].1?)).collect();
            for (table, estimate) in [("summary", mean(&values)), ("difference", mean(&differences))] {
                estimate.map(|estimate| self.add(table, "", name, estimate));
            }
        }
    }

    fn survival(&mut self, bin: Ticks) {
        let ends: Vec<_> = self.group.runs.iter().map(end).collect();
        let last = ends.iter().map(|&(end, _)| end).max().unwrap_or(0);
        for (time, alive) in (0..=last / bin + 1).filter_map(|step| Some((step * bin, survival(&ends, step * bin)?))) {
            self.add("survival", "", "alive (%)", alive).at = Some(seconds(time));
        }
    }

    /// What a zone came to, over the runs that entered it.
    fn stays(&mut self, zone: &Zone) {
        let seconds_in =
            |run: &'_ Run| Vec::from_iter(run.seconds.iter().filter(|second| second.zone == zone.folder).cloned());
        let stays = Vec::from_iter(self.group.runs.iter().map(seconds_in).filter(|seconds| !seconds.is_empty()));
        if !self.group.zones.has_links() {
            return;
        }
        let length = |stay: &[Second]| stay.iter().filter(|second| !second.is_partial).count() as f64;
        let deaths = stays.iter().flatten().filter(|second| second.ending == Some(Ending::Died)).count();
        self.add("zones", "", "Runs that entered", stays.len() as f64);
        self.add("zones", "", "Deaths", deaths as f64);
        let lengths = Vec::from_iter(stays.iter().map(|stay| length(stay)));
        let rates = Vec::from_iter(stays.iter().filter_map(|stay| damage_a_minute(stay)));
        for (name, values) in [("Time there (s)", lengths), ("Damage a minute", rates)] {
            mean(&values).map(|estimate| self.add("zones", "", name, estimate));
        }
    }

    /// By the zone's own clock, which may pass one time more than once.
    fn crowd(&mut self, zone: &Zone, bin: Ticks) {
        let series: [(&str, Count); 3] = [
            ("target", |second| second.target),
            ("nearby", |second| second.nearby),
            ("on screen", |second| second.on_screen),
        ];
        for (table, bin) in [("crowd", bin), ("crowd_by_minute", MINUTE)] {
            for (name, value) in series {
                let mut run_means: BTreeMap<Ticks, Vec<f64>> = BTreeMap::new();
                for run in &self.group.runs {
                    let mut bins: BTreeMap<Ticks, (f64, f64)> = BTreeMap::new();
                    for second in samples(run).filter(|second| second.zone == zone.folder) {
                        let (total, count) = bins.entry(second.threat / bin * bin).or_default();
                        (*total, *count) = (*total + f64::from(value(second)), *count + 1.0);
                    }
                    for (time, (total, count)) in bins {
                        run_means.entry(time).or_default().push(total / count);
                    }
                }
                for (time, estimate) in run_means.iter().filter_map(|(&time, means)| Some((time, mean(means)?))) {
                    self.add(table, "", name, estimate).at = Some(seconds(time));
                }
            }
        }
    }

    fn opportunities(&mut self, zone: &Zone) {
        let (mut by_phase, mut by_room, mut births) = (BTreeMap::new(), BTreeMap::new(), BTreeMap::new());
        for second in self.group.runs.iter().flat_map(|run| &run.seconds) {
            for fate in second.fates.iter().filter(|fate| fate.4 == zone.folder) {
                *by_phase.entry((fate.0, fate.2)).or_insert(0.0) += f64::from(fate.3);
                *by_room.entry((&fate.1, fate.2)).or_insert(0.0) += f64::from(fate.3);
            }
            for Births(phase, role, count, _) in second.births.iter().filter(|births| births.3 == zone.folder) {
                *births.entry((*phase, role)).or_insert(0.0) += f64::from(*count);
            }
        }
        for ((phase, outcome), count) in by_phase {
            self.add("opportunities_by_phase", &phase_name(zone, phase), outcome.name(), count);
        }
        for ((room, outcome), count) in by_room {
            self.add("opportunities_by_room", room, outcome.name(), count);
        }
        for ((phase, role), count) in births {
            self.add("births", &phase_name(zone, phase), role, count);
        }
    }

    fn costs(&mut self) {
        let mut damage = BTreeMap::new();
        self.all_seconds()
            .flat_map(|second| &second.damage)
            .for_each(|(source, &lost)| *damage.entry(source.clone()).or_insert(0.0) += f64::from(lost));
        for (source, lost) in damage {
            self.add("damage", "", &source, lost);
        }
        let waits: Vec<f64> =
            self.all_seconds().flat_map(|second| &second.chest_waits).map(|&waited| seconds(waited)).collect();
        for (index, (_, name)) in CHEST_WAITS.into_iter().enumerate().filter(|_| !waits.is_empty()) {
            let is_in_bin = |wait: &&f64| CHEST_WAITS.iter().position(|&(most, _)| **wait <= most) == Some(index);
            self.add("chest_delays", "", name, waits.iter().filter(is_in_bin).count() as f64);
        }
        waits.into_iter().reduce(f64::max).map(|longest| self.add("summary", "", "Longest chest delay (s)", longest));
    }

    fn frames(&mut self) {
        let mut bins: BTreeMap<u32, Vec<[f64; 2]>> = BTreeMap::new();
        for (living, frames) in self.all_seconds().filter_map(|second| Some((second.living, second.frames?))) {
            bins.entry(living / CROWD_BIN * CROWD_BIN).or_default().push(frames.map(|tenths| f64::from(tenths) / 10.0));
        }
        for (index, name) in ["mean (ms)", "longest in a second (ms)"].into_iter().enumerate() {
            for (&living, frames) in &bins {
                self.add(
                    "frame_time",
                    "",
                    name,
                    frames.iter().map(|frames| frames[index]).sum::<f64>() / frames.len() as f64,
                )
                .at = Some(living.into());
            }
        }
    }

    fn run(&mut self, run: &Run) {
        let last = run.seconds.last().cloned().unwrap_or_default();
        let ending = run
            .seconds
            .iter()
            .find_map(|second| second.ending)
            .map_or("unfinished", |ending| if ending == Ending::Died { "died" } else { "returned" });
        self.zone = self.group.zones.in_folder(&last.zone).map(|zone| &**zone);
        let figure = self.add_text("runs", &run.name, ending, &run.starting_gear.join(" "));
        (figure.at, figure.x, figure.y) = (
            Some(rounded(seconds(last.total_threat()))),
            Some(f64::from(last.at[0]) / 10.0),
            Some(f64::from(last.at[1]) / 10.0),
        );
        self.zone = None;
        for (name, rating) in [("feel", run.feedback.feel), ("crowd readability", run.feedback.readability)] {
            rating.map(|rating| self.add("ratings", &run.name, name, f64::from(rating)));
        }
        for note in &run.notes {
            self.zone = self.group.zones.in_folder(&note.zone).map(|zone| &**zone);
            let figure = self.add_text("notes", &run.name, note.mood.label(), &note.text);
            (figure.at, figure.x, figure.y) =
                (Some(rounded(seconds(note.threat))), Some(rounded(note.at.x.into())), Some(rounded(note.at.y.into())));
        }
    }

    /// Only the cells where something fails are listed.
    fn starvation(&mut self, zone: &Zone) {
        let starvation = &self.group.starvation[zone.id];
        for (index, angle) in ANGLES.into_iter().enumerate() {
            self.add("starvation", "", "placements that fail (%)", starvation.mean(index)).at = Some(angle.into());
            for (center, failed) in starvation.cells.iter().filter(|(_, failed)| failed[index] > 0.0) {
                let figure = self.add("starved_cells", "", "placements that fail (%)", f64::from(failed[index]));
                (figure.at, figure.x, figure.y) = (Some(angle.into()), Some(center.x.into()), Some(center.y.into()));
            }
        }
    }
}
