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

/// A shape's mass properties at a density of 1, in its local coordinates.
#[derive(Clone, Copy, Debug)]
pub struct Mass {
    /// The area, including what the radius adds.
    pub area: f64,
    /// The centre of mass. For a shape with no area, its midpoint.
    pub centroid: DVec2,
    /// The moment of inertia about the centroid.
    pub inertia: f64,
}

impl Mass {
    /// Sums the area and its first and second moments over a triangle fan of the core and, if there
    /// is a radius, a rectangle along each edge and a circular sector at each vertex.
    ///
    /// The moments are taken about the first vertex, which keeps precision far from the origin. The
    /// parallel axis theorem then moves the inertia to the centroid.
    pub fn of(view: &View<'_>) -> Self {
        let (origin, radius) = (view.core.vertex(0).point, f64::from(view.radius));
        let (mut area, mut moment, mut second_moment) = (0.0, DVec2::ZERO, 0.0);
        for (from, to) in view.core.edges() {
            let (a, b) = (offset_f64(origin, from.point), offset_f64(origin, to.point));
            let triangle = a.perp_dot(b).abs() / 2.0;
            area += triangle;
            moment += (a + b) * (triangle / 3.0);
            second_moment += triangle * (a.dot(a) + a.dot(b) + b.dot(b)) / 6.0;
            if radius == 0.0 {
                continue;
            }

            let (length, radius_squared) = ((b - a).length(), radius * radius);
            let (rectangle, middle) =
                (length * radius, (a + b + from.normal.as_dvec2() * radius) / 2.0);
            let angle = match view.core {
                Core::Point(_) => TAU,
                _ => libm::atan2(cross(from.normal, to.normal).abs(), dot(from.normal, to.normal)),
            };
            let sector = angle * radius_squared / 2.0;
            // The sector's first moment about its own vertex.
            let sector_moment =
                offset_f64(to.normal, from.normal).perp() * (radius_squared * radius / 3.0);
            area += rectangle + sector;
            moment = moment + middle * rectangle + b * sector + sector_moment;
            second_moment += rectangle
                * (middle.dot(middle) + (length * length + radius_squared) / 12.0)
                + sector * (b.dot(b) + radius_squared / 2.0)
                + 2.0 * b.dot(sector_moment);
        }
        let centroid = match view.core {
            Core::Polygon(_) if area != 0.0 => origin.as_dvec2() + moment / area,
            core => {
                let bounds = bounds(&View::new(core, 0.0));
                bounds.min().as_dvec2().lerp(bounds.max().as_dvec2(), 0.5)
            }
        };
        let shift = centroid - origin.as_dvec2();
        Self { area, centroid, inertia: second_moment - area * shift.dot(shift) }
    }
}
