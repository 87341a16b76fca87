//! The fights that are timed. Only `Sim::step` is on the clock.

use super::maps;
use crate::cli::Outcome;
use crate::geometry::{TICKS_PER_SECOND, Ticks, Vec2, vec2};
use crate::playtest::{Trial, walk_on_map, way_to};
use crate::sim::{Action, Button, Cheat, Command, Event, Purpose, Sim, Stream};
use crate::zone::{Zone, ZoneFiles, ZoneSet};
use std::sync::Arc;
use std::time::Instant;

const WARM_UP: Ticks = 8 * TICKS_PER_SECOND;
const LENGTH: Ticks = 25 * TICKS_PER_SECOND;
/// Each tick counts at its quickest over this many identical runs.
const REPEATS: usize = 3;
const RUSH_COUNT: usize = 50;
const ROOMS: [(&str, Vec2); 3] =
    [("Promenade", vec2(50.0, 13.0)), ("Waiting Areas", vec2(37.0, 39.0)), ("Cafeteria", vec2(74.0, 40.0))];

#[derive(Clone, Copy)]
enum Conduct {
    /// Runs from one place in the room to another.
    Patrol,
    Stand,
    /// Presses E three times a second.
    WorkDoor,
}

pub struct Fight {
    zones: Arc<ZoneSet>,
    trial: Trial,
    conduct: Conduct,
    /// Tuning that changes once the crowd has gathered.
    then: Vec<(&'static str, &'static str)>,
}

/// In microseconds, with what the fight really held.
pub struct Timing {
    pub mean: f64,
    pub worst: f64,
    /// The worst tick in which a whole rush was born.
    pub worst_birth: f64,
    pub crowd: f64,
    pub moving: f64,
}

impl Timing {
    pub fn together(all: &[Self]) -> Self {
        let mean = |value: fn(&Self) -> f64| all.iter().map(value).sum::<f64>() / all.len() as f64;
        Self {
            mean: mean(|one| one.mean),
            worst: all.iter().map(|one| one.worst).fold(0.0, f64::max),
            worst_birth: all.iter().map(|one| one.worst_birth).fold(0.0, f64::max),
            crowd: mean(|one| one.crowd),
            moving: mean(|one| one.moving),
        }
    }
}

pub fn fights(crowd: u32) -> Outcome<Vec<(String, Fight)>> {
    let rooms = (1..)
        .zip(ROOMS)
        .map(|(seed, (name, at))| Ok((name.into(), Fight::new(ZoneFiles::built_in(), crowd, Some(at), seed)?)));
    let made = (4..=6).map(|seed| {
        Ok((format!("generated halls, seed {seed}"), Fight::new(maps::halls(3, seed), crowd, None, seed)?))
    });
    rooms.chain(made).collect()
}

/// With no weapon and no step, so that the whole crowd packs around the astronaut.
pub fn packed(crowd: u32) -> Outcome<Vec<Fight>> {
    let scene = |(seed, (_, at))| {
        let fight = Fight::new(ZoneFiles::built_in(), crowd, Some(at), seed)?;
        let trial = Trial { is_unarmed: true, gifts: Vec::new(), ..fight.trial };
        Ok(Fight { trial, conduct: Conduct::Stand, ..fight })
    };
    (1..).zip(ROOMS).map(scene).collect()
}

pub fn in_halls(count: u32) -> Outcome<Vec<Fight>> {
    (7..=9).map(|seed| Fight::new(maps::halls(count, seed), 120, None, seed)).collect()
}

/// The same fights as in three halls, once a crowd has gathered in each of the other zones.
pub fn in_linked_zones(count: u32) -> Outcome<Vec<Fight>> {
    (7..=9).map(|seed| Fight::new(maps::linked_halls(count, seed), 120, None, seed)).collect()
}

pub fn among_pillars(across: u32, down: u32) -> Outcome<Vec<Fight>> {
    let (files, middle) = maps::pillars(across, down);
    (12..=14).map(|seed| Fight::new(files.clone(), 120, Some(middle), seed)).collect()
}

