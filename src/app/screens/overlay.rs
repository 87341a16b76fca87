//! The director overlay: what the rules see, and why each opportunity went as it did.

use crate::app::render::{Align, Batch, Lens, Moment, Style, Tint, sprites};
use crate::app::ui::theme::*;
use crate::app::ui::{Ui, rect};
use crate::geometry::{Bounds, Frame, Vec2, clock_text, seconds, vec2};
use crate::playtest::{Second, Tally};
use crate::sim::{Body, Event, Fighter, Outcome, Passing, Roamer, Sim, Stance};
use crate::zone::{KeepAway, ZoneTuning};
use std::collections::VecDeque;

const HISTORY_SECONDS: usize = 120;
const FLOOR_STEP: f32 = 1.0;
/// Routes and legal floor are searched for again after this many ticks.
const SURVEY_EVERY: u32 = 6;
const TEXT: Style = Style::new(13.0, INK);

type Count = fn(&Second) -> u32;

#[derive(Default)]
pub struct Overlay {
    pub is_shown: bool,
    tally: Tally,
    history: VecDeque<Second>,
    /// The tick of the last survey, each body's route and whether it is nearby, and the band's floor.
    surveyed: Option<u32>,
    routes: Vec<(Vec<Vec2>, bool)>,
    floor: Vec<(Vec2, bool)>,
    /// Smoothed, in seconds.
    frame_time: f32,
    tick_time: f32,
}

fn outcome_color(outcome: Outcome) -> Tint {
    match outcome {
        Outcome::Spawned => GREEN,
        Outcome::Signalled => Tint::hex(0xc8f060),
        Outcome::Target => MUTED,
        Outcome::Cap => AMBER,
        Outcome::NoFloor => RED,
        Outcome::NoRoute => Tint::hex(0xe070ff),
    }
}

impl Overlay {
    pub const PANEL: Bounds = Bounds { min: vec2(10.0, 90.0), max: vec2(274.0, 347.0) };

    /// Call after every tick, shown or not, so that the graph is full when it is opened.
    pub fn observe(&mut self, sim: &Sim, events: &[Event]) {
        self.tally.add_events(sim, events);
        self.surveyed = self.surveyed.filter(|_| !events.iter().any(|event| matches!(event, Event::Zone(_))));
        if Tally::is_due(sim) {
            self.history.drain(..self.history.len().saturating_sub(HISTORY_SECONDS - 1));
            self.history.push_back(self.tally.close_second(sim));
        }
    }

