use crate::support::floor::Floor;
use crate::support::plain::{Mover, Reference, Solid, Solids, unit};
use crate::support::*;
use threat::geometry::Bounds;
use threat::nav::{Footprint, Layer, Nav, cells};

const SIZE: Vec2 = vec2(30.0, 22.0);

fn crowd(radius: f32) -> Footprint {
    Footprint { layer: Layer::Crowd, radius }
}

/// `THREAT_HALLS=500` tries more of the random ones.
fn halls() -> u64 {
    std::env::var("THREAT_HALLS").map_or(24, |count| count.parse().expect("THREAT_HALLS is a number"))
}

fn route_length(game: &Game, id: u32) -> Option<f32> {
    game.route_of(&game.body(id)).map(|route| route.length)
}

/// Rotated blocks and pillars, which may overlap. No gap is in the 0.5 m where the rules let a route go either way.
fn random_hall(dice: &mut Dice, radius: f32) -> Scenario {
    let mut scenario = Scenario::hall(SIZE.x, SIZE.y).start(0.5, 0.5);
    let mut solids = Solids::of(&scenario.play(), Mover::Crowd).0;
    while solids.len() < 4 + 16 {
        let (at, size, angle) =
            (dice.point(Vec2::ZERO, SIZE), dice.point(vec2(0.4, 0.3), vec2(9.0, 2.0)), dice.between(0.0, 360.0));
        let (along, across) = (unit(angle) * size.x, unit(angle).perp() * size.y);
        let (solid, furnished) = if dice.one_in(4) {
            (Solid::new(&[at], size.y), scenario.clone().pillar(at.x, at.y, size.y))
        } else {
            let outline = [at, at + along, at + along + across, at + across];
            (Solid::new(&outline, 0.0), scenario.clone().turned_block([at.x, at.y, size.x, size.y], angle))
        };
        let is_doubtful = |other: &Solid| (2.0 * radius - 0.02..2.0 * radius + 0.5).contains(&solid.gap(other));
        if solid.distance(Vec2::ZERO, Vec2::ONE) > 0.5 && !solids.iter().any(is_doubtful) {
            solids.push(solid);
            scenario = furnished;
        }
    }
    scenario
}

/// `cargo test routes true_shortest -- --nocapture` prints the figures.
#[test]
fn lengths_are_within_the_bounds_of_the_true_shortest_path() {
    let mut pairs = Vec::new();
    for seed in 0..halls() {
        let (mut dice, radius) = (Dice(seed), [0.3, 0.35, 0.65, 1.0][seed as usize % 4]);
        let game = random_hall(&mut dice, radius).play();
        let (solids, nav) = (Solids::of(&game, Mover::Crowd), Nav::new(game.zone().clone(), [crowd(radius)]));
        let points = std::iter::repeat_with(|| dice.point(Vec2::ZERO, SIZE));
        let mut points: Vec<Vec2> = points.filter(|&at| solids.fits(at, radius + 0.01)).take(151).collect();
        // Bodies and the astronaut often lean on something, which is the hardest place to start or end.
        for at in points.iter_mut().skip(seed as usize / 4 % 3 / 2).step_by(2) {
            let step = unit(dice.between(0.0, 360.0)) * 0.01;
            while solids.fits(*at + step, radius + 0.004) {
                *at += step;
            }
        }
        let reference = Reference::new(&solids, radius, points[0]);
        for &from in &points[1..] {
            let (route, truth) = (nav.router(crowd(radius)).route(from, points[0], f32::MAX), reference.length(from));
            let case = format!("seed {seed}, {from} to {}: {route:?} against {truth:?}", points[0]);
            assert_eq!(route.is_some(), truth.is_some(), "{case}");
            let Some((route, truth)) = route.zip(truth) else { continue };
            assert!((truth - 0.1..=1.09 * truth + 0.5).contains(&route.length), "{case}");
            assert_near(solids.walk(from, &route.points, radius).expect(&case), route.length, 0.01);
            pairs.push((route.length, truth));
        }
    }
    let loose = pairs.iter().filter(|(length, truth)| *length > 1.04 * truth + 0.3).count();
    // On a very short route, a few centimetres would be a large share.
    let mut errors: Vec<f32> =
        pairs.iter().filter(|(_, truth)| *truth >= 5.0).map(|(length, truth)| 100.0 * (length / truth - 1.0)).collect();
    errors.sort_by(f32::total_cmp);
    let (count, metres) = (errors.len(), || pairs.iter().map(|(length, truth)| length - truth));
    println!(
        "{} routes err by {:.3} to {:.3} m, and {loose} by more than 4% + 0.3 m. Those of 5 m or more: mean {:.2}%, 99th percentile {:.2}%, worst {:.2}%",
        pairs.len(),
        metres().fold(0.0, f32::min),
        metres().fold(0.0, f32::max),
        errors.iter().sum::<f32>() / count as f32,
        errors[count * 99 / 100],
        errors[count - 1],
    );
    assert!(pairs.len() > 2500 && loose * 100 <= pairs.len());
}

