use crate::files::read_limited;
use crate::save::Storage;
use std::any::Any;
use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use std::time::Instant;

const UNFINISHED: &str = ".threat-";

/// Files in one folder, which is made when it is first written to.
pub struct Folder(pub PathBuf);

/// The platform's data folder, or `THREAT_DATA_DIR`.
pub fn storage() -> super::SharedStorage {
    Arc::new(Folder(data_folder()))
}

fn data_folder() -> PathBuf {
    let chosen = std::env::var_os("THREAT_DATA_DIR").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    chosen
        .or_else(|| Some(directories::ProjectDirs::from("", "", "threat")?.data_dir().into()))
        .unwrap_or_else(|| "threat-data".into())
}

/// A reader sees the old file or the new one, even if the process is killed or the disk fills up.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A pipe or a device, such as /dev/stdout, cannot be replaced.
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        return fs::write(path, bytes);
    }
    let path = path.canonicalize().unwrap_or(std::path::absolute(path)?);
    let create = |path: &Path| File::create_new(path);
    let mut file = tempfile::Builder::new().prefix(UNFINISHED).make_in(path.parent().unwrap_or(&path), create)?;
    file.write_all(bytes)?;
    file.as_file().sync_data()?;
    file.persist(path).map(drop).map_err(|error| error.error)
}

impl Storage for Folder {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        match File::open(self.0.join(name)) {
            Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => Ok(None),
            file => read_limited(file?).map(Some),
        }
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        fs::create_dir_all(&self.0)?;
        write_atomically(&self.0.join(name), bytes)
    }

    fn append(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        File::options().append(true).open(self.0.join(name))?.write_all(bytes)
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        fs::remove_file(self.0.join(name))
    }

    fn list(&self) -> io::Result<Vec<(String, usize)>> {
        let describe =
            |entry: fs::DirEntry| Some((entry.file_name().into_string().ok()?, entry.metadata().ok()?.len() as usize));
        let mut files: Vec<_> = match fs::read_dir(&self.0) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            entries => entries?.flatten().filter_map(describe).collect(),
        };
        files.sort();
        Ok(files)
    }

    fn lock(&self) -> io::Result<Box<dyn Any>> {
        fs::create_dir_all(&self.0)?;
        let file = File::create(self.0.join(".lock"))?;
        file.lock()?;
        // A process that was killed while it wrote leaves its unfinished file.
        let is_stale = |entry: &fs::DirEntry| {
            entry
                .metadata()
                .and_then(|found| found.modified())
                .is_ok_and(|time| time.elapsed().is_ok_and(|age| age.as_secs() > 60))
        };
        let unfinished = fs::read_dir(&self.0)?
            .flatten()
            .filter(|entry| entry.file_name().to_string_lossy().starts_with(UNFINISHED));
        unfinished.filter(is_stale).for_each(|entry| drop(fs::remove_file(entry.path())));
        Ok(Box::new(file))
    }

    fn describe(&self, name: &str) -> String {
        self.0.join(name).display().to_string()
    }
}

pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}

/// Seconds on a clock that never goes back.
pub fn now() -> f64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_secs_f64()
}

/// Hands the player a file, never replacing one. Returns where it went.
pub fn offer_file(name: &str, bytes: &[u8]) -> io::Result<String> {
    let downloads = directories::UserDirs::new().and_then(|folders| folders.download_dir().map(Path::to_path_buf));
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    let write_in = |folder: &Path| {
        let numbered = (2..).map(|copy| folder.join(format!("{stem}-{copy}.{extension}")));
        let path = [folder.join(name)].into_iter().chain(numbered).find(|path| !path.exists()).unwrap_or_default();
        write_atomically(&path, bytes).map(|()| path.display().to_string())
    };
    downloads.and_then(|folder| write_in(&folder).ok()).map_or_else(|| write_in(&std::env::current_dir()?), Ok)
}

pub fn frame_start() -> f64 {
    now()
}

/// As in `2027-01-04 15:48`.
pub fn local_time() -> String {
    chrono::Local::now().format("%Y-%m-%d %H:%M").to_string()
}

pub fn licences() -> String {
    crate::LICENCES.into()
}

// What follows is the browser's. A native window has no such thing, and its screens do not offer it.

pub fn prefers_reduced_motion() -> bool {
    false
}

pub fn is_touch_screen() -> bool {
    false
}

pub fn saved_build() -> String {
    "null".into()
}

pub fn show_text_box(_: &super::TextBox, _: &mut String) -> Option<super::TextKey> {
    None
}

pub fn hide_text_box() {}

pub fn link_with(_: &[(&str, String)]) -> io::Result<String> {
    Err(io::ErrorKind::Unsupported.into())
}

pub fn page_with(_: &str) -> io::Result<Vec<u8>> {
    Err(io::ErrorKind::Unsupported.into())
}
