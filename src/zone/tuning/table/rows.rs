//! Turns a sheet's cells into values by key, with errors that name the row and the column.

use super::cells::{Given, Habits, is_empty};
use super::columns::{Content, ID, Names, TableKind};
use super::sheet::{Line, Sheet};
use crate::zone::{ZoneError, one_of};

const MAX_ROWS: usize = 1000;

pub(super) struct Table<'a> {
    pub file: &'a str,
    pub kind: TableKind,
    /// By its place in the sheet. One with no heading has no key.
    columns: Vec<Column>,
    pub rows: Vec<Row>,
}

struct Column {
    heading: String,
    key: Option<(String, Content)>,
}

pub(super) struct Row {
    pub number: usize,
    /// Those that are not empty, in the order of the table's own columns.
    pub cells: Vec<(String, Given)>,
}

impl Row {
    pub fn get(&self, key: &str) -> Option<&Given> {
        self.cells.iter().find(|(own, _)| own == key).map(|(_, given)| given)
    }

    pub fn id(&self) -> &str {
        self.get(ID).and_then(|id| id.value.as_str()).unwrap_or("")
    }
}

impl<'a> Table<'a> {
    pub fn read(file: &'a str, kind: TableKind, sheet: &Sheet, names: &Names) -> Result<Self, ZoneError> {
        let column = |heading: &String| Column { heading: heading.clone(), key: kind.column(heading, names) };
        let mut table = Self { file, kind, columns: sheet.header.cells.iter().map(column).collect(), rows: Vec::new() };
        table.check_header(sheet.header.number, names)?;
        if sheet.rows.len() > MAX_ROWS {
            return Err(ZoneError::new(file, format!("it has more than the limit of {MAX_ROWS} rows")));
        }
        let mut habits = Habits::new(sheet.has_semicolons);
        for (cell, column) in sheet.rows.iter().flat_map(|line| line.cells.iter().zip(&table.columns)) {
            column.key.iter().for_each(|&(_, content)| habits.note(cell, content));
        }
        for line in sheet.rows.iter().filter(|line| !line.cells.iter().all(|cell| is_empty(cell))) {
            let row = table.row(line, &habits, names)?;
            if let Some(first) = table.rows.iter().find(|first| !kind.is_list() && first.id() == row.id()) {
                return Err(table.error(
                    row.number,
                    ID,
                    format!("`{}` is in row {} too; keep one", row.id(), first.number),
                ));
            }
            table.rows.push(row);
        }
        Ok(table)
    }

    fn check_header(&self, number: usize, names: &Names) -> Result<(), ZoneError> {
        for (index, Column { heading, key }) in self.columns.iter().enumerate() {
            if key.is_none() && !heading.is_empty() && !heading.starts_with('#') {
                let roles = names.roles.iter().map(String::as_str).filter(|_| self.kind == TableKind::Schedule);
                let choices = one_of(self.kind.columns().iter().map(|column| column.0).chain(roles));
                return Err(self.error_at(
                    number,
                    index,
                    format!(
                        "the {} table has no such column; begin its heading with # to pass it over, or {choices}",
                        self.kind.name()
                    ),
                ));
            } else if key.is_some() && self.columns[..index].iter().any(|earlier| earlier.key == *key) {
                return Err(self.error_at(number, index, "this column is there twice; keep one"));
            }
        }
        match self.kind.required().iter().find(|key| self.index_of(key).is_none()) {
            Some(key) => Err(self.error(number, key, format!("the {} table needs this column", self.kind.name()))),
            None => Ok(()),
        }
    }

    fn row(&self, Line { number, cells }: &Line, habits: &Habits, names: &Names) -> Result<Row, ZoneError> {
        let (mut row, mut weights_as_percent) = (Row { number: *number, cells: Vec::new() }, None);
        let is_remark = |index: usize| self.columns.get(index).is_some_and(|column| column.heading.starts_with('#'));
        for (index, cell) in cells.iter().enumerate().filter(|&(index, cell)| !is_empty(cell) && !is_remark(index)) {
            let Some((key, content)) = self.columns.get(index).and_then(|column| column.key.as_ref()) else {
                let cure = "give the column one or, if a comma has split a cell, put that cell in quotes";
                return Err(self.error_at(*number, index, format!("`{cell}` is under no heading; {cure}")));
            };
            let given = habits.read(cell, *content, names).map_err(|cause| self.error_at(*number, index, cause))?;
            let is_weight = *content == Content::Weight && given.value != 0;
            if is_weight && *weights_as_percent.get_or_insert(cell.ends_with('%')) != cell.ends_with('%') {
                return Err(self.error_at(
                    *number,
                    index,
                    "only some of this row's weights have a % sign; give it to all, or none",
                ));
            }
            row.cells.push((key.clone(), given));
        }
        row.cells.sort_by_key(|(key, _)| self.kind.columns().iter().position(|own| own.0 == key).unwrap_or(usize::MAX));
        match self.kind.required().iter().find(|key| row.get(key).is_none()) {
            Some(key) => Err(self.error(*number, key, "it is empty, and every row needs it")),
            None => Ok(row),
        }
    }

    fn index_of(&self, key: &str) -> Option<usize> {
        self.columns.iter().position(|column| column.key.as_ref().is_some_and(|own| own.0 == key))
    }

    pub fn error(&self, row: usize, key: &str, cause: impl ToString) -> ZoneError {
        match self.index_of(key) {
            Some(index) => self.error_at(row, index, cause),
            None if key.is_empty() => ZoneError::new(self.file, cause).about(format!("row {row}")),
            None => ZoneError::new(self.file, cause).about(format!("row {row}, column `{key}`")),
        }
    }

    fn error_at(&self, row: usize, index: usize, cause: impl ToString) -> ZoneError {
        let heading = self.columns.get(index).map(|column| &column.heading).filter(|heading| !heading.is_empty());
        let column = heading.map_or((index + 1).to_string(), |heading| format!("`{heading}`"));
        ZoneError::new(self.file, cause).about(format!("row {row}, column {column}"))
    }

    /// The same error at its cell, if the setting that it is about came from this table.
    pub fn locate(&self, error: &ZoneError) -> Option<ZoneError> {
        let rest = error.subject.as_ref()?.strip_prefix(self.kind.name())?.strip_prefix('.')?;
        let (name, key) = rest.split_once('.').unwrap_or((rest, ""));
        let row = if self.kind.is_list() {
            self.rows.get(name.parse::<usize>().ok()?)
        } else {
            self.rows.iter().find(|row| row.id() == name)
        };
        Some(self.error(row?.number, key, &error.cause))
    }
}
