//! Recordings: their file, making one, playing one back, and keeping the last few.

mod file;
mod maker;
mod provenance;
mod read;
mod replay;
mod session;
mod store;
mod summary;

pub use file::{EXTENSION, Entry, Feedback, Header, Mood, Note, Recording, RecordingError};
pub use provenance::{Answers, Preference, Provenance, StudyRun, id_from};
pub use read::{Collection, Flaw, Packed, Reading, Remarks};
pub use replay::{Mismatch, Replay};
pub use session::{Part, Session, Signature};
pub use store::{KEPT, RecordingKind, RecordingStore, StoredRecording};
