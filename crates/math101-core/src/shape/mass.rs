//! Mass properties of any convex shape: area, centroid and moment of inertia.

use core::f64::consts::TAU;

use glam::{DVec2, Vec2};

use super::bounds::bounds;
use crate::raw::{Core, View};
use crate::vector_f64::{cross, dot, offset_f64};

pub(super) fn centroid(view: &View<'_>) -> Vec2 {
    let local = Mass::of(view).centroid.as_vec2();
    view.pose.map_or(local, |pose| pose.transform_point(local))
}

/// What a shape weighs at a density of 1, in its own coordinates.
#[derive(Clone, Copy, Debug)]
pub struct Mass {
    /// Rounding included.
    pub area: f64,
    /// The middle, where there is no area.
    pub centroid: DVec2,
    /// About the centroid.
    pub inertia: f64,
}

impl Mass {
    /// Weighs a fan of triangles, a strip along each edge and a sector at each corner.
    pub fn of(view: &View<'_>) -> Self {
        let (origin, radius) = (view.core.vertex(0).point, f64::from(view.radius));
        let (mut area, mut moment, mut spread) = (0.0, DVec2::ZERO, 0.0);
        for (from, to) in view.core.edges() {
            let (a, b) = (offset_f64(origin, from.point), offset_f64(origin, to.point));
            let triangle = a.perp_dot(b).abs() / 2.0;
            area += triangle;
            moment += (a + b) * (triangle / 3.0);
            spread += triangle * (a.dot(a) + a.dot(b) + b.dot(b)) / 6.0;
            if radius == 0.0 {
                continue;
            }

            let (length, square) = ((b - a).length(), radius * radius);
            let (strip, middle) =
                (length * radius, (a + b + from.normal.as_dvec2() * radius) / 2.0);
            let turn = match view.core {
                Core::Point(_) => TAU,
                _ => libm::atan2(cross(from.normal, to.normal).abs(), dot(from.normal, to.normal)),
            };
            let sector = turn * square / 2.0;
            let bulge = offset_f64(to.normal, from.normal).perp() * (square * radius / 3.0);
            area += strip + sector;
            moment = moment + middle * strip + b * sector + bulge;
            spread += strip * (middle.dot(middle) + (length * length + square) / 12.0)
                + sector * (b.dot(b) + square / 2.0)
                + 2.0 * b.dot(bulge);
        }
        let centroid = match view.core {
            Core::Polygon(_) if area != 0.0 => origin.as_dvec2() + moment / area,
            core => {
                let bounds = bounds(&View::new(core, 0.0));
                bounds.min().as_dvec2().lerp(bounds.max().as_dvec2(), 0.5)
            }
        };
        let lever = centroid - origin.as_dvec2();
        Self { area, centroid, inertia: spread - area * lever.dot(lever) }
    }
}
