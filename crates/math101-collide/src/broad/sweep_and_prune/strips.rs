use core::array;

use math101_core::Aabb;

use crate::math::aabb::Bounds;
use crate::math::scalar::max;

const SAMPLES: usize = 32;

/// Horizontal strips of equal height. Their indices wrap round, as in a spatial hash, so a box that
/// is far away costs nothing.
#[derive(Clone, Copy)]
pub(super) struct Strips {
    per_unit: f32,
    /// A power of two.
    pub(super) count: u32,
}

impl Strips {
    /// Sizes the strips to the typical box and spacing of a sample. It takes medians, so that
    /// outliers do not count.
    pub(super) fn fitted_to(boxes: &[Aabb]) -> Self {
        let count = (boxes.len().isqrt() as u32).next_power_of_two();
        let sample = |index: usize| {
            // Fibonacci hashing, so that a pattern in the list cannot skew the sample.
            let place = (index as u64 * 0x9e37_79b9 % (1 << 32) * boxes.len() as u64) >> 32;
            boxes.get(place as usize).filter(|sample| sample.is_in_range())
        };
        let sorted = |mut values: [f32; SAMPLES]| {
            values.sort_unstable_by(f32::total_cmp);
            values
        };
        let heights = sorted(array::from_fn(|i| sample(i).map_or(0.0, |sample| sample.size().y)));
        let bottoms = sorted(array::from_fn(|i| sample(i).map_or(0.0, |sample| sample.min().y)));
        let gaps = sorted(array::from_fn(|i| bottoms[i] - bottoms[i.saturating_sub(1)]));
        let spread = gaps[SAMPLES * 2 / 3] * SAMPLES as f32;
        let height = (6.0 * heights[SAMPLES / 2]).max(spread / count as f32);
        Self { per_unit: 1.0 / height.max(f32::MIN_POSITIVE), count }
    }

    pub(super) fn coarser(self) -> Self {
        Self { per_unit: self.per_unit / 4.0, count: self.count.div_ceil(2) }
    }

    #[inline]
    pub(super) fn wrap(self, strip: u32) -> u32 {
        strip & (self.count - 1)
    }

    /// The first strip that `bounds` lies in, and how many more.
    #[inline]
    pub(super) fn covered(self, bounds: &Aabb) -> [u16; 2] {
        // From 2²³ to 2²⁴, floats are integers that count up in their low bits. So adding 1.5 × 2²³
        // rounds to an integer, faster than a cast and in the same order.
        const ROUNDING_BIAS: f32 = 12_582_912.0;
        let strip_of = |y: f32| (max(y * self.per_unit, -ROUNDING_BIAS) + ROUNDING_BIAS).to_bits();
        let (first, last) = (strip_of(bounds.min().y), strip_of(bounds.max().y));
        [self.wrap(first) as u16, last.wrapping_sub(first).min(self.count - 1) as u16]
    }
}
