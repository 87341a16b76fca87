//! What a bot can and cannot do. All of these are frozen: tune the zone, never the bot.

use crate::geometry::Ticks;

#[derive(Clone, Copy)]
pub(super) struct Skill {
    /// The time between its decisions in a fight.
    pub reaction: Ticks,
    /// How long a warning has shown before it is noticed.
    pub notices_after: Ticks,
    pub most_watched: usize,
    /// How far out it may be about where a thing is, in metres.
    pub misjudgement: f32,
    /// The time between its looks in the pack.
    pub gear_every: Ticks,
    /// The shares of its health under which it heals, and under which it throws a mob back.
    pub heals_below: f32,
    pub pulses_below: f32,
    /// Without this it takes every body for a pursuer, and sees only charges' lanes and shots in flight.
    pub reads_every_sign: bool,
}

pub(super) const KITE: Skill = Skill {
    reaction: 15,
    notices_after: 0,
    most_watched: 8,
    misjudgement: 0.0,
    gear_every: 10,
    heals_below: 1.0,
    pulses_below: 0.7,
    reads_every_sign: false,
};

pub(super) const TOUR: Skill = Skill { reads_every_sign: true, ..KITE };

pub(super) const NOVICE: Skill = Skill {
    reaction: 24,
    notices_after: 24,
    most_watched: 6,
    misjudgement: 0.6,
    gear_every: 150,
    heals_below: 0.3,
    pulses_below: 0.35,
    reads_every_sign: true,
};

pub(super) const REGULAR: Skill = Skill {
    reaction: 18,
    notices_after: 16,
    most_watched: 8,
    misjudgement: 0.45,
    gear_every: 60,
    heals_below: 0.45,
    pulses_below: 0.55,
    reads_every_sign: true,
};

pub(super) const EXPERT: Skill = Skill {
    reaction: 12,
    notices_after: 10,
    most_watched: 16,
    misjudgement: 0.1,
    gear_every: 20,
    heals_below: 0.5,
    pulses_below: 0.7,
    reads_every_sign: true,
};
