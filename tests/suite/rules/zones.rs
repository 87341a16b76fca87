//! Going between zones, under every pair of policies. Their files are in `linked_files.rs`.

use crate::support::*;
use rayon::prelude::*;

type Policies = (&'static str, &'static str);

/// Two halls that a gate joins, with two opportunities a second in each. The annex has a shuttle.
fn halls(home: Policies, annex: Policies) -> (Scenario, Scenario) {
    let hall = |(clock, revisit): Policies| {
        Scenario::hall(60.0, 40.0).row(0, 100, 2.0, MIXED).set("zone.clock", clock).set("zone.revisit", revisit)
    };
    (
        hall(home).gate("Gate", 28.0, "annex"),
        hall(annex).gate("Gate", 8.0, "entrance").point("shuttle", 50.0, 30.0, &[]),
    )
}

fn join((home, annex): (Scenario, Scenario)) -> Game {
    home.linked("annex", annex).play()
}

/// Runs a test with each of the six policies in one zone against each in the other.
fn under_every_policy(test: impl Fn(Policies, Policies)) {
    for (home, annex) in POLICIES.into_iter().flat_map(|home| POLICIES.map(|annex| (home, annex))) {
        println!("with {home:?} at home and {annex:?} in the annex");
        test(home, annex);
    }
}

fn ids(game: &Game) -> Vec<u32> {
    game.crowd().iter().map(|body| body.id).collect()
}

#[test]
fn health_oxygen_gear_and_the_deck_go_along_and_no_body_or_shot_does() {
    under_every_policy(|home, annex| {
        let (home, annex) = halls(home, annex);
        let mut game = join((home.armed().mortal(), annex));
        game.teleport(30.0, 0.4);
        game.give("servo_boots");
        game.edit(|state| state.departure.astronaut.hp = 61.0);
        game.summon("post", 30.0, 6.0);
        game.wait(0.1);
        assert!(!game.state().visit.combat.shots.is_empty());
        let (oxygen, deck) = (game.astronaut().oxygen, game.rewards().deck.cards.clone());
        let events = game.press_e();
        assert_eq!(
            events[..2],
            [Event::Zone("annex".into()), Event::Room { name: "Hall".into(), kind: RoomKind::Dynamic }]
        );
        assert_eq!((game.hp(), game.astronaut().oxygen, &game.rewards().deck.cards), (61.0, oxygen - 1, &deck));
        assert_eq!(game.carried(), ["pistol", "pistol", "servo_boots"]);
        assert!(game.bodies().is_empty() && game.state().visit.combat.shots.is_empty());
        assert!(game.at().distance(vec2(10.0, 0.7)) < 0.01 && game.view().center.distance(game.at()) < 0.01);
    });
}

#[test]
fn the_way_in_is_the_door_back_of_the_same_name_or_else_the_first_or_else_the_start() {
    let home =
        Scenario::hall(60.0, 40.0).gate("West", 2.0, "annex").gate("East", 50.0, "annex").gate("Odd", 20.0, "annex");
    let annex = Scenario::hall(60.0, 40.0).gate("West", 10.0, "entrance").gate("East", 40.0, "entrance");
    let mut game =
        home.gate("Chute", 30.0, "pit").linked("annex", annex).linked("pit", Scenario::hall(8.0, 6.0)).play();
    for (door, x) in [("East", 42.0), ("West", 12.0), ("Odd", 12.0)] {
        game.use_door(door);
        assert_eq!((&*game.zone().name, game.at()), ("annex", vec2(x, 0.7)));
        game.press_e();
    }
    game.use_door("Chute");
    assert_eq!((&*game.zone().name, game.at()), ("pit", vec2(4.0, 3.0)));
    assert_eq!(game.press_e(), [], "a linked zone's start is no shuttle");
}

#[test]
fn nothing_walks_into_a_door_that_leads_to_another_zone() {
    let mut game = join(halls(POLICIES[0], POLICIES[0]));
    game.walk(Vec2::NEG_Y, 8.0);
    assert!(game.at().y > 0.34 && game.whereabouts().is_dynamic() && game.zone().id == 0);
}

