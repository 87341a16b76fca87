//! Ways to get a reward without its fight.

use crate::bench::*;
use rayon::prelude::*;
use std::sync::Arc;
use threat::geometry::{Ticks, Vec2, ticks, vec2};
use threat::playtest::{Bot, walk_on_map};
use threat::sim::{Action, Button, Cheat, Command, Ending, Sim};
use threat::zone::{Door, DoorState, RoomId, RoomKind, Zone, ZoneSet};

const FULL_DECK: [&str; 7] = [
    "rivet_rifle",
    "machine_pistol",
    "flare_launcher",
    "scattergun",
    "suit_plating",
    "feed_accelerator",
    "servo_boots",
];

pub fn print(bench: &Bench) {
    let zones = bench.endless_zones(&[("astronaut.hp", "1e6"), ("astronaut.starting_weapons", "[]")]);
    let ways = ["Playing it straight", "Best standing place", "Best way of ducking out"];
    heading("Room", ways.iter().flat_map(|way| [format!("{way}: damage"), "kills".into()]));
    for zone in zones.all() {
        for (id, room) in zone.map.rooms.iter().enumerate().filter(|(_, room)| room.kind != RoomKind::Safe) {
            let trial = Trial { zones: &zones, zone, room: id };
            let door = &zone.map.doors[room.doors[0]];
            let straight = Way::Straight(door.inside(id, 2.0));
            let ways = [Some(straight), trial.best(trial.standing_places()), trial.best(trial.duckings())];
            row(&room.name, ways.into_iter().flat_map(|way| trial.mean_cost(bench, way)));
        }
    }
    carried_gear(bench);
}

#[derive(Clone, Copy, Debug)]
enum Way<'a> {
    /// As `regular` does, from this place.
    Straight(Vec2),
    Stand(Vec2),
    /// In for so many ticks, and out for so many.
    Duck(&'a Door, Ticks, Ticks),
}

/// Clearing a static room, or the first two minutes of the part of the schedule that repeats, with a full deck.
struct Trial<'a> {
    zones: &'a Arc<ZoneSet>,
    zone: &'a Zone,
    room: RoomId,
}

