//! Arithmetic on axis-aligned bounding boxes, for the broad phase.

use math101_core::{Aabb, Pose, Vec2};
use wide::f32x4;

use super::tolerance::{AABB_PADDING, MAX_LENGTH};

pub(crate) trait Bounds: Sized {
    fn grown(&self, by: f32) -> Self;

    fn moved(&self, by: Vec2) -> Self;

    /// Stretched to hold all that it passes as it moves by `motion`.
    fn swept(&self, motion: Vec2) -> Self;

    /// Grown to hold all that the narrow phase could take as touching its contents.
    fn padded(&self) -> Self;

    fn union(&self, other: &Self) -> Self;

    /// It is inside out where they do not meet.
    fn intersection(&self, other: &Self) -> Self;

    /// The bounds of this box after `pose` is applied.
    fn to_world(&self, pose: Option<Pose>) -> Self;

    /// The bounds of this box in the local coordinates of `pose`.
    fn to_local(&self, pose: Option<Pose>) -> Self;

    fn intersects(&self, other: &Self) -> bool;

    fn contains(&self, other: &Self) -> bool;

    fn distance(&self, other: &Self) -> f32;

    /// Width plus height: the 2D measure for the surface area heuristic.
    fn half_perimeter(&self) -> f32;

    /// The largest absolute coordinate.
    fn magnitude(&self) -> f32;

    /// Whether all coordinates are finite and below [`MAX_LENGTH`].
    fn is_in_range(&self) -> bool;
}

impl Bounds for Aabb {
    #[inline]
    fn grown(&self, by: f32) -> Self {
        Self::from_ordered(self.min() - by, self.max() + by)
    }

    #[inline]
    fn moved(&self, by: Vec2) -> Self {
        Self::from_ordered(self.min() + by, self.max() + by)
    }

    #[inline]
    fn swept(&self, motion: Vec2) -> Self {
        Self::from_ordered(self.min() + motion.min(Vec2::ZERO), self.max() + motion.max(Vec2::ZERO))
    }

    #[inline]
    fn intersection(&self, other: &Self) -> Self {
        Self::from_ordered(self.min().max(other.min()), self.max().min(other.max()))
    }

    #[inline]
    fn padded(&self) -> Self {
        self.grown(AABB_PADDING * (self.half_perimeter() + self.magnitude()))
    }

    #[inline]
    fn union(&self, other: &Self) -> Self {
        Self::from_ordered(self.min().min(other.min()), self.max().max(other.max()))
    }

    #[inline]
    fn to_world(&self, pose: Option<Pose>) -> Self {
        pose.map_or(*self, |pose| self.at(pose).bounds())
    }

    #[inline]
    fn to_local(&self, pose: Option<Pose>) -> Self {
        let Some(Pose { position, rotation }) = pose else { return *self };
        let near = self.moved(-position);
        if rotation.direction() == Vec2::X {
            return near.padded();
        }
        near.at(Pose::new(Vec2::ZERO, rotation.inverse())).bounds().padded()
    }

    #[inline]
    fn intersects(&self, other: &Self) -> bool {
        let lows = [self.min().x, self.min().y, other.min().x, other.min().y];
        let highs = [other.max().x, other.max().y, self.max().x, self.max().y];
        f32x4::from_array(lows).simd_le(f32x4::from_array(highs)).all()
    }

    #[inline]
    fn contains(&self, other: &Self) -> bool {
        sides(self).simd_ge(sides(other)).all()
    }

    #[inline]
    fn distance(&self, other: &Self) -> f32 {
        let gap = (self.min() - other.max()).max(other.min() - self.max()).max(Vec2::ZERO);
        gap.as_dvec2().length() as f32
    }

    #[inline]
    fn half_perimeter(&self) -> f32 {
        self.size().element_sum()
    }

    #[inline]
    fn magnitude(&self) -> f32 {
        self.max().max(-self.min()).max_element()
    }

    #[inline]
    fn is_in_range(&self) -> bool {
        sides(self).abs().simd_lt(MAX_LENGTH).all()
    }
}

/// The sides, signed so that a larger value is farther out.
#[inline]
fn sides(bounds: &Aabb) -> f32x4 {
    let (min, max) = (bounds.min(), bounds.max());
    f32x4::from_array([min.x, min.y, max.x, max.y]) * f32x4::from_array([-1.0, -1.0, 1.0, 1.0])
}
