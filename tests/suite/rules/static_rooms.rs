use crate::support::*;

const GUARD: u32 = 1;
const BOSS: u32 = 2;

fn office() -> Scenario {
    Scenario::station().start(26.5, 35.0).mortal()
}

fn vault() -> Scenario {
    Scenario::station().start(81.0, 35.0).mortal()
}

fn wait_for_warning(game: &mut Game, attack: Attack) {
    assert!((0..600).any(|_| game.tick().contains(&Event::Warned(attack))), "no warning of a {attack:?}");
}

#[test]
fn a_guard_wakes_when_the_astronaut_enters_and_stays_in_its_room() {
    let mut game = Scenario::station().start(26.5, 28.0).play();
    game.wait(2.0);
    assert_eq!((game.body(GUARD).at, game.enemy(GUARD).fighter.unwrap().stance), (vec2(26.5, 38.0), Stance::Asleep));
    game.teleport(26.5, 30.7);
    assert!(game.wait(5.0).iter().any(is_hurt));
    assert!(!game.walk(Vec2::NEG_Y, 3.0).iter().any(is_hurt));
    assert!(game.body(GUARD).at.y >= 31.45 && game.body(BOSS).at == vec2(81.0, 41.0));
}

#[test]
fn a_guard_warns_before_it_swings_and_never_hurts_by_touch() {
    let mut game = office().play();
    game.teleport(26.5, 37.15);
    let times = game.times_of(1.0, |event| matches!(event, Event::Warned(_) | Event::Hurt { .. }));
    assert_eq!((times.len(), times[1] - times[0], game.hp()), (2, 30, 88.0));
}

#[test]
fn stepping_back_from_a_swing_avoids_it() {
    let mut game = office().play();
    wait_for_warning(&mut game, Attack::Swing);
    let events = game.walk(Vec2::NEG_Y, 0.6);
    assert!(events.iter().any(|event| matches!(event, Event::Attacked { .. })) && game.hp() == 100.0);
}

#[test]
fn a_guard_is_not_pushed_or_stunned() {
    let mut game = office().armed_with("scattergun").set("roles.guard.push", 2).set("roles.guard.hp", 500).play();
    game.give("pulse_charge");
    game.use_item("pulse_charge").unwrap();
    for _ in 0..120 {
        game.tick();
        assert!(game.body(GUARD).step.y <= 0.0);
    }
    assert!(game.body(GUARD).hp < 500.0 && game.hp() < 100.0);
}

#[test]
fn swings_ignore_melee_protection_and_give_none() {
    let mut game = office().point("enemy", 26.5, 32.0, &[("role", "guard")]).play();
    game.edit(|state| state.departure.astronaut.protection = 80);
    assert_eq!(hurts(&game.wait(1.3)), [12.0, 12.0]);
    assert_eq!(game.astronaut().protection, 2);
}

#[test]
fn static_enemies_count_toward_no_limit_and_are_never_removed() {
    let mut game = Scenario::station().start(13.0, 3.0).play();
    assert_eq!(pick!(game.wait(40.0), Event::Opportunity { nearby, living, .. } => nearby.unwrap() + living), [0; 38]);
    assert_eq!(game.bodies().len(), 2);
}

#[test]
fn the_boss_warns_of_a_charge_and_a_ring_of_shots_in_turn() {
    let mut game = vault().set("astronaut.hp", 1000).play();
    let events = game.wait(7.5);
    assert_eq!(pick!(events, Event::Warned(attack) => *attack), [Attack::Charge, Attack::Volley, Attack::Charge]);
    assert!(hurts(&events).starts_with(&[25.0, 12.0]), "{:?}", hurts(&events));
}

#[test]
fn a_charge_can_be_sidestepped() {
    let mut game = vault().play();
    wait_for_warning(&mut game, Attack::Charge);
    game.walk(Vec2::X, 1.8);
    assert!(game.hp() == 100.0 && game.body(BOSS).at.y < 34.0);
}

#[test]
fn the_bosss_shots_do_not_leave_its_room() {
    let mut game = vault().start(81.0, 28.5).play();
    game.give("keycard");
    game.press_e();
    game.teleport(81.0, 32.0);
    game.edit(|state| state.profile.is_invulnerable = true);
    wait_for_warning(&mut game, Attack::Volley);
    game.wait(0.89);
    game.edit(|state| state.departure.astronaut.at = vec2(81.0, 30.8));
    game.tick();
    assert!(!game.state().visit.combat.enemy_shots.is_empty());
    game.teleport(81.0, 29.0);
    assert!(!game.wait(7.0).iter().any(is_hurt));
}

#[test]
fn a_static_chest_gives_its_own_item_and_leaves_the_deck_alone() {
    let mut game = office().play();
    game.open_chest(0);
    assert_eq!((game.carried(), game.state().free_cards()), (vec!["keycard"], 12));
}

#[test]
fn the_locked_door_opens_only_with_its_key_and_the_unbuilt_gate_never() {
    let mut game = Scenario::station().start(81.0, 29.0).play();
    assert_eq!(game.press_e(), [Event::DoorStuck(5)]);
    game.give("keycard");
    assert_eq!(game.press_e(), [Event::Door { name: "Vault door".into(), state: DoorState::Open }]);
    game.teleport(91.0, 15.0);
    assert_eq!(game.press_e(), [Event::DoorStuck(6)]);
    game.walk(Vec2::X, 1.0);
    assert!(game.at().x <= 91.65);
}
