//! Where a polynomial changes sign between 0 and 1.

/// The most coefficients: the distance to a cubic has a derivative of degree 5.
const TERMS: usize = 6;

/// 0, then each sign change in rising order, then 1 to fill up. Coefficients start with the
/// constant.
pub(super) fn ends_and_roots(polynomial: [f64; TERMS]) -> [f64; TERMS + 1] {
    let mut found = [1.0; TERMS + 1];
    found[0] = 0.0;
    if polynomial[1..].iter().all(|&term| term == 0.0 || term.is_nan()) {
        return found;
    }
    let is_negative = |t: f64| polynomial.iter().rev().fold(0.0, |sum, term| sum * t + term) < 0.0;
    // Between the derivative's roots it runs one way, so it crosses zero once at most.
    let derivative =
        core::array::from_fn(|i| polynomial.get(i + 1).map_or(0.0, |term| term * (i + 1) as f64));
    let turns = ends_and_roots(derivative);
    let brackets = turns.windows(2).filter(|ends| is_negative(ends[0]) != is_negative(ends[1]));
    for (root, ends) in found[1..TERMS].iter_mut().zip(brackets) {
        let (mut low, mut high, starts_negative) = (ends[0], ends[1], is_negative(ends[0]));
        // Past the precision of `f32`.
        for _ in 0..32 {
            let middle = (low + high) / 2.0;
            *(if is_negative(middle) == starts_negative { &mut low } else { &mut high }) = middle;
        }
        *root = high;
    }
    found
}
