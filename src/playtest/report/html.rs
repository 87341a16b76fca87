//! The report as one page with no script and nothing to fetch.

use super::charts::{self, distinct};
use super::starvation::{ANGLES, Starvation};
use super::{Figure, Group, Report};
use crate::geometry::{clock_text, ticks};
use crate::zone::Zone;

/// A longer list of runs starts folded.
const MOST_RUNS_SHOWN: usize = 20;

pub(super) fn escape(text: &str) -> String {
    quick_xml::escape::escape(text).into()
}

pub(super) fn number(value: f64) -> String {
    if value.abs() >= 100.0 || value.fract() == 0.0 { format!("{value:.0}") } else { format!("{value:.1}") }
}

pub(super) fn clock(seconds: f64) -> String {
    clock_text(ticks(seconds))
}

/// What a report's page is known by.
pub const HTML_MARK: &str = "<title>Threat report</title>";

struct Page<'a> {
    report: &'a Report,
    html: String,
}

pub(super) fn page(report: &Report) -> String {
    let mut page = Page { report, html: String::new() };
    page.summary();
    page.charts();
    page.people();
    page.starvation();
    let policy = "default-src 'none'; style-src 'unsafe-inline'";
    format!(
        "<!doctype html><html lang=en><meta charset=utf-8><meta name=viewport content='width=device-width,initial-scale=1'>\
         <meta http-equiv=Content-Security-Policy content=\"{policy}\">{HTML_MARK}<style>{}</style>\
         <h1>Threat report</h1><p>{} Made by Threat {}.</p>{}</html>\n",
        include_str!("style.css"),
        escape(&report.subject),
        crate::BUILD,
        page.html
    )
}

fn card(title: &str, body: &str) -> String {
    format!(
        "<figure>{}{body}</figure>",
        if title.is_empty() { String::new() } else { format!("<h3>{}</h3>", escape(title)) }
    )
}

fn wide(body: &str) -> String {
    format!("<figure class=wide>{body}</figure>")
}

/// The cells are HTML already.
fn table(headings: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let rows: String = rows.map(|cells| format!("<tr><td>{}", cells.join("<td>"))).collect();
    format!(
        "<table><tr>{}{rows}</table>",
        headings.iter().map(|heading| format!("<th>{}", escape(heading))).collect::<String>()
    )
}

fn in_zone(figure: &Figure, text: &str) -> String {
    if figure.zone.is_empty() { text.into() } else { format!("{}: {text}", figure.zone) }
}

fn with_interval(figure: &Figure) -> String {
    let interval =
        figure.low.zip(figure.high).map(|(low, high)| format!(" <small>({} to {})</small>", number(low), number(high)));
    number(figure.value.unwrap_or(0.0)) + &interval.unwrap_or_default()
}

