//! A ray that starts well outside a circle or a polygon without a radius, and does not graze it.

use math101_core::raw::{Block, Core, LANES, View, sqrt_f32};
use math101_core::{Ray, Vec2};

use super::circles::CirclePair;
use super::local_pair::LocalPair;
use crate::convex::general::cores::{ConvexCore, PointCore, SimdPolygon};
use crate::convex::general::large_polygon::is_large;
use crate::convex::hit::CastHit;
use crate::math::scalar::max;
use crate::math::tolerance::{FAST_MAX_LENGTH, FAST_MIN_LENGTH, ORIGIN_ERROR, TIE_TOLERANCE};

/// Where the ray hits, if it does. `None` where the general path must decide.
#[inline(always)]
pub(crate) fn cast(ray: &Ray, shape: &View<'_>) -> Option<Option<CastHit>> {
    let origin = ray.origin();
    let start = &View::new(Core::Point(&origin), 0.0);
    // Far from the world's origin, a ray counts as touching from this much farther away.
    let origin_error = ORIGIN_ERROR * origin.abs().element_sum();
    if let Some(circles) = CirclePair::new(start, shape) {
        at_circle(ray, &circles, origin_error)
    } else if shape.radius == 0.0
        && !is_large(&shape.core)
        && matches!(shape.core, Core::Polygon(_) | Core::Box { .. })
    {
        at_polygon(ray, shape, &LocalPair::new(start, shape), origin_error)
    } else {
        None
    }
}

/// The geometric solution: the closest approach to the centre, less half the chord.
#[inline(always)]
fn at_circle(ray: &Ray, circles: &CirclePair, origin_error: f32) -> Option<Option<CastHit>> {
    let &CirclePair { origin, arm, offset, radius_b: radius, .. } = circles;
    let direction = ray.direction();
    let size = (offset.abs() + arm.abs()).element_sum() + radius;
    let tie_tolerance = TIE_TOLERANCE * size + (origin_error + FAST_MIN_LENGTH);
    let (along, lateral) = (direction.dot(offset), direction.perp_dot(offset));
    let (penetration, clearance) = (radius - lateral.abs(), radius + tie_tolerance);
    if !((penetration.abs() > tie_tolerance)
        & (offset.length_squared() > clearance * clearance)
        & (size < FAST_MAX_LENGTH))
    {
        return None;
    }
    let ahead = sqrt_f32(max(penetration * (radius + lateral.abs()), 0.0));
    let toi = along - ahead;
    let normal =
        Vec2::ZERO - (direction * (ahead / radius) + direction.perp() * (lateral / radius));
    let hit = CastHit { toi, point: origin + (arm + normal * radius), normal, depth: 0.0 };
    Some(((penetration > 0.0) & (along > 0.0) & (toi <= ray.length())).then_some(hit))
}

/// Finds which side of the ray each vertex is on, all at once. That names the entry edge, so only
/// one edge is intersected.
#[inline(always)]
fn at_polygon(
    ray: &Ray,
    shape: &View<'_>,
    pair: &LocalPair<PointCore, SimdPolygon>,
    origin_error: f32,
) -> Option<Option<CastHit>> {
    let (PointCore(origin), polygon, pose) = (&pair.a, &pair.b, pair.pose);
    let (direction, tie_tolerance) =
        (pose.rotation.inverse() * ray.direction(), pair.tie_tolerance + origin_error);
    let offsets = polygon.points.moved(-*origin);
    let sides = offsets.along(direction.perp());
    // The line enters where the boundary passes from its left to its right.
    let left = sides.simd_gt(0.0).to_bitmask() as u8;
    let is_clear_cut = || pair.is_in_range() & sides.abs().simd_gt(tie_tolerance).all();
    // This branch is unpredictable, so it comes before the tests for ties.
    if left.wrapping_add(1) <= 1 {
        return is_clear_cut().then_some(None);
    }
    let (entry, exit) = (left & !left.rotate_right(1), !left & left.rotate_right(1));
    let clear = offsets.dot(polygon.normals).simd_lt(-tie_tolerance).to_bitmask() as u8;
    if !(is_clear_cut() & (clear & (entry | exit) != 0)) {
        return None;
    }

    let edge = entry.trailing_zeros() as usize % LANES;
    let (vertex, normal) = match shape.core {
        // To index the lanes, they would first be stored on the stack.
        Core::Polygon(own) if shape.pose.is_some() => {
            let Block { x, y, normal_x, normal_y } = own.block();
            (Vec2::new(x[edge], y[edge]), Vec2::new(normal_x[edge], normal_y[edge]))
        }
        _ => (polygon.point(edge), polygon.normal(edge)),
    };
    let toi = (vertex - *origin).dot(normal) / direction.dot(normal);
    // Measured along the edge, so that the error of a long ray cannot put it off the surface.
    let point = vertex + normal.perp() * normal.perp_dot(direction * toi - (vertex - *origin));
    let (point, normal) = (pose.transform_point(point), pose.rotation * normal + 0.0);
    Some(((clear & entry != 0) & (toi <= ray.length())).then_some(CastHit {
        toi,
        point,
        normal,
        depth: 0.0,
    }))
}
