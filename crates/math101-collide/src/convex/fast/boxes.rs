//! Two axis-aligned boxes, which need only a comparison on each axis.

use core::hint::select_unpredictable;

use math101_core::raw::{Core, View};
use math101_core::{Rot2, Vec2};
use wide::f32x4;

use crate::convex::general::feature_id::{edge_and_point_id, point_and_edge_id};
use crate::convex::manifold::{ContactPoint, Manifold};
use crate::math::scalar::{max, min};
use crate::math::tolerance::{FAST_MAX_LENGTH, FEATURE_ID_BIAS, MAX_BOX_OVERLAP, TIE_TOLERANCE};

/// Of a box's edges, in their order.
const NORMALS: &[Vec2; 4] = &[Vec2::NEG_Y, Vec2::X, Vec2::Y, Vec2::NEG_X];

/// Whether they overlap. `None` unless both are boxes without a pose.
#[inline(always)]
pub(crate) fn overlap(a: &View<'_>, b: &View<'_>) -> Option<bool> {
    match (a.core, b.core) {
        (Core::Box { min: min_a, max: max_a }, Core::Box { min: min_b, max: max_b })
            if a.pose.is_none() && b.pose.is_none() =>
        {
            let depths = f32x4::from_array([max_a.x, max_a.y, max_b.x, max_b.y])
                - f32x4::from_array([min_b.x, min_b.y, min_a.x, min_a.y]);
            // Larger boxes count as infinite, as they do for `contact`.
            Some((depths.simd_ge(0.0) & depths.simd_lt(MAX_BOX_OVERLAP)).all())
        }
        _ => None,
    }
}

/// Two boxes that are not rotated, in the general path's frame and so with its rounding.
pub(crate) struct BoxPair {
    origin: Vec2,
    /// How far each reaches along the [`NORMALS`].
    a: f32x4,
    b: f32x4,
}

impl BoxPair {
    #[inline(always)]
    pub(crate) fn new(a: &View<'_>, b: &View<'_>) -> Option<Self> {
        let (Core::Box { min: min_a, max: max_a }, Core::Box { min: min_b, max: max_b }) =
            (a.core, b.core)
        else {
            return None;
        };
        let (pose_a, pose_b) = (a.pose.unwrap_or_default(), b.pose.unwrap_or_default());
        if pose_a.rotation != Rot2::IDENTITY || pose_b.rotation != Rot2::IDENTITY {
            return None;
        }
        let origin = b.pose.map_or(*min_b, |pose| pose.position);
        let reaches = |min: &Vec2, max: &Vec2, shift: Vec2| {
            let sides = f32x4::from_array([min.y, max.x, max.y, min.x])
                + f32x4::from_array([shift.y, shift.x, shift.y, shift.x]);
            sides * f32x4::from_array([-1.0, 1.0, 1.0, -1.0])
        };
        (a.radius + b.radius == 0.0).then(|| Self {
            origin,
            a: reaches(min_a, max_a, pose_a.position - origin),
            b: reaches(min_b, max_b, pose_b.position - origin),
        })
    }

    /// `None` if they meet only at a corner, or are apart but may be within `margin`.
    #[inline(always)]
    pub(crate) fn contact(&self, margin: f32) -> Option<Option<Manifold>> {
        let (a, b) = (self.a.to_array(), self.b.to_array());
        let depths = self.a + f32x4::from_array([b[2], b[3], b[0], b[1]]);
        let (depth, extent) = (depths.fast_reduce_min(), self.a.abs() + self.b.abs());
        if !extent.simd_lt(FAST_MAX_LENGTH).all() {
            return None;
        }
        if depth < 0.0 {
            return (depth < -margin).then_some(None);
        }
        // The edge of `a` that faces `b`, and those after it in turn.
        let edge = depths.simd_eq(depth).to_bitmask().trailing_zeros() as usize % 4;
        let [ahead, opposite, behind] = [(edge + 1) % 4, edge ^ 2, (edge + 3) % 4];
        let (to, from) = (min(a[ahead], b[ahead]), min(a[behind], b[behind]));
        if to + from <= TIE_TOLERANCE * max(extent.fast_reduce_max(), 0.0) {
            return None;
        }
        let (normal, tangent, bias) =
            (NORMALS[edge], NORMALS[ahead], (to + from) * FEATURE_ID_BIAS);
        let middle = normal * ((a[edge] - b[opposite]) / 2.0);
        let point = |along: f32, side: usize, point_a: usize, point_b: usize| ContactPoint {
            position: middle + tangent * along + self.origin,
            depth: depth + 0.0,
            id: select_unpredictable(
                b[side] <= a[side] + bias,
                edge_and_point_id(edge, point_b),
                point_and_edge_id(point_a, opposite),
            ),
        };
        let (first, second) =
            (point(-from, behind, edge, behind), point(to, ahead, ahead, opposite));
        Some(Some(Manifold::new(normal, first, Some(second))))
    }
}
