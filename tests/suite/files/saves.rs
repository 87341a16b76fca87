//! Saved departures. The slot that stores them is in `save_slot.rs`.
//! Version 1 wrote the three in `tests/fixtures`: never remake them.

use crate::support::plain::{self, Mover, Solids};
use crate::support::*;
use serde_json::Value;
use std::path::PathBuf;
use std::sync::Arc;
use threat::save::{Save, SaveError, encode};
use threat::version::Newer;
use threat::zone::{TUNING_FILE, ZoneSet};

fn fixture_path(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests", "fixtures", name].iter().collect()
}

fn fixture(name: &str) -> Value {
    serde_json::from_slice(&std::fs::read(fixture_path(name)).unwrap()).unwrap()
}

fn json(game: &Game) -> Value {
    serde_json::from_str(&encode(game)).unwrap()
}

fn open(save: &Value, zone: Arc<ZoneSet>) -> Game {
    Game(Save::decode(save.to_string().as_bytes()).unwrap().resume(zone))
}

/// The Entrance after five minutes, with two chests on the floor and shots in the air.
fn mid_fight() -> Value {
    let mut game = Game(Sim::new(Arc::new(ZoneSet::built_in()), 7));
    game.cheat(Cheat::Invulnerable(true));
    game.cheat(Cheat::SetThreat(ticks(240.0)));
    (0..ticks(15.0)).for_each(|_| drop(Bot::Kite.play(&mut game.0)));
    game.wait(52.0);
    assert!((0..600).any(|_| (game.tick(), !game.state().visit.combat.shots.is_empty()).1));
    game.cheat(Cheat::Invulnerable(false));
    json(&game)
}

/// Which of the awkward moments this is.
fn moments(game: &Game, events: &[Event]) -> [bool; 7] {
    let (state, enemies) = (game.state(), game.state().visit.bodies.enemies());
    [
        enemies.iter().any(|enemy| enemy.contact.as_ref().is_some_and(|contact| contact.pushed > 0)),
        !state.visit.combat.shots.is_empty(),
        !state.departure.rewards.pending.is_empty(),
        enemies.iter().any(|enemy| enemy.roamer.as_ref().is_some_and(|roamer| roamer.remote > 0)),
        events.iter().any(|event| matches!(event, Event::Door { state: DoorState::Closed, .. })),
        enemies.iter().any(|enemy| matches!(enemy.fighter, Some(Fighter { stance: Stance::WindingUp { .. }, .. }))),
        events.iter().any(|event| matches!(event, Event::Zone(_))),
    ]
}

#[test]
fn saving_and_loading_at_random_ticks_changes_nothing() {
    let mut tried = [0; 7];
    for seed in 0..12 {
        // Beside a guard, the closable door or a gate, so that those moments come whatever the bots do.
        let (x, y) = [(26.5, 37.15), (60.0, 15.0), (41.0, 1.0)][(seed as usize / 2).div_ceil(2).min(2)];
        let arrival = ["offscreen", "signalled", "distant"][seed as usize % 3];
        let station =
            Scenario::busy_station().start(x, y).set("director.arrival", arrival).set("director.arrival_always", true);
        // Chests stay pending wherever a door is near.
        let station = station.set("chests.door_clearance", 8);
        let station = station.with_neighbours(POLICIES[seed as usize % 6]);
        let station = if seed % 2 == 0 { station } else { station.mortal() }.seed(seed);
        let (mut unbroken, mut reloaded) = (station.play(), station.play());
        let (mut players, mut dice, mut counts) = ([Player::new(seed), Player::new(seed)], Dice(seed), [0; 7]);
        for tick in 0..ticks(120.0) {
            let play =
                |player: &mut Player, game: &mut Game| if tick == 0 { game.press_e() } else { player.play(game) };
            let events = play(&mut players[0], &mut unbroken);
            assert_eq!(play(&mut players[1], &mut reloaded), events, "seed {seed}, tick {tick}");
            let now = moments(&unbroken, &events);
            if dice.one_in(200) || (0..7).any(|i| now[i] && counts[i] < 3) {
                reloaded.reload();
                assert_eq!(reloaded.hash(), unbroken.hash(), "seed {seed}, tick {tick}");
                (0..7).for_each(|i| counts[i] += u32::from(now[i]));
            }
        }
        assert_eq!(encode(&reloaded), encode(&unbroken));
        (0..7).for_each(|i| tried[i] += counts[i]);
    }
    assert!(tried.iter().all(|&count| count > 0), "some moment was never saved at: {tried:?}");
}

