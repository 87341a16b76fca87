use crate::support::*;

fn arena() -> Scenario {
    Scenario::hall(40.0, 40.0).mortal()
}

fn wounds(game: &Game) -> Vec<f32> {
    game.crowd().iter().map(|body| body.max_hp - body.hp).collect()
}

/// Posts at these offsets from an astronaut who has this one weapon.
fn range_with(weapon: &str, offsets: &[(f32, f32)]) -> Game {
    let mut game = arena().armed_with(weapon).play();
    for (x, y) in offsets {
        game.summon("post", 20.0 + x, 20.0 + y);
    }
    game
}

#[test]
fn a_body_hurts_on_touch_at_most_once_a_second() {
    let mut game = arena().play();
    game.summon("fragile", 20.75, 20.0);
    assert_eq!((game.times_of(2.5, is_hurt), game.hp()), (vec![1, 61, 121], 76.0));
}

#[test]
fn touch_is_a_tenth_of_a_metre_with_no_wall_between() {
    for (gap, has_wall, is_touch) in [(0.09, false, true), (0.11, false, false), (0.09, true, false)] {
        let mut game = if has_wall { arena().block([20.37, 10.0, 0.04, 20.0]) } else { arena() }.play();
        game.summon("post", 20.7 + gap, 20.0);
        assert_eq!(game.wait(1.0).iter().any(is_hurt), is_touch);
    }
}

#[test]
fn melee_protection_spaces_contact_hits_by_four_tenths_of_a_second() {
    let mut game = arena().play();
    for (x, y) in [(20.75, 20.0), (19.25, 20.0), (20.0, 20.75), (20.0, 19.25)] {
        game.summon("fragile", x, y);
    }
    assert_eq!(game.times_of(1.7, is_hurt), [1, 25, 49, 73, 97]);
}

#[test]
fn a_hit_pushes_a_body_back_by_its_roles_distance_over_seven_ticks() {
    let mut game = arena().armed_with("pistol").set("roles.post.push", 0.6).play();
    let id = game.summon("post", 23.0, 20.0);
    let moving = (0..30).filter(|_| (game.tick(), game.body(id).step != Vec2::ZERO).1).count();
    assert_eq!(moving, 7);
    assert_near(game.body(id).at.x, 23.6, 0.01);
}

#[test]
fn a_push_never_goes_through_anything_solid() {
    let mut game = arena().armed_with("pistol").set("roles.post.push", 20).block([24.0, 10.0, 0.05, 20.0]).play();
    let id = game.summon("post", 23.0, 20.0);
    game.wait(3.0);
    assert_near(game.body(id).at.x, 23.65, 0.01);
}

#[test]
fn a_body_cannot_hurt_while_pushed() {
    let mut game = arena().set("items.pulse_charge.stun", 0).set("items.pulse_charge.shove", 0.01).play();
    game.summon("post", 20.75, 20.0);
    game.give("pulse_charge");
    game.use_item("pulse_charge").unwrap();
    assert_eq!(game.times_of(0.5, is_hurt), [8]);
}

#[test]
fn a_body_cannot_be_pushed_again_for_three_tenths_of_a_second() {
    let mut game = arena().armed_with("machine_pistol").set("roles.post.push", 0.1).play();
    let id = game.summon("post", 22.0, 20.0);
    game.wait(2.1);
    // A hit lands every 7.2 ticks, so only each third one pushes.
    assert_near(game.body(id).at.x, 22.6, 0.01);
}

#[test]
fn two_pistols_fire_by_themselves_in_turn() {
    let mut game = arena().armed().play();
    game.summon("post", 24.0, 20.0);
    assert_eq!(pick!(game.wait(1.2), Event::Fired { mount, .. } => *mount), [0, 1, 0, 1]);
    assert_eq!(game.times_of(1.2, is_shot), [1, 19, 37, 55]);
}

#[test]
fn a_weapon_takes_the_nearest_enemy_in_view_in_range_and_in_a_clear_line() {
    let mut game = arena().armed_with("pistol").set("items.pistol.range", 12).block([17.5, 19.0, 0.5, 2.0]).play();
    let [_behind_a_wall, _out_of_view, nearest, _further] =
        [(16.0, 20.0), (20.0, 29.0), (30.0, 20.0), (30.0, 24.0)].map(|(x, y)| game.summon("post", x, y));
    game.tick();
    assert_eq!(game.state().visit.combat.shots[0].target, Some(nearest));
    assert!(!range_with("pistol", &[(7.5, 0.0)]).wait(2.0).iter().any(is_shot));
}

