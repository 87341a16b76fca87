//! `threat study`

use super::Outcome;
use super::files::{about, read, write};
use super::options::{TrialArgs, usage_error};
use super::outputs::{self, Kind, Output};
use crate::geometry::{Ticks, clock_text};
use crate::playtest::{SavedBuild, Study};
use crate::zone::parse_time;
use std::io::{self, Write};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// Saved builds, such as `threat page` makes
    #[arg(value_name = "BUILD", required = true, num_args = 2..)]
    builds: Vec<PathBuf>,
    /// Ask this after each run, to be answered from 1 to 5 (repeatable) [default: enjoyment and difficulty]
    #[arg(long, value_name = "QUESTION")]
    ask: Vec<String>,
    /// Running time of each run, unless the departure ends first [default: 180]
    #[arg(long, value_name = "S", value_parser = parse_time)]
    seconds: Option<Ticks>,
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    trial: TrialArgs,
}

pub fn run(Args { builds, ask, seconds, output, trial }: &Args) -> Outcome {
    let causes =
        [("zone", "each build has its own"), ("load", "every run starts with fresh gear"), ("bot", "people play it")];
    if let Some((name, cause)) =
        causes.iter().find(|(name, _)| trial.0.options().iter().any(|(given, _)| given == name))
    {
        return Err(usage_error(format!("a study takes no --{name}, since {cause}")).into());
    }
    outputs::check(&[Output { option: "-o", path: output, kind: Kind::Study }], builds)?;
    let (mut pages, mut variants) = (Vec::new(), Vec::new());
    for path in builds {
        let page = String::from_utf8_lossy(&read(path)?).into_owned();
        variants.push(SavedBuild::from_page(&page).map_err(about(path))?.unwrap_or_else(SavedBuild::built_in));
        pages.push(page);
    }
    let questions = if ask.is_empty() { Study::USUAL_QUESTIONS.map(String::from).into() } else { ask.clone() };
    let study = Study::new(variants, &questions, &trial.0, seconds.unwrap_or(Study::USUAL_LENGTH))?;
    let text = study.to_script_text()?;
    // Every variant is played by the game of the first page that is of this version.
    let page = pages.iter().map(|page| SavedBuild::page_with(page, &text)).reduce(Result::or);
    write(output, page.expect("there are two or more").map_err(about(&builds[0]))?.as_bytes())?;
    let labels = Vec::from_iter(study.variants.iter().map(|build| build.label.as_str())).join(", ");
    Ok(writeln!(io::stdout(), "{}: {labels}, for {} each", output.display(), clock_text(study.length))?)
}
