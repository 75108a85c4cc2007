//! Minima, maxima and choices that are fast and the same on every platform.

use math101_core::Vec2;

// `f32::max` and `f32::min` cost more, and differ between platforms on zeros of opposite sign.
#[inline(always)]
pub(crate) fn max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
pub(crate) fn min(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

// On x86-64 a choice between floats compiles to a branch, which the callers cannot predict.
#[inline(always)]
pub(crate) fn sign(positive: bool) -> f32 {
    const SIGNS: &[f32; 2] = &[-1.0, 1.0];
    SIGNS[usize::from(positive)]
}

#[inline(always)]
pub(crate) fn select(condition: bool, if_true: Vec2, if_false: Vec2) -> Vec2 {
    [if_false, if_true][usize::from(condition)]
}

/// The places of the bits that are set, lowest first.
#[inline]
pub(crate) fn each_bit(mut bits: u32) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
