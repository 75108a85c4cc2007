//! A body against one point: the corner of an edge.

use math101_core::Vec2;
use math101_core::raw::{Vertex, direction_and_length, sqrt};

use super::body::Body;
use crate::math::scalar::{max, min};
use crate::math::tolerance::PARALLEL_NORMALS;

impl Body<'_> {
    /// The unit vector from `point` to the nearest vertex of the core, if that is its nearest point.
    pub(crate) fn way_to_corner(&self, point: Vec2) -> Option<Vec2> {
        let to_corner = if self.polygon.is_none() {
            let own = self.to_own(point);
            let gap = own.clamp(-self.half, self.half) - own;
            let is_beside = gap.cmpeq(Vec2::ZERO) & self.half.cmpgt(Vec2::ZERO);
            (!is_beside.any()).then(|| self.axis.rotate(gap))?
        } else {
            let mut before = self.vertex(self.count() - 1).normal;
            (0..self.count()).map(|index| self.vertex(index)).find_map(|vertex| {
                let (away, before) =
                    (point - vertex.point, core::mem::replace(&mut before, vertex.normal));
                (before.perp_dot(away) >= 0.0 && away.perp_dot(vertex.normal) >= 0.0)
                    .then_some(-away)
            })?
        };
        let (way, distance) = direction_and_length(to_corner, Vec2::ZERO);
        (distance > 0.0).then_some(way)
    }

    /// How far the core, grown by `radius`, moves along `direction` until it meets `point`, and its
    /// outward normal there. The caller has checked that the point is in its path.
    pub(crate) fn meets(&self, point: Vec2, radius: f32, direction: Vec2) -> Option<(f32, Vec2)> {
        if self.polygon.is_none() && radius == 0.0 {
            return self.box_meets(point, direction);
        }
        let mut first: Option<(f32, Vec2)> = None;
        let mut offer = |distance: f32, normal: Vec2| {
            if first.is_none_or(|first| distance < first.0) {
                first = Some((distance, normal));
            }
        };
        let mut last = Vec2::NAN;
        for (Vertex { point: start, normal }, end) in self.edges() {
            // The vertices of a circle or a capsule coincide.
            if core::mem::replace(&mut last, start) == start && start == end {
                continue;
            }
            let [a, b] = [start, end].map(|vertex| point - vertex - normal * radius);
            let (left, right) = (direction.perp_dot(a), direction.perp_dot(b));
            if normal.dot(direction) > PARALLEL_NORMALS && left >= 0.0 && right <= 0.0 {
                let (a, b) = (a.dot(direction), b.dot(direction));
                let distance = (point - start).dot(normal) - radius;
                offer(max(min(distance / normal.dot(direction), max(a, b)), min(a, b)), normal);
            }
            let lateral = direction.perp_dot(point - start);
            if lateral.abs() < radius {
                let (wide, lateral_f64) = (f64::from(radius), f64::from(lateral));
                let ahead = sqrt((wide - lateral_f64) * (wide + lateral_f64)) as f32;
                let normal = direction * (ahead / radius) + direction.perp() * (lateral / radius);
                offer((point - start).dot(direction) - ahead, normal);
            }
        }
        first
    }

    /// The slab test.
    #[inline]
    fn box_meets(&self, point: Vec2, direction: Vec2) -> Option<(f32, Vec2)> {
        let (at, way) = (self.to_own(point), self.to_own(direction));
        let (signs, pace) = (Vec2::ONE.copysign(way), way.abs());
        let is_closing = pace.cmpgt(Vec2::splat(PARALLEL_NORMALS));
        let [enter, leave] = [at * signs - self.half, at * signs + self.half].map(|gap| gap / pace);
        let enter = Vec2::select(is_closing, enter, Vec2::MIN);
        let is_within = at.abs().cmple(self.half);
        let leave = Vec2::select(is_closing, leave, Vec2::select(is_within, Vec2::MAX, Vec2::MIN));
        let normal =
            if enter.x >= enter.y { self.axis * signs.x } else { self.axis.perp() * signs.y };
        let distance = enter.max_element();
        // A segment is left as soon as it is entered, give or take rounding.
        let is_met = distance <= leave.min_element() + PARALLEL_NORMALS * distance.abs();
        is_met.then_some((distance, normal))
    }

    /// Each edge's first vertex and its last point.
    #[inline]
    fn edges(&self) -> impl Iterator<Item = (Vertex, Vec2)> {
        let count = self.count();
        let mut start = self.vertex(0);
        (1..=count).map(move |index| {
            let end = self.vertex(if index == count { 0 } else { index });
            (core::mem::replace(&mut start, end), end.point)
        })
    }
}