#[test]
fn a_run_on_the_entrance_goes_on_bit_for_bit_after_a_reload() {
    let save = mid_fight();
    let [mut unbroken, mut reloaded] = [(); 2].map(|()| open(&save, Arc::new(ZoneSet::built_in())));
    for tick in 0..ticks(40.0) {
        assert_eq!(Bot::Tour.play(&mut reloaded.0), Bot::Tour.play(&mut unbroken.0), "tick {tick}");
        if tick % 331 == 0 {
            reloaded.reload();
        }
    }
    assert_eq!(reloaded.hash(), unbroken.hash());
}

#[test]
fn looking_at_the_simulation_changes_nothing() {
    let [mut watched, mut alone] = [(); 2].map(|()| Scenario::busy_station().play());
    for _ in 0..ticks(30.0) {
        watched.census();
        watched.judge_births([vec2(40.0, 5.0), vec2(70.0, 25.0)].into_iter());
        assert_eq!(Bot::Tour.play(&mut watched.0), Bot::Tour.play(&mut alone.0));
    }
    assert_eq!(watched.hash(), alone.hash());
}

#[test]
fn the_hash_notices_a_hair_of_movement_and_one_draw() {
    let changes: [fn(&mut State); 3] =
        [|_| (), |state| state.departure.astronaut.at.x += 1e-5, |state| _ = state.departure.rewards.stream.unit()];
    let [same, moved, drawn] = changes.map(|change| {
        let mut game = Scenario::hall(10.0, 10.0).play();
        game.edit(change);
        game.hash()
    });
    assert!(same == Scenario::hall(10.0, 10.0).play().hash() && moved != same && drawn != same);
}

#[test]
fn the_hash_takes_no_field_s_name_and_nothing_that_is_only_drawn_or_cached() {
    #[derive(serde::Serialize)]
    struct Before {
        punch: f32,
    }
    #[derive(serde::Serialize)]
    struct After {
        effect: f32,
    }
    assert_eq!(digest(&Before { punch: 0.0 }), digest(&After { effect: -0.0 }));
    assert_ne!(digest(&Before { punch: 1.0 }), digest(&Before { punch: 2.0 }));

    let hash = |save: &Value| threat::save::state_hash(&Save::decode(save.to_string().as_bytes()).unwrap().state);
    let save = mid_fight();
    let changed = |path: &str| {
        let mut changed = save.clone();
        *changed["state"].pointer_mut(path).unwrap() = 0.125.into();
        hash(&changed) != hash(&save)
    };
    let idle =
        ["/departure/astronaut/facing/0", "/visit/bodies/living/6/body/distance/slack", "/visit/routes/goals/0/drift"];
    assert_eq!(idle.map(changed), [false; 3]);
    assert_eq!(["/departure/astronaut/hp", "/visit/bodies/living/6/body/speed"].map(changed), [true; 2]);
}

#[test]
fn a_save_of_version_1_opens_with_its_fight_and_chests_and_plays_on() {
    let save = fixture("save-v1.json");
    let mut game = open(&save, Arc::new(ZoneSet::built_in()));
    assert_eq!(game.threat(), save["state"]["director"]["clock"]);
    assert_eq!(game.bodies().len(), save["state"]["bodies"]["living"].as_array().unwrap().len());
    assert!(
        !game.crowd().is_empty() && game.state().reserved_cards() > 0 && !game.state().visit.combat.shots.is_empty()
    );
    game.cheat(Cheat::Invulnerable(true));
    assert!(game.wait(10.0).iter().any(is_opportunity));
}

