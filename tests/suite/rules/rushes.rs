//! Timed groups.

use crate::support::*;
use threat::zone::ZoneSet;

const SHAPES: [&str; 3] = ["wall", "stream", "ring"];
const MIDDLE: Vec2 = vec2(40.0, 40.0);

fn field() -> Scenario {
    Scenario::hall(80.0, 80.0).without_chests()
}

fn is_rush(event: &Event) -> bool {
    matches!(event, Event::Rush(_))
}

fn is_announcement(event: &Event) -> bool {
    *event == Event::RushAnnounced
}

fn next_rush(game: &mut Game) -> RushBirth {
    (0..ticks(60.0)).find_map(|_| rushes(&game.tick()).pop()).expect("a rush comes")
}

/// The clock at each wave of the wait.
fn clocks(game: &mut Game, seconds: f64) -> Vec<Ticks> {
    let start = game.threat();
    game.times_of(seconds, is_rush).into_iter().map(|tick| start + tick).collect()
}

/// Plays until every member has gone, with each tick watched. Returns how near the middle each came.
fn see_off(game: &mut Game, rush: &RushBirth) -> Vec<f32> {
    let (mut watch, mut nearest, mut left) = (Watch::default(), vec![f32::MAX; rush.bodies.len()], 0);
    while !game.crowd().is_empty() {
        let before = game.crowd();
        for id in pick!(watch.observe(game, |sim| sim.step(Command::IDLE)), Event::Left { id } => *id) {
            let at = before.iter().find(|body| body.id == id).unwrap().at;
            assert!(plain::beyond_view(&game.view(), 1.0, at) > 0.0, "{id} vanished in view, at {at}");
            left += 1;
        }
        for body in game.crowd() {
            let nearest = &mut nearest[(body.id - rush.bodies[0].id) as usize];
            *nearest = nearest.min(body.at.distance(rush.astronaut));
        }
    }
    assert_eq!(left, rush.bodies.len(), "each leaves, with no kill and no removal");
    nearest
}

#[test]
fn the_entrance_has_no_rush_behaviour_or_grade() {
    let zones = ZoneSet::built_in();
    let tuning = &zones.start().tuning;
    assert!(tuning.rushes.is_empty() && tuning.scheduled_roles().count() == 3);
    assert!(tuning.chests.deck.iter().map(|card| &tuning.items[card]).all(|item| item.better_grades().count() == 0));
}

#[test]
fn a_rush_is_announced_its_warning_ahead_and_comes_from_that_side() {
    for (more, ahead) in [("", 1.5), ("warning = 3", 3.0)] {
        let mut game = field().rush(5.0, "mite", 10, "stream", more).play();
        assert_eq!(game.times_of(4.9, is_announcement), [ticks(5.0 - ahead)]);
        let (_, heading) = game.director().rushes.coming().next().unwrap();
        let rush = next_rush(&mut game);
        assert_eq!(game.threat(), ticks(5.0));
        assert!(rush.bodies.iter().all(|member| (MIDDLE - member.at).normalize().dot(heading) > 0.99));
    }
}

#[test]
fn it_goes_by_the_threat_clock_which_a_safe_room_stops() {
    let mut game = Scenario::station().rush(2.0, "mite", 5, "stream", "").play();
    assert!(clocks(&mut game, 5.0).is_empty());
    game.teleport(36.0, 15.0);
    assert_eq!(clocks(&mut game, 5.0), [120]);
}

fn repeating() -> Scenario {
    let rushes = field().rush(4.0, "mite", 1, "stream", "").rush(17.0, "mite", 1, "wall", "times = 3\nevery = 2");
    rushes.set("director.repeat_from", 10).set("director.repeat_at", 20)
}

#[test]
fn it_comes_its_number_of_times_and_repeats_with_the_rows() {
    let due = [4, 17, 19, 21, 27, 29, 31, 37, 39].map(|second| 60 * second);
    assert_eq!(clocks(&mut repeating().play(), 40.0), due);
}

#[test]
fn a_reload_at_any_tick_changes_no_wave() {
    let scenario = field().rush(2.0, "mite", 4, "wall", "times = 8\nevery = 0.5\nchance = 0.6");
    let (mut steady, mut reloaded) = (scenario.play(), scenario.play());
    let mut waves = 0;
    for _ in 0..ticks(7.0) {
        reloaded.reload();
        let events = steady.tick();
        assert_eq!(reloaded.tick(), events);
        waves += rushes(&events).len();
    }
    assert_eq!(reloaded.hash(), steady.hash());
    assert!((1..8).contains(&waves));
}

