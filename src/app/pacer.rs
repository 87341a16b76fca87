//! Turns frames of any length into whole ticks, and says how to draw between them.

use crate::geometry::{Frame, TICKS_PER_SECOND, wrap_degrees};

/// After a stall the game goes on from where it was, and does not rush through the time that was lost.
const LONGEST_FRAME: f64 = 0.2;

#[derive(Default)]
pub struct Pacer {
    /// Ticks that are due but not yet whole.
    owed: f64,
    /// The camera before the last tick.
    earlier_view: Option<Frame>,
}

impl Pacer {
    pub fn ticks_due(&mut self, seconds: f64) -> u32 {
        // The nudge keeps a 60 Hz display, whose frames are a hair either side of a tick, at one tick a frame.
        const NUDGE: f64 = 0.02;
        self.owed += seconds * f64::from(TICKS_PER_SECOND);
        let due = (self.owed + NUDGE).floor();
        self.owed -= due;
        due as u32
    }

    pub fn bounded(seconds: f64) -> f64 {
        seconds.clamp(0.0, LONGEST_FRAME)
    }

    pub fn before_tick(&mut self, view: Frame) {
        self.earlier_view = Some(view);
    }

    /// The share of the last tick that has not been shown yet.
    pub fn lag(&self) -> f32 {
        if self.earlier_view.is_some() { (1.0 - self.owed as f32).clamp(0.0, 1.0) } else { 0.0 }
    }

    pub fn view(&self, now: Frame) -> Frame {
        let Some(earlier) = self.earlier_view.filter(|earlier| earlier.center.distance(now.center) < 3.0) else {
            return now;
        };
        let angle = now.angle() + wrap_degrees(earlier.angle() - now.angle()) * self.lag();
        Frame::new(now.center.lerp(earlier.center, self.lag()), now.size, angle)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::{Vec2, vec2};

    #[test]
    fn motion_is_even_and_takes_the_same_ticks_at_any_frame_rate() {
        for rate in [30, 60, 144] {
            let (mut pacer, mut ticks, mut shown) = (Pacer::default(), 0, Vec::new());
            let view = |ticks: u32| Frame::new(vec2(ticks as f32 / 12.0, 0.0), Vec2::ONE, 0.0);
            for _ in 0..10 * rate {
                for _ in 0..pacer.ticks_due(1.0 / f64::from(rate)) {
                    pacer.before_tick(view(ticks));
                    ticks += 1;
                }
                shown.push(pacer.view(view(ticks)).center.x);
            }
            assert_eq!(ticks, 600);
            let is_even = |pair: &[f32]| ((pair[1] - pair[0]) * rate as f32 / 5.0 - 1.0).abs() < 0.06;
            assert!(shown[3..].windows(2).all(is_even), "uneven at {rate} frames a second");
        }
    }

    #[test]
    fn a_stall_is_not_caught_up() {
        assert_eq!(Pacer::default().ticks_due(Pacer::bounded(3.0)), 12);
    }
}
