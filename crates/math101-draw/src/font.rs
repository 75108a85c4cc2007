//! Rasterizes text, with a glyph cache.

use std::array;
use std::collections::HashMap;
use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, ScaleFont};
use glam::{IVec2, Vec2};
use wide::i32x4;

use crate::Color;
use crate::pixmap::{Paint, Pixmap};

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

/// A rendered glyph.
#[derive(Clone, Default)]
struct Bitmap {
    /// Relative to the glyph's origin on the baseline.
    corner: IVec2,
    size: IVec2,
    /// Each row ends in three more zeros, so that four pixels can be read from any place.
    coverage: Vec<u8>,
}

#[derive(Clone, Default)]
pub(crate) struct Glyphs {
    cache: HashMap<(char, u32, u8), Bitmap>,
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
        let (cell, ascent, paint) = (cell(size), scaled(size).ascent(), Paint::new(color));
        let is_visible = |at: f32, side: usize| at > -2.0 * size && at < side as f32 + 2.0 * size;
        for (row, line) in text.lines().enumerate() {
            let baseline = (corner.y + row as f32 * cell.y + ascent).round();
            if !is_visible(baseline, target.height) {
                continue;
            }
            for (column, character) in line.chars().enumerate() {
                let left = corner.x + column as f32 * cell.x;
                if is_visible(left, target.width) && !character.is_control() {
                    let subpixel = ((left - left.floor()) * SUBPIXELS) as u8;
                    let origin = IVec2::new(left.floor() as i32, baseline as i32);
                    self.bitmap(character, size, subpixel).blit(target, origin, &paint);
                }
            }
        }
    }

    fn bitmap(&mut self, character: char, size: f32, subpixel: u8) -> &Bitmap {
        if self.cached_pixels > MAX_CACHED_PIXELS {
            *self = Self::default();
        }
        self.cache.entry((character, size.to_bits(), subpixel)).or_insert_with(|| {
            let bitmap = Bitmap::new(character, size, subpixel);
            self.cached_pixels += bitmap.coverage.len() + size_of::<Bitmap>();
            bitmap
        })
    }
}

impl Bitmap {
    fn new(character: char, size: f32, subpixel: u8) -> Self {
        let font = scaled(size);
        let mut glyph = font.scaled_glyph(character);
        glyph.position.x = f32::from(subpixel) / SUBPIXELS;
        let Some(outline) = font.outline_glyph(glyph) else { return Self::default() };
        let bounds = outline.px_bounds();
        let size = IVec2::new(bounds.width() as i32, bounds.height() as i32);
        let stride = size.x as usize + 3;
        let mut coverage = vec![0; stride * size.y as usize];
        outline.draw(|x, y, cover| {
            coverage[y as usize * stride + x as usize] = (cover * 255.0).round() as u8;
        });
        Self { corner: IVec2::new(bounds.min.x as i32, bounds.min.y as i32), size, coverage }
    }

    fn blit(&self, target: &mut Pixmap, origin: IVec2, paint: &Paint) {
        let corner = origin + self.corner;
        let min = corner.max(IVec2::ZERO);
        let max = (corner + self.size).min(IVec2::new(target.width as i32, target.height as i32));
        for y in min.y..max.y {
            let row = &self.coverage[((y - corner.y) * (self.size.x + 3)) as usize..];
            for x in (min.x..max.x).step_by(4) {
                let four = &row[(x - corner.x) as usize..][..4];
                let four =
                    i32x4::from_array(array::from_fn(|lane| four[lane].into())).round_float();
                target.blend(x as usize, y as usize, paint, four * (1.0 / 255.0));
            }
        }
    }
}
