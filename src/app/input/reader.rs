//! Gathers every device into what the game and its menus ask about.

use super::edit::Edit;
use super::layout::Layout;
use super::menu_key::MenuKey;
use super::pad;
use super::pointers::Pointers;
use crate::app::controls::{Bindings, Control};
use crate::geometry::{TICK_SECONDS, Vec2, vec2};
use crate::sim::{Button, Command};
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, TouchPhase};

const REPEAT_DELAY: f32 = 0.4;
const REPEAT_EVERY: f32 = 0.11;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Device {
    #[default]
    Keyboard,
    Gamepad,
    Touch,
}

/// What arrived since the last frame.
#[derive(Clone, Default)]
pub struct Fresh {
    pub controls: Vec<Control>,
    pub menu_keys: Vec<MenuKey>,
    /// By macroquad's names, for rebinding.
    pub keys: Vec<String>,
    pub edits: Vec<Edit>,
    pub is_any_press: bool,
    pub lost_focus: bool,
    pub lost_gamepad: bool,
}

#[derive(Default)]
pub struct Input {
    pub device: Device,
    pub fresh: Fresh,
    pub pointers: Pointers,
    pub bindings: Bindings,
    pub layout: Layout,
    /// The last character, until a key takes it.
    typed: Option<char>,
    subscriber: Option<usize>,
    held: Vec<(KeyCode, Control)>,
    /// Keys that were down when this screen opened. They were not meant for it, so they do not repeat in it.
    stale: Vec<KeyCode>,
    /// The HUD's buttons that were pressed in the last frame.
    tapped: Vec<Control>,
    /// Presses that no tick has taken yet.
    waiting: Vec<Control>,
    pads: pad::Pads,
    pad: pad::Reading,
    /// The direction that a gamepad holds in a menu, and the time until it repeats.
    pad_repeat: (Vec2, f32),
}

impl Input {
    pub fn begin_frame(&mut self, seconds: f32, dead_zone: f32) {
        self.fresh = Fresh::default();
        for control in std::mem::take(&mut self.tapped) {
            self.press(control);
        }
        self.pointers.begin_frame();
        self.take_events();
        // Platforms differ in whether a key or its character comes first.
        if let ([key], [Edit::Type(typed)]) = (&self.fresh.keys[..], &self.fresh.edits[..]) {
            self.layout.learn(key, *typed);
        }
        let earlier = std::mem::replace(&mut self.pad, self.pads.read(dead_zone));
        self.fresh.lost_gamepad = self.pad.count < earlier.count && self.device == Device::Gamepad;
        if !self.pad.presses.is_empty() || self.pad.stick != Vec2::ZERO || self.pad.turn != 0.0 {
            self.device = Device::Gamepad;
        }
        for (control, menu_key) in std::mem::take(&mut self.pad.presses) {
            self.fresh.is_any_press = true;
            self.fresh.menu_keys.extend(menu_key);
            if let Some(control) = control {
                self.press(control);
            }
        }
        self.repeat_pad_direction(seconds);
    }

    pub fn take_events(&mut self) {
        let subscriber = *self.subscriber.get_or_insert_with(register_input_subscriber);
        repeat_all_miniquad_input(self, subscriber);
    }

    fn repeat_pad_direction(&mut self, seconds: f32) {
        let pointing = self.pad.pointing;
        let toward = match pointing.abs() {
            size if size.max_element() < 0.55 => Vec2::ZERO,
            size if size.x > size.y => vec2(pointing.x.signum(), 0.0),
            _ => vec2(0.0, pointing.y.signum()),
        };
        let (held, wait) = self.pad_repeat;
        let is_due = toward != held || wait <= seconds;
        self.pad_repeat = (
            toward,
            if toward != held {
                REPEAT_DELAY
            } else if is_due {
                REPEAT_EVERY
            } else {
                wait - seconds
            },
        );
        self.fresh.menu_keys.extend((is_due && toward != Vec2::ZERO).then_some(MenuKey::Toward(toward)));
    }

    /// As if its key had been pressed.
    pub fn press_next_frame(&mut self, control: Control) {
        self.tapped.push(control);
    }