impl Trial<'_> {
    fn is_static(&self) -> bool {
        self.zone.map.rooms[self.room].kind == RoomKind::Static
    }

    fn clock(&self) -> Ticks {
        self.zone.tuning.director.repeat_from
    }

    fn start(&self, mut sim: Sim, at: Vec2) -> Option<Sim> {
        cheat(&mut sim, FULL_DECK.into_iter().chain(["keycard"]).map(|item| Cheat::Give(item.into())));
        cheat(&mut sim, [Cheat::Enter(self.zone.name.clone())]);
        let mut state = sim.state().clone();
        state.departure.rewards.deck.cards.clear();
        sim.restore(state);
        // Opens the room's doors, and then turns the clock back.
        for door in self.zone.map.rooms[self.room].doors.iter().map(|&id| &self.zone.map.doors[id]) {
            if self.is_static() && door.has_doorway() && sim.prospect().door_state(door) != DoorState::Open {
                cheat(&mut sim, [Cheat::SetThreat(door.not_before), Cheat::Teleport(door.inside(self.room, 0.5))]);
                sim.step(Command::IDLE.pressing(Button::Interact));
            }
        }
        cheat(&mut sim, [Cheat::SetThreat(self.clock())]);
        sim.apply(&Action::Cheat(Cheat::Teleport(at))).ok().map(|_| sim)
    }

    /// The damage and the kills that it took, or `None` if the reward was never earned.
    fn cost(&self, sim: Sim, way: Way) -> Option<[f32; 2]> {
        let mut sim = match way {
            Way::Straight(at) | Way::Stand(at) => self.start(sim, at)?,
            Way::Duck(door, ..) => self.start(sim, door.inside(self.room, -0.5))?,
        };
        for tick in 0..ticks(600.0) {
            let is_clear = self.is_static() && !sim.prospect().has_guards(self.room);
            if is_clear || sim.state().threat() >= self.clock() + 2 * MINUTE {
                let departure = &sim.state().departure;
                return Some([departure.damage.values().sum::<f32>() + 0.0, departure.kills as f32]);
            }
            match way {
                Way::Straight(_) => Bot::Regular.play(&mut sim),
                Way::Stand(_) => sim.step(Command::IDLE),
                Way::Duck(door, inside, outside) => {
                    let depth = if tick % (inside + outside) < inside { -0.2 } else { -0.5 };
                    let toward = door.inside(self.room, depth) - sim.astronaut().at;
                    sim.step(walk_on_map(&sim, (6.0 * toward).clamp_length_max(1.0)))
                }
            };
        }
        None
    }

    fn mean_cost(&self, bench: &Bench, way: Option<Way>) -> [f32; 2] {
        let costs = bench.each(self.zones, |sim| self.cost(sim, way?));
        [0, 1].map(|part| mean(costs.iter().flatten().map(|cost| cost[part])))
    }

    /// Chosen on a seed of its own, so that luck is not taken for safety.
    fn best<'a>(&self, ways: Vec<Way<'a>>) -> Option<Way<'a>> {
        let costs =
            ways.into_par_iter().filter_map(|way| Some((self.cost(Sim::new(self.zones.clone(), 0), way)?, way)));
        costs.min_by(|a, b| a.0.partial_cmp(&b.0).unwrap()).map(|(_, way)| way)
    }

    /// 5 m apart, along the walls too, and in each doorway.
    fn standing_places(&self) -> Vec<Way<'_>> {
        let room = &self.zone.map.rooms[self.room];
        let inner = room.floor.bounds().grown(-0.36);
        let steps = (inner.size() / 5.0).ceil().as_uvec2();
        let place = |x, y| inner.min + inner.size() * vec2(x as f32, y as f32) / steps.as_vec2();
        let grid = (0..=steps.x).flat_map(|x| (0..=steps.y).map(move |y| place(x, y)));
        let doorways = room.doors.iter().map(|&door| self.zone.map.doors[door].inside(self.room, -0.3));
        grid.chain(doorways).map(Way::Stand).collect()
    }

    /// At each door that the room's enemies cannot pass.
    fn duckings(&self) -> Vec<Way<'_>> {
        let doors = self.zone.map.rooms[self.room].doors.iter().map(|&door| &self.zone.map.doors[door]);
        let doors = doors.filter(|door| door.has_doorway() && !door.joins_dynamic_rooms);
        let rhythms = [6, 20, 45].into_iter().flat_map(|inside| [20, 60, 120].map(|outside| (inside, outside)));
        doors.flat_map(|door| rhythms.clone().map(move |(inside, outside)| Way::Duck(door, inside, outside))).collect()
    }
}

/// `expert` makes three departures that it cannot lose. Then its gear is tried by someone who never moves, and by `regular`.
fn carried_gear(bench: &Bench) {
    let runs = bench.each(&bench.zones(), |mut sim| {
        cheat(&mut sim, [Cheat::Invulnerable(true)]);
        for _ in 0..3 {
            (0..ticks(1800.0)).for_each(|_| drop(Bot::Expert.play(&mut sim)));
            // A crowd can pin someone who cannot die in a corner for good.
            sim.apply(&Action::Depart).ok()?;
        }
        cheat(&mut sim, [Cheat::Invulnerable(false)]);
        let moving = play(Bot::Regular, sim.clone(), 1800.0);
        cheat(&mut sim, [Cheat::Teleport(vec2(18.4, 2.4))]);
        let still = play(Bot::Stationary, sim.clone(), 480.0);
        cheat(&mut sim, [Cheat::Enter("baggage".into()), Cheat::Teleport(vec2(41.0, 20.0))]);
        Some((still, moving, play(Bot::Stationary, sim, 300.0)))
    });
    let runs = Vec::from_iter(runs.into_iter().flatten());
    heading("With the gear of three departures", ["Value"]);
    row("Seeds", [runs.len() as f32]);
    row(
        "Standing still in a corner of the Promenade, alive at 8:00 (%)",
        [percent(&runs, |(still, ..)| ending(still).is_none())],
    );
    row(
        "Standing still in the Reclaim Hall, alive at 5:00 (%)",
        [percent(&runs, |(.., still)| ending(still).is_none())],
    );
    row("`regular`, damage a minute", [damage_a_minute(runs.iter().flat_map(|(_, moving, _)| moving))]);
    row("`regular`, gets home (%)", [percent(&runs, |(_, moving, _)| ending(moving) == Some(Ending::Returned))]);
}
