use crate::support::*;

fn roles(events: &[Event]) -> Vec<String> {
    births(events).iter().map(|birth| birth.role.to_string()).collect()
}

#[test]
fn the_first_opportunity_is_at_exactly_three_seconds_and_the_rest_follow_the_rate() {
    let mut game = Scenario::hall(10.0, 10.0).row(0, 0, 2.0, MIXED).play();
    assert_eq!(game.times_of(4.5, is_opportunity), [180, 210, 240, 270]);
}

#[test]
fn progress_carries_across_rows_and_saves() {
    let mut game = Scenario::hall(10.0, 10.0).row(0, 0, 0.5, MIXED).row(4, 0, 1.0, MIXED).play();
    assert_eq!(game.times_of(3.5, is_opportunity), [180]);
    game.reload();
    assert_eq!(game.times_of(2.0, is_opportunity), [60, 120]);
}

#[test]
fn the_total_is_one_plus_the_integral_of_the_rate_with_no_drift_after_an_hour() {
    let rows = Scenario::hall(10.0, 10.0).row(0, 0, 2.1, MIXED).row(360, 0, 3.5, MIXED).row(420, 0, 0.7, MIXED);
    let mut game = rows.row(480, 0, 19.9, MIXED).without_chests().play();
    let (mut tenths_of_ticks, mut total) = (0, 0);
    for tick in 0..ticks(3600.0) {
        let minute = tick / 3600;
        tenths_of_ticks += match minute {
            _ if tick < 180 => 0,
            0..6 => 21,
            _ => [35, 7, 199][minute as usize % 3],
        };
        total += outcomes(&game.tick()).len();
        assert_eq!(total, usize::from(tick >= 179) + tenths_of_ticks / 600, "tick {tick}");
    }
    assert_eq!(game.threat(), ticks(3600.0));
}

#[test]
fn a_rate_above_sixty_gives_several_opportunities_in_one_tick() {
    let mut game = Scenario::hall(10.0, 10.0).row(0, 0, 150.0, MIXED).play();
    game.wait(3.0);
    assert_eq!([(); 4].map(|()| outcomes(&game.tick()).len()), [2, 3, 2, 3]);
}

#[test]
fn the_repeat_is_set_by_two_times_whatever_rows_are_added() {
    let starts = [0, 360, 420, 450, 480];
    let mut game =
        starts.iter().fold(Scenario::hall(10.0, 10.0), |hall, &start| hall.row(start, start, 60.0, MIXED)).play();
    for (second, row) in [(359, 0), (360, 360), (539, 480), (540, 360), (600, 420), (630, 450), (660, 480), (720, 360)]
    {
        game.cheat(Cheat::SetThreat(ticks(second.into()) - 1));
        assert_eq!(pick!(game.tick(), Event::Opportunity { target, .. } => *target), [row], "at {second} s");
    }
}

#[test]
fn the_cap_is_checked_first_then_the_target_then_placement_and_no_failure_draws_a_role() {
    for (cap, target, outcome) in [(1, 1, Outcome::Cap), (2, 1, Outcome::Target), (2, 2, Outcome::NoFloor)] {
        let mut game = Scenario::hall(10.0, 10.0).row(0, target, 1.0, MIXED).set("director.cap", cap).play();
        game.summon("post", 1.0, 1.0);
        assert_eq!(outcomes(&game.wait(3.0)), [outcome]);
        assert_eq!(
            (game.director().roles.draws(), game.director().positions.draws() > 0),
            (0, outcome == Outcome::NoFloor)
        );
    }
}

#[test]
fn a_birth_takes_one_role_draw_even_in_a_one_role_row_and_none_from_the_rewards() {
    let mut game = Scenario::hall(60.0, 60.0).row(0, 10, 5.0, "fragile = 1").play();
    let rewards = game.rewards().stream.clone();
    assert_eq!((births(&game.wait(10.0)).len(), game.director().roles.draws()), (10, 10));
    assert_eq!(game.rewards().stream, rewards);
}

#[test]
fn the_nth_birth_has_the_same_role_whatever_the_map_camera_or_failures() {
    let mut open = Scenario::hall(60.0, 60.0).row(0, 40, 10.0, MIXED).play();
    let mut cramped = Scenario::hall(34.0, 8.0).row(0, 40, 10.0, MIXED).set("director.samples", 2).play();
    cramped.cheat(Cheat::CameraAngle(8.0));
    let (easy, hard) = (open.wait(30.0), cramped.wait(400.0));
    assert!(outcomes(&hard).contains(&Outcome::NoFloor));
    assert_eq!((roles(&easy).len(), roles(&easy)), (40, roles(&hard)));
}

#[test]
fn the_three_streams_differ_from_each_other_and_by_seed_and_departure() {
    use Purpose::*;
    let streams = [(1, 1, Position), (1, 1, Role), (1, 1, Reward), (2, 1, Role), (1, 2, Role)];
    let mut firsts = streams.map(|(seed, departure, purpose)| Stream::new(seed, departure, purpose).below(1 << 30));
    firsts.sort_unstable();
    assert!(firsts.windows(2).all(|pair| pair[0] != pair[1]));
    let game = Scenario::hall(10.0, 10.0).seed(1).play();
    assert_eq!(
        [&game.director().positions, &game.director().roles],
        [&Stream::new(1, 1, Position), &Stream::new(1, 1, Role)]
    );
}

#[test]
fn roles_are_independent_choices_by_the_rows_weights_not_ratios_among_survivors() {
    let hall =
        Scenario::hall(80.0, 80.0).row(0, 600, 100.0, "fragile = 3, quick = 1, slow = 0").set("director.cap", 600);
    let born = roles(&hall.play().wait(10.0));
    let quick = born.iter().filter(|role| *role == "quick").count();
    assert!(born.len() == 600 && (120..=180).contains(&quick) && !born.contains(&"slow".into()), "{quick}");
    assert!(born.windows(3).any(|run| run.iter().all(|role| role == "quick")));
}

#[test]
fn a_body_keeps_its_birth_stats_and_wounds_when_the_row_or_the_tuning_changes() {
    let mut game = Scenario::hall(60.0, 60.0).row(0, 1, 1.0, "slow = 1").row(30, 1, 1.0, "quick = 1").armed().play();
    while game.crowd().first().is_none_or(|body| body.hp == body.max_hp) {
        assert!(game.tick().len() < 5 && game.threat() < ticks(30.0));
    }
    game.cheat(Cheat::Unarmed(true));
    for (key, value) in [("hp", 5.0), ("speed", 9.0), ("damage", 1.0), ("radius", 0.2)] {
        game.tune(&format!("roles.slow.{key}"), value);
    }
    game.wait(40.0);
    let body = game.crowd().remove(0);
    assert_eq!(
        (body.role.as_deref(), body.max_hp, body.speed, body.damage, body.radius),
        (Some("slow"), 70.0, 1.8, 20.0, 0.65)
    );
    assert!(body.hp < 70.0);
}

#[test]
fn neither_time_nor_room_nor_gear_makes_a_newborn_stronger() {
    let mut game = Scenario::station().start(80.0, 15.0).row(0, 5, 5.0, "fragile = 1").armed().play();
    game.cheat(Cheat::SetThreat(ticks(3600.0)));
    game.wait(10.0);
    assert!(game.state().departure.kills > 0 && !game.crowd().is_empty());
    assert!(game.crowd().iter().all(|body| (body.max_hp, body.speed, body.damage) == (10.0, 3.2, 8.0)));
}
