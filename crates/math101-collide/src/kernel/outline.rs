//! A shape's core, placed in the query's frame, in one of three layouts.

use core::hint::select_unpredictable;

use math101_core::raw::{Core, LANES, Vertex, edge_normal};
use math101_core::{Pose, Vec2};
use wide::f32x8;

use super::lanes::{Vec2x8, lanes_with};
use super::{max, min};

/// A counter-clockwise outline. Edge `i` runs from point `i` to the next.
pub(crate) trait Outline {
    /// Zero for a lone point; a segment has one for each side.
    fn edge_count(&self) -> usize;

    fn point(&self, index: usize) -> Vec2;

    fn normal(&self, edge: usize) -> Vec2;

    /// The least and the greatest that any point measures along `axis`.
    fn span(&self, axis: Vec2) -> (f32, f32);

    /// The edge whose normal is nearest to the unit vector `direction`.
    fn facing(&self, direction: Vec2) -> usize;

    #[inline(always)]
    fn has_edges(&self) -> bool {
        self.edge_count() > 0
    }

    #[inline(always)]
    fn next(&self, index: usize) -> usize {
        select_unpredictable(index + 1 < self.edge_count(), index + 1, 0)
    }

    #[inline(always)]
    fn previous(&self, index: usize) -> usize {
        select_unpredictable(index == 0, self.edge_count(), index).saturating_sub(1)
    }

    /// The point that lies farthest along the unit vector `direction`.
    ///
    /// Chosen by the normals, since the ring is ordered by them: where rounding makes points tie,
    /// a choice by position could disagree with that order.
    #[inline(always)]
    fn support(&self, direction: Vec2) -> usize {
        if !self.has_edges() {
            return 0;
        }
        let edge = self.facing(direction);
        let normal = self.normal(edge);
        let climbs = |normal: Vec2| normal.perp_dot(direction) > 0.0;
        let forward = climbs(normal);
        let mut index = select_unpredictable(forward, self.next(edge), edge);
        // Edges in line with the facing one tie with it, and may lead farther still.
        for _ in 0..self.edge_count() {
            let beyond = select_unpredictable(forward, index, self.previous(index));
            let other = self.normal(beyond);
            if (climbs(other) != forward) | (other.dot(normal) <= 0.0) {
                break;
            }
            index = if forward { self.next(beyond) } else { beyond };
        }
        index
    }
}

/// An outline that fits in SIMD registers.
pub(crate) trait Packed: Outline {
    /// The points and normals, where there are edges.
    fn lanes(&self) -> Option<&Lanes>;

    /// The least that any point measures along each of eight axes.
    fn lowest(&self, axes: Vec2x8) -> f32x8;
}

/// The core of a circle, or the origin of a ray.
pub(crate) struct Dot(Vec2);

impl Dot {
    #[inline(always)]
    pub(crate) fn new(point: Vec2, pose: Pose) -> Self {
        Self(pose.transform_point(point))
    }
}

impl Outline for Dot {
    #[inline(always)]
    fn edge_count(&self) -> usize {
        0
    }

    #[inline(always)]
    fn point(&self, _: usize) -> Vec2 {
        self.0
    }

    #[inline(always)]
    fn normal(&self, _: usize) -> Vec2 {
        Vec2::ZERO
    }

    #[inline(always)]
    fn span(&self, axis: Vec2) -> (f32, f32) {
        (self.0.dot(axis), self.0.dot(axis))
    }

    #[inline(always)]
    fn facing(&self, _: Vec2) -> usize {
        0
    }
}

impl Packed for Dot {
    #[inline(always)]
    fn lanes(&self) -> Option<&Lanes> {
        None
    }

    #[inline(always)]
    fn lowest(&self, axes: Vec2x8) -> f32x8 {
        axes.along(self.0)
    }
}

/// Two to eight points. Spare lanes repeat lane 0, so no minimum or maximum has to mask them.
pub(crate) struct Lanes {
    pub(crate) points: Vec2x8,
    pub(crate) normals: Vec2x8,
    count: usize,
}

