//! Writes a table as CSV.

use super::cells::guarded;
use super::columns::{Content, DECK, ID, Names, TableKind, groups};
use crate::zone::{Setting, ZoneError, ZoneFiles};
use std::collections::BTreeMap;

/// The path of the list that the `deck` column counts: a linked zone can only add cards.
pub(super) fn deck_path(folder: &str) -> &'static str {
    if folder.is_empty() { "chests.deck" } else { "zone.cards" }
}

pub(super) fn deck(settings: &[Setting], folder: &str) -> Vec<String> {
    let cards = settings.iter().filter(|setting| setting.path.starts_with(deck_path(folder)));
    cards.map(|card| card.value.to_string()).collect()
}

impl ZoneFiles {
    /// A value that no file gives is an empty cell. The mark at its start tells Excel that it is UTF-8.
    pub fn table(&self, kind: TableKind, folder: &str) -> Result<String, ZoneError> {
        let settings = self.settings(folder)?;
        let (names, deck) = (Names::of(&settings), deck(&settings, folder));
        let values = BTreeMap::from_iter(settings.iter().map(|setting| (setting.path.as_str(), &setting.value)));
        let own = kind.columns().iter().map(|&(key, content)| (key.to_owned(), content));
        let weights = names.roles.iter().filter(|_| kind == TableKind::Schedule);
        let columns = Vec::from_iter(own.chain(weights.map(|role| (format!("roles.{role}"), Content::Weight))));
        let heading = |(key, _): &(String, Content)| {
            let is_clear =
                |role: &&str| kind.column(role, &names).is_some_and(|own| own.0 == *key) && guarded(role) == *role;
            key.strip_prefix("roles.").filter(is_clear).unwrap_or(key).to_owned()
        };
        let cell = |row: &str, (key, content): &(String, Content)| {
            let text = match key.as_str() {
                ID => row.into(),
                DECK => deck.iter().filter(|card| *card == row).count().to_string(),
                _ => values
                    .get(format!("{}.{row}.{key}", kind.name()).as_str())
                    .map_or(String::new(), ToString::to_string),
            };
            if matches!(content, Content::Text | Content::Choice | Content::Role | Content::Item) {
                guarded(&text)
            } else {
                text
            }
        };
        let rows = groups(&settings, kind.name());
        let rows = rows.iter().map(|row| Vec::from_iter(columns.iter().map(|column| cell(row, column))));
        let mut writer = csv::Writer::from_writer(Vec::from("\u{feff}"));
        for line in [columns.iter().map(heading).collect()].into_iter().chain(rows) {
            writer.write_record(line).expect("memory takes any write");
        }
        Ok(String::from_utf8_lossy(&writer.into_inner().expect("memory takes any write")).into())
    }
}
