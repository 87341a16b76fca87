//! What the interface keeps between frames, and how the focus moves.

use super::caret::Caret;
use super::theme;
use crate::app::input::{Device, Edit, Input, MenuKey, Pointers};
use crate::app::render::Batch;
use crate::geometry::{Bounds, Vec2, vec2};

/// The least room, in units, that every screen is laid out for.
const SMALLEST: Vec2 = vec2(300.0, 260.0);
const USUAL: Vec2 = vec2(1280.0, 720.0);

pub struct Widget {
    pub bounds: Bounds,
    /// Browser tests find it by this.
    #[cfg_attr(not(target_arch = "wasm32"), expect(dead_code))]
    pub label: String,
    /// Left and right change its value, and do not move the focus.
    takes_sideways: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Response {
    pub is_focused: bool,
    /// By a click, a tap or the accept key.
    pub is_pressed: bool,
    pub(super) click: Option<Vec2>,
    /// -1 or 1 for left or right.
    pub nudge: i32,
}

#[derive(Default)]
pub struct Ui {
    pub batch: Batch,
    /// Of the window, in units.
    pub size: Vec2,
    pub device: Device,
    pub time: f32,
    pub is_touch_screen: bool,
    /// The size of this frame's smallest label.
    pub smallest_text: Option<f32>,
    /// What can take the focus, in the order that it was drawn.
    pub widgets: Vec<Widget>,
    /// The HUD's buttons, which cannot.
    pub targets: Vec<(Bounds, &'static str)>,
    /// Whether anything was pressed in this frame.
    pub has_clicked: bool,
    pub(super) pointers: Pointers,
    pub(super) edits: Vec<Edit>,
    /// In the text field that has the focus.
    pub(super) caret: Option<Caret>,
    is_accepting: bool,
    pub(super) is_going_back: bool,
    nudge: i32,
    pub(super) focus: usize,
    /// Whether the focus was moved by a key, so that its widget must be scrolled into view.
    pub(super) follows_focus: bool,
    pub(super) has_text_field: bool,
    pub(super) panel: Panel,
}

#[derive(Default)]
pub(super) struct Panel {
    /// Of the rows, as measured in the last frame.
    pub height: Option<f32>,
    pub scroll: f32,
    /// Where rows can be seen, while they are being drawn.
    pub inside: Option<Bounds>,
    pub cursor: f32,
}

impl Panel {
    pub fn shows(&self, point: Vec2) -> bool {
        self.inside.is_none_or(|inside| inside.contains(point))
    }
}

/// Pixels in one unit. `window` is in pixels, and `preference` is the player's UI size.
pub fn scale_for(window: Vec2, pixel_ratio: f32, preference: f32) -> f32 {
    let natural = (window / USUAL).min_element().max(pixel_ratio);
    (natural * preference.clamp(0.5, 2.0)).min((window / SMALLEST).min_element()).max(0.01)
}

impl Ui {
    pub fn begin(&mut self, input: &Input, size: Vec2, time: f32) {
        (self.size, self.time, self.device) = (size, time, input.device);
        (self.is_accepting, self.is_going_back, self.nudge, self.has_clicked) = (false, false, 0, false);
        self.pointers.clone_from(&input.pointers);
        self.edits.clone_from(&input.fresh.edits);
        for &key in &input.fresh.menu_keys {
            match key {
                MenuKey::Back => self.is_going_back = true,
                // In a text field, the keys that steer menus are only letters and caret keys.
                _ if self.has_typing_focus() && self.device == Device::Keyboard => {}
                MenuKey::Accept => self.is_accepting = true,
                MenuKey::Toward(heading) => {
                    self.move_focus(heading);
                    self.edits.clear();
                }
            }
        }
        self.focus = self.focus.min(self.widgets.len().checked_sub(1).unwrap_or(self.focus));
        self.smallest_text = None;
        self.batch.clear();
        self.widgets.clear();
        self.targets.clear();
    }

    /// As a phone is that is held sideways.
    pub fn is_short(&self) -> bool {
        self.size.y < 480.0
    }

    pub fn has_typing_focus(&self) -> bool {
        self.caret.is_some()
    }

    /// The least UI size. Under a finger, a unit is never less than a CSS pixel.
    pub fn smallest_size(&self) -> f32 {
        if self.is_touch_screen { 1.0 } else { 0.7 }
    }