#[test]
fn a_zone_that_was_left_is_frozen_whole_and_is_found_as_its_policy_says() {
    under_every_policy(|home, annex| {
        let (first, second) = halls(home, annex);
        let station =
            first.room("Office", "static", [0.0, 41.0, 10.0, 10.0]).point("enemy", 5.0, 48.0, &[("role", "guard")]);
        let station = station.door("Hatch", [3.0, 40.0, 3.0, 1.0], &[("state", "closed")]).set("chests.every", 6);
        let mut game = join((station.armed().set("items.pistol.damage", 1), second));
        game.use_door("Hatch");
        game.gear(GearAction::Drop(Slot(Rack::Mounts, 0))).unwrap();
        game.wait(9.0);
        let (crowd, loot) = (ids(&game), format!("{:?}", game.loot()));
        assert!(crowd.len() > 5 && game.loot().chests.len() == 1);
        game.use_door("Gate");
        let frozen = |game: &Game| serde_json::to_string(&game.state().frozen).unwrap();
        let (before, left) = (frozen(&game), game.state().frozen[0].bodies.enemies());
        game.wait(20.0);
        assert_eq!(frozen(&game), before);
        let kills = game.state().departure.kills;

        let events = game.apply(&Action::Cheat(Cheat::Enter("entrance".into()))).unwrap();
        let kept = Vec::from_iter(left.into_iter().filter(|enemy| home.1 == "keep" || !enemy.body.is_dynamic));
        let bare =
            |enemy: &Enemy| (enemy.body.id, enemy.body.at, enemy.body.hp, enemy.contact.clone(), enemy.roamer.clone());
        assert!(game.state().visit.bodies.enemies().iter().map(bare).eq(kept.iter().map(bare)));
        assert_eq!(pick!(events, Event::Removed { id } => *id), if home.1 == "clear" { crowd } else { vec![] });
        assert_eq!((game.state().departure.kills, format!("{:?}", game.loot())), (kills, loot));
        assert_eq!(game.state().visit.doors.state(&game.zone().map.doors[1]), DoorState::Open);
    });
}

/// The rules of the clocks and the first opportunity, written again from the manual.
#[derive(Clone, Copy, Default)]
struct Clock {
    time: Ticks,
    /// The ticks since the first opportunity, once that has come.
    since_first: Option<Ticks>,
}

impl Clock {
    fn enter(&mut self, policy: &str, left_at: Ticks) {
        match policy {
            "restart" => *self = Self::default(),
            "carry" => *self = Self { time: left_at, since_first: self.since_first.or((left_at >= 180).then_some(0)) },
            _ => {}
        }
    }

    /// Returns whether an opportunity falls in the tick.
    fn tick(&mut self) -> bool {
        self.time += 1;
        self.since_first = self.since_first.map(|since| since + 1).or((self.time >= 180).then_some(0));
        self.since_first.is_some_and(|since| since % 30 == 0)
    }
}

#[test]
fn no_going_back_and_forth_earns_a_chest_a_card_or_a_grace_that_its_policy_does_not_give() {
    under_every_policy(|home, annex| {
        let (first, second) = halls(home, annex);
        let first = first.set("chests.every", 4).set("chests.deck", "[\"medkit\", \"medkit\"]");
        let mut game = join((first.set("director.cap", 6), second.set("zone.cards", "[\"pistol\", \"servo_boots\"]")));
        let (mut clocks, mut here, mut dice, mut earned) = ([Clock::default(); 2], 0, Dice(7), Vec::new());
        let mut stay = 100;
        for tick in 1..=ticks(60.0) {
            stay -= 1;
            let events = if stay > 0 { game.tick() } else { game.use_door("Gate") };
            if stay == 0 {
                let left_at = clocks[here].time;
                here = 1 - here;
                clocks[here].enter([home.0, annex.0][here], left_at);
                stay = [1, 2, 25, 170, 400][dice.below(5)];
                game.reload();
            }
            let opportunities = usize::from(clocks[here].tick());
            assert_eq!(
                (game.zone().id, game.threat(), outcomes(&events).len()),
                (here, clocks[here].time, opportunities)
            );
            earned.extend(pick!(events, Event::ChestEarned { n, rarity } => (tick, *n, rarity.is_some())));
        }
        assert_eq!(earned, Vec::from_iter((1..=15).map(|n| (240 * n, n, n <= 4))));
        assert_eq!((game.rewards().deck.cards.len(), game.state().reserved_cards()), (4, 4));
    });
}