#[test]
fn shots_travel_and_a_kill_is_counted_once() {
    let mut game = arena().armed().set("roles.post.hp", 10).play();
    game.summon("post", 26.5, 20.0);
    assert_eq!(game.times_of(2.0, |event| matches!(event, Event::Killed { .. })), [15]);
    assert_eq!((game.state().departure.kills, game.crowd().len()), (1, 0));
}

#[test]
fn weapons_pass_over_a_body_with_a_lethal_shot_in_flight() {
    let mut game = arena().armed().set("roles.post.hp", 10).set("items.pistol.shot_speed", 2).play();
    let ids = [game.summon("post", 24.0, 20.0), game.summon("post", 15.0, 20.0)];
    game.wait(1.2);
    assert_eq!(Vec::from_iter(game.state().visit.combat.shots.iter().map(|shot| shot.target)), ids.map(Some));
}

#[test]
fn a_wall_stops_a_piercing_shot_and_a_burst() {
    for weapon in ["rivet_rifle", "flare_launcher", "arc_welder"] {
        let mut game = arena().armed_with(weapon).block([23.5, 15.0, 0.1, 10.0]).play();
        game.summon("post", 23.0, 20.0);
        game.summon("post", 24.1, 20.0);
        game.wait(0.8);
        assert!(wounds(&game)[0] > 0.0 && wounds(&game)[1] == 0.0, "{weapon}");
    }
}

#[test]
fn the_scattergun_hits_a_cone() {
    let mut game = range_with("scattergun", &[(4.0, 0.0), (4.2, 1.5), (4.2, -1.5), (3.0, 3.0)]);
    game.wait(1.0);
    assert_eq!(wounds(&game), [10.0, 10.0, 10.0, 0.0]);
}

#[test]
fn the_rivet_rifle_pierces_four() {
    let mut game = range_with("rivet_rifle", &[2.0, 3.0, 4.0, 5.0, 6.0].map(|x| (x, 0.0)));
    game.wait(0.8);
    assert_eq!(wounds(&game), [20.0, 20.0, 20.0, 20.0, 0.0]);
}

#[test]
fn the_arc_welder_chains_to_four_and_stuns() {
    let mut game = range_with("arc_welder", &[(2.0, 0.0), (4.0, 1.0), (5.0, 3.0), (7.0, 4.0), (9.0, 5.0)]);
    game.tick();
    assert_eq!(wounds(&game), [10.0, 10.0, 10.0, 10.0, 0.0]);
    let mut game = arena().armed_with("arc_welder").play();
    let id = game.summon("slow", 25.0, 20.0);
    assert_eq!((0..50).filter(|_| (game.tick(), game.body(id).step == Vec2::ZERO).1).count(), 24);
}

#[test]
fn the_flare_bursts_over_an_area() {
    let mut game = range_with("flare_launcher", &[(5.0, 0.0), (5.0, 1.8), (6.5, 0.0), (5.0, -3.2)]);
    game.wait(1.5);
    assert_eq!(wounds(&game), [20.0, 20.0, 20.0, 0.0]);
}

#[test]
fn drones_cut_all_round_at_most_twice_a_second_for_each_body() {
    let mut game = arena().armed_with("cutting_drones").set("items.cutting_drones.orbit_time", 0.2).play();
    for (x, y) in [(21.5, 20.0), (18.5, 20.0), (20.0, 23.0)] {
        game.summon("post", x, y);
    }
    game.wait(1.9);
    assert_eq!(wounds(&game), [40.0, 40.0, 0.0]);
}

#[test]
fn the_machine_pistol_fires_a_stream_of_light_rounds() {
    let mut game = range_with("machine_pistol", &[(2.0, 0.0)]);
    assert_eq!((game.times_of(0.45, is_shot), wounds(&game)), (vec![1, 9, 16, 23], vec![20.0]));
}

