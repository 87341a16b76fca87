//! The label and zone that "Save as a new build" puts into a copy of the page.

use crate::version;
use crate::zone::{ZoneFiles, renames_since};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::de::IgnoredAny;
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

    /// That of a page that has the embedded zones.
    pub fn built_in() -> Self {
        Self { label: "built in".into(), zone: ZoneFiles::built_in() }
    }

    /// A copy of the page, with a build's or a study's text in it.
    pub fn page_with(page: &str, script_text: &str) -> Result<String, String> {
        // The first release's page cannot read what this version stores, and does not say which it can.
        if !page.contains(&format!(r#"<meta name="threat-format" content="{}""#, version::VERSION)) {
            return Err("this page is of another version of Threat; use one of this version".into());
        }
        let (head, rest) = page.split_once(ELEMENT).ok_or("this is not a Threat page")?;
        let end = rest.find("</script>").ok_or("this page is cut short")?;
        Ok([head, ELEMENT, script_text, &rest[end..]].concat())
    }

    pub fn script_text_in(page: &str) -> Option<&str> {
        Some(page.split_once(ELEMENT)?.1.split_once("</script>")?.0)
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
        let text = Self::script_text_in(page).ok_or("this is neither a Threat recording nor a Threat page")?;
        if serde_json::from_str::<BTreeMap<String, IgnoredAny>>(text).is_ok_and(|fields| fields.contains_key("study")) {
            return Err(
                "this page is a study, which keeps its variants hidden; use the builds that it was made from".into()
            );
        }
        Self::from_script_text(text)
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
