//! Charts, as inline SVG and HTML.

use super::Figure;
use super::markup::{clock, distinct, escape, number};

const PALETTE: [&str; 8] = ["#5cc8ff", "#ffb62e", "#62e6a0", "#ff7aa8", "#b99cff", "#ff7a5c", "#d8e060", "#9aa7c4"];
/// Lines differ by these too, for anyone who cannot go by colour.
const DASHES: [&str; 4] = ["none", "9 5", "1 5", "10 5 1 5"];
const WIDTH: f64 = 640.0;
const HEIGHT: f64 = 250.0;
/// Left, top, right and bottom of the plot.
const PLOT: [f64; 4] = [42.0, 10.0, WIDTH - 18.0, HEIGHT - 40.0];

/// Names with a meaning keep their colour in every chart.
fn color(name: &str, index: usize) -> &'static str {
    match name {
        "spawned" | "fragile" | "at once" => "#62e6a0",
        "target" => "#7f8bab",
        "cap" | "slow" | "on screen" | "within 10 s" => "#ffb62e",
        "no_floor" | "later" => "#ff5a5f",
        "no_route" | "boss" => "#c98cff",
        "signalled" | "within 2 s" => "#d8e060",
        "quick" => "#ff7aa8",
        "nearby" | "guard" => "#5cc8ff",
        _ => PALETTE[index % PALETTE.len()],
    }
}

fn legend(names: &[&str]) -> String {
    let entry = |(index, name): (usize, &&str)| {
        format!("<span><i style='background:{}'></i>{}</span>", color(name, index), escape(name))
    };
    format!("<div class=legend>{}</div>", names.iter().enumerate().map(entry).collect::<String>())
}

/// The first of these steps, times a power of `base`, that cuts `span` into at most `most` parts.
fn tick_step(span: f64, most: f64, steps: &[f64], base: f64) -> f64 {
    (0..12)
        .flat_map(|power| steps.iter().map(move |step| step * base.powi(power)))
        .find(|step| span / step <= most)
        .unwrap_or(span)
}

/// One line for each name, over `at`, with its confidence band. `axis` names the x axis; one of Threat shows clock times.
pub(super) fn lines(figures: &[&Figure], name_of: fn(&Figure) -> &str, axis: &str) -> String {
    let [left, top, right, bottom] = PLOT;
    let is_clock = axis == "Threat";
    let (first, last) = figures
        .iter()
        .filter_map(|figure| figure.at)
        .fold((f64::MAX, 1.0_f64), |(low, high), at| (low.min(at), high.max(at)));
    let highest = figures.iter().filter_map(|figure| figure.value).fold(1.0, f64::max);
    let across = if is_clock {
        tick_step(last - first, 10.0, &[1.0, 2.0, 5.0, 10.0, 30.0], 60.0)
    } else {
        tick_step(last - first, 10.0, &[1.0, 2.0, 5.0], 10.0)
    };
    let up = tick_step(highest, 6.0, &[1.0, 2.0, 5.0], 10.0);
    let (start, ceiling) = ((first / across).floor() * across, (highest / up).ceil() * up);
    let x = |at: f64| left + (right - left) * (at - start) / (last - start).max(1.0);
    let y = |value: f64| bottom - (bottom - top) * (value / ceiling).clamp(0.0, 1.0);
    let mut svg = format!(
        "<svg viewBox='0 0 {WIDTH} {HEIGHT}' role=img><text x={} y={} text-anchor=middle>{axis}</text>",
        (left + right) / 2.0,
        HEIGHT - 4.0
    );
    for value in (0..=(ceiling / up) as u32).map(|step| f64::from(step) * up) {
        svg += &format!(
            "<path class=grid d='M{left} {0:.1}H{right}'/><text x={1} y={2:.1} text-anchor=end>{value}</text>",
            y(value),
            left - 6.0,
            y(value) + 4.0
        );
    }
    for at in (0..=((last - start) / across) as u32).map(|step| start + f64::from(step) * across) {
        let label = if is_clock { clock(at) } else { at.to_string() };
        svg += &format!(
            "<path class=grid d='M{0:.1} {top}V{bottom}'/><text x={0:.1} y={1} text-anchor=middle>{label}</text>",
            x(at),
            bottom + 16.0
        );
    }
    let names = distinct(figures.iter().map(|figure| name_of(figure)));
    for (index, &name) in names.iter().enumerate() {
        let series = || figures.iter().filter(move |figure| name_of(figure) == name);
        let points = |value: fn(&Figure) -> Option<f64>| -> Vec<String> {
            series().filter_map(|figure| Some(format!("{:.1},{:.1}", x(figure.at?), y(value(figure)?)))).collect()
        };
        let band: Vec<String> =
            points(|figure| figure.high).into_iter().chain(points(|figure| figure.low).into_iter().rev()).collect();
        let (color, line) = (color(name, index), points(|figure| figure.value));
        svg += &format!(
            "<polygon points='{}' fill='{color}' opacity=.16 /><polyline points='{} {}' stroke='{color}' stroke-dasharray='{}'/>",
            band.join(" "),
            line.join(" "),
            line.last().map_or("", String::as_str),
            DASHES[index % DASHES.len()]
        );
        // A line of so few points would hardly show.
        for (x, y) in line.iter().filter(|_| line.len() < 12).filter_map(|point| point.split_once(',')) {
            svg += &format!("<circle cx={x} cy={y} r=3.5 fill='{color}'/>");
        }
    }
    let key = |(index, name): (usize, &&str)| {
        let (color, dashes) = (color(name, index), DASHES[index % DASHES.len()]);
        format!(
            "<span><svg viewBox='0 0 34 8'><polyline points='2,4 32,4' stroke='{color}' stroke-dasharray='{dashes}'/></svg>{}</span>",
            escape(name)
        )
    };
    format!("{svg}</svg><div class=legend>{}</div>", names.iter().enumerate().map(key).collect::<String>())
}

/// One bar for each row, split among the measures, with its total at the end.
pub(super) fn bars(figures: &[&Figure], row_of: fn(&Figure) -> &str) -> String {
    let measures = distinct(figures.iter().map(|figure| figure.measure.as_str()));
    let bar = |row: &str| {
        let parts = || {
            figures
                .iter()
                .filter(|figure| row_of(figure) == row)
                .filter_map(|figure| Some((&figure.measure, figure.value.filter(|&value| value > 0.0)?)))
        };
        let total: f64 = parts().map(|(_, value)| value).sum();
        let part = |(measure, value): (&String, f64)| {
            let (share, color) = (
                100.0 * value / total,
                color(measure, measures.iter().position(|known| known == measure).unwrap_or(0)),
            );
            let label = if share >= 9.0 { format!("{share:.0}% {}", escape(measure)) } else { String::new() };
            format!(
                "<b style='width:{share:.2}%;background:{color}' title=\"{}: {} ({share:.1}%)\">{label}</b>",
                escape(measure),
                number(value)
            )
        };
        format!(
            "<span>{}</span><div>{}</div><em>{}</em>",
            escape(row),
            parts().map(part).collect::<String>(),
            number(total)
        )
    };
    let rows = distinct(figures.iter().map(|figure| row_of(figure)));
    format!("<div class=bars>{}</div>{}", rows.into_iter().map(bar).collect::<String>(), legend(&measures))
}
