//! Every enemy, as hecs entities kept in order of id.

use super::digest;
use super::routes::{Course, Distance};
use super::whereabouts::Whereabouts;
use crate::geometry::{TICKS_PER_SECOND, Ticks, Vec2};
use crate::nav::{Footprint, Layer, Space};
use crate::zone::{Name, Role};
use hecs::{Entity, EntityBuilder, Query, World};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// What every enemy has. Its stats are those it was born with, whatever the tuning says now.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Body {
    pub id: u32,
    /// `None` for a body from a save that had no roles.
    #[serde(default)]
    pub role: Option<Name>,
    pub at: Vec2,
    pub radius: f32,
    pub hp: f32,
    pub max_hp: f32,
    pub speed: f32,
    pub damage: f32,
    #[serde(default)]
    pub yields: bool,
    /// How far the last tick moved it.
    #[serde(default)]
    pub step: Vec2,
    #[serde(default, serialize_with = "digest::left_out")]
    pub heading: Vec2,
    /// The departure's tick.
    #[serde(default)]
    pub born_at: Ticks,
    #[serde(default, skip_serializing_if = "Option::is_none", serialize_with = "digest::left_out")]
    pub hit_at: Option<Ticks>,
    /// `None` when it heads straight for the astronaut.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) course: Option<Course>,
    #[serde(default, serialize_with = "digest::left_out")]
    pub(super) distance: Distance,
    #[serde(skip)]
    pub is_dynamic: bool,
    /// In the active area or, for a static enemy, in the astronaut's room. Only such a body acts or can be hurt.
    #[serde(skip)]
    pub is_engaged: bool,
}

impl Body {
    pub fn footprint(&self) -> Footprint {
        Footprint { layer: if self.is_dynamic { Layer::Crowd } else { Layer::Guard }, radius: self.radius }
    }

    /// The name under which its damage is counted.
    pub fn source(&self) -> Name {
        self.role.clone().unwrap_or_else(|| "enemy".into())
    }
}

/// A dynamic body: it counts toward the limits, and is removed when abandoned.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Roamer {
    /// Active Threat time spent unseen and distant.
    pub remote: Ticks,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub inbound: Option<Inbound>,
}

impl Roamer {
    pub fn is_on_its_way_in(&self) -> bool {
        self.inbound.as_ref().is_some_and(|inbound| !inbound.has_stalled())
    }
}

/// A distant arrival that has not yet come near.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Inbound {
    /// Since it last stalled.
    pub shortest_route: f32,
    /// How long its route has not shortened.
    pub stalled: Ticks,
}

impl Inbound {
    pub(super) fn has_stalled(&self) -> bool {
        /// Longer than the time between two measurements of a far route.
        const PATIENCE: Ticks = 2 * TICKS_PER_SECOND;
        self.stalled > PATIENCE
    }
}

/// The Entrance roles' combat response: it hurts on touch, and hits push and stun it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Contact {
    /// How far a hit pushes it.
    pub push: f32,
    pub cooldown: Ticks,
    pub push_step: Vec2,
    pub pushed: Ticks,
    pub push_rest: Ticks,
    pub stunned: Ticks,
}

impl Contact {
    pub fn is_reeling(&self) -> bool {
        self.pushed > 0 || self.stunned > 0
    }
}

