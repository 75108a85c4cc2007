use math101_core::raw::{Core, Vertex, View, bounds, direction_and_length};
use math101_core::{Aabb, Polygon, Pose, Vec2};
use wide::f32x4;

use super::edge::are_parallel;
use crate::math::aabb::Bounds;
use crate::math::tolerance::{CONTACT_TOLERANCE, JOINT_OVERLAP, PARALLEL_NORMALS, POINT_ERROR};

/// A convex shape in the coordinates of the edges that it is tested against.
///
/// A point, a segment and a box are all an oriented box, so with a radius one closed form serves
/// every shape but the polygon. Its points are given from its centre.
#[derive(Clone, Copy)]
pub(crate) struct Body<'a> {
    /// The centre is `origin + center`. Kept apart, they lose no digits far from (0, 0).
    origin: Vec2,
    center: Vec2,
    /// The direction of its own x axis.
    pub(super) axis: Vec2,
    is_upright: bool,
    /// Half the size of the core along its own axes.
    pub(super) half: Vec2,
    /// With the point of it that is the centre.
    pub(super) polygon: Option<(&'a Polygon, Vec2)>,
    pub(crate) radius: f32,
    /// Half the size of its bounds.
    extent: Vec2,
    /// Its share of the contact tolerance, on each axis.
    pub(crate) slack: Vec2,
    pub(crate) part: u32,
    /// If it is part of a solid: the nearest outward normal to the given one that the solid's surface
    /// has on it, or zero.
    pub(crate) exposed: Option<&'a dyn Fn(Vec2) -> Vec2>,
}

/// Whose coordinates widen the contact tolerance.
#[derive(Clone, Copy)]
pub(crate) enum Rounding {
    /// Only those of the edges. A contact with one solid is as exact far from (0, 0) as near it.
    Local,
    /// The body's position too. A cast may have put it there, or it may lie across two colliders.
    World,
}

/// The vertex or the edge of a core that lies farthest in some direction.
#[derive(Clone, Copy)]
pub(crate) struct Support {
    pub(crate) middle: Vec2,
    pub(crate) half_length: f32,
}

impl Support {
    pub(crate) const POINT: Self = Self { middle: Vec2::ZERO, half_length: 0.0 };
}

impl<'a> Body<'a> {
    /// `view` as it lies in the local coordinates of `frame`.
    #[inline(always)]
    pub(crate) fn new(view: &View<'a>, frame: Option<Pose>, rounding: Rounding) -> Self {
        let (anchor, to_center, axis, half, polygon) = match view.core {
            Core::Point(&point) => (point, Vec2::ZERO, Vec2::X, Vec2::ZERO, None),
            Core::Box { min: &min, max: &max } => {
                (min, (max - min) / 2.0, Vec2::X, (max - min) / 2.0, None)
            }
            Core::Segment(&a, &b) => {
                let (axis, length) = direction_and_length(b - a, Vec2::X);
                (a, (b - a) / 2.0, axis, Vec2::new(length / 2.0, 0.0), None)
            }
            Core::Polygon(polygon) => {
                let bounds = bounds(&View::new(view.core, 0.0));
                let middle = bounds.center();
                let half = (bounds.max() - middle).max(middle - bounds.min());
                (middle, Vec2::ZERO, Vec2::X, half, Some((polygon, middle)))
            }
        };
        let (mut origin, mut center, mut axis) = match view.pose {
            Some(Pose { position, rotation }) if rotation.direction() == Vec2::X => {
                (position, anchor + to_center, axis)
            }
            Some(Pose { position, rotation }) => {
                (position, rotation * (anchor + to_center), rotation * axis)
            }
            None => (anchor, to_center, axis),
        };
        let mut magnitude = origin.abs();
        if let Some(frame) = frame {
            let back = frame.rotation.inverse();
            (origin, center, axis) = (back * (origin - frame.position), back * center, back * axis);
            magnitude = match rounding {
                Rounding::Local => origin.abs(),
                Rounding::World => magnitude.max(origin.abs()),
            };
            // A rotation mixes the errors of x and y.
            if back.direction().y != 0.0 {
                magnitude = Vec2::splat(2.0 * magnitude.max_element());
            }
        }
        let radius = view.radius;
        let extent = axis.abs() * half.x + axis.perp().abs() * half.y + radius;
        let size = 2.0 * extent.max_element() + center.abs().max_element();
        let slack = CONTACT_TOLERANCE * size + POINT_ERROR * magnitude;
        let (part, exposed) = (0, None);
        Self {
            origin,
            center,
            axis,
            is_upright: axis == Vec2::X,
            half,
            polygon,
            radius,
            extent,
            slack,
            part,
            exposed,
        }
    }

