//! Turns recordings into runs and groups, one at a time, so that only one is ever in memory.

use super::run::{About, Run};
use super::{Group, Report, Starvation};
use crate::geometry::{TICKS_PER_SECOND, Ticks};
use crate::playtest::{Recording, RecordingError, Remarks, Second};
use crate::zone::{ZoneFiles, ZoneSet};
use flate2::Compression;
use flate2::read::{DeflateDecoder, DeflateEncoder};
use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;
use std::sync::Arc;

/// An autosave apart, a recording with no id may go on from another.
const LONGEST_GAP: Ticks = 15 * TICKS_PER_SECOND;

#[derive(Default)]
pub struct Intake {
    pieces: Vec<Piece>,
    count: usize,
    zones: Vec<(Arc<ZoneSet>, Arc<[Starvation]>)>,
    refusals: Vec<String>,
}

/// One recording. A departure may come in several: as it stood at an earlier download, or going on after a break.
struct Piece {
    about: About,
    /// The same for every piece of a departure.
    departure: String,
    has_id: bool,
    /// The departure's ticks.
    start: Ticks,
    end: Ticks,
    /// Where it was at each second, by which two copies with no id are told from two tries at one seed.
    path: Vec<[i32; 2]>,
    /// Each with its tick, as packed JSON.
    seconds: Vec<u8>,
    label: String,
    zones: usize,
    first_zone: String,
    bot: Option<String>,
    is_trial: bool,
    cheats: BTreeSet<String>,
    has_carried_gear: bool,
}

impl Intake {
    /// Recordings with no player's id are taken to be one player's if they came in the same file.
    pub fn add(&mut self, recording: &Recording, file_number: usize) {
        self.count += 1;
        match self.piece(recording, file_number) {
            Ok(piece) => self.pieces.push(piece),
            Err(error) => self.refusals.push(format!("recording {}: {error}", self.count)),
        }
    }

    fn piece(&mut self, recording: &Recording, file_number: usize) -> Result<Piece, RecordingError> {
        let (header, state, bot) = (&recording.header, recording.first_save()?.state, recording.bot());
        let (made, start, first_zone) = (&header.made, state.departure.tick, header.zone.fingerprint());
        let zones = self.load(recording.zone_after(recording.entries.len())?)?;
        let starting_weapons = &self.zones[zones].0.start().tuning.astronaut.starting_weapons;
        let seconds = Vec::from_iter(recording.seconds().map(|(step, second)| (start.saturating_add(step), second)));
        let standing =
            [("invulnerable", state.profile.is_invulnerable), ("unarmed", state.departure.inventory.is_unarmed())];
        let cheats =
            recording.cheats().into_iter().map(|(_, cheat)| cheat.split(' ').next().unwrap_or_default().to_owned());
        // Going on from a save is no cheat.
        let cheats = cheats
            .filter(|kind| kind != "load")
            .chain(standing.into_iter().filter(|pair| pair.1).map(|pair| pair.0.into()));
        let player = match &made.player {
            _ if bot.is_some() => String::new(),
            Some(id) => id.clone(),
            None => format!("file {}", file_number + 1),
        };
        let departure = match (&made.player, &made.departure) {
            (Some(player), Some(departure)) => format!("{player} {departure}"),
            _ => format!("{} {first_zone} {} {} {bot:?}", header.label, state.profile.seed, state.departure.number),
        };
        Ok(Piece {
            about: About {
                name: format!("recording {}", self.count),
                player,
                tester: recording.feedback().tester.trim().into(),
                maker: recording.maker(),
                starting_gear: header.starting_gear.clone(),
                from: state.departure.rewards.earned,
                notes: recording.notes().map(|(_, note)| note.clone()).collect(),
                feedback: recording.feedback(),
                study: made.study.clone(),
            },
            departure,
            has_id: made.departure.is_some(),
            start,
            end: start.saturating_add(recording.commands.len() as u32),
            path: seconds.iter().filter(|(_, second)| !second.is_partial).map(|(_, second)| second.at).collect(),
            seconds: pack(&seconds),
            label: header.label.clone(),
            zones,
            first_zone,
            bot,
            is_trial: recording.is_trial(),
            cheats: cheats.collect(),
            has_carried_gear: state.departure.number > 1 && header.starting_gear != *starting_weapons,
        })
    }

