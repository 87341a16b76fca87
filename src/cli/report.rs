//! `threat report`

use super::Outcome;
use super::batch::{Batch, USUAL_SEEDS, parse_seeds};
use super::files::{note, write};
use super::options::{TrialArgs, TrialsByZone, usage_error, warn_of};
use super::outputs::{self, Kind, Output};
use crate::files::GivenFile;
use crate::geometry::{Ticks, seconds};
use crate::playtest::report::{Group, Intake, Report, Starvation};
use crate::playtest::{Bot, Packed, Trial};
use crate::zone::{ZoneFiles, parse_time};
use rayon::prelude::*;
use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const MOST_VARIANTS: usize = 64;
const BOT_OPTIONS: [&str; 15] = [
    "seeds",
    "seconds",
    "vary",
    "zone",
    "set",
    "seed",
    "load",
    "enter",
    "at",
    "threat",
    "give",
    "unarmed",
    "invulnerable",
    "camera",
    "bot",
];

#[derive(clap::Args)]
pub struct Args {
    /// Report on these, in place of bot runs
    #[arg(value_name = "RECORDING", conflicts_with_all = BOT_OPTIONS, conflicts_with = "aspect")]
    recordings: Vec<PathBuf>,
    /// Run a bot on seeds A to B inclusive [default: 1..20]
    #[arg(long, value_name = "A..B", value_parser = parse_seeds, conflicts_with_all = ["seed", "load"])]
    seeds: Option<RangeInclusive<u64>>,
    /// Running time of each, unless the departure ends first
    #[arg(long, value_name = "S", default_value = "900", value_parser = parse_time)]
    seconds: Ticks,
    /// Compare values of a tuning key on the same seeds (repeatable)
    #[arg(long, value_name = "KEY=V1,V2", value_parser = parse_variation)]
    vary: Vec<(String, Vec<String>)>,
    /// Ending in .html, .csv or .json
    #[arg(short, long, value_name = "FILE", value_parser = parse_output)]
    output: PathBuf,
    #[command(flatten)]
    trials: TrialsByZone,
}

fn parse_variation(text: &str) -> Result<(String, Vec<String>), String> {
    let (key, values) = text.split_once('=').ok_or("give a key and its values, as in director.cap=60,120")?;
    let values: Vec<String> = values.split(',').map(|value| value.trim().into()).collect();
    match values.iter().enumerate().find(|&(index, value)| values[..index].contains(value)) {
        Some((_, value)) => Err(format!("`{value}` is given twice (write decimals with a point, as in 1.5,2.5)")),
        None => Ok((key.trim().into(), values)),
    }
}

fn writer(path: &Path) -> Option<fn(&Report) -> String> {
    match path.extension()?.to_ascii_lowercase().to_str()? {
        "html" | "htm" => Some(Report::html),
        "csv" => Some(Report::csv),
        "json" => Some(Report::json),
        _ => None,
    }
}

fn parse_output(text: &str) -> Result<PathBuf, &'static str> {
    writer(Path::new(text)).map(|_| text.into()).ok_or("the name must end in .html, .csv or .json")
}

pub fn run(args: &Args) -> Outcome {
    let output = Output { option: "-o", path: &args.output, kind: Kind::Report };
    let inputs = args.trials.0.iter().flat_map(TrialArgs::inputs).chain(args.recordings.clone());
    outputs::check(&[output], &Vec::from_iter(inputs))?;
    let report = if args.recordings.is_empty() { batch(args)? } else { recorded(&args.recordings)? };
    write(&args.output, writer(&args.output).unwrap_or(Report::html)(&report).as_bytes())?;
    Ok(writeln!(io::stdout(), "{}", args.output.display())?)
}

