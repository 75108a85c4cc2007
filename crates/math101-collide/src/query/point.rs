use math101_core::{Circle, Vec2};

use super::collidable::Collidable;
use super::separation::separation;
use crate::composite::part_set::PartSet;
use crate::{composite, convex};

/// Whether `point` is in `shape` or on its surface.
///
/// ```
/// # use math101_collide::prelude::*;
/// let button = Aabb::from_min_size(vec2(10.0, 10.0), vec2(80.0, 20.0));
/// assert!(contains(&button, vec2(90.0, 15.0)));
/// assert!(!contains(&button, vec2(91.0, 15.0)));
/// ```
#[doc(alias("contains_point", "has_point", "b2PointInPolygon", "OverlapPoint"))]
#[inline]
#[must_use]
pub fn contains(shape: &impl Collidable, point: Vec2) -> bool {
    typed_contains(shape, point)
}

#[inline(always)]
fn typed_contains<S: Collidable>(shape: &S, point: Vec2) -> bool {
    match &shape.convex() {
        Some(view) => convex::contains::<S::Kind>(view, point),
        None => composite::contact::overlaps(&PartSet::of_point(&point), &shape.part_set()),
    }
}

/// The point of `shape` that is closest to `point`: `point` itself, where that is inside.
///
/// For the closest point on the surface even from inside, take `point_a` of the [`separation()`]
/// between the shape and a circle of radius 0.
///
/// ```
/// # use math101_collide::prelude::*;
/// let path = Segment::new(Vec2::ZERO, vec2(10.0, 0.0));
/// assert_eq!(closest_point(&path, vec2(4.0, 3.0)), vec2(4.0, 0.0));
/// ```
#[doc(alias("project_point", "ClosestPoint"))]
#[inline]
#[must_use]
pub fn closest_point(shape: &impl Collidable, point: Vec2) -> Vec2 {
    let gap = separation(&Circle::new(point, 0.0), shape);
    if gap.distance <= 0.0 { point } else { gap.point_b }
}
