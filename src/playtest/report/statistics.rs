//! Estimates with 95% confidence intervals.

const Z: f64 = 1.96;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    pub interval: Option<(f64, f64)>,
}

impl From<f64> for Estimate {
    fn from(value: f64) -> Self {
        Self { value, interval: None }
    }
}

/// Student's interval, from one value for each run.
pub fn mean(values: &[f64]) -> Option<Estimate> {
    const SMALL_SAMPLES: [f64; 5] = [12.706, 4.303, 3.182, 2.776, 2.571];
    let count = values.len() as f64;
    let value = values.iter().sum::<f64>() / count;
    let interval = (values.len() > 1).then(|| {
        let freedom = count - 1.0;
        let t = SMALL_SAMPLES.get(values.len() - 2).copied().unwrap_or(Z + 2.372 / freedom + 3.2 / (freedom * freedom));
        let margin =
            t * (values.iter().map(|each| (each - value) * (each - value)).sum::<f64>() / freedom / count).sqrt();
        (value - margin, value + margin)
    });
    (!values.is_empty()).then_some(Estimate { value, interval })
}

/// Wilson's interval, in percent.
pub fn percentage(share: f64, count: f64) -> Estimate {
    let (middle, margin) =
        (share + Z * Z / (2.0 * count), Z * (share * (1.0 - share) / count + Z * Z / (4.0 * count * count)).sqrt());
    let scale = 100.0 / (1.0 + Z * Z / count);
    Estimate {
        value: 100.0 * share,
        interval: Some((((middle - margin) * scale).max(0.0), ((middle + margin) * scale).min(100.0))),
    }
}

/// Kaplan and Meier's percentage alive at `time`, from when each run ended and whether by death. A run that ended
/// otherwise counts only for as long as it was watched. `None` if nothing is known about that time.
pub fn survival(ends: &[(u32, bool)], time: u32) -> Option<Estimate> {
    let mut earlier: Vec<(u32, bool)> = ends.iter().copied().filter(|&(end, _)| end < time).collect();
    earlier.sort_by_key(|&(end, is_death)| (end, !is_death));
    let deaths = || earlier.iter().enumerate().filter(|(_, (_, is_death))| *is_death);
    let alive: f64 = deaths().map(|(gone, _)| 1.0 - 1.0 / (ends.len() - gone) as f64).product();
    let watched = ends.len() - earlier.len();
    (watched > 0 || alive == 0.0).then(|| percentage(alive, (watched + deaths().count()) as f64))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rounded(estimate: Estimate) -> [f64; 3] {
        let (low, high) = estimate.interval.unwrap();
        [estimate.value, low, high].map(|number| (number * 100.0).round() / 100.0)
    }

    #[test]
    fn intervals_match_textbook_values() {
        assert_eq!(rounded(percentage(0.62, 100.0)), [62.0, 52.21, 70.9]);
        assert_eq!(rounded(mean(&[1.0, 2.0, 3.0, 4.0, 5.0]).unwrap()), [3.0, 1.04, 4.96]);
        assert_eq!(rounded(mean(&(1..=11).map(f64::from).collect::<Vec<_>>()).unwrap()), [6.0, 3.77, 8.23]);
    }

    #[test]
    fn a_run_that_returned_early_is_neither_a_death_nor_a_survivor() {
        let ends = [(10, false), (20, true), (40, false), (40, false)];
        assert_eq!(rounded(survival(&ends, 30).unwrap())[0], 66.67);
        assert_eq!(survival(&ends, 50), None);
    }
}
