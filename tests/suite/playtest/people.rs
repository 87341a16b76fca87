//! `novice`, `regular` and `expert`. `pinned_runs.rs` holds them frozen.

use crate::support::*;
use rayon::prelude::*;

fn play(game: &mut Game, bot: Bot, seconds: f64) -> Vec<Event> {
    (0..ticks(seconds)).flat_map(|_| bot.play(&mut game.0)).collect()
}

#[test]
fn more_skill_takes_less_damage_in_the_same_fight() {
    let fight = Scenario::hall(50.0, 36.0).row(0, 16, 3.0, EVERY_BEHAVIOUR).armed().mortal().without_chests();
    let damage = |bot, seed| {
        let mut game = fight.clone().set("astronaut.hp", 1e6).seed(seed).play();
        hurts(&play(&mut game, bot, 60.0)).iter().sum::<f32>()
    };
    let [novice, regular, expert] = [Bot::Novice, Bot::Regular, Bot::Expert]
        .map(|bot| (0..8).into_par_iter().map(|seed| damage(bot, seed)).sum::<f32>());
    assert!(novice > regular && regular > expert, "{novice}, {regular} and {expert}");
}

#[test]
fn with_no_goal_it_roams_every_dynamic_room() {
    let mut game = Scenario::busy_station().play();
    play(&mut game, Bot::Regular, 120.0);
    assert!(["Hall", "Annex"].iter().all(|room| game.state().visit.rooms.contains(*room)));
    assert_eq!(game.state().departure.ending, None);
}

#[test]
fn it_goes_home_when_nearly_dead_or_short_of_oxygen_unless_it_carries_the_cure() {
    type Harm = fn(&mut Astronaut);
    let harms: [(Harm, &str); 2] = [(|it| it.hp = 15.0, "medkit"), (|it| it.oxygen = ticks(100.0), "oxygen_canister")];
    for ((harm, cure), has_cure) in harms.into_iter().flat_map(|case| [(case, false), (case, true)]) {
        let mut game = Scenario::station().start(40.0, 15.0).mortal().without_chests().play();
        game.edit(|state| harm(&mut state.departure.astronaut));
        if has_cure {
            game.give(cure);
        }
        play(&mut game, Bot::Novice, 30.0);
        assert_eq!(game.state().departure.ending, (!has_cure).then_some(Ending::Returned), "{cure}");
    }
}

#[test]
fn it_does_not_dither_in_a_doorway_with_a_crowd_outside() {
    let mut game = Scenario::station().start(11.4, 15.0).without_chests().play();
    (0..24).for_each(|body| _ = game.summon("fragile", 13.0 + (body / 4) as f32, 13.5 + (body % 4) as f32));
    game.wait(3.0);
    game.teleport(8.0, 15.0);
    let entries = pick!(play(&mut game, Bot::Expert, 20.0), Event::Room { name, .. } if &**name == "Hall" => ());
    assert!((1..=2).contains(&entries.len()), "{} entries", entries.len());
}

#[test]
fn it_fits_its_best_module() {
    let mut game = Scenario::station().set("astronaut.modules", 1).set("items.servo_boots.speed_bonus", 0.01).play();
    ["servo_boots", "suit_plating"].iter().for_each(|module| game.give(module));
    play(&mut game, Bot::Regular, 2.0);
    assert_eq!(game.inventory().rack(Rack::Modules), [Some("suit_plating".into())]);
}
