//! Behaviours, on scheduled and static enemies alike.

use crate::support::*;
use threat::zone::ZoneSet;

const VOLLEY: &str = "{ windup = 0.5, shots = 1, speed = 8, radius = 0.2, range = 30, damage = 6, rest = 1 }";

/// The astronaut is at 30,20.
fn hall() -> Scenario {
    Scenario::hall(60.0, 40.0).without_chests().mortal().set("astronaut.hp", 1000)
}

fn warnings(events: &[Event]) -> Vec<Attack> {
    pick!(events, Event::Warned(attack) => *attack)
}

fn is_attack(event: &Event) -> bool {
    matches!(event, Event::Attacked { .. })
}

fn shots(game: &Game) -> Vec<EnemyShot> {
    game.state().visit.combat.enemy_shots.clone()
}

fn check(scenario: &Scenario) -> String {
    scenario.zones().warnings().into_iter().map(|(_, warning)| warning).collect()
}

#[test]
fn a_scheduled_role_attacks_with_each_of_its_behaviours() {
    for (role, harm, damage) in
        [("spitter", Harm::Shot, 8.0), ("charger", Harm::Charge, 15.0), ("canister", Harm::Burst, 25.0)]
    {
        let mut game = hall().row(0, 1, 1.0, &format!("{role} = 1")).play();
        assert_eq!(harms(&game.wait(20.0)).first(), Some(&(harm, damage)), "{role}");
    }
}

#[test]
fn a_static_enemy_has_the_same_behaviours() {
    for (role, harm) in
        [("spitter", Harm::Shot), ("charger", Harm::Charge), ("canister", Harm::Burst), ("brood", Harm::Swing)]
    {
        let room = Scenario::default().room("Office", "static", [0.0, 0.0, 20.0, 12.0]).start(4.0, 6.0);
        let mut game = room.point("enemy", 12.0, 6.0, &[("role", role)]).play();
        assert_eq!(harms(&game.wait(10.0)).first().map(|harm| harm.0), Some(harm), "{role}");
    }
}

#[test]
fn behaviours_combine_and_attacks_take_turns() {
    let mixed = hall().set("roles.charger.volley", VOLLEY).set("roles.charger.keep_away", 5);
    let mut game = mixed.set("roles.charger.split", "{ role = \"mite\", count = 2 }").play();
    game.summon("charger", 36.0, 20.0);
    assert_eq!(warnings(&game.wait(12.0))[..3], [Attack::Charge, Attack::Volley, Attack::Charge]);
    game.cheat(Cheat::Unarmed(false));
    assert_eq!(pick!(game.wait(8.0), Event::Split { bodies, .. } => bodies.len()), [2]);
}

#[test]
fn a_body_keeps_the_behaviours_it_was_born_with_through_tuning_and_a_reload() {
    let mut game = hall().play();
    let (walker, spitter) = (game.summon("post", 33.0, 20.0), game.summon("spitter", 24.0, 20.0));
    game.tune("roles.post.volley", VOLLEY);
    game.tune("roles.spitter.volley.damage", 99);
    game.reload();
    assert_eq!((game.enemy(walker).volley, game.enemy(spitter).volley.unwrap().damage), (None, 8.0));
    assert_eq!(harms(&game.wait(2.0)), [(Harm::Shot, 8.0)]);
    let later = game.summon("post", 30.0, 25.0);
    assert!(game.enemy(later).volley.is_some());
}

#[test]
fn a_volley_is_aimed_over_its_spread_and_is_a_ring_without_one() {
    let bearings = |scenario: Scenario| {
        let mut game = scenario.play();
        game.summon("spitter", 24.2, 20.0);
        game.wait(0.8);
        Vec::from_iter(shots(&game).iter().map(|shot| libm::atan2f(shot.step.y, shot.step.x).to_degrees().round()))
    };
    assert_eq!(bearings(hall()), [-10.0, 0.0, 10.0]);
    assert_eq!(bearings(hall().set("roles.spitter.volley.spread", 360)), [0.0, 120.0, -120.0]);
}

