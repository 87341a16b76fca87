//! No way of standing among shut chests switches the crowd off.
//!
//! `THREAT_PLACES=500 cargo test --release --test crowd_stays_on` tries that many places on each kind of map.

use crate::support::floor::{Floor, Walks};
use crate::support::plain::{self, Mover, Solid, Solids, unit};
use crate::support::*;
use rayon::prelude::*;
use std::path::Path;
use std::sync::Arc;
use threat::zone::{ZoneFiles, ZoneSet};

const OWN: f32 = 0.35;
const LARGEST: f32 = 0.65;
const TOUCH: f32 = OWN + LARGEST + 0.1;
/// Past every chest, and all that it could affect.
const AROUND: f32 = 8.0;

fn places() -> u64 {
    std::env::var("THREAT_PLACES").map_or(16, |count| count.parse().expect("THREAT_PLACES is a number"))
}

/// A chest every second. Bodies are born, and stay where they are, so that none stands in the astronaut's way.
fn rainy(mut files: ZoneFiles) -> Arc<ZoneSet> {
    let settings = [
        ("chests.every", "1"),
        ("director.first_opportunity", "0"),
        ("schedule.0.rate", "10"),
        ("schedule.0.target", "120"),
        ("schedule.0.roles", "{ slow = 1 }"),
        ("schedule.1.start", "1:59"),
        ("roles.slow.speed", "0"),
    ];
    for (key, value) in settings {
        files.set(key, value).unwrap();
    }
    let zone = ZoneSet::load(files).unwrap();
    assert_eq!((zone.start().tuning.astronaut.radius, zone.start().tuning.largest_scheduled_radius()), (OWN, LARGEST));
    Arc::new(zone)
}

/// A zone with no earned chest on it, by plain geometry.
struct Ground {
    zone: Arc<ZoneSet>,
    solids: Solids,
    own: Floor,
    largest: Floor,
    /// Places in the open, from which the crowd comes.
    open: Vec<Vec2>,
}

impl Ground {
    fn new(zone: Arc<ZoneSet>) -> Self {
        let (sim, bounds) = (Sim::new(zone.clone(), 0), zone.start().map.bounds.grown(1.0));
        let (solids, crowd) = (Solids::of(&sim, Mover::Astronaut), Solids::of(&sim, Mover::Crowd));
        let mut dice = Dice(0);
        let open = zone.start().map.rooms.iter().filter(|room| room.kind == RoomKind::Dynamic).flat_map(|room| {
            let points = (0..60).map(|_| dice.point(room.floor.bounds().min, room.floor.bounds().max));
            Vec::from_iter(points.filter(|&at| plain::is_inside(room.floor.points(), at) && crowd.fits(at, 1.5)))
        });
        Self {
            open: open.collect(),
            own: Floor::new(bounds.min, bounds.max, &solids, OWN),
            largest: Floor::new(bounds.min, bounds.max, &crowd, LARGEST),
            solids,
            zone,
        }
    }

    fn runs_the_clock(&self, at: Vec2) -> bool {
        let mut rooms = self.zone.start().map.rooms.iter().filter(|room| room.kind == RoomKind::Dynamic);
        rooms.any(|room| Solid::new(room.floor.points(), 0.0).distance(at, at) < OWN - 0.01)
    }

    /// In turn: anywhere, in a doorway, in a corner, and in a gap too narrow for the largest body.
    fn place(&self, seed: u64) -> Vec2 {
        let (map, mut dice) = (&self.zone.start().map, Dice(seed));
        let reached = self.own.walks_from(&self.open);
        let mut propose = || match seed % 4 {
            1 => map.doors[dice.below(map.doors.len())].floor.bounds().center() + dice.point(-Vec2::ONE, Vec2::ONE),
            2 => map.walls[dice.below(map.walls.len())].a + dice.point(-Vec2::ONE, Vec2::ONE) * 0.7,
            _ => dice.point(map.bounds.min, map.bounds.max),
        };
        let is_gap = |at: Vec2| {
            let is_stopped = |heading: Vec2| !self.solids.fits(at + heading * 0.45, OWN);
            (0..8).map(|step| unit(22.5 * step as f32)).any(|across| is_stopped(across) && is_stopped(-across))
        };
        let is_wanted = |&at: &Vec2| {
            reached.within(0.07, at).next().is_some()
                && self.solids.fits(at, OWN + 0.01)
                && self.runs_the_clock(at)
                && (seed % 4 != 3 || is_gap(at))
        };
        (0..1_000_000).map(|_| propose()).find(is_wanted).expect("the map has such a place")
    }
}

