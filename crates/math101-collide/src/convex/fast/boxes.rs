//! Two axis-aligned boxes, which need only a comparison on each axis.

use math101_core::raw::{Core, View};
use wide::f32x4;

use crate::math::tolerance::MAX_BOX_OVERLAP;

/// Whether they overlap. `None` unless both are boxes without a pose.
#[inline(always)]
pub(crate) fn overlap(a: &View<'_>, b: &View<'_>) -> Option<bool> {
    match (a.core, b.core) {
        (Core::Box { min: min_a, max: max_a }, Core::Box { min: min_b, max: max_b })
            if a.pose.is_none() && b.pose.is_none() =>
        {
            let depths = f32x4::from_array([max_a.x, max_a.y, max_b.x, max_b.y])
                - f32x4::from_array([min_b.x, min_b.y, min_a.x, min_a.y]);
            // Larger boxes count as infinite, as they do for `contact`.
            Some((depths.simd_ge(0.0) & depths.simd_lt(MAX_BOX_OVERLAP)).all())
        }
        _ => None,
    }
}
