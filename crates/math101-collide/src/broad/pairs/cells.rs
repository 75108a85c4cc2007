//! The cells of a spatial hash, and boxes in fixed point on them.
//!
//! A cell's *bucket* is its row times a stride plus its column, modulo the number of buckets. So a
//! box that is far away costs nothing, and the three cells above a cell are still side by side.

use math101_core::{Aabb, Vec2};
use wide::bytemuck::cast;
use wide::{f32x4, i32x4};

use crate::math::aabb::Bounds;
use crate::math::tolerance::MAX_LENGTH;

pub(super) const SAMPLES: usize = 32;

/// A cell is 2⁵ fixed-point steps wide. Boxes in neighbouring cells span at most three cells, so
/// the difference of any two of their sides fits a signed byte.
const STEP_BITS: i32 = 5;

/// From 2²³ to 2²⁴, floats are integers that count up in their low bits. So adding 1.5 × 2²³ rounds
/// to an integer, faster than a cast. Outside that range the bits still keep their order.
pub(super) const ROUNDING_BIAS: f32 = 12_582_912.0;

/// How many cells the middle half of the boxes may span, well within that range.
const MAX_SPREAD: f32 = 16_384.0;

/// The low bytes of a box's left, bottom, right and top in fixed point, the first two negated.
pub(super) type Quantized = u32;

#[derive(Clone, Copy, Default)]
pub(super) struct Cells {
    origin: Vec2,
    steps_per_unit: Vec2,
    /// A power of two.
    pub(super) buckets: u32,
    /// Odd, so that the cells of a column take all buckets in turn.
    pub(super) stride: u32,
}

/// Up to [`SAMPLES`] of the boxes that are in range.
pub(super) fn sample(boxes: &[Aabb]) -> impl Iterator<Item = &Aabb> {
    (0..SAMPLES.min(boxes.len()) as u64).filter_map(|index| {
        // Fibonacci hashing, so that a pattern in the list cannot skew the sample.
        let place = (index * 0x9e37_79b9 % (1 << 32) * boxes.len() as u64) >> 32;
        // Removed colliders leave runs of boxes that are not in range.
        boxes[place as usize..].iter().take(boxes.len() / SAMPLES + 1).find(|own| own.is_in_range())
    })
}

impl Cells {
    /// Sizes the cells to the largest box of a sample, outliers aside.
    pub(super) fn fitted_to(boxes: &[Aabb]) -> Self {
        let (mut values, mut count) = ([[0.0; SAMPLES]; 4], 0);
        for own in sample(boxes) {
            let sample = [own.min().x, own.min().y, own.size().x, own.size().y];
            values.iter_mut().zip(sample).for_each(|(all, value)| all[count] = value);
            count += 1;
        }
        let [lefts, bottoms, widths, heights] = values.each_mut().map(|all| {
            let all = &mut all[..count.max(1)];
            all.sort_unstable_by(f32::total_cmp);
            &*all
        });
        let fit = |starts: &[f32], sizes: &[f32]| {
            let limit = 2.0 * sizes[count * 3 / 4];
            let largest = sizes.iter().rfind(|&&size| size <= limit).map_or(0.0, |size| *size);
            let spread = starts[count * 3 / 4] - starts[count / 4];
            let cell = (1.0625 * largest).max(spread / MAX_SPREAD).max(f32::MIN_POSITIVE);
            (starts[count / 2], ((1 << STEP_BITS) as f32 / cell).min(f32::MAX))
        };
        let ((x, scale_x), (y, scale_y)) = (fit(lefts, widths), fit(bottoms, heights));
        let buckets = (boxes.len() as u32).max(64).next_power_of_two();
        Self {
            origin: Vec2::new(x, y),
            steps_per_unit: Vec2::new(scale_x, scale_y),
            buckets,
            stride: buckets.isqrt() & !7 | 3,
        }
    }

    pub(super) fn scaled(self, factor: f32) -> Self {
        Self { steps_per_unit: self.steps_per_unit / factor, ..self }
    }

    /// In fixed point. It never decreases as the coordinate grows, so overlaps stay overlaps.
    #[inline(always)]
    fn steps(&self, coordinates: f32x4, axis: usize) -> i32x4 {
        let scaled = (coordinates - self.origin[axis]) * self.steps_per_unit[axis];
        cast(scaled.fast_max(f32x4::splat(-ROUNDING_BIAS)) + ROUNDING_BIAS)
    }

    /// The first and the last column, or row, from `low` to `high`.
    #[inline]
    pub(super) fn span(&self, low: f32, high: f32, axis: usize) -> (u32, u32) {
        let steps = self.steps(f32x4::from_array([low, high, low, high]), axis) >> STEP_BITS;
        let [first, last, ..] = steps.to_array();
        (first as u32, last as u32)
    }

    #[inline]
    pub(super) const fn bucket(&self, column: u32, row: u32) -> u32 {
        row.wrapping_mul(self.stride).wrapping_add(column) & (self.buckets - 1)
    }

    /// For four boxes, the buckets of their low corners, and their quantized forms. A box that is
    /// in more than two columns or rows, or is not in range, gets the bucket after the last.
    #[inline(always)]
    pub(super) fn place(&self, boxes: &[Aabb; 4]) -> ([u32; 4], [Quantized; 4]) {
        let sides = |own: &Aabb| f32x4::from([own.min().x, own.min().y, own.max().x, own.max().y]);
        let [a, b, c, d] = boxes;
        let [left, bottom, right, top] = f32x4::transpose([sides(a), sides(b), sides(c), sides(d)]);
        let is_in_range = (left.simd_gt(-MAX_LENGTH) & bottom.simd_gt(-MAX_LENGTH))
            & (right.simd_lt(MAX_LENGTH) & top.simd_lt(MAX_LENGTH));
        let (left, right) = (self.steps(left, 0), self.steps(right, 0));
        let (bottom, top) = (self.steps(bottom, 1), self.steps(top, 1));
        let (column, row) = (left >> STEP_BITS, bottom >> STEP_BITS);
        let more = ((right >> STEP_BITS) - column) | ((top >> STEP_BITS) - row);
        let is_small = more.simd_lt(i32x4::splat(2)) & cast::<f32x4, i32x4>(is_in_range);
        let buckets = i32x4::splat(self.buckets as i32);
        let bucket = (row * i32x4::splat(self.stride as i32) + column) & (buckets - 1);
        let byte = |steps: i32x4| steps & i32x4::splat(0xff);
        let quantized = byte(-left) | byte(-bottom) << 8 | byte(right) << 16 | top << 24;
        (cast(is_small.select(bucket, buckets)), cast(quantized))
    }
}
