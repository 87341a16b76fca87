//! Grades and luck that no chest can show.

use crate::zone::{Name, Zone, ZoneSet};

pub(super) fn of_grades(zone: &Zone, zones: &ZoneSet) -> Vec<String> {
    let (items, added) = (&zone.tuning.items, zones.all().iter().flat_map(|zone| &zone.tuning.zone.cards));
    let cards: Vec<&Name> = zone.tuning.chests.deck.iter().chain(added).collect();
    let (chests, has_luck) = (&zone.tuning.chests, items.values().any(|item| item.luck > 0.0));
    let has_grades = |name: &Name| items[name].better_grades().next().is_some();
    let warning = |name: &Name| {
        if has_grades(name) && !cards.contains(&name) {
            Some(format!("items.{name} names a better grade, which does nothing unless it is a card of the deck"))
        } else if has_grades(name) && items[name].better_grades().all(|better| better == name) {
            Some(format!("items.{name} names only itself as its better grade"))
        } else if has_grades(name) && chests.rare_or_better == 0.0 && !has_luck {
            Some(format!("items.{name} names a better grade, which never comes while chests.rare_or_better is 0"))
        } else if items[name].if_extra_rare.is_some() && chests.extra_rare == 0.0 {
            Some(format!("items.{name}.if_extra_rare never comes while chests.extra_rare is 0"))
        } else if items[name].luck > 0.0 && !cards.iter().any(|card| has_grades(card)) {
            Some(format!("items.{name}.luck changes no reward, because no card of the deck has an `if_rare`"))
        } else {
            None
        }
    };
    zone.own_items.iter().filter_map(warning).collect()
}
