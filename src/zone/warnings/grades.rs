//! Grades and luck that no chest can show.

use crate::zone::{Name, Zone, ZoneSet};

pub(super) fn of_grades(zone: &Zone, zones: &ZoneSet) -> Vec<String> {
    let (items, added) = (&zone.tuning.items, zones.all().iter().flat_map(|zone| &zone.tuning.zone.cards));
    let cards: Vec<&Name> = zone.tuning.chests.deck.iter().chain(added).collect();
    let has_grades = |name: &Name| items[name].better_grades().next().is_some();
    let warning = |name: &Name| {
        if has_grades(name) && !cards.contains(&name) {
            Some(format!("items.{name} names a better grade, which does nothing unless it is a card of the deck"))
        } else if items[name].luck > 0.0 && !cards.iter().any(|card| has_grades(card)) {
            Some(format!("items.{name}.luck changes no reward, because no card of the deck has an `if_rare`"))
        } else {
            None
        }
    };
    zone.own_items.iter().filter_map(warning).collect()
}
