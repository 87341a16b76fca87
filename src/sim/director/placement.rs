//! Where a new enemy may be born.

use crate::geometry::Ticks;
use crate::geometry::{Frame, Vec2, degrees_of, direction, vec2};
use crate::nav::{Footprint, Layer};
use crate::sim::enemies::Bodies;
use crate::sim::random::Stream;
use crate::sim::routes::Routes;
use crate::sim::{Outcome, TickContext};
use serde::{Deserialize, Serialize};

/// Keeps a sample clear of the margin and of the 8 m ring, whoever rounds the numbers.
const HAIR: f32 = 0.02;

#[derive(Clone, Copy)]
pub struct Spot {
    pub at: Vec2,
    pub route: f32,
}

/// All that placement looks at.
#[derive(Clone)]
pub struct SpawnSearch<'a> {
    pub(super) context: &'a TickContext<'a>,
    pub(super) routes: &'a Routes,
    bodies: &'a Bodies,
    markers: &'a [Marker],
    /// The largest among the scheduled roles, since the role is rolled afterwards.
    pub(super) footprint: Footprint,
}

impl<'a> SpawnSearch<'a> {
    pub(in crate::sim) fn new(
        context: &'a TickContext,
        routes: &'a Routes,
        bodies: &'a Bodies,
        markers: &'a [Marker],
    ) -> Self {
        let footprint = Footprint { layer: Layer::Crowd, radius: context.tuning.largest_scheduled_radius() };
        Self { context, routes, bodies, markers, footprint }
    }

    /// For a rush, whose role is known beforehand.
    pub(super) fn for_radius(self, radius: f32) -> Self {
        Self { footprint: Footprint { radius, ..self.footprint }, ..self }
    }

    /// Every rule, for a place whose route's length is not wanted.
    pub(super) fn is_legal(&self, at: Vec2) -> bool {
        self.is_unseen_floor(at)
            && !self.is_occupied(at)
            && self.routes.goal(self.footprint).is_nearby(self.context, at)
    }

    /// As `is_legal`, by the field alone and whoever stands there now.
    pub(super) fn seems_legal(&self, at: Vec2) -> bool {
        let nearby = self.context.tuning.director.nearby;
        self.is_unseen_floor(at) && self.routes.goal(self.footprint).seems_within(self.context, at, nearby)
    }

    fn is_unseen_floor(&self, at: Vec2) -> bool {
        !self.seen_and_origin().0.contains(at) && self.is_active_floor(at)
    }

    pub(super) fn is_active_floor(&self, at: Vec2) -> bool {
        self.is_floor(at) && self.context.whereabouts.covers(self.context.nav.space(), at)
    }

    /// Every rule but the one about being seen.
    pub fn judge(&self, at: Vec2, longest_route: f32) -> Result<Spot, Outcome> {
        if !self.is_floor(at) || self.is_occupied(at) {
            return Err(Outcome::NoFloor);
        }
        let (TickContext { nav, whereabouts, .. }, goal) = (self.context, self.routes.goal(self.footprint));
        let route =
            whereabouts.covers(nav.space(), at).then(|| goal.length_within(self.context, at, longest_route)).flatten();
        route.map(|route| Spot { at, route }).ok_or(Outcome::NoRoute)
    }

    fn is_floor(&self, at: Vec2) -> bool {
        let TickContext { astronaut, tuning, nav, .. } = self.context;
        let is_far_from = |position: Vec2| position.distance(at) >= tuning.director.min_distance + HAIR;
        is_far_from(astronaut.at) && is_far_from(astronaut.at - astronaut.step) && nav.space().fits(self.footprint, at)
    }

    /// The view with its margin, and the point in it that directions are taken from.
    pub(super) fn seen_and_origin(&self) -> (Frame, Vec2) {
        let TickContext { astronaut, tuning, view, .. } = self.context;
        (view.grown(tuning.director.margin), if view.contains(astronaut.at) { astronaut.at } else { view.center })
    }

