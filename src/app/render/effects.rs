//! What events look like. None of this is saved, and none of it reaches the rules.

use super::batch::Batch;
use super::font::Style;
use super::lens::Lens;
use super::sprites::{self, Look, Sprite};
use super::things::{CHEST_LIGHT, door_color};
use super::tint::Tint;
use super::warnings::DANGER;
use crate::app::settings::Settings;
use crate::geometry::{Vec2, direction, vec2};
use crate::sim::{Attack, Body, Event, Sim};
use crate::zone::{ItemKind, Tuning};
use macroquad::rand::gen_range;
use std::collections::VecDeque;

const MOST_PARTICLES: usize = 220;
const MOST_REMAINS: usize = 70;
const MOST_NUMBERS: usize = 16;
const NUMBER_SECONDS: f32 = 0.55;
const RECOIL_SECONDS: f32 = 0.12;
/// Well inside the camera's margin.
const LARGEST_SHAKE: f32 = 0.22;

#[derive(Clone, Copy)]
struct Particle {
    sprite: Sprite,
    at: Vec2,
    velocity: Vec2,
    axis: Vec2,
    size: Vec2,
    /// Its size at the end, as a multiple of that at the start.
    growth: f32,
    tint: Tint,
    is_recolored: bool,
    age: f32,
    life: f32,
}

impl Particle {
    fn new(sprite: Sprite, at: Vec2, size: f32, tint: Tint, life: f32) -> Self {
        Self {
            sprite,
            at,
            velocity: Vec2::ZERO,
            axis: Vec2::X,
            size: Vec2::splat(size),
            growth: 1.0,
            tint,
            is_recolored: false,
            age: 0.0,
            life,
        }
    }

    fn growing(self, growth: f32) -> Self {
        Self { growth, ..self }
    }

    fn draw(&self, batch: &mut Batch, opacity: f32) {
        let left = 1.0 - self.age / self.life;
        let size = self.size * (self.growth + (1.0 - self.growth) * left * left);
        batch.turned(self.sprite, self.at, size, self.axis, self.tint.faded(opacity.min(1.0)));
        if self.is_recolored {
            batch.recolor_last();
        }
    }
}

struct Number {
    text: String,
    total: f32,
    at: Vec2,
    age: f32,
}

#[derive(Default)]
pub struct Effects {
    particles: VecDeque<Particle>,
    /// Corpses and stains.
    remains: VecDeque<Particle>,
    numbers: VecDeque<Number>,
    /// For each mount, where it last fired and how long ago.
    aims: Vec<(Vec2, f32)>,
    /// The astronaut's, eased.
    pub(super) facing: Vec2,
    pub(super) shows_flashes: bool,
    shake: f32,
    /// 1 when the astronaut has just been hurt, fading to 0.
    pub hurt: f32,
}

fn any_direction() -> Vec2 {
    direction(gen_range(0.0, 360.0))
}

fn push_bounded<T>(queue: &mut VecDeque<T>, most: usize, item: T) {
    if queue.len() >= most {
        queue.pop_front();
    }
    queue.push_back(item);
}

