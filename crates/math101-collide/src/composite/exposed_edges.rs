//! Tells which edges and vertices of a part are exposed, and which are internal: hidden by the
//! parts round it.
//!
//! Everything here is in the solid's own coordinates.

use core::ops::ControlFlow;

use math101_core::raw::{Vertex, dot, offset_f64, sqrt, zero_between};
use math101_core::{Aabb, Vec2};

use super::part::Part;
use super::part_set::{PartSet, Parts};
use crate::math::aabb::Bounds;
use crate::math::tolerance::{PARALLEL_NORMALS, SMOOTH_JOINT_COS};

/// A piece of a part's edge, on its surface, with the part on its left.
#[derive(Clone, Copy)]
pub(super) struct EdgeSpan {
    pub(super) from: Vec2,
    pub(super) to: Vec2,
    pub(super) normal: Vec2,
}

/// A point on the line of a span, and how far along that it is.
type Mark = (f64, Vec2);

impl EdgeSpan {
    pub(super) fn of(part: &Part<'_>, (from, to): (Vertex, Vertex)) -> Self {
        let outwards = from.normal * part.view.radius;
        Self { from: from.point + outwards, to: to.point + outwards, normal: from.normal }
    }

    pub(super) fn bounds(&self) -> Aabb {
        Aabb::from_corners(self.from, self.to)
    }

    pub(super) fn along(&self, point: Vec2) -> f64 {
        offset_f64(self.from, point).dot(self.normal.perp().as_dvec2())
    }

    pub(super) fn height(&self, point: Vec2) -> f64 {
        offset_f64(self.from, point).dot(self.normal.as_dvec2())
    }

    /// What lies from `low` to `high` along it, if anything. A long floor may carry thousands of
    /// parts, and only those near a query should cost it time.
    fn between(&self, low: f64, high: f64) -> Option<Self> {
        let length = self.along(self.to);
        let at = |along: f64| {
            (self.from.as_dvec2() + offset_f64(self.from, self.to) * (along / length)).as_vec2()
        };
        let from = if low > 0.0 { at(low) } else { self.from };
        let to = if high < length { at(high) } else { self.to };
        (low <= length && high >= 0.0).then_some(Self { from, to, normal: self.normal })
    }

    /// Whether `point` is within `tolerance` of it, along and across.
    pub(super) fn is_at(&self, point: Vec2, tolerance: f32) -> bool {
        let (along, tolerance) = (self.along(point), f64::from(tolerance));
        self.height(point).abs() <= tolerance
            && (-tolerance..=self.along(self.to) + tolerance).contains(&along)
    }

    /// The span of this line that `other` lies over. Its vertices within `tolerance` of the line
    /// count as on it, so that a shared edge is covered from end to end.
    fn covered_by(
        &self,
        other: &Part<'_>,
        tolerance: f32,
        is_flush_enough: bool,
    ) -> Option<[Mark; 2]> {
        let least = if is_flush_enough { -tolerance } else { tolerance };
        if other.reach_past(self.from, self.normal) <= least {
            return None;
        }
        let mut ends: Option<[Mark; 2]> = None;
        let mut include = |point: Vec2| {
            let mark = (self.along(point), point);
            let [first, last] = ends.get_or_insert([mark; 2]);
            *first = if mark.0 < first.0 { mark } else { *first };
            *last = if mark.0 > last.0 { mark } else { *last };
        };
        let (radius, tolerance) = (f64::from(other.view.radius), f64::from(tolerance));
        for edge in other.view.core.edges() {
            let Self { from, to, .. } = Self::of(other, edge);
            let (start, end) = (self.height(from), self.height(to));
            for (point, height) in [(from, start), (to, end)] {
                if height.abs() <= tolerance {
                    include(point);
                }
            }
            if start.min(end) < -tolerance && start.max(end) > tolerance {
                include(zero_between(from, start, to, end));
            }
            let height = self.height(edge.0.point);
            if height.abs() < radius {
                let foot = edge.0.point - self.normal * height as f32;
                let half_chord =
                    self.normal.perp() * sqrt(radius * radius - height * height) as f32;
                include(foot - half_chord);
                include(foot + half_chord);
            }
        }
        ends
    }
}

