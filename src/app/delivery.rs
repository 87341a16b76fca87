//! Hands files to the player: as downloads in a page, and in the current folder natively. Each says where they went.

use crate::platform::{self, IS_WEB};

pub fn file(name: &str, bytes: &[u8]) -> Result<String, String> {
    let place = platform::offer_file(name, bytes).map_err(|error| format!("{name} could not be written: {error}"))?;
    Ok(format!("{} {place}", if IS_WEB { "Downloading" } else { "Wrote" }))
}

/// A browser may allow only one download for a click, so there they go as one zip.
pub fn files(zip_name: &str, files: &[(String, Vec<u8>)]) -> Result<String, String> {
    if IS_WEB && files.len() > 1 {
        return file(zip_name, &crate::files::zip(files).map_err(|error| error.to_string())?);
    }
    let places: Result<Vec<String>, String> = files.iter().map(|(name, bytes)| file(name, bytes)).collect();
    Ok(places?.join("\n"))
}

pub fn page(name: &str, script_text: &str) -> Result<String, String> {
    file(name, &platform::page_with(script_text).map_err(|error| error.to_string())?)
}
