//! Makes any convex shape a sharp polygon or a segment.

use alloc::vec::Vec;

use math101_core::glam::DVec2;
use math101_core::raw::{View, hull_polygon, offset_f64, sort_key};
use math101_core::{Pose, Segment, Shape, Vec2};

use super::offset::{Corners, join};

/// `view` in the coordinates of `frame`. A round shape gives the polygon of its tangents, so that a
/// hole has room for the shape that made it. `None` if the result is not finite.
pub(crate) fn flatten(view: &View<'_>, frame: Option<Pose>) -> Option<Shape> {
    // In `f64`, so that each point is rounded once, however far out both poses are.
    let (pose, frame) = (view.pose.unwrap_or_default(), frame.unwrap_or_default());
    let back = frame.rotation.inverse().direction().as_dvec2();
    let shift = back.rotate(offset_f64(frame.position, pose.position));
    let turn = match pose.rotation == frame.rotation {
        true => DVec2::X,
        false => back.rotate(pose.rotation.direction().as_dvec2()),
    };
    let mut points = Vec::new();
    let mut push = |point: DVec2| points.push((shift + turn.rotate(point)).as_vec2());
    for (last, own) in view.core.with_edges().edges() {
        let corner = own.point.as_dvec2();
        if view.radius == 0.0 {
            push(corner);
        } else {
            let radius = f64::from(view.radius);
            join(last.normal, own.normal, Corners::Round, |way| push(corner + way * radius));
        }
    }
    if !points.iter().all(|point| point.is_finite()) {
        return None;
    }
    hull_polygon(&points).map(Shape::from).ok().or_else(|| {
        let order = |point: &&Vec2| sort_key(**point);
        let ends = (points.iter().min_by_key(order)?, points.iter().max_by_key(order)?);
        Some(Segment::new(*ends.0, *ends.1).into())
    })
}
