//! What the arrows beside a value do to it.

use crate::app::shell::Intent;
use crate::geometry::{TICKS_PER_SECOND, clock_text};
use crate::zone::{SettingValue, parse_time};

pub const ARRIVALS: [&str; 3] = ["offscreen", "signalled", "distant"];
const CHOICES: [&[&str]; 6] = [
    &ARRIVALS,
    &["wall", "stream", "ring"],
    &["leave", "stay"],
    &["resume", "restart", "carry"],
    &["keep", "clear"],
    &["hum", "belts"],
];
const WHOLE_NUMBERS: [&str; 10] =
    ["times", "cap", "samples", "target", "count", "hits", "shots", "mounts", "modules", "pack"];

pub fn cycled(index: usize, step: i32, count: usize) -> usize {
    (index as i32 + if step == 0 { 1 } else { step }).rem_euclid(count.max(1) as i32) as usize
}

pub fn tune(key: &str, value: impl ToString) -> Intent {
    Intent::Tune { key: key.into(), value: value.to_string() }
}

/// The value one step up or down. `None` if it has to be typed.
pub fn stepped(path: &str, value: &SettingValue, step: i32) -> Option<String> {
    match value {
        _ if step == 0 => None,
        SettingValue::Number { value, low, high } => {
            let size = if step < 0 { value - 1e-6 } else { *value };
            let usual = [(0.2, 0.01), (1.0, 0.05), (6.0, 0.1), (10.0, 0.5), (40.0, 1.0), (200.0, 5.0)]
                .into_iter()
                .find(|&(below, _)| size < below);
            let least =
                if WHOLE_NUMBERS.iter().any(|key| path.rsplit('.').next() == Some(key)) || path.contains(".roles.") {
                    1.0
                } else {
                    0.0
                };
            let next = value + usual.map_or(50.0, |(_, stride): (f64, f64)| stride).max(least) * f64::from(step);
            Some(((next.clamp(*low, *high) * 1000.0).round() / 1000.0).to_string())
        }
        SettingValue::Text(text) => {
            match CHOICES.iter().find_map(|all| Some((all, all.iter().position(|one| one == text)?))) {
                Some((choices, index)) => Some(choices[cycled(index, step, choices.len())].into()),
                None => parse_time(text)
                    .ok()
                    .map(|time| clock_text(time.saturating_add_signed(step * 10 * TICKS_PER_SECOND as i32))),
            }
        }
        SettingValue::Switch(_) | SettingValue::Names(_) => None,
    }
}
