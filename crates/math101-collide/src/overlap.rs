use alloc::vec::Vec;
use core::ops::ControlFlow;

use math101_core::raw::{Core, View};
use wide::f32x4;

use crate::kernel::axes::Against;
use crate::kernel::frame::LIMIT;
use crate::kernel::outline::Outline;
use crate::kernel::{Pair, pair_query};
use crate::quick::{self, Circles, Meeting, Question, Side, discs};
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
    typed_overlaps(a, b)
}

#[inline(always)]
fn typed_overlaps<A: Collidable, B: Collidable>(a: &A, b: &B) -> bool {
    match (a.convex(), b.convex()) {
        (Some(a), Some(b)) => view_overlaps::<A, B>(&a, &b),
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
pub(crate) fn view_overlaps<A: Collidable, B: Collidable>(a: &View<'_>, b: &View<'_>) -> bool {
    match shortcut(a, b).or_else(|| discs::overlap(a, b)) {
        Some(answer) => answer,
        None => quick::ask::<_, A, B>(Overlap, a, b),
    }
}

/// The answer for two upright boxes, or two circles that do not just touch. They need no axes.
#[inline(always)]
pub(crate) fn shortcut(a: &View<'_>, b: &View<'_>) -> Option<bool> {
    match (a.core, b.core) {
        (Core::Box { min: min_a, max: max_a }, Core::Box { min: min_b, max: max_b })
            if a.pose.is_none() && b.pose.is_none() =>
        {
            let reach = f32x4::from_array([max_a.x, max_a.y, max_b.x, max_b.y])
                - f32x4::from_array([min_b.x, min_b.y, min_a.x, min_a.y]);
            // Boxes that meet within this limit make a finite frame, so `contact` will agree.
            Some((reach.simd_ge(0.0) & reach.simd_lt(LIMIT / 8.0)).all())
        }
        _ => Circles::new(a, b)?.are_within(-0.0),
    }
}

#[derive(Clone, Copy)]
struct Overlap;

impl Question for Overlap {
    type Answer = bool;

    const MINDS_PARALLELS: bool = false;

    #[inline(always)]
    fn quickly<A: Side, B: Side>(self, meeting: &Meeting<A, B>) -> Option<bool> {
        let gaps = meeting.gaps();
        if meeting.radius() == 0.0 {
            let is_apart = gaps.any_over(meeting.doubt);
            (is_apart == gaps.any_over(-meeting.doubt)).then_some(!is_apart)
        } else {
            Some(meeting.contact(&gaps, 0.0)?.is_some())
        }
    }

    #[inline(never)]
    fn in_crate(self, a: &View<'_>, b: &View<'_>) -> bool {
        quick::ask_any(self, a, b)
    }

    #[inline(never)]
    fn carefully(self, a: &View<'_>, b: &View<'_>) -> bool {
        kernel_overlaps(a, b)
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
