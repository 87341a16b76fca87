use crate::support::*;

fn is_removal(event: &Event) -> bool {
    matches!(event, Event::Removed { .. })
}

/// A post that is unseen and 35 m away, ten seconds into its removal.
fn abandoned(scenario: Scenario) -> (Game, u32) {
    let mut game = scenario.start(55.0, 15.0).play();
    let id = game.summon("post", 90.0, 15.0);
    game.wait(10.0);
    assert_eq!(game.remote(id), 600);
    (game, id)
}

#[test]
fn an_unseen_distant_body_is_removed_after_fifteen_seconds_with_no_kill() {
    let (mut game, id) = abandoned(Scenario::station());
    assert!(!game.wait(5.0 - 1.0 / 60.0).iter().any(is_removal));
    let events = game.tick();
    assert!(
        events.contains(&Event::Removed { id }) && !events.iter().any(|event| matches!(event, Event::Killed { .. }))
    );
    assert_eq!((game.crowd().len(), game.state().departure.kills), (0, 0));
}

#[test]
fn a_body_with_no_route_is_distant_unless_it_is_seen_through_the_wall() {
    let mut game = Scenario::hall(60.0, 20.0).start(10.0, 10.0).block([15.0, 0.0, 1.0, 20.0]).play();
    // The view ends at x = 24.2, and its margin at 25.7.
    let [_, _, unseen] = [20.0, 25.5, 26.3].map(|x| game.summon("post", x, 10.0));
    assert_eq!(pick!(game.wait(40.0), Event::Removed { id } => *id), [unseen]);
}

#[test]
fn an_unseen_body_within_thirty_metres_of_route_stays_across_phases() {
    let mut game = Scenario::hall(80.0, 20.0).row(0, 0, 1.0, MIXED).row(10, 0, 2.0, "slow = 1").without_chests().play();
    let [_, beyond] = [69.9, 9.9].map(|x| game.summon("post", x, 10.0));
    assert_eq!(pick!(game.wait(60.0), Event::Removed { id } => *id), [beyond]);
}

#[test]
fn coming_near_resets_the_timer() {
    let (mut game, id) = abandoned(Scenario::station());
    game.walk(Vec2::X, 1.1);
    assert_eq!(game.remote(id), 0);
}

#[test]
fn being_seen_resets_the_timer() {
    let mut game = Scenario::hall(20.0, 60.0).start(10.0, 10.0).block([0.0, 15.0, 20.0, 1.0]).play();
    let id = game.summon("post", 10.0, 23.0);
    game.wait(10.0);
    assert_eq!(game.remote(id), 600);
    game.step(Command::IDLE.turning(90.0));
    assert_eq!(game.remote(id), 0);
}

#[test]
fn a_stun_or_a_push_resets_the_timer() {
    for (stun, shove) in [(2, 0), (0, 1)] {
        let pulse = Scenario::station().set("items.pulse_charge.range", 50).set("items.pulse_charge.stun", stun);
        let (mut game, id) = abandoned(pulse.set("items.pulse_charge.shove", shove));
        game.give("pulse_charge");
        game.use_item("pulse_charge").unwrap();
        game.wait(f64::from(stun) + 0.1 * f64::from(shove) - 0.05);
        assert_eq!(game.remote(id), 0);
    }
}

#[test]
fn a_shot_in_flight_holds_the_timer_at_zero() {
    let mut game = Scenario::hall(120.0, 20.0).start(60.0, 10.0).armed().set("items.pistol.shot_speed", 1).play();
    let id = game.summon("post", 66.0, 10.0);
    assert!(game.tick().iter().any(is_shot));
    game.teleport(10.0, 10.0);
    game.wait(4.0);
    assert_eq!(game.remote(id), 0);
    game.wait(4.0);
    assert!(game.remote(id) > 0);
}

#[test]
fn a_contact_attack_holds_the_timer_at_zero() {
    let mut game = Scenario::hall(120.0, 20.0).play();
    let id = game.summon("post", 60.75, 10.0);
    assert!(game.tick().iter().any(is_hurt));
    game.teleport(10.0, 10.0);
    game.wait(0.9);
    assert_eq!(game.remote(id), 0);
}

#[test]
fn safe_time_static_time_and_time_outside_the_active_area_freeze_the_timer() {
    for (x, y) in [(5.0, 15.0), (22.0, 33.0), (60.2, 15.0)] {
        let (mut game, id) = abandoned(Scenario::station());
        game.teleport(x, y);
        game.press_e();
        game.wait(30.0);
        assert_eq!(game.remote(id), 600, "from {x},{y}");
    }
}

#[test]
fn the_timer_goes_on_from_where_it_was_after_a_safe_room_and_a_reload() {
    let (mut game, _) = abandoned(Scenario::station());
    game.teleport(5.0, 15.0);
    game.wait(30.0);
    game.reload();
    game.teleport(20.0, 15.0);
    assert_eq!(game.times_of(6.0, is_removal), [300]);
}

#[test]
fn distance_is_judged_afresh_on_coming_back_by_another_door() {
    let mut game = Scenario::station().start(57.5, 29.0).play();
    let id = game.summon("post", 90.0, 28.0);
    game.wait(5.0);
    game.walk(Vec2::Y, 1.0);
    game.walk(Vec2::X, 1.6);
    assert!(game.remote(id) >= 300);
    while game.whereabouts().is_safe() && game.state().departure.tick < 900 {
        game.stride(Vec2::NEG_Y);
    }
    assert_eq!((game.whereabouts().name.as_ref(), game.remote(id)), ("Annex", 0));
}

#[test]
fn a_replacement_waits_for_an_ordinary_opportunity() {
    let mut game = Scenario::hall(120.0, 40.0).row(0, 5, 0.1, MIXED).set("director.cap", 1).play();
    game.summon("post", 5.0, 5.0);
    let is_change = |event: &Event| matches!(event, Event::Removed { .. } | Event::Opportunity { birth: Some(_), .. });
    assert_eq!(game.times_of(24.0, is_change), [ticks(15.0), ticks(23.0)]);
}
