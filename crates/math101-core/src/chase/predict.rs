use glam::{DVec2, Vec2};

use crate::scalar::{at_least_zero, sqrt};
use crate::vector_f64::offset_f64;

/// How to hit a moving target: the result of [`intercept`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Intercept {
    /// The seconds until they meet.
    pub time: f32,
    /// Where they meet.
    pub point: Vec2,
    /// The velocity to go at.
    pub velocity: Vec2,
}

/// The earliest that something at `speed` can meet a target that keeps its velocity. `None` if the
/// target gets away.
///
/// A target at `from` is met at once, with zero velocity. A negative speed counts as 0. For a shot
/// that inherits its gun's velocity, take that off the target's.
///
/// ```
/// # use math101_core::prelude::*;
/// let shot = intercept(Vec2::ZERO, 5.0, vec2(8.0, 0.0), vec2(0.0, 3.0)).unwrap();
/// assert_eq!((shot.time, shot.point, shot.velocity), (2.0, vec2(8.0, 6.0), vec2(4.0, 3.0)));
/// assert_eq!(intercept(Vec2::ZERO, 5.0, vec2(8.0, 0.0), vec2(5.0, 0.0)), None);
/// ```
#[must_use]
pub fn intercept(from: Vec2, speed: f32, target: Vec2, target_velocity: Vec2) -> Option<Intercept> {
    let (offset, drift, speed) =
        (offset_f64(from, target), target_velocity.as_dvec2(), at_least_zero(speed));
    if offset == DVec2::ZERO {
        return Some(Intercept { time: 0.0, point: target, velocity: Vec2::ZERO });
    }
    // Match the target's speed across the line of sight, and close in with what is left.
    let distance = offset.length();
    let (across, away) = (offset.perp().dot(drift) / distance, offset.dot(drift) / distance);
    let left = sqrt((speed - across) * (speed + across));
    // At equal speeds `left - away` would be all rounding.
    let closing =
        if away > 0.0 { (speed * speed - drift.dot(drift)) / (left + away) } else { left - away };
    let time = distance / closing;
    (closing > 0.0 && (time as f32).is_finite()).then(|| Intercept {
        time: time as f32,
        point: (target.as_dvec2() + drift * time).as_vec2(),
        velocity: ((offset * left + offset.perp() * across) / distance).as_vec2(),
    })
}

/// When two moving points are nearest: the result of [`closest_approach`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Approach {
    /// The seconds from now.
    pub time: f32,
    /// How far apart they are then.
    pub distance: f32,
}

/// When and how near two points pass, if both keep their velocities. If they are not closing in,
/// that is now.
///
/// ```
/// # use math101_core::prelude::*;
/// let pass = closest_approach(Vec2::ZERO, Vec2::X, vec2(8.0, 3.0), Vec2::NEG_X);
/// assert_eq!((pass.time, pass.distance), (4.0, 3.0));
/// ```
#[must_use]
pub fn closest_approach(a: Vec2, velocity_a: Vec2, b: Vec2, velocity_b: Vec2) -> Approach {
    let (offset, drift) = (offset_f64(a, b), offset_f64(velocity_a, velocity_b));
    let closing = -offset.dot(drift);
    let time = if closing > 0.0 { closing / drift.dot(drift) } else { 0.0 };
    Approach { time: time as f32, distance: (offset + drift * time).length() as f32 }
}
