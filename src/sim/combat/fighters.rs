//! The static rules: wake, close in, warn, strike. A boss has a charge and a volley in place of the swing.

use super::{EnemyShot, PlayerHit};
use crate::geometry::{TICK_SECONDS, Vec2, direction, ticks};
use crate::sim::bodies::{Attack, Bodies, Body, Fighter, Stance};
use crate::sim::{Event, TickContext};
use crate::zone::{MAX_SHOTS, Role, Volley};

/// It starts a swing this far inside its reach, so that standing still is no defence but stepping back is.
const SWING_START: f32 = 0.6;

struct Bout<'a> {
    context: &'a TickContext<'a>,
    enemy_shots: &'a mut Vec<EnemyShot>,
    hits: &'a mut Vec<PlayerHit>,
    events: &'a mut Vec<Event>,
}

pub(super) fn fight(
    context: &TickContext,
    bodies: &mut Bodies,
    enemy_shots: &mut Vec<EnemyShot>,
    hits: &mut Vec<PlayerHit>,
    events: &mut Vec<Event>,
) {
    let mut bout = Bout { context, enemy_shots, hits, events };
    bodies.update::<(&Body, &mut Fighter)>(|_, (body, fighter)| {
        if body.is_engaged {
            let boss = body.role.as_ref().and_then(|role| context.tuning.roles.get(role)).filter(|role| role.is_boss());
            fighter.stance = bout.next_stance(body, fighter, boss);
        }
    });
}

impl Bout<'_> {
    fn next_stance(&mut self, body: &Body, fighter: &mut Fighter, boss: Option<&Role>) -> Stance {
        match fighter.stance {
            Stance::Asleep | Stance::Recovering { left: 0..=1 } => Stance::Chasing { rest: 0 },
            Stance::Recovering { left } => Stance::Recovering { left: left - 1 },
            Stance::Chasing { rest: 0 } => self.wind_up(body, fighter, boss).unwrap_or(fighter.stance),
            Stance::Chasing { rest } => Stance::Chasing { rest: rest - 1 },
            Stance::WindingUp { attack, aim, left: 0..=1, .. } => self.strike(body, attack, aim, boss),
            Stance::WindingUp { attack, aim, left, of } => Stance::WindingUp { attack, aim, left: left - 1, of },
            Stance::Charging { step, left } => {
                let has_hit = self.context.is_within_reach(body, self.context.tuning.combat.touch);
                if has_hit {
                    self.land(body);
                }
                let is_blocked = body.step.dot(step) < 0.5 * step.length_squared();
                if has_hit || is_blocked || left <= 1 {
                    Stance::Chasing { rest: boss.and_then(|role| role.charge.as_ref()).map_or(0, |charge| charge.rest) }
                } else {
                    Stance::Charging { step, left: left - 1 }
                }
            }
        }
    }

    fn wind_up(&mut self, body: &Body, fighter: &mut Fighter, boss: Option<&Role>) -> Option<Stance> {
        let tuning = &self.context.tuning.combat;
        let (attack, time, range) = match boss {
            None => (Attack::Swing, tuning.swing_windup, (tuning.swing_reach * SWING_START).max(tuning.touch)),
            Some(role) => {
                let charge = role.charge.as_ref().map(|charge| (Attack::Charge, charge.windup, charge.distance));
                let volley = role.volley.as_ref().map(|volley| (Attack::Volley, volley.windup, volley.range));
                let in_turn = if fighter.attacks_made.is_multiple_of(2) { [charge, volley] } else { [volley, charge] };
                in_turn.into_iter().flatten().find(|&(_, _, range)| self.context.is_within_reach(body, range))?
            }
        };
        self.context.is_within_reach(body, range).then(|| {
            fighter.attacks_made = fighter.attacks_made.wrapping_add(1);
            self.events.push(Event::Warned(attack));
            let aim = (self.context.astronaut.at - body.at).try_normalize().unwrap_or(Vec2::X);
            Stance::WindingUp { attack, aim, left: time, of: time }
        })
    }

    fn strike(&mut self, body: &Body, attack: Attack, aim: Vec2, boss: Option<&Role>) -> Stance {
        let tuning = &self.context.tuning.combat;
        self.events.push(Event::Attacked { attack, at: body.at, aim, reach: body.radius + tuning.swing_reach });
        match (attack, boss) {
            (Attack::Charge, Some(Role { charge: Some(charge), .. })) => Stance::Charging {
                step: aim * charge.speed * TICK_SECONDS,
                left: ticks((charge.distance / charge.speed).into()),
            },
            (Attack::Volley, Some(Role { volley: Some(volley), .. })) => {
                self.enemy_shots.extend(ring(body, aim, volley).take(MAX_SHOTS.saturating_sub(self.enemy_shots.len())));
                Stance::Chasing { rest: volley.rest }
            }
            _ => {
                let is_in_front = aim.dot(self.context.astronaut.at - body.at) >= 0.0;
                if is_in_front && self.context.is_within_reach(body, tuning.swing_reach.max(tuning.touch)) {
                    self.land(body);
                }
                Stance::Recovering { left: tuning.swing_rest }
            }
        }
    }

    fn land(&mut self, body: &Body) {
        self.hits.push(PlayerHit { source: body.source(), damage: body.damage, from: body.at, is_contact: false });
    }
}

fn ring(body: &Body, aim: Vec2, volley: &Volley) -> impl Iterator<Item = EnemyShot> {
    (0..volley.shots).map(move |index| {
        let heading = aim.rotate(direction(360.0 * index as f32 / volley.shots as f32));
        EnemyShot {
            source: body.source(),
            at: body.at + heading * (0.9 * body.radius),
            step: heading * volley.speed * TICK_SECONDS,
            left: ticks((volley.range / volley.speed).into()),
            radius: volley.radius,
            damage: volley.damage,
        }
    })
}
