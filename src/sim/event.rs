//! What happened in a tick. Sound, effects, logs and reports read these; the rules never do.

use super::{Body, Rarity, Refusal};
use crate::geometry::{Frame, Ticks, Vec2};
use crate::zone::{DoorId, DoorState, Name, RoomKind, RushShape};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// The counts are from before it.
    Opportunity {
        outcome: Outcome,
        target: u32,
        /// The cap is checked first, so a capped opportunity measures no route. Nothing changes after it in its tick,
        /// and `Sim::census` gives the count.
        nearby: Option<u32>,
        living: u32,
        birth: Option<Birth>,
    },
    /// A signalled arrival's marker ran out. With no birth, its place was no longer legal.
    Arrival(Option<Birth>),
    /// `Rushes::coming` has the wave.
    RushAnnounced,
    Rush(RushBirth),
    Killed {
        body: Body,
        weapon: Name,
    },
    /// By its own `burst`.
    BlewUp {
        body: Body,
        radius: f32,
    },
    Split {
        id: u32,
        bodies: Vec<Newborn>,
    },
    /// A passing body has gone.
    Left {
        id: u32,
    },
    Removed {
        id: u32,
    },
    /// The astronaut has come into the zone of this name.
    Zone(Name),
    Room {
        name: Name,
        kind: RoomKind,
    },
    Door {
        name: Name,
        state: DoorState,
    },
    /// The clock has reached its `not_before`.
    DoorDue(DoorId),
    /// It has a `Barrier`, or a body in it.
    DoorStuck(DoorId),
    /// With no rarity, no card was free.
    ChestEarned {
        n: u32,
        rarity: Option<Rarity>,
    },
    /// `n` is `None` for a beacon's chest. `waited` is Threat time since it was earned.
    ChestPlaced {
        n: Option<u32>,
        at: Vec2,
        size: Vec2,
        astronaut: Vec2,
        waited: Ticks,
    },
    ChestOpened {
        n: Option<u32>,
        at: Vec2,
        item: Name,
        taken: bool,
    },
    PickedUp(Name),
    Used(Name),
    LockerOpened,
    Refused(Refusal),
    Fired {
        mount: usize,
        item: Name,
        aim: Vec2,
    },
    /// An arc's path, from the astronaut through each body.
    Arced(Vec<Vec2>),
    Hit {
        at: Vec2,
        damage: f32,
        heading: Vec2,
    },
    Burst {
        at: Vec2,
        radius: f32,
    },
    Pulse {
        radius: f32,
    },
    ShotStopped {
        at: Vec2,
    },
    Warned(Attack),
    Attacked {
        attack: Attack,
        at: Vec2,
        aim: Vec2,
        reach: f32,
    },
    Hurt {
        source: Name,
        damage: f32,
        from: Vec2,
        by: Harm,
    },
    Ended(Ending),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Spawned,
    Cap,
    Target,
    NoFloor,
    NoRoute,
    Signalled,
}

impl Outcome {
    pub const ALL: [Self; 6] = [Self::Spawned, Self::Signalled, Self::Target, Self::Cap, Self::NoFloor, Self::NoRoute];

    /// As the event log spells it.
    pub fn name(self) -> &'static str {
        ["spawned", "cap", "target", "no_floor", "no_route", "signalled"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Birth {
    pub id: u32,
    pub role: Name,
    pub at: Vec2,
    pub radius: f32,
    pub route: f32,
    pub astronaut: Vec2,
    pub view: Frame,
}

/// A body that came by a rush or a split.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Newborn {
    pub id: u32,
    pub role: Name,
    pub at: Vec2,
    pub radius: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RushBirth {
    pub role: Name,
    pub shape: RushShape,
    /// As asked for. Those with no place are dropped.
    pub count: u32,
    pub bodies: Vec<Newborn>,
    pub astronaut: Vec2,
    pub view: Frame,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Died,
    Returned,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Harm {
    /// Only this starts melee protection, and only this is stopped by it.
    Touch,
    Swing,
    Charge,
    Shot,
    Burst,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Attack {
    Swing,
    Charge,
    Volley,
    Burst,
}
