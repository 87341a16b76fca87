//! Puts tables into a zone's tuning. Only what differs is written, so comments and layout stay.

use super::cells::Given;
use super::columns::{DECK, ID, Names, TableKind, groups, known};
use super::export::{deck, deck_path};
use super::lists::{NewRow, appended, assignments, block, key_literal, with_rows};
use super::rows::{Row, Table};
use super::sheet::{Sheet, sheets_in};
use crate::files::{extension, file_name, is_zip};
use crate::zone::tuning::text::MAX_KEY_BYTES;
use crate::zone::{Setting, TUNING_FILE, ZoneError, ZoneFiles, ZoneSet, path_in};
use serde_json::Value;
use std::collections::BTreeMap;

const MAX_TABLE_BYTES: usize = 1 << 20;
const MAX_COPIES: u64 = 1000;

/// A file, or pasted cells, that should hold a table.
pub struct TableFile<'a> {
    pub name: &'a str,
    pub bytes: &'a [u8],
}

impl TableFile<'_> {
    pub fn is_workbook(name: &str) -> bool {
        matches!(extension(name).as_str(), "xlsx" | "xls" | "ods" | "numbers")
    }

    fn sheets(&self, names: &Names) -> Result<Vec<Sheet>, ZoneError> {
        let cause = match std::str::from_utf8(self.bytes) {
            _ if Self::is_workbook(self.name) || is_zip(self.bytes) => {
                "this is a workbook; save the sheet as CSV, or copy its cells"
            }
            _ if self.bytes.len() > MAX_TABLE_BYTES => "it is larger than the limit of 1 MB for a table",
            Ok(text) if !text.contains('\0') => return Ok(sheets_in(text, names)),
            _ => "this is not UTF-8 text; save it as CSV UTF-8",
        };
        Err(ZoneError::new(self.name, cause))
    }

    /// With `wanted`, it must hold that table, and any other in it is passed over.
    fn kinds(&self, wanted: Option<TableKind>, names: &Names) -> Result<Vec<(TableKind, Sheet)>, ZoneError> {
        let mut sheets = self.sheets(names)?;
        if sheets.len() > 1 {
            sheets.retain(|sheet| wanted.is_none_or(|wanted| sheet.kinds.contains(&wanted)));
        }
        if sheets.is_empty() {
            let headings = |kind: TableKind| format!("{} for {}", kind.required().join(", "), kind.name());
            let kinds = TableKind::ALL.into_iter().filter(|&kind| wanted.is_none_or(|wanted| wanted == kind));
            let cure = Vec::from_iter(kinds.map(headings)).join("; ");
            return Err(ZoneError::new(self.name, format!("no row of it holds a table's headings: {cure}")));
        }
        let by_name = |kind: &&TableKind| file_name(self.name).to_lowercase().contains(kind.name());
        let kind = |sheet: Sheet| match (wanted, &sheet.kinds[..]) {
            (Some(kind), _) | (None, &[kind]) => Ok((kind, sheet)),
            (None, kinds) if let Some(&kind) = kinds.iter().find(by_name) => Ok((kind, sheet)),
            _ => Err(ZoneError::new(self.name, "its headings fit more than one table; add one such as `hp` or `kind`")),
        };
        sheets.into_iter().map(kind).collect()
    }
}

impl ZoneSet {
    /// Takes all of them, or none. With no `wanted` kind, each is known by its headings.
    pub fn with_tables(&self, given: &[TableFile], wanted: Option<TableKind>, folder: &str) -> Result<Self, ZoneError> {
        let (mut sheets, names) = (BTreeMap::new(), Names::of(&self.files.all_settings(folder)?));
        for file in given {
            for (kind, sheet) in file.kinds(wanted, &names)? {
                if sheets.insert(kind, (file.name, sheet)).is_some() {
                    return Err(ZoneError::new(file.name, format!("this is a second {} table; keep one", kind.name())));
                }
            }
        }
        let (mut target, mut tables) = (Target { files: self.files.clone(), folder }, Vec::new());
        for (kind, (file, sheet)) in sheets {
            let settings = target.files.all_settings(folder)?;
            let table = Table::read(file, kind, &sheet, &Names::of(&settings))?;
            let outcome =
                if kind.is_list() { target.replace(&table, &settings) } else { target.merge(&table, &settings) };
            outcome.map_err(|error| table.locate(&error).unwrap_or(error))?;
            tables.push(table);
        }
        self.edited(target.files).map_err(|error| {
            let elsewhere = || ZoneError { file: given[0].name.into(), line: None, ..error.clone() };
            tables.iter().find_map(|table| table.locate(&error)).unwrap_or_else(elsewhere)
        })
    }
}

struct Target<'a> {
    files: ZoneFiles,
    folder: &'a str,
}

