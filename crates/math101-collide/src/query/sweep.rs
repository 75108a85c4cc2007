use math101_core::Vec2;

use super::collidable::Collidable;
use crate::convex::hit::SweepHit;
use crate::{composite, convex};

/// Where `shape` first meets `obstacle`, as it moves by `motion` without turning.
///
/// Nothing tunnels, at any speed. Grazing is a miss, and so is sliding along or leaving a surface
/// that is touched at the start, so nothing snags on the seam between two tiles. Where corner
/// meets corner, the normal is the one that opposes the motion least.
///
/// If both shapes move, pass the motion of `shape` minus that of `obstacle`.
///
/// ```
/// # use math101_collide::prelude::*;
/// let floor = Aabb::from_corners(vec2(-9.0, -1.0), vec2(9.0, 0.0));
/// let ball = Circle::new(Vec2::ZERO, 1.0);
/// let hit = sweep(&ball.at(vec2(0.0, 3.0)), vec2(0.0, -8.0), &floor).unwrap();
/// assert_eq!((hit.fraction, hit.normal), (0.25, Vec2::Y));
///
/// // Once it has landed, it is free to roll.
/// assert_eq!(sweep(&ball.at(vec2(0.0, 1.0)), vec2(5.0, 0.0), &floor), None);
/// ```
#[doc(alias(
    "shape_cast",
    "cast_shapes",
    "ccd",
    "swept_aabb",
    "b2ShapeCast",
    "ShapeCast2D",
    "BoxCast",
    "CircleCast"
))]
#[inline]
#[must_use]
pub fn sweep(
    shape: &impl Collidable,
    motion: Vec2,
    obstacle: &impl Collidable,
) -> Option<SweepHit> {
    match (shape.convex(), obstacle.convex()) {
        (Some(shape), Some(obstacle)) => convex::sweep(&shape, motion, &obstacle),
        _ => composite::cast::sweep(&shape.part_set(), motion, &obstacle.part_set()),
    }
}
