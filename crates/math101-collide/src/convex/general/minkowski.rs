//! Walks along the boundary of the Minkowski difference of two cores, without building it.
//!
//! Its edges are the edges of both cores, merged in order of their normals. All normals here point
//! from `a` to `b`: out of `a`, or into `b`.

use core::hint::select_unpredictable;

use math101_core::Vec2;

use super::cores::ConvexCore;
use super::pair::Pair;
use crate::math::scalar::{max, min, select, sign};

/// A vertex of the difference: the index of a vertex of each core.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct MinkowskiVertex {
    pub(crate) a: usize,
    pub(crate) b: usize,
}

/// An edge of the difference: an edge of one core, with the other's support point against it.
#[derive(Clone, Copy)]
pub(crate) struct MinkowskiEdge {
    pub(crate) start: MinkowskiVertex,
    pub(crate) end: MinkowskiVertex,
    pub(crate) normal: Vec2,
}

/// Where a walk ends.
pub(crate) enum Feature {
    Edge(MinkowskiEdge),
    Vertex(MinkowskiVertex, NormalCone),
}

/// The normals of the two edges at a vertex. The directions between them are its Voronoi region.
#[derive(Clone, Copy)]
pub(crate) struct NormalCone {
    pub(crate) from: Vec2,
    pub(crate) to: Vec2,
    /// 1 where `to` is counter-clockwise of `from`, and -1 otherwise.
    pub(crate) winding: f32,
}

impl<A: ConvexCore, B: ConvexCore> Pair<'_, A, B> {
    #[inline(always)]
    pub(crate) fn has_edges(&self) -> bool {
        self.a.has_edges() || self.b.has_edges()
    }

    #[inline(always)]
    pub(crate) fn edge_count(&self) -> usize {
        self.a.edge_count() + self.b.edge_count()
    }

    /// Where `vertex` lies: its point on `b` minus its point on `a`.
    #[inline(always)]
    pub(crate) fn offset(&self, vertex: MinkowskiVertex) -> Vec2 {
        self.b.point(vertex.b) - self.a.point(vertex.a)
    }

    /// The Minkowski edge that edge `index` of one core gives.
    #[inline(always)]
    pub(crate) fn edge(&self, on_b: bool, index: usize) -> MinkowskiEdge {
        if on_b {
            MinkowskiEdge::of(self.b, self.a, index, true)
        } else {
            MinkowskiEdge::of(self.a, self.b, index, false)
        }
    }

    /// The edge after `edge`, or before it.
    #[inline(always)]
    pub(crate) fn neighbor(&self, edge: &MinkowskiEdge, forward: bool) -> MinkowskiEdge {
        let (start, end) = (edge.start, edge.end);
        let near = select_unpredictable(forward, end, start);
        let far = select_unpredictable(
            forward,
            MinkowskiVertex { a: self.a.next(end.a), b: self.b.next(end.b) },
            MinkowskiVertex { a: self.a.previous(start.a), b: self.b.previous(start.b) },
        );
        let candidates = select_unpredictable(forward, near, far);
        let (of_a, of_b) = (self.a.normal(candidates.a), -self.b.normal(candidates.b));
        let on_b = if self.a.has_edges() && self.b.has_edges() {
            // Merge by angle: the normal that rotates less comes first. For nearly opposite normals
            // the cross product is unreliable, so compare dot products.
            select_unpredictable(
                of_a.dot(of_b) < 0.0,
                of_b.dot(edge.normal) > of_a.dot(edge.normal),
                (of_a.perp_dot(of_b) < 0.0) == forward,
            )
        } else {
            self.b.has_edges()
        };
        let far = select_unpredictable(
            on_b,
            MinkowskiVertex { b: far.b, ..near },
            MinkowskiVertex { a: far.a, ..near },
        );
        let (start, end) = select_unpredictable(forward, (near, far), (far, near));
        let normal = match (self.a.has_edges(), self.b.has_edges()) {
            (true, true) => select(on_b, of_b, of_a),
            (true, false) => of_a,
            (false, _) => of_b,
        };
        MinkowskiEdge { start, end, normal }
    }

    /// Walks from `edge` to the feature that faces a target, by hill climbing. It stops before an
    /// edge for whose normal `is_allowed` is false.
    ///
    /// `overshoot(offset, normal)` is how far the target lies past the vertex at `offset`, along
    /// the edge with that normal. The walk never reverses, so rounding cannot make it loop.
    #[inline(always)]
    pub(crate) fn walk(
        &self,
        mut edge: MinkowskiEdge,
        overshoot: impl Fn(Vec2, Vec2) -> f32,
        is_allowed: impl Fn(Vec2) -> bool,
    ) -> Feature {
        debug_assert!(self.has_edges(), "two points have no boundary to walk along");
        let past_end = overshoot(self.offset(edge.end), edge.normal);
        let forward = past_end > 0.0;
        if max(past_end, -overshoot(self.offset(edge.start), edge.normal)) <= 0.0 {
            return Feature::Edge(edge);
        }
        let winding = sign(forward);
        let is_past = |vertex: MinkowskiVertex, normal: Vec2| {
            winding * overshoot(self.offset(vertex), normal)
        };
        for _ in 0..self.edge_count() {
            let next = self.neighbor(&edge, forward);
            let (near, far) =
                select_unpredictable(forward, (next.start, next.end), (next.end, next.start));
            if !is_allowed(next.normal) | (is_past(near, next.normal) < 0.0) {
                return Feature::Vertex(
                    near,
                    NormalCone { from: edge.normal, to: next.normal, winding },
                );
            }
            edge = next;
            if is_past(far, edge.normal) <= 0.0 {
                break;
            }
        }
        Feature::Edge(edge)
    }

    /// The closest points of both cores across `edge`, once `a` has moved by `travel`. They are
    /// measured along the cores' edges, so the error of a long move cannot put them off the
    /// surface.
    #[inline(always)]
    pub(crate) fn witness_points(&self, edge: &MinkowskiEdge, travel: Vec2) -> (Vec2, Vec2) {
        let tangent = edge.normal.perp();
        let (a, b) = (self.a.point(edge.start.a), self.b.point(edge.start.b));
        let along = (b - a - travel).dot(tangent);
        // One of the two lengths is zero.
        let length_a = (self.a.point(edge.end.a) - a).dot(tangent);
        let length_b = (b - self.b.point(edge.end.b)).dot(tangent);
        let step = |length: f32| tangent * max(min(along, length), 0.0);
        (a + step(length_a), b - step(length_b))
    }
}

impl MinkowskiEdge {
    /// The Minkowski edge that edge `index` of `own` gives. `own` is `b` if `on_b`.
    #[inline(always)]
    pub(crate) fn of(
        own: &impl ConvexCore,
        other: &impl ConvexCore,
        index: usize,
        on_b: bool,
    ) -> Self {
        let normal = own.normal(index);
        let point = other.support(-normal);
        let vertex = |index: usize| {
            select_unpredictable(
                on_b,
                MinkowskiVertex { a: point, b: index },
                MinkowskiVertex { a: index, b: point },
            )
        };
        Self { start: vertex(index), end: vertex(own.next(index)), normal: normal * sign(!on_b) }
    }

    /// A vertex, as an edge of zero length with the given normal.
    #[inline(always)]
    pub(crate) fn at_vertex(vertex: MinkowskiVertex, normal: Vec2) -> Self {
        Self { start: vertex, end: vertex, normal }
    }
}
