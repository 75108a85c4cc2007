//! The layouts of a core for the fast path: the general path's two small ones, and one for
//! segments.

use math101_core::Vec2;
use math101_core::raw::{Block, Core, LANES, sqrt_f32};
use wide::f32x8;

use crate::convex::general::cores::{ConvexCore, PointCore, SimdPolygon, SmallCore};
use crate::convex::general::sat::EXCLUDED;
use crate::math::scalar::{max, min};
use crate::math::simd::Vec2x8;
use crate::math::tolerance::FAST_MIN_LENGTH;

pub(crate) trait FastCore: SmallCore + Sized {
    /// Also identifies the layout: it equals the `CoreKind::EDGES` of the shape types that use it.
    const MAX_EDGES: usize;

    /// The core with `pivot` subtracted from its vertices.
    fn in_own_frame(core: &Core<'_>, pivot: Vec2) -> Self;

    /// The core with its first vertex at `start`, and its x axis along `direction`.
    fn in_other_frame(core: &Core<'_>, start: Vec2, direction: Vec2) -> Self;

    /// As [`Core::anchor_and_size`]. The size is NaN if the core is too short to have a direction.
    fn measure(core: &Core<'_>) -> (Vec2, f32);

    /// The gap to `other` along each edge's normal. Spare lanes are no higher than the rest.
    fn gaps(&self, other: &impl FastCore) -> f32x8;

    /// A bit for each vertex whose projection onto `axis` is less than `height`.
    fn points_below(&self, axis: Vec2, height: f32) -> u32;

    /// A bit for each edge.
    #[inline(always)]
    fn edge_bits(&self) -> u32 {
        (1 << self.edge_count()) - 1
    }
}

impl FastCore for PointCore {
    const MAX_EDGES: usize = 0;

    #[inline(always)]
    fn in_own_frame(core: &Core<'_>, pivot: Vec2) -> Self {
        Self(Self::measure(core).0 - pivot)
    }

    #[inline(always)]
    fn in_other_frame(_: &Core<'_>, start: Vec2, _: Vec2) -> Self {
        Self(start)
    }

    #[inline(always)]
    fn measure(core: &Core<'_>) -> (Vec2, f32) {
        let Core::Point(&point) = *core else { unreachable!() };
        (point, -0.0)
    }

    #[inline(always)]
    fn gaps(&self, _: &impl FastCore) -> f32x8 {
        EXCLUDED
    }

    #[inline(always)]
    fn points_below(&self, _: Vec2, _: f32) -> u32 {
        1
    }
}

impl FastCore for SimdPolygon {
    const MAX_EDGES: usize = LANES;

    #[inline(always)]
    fn in_own_frame(core: &Core<'_>, pivot: Vec2) -> Self {
        match *core {
            Core::Polygon(polygon) => {
                let Block { x, y, normal_x, normal_y } = *polygon.block();
                let points = Vec2x8::new(x, y).moved(-pivot);
                Self { points, normals: Vec2x8::new(normal_x, normal_y), count: core.count() }
            }
            Core::Box { min: &min, max: &max } => box_lanes(min - pivot, max - pivot),
            _ => unreachable!(),
        }
    }

    #[inline(always)]
    fn in_other_frame(core: &Core<'_>, start: Vec2, direction: Vec2) -> Self {
        let Self { points, normals, count } = Self::in_own_frame(core, Self::measure(core).0);
        let points = points.rotated_to(direction).moved(start);
        Self { points, normals: normals.rotated_to(direction), count }
    }

    #[inline(always)]
    fn measure(core: &Core<'_>) -> (Vec2, f32) {
        let (Core::Polygon(_) | Core::Box { .. }) = core else { unreachable!() };
        core.anchor_and_size()
    }

    #[inline(always)]
    fn gaps(&self, other: &impl FastCore) -> f32x8 {
        other.min_along(self.normals) - self.points.dot(self.normals)
    }

    #[inline(always)]
    fn points_below(&self, axis: Vec2, height: f32) -> u32 {
        self.points.along(axis).simd_lt(height).to_bitmask() & self.edge_bits()
    }
}

// Not inlined, or the compiler would merge both arms and load a polygon's lanes one by one too.
#[inline(never)]
fn box_lanes(min: Vec2, max: Vec2) -> SimdPolygon {
    let points = Vec2x8::spread([min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)]);
    let normals = Vec2x8::spread([Vec2::NEG_Y, Vec2::X, Vec2::Y, Vec2::NEG_X]);
    SimdPolygon { points, normals, count: 4 }
}

/// The core of a segment or a capsule.
pub(crate) struct SegmentCore {
    points: [Vec2; 2],
    normals: [Vec2; 2],
}

impl SegmentCore {
    /// `rotate` takes directions from the core's coordinates into the pair's.
    #[inline(always)]
    fn new(core: &Core<'_>, start: Vec2, rotate: impl Fn(Vec2) -> Vec2) -> Self {
        let Core::Segment(&from, &to) = *core else { unreachable!() };
        let run = rotate(to - from);
        let normal = -run.perp() / sqrt_f32(from.distance_squared(to));
        Self { points: [start, start + run], normals: [normal, -normal] }
    }
}

impl ConvexCore for SegmentCore {
    #[inline(always)]
    fn edge_count(&self) -> usize {
        2
    }

    #[inline(always)]
    fn point(&self, index: usize) -> Vec2 {
        self.points[index % 2]
    }

    #[inline(always)]
    fn normal(&self, edge: usize) -> Vec2 {
        self.normals[edge % 2]
    }

    #[inline(always)]
    fn project(&self, axis: Vec2) -> (f32, f32) {
        let (first, second) = (self.points[0].dot(axis), self.points[1].dot(axis));
        (min(first, second), max(first, second))
    }

    #[inline(always)]
    fn facing_edge(&self, direction: Vec2) -> usize {
        usize::from(self.normals[0].dot(direction) < 0.0)
    }

    #[inline(always)]
    fn next(&self, index: usize) -> usize {
        index ^ 1
    }

    #[inline(always)]
    fn previous(&self, index: usize) -> usize {
        index ^ 1
    }
}

impl SmallCore for SegmentCore {
    #[inline(always)]
    fn min_along(&self, axes: Vec2x8) -> f32x8 {
        axes.along(self.points[0]).fast_min(axes.along(self.points[1]))
    }
}

impl FastCore for SegmentCore {
    const MAX_EDGES: usize = 2;

    #[inline(always)]
    fn in_own_frame(core: &Core<'_>, pivot: Vec2) -> Self {
        Self::new(core, Self::measure(core).0 - pivot, |run| run)
    }

    #[inline(always)]
    fn in_other_frame(core: &Core<'_>, start: Vec2, direction: Vec2) -> Self {
        Self::new(core, start, |run| direction.rotate(run))
    }

    #[inline(always)]
    fn measure(core: &Core<'_>) -> (Vec2, f32) {
        let Core::Segment(..) = core else { unreachable!() };
        let (anchor, size) = core.anchor_and_size();
        (anchor, if size > FAST_MIN_LENGTH { size } else { f32::NAN })
    }

    #[inline(always)]
    fn gaps(&self, other: &impl FastCore) -> f32x8 {
        let (low, high) = other.project(self.normals[0]);
        let own = self.points[0].dot(self.normals[0]);
        let (front, back) = (low - own, own - high);
        f32x8::from_array([front, back, front, back, front, back, front, back])
    }

    #[inline(always)]
    fn points_below(&self, axis: Vec2, height: f32) -> u32 {
        let is_under = |index: usize| u32::from(self.points[index].dot(axis) < height);
        is_under(0) | is_under(1) << 1
    }
}
