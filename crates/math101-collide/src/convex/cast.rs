use math101_core::raw::{Core, CoreKind, View};
use math101_core::{Ray, Vec2};

use super::dispatch::is_inlined;
use super::hit::{RayHit, SweepHit};
use super::{fast, general};

/// Where `ray` first meets `shape`, whose core is of the kind `K`.
#[inline(always)]
pub(crate) fn raycast<K: CoreKind>(ray: &Ray, shape: &View<'_>) -> Option<RayHit> {
    if const { is_inlined::<K>() } {
        raycast_inline(ray, shape)
    } else {
        raycast_out_of_line(ray, shape)
    }
}

#[inline(never)]
fn raycast_out_of_line(ray: &Ray, shape: &View<'_>) -> Option<RayHit> {
    raycast_inline(ray, shape)
}

#[inline(always)]
fn raycast_inline(ray: &Ray, shape: &View<'_>) -> Option<RayHit> {
    let Some(hit) = fast::ray::cast(ray, shape) else {
        // Passing a copy lets the fast path keep the view in registers.
        return raycast_general(ray, &{ *shape });
    };
    Some(RayHit::new(ray, SweepHit::new(hit?, 0)))
}

#[inline(never)]
fn raycast_general(ray: &Ray, shape: &View<'_>) -> Option<RayHit> {
    let hit = general::cast_ray(&View::new(Core::Point(&ray.origin()), 0.0), shape, ray)?;
    Some(RayHit::new(ray, SweepHit::new(hit, 0)))
}

/// Where `shape` first meets `obstacle` as it moves by `motion`.
#[inline(always)]
pub(crate) fn sweep(shape: &View<'_>, motion: Vec2, obstacle: &View<'_>) -> Option<SweepHit> {
    Some(SweepHit::new(general::cast_shape(shape, obstacle, motion)?, 0))
}
