use math101_core::raw::{Core, View, dot};
use wide::f32x4;

use crate::Collidable;
use crate::kernel::axes::Against;
use crate::kernel::frame::{Frame, LIMIT};
use crate::kernel::outline::Outline;
use crate::kernel::{Pair, pair_query};

/// Whether two shapes share a point. Touching counts.
///
/// Always the same answer as `contact(a, b).is_some()`, but faster.
///
/// ```
/// # use math101_collide::prelude::*;
/// let wall = Aabb::from_corners(vec2(2.0, -5.0), vec2(3.0, 5.0));
/// let ball = Circle::new(Vec2::ZERO, 1.0);
/// assert!(!overlaps(&ball, &wall));
/// assert!(overlaps(&ball.at(vec2(1.0, 0.0)), &wall));
/// ```
#[inline]
#[must_use]
pub fn overlaps(a: &impl Collidable, b: &impl Collidable) -> bool {
    let (a, b) = (a.lend(), b.lend());
    shortcut(&a, &b).unwrap_or_else(|| views_overlap(&a, &b))
}

/// The answer for two circles or two upright boxes, which need no axes.
#[inline(always)]
pub(crate) fn shortcut(a: &View<'_>, b: &View<'_>) -> Option<bool> {
    match (a.core, b.core) {
        (Core::Point(_), Core::Point(_)) => {
            let frame = Frame::new(a, b);
            let offset = frame.placed(b).anchor - frame.placed(a).anchor;
            let radius = f64::from(frame.radius);
            Some(frame.is_finite & (dot(offset, offset) <= radius * radius))
        }
        (Core::Box { min: min_a, max: max_a }, Core::Box { min: min_b, max: max_b })
            if a.pose.is_none() && b.pose.is_none() =>
        {
            let reach = f32x4::from_array([max_a.x, max_a.y, max_b.x, max_b.y])
                - f32x4::from_array([min_b.x, min_b.y, min_a.x, min_a.y]);
            // Boxes that meet within this limit make a finite frame, so `contact` will agree.
            Some((reach.simd_ge(0.0) & reach.simd_lt(LIMIT / 8.0)).all())
        }
        _ => None,
    }
}

pair_query! {
    fn views_overlap(pair) -> bool { pair_overlaps(pair) } else { false }
}

#[inline(always)]
fn pair_overlaps<A: Against<B>, B: Outline>(pair: &Pair<'_, A, B>) -> bool {
    let axes = A::axes(pair);
    let (apart, overlapping) = (pair.surely_apart(&axes, 0.0), pair.surely_overlaps(&axes));
    // One branch that is easy to predict, not two that aren't.
    if apart == overlapping { pair.nearest(&axes).gap <= 0.0 } else { overlapping }
}