fn earned(game: &Game) -> Vec<Solid> {
    let chests = game.loot().chests.iter().filter(|chest| chest.reward().is_some());
    chests.map(|chest| Solid::rectangle(chest.at, chest.size)).collect()
}

/// How far the nearest place is from which the body touches them.
fn touched_from(crowd: &Walks, solids: &Solids, at: Vec2) -> Option<f32> {
    let is_touched = |reach: &f32| crowd.within(*reach, at).any(|body| solids.lets_pass(body, at, 0.01));
    [0.07, 0.4, 0.6, 0.8, 0.95, TOUCH].into_iter().find(is_touched)
}

/// Judges every place to stand near the chests. Returns the ways into the tightest ones.
fn assert_no_nook(ground: &Ground, game: &Game, case: &str) -> Vec<Vec<Vec2>> {
    let (chests, here) = (earned(game), game.at());
    let near = Solids::of(game, Mover::Astronaut).0.into_iter().filter(|solid| solid.distance(here, here) < 12.0);
    let is_clear_of_chests = |at: &Vec2| chests.iter().all(|chest| chest.distance(*at, *at) > 6.0);
    let far: Vec<Vec2> = ground.open.iter().copied().filter(is_clear_of_chests).collect();
    let (near, own, largest) = (Solids(near.collect()), ground.own.without(&chests), ground.largest.without(&chests));
    // From one place only, or a chest that split the floor in two would go unnoticed.
    let source = &far[..1];
    let (before, after, walks) =
        (ground.largest.walks_from(source), largest.walks_from(source), own.walks_from(&[here]));
    let mut gaps = Vec::new();
    for at in walks.within(AROUND, here).step_by(2) {
        match touched_from(&after, &near, at) {
            Some(reach) if reach > 0.1 && chests.iter().any(|chest| chest.distance(at, at) < 0.45) => {
                gaps.push((reach, at))
            }
            Some(_) => {}
            None => assert!(
                !ground.runs_the_clock(at) || touched_from(&before, &near, at).is_none(),
                "{case}: the chests make a nook at {at}"
            ),
        }
    }
    for &door in &far {
        assert_eq!(after.within(0.2, door).count(), before.within(0.2, door).count(), "{case}: {door} is shut off");
    }
    gaps.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut tightest: Vec<Vec2> = Vec::new();
    for (_, at) in gaps {
        tightest.extend(tightest.iter().all(|other| other.distance(at) > 1.0).then_some(at));
    }
    tightest.into_iter().take(6).map(|gap| walks.way_to(gap)).collect()
}

fn copy_of(game: &Game, change: impl FnOnce(&mut State)) -> Game {
    let mut copy = Game(game.0.clone());
    copy.edit(change);
    copy
}

/// Returns whether there would be births here with no chests, which is when there must be with them.
fn assert_births_go_on(game: &Game, case: &str) -> bool {
    let births = |keeps_chests: bool| {
        let mut copy = copy_of(game, |state| {
            state.visit.bodies = Bodies::default();
            state.visit.loot.chests.retain(|chest| keeps_chests || chest.reward().is_none());
            state.departure.rewards.pending.retain(|_| keeps_chests);
            state.departure.rewards.deck.cards.retain(|_| keeps_chests);
        });
        // The first second lets the camera come to rest.
        copy.wait(1.0);
        births(&copy.wait(6.0)).len()
    };
    let is_fight = births(false) >= 5;
    assert!(!is_fight || births(true) > 0, "{case}: the chests stop births at {}", game.at());
    is_fight
}

