use math101_core::raw::hull_polygon;
use math101_core::{Polygon, PolygonError, Vec2};

/// The smallest convex polygon that holds all of `points`, which may come in any order.
///
/// Repeated and collinear points are dropped, without any tolerance.
///
/// # Errors
///
/// If the points all lie on one line, or one holds a NaN or an infinity.
///
/// ```
/// # use math101_collide::prelude::*;
/// let hull = convex_hull(&[vec2(0.0, 0.0), vec2(1.0, 1.0), vec2(0.0, 4.0), vec2(4.0, 0.0)])?;
/// assert_eq!((hull.vertices().len(), hull.area()), (3, 8.0));
/// # Ok::<(), math101_collide::PolygonError>(())
/// ```
pub fn convex_hull(points: &[Vec2]) -> Result<Polygon, PolygonError> {
    hull_polygon(points)
}
