//! Puts files that were dropped on the game into the set that is in play.

use super::files::path_in;
use super::map::scan;
use super::{MAP_FILE, TUNING_FILE, ZoneError, ZoneFiles, tuning};
use crate::files::{extension, file_name};

type File = (String, Vec<u8>);

impl ZoneFiles {
    /// Several zones in their folders take the place of the whole set. One zone's files go to the zone that they name,
    /// by its tuning or their folder. With no name, a single file is for the zone in the folder `here`.
    pub fn with_dropped(&self, dropped: &[File], here: &str) -> Result<Self, ZoneError> {
        let of_kind = |kind: &'static str| dropped.iter().filter(move |(path, _)| extension(path) == kind);
        if of_kind("tmx").filter(|(path, _)| path.ends_with(&format!("/{MAP_FILE}"))).count() > 1 {
            return Self::from_zip_starting_at(dropped, &self.starting_name());
        }
        let (map, tuning) = (only(of_kind("tmx"))?, only(of_kind("toml"))?);
        let folder = self.folder_for(map, tuning, here);
        let mut files = self.clone();
        for (name, file) in [(MAP_FILE, map), (TUNING_FILE, tuning)] {
            if let Some((_, bytes)) = file {
                files.insert(&path_in(folder, name), bytes.clone())?;
            }
        }
        let mut unused = Vec::from_iter(["tx", "tsx", "png"].into_iter().flat_map(of_kind));
        let folders = if map.or(tuning).is_some() { vec![folder] } else { self.folders().collect() };
        for folder in folders {
            files.add_references(folder, |wanted| {
                let found = likeliest(dropped, wanted);
                unused.retain(|file| Some(*file) != found);
                Ok(found.map(|(_, bytes)| bytes.clone()))
            })?;
        }
        // A whole folder may hold more than its zone uses.
        match unused.first().filter(|_| map.or(tuning).is_none() && files == *self) {
            Some((path, _)) => {
                Err(ZoneError::new(path, "nothing here names this file; drop it with the map or tuning that does"))
            }
            None => Ok(files),
        }
    }

    fn folder_for<'a>(&'a self, map: Option<&File>, tuning: Option<&File>, here: &'a str) -> &'a str {
        let own_name = tuning.and_then(|(_, bytes)| tuning::name_in(std::str::from_utf8(bytes).ok()?));
        let parent = map.or(tuning).and_then(|(path, _)| path.rsplit(['/', '\\']).nth(1));
        match own_name {
            Some(name) => self.folder_of(&name).unwrap_or(""),
            None if let Some(folder) = parent.and_then(|parent| self.folder_of(parent)) => folder,
            None if map.is_some() && tuning.is_some() => "",
            None => map.and_then(|map| self.only_zone_for(map, here)).unwrap_or(here),
        }
    }

    /// A map with a door to the zone in play is another zone's: the only one that it has no door to.
    fn only_zone_for(&self, (_, bytes): &File, here: &str) -> Option<&str> {
        let links = scan::scan(MAP_FILE, std::str::from_utf8(bytes).ok()?).ok()?.links;
        let is_linked = |folder: &str| links.iter().any(|name| self.folder_of(name) == Some(folder));
        match Vec::from_iter(self.folders().filter(|folder| !is_linked(folder)))[..] {
            [only] if is_linked(here) => Some(only),
            _ => None,
        }
    }
}

/// A dropped file may have only its name. Among several of that name, it is the one whose path ends most like it.
fn likeliest<'a>(dropped: &'a [File], wanted: &str) -> Option<&'a File> {
    let shared = |(path, _): &&File| path.rsplit('/').zip(wanted.rsplit('/')).take_while(|(a, b)| a == b).count();
    let named = dropped.iter().filter(|(path, _)| file_name(path) == file_name(wanted));
    named.max_by_key(|file| (shared(file), std::cmp::Reverse(file.0.len())))
}

fn only<'a>(mut files: impl Iterator<Item = &'a File>) -> Result<Option<&'a File>, ZoneError> {
    match (files.next(), files.next()) {
        (Some((one, _)), Some((other, _))) => Err(ZoneError::new(
            one,
            format!(
                "only one of this and {other} can be played; drop that one, or a zip of the zones in their folders"
            ),
        )),
        (file, _) => Ok(file),
    }
}
