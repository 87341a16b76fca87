//! `threat fit`

use super::Outcome;
use super::batch::{Batch, USUAL_SEEDS, parse_seeds};
use super::files::note;
use super::options::{TrialArgs, usage_error, warn_of};
use crate::geometry::{Ticks, seconds};
use crate::playtest::Trial;
use crate::playtest::fit::{Fit, MOST_MEASUREMENTS, Measure, search};
use crate::playtest::report::statistics::Estimate;
use crate::zone::{ZoneFiles, parse_time};
use serde_json::json;
use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::sync::Arc;

#[derive(clap::Args)]
pub struct Args {
    /// The tuning key to fit, and the range to search
    #[arg(value_name = "KEY=LOW..HIGH", value_parser = parse_range)]
    range: (String, [f64; 2]),
    /// `alive` (% at the end), `damage` (a minute) or `on_screen`; the value `same` is the figure with no --set
    #[arg(value_name = "MEASURE=VALUE", value_parser = parse_wanted)]
    wanted: (Measure, Option<f64>),
    /// Search on seeds A to B inclusive, and check on as many after them [default: 1..20]
    #[arg(long, value_name = "A..B", value_parser = parse_seeds)]
    seeds: Option<RangeInclusive<u64>>,
    /// Running time of each run, unless the departure ends first
    #[arg(long, value_name = "S", default_value = "900", value_parser = parse_time)]
    seconds: Ticks,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    trial: TrialArgs,
}

fn parse_number(text: &str) -> Option<f64> {
    let text = text.trim();
    text.parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
        .or_else(|| text.contains(':').then(|| parse_time(text).ok().map(seconds))?)
}

fn parse_range(text: &str) -> Result<(String, [f64; 2]), &'static str> {
    let form = "give a key and two numbers, as in roles.quick.speed=4..7.5";
    let (key, (low, high)) =
        text.split_once('=').and_then(|(key, range)| Some((key, range.split_once("..")?))).ok_or(form)?;
    let range = [parse_number(low).ok_or(form)?, parse_number(high).ok_or(form)?];
    if range[0] < range[1] { Ok((key.trim().into(), range)) } else { Err("the lower number comes first") }
}

fn parse_wanted(text: &str) -> Result<(Measure, Option<f64>), String> {
    let (name, value) = text.split_once('=').ok_or("give a measure and its value, as in alive=60")?;
    let measure: Measure = name.trim().parse()?;
    let (value, most) =
        if measure == Measure::Alive { (value.trim().trim_end_matches('%'), 100.0) } else { (value.trim(), f64::MAX) };
    match value.parse() {
        _ if value == "same" => Ok((measure, None)),
        Ok(number) if (0.0..=most).contains(&number) => Ok((measure, Some(number))),
        _ => Err(format!("give `same`, or a number from 0{}", if most == 100.0 { " to 100" } else { " up" })),
    }
}

pub fn run(args: &Args) -> Outcome {
    let (base, (key, range), (measure, wanted)) = (&args.trial.0, &args.range, args.wanted);
    if base.seed.is_some() || base.load.is_some() {
        return Err(usage_error("a fit needs many seeds, so it takes --seeds, and no --seed or --load").into());
    }
    let seeds = args.seeds.clone().unwrap_or(USUAL_SEEDS);
    let count = seeds.clone().count();
    let fresh_seeds =
        seeds.end().checked_add(count as u64).map(|last| seeds.end() + 1..=last).ok_or("--seeds: use smaller ones")?;
    let with = |value: f64| -> Outcome<Trial> {
        let mut trial = base.clone();
        trial.add_setting(key, &value.to_string()).map_err(|cause| usage_error(format!("--set: {cause}")))?;
        Ok(trial)
    };
    let zones_of = |trial: &Trial| trial.zones(&ZoneFiles::built_in()).map(Arc::new);
    warn_of(&[zones_of(&with(range[0])?)?, zones_of(&with(range[1])?)?]);
    let takes_fractions = zones_of(&with(range[0] + (range[1] - range[0]).min(1.0) / 2.0)?).is_ok();
    let decimals = if takes_fractions { (2.0 - libm::log10(range[1] - range[0]).floor()).max(0.0) } else { 0.0 };
    let round = |value: f64| (value * libm::exp10(decimals)).round() / libm::exp10(decimals);

    let batch = Batch::new(args.seconds, None, count * (MOST_MEASUREMENTS + 1 + usize::from(wanted.is_none())))?;
    let figure = |trial: &Trial, seeds: &RangeInclusive<u64>| -> Outcome<Estimate> {
        let runs = batch.runs(trial, &zones_of(trial)?, seeds.clone())?;
        Ok(measure.estimate(&Vec::from_iter(runs.iter().map(|run| measure.of_run(run)))))
    };
    let wanted = match wanted {
        Some(wanted) => wanted,
        None => figure(&Trial { settings: Vec::new(), ..base.clone() }, &seeds)?.value,
    };
    let try_at = |value: f64| {
        batch.progress.set_message(format!("at {value}"));
        figure(&with(value)?, &seeds)
    };
    let (name, value) = match search(*range, wanted, round, try_at)? {
        Fit::Found(value) => (measure.name(), value),
        Fit::OutOfReach([low, high]) => {
            let cure = if low.figure == high.figure {
                "that figure is the same at both ends; try longer or harder runs, or another key"
            } else {
                "widen the range, or fit another key"
            };
            let ends =
                format!("{:.1} at {} and {:.1} at {}", low.figure.value, low.value, high.figure.value, high.value);
            return Err(format!("{key} cannot reach {}={wanted:.1}: it gives {ends}; {cure}", measure.name()).into());
        }
    };
    batch.progress.set_length(batch.progress.position() + count as u64);
    let Estimate { value: reached, interval } = figure(&with(value)?, &fresh_seeds)?;
    drop(batch);

    let ((first, last), (low, high)) = (fresh_seeds.into_inner(), interval.unzip());
    if interval.is_some_and(|(low, high)| !(low..=high).contains(&wanted)) {
        note("that interval misses the wanted figure, by chance or since the figure jumps there; try more --seeds");
    } else if interval.is_none_or(|(low, high)| high - low > wanted) {
        note("so few runs leave that figure very unsure; try more --seeds");
    }
    if args.json {
        let result = json!({
            "key": key, "value": value, "measure": name, "wanted": wanted, "reached": reached, "low": low, "high": high,
            "checked_on": [first, last],
        });
        return Ok(writeln!(io::stdout(), "{result}")?);
    }
    let interval = interval.map_or(String::new(), |(low, high)| format!(" ({low:.1} to {high:.1})"));
    writeln!(io::stdout(), "value    {key}={value}\nwanted   {name} {wanted:.1}")?;
    Ok(writeln!(io::stdout(), "reached  {name} {reached:.1}{interval}, on seeds {first} to {last}")?)
}
