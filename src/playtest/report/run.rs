//! One departure, boiled down to what a report needs. An hour of it takes about 250 KB.

use crate::geometry::{Ticks, Vec2, vec2};
use crate::playtest::{Births, Fate, Feedback, Note, Second, StudyRun};
use crate::sim::{Ending, Outcome, Sim};
use crate::zone::{Name, RoomId, ZoneId, ZoneSet};
use std::collections::BTreeMap;

/// All about a run but its seconds.
#[derive(Clone, Default)]
pub struct About {
    pub name: String,
    /// Runs by one player are not independent. Empty for a bot's.
    pub player: String,
    pub tester: String,
    pub maker: Option<String>,
    pub starting_gear: Vec<Name>,
    /// The Threat earned before it was watched.
    pub from: Ticks,
    pub notes: Vec<Note>,
    pub feedback: Feedback,
    pub study: Option<StudyRun>,
}

pub struct Run {
    pub about: About,
    pub ending: Option<Ending>,
    pub(super) moments: Vec<Moment>,
    pub(super) sums: BTreeMap<Sum, f64>,
    pub(super) chest_waits: Vec<Ticks>,
}

/// A `Second`, less its lists.
pub(super) struct Moment {
    pub zone: ZoneId,
    pub phase: u32,
    pub room: Option<u32>,
    pub threat: Ticks,
    pub earned: Ticks,
    pub at: Vec2,
    pub is_whole: bool,
    pub is_dynamic: bool,
    pub hp: Option<u32>,
    pub damage: f32,
    pub target: u32,
    pub nearby: u32,
    pub living: u32,
    pub on_screen: u32,
    /// The opportunities that found a place, that found none, and that had no need of one.
    pub placed: u32,
    pub failed: u32,
    pub unneeded: u32,
    pub frames: Option<[u32; 2]>,
}

/// What is added up over a whole run. Each is a table of the report, and its last part is the measure.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sum {
    OpportunitiesByPhase(ZoneId, usize, Outcome),
    OpportunitiesByRoom(ZoneId, Name, Outcome),
    Births(ZoneId, usize, Name),
    Damage(Name),
    Kills(Name),
}

impl About {
    pub fn of_bot(name: String, sim: &Sim) -> Self {
        let starting_gear = sim.inventory().carried().map(|(_, item)| item.clone()).collect();
        Self { name, starting_gear, from: sim.state().departure.rewards.earned, ..Self::default() }
    }
}

impl Moment {
    /// Whether it is a sample of the crowd.
    pub fn is_sample(&self) -> bool {
        self.is_dynamic && self.is_whole
    }

    pub fn room(&self) -> Option<RoomId> {
        self.room.map(|room| room as usize)
    }

    fn of(second: &Second, zones: &ZoneSet) -> Option<Self> {
        let (zone, at) = (zones.in_folder(&second.zone)?, vec2(second.at[0] as f32, second.at[1] as f32) / 10.0);
        let spent = |outcomes: [Outcome; 2]| {
            second
                .fates
                .iter()
                .filter(|fate| outcomes.contains(&fate.2))
                .map(|fate| fate.3)
                .fold(0, u32::saturating_add)
        };
        Some(Self {
            zone: zone.id,
            // The second that ends as a row begins belongs to the row before.
            phase: zone.tuning.phase_at(second.threat.saturating_sub(1)) as u32,
            room: zone.map.room_at(at).map(|room| room as u32),
            threat: second.threat,
            earned: second.total_threat(),
            at,
            is_whole: !second.is_partial,
            is_dynamic: second.is_dynamic,
            hp: second.hp,
            damage: second.damage.values().sum::<f32>() + 0.0,
            target: second.target,
            nearby: second.nearby,
            living: second.living,
            on_screen: second.on_screen,
            placed: spent([Outcome::Spawned, Outcome::Signalled]),
            failed: spent([Outcome::NoFloor, Outcome::NoRoute]),
            unneeded: spent([Outcome::Target, Outcome::Cap]),
            frames: second.frames,
        })
    }
}

impl Run {
    /// What happened in a zone that an edit has since taken away is left out.
    pub fn new(about: About, seconds: &[Second], zones: &ZoneSet) -> Self {
        let mut sums = BTreeMap::new();
        let (mut add, id) =
            (|sum, amount: f64| *sums.entry(sum).or_default() += amount, |folder| Some(zones.in_folder(folder)?.id));
        for second in seconds {
            for Fate(phase, room, outcome, count, zone) in &second.fates {
                let Some(zone) = id(zone) else { continue };
                add(Sum::OpportunitiesByPhase(zone, *phase, *outcome), (*count).into());
                add(Sum::OpportunitiesByRoom(zone, room.clone(), *outcome), (*count).into());
            }
            for Births(phase, role, count, zone) in &second.births {
                let Some(zone) = id(zone) else { continue };
                add(Sum::Births(zone, *phase, role.clone()), (*count).into());
            }
            second.damage.iter().for_each(|(source, &lost)| add(Sum::Damage(source.clone()), lost.into()));
            second.kills.iter().for_each(|(weapon, &count)| add(Sum::Kills(weapon.clone()), count.into()));
        }
        let mut moments = Vec::from_iter(seconds.iter().filter_map(|second| Moment::of(second, zones)));
        moments.shrink_to_fit();
        let chest_waits = seconds.iter().flat_map(|second| &second.chest_waits).copied().collect();
        Self { about, ending: seconds.iter().find_map(|second| second.ending), moments, sums, chest_waits }
    }

    pub fn has_died(&self) -> bool {
        self.ending == Some(Ending::Died)
    }

    /// The Threat earned in all zones by its end.
    pub fn until(&self) -> Ticks {
        self.moments.last().map_or(self.about.from, |moment| moment.earned)
    }

    pub fn damage_a_minute(&self) -> Option<f64> {
        let (damage, minutes) = damage_and_minutes(self.moments.iter());
        (minutes > 0.0).then(|| damage / minutes)
    }

    pub fn mean_on_screen(&self) -> Option<f64> {
        self.mean(|moment| moment.on_screen)
    }

    /// Over its samples of the crowd.
    pub(super) fn mean(&self, count: fn(&Moment) -> u32) -> Option<f64> {
        let samples = self.moments.iter().filter(|moment| moment.is_sample());
        let (sum, length) =
            samples.fold((0.0, 0.0), |(sum, length), moment| (sum + f64::from(count(moment)), length + 1.0));
        (length > 0.0).then(|| sum / length)
    }

    /// The moment of its death.
    pub(super) fn death(&self) -> Option<&Moment> {
        self.moments.last().filter(|_| self.has_died())
    }
}

pub(super) fn damage_and_minutes<'a>(moments: impl Iterator<Item = &'a Moment>) -> (f64, f64) {
    moments.fold((0.0, 0.0), |(damage, minutes), moment| {
        (damage + f64::from(moment.damage), minutes + f64::from(moment.is_whole) / 60.0)
    })
}
