//! The one mapping between the map and the window.

use crate::geometry::{Bounds, Frame, Vec2, vec2};

/// The shader's uniforms: where the x axis, y axis and origin go in clip space, then the pixels in one unit.
pub(super) type Projection = [f32; 8];

#[derive(Clone, Copy)]
pub struct Lens {
    /// The part of the map that is drawn.
    pub view: Frame,
    /// In pixels.
    window: Vec2,
    pixels_per_metre: f32,
}

impl Lens {
    /// The view is as large as fits. A window of another shape has bars, so it shows no more.
    pub fn new(view: Frame, window: Vec2) -> Self {
        let window = window.max(Vec2::ONE);
        // 28.4 × 16 is a hair off 16:9, which is not worth a one-pixel bar.
        let fits = window / view.size;
        Self {
            view,
            window,
            pixels_per_metre: if fits.max_element() < 1.005 * fits.min_element() {
                fits.max_element()
            } else {
                fits.min_element()
            },
        }
    }

    /// From 0 to 1 across and down the window.
    pub fn to_window(self, point: Vec2) -> Vec2 {
        self.view.to_local(point) * self.pixels_per_metre / self.window + 0.5
    }

    /// The part of the window that the view fills, from 0 to 1.
    pub fn viewport(&self) -> Bounds {
        Bounds::around(Vec2::splat(0.5), self.view.size * self.pixels_per_metre / self.window)
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::of(self.view.corners())
    }

    #[inline]
    pub fn shows(&self, point: Vec2, radius: f32) -> bool {
        self.view.grown(radius).contains(point)
    }

    /// The direction on the map that is to the right on screen, for things that stay upright.
    pub fn right(&self) -> Vec2 {
        self.view.axis()
    }

    pub(super) fn projection(&self) -> Projection {
        let scale = vec2(2.0, -2.0) * self.pixels_per_metre / self.window;
        let turn = |vector: Vec2| crate::geometry::unrotate(self.view.axis(), vector) * scale;
        let (x, y, origin) = (turn(Vec2::X), turn(Vec2::Y), turn(-self.view.center));
        [x.x, x.y, y.x, y.y, origin.x, origin.y, self.pixels_per_metre, 0.0]
    }

    /// For an interface in which the window has this size.
    pub(super) fn flat_projection(&self, size: Vec2) -> Projection {
        [2.0 / size.x, 0.0, 0.0, -2.0 / size.y, -1.0, 1.0, self.window.x / size.x, 0.0]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_views_corners_land_on_the_windows_at_any_angle() {
        for angle in [0.0, 37.0, -120.0] {
            let lens = Lens::new(Frame::new(vec2(40.0, 14.0), vec2(32.0, 18.0), angle), vec2(1280.0, 720.0));
            let [xx, xy, yx, yy, ox, oy, ..] = lens.projection();
            for (corner, expected) in lens.view.corners().into_iter().zip([Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y]) {
                let clip = vec2(xx, xy) * corner.x + vec2(yx, yy) * corner.y + vec2(ox, oy);
                assert!(lens.to_window(corner).distance(expected) < 1e-4);
                assert!(clip.distance((expected - 0.5) * vec2(2.0, -2.0)) < 1e-4);
            }
        }
    }

    #[test]
    fn a_window_of_another_shape_is_letterboxed() {
        let lens = Lens::new(Frame::new(Vec2::ZERO, vec2(20.0, 10.0), 0.0), vec2(4000.0, 1000.0));
        assert_eq!(lens.viewport(), Bounds { min: vec2(0.25, 0.0), max: vec2(0.75, 1.0) });
    }
}
