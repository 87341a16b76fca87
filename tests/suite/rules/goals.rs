//! A map's goals: their order, what each calls for, and keys that go astray.

use crate::support::*;
use threat::zone::ZoneSet;

const VAULT_DOOR: usize = 1;

/// A key among guards, a timed vault with a boss and a chest, and a gate to a yard with a goal of its own.
fn port() -> Scenario {
    let goal = |text, order| [("goal", text), ("order", order)];
    let with = |settings: &[(&'static str, &'static str)], text, order| [settings, &goal(text, order)].concat();
    let yard = Scenario::hall(30.0, 20.0).gate("Back", 10.0, "entrance").point("shuttle", 3.0, 3.0, &goal("Fly", "2"));
    Scenario::hall(50.0, 30.0)
        .room("Office", "static", [2.0, 31.0, 14.0, 10.0])
        .room("Vault", "static", [30.0, 31.0, 18.0, 14.0])
        .door("Office door", [7.0, 30.0, 3.0, 1.0], &[])
        .door(
            "Vault door",
            [37.0, 30.0, 4.0, 1.0],
            &with(&[("state", "locked"), ("key", "keycard"), ("not_before", "20")], "Wait", "2"),
        )
        .door("Gate", [37.0, 45.0, 4.0, 1.0], &with(&[("to", "yard"), ("guarded", "true")], "Go on", "10"))
        .point("chest", 4.0, 39.0, &with(&[("item", "keycard"), ("guarded", "true")], "Key", "1"))
        .point("chest", 46.0, 43.0, &with(&[("item", "impound_cannon"), ("guarded", "true")], "Prize", "4"))
        .point("enemy", 8.0, 38.0, &[("role", "guard")])
        .point("enemy", 39.0, 41.0, &with(&[("role", "boss")], "Boss", "3"))
        .point("locker", 20.0, 2.0, &[])
        .linked("yard", yard.point("chest", 25.0, 15.0, &with(&[("item", "medkit")], "Kit", "1")))
        .set("roles.boss.hp", 100)
        .without_chests()
        .armed()
}

fn text(game: &Game) -> Option<String> {
    game.next_goal().text.map(String::from)
}

fn with_the_key() -> Game {
    let mut game = port().play();
    game.teleport(8.5, 33.0);
    game.wait(10.0);
    game.open_chest(0);
    game.teleport(25.0, 15.0);
    game
}

#[test]
fn each_person_follows_the_goals_in_their_order_to_the_last_shuttle() {
    for bot in [Bot::Novice, Bot::Regular, Bot::Expert] {
        let (mut game, mut seen) = (port().play(), Vec::new());
        while game.state().departure.ending.is_none() && game.state().departure.tick < ticks(300.0) {
            seen.extend(text(&game));
            bot.play(&mut game.0);
        }
        seen.dedup();
        assert_eq!(seen, ["Key", "Wait", "Boss", "Prize", "Go on", "Kit", "Fly"], "{bot:?}");
        assert_eq!((game.state().departure.ending, &*game.zone().name), (Some(Ending::Returned), "yard"));
    }
}

#[test]
fn a_guarded_chest_calls_for_its_fight_and_a_timed_door_for_its_time() {
    assert_eq!(port().play().next_goal().task, Task::Beat(1));
    let mut game = with_the_key();
    assert_eq!(game.next_goal().task, Task::HoldOut { door: VAULT_DOOR, until: ticks(20.0) });
    assert_eq!(game.times_of(30.0, |event| *event == Event::DoorDue(VAULT_DOOR)), [ticks(20.0)]);
    assert_eq!(game.next_goal().task, Task::Beat(2));
}

#[test]
fn a_fight_in_the_room_comes_before_any_earlier_goal() {
    let mut game = port().play();
    game.teleport(33.0, 34.0);
    assert_eq!(text(&game).unwrap(), "Boss");
}

#[test]
fn a_goal_behind_a_door_that_will_not_open_waits_for_a_later_one_in_reach() {
    let game = port().point("chest", 32.0, 43.0, &[("item", "medkit"), ("goal", "Too soon"), ("order", "0")]).play();
    assert_eq!(text(&game).unwrap(), "Key");
}

