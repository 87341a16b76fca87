//! Brief messages, and the card that a chest opens on.

use super::pack::numbers;
use crate::app::render::sprites::{self, Sprite};
use crate::app::render::{Style, Tint};
use crate::app::shell::lost_and_found;
use crate::app::ui::theme::*;
use crate::app::ui::{Ui, rect};
use crate::geometry::{Bounds, Vec2, due_text, vec2};
use crate::sim::{Barrier, Event, Rarity, Refusal, Sim};
use crate::zone::{Door, Name};

const MOST_SHOWN: usize = 3;
const TEXT: Style = Style::new(15.0, INK).bold();

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Info,
    Warning,
    /// A chest has landed, or given an item. Only the newest is shown.
    Reward,
}

impl Kind {
    fn color(self) -> Tint {
        match self {
            Self::Info => INK,
            Self::Warning => RED.mixed(INK, 0.3),
            Self::Reward => AMBER,
        }
    }
}

struct Notice {
    text: String,
    detail: String,
    icon: Option<Sprite>,
    kind: Kind,
    age: f32,
    life: f32,
}

#[derive(Default)]
pub struct Notices {
    shown: Vec<Notice>,
}

impl Notices {
    pub fn say(&mut self, text: impl ToString) {
        self.add(text.to_string(), String::new(), None, Kind::Info);
    }

    pub fn warn(&mut self, text: impl ToString) {
        self.add(text.to_string(), String::new(), None, Kind::Warning);
    }

    fn add(&mut self, text: String, detail: String, icon: Option<Sprite>, kind: Kind) {
        self.shown.retain(|notice| notice.text != text);
        self.shown.drain(..self.shown.len().saturating_sub(MOST_SHOWN - 1));
        let life = (1.8 + (text.len() + detail.len()) as f32 / 22.0).min(14.0);
        self.shown.push(Notice { text, detail, icon, kind, age: 0.0, life });
    }

    #[cfg(target_arch = "wasm32")]
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.shown.iter().map(|notice| notice.text.as_str())
    }

    pub fn observe(&mut self, event: &Event, sim: &Sim) {
        match event {
            Event::ChestPlaced { .. } => {
                let chest = match sim.loot().chests.last().map(|chest| sim.shown_grade(chest)) {
                    Some(Rarity::Rare) => "A rare chest",
                    Some(Rarity::ExtraRare) => "An extra rare chest",
                    _ => "A chest",
                };
                self.add(format!("{chest} has landed"), String::new(), None, Kind::Reward);
            }
            Event::ChestOpened { item, taken: true, .. } | Event::PickedUp(item) => self.card(item, sim),
            Event::Used(item) => self.say(format!("{} used", sim.tuning().item_name(item))),
            Event::Refused(refusal) => self.warn(refusal),
            Event::DoorDue(door) => self.say(format!("{} can now be opened", sim.zone().map.doors[*door].name)),
            Event::DoorStuck(door) => self.warn(why_stuck(sim, &sim.zone().map.doors[*door])),
            _ => {}
        }
    }

    fn card(&mut self, name: &Name, sim: &Sim) {
        let tuning = sim.tuning();
        let detail = tuning
            .items
            .get(name)
            .map(|item| Some(numbers(item)).filter(|text| !text.is_empty()).unwrap_or(item.about.clone()));
        self.shown.retain(|notice| notice.kind != Kind::Reward);
        self.add(
            tuning.item_name(name).into(),
            detail.unwrap_or_default(),
            Some(sprites::item(name, tuning)),
            Kind::Reward,
        );
    }

    pub fn clear(&mut self) {
        self.shown.clear();
    }

    /// They hang from the top of this area. In play they keep to the side of a wide window, clear of the astronaut.
    pub fn draw(&mut self, ui: &mut Ui, seconds: f32, mut area: Bounds, is_in_play: bool) {
        if is_in_play && area.size().x > 1200.0 {
            area = Bounds { min: vec2(area.max.x - 440.0, 64.0), max: area.max - vec2(30.0, 0.0) };
        } else if is_in_play && ui.size.x > ui.size.y {
            area.min.x = area.min.x.max(ui.size.x / 2.0 + 30.0);
        }
        let mut top = area.min.y;
        self.shown.iter_mut().for_each(|notice| notice.age += seconds);
        self.shown.retain(|notice| notice.age < notice.life);
        for notice in &self.shown {
            let indent = if notice.icon.is_some() { 52.0 } else { 0.0 };
            let room = (area.size().x - 50.0).min(620.0) - indent;
            let (title, detail) = (TEXT.wrap(&notice.text, room), SMALL.wrap(&notice.detail, room));
            let width = title
                .iter()
                .map(|line| TEXT.width(line))
                .chain(detail.iter().map(|line| SMALL.width(line)))
                .fold(0.0, f32::max);
            let (title_height, detail_height) =
                (title.len() as f32 * TEXT.line_height(), detail.len() as f32 * SMALL.line_height());
            let height = (title_height + detail_height).max(indent - 8.0) + 10.0;
            let slide = 14.0 * (1.0 - 8.0 * notice.age).max(0.0);
            let card =
                rect(area.center().x - (width + indent) / 2.0 - 12.0, top - slide, width + indent + 24.0, height);
            let opacity = (4.0 * (notice.life - notice.age)).min(1.0);
            ui.batch.rounded(card, ROUNDING, NIGHT.faded(0.82 * opacity));
            if let Some(icon) = notice.icon {
                let center = vec2(card.min.x + 33.0, card.center().y);
                ui.batch.square(sprites::GLOW, center, 90.0, AMBER.glowing(0.45 * opacity));
                ui.batch.stretched(
                    icon,
                    Bounds::around(center, Vec2::splat(46.0 + 3.0 * slide)),
                    Tint::WHITE.faded(opacity),
                );
            }
            let text = rect(
                card.min.x + 12.0 + indent,
                card.center().y - (title_height + detail_height) / 2.0,
                width + 1.0,
                0.0,
            );
            ui.lines(&title, text, TEXT.tinted(notice.kind.color().faded(opacity)));
            ui.lines(
                &detail,
                rect(text.min.x, text.min.y + title_height, width + 1.0, 0.0),
                SMALL.tinted(INK.faded(opacity)),
            );
            top += height + 5.0;
        }
    }
}

fn why_stuck(sim: &Sim, door: &Door) -> String {
    match (sim.barrier(door), &door.key) {
        (Some(Barrier::Unbuilt), _) => format!("{}: this way leads to later zones, which are not built yet", door.name),
        (Some(Barrier::NotBefore(time)), _) => format!("{} opens at Threat {}", door.name, due_text(time)),
        (Some(Barrier::Guarded), _) => Refusal::Guarded.to_string(),
        (Some(Barrier::Locked), Some(key)) => {
            let place = lost_and_found(sim, key).map_or(String::new(), |place| format!(". {place}"));
            format!("Locked. It needs the {}{place}", sim.tuning().item_name(key))
        }
        (Some(Barrier::Locked), None) => "Locked".into(),
        (None, _) => "The doorway is not clear".into(),
    }
}