impl Target<'_> {
    fn text(&self) -> Result<&str, ZoneError> {
        self.files.text(&path_in(self.folder, TUNING_FILE))
    }

    fn write(&mut self, text: String) -> Result<(), ZoneError> {
        self.files.insert(&path_in(self.folder, TUNING_FILE), text.into())
    }

    fn set(&mut self, path: &str, literal: &str) -> Result<(), ZoneError> {
        self.write(self.files.layers(self.folder)?.set(path, literal)?)
    }

    /// Writes the cells that differ from the group at this path.
    fn update<'a>(
        &mut self,
        path: &str,
        cells: impl Iterator<Item = &'a (String, Given)>,
        now: &[&Setting],
    ) -> Result<(), ZoneError> {
        let differing =
            cells.filter(|(key, given)| value_of(now, key).is_none_or(|value| !is_same(&value, &given.value)));
        let is_in_new_group = |(key, _): &&(String, Given)| {
            let group = key.split_once('.').map(|(group, _)| format!("{path}.{group}."));
            group.is_some_and(|group| now.iter().all(|setting| setting.is_implied || !setting.path.starts_with(&group)))
        };
        let (grouped, single): (Vec<_>, Vec<_>) = differing.partition(is_in_new_group);
        let single = single.into_iter().map(|(key, given)| (key.clone(), given.literal.clone()));
        single.chain(assignments(grouped)).try_for_each(|(key, literal)| self.set(&format!("{path}.{key}"), &literal))
    }

    fn merge(&mut self, table: &Table, settings: &[Setting]) -> Result<(), ZoneError> {
        let (section, before) = (table.kind.name(), deck(settings, self.folder));
        let (names, mut cards) = (groups(settings, section), before.clone());
        for row in &table.rows {
            let (id, cells) = (row.id(), row.cells.iter().filter(|(key, _)| key != ID && key != DECK));
            if known(&names, id).is_some() {
                self.update(&format!("{section}.{id}"), cells, &within(settings, section, id))?;
            } else if id.contains('.') || id.len() > MAX_KEY_BYTES {
                return Err(table.error(
                    row.number,
                    ID,
                    format!("an id has at most {MAX_KEY_BYTES} letters, and no dot"),
                ));
            } else {
                self.write(appended(
                    self.text()?,
                    &block(&format!("[{section}.{}]", key_literal(id)), &assignments(cells)),
                ))?;
            }
            if let Some(copies) = row.get(DECK) {
                let copies = copies.value.as_u64().filter(|&copies| copies <= MAX_COPIES);
                let cause = format!("write how many cards of it the deck has, from 0 to {MAX_COPIES}");
                set_copies(&mut cards, id, copies.ok_or_else(|| table.error(row.number, DECK, cause))? as usize);
            }
        }
        if cards != before {
            self.set(deck_path(self.folder), &Value::from(cards).to_string().replace("\",\"", "\", \""))?;
        }
        Ok(())
    }

    /// An old row with the same time keeps its text, unless the new one leaves out a name or a setting that it has.
    fn replace(&mut self, table: &Table, settings: &[Setting]) -> Result<(), ZoneError> {
        let (list, time) = (table.kind.name(), table.kind.required()[0]);
        let old = Vec::from_iter(groups(settings, list).iter().map(|row| within(settings, list, row)));
        let mut is_taken = vec![false; old.len()];
        let mut rows = Vec::new();
        for row in &table.rows {
            let fits = |index: &usize| {
                let is_still_given = |setting: &&Setting| setting.is_implied || row.get(key_of(setting)).is_some();
                !is_taken[*index]
                    && value_of(&old[*index], time)
                        .zip(row.get(time))
                        .is_some_and(|(old, new)| is_same(&old, &new.value))
                    && old[*index].iter().all(is_still_given)
            };
            let text = block(&format!("[[{list}]]"), &assignments(row.cells.iter().filter(|cell| !is_no_weight(cell))));
            let kept = (0..old.len()).find(fits);
            kept.iter().for_each(|&index| is_taken[index] = true);
            rows.push(if let Some(index) = kept { NewRow::Kept(index, text) } else { NewRow::Written(text) });
        }
        let is_in_place = |(place, row): (usize, &NewRow)| matches!(row, NewRow::Kept(index, _) if *index == place);
        if rows.is_empty() && table.kind == TableKind::Schedule {
            return Err(ZoneError::new(table.file, "it has headings and no rows"));
        } else if rows.len() != old.len() || !rows.iter().enumerate().all(is_in_place) {
            self.write(with_rows(self.text()?, list, &rows)?)?;
        }
        let settings = self.files.all_settings(self.folder)?;
        let kept = table.rows.iter().enumerate().filter(|(index, _)| matches!(rows[*index], NewRow::Kept(..)));
        for (index, Row { cells, .. }) in kept {
            self.update(&format!("{list}.{index}"), cells.iter(), &within(&settings, list, &index.to_string()))?;
        }
        Ok(())
    }
}

fn within<'a>(settings: &'a [Setting], section: &str, name: &str) -> Vec<&'a Setting> {
    let prefix = format!("{section}.{name}.");
    settings.iter().filter(|setting| setting.path.starts_with(&prefix)).collect()
}

/// Within its row, role or item.
fn key_of(setting: &Setting) -> &str {
    setting.path.splitn(3, '.').nth(2).unwrap_or("")
}

fn value_of(group: &[&Setting], key: &str) -> Option<Value> {
    group.iter().find(|setting| key_of(setting) == key).map(|setting| setting.json())
}

/// A sheet holds no spaces around a text, and one kind of line end.
fn is_same(old: &Value, new: &Value) -> bool {
    old == new || old.as_str().zip(new.as_str()).is_some_and(|(old, new)| old.trim().lines().eq(new.trim().lines()))
}

fn is_no_weight((key, given): &(String, Given)) -> bool {
    key.starts_with("roles.") && given.value == 0
}

/// The others keep their order, since a shuffle starts from it.
fn set_copies(cards: &mut Vec<String>, id: &str, copies: usize) {
    let mut seen = 0;
    cards.retain(|card| {
        seen += usize::from(card == id);
        card != id || seen <= copies
    });
    cards.extend(vec![id.to_owned(); copies.saturating_sub(seen)]);
}
