//! How often a report's intervals hold the truth, and how often it claims a difference, on simulated data.

use crate::harness::*;
use std::sync::{Arc, LazyLock};
use threat::playtest::report::statistics::{self, Estimate, Life};
use threat::playtest::report::{About, Group, Report, Run, Starvation};
use threat::playtest::{Answers, Feedback, Preference, Second, StudyRun};
use threat::sim::{Ending, Purpose, Stream};
use threat::zone::ZoneSet;

static ZONES: LazyLock<Arc<ZoneSet>> = LazyLock::new(|| load(hall_files()));
static STARVATION: LazyLock<Arc<[Starvation]>> = LazyLock::new(|| Starvation::survey(&ZONES, None));

struct Dice(Stream);

impl Dice {
    fn new() -> Self {
        Self(Stream::new(7, 0, Purpose::Position))
    }

    fn unit(&mut self) -> f64 {
        self.0.unit().into()
    }

    fn waiting_time(&mut self, mean: f64) -> f64 {
        -mean * libm::log(1.0 - self.unit())
    }

    /// Skewed, as damage is, with a mean of 1.
    fn amount(&mut self) -> f64 {
        (0..4).map(|_| self.waiting_time(0.25)).sum()
    }
}

/// Of 2,000 tries, in percent.
fn coverage(truth: f64, mut estimate: impl FnMut(&mut Dice) -> Estimate) -> f64 {
    let mut dice = Dice::new();
    (0..2000).filter(|_| holds(estimate(&mut dice).interval.unwrap(), truth)).count() as f64 / 20.0
}

fn holds((low, high): (f64, f64), truth: f64) -> bool {
    (low..=high).contains(&truth)
}

#[test]
fn intervals_of_means_and_rates_cover_the_truth() {
    for count in [3, 5, 8, 20, 100] {
        let mean = coverage(1.0, |dice| statistics::mean(&Vec::from_iter((0..count).map(|_| dice.amount()))).unwrap());
        let rate = coverage(30.0, |dice| {
            let run = |_| (1.0 + 2.0 * dice.unit(), 30.0 * dice.amount());
            statistics::ratio(&Vec::from_iter((0..count).map(run).map(|(minutes, rate)| (minutes * rate, minutes))))
                .unwrap()
        });
        assert!(holds((92.0, 97.0), mean) && holds((92.0, 97.0), rate), "{count} runs: {mean} and {rate}");
    }
}

#[test]
fn intervals_of_shares_cover_the_truth() {
    for (count, share) in [(20, 0.3), (40, 0.5), (100, 0.1), (100, 0.7)] {
        let votes = |dice: &mut Dice| (0..count).filter(|_| dice.unit() < share).count() as u32;
        let exact = Vec::from_iter((0..=count).map(|votes| statistics::exact_percentage(votes, count)));
        let of_runs = coverage(100.0 * share, |dice| {
            statistics::percentage(f64::from(votes(dice)) / f64::from(count), count.into())
        });
        let of_votes = coverage(100.0 * share, |dice| exact[votes(dice) as usize]);
        assert!(
            holds((92.5, 98.0), of_runs) && holds((94.5, 98.5), of_votes),
            "{share} of {count}: {of_runs}, {of_votes}"
        );
    }
}

#[test]
fn intervals_of_survival_cover_the_truth_when_many_go_home() {
    for time in [100, 300, 500] {
        let covered = coverage(100.0 * libm::exp(-f64::from(time) / 600.0), |dice| {
            let life = |_| {
                let (death, home) = (dice.waiting_time(600.0) as u32, (dice.unit() * 700.0) as u32);
                Life { from: 0, until: death.min(home), is_death: death < home }
            };
            statistics::survival(&Vec::from_iter((0..100).map(life)), time).unwrap()
        });
        assert!(holds((93.5, 99.0), covered), "at {time}: {covered}");
    }
}

fn run(about: About, damage: f64, has_died: bool, on_screen: u32) -> Run {
    let (damage, ending) = ([("small".into(), damage as f32 / 60.0)].into(), has_died.then_some(Ending::Died));
    let second = Second { threat: 60, is_dynamic: true, damage, on_screen, ..Second::default() };
    let mut seconds = vec![second; 5];
    seconds[4].ending = ending;
    Run::new(about, &seconds, &ZONES)
}

fn report(runs: Vec<Vec<Run>>, is_paired: bool) -> Report {
    let group = |(runs, name): (_, &str)| {
        let (zones, starvation) = (ZONES.clone(), STARVATION.clone());
        Group { name: name.into(), variant: name.into(), zones, runs, starvation, is_invulnerable: false }
    };
    Report::new(String::new(), runs.into_iter().zip(["A", "B", "C"]).map(group).collect(), is_paired)
}

