//! `regular` with the Entrance's deck earns five minutes of Threat in Baggage, going out and back every so often.
//!
//! It is put through the gate and back, and then walks in from the lounge. It cannot die, so no run is cut short.

use crate::bench::*;
use threat::geometry::{Ticks, seconds};
use threat::playtest::Bot;
use threat::sim::{Cheat, Sim};

const EARNED: Ticks = 5 * MINUTE;

pub fn print(bench: &Bench) {
    heading("Clock, revisit", ["Damage", "Kills", "Chests", "Highest clock (s)", "Bodies found on return"]);
    study(bench, "Never leaves", ("resume", "keep"), EARNED);
    for clock in ["resume", "restart", "carry"] {
        for revisit in ["keep", "clear"] {
            study(bench, &format!("`{clock}`, `{revisit}`"), (clock, revisit), 3 * MINUTE / 4);
        }
    }
}

fn study(bench: &Bench, name: &str, (clock, revisit): (&str, &str), stay: Ticks) {
    let policies =
        [("zones.baggage.zone.clock", clock), ("zones.baggage.zone.revisit", revisit), ("astronaut.hp", "1e6")];
    let runs = bench.each(&bench.endless_zones(&policies), |sim| go_back_and_forth(sim, stay));
    row(name, (0..5).map(|column| mean(runs.iter().map(|run| run[column]))));
}

fn go_back_and_forth(mut sim: Sim, stay: Ticks) -> [f32; 5] {
    cheat(&mut sim, [Cheat::SetThreat(8 * MINUTE), Cheat::Enter("baggage".into())]);
    let earned = |sim: &Sim| sim.state().departure.rewards.earned - 8 * MINUTE;
    let (mut highest, mut found, mut chests) = (0, Vec::new(), 0.0);
    for leave_at in (stay..EARNED).step_by(stay as usize).chain([EARNED]) {
        while earned(&sim) < leave_at && sim.state().departure.ending.is_none() {
            let events = Bot::Regular.play(&mut sim);
            chests += events
                .iter()
                .filter(|event| matches!(event, threat::sim::Event::ChestEarned { rarity: Some(_), .. }))
                .count() as f32;
        }
        highest = highest.max(sim.state().threat());
        if leave_at < EARNED {
            cheat(&mut sim, [Cheat::Enter("entrance".into()), Cheat::Enter("baggage".into())]);
            found.push(sim.bodies().count(|body| body.is_dynamic) as f32);
        }
    }
    let departure = &sim.state().departure;
    [departure.damage.values().sum(), departure.kills as f32, chests, seconds(highest) as f32, mean(found.into_iter())]
}
