//! A fast path that fills small shapes without building a path, which is too slow for thousands of
//! them.
//!
//! Each pixel's coverage comes from its signed distance to the shape: 1/2 on the edge, falling to 0
//! half a pixel outside. For a polygon, the coverages of its edges are multiplied.

use glam::{Vec2, Vec4};
use math101_core::raw::{LANES, View};
use tiny_skia::Pixmap;

use crate::Color;
use crate::projection::Projection;

/// In pixels. The scanline rasterizer is faster for larger shapes.
const MAX_SIZE: f32 = 32.0;
/// In pixels. For anything thinner, the distance overestimates the coverage.
const MIN_THICKNESS: f32 = 1.0;

/// Returns false, and draws nothing, if the shape does not suit this fast path.
pub(crate) fn fill(
    target: &mut Pixmap,
    shape: &View<'_>,
    projection: &Projection,
    color: Color,
) -> bool {
    let (count, projection) = (shape.core.count(), projection.of_shape(shape));
    let radius = shape.radius * projection.zoom() as f32;
    if count > LANES {
        return false;
    }
    let mut points = [Vec2::ZERO; LANES];
    for (point, vertex) in points.iter_mut().zip(shape.core.vertices()) {
        *point = projection.point(vertex.point).as_vec2();
    }
    match points[..count] {
        [center] => capsule(target, center, center, radius, color),
        [a, b] => capsule(target, a, b, radius, color),
        _ => radius == 0.0 && polygon(target, &points[..count], color),
    }
}

/// Takes pixel coordinates. Returns false, and draws nothing, if the capsule is too large, too thin
/// or not finite.
pub(crate) fn capsule(target: &mut Pixmap, a: Vec2, b: Vec2, radius: f32, color: Color) -> bool {
    let (axis, length_squared) = (b - a, a.distance_squared(b).max(f32::MIN_POSITIVE));
    let per_length = axis / length_squared;
    2.0 * radius >= MIN_THICKNESS
        && (a + b).is_finite()
        && paint(target, a.min(b) - radius, a.max(b) + radius, color, |x, y| {
            let (x, y) = (x - a.x, y - a.y);
            let along = saturate(x * per_length.x + y * per_length.y);
            let (x, y) = (x - along * axis.x, y - along * axis.y);
            saturate(0.5 + radius - (x * x + y * y).map(f32::sqrt))
        })
}

#[inline]
fn saturate(values: Vec4) -> Vec4 {
    values.max(Vec4::ZERO).min(Vec4::ONE)
}

fn polygon(target: &mut Pixmap, points: &[Vec2], color: Color) -> bool {
    debug_assert!((3..=LANES).contains(&points.len()));
    let (mut inwards, mut offsets) = ([Vec2::ZERO; LANES], [0.0; LANES]);
    let (mut min, mut max, mut twice_area, mut perimeter) = (points[0], points[0], 0.0, 0.0);
    for (index, &from) in points.iter().enumerate() {
        let edge = points[(index + 1) % points.len()] - from;
        inwards[index] = edge.perp() / edge.length();
        offsets[index] = inwards[index].dot(from - points[0]);
        (min, max) = (min.min(from), max.max(from));
        (twice_area, perimeter) =
            (twice_area + (from - points[0]).perp_dot(edge), perimeter + edge.length());
    }
    // The screen's y is down, so the projection may have reversed the winding.
    let winding = twice_area.signum();
    2.0 * twice_area.abs() > MIN_THICKNESS * perimeter
        && paint(target, min, max, color, |x, y| {
            let (x, y) = (x - points[0].x, y - points[0].y);
            let sides = inwards[..points.len()].iter().zip(&offsets);
            let depths = sides.map(|(inwards, offset)| x * inwards.x + (y * inwards.y - offset));
            depths.fold(Vec4::ONE, |cover, depth| cover * saturate(0.5 + winding * depth))
        })
}

/// Blends `color` over the pixels from `min` to `max`, four at a time. `coverage` takes the x of
/// four pixel centres, and their y. Returns false if the box is too large.
#[inline]
fn paint(
    target: &mut Pixmap,
    min: Vec2,
    max: Vec2,
    color: Color,
    coverage: impl Fn(Vec4, f32) -> Vec4,
) -> bool {
    if !((max - min).cmple(Vec2::splat(MAX_SIZE)) & min.cmple(max)).all() {
        return false;
    }
    let (width, height) = (target.width() as i32, target.height() as i32);
    let (left, right) = ((min.x as i32).clamp(0, width), ((max.x + 1.0) as i32).clamp(0, width));
    let (pixels, _) = target.data_mut().as_chunks_mut::<4>();
    for y in (min.y as i32).max(0)..((max.y + 1.0) as i32).min(height) {
        let row = &mut pixels[(y * width + left) as usize..(y * width + right) as usize];
        let mut x = Vec4::new(0.5, 1.5, 2.5, 3.5) + left as f32;
        for four in row.chunks_mut(4) {
            // Adding 2²³ leaves the rounded integer in the low mantissa bits, which is faster than
            // a cast.
            let covers = (coverage(x, y as f32 + 0.5) * 255.0 + 8_388_608.0).to_array();
            four.iter_mut()
                .zip(covers)
                .for_each(|(pixel, cover)| color.blend(pixel, cover.to_bits() as u8));
            x += 4.0;
        }
    }
    true
}
