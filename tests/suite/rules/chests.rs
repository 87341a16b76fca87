//! Chest events, the deck and opening. Where a chest lands is in `chest_placement.rs`.

use crate::support::*;
use threat::zone::Name;

/// A chest every second.
fn quick() -> Scenario {
    Scenario::station().start(30.0, 15.0).set("chests.every", 1)
}

/// The station's own three come first.
const FIRST: usize = 3;

fn earned(events: &[Event]) -> Vec<(u32, bool)> {
    pick!(events, Event::ChestEarned { n, rarity } => (*n, rarity.is_some()))
}

fn opened(events: &[Event]) -> (Name, bool) {
    pick!(events, Event::ChestOpened { item, taken, .. } => (item.clone(), *taken)).remove(0)
}

#[test]
fn every_thirty_threat_seconds_earns_one_event_across_rooms_safe_time_and_reloads() {
    let (mut game, mut times) = (Scenario::station().play(), Vec::new());
    for (x, y, seconds) in
        [(30.0, 15.0, 30.0), (5.0, 15.0, 40.0), (80.0, 15.0, 45.0), (22.0, 33.0, 20.0), (40.0, 15.0, 45.0)]
    {
        game.teleport(x, y);
        game.reload();
        for _ in 0..ticks(seconds) {
            times.extend(earned(&game.tick()).into_iter().map(|(n, _)| (n, game.threat() / 60)));
        }
    }
    assert_eq!(times, [(1, 30), (2, 60), (3, 90), (4, 120)]);
}

#[test]
fn an_event_reserves_a_card_without_choosing_it() {
    let mut game = quick().play();
    let cards = game.rewards().deck.cards.clone();
    game.wait(2.0);
    assert_eq!((game.state().reserved_cards(), game.state().free_cards(), &game.rewards().deck.cards), (2, 10, &cards));
}

