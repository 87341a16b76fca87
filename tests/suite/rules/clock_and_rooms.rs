use crate::support::*;

#[test]
fn threat_runs_only_in_dynamic_rooms_while_world_time_and_oxygen_run_everywhere() {
    for (x, y, threat) in [(5.0, 15.0, 0), (30.0, 15.0, 120), (80.0, 15.0, 120), (60.0, 34.0, 0), (22.0, 33.0, 0)] {
        let mut game = Scenario::station().start(x, y).mortal().play();
        game.wait(2.0);
        let (departure, astronaut) = (&game.state().departure, game.astronaut());
        assert_eq!((game.threat(), departure.tick, astronaut.oxygen), (threat, 120, ticks(1198.0)), "at {x},{y}");
    }
}

#[test]
fn crossing_rooms_gives_no_reset_and_no_new_grace() {
    let mut game = Scenario::station().start(58.0, 15.0).play();
    let mut times = Vec::new();
    for (heading, seconds) in [(Vec2::X, 1.5), (Vec2::Y, 5.0), (Vec2::NEG_Y, 5.0), (Vec2::NEG_X, 3.0)] {
        for _ in 0..ticks(seconds) {
            times.extend(game.stride(heading).iter().any(is_opportunity).then(|| game.threat()));
        }
    }
    assert_eq!(game.state().visit.rooms.len(), 3);
    assert_eq!(times, Vec::from_iter((180..=game.threat()).step_by(60)));
}

#[test]
fn a_doorway_counts_as_the_unsafe_room_whose_floor_the_footprint_overlaps_and_otherwise_as_safe() {
    use RoomKind::*;
    // Each doorway is the 1 m from `edge` along `axis`.
    let doors = [
        (vec2(10.0, 15.0), Vec2::X, [Safe, Safe, Dynamic]),
        (vec2(61.0, 15.0), Vec2::X, [Dynamic, Dynamic, Dynamic]),
        (vec2(57.5, 30.0), Vec2::Y, [Dynamic, Safe, Safe]),
        (vec2(26.5, 30.0), Vec2::Y, [Dynamic, Safe, Static]),
    ];
    for ((edge, axis, kinds), sign) in doors.into_iter().flat_map(|door| [(door, 1.0), (door, -1.0)]) {
        let start = edge + axis * (0.5 - 1.5 * sign);
        let mut game = Scenario::station().set("roles.guard.speed", 0).start(start.x, start.y).play();
        for _ in 0..170 {
            let clock = game.threat();
            game.stride(axis * sign * 0.2);
            let depth = (game.at() - edge).dot(axis);
            let kind = kinds[usize::from(depth >= 0.35) + usize::from(depth > 0.65)];
            assert_eq!(
                (game.whereabouts().kind, game.threat() - clock),
                (kind, u32::from(kind == Dynamic)),
                "{}",
                game.at()
            );
        }
        assert!(game.at().distance(start) > 2.5);
    }
}

#[test]
fn wherever_in_a_doorway_the_clock_runs_or_weapons_fire_enemies_can_touch() {
    let sides = [
        (vec2(11.0, 13.0), Vec2::NEG_X, Vec2::Y * 4.0, "slow"),
        (vec2(56.0, 30.0), Vec2::Y, Vec2::X * 3.0, "quick"),
        (vec2(25.0, 30.0), Vec2::Y, Vec2::X * 3.0, "slow"),
        (vec2(25.0, 31.0), Vec2::NEG_Y, Vec2::X * 3.0, "guard"),
    ];
    for (jamb, outward, width, role) in sides {
        for (aside, depth) in
            [0.351, 1.5].into_iter().flat_map(|aside| [0.0, 0.2, 0.34, 0.36, 0.5].map(|depth| (aside, depth)))
        {
            let mut game = Scenario::station().armed().set("items.pistol.damage", 0).set("items.pistol.push", 0).play();
            game.cheat(Cheat::Teleport(jamb + width.normalize() * aside + outward * depth));
            if role != "guard" {
                let lair = jamb - outward * 3.0 - width / 4.0;
                game.summon(role, lair.x, lair.y);
            }
            let events = game.wait(5.0);
            let found = (events.iter().any(is_shot), events.iter().any(is_hurt), game.threat() > 0);
            assert_eq!(found, (depth < 0.35, depth < 0.35, depth < 0.35 && role != "guard"), "at {}", game.at());
        }
    }
}

#[test]
fn bodies_outside_the_active_area_stand_still_and_are_there_afterwards() {
    let mut game = Scenario::station().start(12.0, 15.0).play();
    let id = game.summon("fragile", 30.0, 15.0);
    game.walk(Vec2::NEG_X, 1.0);
    let left_at = game.body(id).at;
    game.wait(60.0);
    assert_eq!(game.body(id).at, left_at);
    game.walk(Vec2::X, 1.5);
    assert!(game.body(id).at.x < left_at.x - 1.0);
}

