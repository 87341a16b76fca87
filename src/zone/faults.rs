//! Finds all of a zone's errors, by leaving out what each is about and reading the zone again.

use super::map::scan::span_of;
use super::{MAP_FILE, TUNING_FILE, ZoneError, ZoneFiles, ZoneSet};
use std::ops::Range;
use std::path::Path;

const MOST_ERRORS: usize = 500;

/// In the order found. An error that may only follow from leaving something out is not among them.
pub fn all_errors(folder: &Path) -> Vec<ZoneError> {
    let (mut files, mut errors, mut left_out) = (ZoneFiles::empty(), Vec::new(), LeftOut::default());
    for _ in 0..MOST_ERRORS {
        let Err(error) = files.complete_from(folder).and_then(|()| ZoneSet::load(files.clone())) else { break };
        let follows = left_out.explains(&error);
        // Past a limit on the sum of many objects, leaving one out only moves the error to the next.
        let text = files.text(&error.file).ok().filter(|_| !error.cause.contains(" so far "));
        let without = text.and_then(|text| left_out.leave_out(text, &error));
        let (file, subject) =
            (error.file.clone(), error.subject.clone().filter(|subject| !left_out.has_renumbered(subject)));
        errors.extend((!follows).then_some(ZoneError { subject, ..error }));
        if without.is_none_or(|text| files.insert(&file, text.into()).is_err()) {
            break;
        }
    }
    errors
}

#[derive(Default)]
struct LeftOut {
    /// Keys, roles and items.
    names: Vec<String>,
    /// The lists that have lost a row.
    lists: Vec<String>,
    has_room: bool,
    has_start: bool,
}

impl LeftOut {
    fn explains(&self, ZoneError { cause, subject, .. }: &ZoneError) -> bool {
        let says = |parts: &[&str]| parts.iter().any(|part| cause.contains(part));
        let is_missed = |name: &String| {
            ["missing key `", "no role `", "no item `"].iter().any(|start| cause.contains(&format!("{start}{name}`")))
        };
        self.names.iter().any(|name| is_missed(name) || cause.starts_with(&format!("`{name}` is not a known")))
            || (self.has_room && says(&["this door touches", "outside every room", "there is no room"]))
            || (self.has_start && says(&["there is no start"]))
            || (says(&["weight above 0"]) && self.names.iter().any(|name| name == "roles"))
            || (says(&["must start at"]) && subject.as_ref().is_some_and(|subject| self.has_renumbered(subject)))
    }

    fn has_renumbered(&self, subject: &str) -> bool {
        self.lists.iter().any(|list| subject.starts_with(list))
    }

    /// The text with spaces in place of what the error is about, so that every other line keeps its number.
    fn leave_out(&mut self, text: &str, error: &ZoneError) -> Option<String> {
        let span = if error.file.ends_with(TUNING_FILE) {
            self.setting(text, error.line?)?
        } else {
            let span =
                span_of(text, error.subject.as_ref()?, error.line?).filter(|_| error.file.ends_with(MAP_FILE))?;
            let element = text[span.clone()].to_lowercase();
            self.has_room |=
                element.contains("room\"") || element.contains("\"kind\"") || error.cause.contains("room`");
            self.has_start |= element.contains("start\"") || error.cause.contains("`start`");
            span
        };
        let blank = text[span.clone()].replace(|letter| letter != '\n', " ");
        (!text[span.clone()].trim().is_empty()).then(|| [&text[..span.start], &blank, &text[span.end..]].concat())
    }

    /// Its line or, for a heading, its whole group.
    fn setting(&mut self, text: &str, line: usize) -> Option<Range<usize>> {
        let lines = Vec::from_iter(text.split_inclusive('\n'));
        let (own, is_heading) = (lines.get(line - 1)?.trim(), |line: &str| line.trim_start().starts_with('['));
        let mut count = 1;
        if is_heading(own) {
            let name = own.trim_start_matches('[').split(']').next()?.rsplit('.').next()?.to_owned();
            (if own.starts_with("[[") { &mut self.lists } else { &mut self.names }).push(name);
            count += lines[line..].iter().take_while(|line| !is_heading(line)).count();
        } else {
            self.names.push(own.split_once('=')?.0.trim().into());
            // One line of a longer list would leave the rest unreadable.
            (own.matches('[').count() == own.matches(']').count()).then_some(())?;
        }
        let length = |lines: &[&str]| lines.iter().map(|line| line.len()).sum::<usize>();
        Some(length(&lines[..line - 1])..length(&lines[..line - 1 + count]))
    }
}
