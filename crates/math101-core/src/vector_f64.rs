//! Vector arithmetic in `f64`, where no product of two `f32` rounds, overflows or underflows.

use glam::{DVec2, Vec2};

use crate::scalar::sqrt;

/// The dot product.
#[inline]
pub fn dot(a: Vec2, b: Vec2) -> f64 {
    a.as_dvec2().dot(b.as_dvec2())
}

/// The 2D cross product: positive where `b` is counter-clockwise of `a`.
#[inline]
pub fn cross(a: Vec2, b: Vec2) -> f64 {
    dot(a.perp(), b)
}

/// `to - from`.
#[inline]
pub fn offset_f64(from: Vec2, to: Vec2) -> DVec2 {
    to.as_dvec2() - from.as_dvec2()
}

/// The unit vector along `vector`, or `fallback` where that is zero, and its length.
#[inline]
pub fn direction_and_length(vector: Vec2, fallback: Vec2) -> (Vec2, f32) {
    let length = sqrt(dot(vector, vector));
    if length == 0.0 {
        return (fallback, 0.0);
    }
    // Divide: a reciprocal would make axis directions inexact.
    ((vector.as_dvec2() / length).as_vec2(), length as f32)
}

/// Unlike glam's `normalize_or_zero`, this divides, which keeps axis directions exact.
#[inline]
pub fn unit_or_zero(vector: DVec2) -> DVec2 {
    let length = vector.length();
    if length == 0.0 { DVec2::ZERO } else { vector / length }
}

/// Unlike glam's `from_angle`, this gives the same bits on every platform.
pub fn unit_at_angle(radians: f64) -> DVec2 {
    let (y, x) = libm::sincos(radians);
    DVec2::new(x, y)
}
