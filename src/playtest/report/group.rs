//! Runs that are shown together: one variant's, made in one way.

use super::Starvation;
use super::run::Run;
use super::statistics::{self, Estimate, Life};
use crate::geometry::clock_text;
use crate::zone::{Zone, ZoneSet};
use std::collections::BTreeMap;
use std::sync::Arc;

pub struct Group {
    pub name: String,
    /// The name, less what says how its runs were made.
    pub variant: String,
    pub zones: Arc<ZoneSet>,
    pub runs: Vec<Run>,
    /// By `ZoneId`.
    pub starvation: Arc<[Starvation]>,
    /// Where nothing could hurt them, a lack of damage says nothing.
    pub is_invulnerable: bool,
}

impl Group {
    /// What its figures call a zone, which is nothing if that is the only one.
    pub(super) fn name_of<'a>(&self, zone: &'a Zone) -> &'a str {
        if self.zones.has_links() { &zone.name } else { "" }
    }

    /// For the heading over one zone's figures.
    pub(super) fn heading(&self, zone: &Zone) -> String {
        if self.zones.has_links() { format!("{}: {}", self.name, zone.title) } else { self.name.clone() }
    }

    /// Those that some run was in.
    pub(super) fn zones_played(&self) -> impl Iterator<Item = &Zone> {
        let is_played =
            |zone: &&Zone| self.runs.iter().flat_map(|run| &run.moments).any(|moment| moment.zone == zone.id);
        self.zones.all().iter().map(|zone| &**zone).filter(is_played)
    }

    /// The ratio of two sums over the runs.
    pub(super) fn ratio(&self, parts: impl Fn(&Run) -> (f64, f64)) -> Option<Estimate> {
        self.pooled(self.runs.iter().map(parts))
    }

    /// A run that says nothing about the measure is left out of it.
    pub(super) fn mean(&self, value: impl Fn(&Run) -> Option<f64>) -> Option<Estimate> {
        self.mean_by_index(|index| value(&self.runs[index]))
    }

    pub(super) fn mean_by_index(&self, value: impl Fn(usize) -> Option<f64>) -> Option<Estimate> {
        self.pooled((0..self.runs.len()).map(|index| value(index).map_or((0.0, 0.0), |value| (value, 1.0))))
    }

    /// One player's runs are alike, so where there are several players the interval rests on them and not on the runs.
    fn pooled(&self, of_each_run: impl Iterator<Item = (f64, f64)>) -> Option<Estimate> {
        let mut units = Vec::from_iter(of_each_run);
        if self.runs.iter().any(|run| run.about.player != self.runs[0].about.player) {
            let mut players: BTreeMap<&str, (f64, f64)> = BTreeMap::new();
            for (run, (top, bottom)) in self.runs.iter().zip(units) {
                let sums = players.entry(&run.about.player).or_default();
                *sums = (sums.0 + top, sums.1 + bottom);
            }
            units = players.into_values().collect();
        }
        units.retain(|&sums| sums != (0.0, 0.0));
        statistics::ratio(&units)
    }

    pub(super) fn lives(&self) -> Vec<Life> {
        let played = self.runs.iter().filter(|run| !run.moments.is_empty());
        played
            .map(|run| Life { from: run.about.from.min(run.until()), until: run.until(), is_death: run.has_died() })
            .collect()
    }
}

pub(super) fn phase_name(zone: &Zone, phase: usize) -> String {
    let row = zone.tuning.schedule.get(phase);
    row.map_or(format!("row {phase}"), |row| format!("From {} {}", clock_text(row.start), row.name).trim().into())
}
