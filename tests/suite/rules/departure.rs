use crate::support::*;
use std::sync::Arc;
use threat::zone::ZoneSet;

fn die(game: &mut Game) {
    game.edit(|state| {
        (state.profile.is_invulnerable, state.departure.astronaut.hp, state.departure.astronaut.oxygen) =
            (false, 0.01, 0)
    });
    assert!(game.tick().contains(&Event::Ended(Ending::Died)));
}

#[test]
fn with_no_oxygen_the_astronaut_loses_five_health_a_second_even_in_a_safe_room() {
    let mut game = Scenario::station().mortal().set("astronaut.oxygen", 2).play();
    game.wait(2.0);
    assert_eq!(game.hp(), 100.0);
    assert_eq!(game.times_of(30.0, |event| *event == Event::Ended(Ending::Died)), [ticks(20.0)]);
    assert_near(game.state().departure.damage["oxygen"], 100.0, 0.01);
}

#[test]
fn an_invulnerable_trial_loses_no_health_or_oxygen() {
    let mut game = Scenario::hall(10.0, 10.0).play();
    game.summon("slow", 7.0, 5.0);
    assert!(game.wait(5.0).iter().any(is_hurt));
    assert_eq!((game.hp(), game.astronaut().oxygen), (100.0, ticks(1200.0)));
}

#[test]
fn dying_keeps_the_final_threat_and_tally_and_stops_the_world() {
    let mut game = Scenario::hall(10.0, 10.0).mortal().play();
    game.summon("slow", 6.05, 5.0);
    game.wait(10.0);
    let (hash, departure) = (game.hash(), game.state().departure.clone());
    assert_eq!((departure.ending, departure.damage["slow"], game.threat()), (Some(Ending::Died), 100.0, 240));
    assert_eq!(
        (game.walk(Vec2::X, 1.0), game.gear(GearAction::Drop(Slot(Rack::Pack, 0)))),
        (vec![], Err(Refusal::Ended))
    );
    assert_eq!(game.hash(), hash);
}

#[test]
fn returning_keeps_the_final_threat_until_the_next_departure() {
    let mut game = Scenario::station().start(20.0, 15.0).play();
    game.wait(5.0);
    assert_eq!(game.apply(&Action::Depart), Err(Refusal::StillRunning));
    game.teleport(3.0, 15.0);
    assert_eq!(game.press_e(), [Event::Ended(Ending::Returned)]);
    game.reload();
    assert_eq!(game.threat(), 300);
    game.apply(&Action::Depart).unwrap();
    assert_eq!((game.threat(), game.times_of(3.5, is_opportunity)), (0, vec![180]));
}

#[test]
fn dying_loses_what_is_carried_but_not_the_locker_and_the_pistols_come_back() {
    let mut game = Scenario::station().start(5.0, 12.0).armed().play();
    ["scattergun", "servo_boots", "medkit", "pulse_charge"].into_iter().for_each(|item| game.give(item));
    game.gear(GearAction::Store(game.slot_of("medkit").unwrap())).unwrap();
    die(&mut game);
    game.apply(&Action::Depart).unwrap();
    assert_eq!((game.carried(), &game.state().profile.locker[..]), (vec!["pistol", "pistol"], &["medkit".into()][..]));
    assert_eq!((game.hp(), game.astronaut().oxygen), (100.0, ticks(1200.0)));
}

#[test]
fn returning_keeps_what_is_carried_and_adds_no_pistol_to_another_weapon() {
    let mut game = Scenario::station().armed().play();
    game.give("scattergun");
    (0..2).for_each(|mount| drop(game.gear(GearAction::Drop(Slot(Rack::Mounts, mount)))));
    game.depart_again();
    assert_eq!((game.carried(), game.loot().dropped.len()), (vec!["scattergun"], 2));
}

#[test]
fn a_new_departure_clears_the_crowd_revives_static_enemies_and_resets_doors() {
    let mut game = Scenario::station().armed().play();
    let fresh = game.bodies();
    game.teleport(26.5, 34.0);
    game.wait(5.0);
    game.teleport(60.2, 15.0);
    game.summon("post", 20.0, 5.0);
    game.press_e();
    assert!(game.state().departure.kills == 1 && !game.nav().space().is_open(1));
    game.depart_again();
    assert!(game.bodies() == fresh && game.nav().space().is_open(1) && game.at() == vec2(5.0, 15.0));
}

#[test]
fn emptied_static_chests_are_restocked_but_never_with_a_second_of_a_unique_item() {
    let stock =
        |game: &Game| Vec::from_iter(game.loot().chests.iter().filter_map(|chest| Some(chest.item()?.to_string())));
    let mut game = Scenario::station().play();
    (0..3).for_each(|chest| drop(game.open_chest(chest)));
    game.gear(GearAction::Drop(game.slot_of("supply_beacon").unwrap())).unwrap();
    game.teleport(5.0, 12.0);
    game.gear(GearAction::Store(game.slot_of("keycard").unwrap())).unwrap();
    game.depart_again();
    assert_eq!(stock(&game), [""; 0]);
    game.teleport(5.0, 12.0);
    game.gear(GearAction::Retrieve(0)).unwrap();
    die(&mut game);
    game.apply(&Action::Depart).unwrap();
    assert_eq!(stock(&game), ["keycard", "impound_cannon"]);
}

#[test]
fn the_tour_bot_goes_through_the_gate_and_back_and_the_next_departure_keeps_its_finds_and_resets_the_rest() {
    // Invulnerable, so that how hard the Entrance is tuned decides nothing here.
    let mut game = Game(Sim::new(Arc::new(ZoneSet::built_in()), 1));
    game.cheat(Cheat::Invulnerable(true));
    game.cheat(Cheat::SetThreat(ticks(480.0)));
    let (zone, fresh, mut watch) = (game.zone().clone(), game.bodies(), Watch::default());
    while game.state().departure.ending.is_none() {
        watch.observe(&mut game, |sim| Bot::Tour.play(sim));
        assert!(game.state().departure.tick < ticks(1200.0), "still at {} after twenty minutes", game.at());
    }
    let departure = &game.state().departure;
    assert_eq!((departure.ending, game.state().visit.rooms.len()), (Some(Ending::Returned), zone.map.rooms.len()));
    assert_eq!(game.state().frozen.len(), 1);
    assert!(zone.map.chests.iter().all(|chest| departure.finds.contains(&chest.what)));
    assert!(game.bodies().iter().all(|body| body.is_dynamic), "the guards and the boss are dead");

    let carried: Vec<String> = game.carried().into_iter().map(String::from).collect();
    watch.observe(&mut game, |sim| sim.apply(&Action::Depart).unwrap());
    assert_eq!((game.bodies(), game.threat(), game.state().departure.kills), (fresh, 0, 0));
    assert!(game.carried() == carried && game.state().free_cards() == zone.tuning.chests.deck.len());
    assert!(zone.map.doors.iter().all(|door| game.state().visit.doors.state(door) == door.state));
}
