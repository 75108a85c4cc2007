//! Point in polygon, by the crossing number (even-odd rule) with exact predicates.

use math101_core::Vec2;
use math101_core::raw::{edges, orientation};

/// Whether `point` is inside a closed outline or on it, decided without rounding.
///
/// The outline may be concave and run either way. Where it crosses itself, what it goes round twice
/// is outside. This looks at every edge: for many points, ask a [`Compound`](crate::Compound).
///
/// ```
/// # use math101_collide::prelude::*;
/// let dart = [vec2(0.0, 0.0), vec2(4.0, 2.0), vec2(0.0, 4.0), vec2(2.0, 2.0)];
/// assert!(outline_contains(&dart, vec2(3.0, 2.0)));
/// assert!(!outline_contains(&dart, vec2(1.0, 2.0)));
/// ```
#[doc(alias("point_in_polygon", "point_in_poly2d", "is_point_in_polygon"))]
#[must_use]
pub fn outline_contains(outline: &[Vec2], point: Vec2) -> bool {
    if !outline.iter().chain([&point]).all(|point| point.is_finite()) {
        return false;
    }
    let mut is_inside = false;
    for (a, b) in edges(outline) {
        let (low, high) = if a.y <= b.y { (a, b) } else { (b, a) };
        if point.y < low.y || point.y > high.y {
            continue;
        }
        let side = orientation(low, high, point);
        if side == 0.0 && (a.x.min(b.x)..=a.x.max(b.x)).contains(&point.x) {
            return true;
        }
        // An edge excludes its top end, so that two edges that meet at this height count once.
        is_inside ^= side > 0.0 && point.y < high.y;
    }
    is_inside
}
