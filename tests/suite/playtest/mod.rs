//! The commands, bots, recordings and reports.

mod command_line;
mod event_log;
mod fit;
mod outputs;
mod people;
mod recordings;
mod report;
mod report_recordings;
mod statistics;
