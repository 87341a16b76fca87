//! What must hold of the bodies that come by a rush or a split.

use super::plain::{self, HAIR, Solids};
use super::watch::Place;
use super::{Game, rushes};
use std::collections::BTreeMap;
use threat::geometry::{TICK_SECONDS, Ticks, Vec2};
use threat::sim::*;

/// Several times the width of the view. A passing body that has had time to walk so far is not leaving.
const LONGEST_WALK: f32 = 150.0;

/// Returns how many it checked.
pub fn check_births(game: &Game, events: &[Event], start: Vec2, [_, crowd, guards]: &[Solids; 3]) -> usize {
    let members: Vec<Newborn> = rushes(events).into_iter().flat_map(|rush| rush.bodies).collect();
    members.iter().for_each(|member| check_member(game, member, start, crowd));
    let children = pick!(events, Event::Split { bodies, .. } => bodies.clone()).concat();
    for child in &children {
        let solids = if game.body(child.id).is_dynamic { crowd } else { guards };
        assert!(solids.fits(child.at, child.radius), "{child:?} is in something, {}", Place(game));
    }
    if members.iter().chain(&children).any(|born| game.body(born.id).is_dynamic) {
        let living = game.crowd().iter().filter(|body| body.is_engaged).count();
        assert!(living <= game.tuning().director.cap as usize, "{living} is over the cap, {}", Place(game));
    }
    members.len() + children.len()
}

fn check_member(game: &Game, member: &Newborn, start: Vec2, solids: &Solids) {
    let (tuning, place) = (&game.tuning().director, format!("{member:?}, {}", Place(game)));
    assert!(plain::beyond_view(&game.view(), tuning.margin, member.at) > 0.0, "seen: {place}");
    assert!(member.at.distance(start).min(member.at.distance(game.at())) >= tuning.min_distance, "too close: {place}");
    for other in game.bodies().iter().filter(|other| other.id < member.id) {
        assert!(other.at.distance(member.at) >= other.radius + member.radius - HAIR, "on body {}: {place}", other.id);
    }
    let points = game.route_of(&game.body(member.id)).unwrap_or_else(|| panic!("no route: {place}")).points;
    let length = solids.walk(member.at, &points, member.radius).unwrap_or_else(|| panic!("not clear: {place}"));
    assert!(length <= tuning.nearby + 0.01, "{length} m of route: {place}");
}

/// How far each passing body could have walked by now.
#[derive(Default)]
pub struct Passers(BTreeMap<u32, f32>);

impl Passers {
    pub fn check(&mut self, game: &Game, ticks_since: Ticks) {
        for body in game.crowd().iter().filter(|body| body.is_passing && body.is_engaged) {
            let walked = self.0.entry(body.id).or_default();
            *walked += body.speed * TICK_SECONDS * ticks_since as f32;
            assert!(*walked < LONGEST_WALK, "{:?} never leaves, {}", game.enemy(body.id), Place(game));
        }
    }
}
