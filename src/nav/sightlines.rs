use super::space::sweep;
use super::{Footprint, Space};
use crate::geometry::{Capsule, Vec2};

/// Many sweeps from one place. The wall that stopped one usually stops the next, so it is tried first.
pub(super) struct Sightlines<'a> {
    space: &'a Space,
    stops: u8,
    radius: f32,
    last_in_the_way: Option<&'a Capsule>,
}

impl<'a> Sightlines<'a> {
    pub fn new(space: &'a Space, footprint: Footprint) -> Self {
        Self { space, stops: footprint.layer.now(), radius: footprint.radius, last_in_the_way: None }
    }

    /// As if every usable door were open and no chest there.
    pub fn past_the_map(space: &'a Space, footprint: Footprint) -> Self {
        Self { stops: footprint.layer.always(), ..Self::new(space, footprint) }
    }

    pub fn is_clear(&mut self, from: Vec2, to: Vec2) -> bool {
        let sweep = sweep(from, to, self.radius);
        if self.last_in_the_way.is_some_and(|solid| sweep.hits(solid)) {
            return false;
        }
        let in_the_way = self.space.in_the_way(self.stops, from, to, &sweep);
        self.last_in_the_way = in_the_way.or(self.last_in_the_way);
        in_the_way.is_none()
    }
}
