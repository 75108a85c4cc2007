//! Between Bevy's types and math101's, which come from different versions of glam.

use bevy_math::{Quat, Rect, Rot2, Vec2};
use math101_collide as collide;

#[inline]
pub(crate) const fn to_math(vector: Vec2) -> collide::Vec2 {
    collide::vec2(vector.x, vector.y)
}

#[inline]
pub(crate) const fn to_bevy(vector: collide::Vec2) -> Vec2 {
    Vec2::new(vector.x, vector.y)
}

pub(crate) fn all_to_math(points: &[Vec2]) -> Vec<collide::Vec2> {
    points.iter().copied().map(to_math).collect()
}

pub(crate) fn all_to_bevy(points: &[collide::Vec2]) -> Vec<Vec2> {
    points.iter().copied().map(to_bevy).collect()
}

pub(crate) const fn to_aabb(rect: Rect) -> collide::Aabb {
    collide::Aabb::from_corners(to_math(rect.min), to_math(rect.max))
}

pub(crate) const fn to_rect(bounds: collide::Aabb) -> Rect {
    Rect { min: to_bevy(bounds.min()), max: to_bevy(bounds.max()) }
}

#[inline]
pub(crate) fn to_pose(position: Vec2, rotation: impl Rotation2d) -> collide::Pose {
    collide::Pose::new(to_math(position), rotation.to_math())
}

/// A rotation in the plane: an `f32` in radians, a `Rot2`, or a `Transform`'s `Quat` about z.
///
/// It stands in for `Into<Rot2>`, which panics on a NaN.
pub trait Rotation2d: sealed::ToMath {}

impl Rotation2d for f32 {}
impl Rotation2d for Quat {}
impl Rotation2d for Rot2 {}

mod sealed {
    use math101_collide::{Rot2, vec2};

    pub trait ToMath {
        fn to_math(self) -> Rot2;
    }

    impl ToMath for f32 {
        fn to_math(self) -> Rot2 {
            Rot2::from_angle(self)
        }
    }

    impl ToMath for bevy_math::Rot2 {
        fn to_math(self) -> Rot2 {
            Rot2::from_direction(vec2(self.cos, self.sin))
        }
    }

    impl ToMath for bevy_math::Quat {
        #[inline]
        fn to_math(self) -> Rot2 {
            let [.., z, w] = self.to_array();
            Rot2::from_direction(vec2(w * w - z * z, 2.0 * w * z))
        }
    }
}
