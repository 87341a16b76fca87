//! The two experiments that the design's open questions ask for.

use crate::support::plain::beyond_view;
use crate::support::*;

/// All of its floor is on screen, so the ordinary placement always fails.
fn cramped() -> Scenario {
    Scenario::hall(26.0, 14.0).set("director.arrival", "signalled")
}

fn distant() -> Scenario {
    Scenario::hall(160.0, 20.0).set("director.arrival", "distant").set("director.arrival_always", true).without_chests()
}

fn is_arrival(event: &Event) -> bool {
    matches!(event, Event::Arrival(Some(_)))
}

/// A distant arrival that has just been born more than 50 m away.
fn far_arrival(role: &str) -> (Game, u32) {
    let tried = (0..50).map(|seed| distant().row(0, 1, 1.0, &format!("{role} = 1")).seed(seed).play());
    let mut born = tried.map(|mut game| (births(&game.wait(3.0)).remove(0), game));
    born.find(|(birth, _)| birth.route > 50.0).map(|(birth, game)| (game, birth.id)).unwrap()
}

#[test]
fn an_experiment_acts_only_when_placement_fails_unless_it_is_always_on() {
    for arrival in ["signalled", "distant"] {
        let open = Scenario::hall(100.0, 100.0).row(0, 20, 5.0, MIXED);
        let (usual, experiment) = (open.play().wait(6.0), open.set("director.arrival", arrival));
        assert_eq!(experiment.play().wait(6.0), usual);
        assert_ne!(experiment.set("director.arrival_always", true).play().wait(6.0), usual);
    }
}

#[test]
fn a_marker_shows_on_visible_legal_floor_and_the_body_appears_there_after_its_time() {
    let mut game = cramped().row(0, 1, 1.0, MIXED).play();
    assert_eq!(outcomes(&game.wait(3.0)), [Outcome::Signalled]);
    let at = game.director().markers[0].at;
    assert!(beyond_view(&game.view(), 0.0, at) == 0.0 && at.distance(game.at()) >= 8.0);
    assert_eq!((game.crowd().len(), game.director().roles.draws()), (0, 0));
    game.reload();
    assert_eq!(game.times_of(1.2, is_arrival), [72]);
    assert_eq!((game.crowd()[0].at, game.director().roles.draws(), game.director().markers.len()), (at, 1, 0));
}

#[test]
fn a_marker_counts_toward_both_limits() {
    for (cap, target, outcome) in [(120, 3, Outcome::Target), (3, 50, Outcome::Cap)] {
        let mut game = cramped().row(0, target, 10.0, MIXED).set("director.cap", cap).play();
        assert_eq!(outcomes(&game.wait(3.3)), [Outcome::Signalled, Outcome::Signalled, Outcome::Signalled, outcome]);
        assert_eq!(births(&game.wait(10.0)).len(), 3);
    }
}

#[test]
fn a_marker_whose_place_is_no_longer_legal_is_spent_and_draws_no_role() {
    for is_astronaut in [true, false] {
        let mut game = cramped().row(0, 1, 0.1, MIXED).play();
        game.wait(3.0);
        let at = game.director().markers[0].at;
        if is_astronaut {
            game.teleport(at.x, at.y);
        } else {
            game.summon("post", at.x, at.y);
        }
        assert_eq!(pick!(game.wait(5.0), Event::Arrival(birth) => birth.clone()), [None]);
        assert_eq!(game.director().roles.draws(), 0);
    }
}

#[test]
fn a_marker_waits_while_its_room_is_not_active() {
    let station = Scenario::station().start(60.2, 15.0).row(0, 1, 0.1, MIXED).set("director.arrival", "signalled");
    let mut game = station.set("director.arrival_always", true).play();
    game.wait(3.0);
    game.teleport(if game.director().markers[0].at.x < 61.0 { 62.8 } else { 60.2 }, 15.0);
    game.press_e();
    assert!(!game.wait(5.0).iter().any(|event| matches!(event, Event::Arrival(_))));
    assert_eq!((game.director().markers[0].left, game.census()), (72, Census::default()));
}

#[test]
fn a_distant_arrival_is_born_unseen_up_to_sixty_metres_of_route_away() {
    let (mut game, mut watch) = (distant().row(0, 60, 20.0, MIXED).play(), Watch::default());
    let events: Vec<Event> = (0..420).flat_map(|_| watch.observe(&mut game, |sim| sim.step(Command::IDLE))).collect();
    assert!(watch.births == 60 && births(&events).iter().any(|birth| birth.route > 55.0));
}

#[test]
fn on_its_way_in_a_distant_arrival_counts_toward_the_target_and_its_timer_waits() {
    let (mut game, id) = far_arrival("slow");
    assert_eq!(outcomes(&game.wait(10.0)), [Outcome::Target; 10]);
    assert!(game.body(id).at.distance(game.at()) > 30.0 && game.remote(id) == 0);
    assert!(game.wait(25.0).iter().any(is_hurt));
}

#[test]
fn a_distant_arrival_whose_route_stops_shortening_is_removed_like_any_other() {
    let (mut game, id) = far_arrival("post");
    game.tune("schedule.0.target", 0);
    assert!(!game.wait(15.0).contains(&Event::Removed { id }));
    assert_eq!(game.census(), Census { nearby: 0, living: 1 });
    assert!(game.wait(3.0).contains(&Event::Removed { id }));
}

#[test]
fn a_distant_arrival_is_still_on_its_way_in_after_the_astronaut_has_run_off_and_stopped() {
    let (mut game, id) = far_arrival("slow");
    game.tune("schedule.0.target", 0);
    game.walk((game.at() - game.body(id).at).normalize(), 4.0);
    assert!(game.remote(id) > 0, "its route was getting longer");
    assert!(game.wait(45.0).iter().any(is_hurt));
}

#[test]
fn random_play_breaks_no_rule_in_either_experiment() {
    for arrival in ["signalled", "distant"] {
        let station = Scenario::busy_station().set("director.arrival", arrival).set("director.arrival_always", true);
        let (mut game, mut player, mut watch) = (station.play(), Player::new(3), Watch::default());
        (0..ticks(120.0)).for_each(|_| drop(watch.observe(&mut game, |sim| player.play(sim))));
        assert!(watch.births > 50);
    }
}
