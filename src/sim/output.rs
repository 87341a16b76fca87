//! What a tick's systems hand on to those after them.

use super::Harm;
use super::{Body, Enemy, Event};
use crate::geometry::Vec2;
use crate::zone::Name;

#[derive(Default)]
pub(super) struct TickOutput {
    pub events: Vec<Event>,
    pub hits: Vec<PlayerHit>,
    /// Killed, or burst.
    pub dead: Vec<Enemy>,
}

/// An enemy's attack that reached the astronaut.
pub(super) struct PlayerHit {
    pub source: Name,
    pub damage: f32,
    pub from: Vec2,
    pub by: Harm,
}

impl TickOutput {
    pub fn hit(&mut self, body: &Body, damage: f32, by: Harm) {
        self.hits.push(PlayerHit { source: body.source(), damage, from: body.at, by });
    }
}
