//! Maps, tuning, tables and saves, as users bring them.

mod autosave;
mod bad_input;
mod check;
mod first_release;
mod linked_files;
mod maps;
mod painted_maps;
mod save_slot;
mod saves;
mod second_release;
mod tables;
mod tuning;
mod versions;
