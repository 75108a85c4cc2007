use math101_core::{Convex, Vec2};

use crate::convex;
use crate::convex::hit::SweepHit;

/// When two convex shapes first touch, as both move and turn at a steady rate.
///
/// Each moves by its `motion`, and turns by its `turn` in radians about its own origin, which is
/// its pose's position. The `fraction` is never later than the true first touch, and leaves a gap
/// of no more than rounding. Only shapes that stay within a hair of each other for over a full turn
/// are stopped sooner. `point` and `normal` are on `b`, where it is at that time.
///
/// Shapes that start touching are free to part, as in [`sweep()`](crate::sweep()).
///
/// ```
/// # use math101_collide::prelude::*;
/// # use std::f32::consts::PI;
/// let bat = Segment::new(Vec2::ZERO, vec2(5.0, 0.0));
/// let ball = Circle::new(vec2(0.0, 2.0), 1.0);
/// let hit = time_of_impact(&bat, Vec2::ZERO, PI, &ball, Vec2::ZERO, 0.0).unwrap();
/// assert!((hit.fraction - 1.0 / 3.0).abs() < 1e-5); // after 60°
/// ```
#[doc(alias("toi", "ccd", "cast_shapes_nonlinear", "conservative_advancement", "b2TimeOfImpact"))]
#[must_use]
pub fn time_of_impact(
    a: &impl Convex,
    motion_a: Vec2,
    turn_a: f32,
    b: &impl Convex,
    motion_b: Vec2,
    turn_b: f32,
) -> Option<SweepHit> {
    convex::time_of_impact(&a.view(), motion_a, turn_a, &b.view(), motion_b, turn_b)
}
