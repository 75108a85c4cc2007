//! Smooth, repeating motion for things that move by themselves.

use std::f32::consts::TAU;

use math101_draw::prelude::*;

/// The period of [`lissajous`].
pub(crate) const PERIOD_SECONDS: f32 = 60.0;

/// A point on a Lissajous curve that starts at the origin and stays within ±1. Each `index` picks
/// other frequencies.
pub(crate) fn lissajous(index: usize, seconds: f32) -> Vec2 {
    let wave = |cycles: usize| {
        Rot2::from_angle(TAU * cycles as f32 * seconds / PERIOD_SECONDS).direction().y
    };
    let flip = if index.is_multiple_of(2) { 1.0 } else { -1.0 };
    vec2(flip * wave(4 + index % 3), wave(3 + index % 5))
}
