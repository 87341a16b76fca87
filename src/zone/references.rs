//! The other files that a zone's map, templates, tilesets and tuning name.

use super::map::{pictures_in, scan};
use super::{MAP_FILE, TUNING_FILE, ZoneError, ZoneFiles, names_picture, path_in, tuning};
use crate::files::{beside, extension, file_name, is_absolute};
use quick_xml::escape::{escape, partial_escape};
use std::collections::{BTreeMap, BTreeSet};

pub(super) struct Reference {
    /// The file that names it, and how.
    from: String,
    as_written: String,
    /// From the zone's folder.
    pub path: String,
}

impl ZoneFiles {
    /// As far as the files that are here tell. A tileset or a template that is then added may name more.
    pub(super) fn references(&self, folder: &str) -> Vec<Reference> {
        let text = |name: &str| self.text(&path_in(folder, name)).unwrap_or_default();
        let (map, mut all) = (scan::scan(MAP_FILE, text(MAP_FILE)).unwrap_or_default(), Vec::new());
        let mut add = |from: &str, as_written: &str, path: String| {
            if names_picture(&path) || matches!(extension(&path).as_str(), "tx" | "tsx") {
                all.push(Reference { from: from.into(), as_written: as_written.into(), path });
            }
        };
        for name in map.templates.keys() {
            add(MAP_FILE, name, name.clone());
            let looks = scan::scan(name, text(name)).unwrap_or_default().pictures;
            looks.iter().for_each(|look| add(name, look, beside(MAP_FILE, look)));
        }
        map.tilesets.iter().chain(&map.pictures).for_each(|source| add(MAP_FILE, source, beside(MAP_FILE, source)));
        for tileset in map.tilesets.iter().map(|source| beside(MAP_FILE, source)) {
            let pictures = pictures_in(&tileset, text(&tileset).trim_start_matches('\u{feff}')).unwrap_or_default();
            pictures.into_iter().for_each(|(source, path)| add(&tileset, &source, path));
        }
        tuning::pictures_in(text(TUNING_FILE)).iter().for_each(|look| add(TUNING_FILE, look, beside(MAP_FILE, look)));
        all
    }

    /// Adds each file that a zone names and `find` has. It is asked once for each path.
    pub(super) fn add_references(
        &mut self,
        folder: &str,
        mut find: impl FnMut(&str) -> Result<Option<Vec<u8>>, ZoneError>,
    ) -> Result<(), ZoneError> {
        let mut asked = BTreeSet::new();
        loop {
            let wanted =
                Vec::from_iter(self.references(folder).into_iter().filter(|one| asked.insert(one.path.clone())));
            for Reference { path, .. } in &wanted {
                find(path)?.map(|bytes| self.insert(&path_in(folder, path), bytes)).transpose()?;
            }
            if wanted.iter().all(|one| names_picture(&one.path)) {
                return Ok(());
            }
        }
    }

    /// One zone's files, with any from outside its folder moved into it.
    pub(super) fn one_zone(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        let references = self.references(folder);
        let mut places = BTreeMap::from([MAP_FILE, TUNING_FILE].map(|name| (name, name.to_owned())));
        for Reference { path, .. } in references.iter().filter(|one| self.bytes(&path_in(folder, &one.path)).is_some())
        {
            let name = file_name(path).replace(|letter: char| !letter.is_alphanumeric() && letter != '.', "-");
            let moved =
                (path.contains("..") || is_absolute(path)).then(|| format!("moved/{}-{name}", places.len() - 2));
            places.entry(path).or_insert(moved.unwrap_or(path.clone()));
        }
        let file = |(&path, place): (&&str, &String)| {
            let Ok(text) = self.text(&path_in(folder, path)) else {
                return (place.clone(), self.bytes(&path_in(folder, path)).unwrap_or_default().into());
            };
            // Only a tileset's paths start from its own folder.
            let up = if extension(path) == "tsx" { "../".repeat(place.matches('/').count()) } else { String::new() };
            let moved = references.iter().filter(|one| one.from == path).filter_map(|one| {
                let target = places.get(one.path.as_str())?;
                (*target != one.path || (place != path && !up.is_empty()))
                    .then(|| (&one.as_written, format!("{up}{target}")))
            });
            (place.clone(), moved.fold(text.to_owned(), |text, (old, new)| with_path_replaced(text, old, &new)).into())
        };
        places.iter().map(file).collect()
    }
}

fn with_path_replaced(text: String, old: &str, new: &str) -> String {
    let spellings = [(partial_escape(old), '"'), (escape(old), '"'), (escape(old), '\'')];
    spellings
        .iter()
        .fold(text, |text, (old, quote)| text.replace(&format!("{quote}{old}{quote}"), &format!("\"{}\"", escape(new))))
}
