use core::f64::consts::TAU;

use crate::Value;
use crate::scalar::{at_least_zero, sqrt};
use crate::value::map_components;

/// A damped spring: pulls a value towards a target, with momentum. At a damping ratio of 1 it does
/// the job of Unity's `SmoothDamp`.
///
/// ```
/// # use math101_core::prelude::*;
/// let (position, velocity) = Spring::new(2.0, 1.0).step(Vec2::ZERO, Vec2::ZERO, Vec2::X, 2.0);
/// assert!(approx_eq(position, Vec2::X, 1e-6) && approx_eq(velocity, Vec2::ZERO, 1e-6));
/// ```
#[doc(alias("SmoothDamp", "smooth_damp"))]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spring {
    frequency_hz: f32,
    damping_ratio: f32,
}

impl Spring {
    /// A spring that would oscillate `frequency_hz` times a second if it were not damped.
    ///
    /// At a damping ratio of 0 it oscillates for ever. Below 1 it is underdamped, and overshoots.
    /// At 1 it is critically damped: it settles soonest without overshooting. Above 1 it is
    /// overdamped, and settles slowly. Negative numbers count as 0, and at a frequency of 0 the
    /// value keeps its velocity.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// let (half_a_swing_later, _) = Spring::new(1.0, 0.0).step(3.0, 0.0, 0.0, 0.5);
    /// assert_eq!(half_a_swing_later, -3.0);
    /// ```
    #[must_use]
    pub const fn new(frequency_hz: f32, damping_ratio: f32) -> Self {
        Self { frequency_hz, damping_ratio }
    }

    /// The position and velocity after `seconds`. It is exact, so the frame rate makes no
    /// difference and no step is too long. Negative time counts as 0.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// assert_eq!(Spring::new(50.0, 0.5).step(0.0, 0.0, 7.0, 100.0), (7.0, 0.0));
    /// ```
    #[must_use]
    pub fn step<T: Value>(&self, position: T, velocity: T, target: T, seconds: f32) -> (T, T) {
        let (omega, ratio) =
            (TAU * at_least_zero(self.frequency_hz), at_least_zero(self.damping_ratio));
        let time = at_least_zero(seconds);
        let root = sqrt(((1.0 - ratio) * (1.0 + ratio)).abs());
        let damped_omega = omega * root;
        // The damped harmonic oscillator in closed form. With ω = `omega`, ζ = `ratio` and ωd =
        // `damped_omega`, the solution is a combination of `cos` = exp(-ζωt) cos(ωd t) and `sin` =
        // exp(-ζωt) sin(ωd t) / ωd. Critical damping is their limit as ωd goes to 0, and
        // overdamping uses cosh and sinh.
        let (cos, sin) = if damped_omega == 0.0 {
            let decay = libm::exp(-ratio * omega * time);
            (decay, decay * time)
        } else if ratio < 1.0 {
            let (decay, (sin, cos)) =
                (libm::exp(-ratio * omega * time), libm::sincos(damped_omega * time));
            (decay * cos, decay * sin / damped_omega)
        } else {
            // Factor out the slower of the two exponentials, since cosh and sinh alone overflow.
            let (decay, fast_decayed) = (
                libm::exp(-omega / (ratio + root) * time),
                -libm::expm1(-2.0 * damped_omega * time),
            );
            (decay * (1.0 - fast_decayed / 2.0), decay * fast_decayed / (2.0 * damped_omega))
        };
        let (weight, state) = (cos + ratio * omega * sin, [position, velocity, target]);
        (
            map_components(state, |[p, v, target]| p * weight + target * (1.0 - weight) + v * sin),
            map_components(state, |[p, v, target]| {
                v * (cos - ratio * omega * sin) + (target - p) * omega * omega * sin
            }),
        )
    }
}
