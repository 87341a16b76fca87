//! The command line.

mod batch;
mod bench;
mod files;
mod fit;
mod options;
mod outputs;
mod page;
mod replay;
mod report;
mod simulate;
mod study;
mod tuning;
mod zones;

use crate::app::{self, Launch};
use crate::platform;
use crate::save::SaveSlot;
use clap::{Parser, Subcommand};
use files::read_save;
use options::TrialArgs;
use std::error::Error;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

type Outcome<T = ()> = Result<T, Box<dyn Error + Send + Sync>>;

/// A top-down survivors game. With no command, it continues your save.
#[derive(Parser)]
#[command(name = "threat", version = crate::BUILD)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play a trial, which skips the title and never touches your save
    Play(TrialArgs),
    /// Run a bot with no window, and print a summary
    Sim(simulate::Args),
    /// Watch a recording
    Replay(replay::Args),
    /// Report on recordings or on bot runs
    Report(report::Args),
    /// Find the value of a setting at which bot runs give a wanted result
    Fit(fit::Args),
    /// Make one blind-study page from saved builds
    Study(study::Args),
    /// Write a zone's map and tuning to a folder, with its linked zones inside
    Export {
        dir: PathBuf,
        /// Take the zone from this recording or saved build
        #[arg(long, value_name = "FILE")]
        from: Option<PathBuf>,
    },
    /// Write a zone's schedule, roles, rushes or items as CSV, or put such a table into it
    Table(tuning::TableArgs),
    /// Print every tuning value in force as JSON
    Tuning {
        /// Only what differs from the built-in zone, with both values
        #[arg(long)]
        changed: bool,
        #[command(flatten)]
        trial: TrialArgs,
    },
    /// Make a saved build from a page, with no compiler
    Page(page::Args),
    /// Make a save file your save, keeping the one it replaces
    Import { file: PathBuf },
    /// Validate a zone, and warn of what is probably not meant
    Check { dir: Option<PathBuf> },
    /// Print the director's route length for each `x1 y1 x2 y2` line on standard input
    Route {
        #[arg(long, value_name = "DIR")]
        zone: Option<PathBuf>,
        /// Measure in this linked zone
        #[arg(long, value_name = "NAME")]
        enter: Option<String>,
        /// The body's radius in metres
        #[arg(long, value_name = "R", value_parser = zones::parse_radius)]
        radius: f32,
    },
    /// Time the simulation beside its baseline
    Bench {
        #[arg(long)]
        json: bool,
    },
    /// Print the licence notices of what this program bundles
    Licences,
}

pub fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        None => app::run(Launch::Player).map_err(Into::into),
        Some(command) => run(command),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever was reading, `head` for instance, has all that they want.
        Err(error)
            if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            let _ = writeln!(io::stderr(), "threat: stopped, because the output was closed");
            ExitCode::SUCCESS
        }
        Err(error) => {
            if let Some(usage) = error.downcast_ref::<clap::Error>() {
                usage.exit();
            }
            let _ = writeln!(io::stderr(), "threat: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(command: Command) -> Outcome {
    match command {
        Command::Play(trial) => {
            let sim = trial.start(platform::fresh_seed())?;
            Ok(app::run(Launch::Trial(Box::new((trial.0, sim))))?)
        }
        Command::Sim(args) => simulate::run(&args),
        Command::Replay(args) => replay::run(&args),
        Command::Report(args) => report::run(&args),
        Command::Fit(args) => fit::run(&args),
        Command::Study(args) => study::run(&args),
        Command::Export { dir, from } => zones::export(&dir, from.as_deref()),
        Command::Table(args) => tuning::table(&args),
        Command::Tuning { changed, trial } => tuning::print(&trial, changed),
        Command::Page(args) => page::run(&args),
        Command::Import { file } => import(&file),
        Command::Check { dir } => zones::check(dir),
        Command::Route { zone, enter, radius } => zones::route(zone, enter, radius),
        Command::Bench { json } => bench::run(json),
        Command::Licences => Ok(io::stdout().write_all(crate::LICENCES.as_bytes())?),
    }
}

fn import(file: &Path) -> Outcome {
    let (_, bytes) = read_save(file)?;
    let (storage, mut slot) = (platform::storage(), SaveSlot::new(""));
    let place = storage.describe(&slot.name());
    let kept = slot.import(&*storage, std::str::from_utf8(&bytes)?).map_err(|error| format!("{place}: {error}"))?;
    writeln!(io::stdout(), "Your save is now {place}.")?;
    kept.map_or(Ok(()), |kept| Ok(writeln!(io::stdout(), "The one it replaced is kept as {kept}.")?))
}
