//! The 2D camera.

mod follow;

use glam::Vec2;

use crate::{Aabb, Rot2};

/// Converts between the world and the screen.
///
/// The world has y up unless you set [`is_y_down`](Self::is_y_down), and its origin starts in the
/// middle of the screen. The screen is in pixels, from its top left corner, with y down.
///
/// ```
/// # use math101_core::prelude::*;
/// let mut camera = Camera::new(vec2(800.0, 600.0));
/// camera.zoom = 10.0;
/// assert_eq!(camera.world_to_screen(vec2(1.0, 2.0)), vec2(410.0, 280.0));
/// assert_eq!(camera.screen_to_world(vec2(410.0, 280.0)), vec2(1.0, 2.0));
/// ```
#[doc(alias = "Camera2D")]
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// The world point in the middle of the screen.
    pub center: Vec2,
    /// Pixels per world unit. It must be positive for the screen to map back to the world.
    pub zoom: f32,
    /// The camera's rotation. The world appears rotated in the opposite direction.
    pub rotation: Rot2,
    /// The screen's width and height in pixels.
    pub screen_size: Vec2,
    /// Whether the world's y axis points down the screen, as in most tile maps.
    pub is_y_down: bool,
}

impl Camera {
    /// Looks at the origin, at one pixel per world unit.
    #[must_use]
    pub const fn new(screen_size: Vec2) -> Self {
        Self {
            center: Vec2::ZERO,
            zoom: 1.0,
            rotation: Rot2::IDENTITY,
            screen_size,
            is_y_down: false,
        }
    }

    /// Shows all of `area`, as large as fits. Where either has no size, the zoom is 1.
    #[must_use]
    pub fn fit(screen_size: Vec2, area: &Aabb) -> Self {
        let zoom = (screen_size / area.size()).min_element();
        let zoom = if zoom > 0.0 && zoom.is_finite() { zoom } else { 1.0 };
        Self { center: area.center(), zoom, ..Self::new(screen_size) }
    }

    /// The pixel at which a world point appears.
    #[doc(alias("WorldToScreenPoint", "world_to_viewport"))]
    #[inline]
    #[must_use]
    pub fn world_to_screen(&self, world: Vec2) -> Vec2 {
        let in_view = self.rotation.inverse() * (world - self.center) * self.zoom;
        self.screen_size / 2.0 + self.flip_y(in_view)
    }

    /// The world point that appears at a pixel.
    #[doc(alias("ScreenToWorldPoint", "viewport_to_world_2d"))]
    #[inline]
    #[must_use]
    pub fn screen_to_world(&self, screen: Vec2) -> Vec2 {
        self.center + self.world_offset(screen - self.screen_size / 2.0)
    }

    /// Slides the picture by `pixels`, as when it is dragged with the mouse.
    pub fn pan(&mut self, pixels: Vec2) {
        self.center -= self.world_offset(pixels);
    }

    /// Magnifies by `factor`, and keeps what is under the pixel `screen` in its place.
    ///
    /// Does nothing if the zoom would not stay a positive, finite number.
    pub fn zoom_at(&mut self, screen: Vec2, factor: f32) {
        let zoom = self.zoom * factor;
        if zoom > 0.0 && zoom.is_normal() && screen.is_finite() {
            let from_middle = screen - self.screen_size / 2.0;
            let before = self.world_offset(from_middle);
            self.zoom = zoom;
            self.center += before - self.world_offset(from_middle);
        }
    }

    /// The smallest box in the world that holds everything on screen.
    #[must_use]
    pub fn visible_bounds(&self) -> Aabb {
        let [diagonal, other_diagonal] = [1.0, -1.0]
            .map(|flip| self.world_offset(self.screen_size * Vec2::new(1.0, flip)).abs());
        Aabb::from_center_size(self.center, diagonal.max(other_diagonal))
    }

    fn world_offset(&self, pixels: Vec2) -> Vec2 {
        self.rotation * self.flip_y(pixels) / self.zoom
    }

    /// Converts between the camera's axes and the screen's. It is its own inverse.
    #[inline]
    fn flip_y(&self, vector: Vec2) -> Vec2 {
        Vec2::new(vector.x, if self.is_y_down { vector.y } else { -vector.y })
    }
}
