//! The colliders round a place, looked up once for many queries there.

use math101_core::raw::{Core, View};
use math101_core::{Aabb, Pose};

use super::ColliderId;
use super::collider::Collider;
use super::source::{Near, Source};
use crate::composite::part_set::PartSet;
use crate::math::aabb::Bounds;
use crate::query::overlap::overlaps;

const MAX_CACHED: usize = 16;

/// Answers from a short list within the area that it was prepared for, and from the world outside.
pub(crate) struct Nearby<'a> {
    pub(crate) source: &'a dyn Source,
    /// The area that `cached` is complete for.
    covered: Option<Aabb>,
    cached: [Option<Near<'a>>; MAX_CACHED],
}

impl<'a> Nearby<'a> {
    #[inline]
    pub(crate) const fn new(source: &'a dyn Source) -> Self {
        Self { source, covered: None, cached: [None; MAX_CACHED] }
    }

    #[inline]
    pub(crate) fn prepare(&mut self, area: &Aabb) {
        let mut count = 0;
        self.source.within(area, &mut |near| {
            count += 1;
            self.cached.get_mut(count - 1).map(|slot| *slot = Some(near)).is_some()
        });
        self.covered = (count <= MAX_CACHED).then_some(*area);
    }

    #[inline]
    fn covers(&self, area: &Aabb) -> bool {
        self.covered.is_some_and(|covered| covered.contains(area))
    }

    /// The colliders in the area that it was prepared for. `None` if there are too many.
    #[inline]
    pub(crate) fn all(&self) -> Option<impl Iterator<Item = &Near<'a>>> {
        self.covered.and(Some(self.cached.iter().map_while(Option::as_ref)))
    }

    /// The id of the collider at an edge's `owner`.
    #[inline]
    pub(crate) fn id(&self, index: u32) -> ColliderId {
        let first = self.cached[0].filter(|near| near.id.index == index);
        first.map_or_else(|| self.source.id(index), |near| near.id)
    }

    /// The pose of a collider that is switched on.
    #[inline]
    pub(crate) fn pose(&self, id: ColliderId) -> Option<Pose> {
        let first = self.cached[0].filter(|near| near.id == id).map(|near| near.collider);
        first.map(Collider::pose).or_else(|| self.source.whole().pose(id))
    }

    /// Whether the area that it was prepared for has no more than one collider.
    #[inline]
    pub(crate) const fn is_lone(&self) -> bool {
        self.cached[1].is_none()
    }

    /// Visits the colliders that could touch `area`, for as long as `visit` returns true.
    #[inline(always)]
    pub(crate) fn within(&self, area: &Aabb, mut visit: impl FnMut(Near<'a>) -> bool) {
        if self.covers(area) {
            for &near in self.cached.iter().map_while(Option::as_ref) {
                if near.bounds.intersects(area) && !visit(near) {
                    return;
                }
            }
        } else {
            self.source.within(area, &mut visit);
        }
    }

    /// Whether two colliders come within `area`, so that a seam may run through it.
    pub(crate) fn is_shared(&self, area: &Aabb) -> bool {
        let (min, max) = (area.min(), area.max());
        let probe = PartSet::of_view(View::new(Core::Box { min: &min, max: &max }, 0.0));
        let has_two = |counts: &dyn Fn(&Collider) -> bool| {
            let mut count = 0;
            self.within(area, |near| {
                count += u32::from(counts(near.collider));
                count < 2
            });
            count > 1
        };
        has_two(&|_| true) && has_two(&|collider| overlaps(&probe, collider))
    }
}
