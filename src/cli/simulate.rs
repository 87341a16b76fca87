//! `threat sim`

use super::Outcome;
use super::files::{about, unwritable, write};
use super::options::TrialArgs;
use super::outputs::{self, Kind, Output};
use crate::geometry::{Ticks, clock_text, seconds, ticks};
use crate::playtest::{Bot, Driven, EventLog, Provenance, Recording, Session, Signature, Trial, end_reason};
use crate::save::{self, state_hash};
use crate::sim::{self, Event, Sim};
use crate::zone::{Name, parse_time};
use serde::Serialize;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

#[derive(clap::Args)]
pub struct Args {
    /// Running time, unless the departure ends first
    #[arg(long, value_name = "S", default_value = "900", value_parser = parse_time)]
    seconds: Ticks,
    /// Write the event log here; `-` writes it, and nothing else, to standard output
    #[arg(long, value_name = "FILE")]
    events: Option<PathBuf>,
    /// Add every body's position to the log this often
    #[arg(long, value_name = "S", requires = "events", value_parser = parse_time)]
    sample: Option<Ticks>,
    /// Write a save at the end
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Write a recording
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Print the summary as JSON; with `--events -`, on standard error
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    trial: TrialArgs,
}

#[derive(Default, Serialize)]
struct Summary {
    reason: &'static str,
    seconds: f64,
    threat: f64,
    /// The Threat of all zones together.
    earned: f64,
    zone: Name,
    room: Name,
    hp: f32,
    kills: u32,
    living: u32,
    nearby: u32,
    most_living: u32,
    opportunities: BTreeMap<sim::Outcome, u32>,
    finds: Vec<Name>,
    damage: BTreeMap<Name, f32>,
    hash: String,
    times_real_time: f64,
}

pub fn run(args: &Args) -> Outcome {
    check_outputs(args)?;
    let mut sim = args.trial.start(1)?;
    match &args.record {
        None => play(args, &mut sim),
        Some(path) => {
            let made =
                Provenance::of_trial(&Trial { bot: args.trial.0.bot.or(Some(Bot::Kite)), ..args.trial.0.clone() });
            let mut session = Session::new(sim, Signature { made, ..Signature::default() });
            let outcome = play(args, &mut session);
            let recording = Recording::decode(&session.file()).map_err(|error| format!("{error}; record less"));
            write(path, &recording.map_err(about(path))?.encode())?;
            outcome
        }
    }
}

fn check_outputs(args: &Args) -> Result<(), String> {
    let named = [
        ("--events", args.events.as_deref().filter(|&path| path != Path::new("-")), Kind::EventLog),
        ("--record", args.record.as_deref(), Kind::Recording),
        ("--save", args.save.as_deref(), Kind::Save),
    ];
    let outputs = named.into_iter().filter_map(|(option, path, kind)| Some(Output { option, path: path?, kind }));
    outputs::check(&Vec::from_iter(outputs), &args.trial.inputs())
}

fn play(args: &Args, driven: &mut impl Driven) -> Outcome {
    let is_log_alone = args.events.as_deref() == Some(Path::new("-"));
    let open = |path: &Path| -> Outcome<Box<dyn Write>> {
        Ok(if is_log_alone {
            Box::new(io::stdout().lock())
        } else {
            Box::new(File::create(path).map_err(unwritable(path))?)
        })
    };
    let begin = |out| EventLog::begin(BufWriter::new(out), args.sample.map(|every| every.max(1)), driven.sim());
    let mut log = args.events.as_deref().map(open).transpose()?.map(begin).transpose()?;
    let (bot, started, first_tick) =
        (args.trial.0.bot.unwrap_or(Bot::Kite), Instant::now(), driven.sim().state().departure.tick);
    let (mut summary, mut logged) = (Summary::default(), Ok(()));
    for _ in 0..args.seconds {
        let events = bot.play(driven);
        summary.count(&events);
        logged = logged.and_then(|()| log.as_mut().map_or(Ok(()), |log| log.record(driven.sim(), &events)));
        // A log that has failed must not cost the save or the recording.
        let is_pointless = logged.is_err() && args.save.is_none() && args.record.is_none();
        if is_pointless || driven.sim().state().departure.ending.is_some() {
            break;
        }
    }
    let sim = driven.sim();
    let summary =
        summary.finish(sim, seconds(sim.state().departure.tick - first_tick), started.elapsed().as_secs_f64());
    let saved = args.save.as_deref().map_or(Ok(()), |path| write(path, save::encode(sim).as_bytes()));
    let logged = logged.and_then(|()| log.map_or(Ok(()), |log| log.end(sim)));
    saved?;
    if is_log_alone {
        if args.json {
            writeln!(io::stderr(), "{}", serde_json::to_string(&summary)?)?;
        }
        return Ok(logged?);
    } else if let Some(path) = &args.events {
        logged.map_err(unwritable(path))?;
    }
    Ok(if args.json { writeln!(io::stdout(), "{}", serde_json::to_string(&summary)?) } else { summary.print() }?)
}

impl Summary {
    fn count(&mut self, events: &[Event]) {
        for event in events {
            if let Event::Opportunity { outcome, living, birth, .. } = event {
                *self.opportunities.entry(*outcome).or_default() += 1;
                self.most_living = self.most_living.max(living + u32::from(birth.is_some()));
            }
        }
    }

    fn finish(self, sim: &Sim, ran: f64, took: f64) -> Self {
        let (state, census) = (sim.state(), sim.census());
        Self {
            reason: end_reason(sim),
            seconds: ran,
            threat: seconds(state.threat()),
            earned: seconds(state.departure.rewards.earned),
            zone: sim.zone().name.clone(),
            room: sim.whereabouts().name.clone(),
            hp: state.departure.astronaut.hp,
            kills: state.departure.kills,
            living: census.living,
            nearby: census.nearby,
            finds: state.departure.finds.clone(),
            damage: state.departure.damage.clone(),
            hash: state_hash(state),
            times_real_time: (ran / took.max(1e-9)).round(),
            ..self
        }
    }

    fn print(&self) -> io::Result<()> {
        let list = |parts: Vec<String>| if parts.is_empty() { "none".into() } else { parts.join(", ") };
        let threat = clock_text(ticks(self.threat));
        let rows = [
            ("ended", format!("{} after {:.1} s, at Threat {threat} in {}", self.reason, self.seconds, self.room)),
            ("zone", format!("{}, with {} of Threat earned in all", self.zone, clock_text(ticks(self.earned)))),
            ("health", format!("{:.0}", self.hp)),
            ("kills", self.kills.to_string()),
            ("crowd", format!("{} living, {} nearby (most living: {})", self.living, self.nearby, self.most_living)),
            (
                "opportunities",
                list(self.opportunities.iter().map(|(outcome, count)| format!("{count} {}", outcome.name())).collect()),
            ),
            ("finds", list(self.finds.iter().map(Name::to_string).collect())),
            ("damage", list(self.damage.iter().map(|(source, lost)| format!("{lost:.0} by {source}")).collect())),
            ("hash", self.hash.clone()),
            ("speed", format!("{} times real time", self.times_real_time)),
        ];
        rows.iter().try_for_each(|(name, value)| writeln!(io::stdout(), "{name:<14}{value}"))
    }
}
