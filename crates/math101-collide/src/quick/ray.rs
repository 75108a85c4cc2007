//! A ray that starts well outside a circle or a sharp outline, and does not graze it.

use math101_core::raw::{Core, LANES, View, sqrt_f32};
use math101_core::{Ray, Vec2};

use super::circles::Circles;
use super::meeting::{DOUBT, LARGEST, Meeting, SMALLEST};
use crate::kernel::cast::Hit;
use crate::kernel::listed::is_large;
use crate::kernel::max;
use crate::kernel::outline::{Dot, Lanes, Outline};

/// Whether the ray hits, and where if so. `None` where the kernel must decide.
#[inline(always)]
pub(crate) fn cast(ray: &Ray, shape: &View<'_>) -> Option<(bool, Hit)> {
    let origin = ray.origin();
    let start = &View::new(Core::Point(&origin), 0.0);
    // Rounding out in the world makes a ray count as touching from this much farther away.
    let blur = 4.0 * f32::EPSILON * origin.abs().element_sum();
    if let Some(circles) = Circles::new(start, shape) {
        at_circle(ray, &circles, blur)
    } else if shape.radius == 0.0
        && !is_large(&shape.core)
        && matches!(shape.core, Core::Polygon(_) | Core::Box { .. })
    {
        at_outline(ray, &Meeting::new(start, shape), blur)
    } else {
        None
    }
}

#[inline(always)]
fn at_circle(ray: &Ray, circles: &Circles, blur: f32) -> Option<(bool, Hit)> {
    let &Circles { origin, lever, offset, radius_b: radius, .. } = circles;
    let heading = ray.direction();
    let size = (offset.abs() + lever.abs()).element_sum() + radius;
    let doubt = DOUBT * size + (blur + SMALLEST);
    let (along, aside) = (heading.dot(offset), heading.perp_dot(offset));
    let (bite, skin) = (radius - aside.abs(), radius + doubt);
    if !((bite.abs() > doubt) & (offset.length_squared() > skin * skin) & (size < LARGEST)) {
        return None;
    }
    let ahead = sqrt_f32(max(bite * (radius + aside.abs()), 0.0));
    let at = along - ahead;
    let normal = Vec2::ZERO - (heading * (ahead / radius) + heading.perp() * (aside / radius));
    let hit = Hit { at, point: origin + (lever + normal * radius), normal, depth: 0.0 };
    Some(((bite > 0.0) & (along > 0.0) & (at <= ray.length()), hit))
}

#[inline(always)]
fn at_outline(ray: &Ray, meeting: &Meeting<Dot, Lanes>, blur: f32) -> Option<(bool, Hit)> {
    let (Dot(origin), outline, pose) = (&meeting.a, &meeting.b, meeting.pose);
    let (heading, doubt) = (pose.rotation.inverse() * ray.direction(), meeting.doubt + blur);
    let offsets = outline.points.moved(-*origin);
    let sides = offsets.along(heading.perp());
    // The line enters where the outline passes from its left to its right.
    let left = sides.simd_gt(0.0).to_bitmask() as u8;
    let (entry, exit) = (left & !left.rotate_right(1), !left & left.rotate_right(1));
    let clear = offsets.dot(outline.normals).simd_lt(-doubt).to_bitmask() as u8;
    let is_outside = (entry == 0) | (clear & (entry | exit) != 0);
    if !(meeting.is_sound() & sides.abs().simd_gt(doubt).all() & is_outside) {
        return None;
    }

    let edge = u32::from(entry).trailing_zeros() as usize % LANES;
    let (corner, normal) = (outline.point(edge), outline.normal(edge));
    let at = (corner - *origin).dot(normal) / heading.dot(normal);
    // Measured along the edge, so that a long way there cannot put it off the surface.
    let point = corner + normal.perp() * normal.perp_dot(heading * at - (corner - *origin));
    let (point, normal) = (pose.transform_point(point), pose.rotation * normal + 0.0);
    Some(((clear & entry != 0) & (at <= ray.length()), Hit { at, point, normal, depth: 0.0 }))
}