impl Effects {
    pub fn observe(&mut self, event: &Event, sim: &Sim, settings: &Settings) {
        let astronaut = sim.astronaut().at;
        match *event {
            Event::Fired { mount, ref item, aim } => {
                self.aims.resize(self.aims.len().max(mount + 1), (Vec2::X, f32::MAX));
                self.aims[mount] = (aim, 0.0);
                self.add(Particle::new(
                    sprites::GLOW,
                    astronaut + aim,
                    2.4,
                    shot_color(item, sim.tuning()).glowing(0.25),
                    0.09,
                ));
            }
            Event::Hit { at, damage, heading } => {
                self.spray(sprites::SPARK, at, heading * 5.0, 2, 0.3, Tint::hex(0xffe8a0));
                if settings.damage_numbers {
                    self.count_damage(at, damage);
                }
            }
            Event::Killed { ref body, .. } => self.death(body, sim),
            Event::BlewUp { ref body, radius } => {
                self.wave(body.at, radius, DANGER.mixed(Tint::hex(0xffd070), 0.5), 0.4);
                self.spray(sprites::SMOKE, body.at, Vec2::ZERO, 7, 0.5 * radius, Tint::hex(0xff7040).faded(0.45));
                self.spray(
                    sprites::SHARD,
                    body.at,
                    Vec2::ZERO,
                    10,
                    0.26,
                    Look::of(body.role.as_deref(), sim.tuning()).color(),
                );
                self.shake = self.shake.max(0.5);
            }
            Event::Split { ref bodies, .. } => {
                for child in bodies {
                    let color = Look::of(Some(&child.role), sim.tuning()).color();
                    self.add(Particle::new(sprites::RING, child.at, 2.0 * child.radius, color, 0.35).growing(3.5));
                }
            }
            Event::ShotStopped { at } => self.spray(sprites::SPARK, at, Vec2::ZERO, 2, 0.22, Tint::hex(0xc8d0e0)),
            Event::Arced(ref path) => path.windows(2).for_each(|pair| self.lightning(pair[0], pair[1])),
            Event::Burst { at, radius } => {
                self.wave(at, radius, Tint::hex(0xff9a3c), 0.35);
                self.spray(sprites::SMOKE, at, Vec2::ZERO, 5, 0.9, Tint::hex(0xff9a3c).faded(0.4));
                self.shake = self.shake.max(0.25);
            }
            Event::Pulse { radius } => {
                self.wave(astronaut, radius, Tint::hex(0x70d8ff), 0.5);
                self.shake = 0.8;
            }
            Event::Attacked { attack: Attack::Swing, at, aim, reach } => {
                self.add(Particle {
                    axis: aim,
                    ..Particle::new(sprites::SLASH, at, 2.0 * reach, Tint::hex(0xffd0c0), 0.2)
                });
            }
            Event::Attacked { attack: Attack::Charge | Attack::Volley, at, aim, .. } => {
                self.spray(sprites::SMOKE, at, -2.0 * aim, 2, 0.5, Tint::hex(0xffb4a4).faded(0.3));
                // In a crowd there are too many attacks for each to shake the view.
                self.shake = self.shake.max(if sim.whereabouts().is_dynamic() { 0.0 } else { 0.5 });
            }
            Event::Hurt { from, .. } => {
                self.spray(
                    sprites::SHARD,
                    astronaut,
                    (astronaut - from).normalize_or_zero() * 4.0,
                    6,
                    0.24,
                    Tint::hex(0xff5a4a),
                );
                (self.shake, self.hurt) = (1.0, 1.0);
            }
            Event::ChestPlaced { at, .. } => {
                self.add(Particle::new(sprites::RING, at, 7.0, CHEST_LIGHT, 0.35).growing(0.15));
                self.wave(at, 2.5, CHEST_LIGHT, 0.7);
                self.spray(sprites::SMOKE, at, Vec2::ZERO, 6, 0.7, Tint::hex(0xc8c0b0).faded(0.35));
            }
            Event::ChestOpened { at, .. } => self.spray(sprites::SPARK, at, Vec2::ZERO, 14, 0.4, CHEST_LIGHT),
            Event::Used(_) => self.wave(astronaut, 1.4, Tint::hex(0x70ffb0), 0.45),
            Event::Door { ref name, state } => {
                for door in sim.zone().map.doors.iter().filter(|door| door.name == *name) {
                    self.wave(door.floor.bounds().center(), 2.0, door_color(state), 0.35);
                }
            }
            _ => {}
        }
    }

    fn add(&mut self, particle: Particle) {
        push_bounded(&mut self.particles, MOST_PARTICLES, particle);
    }

    /// Hits close together add up in one number, which can be read where a pile of them could not.
    fn count_damage(&mut self, at: Vec2, damage: f32) {
        let near =
            self.numbers.iter().position(|number| number.age < NUMBER_SECONDS / 2.0 && number.at.distance(at) < 0.9);
        let total = damage + near.and_then(|index| self.numbers.remove(index)).map_or(0.0, |number| number.total);
        push_bounded(
            &mut self.numbers,
            MOST_NUMBERS,
            Number { text: (total.round() as u32).to_string(), total, at, age: 0.0 },
        );
    }

    fn spray(&mut self, sprite: Sprite, at: Vec2, drift: Vec2, count: u32, size: f32, tint: Tint) {
        for _ in 0..count {
            let (axis, particle) =
                (any_direction(), Particle::new(sprite, at, size * gen_range(0.7, 1.3), tint, gen_range(0.2, 0.42)));
            self.add(Particle { velocity: drift + axis * gen_range(2.5, 7.5), axis, growth: 0.5, ..particle });
        }
    }

    fn wave(&mut self, at: Vec2, radius: f32, tint: Tint, life: f32) {
        self.add(Particle::new(sprites::GLOW, at, 2.6 * radius, tint.glowing(0.7), life));
        self.add(Particle::new(sprites::RING, at, radius / 2.0, tint, life).growing(4.0));
    }

    fn lightning(&mut self, from: Vec2, to: Vec2) {
        let (kinks, color) = ((from.distance(to) / 0.6).ceil().max(2.0) as u32, Tint::hex(0x9fe8ff));
        let mut last = from;
        for kink in 1..=kinks {
            let next =
                from.lerp(to, kink as f32 / kinks as f32) + any_direction() * if kink < kinks { 0.22 } else { 0.0 };
            let piece = Particle::new(sprites::DECAL_LINE, (last + next) / 2.0, 0.0, color, 0.18);
            self.add(Particle {
                axis: (next - last).normalize_or_zero(),
                size: vec2(last.distance(next) + 0.04, 0.18),
                ..piece
            });
            last = next;
        }
        self.add(Particle::new(sprites::GLOW, to, 2.2, color.glowing(0.5), 0.22));
    }

