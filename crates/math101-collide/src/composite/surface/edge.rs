use math101_core::raw::{Core, Vertex, View};
use math101_core::{Aabb, Pose, Vec2};

use crate::math::aabb::Bounds;
use crate::math::scalar::min;
use crate::math::tolerance::PARALLEL_NORMALS;

/// A platform's face that is within 60° of its direction stops what moves sideways too, so that
/// one can walk up a one-way slope.
pub(crate) const ONE_WAY_MIN_COS: f32 = 0.5;

/// One end of an edge.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum End {
    From,
    To,
}

/// A one-sided piece of a solid's surface, with the solid on its left.
///
/// Like a chain segment in Box2D, it knows its neighbours. The surface's normals turn
/// counter-clockwise from `before` to `normal` at `from`, and on to `after` at `to`. Where a joint
/// is straight or concave, both limits are `normal`: that corner has no normals of its own, so
/// nothing can catch on it.
///
/// The surface lies `radius` out from the points. An arc is an edge of no length.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub(crate) from: Vec2,
    pub(crate) to: Vec2,
    pub(crate) normal: Vec2,
    pub(crate) before: Vec2,
    pub(crate) after: Vec2,
    /// The way that its part faces, or zero if that is solid from all sides.
    pub(crate) one_way: Vec2,
    pub(crate) radius: f32,
    /// About how thick its part is, but no more than its length. It widens the contact tolerance,
    /// as a convex shape's size does.
    pub(crate) thickness: f32,
    pub(crate) part: u32,
    /// The index of its collider, among the edges of a world.
    pub(crate) owner: u32,
    /// Which of its part's edges it is.
    pub(crate) side: u16,
    /// Whether its part has no area, so that another edge lies back to back with it.
    pub(crate) is_thin: bool,
}

impl Edge {
    pub(crate) const BLANK: Self = Self {
        from: Vec2::ZERO,
        to: Vec2::ZERO,
        normal: Vec2::ZERO,
        before: Vec2::ZERO,
        after: Vec2::ZERO,
        one_way: Vec2::ZERO,
        radius: 0.0,
        thickness: 0.0,
        part: 0,
        owner: 0,
        side: 0,
        is_thin: false,
    };

    /// Visits the whole surface of a convex shape, counter-clockwise and without its pose.
    #[inline]
    pub(crate) fn each_of(view: &View<'_>, part: u32, mut visit: impl FnMut(Self)) {
        let core = view.core.with_edges();
        let (count, radius) = (core.count(), view.radius);
        let is_thin = radius == 0.0
            && (count == 2 || matches!(core, Core::Box { min, max } if min.cmpeq(*max).any()));
        let (mut last, mut start) = (core.vertex(count - 1), core.vertex(0));
        for index in 0..count {
            let end = core.vertex(if index + 1 == count { 0 } else { index + 1 });
            let (Vertex { point: from, normal }, to) = (start, end.point);
            let [own, previous] = [to, last.point].map(|other| (other - from).abs().max_element());
            let edge = Self {
                from,
                to,
                normal,
                before: last.normal,
                after: end.normal,
                radius,
                thickness: radius + if count == 2 { 0.0 } else { min(own, previous) },
                part,
                side: index as u16,
                is_thin,
                ..Self::BLANK
            };
            if radius == 0.0 {
                visit(edge);
            } else {
                visit(Self { to: from, after: normal, ..edge });
                if from != to {
                    visit(Self { before: normal, after: normal, ..edge });
                }
            }
            (last, start) = (start, end);
        }
    }

    #[inline]
    pub(crate) fn posed(&self, pose: Pose) -> Self {
        if pose.rotation.direction() == Vec2::X {
            return Self { from: self.from + pose.position, to: self.to + pose.position, ..*self };
        }
        let [from, to] = [self.from, self.to].map(|point| pose.transform_point(point));
        let [normal, before, after, one_way] =
            [self.normal, self.before, self.after, self.one_way].map(|way| pose.rotation * way);
        Self { from, to, normal, before, after, one_way, ..*self }
    }

