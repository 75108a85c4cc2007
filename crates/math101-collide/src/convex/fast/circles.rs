//! Two circles, with so little arithmetic that it is worth inlining.

use math101_core::Vec2;
use math101_core::raw::{Core, View, sqrt_f32};
use wide::f32x4;

use crate::convex::manifold::{ContactPoint, Manifold};
use crate::math::tolerance::{FAST_MAX_LENGTH, FAST_MIN_LENGTH, TIE_TOLERANCE};

pub(crate) struct CirclePair {
    /// The second centre is `origin + arm`: its pose's position, plus its rotated local centre.
    pub(super) origin: Vec2,
    pub(super) arm: Vec2,
    /// From the first centre to the second, rounded exactly as the general path rounds it.
    pub(super) offset: Vec2,
    radius_a: f32,
    pub(super) radius_b: f32,
}

impl CirclePair {
    /// `None` unless both are circles, or if a pose would rotate a centre that is out of range.
    #[inline(always)]
    pub(crate) fn new(a: &View<'_>, b: &View<'_>) -> Option<Self> {
        let (Core::Point(&center_a), Core::Point(&center_b)) = (a.core, b.core) else {
            return None;
        };
        let (radius_a, radius_b) = (a.radius, b.radius);
        // Most circles are centred on their position, and then nothing needs to be rotated.
        let parts = |view: &View<'_>, center: Vec2| match view.pose {
            Some(pose) => [pose.position, center, pose.rotation.direction()],
            None => [center, Vec2::ZERO, Vec2::ZERO],
        };
        let ([from, arm_a, turn_a], [origin, arm_b, turn_b]) =
            (parts(a, center_a), parts(b, center_b));
        let lanes = |a: Vec2, b: Vec2| f32x4::from_array([a.x, a.y, b.x, b.y]);
        // The product is NaN for a rotation that is not finite.
        if a.pose.is_none() && b.pose.is_none()
            || lanes(arm_a, arm_b).simd_eq(lanes(turn_a, turn_b) * 0.0).all()
        {
            return Some(Self {
                origin,
                arm: Vec2::ZERO,
                offset: origin - from,
                radius_a,
                radius_b,
            });
        }
        if (arm_a.abs() + arm_b.abs()).element_sum() > FAST_MAX_LENGTH {
            return None;
        }
        let from = match a.pose {
            Some(pose) => pose.rotation * center_a + (pose.position - origin),
            None => center_a - origin,
        };
        let arm = b.pose.map_or(Vec2::ZERO, |pose| pose.rotation * center_b);
        let offset = if b.pose.is_some() { arm - from } else { -from };
        Some(Self { origin, arm, offset, radius_a, radius_b })
    }

    /// The squares of the distance between the centres, and of the most that is within `margin`.
    #[inline(always)]
    fn squares(&self, margin: f32) -> (f32, f32) {
        let radii = self.radius_a + self.radius_b;
        // The compiler must keep an addition of 0, which would turn -0 into 0.
        let reach = if margin == 0.0 { radii } else { radii + margin };
        (self.offset.length_squared(), reach * reach)
    }

    /// Whether they overlap. `None` near a tie.
    #[inline(always)]
    pub(crate) fn overlaps(&self) -> Option<bool> {
        let (square, limit) = self.squares(0.0);
        ((square - limit).abs() > tie_tolerance(limit)).then_some(square < limit)
    }

    #[inline(always)]
    pub(crate) fn contact(&self, margin: f32) -> Option<Option<Manifold>> {
        let (square, limit) = self.squares(margin);
        // This branch is unpredictable, so it comes before the tests for a tie.
        if square > limit {
            return (square - limit > tie_tolerance(limit)).then_some(None);
        }
        let distance = sqrt_f32(square);
        // The first test also fails for a limit that has overflowed.
        if !(limit - square > tie_tolerance(limit) && square > FAST_MIN_LENGTH * FAST_MIN_LENGTH) {
            return None;
        }
        let normal = self.offset / distance;
        let depth = self.radius_a + self.radius_b - distance;
        let position = self.origin + (self.arm + normal * (depth / 2.0 - self.radius_b));
        Some(Some(Manifold::new(normal, ContactPoint { position, depth, id: 0 }, None)))
    }
}

/// For a square. Nothing exceeds that of a NaN or an infinity.
#[inline(always)]
fn tie_tolerance(limit: f32) -> f32 {
    TIE_TOLERANCE * limit + FAST_MIN_LENGTH * FAST_MIN_LENGTH
}
