//! Recordings: their file, making one, playing one back, and keeping the last few.

mod file;
mod read;
mod replay;
mod session;
mod store;
mod summary;

pub use file::{EXTENSION, Entry, Feedback, Header, Mood, Note, Recording, RecordingError};
pub use read::{Collection, Flaw, Reading};
pub use replay::{Mismatch, Replay};
pub use session::{Part, Session, Signature};
pub use store::{KEPT, RecordingKind, RecordingStore, StoredRecording};
