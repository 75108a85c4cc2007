//! Strokes lines, as capsules. A pixel takes the greatest coverage of any of them, so that a
//! translucent joint is not painted twice.

use std::mem;
use std::ops::Range;

use glam::Vec2;
use wide::f32x4;

use super::scanline::{Scanline, sweep};
use super::sdf::Capsule;
use crate::Color;
use crate::pixmap::{Paint, Pixmap, centers};

/// The lines end within `radius` and a few pixels of the canvas.
pub(crate) fn stroke(
    pixmap: &mut Pixmap,
    scanline: &mut Scanline,
    lines: &[[Vec2; 2]],
    radius: f32,
    color: Color,
) {
    let paint = Paint::new(color);
    if let [ends] = *lines {
        return Line::new(ends, radius, pixmap).paint(pixmap, &paint);
    }
    let lines = lines.iter().map(|&ends| Line::new(ends, radius, pixmap)).collect();
    let rows = |line: &Line| line.rows.clone();
    sweep(lines, rows, |y, active| {
        active.iter().for_each(|line| line.accumulate(y, scanline));
        scanline.touched.drain(|quad| {
            let coverage = f32x4::from_array(mem::take(&mut scanline.quads[quad]));
            if !scanline.solid.contains(quad) {
                pixmap.blend(4 * quad, y, &paint, coverage);
            }
        });
        scanline.solid.drain(|quad| pixmap.blend(4 * quad, y, &paint, f32x4::ONE));
    });
}

#[inline]
fn middle(row: usize) -> f32x4 {
    f32x4::splat(row as i32 as f32 + 0.5)
}

/// A capsule, with what it takes to find its span in a row. The four lanes are the places where,
/// from left to right, coverage starts, becomes full, stops being full, and ends.
struct Line {
    capsule: Capsule,
    top: Vec2,
    /// It points down.
    axis: Vec2,
    inverse_height: f32,
    /// How far each place is from the axis: negative on the left.
    reach: f32x4,
    /// How far each place lies above the point of the axis that is nearest to it.
    rise: f32x4,
    rows: Range<usize>,
    width: f32,
}

impl Line {
    fn new([a, b]: [Vec2; 2], radius: f32, pixmap: &Pixmap) -> Self {
        let (top, bottom) = if a.y <= b.y { (a, b) } else { (b, a) };
        let (axis, outer, inner) = (bottom - top, radius + 0.5, (radius - 0.5).max(0.0));
        let reach = f32x4::from_array([-outer, -inner, inner, outer]);
        Self {
            capsule: Capsule::new(top, bottom, radius),
            top,
            axis,
            inverse_height: 1.0 / axis.y.max(1e-12),
            reach,
            rise: reach * axis.normalize_or_zero().x,
            rows: (top.y - radius) as usize
                ..((bottom.y + radius + 1.0) as usize).min(pixmap.height),
            width: pixmap.width as f32,
        }
    }

    /// The pixels of a row that have some coverage, and those of them that have all.
    #[inline]
    fn spans(&self, y: usize) -> (Range<usize>, Range<usize>) {
        let below = y as i32 as f32 + 0.5 - self.top.y;
        let along = ((self.rise + below) * self.inverse_height).fast_max(f32x4::ZERO);
        let along = along.fast_min(f32x4::ONE);
        let apart = along * self.axis.y - below;
        let squared = self.reach * self.reach - apart * apart;
        let half_chords = squared.fast_max(f32x4::ZERO).sqrt().copysign(self.reach);
        let x = along * self.axis.x + half_chords + (self.top.x + 0.5);
        let x = x.fast_max(f32x4::ZERO).fast_min(f32x4::splat(self.width)).fast_trunc_int();
        let [start, full, fading, end] = x.to_array().map(|x| x as usize);
        // Where the line is nearly horizontal, rounding can put the places out of order.
        let is_solid =
            squared.to_array()[1] > 0.0 && start <= full && full < fading && fading <= end;
        (start..end, if is_solid { full..fading } else { end..end })
    }

    /// A line by itself has no joints, so it needs no scanline.
    fn paint(&self, pixmap: &mut Pixmap, paint: &Paint) {
        for y in self.rows.clone() {
            let (span, solid) = self.spans(y);
            let mut x = span.start;
            while x < span.end {
                if x >= solid.start && x + 4 < solid.end {
                    pixmap.blend_span(x..solid.end, y, paint, 1.0);
                    x = solid.end;
                } else {
                    pixmap.blend(x, y, paint, self.capsule.coverage(centers(x), middle(y)));
                    x += 4;
                }
            }
        }
    }

    #[inline]
    fn accumulate(&self, y: usize, scanline: &mut Scanline) {
        let (span, solid) = self.spans(y);
        let mut shade = |quads: Range<usize>| {
            scanline.touched.insert(quads.clone());
            for quad in quads {
                let coverage = self.capsule.coverage(centers(4 * quad), middle(y));
                let cell = &mut scanline.quads[quad];
                *cell = f32x4::from_array(*cell).fast_max(coverage).to_array();
            }
        };
        let quads = span.start / 4..span.end.div_ceil(4);
        let solid = solid.start.div_ceil(4)..solid.end / 4;
        if solid.is_empty() {
            return shade(quads);
        }
        shade(quads.start..solid.start);
        shade(solid.end..quads.end);
        scanline.solid.insert(solid);
    }
}
