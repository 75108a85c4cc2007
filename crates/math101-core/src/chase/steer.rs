//! Reynolds's steering behaviours. Each returns the desired velocity.

use glam::Vec2;

use crate::intercept;
use crate::scalar::at_least_zero;
use crate::vector_f64::{offset_f64, unit_or_zero};

/// The velocity straight at `target`, or zero when on it. A negative speed counts as 0.
///
/// Use it as the velocity, or accelerate towards it with [`move_towards`](crate::move_towards).
///
/// ```
/// # use math101_core::prelude::*;
/// assert_eq!(seek(Vec2::ZERO, 5.0, vec2(30.0, 40.0)), vec2(3.0, 4.0));
/// ```
#[must_use]
pub fn seek(from: Vec2, speed: f32, target: Vec2) -> Vec2 {
    (unit_or_zero(offset_f64(from, target)) * at_least_zero(speed)).as_vec2()
}

/// The velocity straight away from `threat`, or along the x axis when on it. A negative speed
/// counts as 0.
///
/// ```
/// # use math101_core::prelude::*;
/// assert_eq!(flee(Vec2::ZERO, 5.0, vec2(30.0, 40.0)), vec2(-3.0, -4.0));
/// ```
#[must_use]
pub fn flee(from: Vec2, speed: f32, threat: Vec2) -> Vec2 {
    if from == threat { seek(Vec2::ZERO, speed, Vec2::X) } else { seek(threat, speed, from) }
}

/// [`seek`], but slowing linearly to zero within `slow_radius` of the target. With a radius of zero
/// or less it doesn't slow.
///
/// It does not overshoot as long as one step at full speed is shorter than the radius.
///
/// ```
/// # use math101_core::prelude::*;
/// assert_eq!(arrive(Vec2::ZERO, 8.0, vec2(1.0, 0.0), 4.0), vec2(2.0, 0.0));
/// ```
#[must_use]
pub fn arrive(from: Vec2, speed: f32, target: Vec2, slow_radius: f32) -> Vec2 {
    let (distance, radius) = (offset_f64(from, target).length(), f64::from(slow_radius));
    let fraction = if distance < radius { distance / radius } else { 1.0 };
    seek(from, speed * fraction as f32, target)
}

/// [`seek`], but aimed at where a moving target can be caught. If it cannot be, this is `seek`.
///
/// ```
/// # use math101_core::prelude::*;
/// assert_eq!(pursue(Vec2::ZERO, 5.0, vec2(8.0, 0.0), vec2(0.0, 3.0)), vec2(4.0, 3.0));
/// ```
#[must_use]
pub fn pursue(from: Vec2, speed: f32, target: Vec2, target_velocity: Vec2) -> Vec2 {
    intercept(from, speed, target, target_velocity)
        .map_or_else(|| seek(from, speed, target), |it| it.velocity)
}
