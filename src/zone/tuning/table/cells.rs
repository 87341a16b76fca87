//! Reads a cell as a spreadsheet or a person wrote it.

use super::columns::{Content, Names, known, plain};
use crate::geometry::seconds;
use crate::zone::tuning::settings::json_number;
use crate::zone::{names_picture, parse_time};
use serde_json::Value;

/// What a cell gives.
#[derive(Clone, Debug)]
pub(super) struct Given {
    /// To compare, with a time in seconds.
    pub value: Value,
    /// To write in the tuning.
    pub literal: String,
}

impl From<Value> for Given {
    fn from(value: Value) -> Self {
        Self { literal: value.to_string(), value }
    }
}

/// What a table's cells show about its ways, which settles those that could be read in two.
#[derive(Default)]
pub(super) struct Habits {
    has_semicolons: bool,
    has_decimal_comma: bool,
    has_decimal_point: bool,
    /// A spreadsheet takes a typed 7:00 for hours and minutes, and gives back 07:00:00.
    has_minutes_as_hours: bool,
    has_true_hours: bool,
}

impl Habits {
    pub fn new(has_semicolons: bool) -> Self {
        Self { has_semicolons, ..Self::default() }
    }

    pub fn note(&mut self, cell: &str, content: Content) {
        if matches!(content, Content::Time | Content::Number | Content::Share | Content::Weight) {
            let cell = squeezed(cell);
            let digits = cell.trim_end_matches('%');
            let last_mark = digits
                .rfind([',', '.'])
                .filter(|_| !could_be_thousands(digits) && digits.matches([',', '.']).count() == 1);
            self.has_decimal_comma |= last_mark.is_some_and(|at| digits[at..].starts_with(','));
            self.has_decimal_point |= last_mark.is_some_and(|at| digits[at..].starts_with('.'));
            if let Some([hours, _, seconds]) = clock_parts(&cell) {
                self.has_true_hours |= seconds > 0.0;
                self.has_minutes_as_hours |= hours > 0.0 && seconds == 0.0;
            }
        }
    }

    pub fn read(&self, cell: &str, content: Content, names: &Names) -> Result<Given, String> {
        let named = |all| known(all, unguarded(cell)).cloned().unwrap_or_else(|| plain(unguarded(cell)));
        let value: Value = match content {
            Content::Text => unguarded(cell).into(),
            Content::Choice if names_picture(cell) => unguarded(cell).into(),
            Content::Choice => plain(cell).into(),
            Content::Role => named(&names.roles).into(),
            Content::Item => named(&names.items).into(),
            Content::Switch => match plain(cell).as_str() {
                "true" | "yes" | "1" => true.into(),
                "false" | "no" | "0" => false.into(),
                _ => return Err(format!("`{cell}` is neither true nor false")),
            },
            Content::Time if cell.contains(':') => return self.time(cell),
            Content::Time | Content::Number | Content::Share | Content::Weight => {
                let digits = squeezed(cell);
                let number = self.number(digits.strip_suffix('%').unwrap_or(&digits), cell)?;
                json_number(match (digits.ends_with('%'), content) {
                    (false, _) | (true, Content::Weight) => number,
                    (true, Content::Share) => format!("{number}e-2").parse().unwrap_or(number / 100.0),
                    (true, _) => {
                        return Err(format!("`{cell}` is a percentage, and this column is no share; write the number"));
                    }
                })
            }
        };
        Ok(value.into())
    }