#[test]
fn every_attack_warns_for_its_whole_windup_and_holds_its_aim() {
    for (role, windup) in [("spitter", 0.7), ("charger", 0.8), ("canister", 0.8)] {
        let mut game = hall().play();
        game.summon(role, 34.0, 20.0);
        while warnings(&game.tick()).is_empty() {}
        let early = game.walk(Vec2::Y, windup - 1.0 / 60.0);
        assert!(!early.iter().any(is_attack) && harms(&early).is_empty(), "{role}");
        assert_eq!(pick!(game.tick(), Event::Attacked { aim, .. } => *aim), [-Vec2::X], "{role}");
        assert_eq!(harms(&game.walk(Vec2::Y, 1.0)), [], "walking aside dodges a {role}");
    }
}

#[test]
fn a_dynamic_body_attacks_only_from_the_screen_and_along_a_clear_line() {
    let turret = |scenario: Scenario, x: f32| {
        let mut game = scenario.set("roles.post.volley", VOLLEY).play();
        game.summon("post", x, 20.0);
        warnings(&game.wait(1.0)).len()
    };
    let behind_a_wall = hall().block([35.0, 15.0, 1.0, 10.0]);
    assert_eq!([turret(hall(), 44.0), turret(hall(), 44.4), turret(behind_a_wall, 40.0)], [1, 0, 0]);
}

#[test]
fn a_push_or_a_stun_breaks_off_the_warning() {
    for role in ["spitter", "charger", "canister"] {
        for (weapon, key) in [("pistol", "items.pistol"), ("arc_welder", "items.arc_welder")] {
            let slow = hall().armed_with(weapon).set(&format!("{key}.every"), 30).set(&format!("roles.{role}.hp"), 500);
            let mut game = slow.play();
            game.cheat(Cheat::Unarmed(true));
            let id = game.summon(role, 31.4, 20.0);
            assert_eq!(warnings(&game.wait(0.4)).len(), 1);
            game.cheat(Cheat::Unarmed(false));
            let events = game.wait(0.6);
            assert!(game.body(id).hp < 500.0 && !events.iter().any(is_attack), "{role} under the {weapon}");
        }
    }
}

#[test]
fn shots_cross_an_open_dynamic_door_and_never_enter_a_safe_or_static_room() {
    let fire = |from: (f32, f32), at: (f32, f32), heading: Vec2| {
        let slow = VOLLEY.replace("speed = 8", "speed = 3");
        let mut game = Scenario::station().start(at.0, at.1).mortal().set("roles.post.volley", slow).play();
        game.summon("post", from.0, from.1);
        game.wait(0.6);
        assert_eq!(shots(&game).len(), 1);
        let (mut events, zone) = (game.walk(heading, 0.7), game.zone().clone());
        let map = &zone.map;
        for _ in 0..200 {
            events.extend(game.tick());
            let rooms = shots(&game).into_iter().filter_map(|shot| plain::room_at(map, shot.at));
            rooms.for_each(|room| assert_eq!(map.rooms[room].kind, RoomKind::Dynamic));
        }
        harms(&events).contains(&(Harm::Shot, 6.0))
    };
    assert!(fire((58.0, 15.0), (64.0, 15.0), Vec2::ZERO), "through the Annex door");
    assert!(!fire((16.0, 15.0), (12.0, 15.0), -Vec2::X), "into the Dock");
    assert!(!fire((26.5, 25.0), (26.5, 29.0), Vec2::Y), "into the Office");
}

#[test]
fn a_body_that_keeps_away_holds_that_distance_from_either_side() {
    for start in [32.0, 42.0] {
        let mut game = hall().play();
        let id = game.summon("spitter", start, 20.0);
        game.wait(8.0);
        assert_near(game.body(id).at.distance(game.at()), 5.85, 0.16);
    }
}

#[test]
fn it_comes_round_a_wall_that_breaks_its_line() {
    let mut game = hall().block([32.0, 16.0, 1.0, 8.0]).play();
    game.summon("spitter", 35.0, 20.0);
    assert!(harms(&game.wait(10.0)).contains(&(Harm::Shot, 8.0)));
}

#[test]
fn check_warns_when_the_starting_weapons_cannot_reach_it() {
    let scheduled = hall().row(0, 5, 1.0, "spitter = 1");
    assert!(!check(&scheduled).contains("keep_away"));
    assert!(check(&scheduled.set("roles.spitter.keep_away", 8)).contains("starting weapons cannot reach"));
}