/// Whether a body gets through the only gap in a barrier across the room.
fn passes_gap(radius: f32, gap: f32, depth: f32, angle: f32) -> bool {
    let (middle, along) = (vec2(10.0, 10.0), unit(angle));
    let corner = |offset: f32| middle + along * offset - along.perp() * depth / 2.0;
    let barrier = [corner(gap / 2.0), corner(-gap / 2.0 - 20.0)];
    let (from, to) = (middle + along.perp() * 5.0 + along * 4.0, middle - along.perp() * 5.0 + along * 3.0);
    let hall = Scenario::hall(20.0, 20.0).start(to.x, to.y);
    let zone = barrier
        .iter()
        .fold(hall, |hall, at| hall.turned_block([at.x, at.y, 20.0, depth], angle))
        .zones()
        .start()
        .clone();
    Nav::new(zone, [crowd(radius)]).router(crowd(radius)).route(from, to, f32::MAX).is_some()
}

#[test]
fn a_gap_narrower_than_the_body_never_passes_and_one_half_a_metre_wider_always_does() {
    for step in 0..52 {
        let (radius, depth, angle) = ([0.3, 0.35, 0.65, 1.0][step % 4], [0.1, 1.0, 3.0][step % 3], 7.0 * step as f32);
        assert!(!passes_gap(radius, 2.0 * radius - 0.01, depth, angle), "radius {radius} at {angle}°");
        assert!(passes_gap(radius, 2.0 * radius + 0.5, depth, angle), "radius {radius} at {angle}°");
    }
}

/// `threat check` warns of a gap up to 0.3 m wider than a body, and of no wider one.
#[test]
fn a_gap_that_check_does_not_warn_of_passes() {
    for step in 0..52 {
        let (radius, depth, angle) = ([0.3, 0.35, 0.65, 1.0][step % 4], [0.1, 1.0, 3.0][step % 3], 7.0 * step as f32);
        assert!(passes_gap(radius, 2.0 * radius + 0.28, depth, angle), "radius {radius} at {angle}°");
    }
}

#[test]
fn each_body_is_routed_by_its_own_footprint() {
    let hall = Scenario::hall(20.0, 40.0).start(4.0, 5.0).block([9.5, 0.0, 1.0, 4.4]).block([9.5, 5.6, 1.0, 30.0]);
    let mut game = hall.play();
    let (thin, wide) = (game.summon("post", 14.0, 5.0), game.summon("wide_post", 16.0, 5.0));
    assert_near(route_length(&game, thin).unwrap(), 10.0, 0.01);
    assert!(route_length(&game, wide).unwrap() > 60.0);
    assert_eq!(game.census(), Census { nearby: 1, living: 2 });
}

#[test]
fn other_bodies_do_not_block_a_route() {
    let mut game = Scenario::hall(30.0, 1.5).play();
    game.summon("wide_post", 20.0, 0.75);
    let behind = game.summon("post", 25.0, 0.75);
    assert_near(route_length(&game, behind).unwrap(), 10.0, 0.01);
}

#[test]
fn a_safe_room_is_no_shortcut() {
    let mut game = Scenario::station().start(57.5, 29.0).play();
    let id = game.summon("post", 65.5, 29.0);
    assert!(route_length(&game, id).unwrap() > 25.0);
}