#[test]
fn a_pending_chest_follows_the_astronaut_and_a_placed_one_stays_and_holds_its_card() {
    under_every_policy(|home, annex| {
        let (first, second) = halls(home, annex);
        let first = first.set("chests.every", 2).set("chests.deck", "[\"medkit\", \"pistol\"]").set("director.cap", 0);
        let mut game = join((first.set("chests.door_clearance", 10), second.set("chests.door_clearance", 1)));
        game.wait(2.5);
        game.teleport(30.0, 0.4);
        game.wait(2.0);
        assert_eq!((game.loot().chests.len(), game.rewards().pending.len()), (1, 1));
        assert_eq!(pick!(game.press_e(), Event::ChestPlaced { n, .. } => *n), [Some(2)]);
        game.open_chest(0);
        assert_eq!(pick!(game.wait(2.0), Event::ChestEarned { rarity, .. } => *rarity), [None]);
        game.use_door("Gate");
        game.open_chest(0);
        assert_eq!(possessions(game.state()), ["medkit".into(), "pistol".into()]);
    });
}

#[test]
fn a_zone_s_cards_are_shuffled_into_what_remains_once_in_each_departure() {
    under_every_policy(|home, annex| {
        let (first, second) = halls(home, annex);
        let mut game = join((first.set("chests.every", 1), second.set("zone.cards", "[\"impound_cannon\"]")));
        let place = |game: &Game| game.rewards().deck.cards.iter().position(|card| **card == *"impound_cannon");
        let mut places = Vec::new();
        for _ in 0..5 {
            game.wait(1.2);
            game.open_chest(game.loot().chests.len() - 1);
            let before = game.rewards().deck.cards.clone();
            assert_eq!(place(&game), None);
            (0..4).for_each(|_| drop(game.use_door("Gate")));
            let mut after = game.rewards().deck.cards.clone();
            places.extend(place(&game).inspect(|&place| drop(after.remove(place))));
            assert_eq!(after, before);
            game.depart_again();
        }
        assert!(places.len() == 5 && places.iter().any(|&place| place != places[0]));
    });
}

#[test]
fn the_baseline_multiplies_the_birth_stats_of_its_own_zone_s_enemies() {
    under_every_policy(|home, annex| {
        let (first, second) = halls(home, annex);
        let second =
            second.room("Vault", "static", [0.0, 41.0, 20.0, 14.0]).point("enemy", 10.0, 50.0, &[("role", "boss")]);
        let mut game = join((first, second.set("zone.baseline", "{ hp = 1.5, damage = 2, speed = 0.5 }")));
        let cards = game.zone().clone();
        for factors in [[1.0; 3], [1.5, 2.0, 0.5], [1.0; 3]] {
            game.wait(5.0);
            assert!(!game.crowd().is_empty());
            for body in game.bodies() {
                let card = &cards.tuning.roles[&body.source()];
                assert_eq!([body.max_hp / card.hp, body.damage / card.damage, body.speed / card.speed], factors);
            }
            game.use_door("Gate");
        }
        game.teleport(10.0, 43.0);
        assert!((0..900).any(|_| (game.tick(), !game.state().visit.combat.enemy_shots.is_empty()).1));
        assert_eq!(
            game.state().visit.combat.enemy_shots[0].damage,
            2.0 * cards.tuning.roles["boss"].volley.as_ref().unwrap().damage
        );
    });
}