impl<'a> Page<'a> {
    fn figures(&self, table: &str, group: Option<&Group>) -> Vec<&'a Figure> {
        self.report
            .figures
            .iter()
            .filter(|figure| figure.table == table && group.is_none_or(|group| group.name == figure.group))
            .collect()
    }

    /// Each zone of each group.
    fn zones(&self) -> impl Iterator<Item = (&'a Group, &'a Zone)> + use<'a> {
        self.report.groups.iter().flat_map(|group| group.zones.all().iter().map(move |zone| (group, &**zone)))
    }

    fn figures_in(&self, table: &str, group: &Group, zone: &Zone) -> Vec<&'a Figure> {
        self.figures(table, Some(group)).into_iter().filter(|figure| figure.zone == group.name_of(zone)).collect()
    }

    /// A card for each zone of each group that has figures in this table.
    fn per_zone(&self, table: &str, draw: impl Fn(&[&Figure]) -> String) -> String {
        let zones = self.zones().map(|(group, zone)| (group.heading(zone), self.figures_in(table, group, zone)));
        zones.filter(|(_, figures)| !figures.is_empty()).map(|(title, figures)| card(&title, &draw(&figures))).collect()
    }

    fn section(&mut self, title: &str, about: &str, cards: String) {
        self.html += &format!(
            "<h2>{title}</h2><p>{about}</p><section>{}</section>",
            if cards.is_empty() { "<p>None in these runs.</p>" } else { &cards }
        );
    }

    /// A card for each group that has figures in this table.
    fn per_group(&self, table: &str, draw: impl Fn(&[&Figure]) -> String) -> String {
        let groups = self.report.groups.iter().map(|group| (group, self.figures(table, Some(group))));
        groups
            .filter(|(_, figures)| !figures.is_empty())
            .map(|(group, figures)| card(&group.name, &draw(&figures)))
            .collect()
    }

    fn together(&self, table: &str, draw: impl Fn(&[&Figure]) -> String) -> String {
        Some(self.figures(table, None))
            .filter(|figures| !figures.is_empty())
            .map_or(String::new(), |figures| card("", &draw(&figures)))
    }

    /// The groups side by side, with one row for each `row_of`.
    fn comparison(figures: &[&Figure], row_of: impl Fn(&Figure) -> String) -> String {
        let (groups, rows): (_, Vec<String>) = (
            distinct(figures.iter().map(|figure| figure.group.as_str())),
            figures.iter().map(|figure| row_of(figure)).collect(),
        );
        let row = |name: &str| {
            let cell = |group: &&str| {
                figures
                    .iter()
                    .zip(&rows)
                    .find(|(figure, row)| figure.group == *group && *row == name)
                    .map_or("–".into(), |(figure, _)| with_interval(figure))
            };
            [escape(name)].into_iter().chain(groups.iter().map(cell)).collect()
        };
        table(&[&[""], &groups[..]].concat(), distinct(rows.iter().map(String::as_str)).into_iter().map(row))
    }

    fn summary(&mut self) {
        let by_measure = |table| Self::comparison(&self.figures(table, None), |figure| figure.measure.clone());
        let mut cards = wide(&by_measure("summary"));
        if !self.figures("difference", None).is_empty() {
            let baseline = escape(&self.report.groups[0].name);
            let advice = "An interval that spans 0 is no clear difference.";
            cards += &wide(&format!(
                "<h3>Difference from {baseline}, seed by seed</h3>{}<p>{advice}</p>",
                by_measure("difference")
            ));
        }
        let zones = self.figures("zones", None);
        if !zones.is_empty() {
            let by_zone = Self::comparison(&zones, |figure| in_zone(figure, &figure.measure));
            cards += &wide(&format!("<h3>By zone</h3>{by_zone}"));
        }
        self.section(
            "Summary",
            "Means over runs. Brackets here, and bands in the charts, are 95% confidence intervals.",
            cards,
        );
    }

    fn charts(&mut self) {
        let [by_group, by_key, by_measure]: [fn(&Figure) -> &str; 3] = [|f| &f.group, |f| &f.key, |f| &f.measure];
        let survival = self.together("survival", |figures| charts::lines(figures, by_group, "Threat"));
        self.section(
            "Survival",
            "Percentage still alive, by the Threat earned in all zones. A run that returned or ran out of time counts only until then.",
            survival,
        );
        let mut on_screen = self.figures("crowd_by_minute", None);
        on_screen.retain(|figure| figure.measure == "on screen" && figure.at.is_some_and(|at| at < 900.0));
        let minutes = Self::comparison(&on_screen, |figure| {
            in_zone(figure, &format!("From {}", clock(figure.at.unwrap_or(0.0))))
        });
        let crowd = self.per_zone("crowd", |figures| charts::lines(figures, by_measure, "Threat"))
            + &wide(&format!("<h3>On screen, by minute</h3>{minutes}"));
        self.section("Crowd", "Bodies nearby and on screen, against the nearby target.", crowd);
        let fates = "<b>target</b> and <b>cap</b>: there were enough bodies. <b>no_floor</b> and <b>no_route</b>: there was room for one but nowhere legal to put it, so pressure was suppressed.";
        self.section(
            "Opportunities by phase",
            fates,
            self.per_zone("opportunities_by_phase", |figures| charts::bars(figures, by_key)),
        );
        self.section(
            "Opportunities by room",
            "By the room that the astronaut was in.",
            self.per_zone("opportunities_by_room", |figures| charts::bars(figures, by_key)),
        );
        self.section(
            "Role mix",
            "Births in each phase.",
            self.per_zone("births", |figures| charts::bars(figures, by_key)),
        );
        self.section(
            "Damage by source",
            "Health lost over all runs.",
            self.together("damage", |figures| charts::bars(figures, by_group)),
        );
        self.section(
            "Chest delays",
            "Threat time from earning a chest to its landing.",
            self.together("chest_delays", |figures| charts::bars(figures, by_group)),
        );
        let frames = self.per_group("frame_time", |figures| charts::lines(figures, by_measure, "Living bodies"));
        self.section(
            "Frame time against crowd size",
            "Time between frames on the tester's own machine. Only play in a window has any.",
            frames,
        );
    }

    fn people(&mut self) {
        let ratings = self.figures("ratings", None);
        let row = |figure: &&Figure| {
            vec![escape(&figure.group), escape(&figure.key), escape(&figure.measure), with_interval(figure)]
        };
        let cards = if ratings.is_empty() {
            String::new()
        } else {
            wide(&table(&["Tester", "Run", "Question", "Rating"], ratings.iter().map(row)))
        };
        self.section("Ratings", "From 1 to 5, where 5 is best.", cards);
        let maps =
            self.zones().map(|(group, zone)| card(&group.heading(zone), &self.deaths_and_notes(group, zone))).collect();
        self.section("Deaths and notes", "Red dots are deaths. Numbers are notes.", maps);
        let runs = self.figures("runs", None);
        let row = |run: &&Figure| {
            vec![
                escape(&run.group),
                escape(&run.key),
                escape(&in_zone(run, &run.measure)),
                clock(run.at.unwrap_or(0.0)),
                escape(&run.text.replace(' ', ", ")),
            ]
        };
        let list = table(&["Group", "Run", "Ending", "Threat", "Starting gear"], runs.iter().map(row));
        let open = if runs.len() <= MOST_RUNS_SHOWN { "open" } else { "" };
        self.section(
            "Runs",
            "",
            wide(&format!("<details {open}><summary>{} in all</summary>{list}</details>", runs.len())),
        );
    }

    fn deaths_and_notes(&self, group: &Group, zone: &Zone) -> String {
        let (notes, size) = (self.figures_in("notes", group, zone), f64::from(zone.map.bounds.size().x) / 60.0);
        let dot = |figure: &Figure, class: &str, radius: f64| {
            let (x, y, when) = (figure.x.unwrap_or(0.0), figure.y.unwrap_or(0.0), clock(figure.at.unwrap_or(0.0)));
            format!(
                "<circle class={class} cx={x} cy={y} r={radius:.2}><title>{}, {when}</title></circle>",
                escape(&figure.key)
            )
        };
        let deaths = self
            .figures_in("runs", group, zone)
            .into_iter()
            .filter(|run| run.measure == "died")
            .map(|run| dot(run, "death", size / 2.5));
        let numbers = (1..).zip(&notes).map(|(number, note)| {
            let (x, y) = (note.x.unwrap_or(0.0), note.y.unwrap_or(0.0));
            format!(
                "{}<text class=number x={x} y={y} style='font-size:{:.2}px'>{number}</text>",
                dot(note, "note", size),
                1.3 * size
            )
        });
        let row = |(number, note): (u32, &&Figure)| {
            vec![
                number.to_string(),
                escape(&note.key),
                clock(note.at.unwrap_or(0.0)),
                escape(&note.measure),
                escape(&note.text),
            ]
        };
        let list = if notes.is_empty() {
            String::new()
        } else {
            table(&["", "Run", "Threat", "Felt", "Note"], (1..).zip(&notes).map(row))
        };
        charts::plan(&zone.map, "", &deaths.chain(numbers).collect::<String>()) + &list
    }

    /// Groups whose maps come out the same share one.
    fn starvation(&mut self) {
        let mut maps: Vec<(&Zone, &Starvation, Vec<String>)> = Vec::new();
        for (group, zone) in self.zones() {
            let starvation = &group.starvation[zone.id];
            match maps.iter_mut().find(|(earlier, theirs, _)| *theirs == starvation && earlier.map == zone.map) {
                Some((.., names)) => names.push(group.heading(zone)),
                None => maps.push((zone, starvation, vec![group.heading(zone)])),
            }
        }
        let cards = maps.into_iter().map(|(zone, starvation, names)| {
            let angles: String = (0..ANGLES.len()).map(|angle| heat_map(zone, starvation, angle)).collect();
            wide(&format!("<h3>{}</h3><div class=angles>{angles}</div>", escape(&names.join("; "))))
        });
        let about = "The offscreen rule's own placement, tried with the astronaut standing on each cell and no crowd. The redder the cell, the more often it found nowhere legal.";
        self.section("Where standing starves the spawns", about, cards.collect());
    }
}

fn heat_map(zone: &Zone, starvation: &Starvation, angle: usize) -> String {
    let side = starvation.cell_size;
    let cells = starvation.cells.iter().filter(|(_, failed)| failed[angle] > 0.0).map(|(center, failed)| {
        let corner = *center - side / 2.0;
        format!(
            "<rect class=starved x={} y={} width={side} height={side} opacity={:.2} />",
            corner.x,
            corner.y,
            0.15 + failed[angle] / 120.0
        )
    });
    let plan = charts::plan(&zone.map, &cells.collect::<String>(), "");
    format!("<div><p>Camera at {}°: {:.1}% of placements fail</p>{plan}</div>", ANGLES[angle], starvation.mean(angle))
}
