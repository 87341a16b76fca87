//! The report as one page with no script and nothing to fetch. It opens with what was found, and folds the details.

use super::markup::{card, clock, comparison, distinct, escape, in_zone, number, table, wide, with_interval};
use super::{Figure, Finding, Group, charts, maps};

/// What a report's page is known by.
pub const HTML_MARK: &str = "<title>Threat report</title>";
const MOST_REASONS_SHOWN: usize = 6;
const MOST_ROWS_SHOWN: usize = 60;

const BY_GROUP: fn(&Figure) -> &str = |figure| &figure.group;
const BY_KEY: fn(&Figure) -> &str = |figure| &figure.key;
const BY_MEASURE: fn(&Figure) -> &str = |figure| &figure.measure;

struct Page<'a> {
    groups: &'a [Group],
    findings: &'a [Finding],
    figures: &'a [Figure],
    html: String,
}

pub(super) fn page(subject: &str, groups: &[Group], findings: &[Finding], figures: &[Figure]) -> String {
    let mut page = Page { groups, findings, figures, html: String::new() };
    page.findings();
    page.study();
    page.summary();
    page.harm();
    page.details();
    page.people();
    let policy = "default-src 'none'; style-src 'unsafe-inline'";
    format!(
        "<!doctype html><html lang=en><meta charset=utf-8><meta name=viewport content='width=device-width,initial-scale=1'>\
         <meta http-equiv=Content-Security-Policy content=\"{policy}\">{HTML_MARK}<style>{}</style>\
         <h1>Threat report</h1><p>{} Made by Threat {}.</p>{}</html>\n",
        include_str!("style.css"),
        escape(subject),
        crate::BUILD,
        page.html
    )
}