#[test]
fn a_key_is_the_goal_again_wherever_it_is_put_until_its_door_is_open() {
    let mut game = with_the_key();
    let take = |thing, at| Task::Take { thing, at, item: "keycard".into() };
    game.gear(GearAction::Drop(game.slot_of("keycard").unwrap())).unwrap();
    assert_eq!(game.next_goal().task, take(Interaction::Item(0), vec2(25.0, 15.0)));
    game.press_e();
    game.teleport(20.0, 2.5);
    game.gear(GearAction::Store(game.slot_of("keycard").unwrap())).unwrap();
    assert_eq!(game.next_goal().task, take(Interaction::Locker, vec2(20.0, 2.0)));

    game.teleport(30.0, 15.0);
    (0..ticks(10.0)).for_each(|_| drop(Bot::Regular.play(&mut game.0)));
    game.wait(20.0);
    game.use_door("Vault door");
    game.gear(GearAction::Drop(game.slot_of("keycard").expect("the bot has fetched it"))).unwrap();
    assert_eq!(text(&game).unwrap(), "Boss");
}

#[test]
fn a_key_left_behind_its_own_door_goes_back_to_its_chest_and_one_left_elsewhere_stays() {
    for (zone, [x, y], is_restocked) in
        [("entrance", [10.0, 15.0], false), ("entrance", [33.0, 34.0], true), ("yard", [5.0, 5.0], true)]
    {
        let mut game = with_the_key();
        game.cheat(Cheat::Enter(zone.into()));
        game.teleport(x, y);
        game.gear(GearAction::Drop(game.slot_of("keycard").unwrap())).unwrap();
        game.depart_again();
        assert_eq!(game.state().items().filter(|&item| &**item == "keycard").count(), 1);
        assert_eq!(game.loot().chests[0].is_unopened(), is_restocked, "{zone} at {x},{y}");
    }
}

#[test]
fn a_key_comes_back_even_if_it_was_swapped_for_something_that_its_chest_still_holds() {
    let mut state = with_the_key().state().clone();
    let swapped = state.departure.inventory.carried().next().unwrap().1.clone();
    state.visit.loot.chests[0].contents = threat::sim::Contents::Showing(swapped.clone());
    let mut game = Game(Sim::resume(port().zones(), state, false));
    game.teleport(33.0, 34.0);
    game.gear(GearAction::Drop(game.slot_of("keycard").unwrap())).unwrap();
    game.depart_again();
    let (chest, key) = (&game.loot().chests[0], &game.loot().dropped[0]);
    assert_eq!((chest.item(), &*key.item, key.at), (Some(&swapped), "keycard", chest.at));
}

#[test]
fn a_gate_is_a_goal_until_the_zone_beyond_has_none_left() {
    let mut game = port().play();
    while &*game.zone().name != "yard" && game.state().departure.tick < ticks(300.0) {
        Bot::Expert.play(&mut game.0);
    }
    game.use_door("Back");
    assert_eq!(text(&game).unwrap(), "Go on");
    game.use_door("Gate");
    game.open_chest(0);
    game.use_door("Back");
    assert_eq!(game.next_goal(), NextGoal { text: None, task: Task::Return });
    assert_eq!(Scenario::station().play().next_goal(), NextGoal { text: None, task: Task::Explore });
}

#[test]
fn a_goal_that_cannot_be_shown_or_placed_in_order_is_refused() {
    let long = "far ".repeat(21);
    let cases: [(&[(&str, &str)], &str); 4] = [
        (&[("order", "7")], "no `goal`"),
        (&[("goal", "Again"), ("order", "3")], "the same `order`"),
        (&[("goal", "Soon"), ("order", "first")], "not a whole number"),
        (&[("goal", &long), ("order", "7")], "80 letters"),
    ];
    for (properties, cause) in cases {
        let error = ZoneSet::load(port().point("shuttle", 5.0, 5.0, properties).files()).unwrap_err();
        crate::harness::assert_mentions(&error.to_string(), &["map.tmx", cause]);
    }
}
