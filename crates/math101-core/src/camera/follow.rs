//! Scrolling: following a target, staying inside a level, and snapping to pixels.

use glam::{DVec2, Vec2};

use crate::scalar::at_least_zero;
use crate::{Aabb, Camera, smooth_towards};

impl Camera {
    /// Moves smoothly towards `target`, until that is inside a box of size `dead_zone` around the
    /// centre. The box is axis-aligned in the world, in world units. A size of zero or less means
    /// no dead zone.
    ///
    /// `half_life` and `seconds` are those of [`smooth_towards`], so the frame rate makes no
    /// difference.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// let mut camera = Camera::new(vec2(320.0, 180.0));
    /// camera.follow(vec2(10.0, 1.0), vec2(4.0, 4.0), 0.25, 0.25);
    /// assert_eq!(camera.center, vec2(4.0, 0.0));
    /// ```
    pub fn follow(&mut self, target: Vec2, dead_zone: Vec2, half_life: f32, seconds: f32) {
        let slack = dead_zone.max(Vec2::ZERO) / 2.0;
        let goal = self.center.max(target - slack).min(target + slack);
        self.center = smooth_towards(self.center, goal, half_life, seconds);
    }

    /// Moves as little as it takes to show nothing outside `level`. Along an axis where the level
    /// is too small for that, it goes to the middle.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// let mut camera = Camera::new(vec2(320.0, 180.0));
    /// camera.keep_inside(&Aabb::from_min_size(Vec2::ZERO, vec2(1000.0, 100.0)));
    /// assert_eq!(camera.center, vec2(160.0, 50.0));
    /// ```
    pub fn keep_inside(&mut self, level: &Aabb) {
        let half = Self { center: Vec2::ZERO, ..*self }.visible_bounds().max();
        let (low, high) = (level.min() + half, level.max() - half);
        self.center = Vec2::select(low.cmple(high), self.center.max(low).min(high), level.center());
    }

    /// This camera, moved by less than a pixel so that the world's origin lands on integer pixel
    /// coordinates.
    ///
    /// Draw through it, and everything that stands still scrolls by whole pixels, together. Keep
    /// moving the original, or slow scrolling would round away to nothing. With a zoom of zero or
    /// less, it is the same camera.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// let mut camera = Camera::new(vec2(320.0, 180.0));
    /// (camera.center, camera.zoom) = (vec2(1.3, 0.0), 4.0);
    /// assert_eq!(camera.snapped().center, vec2(1.25, 0.0));
    /// ```
    #[doc(alias = "pixel_perfect")]
    #[must_use]
    pub fn snapped(&self) -> Self {
        let (zoom, x_axis) = (at_least_zero(self.zoom), self.rotation.direction().as_dvec2());
        if zoom == 0.0 {
            return *self;
        }
        let correction = |axis: DVec2, screen: f32| {
            let origin = f64::from(screen) / 2.0 - self.center.as_dvec2().dot(axis) * zoom;
            axis * ((origin - libm::floor(origin + 0.5)) / zoom)
        };
        let (right, down) = (x_axis, x_axis.perp() * if self.is_y_down { 1.0 } else { -1.0 });
        let moved = correction(right, self.screen_size.x) + correction(down, self.screen_size.y);
        Self { center: (self.center.as_dvec2() + moved).as_vec2(), ..*self }
    }
}
