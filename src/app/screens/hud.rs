//! What is on screen during play.

use super::pointers::{self, Guide};
use super::{goal, prompt};
use crate::app::controls::Control;
use crate::app::input::{Input, STICK_REACH};
use crate::app::render::sprites::{self, Sprite};
use crate::app::render::{Align, Lens, Style, Tint, pulse};
use crate::app::shell::Badge;
use crate::app::ui::theme::*;
use crate::app::ui::{Ui, rect};
use crate::geometry::{Bounds, TICKS_PER_SECOND, Vec2, clock_text, direction, due_text, vec2};
use crate::sim::{Body, Rack, Sim};
use crate::zone::RoomKind;

const SLOT: f32 = 42.0;
const NUMBER: Style = Style::new(13.0, INK).bold();

#[derive(Default)]
pub struct Hud {
    pub guide: Guide,
    /// Health as the bar's trailing part shows it.
    trailing_hp: f32,
}

impl Hud {
    /// How much of the window's foot the gear takes.
    pub const FOOT: f32 = 96.0;

    /// How far down the clock, the goal and any boss's health reach.
    pub fn head(sim: &Sim) -> f32 {
        if sim.whereabouts().kind == RoomKind::Static { 144.0 } else { 114.0 }
    }

    /// Health, oxygen and the clock, which a replay shows too.
    pub fn draw_status(&mut self, ui: &mut Ui, sim: &Sim, badge: Option<Badge>, seconds: f32) {
        let (astronaut, tuning) = (&sim.astronaut(), &sim.tuning().astronaut);
        let width = (ui.size.x / 2.0 - 62.0 - MARGIN).min(230.0);
        self.trailing_hp = (self.trailing_hp - 0.3 * tuning.hp * seconds).max(astronaut.hp);
        let health = rect(MARGIN, MARGIN, width, 26.0);
        bar(
            ui,
            health,
            sprites::ICON_HEART,
            &[(self.trailing_hp / tuning.hp, Tint::hex(0xffd9c8)), (astronaut.hp / tuning.hp, Tint::hex(0xe0363e))],
        );
        ui.label(&(astronaut.hp.ceil() as u32).to_string(), health.grown(-7.0), NUMBER.aligned(Align::Right).haloed());
        let oxygen = rect(MARGIN, MARGIN + 30.0, width, 22.0);
        let color = if astronaut.oxygen < tuning.low_oxygen {
            RED.mixed(INK, pulse(ui.time * 1.5) / 2.0)
        } else {
            Tint::hex(0x2b8fd0)
        };
        bar(ui, oxygen, sprites::ICON_OXYGEN, &[(astronaut.oxygen as f32 / tuning.oxygen.max(1) as f32, color)]);
        let left = if astronaut.oxygen == 0 { "No oxygen".into() } else { due_text(astronaut.oxygen) };
        ui.label(&left, oxygen.grown(-7.0), NUMBER.aligned(Align::Right).haloed());
        clock(ui, sim);
        match sim.boss() {
            // There is no room for both, and the boss's bar says what to do.
            Some(boss) if ui.is_short() => boss_bar(ui, sim, &boss, 86.0),
            Some(boss) => {
                goal::draw(ui, sim, 86.0);
                boss_bar(ui, sim, &boss, 113.0);
            }
            None => goal::draw(ui, sim, 86.0),
        }
        if let Some(badge) = badge {
            draw_badge(ui, badge);
        }
    }

    /// The rest, for someone who is playing. Returns the control whose button was pressed.
    pub fn draw_controls(&mut self, ui: &mut Ui, sim: &Sim, lens: &Lens, input: &Input) -> Option<Control> {
        pointers::draw(ui, sim, lens, &mut self.guide, Self::head(sim));
        if let Some((center, finger)) = input.pointers.stick_touch() {
            ui.batch.square(sprites::DISC, center, 2.5 * STICK_REACH, INK.faded(0.1));
            ui.batch.square(
                sprites::DISC,
                center + (finger - center).clamp_length_max(STICK_REACH),
                44.0,
                INK.faded(0.35),
            );
        }
        weapons(ui, sim);
        [menu_buttons(ui, sim, input), supplies(ui, sim, input), prompt::draw(ui, sim, lens, input)]
            .into_iter()
            .flatten()
            .next()
    }

    /// Reddens the edges of the window.
    pub fn draw_hurt(ui: &mut Ui, strength: f32) {
        for edge in ui.window().edges().into_iter().filter(|_| strength > 0.0) {
            let (depth, inward) = (0.085 * ui.size.min_element(), (edge.b - edge.a).normalize().perp());
            ui.batch.spanning(
                sprites::FADE,
                edge.a + inward * depth / 2.0,
                edge.b + inward * depth / 2.0,
                depth,
                Tint::hex(0xff2020).faded(0.5 * strength),
            );
        }
    }
}