    fn death(&mut self, body: &Body, sim: &Sim) {
        let (look, life) = (Look::of(body.role.as_deref(), sim.tuning()), sim.tuning().combat.corpse_time);
        let (figure, shade) = (look.figure, Tint::hex(0x8890a0).faded(0.75));
        let (color, axis) = (look.color(), body.heading.try_normalize().unwrap_or(Vec2::Y));
        let shade = look.tint.map_or(shade, |tint| shade.lit(tint.channels()));
        let corpse = Particle::new(look.dead(), body.at, figure.cell * body.radius, shade, life);
        let corpse = Particle { axis, velocity: axis * -3.0, is_recolored: look.tint.is_some(), ..corpse };
        push_bounded(&mut self.remains, MOST_REMAINS, corpse);
        self.add(Particle {
            axis: any_direction(),
            ..Particle::new(sprites::SPLAT, body.at, 2.0 * body.radius, color.faded(0.7), 0.3).growing(2.2)
        });
        self.spray(sprites::SHARD, body.at, axis * -3.0, (11.0 * body.radius) as u32, 0.22, color);
        if body.radius > 0.9 {
            self.wave(body.at, 6.0, color, 0.9);
            self.shake = 1.0;
        }
    }

    /// `seconds` is game time, so effects hold still in a pause.
    pub fn advance(&mut self, seconds: f32, sim: &Sim, settings: &Settings) {
        let drag = (1.0 - 7.0 * seconds).max(0.0);
        for queue in [&mut self.particles, &mut self.remains] {
            queue.retain_mut(|particle| {
                particle.at += particle.velocity * seconds;
                particle.velocity *= drag;
                particle.age += seconds;
                particle.age < particle.life
            });
        }
        self.numbers.iter_mut().for_each(|number| number.age += seconds);
        self.numbers.retain(|number| number.age < NUMBER_SECONDS);
        self.aims.iter_mut().for_each(|(_, age)| *age += seconds);
        let facing = sim.astronaut().facing;
        // The nudge to one side gets an about-turn started.
        let pull = facing + facing.perp() * if facing.dot(self.facing) < -0.9 { 0.5 } else { 0.0 };
        self.facing = self.facing.lerp(pull, (22.0 * seconds).min(1.0)).try_normalize().unwrap_or(facing);
        (self.shake, self.hurt) = ((self.shake - 5.0 * seconds).max(0.0), (self.hurt - 2.5 * seconds).max(0.0));
        self.shows_flashes = settings.flashes;
    }

    /// How far to move the drawn view.
    pub fn shake(&self, settings: &Settings) -> Vec2 {
        direction(self.shake * 1500.0) * self.shake * self.shake * LARGEST_SHAKE * settings.shake
    }

    /// Where a mount points, and its recoil from 1 down to 0.
    pub(super) fn aim_of(&self, mount: usize, facing: Vec2) -> (Vec2, f32) {
        let resting = self.facing.try_normalize().unwrap_or(facing);
        let fired = self.aims.get(mount).filter(|&&(_, age)| age < 1.3);
        fired.map_or((resting, 0.0), |&(aim, age)| (aim, (1.0 - age / RECOIL_SECONDS).max(0.0)))
    }

    pub(super) fn draw_remains(&self, batch: &mut Batch, lens: &Lens) {
        let crowding = self.remains.len() as f32 / MOST_REMAINS as f32;
        for (index, corpse) in self.remains.iter().enumerate().filter(|(_, corpse)| lens.shows(corpse.at, 2.0)) {
            // The oldest fade early when there are many, so that none vanishes at once.
            let early = (index as f32 / 20.0).max(3.0 * (1.0 - crowding));
            corpse.draw(batch, (1.5 * (1.0 - corpse.age / corpse.life)).min(early));
        }
    }

    pub(super) fn draw(&self, batch: &mut Batch, lens: &Lens) {
        for particle in &self.particles {
            particle.draw(batch, 1.6 * (1.0 - particle.age / particle.life));
        }
        for Number { text, at, age, .. } in &self.numbers {
            let left = 1.0 - age / NUMBER_SECONDS;
            let style = Style::new(0.36, Tint::hex(0xffe9b0).faded((2.5 * left).min(0.9))).bold().centered();
            batch.text_along(text, *at - lens.right().perp() * (1.15 - 0.6 * left * left), lens.right(), style);
        }
    }
}

/// The colour of a weapon's shots and flashes.
pub(super) fn shot_color(item: &str, tuning: &Tuning) -> Tint {
    Tint::hex(match tuning.items.get(item) {
        Some(weapon) if weapon.kind == ItemKind::Arc => 0x8fe4ff,
        Some(weapon) if weapon.blast > 0.0 => 0xff9a3c,
        Some(weapon) if weapon.spread > 180.0 => 0x9dffc8,
        Some(weapon) if weapon.hits > 1 => 0xb8f0ff,
        _ => 0xffe08a,
    })
}