    fn number(&self, digits: &str, cell: &str) -> Result<f64, String> {
        let marks = Vec::from_iter(digits.matches([',', '.']));
        let thousands = match marks[..] {
            [first, _, ..] if is_grouped(digits, first) => first,
            [_] if !could_be_thousands(digits) => "",
            [mark] => match (mark, self.has_decimal_comma, self.has_decimal_point) {
                (",", true, false) | (".", false, true) => "",
                (".", false, false) if !self.has_semicolons && !digits.ends_with('0') => "",
                (",", false, true) | (".", true, false) => mark,
                _ => {
                    let (whole, decimal) = (digits.replace(mark, ""), digits.replace(mark, "."));
                    return Err(format!("`{cell}` could be {whole} or {decimal}; write {whole} or {decimal}0"));
                }
            },
            _ => "",
        };
        let number =
            digits.replace(thousands, "").replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite());
        number.ok_or_else(|| format!("`{cell}` is not a number; write one with no unit, as in 2.5"))
    }

    fn time(&self, cell: &str) -> Result<Given, String> {
        let typed = squeezed(cell).replace(',', ".");
        let text = match (clock_parts(&typed), self.has_minutes_as_hours, self.has_true_hours) {
            (None, ..) => typed,
            (Some([0.0, 0.0, 0.0]), ..) => "0:00".into(),
            (Some([minutes, seconds, _]), true, false) => format!("{minutes}:{seconds:02}"),
            (Some([hours, minutes, seconds]), _, true) if seconds > 0.0 || !self.has_minutes_as_hours => {
                format!("{}:{}{seconds}", 60.0 * hours + minutes, if seconds < 10.0 { "0" } else { "" })
            }
            (Some([hours, minutes, _]), ..) => {
                let (short, long) = (60.0 * hours + minutes, 3600.0 * hours + 60.0 * minutes);
                return Err(format!("`{cell}` could be {short} or {long} seconds; write the time in seconds"));
            }
        };
        let (minutes, rest) = text.split_once(':').unwrap_or_default();
        let tidy = minutes.parse::<u32>().map_or(text.clone(), |minutes| format!("{minutes}:{rest}"));
        Ok(Given { value: json_number(seconds(parse_time(&text)?)), literal: Value::from(tidy).to_string() })
    }
}

/// A dash is how a document shows an empty cell.
pub(super) fn is_empty(cell: &str) -> bool {
    matches!(cell, "" | "-" | "–" | "—")
}

/// A spreadsheet would run this text as a formula, or turn it into a number, a date or a switch.
fn needs_guard(text: &str) -> bool {
    text.starts_with(|first: char| "=+-–—@'.".contains(first) || first.is_ascii_digit() || first.is_whitespace())
        || ["true", "false"].contains(&text.to_lowercase().as_str())
}

pub(super) fn guarded(text: &str) -> String {
    if needs_guard(text) { format!("'{text}") } else { text.into() }
}

fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| needs_guard(text)).unwrap_or(cell)
}

/// Without the spaces that some languages put before a % sign or between thousands.
fn squeezed(cell: &str) -> String {
    let spaced = cell.replace(['\u{a0}', '\u{202f}'], " ").replace(" %", "%").replace('−', "-");
    if is_grouped(&spaced, " ") { spaced.replace(' ', "") } else { spaced }
}

fn could_be_thousands(digits: &str) -> bool {
    digits.matches([',', '.']).count() == 1 && (is_grouped(digits, ",") || is_grouped(digits, "."))
}

/// Whether this mark parts the whole digits into threes.
fn is_grouped(digits: &str, mark: &str) -> bool {
    let whole = digits.split(|letter: char| !letter.is_ascii_digit() && !mark.contains(letter)).next().unwrap_or("");
    let Some((first, rest)) = whole.split_once(mark) else { return false };
    (1..=3).contains(&first.len()) && !first.starts_with('0') && rest.split(mark).all(|group| group.len() == 3)
}

/// Of a time such as 07:00:00, or 7:00:00 AM.
fn clock_parts(cell: &str) -> Option<[f64; 3]> {
    let cell = cell.to_lowercase().replace(',', ".");
    let digits = cell.trim_end_matches(['a', 'p', 'm', ' ']);
    let parts = digits.split(':').map(|part| part.parse().ok().filter(|part| (0.0..1e4).contains(part)));
    let [hours, minutes, seconds]: [f64; 3] = parts.collect::<Option<Vec<_>>>()?.try_into().ok()?;
    let hours = match cell[digits.len()..].trim() {
        "" => hours,
        "am" => hours % 12.0,
        "pm" => hours % 12.0 + 12.0,
        _ => return None,
    };
    (minutes < 60.0).then_some([hours, minutes, seconds])
}
