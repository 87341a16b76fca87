//! A zone's values as the panel lists them: by group, by search, or only those that differ from the build's.

use super::steps::{stepped, tune};
use crate::app::shell::{Intent, Shell};
use crate::app::ui::theme::*;
use crate::app::ui::{TextField, Ui, rect};
use crate::zone::{Change, Setting, SettingValue, ZoneSet};
use std::sync::Arc;

/// Sections that hold one group of settings for each row, role or item.
const LISTS: [&str; 4] = ["schedule", "rushes", "roles", "items"];
/// More would be slow to draw, and nobody would scroll through them.
const MOST_SHOWN: usize = 60;

pub struct Values {
    zones: Arc<ZoneSet>,
    folder: String,
    pub settings: Vec<Setting>,
    pub changes: Vec<Change>,
}

/// What the player did on a page of values.
#[derive(Default)]
pub struct Picked {
    pub intent: Option<Intent>,
    /// The paths of the value that has the focus, and of one to type.
    pub focused: Option<String>,
    pub pressed: Option<String>,
}

impl Values {
    pub fn of(shell: &Shell) -> Self {
        let (zones, folder) = (shell.sim().zones().clone(), shell.sim().zone().folder.to_string());
        let settings = zones.files.all_settings(&folder).unwrap_or_default();
        let changes = zones.files.tuning_changes_from(&shell.build_zones().files, &folder).unwrap_or_default();
        Self { zones, folder, settings, changes }
    }

    pub fn is_of(&self, shell: &Shell) -> bool {
        Arc::ptr_eq(&self.zones, shell.sim().zones()) && self.folder == *shell.sim().zone().folder
    }

    pub fn comment(&self, path: &str) -> String {
        self.zones.files.comment(&self.folder, path).unwrap_or_default()
    }

    fn change(&self, setting: &Setting) -> Option<&Change> {
        self.changes.iter().find(|change| change.key == setting.key)
    }

    /// Returns the group that was pressed.
    pub fn list_groups(&self, ui: &mut Ui) -> Option<String> {
        let mut groups = Vec::from_iter(self.settings.iter().map(|setting| group_of(&setting.path)));
        groups.dedup();
        groups.sort_by_key(|group| group.contains('.'));
        let (section_of, mut pressed) =
            (|group: &&str| group.split_once('.').map(|(section, _)| section.to_owned()), None);
        for section in groups.chunk_by(|a, b| section_of(a) == section_of(b)) {
            ui.heading(&section_of(&section[0]).unwrap_or("groups".into()));
            for line in section.chunks(3) {
                let names = Vec::from_iter(line.iter().map(|group| self.short_name(group)));
                let choices = Vec::from_iter(names.iter().map(String::as_str).zip(line));
                pressed = ui.choose(&choices).map(|group| group.to_string()).or(pressed);
            }
        }
        pressed
    }

    /// A row goes by its time.
    fn short_name(&self, group: &str) -> String {
        let is_time = |setting: &&Setting| matches!(setting.path.strip_prefix(group), Some(".start" | ".at"));
        let own = || group.rsplit('.').next().unwrap_or(group).replace('_', " ");
        self.settings.iter().find(is_time).map_or_else(own, |time| time.value.to_string())
    }

    pub fn list_group(&self, ui: &mut Ui, group: &str) -> Picked {
        let members = self.settings.iter().filter(|setting| group_of(&setting.path) == group);
        self.list(ui, members, group.len() + 1)
    }

    /// Those whose path has every word of the query.
    pub fn list_found(&self, ui: &mut Ui, query: &str) -> Picked {
        let query = query.to_lowercase();
        let is_found =
            |setting: &&Setting| query.split_whitespace().all(|word| setting.path.to_lowercase().contains(word));
        let count = self.settings.iter().filter(is_found).count();
        let picked = self.list(ui, self.settings.iter().filter(is_found).take(MOST_SHOWN), 0);
        match count {
            0 => ui.paragraph("No value has those words in its name.", SMALL),
            count if count > MOST_SHOWN => {
                ui.paragraph(&format!("And {} more. Add a word.", count - MOST_SHOWN), SMALL)
            }
            _ => {}
        }
        picked
    }