/// The three roles share all the behaviours, and a rush of each shape in turn is always under way.
pub fn with_behaviours() -> Outcome<Vec<Fight>> {
    let rush = |(at, shape)| {
        format!("{{ at = {at}, role = 'mite', count = {RUSH_COUNT}, shape = '{shape}', times = 9, every = 12 }}")
    };
    let rushes = format!("[{}]", [(2, "wall"), (6, "stream"), (10, "ring")].map(rush).join(", "));
    let settings = [
        ("roles.mite", "{ radius = 0.2, hp = 5, speed = 5, damage = 3, push = 0.5 }"),
        ("roles.fragile.keep_away", "6"),
        (
            "roles.fragile.volley",
            "{ windup = 0.7, shots = 3, spread = 20, speed = 7, radius = 0.2, range = 10, damage = 8, rest = 2.5 }",
        ),
        ("roles.slow.charge", "{ windup = 0.8, speed = 12, distance = 8, rest = 3 }"),
        ("roles.slow.split", "{ role = 'mite', count = 4 }"),
        ("roles.quick.burst", "{ windup = 0.8, radius = 2.5, damage = 25 }"),
        ("rushes", &rushes),
    ];
    let maps = ROOMS.map(|(_, at)| (ZoneFiles::built_in(), Some(at))).into_iter().chain([(maps::halls(3, 15), None)]);
    let scene = |(seed, (mut files, at)): (u64, (ZoneFiles, _))| {
        settings.iter().try_for_each(|(key, value)| files.set(key, value))?;
        Ok(Fight { then: vec![("director.cap", "250")], ..Fight::new(files, 72, at, seed)? })
    };
    (15..).zip(maps).map(scene).collect()
}

pub fn upsets() -> Outcome<Vec<(String, Fight)>> {
    let fight = |files, at, conduct, then: &[_]| {
        Fight::new(files, 120, Some(at), 10).map(|scene| Fight { conduct, then: then.into(), ..scene })
    };
    let mut scenes = Vec::new();
    for (room, at) in ROOMS {
        for (how, conduct) in [("standing", Conduct::Stand), ("running", Conduct::Patrol)] {
            scenes.push((
                format!("12 chests, {how}, {room}"),
                fight(ZoneFiles::built_in(), at, conduct, &[("chests.every", "2")])?,
            ));
        }
    }
    // The crowd stays where it is born, on both sides of the door, and so never stands in it.
    let mut rooted = maps::halls(3, 11);
    ["fragile", "slow", "quick"].into_iter().try_for_each(|role| rooted.set(&format!("roles.{role}.speed"), "0.05"))?;
    scenes.push(("a door, and bodies reconnecting".into(), fight(rooted, maps::BY_THE_DOOR, Conduct::WorkDoor, &[])?));
    let starved = [("director.nearby", "9"), ("director.cap", "200"), ("schedule.0.target", "200")];
    scenes.push(("placements that fail".into(), fight(ZoneFiles::built_in(), ROOMS[1].1, Conduct::Patrol, &starved)?));
    Ok(scenes)
}

impl Fight {
    /// The mixed crowd, held at this size against four weapons. Every body yields, or it would pin the astronaut.
    pub fn new(files: ZoneFiles, crowd: u32, at: Option<Vec2>, seed: u64) -> Outcome<Self> {
        let crowd = crowd.to_string();
        let settings = [
            ("director.cap", crowd.as_str()),
            ("director.first_opportunity", "0"),
            ("schedule.0.target", &crowd),
            ("schedule.0.rate", "300"),
            ("schedule.0.roles", "{ fragile = 55, slow = 20, quick = 25 }"),
            ("roles.slow.hp", "70"),
            ("astronaut.shoulder_speed", "1"),
        ];
        let settings = settings.map(|(key, value)| (key.into(), value.into())).into();
        let gifts = ["machine_pistol", "scattergun"].map(Into::into).into();
        let trial = Trial {
            seed: Some(seed),
            at: at.or(Some(vec2(20.0, 13.0))),
            is_invulnerable: true,
            gifts,
            settings,
            ..Trial::default()
        };
        Ok(Self { zones: Arc::new(trial.zones(&files)?), trial, conduct: Conduct::Patrol, then: Vec::new() })
    }