#[test]
fn standing_against_a_wall_or_in_a_corner_keeps_the_count_and_the_spawns() {
    for heading in [vec2(-1.0, 0.0), vec2(-1.0, -1.0), vec2(1.0, 1.0)] {
        let mut game = Scenario::hall(40.0, 40.0).row(0, 50, 2.0, MIXED).play();
        game.walk(heading, 7.0);
        let beside = game.at() - heading * 5.0;
        let id = game.summon("wide_post", beside.x, beside.y);
        let end = *game.route_of(&game.body(id)).unwrap().points.last().unwrap();
        assert!((0.25..0.5).contains(&end.distance(game.at())), "the route ends at the nearest spot that fits");
        assert_eq!(outcomes(&game.wait(2.0)), [Outcome::Spawned; 4]);
    }
}

#[test]
fn a_nook_where_the_largest_body_cannot_touch_the_astronaut_stops_births() {
    let nook = Scenario::hall(60.0, 40.0).block([28.5, 0.0, 1.0, 3.0]).block([30.5, 0.0, 1.0, 3.0]).start(30.0, 0.5);
    assert_eq!(outcomes(&nook.row(0, 50, 1.0, MIXED).play().wait(6.0)), [Outcome::NoRoute; 4]);
}

#[test]
fn a_new_chest_lengthens_a_route_in_the_same_tick() {
    // The chest lands 2 m north, on the straight line from a body that is just within 30 m.
    let mut game = Scenario::hall(40.0, 80.0).play();
    let id = game.summon("post", 20.0, 10.05);
    assert_eq!(
        pick!(game.wait(29.99 - 1.0 / 60.0), Event::Opportunity { nearby, .. } => nearby.unwrap()).last(),
        Some(&1)
    );
    let events = game.wait(2.0 / 60.0);
    assert_eq!(pick!(events, Event::ChestPlaced { n, .. } => *n), [Some(1)]);
    assert!(route_length(&game, id).unwrap() > 30.0);
    assert_eq!(pick!(events, Event::Opportunity { nearby, .. } => nearby.unwrap()), [0]);
}

#[test]
fn a_graph_that_has_seen_doors_and_chests_come_and_go_equals_a_new_one() {
    let (zone, mut dice) = (Scenario::busy_station().zones().start().clone(), Dice(1));
    let footprints = [crowd(0.35), crowd(0.65), Footprint { layer: Layer::Walker, radius: 0.35 }];
    let (mut used, mut chests, mut found) = (Nav::new(zone.clone(), footprints), Vec::new(), 0);
    for _ in 0..30 {
        // Some stay from the last round, in their order, so that chests go from the middle of the list too.
        chests.retain(|_| dice.below(3) > 0);
        chests.extend(
            (0..dice.below(5)).map(|_| Bounds::around(dice.point(vec2(50.0, 5.0), vec2(72.0, 28.0)), vec2(0.9, 0.7))),
        );
        let open = dice.below(64) | dice.below(64);
        let mut new = Nav::new(zone.clone(), footprints);
        for nav in [&mut used, &mut new] {
            nav.set_obstacles(|door| open >> door & 1 == 1, chests.clone());
        }
        for footprint in footprints.repeat(15) {
            let [from, to] = [(); 2].map(|()| dice.point(vec2(40.0, 1.0), vec2(85.0, 29.0)));
            let route = new.router(footprint).route(from, to, f32::MAX);
            assert_eq!(used.router(footprint).route(from, to, f32::MAX), route);
            found += usize::from(route.is_some_and(|route| route.points.len() > 1));
        }
    }
    assert!(found > 300);
}

#[test]
fn the_count_that_admits_a_spawn_equals_a_fresh_search_at_every_opportunity() {
    for seed in 0..3 {
        // An opportunity in every tick, and slow bodies that straggle across the 30 m line.
        let scenario =
            Scenario::busy_station().row(1, 40, 60.0, "fragile = 1, slow = 2, post = 1").set("director.nearby", 20);
        let (mut game, mut player) = (scenario.set("roles.post.speed", 0.5).seed(seed).play(), Player::new(seed));
        let mut watch = Watch::default();
        for _ in 0..ticks(80.0) {
            watch.observe(&mut game, |sim| player.play(sim));
        }
        assert!(watch.counts > 500, "seed {seed}: {} counts", watch.counts);
    }
}

