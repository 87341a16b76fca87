//! Gives each picture that a set of zones uses its place on one sheet.

use super::Region;
use super::pictures::{MAX_PICTURE_SIDE, Picture, names_picture};
use super::{PictureUse, Zone, ZoneError, ZoneFiles, path_in};
use crate::files::beside;
use glam::{UVec2, uvec2};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

#[derive(Debug, Default, PartialEq)]
pub struct Gallery {
    pub side: u32,
    /// By their paths in the set.
    pub pictures: BTreeMap<PictureUse, (Arc<Picture>, Region)>,
}

impl Zone {
    /// Every `look` of its map, roles and items that names a picture.
    fn picture_looks(&self) -> BTreeSet<&str> {
        self.map.looks().chain(self.tuning.looks()).filter(|look| names_picture(look)).collect()
    }

    /// The paths of those that it uses and the set lacks.
    pub fn missing_pictures(&self) -> BTreeSet<&str> {
        let painted = self.map.painting.pictures().filter(|picture| !self.painted.contains_key(picture));
        let looks = self.picture_looks().into_iter().filter(|look| !self.tuning.pictures.contains_key(*look));
        painted.map(|picture| picture.path.as_str()).chain(looks).collect()
    }
}

impl Gallery {
    /// Also tells each zone where its own pictures are.
    pub(super) fn hang(zones: &mut [Zone], files: &ZoneFiles) -> Result<Self, ZoneError> {
        let folders = Vec::from_iter(zones.iter().map(|zone| zone.folder.clone()));
        let painted =
            |folder: &str, picture: &PictureUse| PictureUse { path: path_in(folder, &picture.path), ..picture.clone() };
        // A role may be inherited, and an item may be any zone's.
        let of_look = |folder: &str, look: &str| {
            let mut paths = [folder]
                .into_iter()
                .chain(folders.iter().map(|folder| &**folder))
                .map(|folder| path_in(folder, &beside("", look)));
            paths.find(|path| files.pictures.contains_key(path)).map(|path| PictureUse { path, clear_color: None })
        };
        let mut used = BTreeSet::new();
        for zone in zones.iter() {
            used.extend(zone.map.painting.pictures().map(|picture| painted(&zone.folder, picture)));
            used.extend(zone.picture_looks().into_iter().filter_map(|look| of_look(&zone.folder, look)));
        }
        let gallery = Self::of(used, files)?;
        let region = |picture: &PictureUse| gallery.pictures.get(picture).map(|(_, region)| *region);
        for zone in zones {
            let own = zone.map.painting.pictures();
            zone.painted = own.filter_map(|own| Some((own.clone(), region(&painted(&zone.folder, own))?))).collect();
            let looks = zone.picture_looks().into_iter();
            zone.tuning.pictures =
                looks.filter_map(|look| Some((look.into(), region(&of_look(&zone.folder, look)?)?))).collect();
        }
        Ok(gallery)
    }

    /// Every limit is checked before any picture is decoded.
    fn of(used: BTreeSet<PictureUse>, files: &ZoneFiles) -> Result<Self, ZoneError> {
        let mut found = Vec::new();
        for (own, picture) in used.iter().filter_map(|own| Some((own, files.pictures.get(&own.path)?))) {
            found.push((own, picture, picture.size().map_err(|cause| ZoneError::new(&own.path, cause))?));
        }
        found.sort_by_key(|(.., size)| std::cmp::Reverse(size.y));
        let mut sides = (6..=MAX_PICTURE_SIDE.ilog2()).map(|power| 1 << power);
        let Some((side, corners)) = sides.find_map(|side| Some((side, shelved(found.iter().map(|one| one.2), side)?)))
        else {
            let cause = format!(
                "it and the other pictures do not fit in the limit of {MAX_PICTURE_SIDE} × {MAX_PICTURE_SIDE} pixels for them all"
            );
            return Err(ZoneError::new(&found[0].0.path, cause));
        };
        let mut pictures = BTreeMap::new();
        for ((own, picture, size), corner) in found.into_iter().zip(corners) {
            picture.pixels().map_err(|cause| ZoneError::new(&own.path, cause))?;
            pictures.insert(own.clone(), (picture.clone(), Region { corner, size, sheet_side: side }));
        }
        Ok(Self { side, pictures })
    }
}

/// Their corners, in rows. The tallest come first.
fn shelved(sizes: impl Iterator<Item = UVec2>, side: u32) -> Option<Vec<UVec2>> {
    let (mut corners, mut next, mut bottom) = (Vec::new(), UVec2::ZERO, 0);
    for size in sizes {
        let corner = if next.x + size.x > side { uvec2(0, bottom) } else { next };
        (next, bottom) = (corner + uvec2(size.x, 0), bottom.max(corner.y + size.y));
        corners.push(Some(corner).filter(|_| next.x.max(bottom) <= side)?);
    }
    Some(corners)
}
