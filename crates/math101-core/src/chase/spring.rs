use core::f64::consts::TAU;

use crate::Value;
use crate::scalar::{at_least_zero, sqrt};
use crate::value::each;

/// Pulls a value towards a target, with momentum.
///
/// ```
/// # use math101_core::prelude::*;
/// let (position, velocity) = Spring::new(2.0, 1.0).step(Vec2::ZERO, Vec2::ZERO, Vec2::X, 2.0);
/// assert!(approx_eq(position, Vec2::X, 1e-6) && approx_eq(velocity, Vec2::ZERO, 1e-6));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spring {
    frequency_hz: f32,
    damping_ratio: f32,
}

impl Spring {
    /// A spring that would swing `frequency_hz` times a second if it were not damped.
    ///
    /// At a damping ratio of 0 it swings for ever, below 1 it overshoots, at 1 it arrives soonest
    /// without that, and above 1 it creeps. Negative numbers count as 0, and at a frequency of 0
    /// the value coasts.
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
        let (rate, ratio) =
            (TAU * at_least_zero(self.frequency_hz), at_least_zero(self.damping_ratio));
        let time = at_least_zero(seconds);
        let root = sqrt(((1.0 - ratio) * (1.0 + ratio)).abs());
        let swing = rate * root;
        // A fading cosine, and a fading sine over its rate; hyperbolic ones when damping is heavy.
        let (cos, sin) = if swing == 0.0 {
            let fade = libm::exp(-ratio * rate * time);
            (fade, fade * time)
        } else if ratio < 1.0 {
            let (fade, (sin, cos)) = (libm::exp(-ratio * rate * time), libm::sincos(swing * time));
            (fade * cos, fade * sin / swing)
        } else {
            // By the slower of the two decays, so that nothing overflows.
            let (fade, gap) =
                (libm::exp(-rate / (ratio + root) * time), -libm::expm1(-2.0 * swing * time));
            (fade * (1.0 - gap / 2.0), fade * gap / (2.0 * swing))
        };
        let (kept, state) = (cos + ratio * rate * sin, [position, velocity, target]);
        (
            each(state, |[p, v, target]| p * kept + target * (1.0 - kept) + v * sin),
            each(state, |[p, v, target]| {
                v * (cos - ratio * rate * sin) + (target - p) * rate * rate * sin
            }),
        )
    }
}
