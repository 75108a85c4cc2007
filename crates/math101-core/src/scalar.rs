//! Scalar functions that give the same bits with and without `std`.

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

/// Clamps a length, rate or time to 0 or more. It never gives -0, which would flip a quotient.
pub(crate) fn at_least_zero(value: f32) -> f64 {
    if value <= 0.0 { 0.0 } else { value.into() }
}

/// The Euclidean remainder for a positive `size`. `core` has no `rem_euclid` for floats.
pub(crate) fn modulo(value: f64, size: f64) -> f64 {
    let rest = value % size;
    if rest < 0.0 { rest + size } else { rest }
}
