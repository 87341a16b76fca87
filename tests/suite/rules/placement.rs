use crate::support::plain::{self, Mover, Solids};
use crate::support::*;
use std::sync::Arc;
use threat::zone::{ZoneFiles, ZoneSet};

/// Wide enough to run across with the whole band on the floor.
fn open_floor() -> Scenario {
    Scenario::hall(380.0, 80.0).row(0, 500, 20.0, "post = 1").set("director.cap", 500).without_chests()
}

fn watched(game: &mut Game, seconds: f64, command: Command) -> Vec<Event> {
    let mut watch = Watch::default();
    (0..ticks(seconds)).flat_map(|_| watch.observe(game, |sim| sim.step(command))).collect()
}

#[test]
fn births_are_unseen_and_in_the_band_at_any_angle_and_shape() {
    for (angle, aspect) in [(0.0, 16.0 / 9.0), (45.0, 21.0 / 9.0), (-110.0, 9.0 / 21.0), (90.0, 1.0)] {
        let mut game = Scenario::hall(100.0, 100.0).row(0, 100, 30.0, MIXED).play();
        game.cheat(Cheat::CameraAngle(angle));
        game.apply(&Action::Resize(aspect)).unwrap();
        assert_eq!(births(&watched(&mut game, 7.0, Command::walk(Vec2::X * 0.3).turning(0.5))).len(), 100);
    }
}

#[test]
fn arrivals_prefer_the_inner_edge_and_come_from_every_side() {
    let mut game = Scenario::hall(100.0, 100.0).row(0, 120, 10.0, "fragile = 1").play();
    let born = births(&game.wait(15.0));
    let shallow = born.iter().filter(|birth| plain::beyond_view(&birth.view, 1.5, birth.at) < 1.0).count();
    assert!(shallow >= 100, "{shallow} of {}", born.len());
    for side in [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y] {
        assert!(born.iter().filter(|birth| (birth.at - game.at()).normalize().dot(side) > 0.7).count() >= 15);
    }
}

#[test]
fn the_far_side_of_the_band_is_used_when_it_alone_has_floor() {
    // The view and its margin end 15.7 m from the astronaut. A rail fills the next 3 m but for a slot to walk through.
    let hall = Scenario::hall(60.0, 10.0).start(10.0, 5.0).block([25.0, 0.0, 4.0, 4.0]).block([25.0, 6.0, 4.0, 4.0]);
    let born = births(&watched(&mut hall.row(0, 60, 3.0, "fragile = 1").play(), 20.0, Command::IDLE));
    assert!(born.iter().any(|birth| birth.at.x > 29.0));
}

#[test]
fn a_share_of_arrivals_first_tries_ahead_of_a_running_astronaut() {
    let share_ahead = |share: f32| {
        // Small bodies, so that those already born seldom turn a sample away.
        let floor = open_floor().set("roles.post.radius", 0.1).set("schedule.0.rate", 10);
        let born = births(&floor.set("director.ahead_share", share).play().walk(Vec2::X, 30.0));
        let ahead = born.iter().filter(|birth| (birth.at - birth.astronaut).normalize().x >= 0.499);
        ahead.count() as f32 / born.len() as f32
    };
    assert_near(share_ahead(0.0), 1.0 / 3.0, 0.1);
    assert_near(share_ahead(0.5), 2.0 / 3.0, 0.1);
    assert_near(share_ahead(1.0), 1.0, 0.02);
}

#[test]
fn a_birth_is_eight_metres_from_where_the_tick_began_and_where_it_ended() {
    // With this view the band straddles the 8 m ring, and at this speed the two positions are half a metre apart.
    let small_view = open_floor().set("camera.width", 8).set("camera.height", 8).set("camera.follow_time", 0.02);
    let mut game = small_view.set("astronaut.speed", 30).row(1, 500, 120.0, "fragile = 1").start(20.0, 40.0).play();
    let born = births(&watched(&mut game, 7.0, Command::walk(Vec2::X)));
    assert!(born.iter().filter(|birth| birth.at.distance(birth.astronaut) < 8.6).count() > 20);
}

#[test]
fn with_no_unseen_floor_the_opportunity_is_discarded_even_behind_a_wall() {
    let hall = Scenario::hall(30.0, 18.0).block([20.0, 0.0, 1.0, 15.0]);
    let mut game = hall.row(0, 50, 1.0, MIXED).play();
    assert_eq!(outcomes(&game.wait(10.0)), [Outcome::NoFloor; 8]);
    assert_eq!((game.crowd().len(), game.director().roles.draws()), (0, 0));
}

