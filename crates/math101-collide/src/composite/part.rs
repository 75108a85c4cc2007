use math101_core::raw::{Core, Vertex, View, bounds};
use math101_core::{Pose, Vec2};

use crate::convex;
use crate::math::aabb::Bounds;
use crate::math::tolerance::{POINT_ERROR, POSITION_ERROR};

/// One convex part of a solid. Its core is in the solid's coordinates, and has the solid's pose.
#[derive(Clone, Copy)]
pub(crate) struct Part<'a> {
    pub(crate) view: View<'a>,
    pub(crate) index: u32,
    /// In the solid's coordinates. Zero if it is solid from all sides.
    pub(crate) one_way: Vec2,
}

/// How far rounding can put a shape off from where it should meet its neighbours, on each axis.
#[inline]
pub(crate) fn rounding(view: &View<'_>) -> Vec2 {
    let own = bounds(&View { pose: None, ..*view });
    let Pose { position, rotation } = view.pose.unwrap_or_default();
    // Only an upright box or line keeps its length out of the error across it.
    let is_upright = matches!(view.core, Core::Box { .. }) || own.size().min_element() == 0.0;
    if is_upright && rotation.direction().y == 0.0 {
        POINT_ERROR * (own.max().max(-own.min()) + own.size()) + POSITION_ERROR * position.abs()
    } else {
        let place = position.abs().max_element();
        Vec2::splat(POINT_ERROR * (own.magnitude() + own.half_perimeter()) + POSITION_ERROR * place)
    }
}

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
    #[inline]
    pub(crate) fn each_side(&self, mut visit: impl FnMut(Vertex, Vec2)) {
        let (core, pose) = (self.view.core, self.view.pose.unwrap_or_default());
        let vertex = |index: usize| {
            let Vertex { point, normal } = core.vertex(index);
            Vertex { point: pose.transform_point(point), normal: pose.rotation * normal }
        };
        let mut end = vertex(0).point;
        for start in (0..core.count()).rev().map(vertex) {
            visit(start, core::mem::replace(&mut end, start.point));
        }
    }

    /// The distance to `point`, negative inside, and the way there.
    pub(crate) fn distance_to(&self, point: Vec2) -> (f32, Vec2) {
        let gap = convex::separation(&self.view, &View::new(Core::Point(&point), 0.0));
        (gap.distance, gap.normal)
    }
}
