use crate::Value;
use crate::scalar::at_least_zero;
use crate::value::{distance, map_components};

/// Moves straight towards `to` by at most `max_step`, and stops exactly on it. A negative step
/// counts as 0.
///
/// With `speed * seconds` for the step, the frame rate makes no difference. To steer, apply it to a
/// velocity with `acceleration * seconds`. Unlike glam's `move_towards`, it has no fixed tolerance,
/// so it works at any scale.
///
/// ```
/// # use math101_core::prelude::*;
/// assert_eq!(move_towards(Vec2::ZERO, Vec2::X, 0.75), vec2(0.75, 0.0));
/// assert_eq!(move_towards(0.75, 1.0, 0.75), 1.0);
/// ```
#[doc(alias("MoveTowards", "move_toward"))]
#[must_use]
pub fn move_towards<T: Value>(from: T, to: T, max_step: f32) -> T {
    let (distance, step) = (distance(from, to), at_least_zero(max_step));
    if distance <= step {
        to
    } else {
        map_components([from, to], |[from, to]| from + (to - from) / distance * step)
    }
}

/// Exponential smoothing: halves the remaining distance to `to` every `half_life` seconds.
///
/// Use it in place of a `lerp` each frame, whose speed depends on the frame rate. With no time, or
/// negative time, nothing moves. Otherwise a half-life of zero or less arrives at once.
///
/// ```
/// # use math101_core::prelude::*;
/// assert_eq!(smooth_towards(0.0, 8.0, 0.25, 0.5), 6.0);
/// ```
#[doc(alias("smooth_nudge", "exponential_decay", "damp"))]
#[must_use]
pub fn smooth_towards<T: Value>(from: T, to: T, half_life: f32, seconds: f32) -> T {
    if seconds <= 0.0 {
        return from;
    }
    let remaining = libm::exp2(-f64::from(seconds) / at_least_zero(half_life));
    map_components([from, to], |[from, to]| from * remaining + to * (1.0 - remaining))
}