    /// With the crowd gathered, and refilling at the Entrance's highest rate.
    pub fn warmed_up(&self) -> Outcome<Sim> {
        let mut sim = self.trial.start(self.zones.clone(), None, 1)?;
        // A linked zone with a schedule of its own is no part of the fight.
        let crowd = |zone: &Zone| zone.tuning.schedule[0].target;
        for zone in self.zones.all().iter().rev().filter(|zone| crowd(zone) == crowd(self.zones.start())) {
            sim.apply(&Action::Cheat(Cheat::Enter(zone.name.clone())))?;
            self.trial.at.map(|at| sim.apply(&Action::Cheat(Cheat::Teleport(at)))).transpose()?;
            for _ in 0..WARM_UP {
                let command = if matches!(self.conduct, Conduct::Patrol) { self.command(&sim) } else { Command::IDLE };
                sim.step(command);
            }
        }
        for (key, value) in [("schedule.0.rate", "20")].iter().chain(&self.then) {
            sim.apply(&Action::Tune { key: (*key).into(), value: (*value).into() })?;
        }
        Ok(sim)
    }

    fn command(&self, sim: &Sim) -> Command {
        // By the zone's own clock, so that a patrol is the same whatever came before it elsewhere.
        let tick = sim.state().threat();
        match self.conduct {
            Conduct::WorkDoor if tick.is_multiple_of(20) => Command::IDLE.pressing(Button::Interact),
            Conduct::WorkDoor | Conduct::Stand => Command::IDLE,
            Conduct::Patrol => {
                let home = self.trial.at.and_then(|at| sim.nav().space().room_near(at)).unwrap_or(0);
                let (room, mut stream) = (
                    sim.zone().map.rooms[home].floor.bounds().grown(-2.0),
                    Stream::new(sim.state().profile.seed, tick / 150, Purpose::Position),
                );
                let mut ways = (0..20)
                    .filter_map(|_| way_to(sim, room.min + vec2(stream.unit(), stream.unit()) * room.size(), None));
                ways.find(|way| way.heading != Vec2::ZERO).map_or(Command::IDLE, |way| walk_on_map(sim, way.heading))
            }
        }
    }

    pub fn time(&self) -> Outcome<Timing> {
        // The commands are worked out first, since looking for a way would warm caches that the tick should pay for.
        let (mut sim, mut commands, mut crowd, mut moving) = (self.warmed_up()?, Vec::new(), 0, 0);
        let mut births = Vec::new();
        for tick in 0..LENGTH as usize {
            commands.push(self.command(&sim));
            let is_whole_rush = |event: &Event| matches!(event, Event::Rush(rush) if rush.bodies.len() == RUSH_COUNT);
            births.extend(sim.step(commands[tick]).iter().any(is_whole_rush).then_some(tick));
            crowd += sim.bodies().count(|body| body.is_dynamic);
            moving += u32::from(sim.astronaut().step != Vec2::ZERO);
        }
        let mut ticks = vec![f64::MAX; commands.len()];
        for _ in 0..REPEATS {
            let mut sim = self.warmed_up()?;
            for (&command, quickest) in commands.iter().zip(&mut ticks) {
                let start = Instant::now();
                sim.step(command);
                *quickest = quickest.min(start.elapsed().as_secs_f64() * 1e6);
            }
        }
        let length = f64::from(LENGTH);
        Ok(Timing {
            mean: ticks.iter().sum::<f64>() / length,
            worst_birth: births.into_iter().map(|tick| ticks[tick]).fold(0.0, f64::max),
            worst: ticks.into_iter().fold(0.0, f64::max),
            crowd: f64::from(crowd) / length,
            moving: f64::from(moving) / length,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_fight_can_be_set_up_and_gathers_its_crowd() {
        for (name, scene) in fights(120).unwrap() {
            assert!(scene.warmed_up().unwrap().census().living > 100, "{name}");
        }
    }
}