/// Players differ in skill and in how they rate, and lean to the run that they played last. The share `lean` of them
/// choose B whatever the order, and it does `harder` more damage a minute.
fn study(dice: &mut Dice, players: usize, variants: usize, lean: f64, harder: f64) -> Report {
    let mut runs = Vec::from_iter((0..variants).map(|_| Vec::new()));
    for player in 0..players {
        let (first, skill, mood) = ((dice.unit() * variants as f64) as usize, dice.amount(), 2.0 * dice.unit());
        let place = |variant: usize| (variant + first) % variants;
        let by_order = if dice.unit() < 0.3 { variants - 1 } else { (dice.unit() * variants as f64) as usize };
        let chosen = if dice.unit() < lean { place(1) } else { by_order };
        for (variant, runs) in runs.iter_mut().enumerate() {
            let answers = Answers {
                ratings: (0..2).map(|_| Some((1.0 + mood + 3.0 * dice.unit()) as u8)).collect(),
                preferred: (place(variant) == variants - 1).then_some(Preference::Run(chosen)),
                ..Answers::default()
            };
            let questions = vec!["Fun?".into(), "Fair?".into()];
            let about = About {
                player: player.to_string(),
                feedback: Feedback { answers: Some(answers), ..Feedback::default() },
                study: Some(StudyRun { study: "one".into(), run: place(variant), of: variants, questions }),
                ..About::default()
            };
            runs.push(run(about, 20.0 * skill * dice.amount() + if variant == 1 { harder } else { 0.0 }, false, 20));
        }
    }
    report(runs, false)
}

fn verdict(report: &Report) -> String {
    let compared = report.findings.iter().filter(|finding| ["Preferred", "Compared"].contains(&finding.title));
    compared.map(|finding| finding.text.replace("nothing differs clearly", "")).collect()
}

#[test]
fn a_study_with_no_real_difference_claims_one_at_most_5_times_in_100() {
    let mut dice = Dice::new();
    for (players, variants) in [(5, 2), (9, 2), (12, 3), (20, 2), (40, 2)] {
        let claims =
            (0..400).filter(|_| verdict(&study(&mut dice, players, variants, 0.0, 0.0)).contains("clear")).count();
        assert!(claims <= 20, "{players} players of {variants} variants: {claims} in 400");
    }
}

#[test]
fn a_batch_with_no_real_difference_claims_one_at_most_5_times_in_100() {
    let mut dice = Dice::new();
    let mut run = || run(About::default(), 20.0 * dice.amount(), dice.unit() < 0.4, (30.0 * dice.amount()) as u32);
    let mut batch = || report((0..3).map(|_| (0..30).map(|_| run()).collect()).collect(), true);
    let claims = (0..400).filter(|_| verdict(&batch()).contains("clear")).count();
    assert!(claims <= 20, "{claims} in 400");
}

#[test]
fn a_known_difference_is_found_with_its_sign_and_size() {
    let report = study(&mut Dice::new(), 200, 2, 0.6, 15.0);
    let interval = |table: &str, measure: &str| {
        let mut figures = report.figures.iter().filter(|figure| figure.table == table && figure.group == "B");
        figures.find(|figure| figure.measure == measure).and_then(|figure| figure.low.zip(figure.high)).unwrap()
    };
    let (share, gap) = (interval("study", "Preferred by (%)"), interval("study_difference", "Damage a minute"));
    assert!(holds(share, 80.0) && share.0 > 70.0 && holds(gap, 15.0) && gap.0 > 11.0, "{share:?} {gap:?}");
    let told = verdict(&report);
    assert_mentions(
        &told,
        &["preferred “B”", "a clear preference", "“B” is clearly higher than “A” in damage a minute"],
    );
    assert!(!told.contains("Fun?"), "{told}");
}

#[test]
fn a_lead_that_could_be_luck_says_how_many_more_players_it_would_take() {
    let told = verdict(&study(&mut Dice::new(), 5, 2, 1.0, 0.0));
    assert_mentions(&told, &["5 of 5 preferred “B”", "not yet sure", "6 times in 100", "about 1 more player."]);
}

#[test]
fn a_player_who_never_met_the_crowd_has_no_vote() {
    let stay_at_home = |run| {
        let answers = Some(Answers { preferred: Some(Preference::Run(0)), ..Answers::default() });
        let study = Some(StudyRun { study: "one".into(), run, of: 2, questions: Vec::new() });
        let about = About { study, feedback: Feedback { answers, ..Feedback::default() }, ..About::default() };
        vec![Run::new(about, &vec![Second::default(); 60], &ZONES)]
    };
    let told = verdict(&report(vec![stay_at_home(0), stay_at_home(1)], false));
    assert_eq!(told, "There is no choice to count yet. Not counted, since they hardly met the crowd in a run: 1.");
}
