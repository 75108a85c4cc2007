//! Root finding for polynomials on the interval from 0 to 1.

/// Enough coefficients for degree 5, that of the derivative of the squared distance to a cubic.
const TERMS: usize = 6;

/// Returns 0, then each root where the sign changes in ascending order, padded with 1s. The
/// coefficients start with the constant term.
///
/// The roots of the derivative, found by recursion, split the interval into monotonic pieces. Each
/// piece whose ends differ in sign is then bisected.
pub(super) fn ends_and_roots(polynomial: [f64; TERMS]) -> [f64; TERMS + 1] {
    let mut found = [1.0; TERMS + 1];
    found[0] = 0.0;
    if polynomial[1..].iter().all(|&term| term == 0.0 || term.is_nan()) {
        return found;
    }
    let is_negative = |t: f64| polynomial.iter().rev().fold(0.0, |sum, term| sum * t + term) < 0.0;
    // The polynomial is monotonic between its extrema, so it has at most one root there.
    let derivative =
        core::array::from_fn(|i| polynomial.get(i + 1).map_or(0.0, |term| term * (i + 1) as f64));
    let extrema = ends_and_roots(derivative);
    let brackets = extrema.windows(2).filter(|ends| is_negative(ends[0]) != is_negative(ends[1]));
    for (root, ends) in found[1..TERMS].iter_mut().zip(brackets) {
        let (mut low, mut high, starts_negative) = (ends[0], ends[1], is_negative(ends[0]));
        // 32 bisections exceed the precision of `f32`.
        for _ in 0..32 {
            let middle = (low + high) / 2.0;
            *(if is_negative(middle) == starts_negative { &mut low } else { &mut high }) = middle;
        }
        *root = high;
    }
    found
}
