//! `threat export`, `check` and `route`

use super::Outcome;
use super::files::{about, note, read, read_recordings, unwritable, write};
use crate::files::{file_name, is_zip, unzip};
use crate::geometry::{Vec2, vec2};
use crate::nav::{Footprint, Layer, Nav, survey};
use crate::playtest::{Recording, SavedBuild, Trial};
use crate::zone::{
    DoorState, MAP_FILE, MAX_RADIUS, Zone, ZoneFiles, ZoneSet, all_errors, path_on_disk, unlinked_folders,
};
use std::io::{self, BufRead, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

fn load(folder: Option<PathBuf>) -> Outcome<ZoneSet> {
    Ok(Trial { zone: folder, ..Trial::default() }.zones(&ZoneFiles::built_in())?)
}

pub fn export(folder: &Path, from: Option<&Path>) -> Outcome {
    let files = from.map_or(Ok(ZoneFiles::built_in()), zone_in)?;
    let files = files.self_contained();
    for (name, _) in &files {
        if folder.join(name).symlink_metadata().is_ok() {
            return Err(format!(
                "{} already exists; export to another folder, or move it away",
                folder.join(name).display()
            )
            .into());
        }
    }
    for (name, bytes) in &files {
        let path = folder.join(name);
        std::fs::create_dir_all(path.parent().unwrap_or(folder)).map_err(unwritable(folder))?;
        write(&path, bytes)?;
    }
    Ok(files.iter().try_for_each(|(name, _)| writeln!(io::stdout(), "{}", folder.join(name).display()))?)
}

/// A recording's zone is the one in force at its end, with any live tuning.
fn zone_in(file: &Path) -> Result<ZoneFiles, String> {
    let bytes = read(file)?;
    let zipped = if is_zip(&bytes) { unzip(&bytes).map_err(about(file))? } else { vec![(String::new(), bytes)] };
    if zipped.iter().any(|(name, _)| file_name(name) == MAP_FILE) {
        return ZoneFiles::from_zip(&zipped).map_err(|error| error.within(file).to_string());
    } else if zipped.iter().any(|(_, bytes)| Recording::is_one(bytes)) {
        let read = read_recordings(&[file.into()])?;
        read.remarks.all().for_each(note);
        let newest = &read.recordings[read.recordings.len() - 1];
        return newest.zone_after(newest.entries.len()).map_err(about(file));
    }
    let build = SavedBuild::from_page(&String::from_utf8_lossy(&zipped[0].1)).map_err(about(file))?;
    Ok(build.map_or_else(ZoneFiles::built_in, |build| build.zone))
}

pub fn check(folder: Option<PathBuf>) -> Outcome {
    let all = |first| folder.as_deref().and_then(grouped_errors).map_or(first, Into::into);
    let (zones, mut out) = (load(folder.clone()).map_err(all)?, io::stdout().lock());
    for (file, warning) in survey::warnings(&zones).into_iter().chain(zones.warnings()) {
        let path = folder.as_deref().map_or_else(|| file.clone().into(), |folder| path_on_disk(folder, &file));
        writeln!(out, "warning: {}: {warning}", path.display())?;
    }
    for unlinked in folder.iter().flat_map(|folder| unlinked_folders(folder, &zones.files)) {
        writeln!(out, "warning: {}: no door's `to` leads to this zone, so it is not read", unlinked.display())?;
    }
    writeln!(out, "zone {} is valid ({})", zones.fingerprint, contents(zones.start()))?;
    for linked in &zones.all()[1..] {
        writeln!(out, "linked zone {} is valid ({})", linked.name, contents(linked))?;
    }
    Ok(())
}

/// Each cause once, with all its places. `None` if there is only the one error.
fn grouped_errors(folder: &Path) -> Option<String> {
    let errors = Some(all_errors(folder)).filter(|errors| errors.len() > 1)?;
    let mut groups: Vec<(String, Vec<String>)> = Vec::new();
    for error in &errors {
        let place = error.clone().within(folder).place();
        match groups.iter_mut().find(|(cause, _)| *cause == error.cause) {
            Some((_, places)) => places.push(place),
            None => groups.push((error.cause.clone(), vec![place])),
        }
    }
    let group = |(cause, places): &(String, Vec<String>)| match &places[..] {
        [place] => format!("\n{place}: {cause}"),
        _ => format!("\nIn {} places: {cause}\n  {}", places.len(), places.join("\n  ")),
    };
    Some(format!("the zone has {} errors{}", errors.len(), String::from_iter(groups.iter().map(group))))
}

fn contents(zone: &Zone) -> String {
    let counts = [
        ("rooms", zone.map.rooms.len()),
        ("doors", zone.map.doors.len()),
        ("furniture", zone.map.furniture.len()),
        ("schedule rows", zone.tuning.schedule.len()),
    ];
    counts.map(|(what, count)| format!("{what}: {count}")).join(", ")
}

pub fn parse_radius(text: &str) -> Result<f32, String> {
    text.trim()
        .parse()
        .ok()
        .filter(|radius| (0.05..=MAX_RADIUS).contains(radius))
        .ok_or(format!("give a radius from 0.05 to {MAX_RADIUS} m"))
}

/// Measures routes as the director does, with the doors and chests as the map has them.
pub struct Ruler {
    nav: Nav,
    footprint: Footprint,
}

impl Ruler {
    pub fn new(zone: Arc<Zone>, radius: f32) -> Self {
        let footprint = Footprint { layer: Layer::Crowd, radius };
        let mut nav = Nav::new(zone.clone(), [footprint]);
        nav.set_obstacles(|door| zone.map.doors[door].state == DoorState::Open, zone.static_chests());
        Self { nav, footprint }
    }

    pub fn length(&self, from: Vec2, to: Vec2) -> Option<f32> {
        let router = self.nav.router(self.footprint);
        let spots = router.space().fits(self.footprint, from).then(|| router.touching_spots(to))?;
        router.route_to_any(from, &spots, f32::MAX).map(|route| route.length)
    }
}

pub fn route(folder: Option<PathBuf>, linked: Option<String>, radius: f32) -> Outcome {
    let zones = load(folder)?;
    let zone = super::tuning::entered(&zones, linked.as_deref())?;
    let ruler = Ruler::new(zone.clone(), radius);
    let mut out = io::stdout().lock();
    for (number, line) in (1..).zip(io::stdin().lock().lines()) {
        let line = line.map_err(|error| format!("standard input, line {number}: {error}"))?;
        let words = line.trim_start_matches('\u{feff}').split_whitespace();
        let length = match words
            .map(|word| word.parse().ok().filter(|n: &f32| n.is_finite()))
            .collect::<Option<Vec<f32>>>()
            .as_deref()
        {
            Some([]) => continue,
            Some(&[x1, y1, x2, y2]) => ruler.length(vec2(x1, y1), vec2(x2, y2)),
            _ => {
                return Err(format!(
                    "standard input, line {number}: `{:.60}` is not four numbers, as in 20 14.5 60 10",
                    line.trim()
                )
                .into());
            }
        };
        writeln!(out, "{}", length.map_or("none".into(), |length| format!("{length:.3}")))?;
    }
    Ok(())
}
