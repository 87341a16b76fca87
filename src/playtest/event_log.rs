//! The event log: one JSON object a line. Scripts outside the project rely on these names.

use crate::geometry::{Frame, Ticks, Vec2, seconds};
use crate::save::state_hash;
use crate::sim::{Birth, Ending, Event, Harm, Newborn, Outcome, Rarity, RushBirth, Sim};
use crate::zone::{DoorState, Name, RoomKind};
use serde::Serialize;
use std::io::{self, Write};

pub struct EventLog<W> {
    out: W,
    sample_every: Option<Ticks>,
}

#[derive(Serialize)]
struct Line<'a> {
    #[serde(flatten)]
    entry: Entry<'a>,
    tick: Ticks,
    threat: f64,
}

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
enum Entry<'a> {
    Opportunity {
        outcome: Outcome,
        target: u32,
        nearby: u32,
        living: u32,
        #[serde(flatten)]
        birth: Option<&'a Birth>,
    },
    Arrival {
        outcome: Outcome,
        #[serde(flatten)]
        birth: Option<&'a Birth>,
    },
    Rush(&'a RushBirth),
    Left {
        id: u32,
    },
    Split {
        id: u32,
        bodies: &'a [Newborn],
    },
    Burst {
        id: u32,
        at: Vec2,
        radius: f32,
    },
    Killed {
        id: u32,
        weapon: &'a str,
    },
    Removed {
        id: u32,
    },
    Zone {
        name: &'a str,
    },
    Room {
        name: &'a str,
        kind: RoomKind,
    },
    Door {
        name: &'a str,
        state: DoorState,
    },
    Hurt {
        source: &'a str,
        damage: f32,
        by: Harm,
    },
    ChestEarned {
        n: u32,
        reserved: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        rarity: Option<Rarity>,
    },
    ChestPlaced {
        n: Option<u32>,
        at: Vec2,
        size: Vec2,
        astronaut: Vec2,
    },
    ChestOpened {
        n: Option<u32>,
        item: &'a str,
        taken: bool,
    },
    Sample {
        astronaut: Vec2,
        view: Frame,
        nearby: u32,
        living: u32,
        bodies: Vec<Sighting>,
    },
    End {
        reason: &'static str,
        hash: String,
    },
}

#[derive(Serialize)]
struct Sighting {
    id: u32,
    role: Option<Name>,
    at: Vec2,
    radius: f32,
}

pub fn end_reason(sim: &Sim) -> &'static str {
    match sim.state().departure.ending {
        None => "time",
        Some(Ending::Died) => "died",
        Some(Ending::Returned) => "returned",
    }
}

impl<W: Write> EventLog<W> {
    pub fn begin(out: W, sample_every: Option<Ticks>, sim: &Sim) -> io::Result<Self> {
        let mut log = Self { out, sample_every };
        log.write(sim, Entry::Room { name: &sim.whereabouts().name, kind: sim.whereabouts().kind })?;
        log.write(sim, Entry::Zone { name: &sim.zone().name })?;
        Ok(log)
    }

    /// Call after each tick.
    pub fn record(&mut self, sim: &Sim, events: &[Event]) -> io::Result<()> {
        events.iter().filter_map(|event| entry(event, sim)).try_for_each(|entry| self.write(sim, entry))?;
        let departure = &sim.state().departure;
        if departure.ending.is_none() && self.sample_every.is_some_and(|every| departure.tick.is_multiple_of(every)) {
            self.write(sim, sample(sim))?;
        }
        Ok(())
    }

    pub fn end(mut self, sim: &Sim) -> io::Result<()> {
        self.write(sim, Entry::End { reason: end_reason(sim), hash: state_hash(sim.state()) })?;
        self.out.flush()
    }

    fn write(&mut self, sim: &Sim, entry: Entry) -> io::Result<()> {
        let line = Line { entry, tick: sim.state().departure.tick, threat: seconds(sim.state().threat()) };
        serde_json::to_writer(&mut self.out, &line)?;
        self.out.write_all(b"\n")
    }
}

fn entry<'a>(event: &'a Event, sim: &Sim) -> Option<Entry<'a>> {
    Some(match *event {
        Event::Opportunity { outcome, target, nearby, living, ref birth } => {
            let nearby = nearby.unwrap_or_else(|| sim.census().nearby);
            Entry::Opportunity { outcome, target, nearby, living, birth: birth.as_ref() }
        }
        Event::Arrival(ref birth) => Entry::Arrival {
            outcome: if birth.is_some() { Outcome::Spawned } else { Outcome::NoFloor },
            birth: birth.as_ref(),
        },
        Event::Rush(ref rush) => Entry::Rush(rush),
        Event::Left { id } => Entry::Left { id },
        Event::Split { id, ref bodies } => Entry::Split { id, bodies },
        Event::BlewUp { ref body, radius } => Entry::Burst { id: body.id, at: body.at, radius },
        Event::Killed { ref body, ref weapon } => Entry::Killed { id: body.id, weapon },
        Event::Removed { id } => Entry::Removed { id },
        Event::Zone(ref name) => Entry::Zone { name },
        Event::Room { ref name, kind } => Entry::Room { name, kind },
        Event::Door { ref name, state } => Entry::Door { name, state },
        Event::Hurt { ref source, damage, by, .. } => Entry::Hurt { source, damage, by },
        Event::ChestEarned { n, rarity } => Entry::ChestEarned { n, reserved: rarity.is_some(), rarity },
        Event::ChestPlaced { n, at, size, astronaut, .. } => Entry::ChestPlaced { n, at, size, astronaut },
        Event::ChestOpened { n, ref item, taken, .. } => Entry::ChestOpened { n, item, taken },
        _ => return None,
    })
}

fn sample(sim: &Sim) -> Entry<'static> {
    let (census, mut bodies) = (sim.census(), Vec::new());
    sim.bodies().each(|body| {
        if body.is_dynamic {
            bodies.push(Sighting { id: body.id, role: body.role.clone(), at: body.at, radius: body.radius });
        }
    });
    Entry::Sample {
        astronaut: sim.astronaut().at,
        view: sim.view(),
        nearby: census.nearby,
        living: census.living,
        bodies,
    }
}
