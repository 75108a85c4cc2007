//! Rasterizes text, with a glyph cache.

use std::collections::HashMap;
use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, ScaleFont};
use math101_core::Vec2;
use tiny_skia::Pixmap;

use crate::Color;

/// Larger text is not drawn: each glyph is rendered whole, however little of it shows.
const MAX_SIZE: f32 = 2048.0;
/// The cache is cleared above this size. Text that grows or shrinks would otherwise fill memory
/// with sizes it no longer uses.
const MAX_CACHED_PIXELS: usize = 1 << 24;
/// Subpixel positions per pixel, along x. They keep the spacing of glyphs even.
const SUBPIXELS: f32 = 4.0;

static FONT: LazyLock<FontRef<'static>> = LazyLock::new(|| {
    FontRef::try_from_slice(dejavu::sans_mono::regular()).expect("the built-in font is valid")
});

fn scaled(size: f32) -> impl ScaleFont<&'static FontRef<'static>> {
    let font: &FontRef<'static> = &FONT;
    // ab_glyph's scale is the line height, but a font size is the em size.
    font.into_scaled(size * font.height_unscaled() / font.units_per_em().unwrap_or(1.0))
}

/// The size of one character cell. The font is monospaced.
pub(crate) fn cell(size: f32) -> Vec2 {
    let font = scaled(size);
    Vec2::new(font.h_advance(font.glyph_id('0')), font.height())
}

/// A glyph's pixels as (x, y, coverage), relative to its origin on the baseline.
type Coverage = Vec<(i16, i16, u8)>;

#[derive(Clone, Default)]
pub(crate) struct Glyphs {
    cache: HashMap<(char, u32, u8), Coverage>,
    cached_pixels: usize,
}

impl Glyphs {
    /// `corner` and `size` are in pixels.
    pub(crate) fn draw(
        &mut self,
        target: &mut Pixmap,
        corner: Vec2,
        text: &str,
        size: f32,
        color: Color,
    ) {
        if !(size > 0.0 && size <= MAX_SIZE) {
            return;
        }
        let (cell, ascent) = (cell(size), scaled(size).ascent());
        let is_visible = |at: f32, side: u32| at > -2.0 * size && at < side as f32 + 2.0 * size;
        for (row, line) in text.lines().enumerate() {
            let baseline = (corner.y + row as f32 * cell.y + ascent).round();
            if !is_visible(baseline, target.height()) {
                continue;
            }
            for (column, character) in line.chars().enumerate() {
                let left = corner.x + column as f32 * cell.x;
                if is_visible(left, target.width()) && !character.is_control() {
                    let subpixel = ((left - left.floor()) * SUBPIXELS) as u8;
                    let coverage = self.coverage(character, size, subpixel);
                    blit(target, left.floor() as i32, baseline as i32, coverage, color);
                }
            }
        }
    }

    fn coverage(&mut self, character: char, size: f32, subpixel: u8) -> &Coverage {
        if self.cached_pixels > MAX_CACHED_PIXELS {
            *self = Self::default();
        }
        self.cache.entry((character, size.to_bits(), subpixel)).or_insert_with(|| {
            let font = scaled(size);
            let mut glyph = font.scaled_glyph(character);
            glyph.position.x = f32::from(subpixel) / SUBPIXELS;
            let mut coverage = Coverage::new();
            if let Some(outline) = font.outline_glyph(glyph) {
                let corner = outline.px_bounds().min;
                outline.draw(|x, y, cover| {
                    let cover = (cover * 255.0).round() as u8;
                    if cover > 0 {
                        coverage.push((
                            corner.x as i16 + x as i16,
                            corner.y as i16 + y as i16,
                            cover,
                        ));
                    }
                });
            }
            self.cached_pixels += coverage.len() + 1;
            coverage
        })
    }
}

fn blit(target: &mut Pixmap, left: i32, baseline: i32, coverage: &Coverage, color: Color) {
    let (width, height) = (target.width() as i32, target.height() as i32);
    let (pixels, _) = target.data_mut().as_chunks_mut::<4>();
    for &(x, y, cover) in coverage {
        let (x, y) = (left + i32::from(x), baseline + i32::from(y));
        if (0..width).contains(&x) && (0..height).contains(&y) {
            color.blend(&mut pixels[(y * width + x) as usize], cover);
        }
    }
}
