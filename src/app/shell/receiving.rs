//! Files coming in from the player.

use super::exchange::Outcome;
use super::library::{Library, Listing};
use super::screen::{Dialog, Screen};
use super::state::Shell;
use crate::files::{GivenFile, extension};
use crate::playtest::report::Intake;
use crate::playtest::{Packed, Recording, Remarks, SavedBuild};
use crate::save::Save;
use crate::zone::TableFile;
use std::error::Error;

/// The files of one drop, by what they are.
#[derive(Default)]
struct Sorted {
    saves: Vec<GivenFile>,
    zone: Vec<GivenFile>,
    tables: Vec<GivenFile>,
    others: Vec<GivenFile>,
}

impl Shell {
    /// A save is imported, a zone's files and tables go into play, one recording is watched, and several are listed and reported on.
    pub fn receive(&mut self, files: Vec<GivenFile>) {
        if files.is_empty() {
            return;
        } else if self.sitting.is_some() {
            return self.warn("A study's page takes no files");
        } else if self.draft().is_some() {
            return self.warn("Finish your note first, or cancel it");
        }
        let mut sorted = Sorted::default();
        let opened = |file: GivenFile| if TableFile::is_workbook(&file.name) { vec![file] } else { file.unzipped() };
        for file in files.into_iter().flat_map(opened) {
            let is_recording = file.bytes.as_deref().is_ok_and(Recording::is_one);
            match extension(&file.name).as_str() {
                "json" if !is_recording => sorted.saves.push(file),
                "tmx" | "toml" | "tx" | "tsx" | "png" | "html" | "htm" if !is_recording => sorted.zone.push(file),
                "csv" | "tsv" | "md" | "markdown" | "txt" if !is_recording => sorted.tables.push(file),
                _ if TableFile::is_workbook(&file.name) => sorted.tables.push(file),
                _ => sorted.others.push(file),
            }
        }
        // Beside a tuning, tables and the like are its owner's working papers. Beside recordings they are strays.
        if sorted.zone.iter().any(|file| extension(&file.name) == "toml") {
            sorted.tables.clear();
            sorted.others.retain(|file| file.bytes.as_deref().is_ok_and(Recording::is_one));
        } else if !sorted.others.is_empty() {
            sorted.others.append(&mut sorted.tables);
        }
        let outcomes =
            [self.receive_saves(sorted.saves), self.receive_zone(sorted.zone), self.receive_tables(&sorted.tables)];
        let (mut intake, mut listings) = (Intake::default(), Vec::new());
        let (mut first, mut listed) = (None, Vec::<(_, usize)>::new());
        let mut remarks = Packed::each(sorted.others, |recording, packed| {
            // A lone recording is only watched, and need not wait for a report's heat map.
            match listings.len() {
                0 => first = Some(packed.clone()),
                _ => {
                    if let Some((Ok(first), file)) = first.take().map(|first| (first.open(), first.file_number)) {
                        intake.add(&first, file);
                    }
                    intake.add(&recording, packed.file_number);
                }
            }
            // One that was downloaded twice is listed once, at its fullest.
            let (header, length) = (&recording.header, recording.entries.len());
            let identity = header.made.departure.is_some().then(|| (header.made.clone(), header.date.clone()));
            let listing = Listing::of_packed(recording, packed);
            match listed.iter().position(|(known, _)| identity.is_some() && *known == identity) {
                Some(index) if listed[index].1 < length => (listings[index], listed[index].1) = (listing, length),
                Some(_) => {}
                None => {
                    listings.push(listing);
                    listed.push((identity, length));
                }
            }
        });
        if listings.len() > 1 {
            self.offer_report(intake, &mut remarks);
        }
        self.show_recordings(listings, &remarks);
        for error in outcomes.into_iter().filter_map(Result::err) {
            self.warn(error);
        }
    }

    fn receive_saves(&mut self, mut files: Vec<GivenFile>) -> Outcome {
        let Some(GivenFile { name, bytes }) = files.pop() else { return Ok(()) };
        if !files.is_empty() {
            return Err(format!("There are {} saves here. Drop only the one to play.", files.len() + 1).into());
        }
        let about = |error: &dyn Error| format!("{name}: {error}");
        let bytes = bytes.map_err(|error| about(&error))?;
        let (save, text) = (Save::decode(&bytes).map_err(|error| about(&error))?, String::from_utf8(bytes)?);
        self.save();
        if self.has_unsaved_progress() {
            self.ask(Dialog::ImportOverUnsaved(text));
        } else {
            self.import(&text, save);
        }
        Ok(())
    }

    fn receive_tables(&mut self, files: &[GivenFile]) -> Outcome {
        let mut tables = Vec::new();
        for GivenFile { name, bytes } in files {
            tables.push(TableFile { name, bytes: bytes.as_ref().map_err(|error| format!("{name}: {error}"))? });
        }
        if tables.is_empty() { Ok(()) } else { self.put_in_tables(&tables) }
    }

    /// A page gives a whole set of zones, which the other files then change. Several pages make a study.
    fn receive_zone(&mut self, files: Vec<GivenFile>) -> Outcome {
        let (mut pages, mut parts) = (Vec::new(), Vec::new());
        for GivenFile { name, bytes } in files {
            let bytes = bytes.map_err(|error| format!("{name}: {error}"))?;
            (if extension(&name).starts_with("htm") { &mut pages } else { &mut parts }).push((name, bytes));
        }
        let build = |(name, page): &(String, Vec<u8>)| {
            let build = SavedBuild::from_page(&String::from_utf8_lossy(page));
            build.map(|build| build.unwrap_or_else(SavedBuild::built_in)).map_err(|error| format!("{name}: {error}"))
        };
        let (sim, builds) = (self.game.sim(), pages.iter().map(build).collect::<Result<Vec<_>, _>>()?);
        let zones = match &builds[..] {
            [] if parts.is_empty() => return Ok(()),
            [] => sim.zones().files.with_dropped(&parts, &sim.zone().folder)?,
            [build] => build.zone.with_dropped(&parts, "")?,
            _ if parts.is_empty() => {
                self.show(Screen::NewStudy(builds));
                return Ok(());
            }
            _ => return Err("Drop the builds by themselves to make a study, or one of them with these files.".into()),
        };
        Ok(self.rezone(zones)?)
    }

    pub(super) fn show_recordings(&mut self, mut listings: Vec<Listing>, remarks: &Remarks) {
        let mut notes = Vec::from_iter(remarks.all().cloned());
        if !listings.is_empty() {
            let is_earlier = |screen: &Screen| matches!(screen, Screen::Replay(_) | Screen::Library(_));
            if let Some(earlier) = self.screens().iter().position(is_earlier) {
                self.close_all_but(earlier);
            }
            if self.screen().is_none() {
                self.show(Screen::Pause);
            }
        }
        if listings.len() > 1 {
            self.show(Screen::Library(Library::of_files(listings)));
        } else if let Some(held) = listings.pop().and_then(|listing| listing.recording) {
            let watched = held.open().map_err(Into::into).and_then(|recording| self.watch(recording));
            notes.extend(watched.err().map(|error| error.to_string()));
        }
        notes.into_iter().for_each(|note| self.warn(note));
    }
}
