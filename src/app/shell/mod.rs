//! What the window is doing, with no GPU: whose game it is, live or a replay, and which screen is up.
//!
//! `Intent`s and files go in, and `Output`s come out.

mod autosaver;
mod exchange;
mod game;
mod home;
mod intent;
mod intents;
mod library;
mod opening;
mod output;
mod receiving;
mod retuning;
mod screen;
mod sitting;
mod state;
mod status;
mod study;
mod switching;
mod tunings;
mod viewer;

pub use home::Home;
pub use intent::{FileTask, Intent, Menu};
pub use library::{Library, Listing, Source};
pub use opening::Launch;
pub use output::{Notice, Output};
pub use screen::{Dialog, Screen, Stage};
pub use sitting::Sitting;
pub use state::Shell;
pub use status::{Badge, Question, lost_and_found};
pub use viewer::Viewer;