#[test]
fn a_body_never_enters_a_safe_doorway_even_when_pushed() {
    let mut game = Scenario::station().start(14.0, 15.0).play();
    let id = game.summon("fragile", 11.6, 15.0);
    game.give("pulse_charge");
    game.use_item("pulse_charge").unwrap();
    game.wait(0.5);
    assert_near(game.body(id).at.x, 11.35, 0.01);
}

#[test]
fn bodies_left_at_a_door_cannot_plug_it() {
    let mut game = Scenario::station().play();
    for y in [12.4, 13.7, 15.0, 16.3, 17.6] {
        game.summon("slow", 11.66, y);
    }
    game.walk(Vec2::X, 3.0);
    assert!(game.at().x > 11.3, "stopped at {}", game.at());
}

#[test]
fn in_a_safe_room_weapons_neither_fire_nor_recharge_and_the_pulse_does_nothing() {
    let mut game = Scenario::station().start(11.5, 15.0).armed_with("flare_launcher").play();
    let id = game.summon("post", 16.0, 15.0);
    game.give("pulse_charge");
    assert!(game.walk(Vec2::NEG_X, 0.3).iter().any(is_shot) && game.whereabouts().is_safe());
    let (left, hp) = (game.state().departure.weapons.recharge_left(0), game.body(id).hp);
    assert!(!game.wait(5.0).iter().any(is_shot));
    assert_eq!(game.use_item("pulse_charge"), Err(Refusal::SafeRoom));
    assert_eq!((game.state().departure.weapons.recharge_left(0), game.body(id).hp), (left, hp));
    assert!(left > 0.0 && game.slot_of("pulse_charge").is_some());
}

#[test]
fn weapons_hurt_only_the_enemies_of_where_the_astronaut_is() {
    let scenario =
        Scenario::station().armed_with("rivet_rifle").set("items.rivet_rifle.range", 12).set("roles.guard.speed", 0);
    for (y, expected) in [(28.0, [false, true]), (32.0, [true, false])] {
        let mut game = scenario.clone().start(26.5, y).play();
        let (guard, post) = (game.bodies()[0].id, game.summon("post", 26.5, 29.2));
        game.wait(1.0);
        assert_eq!([guard, post].map(|id| game.body(id).hp < game.body(id).max_hp), expected);
    }
}

#[test]
fn e_closes_only_a_closable_door_and_opens_it_again() {
    let mut game = Scenario::station().start(60.2, 15.0).play();
    let states: Vec<_> = (0..2).flat_map(|_| pick!(game.press_e(), Event::Door { state, .. } => *state)).collect();
    assert_eq!(states, [DoorState::Closed, DoorState::Open]);
    game.teleport(11.8, 15.0);
    assert_eq!(game.press_e(), []);
}

#[test]
fn a_door_never_closes_on_a_body_or_on_the_astronaut() {
    for (astronaut, body) in [(60.2, 61.5), (60.2, 62.3), (60.8, 70.0), (61.5, 70.0)] {
        let mut game = Scenario::station().play();
        game.teleport(astronaut, 15.0);
        game.summon("post", body, 16.0);
        assert_eq!(game.press_e(), [Event::DoorStuck(1)]);
    }
}

#[test]
fn a_closed_door_stops_bodies_shots_routes_and_the_astronaut() {
    // A second door keeps the Annex in the active area.
    let mut game = Scenario::station().door("Side door", [61.0, 1.0, 1.0, 3.0], &[]).start(60.2, 15.0).armed().play();
    game.press_e();
    let (post, walker) = (game.summon("post", 63.0, 16.0), game.summon("fragile", 63.0, 14.0));
    assert!(game.route_of(&game.body(post)).unwrap().length > 20.0);
    assert!(!game.walk(Vec2::X, 1.0).iter().any(is_shot));
    assert!(game.at().x <= 60.65 && game.body(walker).at.x > 62.0 && game.body(walker).at.y < 12.0);
}

#[test]
fn a_crowd_cannot_push_the_astronaut() {
    let mut game = Scenario::station().start(11.5, 15.0).row(0, 120, 60.0, MIXED).play();
    game.wait(20.0);
    assert_eq!((game.at(), game.crowd().len()), (vec2(11.5, 15.0), 120));
}

#[test]
fn the_astronaut_reaches_full_speed_within_a_tenth_of_a_second_and_slides_along_walls() {
    let mut game = Scenario::station().start(50.0, 29.0).play();
    game.walk(Vec2::NEG_X, 0.1);
    assert_near(game.astronaut().step.length() * 60.0, 5.0, 0.01);
    let mut seams =
        Scenario::hall(30.0, 10.0).block([5.0, 6.0, 5.0, 1.0]).block([10.0, 6.0, 15.0, 1.0]).start(6.0, 5.6).play();
    seams.walk(Vec2::ONE, 3.0);
    assert_near(seams.at().x, 6.0 + 3.0 * 5.0 * 0.707, 0.2);
}