    fn load(&mut self, files: ZoneFiles) -> Result<usize, RecordingError> {
        if let Some(known) = self.zones.iter().position(|(zones, _)| zones.files == files) {
            return Ok(known);
        }
        let zones = Arc::new(ZoneSet::load_stored(files).map_err(|error| RecordingError::Damaged(error.to_string()))?);
        self.zones.push((zones.clone(), Starvation::survey(&zones, None)));
        Ok(self.zones.len() - 1)
    }

    /// `remarks` gains a refusal for each recording that could not be used.
    pub fn report(mut self, remarks: &mut Remarks) -> Report {
        remarks.refusals.append(&mut self.refusals);
        let (testers, departures) = (testers(&self.pieces), departures(&self.pieces));
        let mut groups: BTreeMap<(usize, String), Group> = BTreeMap::new();
        for pieces in &departures {
            let (variant, (rank, qualifiers)) = (self.variant(pieces, &departures), kind(pieces));
            let name = [vec![variant.clone()], qualifiers].concat().join(", ");
            let (zones, starvation) = self.zones[pieces[pieces.len() - 1].zones].clone();
            let (mut about, seconds) = joined(pieces);
            about.tester = testers.get(&*about.player).cloned().unwrap_or_default();
            let (run, is_invulnerable) =
                (Run::new(about, &seconds, &zones), pieces.iter().any(|piece| piece.cheats.contains("invulnerable")));
            let group = Group { name: name.clone(), variant, zones, runs: Vec::new(), starvation, is_invulnerable };
            groups.entry((rank, name)).or_insert(group).runs.push(run);
        }
        let (count, people) = (departures.len(), testers.len());
        let mut subject = format!("{count} recorded departure{}", if count == 1 { "" } else { "s" });
        subject += &match people {
            0 => ", by bots.".into(),
            1 => ", from 1 tester.".into(),
            _ => format!(", from {people} testers."),
        };
        subject.extend(remarks.flaws.iter().map(|flaw| format!(" Note on {flaw}.")));
        subject.extend(remarks.refusals.iter().map(|refusal| format!(" Left out {refusal}.")));
        Report::new(subject, groups.into_values().collect(), false)
    }

    /// Its label, with its zone's hash where that alone would not tell it from another.
    fn variant(&self, pieces: &[&Piece], all: &[Vec<&Piece>]) -> String {
        let zone_of = |pieces: &[&Piece]| {
            let (first, last) = (&pieces[0].first_zone, &self.zones[pieces[pieces.len() - 1].zones].0.fingerprint);
            if first == last { format!("zone {first}") } else { format!("zone {first} tuned to {last}") }
        };
        let (label, zone) = (&pieces[0].label, zone_of(pieces));
        match all.iter().all(|other| other[0].label != *label || zone_of(other) == zone) {
            _ if label.is_empty() => zone,
            true => label.clone(),
            false => format!("{label} ({zone})"),
        }
    }
}

/// The pieces of each departure, in order of time and with the fullest last among those that start together.
fn departures(pieces: &[Piece]) -> Vec<Vec<&Piece>> {
    let mut by_time: BTreeMap<(Ticks, Ticks, usize), &Piece> = BTreeMap::new();
    by_time.extend(pieces.iter().enumerate().map(|(index, piece)| ((piece.start, piece.end, index), piece)));
    let mut departures: Vec<Vec<&Piece>> = Vec::new();
    for piece in by_time.into_values() {
        let belongs = |earlier: &&mut Vec<&Piece>| {
            let last = earlier[earlier.len() - 1];
            let follows = if last.start == piece.start {
                piece.path.starts_with(&last.path)
            } else {
                piece.start <= last.end.saturating_add(LONGEST_GAP)
            };
            last.departure == piece.departure && (piece.has_id || follows)
        };
        match departures.iter_mut().find(belongs) {
            Some(earlier) => earlier.push(piece),
            None => departures.push(vec![piece]),
        }
    }
    // As they were given.
    let mut given = BTreeMap::new();
    for departure in departures {
        given.insert(pieces.iter().position(|piece| departure.iter().any(|own| std::ptr::eq(*own, piece))), departure);
    }
    given.into_values().collect()
}

