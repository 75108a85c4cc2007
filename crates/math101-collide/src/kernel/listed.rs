//! The layout for pairs in which a polygon has more than eight vertices.

use math101_core::raw::{Core, LANES, Vertex};
use math101_core::{Pose, Vec2};

use super::frame::Placed;
use super::lanes::Vec2x8;
use super::outline::Outline;

/// Any number of points, each placed when it is asked for, so that nothing is allocated.
pub(crate) struct Listed<'a> {
    vertices: &'a [Vertex],
    /// From this edge on, the normals go once round the circle, starting at the x axis.
    seam: usize,
    pose: Pose,
}

#[inline(always)]
pub(crate) fn is_large(core: &Core<'_>) -> bool {
    matches!(core, Core::Polygon(polygon) if polygon.large().is_some())
}

impl<'a> Listed<'a> {
    /// `spare` is room to list a small core in.
    pub(crate) fn new(
        Placed { core, pose, .. }: &Placed<'a>,
        spare: &'a mut Option<[Vertex; LANES]>,
    ) -> Self {
        if let Core::Polygon(polygon) = *core
            && let Some((vertices, seam)) = polygon.large()
        {
            return Self { vertices, seam, pose: *pose };
        }
        let count = core.count();
        let vertices = &spare.insert(core::array::from_fn(|i| core.vertex(i % count)))[..count];
        Self { vertices, seam: Vertex::seam(vertices), pose: *pose }
    }

    #[inline(always)]
    pub(crate) fn normals(&self, edges: [usize; LANES]) -> Vec2x8 {
        Vec2x8::from_fn(|lane| self.vertices[edges[lane]].normal).turned(self.pose.rotation)
    }

    #[inline(always)]
    pub(crate) fn points(&self, indices: [usize; LANES]) -> Vec2x8 {
        let points = Vec2x8::from_fn(|lane| self.vertices[indices[lane]].point);
        points.turned(self.pose.rotation).moved(self.pose.position)
    }
}

impl Outline for Listed<'_> {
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

    fn span(&self, axis: Vec2) -> (f32, f32) {
        let height = |direction: Vec2| self.point(self.support(direction)).dot(axis);
        (height(-axis), height(axis))
    }

    fn facing(&self, direction: Vec2) -> usize {
        let direction = self.pose.rotation.inverse() * direction;
        let target = bearing(direction);
        let is_before = |vertex: &Vertex| bearing(vertex.normal) < target;
        let (second, first) = self.vertices.split_at(self.seam);
        let after = match first.partition_point(is_before) {
            index if index < first.len() => self.seam + index,
            _ => second.partition_point(is_before),
        };
        let before = self.previous(after);
        let off = |edge: usize| self.vertices[edge].normal.distance_squared(direction);
        if off(before) <= off(after) { before } else { after }
    }
}

/// Grows with the angle of a unit vector, from 0 on the x axis to 4 after a full turn.
fn bearing(direction: Vec2) -> f64 {
    let (x, y) = (f64::from(direction.x), f64::from(direction.y));
    let fall = 1.0 - x / (x.abs() + y.abs());
    if y < 0.0 { 4.0 - fall } else { fall }
}