impl<'a> Page<'a> {
    fn of(&self, table: &str) -> Vec<&'a Figure> {
        self.figures.iter().filter(|figure| figure.table == table).collect()
    }

    /// What `draw` makes of a table's figures, or nothing if it has none.
    fn drawn(&self, table: &str, draw: impl Fn(&[&Figure]) -> String) -> String {
        Some(self.of(table)).filter(|figures| !figures.is_empty()).map_or(String::new(), |figures| draw(&figures))
    }

    /// A card for each zone of each group that has figures in this table.
    fn per_zone(&self, table: &str, draw: impl Fn(&[&Figure]) -> String) -> String {
        let all = self.of(table);
        let zones = self.groups.iter().flat_map(|group| group.zones.all().iter().map(move |zone| (group, zone)));
        let cards = zones.filter_map(|(group, zone)| {
            let own = Vec::from_iter(
                all.iter().copied().filter(|figure| figure.group == group.name && figure.zone == group.name_of(zone)),
            );
            (!own.is_empty()).then(|| card(&group.heading(zone), &draw(&own)))
        });
        cards.collect()
    }

    /// One with no cards is left out.
    fn section(&mut self, id: &str, title: &str, about: &str, cards: String) {
        if !cards.is_empty() {
            self.html += &format!("<h2 id={id}>{title}</h2><p>{about}</p><section>{cards}</section>");
        }
    }

    /// It starts open only if a finding leads to it.
    fn folded(&mut self, id: &str, title: &str, about: &str, cards: String) {
        let open = if self.findings.iter().any(|finding| finding.section == id) { " open" } else { "" };
        if !cards.is_empty() {
            self.html += &format!(
                "<details id={id}{open}><summary><h2>{title}</h2></summary><p>{about}</p><section>{cards}</section></details>"
            );
        }
    }

    fn findings(&mut self) {
        let has_deaths = self.figures.iter().any(|figure| figure.table == "runs" && figure.measure == "died");
        let entry = |Finding { title, text, section }: &Finding| {
            let section = if *section == "deaths" && !has_deaths { "summary" } else { section };
            format!("<dt><a href=#{section}>{title}</a><dd>{}", escape(text))
        };
        self.html += &format!("<dl id=findings>{}</dl>", self.findings.iter().map(entry).collect::<String>());
    }

    fn study(&mut self) {
        let by_measure = |figures: &[&Figure]| comparison(figures, |figure| figure.measure.clone(), with_interval);
        let reason = |figure: &&Figure| {
            let choice = if figure.group.is_empty() { "Neither" } else { self.variant(&figure.group) };
            vec![escape(&figure.key), escape(choice), escape(&figure.text)]
        };
        let cards = self.drawn("study", |figures| {
            let gaps = self.drawn("study_difference", |gaps| {
                format!("<h3>Difference from the first, player by player</h3>{}", by_measure(gaps))
            });
            card("", &(by_measure(figures) + &gaps))
        }) + &self.drawn("reasons", |figures| {
            card("Why", &table(&["Player", "Preferred", "Because"], figures.iter().map(reason), MOST_REASONS_SHOWN))
        });
        self.section(
            "study",
            "The study",
            "Ratings are from 1 to 5. The order of the runs was random, and hidden.",
            cards,
        );
    }

    fn variant(&self, name: &'a str) -> &'a str {
        self.groups.iter().find(|group| group.name == name).map_or(name, |group| &group.variant)
    }

    fn summary(&mut self) {
        let by_measure =
            |figures: &[&Figure]| comparison(figures, |figure| in_zone(figure, &figure.measure), with_interval);
        let difference =
            format!("Difference from {}, seed by seed", self.groups.first().map_or("", |group| &group.name));
        let has_crossed = distinct(self.of("zones").iter().map(|figure| figure.zone.as_str())).len() > 1;
        let fitted = if self.groups.len() > 2 { wide } else { card };
        let cards = [
            self.drawn("summary", |figures| fitted("", &by_measure(figures))),
            self.drawn("difference", |figures| fitted(&difference, &by_measure(figures))),
            self.drawn(
                "zones",
                |figures| if has_crossed { fitted("By zone", &by_measure(figures)) } else { String::new() },
            ),
            self.drawn("survival", |figures| card("Still alive (%)", &charts::lines(figures, BY_GROUP, "Threat"))),
            self.drawn("health", |figures| {
                card("Health of those still out", &charts::lines(figures, BY_GROUP, "Threat"))
            }),
        ];
        let about = "Means over runs. Brackets and bands are 95% intervals; a mean needs three players or runs for one. \
                     A run counts toward survival only for the Threat that it played.";
        self.section("summary", "Summary", about, cards.concat());
    }

    fn harm(&mut self) {
        let fitted = if self.groups.len() > 2 { wide } else { card };
        let cards = [("phases", "By phase"), ("rooms", "By room")]
            .map(|(table, title)| self.drawn(table, |figures| fitted(title, &harm_table(figures))));
        self.section("phases", "Damage a minute", "With the deaths there, and the bodies on screen.", cards.concat());
        self.section(
            "deaths",
            "Deaths and notes",
            "Red dots are deaths. Numbers are notes.",
            maps::deaths_and_notes(self.groups, self.figures),
        );
    }

    fn details(&mut self) {
        let by_group = |title| move |figures: &[&Figure]| card(title, &charts::bars(figures, BY_GROUP));
        let sources = self.drawn("damage", by_group("Health lost")) + &self.drawn("kills", by_group("Kills"));
        self.folded("sources", "Damage by source, and kills by weapon", "Over all runs.", sources);
        let minutes = self.drawn("crowd_by_minute", |figures| {
            let shown = Vec::from_iter(
                figures
                    .iter()
                    .copied()
                    .filter(|figure| figure.measure == "on screen" && figure.at.is_some_and(|at| at < 900.0)),
            );
            let minute = |figure: &Figure| in_zone(figure, &format!("From {}", clock(figure.at.unwrap_or(0.0))));
            wide("On screen, by minute", &comparison(&shown, minute, with_interval))
        });
        let crowd = self.per_zone("crowd", |figures| charts::lines(figures, BY_MEASURE, "Threat")) + &minutes;
        self.folded("crowd", "Crowd", "Bodies nearby and on screen, against the nearby target.", crowd);
        let bars = |page: &Self, table| page.per_zone(table, |figures| charts::bars(figures, BY_KEY));
        let fates = "<b>target</b> and <b>cap</b>: there were enough bodies. <b>no_floor</b> and <b>no_route</b>: there was room \
                     for one but nowhere legal to put it, so pressure was suppressed.";
        self.folded("opportunities", "Opportunities by phase", fates, bars(self, "opportunities_by_phase"));
        self.folded(
            "rooms",
            "Opportunities by room",
            "By the room that the astronaut was in.",
            bars(self, "opportunities_by_room"),
        );
        let spell = |figure: &&Figure| {
            let (from, length) = (clock(figure.at.unwrap_or(0.0)), number(figure.value.unwrap_or(0.0)));
            vec![escape(&figure.group), escape(&figure.key), escape(&in_zone(figure, &figure.text)), from, length]
        };
        let spells = self.drawn("spells_without_births", |figures| {
            wide("", &table(&["Group", "Run", "Room", "From", "Seconds"], figures.iter().map(spell), 5))
        });
        self.folded(
            "spells",
            "Spells without births",
            "Ten seconds or more in which bodies were wanted, and none found a place.",
            spells,
        );
        let about = "The offscreen rule's own placement, tried with the astronaut standing on each cell and no crowd. \
                     The redder the cell, the more often it found nowhere legal.";
        self.folded("starvation", "Where standing starves the spawns", about, maps::starvation(self.groups));
        self.folded("roles", "Role mix", "Births in each phase.", bars(self, "births"));
        self.folded(
            "chests",
            "Chest delays",
            "Threat time from earning a chest to its landing.",
            self.drawn("chest_delays", by_group("")),
        );
        let frames = self.drawn("frame_time", |figures| {
            let of = |group: &str| Vec::from_iter(figures.iter().copied().filter(|figure| figure.group == group));
            let groups = distinct(figures.iter().map(|figure| figure.group.as_str()));
            groups
                .into_iter()
                .map(|group| card(group, &charts::lines(&of(group), BY_MEASURE, "Living bodies")))
                .collect()
        });
        self.folded(
            "frames",
            "Frame time against crowd size",
            "Time between frames on the tester's own machine.",
            frames,
        );
    }

    fn people(&mut self) {
        let testers = self.drawn("testers", |figures| {
            let row = |own: &[&Figure]| {
                [escape(&own[0].group), escape(&own[0].key)]
                    .into_iter()
                    .chain(own.iter().map(|figure| with_interval(figure)))
                    .collect()
            };
            let rows = figures.chunk_by(|a, b| (&a.group, &a.key) == (&b.group, &b.key)).map(row);
            wide(
                "",
                &table(&["Group", "Tester", "Runs", "Deaths", "Minutes", "Damage a minute"], rows, MOST_ROWS_SHOWN),
            )
        });
        self.folded("testers", "Testers", "", testers);
        let rating = |figure: &&Figure| {
            vec![escape(&figure.group), escape(&figure.key), escape(&figure.measure), with_interval(figure)]
        };
        let ratings = self.drawn("ratings", |figures| {
            wide("", &table(&["Group", "Run", "Question", "Rating"], figures.iter().map(rating), MOST_ROWS_SHOWN))
        });
        self.folded("ratings", "Ratings", "From 1 to 5, where 5 is best.", ratings);
        let makers = self.of("makers");
        let run = |run: &&Figure| {
            let maker = makers.iter().find(|maker| (&maker.group, &maker.key) == (&run.group, &run.key));
            let (ending, gear) = (in_zone(run, &run.measure), run.text.replace(' ', ", "));
            let cells = [
                &run.group,
                &run.key,
                &ending,
                &clock(run.at.unwrap_or(0.0)),
                &gear,
                maker.map_or(&String::new(), |maker| &maker.text),
            ]
            .map(|text| escape(text));
            cells.into()
        };
        let headings = ["Group", "Run", "Ending", "Threat", "Starting gear", "Made by"];
        self.folded(
            "runs",
            "Runs",
            "",
            self.drawn("runs", |figures| wide("", &table(&headings, figures.iter().map(run), MOST_ROWS_SHOWN))),
        );
    }
}