const WEAPONS: [&str; 8] = [
    "pistol",
    "scattergun",
    "rivet_rifle",
    "arc_welder",
    "flare_launcher",
    "cutting_drones",
    "machine_pistol",
    "impound_cannon",
];

/// Shots a minute, or for drones cuts, measured between the first and the last of a minute's.
fn rate_of(weapon: &str, copies: usize, every: f64, bonus: f64) -> f64 {
    let key = |key: &str| format!("items.{weapon}.{key}");
    let mut range = arena().armed_with(weapon).set(&key("every"), every).set("roles.post.hp", 1e9).without_chests();
    if weapon == "cutting_drones" {
        range = range.set(&key("blade"), 5).set(&key("range"), 6);
    }
    let mut game = range.set("items.feed_accelerator.fire_rate_bonus", bonus).play();
    game.give("feed_accelerator");
    (1..copies).for_each(|_| game.give(weapon));
    game.summon("post", 23.0, 20.0);
    let times = game.times_of(60.0, |event| match weapon {
        "cutting_drones" => matches!(event, Event::Hit { .. }),
        _ => is_shot(event),
    });
    let last = times[times.len() - 1];
    times.iter().filter(|&&time| time < last).count() as f64 * 3600.0 / f64::from(last - times[0])
}

#[test]
fn each_weapons_rate_is_within_one_percent_of_its_setting_bonuses_included() {
    for weapon in WEAPONS {
        for (every, bonus) in
            [(0.11, 0.0), (0.12, 0.0), (0.124, 0.0), (0.12, 0.1), (0.12, 0.25), (1.8, 0.25), (0.02, 0.75)]
        {
            let (rate, wanted) = (rate_of(weapon, 1, every, bonus), 60.0 * (1.0 + bonus) / every);
            assert!((rate / wanted - 1.0).abs() < 0.002, "{weapon} every {every} s and {bonus}: {rate} for {wanted}");
        }
    }
}

#[test]
fn twins_that_fire_in_turn_each_keep_their_rate() {
    for (copies, every) in [(2, 0.124), (3, 0.11), (4, 0.03), (4, 0.007)] {
        let (rate, wanted) = (rate_of("machine_pistol", copies, every, 0.25), copies as f64 * 75.0 / every);
        assert!((rate / wanted - 1.0).abs() < 0.002, "{copies} every {every} s: {rate} for {wanted}");
    }
}

#[test]
fn time_with_nothing_to_shoot_at_is_not_made_up_later() {
    let mut game = arena().armed_with("pistol").set("items.pistol.every", 0.505).play();
    game.wait(5.0);
    game.summon("post", 23.0, 20.0);
    assert_eq!(game.times_of(1.6, is_shot), [1, 32, 62, 92]);
}

#[test]
fn a_game_full_of_slow_shots_still_saves_and_loads() {
    let storm = [("count", 64), ("every", 0), ("shot_speed", 1), ("damage", 0)];
    let mut game = storm
        .iter()
        .fold(arena().armed(), |range, (key, value)| range.set(&format!("items.pistol.{key}"), value))
        .play();
    game.summon("post", 26.0, 20.0);
    game.wait(5.0);
    let (shots, hash) = (game.state().visit.combat.shots.len(), game.hash());
    assert!((9900..=10_000).contains(&shots), "{shots}");
    game.reload();
    assert_eq!(game.hash(), hash);
    // The first release had no limit, and wrote saves like this one.
    game.edit(|state| state.visit.combat.shots = vec![state.visit.combat.shots[0].clone(); 61_440]);
    game.reload();
    assert_eq!(game.state().visit.combat.shots.len(), 61_440);
}

#[test]
fn a_boss_cannot_fill_the_air_with_more_shots_than_a_save_holds() {
    let volley = "{ windup = 0, shots = 200, speed = 0.1, radius = 0, range = 100, damage = 0, rest = 0 }";
    let hall = Scenario::default().room("Vault", "static", [0.0, 0.0, 40.0, 40.0]).start(5.0, 20.0);
    let boss = hall.point("enemy", 35.0, 20.0, &[("role", "boss")]).set("roles.boss.speed", 0);
    let mut game = boss.set("roles.boss.volley", volley).play();
    game.wait(4.0);
    game.reload();
    assert_eq!(game.state().visit.combat.enemy_shots.len(), 10_000);
}