#[test]
fn a_visit_elsewhere_moves_no_draw_here_and_there_is_one_reward_stream() {
    under_every_policy(|home, annex| {
        let (first, second) = halls(home, annex);
        let first = first.set("chests.every", 3);
        let mut game = join((first.clone(), second));
        let streams = |game: &Game| (game.director().positions.clone(), game.director().roles.clone());
        assert_eq!(streams(&game), (Stream::new(0, 1, Purpose::Position), Stream::new(0, 1, Purpose::Role)));
        game.wait(5.0);
        let (left, rewards) = (streams(&game), game.rewards().stream.draws());
        game.apply(&Action::Cheat(Cheat::Enter("annex".into()))).unwrap();
        let (mut theirs, mut ours) = (streams(&game).1, Stream::new(0, 1, Purpose::Role));
        assert!(theirs.draws() == 0 && theirs.unit() != ours.unit());
        let born = births(&game.wait(8.0));
        game.apply(&Action::Cheat(Cheat::Enter("entrance".into()))).unwrap();
        assert_eq!((streams(&game), game.rewards().stream.draws()), (left, rewards + 2 * 3));
        let later = births(&game.wait(5.0));
        assert!(later[0].id > born[born.len() - 1].id, "no two bodies of a departure share an id");
    });
}

#[test]
fn any_shuttle_ends_the_departure_and_the_next_resets_every_zone_but_for_what_was_left_in_it() {
    under_every_policy(|home, annex| {
        let (first, second) = halls(home, annex);
        let second =
            second.point("chest", 20.0, 20.0, &[("item", "keycard")]).point("chest", 40.0, 20.0, &[("item", "medkit")]);
        let mut game = join((first.set("chests.every", 2), second));
        game.wait(4.0);
        game.use_door("Gate");
        game.open_chest(0);
        game.open_chest(1);
        game.gear(GearAction::Drop(game.slot_of("keycard").unwrap())).unwrap();
        game.wait(4.0);
        // The second departure never comes here, and what lies here waits through it.
        (0..2).for_each(|_| game.depart_again());
        assert_eq!((game.zone().id, game.at(), game.threat(), game.state().frozen.len()), (0, vec2(30.0, 20.0), 0, 0));
        assert!(game.bodies().is_empty() && game.loot().chests.is_empty() && game.rewards().earned == 0);
        game.use_door("Gate");
        assert!(game.bodies().is_empty() && game.threat() == 1);
        assert_eq!(Vec::from_iter(game.loot().items().map(|item| &**item)), ["medkit", "keycard"]);
    });
}

#[test]
fn a_zone_that_an_edit_takes_away_keeps_what_lies_in_it_until_it_is_back() {
    let (home, annex) = halls(POLICIES[0], POLICIES[0]);
    let mut game = join((home.clone().armed(), annex));
    let whole = game.zones().files.clone();
    game.use_door("Gate");
    game.gear(GearAction::Drop(Slot(Rack::Mounts, 0))).unwrap();
    game.apply(&Action::Rezone(Scenario::hall(60.0, 40.0).files())).unwrap();
    assert_eq!((game.zone().id, game.at()), (0, vec2(30.0, 20.0)));
    game.depart_again();
    game.reload();
    game.apply(&Action::Rezone(whole)).unwrap();
    game.use_door("Gate");
    assert_eq!(game.loot().dropped.len(), 1);
}

#[test]
fn a_timed_door_waits_for_its_own_zone_s_clock() {
    under_every_policy(|home, annex| {
        let (first, second) = halls(home, annex);
        let second = second.room("Lounge", "safe", [0.0, 41.0, 10.0, 10.0]);
        let second = second.door("Shutter", [3.0, 40.0, 3.0, 1.0], &[("not_before", "0:10")]);
        let mut game = join((first.without_chests().set("director.cap", 0), second));
        game.wait(4.0);
        game.use_door("Gate");
        let door = 1;
        while game.threat() < ticks(10.0) {
            assert_eq!(pick!(game.use_door("Shutter"), Event::DoorStuck(door) => *door), [door]);
            assert!(!game.nav().space().is_open(door));
            game.wait(if game.threat() < ticks(8.0) { 1.0 } else { 0.0 });
        }
        game.use_door("Shutter");
        assert!(game.nav().space().is_open(door));
        game.use_door("Gate");
        game.use_door("Gate");
        assert!(game.nav().space().is_open(door), "it stays open, whatever the clock now shows");
    });
}

