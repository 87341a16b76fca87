//! Each body's route to the astronaut. `count` says exactly who is nearby, for the director. `steering` says which
//! way to walk, and may lag. They share a goal for each footprint, and nothing else.

mod count;
mod goal;
mod memory;
mod steering;

pub(super) use memory::{Course, Distance};

use super::TickContext;
use super::enemies::{Bodies, Body};
use crate::geometry::Vec2;
use crate::nav::Footprint;
use goal::RouteGoal;
use serde::{Deserialize, Serialize};
use std::hint::select_unpredictable;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Routes {
    goals: Vec<RouteGoal>,
}

impl Routes {
    pub fn footprints(&self) -> impl Iterator<Item = Footprint> {
        self.goals.iter().map(|goal| goal.footprint)
    }

    /// Makes sure that there is a goal for each of these footprints. Returns whether there already was.
    pub(super) fn ensure_footprints(&mut self, footprints: &[Footprint]) -> bool {
        let before = self.goals.len();
        for &footprint in footprints {
            if !self.footprints().any(|served| served == footprint) {
                self.goals.push(RouteGoal::new(footprint));
            }
        }
        self.goals.len() == before
    }

    /// Works out what is not saved.
    pub(super) fn rebuild(&mut self, context: &TickContext) {
        for goal in &mut self.goals {
            goal.find_spots(context);
        }
    }

    /// Throws away every known length, after a door or a chest has changed the routes.
    pub(super) fn forget(&mut self, context: &TickContext, bodies: &mut Bodies) {
        bodies.update::<&mut Body>(|_, body| body.distance.forget());
        for goal in &mut self.goals {
            goal.find_spots(context);
            goal.drop_anchor(context);
        }
    }

    /// Follows the astronaut's step, and lets the bodies whose turn it is look at their routes again.
    pub(super) fn follow(&mut self, context: &TickContext, bodies: &mut Bodies) {
        let shifts: Vec<f32> = self.goals.iter_mut().map(|goal| goal.follow(context)).collect();
        bodies.update::<&mut Body>(|_, body| {
            if body.is_engaged {
                let index = self.index_of(body.footprint());
                body.distance.loosen(shifts[index]);
                if !body.is_passing {
                    steering::rethink_if_due(context, &self.goals[index], body);
                }
            }
        });
    }

    /// The point that a body should head for, and about how far it has to go.
    #[inline]
    pub(in crate::sim) fn aim(&self, context: &TickContext, body: &Body) -> (Vec2, f32) {
        match &body.course {
            Some(course) => course.aim(body.at, body.radius),
            None => steering::straight_for(context, self.goal(body.footprint()), body),
        }
    }

    #[inline]
    pub(super) fn goal(&self, footprint: Footprint) -> &RouteGoal {
        &self.goals[self.index_of(footprint)]
    }

    #[inline]
    fn index_of(&self, footprint: Footprint) -> usize {
        // Roles come in no order, so a search that stopped at the match would mispredict for most bodies.
        let matches =
            self.footprints().map(|served| (served.layer == footprint.layer) & (served.radius == footprint.radius));
        matches.enumerate().fold(usize::MAX, |found, (index, is_it)| select_unpredictable(is_it, index, found))
    }
}
