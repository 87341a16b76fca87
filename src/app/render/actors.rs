//! The astronaut, the enemies, and their shots.

use super::batch::Batch;
use super::effects::Effects;
use super::effects::shot_color;
use super::lens::Lens;
use super::moment::{Moment, pulse};
use super::scenery::SHADOW_DRIFT;
use super::sprites::{self, Look};
use super::tint::Tint;
use super::warnings::{self, DANGER};
use crate::geometry::{TICK_SECONDS, Vec2, direction, vec2};
use crate::sim::{Body, Contact, Ending, Rack, drone_places};
use crate::zone::{ItemKind, Name, Split, Tuning, Zone};
use std::sync::Arc;

const FLASH_TICKS: f32 = 6.0;

#[derive(Default)]
pub(super) struct Actors {
    /// Bodies are gathered here, so that every shadow and warning can go beneath all of them.
    /// The large ones come first, so that none can hide a small one.
    figures: [Batch; 2],
    /// Each role's look, remembered for the zone that says so.
    looks: Vec<(Option<Name>, Look)>,
    /// The warnings' edges and the enemies' shots, which nothing may hide.
    pub alerts: Batch,
    zone: Option<Arc<Zone>>,
}

impl Actors {
    pub fn draw(&mut self, batch: &mut Batch, moment: Moment, lens: &Lens, effects: &Effects) {
        let (state, zone) = (moment.sim.state(), moment.sim.zone());
        if self.zone.as_ref().is_none_or(|known| !Arc::ptr_eq(known, zone)) {
            (self.zone, self.looks) = (Some(zone.clone()), Vec::new());
        }
        self.figures.iter_mut().for_each(Batch::clear);
        batch.square(sprites::GLOW, moment.astronaut(), 4.0, Tint::hex(0xfff0d0).glowing(0.17));
        let mut crowding = 0.0;
        self.alerts.clear();
        warnings::draw(batch, &mut self.alerts, moment);
        state.visit.bodies.each_with::<(Option<&Contact>, Option<&Split>)>(|body, (contact, split)| {
            // A body is never drawn in the tick of its birth, whatever shake or interpolation do to the view.
            if body.is_dynamic && body.born_at == state.departure.tick && state.departure.tick > 0 {
                return;
            }
            let at = moment.place(body.at, body.step);
            crowding += (1.0 - at.distance_squared(state.departure.astronaut.at) / 16.0).max(0.0);
            if lens.shows(at, 2.0 * body.radius) {
                batch.square(
                    sprites::SHADOW,
                    at + SHADOW_DRIFT * body.radius,
                    2.6 * body.radius,
                    Tint::BLACK.faded(0.45),
                );
                self.enemy(moment, body, at, contact.is_some_and(|contact| contact.stunned > 0), effects.shows_flashes);
                if let Some(split) = split {
                    self.riders(moment, body, at, split);
                }
            }
        });
        draw_shots(batch, moment);
        self.figures.iter().for_each(|figures| batch.append(figures));
        draw_astronaut(batch, moment, effects, crowding);
        for shot in state.visit.combat.enemy_shots.iter().filter(|shot| lens.shows(shot.at, 2.0)) {
            let at = moment.place(shot.at, shot.step);
            batch.square(sprites::GLOW, at, 7.0 * shot.radius, DANGER.glowing(0.6));
            self.alerts.square(sprites::DISC, at, 3.1 * shot.radius, Tint::BLACK);
            self.alerts.square(sprites::DISC, at, 2.6 * shot.radius, DANGER);
            // A dart, which no body looks like, with or without colour.
            let (size, heading) = (Vec2::splat(2.5 * shot.radius), shot.step.normalize_or_zero());
            self.alerts.turned(sprites::POINTER, at, size, heading, Tint::WHITE);
        }
    }

    fn look(&mut self, role: &Option<Name>, tuning: &Tuning) -> Look {
        self.looks.iter().find(|(known, _)| known == role).map(|&(_, look)| look).unwrap_or_else(|| {
            self.looks.push((role.clone(), Look::of(role.as_deref(), tuning)));
            self.looks[self.looks.len() - 1].1
        })
    }

    fn enemy(&mut self, moment: Moment, body: &Body, at: Vec2, is_stunned: bool, shows_flashes: bool) {
        let look @ Look { figure, tint, .. } = self.look(&body.role, moment.sim.tuning());
        // Short legs take more steps. A body that is held up still claws at what is in its way, but slowly.
        let pace = if body.step.length_squared() > 1e-5 { body.speed / body.radius } else { 3.0 };
        let stride =
            if body.is_engaged && !is_stunned { moment.tick() * TICK_SECONDS * pace.clamp(5.0, 16.0) } else { 0.0 };
        let sprite = look.walking((stride as u32).wrapping_add(body.id));
        let flash = body
            .hit_at
            .filter(|_| body.is_engaged)
            .map_or(0.0, |tick| 1.0 - (moment.tick() - tick as f32) / FLASH_TICKS)
            .clamp(0.0, 1.0);
        let (size, axis) = (look.size(body.radius + 0.04 * flash), body.heading.try_normalize().unwrap_or(Vec2::Y));
        let batch = &mut self.figures[usize::from(body.radius < 0.5)];
        // A streak says that it is only passing, and which way.
        if body.is_passing {
            let streak = tint.unwrap_or(Tint::WHITE).glowing(0.35);
            batch.spanning(sprites::TRACER, at - 14.0 * body.step, at, 1.6 * body.radius, streak);
        }
        let color = tint.map_or(Tint::WHITE.lit(figure.light), |tint| tint.lit([1.25; 3]));
        batch.turned(sprite, at, size, axis, if is_stunned { Tint::hex(0x90d0ff) } else { color });
        if tint.is_some() {
            batch.recolor_last();
        }
        if flash > 0.0 && shows_flashes {
            // A large body is hit all the time, and would never be seen in its own colours.
            batch.turned(
                sprite,
                at,
                size,
                axis,
                Tint::WHITE.glowing(if body.radius > 0.6 { 0.45 * flash } else { 2.0 }),
            );
        }
    }

