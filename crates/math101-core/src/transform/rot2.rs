use core::ops::{Mul, MulAssign};

use glam::Vec2;

use crate::vector_f64::direction_and_length;
use crate::{angle_between, lerp_angle};

/// A rotation, kept as its cosine and sine so that applying it takes no trigonometry.
///
/// ```
/// # use math101_core::prelude::*;
/// let quarter_turn = Rot2::from_direction(Vec2::Y);
/// assert_eq!(quarter_turn * vec2(3.0, 0.0), vec2(0.0, 3.0));
/// assert_eq!((quarter_turn * quarter_turn).direction(), Vec2::NEG_X);
/// ```
#[doc(alias("b2Rot", "UnitComplex", "Rotation"))]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rot2 {
    pub(crate) direction: Vec2,
}

impl Rot2 {
    /// No rotation.
    pub const IDENTITY: Self = Self { direction: Vec2::X };

    /// A counter-clockwise turn by `radians`.
    #[doc(alias("b2MakeRot", "from_radians"))]
    #[inline]
    #[must_use]
    pub fn from_angle(radians: f32) -> Self {
        let (sin, cos) = libm::sincosf(radians);
        Self { direction: Vec2::new(cos, sin) }
    }

    /// The rotation that turns the x axis to point along `direction`, which may have any length.
    /// Zero gives no rotation.
    ///
    /// Quarter turns made this way are exact, which those from an `f32` angle cannot be.
    #[inline]
    #[must_use]
    pub fn from_direction(direction: Vec2) -> Self {
        Self { direction: direction_and_length(direction, Vec2::X).0 }
    }

    /// The angle in radians, in (-π, π].
    #[doc(alias("b2Rot_GetAngle", "as_radians"))]
    #[must_use]
    pub fn angle(self) -> f32 {
        angle_between(Vec2::X, self.direction)
    }

    /// Where the x axis points after the rotation: the unit vector (cosine, sine).
    #[inline]
    #[must_use]
    pub const fn direction(self) -> Vec2 {
        self.direction
    }

    /// The rotation that undoes this one.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// assert_eq!(Rot2::from_direction(Vec2::Y).inverse().direction(), Vec2::NEG_Y);
    /// ```
    #[inline]
    #[must_use]
    pub const fn inverse(self) -> Self {
        Self { direction: Vec2::new(self.direction.x, -self.direction.y) }
    }

    /// Interpolates to `to` along the shorter arc, at constant angular speed. A `t` outside 0 to 1
    /// extrapolates.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// let halfway = Rot2::from_angle(3.0).lerp(Rot2::from_angle(-3.0), 0.5);
    /// assert!(approx_eq(halfway.direction(), Vec2::NEG_X, 1e-6));
    /// ```
    #[doc(alias = "slerp")]
    #[must_use]
    pub fn lerp(self, to: Self, t: f32) -> Self {
        self * Self::from_angle(lerp_angle(0.0, angle_between(self.direction, to.direction), t))
    }

    /// Turns along the shorter arc towards `to` by at most `max_turn` radians, and stops exactly on
    /// it. A negative `max_turn` counts as 0.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// let aim = Rot2::from_direction(vec2(0.0, 7.0));
    /// assert!(approx_eq(Rot2::IDENTITY.turn_towards(aim, 0.5).angle(), 0.5, 1e-6));
    /// assert_eq!(Rot2::IDENTITY.turn_towards(aim, 2.0), aim);
    /// ```
    #[doc(alias("RotateTowards", "rotate_towards"))]
    #[must_use]
    pub fn turn_towards(self, to: Self, max_turn: f32) -> Self {
        let (turn, limit) = (angle_between(self.direction, to.direction), max_turn.max(0.0));
        if turn.abs() <= limit { to } else { self * Self::from_angle(limit.copysign(turn)) }
    }
}

impl Default for Rot2 {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Mul<Vec2> for Rot2 {
    type Output = Vec2;

    #[inline]
    fn mul(self, vector: Vec2) -> Vec2 {
        self.direction * vector.x + self.direction.perp() * vector.y
    }
}

/// Composes two rotations. The result is renormalized, so no chain of them drifts into a scaling.
impl Mul for Rot2 {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        let direction = self * other.direction;
        // The length is within rounding of 1, where one Newton step normalizes it.
        Self { direction: direction * (1.5 - 0.5 * direction.length_squared()) }
    }
}

impl MulAssign for Rot2 {
    #[inline]
    fn mul_assign(&mut self, other: Self) {
        *self = *self * other;
    }
}
