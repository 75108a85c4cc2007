//! Coverage from signed distance: 1/2 on a shape's edge, falling to 0 half a pixel outside.
//!
//! Small shapes are filled this way, since it needs no list of edges.

use glam::Vec2;
use math101_core::raw::{LANES, View};
use wide::f32x4;

use crate::Color;
use crate::pixmap::{Paint, Pixmap};
use crate::projection::Projection;

/// In pixels. The scanline fill is faster for larger shapes.
const MAX_SIZE: f32 = 32.0;
/// In pixels. For anything thinner, the distance overestimates the coverage.
const MIN_THICKNESS: f32 = 1.0;

/// Returns false, and draws nothing, if the shape is too large, too thin, too irregular or not finite.
pub(crate) fn fill_small(
    pixmap: &mut Pixmap,
    shape: &View<'_>,
    projection: &Projection,
    color: Color,
) -> bool {
    let (count, projection) = (shape.core.count(), projection.of_shape(shape));
    let radius = shape.radius * projection.zoom() as f32;
    let point = |index: usize| projection.point(shape.core.vertex(index).point).as_vec2();
    let paint = Paint::new(color);
    match count {
        1 => circle(pixmap, point(0), radius, &paint),
        2 => capsule(pixmap, point(0), point(1), radius, &paint),
        _ if radius != 0.0 => false,
        // A fixed number of edges lets the compiler keep them in registers.
        3 => polygon::<3>(pixmap, std::array::from_fn(point), &paint),
        4 => polygon::<4>(pixmap, std::array::from_fn(point), &paint),
        5 => polygon::<5>(pixmap, std::array::from_fn(point), &paint),
        6 => polygon::<6>(pixmap, std::array::from_fn(point), &paint),
        7 => polygon::<7>(pixmap, std::array::from_fn(point), &paint),
        LANES => polygon::<LANES>(pixmap, std::array::from_fn(point), &paint),
        _ => false,
    }
}

pub(super) struct Capsule {
    start: Vec2,
    axis: Vec2,
    /// The axis over its squared length.
    per_length: Vec2,
    radius: f32,
}

impl Capsule {
    #[inline]
    pub(super) fn new(start: Vec2, end: Vec2, radius: f32) -> Self {
        let axis = end - start;
        Self { start, axis, per_length: axis / axis.length_squared().max(1e-12), radius }
    }

    #[inline(always)]
    pub(super) fn coverage(&self, x: f32x4, y: f32x4) -> f32x4 {
        let (x, y) = (x - self.start.x, y - self.start.y);
        let along = saturate(x * self.per_length.x + y * self.per_length.y);
        let (x, y) = (x - along * self.axis.x, y - along * self.axis.y);
        // A line that is thinner than a pixel covers no more of it than its width.
        let most = f32x4::splat(2.0 * self.radius).fast_min(f32x4::ONE);
        ((0.5 + self.radius) - (x * x + y * y).sqrt()).fast_max(f32x4::ZERO).fast_min(most)
    }
}

#[inline(always)]
fn saturate(values: f32x4) -> f32x4 {
    values.fast_max(f32x4::ZERO).fast_min(f32x4::ONE)
}

#[inline]
fn circle(pixmap: &mut Pixmap, center: Vec2, radius: f32, paint: &Paint) -> bool {
    2.0 * radius >= MIN_THICKNESS
        && shade(pixmap, center - radius, center + radius, paint, |x, y| {
            let (x, y) = (x - center.x, y - center.y);
            saturate((0.5 + radius) - (x * x + y * y).sqrt())
        })
}

#[inline]
fn capsule(pixmap: &mut Pixmap, a: Vec2, b: Vec2, radius: f32, paint: &Paint) -> bool {
    let capsule = Capsule::new(a, b, radius);
    2.0 * radius >= MIN_THICKNESS
        && (a + b).is_finite()
        && shade(pixmap, a.min(b) - radius, a.max(b) + radius, paint, |x, y| capsule.coverage(x, y))
}

#[inline]
fn polygon<const N: usize>(pixmap: &mut Pixmap, points: [Vec2; N], paint: &Paint) -> bool {
    let (mut inwards, mut offsets) = ([Vec2::ZERO; N], [0.0; N]);
    let (mut min, mut max, mut twice_area, mut perimeter) = (points[0], points[0], 0.0, 0.0);
    // The screen's y is down, so the projection may have reversed the winding.
    let winding = (points[1] - points[0]).perp_dot(points[N - 1] - points[0]).signum();
    for (index, &from) in points.iter().enumerate() {
        let edge = points[(index + 1) % N] - from;
        let length = edge.length();
        inwards[index] = edge.perp() * (winding / length);
        offsets[index] = inwards[index].dot(from - points[0]);
        (min, max) = (min.min(from), max.max(from));
        (twice_area, perimeter) = (twice_area - offsets[index] * length, perimeter + length);
    }
    // Multiplying the edges' coverages suits sharp corners, and taking the least suits blunt ones.
    let is_sharp = N <= 4;
    let suits = |corner: usize| {
        let cosine = inwards[corner].dot(inwards[(corner + 1) % N]);
        if is_sharp { cosine < 0.5 } else { cosine > 0.0 }
    };
    2.0 * twice_area > MIN_THICKNESS * perimeter
        && (0..N).all(suits)
        && shade(pixmap, min, max, paint, |x, y| {
            let (x, y) = (x - points[0].x, y - points[0].y);
            (0..N).fold(f32x4::ONE, |coverage, edge| {
                let depth = x * inwards[edge].x + (0.5 - offsets[edge]) + y * inwards[edge].y;
                if is_sharp {
                    coverage * saturate(depth)
                } else {
                    coverage.fast_min(saturate(depth))
                }
            })
        })
}

/// Blends over the pixels from `min` to `max`. Returns false if the box is too large.
#[inline(always)]
fn shade(
    pixmap: &mut Pixmap,
    min: Vec2,
    max: Vec2,
    paint: &Paint,
    coverage: impl Fn(f32x4, f32x4) -> f32x4,
) -> bool {
    if !((max - min).cmple(Vec2::splat(MAX_SIZE)) & min.cmple(max)).all() {
        return false;
    }
    let (width, height) = (pixmap.width as i32 as f32, pixmap.height as i32 as f32);
    let bounds = f32x4::from_array([min.x, min.y, max.x + 1.0, max.y + 1.0]).fast_max(f32x4::ZERO);
    let bounds =
        bounds.fast_min(f32x4::from_array([width, height, width, height])).fast_trunc_int();
    let [left, top, right, bottom] = bounds.to_array();
    for x in (left as usize..right as usize).step_by(8) {
        pixmap.blend_strip(x, top as usize..bottom as usize, paint, &coverage);
    }
    true
}
