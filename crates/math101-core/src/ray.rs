use glam::Vec2;

use crate::vector_f64::direction_and_length;

/// A ray: an origin, a unit direction, and a length that may be infinite.
///
/// ```
/// # use math101_core::prelude::*;
/// let ray = Ray::between(vec2(1.0, 1.0), vec2(1.0, 5.0));
/// assert_eq!((ray.direction(), ray.length()), (Vec2::Y, 4.0));
/// assert_eq!(ray.at(3.0), vec2(1.0, 4.0));
/// ```
#[doc(alias("Ray2d", "b2RayCastInput"))]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    origin: Vec2,
    direction: Vec2,
    length: f32,
}

impl Ray {
    /// A ray along `direction`, whose own length is ignored. `length` may be infinite.
    ///
    /// With a zero direction, or a length of zero or less, the ray is just its origin.
    #[inline]
    #[must_use]
    pub fn new(origin: Vec2, direction: Vec2, length: f32) -> Self {
        let (direction, magnitude) = direction_and_length(direction, Vec2::ZERO);
        let length = if length < 0.0 || magnitude == 0.0 { 0.0 } else { length };
        Self { origin, direction, length }
    }

    /// The ray that starts at `from` and ends at `to`.
    #[inline]
    #[must_use]
    pub fn between(from: Vec2, to: Vec2) -> Self {
        let (direction, length) = direction_and_length(to - from, Vec2::ZERO);
        Self { origin: from, direction, length }
    }

    /// Where the ray starts.
    #[inline]
    #[must_use]
    pub const fn origin(&self) -> Vec2 {
        self.origin
    }

    /// A unit vector, or zero if the ray was given no direction.
    #[inline]
    #[must_use]
    pub const fn direction(&self) -> Vec2 {
        self.direction
    }

    /// How far the ray reaches.
    #[inline]
    #[must_use]
    pub const fn length(&self) -> f32 {
        self.length
    }

    /// The point at `distance` from the origin, also past either end.
    #[doc(alias("point_at", "GetPoint", "get_point"))]
    #[inline]
    #[must_use]
    pub fn at(&self, distance: f32) -> Vec2 {
        self.origin + self.direction * distance
    }
}
