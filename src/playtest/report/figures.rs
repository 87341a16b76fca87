//! Works out the figures of each group.

use super::Group;
use super::figure::{Figure, rounded};
use super::group::phase_name;
use super::places::{self, Place};
use super::run::{Moment, Run, Sum, damage_and_minutes};
use super::starvation::ANGLES;
use super::statistics::{Estimate, mean, survival};
use crate::geometry::{TICKS_PER_SECOND, Ticks, clock_text, seconds};
use crate::sim::Ending;
use crate::zone::Zone;
use std::collections::{BTreeMap, BTreeSet};

const MINUTE: Ticks = 60 * TICKS_PER_SECOND;
const EARLY_DEATH: Ticks = 2 * MINUTE;
const CHEST_WAITS: [(f64, &str); 4] =
    [(0.0, "at once"), (2.0, "within 2 s"), (10.0, "within 10 s"), (f64::MAX, "later")];

type Measure = fn(&Run) -> Option<f64>;

/// What the summary averages over runs, each with the most that it can be.
const MEASURES: [(&str, Measure, f64); 5] = [
    ("Final Threat (s)", |run| run.moments.last().map(|moment| seconds(moment.earned)), f64::MAX),
    ("Nearby", |run| run.mean(|moment| moment.nearby), f64::MAX),
    ("On screen", Run::mean_on_screen, f64::MAX),
    ("Placements that failed (%)", failed_placements, 100.0),
    ("Damage a minute", Run::damage_a_minute, f64::MAX),
];

struct Sheet<'a> {
    group: &'a Group,
    /// The zone that new figures are about, unless they are about whole departures.
    zone: Option<&'a Zone>,
    figures: &'a mut Vec<Figure>,
}

pub(super) fn of(groups: &[Group], is_paired: bool) -> Vec<Figure> {
    let longest = groups.iter().flat_map(|group| &group.runs).map(Run::until).max().unwrap_or(0);
    // About a hundred points on a chart, however long the visit.
    let bin = 10 * TICKS_PER_SECOND * (1 + longest / (1200 * TICKS_PER_SECOND));
    let mut figures = Vec::new();
    for (index, group) in groups.iter().enumerate() {
        let mut sheet = Sheet { group, zone: None, figures: &mut figures };
        sheet.summary(groups.first().filter(|_| is_paired && index > 0));
        sheet.survival(bin);
        sheet.over_time("health", "health", bin, |moment| Some((moment.earned, moment.hp?)));
        sheet.sums();
        sheet.chest_delays();
        sheet.frames();
        sheet.testers();
        sheet.spells();
        group.runs.iter().for_each(|run| sheet.run(run));
        for zone in group.zones_played() {
            sheet.zone = Some(zone);
            sheet.stays(zone);
            sheet.crowd(zone, bin);
            sheet.places("phases", places::phases(group, zone));
            sheet.places("rooms", places::rooms(group, zone));
        }
        for zone in group.zones.all() {
            sheet.zone = Some(zone);
            sheet.starvation(zone);
        }
    }
    figures
}

fn failed_placements(run: &Run) -> Option<f64> {
    let sum = |count: fn(&Moment) -> u32| run.moments.iter().map(|moment| f64::from(count(moment))).sum::<f64>();
    let (failed, placed) = (sum(|moment| moment.failed), sum(|moment| moment.placed));
    (failed + placed > 0.0).then(|| 100.0 * failed / (failed + placed))
}

/// Seed by seed.
pub(super) fn differences(group: &Group, baseline: &Group, measure: Measure) -> Vec<f64> {
    group.runs.iter().zip(&baseline.runs).filter_map(|(own, other)| Some(measure(own)? - measure(other)?)).collect()
}

impl<'a> Sheet<'a> {
    fn add(&mut self, table: &'static str, key: &str, measure: &str, estimate: impl Into<Estimate>) -> &mut Figure {
        let figure = self.blank(table, key, measure).with(estimate);
        self.figures.push_mut(figure)
    }

    fn add_text(&mut self, table: &'static str, key: &str, measure: &str, text: &str) -> &mut Figure {
        let figure = Figure { text: text.into(), ..self.blank(table, key, measure) };
        self.figures.push_mut(figure)
    }

    fn blank(&self, table: &'static str, key: &str, measure: &str) -> Figure {
        let zone = self.zone.map_or("", |zone| self.group.name_of(zone));
        Figure { zone: zone.into(), ..Figure::new(table, &self.group.name, key, measure) }
    }

    fn moments(&self) -> impl Iterator<Item = &'a Moment> + use<'a> {
        self.group.runs.iter().flat_map(|run| &run.moments)
    }