#[test]
fn a_jump_of_the_clock_makes_up_no_wave_and_loses_none_that_is_ahead() {
    let mut game = repeating().play();
    game.cheat(Cheat::SetThreat(ticks(28.5)));
    assert_eq!(clocks(&mut game, 8.0), [ticks(29.0), ticks(31.0)]);
    // One is announced by now. It is dropped by the jump back, and comes again in its time.
    game.cheat(Cheat::SetThreat(ticks(3.0)));
    assert_eq!(clocks(&mut game, 15.0), [ticks(4.0), ticks(17.0)]);
    // And a jump over one that is announced does not bring it late.
    assert_eq!(game.director().rushes.coming().count(), 1);
    game.cheat(Cheat::SetThreat(ticks(22.0)));
    assert_eq!(clocks(&mut game, 6.0), [ticks(27.0)]);
}

#[test]
fn each_wave_has_its_own_chance() {
    let scenario = field().rush(2.0, "mite", 1, "stream", "times = 100\nevery = 0.1\nchance = 0.3");
    let waves: usize = (0..4).map(|seed| clocks(&mut scenario.clone().seed(seed).play(), 13.0).len()).sum();
    assert!((90..150).contains(&waves), "{waves} of 400");
}

#[test]
fn a_wall_comes_abreast_and_a_stream_in_file_and_both_cross_where_the_astronaut_stood() {
    for (shape, is_wide) in [("wall", true), ("stream", false)] {
        let mut game = field().rush(2.0, "mite", 15, shape, "").play();
        let rush = next_rush(&mut game);
        let heading = game.enemy(rush.bodies[0].id).passing.unwrap().heading;
        let extent = |axis: Vec2| {
            let along = || rush.bodies.iter().map(|member| member.at.dot(axis));
            along().fold(f32::MIN, f32::max) - along().fold(f32::MAX, f32::min)
        };
        let (wide, deep) = (extent(heading.perp()), extent(heading));
        assert!(if is_wide { wide > 5.0 && deep < 0.01 } else { deep > 5.0 && wide < 0.01 }, "{wide} by {deep}");
        // They never turn to chase.
        game.cheat(Cheat::Teleport(MIDDLE + heading.perp() * 6.0));
        let nearest = see_off(&mut game, &rush);
        assert!(
            nearest.iter().all(|&near| near < wide / 2.0 + 0.3) && nearest.iter().any(|&near| near < 0.3),
            "{nearest:?}"
        );
    }
}

#[test]
fn a_ring_closes_in_from_all_sides_and_passes_through_the_middle() {
    let mut game = field().rush(2.0, "fragile", 24, "ring", "").play();
    let rush = next_rush(&mut game);
    let mean = rush.bodies.iter().map(|member| (member.at - MIDDLE).normalize()).sum::<Vec2>() / 24.0;
    assert!(rush.bodies.len() == 24 && mean.length() < 0.01);
    assert!(see_off(&mut game, &rush).iter().all(|&near| near < 1.2));
}

#[test]
fn members_hurt_on_touch_and_go_round_furniture() {
    let pillars = (0..49).map(|place| (22.0 + 6.0 * (place % 7) as f32, 19.0 + 6.0 * (place / 7) as f32));
    let furnished = pillars.fold(field(), |field, (x, y)| field.pillar(x, y, 1.1));
    for shape in SHAPES {
        let mut game = furnished.clone().mortal().rush(2.0, "mite", 20, shape, "").play();
        let rush = next_rush(&mut game);
        assert!(see_off(&mut game, &rush).iter().all(|&near| near < 7.0), "{shape}");
        assert!(game.hp() < 100.0, "{shape}");
    }
}

#[test]
fn one_that_can_go_no_farther_walks_out_of_view() {
    for (shape, seed) in SHAPES.into_iter().flat_map(|shape| [(shape, 1), (shape, 2)]) {
        let dead_end = Scenario::hall(60.0, 6.0).start(2.0, 3.0).without_chests();
        let mut game = dead_end.rush(2.0, "fragile", 30, shape, "").seed(seed).play();
        let rush = next_rush(&mut game);
        assert!(!see_off(&mut game, &rush).is_empty(), "{shape}");
    }
}

#[test]
fn every_member_is_born_by_the_placement_rules_from_a_side_that_has_floor() {
    for seed in 0..8 {
        let corner = field().start(3.0, 3.0).rush(2.0, "fragile", 16, SHAPES[seed as usize % 2], "");
        let (mut game, mut watch) = (corner.seed(seed).play(), Watch::default());
        (0..ticks(2.0)).for_each(|_| drop(watch.observe(&mut game, |sim| sim.step(Command::IDLE))));
        assert_eq!(watch.grouped, 16, "seed {seed}");
    }
}