/// Returns how many places had a fight to lose, and how many of those were gaps that the astronaut walked into.
fn try_place(ground: &Ground, seed: u64) -> (usize, usize) {
    let (mut game, place) = (Game(Sim::new(ground.zone.clone(), seed)), ground.place(seed));
    let case = format!("seed {seed}, chests around {place}");
    for cheat in [Cheat::Teleport(place), Cheat::Invulnerable(true), Cheat::Unarmed(true)] {
        game.cheat(cheat);
    }
    game.wait(14.0);
    assert_eq!(game.state().reserved_cards(), 12, "{case}");
    let (fights, mut gaps) = (usize::from(assert_births_go_on(&game, &case)), 0);
    for way in assert_no_nook(ground, &game, &case) {
        let mut walker = copy_of(&game, |state| state.visit.bodies = Bodies::default());
        for &point in &way {
            for _ in 0..10 {
                let offset = point - walker.at();
                if offset.length() > 0.04 {
                    walker.stride(offset * 5.0);
                }
            }
        }
        // Chests that were pending may have landed on the way.
        if earned(&walker).len() > earned(&game).len() {
            assert_no_nook(ground, &walker, &case);
        }
        let has_arrived = way.last().is_some_and(|gap| gap.distance(walker.at()) < 0.15);
        gaps += usize::from(assert_births_go_on(&walker, &case) && has_arrived);
    }
    (fights + gaps, gaps)
}

fn assert_enough(tried: Vec<(usize, usize)>, share: f32) {
    let (fights, gaps) = tried.iter().fold((0, 0), |all, one| (all.0 + one.0, all.1 + one.1));
    println!("{} places: {fights} fights, {gaps} of them in gaps", tried.len());
    assert!((fights - gaps).min(gaps / 3) as f32 >= share * tried.len() as f32);
}

#[test]
fn chests_never_stop_the_births_on_the_entrance() {
    let ground = Ground::new(rainy(ZoneFiles::built_in()));
    assert_enough((0..places()).into_par_iter().map(|seed| try_place(&ground, seed)).collect(), 0.7);
}

#[test]
fn chests_never_stop_the_births_on_the_maintenance_deck() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("maps/maintenance");
    let ground = Ground::new(rainy(ZoneFiles::read_folder(&folder).unwrap()));
    assert_enough((0..places()).into_par_iter().map(|seed| try_place(&ground, seed)).collect(), 0.2);
}

/// Two halls and a porch, with doors of any width, and benches, pillars and blocks at any angle.
fn random_map(dice: &mut Dice) -> Scenario {
    let mut door = |x: f32| [x, dice.between(6.0, 14.0), 1.0, dice.between(1.6, 4.0)];
    let mut map = Scenario::hall(34.0, 24.0)
        .room("Annex", "dynamic", [35.0, 0.0, 16.0, 24.0])
        .room("Porch", "safe", [-7.0, 4.0, 6.0, 16.0])
        .door("Inner", door(34.0), &[])
        .door("Outer", door(-1.0), &[])
        .start(-4.0, 12.0)
        .row(0, 0, 1.0, MIXED)
        .row(600, 0, 1.0, MIXED);
    for _ in 0..14 {
        let (at, angle) =
            (dice.point(vec2(3.0, 0.0), vec2(30.0, 24.0)), [0.0, 90.0, dice.between(0.0, 360.0)][dice.below(3)]);
        let (length, depth) = (dice.between(0.6, 3.5), dice.between(0.3, 1.2));
        map = if dice.one_in(4) {
            map.pillar(at.x, at.y, depth)
        } else {
            map.turned_block([at.x, at.y, length, depth], angle)
        };
        if dice.one_in(2) {
            let next = at + unit(angle) * (length + dice.between(0.8, 1.6));
            map = map.turned_block([next.x, next.y, 2.0, depth], angle);
        }
    }
    map
}

#[test]
fn chests_never_stop_the_births_on_random_maps() {
    let on_a_new_map = |seed: u64| try_place(&Ground::new(rainy(random_map(&mut Dice(!seed)).files())), seed);
    assert_enough((0..places()).into_par_iter().map(on_a_new_map).collect(), 0.5);
}

/// In these small rooms the only unseen floor is nearly 30 m of route away, so one detour would lose it.
#[test]
fn chests_do_not_push_the_last_floor_for_births_past_the_limit() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("maps/maintenance");
    let zone = rainy(ZoneFiles::read_folder(&folder).unwrap());
    for place in [vec2(15.91, 30.78), vec2(22.9, 9.2)] {
        let mut game = Game(Sim::new(zone.clone(), 0));
        for cheat in [Cheat::Teleport(place), Cheat::Invulnerable(true), Cheat::Unarmed(true)] {
            game.cheat(cheat);
        }
        game.wait(14.0);
        assert!(!earned(&game).is_empty(), "{place}");
        game.edit(|state| state.visit.bodies = Bodies::default());
        assert!(!births(&game.wait(10.0)).is_empty(), "the chests stop births at {place}");
    }
}