    #[inline]
    pub(crate) fn bounds(&self) -> Aabb {
        Aabb::from_ordered(self.from.min(self.to), self.from.max(self.to)).grown(self.radius)
    }

    #[inline]
    pub(crate) fn is_one_way(&self) -> bool {
        self.one_way != Vec2::ZERO
    }

    #[inline]
    pub(crate) fn point(&self, end: End) -> Vec2 {
        if end == End::From { self.from } else { self.to }
    }

    /// The normal of the neighbour at a convex corner, and otherwise its own.
    #[inline]
    pub(crate) fn limit(&self, end: End) -> Vec2 {
        if end == End::From { self.before } else { self.after }
    }

    #[inline]
    pub(crate) fn is_convex(&self, end: End) -> bool {
        self.limit(end) != self.normal
    }

    /// The unit vector along it that leads past `end`.
    #[inline]
    pub(crate) fn beyond(&self, end: End) -> Vec2 {
        if end == End::From { -self.normal.perp() } else { self.normal.perp() }
    }

    /// Whether the unit vector `normal` is in the normal cone of the corner at `end`.
    #[inline]
    pub(crate) fn corner_has(&self, end: End, normal: Vec2) -> bool {
        let (limit, beyond) = (self.limit(end), self.beyond(end));
        let winding = if end == End::From { 1.0 } else { -1.0 };
        // The last test rules out the opposite of a cone that has no width.
        normal.dot(beyond) >= -PARALLEL_NORMALS
            && winding * limit.perp_dot(normal) >= -PARALLEL_NORMALS
            && normal.dot(limit + self.normal + beyond) >= -2.0 * PARALLEL_NORMALS
    }

    /// Whether the surface has the unit vector `normal` on this edge or at either of its corners.
    #[inline]
    pub(crate) fn has(&self, normal: Vec2) -> bool {
        self.corner_has(End::From, normal) || self.corner_has(End::To, normal)
    }

    /// Of `so_far` and its own normals, the one that is nearest to `wanted`. Zero stands for none.
    pub(crate) fn nearest_normal(&self, wanted: Vec2, so_far: Vec2) -> Vec2 {
        let nearer = |a: Vec2, b: Vec2| {
            if a != Vec2::ZERO && a.distance_squared(wanted) <= b.distance_squared(wanted) {
                a
            } else {
                b
            }
        };
        if self.has(wanted) { wanted } else { nearer(nearer(so_far, self.before), self.after) }
    }

    /// Takes all normals from the corner at `end`, as at a straight or a concave joint.
    #[inline]
    pub(crate) const fn straighten(&mut self, end: End) {
        match end {
            End::From => self.before = self.normal,
            End::To => self.after = self.normal,
        }
    }

    /// Takes from the corner at `end` the normals that another part hides, whose boundary leaves
    /// that corner along the unit vector `away`. Within the angle `slack`, a boundary that runs
    /// back along this edge counts as lying on it.
    #[inline]
    pub(crate) fn narrow(&mut self, end: End, away: Vec2, slack: f32) {
        let (normal, height) = (self.normal, self.normal.dot(away));
        let least = if away.dot(self.beyond(end)) > 0.0 { -PARALLEL_NORMALS } else { slack };
        let (limit, neighbor) = match end {
            End::From => (&mut self.before, away.perp()),
            End::To => (&mut self.after, -away.perp()),
        };
        if height > least {
            *limit = normal;
        } else if height < 0.0 && limit.dot(away) > PARALLEL_NORMALS {
            *limit = neighbor + 0.0;
        }
    }

    /// Whether it stops what meets it with this `motion` and outward `normal`.
    #[inline]
    pub(crate) fn stops(&self, normal: Vec2, motion: Vec2) -> bool {
        let facing = normal.dot(self.one_way);
        !self.is_one_way()
            || facing >= ONE_WAY_MIN_COS
            || facing > PARALLEL_NORMALS && motion.dot(self.one_way) < 0.0
    }
}

#[inline]
pub(crate) fn are_parallel(a: Vec2, b: Vec2) -> bool {
    a.perp_dot(b).abs() <= PARALLEL_NORMALS && a.dot(b) > 0.0
}