    pub fn change_screen(&mut self) {
        self.stale = self.held.iter().map(|&(key, _)| key).collect();
        self.forget_presses();
    }

    /// macOS reports no key going up while Cmd is down.
    pub fn release_keys(&mut self) {
        self.held.clear();
    }

    fn press(&mut self, control: Control) {
        self.fresh.controls.push(control);
        self.waiting.push(control);
    }

    /// Drops presses that were meant for a menu.
    pub fn forget_presses(&mut self) {
        self.waiting.clear();
        self.pointers.take_turn();
    }

    /// Keys that go up while the window has no focus are never reported, so none may stay down.
    pub fn release_all(&mut self) {
        self.held.clear();
        self.forget_presses();
        self.pointers.release_all();
    }

    /// The next tick's command. A press too short for any frame to see held still counts once.
    pub fn command(&mut self, turn_speed: f32) -> Command {
        let is_on = |control| self.waiting.contains(&control) || self.held.iter().any(|&(_, held)| held == control);
        let axis = |less, more| f32::from(i8::from(is_on(more)) - i8::from(is_on(less)));
        let keys = vec2(axis(Control::Left, Control::Right), axis(Control::Up, Control::Down));
        let turn = (axis(Control::TurnLeft, Control::TurnRight) + self.pad.turn) * turn_speed * TICK_SECONDS;
        let command =
            Command::walk(keys + self.pad.stick + self.pointers.stick()).turning(turn + self.pointers.take_turn());
        self.waiting.drain(..).fold(command, |command, control| match control {
            Control::Interact => command.pressing(Button::Interact),
            Control::ResetCamera => command.pressing(Button::ResetCamera),
            Control::Quick1 => command.pressing(Button::Quick(0)),
            Control::Quick2 => command.pressing(Button::Quick(1)),
            Control::Quick3 => command.pressing(Button::Quick(2)),
            _ => command,
        })
    }

    pub fn key_label(&self, control: Control) -> &str {
        self.layout.label(self.bindings.key(control)).unwrap_or(self.bindings.label(control))
    }

    /// What to press on the device in use. Touch has buttons on screen instead.
    pub fn label(&self, control: Control) -> &str {
        match self.device {
            Device::Keyboard => self.key_label(control),
            Device::Gamepad => control.pad_label(),
            Device::Touch => "",
        }
    }
}

fn edit_of(key: KeyCode, is_repeat: bool) -> Option<Edit> {
    Some(match key {
        KeyCode::Backspace => Edit::Backspace,
        KeyCode::Delete => Edit::Delete,
        KeyCode::Left => Edit::Left,
        KeyCode::Right => Edit::Right,
        KeyCode::Up => Edit::Up,
        KeyCode::Down => Edit::Down,
        KeyCode::Home => Edit::Home,
        KeyCode::End => Edit::End,
        KeyCode::Enter | KeyCode::KpEnter if !is_repeat => Edit::Enter,
        KeyCode::Tab if !is_repeat => Edit::Tab,
        _ => return None,
    })
}

