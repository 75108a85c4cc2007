//! The world's queries. Ties go to the lesser id, so no answer depends on the shape of the BVH.

use alloc::vec::Vec;

use math101_core::{Aabb, Circle, Ray, Vec2};

use super::collider::Collider;
use super::filter::Filter;
use super::hits::{WorldRayHit, WorldSeparation, WorldSweepHit};
use super::nearby::Nearby;
use super::seams::{Passed, are_in_one_plane, around, is_thin, without_seams};
use super::source::Filtered;
use super::{ColliderId, World};
use crate::composite;
use crate::composite::part_set::PartSet;
use crate::composite::surface::path::Path;
use crate::convex::hit::RayHit;
use crate::math::aabb::Bounds;
use crate::math::scalar::max;
use crate::query::collidable::Collidable;
use crate::query::overlap::overlaps;
use crate::query::raycast::raycast;
use crate::query::sweep::sweep;

impl<T> World<T> {
    /// Where `ray` first meets a collider, by the rules of [`raycast()`](crate::raycast()).
    /// Colliders that touch have no seam between them.
    #[doc(alias("cast_ray", "intersect_ray", "b2World_CastRayClosest", "RayCast2D"))]
    #[must_use]
    pub fn raycast(&self, ray: &Ray, filter: Filter<'_, T>) -> Option<WorldRayHit> {
        let (mut first, origin): (Option<WorldRayHit>, _) = (None, ray.origin());
        let passed =
            self.cast_ray(ray, filter, |hit| first.insert(earlier(first, hit, ray_order)).distance);
        let is_near_two = |point: Vec2| passed.may_meet_in(self, || around(point, origin));
        if first.is_some_and(|hit| hit.started_inside)
            || !(is_near_two(origin) || first.is_some_and(|hit| is_near_two(hit.point)))
        {
            return first;
        }
        let source = Filtered::new(self, filter);
        let may_slip =
            is_near_two(origin) && Nearby::new(&source).is_shared(&around(origin, origin));
        let (tip, first) = (PartSet::of_point(&origin), first.map(WorldRayHit::as_sweep));
        let (id, hit) = without_seams(&source, &tip, &Path::of_ray(ray), first, may_slip)?;
        Some(WorldRayHit::new(id, RayHit::new(ray, hit)))
    }

    /// Where `ray` first meets each collider on its way, nearest first.
    #[doc(alias("b2World_CastRay", "RaycastAll"))]
    #[must_use]
    pub fn raycast_all(&self, ray: &Ray, filter: Filter<'_, T>) -> Vec<WorldRayHit> {
        let mut hits = Vec::new();
        self.cast_ray(ray, filter, |hit| {
            hits.push(hit);
            ray.length()
        });
        hits.sort_unstable_by_key(ray_order);
        hits
    }

    /// Where `shape` first meets a collider as it moves by `motion`, by the rules of
    /// [`sweep()`](crate::sweep()). Colliders that touch have no seam between them. Of those that
    /// it starts inside, this is the deepest.
    #[doc(alias("cast_shape", "cast_motion", "shape_cast", "b2World_CastShape"))]
    #[must_use]
    pub fn sweep(
        &self,
        shape: &impl Collidable,
        motion: Vec2,
        filter: Filter<'_, T>,
    ) -> Option<WorldSweepHit> {
        let (mut first, mut second): (Option<WorldSweepHit>, Option<WorldSweepHit>) = (None, None);
        let passed = self.cast_shape(shape, motion, filter, |hit| {
            let best = earlier(first, hit, sweep_order);
            let other = if best == hit { first } else { Some(hit) };
            second = other.map(|other| earlier(second, other, sweep_order));
            first.insert(best).fraction
        });
        if !passed.are_several() || first.is_some_and(|hit| hit.started_inside) {
            return first;
        }
        let (shape, path) = (shape.part_set(), Path::of_sweep(motion));
        let start = shape.bounds().center();
        let is_spanning = |(a, b): (WorldSweepHit, WorldSweepHit)| {
            let [own, other] = [a, b].map(|hit| self.bounds_at(hit.collider.index));
            own.intersects(other) && are_in_one_plane(&a, &b, start)
        };
        let is_unsure = is_thin(&shape, &path) || first.zip(second).is_some_and(is_spanning);
        let is_near_two =
            |hit: WorldSweepHit| passed.may_meet_in(self, || around(hit.point, start));
        if !(is_unsure || first.is_some_and(is_near_two)) {
            return first;
        }
        let (source, first) = (Filtered::new(self, filter), first.map(WorldSweepHit::as_sweep));
        let (id, hit) = without_seams(&source, &shape, &path, first, is_unsure)?;
        Some(WorldSweepHit::new(id, hit))
    }

    /// Where `shape` first meets each collider on its way, as if none stopped it, nearest first.
    #[must_use]
    pub fn sweep_all(
        &self,
        shape: &impl Collidable,
        motion: Vec2,
        filter: Filter<'_, T>,
    ) -> Vec<WorldSweepHit> {
        let mut hits = Vec::new();
        self.cast_shape(shape, motion, filter, |hit| {
            hits.push(hit);
            1.0
        });
        hits.sort_unstable_by_key(sweep_order);
        hits
    }

