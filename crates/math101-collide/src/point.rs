use math101_core::raw::{Core, View};
use math101_core::{Aabb, Circle, Vec2};

use crate::{Collidable, overlaps, separation};

/// Whether `point` is in `shape` or on its surface.
///
/// ```
/// # use math101_collide::prelude::*;
/// let button = Aabb::from_min_size(vec2(10.0, 10.0), vec2(80.0, 20.0));
/// assert!(contains(&button, vec2(90.0, 15.0)));
/// assert!(!contains(&button, vec2(91.0, 15.0)));
/// ```
#[inline]
#[must_use]
pub fn contains(shape: &impl Collidable, point: Vec2) -> bool {
    // A point is both a box and a circle, and like against like is the quickest.
    if matches!(shape.convex(), Some(View { core: Core::Box { .. }, pose: None, .. })) {
        overlaps(&Aabb::from_corners(point, point), shape)
    } else {
        overlaps(&Circle::new(point, 0.0), shape)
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
#[inline]
#[must_use]
pub fn closest_point(shape: &impl Collidable, point: Vec2) -> Vec2 {
    let gap = separation(&Circle::new(point, 0.0), shape);
    if gap.distance <= 0.0 { point } else { gap.point_b }
}
