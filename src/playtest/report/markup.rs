//! Numbers, sentences and tables as the page writes them.

use super::Figure;
use super::statistics::Estimate;
use crate::geometry::{clock_text, ticks};

pub(super) fn escape(text: &str) -> String {
    quick_xml::escape::escape(text).into()
}

pub(super) fn number(value: f64) -> String {
    let tenths = (value * 10.0).round() / 10.0 + 0.0;
    if tenths.abs() >= 100.0 || tenths.fract() == 0.0 { format!("{tenths:.0}") } else { format!("{tenths:.1}") }
}

pub(super) fn clock(seconds: f64) -> String {
    clock_text(ticks(seconds))
}

/// As in "80% (28 to 99%)".
pub(super) fn with_range(Estimate { value, interval }: Estimate, unit: &str) -> String {
    format!("{value:.0}{unit}")
        + &interval.map_or(String::new(), |(low, high)| format!(" ({low:.0} to {high:.0}{unit})"))
}

/// As in "a, b and c".
pub(super) fn listed(parts: &[String]) -> String {
    match parts {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => parts.concat(),
    }
}

/// In order of first appearance.
pub(super) fn distinct<'a>(names: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut seen = std::collections::BTreeSet::new();
    names.filter(|name| seen.insert(*name)).collect()
}

pub(super) fn card(title: &str, body: &str) -> String {
    format!("<figure>{}{body}</figure>", heading(title))
}

pub(super) fn wide(title: &str, body: &str) -> String {
    format!("<figure class=wide>{}{body}</figure>", heading(title))
}

fn heading(title: &str) -> String {
    if title.is_empty() { String::new() } else { format!("<h3>{}</h3>", escape(title)) }
}

/// The cells are HTML already. Rows past the first few start folded.
pub(super) fn table(headings: &[&str], rows: impl Iterator<Item = Vec<String>>, most_shown: usize) -> String {
    let head: String = headings.iter().map(|heading| format!("<th>{}", escape(heading))).collect();
    let mut rows = Vec::from_iter(rows.map(|cells| format!("<tr><td>{}", cells.join("<td>"))));
    let rest = rows.split_off(rows.len().min(most_shown));
    let whole = |rows: &[String]| format!("<table><tr>{head}{}</table>", rows.concat());
    let folded = (!rest.is_empty())
        .then(|| format!("<details><summary>{} more</summary>{}</details>", rest.len(), whole(&rest)));
    whole(&rows) + &folded.unwrap_or_default()
}

pub(super) fn in_zone(figure: &Figure, text: &str) -> String {
    if figure.zone.is_empty() { text.into() } else { format!("{}: {text}", figure.zone) }
}

pub(super) fn with_interval(figure: &Figure) -> String {
    let interval =
        figure.low.zip(figure.high).map(|(low, high)| format!(" <small>({} to {})</small>", number(low), number(high)));
    number(figure.value.unwrap_or(0.0)) + &interval.unwrap_or_default()
}

/// The groups side by side, with one row for each `row_of`.
pub(super) fn comparison(
    figures: &[&Figure],
    row_of: impl Fn(&Figure) -> String,
    cell_of: impl Fn(&Figure) -> String,
) -> String {
    let groups = distinct(figures.iter().map(|figure| figure.group.as_str()));
    let rows = Vec::from_iter(figures.iter().map(|figure| row_of(figure)));
    let row = |name: &str| {
        let cell = |group: &&str| {
            let found = figures.iter().zip(&rows).find(|(figure, row)| figure.group == *group && *row == name);
            found.map_or("–".into(), |(figure, _)| cell_of(figure))
        };
        [escape(name)].into_iter().chain(groups.iter().map(cell)).collect()
    };
    table(&[&[""], &groups[..]].concat(), distinct(rows.iter().map(String::as_str)).into_iter().map(row), usize::MAX)
}