#[test]
fn a_save_with_no_role_stream_gets_one_from_its_seed_and_keeps_all_else() {
    let save = fixture("save-no-role-stream.json");
    let game = open(&save, Scenario::station().zones());
    assert_eq!(game.director().roles, Stream::new(5, 1, Purpose::Role));
    for (now, then) in [
        ("/visit/director/clock", "/director/clock"),
        ("/visit/director/schedule", "/director/schedule"),
        ("/visit/director/positions", "/director/positions"),
        ("/departure/inventory/mounts", "/inventory/mounts"),
        ("/departure/inventory/modules", "/inventory/modules"),
        ("/departure/rewards/stream", "/chests/rewards"),
        ("/departure/rewards/ledger", "/chests/ledger"),
        ("/departure/rewards/deck", "/chests/deck"),
    ] {
        assert_eq!(json(&game)["state"].pointer(now).unwrap(), save["state"].pointer(then).unwrap());
    }
    assert_eq!(
        Vec::from_iter(game.crowd().iter().map(|body| (body.role.clone(), body.max_hp, body.speed))),
        vec![(None, 70.0, 1.8); 3]
    );
}

#[test]
fn its_bodies_count_but_fight_by_the_static_rules_and_new_births_follow_the_schedule() {
    let mut game = open(&fixture("save-no-role-stream.json"), Scenario::station().row(0, 4, 1.0, "post = 1").zones());
    game.cheat(Cheat::Unarmed(true));
    game.cheat(Cheat::Invulnerable(true));
    let events = game.wait(15.0);
    let blows = pick!(events, event @ (Event::Warned(_) | Event::Hurt { .. }) => is_hurt(event));
    assert!(!blows[0] && blows.contains(&true) && game.astronaut().protection == 0);
    assert!(births(&events).len() == 1 && game.enemy(births(&events)[0].id).contact.is_some());
}

#[test]
fn a_save_from_before_threat_finishes_its_finite_encounters_and_switches_at_the_next_departure() {
    let mut game = open(&fixture("save-no-threat.json"), Scenario::station().row(0, 4, 1.0, MIXED).zones());
    game.cheat(Cheat::Invulnerable(true));
    game.cheat(Cheat::Unarmed(true));
    let events = game.wait(40.0);
    assert!(events.contains(&Event::Warned(Attack::Swing)) && events.iter().any(is_hurt));
    assert!(!events.iter().any(|event| matches!(event, Event::Opportunity { .. } | Event::ChestEarned { .. })));
    game.reload();
    assert_eq!((game.threat(), game.bodies().len(), game.state().visit.director.is_some()), (0, 5, false));
    game.cheat(Cheat::Unarmed(false));
    assert!((0..600).any(|_| game.tick().iter().any(|event| matches!(event, Event::Killed { .. }))));
    game.depart_again();
    assert!(game.bodies().len() == 2 && game.slot_of("servo_boots").is_some());
    game.teleport(30.0, 15.0);
    assert_eq!(game.times_of(3.5, is_opportunity), [180]);
}

#[test]
fn after_an_edit_whatever_stands_in_a_wall_moves_to_the_nearest_floor_of_its_own_kind() {
    let station = Scenario::station().armed().set("chests.every", 1);
    let mut game = station.play();
    game.teleport(13.0, 17.0);
    game.wait(3.0);
    game.summon("slow", 11.8, 14.0);
    game.teleport(11.5, 15.0);
    game.gear(GearAction::Drop(Slot(Rack::Mounts, 0))).unwrap();
    // The Dock's floor is nearer than the Hall's to most of what this covers.
    let edited = open(&json(&game), station.block([11.0, 5.0, 9.0, 20.0]).set("roles.slow.radius", 0.2).zones());
    let (solids, body) = (Solids::of(&edited, Mover::Crowd), edited.crowd().remove(0));
    assert!(solids.fits(edited.at(), 0.35) && solids.fits(body.at, 0.65) && body.radius == 0.65);
    let from_block = |at: glam::Vec2| at.distance(at.clamp(vec2(11.0, 5.0), vec2(20.0, 25.0)));
    let chests = &edited.loot().chests[3..];
    for at in chests.iter().map(|chest| chest.at).chain([edited.at(), body.at, edited.loot().dropped[0].at]) {
        assert!(plain::room_at(&edited.zone().map, at) == Some(1) && (0.1..2.0).contains(&from_block(at)), "{at}");
    }
    assert_eq!((chests.len(), possessions(edited.state())), (3, possessions(game.state())));
}

