//! `threat page`

use super::Outcome;
use super::files::{about, read, write};
use super::options::{TrialArgs, usage_error, warn_of};
use super::outputs::{self, Kind, Output};
use crate::playtest::{SavedBuild, Trial};
use crate::zone::ZoneFiles;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

#[derive(clap::Args)]
pub struct Args {
    /// Any page of this version: threat.html, or a saved build
    #[arg(long, value_name = "PAGE")]
    base: PathBuf,
    /// The zone to put in it, in place of the one that the page has
    #[arg(long, value_name = "DIR")]
    zone: Option<String>,
    /// Override one tuning value
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Shown in the game; each label has its own save [default: the file's name]
    #[arg(long, value_name = "L")]
    label: Option<String>,
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

pub fn run(Args { base, zone, set, label, output }: &Args) -> Outcome {
    let options =
        zone.iter().map(|zone| ("zone", zone.as_str())).chain(set.iter().map(|value| ("set", value.as_str())));
    let trial = Trial::from_options(options).map_err(|(name, cause)| usage_error(format!("--{name}: {cause}")))?;
    let trial = TrialArgs(trial);
    outputs::check(
        &[Output { option: "-o", path: output, kind: Kind::Page }],
        &[trial.inputs(), vec![base.clone()]].concat(),
    )?;
    let page = String::from_utf8_lossy(&read(base)?).into_owned();
    let files = SavedBuild::from_page(&page).map_err(about(base))?.map_or_else(ZoneFiles::built_in, |build| build.zone);
    let zones = Arc::new(trial.0.zones(&files)?);
    warn_of(std::slice::from_ref(&zones));
    let named = || output.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let build = SavedBuild { label: label.clone().unwrap_or_else(named).trim().into(), zone: zones.files.clone() };
    if !(1..=SavedBuild::LONGEST_LABEL).contains(&build.label.chars().count()) {
        return Err(usage_error(format!("--label: give one of 1 to {} letters", SavedBuild::LONGEST_LABEL)).into());
    }
    write(output, SavedBuild::page_with(&page, &build.to_script_text()).map_err(about(base))?.as_bytes())?;
    Ok(writeln!(io::stdout(), "{}: {}, zone {}", output.display(), build.label, zones.fingerprint)?)
}
