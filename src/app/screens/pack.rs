//! The pack: equip, swap, use, drop and read about items. It shows the locker or an open chest when one is in reach.

use crate::app::render::{Tint, sprites};
use crate::app::shell::Intent;
use crate::app::ui::theme::*;
use crate::app::ui::{Placement, Ui, rect};
use crate::geometry::{Bounds, Vec2, clock_text, seconds, vec2};
use crate::sim::{Ending, GearAction, Interaction, Rack, Sim, Slot};
use crate::zone::{Item, ItemKind, Name};

const MOST_ACROSS: usize = 7;

#[derive(Clone, Copy, PartialEq)]
enum Spot {
    Carried(Slot),
    Locker(usize),
    Chest,
}

#[derive(Clone, Copy)]
enum Choice {
    Do(GearAction),
    /// Go on to choose the slot that it replaces.
    Replace,
}

#[derive(Clone, Default)]
pub struct Pack {
    /// With its widget, to which the focus returns.
    selected: Option<(Spot, usize)>,
    is_replacing: bool,
    /// Until it has been drawn once, the focus is to go to the chest's item.
    seeks_offer: bool,
    /// The same, for the first slot that the selected item can replace.
    seeks_fit: bool,
    /// The spot under the focus, found while the slots are drawn.
    focused: Option<Spot>,
    pressed: Option<(Spot, usize)>,
}

impl Pack {
    pub fn new(is_at_chest: bool) -> Self {
        Self { seeks_offer: is_at_chest, ..Self::default() }
    }

    pub(super) fn draw(&mut self, ui: &mut Ui, sim: &Sim) -> Option<Intent> {
        let (in_reach, inventory) = (sim.in_reach(), sim.inventory());
        let offer = sim.state().visit.loot.offer(&in_reach).map(|(_, item)| item);
        let has_locker = in_reach.iter().any(|(thing, _)| *thing == Interaction::Locker);
        let is_lost = sim.state().departure.ending == Some(Ending::Died);
        let item_at = |spot: Spot| match spot {
            Spot::Carried(slot) => inventory.get(slot).filter(|_| !is_lost),
            Spot::Locker(index) => sim.state().profile.locker.get(index),
            Spot::Chest => offer,
        };
        let rack = |rack: Rack| {
            (0..inventory.rack(rack).len()).map(|index| Spot::Carried(Slot(rack, index))).collect::<Vec<_>>()
        };
        let mut shelves = vec![
            vec![("Weapons", rack(Rack::Mounts)), ("Suit modules", rack(Rack::Modules))],
            vec![("Pack", rack(Rack::Pack)), ("Chest", Vec::from_iter(offer.map(|_| Spot::Chest)))],
        ];
        shelves.extend(has_locker.then(|| {
            vec![(
                "Locker: safe even if you die",
                (0..sim.state().profile.locker.len().max(1)).map(Spot::Locker).collect(),
            )]
        }));
        (self.focused, self.pressed) = (None, None);
        ui.panel(
            if has_locker { "Pack and locker" } else { "Pack" },
            if ui.is_short() { 640.0 } else { 470.0 },
            Placement::Center,
            |ui| {
                shelves.iter().for_each(|groups| self.shelf(ui, sim, groups, &item_at));
                let replacement = self.take_press(ui, sim, &item_at);
                let shown = self
                    .selected
                    .map(|(spot, _)| spot)
                    .filter(|_| !self.is_replacing)
                    .or(self.focused)
                    .and_then(item_at)
                    .or(offer);
                describe(ui, sim, shown);
                let choices = self
                    .selected
                    .filter(|_| !self.is_replacing)
                    .map_or(Vec::new(), |(spot, _)| choices(sim, spot, has_locker, offer));
                let unfitting = offer.filter(|_| inventory.free_slot(Rack::Pack).is_none());
                let [choices_row, close_row] = last_rows(ui);
                let chosen =
                    self.actions(ui, choices_row, &choices, unfitting.map(|item| sim.tuning().item_name(item)));
                let is_closed = ui.button_in(close_row, "Close", false) || (ui.wants_back() && self.selected.is_none());
                let action = replacement.map(Intent::Gear).or(chosen);
                if let Some((_, widget)) = self.selected.take_if(|_| action.is_some() || ui.wants_back()) {
                    self.is_replacing = false;
                    ui.set_focus(widget);
                }
                action.or(is_closed.then_some(Intent::Close))
            },
        )
    }

