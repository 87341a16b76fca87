//! The list of recordings and tunings, each to open, download or delete.

use crate::app::shell::{FileTask, Intent, Library, Listing, Source};
use crate::app::ui::theme::*;
use crate::app::ui::{Placement, Ui};

pub fn draw(ui: &mut Ui, library: &Library) -> Option<Intent> {
    let title = if library.is_from_files { "Departures in these files" } else { "Kept here" };
    ui.panel(title, 560.0, Placement::Center, |ui| {
        let mut intent = ui.choose(&[("Back", Intent::Close), ("Report on these", Intent::File(FileTask::Report))]);
        for (index, listing) in library.listings.iter().enumerate() {
            ui.paragraph(&listing.title, STRONG);
            if !listing.remarks.is_empty() {
                ui.paragraph(&listing.remarks.join("\n"), SMALL);
            }
            intent = ui.choose(&choices(index, listing)).or(intent);
        }
        intent
    })
}

fn choices(index: usize, listing: &Listing) -> Vec<(&'static str, Intent)> {
    let mut choices = match listing.source {
        Source::Tuning(_) => vec![("Play it", Intent::Choose(index))],
        _ if listing.recording.is_some() => vec![("Watch", Intent::Choose(index))],
        _ => Vec::new(),
    };
    choices.push(("Download", Intent::Download(index)));
    match listing.source {
        Source::Present => {}
        Source::File => choices.push(("Leave out", Intent::Delete(index))),
        _ => choices.push(("Delete", Intent::Delete(index))),
    }
    choices
}
