//! The bounding box of any convex shape.

use core::array;

use glam::Vec2;

use super::Aabb;
use crate::raw::{Core, LANES, View};
use crate::{Pose, Rot2};

/// The smallest axis-aligned box that holds `view`.
#[inline(always)]
pub fn bounds(view: &View<'_>) -> Aabb {
    let Pose { position, rotation } = view.pose.unwrap_or_default();
    let rotate = |point: Vec2| if view.pose.is_some() { rotation * point } else { point };
    // Translate last. Rounding is monotonic, so this gives the same bits as translating each point.
    let core = match view.core {
        Core::Point(&point) => Aabb::from_ordered(rotate(point), rotate(point)),
        Core::Segment(&a, &b) => Aabb::from_corners(rotate(a), rotate(b)),
        Core::Box { min: &min, max: &max } if view.pose.is_none() => Aabb::from_ordered(min, max),
        Core::Box { min, max } => {
            rotated_bounds([min.x, max.x, max.x, min.x], [min.y, min.y, max.y, max.y], rotation)
        }
        Core::Polygon(polygon) if polygon.count() <= LANES => {
            rotated_bounds(polygon.block().x, polygon.block().y, rotation)
        }
        core => large_bounds(core, rotation),
    };
    Aabb::from_ordered(core.min() + position - view.radius, core.max() + position + view.radius)
}

/// The bounds of `N` rotated points, by a pairwise min/max reduction that compiles to SIMD.
#[inline]
fn rotated_bounds<const N: usize>(x: [f32; N], y: [f32; N], rotation: Rot2) -> Aabb {
    let rotated: [Vec2; N] = array::from_fn(|lane| rotation * Vec2::new(x[lane], y[lane]));
    let extreme = |axis: usize, pick: fn(f32, f32) -> f32| {
        let (mut lanes, mut half) = (rotated.map(|point| point[axis]), N / 2);
        while half > 0 {
            (0..half).for_each(|lane| lanes[lane] = pick(lanes[lane], lanes[lane + half]));
            half /= 2;
        }
        lanes[0]
    };
    let (min, max) = (|a, b| if a < b { a } else { b }, |a, b| if a > b { a } else { b });
    // Zero for finite points and NaN otherwise. It propagates a NaN that the comparisons would
    // drop.
    let zero_or_nan = rotated[0] * 0.0 + rotated[N / 2] * 0.0;
    let low = Vec2::new(extreme(0, min), extreme(1, min));
    Aabb::from_ordered(low + zero_or_nan, Vec2::new(extreme(0, max), extreme(1, max)) + zero_or_nan)
}

fn large_bounds(core: Core<'_>, rotation: Rot2) -> Aabb {
    let first = rotation * core.vertex(0).point;
    let points = core.vertices().map(|vertex| rotation * vertex.point);
    let (min, max) =
        points.fold((first, first), |(min, max), point| (min.min(point), max.max(point)));
    Aabb::from_ordered(min, max)
}
