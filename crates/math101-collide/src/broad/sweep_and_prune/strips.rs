use core::array;

use math101_core::Aabb;

use crate::math::aabb::Bounds;
use crate::math::scalar::max;

const SAMPLES: usize = 32;

/// Level strips of one height. They wrap round, so a box that is far away costs nothing.
#[derive(Clone, Copy)]
pub(super) struct Strips {
    per_unit: f32,
    /// A power of two.
    pub(super) count: u32,
}

impl Strips {
    /// Fits the typical box and the typical spacing. Medians, so that a few odd boxes don't count.
    pub(super) fn fitted_to(boxes: &[Aabb]) -> Self {
        let count = (boxes.len().isqrt() as u32).next_power_of_two();
        let sample = |index: usize| {
            // An uneven stride, so that a pattern in the list cannot skew the sample.
            let place = (index as u64 * 0x9e37_79b9 % (1 << 32) * boxes.len() as u64) >> 32;
            boxes.get(place as usize).filter(|sample| sample.is_in_range())
        };
        let sorted = |mut values: [f32; SAMPLES]| {
            values.sort_unstable_by(f32::total_cmp);
            values
        };
        let heights = sorted(array::from_fn(|i| sample(i).map_or(0.0, |sample| sample.size().y)));
        let levels = sorted(array::from_fn(|i| sample(i).map_or(0.0, |sample| sample.min().y)));
        let gaps = sorted(array::from_fn(|i| levels[i] - levels[i.saturating_sub(1)]));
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
        // From 2²³ to 2²⁴, floats are whole numbers that count up in their low bits. Adding is much
        // quicker than a cast, and it too keeps the order.
        const WHOLE: f32 = 12_582_912.0;
        let level = |y: f32| (max(y * self.per_unit, -WHOLE) + WHOLE).to_bits();
        let (first, last) = (level(bounds.min().y), level(bounds.max().y));
        [self.wrap(first) as u16, last.wrapping_sub(first).min(self.count - 1) as u16]
    }
}