    fn is_occupied(&self, at: Vec2) -> bool {
        let overlaps = |other: Vec2, radius: f32| {
            other.distance_squared(at) < (radius + self.footprint.radius) * (radius + self.footprint.radius)
        };
        self.markers.iter().any(|marker| overlaps(marker.at, self.footprint.radius))
            || self.bodies.count(|body| overlaps(body.at, body.radius)) > 0
    }

    /// The first legal one of the tuned number of samples. `sample` is told how far through them it is, from 0 to 1.
    fn first_legal(&self, longest_route: f32, mut sample: impl FnMut(f32) -> Option<Vec2>) -> Result<Spot, Outcome> {
        let count = self.context.tuning.director.samples;
        let mut failure = Outcome::NoFloor;
        for at in (1..=count).filter_map(|attempt| sample(attempt as f32 / count as f32)) {
            match self.judge(at, longest_route) {
                Ok(spot) => return Ok(spot),
                Err(reason) => failure = failure.max(reason),
            }
        }
        Err(failure)
    }

    /// In the band beyond the camera's margin. Later samples go deeper, so the inner edge is preferred.
    pub(in crate::sim) fn offscreen(&self, stream: &mut Stream) -> Result<Spot, Outcome> {
        const SHARE_TRIED_AHEAD: f32 = 0.25;
        let (astronaut, tuning) = (&self.context.astronaut, &self.context.tuning.director);
        let (seen, origin) = self.seen_and_origin();
        let tries_ahead = stream.unit() < tuning.ahead_share && astronaut.step != Vec2::ZERO;
        self.first_legal(tuning.nearby, |progress| {
            let swing = 2.0 * stream.unit() - 1.0;
            let is_ahead = tries_ahead && progress <= SHARE_TRIED_AHEAD;
            let angle = if is_ahead { degrees_of(astronaut.step) + swing * tuning.ahead_angle } else { swing * 180.0 };
            let depth = HAIR + (tuning.band - 2.0 * HAIR) * (2.0 * progress).min(1.0) * stream.unit();
            let at = seen.grown(depth).exit(origin, direction(angle));
            (!seen.contains(at) && seen.distance(at) < tuning.band).then_some(at)
        })
    }

    /// On screen, for a signalled arrival.
    pub(super) fn visible(&self, stream: &mut Stream) -> Result<Spot, Outcome> {
        let shown = self.context.view.grown(-self.footprint.radius);
        self.first_legal(self.context.tuning.director.nearby, |_| {
            Some(shown.to_map((vec2(stream.unit(), stream.unit()) - 0.5) * shown.size))
        })
    }

    /// Anywhere unseen within a longer route, beyond the band if possible.
    pub(super) fn distant(&self, stream: &mut Stream) -> Result<Spot, Outcome> {
        let TickContext { astronaut, tuning, view, nav, whereabouts, .. } = self.context;
        let tuning = &tuning.director;
        let rooms = nav.space().map().rooms.iter().enumerate().filter(|&(id, _)| whereabouts.is_active(id));
        let boxes = rooms
            .map(|(_, room)| room.floor.bounds())
            .filter(|bounds| bounds.distance(astronaut.at) < tuning.distant_route);
        let boxes: Vec<_> = boxes.map(|bounds| (bounds, f64::from(bounds.size().x * bounds.size().y))).collect();
        self.first_legal(tuning.distant_route, |progress| {
            let bounds = stream.weighted(boxes.iter().copied())?;
            let at = bounds.min + vec2(stream.unit(), stream.unit()) * bounds.size();
            let depth = if progress <= 0.5 { tuning.band } else { HAIR };
            (!view.grown(tuning.margin + depth).contains(at)).then_some(at)
        })
    }
}

/// Where a signalled arrival is about to appear.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Marker {
    pub at: Vec2,
    pub left: Ticks,
}
