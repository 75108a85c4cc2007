use core::array;

use math101_core::Aabb;

use crate::bounds::Bounds;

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
    pub(super) fn fitting(boxes: &[Aabb]) -> Self {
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
    fn level(self, y: f32) -> i32 {
        (y * self.per_unit) as i32
    }

    #[inline]
    pub(super) fn at(self, y: f32) -> u32 {
        self.wrap(self.level(y).cast_unsigned())
    }

    #[inline]
    pub(super) fn wrap(self, strip: u32) -> u32 {
        strip & (self.count - 1)
    }

    /// The first strip that `bounds` lies in, and how many more.
    #[inline]
    pub(super) fn covered(self, bounds: &Aabb) -> [u16; 2] {
        let (first, last) = (self.level(bounds.min().y), self.level(bounds.max().y));
        [self.wrap(first.cast_unsigned()) as u16, last.abs_diff(first).min(self.count - 1) as u16]
    }
}
