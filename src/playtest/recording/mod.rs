//! Recordings: making them, the file, playing them back, and keeping the last few.

mod file;
mod replay;
mod session;
mod shelf;

pub use file::{EXTENSION, Entry, Feedback, Header, Mood, Note, Recording, RecordingError};
pub use replay::{Mismatch, Replay};
pub use session::{Part, Session};
pub use shelf::Shelf;