    /// Groups of slots side by side, each under its heading, running on to more rows if they must.
    fn shelf<'a>(
        &mut self,
        ui: &mut Ui,
        sim: &Sim,
        groups: &[(&str, Vec<Spot>)],
        item_at: &impl Fn(Spot) -> Option<&'a Name>,
    ) {
        const GROUP_GAP: f32 = 14.0;
        let across = (((ui.row_width() - GROUP_GAP + GAP) / (ROW + GAP)) as usize).clamp(1, MOST_ACROSS);
        let pitch = (ui.row_width() - GROUP_GAP + GAP) / across as f32;
        let pitch = if ui.is_short() { pitch.min(ROW + GAP) } else { pitch };
        if groups.len() > 1 && groups.iter().map(|(_, spots)| spots.len()).sum::<usize>() > across {
            return groups.chunks(1).for_each(|group| self.shelf(ui, sim, group, item_at));
        }
        let rows = groups.iter().map(|(_, spots)| spots.len().div_ceil(across)).max().unwrap_or(0);
        let area = ui.row(20.0 + rows as f32 * pitch - GAP);
        let mut left = area.min.x;
        for (heading, spots) in groups.iter().filter(|(_, spots)| !spots.is_empty()) {
            ui.label(&heading.to_uppercase(), rect(left, area.min.y, area.max.x - left, 14.0), HEADING);
            for (index, &spot) in spots.iter().enumerate() {
                let corner =
                    vec2(left, area.min.y + 20.0) + vec2((index % across) as f32, (index / across) as f32) * pitch;
                self.slot(ui, sim, Bounds { min: corner, max: corner + pitch - GAP }, spot, item_at(spot));
            }
            left += spots.len() as f32 * pitch + GROUP_GAP;
        }
    }

    fn slot(&mut self, ui: &mut Ui, sim: &Sim, bounds: Bounds, spot: Spot, item: Option<&Name>) {
        if spot == Spot::Chest && std::mem::take(&mut self.seeks_offer) {
            ui.focus_next();
        }
        if self.replacement(sim, spot).is_some() && std::mem::take(&mut self.seeks_fit) {
            ui.focus_next();
        }
        let response = ui.widget(bounds, item.map_or("Empty", |item| sim.tuning().item_name(item)), false);
        let fill = match item {
            _ if self.selected.is_some_and(|(selected, _)| selected == spot) => RAISED.mixed(AMBER, 0.5),
            _ if self.replacement(sim, spot).is_some() => RAISED.mixed(GREEN, 0.35),
            Some(_) => EDGE,
            None => NIGHT,
        };
        ui.plate(bounds, response, fill);
        item.into_iter()
            .for_each(|item| ui.batch.stretched(sprites::item(item, sim.tuning()), bounds.grown(-3.0), Tint::WHITE));
        self.focused = response.is_focused.then_some(spot).or(self.focused);
        self.pressed = response.is_pressed.then_some((spot, ui.widgets.len() - 1)).or(self.pressed);
    }

    /// While a slot to replace is being chosen, what choosing this one would do.
    fn replacement(&self, sim: &Sim, spot: Spot) -> Option<GearAction> {
        let (state, tuning) = (sim.state(), sim.tuning());
        match (self.selected.filter(|_| self.is_replacing)?.0, spot) {
            (Spot::Carried(from), Spot::Carried(to)) if from.0 != to.0 => {
                state.departure.inventory.check_swap(from, to, tuning).ok().map(|()| GearAction::Move { from, to })
            }
            (Spot::Chest, Spot::Carried(slot)) => {
                let (_, item) = state.visit.loot.offer(&sim.in_reach())?;
                state
                    .departure
                    .inventory
                    .check_exchange(slot, item, tuning)
                    .ok()
                    .map(|()| GearAction::SwapWithChest(slot))
            }
            _ => None,
        }
    }

    fn take_press<'a>(
        &mut self,
        ui: &mut Ui,
        sim: &Sim,
        item_at: &impl Fn(Spot) -> Option<&'a Name>,
    ) -> Option<GearAction> {
        let (spot, widget) = self.pressed?;
        self.replacement(sim, spot).or_else(|| {
            (self.selected, self.is_replacing) = (item_at(spot).map(|_| (spot, widget)), false);
            if self.selected.is_some() {
                ui.focus_next();
            }
            None
        })
    }

    fn actions(&mut self, ui: &mut Ui, row: Bounds, choices: &[(&str, Choice)], offer: Option<&str>) -> Option<Intent> {
        if choices.is_empty() {
            let advice = match offer {
                _ if self.is_replacing => "Choose the slot that it replaces.".into(),
                Some(item) => format!("Your pack is full. Swap something for the {item}."),
                None => "Choose an item.".into(),
            };
            ui.caption(
                &advice,
                row,
                SMALL.centered().tinted(if self.is_replacing || offer.is_some() { GREEN } else { MUTED }),
            );
            return None;
        }
        match ui.choose_in(row, choices)? {
            Choice::Do(action) => Some(Intent::Gear(action)),
            Choice::Replace => {
                (self.is_replacing, self.seeks_fit) = (true, true);
                ui.set_focus(0);
                None
            }
        }
    }
}