    fn list<'a>(&self, ui: &mut Ui, settings: impl Iterator<Item = &'a Setting>, name_from: usize) -> Picked {
        let mut picked = Picked::default();
        for setting in settings.filter(|setting| setting.path != "zone.name") {
            let Setting { path, key, value, .. } = setting;
            let (name, has_focus) = (path[name_from..].replace('.', " "), ui.focus() == ui.widgets.len());
            if let SettingValue::Switch(is_on) = value {
                picked.intent = ui.toggle(&name, &mut is_on.clone()).then(|| tune(key, !is_on)).or(picked.intent);
            } else {
                match ui.stepper(&name, &value.to_string()).map(|step| stepped(path, value, step)) {
                    Some(Some(value)) => picked.intent = Some(tune(key, value)),
                    Some(None) => picked.pressed = Some(path.clone()),
                    None => {}
                }
            }
            if let Some(row) = ui.widgets.last().map(|widget| widget.bounds).filter(|_| self.change(setting).is_some())
            {
                ui.batch.fill(rect(row.min.x + 2.0, row.min.y + 5.0, 4.0, row.size().y - 10.0), AMBER);
            }
            picked.focused = has_focus.then(|| path.clone()).or(picked.focused);
        }
        picked
    }

    pub fn list_changes(&self, ui: &mut Ui) -> Option<Intent> {
        let mut intent = (!self.changes.is_empty() && ui.button("Put all back")).then_some(Intent::PutTuningBack);
        for change in self.changes.iter().take(MOST_SHOWN) {
            ui.paragraph(&change.to_string(), BODY);
            if let Some((label, put_back)) = put_back(change) {
                intent = ui.button(&label).then_some(put_back).or(intent);
            }
        }
        match self.changes.len() {
            0 => ui.paragraph("Every value is as the build has it.", SMALL),
            count if count > MOST_SHOWN => ui.paragraph(&format!("And {} more.", count - MOST_SHOWN), SMALL),
            _ => {}
        }
        intent
    }

    /// The page for typing one value. It returns `Some` once it is done with, and then whatever was asked for.
    pub fn edit(&self, ui: &mut Ui, path: &str, comment: &str, text: &mut String) -> Option<Option<Intent>> {
        let Some(setting) = self.settings.iter().find(|setting| setting.path == path) else { return Some(None) };
        ui.paragraph(&setting.key, STRONG);
        let is_entered = ui.text_field(TextField { prompt: "Value", lines: 1, longest: 200, is_selected: true }, text);
        let is_set = ui.choose(&[("Set", true), ("Cancel", false)]).or(is_entered.then_some(true));
        let put_back = self.change(setting).and_then(put_back).filter(|(label, _)| ui.button(label));
        ui.paragraph(comment, SMALL);
        let typed = is_set.or(ui.wants_back().then_some(false)).map(|is_set| is_set.then(|| tune(&setting.key, &text)));
        put_back.map(|(_, intent)| Some(intent)).or(typed)
    }
}

/// A value that was added or taken out has nothing to go back to, or no place to go.
fn put_back(change: &Change) -> Option<(String, Intent)> {
    let (before, _) = change.before.as_ref().zip(change.after.as_ref())?;
    Some((format!("Put back {}", before.value), tune(&change.key, before.literal())))
}

fn group_of(path: &str) -> &str {
    let mut ends = path.match_indices('.').map(|(dot, _)| dot);
    let section = &path[..ends.next().unwrap_or(path.len())];
    if LISTS.contains(&section) { &path[..ends.next().unwrap_or(path.len())] } else { section }
}