    fn summary(&mut self, baseline: Option<&Group>) {
        let (group, lives) = (self.group, self.group.lives());
        let (goal, from) =
            (group.zones.start().tuning.director.repeat_at, lives.iter().map(|life| life.from).min().unwrap_or(0));
        self.add("summary", "", "Runs", group.runs.len() as f64);
        let since = if from == 0 { String::new() } else { format!(" from {}", clock_text(from)) };
        for time in [EARLY_DEATH, goal].into_iter().filter(|&time| time > from) {
            if let Some(alive) = survival(&lives, time) {
                self.add("summary", "", &format!("Alive at {}{since} (%)", clock_text(time)), alive);
            }
        }
        for (name, measure, most) in MEASURES {
            if let Some(estimate) = group.mean(measure) {
                self.add("summary", "", name, estimate.within(0.0, most));
            }
            let difference = baseline.and_then(|baseline| mean(&differences(group, baseline, measure)));
            if let Some(estimate) = difference {
                self.add("difference", "", name, estimate.within(-most, most));
            }
        }
    }

    fn survival(&mut self, bin: Ticks) {
        let lives = self.group.lives();
        let last = lives.iter().map(|life| life.until).max().unwrap_or(0);
        for (time, alive) in
            (0..=last / bin + 1).filter_map(|step| Some((step.checked_mul(bin)?, survival(&lives, step * bin)?)))
        {
            self.add("survival", "", "alive (%)", alive).at = Some(seconds(time));
        }
    }

    /// The mean over runs of each one's mean in each stretch of time. `value` gives a moment's time too.
    fn over_time(
        &mut self,
        table: &'static str,
        measure: &str,
        bin: Ticks,
        value: impl Fn(&Moment) -> Option<(Ticks, u32)>,
    ) {
        let group = self.group;
        let binned = |run: &Run| {
            let mut bins: BTreeMap<Ticks, (f64, f64)> = BTreeMap::new();
            for (time, value) in run.moments.iter().filter(|moment| moment.is_whole).filter_map(&value) {
                let (total, count) = bins.entry(time / bin * bin).or_default();
                (*total, *count) = (*total + f64::from(value), *count + 1.0);
            }
            bins
        };
        let each = Vec::from_iter(group.runs.iter().map(binned));
        let most = if table == "health" { group.zones.start().tuning.astronaut.hp.ceil().into() } else { f64::MAX };
        for &time in BTreeSet::from_iter(each.iter().flat_map(BTreeMap::keys)) {
            let estimate = group.mean_by_index(|index| each[index].get(&time).map(|(total, count)| total / count));
            if let Some(estimate) = estimate {
                self.add(table, "", measure, estimate.within(0.0, most)).at = Some(seconds(time));
            }
        }
    }

    /// What a zone came to, over the runs that entered it.
    fn stays(&mut self, zone: &Zone) {
        let group = self.group;
        if !group.zones.has_links() {
            return;
        }
        let stay = |run: &Run| {
            Some(damage_and_minutes(run.moments.iter().filter(|moment| moment.zone == zone.id)))
                .filter(|stay| stay.1 > 0.0)
        };
        let deaths = group.runs.iter().filter_map(Run::death).filter(|moment| moment.zone == zone.id);
        self.add("zones", "", "Runs that entered", group.runs.iter().filter_map(stay).count() as f64);
        self.add("zones", "", "Deaths", deaths.count() as f64);
        let length = group.mean(|run| stay(run).map(|(_, minutes)| 60.0 * minutes));
        let rate = group.mean(|run| stay(run).map(|(damage, minutes)| damage / minutes));
        for (name, estimate) in [("Time there (s)", length), ("Damage a minute", rate)] {
            if let Some(estimate) = estimate {
                self.add("zones", "", name, estimate.within(0.0, f64::MAX));
            }
        }
    }

    /// By the zone's own clock, which may pass one time more than once.
    fn crowd(&mut self, zone: &Zone, bin: Ticks) {
        type Count = fn(&Moment) -> u32;
        let series: [(&str, Count); 3] = [
            ("target", |moment| moment.target),
            ("nearby", |moment| moment.nearby),
            ("on screen", |moment| moment.on_screen),
        ];
        for (table, bin) in [("crowd", bin), ("crowd_by_minute", MINUTE)] {
            for (name, count) in series {
                self.over_time(table, name, bin, |moment| {
                    (moment.is_dynamic && moment.zone == zone.id).then(|| (moment.threat, count(moment)))
                });
            }
        }
    }

    fn places(&mut self, table: &'static str, places: Vec<Place>) {
        for Place { name, runs, deaths, damage_a_minute, on_screen, .. } in places {
            self.add(table, &name, "damage a minute", damage_a_minute);
            self.add(table, &name, "runs", runs as f64);
            self.add(table, &name, "deaths", deaths as f64);
            if let Some(estimate) = on_screen {
                self.add(table, &name, "on screen", estimate);
            }
        }
    }

