//! The label and zone that "Save as a new build" puts into a copy of the page.

use crate::version;
use crate::zone::{ZoneFiles, renames_since};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The element of `web/page.html` that holds them, as JSON.
const ELEMENT: &str = r#"<script id="saved-build" type="application/json">"#;

#[derive(Clone, Debug, PartialEq)]
pub struct SavedBuild {
    pub label: String,
    pub zone: ZoneFiles,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    label: String,
    zone: ZoneFiles,
    /// In base64.
    #[serde(default)]
    pictures: BTreeMap<String, String>,
}

impl SavedBuild {
    pub const LONGEST_LABEL: usize = 40;

    /// A copy of the page, with this build in it.
    pub fn in_page(&self, page: &str) -> Result<String, String> {
        // The first release's page cannot read what this version stores, and does not say which it can.
        if !page.contains(&format!(r#"<meta name="threat-format" content="{}">"#, version::VERSION)) {
            return Err("this page is of another version of Threat; use one of this version".into());
        }
        let (head, rest) = page.split_once(ELEMENT).ok_or("this is not a Threat page")?;
        let end = rest.find("</script>").ok_or("this page is cut short")?;
        Ok([head, ELEMENT, &self.to_script_text(), &rest[end..]].concat())
    }

    /// JSON with no `<`, so that nothing in a label or a comment can end the element that it sits in.
    pub fn to_script_text(&self) -> String {
        let pictures = self.zone.pictures.iter().map(|(path, picture)| (path.clone(), STANDARD.encode(&picture.bytes)));
        let stored = Stored { label: self.label.clone(), zone: self.zone.clone(), pictures: pictures.collect() };
        serde_json::to_string(&version::stamped(&stored)).expect("files are plain text").replace('<', "\\u003c")
    }

    /// `None` for a page that has the embedded zone.
    pub fn from_script_text(text: &str) -> Result<Option<Self>, String> {
        let version = version::of(text.as_bytes()).map_err(|newer| newer.to_string())?;
        let damaged = |error: &dyn ToString| format!("the zone saved in this build is damaged: {}", error.to_string());
        let stored: Option<Stored> = serde_json::from_slice(text.as_bytes()).map_err(|error| damaged(&error))?;
        let Some(Stored { label, mut zone, pictures }) = stored else { return Ok(None) };
        renames_since(version).for_each(|rename| zone.rename(rename));
        for (path, letters) in pictures {
            zone.insert(&path, STANDARD.decode(letters).map_err(|error| damaged(&error))?)
                .map_err(|error| damaged(&error))?;
        }
        Ok(Some(Self { label, zone }))
    }

    pub fn from_page(page: &str) -> Result<Option<Self>, String> {
        let text = page.split_once(ELEMENT).and_then(|(_, rest)| rest.split_once("</script>"));
        Self::from_script_text(text.ok_or("this is neither a Threat recording nor a Threat page")?.0)
    }

    /// Starts the names of this label's save and recordings. Any label gives a safe file name.
    pub fn storage_prefix(label: &str) -> String {
        if label.is_empty() {
            String::new()
        } else {
            format!("build{:08x}-", xxhash_rust::xxh3::xxh3_64(label.as_bytes()) as u32)
        }
    }
}