#[test]
fn a_member_with_no_place_is_dropped_and_nothing_is_made_up() {
    let born = |scenario: Scenario| {
        let waves = rushes(&scenario.rush(2.0, "mite", 30, "wall", "").play().wait(20.0));
        Vec::from_iter(waves.iter().map(|wave| (wave.count, wave.bodies.len())))
    };
    assert_eq!(born(field().set("director.cap", 12)), [(30, 12)]);
    assert_eq!(born(Scenario::hall(14.0, 10.0)), [(30, 0)]);
}

#[test]
fn passing_bodies_count_toward_the_cap_and_not_the_target() {
    let outcome = |cap: u32, more: &str| {
        let scenario = field().row(0, 5, 1.0, "post = 1").rush(2.5, "slow", 8, "wall", more);
        outcomes(&scenario.set("director.cap", cap).play().wait(3.0))
    };
    assert_eq!(outcome(8, ""), [Outcome::Cap]);
    assert_eq!(outcome(9, ""), [Outcome::Spawned]);
    assert_eq!(outcome(9, "then = \"stay\""), [Outcome::Target]);
}

#[test]
fn one_that_stays_is_an_ordinary_pursuer_from_birth() {
    let mut game = field().rush(2.0, "quick", 1, "stream", "then = \"stay\"").play();
    let elite = next_rush(&mut game).bodies[0].id;
    game.walk(Vec2::X, 2.0);
    game.wait(15.0);
    assert!(game.body(elite).at.distance(game.at()) < 1.0);
}

#[test]
fn adding_a_rush_moves_no_role_draw_chest_or_rarity() {
    let draws = |scenario: Scenario| {
        let chests = scenario.set("chests.every", 2).set("chests.rare_or_better", 0.5).set("director.cap", 400);
        let mut game = chests.row(0, 300, 2.0, MIXED).seed(5).play();
        let events = game.wait(30.0);
        let roles: Vec<_> = births(&events).into_iter().map(|birth| birth.role).take(50).collect();
        let chests = pick!(events, Event::ChestEarned { n, rarity } => (*n, *rarity));
        (rushes(&events).len(), (roles, chests, game.rewards().deck.cards.clone()))
    };
    let (plain, rushed) = (draws(field()), draws(field().with_every_rush()));
    assert_eq!((plain.0, rushed.0, plain.1.0.len()), (0, 5, 50));
    assert_eq!(plain.1, rushed.1);
}

#[test]
fn a_linked_zone_has_only_its_own_rushes() {
    let north = field().gate("Back", 38.0, "entrance").rush(3.0, "quick", 2, "ring", "");
    let mut game = field().rush(2.0, "mite", 2, "ring", "").gate("Gate", 38.0, "north").linked("north", north).play();
    game.use_door("Gate");
    assert_eq!(Vec::from_iter(rushes(&game.wait(6.0)).into_iter().map(|rush| rush.role)), ["quick".into()]);
}

#[test]
fn a_rush_can_be_sent_by_hand_with_its_warning() {
    let mut game = field().rush(300.0, "mite", 9, "wall", "chance = 0").play();
    game.cheat(Cheat::SendRush(0));
    let events = game.wait(1.4);
    assert!(events.iter().any(is_announcement) && !events.iter().any(is_rush));
    assert_eq!(rushes(&game.wait(0.2))[0].bodies.len(), 9);
}

#[test]
fn setting_the_clock_to_a_wave_s_own_time_sends_it_with_its_warning() {
    let mut game = field().rush(125.0, "mite", 9, "wall", "").play();
    game.cheat(Cheat::SetThreat(ticks(125.0)));
    assert_eq!(clocks(&mut game, 5.0), [ticks(126.5) + 1]);
}

#[test]
fn a_wave_turns_when_the_astronaut_walks_its_floor_away() {
    for seed in 0..8 {
        let mut game = field().rush(2.0, "slow", 1, "wall", "then = \"stay\"").seed(seed).play();
        game.wait(1.0);
        let (_, heading) = game.director().rushes.coming().next().unwrap();
        game.cheat(Cheat::Teleport(MIDDLE - heading * 37.0 / heading.abs().max_element()));
        assert_eq!(next_rush(&mut game).bodies.len(), 1, "seed {seed}");
    }
}