/// Each cell has a bar for its damage.
fn harm_table(figures: &[&Figure]) -> String {
    let rates = Vec::from_iter(figures.iter().copied().filter(|figure| figure.measure == "damage a minute"));
    let most = rates.iter().filter_map(|figure| figure.value).fold(1.0, f64::max);
    let has_zones = distinct(rates.iter().map(|figure| figure.zone.as_str())).len() > 1;
    let cell = |rate: &Figure| {
        let beside = |measure: &str| {
            let is_it = |other: &&&Figure| {
                (&other.group, &other.zone, &other.key, &*other.measure)
                    == (&rate.group, &rate.zone, &rate.key, measure)
            };
            figures.iter().find(is_it).and_then(|figure| figure.value)
        };
        let deaths =
            beside("deaths").filter(|&deaths| deaths > 0.0).map(|deaths| format!(" · <strong>{deaths} died</strong>"));
        let crowd = beside("on screen").map(|count| format!(" <small>· {count:.0} on screen</small>"));
        let width = 100.0 * rate.value.unwrap_or(0.0) / most;
        format!(
            "<div class=meter style='--share:{width:.0}%'>{}{}{}</div>",
            with_interval(rate),
            deaths.unwrap_or_default(),
            crowd.unwrap_or_default()
        )
    };
    comparison(&rates, |figure| if has_zones { in_zone(figure, &figure.key) } else { figure.key.clone() }, cell)
}