#[test]
fn unseen_floor_beyond_thirty_metres_of_route_gets_no_birth() {
    // The only unseen floor is past x = 25.7, behind a barrier.
    let behind = |barriers: &[[f32; 4]]| {
        let hall = barriers.iter().fold(Scenario::hall(34.0, 18.0).start(10.0, 9.0), |hall, &rect| hall.block(rect));
        outcomes(&hall.row(0, 50, 1.0, MIXED).play().wait(10.0))
    };
    assert!(behind(&[[14.0, 0.0, 1.0, 16.0]]).contains(&Outcome::Spawned));
    assert!(!behind(&[[14.0, 0.0, 1.0, 16.0], [20.0, 2.0, 1.0, 16.0]]).contains(&Outcome::Spawned));
}

#[test]
fn placement_uses_the_largest_scheduled_footprint_even_before_its_row() {
    let corridor = Scenario::hall(20.0, 16.0).room("Duct", "dynamic", [21.0, 7.4, 20.0, 1.2]).door(
        "Hatch",
        [20.0, 7.4, 1.0, 1.2],
        &[],
    );
    let thin_only = corridor.row(0, 50, 5.0, "fragile = 1");
    assert!(!births(&thin_only.play().wait(20.0)).is_empty());
    assert!(births(&thin_only.row(300, 50, 5.0, "slow = 1").play().wait(20.0)).is_empty());
}

#[test]
fn only_the_active_area_receives_births() {
    let mut game = Scenario::station().start(60.0, 15.0).row(0, 120, 20.0, MIXED).play();
    game.press_e();
    let born = births(&game.wait(8.0));
    assert!(born.len() > 50 && born.iter().all(|birth| birth.at.x < 61.0 && birth.at.y < 30.0));
}

#[test]
fn a_new_body_walks_toward_the_astronaut_at_once() {
    let mut game = Scenario::hall(60.0, 60.0).row(0, 1, 1.0, "fragile = 1").play();
    let birth = births(&game.wait(4.0)).remove(0);
    assert_near(birth.route - game.body(birth.id).at.distance(game.at()), 3.2, 0.05);
}

#[test]
fn the_view_has_the_same_area_at_every_shape_and_is_letterboxed_beyond() {
    let mut game = Scenario::hall(20.0, 20.0).play();
    for (aspect, shown) in [(1.0, 1.0), (0.5, 0.5), (4.0, 21.0 / 9.0), (0.1, 9.0 / 21.0)] {
        game.apply(&Action::Resize(aspect)).unwrap();
        assert_near(game.view().size.x * game.view().size.y, 28.4 * 16.0, 0.01);
        assert_near(game.view().size.x / game.view().size.y, shown, 0.01);
    }
}

#[test]
fn movement_is_relative_to_the_screen() {
    let mut game = Scenario::hall(20.0, 20.0).play();
    game.step(Command::IDLE.turning(90.0));
    (0..30).for_each(|_| drop(game.step(Command::walk(Vec2::X))));
    assert!(game.at().y > 12.0 && (game.at().x - 10.0).abs() < 0.01);
}

#[test]
fn on_the_entrance_no_birth_is_illegal_and_no_body_is_in_a_solid_or_stuck() {
    let mut files = ZoneFiles::built_in();
    for (key, value) in [("schedule.0.target", "60"), ("schedule.0.rate", "15"), ("chests.every", "6")] {
        files.set(key, value).unwrap();
    }
    let roles =
        ZoneSet::built_in().start().tuning.scheduled_roles().map(|(name, _)| format!("{name} = 1")).collect::<Vec<_>>();
    files.set("schedule.0.roles", &format!("{{ {} }}", roles.join(", "))).unwrap();
    let (zone, mut dice) = (Arc::new(ZoneSet::load(files).unwrap()), Dice(4));
    let views = [(0.0, 16.0 / 9.0), (37.0, 21.0 / 9.0), (90.0, 9.0 / 21.0), (-135.0, 1.0)];
    for room in zone.start().map.rooms.iter().filter(|room| room.kind == RoomKind::Dynamic) {
        for (seed, (angle, aspect)) in (0..).zip(views) {
            let (mut game, mut watch) = (Game(Sim::new(zone.clone(), seed)), Watch::default());
            let (solids, bounds) = (Solids::of(&game, Mover::Crowd), room.floor.bounds());
            let mut points = std::iter::repeat_with(|| dice.point(bounds.min, bounds.max));
            let at = points.find(|&at| plain::is_inside(room.floor.points(), at) && solids.fits(at, 1.0)).unwrap();
            for cheat in
                [Cheat::Teleport(at), Cheat::CameraAngle(angle), Cheat::Invulnerable(true), Cheat::Unarmed(seed > 0)]
            {
                game.cheat(cheat);
            }
            game.apply(&Action::Resize(aspect)).unwrap();
            let bot = [Bot::Kite, Bot::Stationary][seed as usize % 2];
            (0..ticks(25.0)).for_each(|_| drop(watch.observe(&mut game, |sim| bot.play(sim))));
            assert!(watch.births >= 20, "{} births in {} at {angle}°", watch.births, room.name);
        }
    }
}
