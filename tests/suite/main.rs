//! All but the long visits, as one program, so that what the tests share is compiled once.

#[macro_use]
#[path = "../support/mod.rs"]
mod support;

mod files;
mod harness;
mod imports;
mod playtest;
mod rules;
mod shell;