#[test]
fn routes_follow_a_live_change_to_the_map_or_to_the_reach_of_a_touch() {
    let hall = || Scenario::hall(20.0, 10.0).start(0.5, 5.0);
    let mut game = hall().play();
    let id = game.summon("slow", 10.0, 5.0);
    assert!(game.route_of(&game.body(id)).is_some());
    let nook = hall().block([0.0, 3.5, 2.0, 1.0]).block([0.0, 5.5, 2.0, 1.0]);
    game.apply(&Action::Rezone(nook.files())).unwrap();
    assert_eq!(game.route_of(&game.body(id)), None);
    game.tune("combat.touch", 2);
    assert!(game.route_of(&game.body(id)).is_some());
}

/// Chests in clumps among furniture, with gaps of every width. Where a disc 0.1 m larger in radius gets through, so must a route.
#[test]
fn a_route_is_found_wherever_a_chest_may_leave_a_way() {
    let mut joined = 0;
    for seed in 0..halls() {
        let (mut dice, radius) = (Dice(seed), [0.3, 0.35, 0.65, 1.0][seed as usize % 4]);
        let game = random_hall(&mut dice, radius).play();
        let (mut solids, mut chests) = (Solids::of(&game, Mover::Crowd), Vec::new());
        for _ in 0..12 {
            let mut at = dice.point(Vec2::ZERO, SIZE);
            for _ in 0..4 {
                at += unit(dice.between(0.0, 360.0)) * dice.between(0.9, 2.0 * radius + 1.5);
                chests.push(Bounds::around(at, vec2(0.9, 0.7)));
                solids.0.push(Solid::rectangle(at, vec2(0.9, 0.7)));
            }
        }
        let mut nav = Nav::new(game.zone().clone(), [crowd(radius)]);
        nav.set_obstacles(|_| true, chests);
        let floor = Floor::new(-Vec2::ONE, SIZE + 1.0, &solids, radius + 0.1);
        let mut points = std::iter::repeat_with(|| dice.point(Vec2::ZERO, SIZE));
        let goal = points.find(|&at| solids.fits(at, radius + 0.2)).unwrap();
        let walks = floor.walks_from(&[goal]);
        let is_in_a_neck = |at: Vec2| !walks.within(0.6, at).any(|open| solids.lets_pass(at, open, radius));
        for mut from in walks.within(40.0, goal).step_by(211) {
            // Sliding along whatever it meets carries it into the tips of wedges, which are the hardest places to leave.
            let step = unit(dice.between(0.0, 360.0)) * 0.03;
            for _ in 0..dice.below(2) * 60 {
                let next = nav.space().slide(crowd(radius), from, step);
                from = if solids.fits(next, radius) && !is_in_a_neck(next) { next } else { from };
            }
            let route = nav.router(crowd(radius)).route(from, goal, f32::MAX);
            let case = format!("seed {seed}, {from} to {goal}: {route:?}");
            assert!(route.is_some_and(|route| solids.walk(from, &route.points, radius).is_some()), "{case}");
            joined += 1;
        }
    }
    assert!(joined > 2000, "{joined}");
}

/// A gap too narrow for the largest body, with a sealed pocket on its far side.
fn pocket() -> Scenario {
    let blocks = [[20.0, 27.6, 9.4, 1.0], [30.6, 27.6, 9.4, 1.0], [20.0, 28.6, 1.0, 1.4], [39.0, 28.6, 1.0, 1.4]];
    blocks.into_iter().fold(Scenario::hall(60.0, 30.0), Scenario::block)
}

#[test]
fn a_nearer_touching_spot_in_a_sealed_pocket_does_not_hide_the_one_that_can_be_reached() {
    for y in [27.9, 28.1, 28.15, 28.3, 28.4] {
        let mut game = pocket().start(30.0, y).row(0, 50, 1.0, "slow = 1").play();
        let id = game.summon("wide_post", 30.0, 10.0);
        assert_near(route_length(&game, id).expect("a route from the open side"), 17.35, 0.03);
        let events = game.wait(20.0);
        assert!(outcomes(&events).iter().all(|&outcome| outcome == Outcome::Spawned), "at 30,{y}");
        assert!(events.iter().any(is_hurt), "no body came and touched them at 30,{y}");
    }
}