    /// After a seek or a new departure.
    pub fn restart<'a>(&mut self, earlier: impl Iterator<Item = &'a Second>) {
        (self.tally, self.surveyed) = (Tally::default(), None);
        let earlier: Vec<&Second> = earlier.collect();
        self.history = earlier[earlier.len().saturating_sub(HISTORY_SECONDS)..].iter().copied().cloned().collect();
    }

    pub fn time(&mut self, frame: f32, tick: Option<f32>) {
        self.frame_time += (frame - self.frame_time) * 0.05;
        self.tick_time += (tick.unwrap_or(self.tick_time) - self.tick_time) * 0.05;
    }

    /// The drawn view, pulled back to show the whole band. The simulation's camera does not change.
    pub fn pulled_back(&self, view: Frame, sim: &Sim) -> Frame {
        let director = &sim.tuning().director;
        let zoom = 1.0 + 2.0 * (director.margin + director.band + 3.0) / view.size.min_element();
        Frame::new(view.center, view.size * if self.is_shown { zoom } else { 1.0 }, view.angle())
    }

    fn survey(&mut self, sim: &Sim) {
        let director = &sim.tuning().director;
        let (seen, mut routes) = (sim.view().grown(director.margin), Vec::new());
        sim.bodies().each(|body| {
            let route = (body.is_engaged && body.is_dynamic && !body.is_passing).then(|| sim.route_of(body)).flatten();
            routes.extend(route.map(|route| ([vec![body.at], route.points].concat(), route.length <= director.nearby)));
        });
        let outer = Bounds::of(seen.grown(director.band).corners());
        let (first, counts) = (
            (outer.min / FLOOR_STEP).ceil() * FLOOR_STEP,
            (outer.size() / FLOOR_STEP).as_uvec2().min(glam::UVec2::splat(200)),
        );
        let grid =
            (0..counts.y).flat_map(|y| (0..counts.x).map(move |x| first + vec2(x as f32, y as f32) * FLOOR_STEP));
        let band: Vec<Vec2> = grid
            .filter(|&at| sim.whereabouts().is_dynamic() && !seen.contains(at) && seen.distance(at) < director.band)
            .collect();
        let verdicts = band.iter().zip(sim.judge_births(band.iter().copied()));
        self.floor = verdicts
            .filter(|(_, verdict)| *verdict != Err(Outcome::NoFloor))
            .map(|(&at, verdict)| (at, verdict.is_ok()))
            .collect();
        self.routes = routes;
    }

    pub fn draw_on_map(&mut self, batch: &mut Batch, moment: Moment, lens: &Lens, metres_a_unit: f32) {
        let (sim, tick) = (moment.sim, moment.sim.state().departure.tick);
        if self.surveyed.is_none_or(|at| tick.abs_diff(at) >= SURVEY_EVERY) {
            self.surveyed = Some(tick);
            self.survey(sim);
        }
        let (director, view) =
            (&sim.tuning().director, Frame::new(lens.view.center, sim.view().size, lens.view.angle()));
        for (_, room) in sim.zone().map.rooms.iter().enumerate().filter(|&(id, _)| sim.whereabouts().is_active(id)) {
            batch.outline(room.floor.points(), 0.16, BLUE.faded(0.8));
        }
        for &(at, is_legal) in &self.floor {
            batch.square(
                sprites::DISC,
                at,
                0.42,
                outcome_color(if is_legal { Outcome::Spawned } else { Outcome::NoRoute }).faded(0.6),
            );
        }
        for (points, is_nearby) in &self.routes {
            points.windows(2).for_each(|leg| {
                batch.line(leg[0], leg[1], 0.05, if *is_nearby { INK.faded(0.2) } else { RED.faded(0.7) })
            });
        }
        let label = |batch: &mut Batch, text: &str, at: Vec2, color: Tint| {
            batch.text_along(
                text,
                at,
                lens.right(),
                Style::new((13.0 * metres_a_unit).max(0.65), color).bold().centered().haloed(),
            )
        };
        for (name, frame, color) in [
            ("camera", view, INK),
            ("margin", view.grown(director.margin), AMBER),
            ("band", view.grown(director.margin + director.band), GREEN),
        ] {
            batch.frame(&frame, 0.09, color);
            label(batch, name, frame.to_map(vec2(0.0, frame.size.y / 2.0 - 0.6)), color);
        }
        batch.arc(moment.astronaut(), director.min_distance, 1.0, 0.09, RED);
        label(
            batch,
            &format!("{} m", director.min_distance),
            moment.astronaut() + lens.right() * (director.min_distance + 1.0),
            RED,
        );
        sim.bodies().each_with::<(Option<&Passing>, Option<&Fighter>, Option<&KeepAway>)>(|body, parts| {
            if body.is_engaged {
                behaviours(batch, moment.astronaut(), body, parts);
            }
        });
        sim.bodies().each_with::<&Roamer>(|body, &Roamer { remote, .. }| {
            if remote > 0 {
                batch.arc(body.at, body.radius + 0.35, remote as f32 / director.removal.max(1) as f32, 0.14, RED);
                label(
                    batch,
                    &format!("{:.0}", seconds(director.removal.saturating_sub(remote)).ceil()),
                    body.at - lens.right().perp() * 1.4,
                    RED,
                );
            }
        });
    }

    pub fn draw_panel(&self, ui: &mut Ui, sim: &Sim) {
        let (tuning, census) = (sim.tuning(), sim.census());
        let (row, panel) = (tuning.row_at(sim.state().threat()), Self::PANEL);
        ui.batch.rounded(panel, ROUNDING, NIGHT.faded(0.86));
        let line = |index: f32| rect(panel.min.x + 9.0, panel.min.y + 6.0 + 17.0 * index, panel.size().x - 18.0, 16.0);
        let name = if row.name.is_empty() { format!("From {}", clock_text(row.start)) } else { row.name.clone() };
        ui.label(&format!("{name}: {} a second", row.rate), line(0.0), TEXT.bold());
        ui.label(&format!("Nearby {} / {}", census.nearby, row.target), line(1.0), TEXT.tinted(BLUE));
        ui.label(
            &format!("Living {} / {}", census.living, tuning.director.cap),
            line(1.0),
            TEXT.aligned(Align::Right).tinted(AMBER),
        );
        let pending = &sim.state().departure.rewards.pending;
        let last = pending.last().or(sim.loot().chests.iter().rev().find_map(|chest| chest.reward()));
        let last = last.map_or("none".into(), |reward| {
            format!("{} ({:.0}%)", reward.rarity.name(), 100.0 * reward.odds.rare_or_better)
        });
        ui.label(&format!("Last chest: {last}, {} pending", pending.len()), line(11.4), TEXT.tinted(MUTED));
        let passing = sim.bodies().count(|body| body.is_passing && body.is_engaged);
        ui.label(&format!("{}; {passing} passing", next_rush(sim)), line(12.4), TEXT.tinted(MUTED));
        if sim.zones().has_links() {
            let (ZoneTuning { clock, revisit, .. }, earned) = (&tuning.zone, sim.state().departure.rewards.earned);
            let policies = format!("{clock:?}, {revisit:?}; {} earned in all", clock_text(earned));
            ui.label(&policies, line(13.4), TEXT.tinted(MUTED));
        }
        self.graph(ui, Bounds { max: line(5.0).max, ..line(2.2) });
        ui.label("Opportunities in those two minutes", line(6.2), TEXT.tinted(MUTED));
        for (index, outcome) in Outcome::ALL.into_iter().enumerate() {
            let count: u32 = self.history.iter().map(|second| spent(second, outcome)).sum();
            let (cell, half) = (line(7.2 + (index / 2) as f32), (panel.size().x - 18.0) / 2.0);
            let cell = rect(cell.min.x + half * (index % 2) as f32, cell.min.y, half - 4.0, 16.0);
            ui.label(&format!("{count} {}", outcome.name()), cell, TEXT.tinted(outcome_color(outcome)));
        }
        ui.label(
            &format!("Frame {:.1} ms, tick {:.0} µs", self.frame_time * 1e3, self.tick_time * 1e6),
            line(10.4),
            TEXT.tinted(MUTED),
        );
        draw_key(ui);
    }

    /// Nearby, living and the target, over a strip that shows how each second's opportunities were spent.
    fn graph(&self, ui: &mut Ui, bounds: Bounds) {
        const STRIP: f32 = 12.0;
        ui.batch.fill(bounds, PANEL);
        let highest =
            self.history.iter().map(|second| second.living.max(second.target)).max().unwrap_or(0).max(10) as f32 * 1.05;
        let pitch = bounds.size().x / HISTORY_SECONDS as f32;
        let x = |index: usize| bounds.max.x - (self.history.len() - index) as f32 * pitch;
        let point = |index: usize, value: u32| {
            vec2(x(index), bounds.max.y - STRIP - 2.0 - (bounds.size().y - STRIP - 2.0) * value as f32 / highest)
        };
        let series: [(Count, Tint); 3] =
            [(|second| second.target, MUTED), (|second| second.living, AMBER), (|second| second.nearby, BLUE)];
        for (value, color) in series {
            for index in 1..self.history.len() {
                ui.batch.line(
                    point(index - 1, value(&self.history[index - 1])),
                    point(index, value(&self.history[index])),
                    1.2,
                    color,
                );
            }
        }
        for (index, second) in self.history.iter().enumerate() {
            let (total, mut top) = (second.fates.iter().map(|fate| fate.3).sum::<u32>() as f32, bounds.max.y - STRIP);
            for outcome in Outcome::ALL.into_iter().filter(|&outcome| spent(second, outcome) > 0) {
                let height = STRIP * spent(second, outcome) as f32 / total;
                ui.batch.fill(rect(x(index), top, pitch, height), outcome_color(outcome));
                top += height;
            }
        }
    }
}

