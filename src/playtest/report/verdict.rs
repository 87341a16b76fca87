//! Which variant was preferred, and how the variants differ.
//!
//! Where they do not, a study or a batch claims that they do at most 5 times in 100, over all its claims together.

use super::Group;
use super::figure::{Figure, Finding};
use super::figures::differences;
use super::markup::{listed, number, with_range};
use super::run::Run;
use super::statistics::{chance_of_lead, chance_of_signs, exact_percentage, mean};
use crate::playtest::{Answers, Preference};
use std::collections::BTreeMap;

/// A study's share of that for its preference. Its other claims share the rest.
const PREFERENCE_RISK: f64 = 0.04;
const ALL_RISK: f64 = 0.05;
const FEWEST_SECONDS_AMONG_THE_CROWD: usize = 5;
const MOST_PLAYERS_FORETOLD: u32 = 300;

/// One study's groups, and each player's run of each.
struct Study<'a> {
    variants: Vec<&'a Group>,
    players: BTreeMap<&'a str, Vec<Option<&'a Run>>>,
    /// Those who hardly met the crowd in some run, and so cannot judge it.
    absent: usize,
}

pub(super) fn of_studies(groups: &[Group], figures: &mut Vec<Figure>) -> Vec<Finding> {
    let mut by_id: BTreeMap<&str, Vec<&Group>> = BTreeMap::new();
    for (group, study) in groups.iter().filter_map(|group| Some((group, group.runs.first()?.about.study.as_ref()?))) {
        by_id.entry(&study.study).or_default().push(group);
    }
    let mut findings = Vec::new();
    let has_several = by_id.len() > 1;
    for (id, variants) in by_id {
        let name = if has_several { format!("Study {}: ", &id[..id.floor_char_boundary(6)]) } else { String::new() };
        let study = Study::new(variants);
        let told = [("Preferred", Some(study.preference(figures))), ("Compared", study.other_differences(figures))];
        let finding =
            |(title, text): (_, Option<String>)| Some(Finding { title, text: name.clone() + &text?, section: "study" });
        findings.extend(told.into_iter().filter_map(finding));
    }
    findings
}

fn answers(run: &Run) -> Option<&Answers> {
    run.about.feedback.answers.as_ref()
}

impl<'a> Study<'a> {
    fn new(variants: Vec<&'a Group>) -> Self {
        let mut players = BTreeMap::new();
        for (index, run) in
            variants.iter().enumerate().flat_map(|(index, group)| group.runs.iter().map(move |run| (index, run)))
        {
            players.entry(&*run.about.player).or_insert_with(|| vec![None; variants.len()])[index] = Some(run);
        }
        let is_absent = |run: &&Run| {
            let seconds = run.moments.iter().filter(|moment| moment.is_sample()).count();
            seconds < FEWEST_SECONDS_AMONG_THE_CROWD && !run.has_died() && answers(run).is_some()
        };
        let absent = players.extract_if(.., |_, runs| runs.iter().flatten().any(is_absent)).count();
        Self { variants, players, absent }
    }

