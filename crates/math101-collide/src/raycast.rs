use math101_core::raw::{Core, View};
use math101_core::{Ray, Vec2};

use crate::Collidable;
use crate::kernel::cast::{Hit, Kind, Path};
use crate::kernel::pair_query;

/// Where a ray meets a shape: the result of [`raycast()`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// How far along the ray.
    pub distance: f32,
    /// On the shape's surface; the ray's origin, where that is inside.
    pub point: Vec2,
    /// The unit vector out of the shape; from inside, along the shortest way out.
    pub normal: Vec2,
    /// Whether the origin is inside the shape, and not just on its surface. The distance is 0.
    pub started_inside: bool,
}

/// Where `ray` first meets `shape`.
///
/// A ray that grazes a corner hits it, so none slips between two walls that share one. A ray that
/// starts on the surface hits only if it points inwards, so one that is mirrored at its hit point
/// leaves without a nudge.
///
/// ```
/// # use math101_collide::prelude::*;
/// let mirror = Circle::new(vec2(5.0, 0.0), 1.0);
/// let ray = Ray::new(Vec2::ZERO, Vec2::X, f32::INFINITY);
/// let hit = raycast(&ray, &mirror).unwrap();
/// assert_eq!((hit.distance, hit.normal), (4.0, Vec2::NEG_X));
///
/// let bounced = Ray::new(hit.point, ray.direction().reflect(hit.normal), f32::INFINITY);
/// assert_eq!(raycast(&bounced, &mirror), None);
/// ```
#[inline]
#[must_use]
pub fn raycast(ray: &Ray, shape: &impl Collidable) -> Option<RayHit> {
    let hit = cast_ray(&View::new(Core::Point(&ray.origin()), 0.0), &shape.lend(), ray)?;
    let started_inside = hit.depth > 0.0;
    let point = if started_inside { ray.origin() } else { hit.point };
    Some(RayHit { distance: hit.at, point, normal: hit.normal, started_inside })
}

pair_query! {
    fn cast_ray(pair, ray: &Ray) -> Option<Hit> { pair.cast(&path(ray), Kind::Ray) } else { None }
}

#[inline(always)]
fn path(ray: &Ray) -> Path {
    let motion = ray.direction();
    let (heading, speed) = if motion == Vec2::ZERO { (Vec2::X, 0.0) } else { (motion, 1.0) };
    Path { motion, limit: ray.length(), heading, speed }
}
