//! Grades and luck.

use crate::support::*;

/// A chest a second, from a deck of two pistols, at these odds.
fn deck(rare_or_better: f32, extra_rare: f32) -> Scenario {
    let hall = Scenario::hall(40.0, 30.0).set("chests.every", 1).set("chests.deck", r#"["pistol", "pistol"]"#);
    hall.set("chests.rare_or_better", rare_or_better).set("chests.extra_rare", extra_rare)
}

fn first_item(scenario: Scenario) -> String {
    let mut game = scenario.play();
    game.wait(1.0);
    let opened = pick!(game.open_chest(0), Event::ChestOpened { item, .. } => item.to_string());
    assert_eq!((game.rewards().deck.drawn.len(), game.rewards().deck.cards.len()), (1, 1), "one card, drawn once");
    opened.concat()
}

#[test]
fn a_card_gives_what_it_names_for_its_chests_grade() {
    let given = |grades: &[(&str, &str)]| {
        [deck(0.0, 0.0), deck(1.0, 0.0), deck(1.0, 1.0)].map(|deck| {
            first_item(grades.iter().fold(deck, |deck, (key, item)| deck.set(&format!("items.pistol.{key}"), item)))
        })
    };
    let (rare, extra_rare) = (("if_rare", "scattergun"), ("if_extra_rare", "rivet_rifle"));
    assert_eq!(given(&[rare, extra_rare]), ["pistol", "scattergun", "rivet_rifle"]);
    assert_eq!(given(&[rare]), ["pistol", "scattergun", "scattergun"]);
    assert_eq!(given(&[extra_rare]), ["pistol", "pistol", "rivet_rifle"]);
    assert_eq!(given(&[]), ["pistol"; 3]);
}

#[test]
fn luck_adds_to_the_chance_at_the_roll_and_rerolls_no_earned_chest() {
    let mut game = deck(0.0, 0.0).set("items.servo_boots.luck", 1).play();
    game.wait(1.5);
    game.give("servo_boots");
    game.wait(1.0);
    game.reload();
    let chests = game.loot().chests.iter().filter_map(Chest::reward);
    let rolls = Vec::from_iter(chests.map(|reward| (reward.odds.rare_or_better, reward.rarity)));
    assert_eq!(rolls, [(0.0, Rarity::Ordinary), (1.0, Rarity::Rare)]);
}

#[test]
fn the_luck_of_fitted_modules_adds_up() {
    let mut game = deck(0.125, 0.0).set("items.servo_boots.luck", 0.25).play();
    // The fourth goes in the pack.
    (0..4).for_each(|_| game.give("servo_boots"));
    game.wait(1.0);
    assert_eq!(game.loot().chests[0].reward().unwrap().odds.rare_or_better, 0.875);
}

#[test]
fn a_chest_shows_its_grade_only_while_the_deck_holds_a_card_that_can_differ_by_it() {
    let shown = |game: &Game| {
        [Rarity::Rare, Rarity::ExtraRare].map(|grade| game.rewards().deck.shown_grade(grade, game.tuning()) == grade)
    };
    assert_eq!(shown(&deck(1.0, 0.0).play()), [false, false]);
    assert_eq!(shown(&deck(1.0, 0.0).set("items.pistol.if_extra_rare", "scattergun").play()), [false, true]);
    let mut game = deck(1.0, 0.0).set("items.pistol.if_rare", "scattergun").play();
    game.wait(2.0);
    game.open_chest(0);
    assert_eq!(shown(&game), [true, true]);
    game.open_chest(1);
    assert_eq!(shown(&game), [false, false]);
}
