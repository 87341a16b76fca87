//! For bots, logs and the window, which only look.

use super::*;
use crate::geometry::{Frame, Vec2};
use crate::nav::{Nav, Route};
use crate::zone::{Charge, Door, Tuning, Volley, Zone, ZoneSet};
use std::sync::Arc;

impl Sim {
    pub fn zones(&self) -> &Arc<ZoneSet> {
        &self.zones
    }

    /// The one that the astronaut is in. All that follows is about it.
    pub fn zone(&self) -> &Arc<Zone> {
        &self.zone
    }

    pub fn tuning(&self) -> &Tuning {
        &self.zone.tuning
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    /// Of the static enemies in the astronaut's room that have a charge or a volley, the one born with most health.
    pub fn boss(&self) -> Option<Body> {
        let mut boss = None::<Body>;
        self.bodies().each_with::<hecs::Or<&Charge, &Volley>>(|body, _| {
            if body.is_engaged && !body.is_dynamic && boss.as_ref().is_none_or(|boss| body.max_hp > boss.max_hp) {
                boss = Some(body.clone());
            }
        });
        boss
    }

    pub fn astronaut(&self) -> &Astronaut {
        &self.state.departure.astronaut
    }

    pub fn inventory(&self) -> &Inventory {
        &self.state.departure.inventory
    }

    pub fn bodies(&self) -> &Bodies {
        &self.state.visit.bodies
    }

    pub fn loot(&self) -> &Loot {
        &self.state.visit.loot
    }

    pub fn nav(&self) -> &Nav {
        &self.nav
    }

    pub fn whereabouts(&self) -> &Whereabouts {
        &self.whereabouts
    }

    pub fn view(&self) -> Frame {
        self.state.departure.camera.view(&self.zone.tuning.camera)
    }

    pub fn prospect(&self) -> Prospect<'_> {
        Prospect::new(&self.state, &self.zone)
    }

    /// Why a door of the astronaut's room would not open for them.
    pub fn barrier(&self, door: &Door) -> Option<Barrier> {
        self.prospect().barrier(door, self.whereabouts.room)
    }

    pub fn shown_grade(&self, chest: &Chest) -> Rarity {
        self.state.departure.rewards.deck.shown_grade(chest.rarity(), self.tuning())
    }

    /// The waves that have been announced and are not yet born.
    pub fn coming_rushes(&self) -> impl Iterator<Item = (&Wave, Vec2)> {
        self.state.visit.director.iter().flat_map(|director| director.rushes.coming())
    }

    /// What E could work on, with where each is. It takes the first.
    pub fn in_reach(&self) -> Vec<(Interaction, Vec2)> {
        interaction::in_reach(&self.state, self.whereabouts.room, self.nav.space(), &self.zone.tuning)
    }

    pub fn census(&self) -> Census {
        let Visit { director, routes, bodies, .. } = &self.state.visit;
        director.as_ref().map(|director| director.census(&self.context(), routes, bodies)).unwrap_or_default()
    }

    /// A fresh A* search to the astronaut from where a body stands, with no bound.
    pub fn route_of(&self, body: &Body) -> Option<Route> {
        self.state.visit.routes.goal(body.footprint()).route(&self.context(), body.at, f32::MAX)
    }

    /// For each point, the route's length if a birth there would be legal were it unseen, or else why not.
    pub fn judge_births(&self, points: impl Iterator<Item = Vec2>) -> Vec<Result<f32, Outcome>> {
        let context = self.context();
        let search = director::SpawnSearch::new(&context, &self.state.visit.routes, self.bodies(), &[]);
        points.map(|at| search.judge(at, self.zone.tuning.director.nearby).map(|spot| spot.route)).collect()
    }

    /// How many of this many offscreen placements would fail, were the camera at this angle.
    pub fn failed_placements(&self, angle: f32, tries: u32) -> usize {
        let view = self.view();
        let context = TickContext { view: Frame::new(view.center, view.size, angle), ..self.context() };
        let search = director::SpawnSearch::new(&context, &self.state.visit.routes, self.bodies(), &[]);
        let mut stream = Stream::new(self.state.profile.seed, 0, Purpose::Position);
        (0..tries).filter(|_| search.offscreen(&mut stream).is_err()).count()
    }

    pub(super) fn context(&self) -> TickContext<'_> {
        TickContext::new(&self.state, &self.zone.tuning, &self.nav, &self.whereabouts)
    }
}