    /// A body that splits carries a few of its children, so that the player knows what killing it will do.
    fn riders(&mut self, moment: Moment, body: &Body, at: Vec2, split: &Split) {
        let look @ Look { figure, tint, .. } = self.look(&Some(split.role.clone()), moment.sim.tuning());
        let (batch, shown) = (&mut self.figures[1], split.count.min(3));
        for rider in 0..shown {
            let outward = direction(1.5 * moment.tick() + 360.0 * rider as f32 / shown as f32);
            let (place, size) = (at + outward * 0.3 * body.radius, look.size(0.17 * body.radius));
            batch.square(sprites::DISC, place, 0.5 * body.radius, Tint::BLACK.faded(0.7));
            batch.turned(
                look.walking(0),
                place,
                size,
                outward.perp(),
                tint.unwrap_or(Tint::WHITE.lit(figure.light)).lit([0.8; 3]),
            );
            if tint.is_some() {
                batch.recolor_last();
            }
        }
    }
}

fn draw_shots(batch: &mut Batch, moment: Moment) {
    for shot in &moment.sim.state().visit.combat.shots {
        let (at, color) = (moment.place(shot.at, shot.step), shot_color(&shot.item, moment.sim.tuning()));
        let width = 0.14 + 0.012 * shot.effect.damage.min(30.0);
        // The tail stops at the astronaut, or a new shot would seem to come from behind them.
        let tail = shot.step.normalize_or_zero()
            * (3.0 * shot.step.length()).min(at.distance(moment.astronaut()) - 0.3).max(0.0);
        batch.square(sprites::GLOW, at, 4.0 * width + shot.blast / 2.0, color.glowing(0.4));
        batch.spanning(sprites::TRACER, at - tail, at, width, color);
    }
}

/// `crowding` is about how many bodies are close around them.
fn draw_astronaut(batch: &mut Batch, moment: Moment, effects: &Effects, crowding: f32) {
    let (state, tuning, at) = (moment.sim.state(), moment.sim.tuning(), moment.astronaut());
    let (astronaut, radius) = (&state.departure.astronaut, tuning.astronaut.radius);
    let size = Vec2::splat(sprites::ASTRONAUT.cell * radius);
    if state.departure.ending == Some(Ending::Died) {
        return batch.turned(sprites::ASTRONAUT.dead, at, size * 1.15, astronaut.facing, Tint::WHITE);
    }
    batch.square(sprites::SHADOW, at, 5.4 * radius, Tint::BLACK.faded(0.55));
    for (mount, name) in state.departure.inventory.rack(Rack::Mounts).iter().enumerate() {
        let Some((name, weapon)) = name.as_ref().and_then(|name| Some((name, tuning.items.get(name)?))) else {
            continue;
        };
        if weapon.kind != ItemKind::Drones {
            let (aim, recoil) = effects.aim_of(mount, astronaut.facing);
            let held = at + aim * (radius * 1.5 - 0.16 * recoil) + aim.perp() * mount_offset(mount) * radius;
            // Mirrored when it points left on the map, so that its grip stays underneath.
            batch.turned(
                sprites::item(name, tuning),
                held,
                vec2(0.62, 0.62_f32.copysign(aim.x)),
                aim,
                Tint::hex(0xd0d0d0),
            );
            if recoil > 0.45 {
                batch.spanning(sprites::MUZZLE, held + aim * 0.25, held + aim * 0.95, 0.6, shot_color(name, tuning));
            }
        } else if !moment.sim.whereabouts().is_safe() {
            for offset in drone_places(weapon, mount, state.departure.weapons.running as f32 - moment.lag) {
                batch.square(sprites::GLOW, at + offset, 3.0 * weapon.blade, Tint::hex(0x8fe4ff).glowing(0.3));
                batch.turned(
                    sprites::DRONE,
                    at + offset,
                    Vec2::splat(1.3 * weapon.blade),
                    direction(moment.tick() * 25.0),
                    Tint::WHITE,
                );
            }
        }
    }
    let frame = if astronaut.step == Vec2::ZERO { 0 } else { (moment.tick() / 5.0) as usize % 4 };
    let blink = if astronaut.protection == 0 {
        0.0
    } else if effects.shows_flashes {
        pulse(moment.tick() / 8.0)
    } else {
        0.6
    };
    batch.turned(sprites::ASTRONAUT.walk[frame], at, size, effects.facing, Tint::WHITE.lit([1.1 + 0.9 * blink; 3]));
    // In a mob, this is what the eye finds first.
    let ring = Tint::WHITE.mixed(Tint::hex(0xff9080), blink).faded((0.15 + 0.2 * crowding).min(0.9));
    [4.3, 4.5].into_iter().for_each(|radii| batch.square(sprites::RING, at, radii * radius, ring));
}

/// To which side of the astronaut a mount is held, in radii.
fn mount_offset(mount: usize) -> f32 {
    (0.65 + 0.6 * (mount / 2) as f32) * if mount.is_multiple_of(2) { 1.0 } else { -1.0 }
}