/// Under the panel, where the window has room.
fn draw_key(ui: &mut Ui) {
    let lines = [
        ("Green dots: floor for a birth", GREEN),
        ("Violet dots: floor with no route", outcome_color(Outcome::NoRoute)),
        ("Red lines: routes too long to count", RED),
        ("Red arcs: seconds until removal", RED),
        ("target, cap: spent at that limit", MUTED),
        ("no_floor, no_route: nowhere to be born", MUTED),
    ];
    let panel = Overlay::PANEL;
    let key = rect(panel.min.x, panel.max.y + 6.0, panel.size().x, 17.0 * lines.len() as f32 + 10.0);
    if key.max.y + 64.0 <= ui.size.y && ui.size.x > ui.size.y {
        ui.batch.rounded(key, ROUNDING, NIGHT.faded(0.86));
        for (index, (text, color)) in lines.into_iter().enumerate() {
            let line = rect(key.min.x + 9.0, key.min.y + 5.0 + 17.0 * index as f32, key.size().x - 18.0, 16.0);
            ui.label(text, line, TEXT.tinted(color));
        }
    }
}

/// A passing body's heading, the distance that a body keeps, and the rest that is left before its next attack.
fn behaviours(
    batch: &mut Batch,
    astronaut: Vec2,
    body: &Body,
    parts: (Option<&Passing>, Option<&Fighter>, Option<&KeepAway>),
) {
    let (passing, fighter, keep_away) = parts;
    if let Some(passing) = passing {
        batch.line(body.at, body.at + 2.0 * passing.heading, 0.07, BLUE);
    }
    if let Some(&KeepAway(distance)) = keep_away {
        let outward = (body.at - astronaut).normalize_or_zero();
        let post = astronaut + outward * distance;
        batch.line(post - 0.5 * outward.perp(), post + 0.5 * outward.perp(), 0.07, AMBER);
    }
    if let Some(&Fighter { stance: Stance::Chasing { rest: rest @ 1.. }, .. }) = fighter {
        batch.arc(body.at, body.radius + 0.15, (seconds(rest) as f32 / 4.0).min(1.0), 0.1, AMBER);
    }
}

/// The wave that is on its way, or else the next that is due within one round of the schedule.
fn next_rush(sim: &Sim) -> String {
    let (tuning, now) = (sim.tuning(), sim.state().threat());
    let window = now.saturating_add(1)..=now.saturating_add(tuning.director.repeat_at);
    let due =
        tuning.rushes.iter().filter_map(|rush| Some((rush.waves_in(window.clone(), &tuning.director).next()?, rush)));
    let scheduled = due.map(|(due, rush)| (due, rush.count, &rush.role, rush.shape));
    let coming = sim.coming_rushes().map(|(wave, _)| (wave.due, wave.count, &wave.role, wave.shape));
    match coming.chain(scheduled).min_by_key(|next| next.0) {
        Some((due, count, role, shape)) => format!("Rush at {}: {count} {role}, {}", clock_text(due), shape.name()),
        None => "No rush to come".into(),
    }
}

fn spent(second: &Second, outcome: Outcome) -> u32 {
    second.fates.iter().filter(|fate| fate.2 == outcome).map(|fate| fate.3).sum()
}