#[test]
fn a_door_to_another_zone_can_be_timed_and_locked_too() {
    let properties = [("to", "annex"), ("not_before", "2"), ("state", "locked"), ("key", "keycard")];
    let home = Scenario::hall(20.0, 20.0).door("Gate", [8.0, -1.0, 4.0, 1.0], &properties);
    let mut game = home.linked("annex", Scenario::hall(20.0, 20.0).gate("Gate", 8.0, "entrance")).play();
    let barrier = |game: &mut Game| (game.use_door("Gate"), game.zone().id, game.barrier(&game.zone().map.doors[0])).2;
    assert_eq!(barrier(&mut game), Some(Barrier::NotBefore(120)));
    game.wait(2.0);
    assert_eq!((barrier(&mut game), game.zone().id), (Some(Barrier::Locked), 0));
    game.give("keycard");
    assert_eq!((barrier(&mut game), game.zone().id), (None, 1));
}

#[test]
fn a_guarded_chest_or_door_stays_shut_while_a_static_enemy_of_its_room_lives() {
    under_every_policy(|home, annex| {
        let (first, second) = halls(home, annex);
        let guarded = [("guarded", "true")];
        let second = second
            .room("Office", "static", [0.0, 41.0, 20.0, 10.0])
            .room("Vault", "static", [21.0, 41.0, 10.0, 10.0])
            .door("Inner", [20.0, 44.0, 1.0, 3.0], &guarded)
            .door("Outer", [3.0, 40.0, 3.0, 1.0], &guarded)
            .point("chest", 3.0, 48.0, &[("item", "keycard"), guarded[0]])
            .point("chest", 7.0, 48.0, &[("item", "medkit")])
            .point("enemy", 12.0, 48.0, &[("role", "guard")])
            .point("enemy", 28.0, 48.0, &[("role", "guard")]);
        let mut game = join((first.without_chests().set("director.cap", 0), second));
        for _ in 0..2 {
            game.use_door("Gate");
            assert_eq!(game.open_chest(0), [Event::Refused(Refusal::Guarded)]);
            assert!(
                game.use_door("Inner").contains(&Event::DoorStuck(1))
                    && game.use_door("Outer").contains(&Event::DoorStuck(2))
            );
            game.use_door("Gate");
        }
        game.use_door("Gate");
        game.open_chest(1);
        game.cheat(Cheat::Unarmed(false));
        game.wait(10.0);
        assert_eq!(game.bodies().len(), 1, "the Vault's guard is no guard of the Office");
        game.open_chest(0);
        game.use_door("Inner");
        game.use_door("Outer");
        assert!(game.slot_of("keycard").is_some() && game.nav().space().is_open(1) && game.nav().space().is_open(2));
    });
}

#[test]
fn a_row_with_no_rate_needs_no_roles_and_chests_still_land() {
    let (home, _) = halls(POLICIES[0], POLICIES[0]);
    let mut game = join((home.set("chests.every", 4), Scenario::hall(30.0, 30.0).row(0, 5, 0.0, "")));
    game.use_door("Gate");
    let events = game.wait(9.0);
    assert_eq!((outcomes(&events), game.loot().chests.len()), (vec![Outcome::Target], 2));
}

#[test]
fn the_tour_bot_goes_through_every_zone_and_comes_back() {
    POLICIES.into_par_iter().for_each(|policies| {
        for is_armed in [true, false] {
            let station = Scenario::station().with_neighbours(policies).set("director.cap", 5);
            let (mut game, mut watch) = (if is_armed { station.armed() } else { station }.play(), Watch::default());
            while game.state().departure.ending.is_none() {
                watch.observe(&mut game, |sim| Bot::Tour.play(sim));
                assert!(game.state().departure.tick < ticks(900.0), "{policies:?}: still at {}", game.at());
            }
            assert_eq!((game.zone().id, game.state().departure.ending), (0, Some(Ending::Returned)));
            assert_eq!(Vec::from_iter(game.state().frozen.iter().map(|visit| visit.rooms.len())), [2, 2]);
            let is_opened = |visit: &Visit| !visit.loot.chests[0].is_unopened();
            assert!(game.state().frozen.iter().all(|visit| is_opened(visit) == is_armed));
        }
    });
}
