//! The bodies that weapons can hurt in this tick, and the hits that they take.

use crate::geometry::{Ticks, Vec2};
use crate::sim::{Bodies, Body, Contact, Event, Fighter, TickContext, TickOutput};
use crate::zone::{Item, Name};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy)]
pub(super) struct Target {
    pub id: u32,
    pub at: Vec2,
    pub step: Vec2,
    pub radius: f32,
    /// What is left after this tick's hits so far.
    pub hp: f32,
    body_index: usize,
}

/// What a hit does to a body.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct HitEffect {
    pub damage: f32,
    /// Multiplies the role's push.
    pub push: f32,
    pub stun: Ticks,
}

impl From<&Item> for HitEffect {
    fn from(weapon: &Item) -> Self {
        Self { damage: weapon.damage, push: weapon.push, stun: weapon.stun }
    }
}

#[derive(Clone, Default)]
pub(super) struct Targets {
    /// In order of id.
    pub all: Vec<Target>,
    hits: Vec<(usize, HitEffect, Vec2)>,
    /// Each with the weapon whose hit was the lethal one.
    dead: Vec<(usize, Name)>,
}

impl Targets {
    pub fn gather(&mut self, bodies: &mut Bodies) {
        self.all.clear();
        bodies.update::<&Body>(|body_index, body| {
            if body.is_engaged {
                self.all.push(Target {
                    id: body.id,
                    at: body.at,
                    step: body.step,
                    radius: body.radius,
                    hp: body.hp,
                    body_index,
                });
            }
        });
    }

    /// The living targets whose footprints come within `reach` of a point, by index.
    pub fn within(&self, center: Vec2, reach: f32) -> impl Iterator<Item = (usize, &Target)> {
        self.all.iter().enumerate().filter(move |(_, target)| {
            let reach = reach + target.radius;
            target.at.distance_squared(center) <= reach * reach && target.hp > 0.0
        })
    }

    pub fn hit(&mut self, index: usize, weapon: &Name, effect: HitEffect, heading: Vec2) {
        let target = &mut self.all[index];
        if target.hp > 0.0 && target.hp <= effect.damage {
            self.dead.push((target.body_index, weapon.clone()));
        }
        target.hp -= effect.damage;
        self.hits.push((index, effect, heading));
    }

    /// Returns how many bodies died.
    pub fn apply_hits(&mut self, context: &TickContext, bodies: &mut Bodies, output: &mut TickOutput) -> u32 {
        if self.hits.is_empty() {
            return 0;
        }
        for (index, effect, heading) in self.hits.drain(..) {
            let Target { body_index, hp, .. } = self.all[index];
            let parts = bodies.at_index::<(&mut Body, Option<&mut Contact>, Option<&mut Fighter>)>(body_index);
            let Some((body, contact, fighter)) = parts else { continue };
            (body.hp, body.hit_at) = (hp, Some(context.tick));
            output.events.push(Event::Hit { at: body.at, damage: effect.damage, heading });
            let Some(contact) = contact else { continue };
            contact.stunned = contact.stunned.max(effect.stun);
            if contact.push_rest == 0 && contact.push * effect.push > 0.0 {
                contact.push_by(heading * contact.push * effect.push, &context.tuning.combat);
            }
            if let Some(fighter) = fighter.filter(|_| contact.is_reeling()) {
                fighter.break_off();
            }
        }
        self.dead.sort_by_key(|&(index, _)| index);
        let (indices, weapons): (Vec<usize>, Vec<Name>) = self.dead.drain(..).unzip();
        for (enemy, weapon) in bodies.remove(&indices).into_iter().zip(weapons) {
            output.events.push(Event::Killed { body: enemy.body.clone(), weapon });
            output.dead.push(enemy);
        }
        indices.len() as u32
    }
}
