//! Files that people bring and take: read up to a limit, and in or out of a zip.

use std::io::{self, Cursor, Read, Write};
use std::path::Path;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

pub const MAX_FILE_BYTES: usize = 64 << 20;
const MAX_ZIPPED_FILES: usize = 1000;

/// A file that someone dropped, chose or named, or that was in a zip that they did.
pub struct GivenFile {
    pub name: String,
    pub bytes: io::Result<Vec<u8>>,
}

impl GivenFile {
    pub fn read(path: &Path) -> Self {
        Self { name: path.display().to_string(), bytes: std::fs::File::open(path).and_then(read_limited) }
    }

    /// What is in it if it is a zip, and otherwise itself.
    pub fn unzipped(self) -> Vec<Self> {
        match self.bytes.as_deref().ok().filter(|bytes| is_zip(bytes)).map(unzip) {
            None => vec![self],
            Some(Err(error)) => vec![Self { bytes: Err(error), ..self }],
            Some(Ok(files)) => {
                let inside = |(name, bytes)| Self { name: format!("{}/{name}", self.name), bytes: Ok(bytes) };
                files.into_iter().map(inside).collect()
            }
        }
    }
}

/// The last part of a path, whichever system wrote it.
pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// The path that `relative` names from the folder that `file` is in, with no needless `.` or `..`.
pub fn beside(file: &str, relative: &str) -> String {
    if is_absolute(relative) {
        return relative.into();
    }
    let mut parts = Vec::from_iter(file.split('/'));
    parts.pop();
    for part in relative.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|&last| last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// On any system.
pub fn is_absolute(path: &str) -> bool {
    path.contains(':') || path.starts_with(['/', '\\'])
}

/// In lower case.
pub fn extension(path: &str) -> String {
    path.rsplit('.').next().unwrap_or("").to_lowercase()
}

/// Reads to the end, but refuses more than `MAX_FILE_BYTES`.
pub fn read_limited(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    append_limited(source, &mut bytes).map(|()| bytes)
}

/// As `read_limited`, for all that `bytes` then holds. After an error it keeps what was read.
pub fn append_limited(source: impl Read, bytes: &mut Vec<u8>) -> io::Result<()> {
    source.take((MAX_FILE_BYTES + 1).saturating_sub(bytes.len()) as u64).read_to_end(bytes)?;
    if bytes.len() > MAX_FILE_BYTES { Err(too_large()) } else { Ok(()) }
}

fn too_large() -> io::Error {
    io::Error::new(io::ErrorKind::FileTooLarge, "it is larger than the limit of 64 MB")
}

pub fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

/// Each file with its path, less what a desktop adds for its own use.
pub fn unzip(bytes: &[u8]) -> io::Result<Vec<(String, Vec<u8>)>> {
    let unreadable = |error| io::Error::other(format!("the zip cannot be opened ({error}); unzip it, or zip it again"));
    let (mut zip, mut files, mut total) = (ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?, Vec::new(), 0);
    if zip.len() > MAX_ZIPPED_FILES {
        return Err(io::Error::other(format!("the zip holds more than the limit of {MAX_ZIPPED_FILES} files")));
    }
    for index in 0..zip.len() {
        let file = zip.by_index(index).map_err(unreadable)?;
        let path = file.name().replace('\\', "/");
        let name = file_name(&path);
        if !(name.is_empty() || name.starts_with('.') || matches!(name, "Thumbs.db" | "desktop.ini")) {
            let bytes = read_limited(file)?;
            total += bytes.len();
            if total > MAX_FILE_BYTES {
                return Err(too_large());
            }
            files.push((path, bytes));
        }
    }
    if files.is_empty() { Err(io::Error::other("the zip is empty")) } else { Ok(files) }
}

pub fn zip(files: &[(String, Vec<u8>)]) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, SimpleFileOptions::default().compression_method(CompressionMethod::Deflated))?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
