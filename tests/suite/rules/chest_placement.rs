use crate::support::plain::{self, Mover, Solid, Solids};
use crate::support::*;

fn placed(events: &[Event]) -> Vec<(Option<u32>, Vec2)> {
    pick!(events, Event::ChestPlaced { n, at, .. } => (*n, *at))
}

fn is_placement(event: &Event) -> bool {
    matches!(event, Event::ChestPlaced { .. })
}

/// A chest every second, all of them judged as they land: clear of solids, actors and doors, and 2 to 5 m away.
fn rain_chests(scenario: Scenario, seconds: f64) -> Game {
    rain_on(scenario.play(), seconds)
}

fn rain_on(mut game: Game, seconds: f64) -> Game {
    game.tune("chests.every", 1);
    for _ in 0..ticks(seconds) {
        let before = (game.threat() % 60 == 59).then(|| Solids::of(&game, Mover::Astronaut));
        let Some(&(_, at)) = placed(&game.tick()).first() else { continue };
        let (chest, before, map) = (Solid::rectangle(at, vec2(0.9, 0.7)), before.unwrap(), &game.zone().map);
        assert!(before.0.iter().all(|solid| solid.gap(&chest) > 0.0), "{at} overlaps a solid");
        assert!(game.bodies().iter().all(|body| chest.distance(body.at, body.at) >= body.radius), "{at} is on a body");
        assert!(
            map.doors.iter().all(|door| Solid::new(door.floor.points(), 0.0).gap(&chest) >= 1.0),
            "{at} is by a door"
        );
        assert_eq!(plain::room_at(map, at), Some(game.whereabouts().room));
        let near = Solids(before.0.into_iter().filter(|solid| solid.distance(at, at) < 6.0).collect());
        let walk = plain::Reference::new(&near, 0.35, game.at()).length(at).unwrap();
        assert!((1.9..=5.0).contains(&walk) && chest.distance(game.at(), game.at()) >= 0.35, "{at} is {walk} m away");
    }
    game
}

/// Every chest and every door of the room that the test names can still be walked to.
fn assert_not_sealed(game: &Game, doors: &[Vec2]) {
    let floor = Solids::of(game, Mover::Astronaut).flood(game.at(), 0.35, 7.0);
    assert!(floor.iter().any(|at| at.distance(game.at()) > 6.5), "ringed in at {}", game.at());
    assert!(doors.iter().all(|door| floor.iter().any(|at| at.distance(*door) < 0.1)), "a door is cut off");
    for chest in game.loot().chests.iter().filter(|chest| chest.reward().is_some()) {
        let solid = Solid::rectangle(chest.at, chest.size);
        assert!(floor.iter().any(|&at| solid.distance(at, at) < 0.5), "the chest at {} is cut off", chest.at);
    }
}

#[test]
fn a_chest_lands_as_close_to_two_metres_as_it_can_and_draws_nothing() {
    let landing = |seed| {
        let mut game = Scenario::hall(30.0, 30.0).seed(seed).play();
        (placed(&game.wait(30.0))[0].1, game.director().positions.draws())
    };
    assert_near(landing(1).0.distance(vec2(15.0, 15.0)), 2.0, 0.02);
    assert_eq!(landing(2), (landing(1).0, 0));
}

#[test]
fn the_distance_is_walked_not_measured_through_furniture() {
    // A booth whose only way out is to the south.
    let booth = [[13.9, 14.0, 0.2, 4.0], [15.9, 14.0, 0.2, 4.0], [13.9, 13.9, 2.2, 0.2]];
    let game = rain_chests(booth.iter().fold(Scenario::hall(30.0, 30.0), |hall, &rect| hall.block(rect)), 3.0);
    assert!(game.loot().chests.len() == 3 && game.loot().chests.iter().all(|chest| chest.at.y > 16.0));
}

#[test]
fn a_chest_needs_no_cleared_fight_and_pushes_nobody() {
    let game =
        rain_chests(Scenario::hall(40.0, 30.0).row(0, 30, 30.0, MIXED).set("director.first_opportunity", 0), 12.0);
    assert_eq!((game.loot().chests.len(), game.crowd().len(), game.at()), (12, 30, vec2(20.0, 15.0)));
}

