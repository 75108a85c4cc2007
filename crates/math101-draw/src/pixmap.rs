//! The canvas's pixels, and blending a colour over them, four at a time.

use std::ops::Range;

use wide::bytemuck::cast;
use wide::{f32x4, u8x16, u16x8, u32x4};

use crate::Color;

/// Opaque RGBA pixels, row by row.
#[derive(Clone)]
pub(crate) struct Pixmap {
    /// With spare pixels at the end, so that eight can be loaded from any place.
    data: Vec<[u8; 4]>,
    pub(crate) width: usize,
    pub(crate) height: usize,
}

impl Pixmap {
    pub(crate) fn black(width: usize, height: usize) -> Self {
        Self { data: vec![[0, 0, 0, 255]; width * height + 7], width, height }
    }

    pub(crate) fn all(&self) -> &[[u8; 4]] {
        &self.data[..self.width * self.height]
    }

    pub(crate) fn all_mut(&mut self) -> &mut [[u8; 4]] {
        &mut self.data[..self.width * self.height]
    }

    /// Blends over the four pixels from (`x`, `y`) on, by coverages from 0 to 1. Those past the end
    /// of the row stay as they are.
    #[inline(always)]
    pub(crate) fn blend(&mut self, x: usize, y: usize, paint: &Paint, mut coverage: f32x4) {
        if x + 4 > self.width {
            coverage &= centers(x).simd_lt(f32x4::splat(self.width as f32));
        }
        if let Some(four) = self.data[y * self.width + x..].first_chunk_mut() {
            paint.blend(four, coverage);
        }
    }

    /// Blends over a strip that is eight pixels wide. `coverage` takes the x of four pixel centres, and
    /// their y.
    #[inline(always)]
    pub(crate) fn blend_strip(
        &mut self,
        x: usize,
        rows: Range<usize>,
        paint: &Paint,
        coverage: impl Fn(f32x4, f32x4) -> f32x4,
    ) {
        let halves = [centers(x), centers(x + 4)].map(|x| {
            let is_inside = x.simd_lt(f32x4::splat(self.width as i32 as f32));
            (x, Paint { opacity: paint.opacity & is_inside, ..*paint })
        });
        let mut y = f32x4::splat(rows.start as i32 as f32 + 0.5);
        for row in rows {
            let eight = self.data[row * self.width + x..][..8].as_chunks_mut().0;
            for (four, (x, paint)) in eight.iter_mut().zip(&halves) {
                paint.blend(four, coverage(*x, y));
            }
            y += f32x4::ONE;
        }
    }

    /// Blends over a span of a row, all with one coverage.
    #[inline]
    pub(crate) fn blend_span(
        &mut self,
        span: Range<usize>,
        y: usize,
        paint: &Paint,
        coverage: f32,
    ) {
        let weight = coverage * paint.opacity.to_array()[0];
        let end = span.end.min(self.width);
        if span.start >= end || weight < 0.5 {
            return;
        }
        let pixels = &mut self.data[y * self.width..][span.start..end];
        if weight > FULL - 0.5 {
            return pixels.fill(paint.rgba);
        }
        let (fours, rest) = pixels.as_chunks_mut();
        fours.iter_mut().for_each(|four| paint.blend(four, f32x4::splat(coverage)));
        for pixel in rest {
            let mut four = [*pixel; 4];
            paint.blend(&mut four, f32x4::splat(coverage));
            *pixel = four[0];
        }
    }
}

/// The centres of the four pixels from `x` on.
#[inline(always)]
pub(crate) fn centers(x: usize) -> f32x4 {
    f32x4::from_array([0.5, 1.5, 2.5, 3.5]) + x as i32 as f32
}

/// The weight of an opaque colour. A power of two, so that dividing by it is a shift.
const FULL: f32 = 256.0;

/// A colour, laid out for blending.
pub(crate) struct Paint {
    rgba: [u8; 4],
    /// From 0 to [`FULL`].
    opacity: f32x4,
}

impl Paint {
    #[inline]
    pub(crate) fn new(Color { r, g, b, a }: Color) -> Self {
        Self { rgba: [r, g, b, 255], opacity: f32x4::splat(f32::from(a) * (FULL / 255.0)) }
    }

    /// Source-over, on the even and the odd bytes in turn, each widened to 16 bits.
    #[inline(always)]
    fn blend(&self, four: &mut [[u8; 4]; 4], coverage: f32x4) {
        // Adding 2²³ leaves the rounded integer in the low mantissa bits.
        let weights = cast::<_, u32x4>(coverage * self.opacity + 8_388_608.0) << 16_u32;
        let weights: u16x8 = cast(weights | weights >> 16_u32);
        let (over, under): (u16x8, u16x8) = (cast([self.rgba; 4]), cast(*four));
        // The high byte of each product is the change, modulo 256.
        let change = |over: u16x8, under: u16x8| (over - under) * weights + 128;
        let low = u16x8::splat(0xff);
        let (even, odd) = (change(over & low, under & low), change(over >> 8_u32, under >> 8_u32));
        *four = cast(cast::<_, u8x16>(under) + cast::<_, u8x16>(even >> 8_u32 | odd & !low));
    }
}