    fn sums(&mut self) {
        let (zones, mut all) = (&self.group.zones, BTreeMap::new());
        for (sum, amount) in self.group.runs.iter().flat_map(|run| &run.sums) {
            *all.entry(sum).or_insert(0.0) += amount;
        }
        for (sum, amount) in all {
            let (table, zone, key, measure) = match *sum {
                Sum::OpportunitiesByPhase(zone, phase, outcome) => {
                    ("opportunities_by_phase", Some(zone), phase_name(&zones[zone], phase), outcome.name())
                }
                Sum::OpportunitiesByRoom(zone, ref room, outcome) => {
                    ("opportunities_by_room", Some(zone), room.to_string(), outcome.name())
                }
                Sum::Births(zone, phase, ref role) => ("births", Some(zone), phase_name(&zones[zone], phase), &**role),
                Sum::Damage(ref source) => ("damage", None, String::new(), &**source),
                Sum::Kills(ref weapon) => ("kills", None, String::new(), &**weapon),
            };
            self.zone = zone.map(|zone| &*zones[zone]);
            self.add(table, &key, measure, amount);
        }
        self.zone = None;
    }

    fn chest_delays(&mut self) {
        let waits =
            Vec::from_iter(self.group.runs.iter().flat_map(|run| &run.chest_waits).map(|&waited| seconds(waited)));
        for (index, (_, name)) in CHEST_WAITS.into_iter().enumerate().filter(|_| !waits.is_empty()) {
            let is_in_bin = |wait: &&f64| CHEST_WAITS.iter().position(|&(most, _)| **wait <= most) == Some(index);
            self.add("chest_delays", "", name, waits.iter().filter(is_in_bin).count() as f64);
        }
        if let Some(longest) = waits.into_iter().reduce(f64::max) {
            self.add("summary", "", "Longest chest delay (s)", longest);
        }
    }

    fn frames(&mut self) {
        let timed = Vec::from_iter(self.moments().filter_map(|moment| Some((moment.living, moment.frames?))));
        let largest = timed.iter().map(|&(living, _)| living).max().unwrap_or(0);
        let width = [1, 2, 5, 10].into_iter().find(|width| largest < 10 * width).unwrap_or(20);
        let mut bins: BTreeMap<u32, Vec<[u32; 2]>> = BTreeMap::new();
        timed.into_iter().for_each(|(living, frames)| bins.entry(living / width * width).or_default().push(frames));
        for (index, name) in ["mean (ms)", "longest in a second (ms)"].into_iter().enumerate() {
            for (&living, frames) in &bins {
                let tenths: f64 = frames.iter().map(|frames| f64::from(frames[index])).sum();
                self.add("frame_time", "", name, tenths / 10.0 / frames.len() as f64).at = Some(living.into());
            }
        }
    }

    fn testers(&mut self) {
        let mut by_tester: BTreeMap<&str, Vec<&Run>> = BTreeMap::new();
        for run in self.group.runs.iter().filter(|run| !run.about.tester.is_empty()) {
            by_tester.entry(&run.about.tester).or_default().push(run);
        }
        for (tester, runs) in by_tester {
            let (damage, minutes) = damage_and_minutes(runs.iter().flat_map(|run| &run.moments));
            self.add("testers", tester, "Runs", runs.len() as f64);
            self.add("testers", tester, "Deaths", runs.iter().filter(|run| run.has_died()).count() as f64);
            self.add("testers", tester, "Minutes", minutes);
            if minutes > 0.0 {
                self.add("testers", tester, "Damage a minute", damage / minutes);
            }
        }
    }

    fn spells(&mut self) {
        for spell in places::spells_without_births(self.group) {
            let zone = &*self.group.zones[spell.first.zone];
            self.zone = Some(zone);
            let figure = self.add("spells_without_births", &spell.run.about.name, "seconds", f64::from(spell.seconds));
            figure.text = spell.first.room().map_or(String::new(), |room| zone.map.rooms[room].name.to_string());
            locate(figure, spell.first.threat, spell.first.at);
        }
        self.zone = None;
    }

    fn run(&mut self, run: &Run) {
        let (about, last) = (&run.about, run.moments.last());
        let name =
            if about.tester.is_empty() { about.name.clone() } else { format!("{}, {}", about.tester, about.name) };
        let ending = run.ending.map_or("unfinished", |ending| if ending == Ending::Died { "died" } else { "returned" });
        self.zone = last.map(|moment| &*self.group.zones[moment.zone]);
        locate(
            self.add_text("runs", &name, ending, &about.starting_gear.join(" ")),
            run.until(),
            last.map(|moment| moment.at).unwrap_or_default(),
        );
        self.zone = None;
        if let Some(maker) = about.maker.as_ref() {
            self.add_text("makers", &name, "", maker);
        }
        for (question, rating) in [("feel", about.feedback.feel), ("crowd readability", about.feedback.readability)] {
            if let Some(rating) = rating {
                self.add("ratings", &name, question, f64::from(rating));
            }
        }
        for note in &about.notes {
            self.zone = self.group.zones.in_folder(&note.zone).map(|zone| &**zone);
            locate(self.add_text("notes", &name, note.mood.label(), &note.text), note.threat, note.at);
        }
        self.zone = None;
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

fn locate(figure: &mut Figure, threat: Ticks, at: crate::geometry::Vec2) {
    (figure.at, figure.x, figure.y) =
        (Some(rounded(seconds(threat))), Some(rounded(at.x.into())), Some(rounded(at.y.into())));
}
