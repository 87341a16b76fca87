//! What playtesting needs around the rules: trials, bots, the event log, recordings and reports.

mod bots;
mod event_log;
mod figures;
pub mod fit;
mod recording;
pub mod report;
mod saved_build;
mod stores;
mod study;
mod trial;

pub use bots::{Bot, Driven, Way, walk_on_map, way_to};
pub use event_log::{EventLog, end_reason};
pub use figures::{Births, Fate, Second, Tally};
pub use recording::*;
pub use saved_build::SavedBuild;
pub use stores::{SaveJob, Stores};
pub use study::Study;
pub use trial::{TRIAL_OPTIONS, Trial, TrialOption};
