//! The bounding box of any convex shape.

use core::array;

use glam::Vec2;

use super::Aabb;
use crate::raw::{Core, LANES, View};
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
