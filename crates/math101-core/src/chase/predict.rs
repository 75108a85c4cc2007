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
    /// The velocity that the shot or the chaser needs.
    pub velocity: Vec2,
}

/// Leads a target: the earliest that something at `speed` can meet a target of constant velocity.
/// `None` if the target gets away.
///
/// A target at `from` is met at once, with zero velocity. A negative speed counts as 0. For a shot
/// that inherits its gun's velocity, subtract that from the target's.
///
/// ```
/// # use math101_core::prelude::*;
/// let shot = intercept(Vec2::ZERO, 5.0, vec2(8.0, 0.0), vec2(0.0, 3.0)).unwrap();
/// assert_eq!((shot.time, shot.point, shot.velocity), (2.0, vec2(8.0, 6.0), vec2(4.0, 3.0)));
/// assert_eq!(intercept(Vec2::ZERO, 5.0, vec2(8.0, 0.0), vec2(5.0, 0.0)), None);
/// ```
#[doc(alias("lead_target", "predictive_aim"))]
#[must_use]
pub fn intercept(from: Vec2, speed: f32, target: Vec2, target_velocity: Vec2) -> Option<Intercept> {
    let (offset, target_motion, speed) =
        (offset_f64(from, target), target_velocity.as_dvec2(), at_least_zero(speed));
    if offset == DVec2::ZERO {
        return Some(Intercept { time: 0.0, point: target, velocity: Vec2::ZERO });
    }
    // Constant-bearing interception: match the target's velocity across the line of sight, and
    // spend the rest of the speed along it.
    let distance = offset.length();
    let (across, away) =
        (offset.perp().dot(target_motion) / distance, offset.dot(target_motion) / distance);
    let along = sqrt((speed - across) * (speed + across));
    // At equal speeds `along - away` cancels catastrophically, so multiply it by its conjugate.
    let closing = if away > 0.0 {
        (speed * speed - target_motion.dot(target_motion)) / (along + away)
    } else {
        along - away
    };
    let time = distance / closing;
    (closing > 0.0 && (time as f32).is_finite()).then(|| Intercept {
        time: time as f32,
        point: (target.as_dvec2() + target_motion * time).as_vec2(),
        velocity: ((offset * along + offset.perp() * across) / distance).as_vec2(),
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

/// The closest point of approach of two points at constant velocities: when it is, and how far
/// apart they are then. If they are not closing in, the time is 0.
///
/// ```
/// # use math101_core::prelude::*;
/// let pass = closest_approach(Vec2::ZERO, Vec2::X, vec2(8.0, 3.0), Vec2::NEG_X);
/// assert_eq!((pass.time, pass.distance), (4.0, 3.0));
/// ```
#[must_use]
pub fn closest_approach(a: Vec2, velocity_a: Vec2, b: Vec2, velocity_b: Vec2) -> Approach {
    let (offset, relative) = (offset_f64(a, b), offset_f64(velocity_a, velocity_b));
    let closing = -offset.dot(relative);
    let time = if closing > 0.0 { closing / relative.dot(relative) } else { 0.0 };
    Approach { time: time as f32, distance: (offset + relative * time).length() as f32 }
}
