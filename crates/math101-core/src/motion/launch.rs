use glam::{DVec2, Vec2};

use crate::scalar::sqrt;
use crate::vector_f64::offset_f64;

/// A ballistic throw that lands on its target.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Launch {
    /// The velocity to throw with.
    pub velocity: Vec2,
    /// The seconds until it lands.
    pub time: f32,
}

/// The throw from `from` that is at `to` after `seconds`, under any `gravity`. `None` unless the
/// time is more than zero.
///
/// ```
/// # use math101_core::prelude::*;
/// let lob = launch_in_time(Vec2::ZERO, vec2(8.0, 0.0), vec2(0.0, -10.0), 2.0).unwrap();
/// assert_eq!(lob.velocity, vec2(4.0, 10.0));
/// ```
#[must_use]
pub fn launch_in_time(from: Vec2, to: Vec2, gravity: Vec2, seconds: f32) -> Option<Launch> {
    (seconds > 0.0).then(|| launch(offset_f64(from, to), gravity.as_dvec2(), seconds.into()))
}

/// The two throws at `speed` that land on `to`: the low, quick one and then the high one. `None` if
/// it is out of range, or the speed is not more than zero.
///
/// Without gravity, both are the straight shot. For a target at the start, the low one takes no
/// time and has no velocity.
///
/// ```
/// # use math101_core::prelude::*;
/// let [low, high] = launch_at_speed(Vec2::ZERO, vec2(12.0, 0.0), vec2(0.0, -2.0), 5.0).unwrap();
/// assert_eq!((low.velocity, high.velocity), (vec2(4.0, 3.0), vec2(3.0, 4.0)));
/// ```
#[doc(alias("ballistic", "projectile"))]
#[must_use]
pub fn launch_at_speed(from: Vec2, to: Vec2, gravity: Vec2, speed: f32) -> Option<[Launch; 2]> {
    let (offset, gravity, speed) = (offset_f64(from, to), gravity.as_dvec2(), f64::from(speed));
    // |offset - gravity t²/2| = speed t is a quadratic in t², with discriminant middle² - spread².
    // The smaller root comes from the product of the roots, which avoids cancellation.
    let (middle, spread) =
        (speed * speed + offset.dot(gravity), offset.length() * gravity.length());
    (speed > 0.0 && middle >= spread && middle > 0.0).then(|| {
        let sum = middle + sqrt((middle - spread) * (middle + spread));
        let low = offset.length() * sqrt(2.0 / sum);
        let high = if gravity == DVec2::ZERO { low } else { sqrt(2.0 * sum) / gravity.length() };
        [low, high].map(|time| launch(offset, gravity, time))
    })
}

fn launch(offset: DVec2, gravity: DVec2, time: f64) -> Launch {
    let velocity = if time == 0.0 { DVec2::ZERO } else { offset / time - gravity * (time / 2.0) };
    Launch { velocity: velocity.as_vec2(), time: time as f32 }
}
