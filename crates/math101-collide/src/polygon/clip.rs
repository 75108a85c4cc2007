use alloc::vec::Vec;

use math101_core::glam::DVec2;
use math101_core::raw::{AsView, Dynamic, edges, hull_polygon};
use math101_core::{Capsule, Convex, Halfspace, Polygon, Ray, Segment, Shape, Vec2};

use super::halfplane_clip::{ClipPlane, clip_convex};
use crate::convex;

/// What lies on each side of a cut: the result of [`split()`] and of
/// [`Compound::split`](crate::Compound::split).
#[derive(Clone, Debug, PartialEq)]
pub struct Split<T = Option<Polygon>> {
    /// On the side that the halfspace's normal points to.
    pub front: T,
    /// On the other side.
    pub back: T,
}

/// Cuts `polygon` in two along a line.
///
/// A vertex within rounding of the line counts as on it, so no piece is a sliver. A line that
/// misses, or that is not finite, leaves the polygon whole on one side. A rounded polygon is cut by
/// its vertices, and both pieces keep its radius.
///
/// ```
/// # use math101_collide::prelude::*;
/// let square = Polygon::new(&Aabb::from_corners(Vec2::ZERO, vec2(4.0, 4.0)).corners())?;
/// let halves = split(&square, &Halfspace::new(Vec2::X, vec2(1.0, 0.0)));
/// assert_eq!((halves.front.unwrap().area(), halves.back.unwrap().area()), (12.0, 4.0));
/// # Ok::<(), math101_collide::PolygonError>(())
/// ```
#[doc(alias("slice", "cut"))]
#[must_use]
pub fn split(polygon: &Polygon, halfspace: &Halfspace) -> Split {
    let behind = |plane: ClipPlane| {
        let is_reached =
            polygon.vertices().any(|vertex| plane.snapped_height(vertex.as_dvec2()) < 0.0);
        clip_convex(polygon, &[plane]).filter(|_| is_reached)
    };
    let plane = ClipPlane::of(halfspace);
    match (behind(plane.reversed()), behind(plane)) {
        (None, _) => Split { front: None, back: Some(polygon.clone()) },
        (_, None) => Split { front: Some(polygon.clone()), back: None },
        (front, back) => Split { front, back },
    }
}

/// [`split()`] for any shape: the pieces in front and behind. A circle stays whole.
pub(crate) fn split_shape(shape: &Shape, halfspace: &Halfspace) -> [Option<Shape>; 2] {
    let (view, plane) = (shape.view(), ClipPlane::of(halfspace));
    let points: Vec<Vec2> = view.core.vertices().map(|vertex| vertex.point).collect();
    let side =
        |sign: f64| points.iter().find(|&&p| sign * plane.snapped_height(p.as_dvec2()) > 0.0);
    match (side(1.0), side(-1.0), hull_polygon(&points)) {
        (None, ..) => [None, Some(shape.clone())],
        (_, None, _) => [Some(shape.clone()), None],
        (.., Ok(polygon)) => {
            let Split { front, back } = split(&polygon.rounded(view.radius), halfspace);
            [front, back].map(|piece| piece.map(Shape::from))
        }
        (Some(&front), Some(&back), Err(_)) => {
            let middle = plane.crossing(front.as_dvec2(), back.as_dvec2()).as_vec2();
            [front, back].map(|end| match shape {
                Shape::Capsule(_) => Some(Capsule::new(end, middle, view.radius).into()),
                _ => Some(Segment::new(end, middle).into()),
            })
        }
    }
}

/// The part of `polygon` that lies inside `by`. `None` if they share no area.
///
/// It goes by the vertices of both, and keeps the radius of `polygon`.
///
/// ```
/// # use math101_collide::prelude::*;
/// let square = |min: Vec2| Polygon::new(&Aabb::from_min_size(min, vec2(4.0, 4.0)).corners());
/// let shared = clip(&square(Vec2::ZERO)?, &square(vec2(1.0, 2.0))?);
/// assert_eq!(shared.unwrap().area(), 6.0);
/// assert_eq!(clip(&square(Vec2::ZERO)?, &square(vec2(4.0, 0.0))?), None);
/// # Ok::<(), math101_collide::PolygonError>(())
/// ```
#[doc(alias("intersect_polygons", "convex_polygons_intersection", "sutherland_hodgman"))]
#[must_use]
pub fn clip(polygon: &Polygon, by: &Polygon) -> Option<Polygon> {
    clip_convex(polygon, &ClipPlane::of_edges(by))
}

/// The part of `segment` that lies inside `by`, running the same way. Touching counts.
///
/// ```
/// # use math101_collide::prelude::*;
/// let screen = Aabb::from_corners(Vec2::ZERO, vec2(8.0, 6.0));
/// let laser = Segment::new(vec2(2.0, 3.0), vec2(99.0, 3.0));
/// assert_eq!(clip_segment(&laser, &screen), Some(Segment::new(laser.a, vec2(8.0, 3.0))));
/// ```
#[must_use]
pub fn clip_segment(segment: &Segment, by: &impl Convex) -> Option<Segment> {
    if !(segment.a.is_finite() && segment.b.is_finite()) {
        return None;
    }
    let by = &by.view();
    let entry = |from: Vec2, to: Vec2| {
        if convex::contains::<Dynamic>(by, from) {
            Some(from)
        } else {
            Some(convex::raycast::<Dynamic>(&Ray::between(from, to), by)?.point)
        }
    };
    let (a, b) = (entry(segment.a, segment.b), entry(segment.b, segment.a));
    Some(Segment::new(a.or(b)?, b.or(a)?))
}

/// `polygon` with every edge moved outwards by `distance`, or inwards if that is negative. `None`
/// if nothing is left, or the result is not finite.
///
/// The corners stay sharp, so a thin tip moves far. [`Polygon::rounded`] grows a polygon evenly.
///
/// ```
/// # use math101_collide::prelude::*;
/// let room = Polygon::new(&Aabb::from_corners(Vec2::ZERO, vec2(6.0, 4.0)).corners())?;
/// assert_eq!(grow(&room, 1.0).unwrap().area(), 48.0);
/// assert_eq!(grow(&room, -1.0).unwrap().area(), 8.0);
/// assert_eq!(grow(&room, -2.0), None);
/// # Ok::<(), math101_collide::PolygonError>(())
/// ```
#[doc(alias("offset", "inflate", "inset", "offset_polygon"))]
#[must_use]
pub fn grow(polygon: &Polygon, distance: f32) -> Option<Polygon> {
    let (mut planes, distance) = (ClipPlane::of_edges(polygon), f64::from(distance));
    if distance < 0.0 && distance.is_finite() {
        planes.iter_mut().for_each(|plane| plane.point += plane.normal * distance);
        return clip_convex(polygon, &planes);
    }
    let corner = |(before, after): (ClipPlane, ClipPlane)| {
        let outwards: DVec2 = before.normal + after.normal;
        (after.point + outwards * (2.0 * distance / outwards.dot(outwards))).as_vec2()
    };
    let grown = hull_polygon(&edges(&planes).map(corner).collect::<Vec<Vec2>>()).ok()?;
    Some(grown.rounded(polygon.radius()))
}