#[test]
fn in_a_gap_each_body_is_routed_to_its_own_side() {
    let barrier = Scenario::hall(60.0, 40.0).block([10.0, 19.5, 19.4, 1.0]).block([30.6, 19.5, 19.4, 1.0]);
    let mut game = barrier.start(30.0, 20.05).play();
    for id in [10.0, 30.0].map(|y| game.summon("wide_post", 30.0, y)) {
        assert_near(route_length(&game, id).unwrap(), 9.25, 0.03);
    }
}

/// Spans far longer than one hop of the search: a bare hall, a bent corridor, and a few far-flung blocks.
#[test]
fn long_routes_across_open_floor_and_down_corridors_meet_the_same_bounds() {
    let mut dice = Dice(3);
    let mut hall =
        Scenario::hall(200.0, 120.0).start(1.0, 1.0).block([30.0, 2.0, 140.0, 20.0]).block([168.0, 22.0, 2.0, 70.0]);
    for _ in 0..8 {
        let at = dice.point(vec2(10.0, 35.0), vec2(140.0, 100.0));
        hall = hall.turned_block([at.x, at.y, dice.between(2.0, 20.0), 1.0], dice.between(0.0, 90.0));
    }
    let game = hall.play();
    let (solids, nav) = (Solids::of(&game, Mover::Crowd), Nav::new(game.zone().clone(), [crowd(0.65)]));
    let (mut pairs, mut loose) = (0, 0);
    for goal in [vec2(100.0, 1.0), vec2(190.0, 30.0), vec2(3.0, 117.0), vec2(100.0, 24.0)] {
        let reference = Reference::new(&solids, 0.65, goal);
        let points = (0..300).map(|_| dice.point(Vec2::ZERO, vec2(200.0, 120.0)));
        for from in points.filter(|&at| solids.fits(at, 0.66)) {
            let (route, truth) = (nav.router(crowd(0.65)).route(from, goal, f32::MAX), reference.length(from).unwrap());
            let length = route.unwrap_or_else(|| panic!("{from} to {goal}")).length;
            assert!((truth - 0.1..=1.09 * truth + 0.5).contains(&length), "{from} to {goal}: {length} against {truth}");
            (pairs, loose) = (pairs + 1, loose + usize::from(length > 1.04 * truth + 0.3));
        }
    }
    assert!(pairs > 900 && loose * 100 <= pairs, "{loose} of {pairs}");
}

#[test]
fn a_cell_is_in_the_clearance_grid_when_the_footprint_fits_there() {
    for seed in 0..4 {
        let (mut dice, radius) = (Dice(seed), [0.3, 0.35, 0.65, 1.0][seed as usize]);
        let game = random_hall(&mut dice, radius).play();
        let (solids, nav) = (Solids::of(&game, Mover::Crowd), Nav::new(game.zone().clone(), [crowd(radius)]));
        for cell in (0..5000).map(|_| cells::cell_at(dice.point(Vec2::ZERO, SIZE - 0.01))) {
            let (at, is_in) = (cells::center_of(cell), nav.router(crowd(radius)).grid().has(cell));
            assert!(if is_in { solids.fits(at, radius) } else { !solids.fits(at, radius + 0.01) }, "{at}");
        }
    }
}

/// Nothing but bends, each of which could add a cell to the length.
#[test]
fn slaloms_and_hairpins_stay_within_the_outer_bound() {
    for (radius, width, pitch, reach) in [(0.1, 1.6, 0.8, 0.85), (0.1, 3.0, 0.85, 2.25), (0.65, 7.4, 1.95, 5.55)] {
        let (start, goal) = (Vec2::splat(radius + 0.3), vec2(17.0 * pitch, width / 2.0));
        let mut maze = Scenario::hall(18.0 * pitch, width).start(start.x, start.y);
        for wall in 2..16 {
            maze = maze.block([wall as f32 * pitch, [0.0, width - reach][wall % 2], 0.1, reach]);
        }
        let game = maze.play();
        let (solids, nav) = (Solids::of(&game, Mover::Crowd), Nav::new(game.zone().clone(), [crowd(radius)]));
        let truth = Reference::new(&solids, radius, goal).length(start).unwrap();
        let length = nav.router(crowd(radius)).route(start, goal, f32::MAX).unwrap().length;
        assert!((truth - 0.1..=1.09 * truth + 0.5).contains(&length), "{length} against {truth}");
    }
}
