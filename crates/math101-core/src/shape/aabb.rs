use glam::Vec2;

use crate::raw::{AsView, Core, Edges, LANES, View};

/// An axis-aligned box (AABB). For an oriented box, place it with `.at(pose)`.
///
/// ```
/// # use math101_core::prelude::*;
/// let tile = Aabb::from_min_size(vec2(16.0, 0.0), vec2(16.0, 16.0));
/// assert_eq!(tile, Aabb::from_corners(vec2(32.0, 0.0), vec2(16.0, 16.0)));
/// assert_eq!(tile, Aabb::from_center_size(vec2(24.0, 8.0), vec2(16.0, 16.0)));
/// ```
#[doc(alias("Cuboid", "b2AABB", "Rect2", "RectangleShape2D", "Rect", "Bounds"))]
#[doc(alias("BoxCollider2D", "Aabb2d", "Rectangle", "bounding_box"))]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aabb {
    min: Vec2,
    max: Vec2,
}

impl Aabb {
    /// The box between two opposite corners, in any order.
    #[inline]
    #[must_use]
    pub const fn from_corners(a: Vec2, b: Vec2) -> Self {
        // Compare and swap, because `min` and `max` would drop a NaN.
        let (left, right) = if b.x < a.x { (b.x, a.x) } else { (a.x, b.x) };
        let (bottom, top) = if b.y < a.y { (b.y, a.y) } else { (a.y, b.y) };
        Self { min: Vec2::new(left, bottom), max: Vec2::new(right, top) }
    }

    /// Skips the sorting of the corners, for callers in math101 that know `min <= max`.
    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub const fn from_ordered(min: Vec2, max: Vec2) -> Self {
        Self { min, max }
    }

    /// The box around `center` whose full width and height are `size`.
    #[inline]
    #[must_use]
    pub const fn from_center_size(center: Vec2, size: Vec2) -> Self {
        let (Vec2 { x, y }, half_width, half_height) = (center, size.x / 2.0, size.y / 2.0);
        Self::from_corners(
            Vec2::new(x - half_width, y - half_height),
            Vec2::new(x + half_width, y + half_height),
        )
    }

    /// The box from `min` to `min + size`.
    #[inline]
    #[must_use]
    pub const fn from_min_size(min: Vec2, size: Vec2) -> Self {
        Self::from_corners(min, Vec2::new(min.x + size.x, min.y + size.y))
    }

    /// The corner with the least x and y.
    #[inline]
    #[must_use]
    pub const fn min(&self) -> Vec2 {
        self.min
    }

    /// The corner with the greatest x and y.
    #[inline]
    #[must_use]
    pub const fn max(&self) -> Vec2 {
        self.max
    }

    /// The middle.
    #[inline]
    #[must_use]
    pub fn center(&self) -> Vec2 {
        self.min / 2.0 + self.max / 2.0
    }

    /// The full width and height.
    #[inline]
    #[must_use]
    pub fn size(&self) -> Vec2 {
        self.max - self.min
    }

    /// The four corners, counter-clockwise from [`min`](Self::min).
    #[must_use]
    pub fn corners(&self) -> [Vec2; 4] {
        core::array::from_fn(|index| self.view().core.vertex(index).point)
    }
}

impl AsView for Aabb {
    type Kind = Edges<LANES>;

    #[inline]
    fn view(&self) -> View<'_> {
        View::new(Core::Box { min: &self.min, max: &self.max }, 0.0)
    }
}
