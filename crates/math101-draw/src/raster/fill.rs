//! Fills a polygon by the exact area that it covers in each pixel.
//!
//! In each row, an edge adds its signed height to every pixel on its right, and a part of that to the
//! pixels that it crosses. Only the differences between neighbours are stored. Their running sum is
//! the winding number averaged over the pixel, which is constant along the span between two edges.

use std::mem;
use std::ops::Range;

use glam::Vec2;
use math101_core::raw::edges;
use wide::f32x4;

use super::scanline::{Scanline, sweep};
use crate::Color;
use crate::pixmap::{Paint, Pixmap};

/// Fills `ring`, which lies within the canvas, by the even-odd rule.
pub(crate) fn fill(pixmap: &mut Pixmap, scanline: &mut Scanline, ring: &[Vec2], color: Color) {
    let (paint, size) = (Paint::new(color), Vec2::new(pixmap.width as f32, pixmap.height as f32));
    let edges = edges(ring).filter_map(|(from, to)| Edge::new(from, to, size)).collect();
    let rows = |edge: &Edge| edge.rows.clone();
    sweep(edges, rows, |y, active| {
        active.iter().for_each(|edge| edge.accumulate(y as f32, scanline));
        let (mut winding, mut painted) = (0.0, 0);
        scanline.touched.drain(|quad| {
            let x = 4 * quad;
            if x > painted {
                let coverage = even_odd(f32x4::splat(winding)).to_array()[0];
                pixmap.blend_span(painted..x, y, &paint, coverage);
            }
            let windings = mem::take(&mut scanline.quads[quad]).map(|difference| {
                winding += difference;
                winding
            });
            pixmap.blend(x, y, &paint, even_odd(f32x4::from_array(windings)));
            painted = x + 4;
        });
    });
}

/// The distance from the nearest even number.
#[inline]
fn even_odd(winding: f32x4) -> f32x4 {
    // Neighbouring floats are 2 apart at this size, so adding it rounds to an even number.
    let large = f32x4::splat(25_165_824.0);
    (winding - ((winding + large) - large)).abs()
}

struct Edge {
    top: Vec2,
    bottom: Vec2,
    /// 1 downwards, -1 upwards.
    sign: f32,
    rows: Range<usize>,
}

impl Edge {
    /// `None` if it is horizontal, and so changes no winding number.
    fn new(from: Vec2, to: Vec2, size: Vec2) -> Option<Self> {
        // Clipping may have rounded a point to just outside.
        let (from, to) = (from.clamp(Vec2::ZERO, size), to.clamp(Vec2::ZERO, size));
        let (top, bottom, sign) = if from.y < to.y { (from, to, 1.0) } else { (to, from, -1.0) };
        let rows = top.y as usize..bottom.y.ceil() as usize;
        (top.y < bottom.y).then_some(Self { top, bottom, sign, rows })
    }

    #[inline]
    fn accumulate(&self, y: f32, scanline: &mut Scanline) {
        let Self { top, bottom, sign, .. } = *self;
        let (upper, lower) = (top.y.max(y), bottom.y.min(y + 1.0));
        let x_at = |y: f32| top.x + (bottom.x - top.x) * ((y - top.y) / (bottom.y - top.y));
        let (a, b, height) = (x_at(upper), x_at(lower), sign * (lower - upper));
        let (left, right) = if a < b { (a, b) } else { (b, a) };
        let (first, last) = (left as u32, right as u32);
        scanline.touched.insert(first as usize / 4..(last as usize + 1) / 4 + 1);

        let cells = scanline.quads.as_flattened_mut();
        // The part of the edge within one pixel leaves a trapezoid on its right.
        let mut add = |column: u32, from: f32, to: f32, height: f32| {
            let beyond = height * ((from + to) / 2.0 - column as f32);
            cells[column as usize] += height - beyond;
            cells[column as usize + 1] += beyond;
        };
        if first == last {
            return add(first, left, right, height);
        }
        let slope = height / (right - left);
        for column in first..last + 1 {
            let (from, to) = (left.max(column as f32), right.min(column as f32 + 1.0));
            add(column, from, to, slope * (to - from));
        }
    }
}
