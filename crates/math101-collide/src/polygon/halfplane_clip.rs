//! Clips a convex polygon by half-planes, in `f64`.
//!
//! It gives what Sutherland-Hodgman clipping would, in linear time. The planes come sorted by
//! angle, so the polygon's support point for them only moves forwards, and each cut removes a run
//! of vertices round it.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use math101_core::glam::DVec2;
use math101_core::raw::{edges, hull_polygon, unit_or_zero};
use math101_core::{Halfspace, Polygon, Vec2};

use crate::math::tolerance::{CLIP_ERROR, POINT_ERROR};

/// What lies in front of it is clipped off.
#[derive(Clone, Copy)]
pub(super) struct ClipPlane {
    pub(super) point: DVec2,
    /// A unit vector.
    pub(super) normal: DVec2,
    /// The error that earlier cuts may have left in a vertex, however small its coordinates are.
    error: f64,
}

impl ClipPlane {
    pub(super) fn of(halfspace: &Halfspace) -> Self {
        Self {
            point: halfspace.point().as_dvec2(),
            normal: halfspace.normal().as_dvec2(),
            error: 0.0,
        }
    }

    /// One along each edge, counter-clockwise.
    pub(super) fn of_edges(polygon: &Polygon) -> Vec<Self> {
        let points: Vec<DVec2> = polygon.vertices().map(DVec2::from).collect();
        let along = |(from, to): (DVec2, DVec2)| Self {
            point: from,
            normal: unit_or_zero((from - to).perp()),
            error: CLIP_ERROR * (to - from).length(),
        };
        edges(&points).map(along).collect()
    }

    pub(super) fn reversed(self) -> Self {
        Self { normal: self.normal * -1.0, ..self }
    }

    fn height(self, point: DVec2) -> f64 {
        self.normal.dot(point - self.point)
    }

    /// The signed distance, snapped to zero within rounding error: a cut there would leave a
    /// sliver.
    pub(super) fn snapped_height(self, point: DVec2) -> f64 {
        let across =
            |vector: DVec2| (vector.x * self.normal.x).abs() + (vector.y * self.normal.y).abs();
        let rounding = across(point) + across(point - self.point);
        let height = self.height(point);
        if height.abs() <= f64::from(POINT_ERROR) * rounding + self.error { 0.0 } else { height }
    }

    /// Where the plane meets the line through two points.
    pub(super) fn crossing(self, a: DVec2, b: DVec2) -> DVec2 {
        let (at_a, at_b) = (self.height(a), self.height(b));
        a + (b - a) * at_a / (at_a - at_b)
    }
}

#[derive(Clone, Copy)]
struct Vertex {
    point: DVec2,
    /// The direction of the edge that starts here. Stored, since a short edge's would be imprecise.
    direction: DVec2,
}

/// What is left of `polygon` behind all of `planes`, whose normals rotate counter-clockwise by less
/// than 180° each. `None` if that has no area.
pub(super) fn clip_convex(polygon: &Polygon, planes: &[ClipPlane]) -> Option<Polygon> {
    let points: Vec<DVec2> = polygon.vertices().map(DVec2::from).collect();
    let mut ring: VecDeque<Vertex> =
        edges(&points).map(|(point, next)| Vertex { point, direction: next - point }).collect();
    let height = |index: &usize| planes[0].height(points[*index]);
    ring.rotate_left((0..points.len()).max_by(|a, b| height(a).total_cmp(&height(b)))?);

    let mut is_whole = true;
    for &plane in planes {
        for _ in 0..ring.len() {
            if ring[0].direction.dot(plane.normal) <= 0.0 {
                break;
            }
            ring.rotate_left(1);
        }
        if plane.snapped_height(ring[0].point) > 0.0 {
            cut(&mut ring, plane)?;
            is_whole = false;
        }
    }
    if is_whole {
        return Some(polygon.clone());
    }
    let vertices: Vec<Vec2> = ring.iter().map(|vertex| vertex.point.as_vec2()).collect();
    Some(hull_polygon(&vertices).ok()?.rounded(polygon.radius()))
}

/// Clips off the first vertex and its neighbours in front of `plane`. `None` if nothing is left.
fn cut(ring: &mut VecDeque<Vertex>, plane: ClipPlane) -> Option<()> {
    let is_clipped = |vertex: &Vertex| plane.snapped_height(vertex.point) >= 0.0;
    let (mut first, mut last) = (ring[0], ring[0]);
    while is_clipped(ring.front()?) {
        last = ring.pop_front()?;
    }
    while is_clipped(ring.back()?) {
        first = ring.pop_back()?;
    }
    let end = |clipped: Vertex, kept: &Vertex| {
        if plane.snapped_height(clipped.point) == 0.0 {
            clipped.point
        } else {
            // Always from left to right, so that polygons that share this edge get the same point.
            let (a, b) = (clipped.point, kept.point);
            if (a.x, a.y) < (b.x, b.y) { plane.crossing(a, b) } else { plane.crossing(b, a) }
        }
    };
    let (start, end) = (end(first, ring.back()?), end(last, ring.front()?));
    ring.push_front(Vertex { point: end, direction: last.direction });
    ring.push_front(Vertex { point: start, direction: plane.normal.perp() });
    Some(())
}
