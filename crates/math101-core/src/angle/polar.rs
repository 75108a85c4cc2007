use core::f64::consts::TAU;

use glam::Vec2;

use crate::{Rot2, angle_between};

/// The angle of a vector, in [0, 2π), counter-clockwise from the x axis. Zero gives 0.
///
/// `Rot2::from_angle(heading).direction()` converts it back to a unit vector.
///
/// ```
/// # use math101_core::prelude::*;
/// # use std::f32::consts::*;
/// assert_eq!(heading(Vec2::NEG_Y), 1.5 * PI);
/// ```
#[doc(alias("atan2", "to_angle"))]
#[must_use]
pub fn heading(direction: Vec2) -> f32 {
    // Adding zero turns -0 into +0, because `atan2` treats the two differently.
    let direction = (direction + 0.0).as_dvec2();
    let angle = libm::atan2(direction.y, direction.x);
    let heading = if angle < 0.0 { angle + TAU } else { angle } as f32;
    if heading >= TAU as f32 { 0.0 } else { heading }
}

/// The compass bearing of a vector: radians in [0, 2π), clockwise from north, which is +y. Zero
/// gives 0.
///
/// ```
/// # use math101_core::prelude::*;
/// assert_eq!(bearing(Vec2::X).to_degrees(), 90.0);
/// ```
#[must_use]
pub fn bearing(direction: Vec2) -> f32 {
    heading(Vec2::new(direction.y, direction.x))
}

/// The unit vector on a compass [`bearing`], which may be any angle.
///
/// ```
/// # use math101_core::prelude::*;
/// assert!(approx_eq(from_bearing(270_f32.to_radians()), Vec2::NEG_X, 1e-6));
/// ```
#[must_use]
pub fn from_bearing(radians: f32) -> Vec2 {
    let Vec2 { x: north, y: east } = Rot2::from_angle(radians).direction();
    Vec2::new(east, north)
}

/// A vector in polar coordinates: a length and an angle. It converts from and into a [`Vec2`].
///
/// ```
/// # use math101_core::prelude::*;
/// # use std::f32::consts::*;
/// assert_eq!(Polar::from(vec2(0.0, 2.0)), Polar { radius: 2.0, angle: FRAC_PI_2 });
/// assert_eq!(Vec2::from(Polar { radius: 3.0, angle: 0.0 }), vec2(3.0, 0.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Polar {
    /// The length. A negative one reverses the direction.
    pub radius: f32,
    /// Counter-clockwise from the x axis. From a vector it is in (-π, π], and 0 for zero.
    pub angle: f32,
}

impl From<Vec2> for Polar {
    fn from(vector: Vec2) -> Self {
        Self { radius: vector.as_dvec2().length() as f32, angle: angle_between(Vec2::X, vector) }
    }
}

impl From<Polar> for Vec2 {
    fn from(polar: Polar) -> Self {
        Rot2::from_angle(polar.angle).direction() * polar.radius
    }
}
