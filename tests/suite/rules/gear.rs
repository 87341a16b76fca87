use crate::support::*;

const PACK: Slot = Slot(Rack::Pack, 0);

fn hall() -> Scenario {
    Scenario::hall(40.0, 40.0).armed().mortal()
}

#[test]
fn servo_boots_add_speed_only_while_fitted() {
    let mut game = hall().play();
    game.give("servo_boots");
    game.walk(Vec2::X, 0.5);
    assert_near(game.astronaut().step.x * 60.0, 5.75, 0.01);
    game.gear(GearAction::Move { from: Slot(Rack::Modules, 0), to: PACK }).unwrap();
    game.walk(Vec2::X, 0.5);
    assert_near(game.astronaut().step.x * 60.0, 5.0, 0.01);
}

#[test]
fn suit_plating_takes_a_quarter_off_each_blow() {
    let mut game = hall().play();
    game.give("suit_plating");
    game.summon("slow", 21.05, 20.0);
    assert_eq!(hurts(&game.tick()), [15.0]);
}

#[test]
fn the_feed_accelerator_fires_a_quarter_more_often() {
    let mut game = hall().armed_with("pistol").play();
    game.give("feed_accelerator");
    game.summon("post", 24.0, 20.0);
    assert_eq!(game.times_of(1.1, is_shot), [1, 30, 59]);
}

#[test]
fn a_medkit_heals_fifty_up_to_full_and_is_not_wasted_at_full() {
    let mut game = hall().play();
    (0..3).for_each(|_| game.give("medkit"));
    game.edit(|state| state.departure.astronaut.hp = 20.0);
    let mut press = || (game.step(Command::IDLE.pressing(Button::Quick(0))), game.hp());
    let used = vec![Event::Used("medkit".into())];
    assert_eq!(
        [press(), press(), press()],
        [(used.clone(), 70.0), (used, 100.0), (vec![Event::Refused(Refusal::NotNeeded)], 100.0)]
    );
    assert_eq!(game.carried(), ["pistol", "pistol", "medkit"]);
}

#[test]
fn an_oxygen_canister_adds_five_minutes() {
    let mut game = hall().play();
    game.give("oxygen_canister");
    game.use_item("oxygen_canister").unwrap();
    assert_eq!((game.astronaut().oxygen, game.slot_of("oxygen_canister")), (ticks(1500.0), None));
}

#[test]
fn a_pulse_charge_pushes_and_stuns_the_crowd_in_range() {
    let mut game = Scenario::hall(40.0, 40.0).play();
    let (near, far) = (game.summon("slow", 22.0, 20.0), game.summon("slow", 10.0, 20.0));
    game.give("pulse_charge");
    game.use_item("pulse_charge").unwrap();
    game.wait(2.0);
    assert_near(game.body(near).at.x, 25.0, 0.01);
    assert_near(game.body(far).at.x, 13.6, 0.01);
}

#[test]
fn an_item_goes_only_into_its_own_rack_or_the_pack_and_a_refusal_changes_nothing() {
    let mut game = hall().play();
    game.give("medkit");
    let (hash, mount) = (game.hash(), Slot(Rack::Mounts, 0));
    let moves = [(PACK, mount), (mount, PACK), (mount, Slot(Rack::Modules, 0)), (PACK, Slot(Rack::Pack, 6))];
    for (from, to) in moves {
        assert_eq!(game.gear(GearAction::Move { from, to }), Err(Refusal::WrongSlot));
    }
    assert_eq!(game.gear(GearAction::Use(mount)), Err(Refusal::NotUsable));
    assert_eq!(game.gear(GearAction::Drop(Slot(Rack::Pack, 1))), Err(Refusal::EmptySlot));
    assert_eq!(game.hash(), hash);
}

#[test]
fn a_weapon_fires_from_a_mount_and_not_from_the_pack() {
    let mut game = hall().armed_with("pistol").play();
    game.summon("post", 24.0, 20.0);
    game.gear(GearAction::Move { from: Slot(Rack::Mounts, 0), to: PACK }).unwrap();
    assert!(!game.wait(1.0).iter().any(is_shot));
    game.gear(GearAction::Move { from: PACK, to: Slot(Rack::Mounts, 3) }).unwrap();
    assert_eq!(pick!(game.tick(), Event::Fired { mount, .. } => *mount), [3]);
}

#[test]
fn moving_a_weapon_to_another_mount_does_not_recharge_it() {
    let mut game = hall().armed_with("flare_launcher").play();
    game.summon("post", 24.0, 20.0);
    let mut shots = 0;
    for mount in 0..3 {
        shots += game.times_of(0.1, is_shot).len();
        game.gear(GearAction::Move { from: Slot(Rack::Mounts, mount), to: Slot(Rack::Mounts, mount + 1) }).unwrap();
    }
    assert_eq!(shots, 1);
}

#[test]
fn a_dropped_item_is_not_solid_and_can_be_picked_up_again() {
    let mut game = hall().start(10.0, 20.0).play();
    game.teleport(20.0, 20.0);
    game.gear(GearAction::Drop(Slot(Rack::Mounts, 1))).unwrap();
    game.teleport(19.0, 20.0);
    game.walk(Vec2::X, 0.4);
    assert!(game.at().x > 20.5 && game.carried() == ["pistol"]);
    assert_eq!(game.press_e(), [Event::PickedUp("pistol".into())]);
    assert!(game.carried() == ["pistol", "pistol"] && game.loot().dropped.is_empty());
}

#[test]
fn an_item_that_a_full_pack_cannot_take_stays_and_does_not_get_in_the_way_of_e() {
    let mut game = Scenario::station().start(60.2, 15.0).play();
    game.fill_pack();
    game.give("keycard");
    assert_eq!(pick!(game.press_e(), Event::Door { state, .. } => *state), [DoorState::Closed]);
    game.teleport(59.0, 15.0);
    assert_eq!((game.press_e(), game.loot().dropped.len()), (vec![Event::Refused(Refusal::PackFull)], 1));
}

#[test]
fn the_locker_works_only_within_reach() {
    let mut game = Scenario::station().play();
    game.give("medkit");
    assert_eq!(game.gear(GearAction::Store(PACK)), Err(Refusal::OutOfReach));
    game.teleport(5.0, 12.0);
    game.gear(GearAction::Store(PACK)).unwrap();
    game.teleport(5.0, 15.0);
    assert_eq!((game.gear(GearAction::Retrieve(0)), game.carried()), (Err(Refusal::OutOfReach), vec![]));
    game.teleport(5.0, 12.0);
    game.gear(GearAction::Retrieve(0)).unwrap();
    assert!(game.carried() == ["medkit"] && game.state().profile.locker.is_empty());
}

#[test]
fn an_unarmed_trial_never_mounts_a_weapon() {
    let mut game = Scenario::hall(10.0, 10.0).play();
    game.give("scattergun");
    assert_eq!(game.slot_of("scattergun"), Some(PACK));
    assert_eq!(game.gear(GearAction::Move { from: PACK, to: Slot(Rack::Mounts, 0) }), Err(Refusal::Unarmed));
}
