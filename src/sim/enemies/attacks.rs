//! What all attacks share: a warning first, one at a time, and each in its turn.
//!
//! An attack's own system calls `Fighter::offer` while it could start, and strikes when `Fighter::strikes` says to.

use super::{Bodies, Contact};
use super::{Fighter, Stance};
use crate::geometry::Vec2;
use crate::sim::{Event, TickContext, TickOutput};

/// Runs after every attack's own system.
pub(in crate::sim) fn run(context: &TickContext, bodies: &mut Bodies, output: &mut TickOutput) {
    for (body, (fighter, contact)) in bodies.engaged::<(&mut Fighter, Option<&Contact>)>() {
        fighter.stance = fighter.next.take().unwrap_or(fighter.stance.a_tick_later());
        if !fighter.offers.is_empty() && !contact.is_some_and(Contact::is_reeling) {
            let (attack, time) = fighter.offers[fighter.attacks_made as usize % fighter.offers.len()];
            let aim = (context.astronaut.at - body.at).try_normalize().unwrap_or(Vec2::X);
            fighter.stance = Stance::WindingUp { attack, aim, left: time, of: time };
            fighter.attacks_made = fighter.attacks_made.wrapping_add(1);
            output.events.push(Event::Warned(attack));
        }
        fighter.offers.clear();
    }
}
