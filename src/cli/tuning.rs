//! `threat table` and `threat tuning`

use super::Outcome;
use super::files::{read, write};
use super::options::{TrialArgs, warn_of};
use super::outputs::{self, Kind, Output};
use crate::playtest::Trial;
use crate::zone::{
    Change, Setting, TUNING_FILE, TableFile, TableKind, Zone, ZoneFiles, ZoneSet, path_in, path_on_disk,
};
use serde_json::{Map, Value, json};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(clap::Args)]
pub struct TableArgs {
    /// schedule, roles, rushes or items
    name: TableKind,
    #[arg(long, value_name = "DIR")]
    zone: Option<PathBuf>,
    /// This linked zone's table
    #[arg(long, value_name = "NAME")]
    enter: Option<String>,
    /// Write it to this file, in place of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Put this table into the zone's tuning, and print what changed
    #[arg(long, value_name = "FILE", requires = "zone", conflicts_with = "output")]
    from: Option<PathBuf>,
}

pub fn table(args: &TableArgs) -> Outcome {
    let trial = TrialArgs(Trial { zone: args.zone.clone(), ..Trial::default() });
    let zones = trial.zones()?;
    let zone = entered(&zones, args.enter.as_deref())?;
    if let Some((from, folder)) = args.from.as_deref().zip(args.zone.as_deref()) {
        return put_in(args.name, from, folder, &zones, zone);
    }
    let table = zones.files.table(args.name, &zone.folder)?;
    match args.output.as_deref().filter(|path| *path != "-") {
        Some(path) => {
            outputs::check(&[Output { option: "-o", path, kind: Kind::Table }], &trial.inputs())?;
            Ok(write(path, table.as_bytes())?)
        }
        None => Ok(io::stdout().write_all(table.trim_start_matches('\u{feff}').as_bytes())?),
    }
}

pub fn entered<'a>(zones: &'a ZoneSet, name: Option<&str>) -> Result<&'a Arc<Zone>, String> {
    name.map_or(Ok(zones.start()), |name| zones.named(name).map_err(|cause| format!("--enter: {cause}")))
}

fn put_in(kind: TableKind, from: &Path, folder: &Path, zones: &ZoneSet, zone: &Zone) -> Outcome {
    if folder.is_file() {
        return Err(format!("{}: a zip cannot be changed; unzip it, and name its folder", folder.display()).into());
    }
    let (name, bytes) = (from.display().to_string(), read(from)?);
    let edited = zones.with_tables(&[TableFile { name: &name, bytes: &bytes }], Some(kind), &zone.folder)?;
    let (changes, file) =
        (edited.files.tuning_changes_from(&zones.files, &zone.folder)?, path_in(&zone.folder, TUNING_FILE));
    let (path, mut out) = (path_on_disk(folder, &file), io::stdout().lock());
    if changes.is_empty() {
        return Ok(writeln!(out, "Nothing changed.")?);
    }
    write(&path, edited.files.text(&file)?.as_bytes())?;
    changes.iter().try_for_each(|change| writeln!(out, "{change}"))?;
    writeln!(out, "Values changed in {}: {}", path.display(), changes.len())?;
    // Read again, since the table may name pictures.
    warn_of(&[TrialArgs(Trial { zone: Some(folder.into()), ..Trial::default() }).zones()?]);
    Ok(())
}

pub fn print(trial: &TrialArgs, only_changes: bool) -> Outcome {
    let unused = trial.0.options().into_iter().find(|(name, _)| !matches!(*name, "zone" | "set" | "enter"));
    if let Some((name, _)) = unused {
        super::files::note(format!("--{name} changes no tuning value"));
    }
    let zones = trial.zones()?;
    let zone = entered(&zones, trial.0.enter.as_deref())?;
    let of_zone = |zone: &Zone| -> Outcome<Value> {
        Ok(if only_changes {
            changed(&zones.files.tuning_changes_from(&ZoneFiles::built_in(), &zone.folder)?)
        } else {
            in_force(&zones.files.all_settings(&zone.folder)?)
        })
    };
    let mut values = of_zone(zone)?;
    for linked in zones.all().iter().skip(1).filter(|_| trial.0.enter.is_none()) {
        match (of_zone(linked)?, &mut values) {
            (Value::Object(more), Value::Object(all)) if only_changes => {
                // A change that it only inherits is listed once, as the starting zone's.
                let is_own = |(key, change): &(String, Value)| {
                    key.splitn(3, '.').nth(2).and_then(|path| all.get(path)) != Some(change)
                };
                let own = Vec::from_iter(more.into_iter().filter(is_own));
                all.extend(own);
            }
            (more, all) => all["zones"][&*linked.name] = more,
        }
    }
    Ok(writeln!(io::stdout(), "{values:#}")?)
}

fn changed(changes: &[Change]) -> Value {
    let sides = |Change { key, before, after }: &Change| {
        (
            key.clone(),
            json!({ "built_in": before.as_ref().map(Setting::json), "value": after.as_ref().map(Setting::json) }),
        )
    };
    Map::from_iter(changes.iter().map(sides)).into()
}

/// The lists are there even when they are empty.
fn in_force(settings: &[Setting]) -> Value {
    let mut root = json!({
        "schedule": [], "rushes": [], "zone": { "cards": [] }, "chests": { "deck": [] },
        "astronaut": { "starting_weapons": [], "quick_items": [] },
    });
    for setting in settings.iter().filter(|setting| !(setting.is_implied && setting.path.starts_with("schedule."))) {
        *setting.path.split('.').fold(&mut root, member) = setting.json();
    }
    root
}

fn member<'a>(holder: &'a mut Value, part: &str) -> &'a mut Value {
    match (holder, part.parse::<usize>()) {
        (Value::Array(rows), Ok(index)) => {
            rows.resize(rows.len().max(index + 1), Value::Null);
            &mut rows[index]
        }
        (holder, _) => &mut holder[part],
    }
}