impl PartSet<'_> {
    /// Visits the exposed pieces of `edge`, which lies on `part`, in order.
    ///
    /// Where edges of two parts lie on each other and face the same way, both are exposed, unless
    /// the surface is wanted `once`.
    pub(super) fn exposed_pieces(
        &self,
        part: &Part<'_>,
        edge: EdgeSpan,
        once: bool,
        visit: &mut dyn FnMut(EdgeSpan) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let rounding = part.rounding();
        let (length, slack) = (edge.along(edge.to), f64::from(rounding));
        let mut start: Mark = (0.0, edge.from);
        loop {
            // The cover that reaches farthest from `start`, or else the one that comes next.
            let (mut over, mut next): (Option<Mark>, Option<[Mark; 2]>) = (None, None);
            let rest = EdgeSpan { from: start.1, ..edge }.bounds().grown(rounding);
            let _ = self.parts_in(&rest, &mut |other| {
                if !other.can_hide(part) {
                    return ControlFlow::Continue(());
                }
                let tolerance = rounding.max(other.rounding());
                match edge.covered_by(other, tolerance, once && other.index < part.index) {
                    Some([first, last])
                        if last.0 - first.0.max(start.0) <= slack.min(length / 2.0) => {}
                    Some([first, last]) if first.0 <= start.0 + f64::from(tolerance) => {
                        over = Some(over.filter(|over| over.0 > last.0).unwrap_or(last));
                        if last.0 >= length - slack {
                            return ControlFlow::Break(());
                        }
                    }
                    Some(cover) if next.is_none_or(|next| cover[0].0 < next[0].0) => {
                        next = Some(cover)
                    }
                    _ => {}
                }
                ControlFlow::Continue(())
            });
            let (end, resume) = match (over, next) {
                (Some(resume), _) => (None, resume),
                (None, Some([end, resume])) if end.0 < length - slack => (Some(end.1), resume),
                (None, _) => (Some(edge.to), (length, edge.to)),
            };
            if let Some(to) = end {
                visit(EdgeSpan { from: start.1, to, normal: edge.normal })?;
            }
            if resume.0 >= length - slack || resume.0.is_nan() {
                return ControlFlow::Continue(());
            }
            start = resume;
        }
    }

    /// Visits the exposed pieces of those edges of `part` that are `wanted`, as far as they pass
    /// `area`.
    pub(super) fn exposed_edges(
        &self,
        part: &Part<'_>,
        area: &Aabb,
        wanted: impl Fn(&EdgeSpan) -> bool,
        visit: &mut dyn FnMut(EdgeSpan) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if self.is_enclosed(part) {
            return ControlFlow::Continue(());
        }
        let reach = f64::from(area.half_perimeter() + 16.0 * part.rounding());
        let near = |edge: EdgeSpan| {
            let middle = edge.along(area.center());
            edge.between(middle - reach, middle + reach)
        };
        let mut edges =
            part.edges().map(|edge| EdgeSpan::of(part, edge)).filter(&wanted).filter_map(near);
        edges.try_for_each(|edge| {
            self.exposed_pieces(part, edge, false, &mut |piece| {
                if wanted(&piece) { visit(piece) } else { ControlFlow::Continue(()) }
            })
        })
    }

    pub(super) fn is_enclosed(&self, part: &Part<'_>) -> bool {
        matches!(self.parts, Parts::Grid(grid) if self.one_way.is_none() && grid.is_enclosed(part.index))
    }

    /// The edge of `part` that faces along `normal`.
    pub(super) fn face(part: &Part<'_>, normal: Vec2) -> Option<EdgeSpan> {
        let is_facing = |(from, _): &(Vertex, Vertex)| {
            from.normal.perp_dot(normal).abs() <= PARALLEL_NORMALS && from.normal.dot(normal) > 0.0
        };
        part.edges().find(is_facing).map(|edge| EdgeSpan::of(part, edge))
    }

    /// Whether the surface has this outward normal where `part` is touched from `ends[0]` to
    /// `ends[1]`. Both are given in world space.
    pub(super) fn is_exposed(&self, part: &Part<'_>, normal: Vec2, ends: [Vec2; 2]) -> bool {
        if !self.has_parts() {
            return true;
        }
        let normal = self.turned_back(normal);
        let Some(face) = Self::face(part, normal) else {
            return self.is_exposed_corner(part, normal, |_| true);
        };
        let [a, b] = ends.map(|end| face.along(self.to_local(end)));
        let slack = f64::from(2.0 * part.world_rounding());
        let (low, high) = (a.min(b) - slack, a.max(b) + slack);
        let Some(near) = face.between(low - 8.0 * slack, high + 8.0 * slack) else { return false };
        !self.is_enclosed(part)
            && (self.exposed_pieces(part, near, false, &mut |piece| {
                let is_touched = face.along(piece.from) <= high && face.along(piece.to) >= low;
                if is_touched { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            }))
            .is_break()
    }

    /// Whether no other part at the corner of `part` that faces along `normal` stands out past it.
    /// `counts` is given the cosine between the two parts' normals there.
    fn is_exposed_corner(&self, part: &Part<'_>, normal: Vec2, counts: fn(f32) -> bool) -> bool {
        let (vertex, rounding) = (part.support(normal), part.rounding());
        let corner = vertex + normal * part.view.radius;
        let around = Aabb::from_corners(corner, corner).grown(rounding);
        let search = self.parts_in(&around, &mut |other| {
            // As an angle, and from the vertex, which is exact: this must not blur with distance.
            let lever = other.support(normal) - vertex;
            let height = dot(lever, normal) + f64::from(other.view.radius - part.view.radius);
            let is_internal = height
                > f64::from(PARALLEL_NORMALS / 2.0 * lever.abs().element_sum())
                && other.can_hide(part)
                && matches!(other.distance_to(corner), (distance, way)
                    if distance <= rounding.max(other.rounding()) && counts(way.dot(normal)));
            if is_internal { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        search.is_continue()
    }

    /// Visits the surface's normals within `tolerance` of `point`, and the parts that have them.
    pub(super) fn normals_at(
        &self,
        point: Vec2,
        tolerance: f32,
        visit: &mut dyn FnMut(&Part<'_>, Vec2),
    ) {
        let area = Aabb::from_corners(point, point).grown(tolerance);
        let _ = self.parts_in(&area, &mut |part| {
            let is_here = |edge: &EdgeSpan| edge.is_at(point, tolerance);
            if part.view.radius > 0.0
                && !part.edges().any(|edge| is_here(&EdgeSpan::of(part, edge)))
            {
                let (distance, normal) = part.distance_to(point);
                // An arc keeps its normal in a crease, but not where another part carries it on.
                if distance.abs() <= tolerance
                    && self.is_exposed_corner(part, normal, |cosine| cosine > SMOOTH_JOINT_COS)
                {
                    visit(part, normal);
                }
                return ControlFlow::Continue(());
            }
            self.exposed_edges(part, &area, is_here, &mut |piece| {
                visit(part, piece.normal);
                ControlFlow::Continue(())
            })
        });
    }
}
