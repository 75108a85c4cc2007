use crate::Value;
use crate::value::{distance, length};

/// Whether two numbers or vectors are no more than `tolerance` apart. Always false for NaN or
/// infinity.
///
/// ```
/// # use math101_core::prelude::*;
/// assert!(approx_eq(0.1 + 0.6, 0.7, 1e-6));
/// assert!(!approx_eq(Vec2::ZERO, vec2(0.8, 0.8), 1.0));
/// ```
#[doc(alias = "abs_diff_eq")]
#[must_use]
pub fn approx_eq<T: Value>(a: T, b: T, tolerance: f32) -> bool {
    let distance = distance(a, b);
    distance.is_finite() && distance <= f64::from(tolerance)
}

/// Whether two numbers or vectors differ by no more than `fraction` of the larger one. Always false
/// for NaN or infinity.
///
/// Only zero is relatively close to zero, so use [`approx_eq`] to compare with zero.
///
/// ```
/// # use math101_core::prelude::*;
/// assert!(approx_eq_relative(1_000_000.0, 1_000_050.0, 1e-4));
/// assert!(!approx_eq_relative(1e-9, 2e-9, 1e-4));
/// ```
#[doc(alias("Approximately", "is_equal_approx", "relative_eq"))]
#[must_use]
pub fn approx_eq_relative<T: Value>(a: T, b: T, fraction: f32) -> bool {
    let distance = distance(a, b);
    distance.is_finite() && distance <= f64::from(fraction) * length(a).max(length(b))
}
