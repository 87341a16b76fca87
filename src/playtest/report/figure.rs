//! What a report is made of.

use super::statistics::Estimate;
use serde::Serialize;

/// A plain sentence or two.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Finding {
    pub title: &'static str,
    pub text: String,
    /// The id of the page's section that shows it.
    pub section: &'static str,
}

/// One number, or one piece of text, with what it is about.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Figure {
    pub table: &'static str,
    pub group: String,
    /// The row: a phase, a room, a run.
    pub key: String,
    /// Or its place on an axis: Threat seconds, living bodies, degrees.
    pub at: Option<f64>,
    pub measure: String,
    pub value: Option<f64>,
    /// The 95% confidence interval.
    pub low: Option<f64>,
    pub high: Option<f64>,
    pub text: String,
    /// On the map.
    pub x: Option<f64>,
    pub y: Option<f64>,
    /// Where there are linked zones, the name of the one that it is about.
    pub zone: String,
}

pub(super) fn rounded(number: f64) -> f64 {
    (number * 1000.0).round() / 1000.0 + 0.0
}

impl Figure {
    pub(super) fn new(table: &'static str, group: &str, key: &str, measure: &str) -> Self {
        Self { table, group: group.into(), key: key.into(), measure: measure.into(), ..Self::default() }
    }

    pub(super) fn with(self, estimate: impl Into<Estimate>) -> Self {
        let Estimate { value, interval } = estimate.into();
        let (low, high) = interval.map(|(low, high)| (rounded(low), rounded(high))).unzip();
        Self { value: Some(rounded(value)), low, high, ..self }
    }
}
