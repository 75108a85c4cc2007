//! Bounds, area and centroid of "points plus a radius".

use core::f64::consts::PI;

use glam::Vec2;

use super::Aabb;
use crate::precise::{cross, dot};
use crate::raw::{Core, Vertex, View};
use crate::wide::wide;

#[inline]
pub(super) fn bounds(view: &View<'_>) -> Aabb {
    let place = |point: Vec2| view.pose.map_or(point, |pose| pose.transform_point(point));
    let core = match view.core {
        Core::Line(&a, &b) => Aabb::from_corners(place(a), place(b)),
        Core::Box { min: &min, max: &max } if view.pose.is_none() => Aabb::from_corners(min, max),
        core => {
            let first = place(core.vertex(0).point);
            let points = core.vertices().map(|vertex| place(vertex.point));
            let (min, max) =
                points.fold((first, first), |(min, max), point| (min.min(point), max.max(point)));
            Aabb::from_corners(min, max)
        }
    };
    Aabb::from_corners(core.min() - view.radius, core.max() + view.radius)
}

pub(super) fn area(view: &View<'_>) -> f32 {
    let radius = f64::from(view.radius);
    let origin = view.core.vertex(0).point;
    let fan_and_strips = edges(view.core).map(|(from, to)| {
        cross(from.point - origin, to.point - origin) / 2.0 + length(from, to) * radius
    });
    (fan_and_strips.sum::<f64>() + PI * radius * radius) as f32
}

pub(super) fn centroid(view: &View<'_>) -> Vec2 {
    let local = match view.core {
        Core::Point(&point) => point,
        Core::Line(&a, &b) | Core::Box { min: &a, max: &b } => a / 2.0 + b / 2.0,
        Core::Polygon(_) => polygon_centroid(view.core, view.radius.into()),
    };
    view.pose.map_or(local, |pose| pose.transform_point(local))
}

/// Weighs a fan of triangles, a strip along each edge and a sector at each corner.
///
/// The strips and sectors count as lying on the core: how far they stick out cancels over a lap.
fn polygon_centroid(core: Core<'_>, radius: f64) -> Vec2 {
    let origin = core.vertex(0).point;
    let (mut area, mut moment_x, mut moment_y) = (0.0, 0.0, 0.0);
    for (from, to) in edges(core) {
        let (a, b) = (from.point - origin, to.point - origin);
        let turn = libm::atan2(cross(from.normal, to.normal).abs(), dot(from.normal, to.normal));
        for (weight, center) in [
            (cross(a, b).abs() / 2.0, (a + b) / 3.0),
            (length(from, to) * radius, (a + b) / 2.0),
            (turn * radius * radius / 2.0, b),
        ] {
            area += weight;
            moment_x += weight * f64::from(center.x);
            moment_y += weight * f64::from(center.y);
        }
    }
    if area == 0.0 {
        return bounds(&View::new(core, 0.0)).center();
    }
    origin + Vec2::new((moment_x / area) as f32, (moment_y / area) as f32)
}

fn edges(core: Core<'_>) -> impl Iterator<Item = (Vertex, Vertex)> {
    core.vertices().zip(core.vertices().cycle().skip(1))
}

fn length(from: Vertex, to: Vertex) -> f64 {
    wide(to.point - from.point).length()
}
