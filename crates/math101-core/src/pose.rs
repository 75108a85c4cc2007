use core::ops::Mul;

use glam::Vec2;

use crate::Rot2;

/// Where something stands and which way it faces: a rotation about its own origin, then a move.
///
/// ```
/// # use math101_core::prelude::*;
/// let ship = Pose::new(vec2(10.0, 5.0), Rot2::from_direction(Vec2::Y));
/// let nose = ship.transform_point(vec2(2.0, 0.0));
/// assert_eq!(nose, vec2(10.0, 7.0));
/// assert_eq!(ship.inverse_transform_point(nose), vec2(2.0, 0.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    /// Where the local origin lands.
    pub position: Vec2,
    /// The turn about the local origin.
    pub rotation: Rot2,
}

impl Pose {
    /// At the origin, not turned.
    pub const IDENTITY: Self = Self::new(Vec2::ZERO, Rot2::IDENTITY);

    /// At `position`, turned by `rotation`.
    #[inline]
    #[must_use]
    pub const fn new(position: Vec2, rotation: Rot2) -> Self {
        Self { position, rotation }
    }

    /// A local point in world space. For a direction, multiply it by `rotation` alone.
    #[inline]
    #[must_use]
    pub fn transform_point(self, local: Vec2) -> Vec2 {
        self.rotation * local + self.position
    }

    /// A world point in local space.
    #[inline]
    #[must_use]
    pub fn inverse_transform_point(self, world: Vec2) -> Vec2 {
        self.rotation.inverse() * (world - self.position)
    }

    /// The pose that undoes this one.
    #[inline]
    #[must_use]
    pub fn inverse(self) -> Self {
        Self::new(self.inverse_transform_point(Vec2::ZERO), self.rotation.inverse())
    }
}

impl From<Vec2> for Pose {
    #[inline]
    fn from(position: Vec2) -> Self {
        Self::new(position, Rot2::IDENTITY)
    }
}

/// `parent * child` is the world pose of a child whose pose is given relative to its parent.
impl Mul for Pose {
    type Output = Self;

    #[inline]
    fn mul(self, child: Self) -> Self {
        Self::new(self.transform_point(child.position), self.rotation * child.rotation)
    }
}
