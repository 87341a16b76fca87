//! Gives clap the trial options, which `playtest` defines for the command line and the browser alike.

use super::Outcome;
use super::files::{note, read_save};
use crate::playtest::{TRIAL_OPTIONS, Trial};
use crate::save::Save;
use crate::sim::Sim;
use crate::zone::{ZoneFiles, ZoneSet, path_on_disk};
use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Command, Error, FromArgMatches};
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

pub struct TrialArgs(pub Trial);

impl TrialArgs {
    pub fn zones(&self) -> Outcome<Arc<ZoneSet>> {
        Ok(Arc::new(self.0.zones(&ZoneFiles::built_in())?))
    }

    pub fn save(&self) -> Outcome<Option<Save>> {
        Ok(self.0.load.as_deref().map(read_save).transpose()?.map(|(save, _)| save))
    }

    /// Every file that the trial reads.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let mut inputs = Vec::from_iter(self.0.load.iter().chain(&self.0.zone).cloned());
        if let Some(folder) = &self.0.zone
            && let Ok(files) = ZoneFiles::read_folder(folder)
        {
            let names = files.iter().map(|(name, _)| name).chain(files.pictures.keys().map(String::as_str));
            inputs.extend(names.map(|name| path_on_disk(folder, name)));
        }
        inputs
    }

    pub fn start(&self, default_seed: u64) -> Outcome<Sim> {
        let (zones, save) = (self.zones()?, self.save()?);
        warn_of(std::slice::from_ref(&zones));
        // Forgetting `--zone` or `--set` on the second of two runs would otherwise go unnoticed.
        if save.as_ref().is_some_and(|save| !save.is_from(&zones)) {
            note("the save is from another map or tuning, and goes on with this one");
        }
        Ok(self.0.start(zones, save, default_seed).map_err(|error| format!("--{error}"))?)
    }
}

impl clap::Args for TrialArgs {
    fn augment_args(command: Command) -> Command {
        let arguments = TRIAL_OPTIONS.iter().map(|option| {
            let (name, arg) =
                (option.name, Arg::new(option.name).long(option.name).help(option.help).help_heading("Trial"));
            let checked = move |value: &str| Trial::default().set(name, value).map(|()| value.to_owned());
            match option.value {
                Some(value) => arg
                    .value_name(value)
                    .action(ArgAction::Append)
                    .allow_hyphen_values(matches!(name, "at" | "camera"))
                    .value_parser(checked),
                None => arg.action(ArgAction::Append).num_args(0).default_missing_value("true"),
            }
        });
        command.args(arguments).mut_arg("load", |load| load.conflicts_with("seed"))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl TrialArgs {
    fn from_matches(matches: &ArgMatches, is_wanted: impl Fn(&str, &str) -> bool) -> Result<Self, Error> {
        let values = |name| matches.get_many::<String>(name).into_iter().flatten().map(move |value| (name, &**value));
        let options =
            TRIAL_OPTIONS.iter().flat_map(|option| values(option.name)).filter(|(name, value)| is_wanted(name, value));
        Trial::from_options(options).map(Self).map_err(|(name, cause)| usage_error(format!("--{name}: {cause}")))
    }
}

impl FromArgMatches for TrialArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, Error> {
        Self::from_matches(matches, |_, _| true)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), Error> {
        Self::from_arg_matches(matches).map(|args| *self = args)
    }
}

/// One trial for each `--zone`, and alike in all else. There is at least one.
pub struct TrialsByZone(pub Vec<TrialArgs>);

impl clap::Args for TrialsByZone {
    fn augment_args(command: Command) -> Command {
        TrialArgs::augment_args(command)
            .mut_arg("zone", |zone| zone.help("Use this zone's files; give several to compare them"))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for TrialsByZone {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, Error> {
        let zones = Vec::from_iter(matches.get_many::<String>("zone").into_iter().flatten());
        if let Some((_, twice)) = zones.iter().enumerate().find(|&(index, zone)| zones[..index].contains(zone)) {
            return Err(usage_error(format!("--zone: `{twice}` is given twice")));
        }
        let trial =
            |index: usize| TrialArgs::from_matches(matches, |name, value| name != "zone" || value == zones[index]);
        (0..zones.len().max(1)).map(trial).collect::<Result<_, _>>().map(Self)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), Error> {
        Self::from_arg_matches(matches).map(|args| *self = args)
    }
}

/// For options that are each well formed, but not together. It exits as clap's own errors do.
pub fn usage_error(message: impl std::fmt::Display) -> Error {
    Error::raw(ErrorKind::ArgumentConflict, format!("{message}\n"))
}

/// Says on standard error what is probably not meant in every one of these sets.
pub fn warn_of(sets: &[Arc<ZoneSet>]) {
    let mut each = sets.iter().map(|zones| zones.warnings());
    let (mut shared, others): (_, Vec<_>) = (each.next().unwrap_or_default(), each.collect());
    shared.retain(|warning| others.iter().all(|theirs| theirs.contains(warning)));
    for (file, warning) in shared {
        let _ = writeln!(io::stderr(), "threat: warning: {file}: {warning}");
    }
}
