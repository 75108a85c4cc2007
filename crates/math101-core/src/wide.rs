//! A vector in `f64`, where nothing that is made of a few `f32` overflows, and so none turns to
//! NaN.

#![allow(missing_docs, reason = "public only through the hidden `raw` module")]

use core::ops::{Add, Div, Mul, Sub};

use glam::Vec2;

use crate::precise::sqrt;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wide {
    pub x: f64,
    pub y: f64,
}

#[inline]
pub fn wide(vector: Vec2) -> Wide {
    Wide { x: vector.x.into(), y: vector.y.into() }
}

impl Wide {
    pub const ZERO: Self = Self { x: 0.0, y: 0.0 };

    #[inline]
    pub fn between(from: Vec2, to: Vec2) -> Self {
        wide(to) - wide(from)
    }

    pub fn from_angle(radians: f64) -> Self {
        let (y, x) = libm::sincos(radians);
        Self { x, y }
    }

    #[inline]
    pub fn narrow(self) -> Vec2 {
        Vec2::new(self.x as f32, self.y as f32)
    }

    #[inline]
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    #[inline]
    pub fn cross(self, other: Self) -> f64 {
        self.perp().dot(other)
    }

    #[inline]
    pub fn perp(self) -> Self {
        Self { x: -self.y, y: self.x }
    }

    #[inline]
    pub fn length(self) -> f64 {
        sqrt(self.dot(self))
    }

    #[inline]
    pub fn unit_or_zero(self) -> Self {
        let length = self.length();
        if length == 0.0 { Self::ZERO } else { self / length }
    }

    /// Exact at both ends.
    #[inline]
    pub fn lerp(self, other: Self, t: f64) -> Self {
        self * (1.0 - t) + other * t
    }
}

impl Add for Wide {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Wide {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Mul<f64> for Wide {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}

impl Div<f64> for Wide {
    type Output = Self;

    #[inline]
    fn div(self, divisor: f64) -> Self {
        Self { x: self.x / divisor, y: self.y / divisor }
    }
}

/// A length, rate or time that cannot be negative. Nor is it -0, which would flip a quotient.
pub(crate) fn at_least_zero(value: f32) -> f64 {
    if value <= 0.0 { 0.0 } else { value.into() }
}

/// What is left of `value` above a multiple of `size`, which is positive. `core` has no
/// `rem_euclid` for floats.
pub(crate) fn modulo(value: f64, size: f64) -> f64 {
    let rest = value % size;
    if rest < 0.0 { rest + size } else { rest }
}
