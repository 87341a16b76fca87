//! Draws fewer pixels where the GPU cannot keep up, down to one for each CSS pixel.

const SLOW_FRAME: f64 = 1.0 / 45.0;
/// Frames are judged in batches of at least so many, and so long, by their median.
const FEWEST_FRAMES: usize = 7;
const SHORTEST_BATCH: f64 = 0.5;
const STEP: f32 = 1.5;

pub struct Resolution {
    /// The display's pixels for each that is drawn, along a side.
    pub coarseness: f32,
    pixel_ratio: f32,
    frames: Vec<f64>,
    /// The median frame with every pixel drawn.
    full_frame: f64,
    /// Fewer pixels did not help, as on a phone that saves power by holding 30 frames a second.
    has_given_up: bool,
}

impl Resolution {
    pub fn new(pixel_ratio: f32) -> Self {
        Self { coarseness: 1.0, pixel_ratio, frames: Vec::new(), full_frame: 0.0, has_given_up: false }
    }

    pub fn add_frame(&mut self, seconds: f64, pixel_ratio: f32) {
        if pixel_ratio != self.pixel_ratio {
            *self = Self::new(pixel_ratio);
        }
        if self.has_given_up || pixel_ratio <= 1.0 {
            return;
        }
        self.frames.push(seconds);
        if self.frames.len() >= FEWEST_FRAMES && self.frames.iter().sum::<f64>() >= SHORTEST_BATCH {
            self.frames.sort_by(f64::total_cmp);
            self.judge(self.frames[self.frames.len() / 2]);
            self.frames.clear();
        }
    }

    fn judge(&mut self, frame: f64) {
        if self.coarseness == 1.0 {
            self.full_frame = frame;
        }
        if frame > SLOW_FRAME && self.coarseness < self.pixel_ratio {
            let needed = (frame / SLOW_FRAME).sqrt() as f32;
            self.coarseness = (self.coarseness * needed.max(STEP)).min(self.pixel_ratio);
        } else if frame > SLOW_FRAME && frame > 0.9 * self.full_frame {
            (self.coarseness, self.has_given_up) = (1.0, true);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The pixels drawn for each CSS pixel, on a machine whose frames take this long at so many.
    fn settled(pixel_ratio: f32, seconds: impl Fn(f64) -> f64) -> f32 {
        let mut resolution = Resolution::new(pixel_ratio);
        for _ in 0..600 {
            resolution.add_frame(seconds(f64::from(pixel_ratio / resolution.coarseness)).max(1.0 / 60.0), pixel_ratio);
        }
        pixel_ratio / resolution.coarseness
    }

    #[test]
    fn only_as_many_pixels_go_as_must_and_never_below_one() {
        let costs = [0.001, 0.004, 0.1].map(|pixel| settled(3.0, |side| pixel * side * side));
        assert_eq!(costs, [3.0, 2.0, 1.0]);
        assert_eq!(settled(0.8, |side| side), 0.8);
    }

    #[test]
    fn a_display_that_is_held_to_30_frames_keeps_all_its_pixels() {
        assert_eq!(settled(3.0, |_| 1.0 / 30.0), 3.0);
    }
}
