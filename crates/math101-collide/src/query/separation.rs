use super::collidable::Collidable;
use crate::convex::separation::Separation;
use crate::{composite, convex};

/// The distance between two shapes, and their closest points.
///
/// If either holds a NaN or an infinity, the distance and the points are NaN. A grid without
/// tiles is infinitely far away, at points that are NaN.
///
/// ```
/// # use math101_collide::prelude::*;
/// let block = Aabb::from_corners(vec2(-2.0, -2.0), Vec2::ZERO);
/// let gap = separation(&block, &Circle::new(vec2(3.0, 4.0), 1.0));
/// assert_eq!((gap.distance, gap.point_a), (4.0, Vec2::ZERO));
/// ```
#[doc(alias("distance", "closest_points", "gjk", "epa", "b2ShapeDistance"))]
#[inline]
#[must_use]
pub fn separation(a: &impl Collidable, b: &impl Collidable) -> Separation {
    match (a.convex(), b.convex()) {
        (Some(a), Some(b)) => convex::separation(&a, &b),
        _ => composite::distance::separation(&a.part_set(), &b.part_set(), f32::INFINITY),
    }
}
