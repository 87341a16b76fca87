//! What else a user waits for, on the Entrance and on a map and a crowd ten times its size.

use super::scenes::Fight;
use super::{Row, maps, plain, quickest};
use crate::cli::Outcome;
use crate::cli::zones::Ruler;
use crate::geometry::{TICKS_PER_SECOND, vec2};
use crate::nav::survey;
use crate::platform::Folder;
use crate::playtest::report::Starvation;
use crate::playtest::{Bot, Recording, Replay, SaveJob, Second, Session, Signature, Stores};
use crate::save::{self, Save};
use crate::sim::{Action, Cheat, Command, Purpose, Sim, Stream};
use crate::zone::{MAP_FILE, ZoneFiles, ZoneSet};
use std::io;
use std::sync::Arc;
use std::time::Instant;

pub(super) fn rows(add: &mut impl FnMut(Row) -> io::Result<()>) -> Outcome {
    for (size, files, crowd) in [("Entrance", ZoneFiles::built_in(), 120), ("ten times", maps::halls(30, 1), 1200)] {
        let fight = Fight::new(files.clone(), crowd, None, 1)?;
        let rows = [of_zone(files)?, of_changes(fight.warmed_up()?)?, of_recording(fight.warmed_up()?)?];
        rows.into_iter().flatten().try_for_each(|row| add(Row { name: format!("{}: {size}", row.name), ..row }))?;
    }
    for (size, crowd) in [("120 bodies in each", 120), ("1,200 in each", 1200)] {
        let rows = of_crossing(Fight::new(maps::linked_halls(10, 1), crowd, None, 1)?.warmed_up()?)?;
        rows.into_iter().try_for_each(|row| add(Row { name: format!("{}: {size}", row.name), ..row }))?;
    }
    Ok(())
}

/// Among ten zones. The slowest crossing counts, with the tick that follows it.
fn of_crossing(mut sim: Sim) -> Outcome<Vec<Row>> {
    let (zones, mut slowest) = (sim.zones().clone(), 0.0_f64);
    zones.all().iter().for_each(|_| sim.prepare_a_zone());
    for zone in zones.all().iter().rev() {
        let cross = || (sim.apply(&Action::Cheat(Cheat::Enter(zone.name.clone()))), sim.step(Command::IDLE));
        slowest = slowest.max(quickest(1, cross));
    }
    let tune = Action::Tune { key: "roles.quick.speed".into(), value: "5".into() };
    Ok(vec![
        plain("Cross to another zone", slowest),
        plain("Save ten zones", quickest(3, || save::encode(&sim))),
        plain("Change a number in ten zones", quickest(3, || sim.apply(&tune))),
    ])
}

fn of_zone(files: ZoneFiles) -> Outcome<Vec<Row>> {
    let zones = Arc::new(ZoneSet::load(files.clone())?);
    let routes = || {
        let (ruler, mut stream) = (Ruler::new(zones.start().clone(), 0.35), Stream::new(1, 0, Purpose::Position));
        let mut point =
            || zones.start().map.bounds.min + vec2(stream.unit(), stream.unit()) * zones.start().map.bounds.size();
        (0..1000).filter_map(|_| ruler.length(point(), point())).count()
    };
    let mut lasting = Sim::new(zones.clone(), 1);
    lasting.apply(&Action::Cheat(Cheat::Invulnerable(true)))?;
    let bot_run = || {
        let sim = Sim::resume(zones.clone(), lasting.state().clone(), false);
        Second::of_bot(Bot::Kite, sim, 545 * TICKS_PER_SECOND)
    };
    Ok(vec![
        plain("Load a zone", quickest(5, || ZoneSet::load(files.clone()).map(|zone| Sim::new(Arc::new(zone), 1)))),
        plain("Check a zone", quickest(3, || survey::warnings(&zones))),
        plain("Route between 1,000 random pairs", quickest(3, routes)),
        plain("A report's heat map", quickest(1, || Starvation::survey(&zones, None))),
        plain("A report's bot run of 9:05", quickest(1, bot_run)),
    ])
}

fn of_changes(mut sim: Sim) -> Outcome<Vec<Row>> {
    let (zones, save) = (sim.zones().clone(), save::encode(&sim));
    let lamp = r#"<object type="light" x="2" y="2"><point/></object></objectgroup>"#;
    let mut lit = zones.files.clone();
    lit.insert(MAP_FILE, zones.files.text(MAP_FILE)?.replacen("</objectgroup>", lamp, 1).into())?;
    let mut back_and_forth = |actions: [Action; 2]| -> Outcome<f64> {
        actions.iter().try_for_each(|action| sim.apply(action).map(drop))?;
        Ok(quickest(3, || actions.each_ref().map(|action| sim.apply(action))) / 2.0)
    };
    let speeds = ["5", "6"].map(|value| Action::Tune { key: "roles.quick.speed".into(), value: value.into() });
    Ok(vec![
        plain("Load a save", quickest(5, || Save::decode(save.as_bytes()).map(|save| save.resume(zones.clone())))),
        plain("Reload a changed map in a fight", back_and_forth([lit, zones.files.clone()].map(Action::Rezone))?),
        plain("Change a number in a fight", back_and_forth(speeds)?),
    ])
}

fn of_recording(sim: Sim) -> Outcome<Vec<Row>> {
    let (folder, mut stores, mut session) =
        (tempfile::tempdir()?, Stores::new(""), Session::new(sim, Signature::default()));
    let (mut in_frame, mut aside, mut thirty_seconds) = (0.0_f64, 0.0_f64, 0.0);
    for _ in 0..3 {
        thirty_seconds += quickest(1, || (0..600).for_each(|_| drop(Bot::Kite.play(&mut session))));
        let start = Instant::now();
        let mut job = SaveJob::new(stores, &mut session, false);
        in_frame = in_frame.max(start.elapsed().as_secs_f64() * 1e6);
        aside = aside.max(quickest(1, || while job.advance(&Folder(folder.path().into())) {}));
        job.saved.transpose()?;
        stores = job.stores;
    }
    let mut replay = Replay::new(Recording::decode(&session.file())?)?;
    let seek = quickest(3, || [0, replay.length() - 1].map(|step| replay.seek(step)));
    Ok(vec![
        plain("Autosave, in its frame", in_frame),
        plain("Autosave, on another thread", aside),
        Row {
            ratio: Some(seek / thirty_seconds),
            meaning: "times the cost of playing 30 s",
            ..plain("Longest seek", seek)
        },
    ])
}
