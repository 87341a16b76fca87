//! A body with attacks, and where it is in one.

use super::Body;
use crate::geometry::{Ticks, Vec2};
use crate::sim::{Attack, Event, TickContext, TickOutput};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fighter {
    pub stance: Stance,
    pub attacks_made: u32,
    /// Within a tick: the attacks that could start, with their warnings' lengths, and the stance that one has led to.
    #[serde(skip)]
    pub(super) offers: Vec<(Attack, Ticks)>,
    #[serde(skip)]
    pub(super) next: Option<Stance>,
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

impl Fighter {
    /// `gap` is how near the footprints must be. A dynamic body must also be on screen.
    pub(super) fn offer(&mut self, attack: Attack, windup: Ticks, gap: f32, body: &Body, context: &TickContext) {
        if self.stance == (Stance::Chasing { rest: 0 })
            && (!body.is_dynamic || context.view.contains(body.at))
            && context.is_within_reach(body, gap)
        {
            self.offers.push((attack, windup));
        }
    }

    /// The aim, in the tick that ends this attack's warning.
    pub(super) fn strikes(&self, kind: Attack, body: &Body, reach: f32, output: &mut TickOutput) -> Option<Vec2> {
        let Stance::WindingUp { attack, aim, left: 0..=1, .. } = self.stance else { return None };
        (attack == kind).then(|| {
            output.events.push(Event::Attacked { attack, at: body.at, aim, reach });
            aim
        })
    }

    pub(super) fn go_on_to(&mut self, stance: Stance) {
        self.next = Some(stance);
    }

    /// Call on a push or a stun.
    pub(in crate::sim) fn break_off(&mut self) {
        if matches!(self.stance, Stance::WindingUp { .. }) {
            self.stance = Stance::Chasing { rest: 0 };
        }
    }

    pub fn is_attacking(&self) -> bool {
        matches!(self.stance, Stance::WindingUp { .. } | Stance::Charging { .. })
    }
}

impl Stance {
    pub(super) fn a_tick_later(self) -> Self {
        match self {
            // A warning that runs out with no system to strike is one whose attack the body does not have.
            Self::Asleep | Self::Recovering { left: 0..=1 } | Self::WindingUp { left: 0..=1, .. } => {
                Self::Chasing { rest: 0 }
            }
            Self::Charging { left: 0..=1, .. } => Self::Chasing { rest: 0 },
            Self::Recovering { left } => Self::Recovering { left: left - 1 },
            Self::Chasing { rest } => Self::Chasing { rest: rest.saturating_sub(1) },
            Self::WindingUp { attack, aim, left, of } => Self::WindingUp { attack, aim, left: left - 1, of },
            Self::Charging { step, left } => Self::Charging { step, left: left - 1 },
        }
    }
}

/// Its numbers are in `[combat]`.
pub(super) struct Swing;
