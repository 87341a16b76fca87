//! `threat bench`: the simulation's cost as ratios to a baseline, all measured in one run.

mod maps;
mod scenes;
mod waits;

use super::Outcome;
use crate::sim::Sim;
use crate::zone::ZoneSet;
use pathfinding::directed::dijkstra::dijkstra_reach;
use scenes::{Fight, Timing};
use serde::Serialize;
use std::hint::black_box;
use std::io::{self, Write};
use std::sync::Arc;
use std::time::Instant;

#[derive(Serialize)]
struct Row {
    name: String,
    microseconds: f64,
    /// The mean number of living bodies, and the share of ticks in which the astronaut moved.
    crowd: Option<f64>,
    moving: Option<f64>,
    ratio: Option<f64>,
    /// What the ratio is.
    meaning: &'static str,
}

const CHEAPER: &str = "times cheaper than the baseline";

pub fn run(as_json: bool) -> Outcome {
    let mut rows = Vec::new();
    let mut add = |row: Row| -> io::Result<()> {
        let held = row
            .crowd
            .zip(row.moving)
            .map_or(String::new(), |(crowd, moving)| format!("{crowd:>5.0} bodies, {:>3.0}% moving", 100.0 * moving));
        let ratio = row.ratio.map_or(String::new(), |ratio| {
            format!("{ratio:>7.precision$} {}", row.meaning, precision = if ratio < 20.0 { 2 } else { 0 })
        });
        let line = format!("{:<50}{:>10.1} µs  {held:<26}{ratio}", row.name, row.microseconds);
        rows.push(row);
        if as_json { Ok(()) } else { writeln!(io::stdout(), "{}", line.trim_end()) }
    };
    simulation_rows(&mut add)?;
    waits::rows(&mut add)?;
    if as_json {
        writeln!(io::stdout(), "{}", serde_json::json!({ "build": crate::BUILD, "rows": rows }))?;
    }
    Ok(())
}

fn plain(name: impl Into<String>, microseconds: f64) -> Row {
    Row { name: name.into(), microseconds, crowd: None, moving: None, ratio: None, meaning: "" }
}

fn timed(name: impl Into<String>, microseconds: f64, timing: &Timing, ratio: f64, meaning: &'static str) -> Row {
    Row {
        crowd: Some(timing.crowd),
        moving: Some(timing.moving),
        ratio: Some(ratio),
        meaning,
        ..plain(name, microseconds)
    }
}

/// The quickest of several tries, in microseconds: what is slower than that was the machine's doing.
fn quickest<T>(tries: u32, mut work: impl FnMut() -> T) -> f64 {
    let time = |_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed().as_secs_f64() * 1e6
    };
    (0..tries).map(time).fold(f64::MAX, f64::min)
}

/// The usual flow field: one 30 m flood of a 0.25 m grid for each of three footprints. Pinned, so that it cannot drift.
fn baseline_tick() -> usize {
    const STEPS: [(i32, i32, u32); 8] =
        [(1, 0, 250), (-1, 0, 250), (0, 1, 250), (0, -1, 250), (1, 1, 354), (1, -1, 354), (-1, 1, 354), (-1, -1, 354)];
    let neighbours = |&(x, y): &(i32, i32)| STEPS.map(|(dx, dy, cost)| ((x + dx, y + dy), cost));
    (0..3)
        .map(|_| {
            dijkstra_reach(&black_box((0, 0)), neighbours).take_while(|reached| reached.total_cost <= 30_000).count()
        })
        .sum()
}

fn simulation_rows(add: &mut impl FnMut(Row) -> io::Result<()>) -> Outcome {
    let baseline = quickest(15, baseline_tick);
    add(plain("Baseline tick", baseline))?;
    let mut fights = Vec::new();
    for (name, scene) in scenes::fights(120)? {
        let timing = scene.time()?;
        add(timed(format!("Tick: {name}"), timing.mean, &timing, baseline / timing.mean, CHEAPER))?;
        fights.push(timing);
    }
    let all = Timing::together(&fights);
    add(timed("Tick: all those fights", all.mean, &all, baseline / all.mean, CHEAPER))?;
    add(timed("Worst tick: in those fights", all.worst, &all, baseline / all.worst, CHEAPER))?;
    for (name, scene) in scenes::upsets()? {
        let timing = scene.time()?;
        add(timed(format!("Worst tick: {name}"), timing.worst, &timing, baseline / timing.worst, CHEAPER))?;
    }
    let time_all = |scenes: Vec<Fight>| {
        scenes.iter().map(Fight::time).collect::<Outcome<Vec<_>>>().map(|timings| Timing::together(&timings))
    };
    let wild = time_all(scenes::with_behaviours()?)?;
    add(timed("Tick: every behaviour, and a rush", wild.mean, &wild, baseline / wild.mean, CHEAPER))?;
    add(timed("Worst tick: 50 are born", wild.worst_birth, &wild, baseline / wild.worst_birth, CHEAPER))?;
    add(timed("Worst tick: every behaviour, and a rush", wild.worst, &wild, baseline / wild.worst, CHEAPER))?;
    let large = time_all(scenes::fights(1200)?.into_iter().take(3).map(|(_, scene)| scene).collect())?;
    add(timed(
        "Tick: 1,200 bodies in the Entrance",
        large.mean,
        &large,
        large.mean / Timing::together(&fights[..3]).mean,
        "times the cost of 120",
    ))?;
    let (few, many) = (time_all(scenes::packed(120)?)?, time_all(scenes::packed(1200)?)?);
    add(timed(
        "Tick: 1,200 packed around the astronaut",
        many.mean,
        &many,
        many.mean / few.mean,
        "times the cost of 120",
    ))?;
    let (few, many) = (time_all(scenes::in_halls(3)?)?, time_all(scenes::in_halls(30)?)?);
    add(timed("Tick: 30 rooms", many.mean, &many, many.mean / few.mean, "times the cost of 3"))?;
    let (one, ten) = (time_all(scenes::in_linked_zones(1)?)?, time_all(scenes::in_linked_zones(10)?)?);
    add(timed(
        "Tick: ten linked zones, each with a crowd",
        ten.mean,
        &ten,
        ten.mean / one.mean,
        "times the cost of one",
    ))?;
    let (few, many) = (time_all(scenes::among_pillars(14, 14)?)?, time_all(scenes::among_pillars(45, 45)?)?);
    add(timed("Tick: a room of 196 pillars", few.mean, &few, baseline / few.mean, CHEAPER))?;
    add(timed("Tick: a room of 2,025 pillars", many.mean, &many, many.mean / few.mean, "times the cost of 196"))?;
    for (name, files) in [("2,025 pillars", maps::pillars(45, 45).0), ("400 × 400 painted tiles", maps::painted(400))]
    {
        let zones = || ZoneSet::load(files.clone()).map(Arc::new);
        zones()?;
        add(plain(format!("Load a zone: {name}"), quickest(3, || zones().map(|zones| Sim::new(zones, 1)))))?;
    }
    Ok(())
}