fn assert_spawns_go_on(mut game: Game) {
    game.tune("chests.retry", 600);
    game.tune("chests.every", 600);
    game.tune("schedule.0.target", 50);
    assert_eq!(outcomes(&game.wait(3.0)), [Outcome::Spawned; 3], "chests around {} stop births", game.at());
}

fn landed(game: &Game) -> usize {
    game.loot().chests.iter().filter(|chest| chest.reward().is_some()).count()
}

#[test]
fn in_the_open_all_twelve_chests_land_around_an_astronaut_who_never_moves() {
    let (mut dice, by_hand) = (Dice(1), [(30.0, 15.0), (33.3, 14.2), (45.0, 7.0), (27.0, 23.5)].map(Vec2::from));
    let random: Vec<Vec2> = (0..20).map(|_| dice.point(vec2(17.0, 6.0), vec2(55.0, 24.0))).collect();
    for at in by_hand.into_iter().chain(random) {
        let game = rain_chests(Scenario::station().start(at.x, at.y), 12.0);
        assert_eq!((landed(&game), game.state().reserved_cards()), (12, 12), "at {at}");
        assert_not_sealed(&game, &[]);
        assert_spawns_go_on(game);
    }
}

#[test]
fn in_a_corner_or_by_a_door_at_least_five_land_and_the_rest_once_the_astronaut_walks_on() {
    let (dock, annex) = (Some(vec2(10.5, 15.0)), Some(vec2(61.5, 15.0)));
    let by_doors = [
        (11.4, 15.0, dock),
        (10.7, 15.0, dock),
        (10.7, 13.4, dock),
        (12.0, 12.0, dock),
        (60.5, 12.0, annex),
        (61.4, 15.0, annex),
    ];
    let by_walls = [(11.4, 0.4, None), (60.6, 0.4, None), (11.4, 29.6, None), (12.0, 1.3, None), (30.0, 0.4, None)];
    for (x, y, door) in by_doors.into_iter().chain(by_walls) {
        let mut game = Scenario::station().play();
        game.teleport(x, y);
        let mut game = rain_on(game, 12.0);
        assert!(landed(&game) >= 5 && game.state().reserved_cards() == 12, "{} at {x},{y}", landed(&game));
        assert_not_sealed(&game, door.as_slice());
        assert_spawns_go_on(Game(game.0.clone()));
        for _ in 0..ticks(20.0) {
            let way = threat::playtest::way_to(&game, vec2(36.0, 15.0), None).unwrap();
            game.stride(way.heading);
        }
        assert_eq!(landed(&game), 12, "after walking on from {x},{y}");
    }
}

#[test]
fn a_chest_does_not_shut_a_door_to_the_largest_body() {
    for (x, y) in [(57.0, 15.0), (58.5, 15.0), (59.5, 13.0), (58.0, 17.5), (61.2, 15.5)] {
        let rooms = Scenario::hall(61.0, 30.0).room("Annex", "dynamic", [62.0, 0.0, 30.0, 30.0]);
        let mut game = rooms.door("Door", [61.0, 14.0, 1.0, 2.0], &[]).play();
        game.teleport(x, y);
        let floor = Solids::of(&rain_on(game, 12.0), Mover::Crowd).flood(vec2(61.5, 15.0), 0.65, 11.0);
        assert!(floor.iter().any(|at| at.x < 51.0), "from {x},{y}");
    }
}

#[test]
fn chests_among_random_furniture_are_legal_and_seal_nothing() {
    for seed in 0..12 {
        let (mut dice, mut station) = (Dice(seed), Scenario::station().start(14.0, 15.0));
        for side in 0..4 {
            let at = vec2(15.0, 15.0) + plain::unit(45.0 + 90.0 * side as f32) * dice.between(3.5, 5.0);
            station = station.turned_block([at.x, at.y, dice.between(0.5, 2.0), 0.6], dice.between(0.0, 360.0));
        }
        assert_not_sealed(&rain_chests(station, 12.0), &[vec2(10.5, 15.0)]);
    }
}

