use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::collidable::Collidable;
use crate::{composite, convex};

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
#[doc(alias("intersects", "intersection_test", "collide", "IsTouching"))]
#[inline]
#[must_use]
pub fn overlaps(a: &impl Collidable, b: &impl Collidable) -> bool {
    typed_overlaps(a, b)
}

#[inline(always)]
fn typed_overlaps<A: Collidable, B: Collidable>(a: &A, b: &B) -> bool {
    match (a.convex(), b.convex()) {
        (Some(a), Some(b)) => convex::overlaps::<A::Kind, B::Kind>(&a, &b),
        _ => composite::contact::overlaps(&a.part_set(), &b.part_set()),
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
    let _ = composite::contact::overlapping(&a.part_set(), &b.part_set(), &mut |part| {
        parts.push(part);
        ControlFlow::Continue(())
    });
    parts.sort_unstable();
    parts.dedup();
    parts
}