impl Lanes {
    /// `core` is neither a point nor large.
    #[inline(always)]
    pub(crate) fn new(core: &Core<'_>, pose: Pose) -> Self {
        let spread = |[a, b, c, d]: [Vec2; 4]| {
            Vec2x8::new(
                [a.x, b.x, c.x, d.x, a.x, a.x, a.x, a.x],
                [a.y, b.y, c.y, d.y, a.y, a.y, a.y, a.y],
            )
        };
        let (points, normals) = match *core {
            Core::Polygon(polygon) => {
                let block = polygon.block();
                (Vec2x8::new(block.x, block.y), Vec2x8::new(block.normal_x, block.normal_y))
            }
            Core::Line(a, b) => {
                let normal = edge_normal(a, b);
                (spread([a, b, a, a]), spread([normal, -normal, normal, normal]))
            }
            _ => {
                let corners = [0, 1, 2, 3].map(|index| core.vertex(index));
                (spread(corners.map(|v| v.point)), spread(corners.map(|v| v.normal)))
            }
        };
        Self {
            points: points.turned(pose.rotation).moved(pose.position),
            normals: normals.turned(pose.rotation),
            count: core.count(),
        }
    }
}

impl Outline for Lanes {
    #[inline(always)]
    fn edge_count(&self) -> usize {
        self.count
    }

    #[inline(always)]
    fn has_edges(&self) -> bool {
        true
    }

    #[inline(always)]
    fn point(&self, index: usize) -> Vec2 {
        self.points.lane(index)
    }

    #[inline(always)]
    fn normal(&self, edge: usize) -> Vec2 {
        self.normals.lane(edge)
    }

    #[inline(always)]
    fn span(&self, axis: Vec2) -> (f32, f32) {
        let heights = self.points.along(axis);
        (heights.fast_reduce_min(), heights.fast_reduce_max())
    }

    #[inline(always)]
    fn facing(&self, direction: Vec2) -> usize {
        // A dot product could not tell small angles apart.
        let off = self.normals.moved(-direction);
        let squares = off.dot(off);
        lanes_with(squares, squares.fast_reduce_min()).trailing_zeros() as usize % LANES
    }
}

impl Packed for Lanes {
    #[inline(always)]
    fn lanes(&self) -> Option<&Lanes> {
        Some(self)
    }

    #[inline(always)]
    fn lowest(&self, axes: Vec2x8) -> f32x8 {
        let height = |index: usize| axes.along(self.point(index));
        let lower = |index: usize| height(index).fast_min(height(index + 1));
        if self.count == 2 {
            return lower(0);
        }
        lower(0).fast_min(lower(2)).fast_min(lower(4).fast_min(lower(6)))
    }
}

/// Any number of points, each placed when it is asked for, so that nothing is allocated.
pub(crate) struct Listed<'a> {
    vertices: &'a [Vertex],
    pose: Pose,
}

/// Room to list a small core in.
pub(crate) const SPARE: [Vertex; LANES] = [Vertex { point: Vec2::ZERO, normal: Vec2::ZERO }; LANES];

#[inline(always)]
pub(crate) fn is_large(core: &Core<'_>) -> bool {
    core.count() > LANES
}

impl<'a> Listed<'a> {
    pub(crate) fn new(core: &Core<'a>, pose: Pose, spare: &'a mut [Vertex; LANES]) -> Self {
        if let Core::Polygon(polygon) = *core
            && is_large(core)
        {
            return Self { vertices: polygon.large(), pose };
        }
        spare.iter_mut().zip(core.vertices()).for_each(|(slot, vertex)| *slot = vertex);
        Self { vertices: &spare[..core.count()], pose }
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
        let heights = (0..self.vertices.len()).map(|index| self.point(index).dot(axis));
        heights.fold((f32::MAX, f32::MIN), |(low, high), at| (min(low, at), max(high, at)))
    }

    fn facing(&self, direction: Vec2) -> usize {
        let squares =
            (0..self.vertices.len()).map(|i| (i, self.normal(i).distance_squared(direction)));
        squares.fold((0, f32::MAX), |best, edge| if edge.1 < best.1 { edge } else { best }).0
    }
}
