//! Mortal players who stay in one zone for as long as they can: its timed door never opens, and oxygen lasts.

use crate::bench::*;
use threat::sim::{Cheat, Ending};

const MARKS: [u32; 6] = [5, 8, 11, 14, 20, 30];

pub fn print(bench: &Bench) {
    let zones = bench.endless_zones(&[("astronaut.oxygen", "60:00")]);
    heading("Still out (%) at", MARKS.map(|minute| format!("{minute}:00")).into_iter().chain(["Died (%)".into()]));
    for zone in zones.all() {
        for bot in PEOPLE {
            let runs = bench.each(&zones, |mut sim| {
                if zone.id != sim.zone().id {
                    cheat(&mut sim, [Cheat::SetThreat(8 * MINUTE), Cheat::Enter(zone.name.clone())]);
                }
                play(bot, sim, 32.0 * 60.0)
            });
            let is_out_at = |minute| {
                percent(&runs, |run| {
                    run.iter().any(|second| second.zone == zone.folder && second.threat >= minute * MINUTE)
                })
            };
            let died = percent(&runs, |run| ending(run) == Some(Ending::Died));
            row(&format!("{}, `{}`", zone.title, bot.name()), MARKS.map(is_out_at).into_iter().chain([died]));
        }
    }
}
