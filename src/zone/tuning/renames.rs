//! Keys that have had other names, so that what was stored under those still opens.

use super::text::{entries, matches, parse};

/// To rename a key, raise `version::VERSION` and add a row here, with that version.
const RENAMES: &[(u8, Rename)] = &[];

#[derive(Clone, Copy)]
pub struct Rename {
    /// The old path. `*` stands for a name or a row.
    pub path: &'static str,
    /// The new name of its last part.
    pub to: &'static str,
}

/// What brings a file of this version up to date, in order.
pub fn renames_since(version: u8) -> impl Iterator<Item = &'static Rename> {
    RENAMES.iter().filter(move |(since, _)| *since > version).map(|(_, rename)| rename)
}

impl Rename {
    pub(in crate::zone) fn in_text(&self, text: &str) -> String {
        let (Ok(root), mut renamed) = (parse(text), text.to_owned()) else { return text.into() };
        let found = entries(&root).into_iter().filter(|entry| matches(self.path, &entry.path));
        let mut keys: Vec<_> = found.map(|entry| entry.key).collect();
        keys.sort_by_key(|key| std::cmp::Reverse(key.start));
        for key in keys {
            renamed.replace_range(key, self.to);
        }
        renamed
    }

    /// For a key as `--set` takes it.
    pub fn in_key(&self, key: &str) -> String {
        let mut parts: Vec<&str> = key.split('.').collect();
        let first = if parts[0] == "zones" { 2 } else { 0 };
        let last = first + self.path.matches('.').count();
        if parts.get(first..=last).is_some_and(|path| matches(self.path, &path.join("."))) {
            parts[last] = self.to;
        }
        parts.join(".")
    }
}
