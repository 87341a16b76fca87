//! A zone's schedule, roles, rushes and items as tables, for spreadsheets and documents. The tuning stays the only source.

mod cells;
mod columns;
mod export;
mod import;
mod lists;
mod rows;
mod sheet;

pub use columns::TableKind;
pub use import::TableFile;