/// For an item's choices and for Close. On a short screen they share one row.
fn last_rows(ui: &mut Ui) -> [Bounds; 2] {
    let row = ui.row(ROW);
    if !ui.is_short() {
        return [row, ui.row(ROW)];
    }
    let split = row.max.x - 90.0;
    [Bounds { max: row.max.with_x(split - GAP), ..row }, Bounds { min: row.min.with_x(split), ..row }]
}

fn choices(sim: &Sim, spot: Spot, has_locker: bool, offer: Option<&Name>) -> Vec<(&'static str, Choice)> {
    let (inventory, tuning) = (sim.inventory(), sim.tuning());
    let from = match spot {
        Spot::Locker(index) => return vec![("Take", Choice::Do(GearAction::Retrieve(index)))],
        Spot::Chest if inventory.free_slot(Rack::Pack).is_some() => {
            return vec![("Take", Choice::Do(GearAction::TakeFromChest))];
        }
        Spot::Chest => return vec![("Swap for one of yours", Choice::Replace)],
        Spot::Carried(slot) => slot,
    };
    let Some(item) = inventory.get(from) else { return Vec::new() };
    let move_to =
        |rack| inventory.free_slot(rack).map_or(Choice::Replace, |to| Choice::Do(GearAction::Move { from, to }));
    let can_swap = offer.is_some_and(|offer| inventory.check_exchange(from, offer, tuning).is_ok());
    let choices = [
        can_swap.then_some(("Swap", Choice::Do(GearAction::SwapWithChest(from)))),
        tuning.items.get(item).filter(|item| item.kind.is_usable()).map(|_| ("Use", Choice::Do(GearAction::Use(from)))),
        if from.0 == Rack::Pack {
            inventory.rack_for(item, tuning).map(|rack| ("Equip", move_to(rack)))
        } else {
            Some(("Unequip", Choice::Do(GearAction::Unequip(from))))
        },
        has_locker.then_some(("Store", Choice::Do(GearAction::Store(from)))),
        Some(("Drop", Choice::Do(GearAction::Drop(from)))),
    ];
    choices.into_iter().flatten().collect()
}

fn describe(ui: &mut Ui, sim: &Sim, name: Option<&Name>) {
    let card = ui.row(if ui.is_short() { 72.0 } else { 104.0 });
    ui.batch.rounded(card, ROUNDING, NIGHT);
    let Some(name) = name else { return };
    let (tuning, text) = (sim.tuning(), Bounds { min: card.min + vec2(74.0, 7.0), max: card.max - 8.0 });
    ui.batch.stretched(
        sprites::item(name, tuning),
        Bounds::around(vec2(card.min.x + 37.0, card.center().y), Vec2::splat(58.0)),
        Tint::WHITE,
    );
    ui.lines(&[tuning.item_name(name)], text, STRONG);
    let (about, numbers) = tuning
        .items
        .get(name)
        .map_or(("This zone does not know it. It is kept for one that does.", String::new()), |item| {
            (&item.about, numbers(item))
        });
    let mut top = text.min.y + 22.0;
    for (words, style) in [(about, SMALL), (&numbers, SMALL.tinted(AMBER))] {
        let mut lines = style.wrap(words, text.size().x);
        lines.truncate(if ui.is_short() { 1 } else { 2 });
        ui.lines(&lines, rect(text.min.x, top - 1.0, text.size().x, 0.0), style);
        top += lines.len() as f32 * (style.line_height() - 1.0);
    }
}

/// What an item does, from its tuning, so that the words cannot go stale.
pub(super) fn numbers(item: &Item) -> String {
    let (is_weapon, percent) = (item.kind.is_weapon(), |share: f32| (share * 100.0).round());
    let volley =
        if item.kind == ItemKind::Gun && item.count > 1 { format!("{} × ", item.count) } else { String::new() };
    let parts = [
        is_weapon.then(|| format!("{volley}{} damage every {} s", item.damage, item.every)),
        (item.range > 0.0).then(|| format!("{} m", item.range)),
        (item.hits > 1).then(|| format!("hits {}", item.hits)),
        (item.blast > 0.0).then(|| format!("{} m burst", item.blast)),
        (item.stun > 0).then(|| format!("stuns {:.1} s", seconds(item.stun))),
        (item.speed_bonus > 0.0).then(|| format!("+{}% speed", percent(item.speed_bonus))),
        (item.armour > 0.0).then(|| format!("{}% less damage", percent(item.armour))),
        (item.fire_rate_bonus > 0.0).then(|| format!("+{}% fire rate", percent(item.fire_rate_bonus))),
        (item.luck > 0.0).then(|| format!("+{}% rare chests", percent(item.luck))),
        (item.heal > 0.0).then(|| format!("+{} health", item.heal)),
        (item.oxygen > 0).then(|| format!("+{} oxygen", clock_text(item.oxygen))),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
