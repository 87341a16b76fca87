//! A crowd arrives as a front, by steering alone.

use crate::support::*;

/// Where each of a file of twenty bodies is as it first passes this x, on its way to the astronaut.
fn crossings(scenario: &Scenario, fan_angle: f32, from: Vec2, x: f32) -> Vec<f32> {
    let mut game = scenario.clone().set("director.fan_angle", fan_angle).play();
    let mut crossed = std::collections::BTreeMap::new();
    for tick in 0..ticks(25.0) {
        if tick % 20 == 0 && tick < 400 {
            game.summon("fragile", from.x, from.y);
        }
        game.tick();
        for body in game.crowd().into_iter().filter(|body| body.at.x > x) {
            crossed.entry(body.id).or_insert(body.at.y);
        }
    }
    assert_eq!(crossed.len(), 20, "every body arrives");
    crossed.into_values().collect()
}

fn width(places: &[f32]) -> f32 {
    places.iter().copied().fold(f32::MIN, f32::max) - places.iter().copied().fold(f32::MAX, f32::min)
}

#[test]
fn bodies_take_both_sides_of_an_obstacle() {
    let hall = Scenario::hall(40.0, 30.0).start(30.0, 15.0).block([20.0, 13.0, 2.0, 4.0]);
    let below = |fan_angle| crossings(&hall, fan_angle, vec2(8.0, 14.5), 21.0).iter().filter(|&&y| y > 15.0).count();
    assert_eq!(below(0.0), 0);
    assert!((5..=15).contains(&below(40.0)), "{} of 20", below(40.0));
}

#[test]
fn bodies_fan_out_after_a_corner() {
    let hall = Scenario::hall(40.0, 30.0).start(30.0, 15.0).block([14.0, 0.0, 1.0, 14.0]);
    let [file, front] = [0.0, 40.0].map(|fan_angle| width(&crossings(&hall, fan_angle, vec2(10.0, 4.0), 24.0)));
    assert!(file < 1.0 && front > 5.0, "{file} and {front} m wide");
}

#[test]
fn fanning_out_changes_no_count() {
    let mut game = Scenario::busy_station().start(30.0, 15.0).play();
    for _ in 0..20 {
        game.wait(1.0);
        let mut straight = Game(game.0.clone());
        straight.tune("director.fan_angle", 0);
        let exact =
            game.crowd().iter().filter(|body| game.route_of(body).is_some_and(|route| route.length <= 30.0)).count();
        assert_eq!([game.census().nearby, straight.census().nearby], [exact as u32; 2]);
    }
}
