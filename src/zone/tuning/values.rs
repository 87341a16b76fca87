//! Times, counts and colours as people type them.

use crate::geometry::{Ticks, ticks};
use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serializer};
use std::fmt;

const LONGEST_SECONDS: f64 = 100.0 * 3600.0;
const TIME_FORMS: &str = "seconds (420) or minutes and seconds (\"7:00\")";

/// Reads `420`, `7:00`, `07:00` or `7:00.5`.
pub fn parse_time(text: &str) -> Result<Ticks, String> {
    let number = |part: &str| part.trim().parse::<f64>().ok().filter(|n| n.is_sign_positive());
    let seconds = match text.split_once(':') {
        None => number(text),
        // Two digits, because "7:5" could be 7:05 or 7:50.
        Some((_, rest)) if rest.trim().split('.').next().is_none_or(|whole| whole.len() != 2) => None,
        Some((minutes, rest)) => number(minutes)
            .filter(|minutes| minutes.fract() == 0.0)
            .zip(number(rest).filter(|&rest| rest < 60.0))
            .map(|(minutes, rest)| minutes * 60.0 + rest),
    };
    seconds.ok_or_else(|| format!("`{text}` is not a time; write {TIME_FORMS}")).and_then(checked_ticks)
}

fn checked_ticks(seconds: f64) -> Result<Ticks, String> {
    if (0.0..=LONGEST_SECONDS).contains(&seconds) {
        Ok(ticks(seconds))
    } else {
        Err("a time must be from 0 to 100 hours".into())
    }
}

struct Number {
    expecting: &'static str,
    from_number: fn(f64) -> Result<u32, String>,
    from_text: fn(&str) -> Result<u32, String>,
}

impl Visitor<'_> for Number {
    type Value = u32;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.expecting)
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<u32, E> {
        (self.from_number)(number).map_err(E::custom)
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<u32, E> {
        self.visit_f64(number as f64)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<u32, E> {
        self.visit_f64(number as f64)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<u32, E> {
        (self.from_text)(text).map_err(E::custom)
    }
}

pub(super) fn time<'de, D: Deserializer<'de>>(from: D) -> Result<Ticks, D::Error> {
    from.deserialize_any(Number { expecting: TIME_FORMS, from_number: checked_ticks, from_text: parse_time })
}

pub(super) fn whole<'de, D: Deserializer<'de>>(from: D) -> Result<u32, D::Error> {
    from.deserialize_any(Number {
        expecting: "a whole number",
        from_number: |n| if n.fract() == 0.0 { Ok(n as u32) } else { Err(format!("{n} is not a whole number")) },
        from_text: |text| Err(format!("\"{text}\" is text; write a whole number, with no quotes")),
    })
}

/// The way back from `time`.
pub(super) fn seconds<S: Serializer>(time: &Ticks, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_f64(crate::geometry::seconds(*time))
}

pub(super) fn color<'de, D: Deserializer<'de>>(from: D) -> Result<Option<[u8; 3]>, D::Error> {
    parse_color(&String::deserialize(from)?).map(Some).map_err(Error::custom)
}

pub fn parse_color(text: &str) -> Result<[u8; 3], String> {
    let color = text.is_ascii().then(|| text.trim().parse::<tiled::Color>().ok()).flatten();
    color.map(|color| [color.red, color.green, color.blue]).ok_or(format!("`{text}` is not a colour like #ffcc88"))
}
