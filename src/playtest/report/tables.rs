//! The figures as CSV.

use super::Figure;

/// How a report of any release starts.
pub const CSV_MARK: &str = "table,group,key,at,measure,value,low,high,text,x,y";

pub(super) fn csv(figures: &[Figure]) -> String {
    let number = |number: Option<f64>| number.map_or(String::new(), |number| number.to_string());
    let row = |Figure { table, group, key, at, measure, value, low, high, text, x, y, zone }: &Figure| {
        [
            cell(table),
            cell(group),
            cell(key),
            number(*at),
            cell(measure),
            number(*value),
            number(*low),
            number(*high),
            cell(text),
            number(*x),
            number(*y),
            cell(zone),
        ]
        .join(",")
    };
    let rows = [format!("{CSV_MARK},zone")].into_iter().chain(figures.iter().map(row));
    let text: String = rows.map(|row| row + "\r\n").collect();
    // Excel reads other scripts correctly only after a byte-order mark, which some other programs stumble on.
    if text.is_ascii() { text } else { format!("\u{feff}{text}") }
}

/// An apostrophe keeps a spreadsheet from taking the text for a formula, a number or a date.
fn cell(text: &str) -> String {
    let is_risky =
        text.trim_start().starts_with(|first: char| "=+-@＝＋－＠".contains(first) || first.is_ascii_digit());
    let text = if is_risky { format!("'{text}") } else { text.into() };
    if text.contains([',', ';', '"', '\n', '\r', '\t']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}