    /// The colliders that `shape` overlaps or touches.
    #[doc(alias("intersect_shape", "b2World_OverlapShape", "OverlapBox", "OverlapCircle"))]
    pub fn overlapping(
        &self,
        shape: &impl Collidable,
        filter: Filter<'_, T>,
    ) -> impl Iterator<Item = ColliderId> {
        let near = self.near(&shape.part_set().bounds(), filter);
        near.filter(move |(_, collider)| overlaps(shape, &filter.overlap_parts(collider)))
            .map(|(id, _)| id)
    }

    /// The colliders that hold `point`.
    #[doc(alias("intersect_point", "OverlapPoint"))]
    pub fn containing(
        &self,
        point: Vec2,
        filter: Filter<'_, T>,
    ) -> impl Iterator<Item = ColliderId> {
        let dot = Circle::new(point, 0.0);
        let near = self.near(&dot.bounds(), filter);
        near.filter(move |(_, collider)| overlaps(&dot, &filter.overlap_parts(collider)))
            .map(|(id, _)| id)
    }

    /// The collider nearest to `shape`, if any is within `reach`, which may be infinite. Of those
    /// that it overlaps, this is the deepest.
    #[doc(alias("project_point", "closest"))]
    #[must_use]
    pub fn nearest(
        &self,
        shape: &impl Collidable,
        reach: f32,
        filter: Filter<'_, T>,
    ) -> Option<WorldSeparation> {
        let (shape, mut reach) = (shape.part_set(), max(reach, 0.0));
        let mut nearest: Option<WorldSeparation> = None;
        self.bvh().around(&shape.bounds().padded(), reach, &mut |index| {
            if let Some((id, collider)) = self.filtered(index, filter) {
                let gap =
                    composite::distance::separation(&shape, &filter.overlap_parts(collider), reach);
                if gap.distance <= reach
                    && gap.distance.is_finite()
                    && nearest
                        .is_none_or(|best| (gap.distance, id) < (best.distance, best.collider))
                {
                    (nearest, reach) =
                        (Some(WorldSeparation::new(id, gap)), max(gap.distance, 0.0));
                }
            }
            reach
        });
        nearest
    }

    #[inline]
    pub(crate) fn filtered(
        &self,
        index: u32,
        filter: Filter<'_, T>,
    ) -> Option<(ColliderId, &Collider)> {
        let (id, collider) = (self.arena.id(index), self.arena.colliders.get(index as usize)?);
        let data = || self.data[index as usize].as_ref();
        filter.accepts(id, collider, data).then_some((id, collider))
    }

    /// The colliders that could touch what is in `area`.
    #[inline]
    pub(crate) fn near<'w, 'f>(
        &'w self,
        area: &Aabb,
        filter: Filter<'f, T>,
    ) -> impl Iterator<Item = (ColliderId, &'w Collider)> + use<'w, 'f, T> {
        self.bvh().overlapping(area.padded()).filter_map(move |index| self.filtered(index, filter))
    }

    /// `found` returns the new limit, which prunes the rest of the search.
    #[inline]
    fn cast_ray(
        &self,
        ray: &Ray,
        filter: Filter<'_, T>,
        mut found: impl FnMut(WorldRayHit) -> f32,
    ) -> Passed {
        let (mut limit, mut passed) = (ray.length(), Passed::NONE);
        let origin = Aabb::from_corners(ray.origin(), ray.origin()).padded();
        self.bvh().along(&origin, ray.direction(), limit, &mut |index| {
            if let Some((id, collider)) = self.filtered(index, filter) {
                passed.add(index);
                limit =
                    raycast(ray, collider).map_or(limit, |hit| found(WorldRayHit::new(id, hit)));
            }
            limit
        });
        passed
    }

    /// `found` returns the new limit, as a fraction of `motion`.
    #[inline]
    fn cast_shape(
        &self,
        shape: &impl Collidable,
        motion: Vec2,
        filter: Filter<'_, T>,
        mut found: impl FnMut(WorldSweepHit) -> f32,
    ) -> Passed {
        let (mut limit, mut passed) = (1.0, Passed::NONE);
        self.bvh().along(&shape.part_set().bounds().padded(), motion, limit, &mut |index| {
            if let Some((id, collider)) = self.filtered(index, filter) {
                passed.add(index);
                limit = sweep(shape, motion, collider)
                    .map_or(limit, |hit| found(WorldSweepHit::new(id, hit)));
            }
            limit
        });
        passed
    }
}

#[inline]
fn earlier<H, K: Ord>(so_far: Option<H>, hit: H, order: fn(&H) -> K) -> H {
    so_far.filter(|so_far| order(so_far) < order(&hit)).unwrap_or(hit)
}

// Floats that are not negative sort as their bits do.
#[inline]
fn ray_order(hit: &WorldRayHit) -> (u32, bool, ColliderId) {
    (hit.distance.abs().to_bits(), !hit.started_inside, hit.collider)
}

#[inline]
fn sweep_order(hit: &WorldSweepHit) -> (u32, u32, ColliderId) {
    (hit.fraction.abs().to_bits(), !hit.depth.abs().to_bits(), hit.collider)
}
