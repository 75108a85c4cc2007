use glam::Vec2;

use crate::Value;
use crate::scalar::at_least_zero;
use crate::value::map_components;
use crate::vector_f64::unit_or_zero;

/// The position and velocity after `seconds` of constant acceleration.
///
/// It is exact, so the frame rate makes no difference. Negative time runs backwards.
///
/// ```
/// # use math101_core::prelude::*;
/// let (position, velocity) = accelerate(Vec2::ZERO, vec2(3.0, 10.0), vec2(0.0, -10.0), 1.0);
/// assert_eq!((position, velocity), (vec2(3.0, 5.0), vec2(3.0, 0.0)));
/// ```
#[must_use]
pub fn accelerate<T: Value>(position: T, velocity: T, acceleration: T, seconds: f32) -> (T, T) {
    let (state, t) = ([position, velocity, acceleration], f64::from(seconds));
    (
        map_components(state, |[p, v, a]| p + (v + a * t / 2.0) * t),
        map_components(state, |[_, v, a]| v + a * t),
    )
}

/// The velocity after hitting a surface, whose `normal` points out of it and may have any length.
///
/// `restitution` is the fraction of the speed into the surface that is returned: 0 slides along it,
/// and 1 loses nothing. Negative counts as 0. A velocity that already points away from the surface
/// is not changed, so nothing sticks by bouncing twice. Nor does a zero normal change it.
///
/// ```
/// # use math101_core::prelude::*;
/// let rising = bounce(vec2(3.0, -4.0), Vec2::Y, 0.5);
/// assert_eq!(rising, vec2(3.0, 2.0));
/// assert_eq!(bounce(rising, Vec2::Y, 0.5), rising);
/// ```
#[doc(alias("reflect", "restitution"))]
#[must_use]
pub fn bounce(velocity: Vec2, normal: Vec2, restitution: f32) -> Vec2 {
    let normal = unit_or_zero(normal.as_dvec2());
    let inwards = velocity.as_dvec2().dot(normal).min(0.0);
    (velocity.as_dvec2() - normal * (inwards * (1.0 + at_least_zero(restitution)))).as_vec2()
}
