//! Each screen draws itself and says what the player asked for. The shell does it.

pub mod goal;
mod hints;
mod hud;
mod library;
mod map;
mod menus;
mod notices;
mod overlay;
mod pack;
mod pointers;
pub mod prompt;
pub mod rush_signs;
mod settings;
mod study;
mod summary;
mod timeline;
mod title_card;
mod topmost;
mod tuning;

pub use hints::Hints;
pub use hud::Hud;
pub use notices::Notices;
pub use overlay::Overlay;
pub use title_card::TitleCard;
pub use topmost::{Screens, intent_of};
pub use tuning::TuningPanel;
