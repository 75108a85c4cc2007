use math101_core::Ray;

use super::collidable::Collidable;
use crate::convex::hit::RayHit;
use crate::{composite, convex};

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
#[doc(alias("cast_ray", "intersect_ray", "b2RayCastPolygon", "Linecast"))]
#[inline]
#[must_use]
pub fn raycast(ray: &Ray, shape: &impl Collidable) -> Option<RayHit> {
    typed_raycast(ray, shape)
}

#[inline(always)]
fn typed_raycast<S: Collidable>(ray: &Ray, shape: &S) -> Option<RayHit> {
    match &shape.convex() {
        Some(view) => convex::raycast::<S::Kind>(ray, view),
        None => Some(RayHit::new(ray, composite::cast::raycast(ray, &shape.part_set())?)),
    }
}
