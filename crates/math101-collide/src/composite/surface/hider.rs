use core::ops::Range;

use math101_core::Vec2;
use math101_core::raw::{
    Core, LANES, Vertex, View, cross, direction_and_length, is_in_second_half,
};
use wide::f32x8;

use crate::convex;
use crate::math::scalar::{max, min};

const MAX_SCANNED_SIDES: usize = 48;

/// A part as it lies in the coordinates of the edges that it may hide.
#[derive(Clone, Copy)]
pub(crate) struct Hider<'a> {
    pub(crate) view: View<'a>,
    /// Zero if it is solid from all sides.
    pub(crate) one_way: Vec2,
    pub(crate) rounding: Vec2,
}

impl Hider<'_> {
    /// Visits each edge's first vertex and its last point.
    #[inline(always)]
    pub(crate) fn each_side(&self, mut visit: impl FnMut(Vertex, Vec2)) {
        let count = self.view.core.count();
        (0..count)
            .for_each(|index| visit(self.vertex(index), self.vertex((index + 1) % count).point));
    }

    /// Visits the same for the edges that come within `reach` of the line through `origin` across
    /// the unit vector `up`, and returns how far the core reaches above that line.
    #[inline(always)]
    pub(crate) fn each_side_at(
        &self,
        (origin, up): (Vec2, Vec2),
        reach: f32,
        mut visit: impl FnMut(Vertex, Vec2),
    ) -> f32 {
        let (core, count) = (self.view.core, self.view.core.count());
        let (origin, up) = self.view.pose.map_or((origin, up), |pose| {
            (pose.inverse_transform_point(origin), pose.rotation.inverse() * up)
        });
        if let Core::Polygon(polygon) = core
            && count <= LANES
        {
            let [x, y] = [polygon.block().x, polygon.block().y].map(f32x8::from_array);
            let heights = (x - origin.x) * up.x + (y - origin.y) * up.y;
            // Spare lanes repeat the first vertex, so each edge ends in the next lane.
            let clear =
                |ends: f32x8| ends.to_bitmask() as u8 & (ends.to_bitmask() as u8).rotate_right(1);
            let mut near = !(clear(heights.simd_gt(reach)) | clear(heights.simd_lt(-reach)));
            near &= u8::MAX >> (LANES - count);
            while near != 0 {
                let index = near.trailing_zeros() as usize;
                near &= near - 1;
                visit(
                    self.vertex(index),
                    self.vertex(if index + 1 == count { 0 } else { index + 1 }).point,
                );
            }
            return heights.to_array().into_iter().fold(f32::MIN, max);
        }
        let height = |index: usize| (core.vertex(index).point - origin).dot(up);
        let mut top = f32::MIN;
        for range in near_line(&core, up, reach, height, &mut top) {
            let wrapped = |index: usize| if index < count { index } else { index % count };
            let mut start = if range.is_empty() { continue } else { height(wrapped(range.start)) };
            for index in range {
                let (next, end) = (wrapped(index + 1), height(wrapped(index + 1)));
                if min(start, end) <= reach && max(start, end) >= -reach {
                    visit(self.vertex(wrapped(index)), self.vertex(next).point);
                }
                (start, top) = (end, max(top, end));
            }
        }
        top
    }

    #[inline(always)]
    fn vertex(&self, index: usize) -> Vertex {
        let vertex @ Vertex { point, normal } = self.view.core.vertex(index);
        self.view.pose.map_or(vertex, |pose| Vertex {
            point: pose.transform_point(point),
            normal: pose.rotation * normal,
        })
    }

    /// The distance to `point`, negative inside, and the way there.
    pub(crate) fn distance_to(&self, point: Vec2) -> (f32, Vec2) {
        if let Core::Point(_) = self.view.core {
            let (way, distance) = direction_and_length(point - self.vertex(0).point, Vec2::Y);
            return (distance - self.view.radius, way);
        }
        let gap = convex::separation(&self.view, &View::new(Core::Point(&point), 0.0));
        (gap.distance, gap.normal)
    }
}

/// The edges that may come within `reach` of a line, as indices that wrap round. A large polygon is
/// bisected, since thousands of neighbours may each ask about it, and then `top` is set.
#[inline(always)]
fn near_line(
    core: &Core<'_>,
    up: Vec2,
    reach: f32,
    height: impl Fn(usize) -> f32,
    top: &mut f32,
) -> [Range<usize>; 2] {
    let count = core.count();
    let large = if let Core::Polygon(polygon) = core { polygon.large() } else { None };
    let Some((ring, first)) = large.filter(|_| count > MAX_SCANNED_SIDES) else {
        return [0..count, 0..0];
    };
    let wrapped = |index: usize| if index < count { index } else { index - count };
    let support = |way: Vec2| {
        bisect(first..first + count, |index| {
            let normal = ring[wrapped(index)].normal;
            match (is_in_second_half(normal), is_in_second_half(way)) {
                (own, other) if own == other => cross(normal, way) > 0.0,
                (own, _) => !own,
            }
        }) % count
    };
    let (low, high) = (support(-up), support(up));
    *top = height(high);
    [(low, high, 1.0), (high, low, -1.0)].map(|(from, to, sign)| {
        let chain = from..if to < from { to + count } else { to };
        let start = bisect(chain.clone(), |index| sign * height(wrapped(index + 1)) < -reach);
        start..bisect(start..chain.end, |index| sign * height(wrapped(index)) <= reach)
    })
}

/// The first index that is not `is_before`.
fn bisect(Range { mut start, mut end }: Range<usize>, is_before: impl Fn(usize) -> bool) -> usize {
    while start < end {
        let middle = start.midpoint(end);
        (start, end) = if is_before(middle) { (middle + 1, end) } else { (start, middle) };
    }
    start
}