    /// The variant that a player chose, or `Some(None)` for neither, with the run that holds their answer.
    fn choice(runs: &[Option<&'a Run>]) -> Option<(Option<usize>, &'a Run)> {
        let (run, preferred) = runs.iter().flatten().find_map(|&run| Some((run, answers(run)?.preferred?)))?;
        let Preference::Run(chosen) = preferred else { return Some((None, run)) };
        let is_chosen =
            |run: &Option<&Run>| run.and_then(|run| run.about.study.as_ref()).is_some_and(|study| study.run == chosen);
        Some((Some(runs.iter().position(is_chosen)?), run))
    }

    fn preference(&self, figures: &mut Vec<Figure>) -> String {
        let (mut votes, mut undecided) = (vec![0; self.variants.len()], 0);
        for (choice, run) in self.players.values().filter_map(|runs| Self::choice(runs)) {
            *choice.map_or(&mut undecided, |variant| &mut votes[variant]) += 1;
            let (group, measure) =
                choice.map_or(("", "no preference"), |variant| (&*self.variants[variant].name, "preferred"));
            let why = answers(run).map(|answers| answers.why.clone()).unwrap_or_default();
            figures.push(Figure { text: why, ..Figure::new("reasons", group, &run.about.tester, measure) });
        }
        let count: u32 = votes.iter().sum();
        for (group, &votes) in self.variants.iter().zip(&votes) {
            figures.push(Figure::new("study", &group.name, "", "Players who preferred it").with(f64::from(votes)));
            figures.extend((count > 0).then(|| {
                Figure::new("study", &group.name, "", "Preferred by (%)").with(exact_percentage(votes, count))
            }));
        }
        let others = [
            (undecided, "No preference"),
            (self.players.len() as u32 - count - undecided, "Did not finish"),
            (self.absent as u32, "Not counted, since they hardly met the crowd in a run"),
        ];
        let others =
            others.into_iter().filter(|&(count, _)| count > 0).map(|(count, what)| format!(" {what}: {count}."));
        self.lead(&votes) + &others.collect::<String>()
    }

    fn lead(&self, votes: &[u32]) -> String {
        let (count, most) = (votes.iter().sum::<u32>(), votes.iter().copied().max().unwrap_or(0));
        let leaders = Vec::from_iter(
            self.variants
                .iter()
                .zip(votes)
                .filter(|(_, votes)| **votes == most)
                .map(|(group, _)| format!("“{}”", group.variant)),
        );
        if count == 0 {
            return "There is no choice to count yet.".into();
        } else if leaders.len() > 1 {
            return format!("No preference shows: {} were each chosen by {most} of {count}.", listed(&leaders));
        }
        let choices = self
            .variants
            .iter()
            .filter_map(|group| Some(group.runs.first()?.about.study.as_ref()?.of))
            .max()
            .unwrap_or(2)
            .max(2);
        let chance = chance_of_lead(most, count, choices);
        let tally = format!(
            "{most} of {count} preferred {}, which is {}",
            leaders[0],
            with_range(exact_percentage(most, count), "%")
        );
        let luck = if chance < 0.005 { "under 1 time".into() } else { format!("{:.0} times", 100.0 * chance) };
        if chance <= PREFERENCE_RISK {
            return format!("{tally}. That is a clear preference: luck gives such a lead {luck} in 100.");
        }
        let is_clear_with =
            |more: &u32| chance_of_lead(most * (count + more) / count, count + more, choices) <= PREFERENCE_RISK;
        let more = match (1..=MOST_PLAYERS_FORETOLD).find(is_clear_with) {
            Some(1) => "about 1 more player".into(),
            Some(more) => format!("about {more} more players"),
            None => format!("over {MOST_PLAYERS_FORETOLD} more players"),
        };
        format!(
            "{tally}. That is not yet sure: luck gives such a lead {luck} in 100. If others split the same way, it would take {more}."
        )
    }

    /// In each question's rating, and in damage, which would mean that people were judging difficulty.
    fn other_differences(&self, figures: &mut Vec<Figure>) -> Option<String> {
        let questions = &self.variants[0].runs[0].about.study.as_ref()?.questions;
        let risk = (ALL_RISK - PREFERENCE_RISK) / ((questions.len() + 1) * (self.variants.len() - 1)) as f64;
        let (mut clear, mut unclear) = (Vec::new(), Vec::new());
        for (index, question) in questions.iter().map(Some).chain([None]).enumerate() {
            let value = |run: &Run| match question {
                Some(_) => answers(run)?.ratings.get(index).copied().flatten().map(f64::from),
                None => run.damage_a_minute(),
            };
            let (name, most) = question.map_or(("Damage a minute", f64::MAX), |question| (question, 4.0));
            for (variant, group) in self.variants.iter().enumerate() {
                let own = group
                    .mean(value)
                    .map(|own| if question.is_some() { own.within(1.0, 5.0) } else { own.within(0.0, most) });
                figures.extend(own.map(|own| Figure::new("study", &group.name, "", name).with(own)));
                let gaps = Vec::from_iter(
                    self.players.values().filter_map(|runs| Some(value(runs[variant]?)? - value(runs[0]?)?)),
                );
                let Some(gap) = mean(&gaps).filter(|_| variant > 0).map(|gap| gap.within(-most, most)) else {
                    continue;
                };
                figures.push(Figure::new("study_difference", &group.name, "", name).with(gap));
                let what = if question.is_some() { format!("“{name}”") } else { "damage a minute".into() };
                let (side, size) = (if gap.value > 0.0 { "higher" } else { "lower" }, number(gap.value.abs()));
                if chance_of_signs(&gaps) <= risk {
                    clear.push(format!(
                        "“{}” is clearly {side} than “{}” in {what}, by {size}.",
                        group.variant, self.variants[0].variant
                    ));
                } else if !unclear.contains(&what) {
                    unclear.push(what);
                }
            }
        }
        if clear.is_empty() && !unclear.is_empty() {
            return Some(format!(
                "No difference is sure yet in {}, by a test that allows for looking at them all. It is stricter than each one's interval.",
                listed(&unclear)
            ));
        }
        (!clear.is_empty()).then(|| clear.join(" "))
    }
}

/// Each variant of a bot's batch against the first.
pub(super) fn of_batch(groups: &[Group]) -> Option<Finding> {
    const MOST_NAMED: usize = 4;
    type Measure = fn(&Run) -> Option<f64>;
    let measures: [(&str, Measure); 3] = [
        ("deaths in 100 runs", |run| Some(if run.has_died() { 100.0 } else { 0.0 })),
        ("damage a minute", Run::damage_a_minute),
        ("bodies on screen", Run::mean_on_screen),
    ];
    let (baseline, others) = groups.split_first().filter(|(_, others)| !others.is_empty())?;
    let risk = ALL_RISK / (measures.len() * others.len()) as f64;
    let sentence = |group: &Group| {
        let gaps = measures.iter().map(|&(what, measure)| (what, differences(group, baseline, measure)));
        let clear = gaps.filter(|(_, gaps)| chance_of_signs(gaps) <= risk).filter_map(|(what, gaps)| {
            let gap = mean(&gaps)?.value;
            Some(format!(
                "{} {} {what}",
                number(gap.abs()),
                if gap > 0.0 {
                    "more"
                } else if what.starts_with("damage") {
                    "less"
                } else {
                    "fewer"
                }
            ))
        });
        let clear = Vec::from_iter(clear);
        (!clear.is_empty()).then(|| format!("“{}” clearly has {}.", group.name, listed(&clear)))
    };
    let mut sentences = Vec::from_iter(others.iter().filter_map(sentence));
    let unnamed = sentences.drain(sentences.len().min(MOST_NAMED)..).count();
    sentences.extend((unnamed > 0).then(|| format!("{unnamed} more differ too.")));
    let text = match sentences.is_empty() {
        true => format!(
            "On these seeds, nothing differs clearly from “{}” in deaths, damage or the crowd on screen.",
            baseline.name
        ),
        false => format!("Against “{}”, seed by seed: {}", baseline.name, sentences.join(" ")),
    };
    Some(Finding { title: "Compared", text, section: "summary" })
}