fn recorded(paths: &[PathBuf]) -> Outcome<Report> {
    let (mut intake, files) = (Intake::default(), paths.iter().map(|path| GivenFile::read(path)));
    let mut remarks = Packed::each(files, |recording, packed| intake.add(&recording, packed.file_number));
    let report = intake.report(&mut remarks);
    if report.is_empty() {
        return Err(remarks.refusals.join("\nthreat: ").into());
    }
    remarks.all().for_each(note);
    Ok(report)
}

/// Every combination of the zones and the varied values, with its name.
fn variants(args: &Args) -> Outcome<Vec<(String, Trial)>> {
    let (base, has_zones) = (&args.trials.0[0].0, args.trials.0.len() > 1);
    let named = |TrialArgs(trial): &TrialArgs| {
        (Vec::from_iter(trial.zone.iter().filter(|_| has_zones).map(|zone| zone.display().to_string())), trial.clone())
    };
    let mut variants = Vec::from_iter(args.trials.0.iter().map(named));
    for (index, (key, values)) in args.vary.iter().enumerate() {
        if args.vary[..index].iter().any(|(earlier, _)| earlier == key) {
            return Err(usage_error(format!("--vary has `{key}` twice; give all its values at once")).into());
        } else if variants.len() * values.len() > MOST_VARIANTS {
            return Err(format!("--vary makes more than the limit of {MOST_VARIANTS} variants").into());
        }
        let mut combined = Vec::new();
        for (names, trial) in &variants {
            for value in values {
                let mut trial = trial.clone();
                trial.add_setting(key, value).map_err(|cause| usage_error(format!("--vary: {cause}")))?;
                combined.push(([&names[..], &[format!("{key}={value}")]].concat(), trial));
            }
        }
        variants = combined;
    }
    let bot = base.bot.unwrap_or(Bot::Kite).name();
    let name = |names: Vec<String>| if names.is_empty() { bot.into() } else { names.join(" ") };
    Ok(variants.into_iter().map(|(names, trial)| (name(names), trial)).collect())
}

fn batch(args: &Args) -> Outcome<Report> {
    let (base, save) = (&args.trials.0[0].0, args.trials.0[0].save()?);
    let one = base.seed.or(save.as_ref().map(|save| save.state.profile.seed)).map(|seed| seed..=seed);
    let (seeds, bot) = (args.seeds.clone().or(one).unwrap_or(USUAL_SEEDS), base.bot.unwrap_or(Bot::Kite));
    let variants = variants(args)?;
    let sets = variants
        .iter()
        .map(|(_, trial)| trial.zones(&ZoneFiles::built_in()).map(Arc::new))
        .collect::<Result<Vec<_>, _>>()?;
    warn_of(&sets);
    let is_invulnerable = base.is_invulnerable || save.as_ref().is_some_and(|save| save.state.profile.is_invulnerable);
    let batch = Batch::new(args.seconds, save, seeds.clone().count() * variants.len())?;
    let groups = variants.into_par_iter().zip(sets).map(|((name, trial), zones)| {
        let (starvation, runs) =
            rayon::join(|| Starvation::survey(&zones, trial.aspect), || batch.runs(&trial, &zones, seeds.clone()));
        Ok(Group { variant: name.clone(), name, zones, runs: runs?, starvation, is_invulnerable })
    });
    let groups = groups.collect::<Result<Vec<_>, String>>();
    let zone = base.zone.clone().filter(|_| args.trials.0.len() == 1);
    let options = Trial { bot: None, seed: None, zone, ..base.clone() }
        .options()
        .into_iter()
        .map(|(name, value)| format!(" --{name} {value}"));
    let options = Some(options.collect::<String>())
        .filter(|options| !options.is_empty())
        .map_or(String::new(), |options| format!(", with{}", options.trim_end()));
    let (first, last, length) = (seeds.start(), seeds.end(), seconds(args.seconds));
    Ok(Report::new(
        format!(
            "The {} bot, not a person, on seeds {first} to {last}, for up to {length} s each{options}.",
            bot.name()
        ),
        groups?,
        true,
    ))
}
