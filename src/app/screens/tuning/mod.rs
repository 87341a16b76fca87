//! Live tuning: a panel beside the game, with a page for each way to reach a value.

mod schedule;
mod steps;
mod tools;
mod values;

use crate::app::shell::{Intent, Shell};
use crate::app::ui::theme::*;
use crate::app::ui::{Placement, TextField, Ui};
use tools::Tools;
use values::{Picked, Values};

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Tools,
    Find,
    Schedule,
    Changed,
}

/// It remembers its place between openings.
#[derive(Default)]
pub struct TuningPanel {
    values: Option<Values>,
    page: Page,
    tools: Tools,
    query: String,
    /// The group that is open over the page, such as `director` or `roles.slow`.
    group: Option<String>,
    typing: Option<Typing>,
    /// The path of the value that last had the focus, and its comment.
    comment: (String, String),
}

struct Typing {
    path: String,
    text: String,
    /// To go back to.
    focus: usize,
    is_done: bool,
}

impl TuningPanel {
    pub const WIDTH: f32 = 380.0;

    pub fn is_typing(&self) -> bool {
        self.typing.is_some() || (self.page == Page::Find && self.group.is_none())
    }

    pub(super) fn draw(&mut self, ui: &mut Ui, shell: &Shell, keeps_running: bool) -> Option<Intent> {
        let values = self.values.take().filter(|values| values.is_of(shell)).unwrap_or_else(|| Values::of(shell));
        let sim = shell.sim();
        let title =
            if sim.zones().has_links() { format!("Tuning: {}", sim.zone().title) } else { "Live tuning".into() };
        // Only now, since the page for typing has fewer widgets.
        if let Some(typing) = self.typing.take_if(|typing| typing.is_done) {
            ui.set_focus(typing.focus);
        }
        let picked = ui.panel(&title, Self::WIDTH, Placement::Side, |ui| match self.typing.take() {
            Some(typing) => Picked { intent: self.type_value(ui, &values, typing), ..Picked::default() },
            None => self.browse(ui, shell, &values, keeps_running),
        });
        if let Some(path) = picked.pressed.as_ref().or(picked.focused.as_ref()) {
            self.explain(ui, &values, path);
        }
        if let Some(setting) = values.settings.iter().find(|setting| Some(&setting.path) == picked.pressed.as_ref()) {
            self.typing = Some(Typing {
                path: setting.path.clone(),
                text: setting.value.to_string(),
                focus: ui.focus(),
                is_done: false,
            });
            ui.set_focus(0);
        }
        self.values = Some(values);
        picked.intent
    }

    /// Shows a value's comment beside the panel, if there is room there.
    fn explain(&mut self, ui: &mut Ui, values: &Values, path: &str) {
        if self.comment.0 != path {
            self.comment = (path.into(), values.comment(path));
        }
        let room = ui.size.x - 2.0 * Self::WIDTH;
        if room > 180.0 && !self.comment.1.is_empty() {
            ui.bubble(&self.comment.1, room, ui.size.y - 10.0, INK, 1.0);
        }
    }

    fn type_value(&mut self, ui: &mut Ui, values: &Values, mut typing: Typing) -> Option<Intent> {
        let outcome = values.edit(ui, &typing.path, &self.comment.1, &mut typing.text);
        self.typing = Some(Typing { is_done: outcome.is_some(), ..typing });
        outcome.flatten()
    }

    fn browse(&mut self, ui: &mut Ui, shell: &Shell, values: &Values, keeps_running: bool) -> Picked {
        let changed =
            if values.changes.is_empty() { "Changed".into() } else { format!("Changed {}", values.changes.len()) };
        let (pages, mut chosen) = (
            [("Tools", Page::Tools), ("Find", Page::Find), ("Schedule", Page::Schedule), (&changed, Page::Changed)],
            Some(self.page),
        );
        ui.pick(&pages, &mut chosen);
        if chosen != Some(self.page) {
            (self.page, self.group) = (chosen.unwrap_or(self.page), None);
            if self.page == Page::Find {
                ui.set_focus(pages.len());
            }
        }
        let (was_in_group, mut picked) = (self.group.is_some(), Picked::default());
        match (self.group.clone(), self.page) {
            (Some(group), _) => picked = self.show_group(ui, values, &group),
            (None, Page::Tools) => picked.intent = self.tools.draw(ui, shell, &values.settings, keeps_running),
            (None, Page::Find) => picked = self.find(ui, values),
            (None, Page::Schedule) => {
                let row = schedule::draw(ui, shell.sim().tuning(), shell.sim().state().threat());
                self.group = row.map(|row| format!("schedule.{row}"));
            }
            (None, Page::Changed) => picked.intent = values.list_changes(ui),
        }
        if self.group.is_some() != was_in_group {
            ui.set_focus(pages.len());
        }
        let last = ui.choose(&[("Restart trial", Intent::RestartTrial), ("Close", Intent::Close)]);
        picked.intent = picked.intent.or(last).or(ui.wants_back().then_some(Intent::Close));
        picked
    }

    fn find(&mut self, ui: &mut Ui, values: &Values) -> Picked {
        let field = TextField { prompt: "Type a name, such as slow hp", lines: 1, longest: 60, is_selected: true };
        if ui.text_field(field, &mut self.query) {
            ui.focus_next();
        }
        if !self.query.trim().is_empty() {
            return values.list_found(ui, &self.query);
        }
        self.group = values.list_groups(ui);
        Picked::default()
    }

    fn show_group(&mut self, ui: &mut Ui, values: &Values, group: &str) -> Picked {
        if ui.button(&format!("‹ {group}")) {
            self.group = None;
        }
        let rush = group.strip_prefix("rushes.").and_then(|index| index.parse().ok());
        let sent = rush.filter(|_| ui.button("Send this rush now")).map(Intent::SendRush);
        let picked = values.list_group(ui, group);
        ui.paragraph("Press a value to type it, read its comment or put it back.", SMALL);
        Picked { intent: picked.intent.or(sent), ..picked }
    }
}
