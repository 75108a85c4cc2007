//! Bounds, area, centroid and inertia of "points plus a radius".

use core::f64::consts::TAU;

use glam::Vec2;

use super::Aabb;
use crate::precise::{cross, dot};
use crate::raw::{Core, View};
use crate::wide::{Wide, wide};

/// The smallest upright box that holds `view`.
#[inline]
pub fn bounds(view: &View<'_>) -> Aabb {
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

pub(super) fn centroid(view: &View<'_>) -> Vec2 {
    let local = Mass::of(view).centroid.narrow();
    view.pose.map_or(local, |pose| pose.transform_point(local))
}

/// What a shape weighs at a density of 1, in its own coordinates.
#[derive(Clone, Copy, Debug)]
pub struct Mass {
    /// Rounding included.
    pub area: f64,
    /// The middle, where there is no area.
    pub centroid: Wide,
    /// About the centroid.
    pub inertia: f64,
}

impl Mass {
    /// Weighs a fan of triangles, a strip along each edge and a sector at each corner.
    pub fn of(view: &View<'_>) -> Self {
        let (origin, radius) = (view.core.vertex(0).point, f64::from(view.radius));
        let (mut area, mut moment, mut spread) = (0.0, Wide::ZERO, 0.0);
        for (from, to) in view.core.edges() {
            let (a, b) = (Wide::between(origin, from.point), Wide::between(origin, to.point));
            let triangle = a.cross(b).abs() / 2.0;
            area += triangle;
            moment = moment + (a + b) * (triangle / 3.0);
            spread += triangle * (a.dot(a) + a.dot(b) + b.dot(b)) / 6.0;
            if radius == 0.0 {
                continue;
            }

            let (length, square) = ((b - a).length(), radius * radius);
            let (strip, middle) = (length * radius, (a + b + wide(from.normal) * radius) / 2.0);
            let turn = match view.core {
                Core::Point(_) => TAU,
                _ => libm::atan2(cross(from.normal, to.normal).abs(), dot(from.normal, to.normal)),
            };
            let sector = turn * square / 2.0;
            let bulge = Wide::between(to.normal, from.normal).perp() * (square * radius / 3.0);
            area += strip + sector;
            moment = moment + middle * strip + b * sector + bulge;
            spread += strip * (middle.dot(middle) + (length * length + square) / 12.0)
                + sector * (b.dot(b) + square / 2.0)
                + 2.0 * b.dot(bulge);
        }
        let centroid = match view.core {
            Core::Polygon(_) if area != 0.0 => wide(origin) + moment / area,
            core => {
                let bounds = bounds(&View::new(core, 0.0));
                wide(bounds.min()).lerp(wide(bounds.max()), 0.5)
            }
        };
        let lever = centroid - wide(origin);
        Self { area, centroid, inertia: spread - area * lever.dot(lever) }
    }
}