impl EventHandler for Input {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, key: KeyCode, modifiers: KeyMods, is_repeat: bool) {
        let key = self.layout.place(key, self.typed.take());
        // Those are the browser's and the desktop's.
        if modifiers.ctrl || modifiers.alt || modifiers.logo {
            return;
        }
        let name = format!("{key:?}");
        let control = self.bindings.control(&name);
        self.device = Device::Keyboard;
        self.stale.retain(|&stale| stale != key || is_repeat);
        self.fresh.edits.extend(edit_of(key, is_repeat).filter(|_| !self.stale.contains(&key)));
        self.fresh.menu_keys.extend(match (key, control) {
            _ if self.stale.contains(&key) => None,
            (KeyCode::Enter | KeyCode::KpEnter | KeyCode::Space, _) => (!is_repeat).then_some(MenuKey::Accept),
            (_, Some(Control::Up)) => Some(MenuKey::Toward(Vec2::NEG_Y)),
            (_, Some(Control::Down)) => Some(MenuKey::Toward(Vec2::Y)),
            (_, Some(Control::Left)) => Some(MenuKey::Toward(Vec2::NEG_X)),
            (_, Some(Control::Right)) => Some(MenuKey::Toward(Vec2::X)),
            _ if is_repeat => None,
            (_, Some(Control::Interact)) => Some(MenuKey::Accept),
            (KeyCode::Escape, _) => Some(MenuKey::Back),
            _ => None,
        });
        // A repeat counts as holding too: the key may have gone down before the window had focus.
        self.held.retain(|&(held, _)| held != key);
        self.held.extend(control.map(|control| (key, control)));
        if !is_repeat {
            self.fresh.is_any_press = true;
            self.fresh.keys.push(name);
            if let Some(control) = control {
                self.press(control);
            }
        }
    }

    fn key_up_event(&mut self, key: KeyCode, _: KeyMods) {
        self.held.retain(|&(held, _)| !self.layout.is_released(held, key));
        if matches!(key, KeyCode::LeftSuper | KeyCode::RightSuper) {
            self.release_keys();
        }
    }

    fn char_event(&mut self, character: char, modifiers: KeyMods, is_repeat: bool) {
        self.typed = Some(character);
        // A letter that repeats is being held to walk or to move the focus.
        let is_text = !is_repeat
            && !character.is_control()
            && !('\u{e000}'..='\u{f8ff}').contains(&character)
            && (!modifiers.ctrl || modifiers.alt);
        self.fresh.edits.extend(is_text.then_some(Edit::Type(character)));
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.pointers.move_mouse(vec2(x, y));
    }

    fn mouse_wheel_event(&mut self, _: f32, y: f32) {
        self.pointers.turn_wheel(y);
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        (self.device, self.fresh.is_any_press) = (Device::Keyboard, true);
        self.pointers.press_mouse(button, vec2(x, y));
    }

    fn mouse_button_up_event(&mut self, _: MouseButton, x: f32, y: f32) {
        self.pointers.release_mouse(vec2(x, y));
    }

    fn touch_event(&mut self, phase: TouchPhase, id: u64, x: f32, y: f32) {
        self.device = Device::Touch;
        self.fresh.is_any_press |= phase == TouchPhase::Started;
        self.pointers.touch(phase, id, vec2(x, y));
    }

    fn window_restored_event(&mut self) {
        self.layout.read_system();
    }

    fn window_minimized_event(&mut self) {
        self.fresh.lost_focus = true;
        self.release_all();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tap(input: &mut Input, key: KeyCode) {
        input.key_down_event(key, KeyMods::default(), false);
        input.key_up_event(key, KeyMods::default());
    }

    #[test]
    fn a_press_between_ticks_reaches_the_next_tick_and_only_that_one() {
        let mut input = Input::default();
        tap(&mut input, KeyCode::E);
        tap(&mut input, KeyCode::D);
        assert_eq!(input.command(120.0), Command::walk(Vec2::X).pressing(Button::Interact));
        assert_eq!(input.command(120.0), Command::IDLE);
    }

    #[test]
    fn a_key_that_is_held_as_a_screen_opens_neither_moves_the_focus_nor_types() {
        let mut input = Input::default();
        input.key_down_event(KeyCode::S, KeyMods::default(), false);
        input.change_screen();
        input.fresh = Fresh::default();
        input.key_down_event(KeyCode::S, KeyMods::default(), true);
        input.char_event('s', KeyMods::default(), true);
        assert!(input.fresh.menu_keys.is_empty() && input.fresh.edits.is_empty());
        input.key_up_event(KeyCode::S, KeyMods::default());
        tap(&mut input, KeyCode::S);
        assert_eq!(input.fresh.menu_keys, [MenuKey::Toward(Vec2::Y)]);
    }

    #[test]
    fn letting_go_of_cmd_lets_go_of_every_key() {
        let mut input = Input::default();
        input.key_down_event(KeyCode::W, KeyMods::default(), false);
        input.forget_presses();
        input.key_up_event(KeyCode::LeftSuper, KeyMods::default());
        assert_eq!(input.command(120.0), Command::IDLE);
    }

    #[test]
    fn losing_focus_lets_go_of_every_key() {
        let mut input = Input::default();
        input.key_down_event(KeyCode::W, KeyMods::default(), false);
        input.window_minimized_event();
        assert_eq!(input.command(120.0), Command::IDLE);
    }
}
