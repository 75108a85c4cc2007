//! Bounds, area, centroid and inertia of "points plus a radius".

use core::array;
use core::f64::consts::TAU;

use glam::{DVec2, Vec2};

use super::Aabb;
use crate::raw::{Core, LANES, View};
use crate::vector_f64::{cross, dot, offset_f64};
use crate::{Pose, Rot2};

/// The smallest upright box that holds `view`.
#[inline(always)]
pub fn bounds(view: &View<'_>) -> Aabb {
    let Pose { position, rotation } = view.pose.unwrap_or_default();
    let turn = |point: Vec2| if view.pose.is_some() { rotation * point } else { point };
    // The move comes last. It keeps the points' order, so it gives the same bits there.
    let core = match view.core {
        Core::Point(&point) => Aabb::from_ordered(turn(point), turn(point)),
        Core::Line(&a, &b) => Aabb::from_corners(turn(a), turn(b)),
        Core::Box { min: &min, max: &max } if view.pose.is_none() => Aabb::from_ordered(min, max),
        Core::Box { min, max } => {
            turned_bounds([min.x, max.x, max.x, min.x], [min.y, min.y, max.y, max.y], rotation)
        }
        Core::Polygon(polygon) if polygon.count() <= LANES => {
            turned_bounds(polygon.block().x, polygon.block().y, rotation)
        }
        core => large_bounds(core, rotation),
    };
    Aabb::from_ordered(core.min() + position - view.radius, core.max() + position + view.radius)
}

/// Lane by lane, which compiles to SIMD.
#[inline]
fn turned_bounds<const N: usize>(x: [f32; N], y: [f32; N], rotation: Rot2) -> Aabb {
    let turned: [Vec2; N] = array::from_fn(|lane| rotation * Vec2::new(x[lane], y[lane]));
    let extreme = |axis: usize, pick: fn(f32, f32) -> f32| {
        let (mut lanes, mut half) = (turned.map(|point| point[axis]), N / 2);
        while half > 0 {
            (0..half).for_each(|lane| lanes[lane] = pick(lanes[lane], lanes[lane + half]));
            half /= 2;
        }
        lanes[0]
    };
    let (min, max) = (|a, b| if a < b { a } else { b }, |a, b| if a > b { a } else { b });
    // Adding this keeps a NaN that the comparisons would drop.
    let poison = turned[0] * 0.0 + turned[N / 2] * 0.0;
    let low = Vec2::new(extreme(0, min), extreme(1, min));
    Aabb::from_ordered(low + poison, Vec2::new(extreme(0, max), extreme(1, max)) + poison)
}

fn large_bounds(core: Core<'_>, rotation: Rot2) -> Aabb {
    let first = rotation * core.vertex(0).point;
    let points = core.vertices().map(|vertex| rotation * vertex.point);
    let (min, max) =
        points.fold((first, first), |(min, max), point| (min.min(point), max.max(point)));
    Aabb::from_ordered(min, max)
}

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
