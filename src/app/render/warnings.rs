//! Marks the floor that an attack will cover. The mark fills as the attack nears.

use super::batch::Batch;
use super::moment::{Moment, pulse};
use super::sprites;
use super::tint::Tint;
use crate::geometry::{Vec2, direction, vec2};
use crate::nav::Footprint;
use crate::sim::{Attack, Body, Fighter, Stance};
use crate::zone::{Burst, Charge, Volley};

pub(super) const DANGER: Tint = Tint::hex(0xff3b30);
/// Bright, so that it shows without its colour too.
const EDGE: Tint = Tint::hex(0xffcfc4);
const EDGE_WIDTH: f32 = 0.07;
/// The dark border by which an edge shows over pale bodies.
const CASING: f32 = 0.09;
/// Of an aimed shot's path, only the start is marked, or a few of them would cover the screen.
const LONGEST_SIGHT_LINE: f32 = 3.5;

/// Fills go on `floor`, under the bodies. Outlines go on `edges`, over them, so that no crowd hides a warning.
struct Mark<'a> {
    floor: &'a mut Batch,
    edges: &'a mut Batch,
    moment: Moment<'a>,
    body: &'a Body,
    aim: Vec2,
    progress: f32,
}

pub(super) fn draw(floor: &mut Batch, edges: &mut Batch, moment: Moment) {
    type Parts<'a> = (&'a Fighter, Option<&'a Charge>, Option<&'a Volley>, Option<&'a Burst>);
    moment.sim.bodies().each_with::<Parts>(|body, (fighter, charge, volley, burst)| match fighter.stance {
        _ if !body.is_engaged => {}
        Stance::WindingUp { attack, aim, left, of } => {
            let progress = 1.0 - (left as f32 + moment.lag) / (of as f32 + 1.0);
            let mark = Mark { floor, edges, moment, body, aim, progress };
            match (attack, charge, volley, burst) {
                (Attack::Swing, ..) => mark.swing(),
                (Attack::Charge, Some(charge), ..) => mark.charge(charge),
                (Attack::Volley, _, Some(volley), _) => mark.volley(volley),
                (Attack::Burst, .., Some(burst)) => mark.burst(burst),
                _ => {}
            }
        }
        Stance::Charging { step, .. } => {
            let at = moment.place(body.at, body.step);
            floor.spanning(sprites::TRACER, at - 12.0 * step, at, 3.0 * body.radius, DANGER.faded(0.8));
        }
        _ => {}
    });
}

fn cased_line(batch: &mut Batch, from: Vec2, to: Vec2, width: f32, opacity: f32) {
    batch.line(from, to, width + CASING, Tint::BLACK.faded(0.7 * opacity));
    batch.line(from, to, width, EDGE.faded(opacity));
}

impl Mark<'_> {
    fn swing(self) {
        let reach = self.body.radius + self.moment.sim.tuning().combat.swing_reach;
        let half = sprites::DISC.part([0.5, 0.0], [1.0, 1.0]);
        for (reach, opacity) in [(reach, 0.3), (reach * self.progress, 0.5)] {
            let center = self.body.at + self.aim * reach / 2.0;
            self.floor.turned(half, center, vec2(reach, 2.0 * reach), self.aim, DANGER.faded(opacity));
        }
    }

    fn charge(self, charge: &Charge) {
        let (&Body { at, radius, .. }, aim) = (self.body, self.aim);
        let length = self.clear_length(aim, charge.distance);
        for (length, opacity) in [(length, 0.22), (length * self.progress, 0.35)] {
            self.floor.spanning(sprites::SOLID, at, at + aim * length, 2.0 * radius, DANGER.faded(opacity));
        }
        for side in [radius, -radius].map(|side| at + aim.perp() * side) {
            cased_line(self.edges, side, side + aim * length, EDGE_WIDTH, 0.7 + 0.3 * self.progress);
        }
        let arrow = Vec2::splat((1.6 * radius).max(0.7));
        self.edges.turned(sprites::POINTER, at + aim * length * self.progress, arrow, aim, DANGER.mixed(EDGE, 0.4));
    }

    fn volley(self, volley: &Volley) {
        let (&Body { at, radius, .. }, progress) = (self.body, self.progress);
        self.floor.square(sprites::GLOW, at, radius * (4.0 + 4.0 * progress), DANGER.glowing(0.7 * progress));
        for heading in volley.angles().map(|angle| self.aim.rotate(direction(angle))) {
            let mut tip = at + heading * radius * (1.7 + 0.6 * progress);
            if volley.is_aimed() {
                let length = self.clear_length(heading, volley.range.min(LONGEST_SIGHT_LINE));
                tip = at + heading * (radius + (length - radius).max(0.0) * progress.sqrt());
                cased_line(self.edges, at + heading * radius, tip, 0.8 * EDGE_WIDTH, 0.5 + 0.5 * progress);
            }
            let size = Vec2::splat(if volley.is_aimed() { 0.4 } else { 0.55 });
            self.edges.turned(
                sprites::POINTER,
                tip,
                size,
                heading,
                DANGER.mixed(EDGE, 0.4).faded(0.4 + 0.6 * progress),
            );
        }
    }

    fn burst(self, burst: &Burst) {
        let (at, progress) = (self.body.at, self.progress);
        for (radius, opacity) in [(burst.radius, 0.2), (burst.radius * progress, 0.35)] {
            self.floor.square(sprites::DISC, at, 2.0 * radius, DANGER.faded(opacity));
        }
        self.edges.arc(at, burst.radius, 1.0, EDGE_WIDTH + CASING, Tint::BLACK.faded(0.7));
        self.edges.arc(at, burst.radius, 1.0, EDGE_WIDTH, EDGE.faded(0.8 + 0.2 * progress));
        let throb = pulse(2.0 * progress + 2.0 * progress * progress);
        self.edges.square(sprites::GLOW, at, 5.0 * self.body.radius, EDGE.glowing(0.3 + 0.6 * throb));
    }

    /// How far this body's attack can go along a heading.
    fn clear_length(&self, heading: Vec2, longest: f32) -> f32 {
        let (space, line) = (self.moment.sim.nav().space(), Footprint { radius: 0.0, ..self.body.footprint() });
        let is_clear = |length: f32| space.can_sweep(line, self.body.at, self.body.at + heading * length);
        if is_clear(longest) {
            return longest;
        }
        (1..=20).map(|step| longest * step as f32 / 20.0).take_while(|&length| is_clear(length)).last().unwrap_or(0.0)
    }
}
