use crate::support::*;

fn counts(events: &[Event]) -> Vec<(u32, u32)> {
    pick!(events, Event::Opportunity { nearby, living, .. } => (nearby.unwrap(), *living))
}

/// Of the capped opportunities in the tick just run, as the event log gives them.
fn capped_counts(events: &[Event], game: &Game) -> Vec<(u32, u32)> {
    pick!(events, Event::Opportunity { outcome: Outcome::Cap, living, .. } => (game.census().nearby, *living))
}

fn deepest_overlap(bodies: &[Body]) -> f32 {
    let pairs = bodies.iter().enumerate().flat_map(|(i, one)| bodies[..i].iter().map(move |other| (one, other)));
    pairs.map(|(one, other)| one.radius + other.radius - one.at.distance(other.at)).fold(0.0, f32::max)
}

#[test]
fn the_nearby_count_is_by_thirty_metres_of_route_whatever_the_camera_does() {
    let mut game = Scenario::hall(80.0, 40.0).start(10.0, 5.0).block([0.0, 10.0, 28.0, 1.0]).play();
    for (x, y) in [(39.9, 5.0), (40.1, 5.5), (25.0, 13.0), (10.0, 13.0)] {
        game.summon("post", x, y);
    }
    let events: Vec<Event> = (0..400).flat_map(|_| game.step(Command::IDLE.turning(1.0))).collect();
    assert_eq!(counts(&events), [(2, 4); 4]);
}

#[test]
fn births_stop_at_the_target_even_within_one_tick() {
    let mut game = Scenario::hall(60.0, 60.0).row(0, 7, 600.0, MIXED).play();
    let events = game.wait(5.0);
    assert_eq!(counts(&events)[..9], [0, 1, 2, 3, 4, 5, 6, 7, 7].map(|count| (count, count)));
    assert_eq!(game.crowd().len(), 7);
}

#[test]
fn the_crowd_fills_to_the_cap_of_120_and_distant_bodies_count_toward_it() {
    let mut game = Scenario::hall(150.0, 60.0).start(30.0, 30.0).row(0, 500, 60.0, MIXED).play();
    for i in 0..20 {
        game.summon("post", 140.0, 5.0 + 2.0 * i as f32);
    }
    let events = game.wait(10.0);
    assert_eq!((births(&events).len(), outcomes(&events).pop()), (100, Some(Outcome::Cap)));
    assert_eq!(game.census(), Census { nearby: 100, living: 120 });
}

#[test]
fn a_body_counts_while_its_lethal_shot_is_in_flight_and_not_once_dead() {
    let hall = Scenario::hall(10.0, 10.0).row(0, 0, 60.0, MIXED).set("director.first_opportunity", 0);
    let mut game = hall.armed().set("items.pistol.shot_speed", 2).set("roles.post.hp", 10).play();
    game.summon("post", 9.0, 5.0);
    assert_eq!(counts(&game.wait(1.0)), [(1, 1); 60]);
    assert_eq!(game.state().visit.combat.shots.len(), 1);
    assert_eq!(counts(&game.wait(2.0)).pop(), Some((0, 0)));
}

#[test]
fn a_capped_or_failed_opportunity_is_spent_with_no_burst_later() {
    for (key, blocking, free) in
        [("director.cap", 0, 120), ("schedule.0.target", 0, 100), ("director.min_distance", 99, 8)]
    {
        let mut game = Scenario::hall(60.0, 60.0).row(0, 100, 2.0, MIXED).set(key, blocking).play();
        assert!(births(&game.wait(20.0)).is_empty());
        game.tune(key, free);
        assert_eq!(game.times_of(1.0, |event| matches!(event, Event::Opportunity { birth: Some(_), .. })), [30, 60]);
    }
}

#[test]
fn a_lower_target_stops_reinforcements_and_erases_nobody() {
    let mut game = Scenario::hall(60.0, 60.0).row(0, 30, 10.0, MIXED).row(10, 5, 10.0, MIXED).play();
    game.wait(10.0);
    assert!(outcomes(&game.wait(30.0)).iter().all(|&outcome| outcome == Outcome::Target));
    assert_eq!(game.crowd().len(), 30);
}

#[test]
fn a_door_changes_both_counts_in_its_own_tick_and_a_joined_crowd_may_exceed_the_cap() {
    let station = Scenario::station().start(60.2, 15.0).row(0, 0, 60.0, MIXED).set("director.cap", 3);
    let mut game = station.set("director.first_opportunity", 0).play();
    for x in [50.0, 55.0, 66.0, 91.0] {
        game.summon("post", x, 15.0);
    }
    assert_eq!(capped_counts(&game.tick(), &game), [(3, 4)]);
    let closing = game.press_e();
    assert_eq!((counts(&closing), outcomes(&closing)), (vec![(2, 2)], vec![Outcome::Target]));
    let opening = game.press_e();
    assert_eq!((capped_counts(&opening, &game), outcomes(&opening)), (vec![(3, 4)], vec![Outcome::Cap]));
}

#[test]
fn closing_one_door_of_a_loop_changes_the_nearby_count_in_that_tick() {
    let station = Scenario::station().door("Side door", [61.0, 0.0, 1.0, 2.0], &[]).start(60.2, 16.0);
    let mut game = station.row(0, 0, 60.0, MIXED).play();
    game.summon("post", 64.0, 20.0);
    assert_eq!(counts(&game.wait(4.0)).pop(), Some((1, 1)));
    assert_eq!((counts(&game.press_e()), counts(&game.press_e())), (vec![(0, 1)], vec![(1, 1)]));
}

