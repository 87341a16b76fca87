//! Removes bodies that have been left behind.

use crate::sim::enemies::{Bodies, Body, Contact, Fighter, Roamer};
use crate::sim::routes::Routes;
use crate::sim::{Combat, Event, TickContext};

pub(super) fn remove_abandoned(
    context: &TickContext,
    routes: &Routes,
    combat: &Combat,
    bodies: &mut Bodies,
    events: &mut Vec<Event>,
) {
    let tuning = &context.tuning.director;
    let seen = context.view.grown(tuning.margin);
    let mut abandoned = Vec::new();
    bodies.update::<(&mut Body, &mut Roamer, Option<&Contact>, Option<&Fighter>)>(
        |index, (body, roamer, contact, fighter)| {
            if !body.is_engaged {
                return;
            }
            let is_seen = seen.contains(body.at);
            let mut is_nearby = body.distance.is_surely_within(tuning.nearby);
            if !(is_seen | is_nearby) || roamer.inbound.is_some() {
                (is_nearby, body.distance) = routes.seems_nearby(context, body);
                follow_inbound(roamer, is_nearby, || routes.aim(context, body).1);
            }
            let is_fighting = || {
                contact.is_some_and(|contact| contact.is_reeling() || contact.cooldown > 0)
                    || fighter.is_some_and(Fighter::is_attacking)
                    || combat.is_aimed_at(body.id)
            };
            if is_seen | is_nearby || is_fighting() {
                roamer.remote = 0;
            } else if !roamer.is_on_its_way_in() {
                roamer.remote = roamer.remote.saturating_add(1);
                if roamer.remote >= tuning.removal {
                    abandoned.push(index);
                }
            }
        },
    );
    for Body { id, is_passing, .. } in bodies.remove(&abandoned).into_iter().map(|enemy| enemy.body) {
        events.push(if is_passing { Event::Left { id } } else { Event::Removed { id } });
    }
}

fn follow_inbound(roamer: &mut Roamer, is_nearby: bool, route: impl FnOnce() -> f32) {
    let Some(inbound) = &mut roamer.inbound else { return };
    let route = route();
    if route < inbound.shortest_route {
        (inbound.shortest_route, inbound.stalled) = (route, 0);
    } else {
        inbound.stalled = inbound.stalled.saturating_add(1);
    }
    if is_nearby {
        roamer.inbound = None;
    } else if inbound.has_stalled() {
        // The astronaut may have run off. It is on its way again as soon as it gains on them.
        inbound.shortest_route = inbound.shortest_route.max(route);
    }
}
