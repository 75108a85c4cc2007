//! Arithmetic that `f32` is too narrow for.

use glam::Vec2;

use crate::wide::wide;

/// Correctly rounded with or without `std`, so both give the same bits.
#[inline]
pub fn sqrt(square: f64) -> f64 {
    #[cfg(feature = "std")]
    return square.sqrt();
    #[cfg(not(feature = "std"))]
    return libm::sqrt(square);
}

/// See [`sqrt`].
#[inline]
pub fn sqrt_f32(square: f32) -> f32 {
    #[cfg(feature = "std")]
    return square.sqrt();
    #[cfg(not(feature = "std"))]
    return libm::sqrtf(square);
}

/// In `f64`, where no product of two `f32` rounds, overflows or underflows.
#[inline]
pub fn dot(a: Vec2, b: Vec2) -> f64 {
    f64::from(a.x) * f64::from(b.x) + f64::from(a.y) * f64::from(b.y)
}

/// See [`dot`].
#[inline]
pub fn cross(a: Vec2, b: Vec2) -> f64 {
    dot(a.perp(), b)
}

/// The unit vector along `vector`, or `fallback` where that is zero, and its length.
#[inline]
pub fn direction_and_length(vector: Vec2, fallback: Vec2) -> (Vec2, f32) {
    let length = sqrt(dot(vector, vector));
    if length == 0.0 {
        return (fallback, 0.0);
    }
    // Divide: a reciprocal would make axis directions inexact.
    let [x, y] = [f64::from(vector.x) / length, f64::from(vector.y) / length];
    (Vec2::new(x as f32, y as f32), length as f32)
}

/// Twice the area of the triangle, positive where it runs counter-clockwise. The sign is exact.
pub fn orientation(a: Vec2, b: Vec2, c: Vec2) -> f64 {
    let [a, b, c] = [a, b, c].map(|point| robust::Coord { x: point.x, y: point.y });
    robust::orient2d(a, b, c)
}

/// The point between `a` and `b` where a quantity that runs from `at_a` to `at_b` is zero.
pub fn zero_between(a: Vec2, at_a: f64, b: Vec2, at_b: f64) -> Vec2 {
    // From the nearer end, so that a crossing at either end is exactly that end.
    let (near, at_near, far, at_far) =
        if at_a.abs() <= at_b.abs() { (a, at_a, b, at_b) } else { (b, at_b, a, at_a) };
    let blend = |near: f32, far: f32| {
        let (near, far) = (f64::from(near), f64::from(far));
        (near + (far - near) * at_near / (at_near - at_far)) as f32
    };
    Vec2::new(blend(near.x, far.x), blend(near.y, far.y))
}

/// How far `point` is from the segment between `a` and `b`.
pub fn distance_to_edge(point: Vec2, a: Vec2, b: Vec2) -> f64 {
    if dot(point - a, b - a) <= 0.0 {
        wide(point - a).length()
    } else if dot(point - b, b - a) >= 0.0 {
        wide(point - b).length()
    } else {
        orientation(a, b, point).abs() / wide(b - a).length()
    }
}
