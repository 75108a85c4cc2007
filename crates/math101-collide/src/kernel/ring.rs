//! Walks round the Minkowski difference of two cores, without building it.
//!
//! Its edges are the edges of both cores, merged in order of their normals. All normals here point
//! from `a` to `b`: out of `a`, or into `b`.

use core::hint::select_unpredictable;

use math101_core::Vec2;

use super::outline::Outline;
use super::{Pair, choose, max, min, sign};

/// A corner of the ring: a point of each core.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Corner {
    pub(crate) a: usize,
    pub(crate) b: usize,
}

/// An edge of the ring: an edge of one core, and the point of the other that is nearest to it.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub(crate) start: Corner,
    pub(crate) end: Corner,
    pub(crate) normal: Vec2,
}

/// Where a walk ends.
pub(crate) enum Place {
    Edge(Edge),
    Corner(Corner, Cone),
}

/// The normals of the two edges at a corner.
#[derive(Clone, Copy)]
pub(crate) struct Cone {
    pub(crate) from: Vec2,
    pub(crate) to: Vec2,
    /// 1 where `to` is counter-clockwise of `from`, and -1 otherwise.
    pub(crate) turn: f32,
}

impl<A: Outline, B: Outline> Pair<'_, A, B> {
    #[inline(always)]
    pub(crate) fn has_edges(&self) -> bool {
        self.a.has_edges() || self.b.has_edges()
    }

    #[inline(always)]
    pub(crate) fn edge_count(&self) -> usize {
        self.a.edge_count() + self.b.edge_count()
    }

    /// From the corner's point on `a` to its point on `b`.
    #[inline(always)]
    pub(crate) fn offset(&self, corner: Corner) -> Vec2 {
        self.b.point(corner.b) - self.a.point(corner.a)
    }

    /// The ring's copy of edge `index` of one core.
    #[inline(always)]
    pub(crate) fn edge(&self, on_b: bool, index: usize) -> Edge {
        if on_b {
            Edge::of(self.b, self.a, index, true)
        } else {
            Edge::of(self.a, self.b, index, false)
        }
    }

    /// The edge after `edge`, or before it.
    #[inline(always)]
    pub(crate) fn neighbor(&self, edge: &Edge, forward: bool) -> Edge {
        let (start, end) = (edge.start, edge.end);
        let near = select_unpredictable(forward, end, start);
        let far = select_unpredictable(
            forward,
            Corner { a: self.a.next(end.a), b: self.b.next(end.b) },
            Corner { a: self.a.previous(start.a), b: self.b.previous(start.b) },
        );
        let candidates = select_unpredictable(forward, near, far);
        let (of_a, of_b) = (self.a.normal(candidates.a), -self.b.normal(candidates.b));
        let on_b = if self.a.has_edges() && self.b.has_edges() {
            // The one that turns less comes first. Opposite normals have no telling cross product.
            select_unpredictable(
                of_a.dot(of_b) < 0.0,
                of_b.dot(edge.normal) > of_a.dot(edge.normal),
                (of_a.perp_dot(of_b) < 0.0) == forward,
            )
        } else {
            self.b.has_edges()
        };
        let far =
            select_unpredictable(on_b, Corner { b: far.b, ..near }, Corner { a: far.a, ..near });
        let (start, end) = select_unpredictable(forward, (near, far), (far, near));
        let normal = match (self.a.has_edges(), self.b.has_edges()) {
            (true, true) => choose(on_b, of_b, of_a),
            (true, false) => of_a,
            (false, _) => of_b,
        };
        Edge { start, end, normal }
    }

    /// Walks from `edge` towards a target, over edges whose normals it `admits`.
    ///
    /// `lead(offset, normal)` tells how far the target lies past a corner, in the direction of
    /// the edge with that normal. The walk never turns back, so rounding cannot make it loop.
    #[inline(always)]
    pub(crate) fn walk(
        &self,
        mut edge: Edge,
        lead: impl Fn(Vec2, Vec2) -> f32,
        admits: impl Fn(Vec2) -> bool,
    ) -> Place {
        let past_end = lead(self.offset(edge.end), edge.normal);
        let forward = past_end > 0.0;
        if max(past_end, -lead(self.offset(edge.start), edge.normal)) <= 0.0 {
            return Place::Edge(edge);
        }
        let turn = sign(forward);
        let is_past = |corner: Corner, normal: Vec2| turn * lead(self.offset(corner), normal);
        for _ in 0..self.edge_count() {
            let next = self.neighbor(&edge, forward);
            let (near, far) =
                select_unpredictable(forward, (next.start, next.end), (next.end, next.start));
            if !admits(next.normal) | (is_past(near, next.normal) < 0.0) {
                return Place::Corner(near, Cone { from: edge.normal, to: next.normal, turn });
            }
            edge = next;
            if is_past(far, edge.normal) <= 0.0 {
                break;
            }
        }
        Place::Edge(edge)
    }

    /// The points of both cores that face each other across `edge`, once `a` has moved by
    /// `travel`. They are measured along the cores, so a long move cannot put them off the surface.
    #[inline(always)]
    pub(crate) fn facing_points(&self, edge: &Edge, travel: Vec2) -> (Vec2, Vec2) {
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

impl Edge {
    /// The ring's copy of edge `index` of `own`, which is `b` if `on_b`.
    #[inline(always)]
    pub(crate) fn of(own: &impl Outline, other: &impl Outline, index: usize, on_b: bool) -> Self {
        let normal = own.normal(index);
        let point = other.support(-normal);
        let corner = |index: usize| {
            select_unpredictable(on_b, Corner { a: point, b: index }, Corner { a: index, b: point })
        };
        Self { start: corner(index), end: corner(own.next(index)), normal: normal * sign(!on_b) }
    }

    /// A corner, as an edge of no length with a normal of its own.
    #[inline(always)]
    pub(crate) fn at_corner(corner: Corner, normal: Vec2) -> Self {
        Self { start: corner, end: corner, normal }
    }
}
