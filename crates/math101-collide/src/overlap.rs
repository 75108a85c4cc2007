use alloc::vec::Vec;
use core::ops::ControlFlow;

use math101_core::raw::{Core, View, dot};
use wide::f32x4;

use crate::kernel::axes::Against;
use crate::kernel::frame::{Frame, LIMIT};
use crate::kernel::outline::Outline;
use crate::kernel::{Pair, pair_query};
use crate::{Collidable, solid};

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
    match (a.convex(), b.convex()) {
        (Some(a), Some(b)) => view_overlaps(&a, &b),
        _ => solid::contact::overlaps(&a.solid(), &b.solid()),
    }
}

/// Every `.part` that overlaps, in order: the tiles that a shape is on, or the pieces that it hits.
///
/// ```
/// # use math101_collide::prelude::*;
/// const SPIKES: u16 = 1;
/// let floor = TileGrid::from_fn(9, 1, Vec2::ONE, |x, _| Tile::SOLID.with_tag(u16::from(x == 4)))?;
/// let feet = Aabb::from_corners(vec2(3.5, 1.0), vec2(4.5, 2.0));
/// let cells = overlapping_parts(&feet, &floor).into_iter().filter_map(|part| floor.cell(part));
/// let tags: Vec<u16> = cells.filter_map(|(x, y)| Some(floor.get(x, y)?.tag())).collect();
/// assert_eq!(tags, [0, SPIKES]);
/// # Ok::<(), math101_collide::GridError>(())
/// ```
#[must_use]
pub fn overlapping_parts(a: &impl Collidable, b: &impl Collidable) -> Vec<u32> {
    let mut parts = Vec::new();
    let _ = solid::contact::overlapping(&a.solid(), &b.solid(), &mut |part| {
        parts.push(part);
        ControlFlow::Continue(())
    });
    parts.sort_unstable();
    parts.dedup();
    parts
}

#[inline(always)]
pub(crate) fn view_overlaps(a: &View<'_>, b: &View<'_>) -> bool {
    shortcut(a, b).unwrap_or_else(|| kernel_overlaps(a, b))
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
    fn kernel_overlaps(pair) -> bool { pair_overlaps(pair) } else { false }
}

#[inline(always)]
fn pair_overlaps<A: Against<B>, B: Outline>(pair: &Pair<'_, A, B>) -> bool {
    let axes = A::axes(pair);
    let (apart, overlapping) = (pair.surely_apart(&axes, 0.0), pair.surely_overlaps(&axes));
    // One branch that is easy to predict, not two that aren't.
    if apart == overlapping { pair.nearest(&axes).gap <= 0.0 } else { overlapping }
}
