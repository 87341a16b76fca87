//! The astronaut's shots travel, and walls stop them.

use super::targets::{HitEffect, Targets};
use crate::geometry::{Vec2, nearest_on_segment};
use crate::nav::Space;
use crate::sim::{Event, TickContext};
use crate::zone::Name;
use serde::{Deserialize, Serialize};

/// A shot this near a footprint counts as hitting it.
const GRAZE: f32 = 0.1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shot {
    pub item: Name,
    pub at: Vec2,
    pub step: Vec2,
    /// Distance that it may still travel.
    pub range: f32,
    pub effect: HitEffect,
    pub blast: f32,
    pub hits_left: u32,
    /// The body that it was aimed at, until it has hit or passed it.
    pub target: Option<u32>,
    pub pierced: Vec<u32>,
}

pub(super) fn fly(shots: &mut Vec<Shot>, context: &TickContext, targets: &mut Targets, events: &mut Vec<Event>) {
    let space = context.nav.space();
    shots.retain_mut(|shot| {
        let from = shot.at;
        let full = from + shot.step.clamp_length_max(shot.range.max(0.0));
        shot.at = last_clear_point(space, from, full);
        shot.range -= shot.step.length();
        let is_stopped = shot.at != full;
        shot.strike_along(from, space, targets);
        let is_spent = is_stopped || shot.hits_left == 0 || shot.range <= 0.0;
        if is_spent && shot.blast > 0.0 {
            shot.burst(space, targets, events);
        } else if is_stopped && shot.hits_left > 0 {
            events.push(Event::ShotStopped { at: shot.at });
        }
        !is_spent
    });
}

fn last_clear_point(space: &Space, from: Vec2, to: Vec2) -> Vec2 {
    if space.is_line_clear(from, to) {
        return to;
    }
    let (mut clear, mut blocked) = (from, to);
    for _ in 0..6 {
        let middle = (clear + blocked) / 2.0;
        *(if space.is_line_clear(from, middle) { &mut clear } else { &mut blocked }) = middle;
    }
    clear
}

impl Shot {
    fn strike_along(&mut self, from: Vec2, space: &Space, targets: &mut Targets) {
        let (heading, length) = (self.step.normalize_or_zero(), from.distance(self.at));
        let mut met: Vec<(f32, usize)> = Vec::new();
        for (index, target) in targets.within((from + self.at) / 2.0, length / 2.0 + GRAZE) {
            let nearest = nearest_on_segment(from, self.at, target.at);
            let is_met = nearest.distance(target.at) <= target.radius + GRAZE && !self.pierced.contains(&target.id);
            if is_met && space.is_line_clear(nearest, target.at) {
                met.push(((target.at - from).dot(heading), index));
            }
        }
        met.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (_, index) in met.into_iter().take(self.hits_left as usize) {
            self.hits_left -= 1;
            self.pierced.push(targets.all[index].id);
            if self.blast == 0.0 {
                targets.hit(index, &self.item, self.effect, heading);
            }
        }
        let is_ahead = |id: &u32| {
            let found = targets.all.binary_search_by_key(id, |target| target.id);
            found.is_ok_and(|index| (targets.all[index].at - self.at).dot(heading) > 0.0) && !self.pierced.contains(id)
        };
        self.target = self.target.filter(is_ahead);
    }

    fn burst(&self, space: &Space, targets: &mut Targets, events: &mut Vec<Event>) {
        events.push(Event::Burst { at: self.at, radius: self.blast });
        let caught = targets.within(self.at, self.blast).filter(|(_, target)| space.is_line_clear(self.at, target.at));
        for (index, away) in caught.map(|(index, target)| (index, target.at - self.at)).collect::<Vec<_>>() {
            targets.hit(index, &self.item, self.effect, away.normalize_or_zero());
        }
    }
}