/// A standing remark under the bars.
fn draw_badge(ui: &mut Ui, badge: Badge) {
    let worded;
    let (text, color) = match badge {
        Badge::Replay => ("REPLAY", BLUE),
        Badge::Study { run, of, left } => {
            worded = format!("RUN {run}/{of}  {}", due_text(left));
            (worded.as_str(), BLUE)
        }
        Badge::Trial { time_scale: 1.0 } => ("TRIAL", AMBER),
        Badge::Trial { time_scale } => {
            worded = format!("TRIAL {time_scale}×");
            (worded.as_str(), AMBER)
        }
        Badge::NotSaved => ("NOT SAVED", RED),
        Badge::Invulnerable => ("INVULNERABLE", AMBER),
    };
    let bounds = rect(MARGIN, MARGIN + 57.0, (ui.size.x / 2.0 - 85.0).max(90.0), 16.0);
    ui.label(text, bounds, CAPTION.aligned(Align::Left).tinted(color));
}

fn bar(ui: &mut Ui, bounds: Bounds, icon: Sprite, fills: &[(f32, Tint)]) {
    let track = Bounds { min: bounds.min + vec2(28.0, 3.0), max: bounds.max - 3.0 };
    ui.batch.rounded(bounds, ROUNDING, GLASS);
    ui.batch.square(icon, vec2(bounds.min.x + 14.5, bounds.center().y), bounds.size().y - 7.0, INK);
    for &(share, color) in fills {
        ui.batch.fill(rect(track.min.x, track.min.y, track.size().x * share.clamp(0.0, 1.0), track.size().y), color);
    }
}

fn clock(ui: &mut Ui, sim: &Sim) {
    let (state, chests, place) = (sim.state(), &sim.tuning().chests, sim.whereabouts());
    let (plate, is_running) =
        (rect(ui.size.x / 2.0 - 54.0, MARGIN, 108.0, 52.0), place.is_dynamic() && state.visit.director.is_some());
    ui.batch.rounded(plate, ROUNDING, GLASS);
    let time = Style::new(28.0, if is_running { INK } else { MUTED }).bold().centered();
    ui.label(&clock_text(state.threat()), rect(plate.min.x + 4.0, plate.min.y + 3.0, 100.0, 30.0), time);
    let line = rect(plate.min.x + 6.0, plate.min.y + 35.0, 96.0, 12.0);
    if !is_running {
        ui.label("Clock stopped", line, Style::new(12.0, GREEN).bold().centered());
    } else if state.free_cards() == 0 {
        ui.label("no more chests", line, Style::new(12.0, MUTED).centered());
    } else {
        let (wait, track) =
            (state.departure.rewards.until_event(chests), rect(line.min.x + 19.0, line.min.y + 4.0, 48.0, 4.0));
        let waited = chests.every.saturating_sub(wait) as f32 / chests.every as f32;
        ui.batch.square(sprites::ICON_CHEST, vec2(line.min.x + 8.0, line.center().y), 15.0, AMBER);
        ui.batch.fill(track, EDGE);
        ui.batch.fill(rect(track.min.x, track.min.y, track.size().x * waited, 4.0), AMBER);
        let left = format!("{}s", wait.div_ceil(TICKS_PER_SECOND));
        ui.label(
            &left,
            rect(track.max.x + 2.0, line.min.y, 27.0, 12.0),
            Style::new(12.0, AMBER).bold().aligned(Align::Right),
        );
    }
    let color = match place.kind {
        RoomKind::Safe => GREEN,
        RoomKind::Static => RED.mixed(INK, 0.3),
        RoomKind::Dynamic => INK,
    };
    let whole = format!("{}  •  {}", sim.zone().title, place.name);
    let width = (ui.size.x - 220.0).clamp(150.0, 400.0);
    let name = if sim.zones().has_links() && CAPTION.width(&whole) <= width { &whole } else { &*place.name };
    ui.label(name, rect(plate.center().x - width / 2.0, plate.max.y + 5.0, width, 16.0), CAPTION.tinted(color));
}

fn boss_bar(ui: &mut Ui, sim: &Sim, boss: &Body, top: f32) {
    let (role, share) = (boss.source(), boss.hp / boss.max_hp);
    let name = sim.tuning().roles.get(&role).and_then(|role| role.name.as_deref()).unwrap_or(&role);
    let width = (ui.size.x - 2.0 * MARGIN).min(460.0);
    let bounds = rect((ui.size.x - width) / 2.0, top, width, 24.0);
    bar(ui, bounds, sprites::ICON_SKULL, &[(share, Tint::hex(0x8d4be0))]);
    ui.label(name, bounds, CAPTION);
}