#[test]
fn chests_that_an_edit_moves_do_not_land_on_each_other() {
    let hall = Scenario::hall(30.0, 30.0).set("chests.every", 1);
    let mut game = hall.play();
    game.wait(12.0);
    let edited = open(&json(&game), hall.start(25.0, 15.0).block([0.0, 0.0, 22.0, 30.0]).zones());
    let boxes: Vec<_> =
        edited.loot().chests.iter().map(|chest| plain::Solid::rectangle(chest.at, chest.size)).collect();
    assert!(boxes.len() == 12 && (0..12).all(|i| boxes[..i].iter().all(|other| other.gap(&boxes[i]) > 0.0)));
    let mut again = open(&json(&edited), edited.zones().clone());
    assert_eq!((again.hash(), again.tick().len()), (edited.hash(), 0));
}

#[test]
fn an_item_that_the_tuning_no_longer_defines_is_kept_and_so_is_one_with_no_slot_left() {
    let station = Scenario::station().start(30.0, 15.0).armed();
    let (mut game, mut files) = (station.play(), station.files());
    let with_relic = format!("{}\n[items.relic]\nkind = \"gun\"\n", files.text(TUNING_FILE).unwrap());
    files.insert(TUNING_FILE, with_relic.into()).unwrap();
    game.apply(&Action::Rezone(files)).unwrap();
    game.give("relic");
    game.fill_pack();
    game.summon("post", 33.0, 15.0);
    let mut edited = open(&json(&game), station.set("astronaut.pack", 2).zones());
    assert!(!edited.tuning().items.contains_key("relic") && edited.wait(1.0).iter().any(is_shot));
    assert_eq!(edited.use_item("relic"), Err(Refusal::NotUsable));
    edited.depart_again();
    assert_eq!(possessions(edited.state()), possessions(game.state()));
}

#[test]
fn a_save_opens_and_plays_on_a_wholly_different_map() {
    let mut game = open(&mid_fight(), Scenario::busy_station().zones());
    game.cheat(Cheat::Invulnerable(true));
    assert!(game.wait(10.0).iter().any(is_opportunity));
    let solids = Solids::of(&game, Mover::Crowd);
    assert!(game.bodies().iter().all(|body| solids.fits(body.at, body.radius)));
}

#[test]
fn a_damaged_newer_or_foreign_file_is_refused_by_name() {
    let text = encode(&Scenario::station().play());
    let refusal = |text: &str| Save::decode(text.as_bytes()).err();
    assert!((0..text.len()).step_by(13).all(|length| matches!(refusal(&text[..length]), Some(SaveError::Damaged(_)))));
    assert_eq!(refusal(&text.replace("\"version\":2", "\"version\":3")), Some(SaveError::Newer(Newer(3))));
    assert_eq!(refusal("[1]"), Some(SaveError::NotASave));
}

#[test]
fn loading_leaves_an_item_where_it_lies_against_a_shut_door() {
    let mut game = Scenario::station().armed().play();
    game.teleport(60.95, 15.0);
    game.gear(GearAction::Drop(Slot(Rack::Mounts, 0))).unwrap();
    game.teleport(60.2, 16.6);
    assert!(matches!(game.press_e()[..], [Event::Door { .. }]));
    let hash = game.hash();
    game.reload();
    assert_eq!(game.hash(), hash);
}

#[test]
fn tuning_a_running_game_gives_what_loading_it_on_the_tuned_zone_does() {
    for (key, value) in [("schedule.0.target", "30"), ("combat.touch", "0.3"), ("roles.slow.radius", "0.8")] {
        let mut live = Scenario::busy_station().set("chests.every", 2).start(60.2, 15.0).play();
        live.press_e();
        live.wait(9.0);
        assert!(live.nav().space().chests().len() > 2 && live.crowd().len() > 5);
        let before = json(&live);
        live.tune(key, value);
        let mut loaded = open(&before, Arc::new(ZoneSet::load(live.zones().files.clone()).unwrap()));
        for game in [&mut live, &mut loaded] {
            game.press_e();
            game.walk(vec2(-1.0, -0.6), 8.0);
        }
        assert_eq!(live.hash(), loaded.hash(), "{key}");
    }
}
