//! The second-by-second figures that reports are made from. Recordings and bot batches gather them alike.

use super::Bot;
use crate::geometry::{TICKS_PER_SECOND, Ticks};
use crate::sim::{Ending, Event, Outcome, RushBirth, Sim};
use crate::zone::Name;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The state at the end of one running second, and what happened during it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Second {
    /// The `Zone::folder` of the zone that it ended in, and that zone's clock.
    #[serde(skip_serializing_if = "str::is_empty")]
    pub zone: Name,
    pub threat: Ticks,
    /// The Threat of all zones together, where that is not the same.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub earned: Option<Ticks>,
    pub is_dynamic: bool,
    /// Cut short by a pause. Its events count, but it is not a sample of the crowd.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_partial: bool,
    /// In decimetres, which is all that a map of deaths needs and packs well.
    pub at: [i32; 2],
    /// Older recordings have neither this nor `kills`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hp: Option<u32>,
    /// By weapon.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub kills: BTreeMap<Name, u32>,
    pub target: u32,
    pub nearby: u32,
    pub living: u32,
    pub on_screen: u32,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub fates: Vec<Fate>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub births: Vec<Births>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub damage: BTreeMap<Name, f32>,
    /// For each chest placed, the Threat time that it waited.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub chest_waits: Vec<Ticks>,
    /// The mean and the longest time between frames, in tenths of a millisecond.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub frames: Option<[u32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ending: Option<Ending>,
}

impl Second {
    /// Those of a bot's run, which ends after `length` ticks or with the departure.
    pub fn of_bot(bot: Bot, mut sim: Sim, length: Ticks) -> Vec<Self> {
        let (mut tally, mut seconds) = (Tally::new(&sim), Vec::new());
        for _ in 0..length {
            let events = bot.play(&mut sim);
            tally.add_events(&sim, &events);
            seconds.extend(Tally::is_due(&sim).then(|| tally.close_second(&sim)));
            if sim.state().departure.ending.is_some() {
                break;
            }
        }
        seconds.extend(tally.close_early(&sim));
        seconds
    }

    pub fn total_threat(&self) -> Ticks {
        self.earned.unwrap_or(self.threat)
    }
}

/// How many opportunities of one schedule row, in one room, came to one outcome. Last is the zone's folder, since one
/// second may span two zones.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fate(
    pub usize,
    pub Name,
    pub Outcome,
    pub u32,
    #[serde(default, skip_serializing_if = "str::is_empty")] pub Name,
);

/// How many bodies of one role one schedule row gave, and in which zone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Births(pub usize, pub Name, pub u32, #[serde(default, skip_serializing_if = "str::is_empty")] pub Name);

#[derive(Default)]
pub struct Tally {
    second: Second,
    /// The departure's damage at the end of the last second.
    damage_before: BTreeMap<Name, f32>,
    frame_times: Vec<f32>,
}

impl Tally {
    pub fn new(sim: &Sim) -> Self {
        Self { damage_before: sim.state().departure.damage.clone(), ..Self::default() }
    }

    pub fn add_frame(&mut self, seconds: f32) {
        self.frame_times.push(seconds);
    }

    pub fn add_events(&mut self, sim: &Sim, events: &[Event]) {
        for event in events {
            match event {
                Event::Opportunity { outcome, .. } => self.add_fate(sim, *outcome),
                Event::Killed { weapon, .. } => *self.second.kills.entry(weapon.clone()).or_default() += 1,
                Event::ChestPlaced { waited, .. } => self.second.chest_waits.push(*waited),
                Event::Rush(RushBirth { bodies, .. }) | Event::Split { bodies, .. } => {
                    bodies.iter().for_each(|body| self.add_birth(sim, &body.role));
                }
                _ => {}
            }
            if let Event::Opportunity { birth: Some(birth), .. } | Event::Arrival(Some(birth)) = event {
                self.add_birth(sim, &birth.role);
            }
        }
    }

    fn add_birth(&mut self, sim: &Sim, role: &Name) {
        let (phase, zone) = (sim.tuning().phase_at(sim.state().threat()), &sim.zone().folder);
        match self.second.births.iter_mut().find(|births| (births.0, &births.1, &births.3) == (phase, role, zone)) {
            Some(births) => births.2 += 1,
            None => self.second.births.push(Births(phase, role.clone(), 1, zone.clone())),
        }
    }

    fn add_fate(&mut self, sim: &Sim, outcome: Outcome) {
        let (phase, room, zone) =
            (sim.tuning().phase_at(sim.state().threat()), &sim.whereabouts().name, &sim.zone().folder);
        let is_same = |fate: &&mut Fate| (fate.0, &fate.1, fate.2, &fate.4) == (phase, room, outcome, zone);
        match self.second.fates.iter_mut().find(is_same) {
            Some(fate) => fate.3 += 1,
            None => self.second.fates.push(Fate(phase, room.clone(), outcome, 1, zone.clone())),
        }
    }

    /// Whether the tick just run ended a second, or the departure.
    pub fn is_due(sim: &Sim) -> bool {
        let departure = &sim.state().departure;
        departure.ending.is_some() || departure.tick.is_multiple_of(TICKS_PER_SECOND)
    }

    /// What has happened in an unfinished second, if anything has.
    pub fn close_early(&mut self, sim: &Sim) -> Option<Second> {
        let has_news = self.second != Second::default() || self.damage_before != sim.state().departure.damage;
        has_news.then(|| Second { is_partial: true, ..self.close_second(sim) })
    }

    pub fn close_second(&mut self, sim: &Sim) -> Second {
        let (state, census, view) = (sim.state(), sim.census(), sim.view());
        let before = std::mem::replace(&mut self.damage_before, state.departure.damage.clone());
        let lost = state
            .departure
            .damage
            .iter()
            .map(|(source, total)| (source.clone(), total - before.get(source).unwrap_or(&0.0)));
        let times = std::mem::take(&mut self.frame_times);
        let (mean, longest) = (times.iter().sum::<f32>() / times.len() as f32, times.iter().copied().reduce(f32::max));
        Second {
            zone: sim.zone().folder.clone(),
            threat: state.threat(),
            earned: Some(state.departure.rewards.earned).filter(|&earned| earned != state.threat()),
            is_dynamic: sim.whereabouts().is_dynamic(),
            at: (state.departure.astronaut.at * 10.0).round().as_ivec2().into(),
            hp: Some(state.departure.astronaut.hp.ceil() as u32),
            target: sim.tuning().row_at(state.threat()).target,
            nearby: census.nearby,
            living: census.living,
            on_screen: state.visit.bodies.count(|body| body.is_dynamic && view.contains(body.at)),
            damage: lost.filter(|&(_, lost)| lost > 0.0).collect(),
            frames: longest.map(|longest| [mean, longest].map(|seconds| (seconds * 1e4).round() as u32)),
            ending: state.departure.ending,
            ..std::mem::take(&mut self.second)
        }
    }
}
