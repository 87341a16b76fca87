//! Threat: a top-down survivors game. Imports point one way:
//! `geometry, files, version ← zone ← nav ← sim ← save ← playtest ← app, cli`, with `platform` a leaf for the last two.

pub mod app;
#[cfg(not(target_arch = "wasm32"))]
pub mod cli;
pub mod files;
pub mod geometry;
pub mod nav;
pub mod platform;
pub mod playtest;
pub mod save;
pub mod sim;
pub mod version;
pub mod zone;

/// The version and commit, as in `0.1.0 (1a2b3c4)`.
pub const BUILD: &str = env!("THREAT_BUILD");

/// The notices of the libraries and the typeface that a build bundles.
#[cfg(not(target_arch = "wasm32"))]
pub const LICENCES: &str = include_str!("../docs/licences.txt");
