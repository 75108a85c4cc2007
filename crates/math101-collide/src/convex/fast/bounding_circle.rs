//! Early outs from the distance between two poses, which hold at any rotation.
//!
//! The margins are generous, so that no rounding or underflow can make the general path disagree.

use math101_core::raw::View;

use crate::math::tolerance::{FAST_MAX_LENGTH, INNER_CIRCLE_SCALE, OUTER_CIRCLE_SCALE};

/// Whether the bounding circles are more than `margin` apart.
#[inline(always)]
pub(crate) fn are_apart(a: &View<'_>, b: &View<'_>, margin: f32) -> bool {
    let (Some(pose_a), Some(pose_b)) = (a.pose, b.pose) else { return false };
    let reach = OUTER_CIRCLE_SCALE
        * ((a.core.outer_radius() + a.radius) + (b.core.outer_radius() + b.radius) + margin);
    pose_a.position.distance_squared(pose_b.position) > reach * reach + f32::MIN_POSITIVE
}

/// False if the bounding circles are apart, true if the inscribed circles overlap, and otherwise
/// `None`.
#[inline(always)]
pub(crate) fn overlap(a: &View<'_>, b: &View<'_>) -> Option<bool> {
    let (pose_a, pose_b) = (a.pose?, b.pose?);
    let inner = INNER_CIRCLE_SCALE
        * ((a.core.inner_radius() + a.radius) + (b.core.inner_radius() + b.radius));
    let square = pose_a.position.distance_squared(pose_b.position);
    // A NaN in either rotation shows in this product.
    let rotations = pose_a.rotation.direction().dot(pose_b.rotation.direction());
    let is_inside = (square + f32::MIN_POSITIVE < inner * inner.abs())
        & (inner + rotations.abs() < FAST_MAX_LENGTH);
    // A sum, because `||` would compile to two unpredictable branches.
    (u8::from(is_inside) + u8::from(are_apart(a, b, -0.0)) == 1).then_some(is_inside)
}
