//! Questions to a world. Ties go to the lesser id, so no answer depends on the tree's shape.

use alloc::vec::Vec;

use math101_core::{Aabb, Circle, Ray, Vec2};

use super::{Collider, ColliderId, Filter, World, WorldRayHit, WorldSeparation, WorldSweepHit};
use crate::bounds::Bounds;
use crate::kernel::max;
use crate::{Collidable, overlaps, raycast, solid, sweep};

impl<T> World<T> {
    /// Where `ray` first meets a collider, by the rules of [`raycast()`](crate::raycast()).
    #[must_use]
    pub fn raycast(&self, ray: &Ray, filter: Filter<'_, T>) -> Option<WorldRayHit> {
        let mut first: Option<WorldRayHit> = None;
        self.cast_ray(ray, filter, |hit| first.insert(earlier(first, hit, ray_order)).distance);
        first
    }

    /// Where `ray` first meets each collider on its way, nearest first.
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
    /// [`sweep()`](crate::sweep()). Of those that it starts inside, this is the deepest.
    #[must_use]
    pub fn sweep(
        &self,
        shape: &impl Collidable,
        motion: Vec2,
        filter: Filter<'_, T>,
    ) -> Option<WorldSweepHit> {
        let mut first: Option<WorldSweepHit> = None;
        self.cast_shape(shape, motion, filter, |hit| {
            first.insert(earlier(first, hit, sweep_order)).fraction
        });
        first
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
    pub fn overlapping(
        &self,
        shape: &impl Collidable,
        filter: Filter<'_, T>,
    ) -> impl Iterator<Item = ColliderId> {
        let near = self.near(&shape.solid().bounds(), filter);
        near.filter(move |(_, collider)| is_overlap(shape, collider, filter)).map(|(id, _)| id)
    }

    /// The colliders that hold `point`.
    pub fn containing(
        &self,
        point: Vec2,
        filter: Filter<'_, T>,
    ) -> impl Iterator<Item = ColliderId> {
        let dot = Circle::new(point, 0.0);
        let near = self.near(&dot.bounds(), filter);
        near.filter(move |(_, collider)| is_overlap(&dot, collider, filter)).map(|(id, _)| id)
    }

    /// The collider nearest to `shape`, if any is within `reach`, which may be infinite. Of those
    /// that it overlaps, this is the deepest.
    #[must_use]
    pub fn nearest(
        &self,
        shape: &impl Collidable,
        reach: f32,
        filter: Filter<'_, T>,
    ) -> Option<WorldSeparation> {
        let (shape, mut reach) = (shape.solid(), max(reach, 0.0));
        let mut nearest: Option<WorldSeparation> = None;
        self.tree.tree.around(&shape.bounds().padded(), reach, &mut |index| {
            if let Some((id, collider)) = self.seen(index, filter) {
                let gap = solid::distance::separation(&shape, &filter.at_rest(collider), reach);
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
    pub(crate) fn seen(
        &self,
        index: u32,
        filter: Filter<'_, T>,
    ) -> Option<(ColliderId, &Collider)> {
        let (id, entry) = self.at(index)?;
        filter.sees(id, &entry.collider, &entry.data).then_some((id, &entry.collider))
    }

    /// The colliders that could touch what is in `area`.
    #[inline]
    pub(crate) fn near<'w, 'f>(
        &'w self,
        area: &Aabb,
        filter: Filter<'f, T>,
    ) -> impl Iterator<Item = (ColliderId, &'w Collider)> + use<'w, 'f, T> {
        self.tree.overlapping(&area.padded()).filter_map(move |index| self.seen(index, filter))
    }

    /// `found` returns how far to look from there on.
    #[inline]
    fn cast_ray(
        &self,
        ray: &Ray,
        filter: Filter<'_, T>,
        mut found: impl FnMut(WorldRayHit) -> f32,
    ) {
        let mut limit = ray.length();
        let origin = Aabb::from_corners(ray.origin(), ray.origin()).padded();
        self.tree.tree.along(&origin, ray.direction(), limit, &mut |index| {
            if let Some((id, collider)) = self.seen(index, filter)
                && let Some(hit) = raycast(ray, collider)
            {
                limit = found(WorldRayHit::new(id, hit));
            }
            limit
        });
    }

    /// `found` returns how far to look from there on.
    #[inline]
    fn cast_shape(
        &self,
        shape: &impl Collidable,
        motion: Vec2,
        filter: Filter<'_, T>,
        mut found: impl FnMut(WorldSweepHit) -> f32,
    ) {
        let mut limit = 1.0;
        self.tree.tree.along(&shape.solid().bounds().padded(), motion, limit, &mut |index| {
            if let Some((id, collider)) = self.seen(index, filter)
                && let Some(hit) = sweep(shape, motion, collider)
            {
                limit = found(WorldSweepHit::new(id, hit));
            }
            limit
        });
    }
}

#[inline]
fn is_overlap<T>(shape: &impl Collidable, collider: &Collider, filter: Filter<'_, T>) -> bool {
    match collider.as_view() {
        Some(_) => overlaps(shape, collider),
        None => solid::contact::overlaps(&shape.solid(), &filter.at_rest(collider)),
    }
}

#[inline]
fn earlier<H, K: Ord>(so_far: Option<H>, hit: H, order: fn(&H) -> K) -> H {
    so_far.filter(|so_far| order(so_far) < order(&hit)).unwrap_or(hit)
}

// The bits of floats that are not negative are in the floats' order.
#[inline]
fn ray_order(hit: &WorldRayHit) -> (u32, bool, ColliderId) {
    (hit.distance.abs().to_bits(), !hit.started_inside, hit.collider)
}

#[inline]
pub(crate) fn sweep_order(hit: &WorldSweepHit) -> (u32, u32, ColliderId) {
    (hit.fraction.abs().to_bits(), !hit.depth.abs().to_bits(), hit.collider)
}
