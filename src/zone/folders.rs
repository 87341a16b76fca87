//! Finds a starting zone's files on disk or in a zip, and then those of each zone that its doors lead to.

use super::files::path_in;
use super::map::scan;
use super::{MAP_FILE, TUNING_FILE, ZoneError, ZoneFiles, tuning};
use crate::files::{GivenFile, file_name, is_zip, unzip};
use std::collections::{BTreeSet, VecDeque};
use std::io;
use std::path::{Path, PathBuf};

pub const MAX_ZONES: usize = 32;

/// Paths are from the starting zone's folder.
pub(super) trait Source {
    fn read(&self, path: &str) -> io::Result<Vec<u8>>;
    /// The names of the folders in this one, which is `.` or `..`, less the starting zone's own.
    fn folders_in(&self, folder: &str) -> Vec<String>;

    /// Inside the starting zone's folder, or else beside it.
    fn find_zone(&self, name: &str) -> Option<String> {
        [".", ".."].into_iter().find_map(|place| {
            let named = self.folders_in(place).into_iter().filter(|folder| folder.to_lowercase() == name);
            let is_zone = |path: &String| [MAP_FILE, TUNING_FILE].iter().any(|file| self.has(&path_in(path, file)));
            named.map(|folder| if place == "." { folder } else { path_in(place, &folder) }).find(is_zone)
        })
    }

    fn has(&self, path: &str) -> bool {
        self.read(path).err().is_none_or(|error| error.kind() != io::ErrorKind::NotFound)
    }
}

impl Source for Path {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        GivenFile::read(&self.join(path)).bytes
    }

    fn folders_in(&self, folder: &str) -> Vec<String> {
        let own = self.canonicalize().ok().and_then(|own| Some(own.file_name()?.to_owned())).filter(|_| folder == "..");
        let names = self.join(folder).read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name());
        let names = names.filter(|name| Some(name) != own.as_ref()).filter_map(|name| name.into_string().ok());
        BTreeSet::from_iter(names).into_iter().collect()
    }

    fn has(&self, path: &str) -> bool {
        self.join(path).exists()
    }
}

struct Zip<'a> {
    files: &'a [(String, Vec<u8>)],
    /// The starting zone's folder.
    start: &'a str,
}

impl Zip<'_> {
    fn parts<'a>(&'a self, path: &'a str) -> Vec<&'a str> {
        let mut parts = Vec::new();
        for part in self.start.split('/').chain(path.split(['/', '\\'])) {
            match part {
                "" | "." => {}
                ".." => drop(parts.pop()),
                _ => parts.push(part),
            }
        }
        parts
    }
}

impl Source for Zip<'_> {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let path = self.parts(path).join("/");
        let found = self.files.iter().find(|(other, _)| *other == path);
        found.map(|(_, bytes)| bytes.clone()).ok_or(io::Error::new(io::ErrorKind::NotFound, "it is not in the zip"))
    }

    fn folders_in(&self, folder: &str) -> Vec<String> {
        let prefix: String = self.parts(folder).iter().map(|part| format!("{part}/")).collect();
        let below = self.files.iter().filter_map(|(path, _)| Some(path.strip_prefix(&prefix)?.split_once('/')?.0));
        let others = below.filter(|name| format!("{prefix}{name}/") != self.start);
        BTreeSet::from_iter(others).into_iter().map(String::from).collect()
    }
}

impl ZoneFiles {
    /// From the starting zone's folder, or a zip of it. Errors name the files by their paths in the set.
    pub fn read_folder(folder: &Path) -> Result<Self, ZoneError> {
        if !folder.is_file() {
            return Self::gather(folder);
        }
        let bytes = GivenFile::read(folder).bytes.map_err(|error| ZoneError::new("", error))?;
        if !is_zip(&bytes) {
            return Err(ZoneError::new("", format!("this is a file; name the folder that holds {MAP_FILE}")));
        }
        Self::from_zip(&unzip(&bytes).map_err(|error| ZoneError::new("", error))?)
    }

    /// The zones may be in a folder there, as when a desktop zips one.
    pub fn from_zip(files: &[(String, Vec<u8>)]) -> Result<Self, ZoneError> {
        Self::from_zip_starting_at(files, tuning::USUAL_NAME)
    }

    /// Of several zones side by side, the one with this name is the starting one.
    pub(super) fn from_zip_starting_at(files: &[(String, Vec<u8>)], name: &str) -> Result<Self, ZoneError> {
        Self::gather(&Zip { files, start: starting_folder(files, name)? })
    }

    /// A zone that is not found is left for `ZoneSet::load` to report, which knows the door.
    fn gather(source: &(impl Source + ?Sized)) -> Result<Self, ZoneError> {
        let mut files = Self::empty();
        files.complete_from(source).map(|()| files)
    }

    /// A map or a tuning that is here already is not read again.
    pub(super) fn complete_from(&mut self, source: &(impl Source + ?Sized)) -> Result<(), ZoneError> {
        let mut wanted = VecDeque::from_iter(self.read_zone(source, "", "")?);
        let mut seen = BTreeSet::from([self.starting_name().to_lowercase()]);
        while let Some(name) = wanted.pop_front().filter(|_| seen.len() <= MAX_ZONES) {
            if seen.insert(name.clone())
                && let Some(place) = source.find_zone(&name)
            {
                wanted.extend(self.read_zone(source, &place, &name)?);
            }
        }
        Ok(())
    }

