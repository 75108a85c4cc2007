use math101_core::raw::{Core, View, bounds};
use math101_core::{Pose, Vec2};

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