#[test]
fn only_an_open_door_between_dynamic_rooms_joins_them() {
    let cases = [
        ("dynamic", "open", 1),
        ("dynamic", "closed", 0),
        ("dynamic", "locked", 0),
        ("dynamic", "unbuilt", 0),
        ("safe", "open", 0),
        ("static", "open", 0),
    ];
    for (middle, state, living) in cases {
        let rooms = Scenario::hall(10.0, 10.0).room("Middle", middle, [11.0, 0.0, 4.0, 10.0]).room(
            "Far",
            "dynamic",
            [16.0, 0.0, 8.0, 10.0],
        );
        let mut game = rooms
            .door("One", [10.0, 3.0, 1.0, 4.0], &[("state", state)])
            .door("Two", [15.0, 3.0, 1.0, 4.0], &[])
            .play();
        game.summon("post", 20.0, 5.0);
        assert_eq!(counts(&game.wait(3.0)), [(living, living)], "{state} door, {middle} room");
    }
}

#[test]
fn a_crowd_passes_a_door_with_no_jam() {
    for (width, seconds) in [(4.0, 30.0), (1.8, 45.0)] {
        let rooms = Scenario::hall(20.0, 20.0).room("Far", "dynamic", [21.0, 0.0, 30.0, 20.0]).start(45.0, 17.0);
        let mut game =
            rooms.door("Door", [20.0, 9.0, 1.0, width], &[]).set("director.removal", 600).without_chests().play();
        for i in 0..120 {
            game.summon(
                ["fragile", "slow", "quick", "fragile"][i % 4],
                2.0 + 1.5 * (i / 11) as f32,
                2.0 + 1.5 * (i % 11) as f32,
            );
        }
        let (mut watch, mut deepest) = (Watch::default(), 0.0_f32);
        for _ in 0..ticks(seconds) {
            watch.observe(&mut game, |sim| sim.step(Command::IDLE));
            deepest = deepest.max(deepest_overlap(&game.crowd()));
        }
        let behind = game.crowd().iter().filter(|body| body.at.x < 21.0).count();
        assert!(behind == 0 && deepest < 0.25, "{width} m door: {behind} left behind, overlaps of {deepest} m");
    }
}

#[test]
fn a_slow_body_is_not_pressed_like_a_cork_into_a_gap_that_thin_ones_stream_through() {
    for x in [9.6, 9.8, 10.0, 10.3] {
        let hall =
            Scenario::hall(30.0, 30.0).start(10.0, 2.0).block([0.0, 14.0, 9.4, 1.0]).block([10.6, 14.0, 5.0, 1.0]);
        // A second barrier makes the slow body's way round start by going back.
        let mut game = hall.block([11.2, 15.0, 1.0, 3.0]).without_chests().play();
        let slow = game.summon("slow", x, 15.66);
        for i in 0..40 {
            game.summon(["fragile", "quick"][i % 2], 5.0 + 0.8 * (i % 8) as f32, 16.8 + 0.8 * (i / 8) as f32);
        }
        game.wait(40.0);
        assert!(game.crowd().iter().all(|body| body.at.y < 14.0), "the slow body is at {}", game.body(slow).at);
    }
}

#[test]
fn a_packed_crowd_has_no_deep_overlap_and_no_jitter() {
    for (x, y, roles) in [(30.0, 30.0, "fragile = 1"), (30.0, 30.0, MIXED), (0.4, 0.4, MIXED), (0.4, 30.0, MIXED)] {
        let mut game = Scenario::hall(60.0, 60.0).start(x, y).row(0, 120, 20.0, roles).without_chests().play();
        game.wait(40.0);
        let (mut before, mut reversals) = (game.crowd(), 0);
        for _ in 0..120 {
            game.tick();
            let now = game.crowd();
            // 5 mm is a third of a pixel at 1080p.
            let turns_back = |(old, new): &(&Body, &Body)| {
                old.step.dot(new.step) < 0.0 && old.step.length().min(new.step.length()) > 0.005
            };
            reversals += before.iter().zip(&now).filter(turns_back).count();
            before = now;
        }
        let deepest = deepest_overlap(&before);
        assert_eq!(before.len(), 120);
        assert!(deepest < 0.1 && reversals < 20, "{roles} at {x},{y}: {deepest} m deep, {reversals} reversals");
    }
}

#[test]
fn every_role_flows_round_furniture_to_the_astronaut() {
    let cup = [[14.0, 5.0, 1.0, 10.0], [8.0, 5.0, 6.0, 1.0], [8.0, 14.0, 6.0, 1.0]];
    for (role, speed) in [("fragile", 3.2), ("slow", 1.8), ("quick", 5.3)] {
        let mut game = cup
            .iter()
            .fold(Scenario::hall(30.0, 20.0), |hall, &rect| hall.block(rect))
            .pillar(17.0, 6.0, 1.0)
            .start(20.0, 10.0)
            .play();
        let id = game.summon(role, 13.0, 9.0);
        let walk = game.route_of(&game.body(id)).unwrap().length / speed;
        assert!(game.wait(f64::from(1.1 * walk)).iter().any(is_hurt), "{role} got to {}", game.body(id).at);
    }
}

#[test]
fn the_astronaut_shoulders_slowly_through_thin_bodies_but_not_through_slow_ones() {
    let distance_past = |role: Option<&str>| {
        let mut game = Scenario::hall(40.0, 1.4).start(5.0, 0.7).play();
        if let Some(role) = role {
            game.summon(role, 6.1, 0.7);
        }
        game.walk(Vec2::X, 0.8);
        game.at().x - 5.0
    };
    assert!((0.9..0.75 * distance_past(None)).contains(&distance_past(Some("fragile"))));
    assert!(distance_past(Some("slow")) < 0.15);
}