/// Each second and note once. Where pieces overlap, the one that goes further counts.
fn joined(pieces: &[&Piece]) -> (About, Vec<Second>) {
    let (mut about, mut seconds, mut end) = (pieces[0].about.clone(), Vec::new(), 0);
    for piece in pieces {
        if piece.end >= end {
            seconds.retain(|&(tick, _)| tick <= piece.start);
            seconds.extend(unpack(&piece.seconds));
            end = piece.end;
        }
        let new_notes = Vec::from_iter(piece.about.notes.iter().filter(|note| !about.notes.contains(note)).cloned());
        about.notes.extend(new_notes);
        about.maker = piece.about.maker.clone().or(about.maker);
        let progress = |about: &About| {
            let answers = about.feedback.answers.as_ref();
            (about.feedback.has_rating(), answers.map(|answers| (answers.has_finished, answers.has_rated)))
        };
        if progress(&piece.about) >= progress(&about) {
            about.feedback = piece.about.feedback.clone();
        }
    }
    (about, seconds.into_iter().map(|(_, second)| second).collect())
}

/// Where its group comes in the report, and the words that set it apart from people's own first departures.
fn kind(pieces: &[&Piece]) -> (usize, Vec<String>) {
    let (first, cheats) =
        (pieces[0], BTreeSet::from_iter(pieces.iter().flat_map(|piece| &piece.cheats).map(String::as_str)));
    let with_cheats = (!cheats.is_empty()).then(|| format!("with cheats ({})", Vec::from_iter(cheats).join(", ")));
    let (rank, maker) = match (&first.about.study, &first.bot) {
        (Some(study), _) => return (0, vec![format!("study {}", &study.study[..study.study.floor_char_boundary(6)])]),
        (_, Some(bot)) => (3, Some(format!("by {bot}"))),
        _ if with_cheats.is_some() || pieces.iter().any(|piece| piece.is_trial) => (2, Some("trials".into())),
        _ => (1, None),
    };
    (rank, [maker, with_cheats, first.has_carried_gear.then(|| "carried gear".into())].into_iter().flatten().collect())
}

/// What to call each player: the last name that they gave in any recording, made distinct from anyone else's.
fn testers(pieces: &[Piece]) -> BTreeMap<&str, String> {
    let mut given: BTreeMap<&str, &str> = BTreeMap::new();
    for About { player, tester, .. } in pieces.iter().map(|piece| &piece.about).filter(|about| !about.player.is_empty())
    {
        let name = given.entry(player).or_default();
        *name = if tester.is_empty() { name } else { tester };
    }
    let shown = |(&player, &name): (&&str, &&str)| {
        let id = if player.starts_with("file ") { player } else { &player[..player.floor_char_boundary(6)] };
        match name {
            "" => format!("Unnamed ({id})"),
            _ if given.values().filter(|&&other| other == name).count() > 1 => format!("{name} ({id})"),
            _ => name.into(),
        }
    };
    given.iter().map(|entry| (*entry.0, shown(entry))).collect()
}

fn pack(seconds: &[(Ticks, &Second)]) -> Vec<u8> {
    let (json, mut packed) = (serde_json::to_vec(seconds).expect("seconds are plain data"), Vec::new());
    DeflateEncoder::new(&json[..], Compression::fast()).read_to_end(&mut packed).expect("it is all in memory");
    packed.shrink_to_fit();
    packed
}

fn unpack(packed: &[u8]) -> Vec<(Ticks, Second)> {
    let mut json = Vec::new();
    DeflateDecoder::new(packed).read_to_end(&mut json).expect("`pack` wrote it");
    serde_json::from_slice(&json).unwrap_or_default()
}
