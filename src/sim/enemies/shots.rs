//! Enemies' shots. They go only where the body that fired them could.

use crate::geometry::{Ticks, Vec2, nearest_on_segment};
use crate::nav::{Footprint, Layer};
use crate::sim::output::PlayerHit;
use crate::sim::{Event, Harm, TickContext, TickOutput};
use crate::zone::Name;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EnemyShot {
    pub source: Name,
    pub at: Vec2,
    pub step: Vec2,
    pub left: Ticks,
    pub radius: f32,
    pub damage: f32,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_dynamic: bool,
}

pub(in crate::sim) fn run(context: &TickContext, shots: &mut Vec<EnemyShot>, output: &mut TickOutput) {
    let (space, astronaut, whereabouts) = (context.nav.space(), context.astronaut.at, context.whereabouts);
    shots.retain_mut(|shot| {
        let from = shot.at;
        shot.at += shot.step;
        shot.left = shot.left.saturating_sub(1);
        let is_touching = nearest_on_segment(from, shot.at, astronaut).distance(astronaut)
            <= shot.radius + context.tuning.astronaut.radius;
        let is_exposed = if shot.is_dynamic { whereabouts.is_dynamic() } else { !whereabouts.is_safe() };
        if is_touching && is_exposed && space.is_line_clear(from, astronaut) {
            output.hits.push(PlayerHit { source: shot.source.clone(), damage: shot.damage, from, by: Harm::Shot });
            return false;
        }
        let layer = if shot.is_dynamic { Layer::Crowd } else { Layer::Guard };
        let is_stopped = !space.can_sweep(Footprint { layer, radius: 0.0 }, from, shot.at);
        if is_stopped {
            output.events.push(Event::ShotStopped { at: from });
        }
        !is_stopped && shot.left > 0
    });
}
