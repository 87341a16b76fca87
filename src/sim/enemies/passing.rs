//! A rush's member crosses where the astronaut stood at its birth, goes on the same way, and is gone once unseen.

use super::body::Urge;
use super::body::{Passing, Stage};
use super::movement::HEADLONG;
use super::{Bodies, Body, way_out};
use crate::geometry::{Ticks, Vec2};
use crate::nav::Router;
use crate::sim::{Event, TickContext, TickOutput};

/// How often it looks at its way. Members take turns, so that no one tick has all their searches.
const LOOK_EVERY: Ticks = 12;
/// And how often it searches again for a way out, since the view moves.
const LOOK_FOR_EXIT_EVERY: Ticks = 5 * LOOK_EVERY;
/// Places further along its lane that it tries to get round to, when the lane is blocked.
const ONWARD: [f32; 4] = [3.0, 5.0, 8.0, 12.0];

impl Passing {
    pub(in crate::sim) fn new(from: Vec2, heading: Vec2, center: Vec2) -> Self {
        let mark = from + heading * (center - from).dot(heading);
        Self { heading, center, mark, stage: Stage::Coming, path: Vec::new() }
    }

    fn look_ahead(&mut self, body: &Body, turn: Ticks, context: &TickContext) {
        let router = context.nav.router(body.footprint());
        while let [.., after, _] = self.path[..]
            && router.can_sweep(body.at, after)
        {
            self.path.pop();
        }
        // Round a corner it may be a hair short of a clear line, and slide on all the same.
        let is_moving = body.step.length() > 0.5 * body.stride();
        let is_on_course = match (self.path.last(), self.stage) {
            (_, Stage::Leaving) if turn.is_multiple_of(LOOK_FOR_EXIT_EVERY) => false,
            (Some(&next), _) => is_moving || router.can_sweep(body.at, next),
            (None, Stage::Coming) => router.can_sweep(body.at, self.mark),
            (None, Stage::Past) => {
                router.can_sweep(body.at, body.at + self.heading * (1.0 + 1.5 * LOOK_EVERY as f32 * body.stride()))
            }
            (None, Stage::Leaving) => !is_moving,
        };
        if !is_on_course {
            self.path = self.way_on(body, router).unwrap_or_else(|| {
                self.stage = Stage::Leaving;
                way_out::shortest(context, router, body.at)
            });
            self.path.reverse();
        }
    }

    /// Round whatever is in the way, unless that is far longer than going straight.
    fn way_on(&mut self, body: &Body, router: Router) -> Option<Vec<Vec2>> {
        let way_to = |goal: Vec2, stretch: f32| {
            let goal = fit_near(router, goal, self.heading)?;
            Some(router.route(body.at, goal, stretch * body.at.distance(goal) + 4.0)?.points)
        };
        match self.stage {
            Stage::Coming => {
                let way = way_to(self.mark, 1.3).or_else(|| way_to(self.center, 4.0))?;
                self.mark = *way.last()?;
                Some(way)
            }
            Stage::Past => ONWARD.into_iter().find_map(|distance| way_to(body.at + self.heading * distance, 1.3)),
            Stage::Leaving => None,
        }
    }

    fn walk(&mut self, body: &Body) -> Vec2 {
        if self.path.last().is_some_and(|&next| next.distance(body.at) < body.radius.max(body.stride())) {
            self.path.pop();
        }
        let is_abreast = (body.at - self.mark).dot(self.heading) >= 0.0 && body.at.distance(self.mark) < 2.0;
        if self.stage == Stage::Coming
            && self.path.len() <= 1
            && (is_abreast || body.at.distance(self.mark) < 1.5 * body.radius.max(body.stride()))
        {
            (self.stage, self.path) = (Stage::Past, Vec::new());
        }
        let way = match (self.path.last(), self.stage) {
            (Some(&next), _) => next - body.at,
            (None, Stage::Coming) => self.mark - body.at,
            (None, Stage::Past) => self.heading,
            (None, Stage::Leaving) => Vec2::ZERO,
        };
        way.normalize_or_zero() * body.stride()
    }
}

/// The place itself, or one a step or two to the side or beyond where the body fits.
fn fit_near(router: Router, goal: Vec2, heading: Vec2) -> Option<Vec2> {
    const OFFSETS: [(f32, f32); 9] = [
        (0.0, 0.0),
        (0.0, 0.7),
        (0.0, -0.7),
        (-0.7, 0.0),
        (0.7, 0.0),
        (0.0, 1.5),
        (0.0, -1.5),
        (-1.5, 0.0),
        (1.5, 0.0),
    ];
    let mut places = OFFSETS.into_iter().map(|offset| goal + heading.rotate(offset.into()));
    places.find(|&at| router.space().fits(router.footprint(), at))
}

pub(in crate::sim) fn run(context: &TickContext, bodies: &mut Bodies, output: &mut TickOutput) {
    let (seen, mut gone) = (context.view.grown(context.tuning.director.margin), Vec::new());
    for (body, passing) in bodies.engaged::<&mut Passing>() {
        let turn = context.tick.wrapping_add(body.id);
        if passing.stage != Stage::Coming && !seen.contains(body.at) {
            gone.push(body.id);
        } else if turn.is_multiple_of(LOOK_EVERY) {
            passing.look_ahead(body, turn, context);
        }
        let to_go = (passing.center - body.at).dot(passing.heading);
        body.urge = Some(Urge { step: passing.walk(body), rank: 2.0 * HEADLONG + to_go });
    }
    if !gone.is_empty() {
        bodies.remove_where(|body| gone.contains(&body.id));
        output.events.extend(gone.into_iter().map(|id| Event::Left { id }));
    }
}
