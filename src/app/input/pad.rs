//! Gamepads, which on Linux need the `devices` feature.

use super::menu_key::MenuKey;
use crate::app::controls::Control;
use crate::geometry::Vec2;

#[derive(Default)]
pub(super) struct Reading {
    /// How many are plugged in.
    pub count: usize,
    pub stick: Vec2,
    pub turn: f32,
    /// The left stick or the d-pad, for menus.
    pub pointing: Vec2,
    pub presses: Vec<(Option<Control>, Option<MenuKey>)>,
}

#[cfg(any(feature = "devices", not(target_os = "linux")))]
mod present {
    use super::{Control, MenuKey, Reading, Vec2};
    use gamepads::{Button, Gamepads};

    /// Asking a browser for gamepads is slow, so it is asked less often until it has shown one.
    const FRAMES_BETWEEN_LOOKS: u32 = 30;

    #[derive(Default)]
    pub struct Pads {
        pads: Option<Gamepads>,
        frames_to_wait: u32,
    }

    impl Pads {
        pub fn read(&mut self, dead_zone: f32) -> Reading {
            let mut reading = Reading::default();
            if self.frames_to_wait > 0 {
                self.frames_to_wait -= 1;
                return reading;
            }
            let pads = self.pads.get_or_insert_with(Gamepads::new);
            pads.poll();
            self.frames_to_wait = if pads.all().next().is_some() { 0 } else { FRAMES_BETWEEN_LOOKS };
            for pad in pads.all() {
                let down = |button| f32::from(u8::from(pad.is_currently_pressed(button)));
                let stick = live(Vec2::from(pad.left_stick()) * Vec2::new(1.0, -1.0), dead_zone);
                reading.count += 1;
                reading.stick += stick;
                reading.turn += live(Vec2::new(pad.right_stick_x(), 0.0), dead_zone).x;
                reading.pointing += stick
                    + Vec2::new(
                        down(Button::DPadRight) - down(Button::DPadLeft),
                        down(Button::DPadDown) - down(Button::DPadUp),
                    );
                reading.presses.extend(pad.all_just_pressed().map(meaning));
            }
            reading
        }
    }

    fn live(stick: Vec2, dead_zone: f32) -> Vec2 {
        let dead_zone = dead_zone.clamp(0.0, 0.8);
        stick.normalize_or_zero() * ((stick.length() - dead_zone) / (0.9 - dead_zone)).clamp(0.0, 1.0)
    }

    fn meaning(button: Button) -> (Option<Control>, Option<MenuKey>) {
        match button {
            Button::ActionDown => (Some(Control::Interact), Some(MenuKey::Accept)),
            Button::ActionRight => (None, Some(MenuKey::Back)),
            Button::ActionUp => (Some(Control::Pack), None),
            Button::DPadLeft => (Some(Control::Quick1), None),
            Button::DPadUp => (Some(Control::Quick2), None),
            Button::DPadRight => (Some(Control::Quick3), None),
            Button::RightStick => (Some(Control::ResetCamera), None),
            Button::LeftCenterCluster => (Some(Control::Map), None),
            Button::RightCenterCluster => (Some(Control::Pause), None),
            _ => (None, None),
        }
    }
}

#[cfg(not(any(feature = "devices", not(target_os = "linux"))))]
mod present {
    use super::Reading;

    #[derive(Default)]
    pub struct Pads {}

    impl Pads {
        pub fn read(&mut self, _dead_zone: f32) -> Reading {
            Reading::default()
        }
    }
}

pub(super) use present::Pads;
