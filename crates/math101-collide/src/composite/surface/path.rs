use math101_core::raw::direction_and_length;
use math101_core::{Ray, Vec2};

use crate::convex::CastKind;

/// A move by `motion * toi`, for `toi` from 0 to `limit`.
#[derive(Clone, Copy)]
pub(crate) struct Path {
    pub(crate) motion: Vec2,
    pub(crate) limit: f32,
    /// A unit vector, or zero where there is no motion.
    pub(crate) direction: Vec2,
    /// The length of `motion`.
    pub(crate) speed: f32,
    pub(crate) kind: CastKind,
}

impl Path {
    #[inline]
    pub(crate) fn of_ray(ray: &Ray) -> Self {
        Self { kind: CastKind::Ray, ..Self::along(ray.direction(), ray.length()) }
    }

    #[inline]
    pub(crate) fn of_sweep(motion: Vec2) -> Self {
        let (direction, speed) = direction_and_length(motion, Vec2::ZERO);
        Self { motion, limit: 1.0, direction, speed, kind: CastKind::Sweep }
    }

    /// A sweep whose times are distances along the unit vector `direction`.
    #[inline]
    pub(crate) const fn along(direction: Vec2, limit: f32) -> Self {
        Self { motion: direction, limit, direction, speed: 1.0, kind: CastKind::Sweep }
    }

    /// The same path in the coordinates that `turn` takes its vectors to.
    #[inline]
    pub(crate) fn turned(&self, turn: impl Fn(Vec2) -> Vec2) -> Self {
        Self { motion: turn(self.motion), direction: turn(self.direction), ..*self }
    }

    /// A NaN in the direction fails the comparison too.
    #[inline]
    pub(crate) fn is_valid(&self) -> bool {
        (self.speed + self.direction.element_sum() < f32::INFINITY) & (self.limit >= 0.0)
    }
}
