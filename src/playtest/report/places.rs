//! What each phase and room of a zone came to, for the figures and the findings alike.

use super::Group;
use super::group::phase_name;
use super::run::{Moment, Run, damage_and_minutes};
use super::statistics::Estimate;
use crate::geometry::Ticks;
use crate::zone::{RoomKind, Zone};

/// Births have stopped when, for this many seconds, some were wanted and none found a place.
const SHORTEST_SPELL: u32 = 10;

pub(super) struct Place {
    pub name: String,
    /// The runs that were there, and those that died there.
    pub runs: usize,
    pub deaths: usize,
    pub minutes: f64,
    pub damage_a_minute: Estimate,
    pub on_screen: Option<Estimate>,
    pub placed: u32,
    pub failed: u32,
}

pub(super) struct Spell<'a> {
    pub run: &'a Run,
    pub first: &'a Moment,
    pub seconds: u32,
}

/// Those that were played. A static room's time belongs to no phase.
pub(super) fn phases(group: &Group, zone: &Zone) -> Vec<Place> {
    let of = |phase: usize| {
        place(group, phase_name(zone, phase), |moment| {
            moment.zone == zone.id && moment.is_dynamic && moment.phase == phase as u32
        })
    };
    (0..zone.tuning.schedule.len()).filter_map(of).collect()
}

pub(super) fn rooms(group: &Group, zone: &Zone) -> Vec<Place> {
    let unsafe_rooms = zone.map.rooms.iter().enumerate().filter(|(_, room)| room.kind != RoomKind::Safe);
    unsafe_rooms
        .filter_map(|(id, room)| {
            place(group, room.name.to_string(), |moment| moment.zone == zone.id && moment.room() == Some(id))
        })
        .collect()
}

fn place(group: &Group, name: String, is_there: impl Fn(&Moment) -> bool) -> Option<Place> {
    fn of<'a>(run: &'a Run, is_there: &impl Fn(&Moment) -> bool) -> impl Iterator<Item = &'a Moment> {
        run.moments.iter().filter(|moment| is_there(moment))
    }
    let all = || group.runs.iter().flat_map(|run| of(run, &is_there));
    let crowd = |run: &Run| {
        let samples = of(run, &is_there).filter(|moment| moment.is_sample());
        samples.fold((0.0, 0.0), |(sum, count), moment| (sum + f64::from(moment.on_screen), count + 1.0))
    };
    Some(Place {
        name,
        damage_a_minute: group.ratio(|run| damage_and_minutes(of(run, &is_there)))?.within(0.0, f64::MAX),
        runs: group.runs.iter().filter(|run| of(run, &is_there).next().is_some()).count(),
        deaths: group.runs.iter().filter_map(Run::death).filter(|moment| is_there(moment)).count(),
        minutes: damage_and_minutes(all()).1,
        on_screen: group.ratio(crowd).map(|estimate| estimate.within(0.0, f64::MAX)),
        placed: all().map(|moment| moment.placed).fold(0, u32::saturating_add),
        failed: all().map(|moment| moment.failed).fold(0, u32::saturating_add),
    })
}

pub(super) fn spells_without_births(group: &Group) -> Vec<Spell<'_>> {
    let mut spells = Vec::new();
    for run in &group.runs {
        for stretch in run.moments.split(|moment| moment.placed > 0 || moment.unneeded > 0) {
            let failures = || stretch.iter().filter(|moment| moment.failed > 0);
            let Some((first, last)) = failures().next().zip(failures().next_back()) else { continue };
            let seconds = whole_seconds(last.earned.saturating_sub(first.earned)) + 1;
            spells.extend((seconds >= SHORTEST_SPELL).then_some(Spell { run, first, seconds }));
        }
    }
    spells
}

fn whole_seconds(ticks: Ticks) -> u32 {
    ticks / crate::geometry::TICKS_PER_SECOND
}
