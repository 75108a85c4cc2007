use glam::IVec2;

/// `value * numerator / denominator`, without overflow in between, and rounded towards zero as `/`
/// does. `None` if the denominator is 0 or the result does not fit.
///
/// ```
/// # use math101_core::prelude::*;
/// assert_eq!(mul_div(2_000_000_000, 3, 4), Some(1_500_000_000));
/// assert_eq!(mul_div(2_000_000_000, 4, 3), None);
/// ```
#[must_use]
pub const fn mul_div(value: i32, numerator: i32, denominator: i32) -> Option<i32> {
    match (value as i64 * numerator as i64).checked_div(denominator as i64) {
        Some(result) if result as i32 as i64 == result => Some(result as i32),
        _ => None,
    }
}

/// A vector's length, estimated without a square root. It is off by at most 4.1%, plus the rounding
/// to an integer. It never overflows.
///
/// ```
/// # use math101_core::prelude::*;
/// assert_eq!(octagonal_length(ivec2(-300, 400)), 504);
/// ```
#[doc(alias = "alpha_max_plus_beta_min")]
#[must_use]
pub const fn octagonal_length(vector: IVec2) -> u32 {
    let (x, y) = (vector.x.unsigned_abs() as u64, vector.y.unsigned_abs() as u64);
    let (long, short) = if x > y { (x, y) } else { (y, x) };
    // Alpha max plus beta min, with the weights that make the errors above and below about equal.
    ((123 * long + 51 * short + 64) / 128) as u32
}