    pub(crate) fn of_solid(self, part: u32, exposed: &'a dyn Fn(Vec2) -> Vec2) -> Self {
        Self { part, exposed: Some(exposed), ..self }
    }

    #[inline]
    pub(crate) fn moved(&self, by: Vec2) -> Self {
        Self { center: self.center + by, ..*self }
    }

    /// With the tolerance that it has at `position` in the world, for edges that are given from
    /// there.
    #[inline]
    pub(crate) fn placed(&self, position: Vec2) -> Self {
        Self { slack: self.slack + POINT_ERROR * position.abs(), ..*self }
    }

    /// `point` as seen from the centre.
    #[inline]
    pub(crate) fn offset(&self, point: Vec2) -> Vec2 {
        (point - self.origin) - self.center
    }

    /// The same for two points at once: their x, and their y, in the lower lanes.
    #[inline(always)]
    pub(crate) fn offsets(&self, [a, b]: [Vec2; 2]) -> [f32x4; 2] {
        let (x, y) =
            (f32x4::from_array([a.x, b.x, 0.0, 0.0]), f32x4::from_array([a.y, b.y, 0.0, 0.0]));
        [x - self.origin.x - self.center.x, y - self.origin.y - self.center.y]
    }

    /// The point at `offset` from the centre.
    #[inline]
    pub(crate) fn point(&self, offset: Vec2) -> Vec2 {
        self.origin + (self.center + offset)
    }

    /// A point of the core, and off its outline if it has an area.
    #[inline]
    pub(crate) fn inner_point(&self) -> Vec2 {
        self.point(if self.polygon.is_some() { self.mean_of_three() } else { Vec2::ZERO })
    }

    #[inline(never)]
    fn mean_of_three(&self) -> Vec2 {
        (0..3).map(|third| self.vertex(third * self.count() / 3).point / 3.0).sum()
    }

    /// Grown by its tolerance.
    #[inline]
    pub(crate) fn bounds(&self) -> Aabb {
        let reach = self.extent + JOINT_OVERLAP * self.slack.max_element();
        Aabb::from_ordered(self.point(-reach), self.point(reach))
    }

    #[inline]
    pub(crate) fn is_finite(&self) -> bool {
        self.bounds().is_in_range()
    }

    #[inline]
    pub(crate) fn has(&self, outward: Vec2) -> bool {
        self.exposed.is_none_or(|exposed| are_parallel(exposed(outward), outward))
    }

    /// How far the core reaches along the unit vector `direction`.
    #[inline(always)]
    pub(crate) fn reach(&self, direction: Vec2) -> f32 {
        match self.polygon {
            None if self.is_upright => direction.abs().dot(self.half),
            None => self.to_own(direction).abs().dot(self.half),
            Some(_) => self.polygon_support(direction).0.dot(direction),
        }
    }

    /// The least and the greatest that the body reaches along the unit vector `direction`.
    #[inline(always)]
    pub(crate) fn span(&self, direction: Vec2) -> [f32; 2] {
        let ahead = self.reach(direction);
        let behind = if self.polygon.is_some() { self.reach(-direction) } else { ahead };
        [-behind - self.radius, ahead + self.radius]
    }

    /// How wide the body is along the unit vector `direction`.
    #[inline]
    pub(crate) fn width(&self, direction: Vec2) -> f32 {
        let [low, high] = self.span(direction);
        high - low
    }

    /// Visits the outward normal of each edge of the core, and how far out that edge is.
    #[inline(always)]
    pub(crate) fn each_face(&self, mut visit: impl FnMut(Vec2, f32)) {
        let mut normal = self.axis;
        for index in 0..self.count() {
            let mut reach = self.half[index % 2];
            normal = if index == 0 { normal } else { normal.perp() };
            if self.polygon.is_some() {
                let vertex = self.vertex(index);
                (normal, reach) = (vertex.normal, vertex.point.dot(vertex.normal));
            }
            visit(normal, reach);
        }
    }

