//! Geometric predicates with exact signs, and the distances and intersections built on them.

use glam::Vec2;

use crate::vector_f64::dot;

/// Twice the area of the triangle, positive where it runs counter-clockwise. The sign is exact
/// (Shewchuk's `orient2d`).
pub fn orientation(a: Vec2, b: Vec2, c: Vec2) -> f64 {
    let [a, b, c] = [a, b, c].map(|point| robust::Coord { x: point.x, y: point.y });
    robust::orient2d(a, b, c)
}

/// The point between `a` and `b` where a linear function is zero, given its values `at_a` and
/// `at_b` there.
pub fn zero_between(a: Vec2, at_a: f64, b: Vec2, at_b: f64) -> Vec2 {
    // Interpolate from the nearer end, so that a crossing at either end is exactly that end.
    let (near, at_near, far, at_far) =
        if at_a.abs() <= at_b.abs() { (a, at_a, b, at_b) } else { (b, at_b, a, at_a) };
    let blend = |near: f32, far: f32| {
        let (near, far) = (f64::from(near), f64::from(far));
        (near + (far - near) * at_near / (at_near - at_far)) as f32
    };
    Vec2::new(blend(near.x, far.x), blend(near.y, far.y))
}

/// How far `point` is from the segment between `a` and `b`.
pub fn distance_to_edge(point: Vec2, a: Vec2, b: Vec2) -> f64 {
    if dot(point - a, b - a) <= 0.0 {
        (point - a).as_dvec2().length()
    } else if dot(point - b, b - a) >= 0.0 {
        (point - b).as_dvec2().length()
    } else {
        orientation(a, b, point).abs() / (b - a).as_dvec2().length()
    }
}