#[test]
fn with_no_free_card_an_event_creates_nothing_rolls_nothing_and_is_not_banked() {
    let mut game = quick().set("chests.deck", r#"["medkit", "scattergun"]"#).play();
    assert_eq!(earned(&game.wait(2.0)), [(1, true), (2, true)]);
    let rewards = game.rewards().stream.clone();
    assert_eq!(earned(&game.wait(1.0)), [(3, false)]);
    assert!(opened(&game.open_chest(FIRST)).1, "a reserved chest still opens");
    assert_eq!(earned(&game.wait(2.0)), [(4, false), (5, false)]);
    assert_eq!(
        (game.loot().chests.len(), game.rewards().pending.len(), &game.rewards().stream),
        (FIRST + 2, 0, &rewards)
    );
}

#[test]
fn a_pending_chest_holds_its_reservation() {
    let mut game = quick().set("chests.deck", r#"["medkit"]"#).set("chests.door_clearance", 20).play();
    assert_eq!((earned(&game.wait(2.0)), game.rewards().pending.len()), (vec![(1, true), (2, false)], 1));
}

#[test]
fn there_is_no_twelve_chest_limit() {
    let mut game = quick().set("chests.deck", format!("{:?}", ["medkit"; 15])).play();
    game.wait(20.0);
    assert_eq!(game.loot().chests.len(), FIRST + 15);
}

#[test]
fn rarity_over_a_hundred_thousand_rolls_fits_ninety_nine_one() {
    let mut game = quick().play();
    game.wait(1.5);
    let odds = game.loot().chests[FIRST].reward().unwrap().odds;
    let mut stream = Stream::new(1, 1, Purpose::Reward);
    let mut counts = [0.0; 3];
    (0..100_000).for_each(|_| counts[odds.roll(&mut stream) as usize] += 1.0);
    let chi_squared: f64 =
        [90_000.0, 9_000.0, 1_000.0].iter().zip(counts).map(|(due, seen)| (seen - due) * (seen - due) / due).sum();
    assert!(chi_squared < 13.8, "{counts:?} would happen by chance once in a thousand times");
}

#[test]
fn rarity_is_rolled_once_from_the_reward_stream_and_kept_with_its_odds() {
    let mut game = quick().set("chests.rare_or_better", 1).set("chests.extra_rare", 1).set("chests.every", 5).play();
    let draws = game.rewards().stream.draws();
    game.wait(5.0);
    let rewards = game.rewards().stream.clone();
    game.tune("chests.rare_or_better", 0);
    game.reload();
    game.open_chest(FIRST);
    let reward = game.loot().chests[FIRST].reward().unwrap();
    assert_eq!((reward.rarity, reward.odds), (Rarity::ExtraRare, Odds { rare_or_better: 1.0, extra_rare: 1.0 }));
    assert!(rewards.draws() > draws && game.rewards().stream == rewards);
    assert_eq!((game.director().positions.draws(), game.director().roles.draws()), (0, 0));
}

#[test]
fn opening_order_decides_the_items_whatever_the_chest_or_its_rarity() {
    let items = |order: [usize; 3], odds: u32| {
        let mut game = quick().set("chests.rare_or_better", odds).play();
        let mut top = game.rewards().deck.cards.split_at(9).1.to_vec();
        top.reverse();
        game.wait(3.0);
        (order.map(|chest| opened(&game.open_chest(FIRST + chest)).0).to_vec(), top)
    };
    let (drawn, top) = items([0, 1, 2], 0);
    assert_eq!((&drawn, &items([2, 0, 1], 1).0), (&top, &top));
}

#[test]
fn a_drawn_item_equips_itself_and_the_emptied_chest_stops_being_solid() {
    let mut game = quick().armed().set("chests.deck", r#"["scattergun"]"#).play();
    game.wait(1.0);
    game.walk(Vec2::NEG_Y, 1.0);
    assert_near(game.at().y, 13.7, 0.02);
    assert_eq!(opened(&game.press_e()), ("scattergun".into(), true));
    game.walk(Vec2::NEG_Y, 1.0);
    assert!(game.slot_of("scattergun") == Some(Slot(Rack::Mounts, 2)) && game.at().y < 10.0);
    assert_eq!((game.state().reserved_cards(), &game.state().departure.finds[..]), (0, &["scattergun".into()][..]));
}

#[test]
fn a_full_pack_leaves_the_same_item_in_the_chest_and_reopening_never_redraws() {
    let mut game = quick().armed().set("chests.deck", r#"["scattergun", "arc_welder", "rivet_rifle"]"#).play();
    game.fill_pack();
    game.wait(1.0);
    let (item, taken) = opened(&game.open_chest(FIRST));
    game.reload();
    assert_eq!((taken, opened(&game.press_e())), (false, (item.clone(), false)));
    game.use_item("medkit").unwrap_err();
    game.edit(|state| state.departure.astronaut.hp = 1.0);
    game.use_item("medkit").unwrap();
    assert_eq!(opened(&game.press_e()), (item.clone(), true));
    assert_eq!((&game.rewards().deck.drawn, &game.state().departure.finds), (&vec![item.clone()], &vec![item]));
}

#[test]
fn a_swap_leaves_the_given_item_in_the_chest() {
    let mut game = quick().armed().set("chests.deck", r#"["scattergun"]"#).play();
    game.fill_pack();
    game.wait(1.0);
    let swap = GearAction::SwapWithChest(Slot(Rack::Pack, 2));
    game.teleport(30.0, 14.0);
    assert_eq!(game.gear(swap), Err(Refusal::OutOfReach), "the chest is still shut");
    game.press_e();
    game.gear(swap).unwrap();
    assert!(
        game.slot_of("scattergun").is_some()
            && game.loot().chests[FIRST].contents == Contents::Showing("medkit".into())
    );
}

#[test]
fn the_next_departure_expires_unopened_rewards_restarts_the_count_and_reshuffles() {
    let mut game = quick().play();
    let first_order = game.rewards().deck.cards.clone();
    game.wait(3.0);
    game.open_chest(FIRST);
    game.give("supply_beacon");
    game.teleport(5.0, 15.0);
    game.use_item("supply_beacon").unwrap();
    assert_eq!(game.rewards().pending.len(), 1);
    game.depart_again();
    assert_eq!((game.loot().chests.len(), game.rewards().pending.len(), game.state().free_cards()), (FIRST, 0, 12));
    assert_ne!(game.rewards().deck.cards, first_order);
    assert_eq!(earned(&game.wait(1.0)), [(1, true)]);
}

#[test]
fn an_item_left_in_an_open_chest_outlasts_departures_is_not_solid_and_takes_no_new_card() {
    let mut game = quick().set("chests.every", 10).play();
    game.fill_pack();
    game.wait(10.0);
    let ((item, _), at) = (opened(&game.open_chest(FIRST)), game.loot().chests[FIRST].at);
    game.depart_again();
    game.depart_again();
    game.gear(GearAction::Drop(Slot(Rack::Pack, 0))).unwrap();
    game.walk(Vec2::NEG_Y, 0.45);
    assert!(game.at().distance(at) < 0.2);
    assert_eq!((opened(&game.press_e()), game.state().free_cards()), ((item, true), 12));
}

#[test]
fn the_beacon_reserves_a_card_like_an_event_and_is_kept_when_none_is_free() {
    let mut game = quick().set("chests.deck", r#"["medkit"]"#).play();
    (0..2).for_each(|_| game.give("supply_beacon"));
    assert_eq!(pick!(game.use_item("supply_beacon").unwrap(), Event::ChestPlaced { n, .. } => *n), [None]);
    assert_eq!((game.use_item("supply_beacon"), game.carried()), (Err(Refusal::NoFreeCard), vec!["supply_beacon"]));
    assert_eq!(earned(&game.wait(1.0)), [(1, false)]);
}

#[test]
fn starting_at_a_later_clock_hands_over_the_cards_of_the_skipped_events_once() {
    let mut game = quick().set("chests.every", 30).play();
    game.cheat(Cheat::SetThreat(ticks(90.0)));
    assert_eq!((game.carried().len(), game.state().free_cards()), (3, 9));
    game.cheat(Cheat::SetThreat(ticks(50.0)));
    assert_eq!(earned(&game.wait(70.0)), [(4, true)]);
}

#[test]
fn over_random_play_the_cards_add_up_and_no_item_is_made_or_lost() {
    let mut events = Vec::new();
    for seed in 0..8 {
        let station = Scenario::busy_station().set("astronaut.pack", 1 + seed % 3).set("chests.every", 2).seed(seed);
        let mut game = if seed % 2 == 0 { station.mortal() } else { station }.play();
        let (mut player, mut watch) = (Player::new(seed), Watch::default());
        events.extend((0..ticks(180.0)).flat_map(|_| watch.observe(&mut game, |sim| player.play(sim))));
    }
    let taken = pick!(events, Event::ChestOpened { taken, .. } => *taken);
    let endings = pick!(events, Event::Ended(ending) => *ending);
    assert!(taken.contains(&true) && taken.contains(&false) && earned(&events).iter().any(|&(_, reserved)| !reserved));
    assert!(endings.contains(&Ending::Died) && events.iter().any(|event| matches!(event, Event::PickedUp(_))));
}