    pub fn end(&mut self) {
        if !std::mem::take(&mut self.has_text_field) {
            self.caret = None;
            crate::platform::hide_text_box();
        }
    }

    /// Call when another screen opens.
    pub fn reset(&mut self) {
        (self.focus, self.panel, self.caret) = (0, Panel::default(), None);
        self.widgets.clear();
        self.ignore_keys();
        self.pointers.clicks.clear();
        crate::platform::hide_text_box();
    }

    /// For this frame, leaves the keys to the game.
    pub fn ignore_keys(&mut self) {
        (self.is_accepting, self.is_going_back, self.nudge) = (false, false, 0);
        self.edits.clear();
    }

    pub fn wants_back(&self) -> bool {
        self.is_going_back
    }

    /// Gives the focus to the widget that is drawn next.
    pub fn focus_next(&mut self) {
        self.set_focus(self.widgets.len());
    }

    pub fn set_focus(&mut self, index: usize) {
        (self.focus, self.follows_focus, self.is_accepting) = (index, true, false);
    }

    pub fn focus(&self) -> usize {
        self.focus
    }

    pub(super) fn focused(&self) -> Option<&Widget> {
        self.widgets.get(self.focus)
    }

    fn move_focus(&mut self, heading: Vec2) {
        let Some(current) = self.focused() else { return };
        if current.takes_sideways && heading.x != 0.0 {
            self.nudge = heading.x as i32;
            return;
        }
        let from = current.bounds.center();
        let ahead = |widget: &Widget| (widget.bounds.center() - from).dot(heading);
        let aside = |widget: &Widget| (widget.bounds.center() - from).perp_dot(heading).abs();
        let best = |cost: &dyn Fn(&Widget) -> Option<f32>| {
            let costs = self.widgets.iter().enumerate().filter_map(|(index, widget)| Some((index, cost(widget)?)));
            costs.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
        };
        let is_in_line = |widget: &Widget| heading.x == 0.0 || aside(widget) < theme::ROW / 2.0;
        let cost = |widget: &Widget| ahead(widget) + aside(widget) / 20.0;
        // Past the end it wraps round, to the widget furthest the other way.
        let next = best(&|widget| (ahead(widget) > 1.0 && is_in_line(widget)).then(|| cost(widget)))
            .or_else(|| best(&|widget| is_in_line(widget).then(|| cost(widget))));
        (self.focus, self.follows_focus) = (next.unwrap_or(self.focus), true);
    }

    /// Makes an area focusable and pressable. The caller draws it.
    pub fn widget(&mut self, bounds: Bounds, label: &str, takes_sideways: bool) -> Response {
        let is_over = |point: &Vec2| bounds.contains(*point) && self.panel.shows(*point);
        let click = self.pointers.clicks.iter().copied().find(is_over);
        // A nudge of the mouse must not turn the next space into a press.
        if click.is_some() || (self.pointers.hover.as_ref().is_some_and(is_over) && !self.has_typing_focus()) {
            self.focus = self.widgets.len();
        }
        let is_focused = self.focus == self.widgets.len();
        self.widgets.push(Widget { bounds, label: label.into(), takes_sideways });
        let response = Response {
            is_focused,
            is_pressed: click.is_some() || (is_focused && self.is_accepting),
            click,
            nudge: if is_focused { self.nudge } else { 0 },
        };
        self.has_clicked |= response.is_pressed || response.nudge != 0;
        response
    }

    /// A HUD button. Returns whether it was clicked or tapped.
    pub fn target(&mut self, bounds: Bounds, label: &'static str) -> bool {
        self.targets.push((bounds, label));
        self.pointers.clicks.iter().any(|&click| bounds.contains(click))
    }

    pub fn window(&self) -> Bounds {
        Bounds { min: Vec2::ZERO, max: self.size }
    }
}

/// The bounds with this top left corner and size.
pub fn rect(x: f32, y: f32, width: f32, height: f32) -> Bounds {
    Bounds { min: vec2(x, y), max: vec2(x + width, y + height) }
}

/// Equal columns, with gaps between.
pub fn columns(bounds: Bounds, count: usize) -> impl Iterator<Item = Bounds> {
    let pitch = (bounds.size().x + theme::GAP) / count as f32;
    (0..count).map(move |column| {
        rect(bounds.min.x + pitch * column as f32, bounds.min.y, pitch - theme::GAP, bounds.size().y)
    })
}
