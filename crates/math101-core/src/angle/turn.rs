use core::f32::consts::PI;
use core::f64::consts::TAU;

use glam::Vec2;

use crate::scalar::at_least_zero;
use crate::vector_f64::{cross, dot};

/// The same angle in (-π, π]. An angle already in that range is returned unchanged.
///
/// ```
/// # use math101_core::prelude::*;
/// # use std::f32::consts::*;
/// assert!(approx_eq(wrap_angle(1.5 * PI), -0.5 * PI, 1e-6));
/// assert_eq!(wrap_angle(-PI), PI);
/// ```
#[doc(alias("b2UnwindAngle", "normalize_angle"))]
#[must_use]
pub fn wrap_angle(radians: f32) -> f32 {
    wrap(radians.into())
}

fn wrap(radians: f64) -> f32 {
    // `f32`'s π is slightly greater than the true π, so `remainder` would wrap it to -π.
    let is_wrapped = radians.abs() <= f64::from(PI);
    let wrapped = if is_wrapped { radians } else { libm::remainder(radians, TAU) } as f32;
    if wrapped <= -PI { PI } else { wrapped }
}

/// The shortest signed difference from one angle to another: in (-π, π], and positive
/// counter-clockwise.
///
/// ```
/// # use math101_core::prelude::*;
/// let turn = shortest_turn(350_f32.to_radians(), 10_f32.to_radians());
/// assert!(approx_eq(turn.to_degrees(), 20.0, 1e-4));
/// ```
#[doc(alias("DeltaAngle", "angle_difference"))]
#[must_use]
pub fn shortest_turn(from: f32, to: f32) -> f32 {
    wrap(f64::from(to) - f64::from(from))
}

/// The [`shortest_turn`] from one direction to another. They may have any length; if either is
/// zero, so is the angle.
///
/// ```
/// # use math101_core::prelude::*;
/// # use std::f32::consts::*;
/// assert_eq!(angle_between(Vec2::Y, vec2(5.0, 0.0)), -FRAC_PI_2);
/// ```
#[doc(alias("SignedAngle", "angle_to"))]
#[must_use]
pub fn angle_between(from: Vec2, to: Vec2) -> f32 {
    // Adding zero turns -0 into +0, because `atan2` treats the two differently.
    wrap(libm::atan2(cross(from, to) + 0.0, dot(from, to) + 0.0))
}

/// Interpolates between two angles along the shorter arc. The result is in (-π, π]. A `t` outside 0
/// to 1 extrapolates.
///
/// ```
/// # use math101_core::prelude::*;
/// assert!(approx_eq(lerp_angle(6.0, 0.2, 0.5), -0.041593, 1e-6));
/// ```
#[must_use]
pub fn lerp_angle(from: f32, to: f32, t: f32) -> f32 {
    wrap(f64::from(from) + f64::from(shortest_turn(from, to)) * f64::from(t))
}

/// Turns from one angle towards another by at most `max_turn`, and stops exactly on it. The result
/// is in (-π, π]. A negative `max_turn` counts as 0.
///
/// With `rate * seconds` for `max_turn`, the frame rate makes no difference.
///
/// ```
/// # use math101_core::prelude::*;
/// assert_eq!(turn_towards(0.0, 1.0, 0.75), 0.75);
/// assert_eq!(turn_towards(0.75, 1.0, 0.75), 1.0);
/// ```
#[doc(alias("MoveTowardsAngle", "rotate_toward"))]
#[must_use]
pub fn turn_towards(from: f32, to: f32, max_turn: f32) -> f32 {
    let (turn, limit) = (f64::from(shortest_turn(from, to)), at_least_zero(max_turn));
    if turn.abs() <= limit { wrap_angle(to) } else { wrap(f64::from(from) + limit * turn.signum()) }
}
