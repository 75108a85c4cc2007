use crate::Value;
use crate::scalar::at_least_zero;
use crate::value::{length, map_components};

/// Friction and drag. They bring a moving thing to an exact stop, and never reverse it.
///
/// ```
/// # use math101_core::prelude::*;
/// let ice = Friction::new(2.0);
/// assert_eq!(ice.step(Vec2::ZERO, vec2(4.0, 0.0), 60.0), (vec2(4.0, 0.0), Vec2::ZERO));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Friction {
    deceleration: f64,
    drag: f64,
}

impl Friction {
    /// Sliding (Coulomb) friction, which takes `deceleration` off the speed each second. Negative
    /// counts as 0.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// assert_eq!(Friction::new(2.0).step(0.0, 5.0, 1.0), (4.0, 3.0));
    /// ```
    #[must_use]
    pub fn new(deceleration: f32) -> Self {
        Self { deceleration: at_least_zero(deceleration), drag: 0.0 }
    }

    /// Linear drag, as in air or water: the speed decays exponentially at `rate`, and so halves
    /// every 0.69 / `rate` seconds.
    ///
    /// That alone would never stop, so sliding friction is added, as strong as the drag is at
    /// `crawl_speed`. Give 0 for drag alone. Negative numbers count as 0.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// let water = Friction::with_drag(3.0, 0.1);
    /// let (_, speed) = water.step(0.0, 10.0, 2.0);
    /// assert_eq!(speed, 0.0);
    /// ```
    #[doc(alias("linear_damping", "linear_damp", "linearDamping"))]
    #[must_use]
    pub fn with_drag(rate: f32, crawl_speed: f32) -> Self {
        let drag = at_least_zero(rate);
        Self { deceleration: drag * at_least_zero(crawl_speed), drag }
    }

    /// The position and velocity after `seconds`. It is exact, so the frame rate makes no
    /// difference. Negative time counts as 0.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// let (position, velocity) = Friction::new(5.0).step(Vec2::ZERO, vec2(6.0, 8.0), 1.0);
    /// assert_eq!((position, velocity), (vec2(4.5, 6.0), vec2(3.0, 4.0)));
    /// ```
    #[must_use]
    pub fn step<T: Value>(&self, position: T, velocity: T, seconds: f32) -> (T, T) {
        let (Self { deceleration, drag }, speed) = (*self, length(velocity));
        if speed == 0.0 {
            return (position, velocity);
        }
        let until_stop = match drag {
            0.0 => speed / deceleration,
            _ => libm::log1p(drag * speed / deceleration) / drag,
        };
        let time = at_least_zero(seconds).min(until_stop);
        // The closed-form solution of v' = -drag × v - deceleration. `coasting` and `braking` are
        // the factors of speed × t and deceleration × t² in the distance: 1 and 1/2 without drag.
        // With little drag their formulas cancel catastrophically, so use their Taylor series.
        let decay = drag * time;
        let (coasting, braking) = if decay < 1e-4 {
            (1.0 - decay / 2.0 + decay * decay / 6.0, 0.5 - decay / 6.0)
        } else {
            let coasting = -libm::expm1(-decay) / decay;
            (coasting, (1.0 - coasting) / decay)
        };
        let distance = (speed * coasting - deceleration * time * braking) * time;
        let end_speed = speed * libm::exp(-decay) - deceleration * time * coasting;
        let end_speed = if time < until_stop { end_speed.max(0.0) } else { 0.0 };
        (
            map_components([position, velocity], |[p, v]| p + v / speed * distance),
            map_components([velocity], |[v]| v / speed * end_speed),
        )
    }
}
