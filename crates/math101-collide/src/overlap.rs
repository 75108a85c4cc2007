use math101_core::raw::{Core, View, dot};

use crate::Collidable;
use crate::kernel::axes::{Against, Axes};
use crate::kernel::frame::Frame;
use crate::kernel::nearest::Verdict;
use crate::kernel::outline::Outline;
use crate::kernel::{Pair, with_pair};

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
        (Core::Point(center_a), Core::Point(center_b)) => {
            let frame = Frame::new(a, b);
            let offset = frame.pose_of(b).transform_point(center_b)
                - frame.pose_of(a).transform_point(center_a);
            let radius = f64::from(frame.radius);
            Some(frame.is_finite & (dot(offset, offset) <= radius * radius))
        }
        (Core::Box { min: min_a, max: max_a }, Core::Box { min: min_b, max: max_b })
            if a.pose.is_none() && b.pose.is_none() =>
        {
            let meet = (min_a.cmple(max_b) & min_b.cmple(max_a)).all();
            Some(meet & Frame::new(a, b).is_finite)
        }
        _ => None,
    }
}

fn views_overlap(a: &View<'_>, b: &View<'_>) -> bool {
    with_pair!(a, b, |pair| Some(pair_overlaps(pair))).unwrap_or(false)
}

#[inline(always)]
fn pair_overlaps<A: Against<B>, B: Outline>(pair: &Pair<'_, A, B>) -> bool {
    let axes = A::axes(pair);
    let (widest_gap, widest) = axes.widest();
    match pair.verdict(widest_gap, 0.0) {
        Verdict::AskNearest => pair.nearest_from(axes.edge(widest)).gap <= 0.0,
        verdict => verdict == Verdict::Yes,
    }
}
