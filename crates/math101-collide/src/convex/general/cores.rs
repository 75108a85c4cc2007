//! A shape's core in the query's frame, and the two layouts for small cores. The third is in
//! [`large_polygon`](super::large_polygon).

use core::hint::select_unpredictable;

use math101_core::Vec2;
use math101_core::raw::{Block, Core, LANES, Vertex};
use wide::f32x8;

use super::frame::PlacedCore;
use crate::math::simd::{Vec2x8, lanes_with};

/// A convex core, counter-clockwise. Edge `i` runs from point `i` to the next.
pub(crate) trait ConvexCore {
    /// Zero for a point. A segment has two, one for each side.
    fn edge_count(&self) -> usize;

    fn point(&self, index: usize) -> Vec2;

    fn normal(&self, edge: usize) -> Vec2;

    /// The interval of its projection onto `axis`.
    fn project(&self, axis: Vec2) -> (f32, f32);

    /// The edge whose normal is nearest to the unit vector `direction`.
    fn facing_edge(&self, direction: Vec2) -> usize;

    /// Whether its projection onto `axis` overlaps the interval from `low` to `high`.
    #[inline(always)]
    fn projection_overlaps(&self, axis: Vec2, low: f32, high: f32) -> bool {
        let (start, end) = self.project(axis);
        (end > low) & (start < high)
    }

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

    /// The support point: the vertex that lies farthest along the unit vector `direction`.
    ///
    /// It is chosen by the normals, since they order the Minkowski difference. Where rounding makes
    /// vertices tie, a choice by position could disagree with that order.
    #[inline(always)]
    fn support(&self, direction: Vec2) -> usize {
        if !self.has_edges() {
            return 0;
        }
        let edge = self.facing_edge(direction);
        let normal = self.normal(edge);
        let climbs = |normal: Vec2| normal.perp_dot(direction) > 0.0;
        let forward = climbs(normal);
        let mut index = select_unpredictable(forward, self.next(edge), edge);
        // Edges that are collinear with the facing one tie with it, and may lead farther still.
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

/// A core of at most eight vertices, which can be projected onto eight axes at once.
pub(crate) trait SmallCore: ConvexCore {
    /// The low end of its projection onto each of eight axes.
    fn min_along(&self, axes: Vec2x8) -> f32x8;
}

/// The small layouts of the general path.
pub(crate) trait PackedCore: SmallCore {
    /// `None` for a point, which has no edges.
    fn as_polygon(&self) -> Option<&SimdPolygon>;
}

/// The core of a circle, or the origin of a ray.
pub(crate) struct PointCore(pub(crate) Vec2);

impl PointCore {
    #[inline(always)]
    pub(crate) fn new(placed: &PlacedCore<'_>) -> Self {
        debug_assert!(is_point(&placed.core));
        Self(placed.anchor)
    }
}

impl ConvexCore for PointCore {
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
    fn project(&self, axis: Vec2) -> (f32, f32) {
        (self.0.dot(axis), self.0.dot(axis))
    }

    #[inline(always)]
    fn facing_edge(&self, _: Vec2) -> usize {
        0
    }
}

impl PackedCore for PointCore {
    #[inline(always)]
    fn as_polygon(&self) -> Option<&SimdPolygon> {
        None
    }
}

impl SmallCore for PointCore {
    #[inline(always)]
    fn min_along(&self, axes: Vec2x8) -> f32x8 {
        axes.along(self.0)
    }
}

/// Two to eight points. Spare lanes repeat lane 0, so no minimum or maximum has to mask them.
pub(crate) struct SimdPolygon {
    pub(crate) points: Vec2x8,
    pub(crate) normals: Vec2x8,
    pub(crate) count: usize,
}

impl SimdPolygon {
    #[inline(always)]
    pub(crate) fn new(PlacedCore { core, pose, .. }: &PlacedCore<'_>) -> Self {
        debug_assert!((2..=LANES).contains(&core.count()));
        let place = |points: Vec2x8, normals: Vec2x8| Self {
            points: points.posed(*pose),
            normals: normals.rotated(pose.rotation),
            count: core.count(),
        };
        let spread = |a: Vertex, b: Vertex, c: Vertex, d: Vertex| {
            let points = Vec2x8::spread([a.point, b.point, c.point, d.point]);
            place(points, Vec2x8::spread([a.normal, b.normal, c.normal, d.normal]))
        };
        match *core {
            Core::Polygon(polygon) => {
                let Block { x, y, normal_x, normal_y } = *polygon.block();
                place(Vec2x8::new(x, y), Vec2x8::new(normal_x, normal_y))
            }
            Core::Segment(&a, &b) => {
                let [a, b] = Vertex::of_segment(a, b);
                spread(a, b, a, a)
            }
            _ => spread(core.vertex(0), core.vertex(1), core.vertex(2), core.vertex(3)),
        }
    }
}

impl ConvexCore for SimdPolygon {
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
    fn project(&self, axis: Vec2) -> (f32, f32) {
        let heights = self.points.along(axis);
        (heights.fast_reduce_min(), heights.fast_reduce_max())
    }

    #[inline(always)]
    fn projection_overlaps(&self, axis: Vec2, low: f32, high: f32) -> bool {
        let heights = self.points.along(axis);
        heights.simd_gt(low).any() & heights.simd_lt(high).any()
    }

    #[inline(always)]
    fn facing_edge(&self, direction: Vec2) -> usize {
        // A dot product could not tell small angles apart.
        let offsets = self.normals.moved(-direction);
        let squares = offsets.dot(offsets);
        lanes_with(squares, squares.fast_reduce_min()).trailing_zeros() as usize % LANES
    }
}

impl PackedCore for SimdPolygon {
    #[inline(always)]
    fn as_polygon(&self) -> Option<&SimdPolygon> {
        Some(self)
    }
}

impl SmallCore for SimdPolygon {
    #[inline(always)]
    fn min_along(&self, axes: Vec2x8) -> f32x8 {
        let height = |index: usize| axes.along(self.point(index));
        let lower = |index: usize| height(index).fast_min(height(index + 1));
        if self.count == 2 {
            return lower(0);
        }
        lower(0).fast_min(lower(2)).fast_min(lower(4).fast_min(lower(6)))
    }
}

#[inline(always)]
pub(crate) fn is_point(core: &Core<'_>) -> bool {
    matches!(core, Core::Point(_))
}
