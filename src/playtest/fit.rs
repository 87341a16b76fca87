//! Finds the value of one setting at which bot runs give a wanted result.

use super::report::Run;
use super::report::statistics::{Estimate, mean, percentage};
use std::str::FromStr;

/// After the two ends of the range.
const MOST_TRIES: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Measure {
    Alive,
    Damage,
    OnScreen,
}

impl Measure {
    const ALL: [Self; 3] = [Self::Alive, Self::Damage, Self::OnScreen];

    pub fn name(self) -> &'static str {
        ["alive", "damage", "on_screen"][self as usize]
    }

    pub fn of_run(self, run: &Run) -> f64 {
        match self {
            Self::Alive => 100.0 * f64::from(!run.has_died()),
            Self::Damage => run.damage_a_minute().unwrap_or(0.0),
            Self::OnScreen => run.mean_on_screen().unwrap_or(0.0),
        }
    }

    /// From its value in each run.
    pub fn estimate(self, values: &[f64]) -> Estimate {
        let estimate = mean(values).unwrap_or(0.0.into());
        if self == Self::Alive {
            percentage(estimate.value / 100.0, values.len() as f64)
        } else {
            estimate.within(0.0, f64::MAX)
        }
    }
}

impl FromStr for Measure {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let known = Self::ALL.into_iter().find(|measure| measure.name().eq_ignore_ascii_case(name));
        known.ok_or_else(|| {
            format!("there is no measure `{name}`; use one of: {}", Self::ALL.map(Self::name).join(", "))
        })
    }
}

/// A setting, and the figure that it gave.
#[derive(Clone, Copy, Debug)]
pub struct Try {
    pub value: f64,
    pub figure: Estimate,
}

pub enum Fit {
    Found(f64),
    /// What the two ends of the range gave.
    OutOfReach([Try; 2]),
}

/// The most times that `search` measures.
pub const MOST_MEASUREMENTS: usize = 2 + MOST_TRIES;

/// False position, kept off the ends of its bracket so that a curved response cannot stall it. `round` gives the nearest
/// value that the setting can take.
pub fn search<E>(
    range: [f64; 2],
    wanted: f64,
    round: impl Fn(f64) -> f64,
    mut measure: impl FnMut(f64) -> Result<Estimate, E>,
) -> Result<Fit, E> {
    let mut try_at = |value| Ok(Try { value, figure: measure(value)? });
    let (mut low, mut high) = (try_at(range[0])?, try_at(range[1])?);
    let miss = |at: &Try| at.figure.value - wanted;
    // Nearer than this, the noise in the figure is greater than the miss.
    let is_near = |at: &Try| miss(at).abs() <= at.figure.interval.map_or(0.0, |(low, high)| (high - low) / 8.0);
    if low.figure == high.figure {
        return Ok(Fit::OutOfReach([low, high]));
    } else if miss(&low) * miss(&high) > 0.0 {
        return Ok([low, high]
            .iter()
            .find(|end| is_near(end))
            .map_or(Fit::OutOfReach([low, high]), |end| Fit::Found(end.value)));
    }
    let share =
        |low: &Try, high: &Try| if miss(low) == miss(high) { 0.0 } else { miss(low) / (miss(low) - miss(high)) };
    for _ in 0..MOST_TRIES {
        let value = round(low.value + (high.value - low.value) * share(&low, &high).clamp(0.15, 0.85));
        if value <= low.value || value >= high.value || miss(&low) * miss(&high) == 0.0 {
            break;
        }
        let middle = try_at(value)?;
        *(if miss(&middle) * miss(&low) > 0.0 { &mut low } else { &mut high }) = middle;
        if is_near(&middle) {
            break;
        }
    }
    Ok(Fit::Found(round(low.value + (high.value - low.value) * share(&low, &high)).clamp(range[0], range[1])))
}
