use super::{Astronaut, Body, Bonuses, Whereabouts};
use crate::geometry::{Frame, Ticks};
use crate::nav::Nav;
use crate::zone::Tuning;

/// What systems read but do not change.
pub(super) struct TickContext<'a> {
    pub tuning: &'a Tuning,
    pub nav: &'a Nav,
    pub whereabouts: &'a Whereabouts,
    pub astronaut: Astronaut,
    pub bonuses: Bonuses,
    pub view: Frame,
    pub tick: Ticks,
    /// False in a departure from before Threat, whose static enemies stand in dynamic rooms too.
    pub has_clock: bool,
}

impl<'a> TickContext<'a> {
    pub fn new(state: &super::State, tuning: &'a Tuning, nav: &'a Nav, whereabouts: &'a Whereabouts) -> Self {
        Self {
            tuning,
            nav,
            whereabouts,
            astronaut: state.departure.astronaut.clone(),
            bonuses: state.departure.inventory.bonuses(tuning),
            view: state.departure.camera.view(&tuning.camera),
            tick: state.departure.tick,
            has_clock: state.visit.director.is_some(),
        }
    }

    /// Whether the body's footprint is within `gap` of the astronaut's, with no wall between.
    #[inline]
    pub fn is_within_reach(&self, body: &Body, gap: f32) -> bool {
        let reach = body.radius + self.tuning.astronaut.radius + gap;
        body.at.distance_squared(self.astronaut.at) <= reach * reach
            && self.nav.space().is_line_clear(body.at, self.astronaut.at)
    }
}