/// The static rules' combat response: it warns before each attack, and hits only hurt it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fighter {
    pub stance: Stance,
    pub attacks_made: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stance {
    #[default]
    Asleep,
    /// It may attack again after `rest`.
    Chasing {
        rest: Ticks,
    },
    WindingUp {
        attack: Attack,
        aim: Vec2,
        left: Ticks,
        of: Ticks,
    },
    Charging {
        step: Vec2,
        left: Ticks,
    },
    Recovering {
        left: Ticks,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Attack {
    Swing,
    Charge,
    Volley,
}

/// One enemy with all its parts, as it is saved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Enemy {
    pub body: Body,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub roamer: Option<Roamer>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub contact: Option<Contact>,
    /// An enemy with no `contact` fights by the static rules, even if a save leaves this out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fighter: Option<Fighter>,
}

#[derive(Default)]
pub struct Bodies {
    world: World,
    /// By increasing id. hecs promises no order, so whatever depends on order goes by this.
    order: Vec<Entity>,
    last_id: u32,
}

impl Bodies {
    pub(super) fn spawn_dynamic(&mut self, name: &Name, role: &Role, at: Vec2, tick: Ticks, roamer: Roamer) -> u32 {
        let body = Body { is_engaged: true, ..self.newborn(name, role, at, tick) };
        let contact = Contact { push: role.push, ..Contact::default() };
        self.insert(Enemy { body, roamer: Some(roamer), contact: Some(contact), fighter: None });
        self.last_id
    }

    pub(super) fn spawn_static(&mut self, name: &Name, role: &Role, at: Vec2) {
        let body = self.newborn(name, role, at, 0);
        self.insert(Enemy { body, roamer: None, contact: None, fighter: None });
    }

    /// So that no two bodies of a departure share an id, in whatever zones.
    pub(super) fn number_after(&mut self, others: &Self) {
        self.last_id = self.last_id.max(others.last_id);
    }

    /// Returns those that are gone.
    pub(super) fn remove_dynamic(&mut self) -> Vec<Body> {
        let mut dynamic = Vec::new();
        self.update::<&Roamer>(|index, _| dynamic.push(index));
        self.remove(&dynamic)
    }

    fn newborn(&mut self, name: &Name, role: &Role, at: Vec2, tick: Ticks) -> Body {
        self.last_id = self.last_id.saturating_add(1);
        Body {
            id: self.last_id,
            role: Some(name.clone()),
            at,
            radius: role.radius,
            hp: role.hp,
            max_hp: role.hp,
            speed: role.speed,
            damage: role.damage,
            yields: role.yields,
            step: Vec2::ZERO,
            heading: Vec2::Y,
            born_at: tick,
            hit_at: None,
            course: None,
            distance: Distance::default(),
            is_dynamic: false,
            is_engaged: false,
        }
    }

    fn insert(&mut self, Enemy { body, roamer, contact, fighter }: Enemy) {
        let mut parts = EntityBuilder::new();
        parts.add(Body { is_dynamic: roamer.is_some(), ..body });
        if let Some(roamer) = roamer {
            parts.add(roamer);
        }
        match contact {
            Some(contact) => parts.add(contact),
            None => parts.add(fighter.unwrap_or_default()),
        };
        self.order.push(self.world.spawn(parts.build()));
    }

    /// Takes out the bodies at these indices in the order, which must be rising.
    pub(super) fn remove(&mut self, indices: &[usize]) -> Vec<Body> {
        let mut take = |&index: &usize| {
            let entity = self.order.remove(index);
            let body = self.world.query_one_mut::<&Body>(entity).ok().cloned();
            self.world.despawn(entity).ok().and(body)
        };
        let mut removed: Vec<Body> = indices.iter().rev().filter_map(&mut take).collect();
        removed.reverse();
        removed
    }

    /// Visits the enemies that have the parts `Q` in order of id, each with its index in that order.
    #[inline]
    pub(super) fn update<Q: Query>(&mut self, mut visit: impl FnMut(usize, Q::Item<'_>)) {
        let mut view = self.world.view_mut::<Q>();
        for (index, &entity) in self.order.iter().enumerate() {
            if let Some(parts) = view.get_mut(entity) {
                visit(index, parts);
            }
        }
    }

    pub(super) fn at_index<Q: Query>(&mut self, index: usize) -> Option<Q::Item<'_>> {
        self.world.query_one_mut::<Q>(self.order[index]).ok()
    }

    /// Visits every body in order of id.
    #[inline]
    pub fn each(&self, mut visit: impl FnMut(&Body)) {
        let view = self.world.view::<&Body>();
        self.order.iter().filter_map(|&entity| view.get(entity)).for_each(&mut visit);
    }

    /// As `each`, with whichever other parts the body has.
    pub fn each_with_parts(&self, mut visit: impl FnMut(&Body, Option<&Roamer>, Option<&Contact>, Option<&Fighter>)) {
        let view = self.world.view::<(&Body, Option<&Roamer>, Option<&Contact>, Option<&Fighter>)>();
        for (body, roamer, contact, fighter) in self.order.iter().filter_map(|&entity| view.get(entity)) {
            visit(body, roamer, contact, fighter);
        }
    }

    pub fn count(&self, is_counted: impl Fn(&Body) -> bool) -> u32 {
        self.world.query::<&Body>().iter().filter(|body| is_counted(body)).count() as u32
    }

    pub fn enemies(&self) -> Vec<Enemy> {
        let mut enemies = Vec::with_capacity(self.order.len());
        self.each_with_parts(|body, roamer, contact, fighter| {
            enemies.push(Enemy {
                body: body.clone(),
                roamer: roamer.cloned(),
                contact: contact.cloned(),
                fighter: fighter.cloned(),
            });
        });
        enemies
    }

    pub(super) fn engage(&mut self, space: &Space, whereabouts: &Whereabouts) {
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
}

#[derive(Serialize, Deserialize)]
struct Saved {
    last_id: u32,
    living: Vec<Enemy>,
}

impl From<Saved> for Bodies {
    fn from(Saved { last_id, mut living }: Saved) -> Self {
        living.sort_by_key(|enemy| enemy.body.id);
        let mut bodies =
            Self { last_id: last_id.max(living.last().map_or(0, |enemy| enemy.body.id)), ..Self::default() };
        living.into_iter().for_each(|enemy| bodies.insert(enemy));
        bodies
    }
}

impl Clone for Bodies {
    fn clone(&self) -> Self {
        Saved { last_id: self.last_id, living: self.enemies() }.into()
    }
}

impl Serialize for Bodies {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        Saved { last_id: self.last_id, living: self.enemies() }.serialize(to)
    }
}

impl<'de> Deserialize<'de> for Bodies {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Saved::deserialize(from).map(Self::from)
    }
}
