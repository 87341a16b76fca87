//! Estimates with 95% confidence intervals, and the one test by which a difference is claimed.

const Z: f64 = 1.96;
/// With fewer values, an interval is wider than anything that could have happened.
const FEWEST: usize = 3;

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

impl Estimate {
    /// With its interval cut to what is possible.
    pub fn within(self, least: f64, most: f64) -> Self {
        let (least, most) = (least.min(self.value), most.max(self.value));
        Self { interval: self.interval.map(|(low, high)| (low.max(least), high.min(most))), ..self }
    }
}

/// Student's interval.
pub fn mean(values: &[f64]) -> Option<Estimate> {
    ratio(&Vec::from_iter(values.iter().map(|&value| (value, 1.0))))
}

/// The sum of the first parts over that of the second, as for damage over time. Student's interval, by the jackknife.
pub fn ratio(pairs: &[(f64, f64)]) -> Option<Estimate> {
    const SMALL_SAMPLES: [f64; 4] = [4.303, 3.182, 2.776, 2.571];
    let (top, bottom) = pairs.iter().fold((0.0, 0.0), |sums, pair| (sums.0 + pair.0, sums.1 + pair.1));
    let (value, count) = (top / bottom, pairs.len() as f64);
    let interval = pairs.len().checked_sub(FEWEST).filter(|_| pairs.iter().all(|pair| pair.1 < bottom)).map(|extra| {
        let freedom = count - 1.0;
        let t = SMALL_SAMPLES.get(extra).copied().unwrap_or(Z + 2.372 / freedom + 3.2 / (freedom * freedom));
        let without_each = pairs.iter().map(|pair| (top - pair.0) / (bottom - pair.1));
        let squares: f64 = without_each.map(|without| (without - value) * (without - value)).sum();
        let margin = t * (squares * freedom / count).sqrt();
        (value - margin, value + margin)
    });
    (bottom > 0.0).then_some(Estimate { value, interval })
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

/// Clopper and Pearson's interval, in percent. For a few votes, Wilson's would be surer than `chance_of_lead`.
pub fn exact_percentage(votes: u32, count: u32) -> Estimate {
    let lowest = |votes: u32| {
        (0..40).fold((0.0, 1.0), |(low, high), _| match (low + high) / 2.0 {
            share if chance_of_at_least(votes, count, share) < 0.025 => (share, high),
            share => (low, share),
        })
    };
    let interval = (100.0 * lowest(votes).0, 100.0 - 100.0 * lowest(count - votes).0);
    Estimate { value: 100.0 * f64::from(votes) / f64::from(count), interval: Some(interval) }
}

fn chance_of_at_least(votes: u32, count: u32, share: f64) -> f64 {
    let log_factorial = |number: u32| libm::lgamma(f64::from(number) + 1.0);
    let exactly = |votes: u32| {
        let ways = log_factorial(count) - log_factorial(votes) - log_factorial(count - votes);
        libm::exp(ways + f64::from(votes) * libm::log(share) + f64::from(count - votes) * libm::log(1.0 - share))
    };
    (votes..=count).map(exactly).sum()
}

/// How often one of so many equal choices would get this many votes or more. For two it is the sign test.
pub fn chance_of_lead(votes: u32, count: u32, choices: usize) -> f64 {
    (choices as f64 * chance_of_at_least(votes, count, 1.0 / choices as f64)).min(1.0)
}

/// The sign test on paired differences.
pub fn chance_of_signs(differences: &[f64]) -> f64 {
    let [up, down] = [1.0, -1.0].map(|sign| differences.iter().filter(|&&each| sign * each > 0.0).count() as u32);
    chance_of_lead(up.max(down), up + down, 2)
}

/// The time for which one run was watched.
#[derive(Clone, Copy)]
pub struct Life {
    pub from: u32,
    pub until: u32,
    pub is_death: bool,
}

/// Kaplan and Meier's percentage alive at `time`, of those alive when the first was watched. A run counts only while it
/// was watched, and the interval is Wilson's at Peto's effective size. `None` if nothing is known about that time.
pub fn survival(lives: &[Life], time: u32) -> Option<Estimate> {
    let watched_at = |time: u32| lives.iter().filter(|life| life.from <= time && time <= life.until).count() as f64;
    let mut deaths =
        Vec::from_iter(lives.iter().filter(|life| life.is_death && life.until < time).map(|life| life.until));
    deaths.sort_unstable();
    let spared = deaths.chunk_by(|a, b| a == b).map(|together| 1.0 - together.len() as f64 / watched_at(together[0]));
    let alive: f64 = spared.product();
    match watched_at(time) {
        _ if alive == 0.0 => Some(percentage(0.0, deaths.len() as f64)),
        0.0 => None,
        watched => Some(percentage(alive, watched / alive)),
    }
}
