//! Every enemy of one zone, as hecs entities that are visited in order of id.

use super::fighter::Swing;
use super::{Body, Contact, Enemy, Passing, Roamer};
use crate::geometry::{Ticks, Vec2};
use crate::nav::Space;
use crate::sim::Whereabouts;
use crate::zone::{Name, Role, Tuning};
use hecs::{Entity, Query, World};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Default)]
pub struct Bodies {
    world: World,
    /// By increasing id. hecs promises no order, so whatever depends on order goes by this.
    order: Vec<Entity>,
    last_id: u32,
    /// The first release's static enemies took their attacks from the tuning, and its saves do not hold them.
    lacks_behaviours: bool,
}

/// What a new body is, beyond its role.
pub(in crate::sim) enum Kind {
    Static,
    Pursuer(Roamer),
    Passing(Passing),
}

impl Bodies {
    /// Returns its id.
    pub(in crate::sim) fn spawn(&mut self, name: &Name, role: &Role, at: Vec2, tick: Ticks, kind: Kind) -> u32 {
        self.last_id = self.last_id.saturating_add(1);
        let enemy = Enemy::bare(Body::born(self.last_id, name, role, at, tick)).with_behaviours_of(role);
        let contact = Some(Contact { push: role.push, ..Contact::default() });
        self.insert(match kind {
            Kind::Static => enemy,
            Kind::Pursuer(roamer) => Enemy { roamer: Some(roamer), contact, ..enemy },
            // It never turns to the astronaut.
            Kind::Passing(passing) => {
                let (roamer, passing) = (Some(Roamer::default()), Some(passing));
                Enemy { roamer, contact, passing, charge: None, keep_away: None, ..enemy }
            }
        });
        self.last_id
    }

    /// An enemy with no `contact` fights by the static rules, and swings if it has no other attack.
    fn insert(&mut self, mut enemy: Enemy) {
        (enemy.body.is_dynamic, enemy.body.is_passing) = (enemy.roamer.is_some(), enemy.passing.is_some());
        let swings = enemy.contact.is_none() && !enemy.has_attacks();
        if swings || enemy.has_attacks() {
            enemy.fighter.get_or_insert_default();
        }
        let mut parts = enemy.into_builder();
        if swings {
            parts.add(Swing);
        }
        self.order.push(self.world.spawn(parts.build()));
    }

    /// So that no two bodies of a departure share an id, in whatever zones.
    pub(in crate::sim) fn number_after(&mut self, others: &Self) {
        self.last_id = self.last_id.max(others.last_id);
    }

    pub(in crate::sim) fn adopt_behaviours(&mut self, tuning: &Tuning) {
        if self.lacks_behaviours {
            let adopt = |enemy: Enemy| match enemy.body.role.as_ref().and_then(|role| tuning.roles.get(role)) {
                Some(role) if enemy.contact.is_none() => enemy.with_behaviours_of(role),
                _ => enemy,
            };
            let living = self.enemies().into_iter().map(adopt).collect();
            *self = Saved { last_id: self.last_id, living, lacks_behaviours: false }.into();
        }
    }

    /// Takes out the bodies at these indices in the order, which must be rising.
    pub(in crate::sim) fn remove(&mut self, indices: &[usize]) -> Vec<Enemy> {
        let mut take = |&index: &usize| {
            let entity = self.order.remove(index);
            let enemy = self.world.entity(entity).ok().and_then(Enemy::of);
            self.world.despawn(entity).ok().and(enemy)
        };
        let mut removed: Vec<Enemy> = indices.iter().rev().filter_map(&mut take).collect();
        removed.reverse();
        removed
    }

    pub(in crate::sim) fn remove_where(&mut self, is_gone: impl Fn(&Body) -> bool) -> Vec<Enemy> {
        let mut indices = Vec::new();
        self.update::<&Body>(|index, body| indices.extend(is_gone(body).then_some(index)));
        self.remove(&indices)
    }

    /// Visits the enemies that have the parts `Q` in order of id, each with its index in that order.
    #[inline]
    pub(in crate::sim) fn update<Q: Query>(&mut self, mut visit: impl FnMut(usize, Q::Item<'_>)) {
        let mut view = self.world.view_mut::<Q>();
        for (index, &entity) in self.order.iter().enumerate() {
            if let Some(parts) = view.get_mut(entity) {
                visit(index, parts);
            }
        }
    }

    /// For a behaviour's system: the engaged bodies that have the parts `Q`, in order of id. The rest cost it nothing.
    pub(super) fn engaged<Q: Query>(&mut self) -> Vec<(&mut Body, Q::Item<'_>)> {
        let with_parts = self.world.query_mut::<(&mut Body, Q)>().into_iter();
        let mut engaged: Vec<_> = with_parts.filter(|(body, _)| body.is_engaged).collect();
        engaged.sort_unstable_by_key(|(body, _)| body.id);
        engaged
    }

    pub(in crate::sim) fn at_index<Q: Query>(&mut self, index: usize) -> Option<Q::Item<'_>> {
        self.world.query_one_mut::<Q>(self.order[index]).ok()
    }

    /// Visits every body in order of id.
    #[inline]
    pub fn each(&self, mut visit: impl FnMut(&Body)) {
        self.each_with::<()>(|body, ()| visit(body));
    }

    /// As `each`, for those that have the parts `Q`.
    #[inline]
    pub fn each_with<Q: Query>(&self, mut visit: impl FnMut(&Body, Q::Item<'_>)) {
        let mut view = self.world.view::<(&Body, Q)>();
        for &entity in &self.order {
            if let Some((body, parts)) = view.get_mut(entity) {
                visit(body, parts);
            }
        }
    }

    pub fn count(&self, is_counted: impl Fn(&Body) -> bool) -> u32 {
        self.world.query::<&Body>().iter().filter(|body| is_counted(body)).count() as u32
    }

    pub fn enemies(&self) -> Vec<Enemy> {
        self.order.iter().filter_map(|&entity| Enemy::of(self.world.entity(entity).ok()?)).collect()
    }

    pub(in crate::sim) fn engage(&mut self, space: &Space, whereabouts: &Whereabouts) {
        self.update::<&mut Body>(|_, body| {
            let room = space.room_near(body.at).filter(|_| !whereabouts.is_safe());
            body.is_engaged =
                room.is_some_and(
                    |room| if body.is_dynamic { whereabouts.is_active(room) } else { room == whereabouts.room },
                );
            if !body.is_engaged {
                body.step = Vec2::ZERO;
            }
        });
    }

    fn saved(&self) -> Saved {
        Saved { last_id: self.last_id, living: self.enemies(), lacks_behaviours: self.lacks_behaviours }
    }
}

#[derive(Serialize, Deserialize)]
struct Saved {
    last_id: u32,
    living: Vec<Enemy>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    lacks_behaviours: bool,
}

impl From<Saved> for Bodies {
    fn from(Saved { last_id, mut living, lacks_behaviours }: Saved) -> Self {
        living.sort_by_key(|enemy| enemy.body.id);
        let last_id = last_id.max(living.last().map_or(0, |enemy| enemy.body.id));
        let mut bodies = Self { last_id, lacks_behaviours, ..Self::default() };
        living.into_iter().for_each(|enemy| bodies.insert(enemy));
        bodies
    }
}

impl Clone for Bodies {
    fn clone(&self) -> Self {
        self.saved().into()
    }
}

impl Serialize for Bodies {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.saved().serialize(to)
    }
}

impl<'de> Deserialize<'de> for Bodies {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Saved::deserialize(from).map(Self::from)
    }
}