    /// The edge of the core that faces most along `direction`: the indices and the points of its
    /// end and its start.
    #[inline]
    pub(crate) fn facing(&self, direction: Vec2) -> ([usize; 2], [Vec2; 2]) {
        let first = if self.polygon.is_some() {
            let off = |index: &usize| self.vertex(*index).normal.distance_squared(direction);
            (0..self.count()).min_by(|a, b| off(a).total_cmp(&off(b))).unwrap_or(0)
        } else {
            let own = self.to_own(direction);
            if own.y.abs() >= own.x.abs() {
                2 * usize::from(own.y > 0.0)
            } else {
                1 + 2 * usize::from(own.x < 0.0)
            }
        };
        let last = if first + 1 == self.count() { 0 } else { first + 1 };
        ([last, first], [self.vertex(last).point, self.vertex(first).point])
    }

    /// The feature of the core that lies farthest along the unit vector `direction`.
    #[inline(always)]
    pub(crate) fn support(&self, direction: Vec2) -> Support {
        if self.polygon.is_some() {
            let (first, last) = self.polygon_support(direction);
            let half_length = (last - first).dot(direction.perp()).abs() / 2.0;
            return Support { middle: (first + last) / 2.0, half_length };
        }
        // Both axes at once, in the lower lanes.
        let lanes = |vector: Vec2| f32x4::from_array([vector.x, vector.y, 0.0, 0.0]);
        let own = lanes(if self.is_upright { direction } else { self.to_own(direction) });
        let (half, is_flat) = (lanes(self.half), own.abs().simd_le(PARALLEL_NORMALS));
        let [flat_x, flat_y, ..] = (is_flat & half).to_array();
        let [x, y, ..] = (!is_flat & half).flipsign(own).to_array();
        let middle =
            if self.is_upright { Vec2::new(x, y) } else { self.axis.rotate(Vec2::new(x, y)) };
        Support { middle, half_length: flat_x + flat_y }
    }

    /// The farthest vertex, and the other end of an edge from there that faces along `direction`.
    #[inline(never)]
    fn polygon_support(&self, direction: Vec2) -> (Vec2, Vec2) {
        let height = |&index: &usize| self.vertex(index).point.dot(direction);
        let count = self.count();
        let best = (0..count).max_by(|a, b| height(a).total_cmp(&height(b))).unwrap_or(0);
        let [before, at, after] = [count - 1, 0, 1].map(|step| self.vertex((best + step) % count));
        let is_flat = |normal: Vec2| {
            normal.perp_dot(direction).abs() <= PARALLEL_NORMALS && normal.dot(direction) > 0.0
        };
        match (is_flat(at.normal), is_flat(before.normal)) {
            (true, _) => (at.point, after.point),
            (_, true) => (at.point, before.point),
            _ => (at.point, at.point),
        }
    }

    /// The number of vertices. A box has four, even where they coincide.
    #[inline]
    pub(crate) fn count(&self) -> usize {
        self.polygon.map_or(4, |(polygon, _)| Core::Polygon(polygon).count())
    }

    #[inline(always)]
    pub(crate) fn vertex(&self, index: usize) -> Vertex {
        const SIGNS: [Vec2; 4] =
            [Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::ONE, Vec2::new(-1.0, 1.0)];
        const NORMALS: [Vec2; 4] = [Vec2::NEG_Y, Vec2::X, Vec2::Y, Vec2::NEG_X];
        let Vertex { point, normal } = match self.polygon {
            None => Vertex { point: SIGNS[index % 4] * self.half, normal: NORMALS[index % 4] },
            Some((polygon, middle)) => {
                let vertex = Core::Polygon(polygon).vertex(index);
                Vertex { point: vertex.point - middle, ..vertex }
            }
        };
        Vertex { point: self.axis.rotate(point), normal: self.axis.rotate(normal) }
    }

    /// Whether its core is a box, a segment or a point, and all of it is exposed.
    #[inline]
    pub(crate) const fn is_plain_box(&self) -> bool {
        self.polygon.is_none() && self.exposed.is_none()
    }

    /// Half its size along the shorter of its own axes.
    pub(crate) fn half_width(&self) -> f32 {
        self.half.min_element() + self.radius
    }

    #[inline]
    pub(crate) fn is_point(&self) -> bool {
        self.extent == Vec2::ZERO
    }

    #[inline]
    pub(crate) fn has_faces(&self) -> bool {
        self.half != Vec2::ZERO
    }

    /// Whether the edge with this outward normal has a length. The ends of a capsule have none.
    #[inline]
    pub(crate) fn has_face(&self, normal: Vec2) -> bool {
        self.polygon.is_some() || self.support(normal).half_length > 0.0
    }

    #[inline(always)]
    pub(super) fn to_own(self, direction: Vec2) -> Vec2 {
        Vec2::new(self.axis.dot(direction), self.axis.perp_dot(direction))
    }
}