/// A dead end too narrow to pass a chest in, with a hall beyond its door.
fn corridor() -> Scenario {
    let rooms = Scenario::hall(12.0, 1.4).start(0.5, 0.7).room("Far", "dynamic", [13.0, 0.0, 20.0, 20.0]);
    rooms.door("Door", [12.0, 0.0, 1.0, 1.4], &[]).set("chests.every", 2)
}

#[test]
fn a_chest_that_would_cut_off_a_door_stays_pending_with_its_reservation() {
    let mut game = corridor().play();
    assert_eq!(placed(&game.wait(6.0)), []);
    assert_eq!((game.rewards().pending.len(), game.state().free_cards()), (3, 9));
}

#[test]
fn pending_chests_follow_the_astronaut_and_land_oldest_first_one_each_second() {
    let mut game = corridor().play();
    game.wait(5.5);
    game.teleport(23.0, 10.0);
    let landings: Vec<_> =
        (0..160).flat_map(|_| pick!(game.tick(), Event::ChestPlaced { n, .. } => (game.threat(), *n))).collect();
    assert_eq!(landings, [(360, Some(1)), (420, Some(2)), (480, Some(3))]);
    let places = game.loot().chests.clone();
    game.walk(Vec2::Y, 0.5);
    assert_eq!(game.loot().chests[..3], places);
}

#[test]
fn entering_a_dynamic_room_retries_at_once() {
    let mut game = Scenario::station().play();
    game.give("supply_beacon");
    assert!(!game.use_item("supply_beacon").unwrap().iter().any(is_placement));
    assert!(!game.wait(2.0).iter().any(is_placement));
    assert!((0..120).any(|_| game.stride(Vec2::X).iter().any(is_placement)));
    assert_eq!(game.threat(), 1);
}

#[test]
fn a_chest_that_would_shut_out_only_the_largest_body_stays_pending() {
    // Wherever it lands it blocks the largest body, but the astronaut can still pass.
    let rooms = Scenario::hall(12.0, 1.9).start(0.5, 0.95).room("Far", "dynamic", [13.0, 0.0, 20.0, 20.0]);
    let passage = rooms.door("Door", [12.0, 0.0, 1.0, 1.9], &[]);
    assert_eq!(landed(&rain_chests(passage.clone(), 3.0)), 0);
    assert_eq!(landed(&rain_chests(passage.row(0, 0, 1.0, "fragile = 1"), 1.0)), 1);
}

#[test]
fn a_chest_may_land_where_the_largest_body_never_could_come() {
    let hall = Scenario::hall(20.0, 3.0).set("roles.slow.radius", 2);
    assert_eq!(landed(&rain_chests(hall, 1.0)), 1);
}

#[test]
fn a_chest_does_not_land_on_a_dropped_item() {
    let mut game = Scenario::hall(30.0, 30.0).armed().play();
    game.teleport(15.0, 13.0);
    game.gear(GearAction::Drop(Slot(Rack::Mounts, 0))).unwrap();
    game.teleport(15.0, 15.0);
    let chest = Solid::rectangle(placed(&game.wait(30.0))[0].1, vec2(0.9, 0.7));
    assert!(chest.distance(vec2(15.0, 13.0), vec2(15.0, 13.0)) > 0.0);
}

#[test]
fn a_chest_does_not_cut_off_an_earlier_one() {
    // Too narrow for the largest body, whose way in would otherwise keep the first chest pending too.
    let mut game = Scenario::hall(12.0, 1.1).start(0.5, 0.7).play();
    game.teleport(8.0, 0.55);
    assert!(placed(&game.wait(30.0))[0].1.x > 9.0);
    game.teleport(0.5, 0.7);
    assert_eq!((placed(&game.wait(31.0)), game.rewards().pending.len()), (vec![], 1));
}

#[test]
fn a_chest_does_not_cut_off_the_shuttle() {
    let mut game = Scenario::hall(12.0, 1.4).start(0.5, 0.7).point("shuttle", 11.0, 0.7, &[]).play();
    assert_eq!(placed(&game.wait(31.0)), []);
}
