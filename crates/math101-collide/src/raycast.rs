use math101_core::raw::{Core, View};
use math101_core::{Ray, Vec2};

use crate::kernel::cast::{Hit, Kind, Path};
use crate::kernel::pair_query;
use crate::{Collidable, SweepHit, quick, solid};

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
    /// The piece or tile that was hit, if the shape has parts. Otherwise 0.
    pub part: u32,
}

impl RayHit {
    /// `hit` is the sweep of the ray's origin along its direction.
    #[inline]
    pub(crate) fn new(ray: &Ray, hit: SweepHit) -> Self {
        let SweepHit { fraction: distance, normal, started_inside, part, .. } = hit;
        let point = if started_inside { ray.origin() } else { hit.point };
        Self { distance, point, normal, started_inside, part }
    }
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
    typed_raycast(ray, shape)
}

#[inline(always)]
fn typed_raycast<S: Collidable>(ray: &Ray, shape: &S) -> Option<RayHit> {
    let Some(view) = &shape.convex() else {
        return Some(RayHit::new(ray, solid::cast::raycast(ray, &shape.solid())?));
    };
    if const { quick::is_inlined::<S>() } { view_raycast(ray, view) } else { in_crate(ray, view) }
}

#[inline(never)]
fn in_crate(ray: &Ray, shape: &View<'_>) -> Option<RayHit> {
    view_raycast(ray, shape)
}

#[inline(always)]
fn view_raycast(ray: &Ray, shape: &View<'_>) -> Option<RayHit> {
    let Some((is_hit, hit)) = quick::ray::cast(ray, shape) else {
        return carefully(ray, &{ *shape });
    };
    is_hit.then_some(RayHit::new(ray, SweepHit::new(hit, 0)))
}

#[inline(never)]
fn carefully(ray: &Ray, shape: &View<'_>) -> Option<RayHit> {
    let hit = cast_ray(&View::new(Core::Point(&ray.origin()), 0.0), shape, ray)?;
    Some(RayHit::new(ray, SweepHit::new(hit, 0)))
}

pair_query! {
    pub(crate) fn cast_ray(pair, ray: &Ray) -> Option<Hit> {
        pair.cast(&path(ray), Kind::Ray)
    } else {
        None
    }
}

#[inline(always)]
fn path(ray: &Ray) -> Path {
    let motion = ray.direction();
    let (heading, speed) = if motion == Vec2::ZERO { (Vec2::X, 0.0) } else { (motion, 1.0) };
    Path { motion, limit: ray.length(), heading, speed }
}
