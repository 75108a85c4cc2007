//! The layout for pairs in which a polygon has more than eight vertices.

use core::array::from_fn;
use core::hint::select_unpredictable;

use math101_core::raw::{Core, LANES, Vertex, is_in_second_half};
use math101_core::{Pose, Vec2};

use super::cores::ConvexCore;
use super::frame::PlacedCore;
use crate::math::simd::Vec2x8;

/// A core of any size. Each vertex is transformed on demand, so that nothing is allocated.
pub(crate) struct LargePolygon<'a> {
    vertices: &'a [Vertex],
    /// The edge whose normal has the smallest angle from the x axis. The rest follow in order.
    first_by_angle: usize,
    pose: Pose,
}

#[inline(always)]
pub(crate) fn is_large(core: &Core<'_>) -> bool {
    matches!(core, Core::Polygon(polygon) if polygon.large().is_some())
}

impl<'a> LargePolygon<'a> {
    /// `buffer` holds the vertices if the core is a small one.
    pub(crate) fn new(
        PlacedCore { core, pose, .. }: &PlacedCore<'a>,
        buffer: &'a mut Option<[Vertex; LANES]>,
    ) -> Self {
        if let Core::Polygon(polygon) = *core
            && let Some((vertices, first_by_angle)) = polygon.large()
        {
            return Self { vertices, first_by_angle, pose: *pose };
        }
        let count = core.count();
        let vertices = &buffer.insert(from_fn(|i| core.vertex(i % count)))[..count];
        Self { vertices, first_by_angle: Vertex::first_by_angle(vertices), pose: *pose }
    }

    /// Eight points and normals from `first` on. Past the end, the last ones repeat.
    #[inline(always)]
    pub(crate) fn batch(&self, first: usize) -> (Vec2x8, Vec2x8) {
        let rest = &self.vertices[first..];
        let batch: &[Vertex; LANES] = match rest.first_chunk() {
            Some(batch) => batch,
            None => &from_fn(|lane| rest[lane.min(rest.len() - 1)]),
        };
        let (points, normals) =
            (Vec2x8::from_fn(|i| batch[i].point), Vec2x8::from_fn(|i| batch[i].normal));
        (points.posed(self.pose), normals.rotated(self.pose.rotation))
    }

    #[inline(always)]
    pub(crate) fn points(&self, indices: [usize; LANES]) -> Vec2x8 {
        let points = Vec2x8::from_fn(|lane| self.vertices[indices[lane]].point);
        points.posed(self.pose)
    }
}

impl ConvexCore for LargePolygon<'_> {
    #[inline]
    fn edge_count(&self) -> usize {
        if self.vertices.len() == 1 { 0 } else { self.vertices.len() }
    }

    #[inline]
    fn point(&self, index: usize) -> Vec2 {
        self.pose.transform_point(self.vertices[index].point)
    }

    #[inline]
    fn normal(&self, edge: usize) -> Vec2 {
        self.pose.rotation * self.vertices[edge].normal
    }

    fn project(&self, axis: Vec2) -> (f32, f32) {
        let height = |direction: Vec2| self.point(self.support(direction)).dot(axis);
        (height(-axis), height(axis))
    }

    // A binary search, since the normals are sorted by angle.
    fn facing_edge(&self, direction: Vec2) -> usize {
        let direction = self.pose.rotation.inverse() * direction;
        let is_second_half = is_in_second_half(direction);
        let is_before = |vertex: &Vertex| {
            let is_same_half = is_in_second_half(vertex.normal) == is_second_half;
            select_unpredictable(
                is_same_half,
                vertex.normal.perp_dot(direction) > 0.0,
                is_second_half,
            )
        };
        let (second, first) = self.vertices.split_at(self.first_by_angle);
        let after = match first.partition_point(is_before) {
            index if index < first.len() => self.first_by_angle + index,
            _ => second.partition_point(is_before),
        };
        let before = self.previous(after);
        let distance = |edge: usize| self.vertices[edge].normal.distance_squared(direction);
        if distance(before) <= distance(after) { before } else { after }
    }
}
