//! Fills small shapes straight from each pixel's distance to them. Building a path for each costs
//! too much where there are thousands.

use math101_core::Vec2;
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
    2.0 * radius >= THINNEST
        && (a + b).is_finite()
        && paint(target, a.min(b) - radius, a.max(b) + radius, color, |at| {
            let nearest = way * ((at - a).dot(way) / square).clamp(0.0, 1.0);
            (0.5 + radius - (at - a).distance(nearest)).clamp(0.0, 1.0)
        })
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
        && paint(target, min, max, color, |at| {
            let sides = inwards.iter().zip(levels).take(points.len());
            let depths =
                sides.map(|(inwards, level)| winding * (inwards.dot(at - points[0]) - level));
            depths.map(|depth| (0.5 + depth).clamp(0.0, 1.0)).product()
        })
}

#[inline]
fn paint(
    target: &mut Pixmap,
    min: Vec2,
    max: Vec2,
    color: Color,
    coverage: impl Fn(Vec2) -> f32,
) -> bool {
    if !(max - min).cmple(Vec2::splat(LARGEST)).all() {
        return false;
    }
    let (width, height) = (target.width() as usize, target.height() as usize);
    let (right, bottom) =
        (((max.x + 1.0) as usize).min(width), ((max.y + 1.0) as usize).min(height));
    let (pixels, _) = target.data_mut().as_chunks_mut::<4>();
    for y in min.y as usize..bottom {
        for x in min.x as usize..right {
            let cover = coverage(Vec2::new(x as i32 as f32, y as i32 as f32) + 0.5);
            color.blend(&mut pixels[y * width + x], (cover * 255.0 + 0.5) as u8);
        }
    }
    true
}
