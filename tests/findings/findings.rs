//! Prints the tables of `docs/findings.md`, from the zones in `maps/`.
//!
//! `cargo run --release --example findings -- targets|weapons|visits|policies|cheats FIRST_SEED COUNT [KEY=VALUE]...`

mod bench;
mod cheats;
mod policies;
mod targets;
mod visits;
mod weapons;

use bench::Bench;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let [study, first, count, settings @ ..] = &arguments[..] else {
        return Err("give a study, the first seed and how many, as in: targets 2001 100".into());
    };
    let bench = Bench::new(first.parse()?, count.parse()?, settings)?;
    match study.as_str() {
        "targets" => targets::print(&bench),
        "weapons" => weapons::print(&bench),
        "cheats" => cheats::print(&bench),
        "visits" => visits::print(&bench),
        "policies" => policies::print(&bench),
        _ => return Err("the studies are targets, weapons, visits, policies and cheats".into()),
    }
    Ok(())
}
