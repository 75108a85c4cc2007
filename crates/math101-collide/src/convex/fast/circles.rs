//! Two circles, with so little arithmetic that it is worth inlining.

use math101_core::Vec2;
use math101_core::raw::{Core, View, sqrt_f32};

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
        let rotated =
            |view: &View<'_>, center: Vec2| view.pose.map_or(Vec2::ZERO, |_| center.abs());
        if (rotated(a, center_a) + rotated(b, center_b)).element_sum() > FAST_MAX_LENGTH {
            return None;
        }
        let origin = b.pose.map_or(center_b, |pose| pose.position);
        let from = match a.pose {
            Some(pose) => pose.rotation * center_a + (pose.position - origin),
            None => center_a - origin,
        };
        let arm = b.pose.map_or(Vec2::ZERO, |pose| pose.rotation * center_b);
        let offset = if b.pose.is_some() { arm - from } else { -from };
        Some(Self { origin, arm, offset, radius_a: a.radius, radius_b: b.radius })
    }

    /// Whether they are at most `margin` apart. `None` near a tie.
    #[inline(always)]
    pub(crate) fn are_within(&self, margin: f32) -> Option<bool> {
        let reach = self.radius_a + self.radius_b + margin;
        let (square, limit) = (self.offset.length_squared(), reach * reach);
        // A NaN or an infinite limit fails this too.
        ((square - limit).abs() > TIE_TOLERANCE * limit + FAST_MIN_LENGTH * FAST_MIN_LENGTH)
            .then_some(square < limit)
    }

    #[inline(always)]
    pub(crate) fn contact(&self, margin: f32) -> Option<Option<Manifold>> {
        if !self.are_within(margin)? {
            return Some(None);
        }
        let distance = sqrt_f32(self.offset.length_squared());
        if !((distance > FAST_MIN_LENGTH) & (distance < FAST_MAX_LENGTH)) {
            return None;
        }
        let normal = self.offset / distance;
        let depth = self.radius_a + self.radius_b - distance;
        let position = self.origin + (self.arm + normal * (depth / 2.0 - self.radius_b));
        Some(Some(Manifold::new(normal, ContactPoint { position, depth, id: 0 }, None)))
    }
}