/// Kills the brood, and returns where it died and its children.
fn kill_brood(game: &mut Game) -> (Vec2, Vec<Newborn>) {
    let events =
        (0..600).map(|_| game.tick()).find(|events| events.iter().any(|event| matches!(event, Event::Killed { .. })));
    let events = events.expect("it dies");
    (
        pick!(events, Event::Killed { body, .. } => body.at)[0],
        pick!(events, Event::Split { bodies, .. } => bodies.clone()).concat(),
    )
}

#[test]
fn a_split_leaves_its_children_where_it_died_and_draws_on_no_stream() {
    let mut game = hall().armed().set("director.first_opportunity", 100).play();
    game.summon("brood", 36.0, 20.0);
    let streams = |game: &Game| {
        let mut director = serde_json::to_value(game.director()).unwrap();
        let streams = ["positions", "roles", "rushes"].map(|name| director[name].take());
        assert!(streams.iter().all(|stream| !stream.is_null()));
        (streams, serde_json::to_value(game.rewards()).unwrap()["stream"].take())
    };
    let before = streams(&game);
    let (at, children) = kill_brood(&mut game);
    assert_eq!((children.len(), streams(&game)), (4, before));
    assert!(children.iter().all(|child| &*child.role == "mite" && child.at.distance(at) < 0.6));
}

#[test]
fn children_come_only_while_the_cap_has_room() {
    let mut game = hall().armed().set("director.cap", 3).play();
    game.summon("post", 5.0, 5.0);
    game.summon("brood", 36.0, 20.0);
    assert_eq!((kill_brood(&mut game).1.len(), game.crowd().len()), (2, 3));
}

#[test]
fn children_stand_on_floor_that_fits_them_and_never_beyond_a_wall() {
    let rooted = hall().armed().set("roles.brood.speed", 0).set("roles.brood.split.count", 40);
    let mut game = rooted.block([35.7, 10.0, 0.1, 20.0]).play();
    game.summon("brood", 35.0, 20.0);
    let (_, children) = kill_brood(&mut game);
    assert!(children.len() == 40 && children.iter().all(|child| child.at.x <= 35.501), "{children:?}");
}

#[test]
fn a_role_that_splits_into_itself_however_indirectly_is_refused() {
    for (role, child) in [("brood", "brood"), ("mite", "brood")] {
        let mut files = hall().files();
        files.set(&format!("roles.{role}.split"), &format!("{{ role = \"{child}\", count = 1 }}")).unwrap();
        assert!(ZoneSet::load(files).err().unwrap().to_string().contains("splits into itself"));
    }
}

#[test]
fn a_burst_hurts_within_its_radius_but_not_through_a_wall_and_is_no_kill() {
    let burst = |scenario: Scenario, flee_to: (f32, f32)| {
        let mut game = scenario.play();
        game.summon("canister", 31.4, 20.0);
        assert_eq!(warnings(&game.wait(0.2)), [Attack::Burst]);
        let at = game.crowd()[0].at;
        game.teleport(at.x + flee_to.0, at.y + flee_to.1);
        let events = game.wait(1.0);
        assert_eq!((game.crowd().len(), pick!(events, Event::Killed { .. } => ()).len()), (0, 0));
        harms(&events)
    };
    assert_eq!(burst(hall(), (0.0, 2.45)), [(Harm::Burst, 25.0)]);
    assert_eq!(burst(hall(), (0.0, 2.55)), []);
    assert_eq!(burst(hall().block([28.0, 21.0, 8.0, 0.2]), (0.0, 2.0)), []);
}

#[test]
fn only_a_static_enemy_is_ever_a_boss() {
    let mut game = Scenario::station().start(40.0, 15.0).row(0, 1, 1.0, "boss = 1").play();
    game.wait(12.0);
    assert_eq!((game.crowd().len(), game.boss().is_some()), (1, false));
    game.teleport(81.0, 34.0);
    game.tick();
    assert_eq!(game.boss().map(|boss| boss.is_dynamic), Some(false));
}

#[test]
fn a_zones_baseline_multiplies_every_attacks_damage() {
    let mut game = hall().set("zone.baseline.damage", 2).play();
    game.summon("spitter", 24.2, 20.0);
    game.summon("canister", 31.4, 20.0);
    assert_eq!(harms(&game.wait(2.0)), [(Harm::Burst, 50.0), (Harm::Shot, 16.0)]);
}