fn weapons(ui: &mut Ui, sim: &Sim) {
    let (state, tuning) = (sim.state(), sim.tuning());
    let (mounts, fire_rate) =
        (state.departure.inventory.rack(Rack::Mounts), state.departure.inventory.bonuses(tuning).fire_rate);
    let pitch = ((ui.size.x - 2.0 * MARGIN - 3.0 * (SLOT + 9.0) - 8.0) / mounts.len().max(1) as f32).min(SLOT + 3.0);
    for (mount, name) in mounts.iter().enumerate() {
        let bounds = rect(MARGIN + mount as f32 * pitch, ui.size.y - MARGIN - pitch + 3.0, pitch - 3.0, pitch - 3.0);
        ui.batch.rounded(bounds, ROUNDING, GLASS.faded(if name.is_some() { 1.0 } else { 0.45 }));
        if let Some(name) = name {
            let interval = tuning.items.get(name).map_or(1.0, |weapon| weapon.interval(fire_rate));
            let charge = 1.0 - (state.departure.weapons.recharge_left(mount) / interval).min(1.0);
            ui.batch.stretched(
                sprites::item(name, tuning),
                bounds.grown(-3.0),
                Tint::WHITE.faded(if sim.whereabouts().is_safe() { 0.5 } else { 1.0 }),
            );
            ui.batch.fill(rect(bounds.min.x + 5.0, bounds.max.y - 5.0, (bounds.size().x - 10.0) * charge, 2.0), AMBER);
        }
    }
    for (index, name) in state.departure.inventory.rack(Rack::Modules).iter().flatten().enumerate() {
        ui.batch.square(
            sprites::item(name, tuning),
            vec2(MARGIN + 14.0 + 29.0 * index as f32, ui.size.y - MARGIN - SLOT - 17.0),
            27.0,
            Tint::WHITE,
        );
    }
}

fn supplies(ui: &mut Ui, sim: &Sim, input: &Input) -> Option<Control> {
    const SIDE: f32 = SLOT + 6.0;
    let (inventory, tuning) = (&sim.inventory(), sim.tuning());
    let mut pressed = None;
    for (index, (name, control)) in tuning.astronaut.quick_items.iter().zip(Control::QUICK).enumerate() {
        let bounds =
            rect(ui.size.x - MARGIN + 3.0 - (3 - index) as f32 * (SIDE + 3.0), ui.size.y - MARGIN - SIDE, SIDE, SIDE);
        let count = inventory.carried().filter(|(_, item)| *item == name).count();
        ui.batch.rounded(bounds, ROUNDING, GLASS.faded(if count > 0 { 1.0 } else { 0.45 }));
        if count > 0 {
            ui.batch.stretched(sprites::item(name, tuning), bounds.grown(-5.0), Tint::WHITE);
            ui.label(input.label(control), rect(bounds.min.x, bounds.min.y - 17.0, SIDE, 14.0), CAPTION);
            pressed = ui.target(bounds, control.name()).then_some(control).or(pressed);
        }
        if count > 1 {
            ui.batch.text(&count.to_string(), bounds.max - vec2(9.0, 10.0), CAPTION);
        }
    }
    pressed
}

fn menu_buttons(ui: &mut Ui, sim: &Sim, input: &Input) -> Option<Control> {
    let (angle, mut pressed) = (sim.view().angle(), None);
    let place = |ui: &Ui, column: f32, row: f32| {
        // Where a row of them would reach the clock, they stand in a column.
        let (column, down) =
            if ui.size.x < 384.0 { (0.0, (column + 3.0 * row) * SLOT) } else { (column, row * (SLOT + 18.0)) };
        rect(ui.size.x - MARGIN + 2.0 - (column + 1.0) * SLOT, MARGIN + down, SLOT - 2.0, SLOT - 2.0)
    };
    let buttons =
        [(Control::Pause, sprites::ICON_PAUSE), (Control::Map, sprites::ICON_MAP), (Control::Pack, sprites::ICON_PACK)];
    let row = buttons
        .into_iter()
        .enumerate()
        .map(|(column, (control, icon))| (control, icon, place(ui, column as f32, 0.0), Vec2::X))
        .collect::<Vec<_>>();
    let compass = (angle.abs() > 0.5)
        .then(|| (Control::ResetCamera, sprites::POINTER, place(ui, 0.0, 1.0), direction(-90.0 - angle)));
    for (control, icon, bounds, axis) in row.into_iter().chain(compass) {
        ui.batch.rounded(bounds, ROUNDING, GLASS);
        let label = input.label(control);
        ui.batch.turned(
            icon,
            bounds.center() - vec2(0.0, if label.is_empty() { 0.0 } else { 6.0 }),
            Vec2::splat(21.0),
            axis,
            INK.faded(0.9),
        );
        ui.label(
            label,
            rect(bounds.min.x + 2.0, bounds.max.y - 14.0, bounds.size().x - 4.0, 12.0),
            Style::new(12.0, MUTED).bold().centered(),
        );
        pressed = ui.target(bounds.grown(1.0), control.name()).then_some(control).or(pressed);
    }
    pressed
}
