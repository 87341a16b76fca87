//! The mouse and fingers, in the interface's units.

use crate::geometry::{Bounds, Vec2};
use macroquad::miniquad::{MouseButton, TouchPhase};

/// How far a finger must go from where it landed for full speed.
pub const STICK_REACH: f32 = 46.0;
/// A press that moves further than this is a drag, not a click.
const CLICK_SLOP: f32 = 12.0;
const DEGREES_PER_UNIT: f32 = 0.35;
const MOUSE: u64 = u64::MAX;

#[derive(Clone, Copy, PartialEq)]
enum Job {
    Point,
    Walk,
    Turn,
}

#[derive(Clone, Copy)]
struct Press {
    id: u64,
    job: Job,
    start: Vec2,
    at: Vec2,
    is_drag: bool,
}

#[derive(Clone, Default)]
pub struct Pointers {
    /// Pixels in one unit.
    pub scale: f32,
    /// While the game is being played: the window's size and its buttons. A finger anywhere else walks or turns.
    pub field: Option<(Vec2, Vec<Bounds>)>,
    presses: Vec<Press>,
    turn: f32,
    /// Where the mouse is, if it has moved since the last frame.
    pub hover: Option<Vec2>,
    pub clicks: Vec<Vec2>,
    /// By wheel or drag, since the last frame.
    pub scroll: f32,
}

impl Pointers {
    pub(super) fn begin_frame(&mut self) {
        (self.hover, self.scroll) = (None, 0.0);
        self.clicks.clear();
    }

    fn units(&self, pixels: Vec2) -> Vec2 {
        pixels / self.scale.max(0.01)
    }

    pub(super) fn move_mouse(&mut self, pixels: Vec2) {
        self.hover = Some(self.units(pixels));
        self.drag(MOUSE, self.units(pixels));
    }

    pub(super) fn turn_wheel(&mut self, amount: f32) {
        const NOTCH: f32 = 48.0;
        self.scroll -= match std::env::consts::OS {
            "windows" => NOTCH * amount / 120.0,
            "linux" => NOTCH * amount.clamp(-1.0, 1.0),
            // macOS and browsers report pixels.
            _ => amount.clamp(-120.0, 120.0),
        };
    }

    pub(super) fn press_mouse(&mut self, button: MouseButton, pixels: Vec2) {
        self.begin(MOUSE, if button == MouseButton::Left { Job::Point } else { Job::Turn }, self.units(pixels));
    }

    pub(super) fn release_mouse(&mut self, pixels: Vec2) {
        self.end(MOUSE, Some(self.units(pixels)));
    }

    pub(super) fn touch(&mut self, phase: TouchPhase, id: u64, pixels: Vec2) {
        let at = self.units(pixels);
        match phase {
            TouchPhase::Started => {
                let job = match &self.field {
                    Some((_, buttons)) if buttons.iter().any(|button| button.contains(at)) => Job::Point,
                    Some((size, _)) if at.x < 0.6 * size.x && self.stick_touch().is_none() => Job::Walk,
                    Some(_) => Job::Turn,
                    None => Job::Point,
                };
                self.begin(id, job, at);
            }
            TouchPhase::Moved => self.drag(id, at),
            TouchPhase::Ended => self.end(id, Some(at)),
            TouchPhase::Cancelled => self.end(id, None),
        }
    }

    fn begin(&mut self, id: u64, job: Job, at: Vec2) {
        self.presses.retain(|press| press.id != id);
        self.presses.push(Press { id, job, start: at, at, is_drag: false });
    }

    fn drag(&mut self, id: u64, to: Vec2) {
        let Some(press) = self.presses.iter_mut().find(|press| press.id == id) else { return };
        press.is_drag |= press.start.distance(to) > CLICK_SLOP;
        match press.job {
            Job::Point if press.is_drag && id != MOUSE => self.scroll -= to.y - press.at.y,
            Job::Point => {}
            // The stick floats: it follows a finger that runs off its edge.
            Job::Walk => press.start = to + (press.start - to).clamp_length_max(1.2 * STICK_REACH),
            Job::Turn => self.turn += (to.x - press.at.x) * DEGREES_PER_UNIT,
        }
        press.at = to;
    }

    fn end(&mut self, id: u64, at: Option<Vec2>) {
        let mut ended = self.presses.extract_if(.., |press| press.id == id);
        self.clicks.extend(ended.next().filter(|press| press.job == Job::Point && !press.is_drag).and(at));
    }

    /// The finger that left the title screen may as well be the one that walks.
    pub fn walk_with_finger(&mut self) {
        self.presses.iter_mut().filter(|press| press.id != MOUSE).take(1).for_each(|press| press.job = Job::Walk);
    }

    pub(super) fn release_all(&mut self) {
        self.presses.clear();
    }

    /// Where the walking finger's stick is centred, and where the finger is.
    pub fn stick_touch(&self) -> Option<(Vec2, Vec2)> {
        self.presses.iter().find(|press| press.job == Job::Walk).map(|press| (press.start, press.at))
    }

    pub(super) fn stick(&self) -> Vec2 {
        self.stick_touch()
            .map(|(start, at)| (at - start) / STICK_REACH)
            .filter(|stick| stick.length() > 0.12)
            .unwrap_or_default()
    }

    pub(super) fn take_turn(&mut self) -> f32 {
        std::mem::take(&mut self.turn)
    }

    /// Where a sideways drag that began inside these bounds has got to.
    pub fn sliding_in(&self, bounds: Bounds) -> Option<Vec2> {
        let is_sideways =
            |press: &&Press| press.is_drag && (press.at - press.start).x.abs() > (press.at - press.start).y.abs();
        self.presses
            .iter()
            .filter(is_sideways)
            .find(|press| press.job == Job::Point && bounds.contains(press.start))
            .map(|press| press.at)
    }
}