    /// Returns the names of the zones that its doors lead to.
    fn read_zone(
        &mut self,
        source: &(impl Source + ?Sized),
        place: &str,
        folder: &str,
    ) -> Result<Vec<String>, ZoneError> {
        let [map, tuning] = [MAP_FILE, TUNING_FILE].map(|name| path_in(folder, name));
        for (name, path) in [(MAP_FILE, &map), (TUNING_FILE, &tuning)] {
            let cure = "a zone is a folder with map.tmx and tuning.toml, such as `threat export` writes";
            let unreadable = |error| ZoneError::new(path, format!("cannot be read: {error}; {cure}"));
            if self.text(path).is_err() {
                self.insert(path, source.read(&path_in(place, name)).map_err(unreadable)?)?;
            }
        }
        let in_folder = |error: ZoneError| error.in_folder(folder);
        let scan::Scan { templates, mut links, .. } = scan::scan(MAP_FILE, self.text(&map)?).map_err(in_folder)?;
        let read = |name: &str| source.read(&path_in(if Path::new(name).is_absolute() { "" } else { place }, name));
        for (name, (line, user)) in templates {
            let unreadable = |error| ZoneError {
                line: Some(line),
                ..ZoneError::new(&map, format!("its template {name} cannot be read: {error}")).about(user)
            };
            let path = path_in(folder, &name);
            self.insert(&path, read(&name).map_err(unreadable)?)?;
            links.extend(scan::scan(&name, self.text(&path)?).map_err(in_folder)?.links);
        }
        self.add_references(folder, |name| match read(name) {
            Err(error) if error.kind() == io::ErrorKind::FileTooLarge => {
                Err(ZoneError::new(&path_in(folder, name), error))
            }
            found => Ok(found.ok()),
        })?;
        Ok(links)
    }
}

/// That of the outermost map. Among several side by side, it is the one with the wanted name or the usual one.
fn starting_folder<'a>(files: &'a [(String, Vec<u8>)], wanted: &str) -> Result<&'a str, ZoneError> {
    let maps = files.iter().map(|(path, _)| path).filter(|path| file_name(path) == MAP_FILE);
    let mut folders: Vec<&str> = maps.filter_map(|map| map.strip_suffix(MAP_FILE)).collect();
    let depth = |folder: &&str| folder.matches('/').count();
    let outermost = folders.iter().map(depth).min();
    folders.retain(|folder| Some(depth(folder)) == outermost);
    let text = |start: &str, file| String::from_utf8(Zip { files, start }.read(file).ok()?).ok();
    let folder_name = |start: &str| file_name(start.trim_end_matches('/')).to_lowercase();
    let links = folders.iter().filter_map(|start| scan::scan(MAP_FILE, &text(start, MAP_FILE)?).ok());
    let links: Vec<String> = links.flat_map(|scan| scan.links).collect();
    // One that gives no name has its folder's if a door leads there, and otherwise the usual one.
    let name = |start: &str| {
        let own = text(start, TUNING_FILE).and_then(|text| tuning::name_in(&text));
        own.or_else(|| Some(folder_name(start)).filter(|name| links.contains(name)))
            .unwrap_or(tuning::USUAL_NAME.into())
    };
    let called =
        |wanted: &str| Vec::from_iter(folders.iter().copied().filter(|start| name(start).eq_ignore_ascii_case(wanted)));
    match (&folders[..], &called(wanted)[..], &called(tuning::USUAL_NAME)[..]) {
        ([], ..) => Ok(""),
        ([one], ..) | (_, [one], _) | (_, [], [one]) => Ok(one),
        _ => Err(ZoneError::new(
            "",
            format!(
                "it holds more than one zone that could be the starting one ({}); zip only that, with any linked zones \
                 inside its folder",
                folders.join(", ")
            ),
        )),
    }
}

/// Where a file of the set is, given the starting zone's folder.
pub fn path_on_disk(start: &Path, path: &str) -> PathBuf {
    let linked = path.split_once('/').and_then(|(folder, name)| Some((start.find_zone(folder)?, name)));
    match linked {
        _ if path.is_empty() => start.into(),
        Some((place, name)) if !start.has(path) => start.join(place).join(name),
        _ => start.join(path),
    }
}

/// The zones inside the starting zone's folder that no door leads to.
pub fn unlinked_folders(start: &Path, files: &ZoneFiles) -> Vec<PathBuf> {
    let zones = start.folders_in(".").into_iter().filter(|folder| start.has(&path_in(folder, MAP_FILE)));
    let is_unlinked = |folder: &String| files.folders().all(|linked| linked != folder.to_lowercase());
    zones.filter(is_unlinked).map(|folder| start.join(folder)).collect()
}

impl ZoneError {
    /// Names the file by its path on disk.
    pub fn within(self, start: &Path) -> Self {
        Self { file: path_on_disk(start, &self.file).display().to_string(), ..self }
    }
}
