//! Fills small shapes straight from each pixel's distance to them. Building a path for each costs
//! too much where there are thousands.

use glam::{Vec2, Vec4};
use math101_core::raw::{LANES, View};
use tiny_skia::Pixmap;

use crate::Color;
use crate::trace::Projection;

/// In pixels. Larger shapes are quicker by spans.
const LARGEST: f32 = 32.0;
/// In pixels. The distance overstates how much of a pixel anything thinner covers.
const THINNEST: f32 = 1.0;

/// Returns whether the shape was one that can be filled this way.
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

/// In pixels. Returns whether it was small enough.
pub(crate) fn capsule(target: &mut Pixmap, a: Vec2, b: Vec2, radius: f32, color: Color) -> bool {
    let (way, square) = (b - a, a.distance_squared(b).max(f32::MIN_POSITIVE));
    let per_length = way / square;
    2.0 * radius >= THINNEST
        && (a + b).is_finite()
        && paint(target, a.min(b) - radius, a.max(b) + radius, color, |x, y| {
            let (x, y) = (x - a.x, y - a.y);
            let along = share(x * per_length.x + y * per_length.y);
            let (x, y) = (x - along * way.x, y - along * way.y);
            share(0.5 + radius - (x * x + y * y).map(f32::sqrt))
        })
}

#[inline]
fn share(values: Vec4) -> Vec4 {
    values.max(Vec4::ZERO).min(Vec4::ONE)
}

fn polygon(target: &mut Pixmap, points: &[Vec2], color: Color) -> bool {
    let (mut inwards, mut levels) = ([Vec2::ZERO; LANES], [0.0; LANES]);
    let (mut min, mut max, mut twice_area, mut perimeter) = (points[0], points[0], 0.0, 0.0);
    for (index, &from) in points.iter().enumerate() {
        let edge = points[(index + 1) % points.len()] - from;
        inwards[index] = edge.perp() / edge.length();
        levels[index] = inwards[index].dot(from - points[0]);
        (min, max) = (min.min(from), max.max(from));
        (twice_area, perimeter) =
            (twice_area + (from - points[0]).perp_dot(edge), perimeter + edge.length());
    }
    // The screen's y is down, so the world's outlines run the other way round on it.
    let winding = twice_area.signum();
    2.0 * twice_area.abs() > THINNEST * perimeter
        && paint(target, min, max, color, |x, y| {
            let (x, y) = (x - points[0].x, y - points[0].y);
            let sides = inwards[..points.len()].iter().zip(&levels);
            let depths = sides.map(|(inwards, level)| x * inwards.x + (y * inwards.y - level));
            depths.fold(Vec4::ONE, |cover, depth| cover * share(0.5 + winding * depth))
        })
}

/// `coverage` takes the x of four pixels' middles, and their y.
#[inline]
fn paint(
    target: &mut Pixmap,
    min: Vec2,
    max: Vec2,
    color: Color,
    coverage: impl Fn(Vec4, f32) -> Vec4,
) -> bool {
    if !((max - min).cmple(Vec2::splat(LARGEST)) & min.cmple(max)).all() {
        return false;
    }
    let (width, height) = (target.width() as i32, target.height() as i32);
    let (left, right) = ((min.x as i32).clamp(0, width), ((max.x + 1.0) as i32).clamp(0, width));
    let (pixels, _) = target.data_mut().as_chunks_mut::<4>();
    for y in (min.y as i32).max(0)..((max.y + 1.0) as i32).min(height) {
        let row = &mut pixels[(y * width + left) as usize..(y * width + right) as usize];
        let mut x = Vec4::new(0.5, 1.5, 2.5, 3.5) + left as f32;
        for four in row.chunks_mut(4) {
            // Added to 2²³, a number is rounded into the low bits, which is quicker than a cast.
            let covers = (coverage(x, y as f32 + 0.5) * 255.0 + 8_388_608.0).to_array();
            four.iter_mut()
                .zip(covers)
                .for_each(|(pixel, cover)| color.blend(pixel, cover.to_bits() as u8));
            x += 4.0;
        }
    }
    true
}
