//! Feature ids: a contact point is named after the vertex and the edge that make it, so that a
//! solver can match it from frame to frame for warm starting.

use core::hint::select_unpredictable;

use super::minkowski::MinkowskiVertex;
use crate::math::scalar::min;
use crate::math::tolerance::FEATURE_ID_BIAS;

/// An edge of one core, with its vertices ordered by distance from the deepest point.
#[derive(Clone, Copy)]
pub(crate) struct ContactEdge {
    pub(crate) edge: usize,
    pub(crate) near: usize,
    pub(crate) far: usize,
}

impl ContactEdge {
    #[inline(always)]
    pub(crate) const fn after(near: usize, far: usize) -> Self {
        Self { edge: near, near, far }
    }

    #[inline(always)]
    pub(crate) const fn before(near: usize, far: usize) -> Self {
        Self { edge: far, near, far }
    }
}

/// The ids of both points of a clipped manifold. Each edge comes with how far it runs on from the
/// deepest point. `overhang` is how far `b`'s edge extends on the other side of that point.
#[inline(always)]
pub(crate) fn clipped_ids(
    (edge_a, reach_a): (ContactEdge, f32),
    (edge_b, reach_b): (ContactEdge, f32),
    overhang: f32,
) -> (u32, u32) {
    // In a neat stack the vertices line up, and rounding decides which one is inside. A bias
    // towards `b`'s keeps the ids steady there.
    let bias = min(reach_a, reach_b) * FEATURE_ID_BIAS;
    let pick = |b_is_inside: bool, point_a: usize, point_b: usize| {
        let of_b = edge_and_point_id(edge_a.edge, point_b);
        let of_a = point_and_edge_id(point_a, edge_b.edge);
        select_unpredictable(b_is_inside, of_b, of_a)
    };
    (
        pick(overhang <= bias, edge_a.near, edge_b.near),
        pick(reach_b <= reach_a + bias, edge_a.far, edge_b.far),
    )
}

/// The id of the Minkowski edge from `start` to `end`, or of the vertex if they are equal.
#[inline(always)]
pub(crate) fn feature_id(start: MinkowskiVertex, end: MinkowskiVertex) -> u32 {
    let feature = |first: usize, last: usize| {
        select_unpredictable(first == last, point_feature(first), edge_feature(first))
    };
    id(feature(start.a, end.a), feature(start.b, end.b))
}

pub(crate) const fn edge_and_point_id(edge_a: usize, point_b: usize) -> u32 {
    id(edge_feature(edge_a), point_feature(point_b))
}

pub(crate) const fn point_and_edge_id(point_a: usize, edge_b: usize) -> u32 {
    id(point_feature(point_a), edge_feature(edge_b))
}

const fn point_feature(index: usize) -> u32 {
    (index as u32) << 1
}

const fn edge_feature(index: usize) -> u32 {
    point_feature(index) | 1
}

const fn id(feature_a: u32, feature_b: u32) -> u32 {
    feature_a.rotate_left(16) ^ feature_b
}
